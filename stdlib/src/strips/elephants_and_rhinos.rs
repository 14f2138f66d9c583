//! Elephants and Rhinos (*Lessons in Play*): Toads and Frogs without the jumps.

use std::marker::PhantomData;

use cgt_runtime::Player::{self, Left, Right};
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Options, Page};
use cgt_runtime::{Form, Host, Result, Store};

use super::strip::Strip;
use super::{draw_row, read_row, row_text};
use crate::board::Grid;
use crate::board::bits::{Bits, Wide, Word};

pub fn elephants_and_rhinos(store: &mut Store, strip: &Grid) -> Result<Form> {
    fn start<C: Bits>(store: &mut Store, row: &[u8]) -> Result<Form> {
        position(store, &ElephantsAndRhinos::<C>(PhantomData), Strip::new(row))
    }
    match read_row(strip, "tf.")? {
        row if row.len() < 64 => start::<Word>(store, &row),
        row => start::<Wide>(store, &row),
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ElephantsAndRhinos<C>(PhantomData<C>);

impl<C: Bits> Ruleset for ElephantsAndRhinos<C> {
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
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, strip: &Strip<C>, page: &mut Page) -> Result<()> {
        page.push(&row_text("elephants_and_rhinos", &strip.row()));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, strip: &Strip<C>) -> Result<Option<Diagram>> {
        Ok(draw_row(&strip.row()))
    }

    /// A rhino and an elephant that stand back to back never meet.
    fn split(
        &self,
        host: &mut dyn Host,
        strip: &Strip<C>,
        parts: &mut Vec<Strip<C>>,
    ) -> Result<()> {
        let budget = host.budget();
        let (mut end, mut elephant) = (strip.length, None);
        for cell in strip.occupied().downwards() {
            budget.tick()?;
            if strip.pieces[Left].has(cell) {
                elephant = Some(cell);
            } else if let Some(start) = elephant.take() {
                parts.push(strip.slice(start..end));
                end = cell + 1;
            }
        }
        parts.push(strip.slice(0..end));
        Ok(())
    }

    fn key(&self, _: &mut dyn Host, part: Strip<C>) -> Result<(Strip<C>, Player)> {
        Ok(part.key())
    }

    fn size(&self, strip: &Strip<C>) -> Option<u32> {
        Some(strip.length)
    }

    /// A part is two herds that face each other over a gap. Closing up behind a leader is a free
    /// move, and a leader's step into the gap gives one more to each of her followers.
    fn shortcut(&self, host: &mut dyn Host, part: &Strip<C>) -> Result<Option<Game>> {
        let store = host.store();
        let herds = [part.of(Left).clone(), part.negative().of(Left).clone()];
        let gap = part.length - herds[Left].end() - herds[Right].end();
        let sizes = herds.each_ref().map(|herd| i64::from(herd.count()));
        let closing_up = |herd: &C| -> i64 {
            (1..)
                .zip(herd.clone().downwards())
                .map(|(rank, cell)| i64::from(herd.end() - rank - cell))
                .sum()
        };
        let free = closing_up(&herds[Left]) - closing_up(&herds[Right]);
        let mut contest = Game::ZERO;
        for _ in 0..gap {
            store.budget().tick()?;
            let games = &mut store.games;
            let mut sides = <[Options; 2]>::default();
            for player in Player::BOTH.into_iter().filter(|&player| sizes[player] > 0) {
                let gain = games.integer(player.sign() * (sizes[player] - 1))?;
                sides[player].push(games.add(contest, gain)?);
            }
            contest = games.braces(sides)?;
        }
        let games = &mut store.games;
        let free = games.integer(free)?;
        games.add(free, contest).map(Some)
    }
}

#[cfg(test)]
#[test]
fn herds_agree_with_plain_play() {
    for row in super::all_rows(b"tf.", 5).chain(super::all_rows(b"tf.", 9).step_by(97)) {
        crate::plain::assert_agrees(&ElephantsAndRhinos::<Word>(PhantomData), &Strip::new(&row));
        crate::plain::assert_agrees(&ElephantsAndRhinos::<Wide>(PhantomData), &Strip::new(&row));
    }
}
