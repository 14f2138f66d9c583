//! What has been worked out about each ruleset.
//!
//! A table is only a cache, and may be shed whenever no work in progress holds it.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Ruleset;
use crate::short::Games;
use crate::store::Cache;
use crate::store::concurrent::Shared;

/// A new ruleset looks back over so many others. Every second one looks twice as far, every fourth
/// four times as far, and so on, which reaches them all without taking quadratic time.
const LOOK_BACK: usize = 16;

/// Threads share the tables that are in use, and those of so many of the latest rulesets of each type.
const LATEST: usize = 4;

/// A table of type `T` for each ruleset, oldest first.
struct Tables<R, T>(IndexMap<R, Rc<RefCell<T>>, FxBuildHasher>);

impl<R, T> Default for Tables<R, T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<R: Ruleset, T: Cache> Cache for Tables<R, T> {
    fn bytes(&self) -> usize {
        let idle = self.0.values().filter(|table| Rc::strong_count(table) == 1);
        idle.map(|table| size_of::<(R, T)>() + table.borrow().bytes()).sum()
    }

    fn shed(&mut self) {
        self.0.retain(|_, table| Rc::strong_count(table) > 1);
    }

    fn share(&mut self) -> Option<Shared<Box<dyn Cache>>> {
        let (share, mut tables) = (R::PURE?.rules, Vec::new());
        for (age, (rules, table)) in self.0.iter().rev().enumerate() {
            if age < LATEST || Rc::strong_count(table) > 1 {
                tables.push((share(rules), table.try_borrow_mut().ok()?.share()?));
            }
        }
        Some(Box::new(move || {
            let tables = tables.iter().rev().filter_map(|(rules, table)| {
                let table = (table() as Box<dyn Any>).downcast().ok()?;
                Some((rules(), Rc::new(RefCell::new(*table))))
            });
            Box::new(Self(tables.collect()))
        }))
    }
}

/// The table of type `T` for these rules. The first request empties the idle tables of the rulesets
/// that they [supersede](Ruleset::supersedes). Those stay listed, so that two rulesets that are both
/// still in use do not keep emptying each other's.
pub fn table<R: Ruleset, T: Cache + Default>(games: &mut Games, rules: &R) -> Rc<RefCell<T>> {
    let Tables::<R, T>(tables) = games.cache();
    if let Some(table) = tables.get(rules) {
        return table.clone();
    }
    let reach = LOOK_BACK << (tables.len() + 1).trailing_zeros();
    for (older, table) in tables.iter_mut().rev().take(reach) {
        if let Some(idle) = Rc::get_mut(table).filter(|_| rules.supersedes(older)) {
            idle.take();
        }
    }
    tables.entry(rules.clone()).or_default().clone()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::solver::Table;
    use crate::ruleset::value;
    use crate::short::{Game, Page};
    use crate::{Host, Player, Result, Store};

    /// Takes one or two counters from a heap, and a heap of 100 may stay as it is.
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Take {
        edition: u32,
        /// The heap whose moves clear every cache.
        clears_at: u32,
    }

    impl Ruleset for Take {
        type Position = u32;

        fn may_loop(&self) -> bool {
            true
        }

        fn moves(&self, host: &mut dyn Host, &n: &u32, _: Player, to: &mut Vec<u32>) -> Result<()> {
            if n == self.clears_at {
                host.store().games.clear_caches();
            }
            to.extend((n.saturating_sub(2)..n).chain((n == 100).then_some(n)));
            Ok(())
        }

        fn write(&self, _: &mut dyn Host, _: &u32, _: &mut Page) -> Result<()> {
            Ok(())
        }

        fn supersedes(&self, _: &Self) -> bool {
            true
        }
    }

    #[test]
    fn a_new_ruleset_frees_the_tables_that_it_supersedes_once() {
        let store = &mut Store::default();
        let all = Vec::from_iter((0..40).map(|edition| Take { edition, clears_at: u32::MAX }));
        let mut solve_all = || -> usize {
            for rules in &all {
                assert_eq!(value(store, rules, &49).unwrap(), Some(Game::STAR));
            }
            let tables = all.iter().map(|rules| -> Table<Take> { table(&mut store.games, rules) });
            tables.map(|table| table.borrow().0[0].insertions).sum()
        };
        assert_eq!([solve_all(), solve_all()], [50, 40 * 50]);
    }

    #[test]
    fn values_stay_right_when_caches_are_shed_in_the_middle_of_the_work() {
        for clears_at in [0, 20, 49, 100, 101] {
            let (store, rules) = (&mut Store::default(), Take { edition: 0, clears_at });
            let values = [102, 49, 48, 100].map(|heap| value(store, &rules, &heap).unwrap());
            assert_eq!(values, [None, Some(Game::STAR), Some(Game::ZERO), None]);
        }
    }
}
