//! The things that can be drawn.

mod automaton;
mod board;
mod graph;
mod hackenbush;
mod hasse;
mod heatmap;
mod network;
mod node;
mod plot;
mod signs;
mod table;
mod thermograph;
mod tree;

use cgt_runtime::Budget;
use cgt_runtime::number::Style;

pub use self::automaton::States;
pub use self::board::Boards;
pub use self::hackenbush::Drawing as Hackenbush;
pub use self::hasse::Hasse;
pub use self::heatmap::Heatmap;
pub use self::network::Network;
pub use self::plot::Plot;
pub use self::signs::SignExpansion;
pub use self::table::Table;
pub use self::thermograph::{Thermograph, Walls};
pub use self::tree::Tree;
use super::format::dot::Dot;
use super::scene::Scene;
use crate::vm::Result;

pub trait Picture {
    /// Lines for a terminal.
    fn text(&self, style: Style) -> Result<String>;

    fn scene(&self, budget: &Budget) -> Result<Scene>;

    /// Its nodes and edges, if it is a graph.
    fn dot(&self) -> Option<Dot> {
        None
    }
}
