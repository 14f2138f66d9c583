//! The evaluator: a walk over the resolved tree.
//!
//! A recursion in the language is a recursion here, and may be a million deep. So `eval` only
//! dispatches, and whatever needs a large stack frame is a function of its own, never inlined.

pub mod call;
mod global;
mod memo;
pub mod names;
pub mod native;
pub mod read_log;
mod statement;
pub mod stream;
pub mod word;
pub mod world;

use std::rc::Rc;

use az::StrictAs;
use cgt_runtime::form::{Host, Store};
use cgt_runtime::number::Style;
use cgt_runtime::store::budget::{Budgeted, descend};
use cgt_runtime::{Budget, Outcome};
use indexmap::IndexSet;

pub use self::call::{Signature, Slots};
pub use self::global::Global;
pub use self::memo::Group;
use self::memo::{Cycles, GlobalGroups};
use self::names::Names;
use self::read_log::ReadLog;
use self::world::World;
use crate::diagnostic::Diagnostic;
use crate::file::FilesRead;
use crate::print::Warned;
use crate::sequence;
use crate::source::{Sources, Span};
use crate::symbolic::Run;
use crate::syntax::ast::{Comparison, Operator};
use crate::tree::{Link, Node, NodeKind, Place};
use crate::value::{Captures, Function, Items, Reason, Text, Value};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Everything that a running program can reach.
pub struct Machine {
    pub store: Store,
    global_groups: GlobalGroups,
    pub cycles: Cycles,
    /// How often it has printed, or read or written a file.
    pub effects: u64,
    /// The reading in progress, while a sequence is being described.
    pub run: Option<Run>,
    reasons: IndexSet<String>,
    pub sources: Sources,
    pub files_read: FilesRead,
    pub read_log: ReadLog,
    pub names: Names,
    pub world: Rc<dyn World>,
    /// How values become text.
    pub style: Style,
    /// The statement that is running.
    pub statement: Span,
    pub warned: Warned,
    /// Makes another machine that has the library, for another thread.
    pub twin: fn() -> Machine,
}

/// The names of one running function.
pub struct Frame<'a> {
    pub slots: &'a mut [Value],
    pub captures: &'a [Value],
    pub group: Option<&'a Rc<Group>>,
}

impl Machine {
    pub fn new(world: Rc<dyn World>, names: Names, twin: fn() -> Self) -> Self {
        Self {
            store: Store::default(),
            global_groups: GlobalGroups::default(),
            cycles: Cycles::default(),
            effects: 0,
            run: None,
            reasons: IndexSet::new(),
            sources: Sources::default(),
            files_read: FilesRead::default(),
            read_log: ReadLog::default(),
            names,
            world,
            style: Style::Ascii,
            statement: Span::default(),
            warned: Warned::new(),
            twin,
        }
    }

    pub fn set_global(&mut self, global: &Global, value: Value) {
        if let Value::Function(function) = &value
            && let Function::Member(group, _) = &**function
        {
            self.global_groups.add(group);
        }
        global.set(value);
    }

    pub fn new_global(&mut self, value: Value) -> Rc<Global> {
        let global = self.names.new_global();
        self.set_global(&global, value);
        global
    }

    /// An outcome that can say why it holds.
    pub fn with_reason(&mut self, outcome: Outcome, reason: String) -> Value {
        Value::Outcome(outcome, Some(self.keep_reason(reason)))
    }

    pub fn keep_reason(&mut self, reason: String) -> Reason {
        Reason::MIN.saturating_add(self.reasons.insert_full(reason).0.strict_as::<u32>())
    }

    pub fn reason(&self, reason: Reason) -> String {
        self.reasons[reason.get() as usize - 1].clone()
    }

    /// Frees all that can be worked out again. No computation may be in progress.
    pub fn clear_caches(&mut self) {
        self.store.games.clear_caches();
        self.global_groups.forget();
    }

    /// Some of the program's text, on one line.
    pub fn source_text(&self, span: Span) -> String {
        self.sources.text(span).lines().map(str::trim).collect::<Vec<_>>().join(" ")
    }

    /// Evaluates a top-level statement.
    pub fn run(&mut self, node: &Node, frame_size: usize) -> Result<Value> {
        let slots = &mut vec![Value::Unit; frame_size];
        descend(self, |this| this.eval(node, &mut Frame { slots, captures: &[], group: None }))
    }

