//! The language server, which puts what `assist` finds into the words of the protocol.

mod document;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use self::document::{Lines, units};
use super::disk;
use crate::assist::{Survey, parameters};
use crate::diagnostic::Diagnostic;
use crate::{ErrorKind, Report, Session, World};

/// The texts that are open, by URI. A `use` reads them in place of their files.
#[derive(Default)]
struct Editor(RefCell<BTreeMap<String, String>>);

impl World for Editor {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let (texts, wanted) = (self.0.borrow(), Some(disk::identify(path)));
        match texts
            .iter()
            .find(|(uri, _)| document::path(uri).map(|it| disk::identify(&it)) == wanted)
        {
            Some((_, text)) => Ok(Box::new(io::Cursor::new(text.clone()))),
            None if path.metadata()?.is_file() => disk::open(path),
            // A pipe might never end, or be the one from the editor.
            None => Err(io::Error::other("it is not a plain file")),
        }
    }

    fn identify(&self, path: &Path) -> PathBuf {
        disk::identify(path)
    }
}

pub fn serve() -> Result<(), Report> {
    let failure = |error| Diagnostic::unplaced(format!("the language server stopped: {error}"));
    converse().map_err(|error| failure(error).of_kind(ErrorKind::Io).into())
}

fn converse() -> Result<(), Box<dyn Error>> {
    let (connection, threads) = Connection::stdio();
    connection.initialize(json!({
        "textDocumentSync": {"openClose": true, "change": 1},
        "hoverProvider": true,
        "completionProvider": {"triggerCharacters": ["\\"]},
        "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
        "definitionProvider": true,
        "documentSymbolProvider": true,
    }))?;
    let editor = Rc::new(Editor::default());
    let mut session = Session::new(editor.clone());
    let publish = |uri: &str, diagnostics: Vec<Json>| {
        let parameters = json!({"uri": uri, "diagnostics": diagnostics});
        let notice = Notification::new("textDocument/publishDiagnostics".into(), parameters);
        connection.sender.send(notice.into()).map_err(Box::new)
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => {
                connection.sender.send(respond(&mut session, &editor, request).into())?
            }
            Message::Notification(Notification { method, ref params })
                if let Some(uri) = params["textDocument"]["uri"].as_str() =>
            {
                let changed = params["contentChanges"].as_array().and_then(|all| all.last());
                if let Some(text) = changed.unwrap_or(&params["textDocument"])["text"].as_str() {
                    editor.0.borrow_mut().insert(uri.into(), text.into());
                } else if method == "textDocument/didClose" {
                    editor.0.borrow_mut().remove(uri);
                    publish(uri, Vec::new())?;
                }
                // One text may use another, so all are looked at again.
                for (uri, text) in &*editor.0.borrow() {
                    publish(
                        uri,
                        diagnostics(
                            &session.survey(document::path(uri).as_deref(), text),
                            &Lines::new(text),
                        ),
                    )?;
                }
            }
            _ => {}
        }
    }
    drop(connection);
    Ok(threads.join()?)
}

fn diagnostics(survey: &Survey, lines: &Lines) -> Vec<Json> {
    let diagnostic = |fault: crate::assist::Fault| json!({"range": lines.range(fault.place), "severity": 1, "source": "cgt", "message": fault.message});
    survey.faults().map(diagnostic).collect()
}

/// What a request is about.
struct Question<'a> {
    survey: Survey<'a>,
    lines: Lines<'a>,
    uri: &'a str,
    at: Option<usize>,
}

fn respond(
    session: &mut Session,
    editor: &Editor,
    Request { id, method, params }: Request,
) -> Response {
    let answer = match method.as_str() {
        "textDocument/hover" => Question::hover,
        "textDocument/completion" => Question::completion,
        "textDocument/signatureHelp" => Question::signature,
        "textDocument/definition" => Question::definition,
        "textDocument/documentSymbol" => Question::symbols,
        _ => {
            return Response::new_err(
                id,
                ErrorCode::MethodNotFound as i32,
                format!("unknown method {method}"),
            );
        }
    };
    let (texts, uri) =
        (editor.0.borrow(), params["textDocument"]["uri"].as_str().unwrap_or_default());
    let Some(text) = texts.get(uri) else { return Response::new_ok(id, Json::Null) };
    let (survey, lines) = (session.survey(document::path(uri).as_deref(), text), Lines::new(text));
    Response::new_ok(
        id,
        answer(Question { at: lines.offset(&params["position"]), survey, lines, uri }),
    )
}

impl Question<'_> {
    fn hover(self) -> Option<Json> {
        let (place, help) = self.survey.hover(self.at?)?;
        Some(json!({"contents": verbatim(&help), "range": self.lines.range(place)}))
    }

    fn completion(self) -> Option<Json> {
        let (start, completions) = self.survey.completions(self.at?);
        let range = self.lines.range(start..self.at?);
        let items = completions.iter().map(|it| {
            let (kind, edit) = (
                if it.detail.contains('(') { 3 } else { 6 },
                json!({"range": range, "newText": it.text}),
            );
            json!({"label": it.label, "kind": kind, "detail": it.detail, "textEdit": edit})
        });
        Some(items.collect())
    }

    fn signature(self) -> Option<Json> {
        let call = self.survey.call(self.at?)?;
        let places =
            parameters(&call.signature)?.into_iter().map(|it| [it.place.start, it.place.end]);
        let labels = Vec::from_iter(
            places.map(|ends| json!({"label": ends.map(|at| units(&call.signature[..at]))})),
        );
        let about = call.help.lines().skip(1).take_while(|line| !line.is_empty()).map(str::trim);
        Some(json!({
            "activeParameter": call.parameter.unwrap_or(labels.len()),
            "signatures": [{"label": call.signature, "parameters": labels, "documentation": Vec::from_iter(about).join(" ")}],
        }))
    }

    fn definition(self) -> Option<Json> {
        let found = self.survey.definition(self.at?)?;
        let uri = found.file.map_or(self.uri.into(), document::uri);
        Some(json!({"uri": uri, "range": Lines::new(found.text).range(found.place)}))
    }

    fn symbols(self) -> Option<Json> {
        let symbols = self.survey.symbols().map(|it| {
            json!({
                "name": it.name,
                "detail": it.signature,
                "kind": if it.signature.contains('(') { 12 } else { 13 },
                "range": self.lines.range(it.binding),
                "selectionRange": self.lines.range(it.place),
            })
        });
        Some(symbols.collect())
    }
}

/// Markdown that shows a text as it is: in an indented block, nothing is markup.
fn verbatim(text: &str) -> Json {
    json!({"kind": "markdown", "value": String::from_iter(text.split(['\n', '\r']).flat_map(|line| ["    ", line, "\n"]))})
}
