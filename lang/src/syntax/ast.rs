//! The syntax tree: a program as it was written, with names still spelled out.
//!
//! The tree knows no game values. Chains of left-associative operators are flat, so depth comes
//! only from nesting, and a deep tree grows the stack as it is dropped.

use std::mem;
use std::rc::Rc;

use cgt_runtime::store::budget::with_stack;
use num_bigint::BigInt;
use num_rational::Ratio;
use num_traits::Zero;

use crate::source::Span;

pub type Rational = Ratio<BigInt>;

#[derive(Debug, Default)]
pub struct Program {
    pub statements: Vec<Statement>,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Let(Let),
    /// A claim, and its message.
    Assert(Expr, Option<Expr>),
    Use(String),
    For {
        pattern: Pattern,
        items: Expr,
        body: Box<Statement>,
    },
    Expr(Expr),
}

/// `let x = e`, or `let rec f(n) = e, g(n) = e`. Only a recursive one has several bindings.
#[derive(Debug)]
pub struct Let {
    pub recursive: bool,
    pub bindings: Vec<Binding>,
    /// The `##` lines directly above a top-level `let`, without their marks.
    pub doc: Option<String>,
}

/// `pattern = value`, or `name(parameters) = value`, in which case the pattern is a name.
#[derive(Debug)]
pub struct Binding {
    pub pattern: Pattern,
    pub parameters: Option<Vec<Parameter>>,
    pub value: Expr,
    pub span: Span,
}

#[derive(Debug)]
pub struct Parameter {
    pub pattern: Pattern,
    pub default: Option<Expr>,
}

#[derive(Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum PatternKind {
    Name(Rc<str>),
    Wildcard,
    /// `(a, b)` or `[a, b]`. Either takes apart a tuple, a list or a finite sequence.
    Tuple(Vec<Pattern>),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Number(Box<Rational>),
    /// `*2`, `^^*`, `1/2v`.
    Literal(Box<Literal>),
    Bool(bool),
    String(String),
    /// `f"text {e}"`: the pieces to print and join. The text between the holes is a `String`.
    Format(Vec<Expr>),
    /// A name, looked up in scope. `Left` and `Right` are names like any other.
    Name(Rc<str>),
    /// The library's meaning of a name, even if it is shadowed: `ω` is `Library("omega")`.
    Library(&'static str),
    /// `()` is the empty tuple.
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    /// `[e for ...]`.
    ListComprehension(Box<Comprehension>),
    /// `e for ...` in parentheses, as an argument or on a side of braces: a lazy sequence.
    Generator(Box<Comprehension>),
    /// `{a, b | c}`, indexed by player. Slashes have become nested braces. An item is a game, or a
    /// sequence to splice in.
    Braces(Box<[Vec<Expr>; 2]>),
    /// `+-g` and `+-{a, b}`: Left's items, whose negatives are Right's. `3+-1` is `3 + (+-1)`.
    PlusMinus(Vec<Expr>),
    /// The innermost enclosing `Braces`. The parser admits it only as an item on a side.
    Pass,
    /// `...`, which may end a list, a side of braces, or a chain of `+` and `-`.
    Dots,
    /// `*n` and `*(e)`.
    Nimber(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, applied from the left. There is at least one link.
    Chain(Box<Expr>, Vec<Link<Operator>>),
    /// `a < b <= c` holds when each neighbouring pair does.
    Compare(Box<Expr>, Vec<Link<Comparison>>),
    /// Two or more operands.
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Power(Box<Expr>, Box<Expr>),
    /// `a..b`, `a..<b` and `a..`.
    Range {
        start: Box<Expr>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    Call(Box<Expr>, Vec<Argument>),
    Index(Box<Expr>, Box<Expr>),
    Lambda(Vec<Parameter>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    LetIn(Box<Let>, Box<Expr>),
    /// `(statement; statement; e)`. Its value is that of the last statement if that is an
    /// expression, and otherwise `()`.
    Block(Vec<Statement>),
    /// Stands where the parser reported an error.
    Error,
}

/// The game `number + ups·↑ + ∗star`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Literal {
    pub number: Rational,
    pub ups: BigInt,
    /// Never negative.
    pub star: BigInt,
}

/// An operator and the operand to its right.
#[derive(Debug)]
pub struct Link<Op> {
    pub operator: Op,
    /// Where the operator is.
    pub span: Span,
    pub operand: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `++`
    Join,
    /// `onside & offside`
    Sides,
    Add,
    Subtract,
    /// `:`
    OrdinalSum,
    Multiply,
    Divide,
    /// `%`
    Remainder,
    /// `div`
    FloorDivide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `<>`
    Confused,
    /// `<|`
    LessOrConfused,
    /// `|>`
    GreaterOrConfused,
    /// `===`
    SameForm,
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<(Rc<str>, Span)>,
    pub value: Expr,
}

/// `item for ...`. The first clause is a `For`.
#[derive(Debug)]
pub struct Comprehension {
    pub item: Expr,
    pub clauses: Vec<Clause>,
}

#[derive(Debug)]
pub enum Clause {
    For(Pattern, Expr),
    Let(Binding),
    If(Expr),
}

impl Expr {
    /// Whether it is written as a nimber.
    pub fn is_nimber(&self) -> bool {
        match &self.kind {
            ExprKind::Literal(literal) => literal.number.is_zero() && literal.ups.is_zero(),
            kind => matches!(kind, ExprKind::Nimber(_)),
        }
    }

    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span }
    }

    pub fn into_kind(mut self) -> ExprKind {
        mem::replace(&mut self.kind, ExprKind::Error)
    }
}

impl From<Expr> for Statement {
    fn from(expr: Expr) -> Self {
        Self { span: expr.span, kind: StatementKind::Expr(expr) }
    }
}

impl Drop for Expr {
    fn drop(&mut self) {
        if !matches!(self.kind, ExprKind::Error | ExprKind::Name(_) | ExprKind::Number(_)) {
            with_stack(|| self.kind = ExprKind::Error);
        }
    }
}

impl Drop for Statement {
    fn drop(&mut self) {
        with_stack(|| self.kind = StatementKind::Use(String::new()));
    }
}

impl Drop for Pattern {
    fn drop(&mut self) {
        with_stack(|| self.kind = PatternKind::Wildcard);
    }
}
