//! Who wins a Domineering board, where counting shows it. The areas are those of N. Bullock,
//! *Domineering: solving large combinatorial search spaces*; [the proof](../../../../docs/proofs/search.md)
//! gives the terms.

use cgt_runtime::Player;
use cgt_runtime::ruleset::Margins;

use crate::grids::bitboard::{Bits, Board, Frame};
use crate::processor::with_best_instructions;

/// A score that is at most this far short of its threshold is a near miss.
const NEAR: i32 = 3;
/// A score seldom exceeds its guess by more than this, if the player starts and if she does not.
const SLACK: [i32; 2] = [36, 18];

/// The rows, or the columns.
#[derive(Clone)]
struct Lines<B> {
    /// The distance from a cell to the next, and how many cells a line has at most.
    unit: u32,
    length: u32,
    /// The cells that a shift would reach from the end of another line.
    edge: B,
    /// Every other cell, if the cells of a line have adjacent bits.
    even: Option<B>,
}

impl<B: Bits> Lines<B> {
    #[inline(always)]
    fn next(&self, cells: &B) -> B {
        cells.raised(self.unit).without(&self.edge)
    }

    #[inline(always)]
    fn previous(&self, cells: &B) -> B {
        cells.without(&self.edge).lowered(self.unit)
    }

    #[inline(always)]
    fn beside(&self, cells: &B) -> B {
        self.next(cells).or(&self.previous(cells))
    }

    /// The dominoes with both cells among these. A domino is known by its first cell.
    #[inline(always)]
    fn within(&self, cells: &B) -> B {
        cells.and(&self.previous(cells))
    }

    /// The dominoes with a cell among these.
    #[inline(always)]
    fn meeting(&self, cells: &B) -> B {
        cells.or(&self.previous(cells))
    }

    #[inline(always)]
    fn cells(&self, dominoes: &B) -> B {
        dominoes.or(&self.next(dominoes))
    }

    /// Spreads the seeds along their lines, by jumps of `jump` cells that land on `open` ones.
    #[inline(always)]
    fn spread(&self, mut seeds: B, mut open: B, mut jump: u32, by: fn(&B, u32) -> B) -> B {
        // A jump of 2 is from one domino to another, and the last cell starts none.
        let (length, unit) = (self.length.saturating_sub(jump - 1), self.unit);
        while jump < length {
            seeds = seeds.or(&by(&seeds, jump * unit).and(&open));
            open = open.and(&by(&open, jump * unit));
            jump *= 2;
        }
        seeds
    }

    /// Every other one of these dominoes, from the first in each line: the most that do not overlap.
    #[inline(always)]
    fn packed(&self, dominoes: &B) -> B {
        let later = dominoes.and(&self.next(dominoes));
        let firsts = dominoes.without(&later);
        let Some(even) = &self.even else { return self.spread(firsts, later, 2, B::raised) };
        // A carry clears each row of dominoes that starts on an even cell.
        let from_odd = dominoes.plus(&firsts.and(even)).and(dominoes);
        from_odd.without(even).or(&dominoes.without(&from_odd).and(even))
    }
}

#[inline(always)]
fn count<B: Bits>(cells: &B) -> i32 {
    cells.count() as i32
}

/// Works on the lines of the player's dominoes and those of her opponent's. The work is compiled apart for each
/// player and for a chessboard, so that most shifts are by constants.
#[inline(always)]
fn with_lines<B: Bits, T>(
    frame: Frame,
    player: Player,
    work: impl Fn(&Lines<B>, &Lines<B>) -> T,
) -> T {
    let lines = |stride: u32, height: u32| {
        let edge = B::first_column(stride, height + 1);
        (
            Lines { unit: stride, length: height, edge: B::default(), even: None },
            Lines {
                unit: 1,
                length: stride,
                edge,
                even: Some(B::first_column(2, (stride * height).div_ceil(2))),
            },
        )
    };
    with_best_instructions(
        #[inline(always)]
        || {
            let ((columns, rows), chessboard) =
                (lines(frame.stride(), frame.height()), lines(8, 8));
            match (frame.stride() == 8 && frame.height() <= 8, player) {
                (true, Player::Left) => work(&chessboard.0, &chessboard.1),
                (true, Player::Right) => work(&chessboard.1, &chessboard.0),
                (false, Player::Left) => work(&columns, &rows),
                (false, Player::Right) => work(&rows, &columns),
            }
        },
    )
}

