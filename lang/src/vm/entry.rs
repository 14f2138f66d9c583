//! The ways in which Rust runs code: for its result, for the items of its result one by one, or many times over.

use std::rc::Rc;

use cgt_runtime::store::budget::descend;

use super::execute::{Caller, Exit, Reader};
use super::frame::{Frame, Owner, Stack};
use super::{Machine, Result};
use crate::compile::{self, Code, Compiled, Inlining, Row};
use crate::sequence::{Kind, Reach, Sequence};
use crate::source::Span;
use crate::tree::{Lambda, Node};
use crate::value::{Function, Value};

/// An item of a list, which its reader may not need as a value.
pub enum Item<'a> {
    One(Value),
    /// It is not empty.
    Row(Row, &'a mut [Value]),
}

impl Item<'_> {
    #[inline(always)]
    pub fn discard(self) {
        if let Self::One(value) = self {
            value.discard();
        }
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        match self {
            Self::One(value) => value,
            Self::Row(kind, parts) => kind.of(parts),
        }
    }
}

impl Row {
    /// The row of some values, which are moved into it.
    #[inline]
    pub fn of(self, parts: &mut [Value]) -> Value {
        match self {
            Self::Tuple => Value::tuple_of(parts),
            Self::List => Value::List(Rc::new(crate::value::Items::taken(parts))),
        }
    }
}

/// A generator that is being walked. It has no stack once its items have ended.
pub struct Walk(Option<Box<Stack>>);

impl Walk {
    pub fn next(&mut self, machine: &mut Machine) -> Result<Option<Value>> {
        let Some(mut stack) = self.0.take() else { return Ok(None) };
        let (frame, mut found) = (stack.frames.pop().expect("it has paused"), None);
        let reader = &mut |_: &mut Machine, item: Item| {
            found = Some(item.value());
            Ok(false)
        };
        match machine.execute(&mut stack, frame, &mut Caller::Items(reader))? {
            Exit::Paused => self.0 = Some(stack),
            _ => machine.release_stack(stack),
        }
        Ok(found)
    }
}

impl Machine {
    /// Runs a top-level statement.
    pub fn run(&mut self, node: &Node) -> Result<Value> {
        let code = Rc::new(compile::statement(node, self.inlining()));
        self.result(Frame::new(code, Owner::Statement), &mut [], None)
    }

    /// Calls a function of the language, or gives an error without a place.
    #[inline]
    pub fn apply<const N: usize>(&mut self, f: &Value, mut arguments: [Value; N]) -> Result<Value> {
        self.call(f, &mut arguments, None)
    }

    /// Calls a function as long as `turn`, which gets each result, gives it arguments.
    #[inline]
    pub fn apply_repeatedly<const N: usize>(
        &mut self,
        f: &Value,
        mut arguments: [Value; N],
        mut turn: impl FnMut(&mut Self, Value) -> Result<Option<[Value; N]>>,
    ) -> Result<()> {
        self.repeat(f, &mut arguments, &mut |machine, result, registers| {
            let Some(arguments) = turn(machine, result)? else { return Ok(false) };
            registers.iter_mut().zip(arguments).for_each(|(register, it)| register.set(it));
            Ok(true)
        })
    }

    fn repeat(
        &mut self,
        f: &Value,
        arguments: &mut [Value],
        repeater: &mut super::execute::Repeater,
    ) -> Result<()> {
        if let Some(frame) =
            self.closure_frame(f, arguments.len()).filter(|_| self.profile.is_none())
        {
            return self
                .start(frame, arguments, Reach::Whole, &mut Caller::Results(repeater))
                .map(drop);
        }
        loop {
            let result = self.call(f, arguments, None)?;
            if !repeater(self, result, arguments)? {
                return Ok(());
            }
        }
    }

    /// Calls a function. If that ends by making a list, the reader gets the items instead, as they are made.
    pub fn stream(
        &mut self,
        f: &Value,
        arguments: &mut [Value],
        reader: &mut Reader,
    ) -> Result<Option<Value>> {
        let Some(frame) = self.closure_frame(f, arguments.len()) else {
            return self.call(f, arguments, None).map(Some);
        };
        let frame = Frame { streams: true, ..frame };
        Ok(match self.start(frame, arguments, Reach::Whole, &mut Caller::Items(reader))? {
            Exit::Returned(result) => Some(result),
            _ => None,
        })
    }

