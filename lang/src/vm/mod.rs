//! The virtual machine, which runs compiled code.

mod call;
mod entry;
mod execute;
mod frame;
mod global;
mod instruction;
mod memo;
mod memo_table;
pub mod names;
pub mod native;
mod operation;
pub mod profile;
pub mod read_log;
pub mod shortcut;
mod trace;
pub mod world;

use std::rc::Rc;

use az::StrictAs;
use cgt_runtime::form::{Diagram, Host, Store};
use cgt_runtime::number::Style;
use cgt_runtime::store::budget::Budgeted;
use cgt_runtime::{Budget, Outcome};
use indexmap::IndexSet;

pub use self::call::{Slots, refuse_names};
pub use self::entry::{Item, Walk};
pub use self::execute::Reader;
use self::frame::Stack;
pub use self::global::Global;
pub use self::memo::Group;
use self::memo::{Cycles, GlobalGroups};
use self::names::Names;
use self::profile::Profile;
use self::read_log::ReadLog;
use self::world::World;
use crate::diagnostic::Diagnostic;
use crate::file::FilesRead;
use crate::markup::Markup;
use crate::print::Warned;
use crate::source::{Sources, Span};
use crate::symbolic::Run;
use crate::value::{Function, Reason, Value};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Everything that a running program can reach.
pub struct Machine {
    pub store: Store,
    #[expect(clippy::vec_box, reason = "a stack is moved at every call from Rust")]
    idle_stacks: Vec<Box<Stack>>,
    pub profile: Option<Box<Profile>>,
    pub asked: Option<crate::ruleset::Asked>,
    /// What `picture` last drew of a position. If a `show` gives just that text, it stands for this.
    pub(crate) pictured: Option<Diagram>,
    global_groups: GlobalGroups,
    pub cycles: Cycles,
    /// How often it has printed, or read or written a file.
    pub effects: u64,
    /// The reading in progress, while a sequence is being described.
    pub run: Option<Run>,
    /// Whether the code that is running may have no effect, since the program may never run it.
    pub is_tentative: bool,
    reasons: IndexSet<Markup>,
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

impl Machine {
    pub fn new(world: Rc<dyn World>, names: Names, twin: fn() -> Self) -> Self {
        Self {
            store: Store::default(),
            idle_stacks: Vec::new(),
            profile: None,
            asked: None,
            pictured: None,
            global_groups: GlobalGroups::default(),
            cycles: Cycles::default(),
            effects: 0,
            run: None,
            is_tentative: false,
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
    pub fn with_reason(&mut self, outcome: Outcome, reason: Markup) -> Value {
        Value::outcome(outcome, Some(self.keep_reason(reason)))
    }

    pub fn keep_reason(&mut self, reason: Markup) -> Reason {
        Reason::MIN.saturating_add(self.reasons.insert_full(reason).0.strict_as::<u32>())
    }

    pub fn reason(&self, reason: Reason) -> Markup {
        self.reasons[reason.get() as usize - 1].clone()
    }

    /// Frees all that can be worked out again. No computation may be in progress.
    pub fn clear_caches(&mut self) {
        self.store.games.clear_caches();
        self.global_groups.forget();
    }

    /// Some of the program's text, on one line.
    pub fn source_text(&self, span: Span) -> String {
        crate::syntax::lexer::on_one_line(self.sources.text(span))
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
