//! The games on a graph of at most 64 vertices, with a position as two sets of them: those that each player may use.
//! A move builds no graph. Parts that are alike are found only when a new one comes up.

use std::hash::{BuildHasher, Hash, Hasher};
use std::iter::from_fn;
use std::sync::Arc;

use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::{Pure, Ruleset, position, table};
use cgt_runtime::short::Page;
use cgt_runtime::{Form, Host, Player, Result, Store};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::board::{Access, Board, breadth_first};
use super::colouring::Colouring;
use super::kayles::Kayles;

/// The parts of smaller graphs come up in many others too, and boards share those. Trees have the fewest different parts.
const FEWEST_VERTICES: usize = 13;
const FEWEST_IN_TREE: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Game {
    Colouring(Colouring),
    Kayles(Kayles),
}

/// The same game tree on masks, if that is quicker. A path has few different parts, which boards share too.
pub fn compiled(store: &mut Store, game: Game, board: &Board) -> Result<Option<Form>> {
    let order = board.vertices.len();
    let fewest = if board.edges().count() < order { FEWEST_IN_TREE } else { FEWEST_VERTICES };
    if !(fewest..=64).contains(&order) || board.is_paths_and_cycles() {
        return Ok(None);
    }
    let (rules, open) = OnMasks::new(game, board);
    position(store, &rules, open).map(Some)
}

#[derive(Clone, PartialEq, Eq)]
pub struct OnMasks {
    game: Game,
    digest: u64,
    neighbours: Arc<[u64; 64]>,
}

impl Hash for OnMasks {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

type Open = [u64; 2];

/// For the hash of each [encoding](OnMasks::encoding), the first part that had it.
#[derive(Default)]
struct Representatives {
    first: FxHashMap<u64, Open>,
    /// The key of each part that has been encoded, for which a search may ask many times.
    keys: FxHashMap<Open, (Open, Player)>,
    /// For each size, how many parts have come up in vain, less a reward for each that was like another.
    misses: FxHashMap<u32, u32>,
}
cgt_runtime::cache!(Representatives, |it| it.first.bytes() + it.keys.bytes());

/// After so many misses, only one part in `REWARD` is looked up, until parts turn out to be alike.
const MISSES: u32 = 256;
const REWARD: u32 = 8;

#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    from_fn(move || {
        let vertex = (set != 0).then(|| set.trailing_zeros() as usize % 64);
        set &= set.wrapping_sub(1);
        vertex
    })
}

#[inline(always)]
fn access(open: Open, vertex: usize) -> Access {
    open.map(|set| set >> vertex & 1 == 1)
}

impl OnMasks {
    pub fn new(game: Game, board: &Board) -> (Self, Open) {
        let mut neighbours = [0; 64];
        for (a, b) in board.edges() {
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
        let open = |player: Player| {
            board.vertices.iter().rfold(0, |set, it| set << 1 | u64::from(it[player]))
        };
        let digest = FxBuildHasher.hash_one((game, neighbours));
        (Self { game, digest, neighbours: neighbours.into() }, Player::BOTH.map(open))
    }

    /// The neighbours that a move at this vertex could close to somebody.
    #[inline(always)]
    fn rivals(&self, open: Open, vertex: usize) -> u64 {
        let Game::Colouring(game) = self.game else { return self.neighbours[vertex] & open[0] };
        let barred =
            |painter: Player| open[game.barred_by(painter)] * (open[painter] >> vertex & 1);
        self.neighbours[vertex] & (barred(Player::Left) | barred(Player::Right))
    }

    /// A part with its vertices renumbered: who may use each, and its rivals. Equal encodings are the same game.
    fn encoding(&self, part: Open) -> SmallVec<[(Access, u64); 64]> {
        let (vertices, mut rivals, mut names) = (members(part[0] | part[1]), [0; 64], [0_u64; 64]);
        vertices.clone().for_each(|vertex| rivals[vertex] = self.rivals(part, vertex));
        let order = breadth_first(
            vertices,
            |vertex| access(part, vertex),
            |vertex| members(rivals[vertex]),
        );
        order.iter().enumerate().for_each(|(name, &vertex)| names[vertex] = 1 << name);
        let row = |vertex| members(rivals[vertex]).fold(0, |row, other| row | names[other]);
        order.iter().map(|&vertex| (access(part, vertex), row(vertex))).collect()
    }

    /// The board that a user sees. That of a part is the same for all that are alike.
    fn board(&self, open: Open) -> Board {
        let mut rows = self.encoding(open).into_vec();
        if rows.len() < members(open[0] | open[1]).count() {
            let end = 64 - (open[0] | open[1]).leading_zeros() as usize;
            rows = (0..end).map(|vertex| (access(open, vertex), self.neighbours[vertex])).collect();
        }
        let edges =
            rows.iter().enumerate().flat_map(|(a, row)| members(row.1).map(move |b| (a, b)));
        Board::new(rows.iter().map(|row| row.0).collect(), edges.filter(|edge| edge.1 < rows.len()))
    }
}

impl Ruleset for OnMasks {
    type Position = Open;
    const PURE: Option<Pure<Self>> = Pure::YES;
    const IS_KEY_COSTLY: bool = true;
    const SMALL: u32 = 12;

