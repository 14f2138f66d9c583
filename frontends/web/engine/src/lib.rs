//! The engine of the playground. It answers one request at a time, in JSON, and `src/protocol.ts` has
//! the types of both.
//!
//! A trap leaves nothing to save: the page has the program, and starts another engine.

mod editor;
mod page;
mod stack;

use std::cell::RefCell;
use std::rc::Rc;

use cgt_lang::foreign::{Diagnostic, Machine, Value};
use cgt_lang::play::Arena;
use cgt_lang::{Format, Report, Session};
use cgt_runtime::{Alarm, Cause, Player};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

use self::page::{Mode, Page};

const MEMORY_LIMIT: usize = 1 << 30;

#[wasm_bindgen]
extern "C" {
    fn request() -> String;

    fn reply(reply: &str);

    /// Sends something to the page while a request is being answered.
    fn report(event: &str);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Run {
        program: String,
        mode: Mode,
    },
    /// Runs the program unseen, unless it was the last to run.
    Prepare {
        program: String,
    },
    Export {
        result: usize,
        format: String,
    },
    Evaluate {
        code: String,
        names: Vec<(String, String)>,
        as_json: bool,
    },
    Start {
        code: String,
        #[serde(default)]
        misere: bool,
    },
    Make {
        r#move: usize,
    },
    Moves {
        position: usize,
        player: Side,
        index: usize,
        count: usize,
    },
    Advice {
        position: usize,
        player: Side,
    },
    Winner {
        position: usize,
        player: Side,
    },
    Winners {
        moves: Vec<usize>,
        player: Side,
    },
    Judge {
        position: usize,
        moves: Vec<usize>,
        player: Side,
    },
    Library {},
    Survey {
        text: String,
    },
    Complete {
        text: String,
        at: usize,
    },
    Hover {
        text: String,
        at: usize,
    },
}

#[derive(Deserialize)]
enum Side {
    Left,
    Right,
}

impl From<Side> for Player {
    fn from(side: Side) -> Self {
        Self::BOTH[side as usize]
    }
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::start());
}

/// Answers the request that is waiting. It has no argument, so that it can be called as it is on a stack of its own.
#[wasm_bindgen]
pub fn answer() {
    reply(&ENGINE.with_borrow_mut(|engine| engine.ask(&request())));
}

struct Engine {
    session: Session,
    page: Rc<Page>,
    arena: Arena,
    /// What made the session.
    program: Option<String>,
}

impl Engine {
    fn start() -> Self {
        std::panic::set_hook(Box::new(|panic| {
            report(&json!({"panic": panic.to_string()}).to_string())
        }));
        cgt_runtime::store::budget::set_stack_switch(stack::switch);
        let page = Rc::new(Page::default());
        let session = Session::new(page.clone());
        session.budget().set_memory_limit(MEMORY_LIMIT);
        session.budget().set_hook(mind_memory);
        Self { session, page, arena: Arena::default(), program: None }
    }

    fn ask(&mut self, request: &str) -> String {
        let request =
            serde_json::from_str(request).map_err(|error| Diagnostic::unplaced(error.to_string()));
        match request.map_err(Report::from).and_then(|request| self.answer(request)) {
            Ok(answer) => json!({"answer": answer}),
            Err(report) => json!({"faults": page::faults(&report)}),
        }
        .to_string()
    }

    fn answer(&mut self, request: Request) -> Result<Json, Report> {
        let Self { session, arena, page, program: last } = self;
        match request {
            Request::Prepare { program } if last.as_ref() == Some(&program) => Ok(Json::Null),
            Request::Prepare { program } => self.run(program, Mode::Unseen),
            Request::Run { program, mode } => self.run(program, mode),
            Request::Export { result, format } => {
                export(session, page.result(result), &format).map(Json::from)
            }
            Request::Evaluate { code, names, as_json } => {
                let names = names.into_iter().map(|(name, text)| (name, text.into()));
                let value = session.evaluate_with(&code, names.collect())?;
                let mut answer = session.machine().as_answer(value);
                Ok(if as_json { answer.render(Format::Json)? } else { answer.view()? }
                    .parse()
                    .unwrap_or_default())
            }
            Request::Library {} => Ok(editor::library(session)),
            Request::Survey { text } => Ok(editor::survey(session, &text)),
            Request::Complete { text, at } => Ok(editor::complete(session, &text, at)),
            Request::Hover { text, at } => Ok(editor::hover(session, &text, at)),
            _ => {
                session.set_unicode(true);
                let answer = play(session, arena, request).map_err(|fault| session.report(fault));
                session.set_unicode(false);
                answer
            }
        }
    }

    fn run(&mut self, program: String, mode: Mode) -> Result<Json, Report> {
        *self = Self::start();
        self.page.begin(&program, mode);
        let result = self.session.run(page::PROGRAM, &program);
        self.page.begin("", Mode::Notes);
        self.program = result.is_ok().then_some(program);
        result.map(|()| Json::Null)
    }
}

fn play(session: &mut Session, arena: &mut Arena, request: Request) -> Result<Json, Diagnostic> {
    let machine = session.machine();
    match request {
        Request::Start { code, misere } => arena.start(session, &code, misere),
        Request::Make { r#move } => arena.make(machine, r#move),
        Request::Moves { position, player, index, count } => {
            arena.moves(machine, position, player.into(), index, count)
        }
        Request::Advice { position, player } => arena.advice(machine, position, player.into()),
        Request::Winner { position, player } => arena.winner(machine, position, player.into()),
        Request::Winners { moves, player } => arena.winners(machine, &moves, player.into()),
        Request::Judge { position, moves, player } => {
            arena.judge(machine, position, &moves, player.into())
        }
        _ => unreachable!("the request is about play"),
    }
}

fn export(session: &mut Session, value: Value, format: &str) -> Result<String, Report> {
    let (value, format) = match format {
        "latex" => (value, Format::Latex),
        "svg" => (value, Format::Svg),
        "csv" => {
            (csv(session.machine(), value).map_err(|fault| session.report(fault))?, Format::Text)
        }
        _ => (value, Format::Text),
    };
    match value {
        Value::String(text) if format == Format::Text => Ok(text.to_string()),
        value => session.machine().as_answer(value).render(format),
    }
}

/// A plain list is a column, and any other value is one cell.
fn csv(machine: &mut Machine, value: Value) -> Result<Value, Diagnostic> {
    let row = |item: Value| if item.is_list() { item } else { Value::list(vec![item]) };
    let rows = match &value {
        Value::Dyn(_) if value.kind() == "a table" => value,
        _ if value.is_list() => Value::list(machine.list(&value)?.into_iter().map(row).collect()),
        _ => Value::list(vec![row(value)]),
    };
    let csv = machine.library_value("csv").unwrap_or_default();
    machine.apply(&csv, [rows])
}

/// Memory is never given back, so its size is the most that has been in use.
fn mind_memory(alarm: &Alarm) {
    #[cfg(target_family = "wasm")]
    let bytes = std::arch::wasm32::memory_size::<0>() << 16;
    #[cfg(not(target_family = "wasm"))]
    let bytes = 0_usize;
    alarm.set_crowded(bytes > MEMORY_LIMIT / 4 * 3);
    if bytes > MEMORY_LIMIT {
        alarm.raise_for(
            Cause::MemoryLimit,
            format!("the memory limit of {} MiB was reached", MEMORY_LIMIT >> 20),
        );
    }
}
