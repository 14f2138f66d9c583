//! Name resolution: from the syntax tree to the tree that runs.
//!
//! A whole program, with the files that it uses, is resolved before any of it runs, so a misspelt
//! name on the last line costs no computation.

mod binding;
mod dots;
mod expression;
mod guesses;
mod library;
mod lints;
mod notes;
mod questions;
mod scope;

use std::mem::take;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cgt_runtime::Budget;
use cgt_runtime::store::budget::with_stack;
use rustc_hash::FxHashMap;

pub use self::guesses::suggestion;
pub use self::library::declarations;
use self::lints::BeingDefined;
pub use self::notes::{Notes, survey};
use self::scope::Scopes;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::file;
use crate::source::{SourceId, Sources, Span};
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::{parse, parse_leniently};
use crate::tree::{CallSite, Node, NodeKind, Place, Step, StepKind};
use crate::value::Value;
use crate::vm::names::{Definition, Names};
use crate::vm::world::World;
use crate::vm::{Global, Machine};

const MOST_ERRORS: usize = 20;

/// Names that a program has from outside.
pub type Given = FxHashMap<Rc<str>, Rc<Global>>;

pub struct Resolved {
    /// They may be run only if none of the diagnostics is an error.
    pub steps: Vec<Step>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn resolve(source: SourceId, machine: &mut Machine, given: Given) -> Resolved {
    with_resolver(machine, |resolver, world, budget| {
        resolver.pending = given;
        resolver.file(source, world, budget);
        Resolved { steps: take(&mut resolver.steps), diagnostics: take(&mut resolver.diagnostics) }
    })
}

/// A statement that sees none of the user's names. It sees the given names,
/// and has the `locals` in its first slots, each perhaps as a value of a `let rec`.
pub fn resolve_closed(
    statement: &Statement,
    machine: &mut Machine,
    given: Given,
    locals: &[(Rc<str>, bool)],
) -> Result<Node, Diagnostic> {
    with_resolver(machine, |resolver, _, _| {
        (resolver.is_closed, resolver.pending) = (true, given);
        for (name, is_recursive_value) in locals {
            let place = Place::Local(resolver.scopes.new_slot());
            resolver.scopes.bind(name, statement.span, place, *is_recursive_value);
        }
        let node = match &statement.kind {
            StatementKind::Expr(expr) => resolver.expression(expr),
            _ => resolver.statement(statement),
        };
        resolver.diagnostics.drain(..).next().map_or(Ok(node), Err)
    })
}

/// Resolves something, and then runs the modules that it has needed.
fn with_resolver<T>(
    machine: &mut Machine,
    work: impl FnOnce(&mut Resolver, &dyn World, &Budget) -> T,
) -> T {
    let Machine { sources, names, store, world, .. } = machine;
    let mut resolver = Resolver::new(sources, names);
    let result = work(&mut resolver, &**world, store.budget());
    let statements = resolver.module_statements;
    machine.run_modules(statements);
    result
}

struct Resolver<'a> {
    sources: &'a mut Sources,
    names: &'a mut Names,
    is_closed: bool,
    is_library: bool,
    /// Those of the modules that it has loaded, which have yet to run.
    module_statements: Vec<Node>,
    /// The names that earlier steps of this program will define.
    pending: Given,
    scopes: Scopes,
    being_defined: BeingDefined,
    open_files: Vec<Option<PathBuf>>,
    answer: Option<(Rc<Global>, Span)>,
    /// How many nodes it has made.
    node_count: usize,
    steps: Vec<Step>,
    diagnostics: Vec<Diagnostic>,
    error_count: usize,
    /// They are kept only for an editor.
    notes: Option<Notes>,
}

impl<'a> Resolver<'a> {
    fn new(sources: &'a mut Sources, names: &'a mut Names) -> Self {
        Self {
            sources,
            names,
            is_closed: false,
            is_library: false,
            module_statements: Vec::new(),
            pending: FxHashMap::default(),
            scopes: Scopes::default(),
            being_defined: BeingDefined::default(),
            open_files: Vec::new(),
            answer: None,
            node_count: 0,
            steps: Vec::new(),
            diagnostics: Vec::new(),
            error_count: 0,
            notes: None,
        }
    }

    fn file(&mut self, source: SourceId, world: &dyn World, budget: &Budget) {
        let parse = if self.notes.is_some() { parse_leniently } else { parse };
        let (program, diagnostics) = parse(&self.sources[source].text, source, budget);
        let is_readable = self.notes.is_some() || diagnostics.is_empty();
        for mut fault in diagnostics {
            let text = fault.span.map_or("", |span| self.sources.text(span));
            fault.help = guesses::for_method(text, self.names).or(fault.help.take());
            self.diagnostics.push(fault);
        }
        if !is_readable {
            // What the file defines is not known, so an unknown name is no longer news.
            self.error_count = MOST_ERRORS;
            return;
        }
        let path = self.sources[source].path.as_deref();
        self.open_files.push(path.map(|path| world.identify(path)));
        for statement in program.statements {
            if let Err(error) = budget.tick() {
                self.report(error.into());
                self.error_count = MOST_ERRORS;
                break;
            }
            self.step(&statement);
            if let StatementKind::Use(path) = &statement.kind {
                with_stack(|| self.use_file(path, statement.span, world, budget));
            }
        }
        self.open_files.pop();
    }

