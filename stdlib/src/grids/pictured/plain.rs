//! Rules as pictures, applied to a grid letter by letter. This is their definition, and it gives
//! the options that a user sees.

use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::clicks::{Clicks, Ways, Written};
use cgt_runtime::ruleset::{Pure, Ruleset};
use cgt_runtime::short::Page;
use cgt_runtime::{Budget, Form, Host, Player, Result, Store};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::rule::{Cell, Rule};
use super::{Move, Pictured, compiled};
use crate::board::Grid;

impl Ruleset for Pictured {
    type Position = Grid;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn may_loop(&self) -> bool {
        self.0.may_loop
    }

    fn moves(
        &self,
        host: &mut dyn Host,
        grid: &Grid,
        player: Player,
        to: &mut Vec<Grid>,
    ) -> Result<()> {
        let budget = host.budget();
        for Move(steps) in &self.0.moves[player] {
            let mut reached = IndexSet::from([grid.clone()]);
            for rules in steps {
                for grid in std::mem::take(&mut reached) {
                    apply(rules, &grid, budget, &mut |result, _| {
                        reached.insert(result);
                        reached.len()
                    })?;
                }
            }
            to.extend(reached);
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, grid: &Grid, page: &mut Page) -> Result<()> {
        page.push(&format!("{}({:?})", self.0.name, grid.to_string()));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, grid: &Grid) -> Result<Option<Diagram>> {
        Ok(Some(grid.diagram()))
    }

    fn is_impartial(&self, _: &Grid) -> bool {
        self.0.is_impartial
    }

    fn clicks(
        &self,
        host: &mut dyn Host,
        grid: &Grid,
        player: Player,
        options: &[Grid],
    ) -> Result<Option<Ways>> {
        let places = FxHashMap::from_iter(options.iter().zip(0..));
        let ways = self.ways(host.budget(), grid, player)?.into_iter();
        Ok(Some(ways.map(|(option, clicks)| (places[&option], clicks)).collect()))
    }

    fn compiled(&self, store: &mut Store, grid: &Grid) -> Result<Option<Form>> {
        self.0.compiled.as_ref().map(|_| compiled::start(store, self, grid)).transpose()
    }
}

impl Pictured {
    /// Each way to make a move. A step that starts where the last one ended needs no second click there.
    fn ways(&self, budget: &Budget, grid: &Grid, player: Player) -> Result<Vec<(Grid, Clicks)>> {
        let mut ways = Vec::new();
        for Move(steps) in &self.0.moves[player] {
            let mut reached = IndexSet::from([(grid.clone(), Clicks::default())]);
            for rules in steps {
                for (grid, so_far) in std::mem::take(&mut reached) {
                    apply(rules, &grid, budget, &mut |result, written| {
                        let last = so_far.0.last().map_or(&[][..], Vec::as_slice);
                        let groups = Clicks::of_cells(written).0.into_iter();
                        let clicks = groups.fold(so_far.clone(), |clicks, group| {
                            clicks.then(group.into_iter().filter(|&spot| last != [spot]))
                        });
                        reached.insert((result, clicks));
                        reached.len()
                    })?;
                }
            }
            ways.extend(reached);
        }
        Ok(ways)
    }
}

/// Takes a result with what was written to make it, and says how many results it holds.
type Keep<'a> = &'a mut dyn FnMut(Grid, &[Written]) -> usize;

fn apply(rules: &[Rule], grid: &Grid, budget: &Budget, keep: Keep) -> Result<()> {
    rules.iter().try_for_each(|rule| apply_one(rule, grid, budget, keep))
}

fn apply_one(rule: &Rule, grid: &Grid, budget: &Budget, keep: Keep) -> Result<()> {
    let fits = |place: usize, cell: &Cell| cell.old.is_none_or(|old| grid.cells[place] == old);
    let mut attempt = |cells: &mut dyn Iterator<Item = (Option<usize>, Cell)>| {
        budget.tick()?;
        let placed = cells.map(|(place, cell)| Some((place.filter(|&it| fits(it, &cell))?, cell)));
        let Some(placed) = placed.collect::<Option<Vec<_>>>() else { return Ok(()) };
        let write = |(cell, rule): (usize, Cell)| {
            Some(Written { cell, old: grid.cells[cell], new: rule.new? })
        };
        let (written, mut result) =
            (Vec::from_iter(placed.into_iter().filter_map(write)), grid.clone());
        written.iter().for_each(|it| result.cells[it.cell] = it.new);
        budget.reserve(keep(result, &written) as u64, grid.cells.len() + size_of::<Grid>())
    };
    let slides = rule.slides();
    for start in (0..grid.cells.len()).map(|place| (place / grid.width, place % grid.width)) {
        let place = |step| grid.step(start, step).map(|cell| grid.place(cell));
        let corner = (rule.height as isize - 1, rule.width as isize - 1);
        if slides.is_empty() && place(corner).is_some() {
            attempt(
                &mut rule.marked().map(|(y, x, cell)| (place((y as isize, x as isize)), cell)),
            )?;
        }
        for slide in &slides {
            let (down, right) = (isize::from(slide.direction.0), isize::from(slide.direction.1));
            let along = |index: usize| place((down * index as isize, right * index as isize));
            let is_matched = |(index, cell)| along(index).is_some_and(|place| fits(place, cell));
            let mut length = 0;
            let mut goes_on = slide.before.iter().enumerate().all(is_matched);
            while goes_on {
                let run = std::iter::repeat_n(&slide.run, length);
                let line = slide.before.iter().chain(run).chain(&slide.after);
                attempt(&mut line.enumerate().map(|(index, &cell)| (along(index), cell)))?;
                goes_on = is_matched((slide.before.len() + length, &slide.run));
                length += 1;
            }
        }
    }
    Ok(())
}
