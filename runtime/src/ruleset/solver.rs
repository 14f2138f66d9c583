//! The value of a position: the sum of its parts, each of which is solved once.
//!
//! Threads go through the same position. Each puts off a part that another is solving, and if it has to come back
//! to it, shares out the options of that part in the same way.

use std::cell::RefCell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::values::{Entry, Solved};
use super::{Ruleset, table};
use crate::form::Aspect;
use crate::short::{Game, Options};
use crate::store::budget::descend;
use crate::store::concurrent::full;
use crate::{Cause, Host, Player, Result, Store};

/// Fewer positions than this are not worth starting threads for.
const POSITIONS_ALONE: u64 = 1 << 10;

/// So many unsolved summands are solved from the smallest up. The recursion then stays shallow, and little is
/// lost when it has to start again.
const MANY_SUMMANDS: usize = 32;

pub(crate) type Table<R> = Rc<RefCell<Solved<R>>>;

/// The value of a position, or `None` if it is loopy.
pub fn value<R: Ruleset>(
    host: &mut dyn Host,
    rules: &R,
    position: &R::Position,
) -> Result<Option<Game>> {
    value_of_version(host, rules, position, false)
}

/// With `is_merged`, either player may make any move, as in the impartial version.
pub(super) fn value_of_version<R: Ruleset>(
    host: &mut dyn Host,
    rules: &R,
    position: &R::Position,
    is_merged: bool,
) -> Result<Option<Game>> {
    let mut solver = Solver::new(host, rules, is_merged);
    let pure = R::PURE.filter(|_| host.budget().threads() > 1);
    solver.alone = pure.as_ref().map(|_| POSITIONS_ALONE);
    match (solver.run(host, position), pure) {
        (Err(error), Some(pure)) if error.cause() == Cause::Full => {
            let (own_rules, own_position) = ((pure.rules)(rules), (pure.position)(position));
            // The first thread meets any fault for itself.
            let help = |store: &mut Store| {
                _ = Solver::new(store, &own_rules(), is_merged).run(store, &own_position());
            };
            solver.alone = None;
            Store::with_helpers(host, &help, &mut |host| solver.run(host, position))
        }
        (value, _) => value,
    }
}

struct Solver<'a, R: Ruleset> {
    rules: &'a R,
    is_merged: bool,
    table: Table<R>,
    /// How many more positions are played before it stops for threads to be started, if there can be any.
    alone: Option<u64>,
    /// Room for the rules to write in.
    options: Vec<R::Position>,
    parts: Vec<R::Position>,
    /// The parts of the options that are being evaluated, at every level.
    summands: Vec<Summand<R::Position>>,
}

struct Summand<P> {
    key: P,
    sign: Player,
    /// The index of the value that it adds to.
    option: u32,
    entry: Entry,
}

impl<'a, R: Ruleset> Solver<'a, R> {
    fn new(host: &mut dyn Host, rules: &'a R, is_merged: bool) -> Self {
        let table = table(&mut host.store().games, rules);
        let (options, parts, summands) = Default::default();
        Self { rules, is_merged, table, alone: None, options, parts, summands }
    }

    fn run(&mut self, host: &mut dyn Host, position: &R::Position) -> Result<Option<Game>> {
        (self.options, self.parts, self.summands) =
            (vec![position.clone()], Vec::new(), Vec::new());
        let mut values = Options::new();
        Ok(self.evaluate_options(host, &mut values)?.then(|| values[0]))
    }

    /// Turns `self.options` into values, and says whether all of them are loopfree.
    #[inline(never)]
    fn evaluate_options(&mut self, host: &mut dyn Host, values: &mut Options) -> Result<bool> {
        let floor = self.summands.len();
        values.resize(self.options.len(), Game::ZERO);
        self.list_summands(host, values)?;
        let (table, games) = (self.table.borrow(), &host.store().games);
        let mut is_solved = true;
        for summand in &mut self.summands[floor..] {
            summand.entry = table.0[usize::from(self.is_merged)].get(&summand.key);
            summand.entry.value().inspect(|&value| games.prefetch(value));
            is_solved &= summand.entry.is_solved();
        }
        drop(table);
        if !is_solved && !self.solve_summands(host, floor)? {
            return Ok(false);
        }
        let games = &mut host.store().games;
        // Most options have one part or two. The look-ups for all the second parts wait for memory together.
        for summand in &mut self.summands[floor..] {
            let Some(value) = summand.entry.value() else { return Ok(false) };
            let (value, sum) =
                (games.signed(summand.sign, value)?, &mut values[summand.option as usize]);
            if *sum == Game::ZERO {
                (*sum, summand.entry) = (value, Entry::solved(Some(Game::ZERO)));
                games.prefetch(value);
            } else {
                summand.entry = Entry::solved(Some(value));
                games.prefetch_sum(*sum, value);
            }
        }
        for Summand { option, entry, .. } in self.summands.drain(floor..) {
            if let Some(value) = entry.value().filter(|&value| value != Game::ZERO) {
                values[option as usize] = games.add(values[option as usize], value)?;
            }
        }
        Ok(true)
    }

