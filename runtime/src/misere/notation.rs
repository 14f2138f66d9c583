//! Conway's compact notation (*On Numbers and Games*, chapter 12), with brackets for his subscripts.
//!
//! A digit is a Nim heap, and a row lists options: `2[2]321` is {∗2 + ∗2, ∗3, ∗2, ∗1}. `G#` is {G},
//! and `G[n]` is G + ∗n. A heap of ten or more is written `<12>`, and a row inside a row `(...)`.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::genus::mex;
use super::impartial::{Simplest, with_simplest};
use crate::short::Page;
use crate::{Form, Host, Result};

/// How a follower is written inside a row.
struct Term {
    text: String,
    birthday: usize,
    grundy: usize,
    is_heap: bool,
}

pub fn write(host: &mut dyn Host, game: Form, page: &mut Page) -> Result<()> {
    if let Some(heap) = game.as_canonical() {
        return host.store().games.write(heap, page);
    }
    let (term, is_row) = with_simplest(host, game, |host, simplest, root| {
        let (mut terms, mut bytes, mut is_row) = (FxHashMap::default(), 0, false);
        for game in simplest.followers(root) {
            host.budget().tick()?;
            let mut new;
            (new, is_row) = term(host, simplest, game, &terms)?;
            // The text can be exponentially longer than the game.
            new.text.truncate(page.room().saturating_add(2));
            bytes += new.text.len() as u64;
            host.budget().reserve(bytes, 4)?;
            terms.insert(game, new);
        }
        Ok((terms.remove(&root).expect("a game is among its followers"), is_row))
    })?;
    let text = if is_row { &term.text[1..term.text.len() - 1] } else { &term.text };
    page.symbol(["*", "∗", r"{\ast}"]);
    page.either(&format!("[{text}]"), &format!("[{}]", text.replace('#', r"\#")));
    Ok(())
}

/// The term, given those of its followers, and whether it is a bare row in parentheses.
fn term(
    host: &mut dyn Host,
    simplest: &mut Simplest,
    game: usize,
    terms: &FxHashMap<usize, Term>,
) -> Result<(Term, bool)> {
    let mut options: Vec<_> = simplest.games[game].iter().map(|&id| (id, &terms[&id])).collect();
    options.sort_by_key(|(_, option)| Reverse((option.birthday, &option.text)));
    let birthday = options.first().map_or(0, |(_, option)| option.birthday + 1);
    let grundy = mex(options.iter().map(|(_, option)| option.grundy));
    let is_heap = grundy == options.len() && options.iter().all(|(_, option)| option.is_heap);
    let named = |text| Term { text, birthday, grundy, is_heap };
    if is_heap {
        return Ok((named(numeral(grundy)), false));
    }
    if let [(_, only)] = options[..] {
        return Ok((named(format!("{}#", only.text)), false));
    }
    let mut sums = Vec::new();
    for &(id, option) in &options {
        // If the game is this option plus a heap, their Grundy values tell which heap.
        let size = grundy ^ option.grundy;
        if size > options.len() {
            continue;
        }
        let heap = (0..=size).fold(Vec::new(), |mut heaps, _| {
            heaps.push(simplest.with_options(heaps.clone()));
            heaps
        })[size];
        if simplest.add(host, id, heap)? == game {
            sums.push(match option.text.strip_suffix(']') {
                Some(start) => format!("{start}{}]", numeral(size)),
                None => format!("{}[{}]", option.text, numeral(size)),
            });
        }
    }
    Ok(match sums.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))) {
        Some(sum) => (named(sum), false),
        None => {
            let row: String = options.iter().map(|(_, option)| &*option.text).collect();
            (named(format!("({row})")), true)
        }
    })
}

fn numeral(heap: usize) -> String {
    if heap < 10 { heap.to_string() } else { format!("<{heap}>") }
}
