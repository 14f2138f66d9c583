//! Programs that cannot mean what they seem to: a function that names itself without `rec`, and a loop
//! that ends in a `let`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Resolver;
use super::binding::name_of;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::source::Span;
use crate::syntax::ast::{Binding, Expr, ExprKind, Pattern, PatternKind, Statement, StatementKind};
use crate::tree::Node;

/// The plain `let`s that are being resolved, innermost last.
#[derive(Default)]
pub struct BeingDefined(FxHashMap<Meaning, Vec<Definition>>);

/// A name, and its binder if it is local.
type Meaning = (Rc<str>, Option<Span>);

struct Definition {
    /// The functions that may be its value, in the order of the text.
    functions: Vec<Span>,
    /// Where one of those first has the name, with the meaning that it had before the `let`.
    mention: Option<Span>,
}

impl BeingDefined {
    pub fn mention(&mut self, name: &Rc<str>, binder: Option<Span>, span: Span) {
        for definition in self.0.get_mut(&(name.clone(), binder)).into_iter().flatten() {
            let index = definition.functions.partition_point(|it| it.end < span.end);
            if definition.functions.get(index).is_some_and(|it| it.start <= span.start) {
                definition.mention.get_or_insert(span);
            }
        }
    }

    /// Whether a name that has no meaning is being defined. Its mention then needs no second error.
    pub fn take_unknown(&mut self, name: &str) -> bool {
        let Some(definitions) = self.0.get_mut(&(name.into(), None)) else { return false };
        definitions.iter_mut().for_each(|it| it.mention = None);
        !definitions.is_empty()
    }
}

impl Resolver<'_> {
    /// Resolves the value of a plain `let`, which must not be a function that names itself.
    pub(super) fn without_recursion(
        &mut self,
        binding: &Binding,
        resolve: impl FnOnce(&mut Self) -> Node,
    ) -> Node {
        let Some(name) = name_of(&binding.pattern) else { return resolve(self) };
        let is_function = |end: &&Expr| matches!(end.kind, ExprKind::Lambda(..));
        let functions = match binding.parameters {
            Some(_) => vec![binding.span],
            None => ends(&binding.value).filter(is_function).map(|it| it.span).collect(),
        };
        let meaning = (name.clone(), self.scopes.binder(name));
        let definition = Definition { functions, mention: None };
        self.being_defined.0.entry(meaning.clone()).or_default().push(definition);
        let value = resolve(self);
        let definition = self.being_defined.0.get_mut(&meaning).and_then(Vec::pop);
        if let Some(span) = definition.and_then(|it| it.mention).filter(|&it| !self.is_stored(it)) {
            let error = Diagnostic::error(span, format!("`{name}` names itself without `rec`"))
                .of_kind(ErrorKind::Name)
                .with_caption(format!("this would be the earlier `{name}`"));
            self.report(error.with_help(format!(
                "for a recursion, write `let rec {name}`; to use the earlier `{name}`, first give it \
                 another name, as in `let old_{name} = {name}`"
            )));
        }
        value
    }

    /// Refuses a body of a `for` whose last act is to bind a name.
    pub(super) fn forbid_final_let(&mut self, body: &Statement) {
        let last = match &body.kind {
            StatementKind::Expr(expr) => Vec::from_iter(ends(expr).filter_map(last_statement)),
            _ => vec![body],
        };
        let binds = |statement: &&Statement| match &statement.kind {
            StatementKind::Let(it) => it.bindings.iter().any(|it| has_name(&it.pattern)),
            _ => false,
        };
        if let Some(found) = last.into_iter().find(binds).filter(|it| !self.is_stored(it.span)) {
            let error = Diagnostic::error(found.span, "nothing sees a `let` that ends a `for`")
                .with_caption("this makes a new name, which is gone before the next item");
            self.report(error.with_help(
                "to carry a value from item to item, use `fold`, as in `fold(1..3, 0, (s, i) => s + i)`; \
                 to discard one, write `let _ = ...`",
            ));
        }
    }

    /// Whether the code comes from a pickle or a saved session, and so keeps the meaning that it had.
    fn is_stored(&self, span: Span) -> bool {
        self.is_closed || self.sources[span.source].is_saved
    }
}

/// The parts of an expression whose value may be its value, in the order of the text.
fn ends(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let mut unread = vec![expr];
    std::iter::from_fn(move || {
        loop {
            let expr = unread.pop()?;
            match (&expr.kind, last_statement(expr).map(|it| &it.kind)) {
                (ExprKind::If { then, otherwise, .. }, _) => unread.extend([&**otherwise, then]),
                (ExprKind::LetIn(_, body), _) => unread.push(body),
                (_, Some(StatementKind::Expr(last))) => unread.push(last),
                _ => return Some(expr),
            }
        }
    })
}

fn last_statement(expr: &Expr) -> Option<&Statement> {
    if let ExprKind::Block(statements) = &expr.kind { statements.last() } else { None }
}

fn has_name(pattern: &Pattern) -> bool {
    let mut unread = vec![pattern];
    while let Some(pattern) = unread.pop() {
        match &pattern.kind {
            PatternKind::Name(_) => return true,
            PatternKind::Tuple(parts) => unread.extend(parts),
            PatternKind::Wildcard => {}
        }
    }
    false
}
