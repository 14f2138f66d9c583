//! The grammar: tokens to statements.
//!
//! Parsing is linear because no two alternatives share more than a token or two: what follows an
//! opening bracket is read once, and only then told to be a tuple, a block or a comprehension.

use std::ops::Range;
use std::rc::Rc;

use chumsky::input::{Emitter, MappedInput};
use chumsky::prelude::*;

use super::ast::*;
use super::failure::{Failure, Wanted};
use super::operators::{operations, power};
use super::slashes::{Slash, impartial, nest};
use super::token::{Mark, Token};
use crate::diagnostic::Diagnostic;
use crate::source::{SourceId, Span};

type Tokens<'a> = MappedInput<'a, Token, Span, &'a [(Token, Span)]>;
type Extra = extra::Err<Failure>;
pub type Rule<'a, T> = Boxed<'a, 'a, Tokens<'a>, T, Extra>;

/// Each statement in turn, if it can be read, with its faults. `end` is where the text ends.
pub fn statements(
    tokens: &[(Token, Span)],
    end: Span,
) -> impl Iterator<Item = (Option<Statement>, Vec<Failure>)> {
    let ending = mark(Mark::End).ignored().or(chumsky::primitive::end());
    let statement = Grammar::statement().then_ignore(ending);
    let is_end = |(token, _): &(Token, Span)| *token == Mark::End.into();
    let stretches = tokens.split_inclusive(is_end).filter(move |stretch| !is_end(&stretch[0]));
    stretches
        .map(move |stretch| statement.parse(stretch.split_token_span(end)).into_output_errors())
}

pub fn mark<'a>(mark: Mark) -> impl Parser<'a, Tokens<'a>, Span, Extra> + Clone {
    just(Token::Mark(mark)).to_span()
}

/// Items between brackets, separated by commas.
fn list<'a, T: 'a>(open: Mark, item: Rule<'a, T>, close: Mark) -> Rule<'a, Vec<T>> {
    commas(item).delimited_by(mark(open), mark(close)).boxed()
}

fn commas<'a, T: 'a>(item: Rule<'a, T>) -> Rule<'a, Vec<T>> {
    item.separated_by(mark(Mark::Comma)).allow_trailing().collect().boxed()
}

fn spanned<'a>(kind: impl Parser<'a, Tokens<'a>, ExprKind, Extra> + 'a) -> Rule<'a, Expr> {
    kind.map_with(|kind, e| Expr::new(kind, e.span())).boxed()
}

/// The rules that others refer back to.
struct Grammar<'a> {
    expr: Rule<'a, Expr>,
    statement: Rule<'a, Statement>,
    pattern: Rule<'a, Pattern>,
}

/// What follows an operand and applies to it.
enum Suffix {
    Call(Vec<Argument>),
    Index(Expr),
    Exponent(Rational),
}

