//! The engine of the playground. It answers one request at a time, in JSON, and `src/engine/protocol.ts` has
//! the types of both.
//!
//! A request brings all that it needs, so a trap loses nothing: the page starts another engine, and asks again.

mod editor;
mod export;
mod page;
mod program;
mod request;
mod stack;

use std::cell::RefCell;
use std::rc::Rc;

use cgt_lang::foreign::Diagnostic;
use cgt_lang::play::{Arena, Line, games};
use cgt_lang::{Format, Report, Session};
use cgt_runtime::{Alarm, Cause};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

use self::page::{Mode, Page};
use self::program::Program;
use self::request::{Argument, Envelope, Question, Request};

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

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::start(Program::default()));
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
    /// What the session was started for, and whether all of it has run.
    program: Program,
    has_run: bool,
}

impl Engine {
    fn start(program: Program) -> Self {
        std::panic::set_hook(Box::new(|panic| {
            report(&json!({"panic": panic.to_string()}).to_string())
        }));
        cgt_runtime::store::budget::set_stack_switch(stack::switch);
        let page = Rc::new(Page::with_files(&program.files));
        let session = Session::new(page.clone());
        session.budget().set_memory_limit(MEMORY_LIMIT);
        session.budget().set_hook(mind_memory);
        Self { session, page, arena: Arena::default(), program, has_run: false }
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

    fn answer(&mut self, Envelope { program, request }: Envelope) -> Result<Json, Report> {
        if let Request::Run { mode } = request {
            return self.run(program, mode).map(|()| Json::Null);
        }
        if let Request::Export { result, shown, format } = request {
            if program != self.program || self.page.result(result).is_none() {
                // The run ends as soon as it has the result.
                _ = self.run(program, Mode::Until(result));
            }
            let value = self.page.result(result);
            return export::export(&mut self.session, value, &shown, format).map(Json::from);
        }
        if program != self.program || !self.has_run {
            self.run(program, Mode::Unseen)?;
        }
        let session = &mut self.session;
        match request {
            Request::Apply { function, arguments, as_json } => {
                apply(session, &function, arguments, as_json)
            }
            Request::Position { line, question } => {
                session.set_unicode(true);
                let answer = play(session, &mut self.arena, &line, question);
                session.set_unicode(false);
                answer.map_err(|fault| session.report(fault))
            }
            Request::Games {} => games(session),
            Request::Survey { text } => Ok(editor::survey(session, &text)),
            Request::Complete { text, at } => Ok(editor::complete(session, &text, at)),
            Request::Hover { text, at } => Ok(editor::hover(session, &text, at)),
            Request::Run { .. } | Request::Export { .. } => unreachable!("they are answered"),
        }
    }

    fn run(&mut self, program: Program, mode: Mode) -> Result<(), Report> {
        *self = Self::start(program);
        self.page.set_mode(mode);
        let result = self.program.run(&mut self.session, &self.page);
        self.page.set_mode(Mode::Unseen);
        self.has_run = result.is_ok();
        result
    }
}

/// Calls a function of the page's, which no definition of the user's can change.
fn apply(
    session: &mut Session,
    function: &str,
    arguments: Vec<Argument>,
    as_json: bool,
) -> Result<Json, Report> {
    let function = session.evaluate_closed(function).map_err(|fault| session.report(fault))?;
    let values = arguments.into_iter().map(|argument| match argument {
        Argument::Code(code) => session.evaluate_with(&code, Vec::new()),
        Argument::Text(text) => Ok(text.into()),
    });
    let values = values.collect::<Result<_, _>>()?;
    let value = session.machine().call_with(&function, values, &[]);
    let value = value.map_err(|fault| session.report(fault))?;
    let mut answer = session.machine().as_answer(value);
    Ok(if as_json { answer.render(Format::Json)? } else { answer.view()? }
        .parse()
        .unwrap_or_default())
}

fn play(
    session: &mut Session,
    arena: &mut Arena,
    line: &Line,
    question: Question,
) -> Result<Json, Diagnostic> {
    let (position, machine) = (arena.position(session, line)?, session.machine());
    match question {
        Question::Describe {} => position.describe(machine),
        Question::Moves { player, index, count } => {
            position.moves(machine, player.into(), index, count)
        }
        Question::Advice { player, seconds } => position.advice(machine, player.into(), seconds),
        Question::Winner { player, seconds } => position.winner(machine, player.into(), seconds),
        Question::WinningMoves { player, seconds } => {
            position.winning_moves(machine, player.into(), seconds)
        }
        Question::Tree { count, seconds } => position.tree(machine, count, seconds),
    }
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
