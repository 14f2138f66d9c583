//! Take-and-break games: a move takes counters from one heap, and may break the rest into several.

use std::cell::RefCell;
use std::rc::Rc;

use az::SaturatingAs;
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::clicks::{Clicks, Ways};
use cgt_runtime::ruleset::{self, HeapGame, Pure, Reach, Ruleset, position, table};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::store::AnyCache;
use cgt_runtime::{Form, Host, Player, Result, Store};
use smallvec::smallvec;

use super::code::{Code, Remains};
use super::{Heaps, afford, commas, have_room, nimber, sequence};

impl HeapGame for Code {
    fn options(
        &self,
        host: &mut dyn Host,
        heap: u64,
        widest: u64,
        visit: &mut dyn FnMut(&[u64]),
    ) -> Result<()> {
        let mut visit = |parts: &[u64]| {
            visit(parts);
            Ok(())
        };
        self.remains(heap, |remains| remains.list(host.budget(), widest, &mut visit))
    }

    fn reach(&self) -> Option<Reach> {
        self.reach()
    }

    fn start(&self, store: &mut Store, heaps: Vec<u64>) -> Result<Form> {
        position(store, self, heaps.into_iter().filter(|&heap| heap > 0).collect())
    }

    fn cache(&self, store: &mut Store) -> Rc<RefCell<AnyCache>> {
        table(&mut store.games, self)
    }
}

impl Ruleset for Code {
    /// No heap is empty.
    type Position = Heaps;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        heaps: &Heaps,
        _: Player,
        options: &mut Vec<Heaps>,
    ) -> Result<()> {
        let budget = host.budget();
        let floor = options.len();
        for (index, &heap) in heaps.iter().enumerate() {
            self.remains(heap, |remains| {
                if let Remains::Pair { most, .. } = remains {
                    afford(budget, most, heaps.len())?;
                }
                remains.list(budget, u64::MAX, &mut |parts| {
                    let all = heaps[..index].iter().chain(parts).chain(&heaps[index + 1..]);
                    options.push(all.copied().filter(|&heap| heap > 0).collect());
                    budget.tick()?;
                    have_room(budget, (options.len() - floor) as u64, heaps.len() + parts.len())
                })
            })?;
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, heaps: &Heaps, page: &mut Page) -> Result<()> {
        let heaps = if heaps.is_empty() { "0".into() } else { commas(heaps) };
        let call = match self {
            code if *code == Self::kayles() => format!("kayles({heaps})"),
            code if *code == Self::dawsons_kayles() => format!("dawsons_kayles({heaps})"),
            code if *code == Self::grundys_game() => format!("grundys_game({heaps})"),
            code => format!("octal(\"{}\", {heaps})", code.text()),
        };
        page.push(&call);
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, heaps: &Heaps) -> Result<Option<Diagram>> {
        Ok(Diagram::heaps(heaps))
    }

    fn clicks(
        &self,
        _: &mut dyn Host,
        heaps: &Heaps,
        _: Player,
        options: &[Heaps],
    ) -> Result<Option<Ways>> {
        let sizes = |heaps: &Heaps| Vec::from_iter(heaps.iter().map(|&it| it.saturating_as()));
        let ways = options.iter().enumerate().flat_map(|(place, option)| {
            Clicks::in_row(&sizes(heaps), &sizes(option)).into_iter().map(move |it| (place, it))
        });
        Ok(Some(ways.collect()))
    }

    fn is_impartial(&self, _: &Heaps) -> bool {
        true
    }

    fn split(&self, _: &mut dyn Host, heaps: &Heaps, parts: &mut Vec<Heaps>) -> Result<()> {
        parts.extend(heaps.iter().map(|&heap| smallvec![heap]));
        Ok(())
    }

    fn heaps(&self, heaps: &Heaps) -> Option<ruleset::Heaps> {
        Some((Rc::new(self.clone()), heaps.to_vec()))
    }

    fn shortcut(&self, host: &mut dyn Host, part: &Heaps) -> Result<Option<Game>> {
        let grundy = sequence::grundy(host.store(), self, part[0])?;
        nimber(host.store(), grundy).map(Some)
    }
}

#[cfg(test)]
#[test]
fn grundy_values_agree_with_plain_play() {
    let codes = ["0.77", ".007", "4.7", "0.156", "0.[3]", "0.1[52]", "0.3F", "{2+}=.1", "80.*?"]
        .map(|text| Code::parse(text).unwrap());
    for code in codes.into_iter().chain([Code::grundys_game()]) {
        for heap in 1..9 {
            crate::plain::assert_agrees(&code, &smallvec![heap, 3]);
        }
    }
}
