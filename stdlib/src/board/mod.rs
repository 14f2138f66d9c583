//! Boards as plain data, which positions of any ruleset can be made from.

pub(crate) mod bits;
mod components;
pub mod families;
mod graph;
mod graph6;
mod graph_text;
mod grid;
mod isomorphism;
mod refinement;
mod regions;
mod subgraphs;
mod symmetry;

pub(crate) use components::Components;
pub use graph::{Graph, Label};
pub use graph_text::read_graph;
pub use grid::Grid;
pub use regions::{Cell, Step};