impl<'a> Grammar<'a> {
    fn statement() -> Rule<'a, Statement> {
        let rule = recursive(|statement| {
            let (statement, pattern) = (statement.boxed(), pattern());
            let grammar =
                |expr| Self { expr, statement: statement.clone(), pattern: pattern.clone() };
            let expr = recursive(|expr| operations(grammar(expr.boxed()).operand()));
            grammar(expr.boxed()).any_statement()
        });
        rule.boxed()
    }

    fn expr(&self) -> Rule<'a, Expr> {
        self.expr.clone()
    }

    fn after(&self, keyword: Mark) -> Rule<'a, Expr> {
        mark(keyword).ignore_then(self.expr()).boxed()
    }

    fn any_statement(&self) -> Rule<'a, Statement> {
        let definition = self.definition().then(self.after(Mark::In).or_not());
        let definition = definition.map_with(|(definition, body), e| match body {
            Some(body) => StatementKind::Expr(Expr::new(let_in(definition, body), e.span())),
            None => StatementKind::Let(definition),
        });
        let path = select_ref! { Token::String(path) => path.to_string() }.labelled(Wanted::Path);
        let repetition = self.for_head().then_ignore(mark(Mark::Do)).then(self.statement.clone());
        // A faulty `let` must not be read a second time, as an expression.
        let expr = mark(Mark::Let).not().ignore_then(self.expr());
        let assertion = self.after(Mark::Assert).then(self.after(Mark::Comma).or_not());
        choice((
            definition.boxed(),
            assertion.map(|(claim, message)| StatementKind::Assert(claim, message)),
            mark(Mark::Use).ignore_then(path).map(StatementKind::Use),
            repetition.map(|((pattern, items), body)| StatementKind::For {
                pattern,
                items,
                body: Box::new(body),
            }),
            expr.map(StatementKind::Expr),
        ))
        .map_with(|kind, e| Statement { kind, span: e.span() })
        .boxed()
    }

    fn for_head(&self) -> Rule<'a, (Pattern, Expr)> {
        mark(Mark::For).ignore_then(self.pattern.clone()).then(self.after(Mark::In)).boxed()
    }

    fn definition(&self) -> Rule<'a, Let> {
        let several = self.binding().separated_by(mark(Mark::Comma)).at_least(1).collect();
        let bindings = choice((
            mark(Mark::Rec).ignore_then(several).map(|bindings| (true, bindings)),
            self.binding().map(|binding| (false, vec![binding])),
        ));
        let definition = |(recursive, bindings)| Let { recursive, bindings, doc: None };
        mark(Mark::Let).ignore_then(bindings).map(definition).boxed()
    }

    fn binding(&self) -> Rule<'a, Binding> {
        let head = self.pattern.clone().then(self.parameters(Mark::OpenParen).or_not());
        let binding = head.then(self.after(Mark::Equals));
        let binding = binding.validate(|((pattern, parameters), value), e, errors| {
            if parameters.is_some() && !matches!(pattern.kind, PatternKind::Name(_)) {
                errors.emit(explained(pattern.span, "a function needs a name"));
            }
            Binding { pattern, parameters, value, span: e.span() }
        });
        binding.boxed()
    }

    fn parameters(&self, open: Mark) -> Rule<'a, Vec<Parameter>> {
        let parameter = self.pattern.clone().then(self.after(Mark::Equals).or_not());
        let parameter = parameter.map(|(pattern, default)| Parameter { pattern, default });
        list(open, parameter.boxed(), Mark::CloseParen)
    }

    fn operand(&self) -> Rule<'a, Expr> {
        let group = self.parenthesized();
        let size = choice((leaf(), group.clone())).map(|size| ExprKind::Nimber(Box::new(size)));
        let atom = choice((
            leaf(),
            self.braces(),
            group,
            self.list(),
            spanned(mark(Mark::Star).ignore_then(size)),
            self.format(),
        ));
        let applied = atom.foldl(self.suffix().repeated(), |operand, (suffix, span)| {
            let whole = operand.span.to(span);
            let kind = match suffix {
                Suffix::Call(arguments) => ExprKind::Call(Box::new(operand), arguments),
                Suffix::Index(index) => ExprKind::Index(Box::new(operand), Box::new(index)),
                Suffix::Exponent(n) => {
                    return power(operand, Expr::new(ExprKind::Number(Box::new(n)), span));
                }
            };
            Expr::new(kind, whole)
        });
        let let_in = self.definition().then(self.after(Mark::In)).map(|(a, b)| let_in(a, b));
        choice((self.lambda(), applied.boxed(), self.conditional(), spanned(let_in)))
            .labelled(Wanted::Expression)
            .boxed()
    }

    fn suffix(&self) -> Rule<'a, (Suffix, Span)> {
        // Unlike `mark`, `equals` does not add itself to what an error says was expected.
        let label = name().map_with(|name, e| (name, e.span()));
        let equals = select_ref! { Token::Mark(Mark::Equals) => () };
        let argument = label.then_ignore(equals).or_not().then(self.item());
        let argument = argument.map(|(name, value)| Argument { name, value });
        let argument = argument.labelled(Wanted::Expression).boxed();
        let index = self.expr().delimited_by(mark(Mark::OpenBracket), mark(Mark::CloseBracket));
        choice((
            list(Mark::OpenParen, argument, Mark::CloseParen).map(Suffix::Call),
            index.map(Suffix::Index),
            select_ref! { Token::Superscript(n) => Suffix::Exponent((**n).clone().into()) },
        ))
        .map_with(|suffix, e| (suffix, e.span()))
        .boxed()
    }

    fn lambda(&self) -> Rule<'a, Expr> {
        let single = simple_pattern().or(list_pattern(Mark::OpenPattern, self.pattern.clone()));
        let single = single.map(|pattern| vec![Parameter { pattern, default: None }]);
        let lambda = single.or(self.parameters(Mark::OpenParameters)).then(self.after(Mark::Arrow));
        // Looking ahead keeps a plain `v` from being refused as a parameter.
        let is_lambda = custom(move |input| {
            let start = input.save();
            let found = matches!(
                input.next_ref(),
                Some(Token::Mark(Mark::OpenParameters | Mark::OpenPattern))
            ) || input.next_ref() == Some(&Mark::Arrow.into());
            input.rewind(start.clone());
            let span = input.span_since(start.cursor());
            found.then_some(()).ok_or(Failure::Unexpected { span, wanted: 0 })
        });
        spanned(
            is_lambda.ignore_then(lambda).map(|(all, body)| ExprKind::Lambda(all, Box::new(body))),
        )
    }

    fn conditional(&self) -> Rule<'a, Expr> {
        let [condition, then, otherwise] =
            [Mark::If, Mark::Then, Mark::Else].map(|keyword| self.after(keyword).map(Box::new));
        spanned(
            group((condition, then, otherwise)).map(|(condition, then, otherwise)| ExprKind::If {
                condition,
                then,
                otherwise,
            }),
        )
    }

    /// The clauses of a comprehension, or none.
    fn clauses(&self) -> Rule<'a, Vec<Clause>> {
        let first = self.for_head().map(|(pattern, items)| Clause::For(pattern, items));
        let clause = choice((
            first,
            mark(Mark::Let).ignore_then(self.binding()).map(Clause::Let),
            self.after(Mark::If).map(Clause::If),
        ));
        let clauses = mark(Mark::For).rewind().ignore_then(clause.repeated().collect());
        clauses.or_not().map(Option::unwrap_or_default).boxed()
    }

    /// An expression or a bare comprehension.
    fn item(&self) -> Rule<'a, Expr> {
        let item = self.expr().then(self.clauses());
        item.map_with(|(item, clauses), e| generator(item, clauses, e.span())).boxed()
    }

    fn list(&self) -> Rule<'a, Expr> {
        let item = self.expr().then(self.clauses()).boxed();
        let items = list(Mark::OpenBracket, item, Mark::CloseBracket);
        spanned(items.validate(|mut items, e, errors| {
            if items.iter().all(|(_, clauses)| clauses.is_empty()) {
                return ExprKind::List(items.into_iter().map(|(item, _)| item).collect());
            }
            if items.len() > 1 {
                let error =
                    Diagnostic::error(e.span(), "a comprehension must be alone in its list");
                errors.emit(Failure::Explained(error.with_help("join lists with `++`")));
            }
            let (item, clauses) = items.swap_remove(0);
            ExprKind::ListComprehension(Box::new(Comprehension { item, clauses }))
        }))
    }

    fn parenthesized(&self) -> Rule<'a, Expr> {
        let entry = self.statement.clone().then(self.clauses());
        let entry = entry.validate(|(statement, clauses), e, errors| {
            if clauses.is_empty() {
                return statement;
            }
            let item = expression(statement, errors);
            Statement {
                kind: StatementKind::Expr(generator(item, clauses, e.span())),
                span: e.span(),
            }
        });
        let entry = entry.boxed();
        let more = |separator: Mark| {
            let entries = entry.clone().separated_by(mark(separator)).allow_trailing().collect();
            mark(separator).ignore_then(entries).map(move |rest: Vec<_>| (separator, rest))
        };
        let entries = entry.clone().then(more(Mark::Comma).or(more(Mark::Semicolon)).or_not());
        let inside = entries.or_not().delimited_by(mark(Mark::OpenParen), mark(Mark::CloseParen));
        spanned(inside.validate(|inside, _, errors| {
            let Some((first, more)) = inside else { return ExprKind::Tuple(Vec::new()) };
            let is_expr = matches!(first.kind, StatementKind::Expr(_));
            let mut item = |statement| expression(statement, errors);
            match more {
                None if is_expr => item(first).into_kind(),
                None => ExprKind::Block(vec![first]),
                Some((Mark::Comma, rest)) => {
                    ExprKind::Tuple([first].into_iter().chain(rest).map(item).collect())
                }
                Some((_, rest)) => ExprKind::Block([first].into_iter().chain(rest).collect()),
            }
        }))
    }

    fn braces(&self) -> Rule<'a, Expr> {
        let pass = spanned(mark(Mark::Pass).map(|_| ExprKind::Pass));
        let side = commas(pass.or(self.item()).boxed());
        let slash = select_ref! { Token::Bars(bars) = e => Slash { bars: *bars, span: e.span() } };
        let open =
            select_ref! { Token::Mark(open @ (Mark::OpenBrace | Mark::OpenSwitch)) => *open };
        let rest = slash.then(side.clone()).repeated().collect::<Vec<_>>();
        let braces = group((open, side, rest)).then_ignore(mark(Mark::CloseBrace));
        spanned(braces.validate(|(open, first, rest), e, errors| {
            let passes = first.iter().any(|item| matches!(item.kind, ExprKind::Pass));
            let game = match rest.is_empty() {
                true if open == Mark::OpenSwitch && !passes => return ExprKind::Tuple(first),
                true => impartial(first, e.span()).map(|game| vec![game]),
                false => nest(first, rest),
            };
            game.map(|mut game| game.remove(0).into_kind()).unwrap_or_else(|error| {
                errors.emit(Failure::Explained(error));
                ExprKind::Error
            })
        }))
    }

    fn format(&self) -> Rule<'a, Expr> {
        let hole = self.expr().delimited_by(mark(Mark::OpenBrace), mark(Mark::CloseBrace));
        let pieces = leaf().or(hole).repeated().collect().map(ExprKind::Format);
        spanned(pieces.delimited_by(mark(Mark::OpenFormat), mark(Mark::CloseFormat)))
    }
}