    /// The value of a node. The commonest leaves cost no call.
    #[inline(always)]
    pub fn eval(&mut self, node: &Node, frame: &mut Frame) -> Result<Value> {
        let leaf = match &node.kind {
            NodeKind::Constant(value) => value,
            NodeKind::Local(slot) => &frame.slots[*slot],
            NodeKind::LastUse(slot) => return Ok(std::mem::take(&mut frame.slots[*slot])),
            NodeKind::Chain(..) | NodeKind::Index(_) if let Some(word) = frame.word(node) => {
                return Ok(Value::Int(word));
            }
            _ => return self.dispatch(node, frame),
        };
        Ok(leaf.copy())
    }

    fn dispatch(&mut self, mut node: &Node, frame: &mut Frame) -> Result<Value> {
        loop {
            node = match &node.kind {
                NodeKind::Constant(value) => return Ok(value.clone()),
                NodeKind::Local(slot) => return Ok(frame.slots[*slot].clone()),
                NodeKind::LastUse(slot) => return Ok(std::mem::take(&mut frame.slots[*slot])),
                NodeKind::Captured(index) => return Ok(frame.captures[*index].clone()),
                NodeKind::Global(global) => return Ok(global.value().clone()),
                NodeKind::Chain(first, links) => {
                    return self.chain(first, links, frame, Self::operate);
                }
                NodeKind::Compare(first, links) => {
                    return self.comparisons(first, links, frame).map(Value::Bool);
                }
                NodeKind::Index(operands) => return self.indexing(operands, frame),
                NodeKind::Call(site) => return self.call(site, frame),
                NodeKind::Braces(sides) => return self.braces(sides, node.span, frame),
                NodeKind::If(parts) => &parts[if self.test(&parts[0], frame)? { 1 } else { 2 }],
                NodeKind::Block(statements, value) => {
                    self.execute_all(statements, frame)?;
                    value
                }
                _ => return self.construct(node, frame).map_err(|error| error.or_at(node.span)),
            };
        }
    }

    #[inline(never)]
    fn construct(&mut self, node: &Node, frame: &mut Frame) -> Result<Value> {
        match &node.kind {
            NodeKind::Member(index) => Ok(frame.value_at(Place::Member(*index))),
            NodeKind::Literal(literal, known) => self.literal(literal, known),
            NodeKind::GameChain(first, links) => {
                self.chain(first, links, frame, Self::operate_on_games)
            }
            NodeKind::Format(pieces) => self.format(pieces, frame),
            NodeKind::Tuple(parts) => self.items(parts, frame).map(Value::tuple),
            NodeKind::List(items) => self.items(items, frame).map(|it| Value::List(it.into())),
            NodeKind::ListComprehension(code) => sequence::list_comprehension(self, code, frame),
            NodeKind::Generator(code) => sequence::generator(self, code, frame),
            NodeKind::PlusMinus(items) => self.plus_minus(items, node.span, frame),
            NodeKind::Nimber(size) => {
                let value = self.eval(size, frame)?;
                self.nimber(&value).map_err(|error| error.or_at(size.span))
            }
            NodeKind::Negate(operand) => self.eval(operand, frame).and_then(|it| self.negate(&it)),
            NodeKind::Not(_) | NodeKind::And(_) | NodeKind::Or(_) => {
                self.test(node, frame).map(Value::Bool)
            }
            NodeKind::Power(operands) => self.on_two(operands.each_ref(), frame, Self::power),
            NodeKind::Range { start, end, inclusive } => {
                sequence::range(self, start, end.as_deref(), *inclusive, frame)
            }
            NodeKind::Lambda(lambda, places) => {
                Ok(Function::Closure(lambda.clone(), frame.capture(places)).into())
            }
            NodeKind::Deep(inner) => descend(self, |this| this.dispatch(inner, frame)),
            _ => self.execute(node, frame).map(|()| Value::Unit),
        }
    }

    #[inline(never)]
    fn indexing(&mut self, operands: &[Node; 2], frame: &mut Frame) -> Result<Value> {
        let spans = operands.each_ref().map(|operand| operand.span);
        self.on_two(operands.each_ref(), frame, |this, subject, index| {
            this.index(subject, index, spans)
        })
    }

    /// An operation that only looks at its operands, so that a name or a constant need not be copied.
    #[inline(always)]
    fn on_two<T>(
        &mut self,
        [first, second]: [&Node; 2],
        frame: &mut Frame,
        operation: impl FnOnce(&mut Self, &Value, &Value) -> Result<T>,
    ) -> Result<T> {
        let (made_first, made_second);
        let operands = match (frame.peek(first), frame.peek(second)) {
            (Some(first), Some(second)) => (first, second),
            _ => {
                made_first = self.eval(first, frame)?;
                match frame.peek(second) {
                    Some(second) => (&made_first, second),
                    None => {
                        made_second = self.eval(second, frame)?;
                        (&made_first, &made_second)
                    }
                }
            }
        };
        operation(self, operands.0, operands.1)
    }

