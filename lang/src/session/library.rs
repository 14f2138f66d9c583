//! Reading the library's modules, which the command puts off until a program needs them.

use std::rc::Rc;

use super::{History, Session};
use crate::builtins;
use crate::diagnostic::Report;
use crate::resolve::{Given, Resolved};
use crate::source::SourceId;
use crate::vm::Machine;
use crate::vm::names::Modules;
use crate::vm::world::World;

/// A program of up to so many bytes is quicker to read twice than the library is once.
const SHORT: usize = 4096;
/// The words by which a program reads more code, which may name anything.
const READERS: [&str; 4] = ["use", "parse", "parallel_map", "state"];

impl Session {
    /// A session for just one program. It reads the modules only if that needs them, since reading them takes longer than
    /// many a question.
    pub(crate) fn bare(world: Rc<dyn World>) -> Self {
        let machine = Machine::new(world, builtins::names(), || Self::new(Rc::new(())).machine);
        let mut session = Self::around(machine);
        session.set_args([]);
        session
    }

    pub(crate) fn load_library(&mut self) -> Result<(), Report> {
        let world = std::mem::replace(&mut self.machine.world, Rc::new(()));
        self.machine.names.modules = Modules::Reading;
        let loaded = cgt_stdlib::MODULES.iter().try_for_each(|module| {
            // Checkpoints hold a digest of this code, which must not depend on a checkout's line endings.
            self.run(&format!("<{}>", module.name), &module.text.replace("\r\n", "\n"))?;
            self.machine.names.move_to_library(module.title);
            Ok(())
        });
        self.machine.names.modules = Modules::Read;
        (self.machine.world, self.history) = (world, History::default());
        loaded
    }

    /// Compiles a program, after the modules if it may need them.
    pub(super) fn compile_with_library(&mut self, source: SourceId) -> Result<Resolved, Report> {
        if self.machine.names.modules == Modules::Unread {
            // No module hides a builtin, so a program that needs one has an unknown name.
            let text = &self.machine.sources[source].text;
            if text.len() <= SHORT
                && !READERS.iter().any(|word| text.contains(word))
                && let Ok(resolved) = self.compile(source, Given::default())
            {
                return Ok(resolved);
            }
            self.load_library()?;
        }
        self.compile(source, Given::default())
    }
}
