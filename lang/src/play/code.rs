//! The games that typed code makes.

use cgt_runtime::form::Host;
use cgt_runtime::{Budget, Form, Player};

use crate::session::Session;
use crate::source::SourceId;
use crate::syntax::ast::{ExprKind, Operator, Statement, StatementKind};
use crate::syntax::parse;
use crate::vm::Result;

pub fn game(session: &mut Session, code: &str) -> Result<Form> {
    let result = session.last_result("<play>", code).map_err(|report| report.first().clone())?;
    session.machine().finished_form(&result.map(|(value, _)| value).unwrap_or_default())
}

/// The terms of a sum as it was typed. They are worked out one by one, since `+` would simplify it.
pub fn parts(session: &mut Session, code: &str) -> Result<Vec<Form>> {
    let terms = terms(code).unwrap_or_else(|| vec![(code, Player::Left)]);
    let part = |(term, sign): (&str, _)| {
        Ok(game(session, term.trim())?.signed(session.machine().store(), sign)?)
    };
    terms.into_iter().map(part).collect()
}

/// The text and sign of each term, if the code is a sum outside any brackets.
fn terms(code: &str) -> Option<Vec<(&str, Player)>> {
    let statements = statements(code)?;
    let [Statement { kind: StatementKind::Expr(sum), .. }] = &statements[..] else { return None };
    let ExprKind::Chain(_, links) = &sum.kind else { return None };
    let is_sum = |operator| matches!(operator, Operator::Add | Operator::Subtract);
    let (mut terms, mut start, mut sign) = (Vec::new(), 0, Player::Left);
    for link in links.iter().skip_while(|link| !is_sum(link.operator)) {
        let operator = is_sum(link.operator).then(|| link.span.range())?;
        terms.push((&code[start..operator.start], sign));
        (start, sign) = match link.operator {
            Operator::Subtract => (operator.end, Player::Right),
            _ if &code[operator.clone()] == "+" => (operator.end, Player::Left),
            // In `3 +- 1`, the operator belongs to the term.
            _ => (operator.start, Player::Left),
        };
    }
    terms.push((&code[start..], sign));
    terms.iter().all(|(term, _)| self::statements(term).is_some()).then_some(terms)
}

fn statements(code: &str) -> Option<Vec<Statement>> {
    let (program, diagnostics) = parse(code, SourceId::default(), &Budget::default());
    diagnostics.is_empty().then_some(program.statements)
}