fn leaf<'a>() -> Rule<'a, Expr> {
    spanned(select_ref! {
        Token::Name(name) => ExprKind::Name(name.clone()),
        Token::Number(number) => ExprKind::Number(number.clone()),
        Token::Literal(literal) | Token::Downs(literal) => ExprKind::Literal(literal.clone()),
        Token::Library(name) => ExprKind::Library(name),
        Token::Bool(truth) => ExprKind::Bool(*truth),
        Token::String(text) => ExprKind::String(text.to_string()),
        Token::Mark(Mark::Dots) => ExprKind::Dots,
        Token::Mark(Mark::Empty) => ExprKind::List(Vec::new()),
        Token::Error => ExprKind::Error,
    })
}

fn name<'a>() -> impl Parser<'a, Tokens<'a>, Rc<str>, Extra> + Clone {
    select_ref! { Token::Name(name) => name.clone() }
}

fn pattern<'a>() -> Rule<'a, Pattern> {
    let pattern = recursive(|pattern| {
        let more = mark(Mark::Comma).ignore_then(commas(pattern.clone().boxed()));
        let list = list_pattern(Mark::OpenBracket, pattern.clone().boxed());
        let inside = pattern.then(more.or_not()).or_not();
        let tuple = inside.delimited_by(mark(Mark::OpenParen), mark(Mark::CloseParen));
        let tuple = tuple.map_with(|inside, e| {
            let parts = match inside {
                Some((only, None)) => return only,
                Some((first, Some(rest))) => [first].into_iter().chain(rest).collect(),
                None => Vec::new(),
            };
            Pattern { kind: PatternKind::Tuple(parts), span: e.span() }
        });
        choice((simple_pattern(), tuple.boxed(), list)).labelled(Wanted::Name)
    });
    pattern.boxed()
}

