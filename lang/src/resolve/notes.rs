//! What the resolver notes for an editor: where each name is bound, and which calls cannot succeed.
//!
//! A program may hold such a call and never make it, so only an editor is told.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Resolver;
use crate::diagnostic::Diagnostic;
use crate::source::{SourceId, Span};
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::lexer::lex;
use crate::syntax::token::{Mark, Token};
use crate::tree::CallSite;
use crate::value::Value;
use crate::vm::names::Definition;
use crate::vm::{Machine, Result, Signature};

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
    let Machine { sources, names, store, world, .. } = machine;
    let mut resolver = Resolver { notes: Some(Notes::default()), ..Resolver::new(sources, names) };
    for &text in texts {
        resolver.error_count = 0;
        resolver.file(text, &**world, store.budget());
    }
    (resolver.notes.unwrap_or_default(), resolver.diagnostics)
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
    pub(super) fn noted_signature(&self, callee: &Expr) -> Option<Rc<str>> {
        let (notes, ExprKind::Name(name)) = (self.notes.as_ref()?, &callee.kind) else {
            return None;
        };
        match self.binder(name) {
            Some(binder) => Some(notes.bindings.get(&binder)?.0.signature.clone()),
            None => self.names.signature(name).map(Rc::from),
        }
    }
}

/// A parameter, as a signature shows it.
pub struct Parameter<'a> {
    /// It is `_` for a pattern.
    pub name: &'a str,
    /// The bytes of the signature that declare it.
    pub place: Range<usize>,
    pub is_optional: bool,
    /// Whether it is `xs...`.
    pub is_rest: bool,
}

/// The parameters, unless the signature is only a name.
pub fn parameters(signature: &str) -> Option<Vec<Parameter<'_>>> {
    use Mark::*;
    let (mut start, mut depth, mut places) = (signature.find('(')? + 1, 0, Vec::new());
    for (token, span) in lex(signature, SourceId::default()).tokens {
        match token {
            Token::Mark(mark) if mark.opens() => depth += 1,
            Token::Mark(CloseParen | CloseBracket | CloseBrace) => depth -= 1,
            Token::Mark(Comma) if depth == 1 => {
                places
                    .push(std::mem::replace(&mut start, span.range().end + 1)..span.range().start);
            }
            _ => {}
        }
    }
    places.extend(Some(start..signature.len() - 1).filter(|last| !last.is_empty()));
    let parameter = |place: Range<usize>| {
        let text = signature.get(place.clone())?;
        let (name, mark) = text.split_at(text.find(['.', '?', ' ', '(']).unwrap_or(text.len()));
        let is_rest = !name.is_empty() && mark == "...";
        let is_optional = is_rest || mark == "?" || mark.contains(" = ");
        Some(Parameter {
            name: if name.is_empty() { "_" } else { name },
            place,
            is_optional,
            is_rest,
        })
    };
    places.into_iter().map(parameter).collect()
}

pub(super) fn check_arguments(text: &str, site: &CallSite) -> Result<()> {
    let Some(mut parameters) = parameters(text) else { return Ok(()) };
    let rest = parameters.iter().position(|it| it.is_rest);
    parameters.retain(|it| !it.is_rest);
    let names = &Vec::from_iter(parameters.iter().map(|it| it.name));
    let signature = Signature { text, names, positional: rest.unwrap_or(names.len()) };
    let count = site.positional_count().min(rest.unwrap_or(usize::MAX)) + site.names.len();
    let given = signature.distribute(&mut vec![Value::Unit; count], Some(site))?;
    let missing =
        parameters.iter().zip(given).position(|(it, given)| given.is_none() && !it.is_optional);
    missing.map_or(Ok(()), |index| Err(signature.missing(index, Some(site))))
}
