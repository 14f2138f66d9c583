//! Hackenbush on any graph: a move cuts an edge, and all that is no longer joined to the ground falls.

use std::ops::Range;
use std::sync::Arc;

use cgt_runtime::form::Diagram;
use cgt_runtime::infinite::stalk::Colour;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Budget, Form, Host, Player, Result, Store};

use super::drawing::{Edge, GROUND, Names, incidence, plants, standing, support};
use super::theory;

/// The edges are all `standing`.
pub fn hackenbush(store: &mut Store, edges: Vec<Edge>) -> Result<Form> {
    position(store, &Hackenbush, Drawing::new(edges))
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hackenbush;

/// Edges that are all joined to the ground. They are sorted, and so are the ends of each.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Drawing(Arc<[Edge]>);

impl Drawing {
    pub fn new(mut edges: Vec<Edge>) -> Self {
        edges.iter_mut().for_each(|edge| edge.ends.sort_unstable());
        edges.sort_unstable();
        Self(edges.into())
    }

    /// The edges that the player may cut. Those in one range are copies of each other.
    fn cuttable(
        &self,
        player: Player,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Range<usize>>> {
        let (at, mut end) = (incidence(&self.0, budget)?, 0);
        Ok(self.0.chunk_by(Edge::eq).filter_map(move |copies| {
            let Edge { ends, colour } = copies[0];
            let is_tip = ends.iter().any(|end| *end != GROUND && at[end].len() == 1);
            end += copies.len();
            colour.may_be_cut(player, is_tip).then(|| end - copies.len()..end)
        }))
    }

    fn cut(&self, edge: usize, budget: &Budget) -> Result<Self> {
        let mut edges = self.0.to_vec();
        if edges[edge].colour.greens_its_support() {
            for below in support(&edges, edge, budget)? {
                edges[below].colour = Colour::Green;
            }
        }
        edges.remove(edge);
        standing(edges, budget).map(Self::new)
    }
}

impl Ruleset for Hackenbush {
    type Position = Drawing;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        drawing: &Drawing,
        player: Player,
        options: &mut Vec<Drawing>,
    ) -> Result<()> {
        let budget = host.budget();
        for edges in drawing.cuttable(player, budget)? {
            options.push(drawing.cut(edges.start, budget)?);
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, drawing: &Drawing, page: &mut Page) -> Result<()> {
        let edge = |Edge { ends: [a, b], colour }: &Edge| (*a, *b, colour.name());
        page.push(&format!("hackenbush({:?})", Vec::from_iter(drawing.0.iter().map(edge))));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, drawing: &Drawing) -> Result<Option<Diagram>> {
        let edges = drawing.0.iter().map(|edge| (edge.ends, edge.colour));
        Ok(Some(Diagram::Hackenbush(edges.collect())))
    }

    fn clicks(
        &self,
        host: &mut dyn Host,
        drawing: &Drawing,
        player: Player,
        _: &[Drawing],
    ) -> Result<Option<Ways>> {
        let ways =
            drawing.cuttable(player, host.budget())?.enumerate().flat_map(|(option, edges)| {
                edges.map(move |edge| (option, Clicks::in_order([Spot::Edge(edge)])))
            });
        Ok(Some(ways.collect()))
    }

    fn is_impartial(&self, drawing: &Drawing) -> bool {
        drawing.0.iter().all(|edge| edge.colour.is_impartial())
    }

    fn split(
        &self,
        host: &mut dyn Host,
        drawing: &Drawing,
        parts: &mut Vec<Drawing>,
    ) -> Result<()> {
        parts.extend(plants(&drawing.0, host.budget())?.into_iter().map(Drawing::new));
        Ok(())
    }

    fn key(&self, _: &mut dyn Host, part: Drawing) -> Result<(Drawing, Player)> {
        let mut names = Names::grounding(GROUND);
        Ok((Drawing::new(part.0.iter().map(|&edge| names.rename(edge)).collect()), Player::Left))
    }

    /// A magic edge makes play depend on the shape of a branch, so the colon principle fails.
    fn shortcut(&self, host: &mut dyn Host, drawing: &Drawing) -> Result<Option<Game>> {
        if drawing.0.iter().any(|edge| edge.colour.is_magic()) {
            return Ok(None);
        }
        theory::value(&mut host.store().games, &drawing.0).map(Some)
    }
}
