//! A function applied to many items, on many threads.
//!
//! The results, the output and the first error are those of `map`, with any number of threads. An item
//! that cannot be done on another thread is done at *home*, on this one, when its turn comes.

mod checkpoint;
mod crew;

use std::collections::VecDeque;
use std::path::Path;

use az::SaturatingAs;
use cgt_runtime::store::budget::Budgeted;

use self::checkpoint::{Checkpoint, Saved};
use self::crew::{Crew, Effect, Finding};
use crate::diagnostic::Diagnostic;
use crate::parallel::parcel::Stock;
use crate::sequence::{Cursor, Length, Reach};
use crate::value::Value;
use crate::vm::{Machine, Result};

/// How many items each thread has waiting, so that small ones keep it busy while this thread sleeps.
const BACKLOG: usize = 512;

pub fn sweep(
    machine: &mut Machine,
    items: &Value,
    f: &Value,
    path: Option<&Path>,
) -> Result<Value> {
    let mut stock = Stock::default();
    let items = &if path.is_some() { Value::list(machine.list(items)?) } else { items.clone() };
    let opened = path.map(|path| Checkpoint::open(machine, &mut stock, path, items, f));
    let (checkpoint, saved) = opened.transpose()?.unzip();
    let length = Length::of(items);
    machine.require_room(&length)?;
    let total =
        if let Length::Exactly(Value::Int(total)) = length { Some(total as u64) } else { None };
    let task = total.and_then(|total| machine.budget().gauge().begin(total));
    let mut cursor = Some(Cursor::open(machine, items, Reach::Whole)?);
    let threads =
        machine.budget().threads().min(total.map_or(usize::MAX, |it| it.saturating_as::<usize>()));
    let crew = Crew::hire(machine, &mut stock, f, threads, checkpoint.as_ref());
    let backlog = if crew.is_some() { BACKLOG * threads } else { 1 };
    let mut sweep = Sweep {
        machine,
        f,
        stock,
        crew,
        checkpoint,
        saved: saved.unwrap_or_default(),
        results: Vec::new(),
        queue: VecDeque::new(),
        unfinished: 0,
    };
    while cursor.is_some() || !sweep.queue.is_empty() {
        sweep.machine.budget().tick()?;
        while sweep.unfinished < backlog
            && let Some(source) = &mut cursor
        {
            match source.next(sweep.machine) {
                Ok(Some(item)) => sweep.begin(item),
                Ok(None) => cursor = None,
                Err(error) => {
                    sweep.queue.push_back(Turn::Finished(Err(error), Vec::new()));
                    cursor = None;
                }
            }
        }
        let has_news = sweep.listen()?;
        let has_moved = sweep.advance()?;
        let done = sweep.results.len() + sweep.queue.len() - sweep.unfinished;
        task.iter().for_each(|task| task.set_done(done as u64));
        if let Some(crew) = sweep.crew.as_ref().filter(|_| !has_news && !has_moved) {
            crew.wait(sweep.machine.budget());
        }
    }
    sweep.crew.into_iter().for_each(Crew::dismiss);
    Ok(Value::list(sweep.results))
}

struct Sweep<'a> {
    machine: &'a mut Machine,
    f: &'a Value,
    stock: Stock,
    crew: Option<Crew>,
    checkpoint: Option<Checkpoint>,
    saved: Saved,
    results: Vec<Value>,
    /// The items that follow those of the results.
    queue: VecDeque<Turn>,
    unfinished: usize,
}

enum Turn {
    Away(Value),
    Home(Value),
    /// The result, and what is still to be printed or written before it.
    Finished(Result<Value>, Vec<Effect>),
}

impl Sweep<'_> {
    fn begin(&mut self, item: Value) {
        let index = self.results.len() + self.queue.len();
        if let Some((result, effects)) = self.saved.remove(&index) {
            return self.queue.push_back(Turn::Finished(Ok(result), effects));
        }
        let is_sent = self
            .crew
            .as_mut()
            .is_some_and(|crew| crew.send(self.machine, &mut self.stock, index, &item));
        self.queue.push_back(if is_sent { Turn::Away(item) } else { Turn::Home(item) });
        self.unfinished += 1;
    }

    /// Takes in what the crew has found, and says whether there was any.
    fn listen(&mut self) -> Result<bool> {
        let findings = self.crew.as_ref().map(Crew::findings).unwrap_or_default();
        let has_news = !findings.is_empty();
        self.checkpoint.iter().try_for_each(|it| it.save_findings(self.machine, &findings))?;
        for Finding { index, result, effects, .. } in findings {
            let turn = &mut self.queue[index - self.results.len()];
            let Turn::Away(item) = turn else { unreachable!("an item is sent once") };
            *turn = match result {
                Some(parcel) if let Ok(value) = self.stock.unpack(self.machine, &parcel) => {
                    Turn::Finished(Ok(value), effects)
                }
                _ => Turn::Home(item.clone()),
            };
            self.unfinished -= usize::from(matches!(turn, Turn::Finished(..)));
        }
        Ok(has_news)
    }

    /// Finishes each item whose turn has come, and says whether there was any.
    fn advance(&mut self) -> Result<bool> {
        let before = self.results.len();
        while let Some(turn) = self.queue.pop_front_if(|turn| !matches!(turn, Turn::Away(_))) {
            let index = self.results.len();
            let result = match turn {
                Turn::Finished(result, effects) if effects.is_empty() => result?,
                Turn::Finished(result, effects) => {
                    effects.into_iter().try_for_each(|effect| effect.perform(self.machine))?;
                    self.checkpoint.iter().try_for_each(|it| it.save_done(self.machine, index))?;
                    result?
                }
                Turn::Home(item) | Turn::Away(item) => {
                    self.unfinished -= 1;
                    self.at_home(index, &item)?
                }
            };
            self.machine.push(&mut self.results, result)?;
        }
        Ok(self.results.len() > before)
    }

    fn at_home(&mut self, index: usize, item: &Value) -> Result<Value> {
        let result = self.machine.apply(self.f, [item.clone()]);
        let result = result.map_err(|error| blame(self.machine, error, index, item))?;
        if let Some(checkpoint) = &mut self.checkpoint {
            let parcel = self.stock.pack_result(self.machine, &result).map_err(checkpoint::unfit);
            let parcel = parcel.map_err(|error| blame(self.machine, error, index, item))?;
            checkpoint.save(self.machine, index, &parcel)?;
        }
        Ok(result)
    }
}

fn blame(machine: &mut Machine, error: Diagnostic, index: usize, item: &Value) -> Diagnostic {
    match machine.budget().tick() {
        Ok(()) => {
            error.with_note(format!("the item was {}, at index {index}", machine.brief(item)))
        }
        Err(_) => error,
    }
}
