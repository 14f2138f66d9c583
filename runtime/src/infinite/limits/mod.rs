//! The other limits and infinite sums of Lipparini's *Series of combinatorial games*, section 5.
//!
//! Like the rules for series, each works on the description of a sequence, and gives a proved answer or
//! none. `docs/proofs/limits.md` has the theorems.

mod compound;
mod dadaist;
mod longer;
mod monotone;
mod natural;
mod strand;
mod string;
mod terms;

pub use super::finding::{Explained, Finding};
pub use compound::infinite_compound;
pub use dadaist::{Turns, dadaist_outcome};
pub use longer::{side_sum_of_integers, transfinite_compound};
pub use monotone::monotone_limit;
pub use natural::natural_limit;
pub use string::string_limit;