    /// Gives a reader the items that a comprehension makes of a source, which need not be its own.
    pub fn generate(
        &mut self,
        lazy: &Rc<Sequence>,
        source: Value,
        reach: Reach,
        reader: &mut Reader,
    ) -> Result<()> {
        let frame = self.generator_frame(lazy);
        self.start(frame, &mut [source], reach, &mut Caller::Items(reader)).map(drop)
    }

    pub fn walk(&mut self, lazy: &Rc<Sequence>, source: Value, reach: Reach) -> Walk {
        let mut stack = self.new_stack();
        stack.set_arguments(&mut [source]);
        stack.frames.push(self.generator_frame(lazy));
        stack.reach = reach;
        Walk(Some(stack))
    }

    pub(super) fn result(
        &mut self,
        frame: Frame,
        arguments: &mut [Value],
        site: Option<Span>,
    ) -> Result<Value> {
        match self.start(frame, arguments, Reach::Whole, &mut Caller::Result(site))? {
            Exit::Returned(result) => Ok(result),
            _ => unreachable!("the frame has no reader"),
        }
    }

    /// Runs a frame on a stack of its own.
    fn start(
        &mut self,
        frame: Frame,
        arguments: &mut [Value],
        reach: Reach,
        caller: &mut Caller,
    ) -> Result<Exit> {
        let mut stack = self.new_stack();
        stack.set_arguments(arguments);
        stack.reach = reach;
        stack.site = if let Caller::Result(site) = caller { *site } else { None };
        let mut frame = Some(frame);
        let exit = descend(self, |this| {
            this.execute(&mut stack, frame.take().expect("it runs once"), caller)
        });
        let exit = match (exit, frame) {
            (Err(error), Some(unstarted)) => {
                self.profile_entry(&unstarted.owner, unstarted.member, true);
                Err(self.unwind(&mut stack, unstarted, error))
            }
            (exit, _) => exit,
        };
        if let Ok(Exit::Paused) = exit {
            stack.abandon();
        }
        self.release_stack(stack);
        exit
    }

    /// The frame of a closure that takes just so many arguments.
    #[inline]
    pub(super) fn closure_frame(&self, f: &Value, count: usize) -> Option<Frame> {
        let Value::Function(function) = f else { return None };
        let Function::Closure(lambda, _) = &**function else { return None };
        (lambda.parameters.len() == count)
            .then(|| Frame::new(self.code_of(lambda), Owner::Function(function.clone())))
    }

    fn generator_frame(&self, lazy: &Rc<Sequence>) -> Frame {
        let Kind::Comprehension { code, .. } = lazy.kind() else {
            unreachable!("no other has code")
        };
        let code = self.compiled(&code.code, |inlining| compile::generator(code, inlining));
        Frame { streams: true, ..Frame::new(code, Owner::Generator(lazy.clone())) }
    }

    #[inline]
    pub(super) fn code_of(&self, lambda: &Lambda) -> Rc<Code> {
        self.compiled(&lambda.code, |inlining| compile::function(lambda, None, inlining))
    }

    #[inline]
    pub(super) fn compiled(
        &self,
        kept: &Compiled,
        compile: impl FnOnce(Inlining) -> Code,
    ) -> Rc<Code> {
        let inlining = self.inlining();
        kept[inlining as usize].get_or_init(|| Rc::new(compile(inlining))).clone()
    }

    #[inline]
    fn inlining(&self) -> Inlining {
        if self.profile.is_some() { Inlining::Off } else { Inlining::On }
    }

    /// Adds to a list that is being made.
    #[inline(always)]
    pub(super) fn push_item(&self, list: &mut Rc<crate::value::Items>, item: Value) -> Result<()> {
        Ok(Rc::get_mut(list)
            .expect("nothing has seen it yet")
            .try_push(item, &self.store.games.budget)?)
    }
}

impl Stack {
    #[inline]
    fn set_arguments(&mut self, arguments: &mut [Value]) {
        if self.values.len() < arguments.len() {
            self.values.resize(arguments.len(), Value::Unit);
        }
        self.values
            .iter_mut()
            .zip(arguments)
            .for_each(|(it, argument)| it.set(std::mem::take(argument)));
    }

    /// Drops the frames that have paused.
    fn abandon(&mut self) {
        let end = self.frames.iter().map(|it| it.base + it.code.register_count).max();
        super::frame::clear(&mut self.values[..end.unwrap_or(0)]);
        self.frames.clear();
        self.cursors.clear();
    }
}
