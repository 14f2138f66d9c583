//! What every computation works within: a budget, caches, and the errors that end it early.

mod attempt;
pub mod budget;
mod cache;
pub mod concurrent;
pub mod error;

pub use attempt::{Known, Unknown, attempt};
pub use cache::{AnyCache, Cache};
