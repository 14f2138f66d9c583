//! Exact combinatorial game theory.

#[doc(hidden)]
pub mod budget;
mod error;
#[doc(hidden)]
pub mod form;
#[doc(hidden)]
pub mod latex;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod loopy;
#[doc(hidden)]
pub mod misere;
#[doc(hidden)]
pub mod number;
mod player;
mod query;
#[doc(hidden)]
pub mod real;
#[doc(hidden)]
pub mod reasons;
#[doc(hidden)]
pub mod ruleset;
#[doc(hidden)]
pub mod sequence;
#[doc(hidden)]
pub mod series;
#[doc(hidden)]
pub mod short;
#[doc(hidden)]
pub mod stalk;
#[doc(hidden)]
pub mod strategy;
#[doc(hidden)]
pub mod temperature;
#[doc(hidden)]
pub mod term;

pub use budget::{Alarm, Budget};
pub use error::{Error, ErrorKind, Result};
pub use form::{Form, Host, Store};
pub use player::{Outcome, Player};
