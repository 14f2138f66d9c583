//! The threads of a sweep. Each has a machine of its own, and shares no value with any other.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, RwLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cgt_runtime::number::Style;
use cgt_runtime::store::budget::Budgeted;
use cgt_runtime::{Alarm, Budget};
use serde::{Deserialize, Serialize};

use super::checkpoint::Checkpoint;
use crate::diagnostic::{Diagnostic, Report};
use crate::file;
use crate::parallel::parcel::{Parcel, Stock};
use crate::value::Value;
use crate::vm::world::{Output, World};
use crate::vm::{Machine, Result};

const NAP: Duration = Duration::from_millis(1);
const STACK: usize = 8 << 20;
/// When memory is short, a thread that has stored more games than this starts on a new machine.
const MANY_GAMES: usize = 1 << 16;

pub struct Crew {
    brief: Arc<Brief>,
    /// How many pieces of the stock the brief has.
    stocked: usize,
    jobs: Option<Sender<(usize, Parcel)>>,
    findings: Receiver<Finding>,
    alarm: Alarm,
    threads: Vec<JoinHandle<()>>,
}

/// What every thread is told.
struct Brief {
    twin: fn() -> Machine,
    style: Style,
    shows_pictures: bool,
    function: Parcel,
    stock: RwLock<Vec<Parcel>>,
    jobs: Mutex<Receiver<(usize, Parcel)>>,
}

pub struct Finding {
    pub index: usize,
    /// There is none if the item has to be done at home. That is where an error or a warning has its place.
    pub result: Option<Parcel>,
    pub effects: Vec<Effect>,
    /// Whether it is already in the checkpoint.
    pub is_saved: bool,
}

/// What a thread would have done to the world.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Print(String),
    Write { path: PathBuf, text: String, append: bool },
}

impl Crew {
    /// There is none if one thread is enough, if a profile has to see each call, or if the function cannot be copied.
    pub fn hire(
        machine: &mut Machine,
        stock: &mut Stock,
        f: &Value,
        count: usize,
        checkpoint: Option<&Checkpoint>,
    ) -> Option<Self> {
        if count < 2 || machine.run.is_some() || machine.profile.is_some() {
            return None;
        }
        let alone = |why: Diagnostic| {
            Diagnostic::unplaced("this sweep runs on one thread").with_note(&why.message)
        };
        let function = stock.pack(machine, f).map_err(|why| machine.warn(alone(why))).ok()?;
        let ((jobs, waiting), (found, findings)) = (mpsc::channel(), mpsc::channel());
        let brief = Arc::new(Brief {
            twin: machine.twin,
            style: machine.style,
            shows_pictures: machine.world.shows_pictures(),
            function,
            stock: RwLock::default(),
            jobs: waiting.into(),
        });
        let alarm = Alarm::default();
        let spawn = |_| {
            let (brief, found, budget) =
                (brief.clone(), found.clone(), machine.budget().for_helper(&alarm));
            thread::Builder::new()
                .stack_size(STACK)
                .spawn(move || while brief.shift(&budget, &found).is_some() {})
                .ok()
        };
        let threads = Vec::from_iter((0..count).map_while(spawn));
        if threads.is_empty() {
            return None;
        }
        Some(Self {
            brief,
            stocked: 0,
            jobs: Some(jobs),
            findings: match checkpoint {
                Some(checkpoint) => checkpoint.relay(findings)?,
                None => findings,
            },
            alarm,
            threads,
        })
    }

    /// Says whether the item could be sent.
    pub fn send(
        &mut self,
        machine: &mut Machine,
        stock: &mut Stock,
        index: usize,
        item: &Value,
    ) -> bool {
        let Ok(parcel) = stock.pack(machine, item) else { return false };
        if let Some(new) = stock.since(&mut self.stocked) {
            self.brief.stock.write().expect("no thread has panicked").push(new);
        }
        self.jobs.as_ref().is_some_and(|jobs| jobs.send((index, parcel)).is_ok())
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.findings.try_iter().collect()
    }

