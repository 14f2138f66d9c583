//! The language server, as an editor meets it.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use az::StrictAs;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use url::Url;

use crate::support::{Bench, files};

struct Server {
    child: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    text: String,
}

fn spawn() -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cgt"));
    command
        .args(["--lsp", "--stdio"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    command.spawn().unwrap()
}

impl Server {
    fn start(uri: &str) -> Self {
        Self::start_with(uri, json!({}))
    }

    fn start_with(uri: &str, abilities: Value) -> Self {
        let mut child = spawn();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { child, output, uri: uri.into(), text: String::new() };
        server.request("initialize", json!({"capabilities": {"textDocument": abilities}}));
        server.send(Notification::new("initialized".into(), json!({})));
        server
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.child.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Value {
        serde_json::to_value(Message::read(&mut self.output).unwrap().unwrap()).unwrap()
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), parameters));
        self.receive()["result"].take()
    }

    /// Each diagnostic, as the text that it marks and its message.
    fn open(&mut self, text: &str) -> Vec<String> {
        self.text = text.into();
        let document = json!({"textDocument": {"uri": self.uri, "text": text}});
        self.send(Notification::new("textDocument/didOpen".into(), document));
        self.diagnostics()
    }

    fn diagnostics(&mut self) -> Vec<String> {
        let found = self.receive()["params"]["diagnostics"].take();
        let line = |it: &Value| {
            format!("{}: {}", self.marked(&it["range"]), it["message"].as_str().unwrap())
        };
        found.as_array().unwrap().iter().map(line).collect()
    }

    fn marked(&self, range: &Value) -> String {
        let number =
            |end: &str, part: &str| range[end][part].as_u64().unwrap().strict_as::<usize>();
        let line = self.text.lines().nth(number("start", "line")).unwrap();
        let units = Vec::from_iter(line.encode_utf16());
        String::from_utf16(&units[number("start", "character")..number("end", "character")])
            .unwrap()
    }

    /// Asks about the place of the `@`.
    fn ask(&mut self, method: &str, text: &str) -> Value {
        let (before, after) = text.split_once('@').unwrap();
        self.open(&[before, after].concat());
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        self.request(
            &format!("textDocument/{method}"),
            json!({"textDocument": {"uri": self.uri}, "position": position}),
        )
    }

    fn stop(mut self) {
        self.request("shutdown", Value::Null);
        self.send(Notification::new("exit".into(), Value::Null));
        assert!(self.child.wait().unwrap().success());
    }
}

