//! A session: the definitions made so far, and the machine that runs further text on top of them.
//!
//! Every front end goes through it, and it reaches the outside only through its [`World`].

mod answer;
pub mod foreign;
mod history;
mod view;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use cgt_runtime::Budget;
use cgt_runtime::number::Style;
use cgt_runtime::store::budget::Budgeted;

pub use self::answer::Format;
use self::history::History;
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::resolve::{Given, Resolved, resolve};
use crate::signature::Signature;
use crate::source::SourceId;
use crate::tree::{Node, Step, StepKind};
use crate::value::Explanation;
use crate::value::Value;
use crate::vm::world::{Answer, Output, World};
use crate::vm::{At, Machine, Result};
use crate::{builtins, file, help};

/// The library, and the definitions that programs have made on top of it.
pub struct Session {
    machine: Machine,
    /// The last result, which `ans` means unless the user has bound that name.
    answer: Option<Value>,
    history: History,
    /// Whether its machine is in the middle of another session's computation.
    is_lent: bool,
}

impl Session {
    /// A session in which only the library is defined.
    pub fn new(world: Rc<dyn World>) -> Self {
        let mut machine = Machine::new(world, builtins::names(), || Self::new(Rc::new(())).machine);
        machine.offer_modules();
        let mut session = Self::around(machine);
        session.set_args([]);
        session
    }

    /// Runs a program up to its first error, and gives each [`Output`] to the world. The definitions
    /// made before an error stay. Reports call the program `name`.
    pub fn run(&mut self, name: &str, code: &str) -> Result<(), Report> {
        let source = self.machine.sources.add(name, None, code);
        self.watched(|this| this.run_source(source))
    }

    /// Runs the program in one of the world's files.
    pub fn run_file(&mut self, path: &Path) -> Result<(), Report> {
        self.watched(|this| {
            let text = file::read(path, this.machine.world.open(path), this.budget())?;
            let source = this.machine.sources.add(path.display().to_string(), Some(path), &text);
            this.run_source(source)
        })
    }

    /// Runs a program, but returns its last result instead of giving it to the world.
    pub fn evaluate(&mut self, code: &str) -> Result<Answer<'_>, Report> {
        Ok(
            match self.watched(|this| {
                this.steps("<code>", code).and_then(|steps| this.execute_for_result(steps))
            })? {
                Some((value, node)) => self.machine.answer(value, &node),
                None => {
                    Answer { machine: &mut self.machine, value: Value::Unit, is_verbatim: false }
                }
            },
        )
    }

    /// Whether the only trouble with some code is that it stops too soon, so that a prompt should wait.
    pub fn is_unfinished(code: &str) -> bool {
        crate::syntax::is_unfinished(code)
    }

    /// The limits on computations.
    pub fn budget(&self) -> &Budget {
        self.machine.budget()
    }

    /// Frees all that can be worked out again. Definitions stay.
    pub fn clear_caches(&mut self) {
        self.machine.clear_caches();
    }

    /// Whether `print` and `str` write `↑∗` and `ω` instead of `^*` and `omega`.
    pub fn set_unicode(&mut self, unicode: bool) {
        self.machine.style = if unicode { Style::Unicode } else { Style::Ascii };
    }

    /// Sets the list `args`, for the programs that are run afterwards.
    pub fn set_args(&mut self, args: impl IntoIterator<Item = String>) {
        let args = Value::list(args.into_iter().map(Value::from).collect());
        self.machine.names.arguments = self.machine.new_global(args);
    }

    /// Every name in scope, sorted.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.machine.names.all().map(str::to_owned).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Help on a name, a symbol, an idea or a topic, or else a message that suggests a near name.
    pub fn help(&self, name: &str) -> Result<String, String> {
        help::on(name, &self.machine.names)
    }
}

/// What the REPL needs besides.
#[doc(hidden)]
impl Session {
    /// Runs a program that comes as bytes, in any encoding that a file may have.
    pub fn run_stream(&mut self, name: &str, stream: impl Read) -> Result<(), Report> {
        let text = file::read(name.as_ref(), Ok(stream), self.budget())?;
        self.run(name, &text)
    }

    /// The user's own names, oldest first, each with one short line on its value.
    pub fn bindings(&mut self) -> Vec<(Rc<str>, String)> {
        let defined = self.machine.names.of_user().map(|it| (it.name.clone(), it.global.clone()));
        let defined: Vec<_> = defined.collect();
        let _watch = self.machine.world.watch(self.budget());
        defined.into_iter().map(|(name, it)| (name, self.machine.brief(it.value()))).collect()
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.machine.names.user_definition(name).is_some()
    }

