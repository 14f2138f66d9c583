//! Boards as plain data, which positions of any ruleset can be made from.

pub(crate) mod bits;
mod components;
pub mod families;
mod graph;
mod graph_text;
mod grid;
mod isomorphism;
mod matrix;
mod neighbours;
mod refinement;
mod regions;
mod subgraphs;
mod symmetry;
mod wide;

pub(crate) use components::Components;
pub use graph::{Graph, Label};
pub use graph_text::{Letters, Listing, is_paths, read_edges, read_paths};
pub use grid::Grid;
pub use regions::{Cell, Step};
