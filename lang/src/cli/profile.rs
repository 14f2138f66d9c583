//! `--profile` and `:profile`: the table of the calls and the time of each function.

use std::fmt::Write;

use indicatif::HumanCount;

use crate::diagnostic::place;
use crate::session::Session;
use crate::vm::profile::Profile;

const MOST_ROWS: usize = 20;

/// Starts a profile, and gives any that was running.
pub fn start(session: &mut Session) -> Option<Box<Profile>> {
    let machine = session.machine();
    let new = machine.world.clock().map(|clock| Box::new(Profile::new(clock)));
    std::mem::replace(&mut machine.profile, new)
}

/// Gives the table, and goes back to the outer profile.
pub fn finish(session: &mut Session, outer: Option<Box<Profile>>) -> String {
    let machine = session.machine();
    let rows =
        std::mem::replace(&mut machine.profile, outer).map(|it| it.into_rows()).unwrap_or_default();
    let mut table = format!("{:>9}{:>11}{:>15}  function", "own", "total", "calls");
    for row in rows.iter().take(MOST_ROWS) {
        let [own, total] = [row.own, row.total].map(|time| time.as_secs_f64());
        let (calls, name) =
            (HumanCount(row.calls).to_string(), row.name.as_deref().unwrap_or_default());
        let place = row
            .place
            .map(|span| format!(", at {}", place(span, &machine.sources)))
            .unwrap_or_default();
        write!(table, "\n{own:7.3} s{total:9.3} s{calls:>15}  {name}{place}")
            .expect("a string has room");
    }
    table.extend(
        (rows.len() > MOST_ROWS).then(|| format!("\n... and {} more", rows.len() - MOST_ROWS)),
    );
    if rows.is_empty() { "No function was called.".into() } else { table }
}
