//! What the resolver notes for an editor: where each name is bound, and which calls cannot succeed.
//!
//! A program may hold such a call and never make it, so only an editor is told.

use rustc_hash::FxHashMap;

use super::{Resolver, with_resolver};
use crate::diagnostic::Diagnostic;
use crate::signature::Signature;
use crate::source::{SourceId, Span};
use crate::syntax::ast::{Expr, ExprKind};
use crate::vm::Machine;
use crate::vm::names::Definition;

/// A *binder* is the place of a name in the pattern or the parameter that binds it.
#[derive(Default)]
pub struct Notes {
    /// For the binder of each `let`, what it defines, and its whole binding.
    pub bindings: FxHashMap<Span, (Definition, Span)>,
    /// The number and the binder of each name at the top level, in order.
    pub globals: Vec<(usize, Span)>,
    /// Each use of one of the program's own names, with its binder.
    pub mentions: Vec<(Span, Span)>,
    /// Each file that is used, with its `use`.
    pub uses: Vec<(SourceId, Span)>,
}

pub fn survey(texts: &[SourceId], machine: &mut Machine) -> (Notes, Vec<Diagnostic>) {
    with_resolver(machine, |resolver, world, budget| {
        resolver.notes = Some(Notes::default());
        for &text in texts {
            resolver.error_count = 0;
            resolver.file(text, world, budget);
        }
        (resolver.notes.take().unwrap_or_default(), std::mem::take(&mut resolver.diagnostics))
    })
}

impl Resolver<'_> {
    fn binder(&self, name: &str) -> Option<Span> {
        let globals = &self.notes.as_ref()?.globals;
        let global =
            || globals.binary_search_by_key(&self.pending.get(name)?.number, |it| it.0).ok();
        self.scopes.binder(name).or_else(|| Some(globals[global()?].1))
    }

    pub(super) fn note_mention(&mut self, name: &str, span: Span) {
        if let Some((binder, notes)) = self.binder(name).zip(self.notes.as_mut()) {
            notes.mentions.push((span, binder));
        }
    }

    /// The signature of what is called, if the text shows it.
    pub(super) fn noted_signature(&self, callee: &Expr) -> Option<Signature> {
        let (notes, ExprKind::Name(name)) = (self.notes.as_ref()?, &callee.kind) else {
            return None;
        };
        match self.binder(name) {
            Some(binder) => notes.bindings.get(&binder)?.0.signature.clone(),
            None => self.names.signature(name).cloned(),
        }
    }
}
