//! The library's modules, each of which is loaded when one of its names is first needed.
//!
//! The resolver resolves a module on meeting such a name. The module's statements run as soon as the
//! resolver has finished, and so before any code that names them is compiled. Help needs no module to be
//! loaded: it reads their [`declarations`].

use std::mem::take;

use cgt_runtime::Budget;
use cgt_stdlib::MODULES;

use super::binding::declaration;
use super::{Resolver, with_resolver};
use crate::source::SourceId;
use crate::syntax::ast::StatementKind;
use crate::syntax::characters::is_name_part;
use crate::syntax::parse;
use crate::tree::{Node, NodeKind, StepKind};
use crate::value::Value;
use crate::vm::Machine;
use crate::vm::names::Definition;

impl Machine {
    /// Makes the modules ready to be loaded. Their texts come before all others, since a later source may
    /// be forgotten while a module that it caused to be loaded stays.
    pub(crate) fn offer_modules(&mut self) {
        // Checkpoints hold a digest of this code, which must not depend on a checkout's line endings.
        let sources = MODULES.iter().map(|module| {
            self.sources.add(format!("<{}>", module.name), None, &module.text.replace('\r', ""))
        });
        self.names.unloaded = sources.collect();
    }

    /// What a name means when the user has not bound it.
    pub fn library_value(&mut self, name: &str) -> Option<Value> {
        match with_resolver(self, |resolver, _, _| resolver.library_meaning(name))? {
            NodeKind::Constant(value) => Some(value),
            NodeKind::Global(global) => Some(global.value().clone()),
            _ => None,
        }
    }

    /// This may happen in the middle of any computation, which must not notice. So it takes none of the
    /// budget, cannot be interrupted, and is in no profile and no reading of a sequence.
    pub(super) fn run_modules(&mut self, statements: Vec<Node>) {
        if statements.is_empty() {
            return;
        }
        let outer = (take(&mut self.store.games.budget), self.profile.take(), self.run.take());
        for node in statements {
            self.run(&node).unwrap_or_else(|fault| panic!("in a module: {}", fault.message));
        }
        (self.store.games.budget, self.profile, self.run) = outer;
    }
}

impl Resolver<'_> {
    /// What a name means when the user has not bound it.
    pub(super) fn library_meaning(&mut self, name: &str) -> Option<NodeKind> {
        loop {
            if let Some(meaning) = self.names.library_meaning(name) {
                return Some(meaning);
            }
            // A module uses only those before it, so the search stops short of one that waits for this name.
            let may_define = |&module: &SourceId| {
                let lets = self.sources[module].text.lines().filter(|it| it.starts_with("let "));
                lets.flat_map(|line| line.split(|it| !is_name_part(it))).any(|word| word == name)
            };
            let index = self.names.unloaded.iter().position(may_define)?;
            let module = self.names.unloaded.remove(index);
            self.load(module);
        }
    }

    /// What a module leaves without a `##` comment is private to it.
    fn load(&mut self, module: SourceId) {
        let resolver = Resolver::new(self.sources, self.names);
        let mut resolver = Resolver { is_closed: true, is_library: true, ..resolver };
        resolver.file(module, &(), &Budget::default());
        let Resolver { mut module_statements, steps, diagnostics, .. } = resolver;
        if let Some(fault) = diagnostics.first() {
            panic!("in {}: {}", self.sources[module].name, fault.message);
        }
        self.module_statements.append(&mut module_statements);
        for step in steps {
            let StepKind::Run(node, definitions) = step.kind else { continue };
            self.module_statements.push(node);
            let public = definitions.into_iter().filter(|it| it.doc.is_some());
            public.for_each(|it| self.names.define_in_library(it));
        }
    }
}

/// The public names of all the modules, each with its topic. They have no values.
pub fn declarations() -> Vec<(&'static str, Definition)> {
    let mut all = Vec::new();
    for module in MODULES {
        let (program, _) = parse(module.text, SourceId::default(), &Budget::default());
        for statement in &program.statements {
            if let StatementKind::Let(definition) = &statement.kind
                && let doc @ Some(_) = definition.doc.as_deref()
            {
                let declared = definition.bindings.iter();
                let declared = declared.filter_map(|it| declaration(it, doc, module.text));
                all.extend(declared.map(|it| (module.title, it)));
            }
        }
    }
    all
}
