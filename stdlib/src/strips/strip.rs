//! A row of cells with pieces that face each other, as one set of bits for each player.
//!
//! Bit 0 is the leftmost cell. Left's pieces, written `t`, go right, and Right's, written `f`, go left.

use std::ops::Range;

use az::StrictAs;
use cgt_runtime::Player::{self, Left, Right};

use crate::board::bits::Bits;

/// A word has to leave its highest bit free.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strip<C> {
    pub pieces: [C; 2],
    pub length: u32,
}

impl<C: Bits> Strip<C> {
    pub fn new(row: &[u8]) -> Self {
        let cells_of = |letter| {
            let cells = (0..).zip(row).filter(|&(_, &found)| found == letter);
            cells.fold(C::default(), |set, (cell, _)| set.or(&C::single(cell)))
        };
        Self { pieces: [b't', b'f'].map(cells_of), length: row.len().strict_as::<u32>() }
    }

    pub fn row(&self) -> Vec<u8> {
        let letter = |cell| match Player::BOTH.map(|player| self.pieces[player].has(cell)) {
            [true, _] => b't',
            [_, true] => b'f',
            _ => b'.',
        };
        (0..self.length).map(letter).collect()
    }

    pub fn of(&self, player: Player) -> &C {
        &self.pieces[player]
    }

    pub fn occupied(&self) -> C {
        self.pieces[Left].or(&self.pieces[Right])
    }

    pub fn empty(&self) -> C {
        C::below(self.length).without(&self.occupied())
    }

    pub fn slice(&self, cells: Range<u32>) -> Self {
        let length = cells.end - cells.start;
        let cut = |player| self.of(player).lowered(cells.start).and(&C::below(length));
        Self { pieces: [cut(Left), cut(Right)], length }
    }

    /// The mirror image with the sides exchanged, which is the negative.
    pub fn negative(&self) -> Self {
        let mirror = |player: Player| self.pieces[player].reversed(self.length);
        Self { pieces: [mirror(Right), mirror(Left)], length: self.length }
    }

    /// The lesser of the strip and its negative.
    #[inline]
    pub fn key(self) -> (Self, Player) {
        let negative = self.negative();
        if negative < self { (negative, Right) } else { (self, Left) }
    }

    /// The results of moving one of the player's pieces to the next cell, in the direction that
    /// `heading` faces.
    pub fn slides(&self, player: Player, heading: Player) -> impl Iterator<Item = Self> {
        self.moved(player, heading, 1, behind(&self.empty(), heading).and(self.of(player)))
    }

    /// The results of jumping forwards over one of the opponent's pieces.
    pub fn jumps(&self, player: Player) -> impl Iterator<Item = Self> {
        let hurdles = behind(&self.empty(), player).and(self.of(player.opponent()));
        self.moved(player, player, 2, behind(&hurdles, player).and(self.of(player)))
    }

    fn moved(
        &self,
        player: Player,
        heading: Player,
        distance: u32,
        movers: C,
    ) -> impl Iterator<Item = Self> {
        movers.downwards().map(move |from| {
            let to = if heading == Left { from + distance } else { from - distance };
            let mut option = self.clone();
            option.pieces[player] = self.of(player).without(&C::single(from)).or(&C::single(to));
            option
        })
    }
}

/// The cells from which one step in the player's direction leads to these.
fn behind<C: Bits>(cells: &C, player: Player) -> C {
    if player == Left { cells.lowered(1) } else { cells.raised(1) }
}
