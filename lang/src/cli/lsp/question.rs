//! The requests about a text, which put what `assist` finds into the words of the protocol.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::editor::Editor;
use super::lines::Lines;
use crate::assist::{Origin, Survey};
use crate::signature::heading;

pub struct Question<'a> {
    pub editor: &'a Editor,
    pub abilities: &'a Json,
    /// The URIs of the surveyed texts, and of the one that is asked about.
    pub uris: &'a [String],
    pub uri: &'a str,
    pub survey: Survey<'a>,
    pub lines: Lines<'a>,
    pub at: Option<usize>,
}

impl Question<'_> {
    pub fn hover(self) -> Option<Json> {
        let (place, help) = self.survey.hover(self.at?)?;
        let formats = self.abilities["hover"]["contentFormat"].as_array();
        let contents = match formats.is_none_or(|it| it.contains(&"markdown".into())) {
            true => verbatim(&help),
            false => json!({"kind": "plaintext", "value": help}),
        };
        Some(json!({"contents": contents, "range": self.lines.range(place)}))
    }

    pub fn completion(self) -> Option<Json> {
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

    pub fn signature(self) -> Option<Json> {
        let call = self.survey.call(self.at?)?;
        let information = &self.abilities["signatureHelp"]["signatureInformation"];
        let takes_offsets = information["parameterInformation"]["labelOffsetSupport"] == true;
        let text = call.signature.to_string();
        let signature = Lines::new(&text);
        let label = |place: Range<usize>| match takes_offsets {
            true => json!({"label": [signature.units(place.start), signature.units(place.end)]}),
            false => json!({"label": text[place]}),
        };
        let labels = Vec::from_iter(call.signature.places().map(label));
        let about = call.help.lines().skip(1).take_while(|line| !line.is_empty()).map(str::trim);
        Some(json!({
            "activeParameter": call.parameter.unwrap_or(labels.len()),
            "signatures": [{"label": text, "parameters": labels, "documentation": Vec::from_iter(about).join(" ")}],
        }))
    }

    pub fn definition(self) -> Option<Json> {
        let found = self.survey.definition(self.at?)?;
        let uri = match found.origin {
            Origin::Text(index) => self.uris[index].clone(),
            Origin::File(file) => self.editor.uri_of(file)?,
        };
        Some(json!({"uri": uri, "range": Lines::new(found.text).range(found.place)}))
    }

    pub fn symbols(self) -> Option<Json> {
        let is_flat = self.abilities["documentSymbol"]["hierarchicalDocumentSymbolSupport"] != true;
        let symbols = self.survey.symbols().map(|it| {
            let mut symbol = json!({
                "name": it.name,
                "detail": heading(it.name, it.signature),
                "kind": if it.signature.is_some() { 12 } else { 13 },
                "range": self.lines.range(it.binding),
                "selectionRange": self.lines.range(it.place),
            });
            if is_flat {
                symbol["location"] = json!({"uri": self.uri, "range": symbol["range"]});
            }
            symbol
        });
        Some(symbols.collect())
    }
}

/// Markdown that shows a text as it is: in an indented block, nothing is markup.
fn verbatim(text: &str) -> Json {
    json!({"kind": "markdown", "value": String::from_iter(text.split(['\n', '\r']).flat_map(|line| ["    ", line, "\n"]))})
}