    #[inline]
    fn moves(
        &self,
        _: &mut dyn Host,
        &open: &Open,
        player: Player,
        options: &mut Vec<Open>,
    ) -> Result<()> {
        for vertex in members(open[player]) {
            let (mut rest, around) =
                (open.map(|set| set & !(1 << vertex)), self.neighbours[vertex]);
            match self.game {
                Game::Colouring(game) => {
                    rest[game.barred_by(player)] &= !around;
                    options.push(rest);
                }
                Game::Kayles(Kayles::Node) => options.push(rest.map(|set| set & !around)),
                Game::Kayles(Kayles::Arc) => {
                    let others = members(around & open[player] & u64::MAX << vertex);
                    options.extend(others.map(|other| rest.map(|set| set & !(1 << other))));
                }
            }
        }
        Ok(())
    }

    fn write(&self, host: &mut dyn Host, &open: &Open, page: &mut Page) -> Result<()> {
        match self.game {
            Game::Colouring(game) => game.write(host, &self.board(open), page),
            Game::Kayles(game) => game.write(host, &self.board(open), page),
        }
    }

    fn diagram(&self, _: &mut dyn Host, &open: &Open) -> Result<Option<Diagram>> {
        Ok(Some(self.board(open).diagram()))
    }

    fn is_impartial(&self, _: &Open) -> bool {
        matches!(self.game, Game::Kayles(_))
    }

    #[inline]
    fn split(&self, _: &mut dyn Host, &open: &Open, parts: &mut Vec<Open>) -> Result<()> {
        let mut rest = open[0] | open[1];
        while rest != 0 {
            let mut front = rest & rest.wrapping_neg();
            let whole = rest;
            while front != 0 {
                rest &= !front;
                front =
                    members(front).fold(0, |all, vertex| all | self.rivals(open, vertex)) & rest;
            }
            parts.push(open.map(|set| set & whole & !rest));
        }
        Ok(())
    }

    fn key(&self, host: &mut dyn Host, part: Open) -> Result<(Open, Player)> {
        let (known, negative) =
            (table::<_, Representatives>(&mut host.store().games, self), [part[1], part[0]]);
        let Representatives { first, keys, misses } = &mut *known.borrow_mut();
        if let Some(&key) = keys.get(&part) {
            return Ok(key);
        }
        let misses = misses.entry((part[0] | part[1]).count_ones()).or_default();
        *misses = if *misses == MISSES + REWARD { MISSES } else { *misses + 1 };
        // A part that is not its own negative always needs its sign, which a user may see.
        if *misses > MISSES && negative == part {
            return Ok((part, Player::Left));
        }
        let (mut encoding, mut key) = (self.encoding(part), (part, Player::Left));
        if negative != part
            && let other = self.encoding(negative)
            && other < encoding
        {
            (encoding, key) = (other, (negative, Player::Right));
        }
        let first = *first.entry(FxBuildHasher.hash_one(&encoding)).or_insert(key.0);
        if first != key.0 && self.encoding(first) == encoding {
            (key.0, *misses) = (first, misses.saturating_sub(REWARD));
        }
        keys.insert(part, key);
        Ok(key)
    }

    #[inline]
    fn size(&self, open: &Open) -> Option<u32> {
        Some((open[0] | open[1]).count_ones())
    }
}
