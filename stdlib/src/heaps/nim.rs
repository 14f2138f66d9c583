//! Nim. By Bouton's theorem, a heap of n counters is ∗n.

use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Host, Player, Result};
use smallvec::smallvec;

use super::{Heaps, afford, commas, nimber, read_heaps};
use crate::function::Function;

pub const FUNCTIONS: &[Function] = &[Function {
    signature: "nim(heaps...)",
    about: "Nim. A move takes any number of counters from one heap.",
    example: "grundy(nim(3, 5, 7)) # => 1",
    body: |call| {
        let heaps = call.read(0, read_heaps)?;
        call.position(&Nim, heaps)
    },
}];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Nim;

impl Ruleset for Nim {
    type Position = Heaps;

    fn moves(
        &self,
        host: &mut dyn Host,
        heaps: &Heaps,
        _: Player,
        options: &mut Vec<Heaps>,
    ) -> Result<()> {
        afford(host, heaps.iter().copied().fold(0, u64::saturating_add), heaps.len())?;
        for (index, &heap) in heaps.iter().enumerate() {
            options.extend((0..heap).map(|rest| {
                let mut option = heaps.clone();
                option[index] = rest;
                option
            }));
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, heaps: &Heaps, page: &mut Page) -> Result<()> {
        page.push(&format!("nim({})", commas(heaps)));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, heaps: &Heaps) -> Result<Option<Diagram>> {
        Ok(Diagram::heaps(heaps))
    }

    fn is_impartial(&self, _: &Heaps) -> bool {
        true
    }

    fn split(&self, _: &mut dyn Host, heaps: &Heaps, parts: &mut Vec<Heaps>) -> Result<()> {
        parts.extend(heaps.iter().filter(|&&heap| heap > 0).map(|&heap| smallvec![heap]));
        Ok(())
    }

    fn shortcut(&self, host: &mut dyn Host, part: &Heaps) -> Result<Option<Game>> {
        nimber(host, part[0])
    }
}

#[cfg(test)]
#[test]
fn nim_sums_agree_with_plain_play() {
    for n in 0..64 {
        crate::plain::assert_agrees(&Nim, &smallvec![n % 4, n / 4 % 4, n / 16]);
    }
}
