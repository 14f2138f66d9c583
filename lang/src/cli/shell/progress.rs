//! The line that a terminal shows while a long computation runs.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use az::StrictAs;
use cgt_runtime::store::budget::{Gauge, Reading};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::terminal_is_dumb;

/// How long a computation runs, or stays silent, before the line appears.
const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);

const PLAIN: &str = "{wide_msg}";
const WITH_BAR: &str = "[{bar:16}] {human_pos}/{human_len}  {wide_msg}";

/// The terminal belongs to the whole process, and so does what is on it.
static SCREEN: Mutex<Screen> = Mutex::new(Screen { line: None, last_output: None });

struct Screen {
    line: Option<ProgressBar>,
    last_output: Option<Instant>,
}

fn screen() -> MutexGuard<'static, Screen> {
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Screen {
    fn clear(&mut self) {
        self.line.take().inspect(ProgressBar::finish_and_clear);
    }
}

/// Writes something with the line out of the way.
pub fn hidden<T>(write: impl FnOnce() -> T) -> T {
    let mut screen = screen();
    screen.clear();
    screen.last_output = Some(Instant::now());
    write()
}

/// The progress of one computation. The line goes when this is dropped.
pub struct Progress {
    gauge: Gauge,
    start: Instant,
    /// The counts of positions and of nodes at the start.
    before: [u64; 2],
    last_look: Instant,
    /// The loop that was running at the last look. One that comes and goes gets no bar.
    last_task: Option<u64>,
    /// Whether results scroll past on the terminal, and so show progress themselves.
    shares_terminal: bool,
}

impl Progress {
    /// There is none unless standard error is a terminal that can redraw a line.
    pub fn new(gauge: &Gauge) -> Option<Self> {
        (io::stderr().is_terminal() && !terminal_is_dumb()).then(|| {
            gauge.watch();
            let now = Instant::now();
            Self {
                gauge: gauge.clone(),
                start: now,
                before: [gauge.positions(), gauge.nodes()],
                last_look: now,
                last_task: None,
                shares_terminal: io::stdout().is_terminal(),
            }
        })
    }

    pub fn update(&mut self, memory: usize) {
        if self.last_look.elapsed() < REFRESH {
            return;
        }
        self.last_look = Instant::now();
        let task = self.gauge.task();
        let earlier = std::mem::replace(&mut self.last_task, task.map(|task| task.serial));
        // A writer may be blocked with the screen in hand, and the limits must still be watched.
        let Ok(mut screen) = SCREEN.try_lock() else { return };
        let last_output = screen.last_output.filter(|_| self.shares_terminal);
        if last_output.unwrap_or(self.start).max(self.start).elapsed() < DELAY {
            return;
        }
        let line = screen.line.get_or_insert_with(ProgressBar::no_length);
        let task = task.filter(|task| earlier == Some(task.serial));
        let style = ProgressStyle::with_template(if task.is_some() { WITH_BAR } else { PLAIN });
        line.set_style(style.expect("the templates are valid").progress_chars("=> "));
        if let Some(Reading { done, total, .. }) = task {
            line.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
        }
        let work = [self.gauge.positions() - self.before[0], self.gauge.nodes() - self.before[1]];
        line.set_message(message(work, self.start.elapsed(), memory));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        screen().clear();
    }
}

/// It counts the nodes of a search, or the positions whose values are known if those are more.
fn message([positions, nodes]: [u64; 2], elapsed: Duration, memory: usize) -> String {
    let (count, unit) = (positions, "positions").max((nodes, "nodes"));
    let rate = u128::from(count) * 1000 / elapsed.as_millis().max(1);
    let work = match count {
        0 => String::new(),
        _ => format!("{} {unit}, {}/s, ", HumanCount(count), HumanCount(rate.strict_as::<u64>())),
    };
    format!("{} s, {work}{} MiB", elapsed.as_secs(), memory >> 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_gives_positions_rate_and_memory() {
        let line = message([1_500_000, 0], Duration::from_millis(2500), 40 << 20);
        assert_eq!(line, "2 s, 1,500,000 positions, 600,000/s, 40 MiB");
        let line = message([10, 8000], Duration::from_secs(2), 9 << 20);
        assert_eq!(line, "2 s, 8,000 nodes, 4,000/s, 9 MiB");
        assert_eq!(message([0; 2], Duration::from_secs(3), 9 << 20), "3 s, 9 MiB");
    }
}