/// A guess says whether the scores are worth working out. Their areas are chosen greedily from one corner, so
/// after a near miss it pays to try from the opposite one.
#[inline]
pub fn margins<B: Bits>(
    board: &Board<B, 1>,
    player: Player,
    thresholds: Margins,
) -> Option<Margins> {
    let ([empty], needed) = (&board.layers, [2 * thresholds[0] + 1, 2 * thresholds[1] - 1]);
    let guess = with_lines(
        board.frame,
        player,
        #[inline(always)]
        |along, across| guess(empty, along, across),
    );
    if guess + SLACK[0] < 8 * needed[0] && guess + SLACK[1] < 8 * needed[1] {
        return None;
    }
    let mut best = scores(board, player);
    if (1..=NEAR).contains(&(needed[0] - best[0]).min(needed[1] - best[1])) {
        let [_, _, half_turn, _] = board.reflections();
        let other = scores(&half_turn, player);
        best = [0, 1].map(|turn| best[turn].max(other[turn]));
    }
    Some([(best[0] - 1) >> 1, (best[1] + 1) >> 1])
}

/// About eight times a score, by a fit on many boards. It counts the most moves that are safe, that protect and
/// that the player could make, against the moves and the cells that her opponent could have.
#[inline(always)]
fn guess<B: Bits>(empty: &B, along: &Lines<B>, across: &Lines<B>) -> i32 {
    let theirs = across.within(empty);
    let exposed = across.cells(&theirs);
    let most = |dominoes: B| count(&along.packed(&dominoes));
    6 * most(along.within(&empty.without(&exposed)))
        + 7 * most(protective(&theirs, along, across))
        + 10 * most(along.within(empty))
        - 7 * count(&across.packed(&theirs))
        - 4 * count(&exposed)
}

/// The squares that could be protective areas.
#[inline(always)]
fn protective<B: Bits>(theirs: &B, along: &Lines<B>, across: &Lines<B>) -> B {
    let squares = |neighbours: &B| along.within(&theirs.without(neighbours));
    squares(&across.next(theirs)).or(&squares(&across.previous(theirs)))
}

/// A score that the player is sure of if she starts, and one if she does not. It is twice the number of her
/// moves, less the weight of the cells that she does not cover.
#[inline(never)]
fn scores<B: Bits>(Board { frame, layers: [empty] }: &Board<B, 1>, player: Player) -> [i32; 2] {
    with_lines(
        *frame,
        player,
        #[inline(always)]
        |along, across| scores_along(empty, along, across),
    )
}

