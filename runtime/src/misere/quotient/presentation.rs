//! A quotient as text: ⟨generators | relations⟩ and its P-portion.
//!
//! The name of an element spells its least position. Any other word has a part that is the left side of
//! a relation, whose right side is less. So the relations turn every word into a name.

use az::StrictAs;

use super::Quotient;
use super::monoid::Position;
use crate::number::Style;
use crate::short::Page;

impl Quotient {
    /// The name of each element, such as `ab^2`.
    pub fn names(&self) -> Vec<String> {
        let letters = self.letters();
        self.monoid().least.iter().map(|it| word(it, &letters, Style::Ascii)).collect()
    }

    pub fn text(&self) -> String {
        let mut page = Page::new(Style::Ascii);
        self.write(&mut page);
        page.text
    }

    pub fn write(&self, page: &mut Page) {
        let (monoid, letters, style) = (self.monoid(), self.letters(), page.style);
        let word = |position: &[u32]| word(position, &letters, style);
        let least = |position: &[u32]| {
            let images = position.iter().map(|&it| self.candidate.images[it as usize]);
            &monoid.least[images.fold(0, |x, y| monoid.times(x, y))][..]
        };
        let mut relations = Vec::new();
        for &letter in &letters {
            for rest in &monoid.least[..monoid.span(letter)] {
                let left = Position::from_iter([letter].iter().chain(rest).copied());
                let parts = (0..left.len()).map(|at| [&left[..at], &left[at + 1..]].concat());
                if least(&left) != &left[..] && { parts }.all(|part| least(&part) == part) {
                    relations.push(format!("{} = {}", word(&left), word(least(&left))));
                }
            }
        }
        let p_portion = (0..monoid.order()).filter(|&x| monoid.is_p[x]);
        let comma = style.pick([", ", ", ", r",\ "]);
        page.symbol(["<", "⟨", r"\langle "]);
        page.math(&Vec::from_iter(letters.iter().map(|&it| word(&[it]))).join(comma));
        page.either(" | ", r" \mid ");
        page.math(&relations.join(comma));
        page.symbol([">, P = {", "⟩, P = {", r" \rangle,\quad \mathcal{P} = \{"]);
        page.math(&Vec::from_iter(p_portion.map(|x| word(&monoid.least[x]))).join(comma));
        page.delimiter("}");
    }

    /// The generators that are not products of earlier ones.
    fn letters(&self) -> Vec<u32> {
        self.monoid().least.iter().filter(|it| it.len() == 1).map(|it| it[0]).collect()
    }
}

/// After z come a', b' and so on.
fn word(position: &[u32], letters: &[u32], style: Style) -> String {
    let power = |copies: &[u32]| {
        let index = letters.partition_point(|&it| it < copies[0]);
        let letter = format!(
            "{}{}",
            char::from(b'a' + (index % 26).strict_as::<u8>()),
            "'".repeat(index / 26)
        );
        match (copies.len(), style) {
            (1, _) => letter,
            (count, Style::Latex) => format!("{letter}^{{{count}}}"),
            (count, _) => format!("{letter}^{count}"),
        }
    };
    if position.is_empty() {
        "1".into()
    } else {
        position.chunk_by(u32::eq).rev().map(power).collect()
    }
}
