//! Canonical forms of impartial games in misère play (Conway, *On Numbers and Games*, chapter 12).
//!
//! G simplifies to H if G has all the options of H, and each of its others has a move to H; but if H
//! is 0, the first player must also win G. A form in which nothing simplifies is unique.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::require_impartial;
use crate::number::Number;
use crate::store::budget::descend;
use crate::{Error, Form, Host, Player, Result};

/// Canonical games, each the sorted list of its options. An option comes before its game.
#[derive(Default)]
pub(super) struct Simplest {
    pub games: IndexSet<Vec<usize>, FxBuildHasher>,
    pub first_player_wins: Vec<bool>,
    sums: FxHashMap<(usize, usize), usize>,
    /// `None` marks a form that is being simplified.
    of_form: FxHashMap<Form, Option<usize>>,
}
crate::cache!(Simplest, |it| 128 * it.games.len() + it.sums.bytes() + it.of_form.bytes());

/// The simplest form that equals an impartial game in misère play.
pub fn canonical(host: &mut dyn Host, game: Form) -> Result<Form> {
    if let Some(&[heap]) = nim_heaps(host, game)?.as_deref() {
        return Form::nimber(host.store(), Number::dyadic(heap as i128, 0));
    }
    with_simplest(host, game, |host, simplest, root| simplest.form(host, root))
}

/// The sizes of the components, if each is a Nim heap. Those need not be expanded.
pub(super) fn nim_heaps(host: &mut dyn Host, game: Form) -> Result<Option<Vec<usize>>> {
    require_impartial(host, game)?;
    let parts = game.components(host)?;
    Ok(parts.iter().map(|part| part.nim_heap(host.store())?.try_into().ok()).collect())
}

/// Works on the canonical form of an impartial game.
pub(super) fn with_simplest<T>(
    host: &mut dyn Host,
    game: Form,
    work: impl FnOnce(&mut dyn Host, &mut Simplest, usize) -> Result<T>,
) -> Result<T> {
    require_impartial(host, game)?;
    let mut simplest = std::mem::take(host.store().games.cache::<Simplest>());
    let result = simplest.of(host, game).and_then(|root| work(host, &mut simplest, root));
    *host.store().games.cache() = simplest;
    result
}

impl Simplest {
    /// The game and its followers, each after its options.
    pub fn followers(&self, root: usize) -> Vec<usize> {
        let mut seen = IndexSet::<usize, FxBuildHasher>::from_iter([root]);
        let mut next = 0;
        while let Some(&game) = seen.get_index(next) {
            seen.extend(&self.games[game]);
            next += 1;
        }
        seen.sort_unstable();
        seen.into_iter().collect()
    }

    pub fn form(&self, host: &mut dyn Host, root: usize) -> Result<Form> {
        let mut forms = FxHashMap::default();
        for game in self.followers(root) {
            host.budget().tick()?;
            let options: Vec<Form> = self.games[game].iter().map(|option| forms[option]).collect();
            forms.insert(game, Form::braces(host.store(), [options.clone(), options])?);
        }
        Ok(forms[&root])
    }

    pub fn of(&mut self, host: &mut dyn Host, game: Form) -> Result<usize> {
        let zero = self.with_options(Vec::new());
        game.components(host)?.into_iter().try_fold(zero, |sum, part| {
            let part = self.of_component(host, part)?;
            self.add(host, sum, part)
        })
    }

    fn of_component(&mut self, host: &mut dyn Host, part: Form) -> Result<usize> {
        if let Some(&known) = self.of_form.get(&part) {
            return known.ok_or_else(Error::loopy);
        }
        host.budget().gauge().count_position();
        self.of_form.insert(part, None);
        let options = descend(host, |host| {
            part.moves(host, Player::Left)?
                .into_iter()
                .map(|option| self.of(host, option))
                .collect::<Result<_>>()
        });
        self.of_form.remove(&part);
        let game = self.with_options(options?);
        self.of_form.insert(part, Some(game));
        Ok(game)
    }

    pub fn add(&mut self, host: &mut dyn Host, g: usize, h: usize) -> Result<usize> {
        let (g, h) = (g.min(h), g.max(h));
        if let Some(sum) = self.games[g].is_empty().then_some(h).or(self.sums.get(&(g, h)).copied())
        {
            return Ok(sum);
        }
        let pairs =
            self.games[g].iter().map(|&g| (g, h)).chain(self.games[h].iter().map(|&h| (g, h)));
        let pairs: Vec<_> = pairs.collect();
        let options = descend(host, |host| {
            pairs.into_iter().map(|(g, h)| self.add(host, g, h)).collect::<Result<_>>()
        })?;
        let sum = self.with_options(options);
        self.sums.insert((g, h), sum);
        Ok(sum)
    }

    pub fn with_options(&mut self, mut options: Vec<usize>) -> usize {
        options.sort_unstable();
        options.dedup();
        let wins =
            options.is_empty() || options.iter().any(|&option| !self.first_player_wins[option]);
        let has = |game: usize, option: &usize| self.games[game].binary_search(option).is_ok();
        let simplifies_to = |&simpler: &usize| {
            let kept = &self.games[simpler];
            (wins || !kept.is_empty())
                && kept.iter().all(|option| options.binary_search(option).is_ok())
                && options.iter().all(|option| has(simpler, option) || has(*option, &simpler))
        };
        // The newest option is not among those of the simpler game, if there is one, so it moves to it.
        let newest = options.last().map_or(&[][..], |&newest| &self.games[newest]);
        if let Some(simpler) = newest.iter().copied().find(simplifies_to) {
            return simpler;
        }
        let (game, is_new) = self.games.insert_full(options);
        self.first_player_wins.extend(is_new.then_some(wins));
        game
    }
}