    fn step(&mut self, statement: &Statement) {
        let kind = match &statement.kind {
            StatementKind::Use(_) => StepKind::Use,
            StatementKind::Expr(expr) => StepKind::Show(self.expression(expr)),
            StatementKind::Let(definition) => {
                let mut defined = Vec::new();
                let node = self.definition(definition, statement.span, Some(&mut defined));
                self.pending.extend(defined.iter().map(|it| (it.name.clone(), it.global.clone())));
                StepKind::Run(node, defined)
            }
            _ => StepKind::Run(self.statement(statement), Vec::new()),
        };
        self.steps.push(Step {
            kind,
            span: statement.span,
            answer: self.answer.take(),
            is_used: self.open_files.len() > 1,
        });
    }

    fn use_file(&mut self, path: &str, span: Span, world: &dyn World, budget: &Budget) {
        let folder = self.sources[span.source].path.as_deref().and_then(Path::parent);
        let path = folder.unwrap_or(Path::new("")).join(path);
        let shown = path.display();
        if self.open_files.contains(&Some(world.identify(&path))) {
            let message = format!("a cycle of `use`: {shown} uses itself");
            return self.report(Diagnostic::error(span, message));
        }
        let text = file::read(&path, world.open(&path), budget);
        match text.map(|text| self.sources.add(shown.to_string(), Some(&path), &text)) {
            Ok(source) => {
                self.notes.iter_mut().for_each(|notes| notes.uses.push((source, span)));
                self.file(source, world, budget);
            }
            Err(error) => {
                self.report(error.or_at(span));
                self.error_count = MOST_ERRORS;
            }
        }
    }

    /// A statement that binds no global name.
    fn statement(&mut self, statement: &Statement) -> Node {
        let span = statement.span;
        self.nested(|this| match &statement.kind {
            StatementKind::Let(definition) => this.definition(definition, span, None),
            StatementKind::Assert(claim, message) => {
                let claim = this.expression(claim).into();
                let message = message.as_ref().map(|it| this.expression(it).into());
                Node { kind: NodeKind::Assert(claim, message), span }
            }
            StatementKind::Expr(expr) => {
                Node { kind: NodeKind::Show(this.expression(expr).into()), span }
            }
            StatementKind::For { pattern, items, body } => this.scoped(|this| {
                let items = this.expression(items);
                this.forbid_final_let(body);
                let target = this.target(pattern, None);
                Node { kind: NodeKind::For((target, items, this.statement(body)).into()), span }
            }),
            StatementKind::Use(_) => {
                let message = "`use` belongs at the top level of a file";
                Node { kind: this.refuse(Diagnostic::error(span, message)), span }
            }
        })
    }

    /// Resolves one level of the tree.
    fn nested(&mut self, build: impl FnOnce(&mut Self) -> Node) -> Node {
        self.node_count += 1;
        with_stack(|| build(self))
    }

    /// Resolves something whose names are not seen after it.
    fn scoped<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scopes.mark();
        let built = build(self);
        self.scopes.restore(mark);
        built
    }

    fn name(&mut self, name: &Rc<str>, span: Span) -> NodeKind {
        self.note_mention(name, span);
        let binder = self.scopes.binder(name);
        self.being_defined.mention(name, binder, span);
        if let Some((place, is_recursive_value)) = self.scopes.find(name) {
            self.sources.note_variable(span, binder);
            let kind = match place {
                Place::Local(slot) => NodeKind::Local(slot),
                Place::Captured(index) => NodeKind::Captured(index),
                Place::Member(index) => NodeKind::Member(index),
            };
            if !is_recursive_value {
                return kind;
            }
            let callee = Node { kind, span };
            let call = CallSite { callee, arguments: [].into(), names: [].into(), span };
            return NodeKind::Call(call.into());
        }
        let defined = || self.names.user_definition(name).filter(|_| !self.is_closed);
        let global = match self.pending.get(name).or_else(|| Some(&defined()?.global)) {
            Some(global) => global.clone(),
            None if &**name == "ans" && !self.is_closed => {
                self.answer.get_or_insert_with(|| (self.names.new_global(), span)).0.clone()
            }
            None if &**name == "args" => self.names.arguments.clone(),
            None => return self.library_name(name, span),
        };
        self.scopes.read_global(name, &global);
        self.sources.note_variable(span, None);
        NodeKind::Global(global)
    }

    fn library_name(&mut self, name: &str, span: Span) -> NodeKind {
        if let Some(meaning) = self.library_meaning(name) {
            return meaning;
        }
        if self.error_count >= MOST_ERRORS {
            return NodeKind::Constant(Value::Unit);
        }
        let mut error =
            Diagnostic::error(span, format!("unknown name `{name}`")).of_kind(ErrorKind::Name);
        let pending = self.pending.keys().map(|name| &**name);
        error.help = match self.being_defined.take_unknown(name) {
            true => Some("a definition that refers to itself starts with `let rec`".into()),
            false => suggestion(name, self.scopes.names().chain(pending), self.names),
        };
        self.refuse(error)
    }

    fn report(&mut self, error: Diagnostic) {
        if self.error_count < MOST_ERRORS {
            self.error_count += 1;
            self.diagnostics.push(error.in_syntax());
        }
    }

    /// Reports an error, and gives something to stand in the tree.
    fn refuse(&mut self, error: Diagnostic) -> NodeKind {
        self.report(error);
        NodeKind::Constant(Value::Unit)
    }
}
