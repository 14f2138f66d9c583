//! What the operators and the brackets do to values, and how a value is read as the kind that is due.

mod arithmetic;
mod braces;
mod compare;
mod expect;
mod game;
pub mod graph;
mod index;
mod key;
mod real;
mod sum;

pub use self::arithmetic::{on_words, power_of_words};
pub use self::braces::Options;
pub use self::compare::admits;
pub use self::sum::forgotten;
