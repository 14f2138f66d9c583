//! The symmetries of a ruleset: the maps of the plane and of the letters that carry each player's
//! rules to her own, or else to her opponent's.

use std::array::from_fn;
use std::collections::BTreeSet;

use az::StrictAs;
use cgt_runtime::{Budget, Player, Result};

use super::Move;
use super::compiled::{INERT, MOST_LAYERS};
use super::rule::{Rule, Turn, turns};
use crate::grids::bitboard::{Bits, Board, Image, least};

/// Any subset of the symmetries gives right values, and more than this many would not pay.
const MOST_SYMMETRIES: usize = 32;
/// Of more letters than this, only two are exchanged at a time.
const MOST_PERMUTED: usize = 5;

/// The layer that each layer of the image comes from.
type Sources = [u8; MOST_LAYERS];

#[derive(Clone, Copy, PartialEq)]
struct Symmetry {
    reflection: usize,
    sources: Sources,
    sign: Player,
}

pub struct Symmetries {
    /// Those that keep rows as rows, and those that transpose.
    by_shape: [Vec<Symmetry>; 2],
    /// Those of the first kind that differ on a single row.
    of_a_row: Vec<Symmetry>,
}

impl Symmetries {
    pub fn of(budget: &Budget, moves: &[Vec<Move>; 2], layers: usize) -> Result<Self> {
        let image = |of: &Move, turn: Turn, sources: &Sources| -> Result<Vec<BTreeSet<Rule>>> {
            let name = |layer| {
                sources.iter().position(|&it| it == layer).map_or(INERT, |it| it.strict_as::<u8>())
            };
            of.map(budget, |rule| rule.image(turn).renamed(name))
        };
        let orders = permutations(layers);
        let own: [BTreeSet<_>; 2] = Player::try_both(|player| {
            moves[player].iter().map(|it| image(it, (false, 0), &orders[0])).collect()
        })?;
        // The map is one to one, so it is enough that each image is a move.
        let carries = |turn, sources: &Sources, sign: Player| -> Result<bool> {
            for player in Player::BOTH {
                for kind in &moves[player] {
                    if !own[player.times(sign)].contains(&image(kind, turn, sources)?) {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        };
        let mut by_shape = <[Vec<Symmetry>; 2]>::default();
        for (sources, turn) in orders.iter().flat_map(|it| turns().map(move |turn| (*it, turn))) {
            let found = &mut by_shape[usize::from(turn.0)];
            for sign in Player::BOTH {
                if found.len() < MOST_SYMMETRIES && carries(turn, &sources, sign)? {
                    found.push(Symmetry { reflection: turn.1, sources, sign });
                    break;
                }
            }
        }
        let mut of_a_row = Vec::new();
        for symmetry in
            by_shape[0].iter().map(|it| Symmetry { reflection: it.reflection & 2, ..*it })
        {
            if !of_a_row.contains(&symmetry) {
                of_a_row.push(symmetry);
            }
        }
        Ok(Self { by_shape, of_a_row })
    }

    /// The least image, among those that are no taller than wide if there are any.
    #[inline]
    pub fn least<B: Bits, const N: usize>(&self, board: Board<B, N>) -> Image<B, N> {
        let (height, width) = (board.frame.height(), board.frame.width());
        let [upright, transposing] = &self.by_shape;
        let upright = if height == 1 { &self.of_a_row } else { upright };
        if transposing.is_empty() || height < width {
            return least_of(&board, upright);
        }
        let turned = least_of(&board.transposed(), transposing);
        if height == width { least(least_of(&board, upright), turned) } else { turned }
    }
}

#[inline(always)]
fn least_of<B: Bits, const N: usize>(board: &Board<B, N>, symmetries: &[Symmetry]) -> Image<B, N> {
    let reflections = board.reflections();
    let image = |symmetry: &Symmetry| {
        let layers = &reflections[symmetry.reflection % 4].layers;
        let layers = from_fn(|layer| layers[usize::from(symmetry.sources[layer]) % N].clone());
        (Board { frame: board.frame, layers }, symmetry.sign)
    };
    symmetries[1..].iter().map(image).fold(image(&symmetries[0]), least)
}

/// Orders of the first layers, beginning with their own.
fn permutations(layers: usize) -> Vec<Sources> {
    let mut orders = vec![from_fn(|layer| layer.strict_as::<u8>())];
    for last in 1..layers {
        let known = if layers <= MOST_PERMUTED { orders.len() } else { 1 };
        for (index, other) in
            (0..known).flat_map(|index| (0..last).map(move |other| (index, other)))
        {
            let mut order: Sources = orders[index];
            order.swap(other, last);
            orders.push(order);
        }
    }
    orders
}
