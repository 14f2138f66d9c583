//! The language server, as an editor meets it.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use az::StrictAs;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{Bench, files};

struct Server {
    child: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    text: String,
}

impl Server {
    fn start(uri: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cgt"));
        let mut child =
            command.arg("--lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { child, output, uri: uri.into(), text: String::new() };
        server.request("initialize", json!({"capabilities": {}}));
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
#[cfg(unix)]
fn a_used_file_gives_its_names_and_its_faults() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("é 1.cgt"), "let own(n) = n\nnosuch").unwrap();
    let mut server = Server::start(&format!("file://{}/main.cgt", folder.path().display()));
    let found = server.open("use \"é 1.cgt\"\nown(1)\nuse \"/dev/stdin\"");
    assert!(
        found[0].starts_with("use \"é 1.cgt\": in ") && found[0].contains("`nosuch`"),
        "{found:?}"
    );
    assert!(found[1].contains("not a plain file") && found.len() == 2, "{found:?}");
    let found = server.ask("definition", "use \"é 1.cgt\"\no@wn(1)");
    assert!(found["uri"].as_str().unwrap().ends_with("/%C3%A9%201.cgt"));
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
