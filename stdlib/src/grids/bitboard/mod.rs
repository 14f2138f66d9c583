//! A board as one set of cells for each letter, so that a rule acts on all the cells at once.

mod frame;

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;
use std::iter;

use cgt_runtime::Player;

use crate::board::Grid;
pub use crate::board::bits::{Bits, Wide, Word};
pub use frame::{Direction, Frame};

/// The layers are disjoint, and a cell in none of them is out of play. If the players have pieces,
/// Left's are the first layer and Right's the second.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board<B, const N: usize> {
    pub frame: Frame,
    pub layers: [B; N],
}

impl<B: Hash, const N: usize> Hash for Board<B, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.frame.hash(state);
        self.layers.iter().for_each(|layer| layer.hash(state));
    }
}

impl<B: Bits, const N: usize> Board<B, N> {
    /// `letters` has the letter of each layer, and then that of a cell out of play.
    pub fn read(frame: Frame, cells: &[u8], letters: &str) -> Self {
        let layer = |layer: usize| {
            let marked = frame.indices().zip(cells).filter(|c| *c.1 == letters.as_bytes()[layer]);
            marked.fold(B::default(), |set, (index, _)| set.with(index))
        };
        Self { frame, layers: from_fn(layer) }
    }

    pub fn grid(&self, letters: &str) -> Grid {
        let letter = |index| {
            letters.as_bytes()[self.layers.iter().position(|set| set.has(index)).unwrap_or(N)]
        };
        let cells = self.frame.indices().map(letter).collect();
        Grid { height: self.frame.height() as usize, width: self.frame.width() as usize, cells }
    }

    /// The same board in machine words, if it fits.
    pub fn narrow(&self) -> Option<Board<Word, N>> {
        let layers = from_fn(|layer| Word::from_word(self.layers[layer].word()));
        (self.frame.area() <= u64::BITS).then_some(Board { frame: self.frame, layers })
    }

    #[inline(always)]
    fn map(&self, frame: Frame, image: impl Fn(&B) -> B) -> Self {
        let mut layers = self.layers.clone();
        layers.iter_mut().for_each(|layer| *layer = image(layer));
        Self { frame, layers }
    }

    #[inline]
    pub fn pieces(&self, player: Player) -> &B {
        &self.layers[player as usize]
    }

    #[inline]
    pub fn in_play(&self) -> B {
        self.layers.iter().fold(B::default(), |cells, layer| cells.or(layer))
    }

    /// The board with these cells out of play.
    #[inline]
    pub fn without(&self, cells: &B) -> Self {
        self.map(self.frame, |layer| layer.without(cells))
    }

    /// The board with these cells moved to a layer.
    #[inline]
    pub fn with(&self, cells: &B, layer: usize) -> Self {
        let mut board = self.without(cells);
        board.layers[layer] = board.layers[layer].or(cells);
        board
    }

    /// The board of these cells alone, of which there must be some, in the least frame.
    #[inline]
    pub fn part(&self, cells: &B) -> Self {
        let (inner, corner) = self.frame.bounds(cells);
        self.map(inner, |layer| self.frame.crop(&layer.and(cells), inner, corner))
    }

    #[inline]
    pub fn transposed(&self) -> Self {
        self.map(self.frame.transposed(), |layer| self.frame.transpose(layer))
    }

    /// The board, the board upside down, and the half turn of each.
    #[inline(always)]
    pub fn reflections(&self) -> [Self; 4] {
        let flip = |board: &Self| match self.frame.height() {
            0 | 1 => board.clone(),
            _ => board.map(self.frame, |layer| self.frame.flip(layer)),
        };
        let turned = self.map(self.frame, |layer| self.frame.half_turn(layer));
        let mirrored = flip(&turned);
        [self.clone(), flip(self), turned, mirrored]
    }

    /// The least of the images that `best` picks for each of the board's reflections in its axes.
    #[inline(always)]
    fn least_reflection(&self, best: impl Fn(Self) -> Image<B, N>) -> Image<B, N> {
        let flip = |board: &Self| board.map(self.frame, |layer| self.frame.flip(layer));
        let turned = self.map(self.frame, |layer| self.frame.half_turn(layer));
        let upright = least(best(self.clone()), best(turned.clone()));
        if self.frame.height() == 1 {
            return upright;
        }
        least(upright, least(best(flip(self)), best(flip(&turned))))
    }

