//! How a game compares with a few fixed infinitesimals beside its stops.
//!
//! Sections cannot tell apart games that have the same stops, such as all the values of Clobber. So
//! every stored game also records, for each *landmark* t = k·↑ + ∗n with |k| ≤ 3 and n < 4, whether
//! G ≤ L(G) + t and whether G ≥ R(G) + t. The options of a landmark are landmarks, so this follows
//! from the records of G's options. By transitivity, it then settles most comparisons.

use std::cmp::Ordering;

use az::StrictAs;

use super::section::Section;
use super::{Game, Games, Leaf};
use crate::Player::{self, Left, Right};
use crate::number::Number;

/// A set of landmarks. The bits of k·↑ + ∗n are in the order of |k|, so options come first.
type Landmarks = u32;

const MOST_UPS: i64 = 3;
const NIMBERS: usize = 4;
const UPS: [i64; 7] = [0, 1, -1, 2, -2, MOST_UPS, -MOST_UPS];
const COUNT: usize = UPS.len() * NIMBERS;
const ALL: Landmarks = (1 << COUNT) - 1;

/// For Left, the landmarks t with G ≤ L(G) + t. For Right, those with G ≥ R(G) + t.
pub(super) type Marks = [Landmarks; 2];

/// All that is known of a game's place in the order without a look at its options.
pub(super) type Bounds = ([Section; 2], Marks);

#[expect(clippy::cast_possible_truncation, reason = "there are at most `MOST_UPS`")]
const fn landmark(ups: i64, nimber: usize) -> Landmarks {
    let row = 2 * ups.unsigned_abs() as usize - (ups > 0) as usize;
    1 << (row * NIMBERS + nimber)
}

/// Left's options in the canonical form of a landmark, multiplied by `sign`.
const fn left_options(ups: i64, nimber: usize, sign: i64) -> Landmarks {
    match (ups, nimber) {
        (0, _) => landmark(0, nimber) - 1,
        (1, 1) => landmark(0, 0) | landmark(0, 1),
        (1.., _) => landmark(0, 0),
        _ => landmark(sign * (ups + 1), nimber ^ 1),
    }
}

/// Each landmark's options, for Left and for Right.
const OPTIONS: [[Landmarks; 2]; COUNT] = {
    let (mut options, mut index) = ([[0; 2]; COUNT], 0);
    while index < COUNT {
        let (ups, nimber) = (UPS[index / NIMBERS], index % NIMBERS);
        options[index] = [left_options(ups, nimber, 1), left_options(-ups, nimber, -1)];
        index += 1;
    }
    options
};

impl Leaf {
    pub(super) fn marks(&self) -> Marks {
        // Beyond these sizes, leaves all compare alike with the landmarks.
        let most = Number::from(MOST_UPS + 2);
        let small = |x: &Number| x.clamp(&-&most, &most).to_i64().expect("it is a small integer");
        let (ups, nimber) = (small(&self.ups), small(&self.nimber).strict_as::<usize>());
        let mut marks = [0; 2];
        for index in 0..COUNT {
            let excess = ups - UPS[index / NIMBERS];
            let is_confused = match (excess.abs(), nimber ^ (index % NIMBERS)) {
                (0, star) => star != 0,
                (size, star) => size == 1 && star == 1,
            };
            for player in Player::BOTH {
                let is_bound = !is_confused && player.view(excess.cmp(&0)) != Ordering::Greater;
                marks[player] |= Landmarks::from(is_bound) << index;
            }
        }
        marks
    }
}

impl Games {
    /// A guess at a game's place in the order, by which the best for the player come first.
    #[inline]
    pub(super) fn rank(&self, player: Player, game: Game) -> u32 {
        let (sections, marks) = self.nodes[game].bounds();
        let stops = sections[Left].to_bits().wrapping_add(sections[Right].to_bits());
        let ups = marks[Right].count_ones().wrapping_sub(marks[Left].count_ones());
        let rank = (stops << 6).wrapping_add(ups) ^ 1 << 31;
        if player == Left { !rank } else { rank }
    }

    /// The marks of a game that is not a number. For its Left stop x, number translation gives
    /// G ≤ x + t unless some Gᴸ ≥ x + t or some x + tᴿ ≤ G. The latter needs both stops to be x.
    #[inline]
    pub(super) fn marks(&self, sides: [&[Game]; 2], sections: [Section; 2]) -> Marks {
        let unreached = |player: Player| {
            sides[player].iter().fold(ALL, |marks, &option| {
                let (node, reply) = (&self.nodes[option], player.opponent());
                let is_level = node.sections()[reply].has_stop_of(sections[player]);
                marks & !(node.marks()[reply] * Landmarks::from(is_level))
            })
        };
        let mut marks = [unreached(Left), unreached(Right)];
        if sections[Left].has_stop_of(sections[Right]) {
            for (index, options) in OPTIONS.iter().enumerate() {
                for player in Player::BOTH {
                    let is_answered = marks[player.opponent()] & options[player.opponent()] != 0;
                    marks[player] &= !(Landmarks::from(is_answered) << index);
                }
            }
        }
        marks
    }
}

/// Whether G ≤ H, where a landmark shows it: one lies between them, or bounds only the wrong one.
#[inline]
pub(super) fn le_by_marks((g_sections, g): Bounds, (h_sections, h): Bounds) -> Option<bool> {
    let level = |of_g: Player, of_h: Player| g_sections[of_g].has_stop_of(h_sections[of_h]);
    let is_refuted = (level(Left, Left) & (h[Left] & !g[Left] != 0))
        | (level(Right, Right) & (g[Right] & !h[Right] != 0));
    let is_proved = level(Left, Right) & (g[Left] & h[Right] != 0);
    (is_refuted | is_proved).then_some(is_proved)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// G ≤ H from the definition, with no shortcut.
    fn le(games: &mut Games, g: Game, h: Game) -> bool {
        games.options(g, Left).unwrap().into_iter().all(|option| !le(games, h, option))
            && games.options(h, Right).unwrap().into_iter().all(|option| !le(games, option, g))
    }

    #[test]
    fn marks_are_comparisons_with_the_landmarks() {
        let games = &mut Games::default();
        let leaf = |games: &mut Games, number, ups: i64, nimber: usize| {
            games.leaf(Leaf { number, ups: ups.into(), nimber: (nimber as i64).into() }).unwrap()
        };
        let mut samples: Vec<_> = games.born_by(3).unwrap().into_iter().step_by(7).collect();
        samples.extend(
            (-6..=6)
                .flat_map(|ups| (0..7).map(move |n| (ups, n)))
                .map(|(ups, n)| leaf(games, Number::ZERO, ups, n)),
        );
        for (index, game) in samples.clone().into_iter().step_by(5).enumerate() {
            let shift = leaf(games, Number::ONE, index as i64 % 5 - 2, index % 3);
            samples.push(games.add(game, shift).unwrap());
        }
        for game in samples {
            for (index, player) in (0..COUNT).flat_map(|i| Player::BOTH.map(|player| (i, player))) {
                let stop = games.stop(game, player);
                let bound = leaf(games, stop, UPS[index / NIMBERS], index % NIMBERS);
                let [greater, less] = player.arrange(bound, game);
                assert_eq!(
                    games.nodes[game].marks()[player] >> index & 1 == 1,
                    le(games, less, greater)
                );
            }
        }
    }
}