#[inline(always)]
fn scores_along<B: Bits>(empty: &B, along: &Lines<B>, across: &Lines<B>) -> [i32; 2] {
    let theirs = across.within(empty);
    let exposed = across.cells(&theirs);
    let (firsts, lasts) =
        (theirs.without(&across.next(&theirs)), theirs.without(&across.previous(&theirs)));

    let safe = along.packed(&along.within(&empty.without(&exposed)));
    let near = along.packed(&along.within(&firsts));
    let taken = along.cells(&across.cells(&near));
    let clear = lasts.without(&across.meeting(&taken.or(&across.beside(&taken))));
    let protective = near.or(&along.packed(&along.within(&clear)));
    let tops = across.cells(&protective);
    let taken = along.cells(&tops.or(&safe));
    let vulnerable = along.packed(&along.within(&empty.without(&taken)));
    let linked = vulnerable.and(&along.meeting(&across.beside(&along.cells(&vulnerable))));
    let areas = taken.or(&along.cells(&vulnerable));

    // The cells of weight at least 1, and those of weight 2.
    let packed = across.packed(&theirs);
    let ends = exposed.without(&across.cells(&packed));
    let odd = across.spread(ends, theirs.clone(), 1, B::lowered);
    let pairs = across.cells(&firsts.and(&lasts));
    let spared = pairs.without(&areas).and(&across.beside(&areas));
    let heavy = across.next(&packed).and(&odd).or(&across.beside(&spared).and(&pairs));
    let weighty = exposed.without(&odd).without(&spared).or(&heavy);

    let spare = weighty.without(&areas).without(&across.beside(&areas));
    let before = along.previous(&safe).and(&spare);
    let after = along.next(&along.next(&safe.without(&along.next(&before)))).and(&spare);
    let extras = before.or(&after);
    let extras = extras.without(&across.beside(&extras));
    let sure = 2 * count(&safe) - count(&weighty) - count(&heavy)
        + count(&extras) / 2
        + count(&extras.and(&heavy)) / 2;

    // The dominoes whose prizes are at least 3, 4, 5 and 6.
    let askew = along.beside(&across.beside(&tops));
    let both = along.within(&weighty);
    let prizes = [
        along.meeting(&weighty).without(&askew).or(&both),
        both.or(&along.meeting(&heavy)).without(&askew),
        both.and(&along.meeting(&heavy)).without(&askew),
        along.within(&heavy).without(&askew),
    ];
    let (squares, lone) = (count(&protective) as u32, vulnerable.without(&linked));
    let all = [squares + lone.count(), linked.count()];
    let is_uneven = !all[0].is_multiple_of(2) && !all[1].is_multiple_of(3);
    // What she takes if she starts with a lone area, if she starts with a linked one, and if she waits.
    let mut gains = [squares.div_ceil(2), squares / 2, squares / 2].map(|gain| 2 * gain);
    let mut add = |times: u32, [lone, linked]: [u32; 2]| {
        gains[0] += times * (lone.div_ceil(2) + linked / 3);
        gains[1] += times * (lone / 2 + linked.div_ceil(3));
        gains[2] +=
            times * (lone / 2 + linked / 3 + u32::from(is_uneven & ([lone, linked] == all)));
    };
    add(2, all);
    for prized in &prizes {
        add(1, [squares + lone.and(prized).count(), linked.and(prized).count()]);
    }
    [gains[0].max(gains[1]), gains[2]].map(|gain| sure + gain as i32)
}

/// The weights were fitted to the sizes of searches on random boards.
#[inline]
pub fn heuristic<B: Bits>(board: &Board<B, 1>, player: Player) -> i32 {
    const OWN: [i32; 6] = [8, 12, 3, 3, 3, 0];
    const OTHERS: [i32; 6] = [-6, -8, -2, -4, -6, -4];
    let [empty] = &board.layers;
    with_lines(
        board.frame,
        player,
        #[inline(always)]
        |along, across| assets(empty, along, across, OWN) + assets(empty, across, along, OTHERS),
    )
}

#[inline(always)]
fn assets<B: Bits>(empty: &B, along: &Lines<B>, across: &Lines<B>, weights: [i32; 6]) -> i32 {
    let (own, theirs) = (along.within(empty), across.within(empty));
    let private = empty.without(&across.cells(&theirs));
    let protective = protective(&theirs, along, across);
    let assets = [
        along.packed(&own),
        along.packed(&along.within(&private)),
        private.and(&along.cells(&own)),
        along.cells(&own),
        if weights[5] == 0 { along.packed(&protective) } else { protective },
        along.within(&own),
    ];
    assets.iter().zip(weights).map(|(cells, weight)| weight * count(cells)).sum()
}
