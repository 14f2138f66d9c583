//! An answer that keeps its reason.

use std::rc::Rc;

use crate::form::Lazy;
use crate::short::{Game, Page};
use crate::{Error, Form, Host, Player, Result};

/// An answer, with the reason for it.
pub struct Finding<T> {
    pub answer: T,
    /// The definition that applies, and the facts that decide it.
    pub reason: String,
    /// Whether a game is that of the definition, option for option, and does not merely equal it.
    pub(super) has_form: bool,
}

impl<T> Finding<T> {
    pub(super) fn new(answer: T, source: &str, facts: impl std::fmt::Display) -> Self {
        Self { answer, reason: format!("by Lipparini, {source}:\n- {facts}"), has_form: true }
    }

    pub(super) fn with_form_if(self, has_form: bool) -> Self {
        Self { has_form, ..self }
    }
}

/// A game that remembers how it was found.
pub struct Explained {
    pub game: Form,
    pub has_form: bool,
    pub text: String,
    /// The expression that made it, and the reason for its value.
    pub explanation: String,
}

impl Finding<Form> {
    /// A game of which only the value is known.
    pub(super) fn of_value(value: Game, source: &str, facts: impl std::fmt::Display) -> Self {
        Self::new(value.into(), source, facts).with_form_if(false)
    }

    /// The answer as a game that can explain itself. `text` is the expression that asked for it.
    pub fn into_form(self, host: &mut dyn Host, text: &str) -> Result<Form> {
        let explanation = format!("{text}\n{}", self.reason);
        Explained { game: self.answer, has_form: self.has_form, text: text.into(), explanation }
            .into_form(host)
    }
}

impl Explained {
    pub fn into_form(self, host: &mut dyn Host) -> Result<Form> {
        if self.game.is_lazy(host.store()) {
            return Form::position(host.store(), Rc::new(self), crate::form::Ending::LastMove);
        }
        let value = self.game.value(host)?;
        Form::solved(host.store(), Rc::new(self), value)
    }
}

impl Lazy for Explained {
    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        // A loopy value is known only through its graph.
        if self.has_form || self.game.value_unless_loopy(host)?.is_none() {
            return self.game.moves(host, player);
        }
        Err(Error::undecided("only the value of this limit or compound is known, and not its form")
            .with_note("`canonical` gives the form of its value"))
    }

    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        self.game.value_unless_loopy(host)
    }

    fn plain(&self, _: &mut dyn Host) -> Result<Option<Form>> {
        Ok(self.has_form.then_some(self.game))
    }

    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()> {
        if self.has_form || self.game.is_lazy(host.store()) {
            return self.game.write_form(host, page);
        }
        page.push(&self.text);
        Ok(())
    }
}
