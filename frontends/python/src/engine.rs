//! The one session of the process, and whose turn it is to use it.
//!
//! A computation holds the GIL, and lets it go every few milliseconds, as Python's own code does. So other
//! threads run, and a lock makes those that want the session wait.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cgt_lang::cli::limits::{Limits, Meter};
use cgt_lang::foreign::{Diagnostic, Machine};
use cgt_lang::{ErrorKind, Report, Session};
use cgt_runtime::Alarm;
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::world::Interpreter;

/// The time between two looks at the clock, the memory, the signals and the other threads.
const TURN: Duration = Duration::from_millis(5);

/// Something that counts its references without atomics, and yet may go to any Python thread.
pub struct Held<T>(pub T);

// SAFETY: a `Held` is made, used and dropped only by a thread that has the GIL, which the module declares
// that it needs. No count changes across a point where the GIL is let go, and the threads of a sweep share
// no value with the session. The safe way, a thread that owns the session, costs every call and callback
// two switches of thread; `docs/performance.md` has the figures.
#[allow(unsafe_code)]
unsafe impl<T> Send for Held<T> {}
#[allow(unsafe_code)]
unsafe impl<T> Sync for Held<T> {}

struct Engine {
    /// It is away while it computes.
    session: Option<Boxed>,
    /// Sessions that callbacks have used before.
    borrowers: Vec<Boxed>,
    alarm: Alarm,
    /// How many calls are in progress.
    depth: usize,
    /// Whether a panic may have left the store half changed.
    is_lost: bool,
    /// The exception that is ending the computation.
    raised: Option<PyErr>,
    limits: Limits,
    start: Instant,
    last_look: Instant,
    /// A short call never starts it.
    meter: Option<Meter>,
}

/// The guard is never kept while Python's code runs.
fn engine() -> MutexGuard<'static, Engine> {
    static ENGINE: LazyLock<Mutex<Engine>> = LazyLock::new(|| Engine::new().into());
    ENGINE.lock().unwrap_or_else(PoisonError::into_inner)
}

type Boxed = Held<Box<Session>>;

impl Engine {
    fn new() -> Self {
        let (session, limits) =
            (Session::new(Rc::new(Interpreter)), Limits::new(None, None, None).embedded());
        limits.impose(session.budget());
        session.budget().set_hook(look);
        Self {
            alarm: session.budget().alarm(),
            session: Some(Held(session.into())),
            borrowers: Vec::new(),
            depth: 0,
            is_lost: false,
            raised: None,
            limits,
            start: Instant::now(),
            last_look: Instant::now(),
            meter: None,
        }
    }
}

pub fn set_limits(py: Python, limits: Limits) -> PyResult<()> {
    with_session(py, |session| {
        limits.impose(session.budget());
        engine().limits = limits;
        Ok(())
    })
}

/// Why some work failed.
pub enum Failure {
    Python(PyErr),
    Fault(Diagnostic),
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

impl From<cgt_runtime::Error> for Failure {
    fn from(error: cgt_runtime::Error) -> Self {
        Self::Fault(error.into())
    }
}

impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Python(error) => stop(error),
            Failure::Fault(fault) => fault,
        }
    }
}

/// Ends the computation with an exception. The alarm keeps any rule from trying another way.
pub fn stop(error: PyErr) -> Diagnostic {
    let earlier = engine().raised.take();
    let first = earlier.unwrap_or(error);
    engine().raised = Some(first);
    engine().alarm.raise("interrupted");
    Diagnostic::unplaced("interrupted").of_kind(ErrorKind::Interrupt)
}

pub fn with_machine<T>(
    py: Python,
    work: impl FnOnce(&mut Machine) -> Result<T, Failure>,
) -> PyResult<T> {
    with_session(py, |session| {
        work(session.machine()).map_err(|failure| session.report(failure.into()))
    })
}

