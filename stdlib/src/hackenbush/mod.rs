//! Hackenbush.

mod drawing;
mod graph;
#[cfg(test)]
mod tests;
mod theory;

pub use self::drawing::{Edge, standing};
pub use self::graph::{Hackenbush, hackenbush};
pub use self::theory::{Step, steps};