#[test]
fn one_fault_hides_no_other_and_nothing_runs() {
    let mut server = Server::start("untitled:1");
    let found = server.open(
        "let a = {1 | 0\r\nlet b = 1 ) \r\n[\"𝔸\", ↑, a, b, nosuch]\r\nlet f(x, y = 1) = x\r\n\
         let c = [f(), f(1, z = 2), mean(1, 2), nim(1, 2, 3), f(y = 1, x = 2)]\r\ncount(1..10^18, _ => true)",
    );
    let expected = [
        "{: this `{` is never",
        "): this `)` closes",
        "nosuch: unknown",
        "f(): the argument `x`",
        "z: `f(x, y = 1)` has no",
        "2: too many",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    found
        .iter()
        .zip(expected)
        .for_each(|(found, start)| assert!(found.starts_with(start), "{found}"));
    server.stop();
}

#[test]
fn questions_are_answered_after_wide_characters() {
    let mut server = Server::start("untitled:1");
    let hover = server.ask("hover", "## Twice.\nlet f(x) = 2 * x\n[\"𝔸\", ↑, @f(1)]");
    assert_eq!(server.marked(&hover["range"]), "f");
    assert_eq!(hover["contents"]["value"], "    f(x)\n      Twice.\n");

    let found = server.ask("definition", "let x = 1\nlet f(x) = [\"𝔸\" for x in [x@]]");
    assert_eq!(found["range"]["start"], json!({"line": 1, "character": 6}));

    let items =
        server.ask("completion", "let tempo = 1\nlet f(temple) = [\"𝔸\", temp@\nlet tempest = 2");
    let labels = Vec::from_iter(items.as_array().unwrap().iter().map(|it| &it["label"]));
    assert_eq!(labels, ["temperature", "temple", "tempo"]);
    assert_eq!(server.marked(&items[0]["textEdit"]["range"]), "temp");

    for (text, due) in [("draw([1, 2], @", 1), ("draw({1, 2 | 3, @", 0), ("draw(1, depth = @)", 2)]
    {
        assert_eq!(server.ask("signatureHelp", text)["activeParameter"], due, "{text}");
    }
    let symbols =
        server.ask("documentSymbol", "let (a, b) = (1, 2)\nlet rec f(n) = g(n), g(n) = 1@");
    assert_eq!(
        Vec::from_iter(symbols.as_array().unwrap().iter().map(|it| &it["detail"])),
        ["a", "b", "f(n)", "g(n)"]
    );
    server.stop();
}

#[test]
fn list_patterns_and_the_messages_of_assertions_are_understood() {
    let mut server = Server::start("untitled:1");
    let found = server.open("let [a, b] = 1 +* )\nassert a < b, nosuch");
    assert!(found.last().unwrap().starts_with("nosuch: unknown name"), "{found:?}");
    assert!(!found.iter().any(|it| it.contains("`b`")), "{found:?}");
    let found = server.ask("definition", "let [a, [b]] = [1, [2]]\nassert a < 2, str(@b)");
    assert_eq!(found["range"]["start"], json!({"line": 0, "character": 9}));
    let help = server.ask("signatureHelp", "let f([a, b], c = \"), \") = a\nf([x, y] => x, @");
    assert_eq!(help["activeParameter"], 1);
    assert_eq!(help["signatures"][0]["label"], "f([a, b], c = \"), \")");
    server.stop();
}

#[test]
fn an_option_that_the_server_would_ignore_is_refused() {
    let limits = ["--time-limit=5", "--memory-limit=500", "--threads=2"];
    for option in ["a.cgt", "--eval=1", "--echo", "--format=json"].into_iter().chain(limits) {
        let output = Command::new(env!("CARGO_BIN_EXE_cgt")).args(["--lsp", option]).output();
        let message = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(message.contains("cannot be used with"), "{option}: {message}");
    }
}

#[test]
fn an_editor_gets_only_what_it_can_show() {
    let offsets = json!({"parameterInformation": {"labelOffsetSupport": true}});
    let rich = json!({
        "hover": {"contentFormat": ["markdown"]},
        "signatureHelp": {"signatureInformation": offsets},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
    });
    for (abilities, expected) in [
        (rich, json!(["markdown", [2, 3], null])),
        (json!({"hover": {"contentFormat": ["plaintext"]}}), json!(["plaintext", "x", "a:1"])),
    ] {
        let mut server = Server::start_with("a:1", abilities);
        let found = json!([
            server.ask("hover", "@mean")["contents"]["kind"],
            server.ask("signatureHelp", "let f(x) = 1\nf(@")["signatures"][0]["parameters"][0]["label"],
            server.ask("documentSymbol", "let x = 1@")[0]["location"]["uri"],
        ]);
        assert_eq!(found, expected);
        server.stop();
    }
}

#[test]
fn a_used_file_gives_its_names_and_its_faults() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("é 1.cgt"), "let own(n) = n\nnosuch").unwrap();
    let uri = Url::from_file_path(folder.path().join("main.cgt")).unwrap();
    for start in ["file://", "file://localhost", "file:", "FILE://"] {
        let mut server = Server::start(&format!("{start}{}", uri.path()));
        let found = server.open("use \"é 1.cgt\"\nown(1)\nuse \"..\"");
        assert!(
            found[0].starts_with("use \"é 1.cgt\": in ") && found[0].contains("`nosuch`"),
            "{found:?}"
        );
        assert!(found[1].contains("not a plain file") && found.len() == 2, "{found:?}");
        let found = server.ask("definition", "use \"é 1.cgt\"\no@wn(1)");
        assert!(found["uri"].as_str().unwrap().ends_with("/%C3%A9%201.cgt"));
        server.stop();
    }
}

fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