    fn items(&mut self, nodes: &[Node], frame: &mut Frame) -> Result<Items> {
        let mut items = Items::default();
        for node in nodes {
            items.push(self.eval(node, frame)?);
        }
        Ok(items)
    }

    #[inline(never)]
    fn chain(
        &mut self,
        first: &Node,
        links: &[Link<Operator>],
        frame: &mut Frame,
        operate: impl Fn(&mut Self, Operator, Value, Value) -> Result<Value>,
    ) -> Result<Value> {
        let mut total = self.eval(first, frame)?;
        for link in links {
            let operand = self.eval(&link.operand, frame)?;
            total = operate(self, link.operator, total, operand)
                .map_err(|error| error.or_at(first.span.to(link.operand.span)))?;
        }
        Ok(total)
    }

    #[inline(never)]
    fn comparisons(
        &mut self,
        first: &Node,
        links: &[Link<Comparison>],
        frame: &mut Frame,
    ) -> Result<bool> {
        if let [Link { operator, operand }] = links {
            return self.on_two([first, operand], frame, |this, a, b| {
                this.holds(*operator, a, b)
                    .map_err(|error| error.or_at(first.span.to(operand.span)))
            });
        }
        let (mut left, mut start) = (self.eval(first, frame)?, first.span);
        for link in links {
            let right = self.eval(&link.operand, frame)?;
            if !self.holds(link.operator, &left, &right).at(start.to(link.operand.span))? {
                return Ok(false);
            }
            (left, start) = (right, link.operand.span);
        }
        Ok(true)
    }

    /// Evaluates a condition.
    #[inline(never)]
    pub fn test(&mut self, node: &Node, frame: &mut Frame) -> Result<bool> {
        match &node.kind {
            NodeKind::Compare(first, links)
                if let [link] = &links[..]
                    && let Some(truth) = frame.truth(first, link) =>
            {
                Ok(truth)
            }
            _ => self.test_slowly(node, frame),
        }
    }

    #[inline(never)]
    fn test_slowly(&mut self, node: &Node, frame: &mut Frame) -> Result<bool> {
        let (operands, decisive) = match &node.kind {
            NodeKind::Compare(first, links) => return self.comparisons(first, links, frame),
            NodeKind::Not(operand) => return self.test(operand, frame).map(|truth| !truth),
            NodeKind::And(operands) => (operands, false),
            NodeKind::Or(operands) => (operands, true),
            _ => return self.eval(node, frame).and_then(|it| self.boolean(&it).at(node.span)),
        };
        for operand in operands {
            if self.test(operand, frame)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }

    #[inline(never)]
    fn format(&mut self, pieces: &[Node], frame: &mut Frame) -> Result<Value> {
        let (mut text, mut more) = (Rc::new(Text::new(String::new(), None)), String::new());
        for piece in pieces {
            match self.eval(piece, frame)? {
                Value::String(more) => text = self.join_texts(text, more).at(piece.span)?,
                value => {
                    more.clear();
                    self.append_text(&mut more, &value).at(piece.span)?;
                    Rc::make_mut(&mut text).append(&more);
                }
            }
        }
        Ok(Value::String(text))
    }
}

impl Frame<'_> {
    pub fn capture(&self, places: &[Place]) -> Captures {
        places.iter().map(|place| self.value_at(*place)).collect()
    }

    #[inline(always)]
    fn peek<'a>(&'a self, node: &'a Node) -> Option<&'a Value> {
        match &node.kind {
            NodeKind::Constant(value) => Some(value),
            NodeKind::Local(slot) => Some(&self.slots[*slot]),
            NodeKind::Captured(index) => Some(&self.captures[*index]),
            _ => None,
        }
    }

    fn value_at(&self, place: Place) -> Value {
        match place {
            Place::Local(slot) => self.slots[slot].clone(),
            Place::Captured(index) => self.captures[index].clone(),
            Place::Member(index) => Function::Member(self.running_group().clone(), index).into(),
        }
    }
}

impl<'a> Frame<'a> {
    fn running_group(&self) -> &'a Rc<Group> {
        self.group.expect("only a member names a member directly")
    }
}

impl Budgeted for Machine {
    #[inline]
    fn budget(&self) -> &Budget {
        self.store.budget()
    }
}

impl Host for Machine {
    fn store(&mut self) -> &mut Store {
        &mut self.store
    }
}

/// Gives a place to an error that has none.
pub trait At<T> {
    fn at(self, span: Span) -> Result<T>;
}

impl<T, E: Into<Diagnostic>> At<T> for Result<T, E> {
    #[inline(always)]
    fn at(self, span: Span) -> Result<T> {
        self.map_err(|error| error.into().or_at(span))
    }
}