    /// Every name in scope, with its signature if it is declared as a function.
    pub fn signatures(&self) -> BTreeMap<String, Option<Signature>> {
        let names = &self.machine.names;
        names.all().map(|name| (name.into(), names.signature(name).cloned())).collect()
    }

    /// The glossary, in Markdown.
    pub fn glossary(&self) -> String {
        help::glossary()
    }

    /// The library's names, by topic.
    pub fn help_index(&self) -> String {
        help::index(&self.machine.names)
    }

    /// The reference manual, in Markdown.
    pub fn reference(&self) -> String {
        help::reference(&self.machine.names)
    }
}

impl Session {
    fn around(machine: Machine) -> Self {
        Self { machine, answer: None, history: History::default(), is_lent: false }
    }

    /// Does some work under the world's limits. What was refused for want of memory leaves no caches.
    #[doc(hidden)]
    pub fn watched<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Report>,
    ) -> Result<T, Report> {
        let watch = self.machine.world.watch(self.budget());
        let result = work(self);
        drop(watch);
        if !self.is_lent
            && result.as_ref().is_err_and(|report| report.kind() == ErrorKind::MemoryLimit)
        {
            self.clear_caches();
        }
        result
    }

    #[doc(hidden)]
    pub fn report(&self, error: Diagnostic) -> Report {
        Report::new(vec![error], &self.machine.sources)
    }

    /// Reads a program. Its steps must run before the next is read.
    pub(crate) fn steps(&mut self, name: &str, code: &str) -> Result<Vec<Step>, Report> {
        let source = self.machine.sources.add(name, None, code);
        Ok(self.compile(source, Given::default())?.steps)
    }

    /// Gives the value and the code of the last step, if that is an expression.
    pub(crate) fn execute_for_result(
        &mut self,
        mut steps: Vec<Step>,
    ) -> Result<Option<(Value, Node)>, Report> {
        let last = steps.pop_if(|step| matches!(step.kind, StepKind::Show(_)));
        self.execute(steps)?;
        let value = |step: Step| {
            self.begin(&step)?;
            let StepKind::Show(node) = step.kind else { unreachable!("it is an expression") };
            Ok((self.machine.run(&node).at(step.span)?, node))
        };
        last.map(value).transpose().map_err(|error| self.report(error))
    }

    fn run_source(&mut self, source: SourceId) -> Result<(), Report> {
        let steps = self.compile(source, Given::default())?.steps;
        self.execute(steps)
    }

    /// Reads a source and the files that it uses. The steps must run before the next is compiled.
    fn compile(&mut self, source: SourceId, given: Given) -> Result<Resolved, Report> {
        let resolved = resolve(source, &mut self.machine, given);
        if !resolved.diagnostics.is_empty() {
            return Err(Report::new(resolved.diagnostics, &self.machine.sources));
        }
        Ok(resolved)
    }

    fn execute(&mut self, steps: Vec<Step>) -> Result<(), Report> {
        for step in steps {
            let span = step.span;
            if !step.is_used {
                self.machine.world.show(Output::Statement(self.machine.sources.text(span)))?;
            }
            self.step(step).at(span).map_err(|error| self.report(error))?;
        }
        Ok(())
    }

    fn begin(&mut self, step: &Step) -> Result<()> {
        self.machine.statement = step.span;
        if let Some((global, span)) = &step.answer {
            let missing = || Diagnostic::error(*span, "`ans` has no value before the first result");
            let answer = self.answer.clone().ok_or_else(|| missing().of_kind(ErrorKind::Name))?;
            self.machine.set_global(global, answer);
        }
        Ok(())
    }

    fn step(&mut self, step: Step) -> Result<()> {
        self.begin(&step)?;
        match step.kind {
            StepKind::Use => {}
            StepKind::Show(ref node) => {
                let value = self.machine.run(node)?;
                if !matches!(value, Value::Unit) {
                    self.machine.show(&value, node)?;
                    // After `explain(ans)`, the game is still at hand.
                    if value.downcast::<Explanation>().is_none() {
                        self.answer = Some(value);
                        self.history.record(&step);
                    }
                }
            }
            StepKind::Run(ref node, _) => {
                self.machine.run(node)?;
                self.history.record(&step);
                if let StepKind::Run(_, definitions) = step.kind {
                    definitions.into_iter().for_each(|it| self.machine.names.define(it));
                }
            }
        }
        Ok(())
    }
}
