//! Explanations in words and mathematics. The reasons themselves come from the runtime, as data.

mod comparison;
mod hackenbush;
mod loopy;
mod misere;
mod nim;
mod outcome;
mod period;
mod starts;
mod steps;
mod temperature;
mod value;
mod weight;
pub mod words;

use cgt_runtime::number::Style;
pub use comparison::comparison;
pub use misere::misere;
pub use outcome::{outcome, reason};
pub use period::period;
pub use temperature::temperature;
pub use value::value;
pub use weight::atomic_weight;

use super::markup::{Markup, markup};
use crate::value::{Object, Value};

/// What `explain` gives. Each step is a line, or the several lines of a proof.
pub struct Explanation {
    pub steps: Vec<Markup>,
}

impl Explanation {
    /// Its contents are its text in this style.
    pub fn into_value(self, style: Style) -> Value {
        let text = self.markup().text(style);
        Value::dynamic(self, text.into())
    }

    pub fn markup(&self) -> Markup {
        Markup::join(self.steps.iter().cloned(), &markup!("\n"))
    }
}

impl Object for Explanation {
    fn kind(&self) -> &'static str {
        "an explanation"
    }
}