/// The code of the error in each reply to these bytes, or 0 for a result; and the exit status.
fn codes(input: &[String]) -> (Vec<i64>, i32) {
    let mut child = spawn();
    child.stdin.take().unwrap().write_all(input.concat().as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let code = |message: &str| {
        let reply: Value = message.split_once("\r\n\r\n").unwrap().1.parse().unwrap();
        reply["error"]["code"].as_i64().unwrap_or(0)
    };
    (text.split("Content-Length: ").skip(1).map(code).collect(), output.status.code().unwrap())
}

#[test]
fn a_faulty_message_costs_only_itself_and_the_end_follows_the_protocol() {
    let request = |method: &str| framed(&json!({"id": 1, "method": method}).to_string());
    let (start, stop, exit) =
        (|| request("initialize"), || request("shutdown"), || framed(r#"{"method":"exit"}"#));
    for (fault, code) in [
        (framed("{oops"), -32700),
        (framed(&"[".repeat(100_000)), -32700),
        (framed("[]"), -32600),
        (framed(r#"{"id": {}, "method": "shutdown"}"#), -32600),
        ("Content-Length: 99999999999999\r\n\r\n{}".into(), -32700),
        ("Content-Length: -1\r\n\r\n".into(), -32700),
        (request("nosuch"), -32601),
        (request("textDocument/hover"), -32602),
        (start(), -32600),
    ] {
        assert_eq!(codes(&[start(), fault, stop(), exit()]), (vec![0, code, 0], 0));
    }
    assert_eq!(codes(&[start(), exit(), stop()]), (vec![0], 1));
    assert_eq!(codes(&[stop(), exit()]), (vec![-32002], 1));
    let late = request("textDocument/hover");
    assert_eq!(codes(&[start(), stop(), late, exit()]), (vec![0, 0, -32600], 0));
}

#[test]
fn half_of_a_surrogate_pair_keeps_its_place() {
    let mut server = Server::start("untitled:1");
    server.text = r#"["?𝔸\\ud800", nosuch]"#.into();
    let document = json!({"textDocument": {"uri": server.uri, "text": server.text}});
    let body = json!({"method": "textDocument/didOpen", "params": document}).to_string();
    let body = body.replace('?', r"\ud800").replace('𝔸', r"\ud835\udd38");
    server.child.stdin.as_mut().unwrap().write_all(framed(&body).as_bytes()).unwrap();
    let found = server.diagnostics();
    assert!(found.len() == 1 && found[0].starts_with("nosuch: unknown"), "{found:?}");
    server.stop();
}

#[test]
fn a_cell_sees_the_names_of_those_above_it() {
    let mut server = Server::start("cell:1");
    let texts = ["let early = late", ":time let late = early", ":clear", "late(early"];
    let uris = ["cell:0", "cell:1", "cell:2", "cell:3"];
    let cell = |index: usize| json!({"kind": 2, "document": uris[index]});
    let notebook = json!({"uri": "untitled:book", "cells": ([0, 1, 2, 3].map(cell))});
    let open = [0, 1, 2, 3].map(|index| json!({"uri": uris[index], "text": texts[index]}));
    let counts = |server: &mut Server, method: &str, parameters: Value| {
        server.send(Notification::new(format!("notebookDocument/{method}"), parameters));
        uris.map(|_| server.receive()["params"]["diagnostics"].as_array().unwrap().len())
    };
    let parameters = json!({"notebookDocument": notebook, "cellTextDocuments": open});
    assert_eq!(counts(&mut server, "didOpen", parameters), [1, 0, 0, 1]);

    let place = json!({"line": 0, "character": 18});
    let question = json!({"textDocument": {"uri": "cell:1"}, "position": place});
    assert_eq!(server.request("textDocument/definition", question)["uri"], "cell:0");

    let end = json!({"line": 0, "character": 10});
    let edit = json!({"range": {"start": end, "end": end}, "text": ")"});
    let swap = json!({"start": 0, "deleteCount": 2, "cells": [cell(1), cell(0)]});
    let cells = json!({
        "structure": {"array": swap},
        "textContent": [{"document": {"uri": "cell:3"}, "changes": [edit]}],
    });
    let parameters = json!({"notebookDocument": notebook, "change": {"cells": cells}});
    assert_eq!(counts(&mut server, "didChange", parameters), [1, 0, 0, 0]);
    server.stop();
}

#[test]
fn the_examples_have_no_fault_and_can_be_cut_anywhere() {
    let session = &mut Bench::new().session;
    for path in files("examples", "cgt") {
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(session.survey(Some(&path), &text).faults().next().is_none(), "{path:?}");
        for (at, _) in text.char_indices().step_by(97) {
            for (text, at) in
                [(text[..at].to_owned(), at), ([&text[..at], "(\"", &text[at..]].concat(), at + 1)]
            {
                let survey = session.survey(None, &text);
                let _ = (
                    survey.hover(at),
                    survey.call(at),
                    survey.definition(at),
                    survey.symbols().count(),
                );
                assert!(survey.completions(at).0 <= at);
                assert!(survey.faults().all(|fault| text.get(fault.place).is_some()));
            }
        }
    }
}
