//! What an error says of the calls that were in progress.

use super::Machine;
use super::frame::{Frame, Owner, Registers, Stack};
use crate::diagnostic::{CALLS_AT_EACH_END, Diagnostic};
use crate::source::Span;
use crate::tree::Lambda;
use crate::value::Value;

impl Machine {
    /// Ends every frame of a stack, from the one that failed.
    #[cold]
    #[inline(never)]
    pub(super) fn unwind(
        &mut self,
        stack: &mut Stack,
        mut frame: Frame,
        mut error: Diagnostic,
    ) -> Diagnostic {
        error = self.with_latest_position(error);
        let depth = stack.frames.len();
        loop {
            // The report leaves out the middle of a long chain.
            let place = stack.frames.len();
            let is_shown = place.min(depth - place) <= 2 * CALLS_AT_EACH_END;
            let end = stack.values.len().min(frame.base + frame.code.register_count);
            let (code, own) = (&frame.code, &mut stack.values[frame.base.min(end)..end]);
            let at =
                Registers { own, constants: &code.constants, captures: frame.owner.captures() };
            if let Some(failed) = frame.next.checked_sub(1) {
                error = error.or_at_any(code.spans[failed][0]);
                for call in code.inlined.iter().filter(|it| it.instructions.contains(&failed)) {
                    let arguments = call.arguments.iter().filter(|_| is_shown);
                    let arguments = Vec::from_iter(arguments.map(|&it| at.get(it).clone()));
                    error = self.trace(error, &call.lambda, Some(call.site), &arguments, false);
                }
            }
            if let Some(lambda) = frame.owner.lambda(frame.member) {
                let outer = stack.frames.last();
                let site = outer.map(|it| it.code.spans[it.next - 1][0]).or(stack.site);
                let arguments = match &frame.owner {
                    _ if !is_shown => Vec::new(),
                    Owner::Member(group) => self.memoized_arguments(group, frame.member),
                    _ => at.own.iter().take(code.argument_count).cloned().collect(),
                };
                let is_whole = matches!(frame.owner, Owner::Member(..));
                error = self.trace(error, lambda, site, &arguments, is_whole);
            }
            if let Owner::Member(group) = &frame.owner {
                self.abandon_call(group, frame.member);
            }
            self.profile_exit();
            let Some(outer) = stack.frames.pop() else { break };
            // A frame overlaps the one that called it, from the arguments on.
            stack.values.truncate(frame.base);
            stack.values.resize(outer.base + outer.code.register_count, Value::Unit);
            frame = outer;
        }
        stack.clear();
        error
    }

    /// Adds a call to an error's chain. An error inside the library is blamed on the user's call.
    /// Unless the arguments are `whole`, one that is `()` may have been moved away.
    #[cold]
    pub(super) fn trace(
        &mut self,
        mut error: Diagnostic,
        lambda: &Lambda,
        site: Option<Span>,
        arguments: &[Value],
        are_whole: bool,
    ) -> Diagnostic {
        let home = lambda.body.span.source;
        if lambda.is_library && error.span.is_none_or(|span| span.source == home) {
            error.span = site;
            return error;
        }
        if error.span.is_none() {
            return error.or_at_any(site.unwrap_or(Span::NOWHERE));
        }
        if self.run.is_some()
            || site.is_none() && (lambda.is_library || lambda.parameters.is_empty())
        {
            return error;
        }
        let text = |argument: &Value| match argument {
            Value::Unit if !are_whole => "...".into(),
            _ => self.quoted(argument),
        };
        let arguments = arguments.iter().map(text).collect();
        error.in_call(lambda.label(), Some(arguments), site)
    }

    /// A few characters of a value, even though the budget has run out.
    pub fn quoted(&mut self, value: &Value) -> String {
        match value {
            Value::Function(function) => function.signature().to_string(),
            _ => cgt_runtime::store::budget::with_grace(self, |this| this.brief(value)),
        }
    }
}
