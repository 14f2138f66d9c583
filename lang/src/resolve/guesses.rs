//! What someone probably meant by a name that is not known.

use std::collections::BTreeSet;

use crate::vm::names::{Names, letters, nearest};

/// Words for what is not done by a function here.
const ADVICE: [(&str, &str); 13] = [
    ("help", "`:help` in the REPL lists things to try, and `:help NAME` explains one"),
    ("quit exit", "`:quit` or Ctrl-D leaves the REPL"),
    ("play", "`:play GAME` in the REPL starts a match"),
    ("nimber", "a nimber is written `*3`, or `*n` for a name"),
    ("neg negative negate inverse conjugate", "the negative of `g` is `-g`"),
    (
        "compare equal equals isequal ispositive isnegative",
        "games compare with `==`, `<`, `>`, `<=`, `>=` and `<>`, as in `g > 0`",
    ),
    (
        "fuzzy isfuzzy confused isconfused incomparable",
        "`g <> h` tests whether two games are confused",
    ),
    ("switch", "a switch is written `{3 | 1}` or `+-1`"),
    ("w inf", "the first infinite ordinal is `omega`, and the largest game is `on`"),
    ("append concat extend", "`xs ++ [x]` is a list with one more item"),
    (
        "listof setof",
        "a comprehension is `[f(n) for n in 1..5]`, and `set(...)` makes a set of one",
    ),
    ("none null nil nothing", "`()` stands for nothing"),
    ("mod", "the remainder is `a % b`"),
];

/// The most names that one suggestion lists.
const MOST: usize = 3;

/// `own` holds the names that the program has bound so far.
pub fn suggestion<'a>(
    name: &str,
    own: impl Iterator<Item = &'a str>,
    names: &'a Names,
) -> Option<String> {
    let wanted = letters(name);
    let own = Vec::from_iter(own.chain(names.of_user().map(|it| &*it.name)));
    let known = || own.iter().copied().chain(names.all()).chain(["true", "false"]);
    let meant_by = |word: &str| {
        BTreeSet::from_iter(
            names.other_words().filter(|it| letters(it.0) == letters(word)).map(|it| it.1),
        )
    };
    let same = known().filter(|it| letters(it) == wanted).min();
    let mut meant = BTreeSet::from_iter(same.or_else(|| nearest(name, own.iter().copied())));
    if let Some((_, advice)) =
        ADVICE.iter().find(|it| meant.is_empty() && it.0.split(' ').any(|it| it == wanted))
    {
        return Some((*advice).into());
    }
    if meant.is_empty() {
        meant = meant_by(name);
    }
    if meant.is_empty()
        && let Some(near) = nearest(name, known().chain(names.other_words().map(|it| it.0)))
    {
        meant = meant_by(near);
        meant.extend(meant.is_empty().then_some(near));
    }
    if meant.is_empty() {
        // `subtraction_game` holds a name, and `toads` is part of one. The longest such name is the likeliest.
        let holds = |whole: &str, part: &str| {
            part.len() > 3 && format!("_{whole}_").contains(&format!("_{part}_"))
        };
        let lower = name.to_lowercase();
        meant.extend(names.all().filter(|it| holds(&lower, it)).max_by_key(|it| (it.len(), *it)));
        meant.extend(names.all().filter(|it| holds(it, &lower)));
    }
    let meant = Vec::from_iter(meant.iter().take(MOST).map(|it| format!("`{it}`")));
    (!meant.is_empty()).then(|| format!("did you mean {}?", meant.join(" or ")))
}

/// What to write for a method or a path, such as `.NimValue` or `.grid.Clobber`.
pub fn for_method(text: &str, names: &Names) -> Option<String> {
    let name = text
        .strip_prefix('.')?
        .rsplit('.')
        .next()
        .filter(|it| it.starts_with(char::is_alphabetic))?;
    let advice = suggestion(name, std::iter::empty(), names)?;
    Some(format!("a method is a function here, as in `temperature(g)`; {advice}"))
}
