//! Classes of characters and the values of numerals, in ASCII and as a printed page has them.

use std::borrow::Cow;

use az::StrictAs;
use num_bigint::BigInt;
use num_traits::Pow;

use super::ast::Rational;

pub const SOFT_HYPHEN: char = '\u{AD}';
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// Spaces of every width, among them the byte order mark and the soft hyphen.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, SOFT_HYPHEN | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

pub fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '–' | '‐' | '‑')
}

/// Unicode takes `ˆ` for a letter, but it is how a PDF spells `^`.
pub fn is_name_start(c: char) -> bool {
    c == '_' || c.is_alphabetic() && !is_surreal_symbol(c) && c != 'ˆ'
}

/// A name without the ligatures and soft hyphens that typesetting put in.
pub fn spelled_out(name: &str) -> Cow<'_, str> {
    const TYPESET: [(char, &str); 6] =
        [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl"), (SOFT_HYPHEN, "")];
    if name.is_ascii() {
        return name.into();
    }
    TYPESET.iter().fold(name.to_owned(), |name, &(mark, plain)| name.replace(mark, plain)).into()
}

pub fn is_name_part(c: char) -> bool {
    is_name_start(c) || c.is_ascii_digit()
}

pub fn is_surreal_symbol(c: char) -> bool {
    matches!(c, 'ω' | 'ε' | 'ϵ')
}

/// How many ups a Unicode arrow stands for.
pub fn arrow(c: char) -> Option<i32> {
    match c {
        '↑' => Some(1),
        '⇑' => Some(2),
        '⤊' => Some(3),
        '↓' => Some(-1),
        '⇓' => Some(-2),
        '⤋' => Some(-3),
        _ => None,
    }
}

/// The ASCII digit for a raised one.
pub fn superscript(c: char) -> Option<char> {
    char::from_digit(SUPERSCRIPTS.chars().position(|raised| raised == c)?.strict_as::<u32>(), 10)
}

/// The ASCII digit for a lowered one.
pub fn subscript(c: char) -> Option<char> {
    char::from_digit(u32::from(c).checked_sub('₀'.into())?, 10)
}

pub fn vulgar_fraction(c: char) -> Option<Rational> {
    const BY_DENOMINATOR: [(u8, &str); 6] =
        [(2, "½"), (3, "⅓⅔"), (4, "¼½¾"), (5, "⅕⅖⅗⅘"), (6, "⅙⅓½⅔⅚"), (8, "⅛¼⅜½⅝¾⅞")];
    if c.is_ascii() {
        return None;
    }
    BY_DENOMINATOR.iter().find_map(|&(denominator, fractions)| {
        let numerator = fractions.chars().position(|fraction| fraction == c)? + 1;
        Some(Rational::new(numerator.into(), denominator.into()))
    })
}

/// The value of ASCII digits, and 0 for none. Halving keeps a huge numeral from taking quadratic time.
pub fn integer(digits: &str) -> BigInt {
    if digits.len() <= 2000 {
        return digits.parse().unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    integer(high) * BigInt::from(10).pow(low.len()) + integer(low)
}

/// The value of `whole.places`.
pub fn decimal(whole: &str, places: &str) -> Rational {
    Rational::new(integer(&format!("{whole}{places}")), BigInt::from(10).pow(places.len()))
}
