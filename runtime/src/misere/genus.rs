//! The genus of an impartial game G: its Grundy value, with the misère nim values of G, G + ∗2,
//! G + ∗2 + ∗2, … as exponents (*Winning Ways*, chapter 13).

use std::fmt;

use rustc_hash::FxHashMap;

use super::impartial::{Simplest, nim_heaps, with_simplest};
use crate::{Budget, Form, Host, Result};

#[derive(Clone)]
pub struct Genus {
    grundy: usize,
    /// As few as it takes for the last two to repeat for ever.
    exponents: Vec<usize>,
}

pub fn genus(host: &mut dyn Host, game: Form) -> Result<Genus> {
    if let Some(heaps) = nim_heaps(host, game)? {
        return Ok(Genus::of_nim(&heaps));
    }
    with_simplest(host, game, |host, simplest, root| {
        Ok(genera(simplest, root, host.budget())?[&root].clone())
    })
}

/// Whether every follower of the misère canonical form has the genus of a Nim position.
pub fn is_tame(host: &mut dyn Host, game: Form) -> Result<bool> {
    if nim_heaps(host, game)?.is_some() {
        return Ok(true);
    }
    let is_of_nim =
        |genus: &Genus| genus.nim_value() == genus.grundy || genus.nim_value() + genus.grundy == 1;
    with_simplest(host, game, |host, simplest, root| {
        Ok(genera(simplest, root, host.budget())?.values().all(is_of_nim))
    })
}

fn genera(simplest: &Simplest, root: usize, budget: &Budget) -> Result<FxHashMap<usize, Genus>> {
    let mut genera = FxHashMap::default();
    for game in simplest.followers(root) {
        budget.tick()?;
        let genus = Genus::with_options(
            &simplest.games[game].iter().map(|option| &genera[option]).collect::<Vec<_>>(),
        );
        genera.insert(game, genus);
    }
    Ok(genera)
}

impl Genus {
    /// By Bouton's theorem, only a position with no heap above 1 differs from normal play.
    fn of_nim(heaps: &[usize]) -> Self {
        let grundy = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let exponents = match heaps.iter().all(|&heap| heap <= 1) {
            true => vec![grundy ^ 1, grundy ^ 2, grundy],
            false => vec![grundy, grundy ^ 2],
        };
        Self { grundy, exponents }
    }

    /// The n for which the second player wins G + ∗n.
    pub fn nim_value(&self) -> usize {
        self.exponents[0]
    }

    fn exponent(&self, index: usize) -> usize {
        let repeating = self.exponents.len() - 2;
        self.exponents[if index < repeating { index } else { repeating + (index - repeating) % 2 }]
    }

    /// A move in one ∗2 leaves one fewer of them, with or without a ∗, which flips the last bit.
    fn with_options(options: &[&Self]) -> Self {
        let first = if options.is_empty() {
            1
        } else {
            mex(options.iter().map(|option| option.nim_value()))
        };
        let settled = options.iter().map(|option| option.exponents.len()).max().unwrap_or(0);
        let mut exponents = vec![first];
        let repeats = |exponents: &[usize]| matches!(exponents, [.., a, _, c] if a == c);
        while exponents.len() <= settled + 1 || !repeats(&exponents) {
            let (index, last) = (exponents.len(), exponents[exponents.len() - 1]);
            exponents.push(mex(options
                .iter()
                .map(|option| option.exponent(index))
                .chain([last, last ^ 1])));
        }
        while repeats(&exponents) {
            exponents.pop();
        }
        Self { grundy: mex(options.iter().map(|option| option.grundy)), exponents }
    }
}

pub(super) fn mex(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.dedup();
    values.iter().enumerate().take_while(|&(index, &value)| index == value).count()
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^", self.grundy)?;
        self.exponents
            .iter()
            .try_for_each(|n| if *n < 10 { write!(f, "{n}") } else { write!(f, "({n})") })
    }
}
