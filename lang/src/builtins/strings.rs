//! Text and output. A string is also a sequence of strings of one character each.

use std::time::Duration;

use cgt_runtime::number::Rational;
use cgt_runtime::store::budget::within_time;
use num_traits::{Signed, ToPrimitive};

use super::prelude::*;

#[builtins("Strings and output")]
impl Builtins {
    /// Prints the values on one line, with spaces between. A string is printed without quotes.
    /// Other words: println, echo.
    ///
    /// print("up is", {0|*}) # => up is ^
    fn print(machine: &mut Machine, values: Rest<Value>) -> Result<()> {
        let line = joined(machine, &Value::list(values.0.into_vec()), " ")?;
        machine.print_line(&line)
    }

    /// Stops the program with an error.
    ///
    /// if 1 > 0 then "fine" else fail("no order") # => "fine"
    fn fail(message: Printed) -> Result<()> {
        Err(Diagnostic::unplaced(message.0).of_kind(ErrorKind::Assertion))
    }

    /// The result of `f()`, or `otherwise` if that takes longer than so many seconds. What it has worked out by then
    /// is remembered. A position is only solved when something asks about it, so ask inside `f`.
    /// Other words: timeout, time_limit.
    ///
    /// [within(1/10, () => birthday(domineering(n, n)), "?") for n in [2, 7]] # => [2, "?"]
    fn within(
        machine: &mut Machine,
        seconds: Arg<Rational>,
        f: Callable,
        otherwise: Value,
    ) -> Result<Value> {
        seconds.require(machine, seconds.is_positive(), "a positive number of seconds")?;
        machine.require_concrete("they read the clock")?;
        let clock =
            machine.world.clock().ok_or_else(|| Diagnostic::unplaced("there is no clock here"))?;
        let micros = (&*seconds * BigInt::from(1_000_000)).to_integer();
        let time = Duration::from_micros(micros.to_u64().unwrap_or(u64::MAX));
        Ok(within_time(machine, clock, time, |machine| machine.apply(&f, []))?.unwrap_or(otherwise))
    }

    /// The text that `print` shows for a value.
    /// Other words: to_string, string.
    ///
    /// str({1|1}) # => "1*"
    fn str(x: Printed) -> String {
        x.0
    }

    /// The integer that a string spells. For fractions and games, see `parse`.
    ///
    /// int("-42") # => -42
    fn int(machine: &mut Machine, text: Arg<Text>) -> Result<BigInt> {
        let digits = text.trim();
        if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(crate::syntax::characters::integer(digits));
        }
        digits.parse().map_err(|_| text.mismatch(machine, "the digits of an integer"))
    }

    /// The kind of a value, as a word.
    ///
    /// map([1/2, *, [], "a"], type_of) # => ["number", "game", "list", "string"]
    fn type_of(machine: &mut Machine, x: Arg<Value>) -> Result<&'static str> {
        x.blame(machine.reject_terms(std::slice::from_ref(&x), "the kind of a term is asked for"))?;
        Ok(x.kind().split_once(' ').map_or(x.kind(), |(_, noun)| noun))
    }

    /// The items as `print` shows them, with the separator between.
    ///
    /// join([1, *, "x"], ", ") # => "1, *, x"
    fn join(
        machine: &mut Machine,
        xs: Arg<Iterable>,
        #[default("")] separator: Text,
    ) -> Result<String> {
        xs.blame(joined(machine, &xs, &separator))
    }

    /// The pieces between the separators. With no separator, the words.
    ///
    /// split("..#|#..", "|") # => ["..#", "#.."]
    fn split(machine: &mut Machine, text: Text, separator: Option<Text>) -> Result<Value> {
        match separator.as_ref().map(|separator| separator.as_str()) {
            None => list(machine, text.split_whitespace()),
            Some("") => list(machine, text.chars()),
            Some(separator) => list(machine, text.split(separator)),
        }
    }

    /// The lines, without their ends.
    ///
    /// len(lines("a\nb\n")) # => 2
    fn lines(machine: &mut Machine, text: Text) -> Result<Value> {
        list(machine, text.lines())
    }

    /// The text without white space at either end.
    ///
    /// trim("  a b ") # => "a b"
    fn trim(text: Text) -> String {
        text.trim().into()
    }

    /// The text in capitals.
    ///
    /// upper("lr") # => "LR"
    fn upper(text: Text) -> String {
        text.to_uppercase()
    }

    /// The text in small letters.
    ///
    /// lower("LR") # => "lr"
    fn lower(text: Text) -> String {
        text.to_lowercase()
    }

    /// The text with every `old` replaced by `new`.
    ///
    /// replace("t.f", ".", "..") # => "t..f"
    fn replace(budget: &Budget, text: Text, old: Text, new: Text) -> Result<String> {
        budget.reserve(text.matches(old.as_str()).count() as u64, new.len())?;
        Ok(text.replace(old.as_str(), &new))
    }

    /// Whether the text begins with the prefix.
    ///
    /// starts_with("upon", "up") # => true
    fn starts_with(text: Text, prefix: Text) -> bool {
        text.starts_with(prefix.as_str())
    }

    /// Whether the text ends with the suffix.
    ///
    /// ends_with("upon", "on") # => true
    fn ends_with(text: Text, suffix: Text) -> bool {
        text.ends_with(suffix.as_str())
    }

    /// The text of a value, filled out on the left to the width.
    ///
    /// pad_left(*2, 4) # => "  *2"
    fn pad_left(
        budget: &Budget,
        x: Printed,
        width: usize,
        #[default(" ")] fill: char,
    ) -> Result<String> {
        Ok(padding(&x.0, width, fill, budget)? + &x.0)
    }

    /// The text of a value, filled out on the right to the width.
    ///
    /// pad_right("t", 3, ".") # => "t.."
    fn pad_right(
        budget: &Budget,
        x: Printed,
        width: usize,
        #[default(" ")] fill: char,
    ) -> Result<String> {
        let padding = padding(&x.0, width, fill, budget)?;
        Ok(x.0 + &padding)
    }

    /// The Unicode number of a character.
    ///
    /// ord("a") # => 97
    fn ord(character: char) -> usize {
        character as usize
    }

    /// The character with this Unicode number.
    ///
    /// chr(97) # => "a"
    fn chr(machine: &mut Machine, n: Arg<usize>) -> Result<char> {
        let character = u32::try_from(*n).ok().and_then(char::from_u32);
        character.ok_or_else(|| n.mismatch(machine, "the number of a character"))
    }
}

/// Any value, as the text that `print` shows.
struct Printed(String);

from_value! {
    Printed = |machine, value| {
        let mut text = String::new();
        machine.append_text(&mut text, &value).map(|()| Self(text))
    };
}

fn joined(machine: &mut Machine, items: &Value, separator: &str) -> Result<String> {
    let (mut text, mut before) = (String::new(), "");
    machine.for_each(items, |machine, item| {
        machine.budget().reserve(text.len() as u64, 2)?;
        text.push_str(std::mem::replace(&mut before, separator));
        machine.append_text(&mut text, &item)
    })?;
    Ok(text)
}

fn padding(text: &str, width: usize, fill: char, budget: &Budget) -> Result<String> {
    budget.reserve(width as u64, 2 * fill.len_utf8())?;
    Ok(fill.to_string().repeat(width.saturating_sub(text.chars().count())))
}
