//! Stops, and the sections that refine them.
//!
//! The *Left section* L(G) is the cut between the numbers that are ≥ G and the rest; the *Right
//! section* R(G) does the same for the numbers ≤ G (Conway, *On Numbers and Games*, chapter 9). Each
//! lies just above or just below a stop. Unless G is a number, L(G) = max R(Gᴸ) and R(G) = min L(Gᴿ).
//! Every stored game carries its sections, which settle most comparisons at once.

use std::cmp::Ordering;

use az::StrictAs;

use super::{Game, Games};
use crate::Player;
use crate::number::{Cut, Number};

/// A cut beside a stop, as `stop << 2 | above << 1 | large`. An everyday stop is held in fixed point,
/// so that two such sections compare as integers; any other is an index into `large_stops`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Section(i32);

const FRACTION_BITS: u32 = 12;
const STOP_BITS: u32 = 29;

impl Section {
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits.cast_signed())
    }

    pub fn to_bits(self) -> u32 {
        self.0.cast_unsigned()
    }

    fn is_above(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline]
    pub fn has_stop_of(self, other: Self) -> bool {
        self.0 | 2 == other.0 | 2
    }
}

impl Games {
    /// The number reached when `first` starts and both play well.
    pub fn stop(&self, game: Game, first: Player) -> Number {
        self.stop_of(self.nodes[game].sections()[first])
    }

    /// The Left or Right section.
    pub fn cut(&self, game: Game, first: Player) -> Cut {
        self.cut_of(self.nodes[game].sections()[first])
    }

    /// The most free moves that the player can give away and still win: if she starts, and if she does
    /// not. They are the nearest integers short of the sections, if those are of an everyday size.
    #[inline]
    pub(crate) fn margins(&self, game: Game, player: Player) -> Option<[i32; 2]> {
        let sections = self.nodes[game].sections();
        let [first, second] = [player, player.opponent()].map(|first| sections[first].0);
        // In units of the least fraction, a cut below a stop x is at 2x, and one above is at 2x + 1.
        let seen = |bits: i32| if player == Player::Left { bits >> 1 } else { 1 - (bits >> 1) };
        ((first | second) & 1 == 0)
            .then(|| [first, second].map(|it| (seen(it) - 1) >> (FRACTION_BITS + 1)))
    }

    /// The player who likes the stop that is reached when `first` starts, unless it is 0.
    #[inline]
    pub(crate) fn favourite(&self, game: Game, first: Player) -> Option<Player> {
        Player::favoured_by(match self.nodes[game].sections()[first] {
            Section(bits) if bits & 1 == 0 => (bits >> 2).cmp(&0),
            large => self.stop_of(large).sign(),
        })
    }

    /// Whether the game is a number plus a game whose stops are both 0.
    pub fn is_numberish(&self, game: Game) -> bool {
        let [left, right] = self.nodes[game].sections();
        left.has_stop_of(right)
    }

    /// Whether both stops are 0.
    pub fn is_infinitesimal(&self, game: Game) -> bool {
        self.is_numberish(game) && self.stop(game, Player::Left).is_zero()
    }

    #[inline]
    pub fn is_number(&self, game: Game) -> bool {
        let [left, right] = self.nodes[game].sections();
        !left.is_above() && left.0 | 2 == right.0
    }

    pub(super) fn section(&self, stop: &Number, above: bool) -> Section {
        let side = i32::from(above) << 1;
        if let Some((numerator, shift)) = stop.as_dyadic()
            && shift <= FRACTION_BITS
            && numerator.unsigned_abs() < 1 << (STOP_BITS - FRACTION_BITS + shift)
        {
            return Section(numerator.strict_as::<i32>() << (FRACTION_BITS - shift + 2) | side);
        }
        let (index, _) = self.nodes.large_stops().insert_full(stop.clone());
        Section(index.strict_as::<i32>() << 2 | side | 1)
    }

    pub(super) fn stop_of(&self, section: Section) -> Number {
        if section.0 & 1 == 0 {
            Number::dyadic(i128::from(section.0 >> 2), FRACTION_BITS)
        } else {
            self.nodes.large_stops()[(section.0 as u32 >> 2) as usize].clone()
        }
    }

    pub(super) fn cut_of(&self, section: Section) -> Cut {
        let stop = self.stop_of(section);
        if section.is_above() { Cut::above(stop) } else { Cut::below(stop) }
    }

    #[inline]
    pub(super) fn compare_sections(&self, a: Section, b: Section) -> Ordering {
        if (a.0 | b.0) & 1 == 0 { a.0.cmp(&b.0) } else { self.compare_large_sections(a, b) }
    }

    #[cold]
    fn compare_large_sections(&self, a: Section, b: Section) -> Ordering {
        self.stop_of(a).cmp(&self.stop_of(b)).then(a.is_above().cmp(&b.is_above()))
    }

    /// The best section that `player` can reach by moving to one of `options`.
    #[inline]
    pub(super) fn best_section(&self, player: Player, options: &[Game]) -> Option<Section> {
        let replies =
            options.iter().map(|&option| self.nodes[option].sections()[player.opponent()]);
        // Without a branch, the loads from all the options overlap.
        let (least, most, tags) =
            replies.clone().fold((i32::MAX, i32::MIN, 0), |(least, most, tags), Section(bits)| {
                (least.min(bits), most.max(bits), tags | bits)
            });
        if tags & 1 == 0 && !options.is_empty() {
            return Some(Section([most, least][player]));
        }
        replies.max_by(|&a, &b| player.view(self.compare_sections(a, b)))
    }

    /// Whether G ≤ H, where their sections decide it. They always do if either is a number.
    #[inline]
    pub(super) fn le_by_sections(&self, g: [Section; 2], h: [Section; 2]) -> Option<bool> {
        if self.compare_sections(g[0], h[1]).is_lt() {
            return Some(true);
        }
        let exceeds = |side: usize| self.compare_sections(g[side], h[side]).is_gt();
        (exceeds(0) || exceeds(1)).then_some(false)
    }
}
