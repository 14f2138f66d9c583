//! Cutcake and Maundy Cake (*Winning Ways*, chapter 2), whose values are all integers.
//!
//! A cake is a rectangle of squares. Left cuts one between its columns, and Right between its rows.

use az::StrictAs;
use cgt_runtime::Player::{self, Left, Right};
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Budget, Form, Host, Result, Store};

use super::afford;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cutting {
    InTwo,
    Equally,
}

/// The length that each player cuts: the number of columns, then of rows.
type Cake = [u64; 2];

impl Cutting {
    /// Neither length is 0.
    pub fn start(self, store: &mut Store, rows: u64, columns: u64) -> Result<Form> {
        position(store, &self, vec![[columns, rows]])
    }

    /// The ways to cut a length into pieces.
    fn cuts(self, length: u64) -> Vec<Vec<u64>> {
        let cut = |piece| match self {
            Self::InTwo => Some(vec![piece, length - piece]),
            Self::Equally => length
                .is_multiple_of(piece)
                .then(|| vec![piece; (length / piece).strict_as::<usize>()]),
        };
        (1..=length / 2).filter_map(cut).collect()
    }
}

impl Ruleset for Cutting {
    type Position = Vec<Cake>;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        cakes: &Vec<Cake>,
        player: Player,
        options: &mut Vec<Vec<Cake>>,
    ) -> Result<()> {
        afford(host.budget(), cakes.iter().map(|cake| cake[player]).sum(), 2 * cakes.len())?;
        for (index, cake) in cakes.iter().enumerate() {
            for lengths in self.cuts(cake[player]) {
                let pieces =
                    lengths.iter().map(|&length| player.arrange(length, cake[player.opponent()]));
                let mut option = cakes.clone();
                option.splice(index..=index, pieces);
                options.push(option);
            }
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, cakes: &Vec<Cake>, page: &mut Page) -> Result<()> {
        let name = if *self == Self::InTwo { "cutcake" } else { "maundy_cake" };
        let calls: Vec<_> =
            cakes.iter().map(|[columns, rows]| format!("{name}({rows}, {columns})")).collect();
        let sum = calls.join(" + ");
        page.push(&if calls.len() > 1 { format!("({sum})") } else { sum });
        Ok(())
    }

    fn split(&self, _: &mut dyn Host, cakes: &Vec<Cake>, parts: &mut Vec<Vec<Cake>>) -> Result<()> {
        parts.extend(cakes.iter().map(|&cake| vec![cake]));
        Ok(())
    }

    /// Both lengths shrink in step, until one is 1. In Cutcake they are halved, and the other then
    /// gives its owner one move less than itself. In Maundy Cake they lose their least prime factors,
    /// and the other then gives the sum of the lengths that it has still to pass through.
    fn shortcut(&self, host: &mut dyn Host, part: &Vec<Cake>) -> Result<Option<Game>> {
        let cake = part[0];
        let moves = match self {
            Self::InTwo => cake.map(|length| (length >> cake[Left].min(cake[Right]).ilog2()) - 1),
            Self::Equally => {
                let chains = Player::try_both(|player| divisor_chain(host.budget(), cake[player]))?;
                let shared = chains[Left].len().min(chains[Right].len());
                chains.map(|chain| chain[shared..].iter().sum())
            }
        };
        host.store().games.integer(moves[Left] as i64 - moves[Right] as i64).map(Some)
    }
}

/// The results of dividing again and again by the least prime factor.
fn divisor_chain(budget: &Budget, mut length: u64) -> Result<Vec<u64>> {
    let (mut chain, mut factor) = (Vec::new(), 2);
    while length > 1 {
        budget.tick()?;
        if length.is_multiple_of(factor) {
            length /= factor;
            chain.push(length);
        } else {
            factor = if factor * factor > length { length } else { factor + 1 };
        }
    }
    Ok(chain)
}

#[cfg(test)]
#[test]
fn formulas_agree_with_plain_play() {
    for cake in (1..=12).flat_map(|columns| (1..=12 / columns).map(move |rows| [columns, rows])) {
        crate::plain::assert_agrees(&Cutting::InTwo, &vec![cake]);
        crate::plain::assert_agrees(&Cutting::Equally, &vec![cake]);
    }
}