fn list_pattern<'a>(open: Mark, part: Rule<'a, Pattern>) -> Rule<'a, Pattern> {
    let parts = list(open, part, Mark::CloseBracket);
    parts.map_with(|parts, e| Pattern { kind: PatternKind::Tuple(parts), span: e.span() }).boxed()
}

fn simple_pattern<'a>() -> Rule<'a, Pattern> {
    let word = any_ref().filter(|token| {
        matches!(token, Token::Name(_) | Token::Downs(_) | Token::Library(_) | Token::Error)
    });
    let pattern = word.validate(|token, e, errors| {
        let refusal = match token {
            Token::Downs(_) => "`v`, `vv` and `v3` are reserved for down and its multiples",
            Token::Library(_) => "this symbol is reserved for a number, and cannot be bound",
            _ => "",
        };
        if !refusal.is_empty() {
            let error = Diagnostic::error(e.span(), refusal).with_help("choose another name");
            errors.emit(Failure::Explained(error));
        }
        let kind = match token {
            Token::Name(name) if &**name == "_" => PatternKind::Wildcard,
            Token::Name(name) => PatternKind::Name(name.clone()),
            _ => PatternKind::Name("".into()),
        };
        Pattern { kind, span: e.span() }
    });
    pattern.boxed()
}

fn let_in(definition: Let, body: Expr) -> ExprKind {
    ExprKind::LetIn(Box::new(definition), Box::new(body))
}

fn generator(item: Expr, clauses: Vec<Clause>, span: Span) -> Expr {
    if clauses.is_empty() {
        return item;
    }
    Expr::new(ExprKind::Generator(Box::new(Comprehension { item, clauses })), span)
}

/// The expression that a statement must be, where a value is needed.
fn expression(mut statement: Statement, errors: &mut Emitter<Failure>) -> Expr {
    let mut expr = Expr::new(ExprKind::Error, statement.span);
    match &mut statement.kind {
        StatementKind::Expr(inner) => std::mem::swap(inner, &mut expr),
        _ => errors.emit(explained(statement.span, "expected an expression, found a statement")),
    }
    expr
}

fn explained(span: Span, message: &str) -> Failure {
    Failure::Explained(Diagnostic::error(span, message))
}

impl chumsky::span::Span for Span {
    type Context = SourceId;
    type Offset = u32;

    fn new(source: SourceId, range: Range<u32>) -> Self {
        Self { source, start: range.start, end: range.end }
    }

    fn context(&self) -> SourceId {
        self.source
    }

    fn start(&self) -> u32 {
        self.start
    }

    fn end(&self) -> u32 {
        self.end
    }
}