    /// The same for its rotations too. Transposition multiplies a game by `sign`.
    #[inline(always)]
    fn least_symmetry(&self, sign: Player, best: impl Fn(Self) -> Image<B, N>) -> Image<B, N> {
        let (height, width) = (self.frame.height(), self.frame.width());
        let transposed = || {
            let (board, own) = self.transposed().least_reflection(&best);
            (board, own.times(sign))
        };
        if height > width {
            return transposed();
        }
        let upright = self.least_reflection(&best);
        if height == width { least(upright, transposed()) } else { upright }
    }

    /// The representative of the board's reflections and rotations. Transposition multiplies a game
    /// by `sign`.
    #[inline]
    pub fn least_image(&self, sign: Player) -> Image<B, N> {
        self.least_symmetry(sign, |board| (board, Player::Left))
    }

    /// The representative for a game that looks the same in every direction, and is negated by an
    /// exchange of colours. If only one player has pieces, that player becomes Left.
    #[inline]
    pub fn least_colouring(&self) -> Image<B, N> {
        self.least_symmetry(Player::Left, |mut board| {
            let [left, right] = Player::BOTH.map(|player| board.pieces(player).clone());
            let sign = select_unpredictable(left < right, Player::Right, Player::Left);
            board.layers[0] = left.clone().max(right.clone());
            board.layers[1] = left.min(right);
            (board, sign)
        })
    }
}

/// A board, with Left if it is the same game as the one it came from, and Right if it is the negative.
pub type Image<B, const N: usize> = (Board<B, N>, Player);

/// The image whose layers come first. It is chosen layer by layer and without a branch, so that the
/// layers can stay in registers.
#[inline(always)]
pub fn least<B: Bits, const N: usize>(a: Image<B, N>, b: Image<B, N>) -> Image<B, N> {
    let pairs = a.0.layers.iter().zip(&b.0.layers);
    let is_a = pairs.rfold(true, |later, (a, b)| (a < b) | ((a == b) & later));
    let pick = |i: usize| select_unpredictable(is_a, a.0.layers[i].clone(), b.0.layers[i].clone());
    (Board { frame: a.0.frame, layers: from_fn(pick) }, select_unpredictable(is_a, a.1, b.1))
}

/// The cells of `within` that are reached from `seeds` by steps to `adjacent` cells.
#[inline(always)]
pub fn flood<B: Bits>(seeds: B, within: &B, adjacent: impl Fn(&B) -> B) -> B {
    let mut reached = seeds;
    loop {
        // Where the loop ends cannot be predicted, so it takes a few steps for each test.
        let grow = |cells: &B| adjacent(cells).and(within).or(cells);
        reached = grow(&grow(&reached));
        let grown = grow(&reached);
        if (grown == reached) | (grown == *within) {
            return grown;
        }
        reached = grown;
    }
}

/// For a flood, cells that are joined to these by links from each of `starts` to the cell so many places after it. They
/// include all the others that are one link away. Along a row, the carry of an addition follows any number of links.
#[inline(always)]
pub fn linked<B: Bits>(cells: &B, starts: &B, distance: u32) -> B {
    let from = cells.and(starts);
    let forwards = match distance {
        1 => {
            let sum = starts.plus(&from);
            sum.without(starts).or(&starts.without(&sum))
        }
        _ => from.raised(distance),
    };
    forwards.or(&cells.lowered(distance).and(starts))
}

/// The connected components of `cells` that hold one of the `seeds`.
#[inline(always)]
pub fn regions<B: Bits>(
    mut seeds: B,
    mut cells: B,
    adjacent: impl Fn(&B) -> B,
) -> impl Iterator<Item = B> {
    iter::from_fn(
        #[inline(always)]
        move || {
            let region = flood(seeds.first()?, &cells, &adjacent);
            (seeds, cells) = (seeds.without(&region), cells.without(&region));
            Some(region)
        },
    )
}
