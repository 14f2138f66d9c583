//! The texts and the notebooks that the editor has open.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use az::SaturatingAs;
use serde_json::Value as Json;
use url::Url;

use super::lines::Lines;
use crate::World;
use crate::cli::command::code_start;
use crate::cli::disk;

#[derive(Default)]
pub struct Editor {
    /// By URI. A `use` reads them in place of their files.
    texts: RefCell<BTreeMap<String, String>>,
    /// The URIs of each notebook's cells, in order.
    notebooks: RefCell<BTreeMap<String, Vec<String>>>,
}

/// Texts of which each sees the names of those before it: the cells of a notebook, or else one file.
pub struct Program {
    pub path: Option<PathBuf>,
    pub uris: Vec<String>,
    pub texts: Vec<String>,
}

impl Editor {
    /// Follows a notification. If that is about the texts, it gives the URIs of those that were closed.
    pub fn follow(&self, method: &str, params: &Json) -> Option<Vec<String>> {
        let (document, cells) = (&params["textDocument"], &params["cellTextDocuments"]);
        let (notebook, change) = (&params["notebookDocument"], &params["change"]["cells"]);
        let mut closed = Vec::new();
        match method {
            "textDocument/didOpen" => self.insert(document),
            "textDocument/didChange" => self.edit(document, &params["contentChanges"]),
            "textDocument/didClose" => closed.extend(self.remove(document)),
            "notebookDocument/didOpen" => {
                self.notebooks.borrow_mut().insert(uri(notebook)?, cell_uris(notebook).collect());
                items(cells).for_each(|cell| self.insert(cell));
            }
            "notebookDocument/didChange" => {
                let structure = &change["structure"];
                self.rearrange(notebook, &structure["array"]);
                closed.extend(items(&structure["didClose"]).filter_map(|cell| self.remove(cell)));
                items(&structure["didOpen"]).for_each(|cell| self.insert(cell));
                items(&change["textContent"])
                    .for_each(|it| self.edit(&it["document"], &it["changes"]));
            }
            "notebookDocument/didClose" => {
                self.notebooks.borrow_mut().remove(&uri(notebook)?);
                closed.extend(items(cells).filter_map(|cell| self.remove(cell)));
            }
            _ => return None,
        }
        Some(closed)
    }

    /// Each open text is in one of these.
    pub fn programs(&self) -> Vec<Program> {
        let (mut texts, mut programs) = (self.texts.borrow().clone(), Vec::new());
        for (notebook, cells) in &*self.notebooks.borrow() {
            let open = cells.iter().filter_map(|cell| texts.remove_entry(cell));
            let (uris, texts) = open.map(|(uri, text)| (uri, without_command(text))).unzip();
            programs.push(Program { path: path(notebook), uris, texts });
        }
        let alone = |(uri, text): (String, _)| Program {
            path: path(&uri),
            uris: vec![uri],
            texts: vec![text],
        };
        programs.into_iter().chain(texts.into_iter().map(alone)).collect()
    }

    /// The URI of a file, as the editor spells it if it is open.
    pub fn uri_of(&self, file: &Path) -> Option<String> {
        let own = || Url::from_file_path(std::path::absolute(file).ok()?).ok().map(String::from);
        self.open_uri(file).or_else(own)
    }

    fn open_uri(&self, file: &Path) -> Option<String> {
        let wanted = disk::identify(file);
        let is_wanted = |uri: &&String| path(uri).is_some_and(|it| disk::identify(&it) == wanted);
        self.texts.borrow().keys().find(is_wanted).cloned()
    }

    fn insert(&self, document: &Json) {
        let text = document["text"].as_str().map(str::to_owned);
        self.texts.borrow_mut().extend(uri(document).zip(text));
    }

    fn remove(&self, document: &Json) -> Option<String> {
        Some(self.texts.borrow_mut().remove_entry(&uri(document)?)?.0)
    }

    fn edit(&self, document: &Json, changes: &Json) {
        let mut texts = self.texts.borrow_mut();
        let Some(text) = uri(document).and_then(|uri| texts.get_mut(&uri)) else { return };
        for change in items(changes) {
            let lines = Lines::new(text);
            let start = lines.offset(&change["range"]["start"]).unwrap_or(0);
            let end = lines.offset(&change["range"]["end"]).unwrap_or(text.len());
            if let Some(new) = change["text"].as_str() {
                text.replace_range(start.min(end)..start.max(end), new);
            }
        }
    }

    fn rearrange(&self, notebook: &Json, splice: &Json) {
        let mut notebooks = self.notebooks.borrow_mut();
        let Some(cells) = uri(notebook).and_then(|uri| notebooks.get_mut(&uri)) else { return };
        let number = |field: &str| splice[field].as_u64().unwrap_or(0).saturating_as::<usize>();
        let start = number("start").min(cells.len());
        let count = number("deleteCount").min(cells.len() - start);
        cells.splice(start..start + count, cell_uris(splice));
    }
}

impl World for Editor {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        match self.open_uri(path) {
            Some(uri) => Ok(Box::new(io::Cursor::new(self.texts.borrow()[&uri].clone()))),
            None if path.metadata()?.is_file() => disk::open(path),
            // A pipe might never end, or be the one from the editor.
            None => Err(io::Error::other("it is not a plain file")),
        }
    }

    fn identify(&self, path: &Path) -> PathBuf {
        disk::identify(path)
    }
}

/// A cell with a space for each code unit of a command, such as `:time`, so that its code keeps its place.
fn without_command(cell: String) -> String {
    let (command, code) = cell.split_at(code_start(&cell).unwrap_or(cell.len()));
    let blank = |unit: u16| {
        if matches!(unit, 10 | 13) { char::from(unit.saturating_as::<u8>()) } else { ' ' }
    };
    command.encode_utf16().map(blank).chain(code.chars()).collect()
}

fn path(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

fn uri(document: &Json) -> Option<String> {
    document["uri"].as_str().map(str::to_owned)
}

fn cell_uris(holder: &Json) -> impl Iterator<Item = String> {
    items(&holder["cells"]).filter_map(|cell| cell["document"].as_str().map(str::to_owned))
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}
