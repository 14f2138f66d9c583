//! What the page's editor asks about its text, with places as JavaScript counts them.

use std::ops::Range;

use cgt_lang::Session;
use cgt_lang::assist::colours;
use serde_json::{Value as Json, json};

/// The byte at which each UTF-16 code unit's character starts.
pub struct Units(Vec<usize>);

impl Units {
    pub fn of(text: &str) -> Self {
        let starts =
            text.char_indices().flat_map(|(at, it)| std::iter::repeat_n(at, it.len_utf16()));
        Self(starts.chain([text.len()]).collect())
    }

    pub fn range(&self, bytes: Range<usize>) -> [usize; 2] {
        [bytes.start, bytes.end].map(|byte| self.0.partition_point(|&start| start < byte))
    }

    fn byte(&self, unit: usize) -> usize {
        self.0[unit.min(self.0.len() - 1)]
    }
}

pub fn survey(session: &mut Session, text: &str) -> Json {
    let units = Units::of(text);
    let colours = colours(text)
        .into_iter()
        .map(|(place, class)| json!([units.range(place), format!("{class:?}")]));
    let survey = session.survey(None, text);
    let faults =
        survey.faults().map(|it| json!({"place": units.range(it.place), "message": it.message}));
    json!({"colours": Json::from_iter(colours), "faults": Json::from_iter(faults)})
}

pub fn complete(session: &mut Session, text: &str, at: usize) -> Json {
    let units = Units::of(text);
    let (start, found) = session.survey(None, text).completions(units.byte(at));
    let options = found
        .into_iter()
        .map(|it| json!({"label": it.label, "text": it.text, "detail": it.detail}));
    json!({"from": units.range(start..start)[0], "options": Json::from_iter(options)})
}

pub fn hover(session: &mut Session, text: &str, at: usize) -> Json {
    let units = Units::of(text);
    let found = session.survey(None, text).hover(units.byte(at));
    found.map(|(place, help)| json!({"place": units.range(place), "help": help})).into()
}