pub fn with_session<T>(
    py: Python,
    work: impl FnOnce(&mut Session) -> Result<T, Report>,
) -> PyResult<T> {
    let lock = imported!(py, "cgt._lock", "LOCK")?;
    lock.call_method0(intern!(py, "acquire"))?;
    let result = take_turn(py, work);
    lock.call_method0(intern!(py, "release"))?;
    result
}

fn take_turn<T>(py: Python, work: impl FnOnce(&mut Session) -> Result<T, Report>) -> PyResult<T> {
    let taken = engine().begin();
    let mut session = match taken {
        Some(session) => session,
        None if engine().is_lost => return Err(lost(py)),
        None => {
            return Err(PyRuntimeError::new_err(
                "cgt was called while it was computing, as by a signal handler",
            ));
        }
    };
    let Ok(result) = catch_unwind(AssertUnwindSafe(|| session.0.watched(work))) else {
        std::mem::forget(session);
        engine().is_lost = true;
        return Err(lost(py));
    };
    let raised = engine().end(session);
    match raised {
        Some(error) => Err(error),
        None => result.map_err(|report| exception(py, report.kind().name(), &report.to_string())),
    }
}

impl Engine {
    fn begin(&mut self) -> Option<Boxed> {
        let session = self.session.take()?;
        if self.depth == 0 {
            self.start = Instant::now();
            (self.last_look, self.meter) = (self.start, None);
        }
        self.depth += 1;
        Some(session)
    }

    fn end(&mut self, session: Boxed) -> Option<PyErr> {
        (self.session, self.depth) = (Some(session), self.depth - 1);
        if self.alarm.is_raised() {
            self.alarm.clear();
        }
        self.raised.take()
    }
}

/// Runs Python's code, which may use the machine in the middle of a computation.
pub fn lending<T>(machine: &mut Machine, work: impl FnOnce() -> PyResult<T>) -> Result<T, Failure> {
    // A call from that code would clear the alarm.
    machine.store.budget().tick()?;
    // A search's turn must not end inside that code, where it would be an exception. The steps are paid after.
    let steps = machine.store.budget().steps_left();
    machine.store.budget().set_step_limit(u64::MAX);
    let mut borrower = engine().borrowers.pop().unwrap_or_else(|| Held(Session::borrower().into()));
    std::mem::swap(machine, borrower.0.machine());
    engine().session = Some(borrower);
    let result = work();
    let mut borrower = engine().session.take().expect("no call has panicked");
    std::mem::swap(machine, borrower.0.machine());
    engine().borrowers.push(borrower);
    let budget = machine.store.budget();
    budget.set_step_limit(steps.saturating_sub(u64::MAX - budget.steps_left()));
    // The deadline of a `within` may have come back as an exception. It is then a deadline again.
    if result.as_ref().is_err_and(is_time_limit) {
        budget.mind_deadline();
        budget.tick()?;
    }
    Ok(result?)
}

fn is_time_limit(error: &PyErr) -> bool {
    Python::attach(|py| {
        error.is_instance(py, &exception(py, ErrorKind::TimeLimit.name(), "").get_type(py))
    })
}

/// The budget's hook.
fn look(alarm: &Alarm) {
    {
        let (mut engine, now) = (engine(), Instant::now());
        if now < engine.last_look + TURN || alarm.is_raised() {
            return;
        }
        let Engine { limits, start, last_look, meter, .. } = &mut *engine;
        *last_look = now;
        if let Err((cause, reason)) =
            meter.get_or_insert_with(|| Meter::new(*limits, *start)).read(alarm)
        {
            return alarm.raise_for(cause, reason);
        }
    }
    Python::attach(|py| {
        py.detach(|| ());
        engine().last_look = Instant::now();
        py.check_signals().err().map(stop)
    });
}

fn lost(py: Python) -> PyErr {
    exception(
        py,
        "internal",
        "cgt has met a bug of its own, and can give no more answers until Python is restarted",
    )
}

fn exception(py: Python, kind: &str, text: &str) -> PyErr {
    let made = imported!(py, "cgt._errors", "of_kind").and_then(|make| make.call1((kind, text)));
    made.map_or_else(|error| error, PyErr::from_value)
}
