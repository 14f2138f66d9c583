//! The language server: its life from `initialize` to `exit`, and what each message leads to.

mod editor;
mod lines;
mod question;
mod transport;

use std::io;
use std::rc::Rc;

use serde_json::{Value as Json, json};

use self::editor::{Editor, Program};
use self::lines::Lines;
use self::question::Question;
use crate::diagnostic::Diagnostic;
use crate::{ErrorKind, Report, Session};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const SERVER_NOT_INITIALIZED: i32 = -32002;

/// A result, or else the code and the message of an error.
type Reply = Result<Json, (i32, String)>;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Uninitialized,
    Serving,
    ShutDown,
}

struct Server {
    stage: Stage,
    /// What the editor can show of a text.
    abilities: Json,
    editor: Rc<Editor>,
    session: Session,
}

pub fn serve() -> Result<(), Report> {
    let editor = Rc::new(Editor::default());
    let session = Session::new(editor.clone());
    let mut server = Server { stage: Stage::Uninitialized, abilities: Json::Null, editor, session };
    let cause = match server.converse() {
        Ok(()) if server.stage == Stage::ShutDown => return Ok(()),
        Ok(()) => "the editor left without `shutdown`".into(),
        Err(error) => error.to_string(),
    };
    let error = Diagnostic::unplaced(format!("the language server stopped: {cause}"));
    Err(error.of_kind(ErrorKind::Io).into())
}

impl Server {
    fn converse(&mut self) -> io::Result<()> {
        while let Some(message) = transport::read(&mut io::stdin().lock())? {
            let message = match message {
                Ok(message) => message,
                Err(why) => {
                    reply(&Json::Null, Err((PARSE_ERROR, why)))?;
                    continue;
                }
            };
            let params = &message["params"];
            let is_id = |id: &&Json| id.is_number() || id.is_string();
            match (message["method"].as_str(), message.get("id")) {
                (Some("exit"), None) => break,
                (Some(method), None) => self.notice(method, params)?,
                (Some(method), Some(id)) if is_id(&id) => reply(id, self.request(method, params))?,
                // It is a response, though we ask nothing.
                (None, _) if message.get("result").or(message.get("error")).is_some() => {}
                (_, id) => {
                    let error = (INVALID_REQUEST, "this is no request".into());
                    reply(id.filter(is_id).unwrap_or_default(), Err(error))?;
                }
            }
        }
        Ok(())
    }

    fn request(&mut self, method: &str, params: &Json) -> Reply {
        let answer = match (self.stage, method) {
            (Stage::Uninitialized, "initialize") => {
                self.stage = Stage::Serving;
                self.abilities = params["capabilities"]["textDocument"].clone();
                return Ok(introduction());
            }
            (Stage::Uninitialized, _) => {
                return Err((SERVER_NOT_INITIALIZED, "`initialize` comes first".into()));
            }
            (Stage::ShutDown, _) => {
                return Err((INVALID_REQUEST, "the server is shut down".into()));
            }
            (_, "initialize") => return Err((INVALID_REQUEST, "`initialize` comes once".into())),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                return Ok(Json::Null);
            }
            (_, "textDocument/hover") => Question::hover,
            (_, "textDocument/completion") => Question::completion,
            (_, "textDocument/signatureHelp") => Question::signature,
            (_, "textDocument/definition") => Question::definition,
            (_, "textDocument/documentSymbol") => Question::symbols,
            _ => return Err((METHOD_NOT_FOUND, format!("unknown method {method}"))),
        };
        let Some(wanted) = params["textDocument"]["uri"].as_str() else {
            return Err((INVALID_PARAMS, "the request names no document".into()));
        };
        let programs = self.editor.programs();
        let found = programs
            .iter()
            .find_map(|it| Some((it, it.uris.iter().position(|uri| uri == wanted)?)));
        let Some((Program { path, uris, texts }, index)) = found else { return Ok(Json::Null) };
        let survey = self.session.survey_after(path.as_deref(), &texts[..index], &texts[index]);
        let lines = Lines::new(&texts[index]);
        let at = lines.offset(&params["position"]);
        let (editor, abilities) = (&*self.editor, &self.abilities);
        Ok(answer(Question { editor, abilities, uris, uri: wanted, survey, lines, at }).into())
    }

    fn notice(&mut self, method: &str, params: &Json) -> io::Result<()> {
        let is_serving = self.stage == Stage::Serving;
        let Some(closed) = is_serving.then(|| self.editor.follow(method, params)).flatten() else {
            return Ok(());
        };
        closed.iter().try_for_each(|uri| publish(uri, Vec::new()))?;
        // One text may use another, so all are looked at again.
        for Program { path, uris, texts } in self.editor.programs() {
            let Some((last, earlier)) = texts.split_last() else { continue };
            let lines = Vec::from_iter(texts.iter().map(|text| Lines::new(text)));
            let mut diagnostics = vec![Vec::new(); texts.len()];
            for fault in self.session.survey_after(path.as_deref(), earlier, last).faults() {
                let range = lines[fault.text].range(fault.place);
                diagnostics[fault.text]
                    .push(json!({"range": range, "severity": 1, "source": "cgt", "message": fault.message}));
            }
            uris.iter().zip(diagnostics).try_for_each(|(uri, found)| publish(uri, found))?;
        }
        Ok(())
    }
}

fn introduction() -> Json {
    json!({
        "serverInfo": {"name": "cgt", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": 1},
            "notebookDocumentSync": {"notebookSelector": [{"cells": [{"language": "cgt"}]}]},
            "hoverProvider": true,
            "completionProvider": {"triggerCharacters": ["\\"]},
            "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
            "definitionProvider": true,
            "documentSymbolProvider": true,
        },
    })
}

fn reply(id: &Json, reply: Reply) -> io::Result<()> {
    send(match reply {
        Ok(result) => json!({"id": id, "result": result}),
        Err((code, message)) => json!({"id": id, "error": {"code": code, "message": message}}),
    })
}

fn publish(uri: &str, diagnostics: Vec<Json>) -> io::Result<()> {
    let params = json!({"uri": uri, "diagnostics": diagnostics});
    send(json!({"method": "textDocument/publishDiagnostics", "params": params}))
}

fn send(message: Json) -> io::Result<()> {
    transport::write(&mut io::stdout().lock(), message)
}
