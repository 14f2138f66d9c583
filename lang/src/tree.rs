//! The tree that is compiled: the syntax tree with every name replaced by its place.
//!
//! A statement is a node whose value is `()`.

use std::cell::OnceCell;
use std::rc::Rc;

use cgt_runtime::store::budget::with_stack;

use crate::compile::Compiled;
use crate::signature::Signature;
use crate::source::Span;
use crate::syntax::ast::{Comparison, Literal, Operator};
use crate::value::Value;
use crate::vm::Global;
use crate::vm::names::Definition;

/// A top-level statement.
pub struct Step {
    pub kind: StepKind,
    pub span: Span,
    /// The variable in which it expects `ans`, and where it says so.
    pub answer: Option<(Rc<Global>, Span)>,
    /// Whether a `use` brought it in.
    pub is_used: bool,
}

pub enum StepKind {
    /// A bare expression.
    Show(Node),
    /// Any other statement, and the names that it defines if it succeeds.
    Run(Node, Vec<Definition>),
    /// The statements of the file follow as steps of their own.
    Use,
}

pub struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

pub enum NodeKind {
    Constant(Value),
    Local(usize),
    Captured(usize),
    Global(Rc<Global>),
    /// A member of the `let rec` group that is running.
    Member(usize),
    Literal(Rc<GameLiteral>),
    Format(Box<[Node]>),
    Tuple(Box<[Node]>),
    List(Box<[Node]>),
    ListComprehension(Box<Comprehension>),
    Generator(Rc<Generator>),
    Braces(Box<[Side; 2]>),
    PlusMinus(Box<[Node]>),
    Nimber(Box<Node>),
    Negate(Box<Node>),
    Not(Box<Node>),
    Chain(Box<Node>, Box<[Link<Operator>]>),
    Compare(Box<Node>, Box<[Link<Comparison>]>),
    And(Box<[Node]>),
    Or(Box<[Node]>),
    Power(Box<[Node; 2]>),
    Range {
        start: Box<Node>,
        end: Option<Box<Node>>,
        inclusive: bool,
    },
    Call(Rc<CallSite>),
    Index(Box<[Node; 2]>),
    Lambda(Rc<Lambda>, Box<[Place]>),
    /// The condition and the two branches.
    If(Box<[Node; 3]>),
    /// Statements, and then the value.
    Block(Box<[Node]>, Box<Node>),
    Let(Box<(Target, Node)>),
    /// The targets are not part of the code, since a global would then hold itself.
    LetRec(Rc<Recursion>, Box<[Target]>),
    For(Box<(Target, Node, Node)>),
    /// A claim, and its message.
    Assert(Box<Node>, Option<Box<Node>>),
    Show(Rc<Node>),
    /// A later `let` has hidden the name in this slot, so its value can be freed.
    Hide(usize),
}

/// A game literal, and its value once that has been needed.
pub struct GameLiteral(pub Literal, pub OnceCell<Value>);

/// Where a new closure finds a value to copy, in the frame that makes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Local(usize),
    Captured(usize),
    Member(usize),
}

/// Where a pattern puts what it matches.
pub enum Target {
    Local(usize),
    Global(Rc<Global>),
    Nowhere,
    Tuple(Targets),
}

pub struct Targets {
    pub parts: Box<[Target]>,
    pub span: Span,
}

/// One player's side of a pair of braces.
pub struct Side {
    pub items: Box<[Node]>,
    pub has_pass: bool,
}

pub struct Link<Op> {
    pub operator: Op,
    pub operand: Node,
}

pub struct CallSite {
    pub callee: Node,
    /// Those without names come first.
    pub arguments: Box<[Node]>,
    /// The names of the last arguments.
    pub names: Box<[(Rc<str>, Span)]>,
    pub span: Span,
}

/// The code of a function. Argument `i` arrives in slot `i`.
pub struct Lambda {
    pub name: Option<Rc<str>>,
    pub signature: Signature,
    /// The code for each parameter of the signature.
    pub parameters: Box<[Parameter]>,
    /// The arguments that a pattern takes apart.
    pub patterns: Box<[(usize, Target)]>,
    pub body: Node,
    /// How many nodes it has.
    pub size: usize,
    pub code: Compiled,
    pub is_library: bool,
    /// A member of a `let rec` has that of its group instead.
    pub origin: Origin,
}

/// Where some code was written, and what its free names mean. From these, another machine makes it again.
#[derive(Default)]
pub struct Origin {
    pub span: Span,
    pub free: Box<[(Rc<str>, Free)]>,
}

pub enum Free {
    Captured { index: usize, is_recursive_value: bool },
    Global(Rc<Global>),
}

pub struct Parameter {
    pub default: Option<Node>,
    /// That of the default.
    pub code: Compiled,
}

/// A `let rec`. Its members share their captures.
pub struct Recursion {
    pub members: Box<[Member]>,
    pub captures: Box<[Place]>,
    pub origin: Origin,
}

pub struct Member {
    pub lambda: Lambda,
    /// A value is a member without parameters, which is called wherever it is named.
    pub is_value: bool,
}

/// `item for target in source`, and further clauses.
pub struct Comprehension {
    pub source: Node,
    pub target: Target,
    pub clauses: Box<[Clause]>,
    pub item: Node,
    /// Where the pattern of each `for` is written.
    pub patterns: Box<[Span]>,
}

pub enum Clause {
    For(Target, Node),
    Let(Target, Node),
    If(Node),
}

/// A lazy comprehension. Its first source is evaluated at once, and the rest in a frame of its own.
pub struct Generator {
    pub comprehension: Comprehension,
    pub captures: Box<[Place]>,
    pub code: Compiled,
    pub origin: Origin,
}

impl CallSite {
    /// The site of a call that no code makes, with so many arguments. The last of them have these names.
    pub fn foreign(span: Span, count: usize, names: &[String]) -> Self {
        let node = || Node { kind: NodeKind::Constant(Value::Unit), span };
        Self {
            callee: node(),
            arguments: (0..count).map(|_| node()).collect(),
            names: names.iter().map(|name| (name.as_str().into(), span)).collect(),
            span,
        }
    }

    pub fn positional_count(&self) -> usize {
        self.arguments.len() - self.names.len()
    }
}

impl Comprehension {
    /// The pattern of the last `for` before the clause with this index.
    pub fn pattern_before(&self, clause: usize) -> Span {
        self.patterns
            [self.clauses[..clause].iter().filter(|it| matches!(it, Clause::For(..))).count()]
    }
}

impl Generator {
    /// Its text before its first source, and after it.
    pub fn around_source(&self) -> [Span; 2] {
        let (whole, source) = (self.origin.span, self.comprehension.source.span);
        [Span { end: source.start, ..whole }, Span { start: source.end, ..whole }]
    }
}

impl Lambda {
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or("a function")
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        with_stack(|| self.kind = NodeKind::Local(0));
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        with_stack(|| self.parts = Box::default());
    }
}
