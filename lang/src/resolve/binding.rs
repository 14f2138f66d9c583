//! Resolving what binds names: `let`, `let rec`, patterns and parameters.

use std::rc::Rc;

use cgt_runtime::store::budget::with_stack;
use rustc_hash::FxHashSet;

use super::{Definition, Resolver};
use crate::diagnostic::Diagnostic;
use crate::signature::{self, ParameterKind, Signature};
use crate::source::Span;
use crate::syntax::ast::{self, Binding, Expr, ExprKind, Let, Pattern, PatternKind};
use crate::tree::{
    Lambda, Member, Node, NodeKind, Origin, Parameter, Place, Recursion, Target, Targets,
};

/// Where a top-level `let` lists its names. Without one, names are local.
type Globals<'a> = Option<&'a mut Vec<Definition>>;

impl Resolver<'_> {
    pub(super) fn definition(
        &mut self,
        definition: &Let,
        span: Span,
        mut globals: Globals,
    ) -> Node {
        let kind = match &definition.bindings[..] {
            [binding] if !definition.recursive => {
                NodeKind::Let(self.binding(binding, globals.as_deref_mut()).into())
            }
            bindings => self.recursion(bindings, globals.as_deref_mut()),
        };
        definition.bindings.iter().for_each(|it| self.note_binding(it, definition.doc.as_deref()));
        if let Some(defined) = globals {
            let doc = definition.doc.as_deref().map(Rc::from);
            defined.iter_mut().for_each(|defined| defined.doc = doc.clone());
            for (defined, binding) in defined.iter_mut().zip(&definition.bindings) {
                let text = &self.sources[span.source].text;
                defined.signature = declaration(binding, None, text).and_then(|it| it.signature);
            }
        }
        Node { kind, span }
    }

    fn note_binding(&mut self, binding: &Binding, doc: Option<&str>) {
        if let Some(notes) = &mut self.notes
            && let Some(declared) =
                declaration(binding, doc, &self.sources[binding.span.source].text)
        {
            notes.bindings.insert(binding.pattern.span, (declared, binding.span));
        }
    }

    pub(super) fn binding(&mut self, binding: &Binding, globals: Globals) -> (Target, Node) {
        let name = name_of(&binding.pattern);
        let value = self.without_recursion(binding, |this| match as_function(binding) {
            Some((parameters, body)) => {
                let span = binding.value.span;
                let written = if name.is_some() { binding.span } else { span };
                this.nested(|this| Node {
                    kind: this.closure(name, parameters, body, written),
                    span,
                })
            }
            None => this.expression(&binding.value),
        });
        let target = self.target(&binding.pattern, globals);
        (target, value)
    }

    fn recursion(&mut self, bindings: &[Binding], mut globals: Globals) -> NodeKind {
        self.forbid_repeats(bindings.iter().map(|binding| &binding.pattern));
        let mark = self.scopes.enter_function();
        for (index, binding) in bindings.iter().enumerate() {
            let is_value = as_function(binding).is_none();
            match name_of(&binding.pattern) {
                Some(name) => {
                    self.scopes.bind(name, binding.pattern.span, Place::Member(index), is_value);
                    self.note_binding(binding, None);
                }
                None => {
                    let message = "`let rec` binds names, not patterns";
                    self.report(Diagnostic::error(binding.pattern.span, message));
                }
            }
        }
        let lambda = |binding: &Binding| {
            let (parameters, body) = as_function(binding).unwrap_or((&[], &binding.value));
            self.scoped(|this| this.lambda(name_of(&binding.pattern), parameters, body))
        };
        let lambdas: Vec<_> = bindings.iter().map(lambda).collect();
        let span = bindings[0].span.to(bindings[bindings.len() - 1].span);
        let (captures, origin) = self.scopes.leave_function(mark, span);
        let member = |(lambda, binding): (Lambda, &Binding)| Member {
            lambda,
            is_value: as_function(binding).is_none(),
        };
        let members = lambdas.into_iter().zip(bindings).map(member).collect();
        let targets = bindings.iter().map(|it| self.target(&it.pattern, globals.as_deref_mut()));
        NodeKind::LetRec(Recursion { members, captures, origin }.into(), targets.collect())
    }

    pub(super) fn closure(
        &mut self,
        name: Option<&Rc<str>>,
        parameters: &[ast::Parameter],
        body: &Expr,
        span: Span,
    ) -> NodeKind {
        let mark = self.scopes.enter_function();
        let lambda = self.lambda(name, parameters, body);
        let (captures, origin) = self.scopes.leave_function(mark, span);
        NodeKind::Lambda(Lambda { origin, ..lambda }.into(), captures)
    }

    fn lambda(
        &mut self,
        name: Option<&Rc<str>>,
        declared: &[ast::Parameter],
        body: &Expr,
    ) -> Lambda {
        self.forbid_repeats(declared.iter().map(|parameter| &parameter.pattern));
        let slots: Vec<_> = declared.iter().map(|_| self.scopes.new_slot()).collect();
        let (mut parameters, mut patterns) = (Vec::new(), Vec::new());
        for (parameter, slot) in declared.iter().zip(slots) {
            let default = parameter.default.as_ref().map(|default| self.expression(default));
            let name = name_of(&parameter.pattern);
            match name {
                Some(name) => {
                    self.scopes.bind(name, parameter.pattern.span, Place::Local(slot), false)
                }
                None => patterns.push((slot, self.bind_pattern(&parameter.pattern, None))),
            }
            parameters.push(Parameter { default, code: Default::default() });
        }
        let count = self.node_count;
        let body = self.expression(body);
        Lambda {
            name: name.cloned(),
            signature: signature(name, declared, &self.sources[body.span.source].text),
            parameters: parameters.into(),
            patterns: patterns.into(),
            body,
            size: self.node_count - count,
            code: Default::default(),
            is_library: self.is_library,
            origin: Origin::default(),
        }
    }

    /// Brings the names of a pattern into scope.
    pub(super) fn target(&mut self, pattern: &Pattern, globals: Globals) -> Target {
        if name_of(pattern).is_none() {
            self.forbid_repeats([pattern].into_iter());
        }
        self.bind_pattern(pattern, globals)
    }

    fn bind_pattern(&mut self, pattern: &Pattern, globals: Globals) -> Target {
        match (&pattern.kind, globals) {
            (PatternKind::Wildcard, _) => Target::Nowhere,
            (PatternKind::Name(name), Some(defined)) => {
                let (name, global) = (name.clone(), self.names.new_global());
                let noted = (global.number, pattern.span);
                self.notes.iter_mut().for_each(|notes| notes.globals.push(noted));
                let target = Target::Global(global.clone());
                defined.push(Definition { name, global, signature: None, doc: None });
                target
            }
            (PatternKind::Name(name), None) => {
                let slot = self.scopes.new_slot();
                self.scopes.bind(name, pattern.span, Place::Local(slot), false);
                Target::Local(slot)
            }
            (PatternKind::Tuple(parts), mut globals) => {
                let part = |part| with_stack(|| self.bind_pattern(part, globals.as_deref_mut()));
                Target::Tuple(Targets {
                    parts: parts.iter().map(part).collect(),
                    span: pattern.span,
                })
            }
        }
    }

    fn forbid_repeats<'p>(&mut self, patterns: impl DoubleEndedIterator<Item = &'p Pattern>) {
        let mut seen = FxHashSet::default();
        let mut unread: Vec<_> = patterns.rev().collect();
        while let Some(pattern) = unread.pop() {
            match &pattern.kind {
                PatternKind::Name(name) if !seen.insert(name) => {
                    self.report(Diagnostic::error(
                        pattern.span,
                        format!("`{name}` is bound twice"),
                    ));
                }
                PatternKind::Tuple(parts) => unread.extend(parts.iter().rev()),
                _ => {}
            }
        }
    }
}

