//! The ways to write a stalk, as runs of edges of one colour.

use cgt_runtime::infinite::stalk::Colour;

use crate::builtins::prelude::*;

pub struct Runs(pub Vec<Run>);

pub struct Run(pub Colour, pub OrTerm<Ordinal>);

from_value! {
    Colour = |machine, value| Ok(Self::parse(&Text::from_value(machine, value)?)?);
    Runs = |machine, value| match &value {
        Value::String(text) => {
            let colours = named_colours(text).map_or_else(|| colours(text), Ok)?;
            Ok(Self(colours.into_iter().map(Run::single).collect()))
        }
        // A tuple would be taken for one run.
        _ if value.is_list() && !matches!(value, Value::Tuple(_)) => {
            Vec::from_value(machine, value).map(Self)
        }
        _ => Err(machine.mismatch("a string such as \"brg\", or a list of colours", &value)),
    };
    Run = |machine, value| match &machine.parts(&value)?[..] {
        [colour, length] => {
            let colour = Colour::from_value(machine, colour.clone())?;
            Ok(Self(colour, OrTerm::from_value(machine, length.clone())?))
        }
        _ if matches!(value, Value::String(_)) => Colour::from_value(machine, value).map(Self::single),
        _ => Err(machine.mismatch("a colour, or a run such as (\"red\", 3)", &value)),
    };
}

impl Run {
    fn single(colour: Colour) -> Self {
        Self(colour, OrTerm::Plain(Ordinal(Number::ONE)))
    }
}

/// "blue red red".
fn named_colours(text: &str) -> Option<Vec<Colour>> {
    let words = text.trim().split([' ', ',', '-']).filter(|word| !word.is_empty());
    let colours = words.map(|word| Colour::parse(word).ok().filter(|_| word.chars().count() > 2));
    colours.collect::<Option<Vec<_>>>().filter(|colours| !colours.is_empty())
}

pub fn is_signs(text: &str) -> bool {
    text.chars().all(|c| "+-−".contains(c) || c.is_whitespace())
}

/// The colours that a text gives by their letters. One space, comma or hyphen may stand between every two.
/// Signs are a spelling of their own, and so are X and O: neither mixes with the initials of colours.
pub fn colours(text: &str) -> Result<Vec<Colour>> {
    let (text, is_signs) = (text.trim(), is_signs(text));
    let is_by_colour = text.contains(['b', 'r', 'B', 'R']);
    let is_between_all =
        |joint: &&str| text.split(joint).all(|it| it.trim_matches(' ').chars().count() == 1);
    let joint =
        [" ", ",", "-"].into_iter().filter(|it| !is_signs || *it == " ").find(is_between_all);
    let letters = (1..)
        .zip(text.chars())
        .filter(|&(_, it)| !joint.is_some_and(|joint| it == ' ' || joint.contains(it)));
    let colour = |(place, letter): (usize, char)| {
        let fits = is_signs || letter.is_alphabetic() && !(is_by_colour && "xoXO".contains(letter));
        Colour::parse(letter.encode_utf8(&mut [0; 4])).ok().filter(|_| fits).ok_or_else(|| {
            let found = if letter.is_whitespace() { "white space".into() } else { format!("`{letter}`") };
            Diagnostic::unplaced(format!("expected b, r or g, found {found} at place {place}"))
                .with_note("stalks side by side are `hackenbush(\"br;rb\")`, and whole names go in a list, such as [\"blue\", \"dark_red\"]")
        })
    };
    letters.map(colour).collect()
}
