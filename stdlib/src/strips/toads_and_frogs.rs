//! Toads and Frogs (*Winning Ways*, chapter 1), and its backsliding version (chapter 11).
//!
//! Left's toads go right and Right's frogs go left, by a step into an empty cell or by a jump over
//! one opposing piece into an empty cell.

use std::marker::PhantomData;

use cgt_runtime::Player::{self, Left, Right};
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Form, Host, Result, Store};

use super::strip::Strip;
use super::{draw_row, read_row, row_text};
use crate::board::Grid;
use crate::board::bits::{Bits, Wide, Word};

/// It is played in the least word that leaves its highest bit free.
pub fn toads_and_frogs(store: &mut Store, strip: &Grid) -> Result<Form> {
    fn start<C: Bits>(store: &mut Store, row: &[u8]) -> Result<Form> {
        position(store, &ToadsAndFrogs::<C>(PhantomData), Strip::new(row))
    }
    match read_row(strip, "tf.")? {
        row if row.len() < 32 => start::<Word<u32>>(store, &row),
        row if row.len() < 128 => start::<Word<u128>>(store, &row),
        row => start::<Wide>(store, &row),
    }
}

pub fn backsliding_toads_and_frogs(store: &mut Store, strip: &Grid) -> Result<Form> {
    position(store, &Backsliding, Strip::new(&read_row(strip, "tf.")?))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ToadsAndFrogs<C>(PhantomData<C>);

impl<C: Bits> Ruleset for ToadsAndFrogs<C> {
    type Position = Strip<C>;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        _: &mut dyn Host,
        strip: &Strip<C>,
        player: Player,
        options: &mut Vec<Strip<C>>,
    ) -> Result<()> {
        options.extend(strip.slides(player, player));
        options.extend(strip.jumps(player));
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, strip: &Strip<C>, page: &mut Page) -> Result<()> {
        page.push(&row_text("toads_and_frogs", &strip.row()));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, strip: &Strip<C>) -> Result<Option<Diagram>> {
        Ok(draw_row(&strip.row()))
    }

    fn split(
        &self,
        host: &mut dyn Host,
        strip: &Strip<C>,
        parts: &mut Vec<Strip<C>>,
    ) -> Result<()> {
        let budget = host.budget();
        let mut keep = |part: Strip<C>| {
            if !part.occupied().is_empty() {
                parts.push(part);
            }
        };
        let mut rest = strip.clone();
        while let Some(jam) = last_jam(&rest) {
            budget.tick()?;
            keep(rest.slice(jam.end..rest.length));
            rest = rest.slice(0..jam.start);
        }
        keep(rest);
        Ok(())
    }

    /// Erickson's finished toads formula: a toad with only n empty cells ahead of it is worth n, and
    /// can be taken out together with its cell. The same goes for a frog.
    fn reduce(
        &self,
        host: &mut dyn Host,
        strip: &Strip<C>,
        parts: &mut Vec<Strip<C>>,
    ) -> Result<()> {
        let mut rest = strip.clone();
        for player in Player::BOTH {
            while rest.of(Left).end() > rest.of(Right).end() {
                let cell = rest.of(Left).end() - 1;
                let finished = rest.slice(cell..rest.length);
                parts.push(if player == Left { finished } else { finished.negative() });
                rest.pieces[Left] = rest.of(Left).without(&C::single(cell));
                rest.length -= 1;
            }
            rest = rest.negative();
        }
        self.split(host, &rest, parts)
    }

    fn key(&self, _: &mut dyn Host, part: Strip<C>) -> Result<(Strip<C>, Player)> {
        Ok(part.key())
    }

    /// Once every frog has passed every toad, each piece has one move for each empty cell ahead.
    fn shortcut(&self, host: &mut dyn Host, strip: &Strip<C>) -> Result<Option<Game>> {
        if strip.of(Left).meets(&C::below(strip.of(Right).end())) {
            return Ok(None);
        }
        let steps = |pieces: &C| -> i64 {
            (1..)
                .zip(pieces.clone().downwards())
                .map(|(rank, cell)| i64::from(strip.length - rank - cell))
                .sum()
        };
        let lead = steps(strip.of(Left)) - steps(strip.negative().of(Left));
        host.store().games.integer(lead).map(Some)
    }
}

/// The rightmost jam: a run of pieces that starts with two toads and ends with two frogs, where an
/// end of the strip stands in for any of the four. Nothing in a jam can move, and nothing can pass it.
#[inline]
fn last_jam<C: Bits>(strip: &Strip<C>) -> Option<std::ops::Range<u32>> {
    let (first, last) = (C::single(0), C::single(strip.length.checked_sub(1)?));
    let (toads, frogs, occupied) = (strip.of(Left), strip.of(Right), strip.occupied());
    let starts = toads.and(&toads.lowered(1).or(&last)).or(&occupied.and(&first));
    let ends = frogs.and(&frogs.raised(1).or(&first)).or(&last);
    // The carry of an addition runs from each start to the end of its run of pieces.
    let reached = occupied.without(&occupied.plus(&starts)).or(&starts);
    let end = ends.and(&reached).end();
    (end > 0).then(|| C::below(end).without(&reached).end()..end)
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Backsliding;

impl Ruleset for Backsliding {
    type Position = Strip<Wide>;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn may_loop(&self) -> bool {
        true
    }

    fn moves(
        &self,
        _: &mut dyn Host,
        strip: &Self::Position,
        player: Player,
        options: &mut Vec<Self::Position>,
    ) -> Result<()> {
        options.extend(strip.slides(player, player));
        options.extend(strip.jumps(player));
        options.extend(strip.slides(player, player.opponent()));
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, strip: &Self::Position, page: &mut Page) -> Result<()> {
        page.push(&row_text("backsliding_toads_and_frogs", &strip.row()));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, strip: &Self::Position) -> Result<Option<Diagram>> {
        Ok(draw_row(&strip.row()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::assert_agrees;
    use crate::strips::all_rows;

    #[test]
    fn jams_and_mirrors_agree_with_plain_play() {
        for row in all_rows(b"tf.", 6).chain(all_rows(b"tf.", 9).step_by(97)) {
            assert_agrees(&ToadsAndFrogs::<Word<u32>>(PhantomData), &Strip::new(&row));
        }
        for row in all_rows(b"tf.", 9).step_by(499) {
            assert_agrees(&ToadsAndFrogs::<Word<u128>>(PhantomData), &Strip::new(&row));
            assert_agrees(&ToadsAndFrogs::<Wide>(PhantomData), &Strip::new(&row));
        }
    }
}