/// What a binding in this text says of its name, unless it binds a pattern. The definition has no value.
pub(super) fn declaration(binding: &Binding, doc: Option<&str>, text: &str) -> Option<Definition> {
    let name = name_of(&binding.pattern)?;
    Some(Definition {
        name: name.clone(),
        global: Rc::default(),
        signature: as_function(binding).map(|it| signature(Some(name), it.0, text)),
        doc: doc.map(Rc::from),
    })
}

fn signature(name: Option<&Rc<str>>, parameters: &[ast::Parameter], text: &str) -> Signature {
    let written = |span: Span| match &text[span.range()] {
        text if text.len() <= 40 && !text.contains('\n') => text,
        _ => "...",
    };
    let parameter = |ast::Parameter { pattern, default }: &ast::Parameter| signature::Parameter {
        text: name_of(pattern).map_or(written(pattern.span), Rc::as_ref).to_owned().into(),
        is_pattern: name_of(pattern).is_none(),
        kind: match default {
            Some(default) => ParameterKind::Code(written(default.span).into()),
            None => ParameterKind::Required,
        },
    };
    Signature {
        name: name.map(ToString::to_string).unwrap_or_default().into(),
        parameters: parameters.iter().map(parameter).collect(),
    }
}

pub(super) fn name_of(pattern: &Pattern) -> Option<&Rc<str>> {
    match &pattern.kind {
        PatternKind::Name(name) => Some(name),
        _ => None,
    }
}

/// The parameters and body of `f(x) = e`, or of `f = x => e`.
fn as_function(binding: &Binding) -> Option<(&[ast::Parameter], &Expr)> {
    match (&binding.parameters, &binding.value.kind) {
        (Some(parameters), _) => Some((parameters, &binding.value)),
        (None, ExprKind::Lambda(parameters, body)) => Some((parameters, body)),
        _ => None,
    }
}
