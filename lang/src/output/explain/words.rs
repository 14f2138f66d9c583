//! Games, sums and doubts as phrases that fit in a sentence.

use cgt_runtime::form::{Form, Host, Shape};
use cgt_runtime::number::Style;
use cgt_runtime::short::{Game, Leaf, Page};
use cgt_runtime::strategy::{Sum, Unknown, attempt};
use cgt_runtime::{Player, Result};

use crate::vm::Machine;

/// The most bytes of one game, and the most items of one list, that a sentence holds.
const LONGEST_GAME: usize = 160;
pub const MOST_ITEMS: usize = 12;
/// A form's text can cost far more than its value.
const WRITING_STEPS: u64 = 5_000_000;

/// The game as it is played: by its form, except that a loopy game and a number go by their names.
pub fn form(machine: &mut Machine, game: Form) -> Result<String> {
    let mut page = Page::with_room(machine.style, LONGEST_GAME);
    let written = attempt(machine, WRITING_STEPS, |machine| {
        let is_named = matches!(game.shape(machine.store()), Shape::Signs(_))
            || !game.has_position(machine.store())
                && matches!(game.value_unless_loopy(machine), Ok(None));
        if is_named { game.write(machine, &mut page) } else { game.write_form(machine, &mut page) }
    })?;
    if page.is_full() || written.is_err() {
        page.text.truncate(page.text.floor_char_boundary(LONGEST_GAME));
        page.text.push_str("...");
    }
    Ok(page.text)
}

pub fn value(machine: &mut Machine, game: Game) -> Result<String> {
    form(machine, game.into())
}

/// "G = ", the game, and its value if that looks different.
pub fn definition(machine: &mut Machine, game: Form) -> Result<String> {
    let simplest = game.value(machine)?;
    let mut texts = vec!["G".into(), form(machine, game)?, value(machine, simplest)?];
    texts.dedup();
    Ok(texts.join(" = "))
}

/// A number plus a nimber, in two parts: what goes before a mention of nimbers, and the nimber's name.
pub fn number_and_nimber(machine: &mut Machine, leaf: Leaf) -> Result<[String; 2]> {
    let base = match leaf.number.is_zero() {
        true => String::new(),
        false => format!("{} plus ", leaf.number.text(machine.style)),
    };
    let nimber = machine.store().games.nimber(leaf.nimber)?;
    Ok([base, value(machine, nimber)?])
}

/// The first few items, and how many are left out.
pub fn list<T: Copy>(
    machine: &mut Machine,
    items: &[T],
    write: impl Fn(&mut Machine, T) -> Result<String>,
) -> Result<String> {
    let shown = items.iter().take(MOST_ITEMS).map(|&item| write(machine, item));
    let mut shown = shown.collect::<Result<Vec<_>>>()?;
    shown.extend(left_out(items.len()));
    Ok(shown.join(", "))
}

/// What stands for the end of a list of this length, if it is too long.
pub fn left_out(length: usize) -> Option<String> {
    (length > MOST_ITEMS).then(|| format!("... {} more", length - MOST_ITEMS))
}

pub fn braces([left, right]: [String; 2]) -> String {
    format!("{{{}}}", format!("{left} | {right}").trim())
}

pub fn sum(machine: &mut Machine, Sum(parts, _): &Sum) -> Result<String> {
    if parts.len() < 2 {
        return form(machine, parts.first().copied().unwrap_or(Form::ZERO));
    }
    let mut terms = Vec::new();
    for &part in parts.iter().take(MOST_ITEMS) {
        let text = form(machine, part)?;
        terms.push(if is_loose(&text) { format!("({text})") } else { text });
    }
    terms.extend(left_out(parts.len()));
    Ok(terms.join(" + "))
}

/// Whether the text of a game needs brackets to be a term of a sum.
pub fn is_loose(text: &str) -> bool {
    let mut depth = 0;
    text.chars().any(|character| {
        depth += i32::from("({[".contains(character)) - i32::from(")}]".contains(character));
        depth == 0 && "+-−±&: ".contains(character)
    })
}

/// "is at least as good for the player as", as a symbol.
pub fn at_least(machine: &Machine, player: Player) -> &'static str {
    if machine.style == Style::Ascii { [">=", "<="][player] } else { ["≥", "≤"][player] }
}

/// A clause that says why something is not known.
pub fn doubt(doubt: &Unknown) -> String {
    match doubt {
        Unknown::Undecided(reason) => format!("undecided: {reason}"),
        Unknown::TooCostly => "too costly to find".into(),
        Unknown::NotFound => "not among those that were tried".into(),
    }
}

/// A sentence for each part that is played as its value.
pub fn replacements(machine: &mut Machine, replaced: &[[Form; 2]]) -> Result<Vec<String>> {
    let sentence = |&[part, value]: &[Form; 2]| {
        let (part, value) = (form(machine, part)?, form(machine, value)?);
        Ok(format!(
            "the moves of {part} cannot all be listed, so it is played as its value, {value}"
        ))
    };
    replaced.iter().take(MOST_ITEMS).map(sentence).collect()
}