    /// Splits `self.options` into summands, but for any that are found in the table as they are.
    #[inline(always)]
    fn list_summands(&mut self, host: &mut dyn Host, values: &mut [Game]) -> Result<()> {
        let (version, entry) = (usize::from(self.is_merged), Entry::UNSOLVED);
        if self.rules.is_atomic() {
            let table = &self.table.borrow().0[version];
            for ((option, key), value) in (0..).zip(self.options.drain(..)).zip(values) {
                match table.get(&key).value() {
                    Some(known) => *value = known,
                    None => self.summands.push(Summand { key, sign: Player::Left, option, entry }),
                }
            }
        }
        for (option, position) in (0..).zip(self.options.drain(..)) {
            host.budget().tick()?;
            if self.is_merged {
                split_form(self.rules, host, &position, &mut self.parts)?;
            } else {
                self.rules.reduce(host, &position, &mut self.parts)?;
            }
            while let Some(part) = self.parts.pop() {
                let (key, sign) = if R::IS_KEY_COSTLY {
                    (part, Player::Left)
                } else {
                    self.rules.key(host, part)?
                };
                self.table.borrow().0[version].prefetch(&key);
                self.summands.push(Summand { key, sign, option, entry });
            }
        }
        Ok(())
    }

    /// Solves the summands from `floor` on, and says whether all of them are loopfree.
    #[inline(never)]
    fn solve_summands(&mut self, host: &mut dyn Host, floor: usize) -> Result<bool> {
        let (thread, mut unsolved) =
            (host.store().games.thread(), SmallVec::<[(u32, usize); 16]>::new());
        let places = (floor..self.summands.len())
            .rev()
            .filter(|&index| !self.summands[index].entry.is_solved());
        unsolved.extend(places.map(|index| (0, index)));
        if unsolved.len() > MANY_SUMMANDS {
            unsolved
                .iter_mut()
                .for_each(|it| it.0 = self.rules.size(&self.summands[it.1].key).unwrap_or(0));
            unsolved.sort_by_key(|&(size, _)| size);
        } else if thread.is_some_and(|thread| thread % 2 == 1) {
            // That keeps half of the threads out of the way of the others.
            unsolved.reverse();
        }
        for may_wait in [true, false].into_iter().skip(usize::from(thread.is_none())) {
            for &(_, index) in &unsolved {
                let summand = &mut self.summands[index];
                if summand.entry.is_solved() {
                    continue;
                }
                summand.entry =
                    self.table.borrow().0[usize::from(self.is_merged)].get(&summand.key);
                if !summand.entry.is_solved() {
                    let (key, entry) = (summand.key.clone(), summand.entry);
                    self.summands[index].entry = self.solve(host, &key, entry, may_wait)?;
                }
                if self.summands[index].entry == Entry::solved(None) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// `known` is what the table has just said. With `may_wait`, a key that another thread is solving is left unsolved.
    fn solve(
        &mut self,
        host: &mut dyn Host,
        key: &R::Position,
        known: Entry,
        may_wait: bool,
    ) -> Result<Entry> {
        let (version, games) = (usize::from(self.is_merged), &mut host.store().games);
        let thread = games.thread().unwrap_or(0);
        if known.has(thread) {
            return Ok(Entry::solved(None));
        } else if known.is_solved() || may_wait && known != Entry::UNSOLVED {
            return Ok(known);
        }
        games.budget.gauge().count_position();
        games.mind_memory();
        let is_marked = self.rules.may_loop() || games.thread().is_some();
        if is_marked {
            self.table.borrow_mut().0[version].update(key, |entry| entry.toggled(thread))?;
        }
        let entry = descend(host, |host| self.afresh(host, key)).map(Entry::solved);
        let table = &mut self.table.borrow_mut().0[version];
        match entry {
            Ok(entry) => {
                table.update(key, |_| entry)?;
                table.largest = table.largest.max(self.rules.size(key).unwrap_or(0));
            }
            Err(_) if is_marked => table.update(key, |entry| entry.toggled(thread))?,
            Err(_) => {}
        }
        entry
    }

    fn afresh(&mut self, host: &mut dyn Host, key: &R::Position) -> Result<Option<Game>> {
        if R::IS_KEY_COSTLY
            && let (other, sign) = self.rules.key(host, key.clone())?
            && other != *key
        {
            let known = self.table.borrow().0[usize::from(self.is_merged)].get(&other);
            let value = self.solve(host, &other, known, false)?.value();
            return value.map(|value| host.store().games.signed(sign, value)).transpose();
        }
        if !self.is_merged
            && let Some(value) = self.rules.shortcut(host, key)?
        {
            return Ok(Some(value));
        }
        self.alone = self.alone.map(|left| left.checked_sub(1).ok_or_else(full)).transpose()?;
        let is_impartial = self.is_merged || self.rules.is_impartial(key);
        let mut left_count = 0;
        for player in Player::BOTH {
            if self.is_merged {
                moves_of(self.rules, host, key, player, &mut self.options)?;
            } else if player == Player::Left || !is_impartial {
                self.rules.useful_moves(host, key, player, &mut self.options)?;
            }
            if player == Player::Left || is_impartial {
                left_count = self.options.len();
            }
        }
        let mut left = Options::new();
        if !self.evaluate_options(host, &mut left)? {
            return Ok(None);
        }
        if is_impartial && let Some(value) = host.store().games.mex(&left)? {
            return Ok(Some(value));
        }
        let right = Options::from_slice(&left[if is_impartial { 0 } else { left_count }..]);
        left.truncate(left_count);
        host.store().games.braces([left, right]).map(Some)
    }
}

/// The parts of a position, for a question that reads its game tree. There is one copy of the code for all such questions.
#[inline(never)]
pub(super) fn split_form<R: Ruleset>(
    rules: &R,
    host: &mut dyn Host,
    position: &R::Position,
    parts: &mut Vec<R::Position>,
) -> Result<()> {
    rules.confirm(host, position, Aspect::Form)?;
    rules.split(host, position, parts)
}

/// All of a player's moves, likewise.
#[inline(never)]
pub(super) fn moves_of<R: Ruleset>(
    rules: &R,
    host: &mut dyn Host,
    position: &R::Position,
    player: Player,
    options: &mut Vec<R::Position>,
) -> Result<()> {
    rules.moves(host, position, player, options)
}
