//! What every computation works within: a budget, caches, and the errors that end it early.

pub mod budget;
mod cache;
pub mod error;

pub use cache::Cache;