    pub fn wait(&self, budget: &Budget) {
        assert!(
            !self.threads.iter().any(JoinHandle::is_finished),
            "a thread of a sweep has panicked"
        );
        self.alarm.set_crowded(budget.is_crowded());
        thread::sleep(NAP);
        budget.poll();
    }

    /// Waits until the threads have given their memory back.
    pub fn dismiss(mut self) {
        self.jobs = None;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.alarm.raise("the sweep has ended");
    }
}

impl Brief {
    /// Does jobs on one machine, until that has grown too large, or gives `None` when there are no more.
    fn shift(&self, budget: &Budget, found: &Sender<Finding>) -> Option<()> {
        let world =
            Rc::new(Recorder { shows_pictures: self.shows_pictures, ..Recorder::default() });
        let machine = &mut (self.twin)();
        machine.store.games.budget = budget.for_helper(&budget.alarm());
        (machine.world, machine.style) = (world.clone(), self.style);
        let (mut stock, mut deliveries, mut is_sound) = (Stock::default(), 0, true);
        let mut stocked_games = 0;
        while !budget.is_crowded() || machine.store.count() <= stocked_games + MANY_GAMES {
            let (index, item) = self.jobs.lock().ok()?.recv().ok()?;
            let new = self.stock.read().ok()?[deliveries..].to_vec();
            deliveries += new.len();
            let before = machine.store.count();
            is_sound = is_sound && new.iter().all(|new| stock.extend(machine, new).is_ok());
            stocked_games += machine.store.count() - before;
            let result = is_sound.then(|| self.job(machine, &mut stock, &item)).flatten();
            let result = if world.needs_home.take() { None } else { result };
            found
                .send(Finding { index, result, effects: world.effects.take(), is_saved: false })
                .ok()?;
        }
        Some(())
    }

    fn job(&self, machine: &mut Machine, stock: &mut Stock, item: &Parcel) -> Option<Parcel> {
        let (f, item) =
            (stock.unpack(machine, &self.function).ok()?, stock.unpack(machine, item).ok()?);
        let result = machine.apply(&f, [item]).ok()?;
        stock.pack_result(machine, &result).ok()
    }
}

impl Effect {
    pub fn perform(self, machine: &mut Machine) -> Result<()> {
        match self {
            Self::Print(line) => machine.print_line(&line)?,
            // As with `write`, a saved session's files were written the first time.
            Self::Write { .. } if machine.sources[machine.statement.source].is_saved => {}
            Self::Write { path, text, append } => {
                machine
                    .world
                    .write(&path, &text, append)
                    .map_err(|it| file::failure("write", &path, it))?;
            }
        }
        Ok(())
    }
}

/// The world of a thread. What cannot be put off until the item's turn sends the item home.
#[derive(Default)]
struct Recorder {
    effects: RefCell<Vec<Effect>>,
    needs_home: Cell<bool>,
    shows_pictures: bool,
}

impl Recorder {
    fn give_up(&self) -> io::Error {
        self.needs_home.set(true);
        io::ErrorKind::Unsupported.into()
    }
}

impl World for Recorder {
    fn show(&self, output: Output) -> Result<(), Report> {
        self.effects.borrow_mut().push(match output {
            Output::Text(line) => Effect::Print(line.into()),
            _ => return Err(self.give_up().into()),
        });
        Ok(())
    }

    fn shows_pictures(&self) -> bool {
        self.shows_pictures
    }

    fn open(&self, _: &Path) -> io::Result<Box<dyn Read>> {
        Err(self.give_up())
    }

    fn write(&self, path: &Path, text: &str, append: bool) -> io::Result<()> {
        self.effects.borrow_mut().push(Effect::Write {
            path: path.into(),
            text: text.into(),
            append,
        });
        Ok(())
    }
}
