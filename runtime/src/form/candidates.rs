//! The few options that can win, where a theorem spares us the rest.

use super::{Aspect, Compound, Form, Shape};
use crate::store::budget::descend;
use crate::{Host, Player, Result, Store};

#[doc(hidden)]
impl Form {
    /// The player's options, without any that a theorem says are not winning.
    pub fn candidate_options(
        self,
        host: &mut dyn Host,
        player: Player,
        is_misere: bool,
    ) -> Result<Vec<Self>> {
        let few = self.candidate_moves(host, player, 0, is_misere)?;
        few.map_or_else(|| self.options(host, player), Ok)
    }

    fn candidate_moves(
        self,
        host: &mut dyn Host,
        player: Player,
        beside: u64,
        is_misere: bool,
    ) -> Result<Option<Vec<Self>>> {
        let parts = match self.shape(host.store()) {
            Shape::Lazy(game) => return game.0.candidate_moves(host, beside, is_misere),
            Shape::Compound(Compound::Disjunctive, g, h) if self.is_lazy(host.store()) => [g, h],
            _ => return Ok(None),
        };
        let mut options = indexmap::IndexSet::<Self, rustc_hash::FxBuildHasher>::default();
        for index in [0, 1] {
            let Some(other) = parts[1 - index].nim_sum(host, is_misere)? else { return Ok(None) };
            let few = descend(host, |host| {
                parts[index].candidate_moves(host, player, beside ^ other, is_misere)
            })?;
            for option in few.map_or_else(|| parts[index].moves(host, player), Ok)? {
                let mut after = parts;
                after[index] = option;
                options.insert(after[0].compound(host.store(), Compound::Disjunctive, after[1])?);
            }
        }
        Ok(Some(options.into_iter().collect()))
    }

    /// The nim sum, if each component has the form of a Nim heap.
    fn nim_sum(self, host: &mut dyn Host, is_misere: bool) -> Result<Option<u64>> {
        let heaps =
            self.components_for(host, if is_misere { Aspect::Form } else { Aspect::Value })?;
        Ok(heaps.iter().try_fold(0, |sum, heap| Some(sum ^ heap.nim_heap(host.store())?)))
    }

    /// The size of the Nim heap that has the same form as this component, if one has.
    pub(crate) fn nim_heap(self, store: &Store) -> Option<u64> {
        match self.unsigned(store).0.shape(store) {
            Shape::Lazy(game) => game.0.nim_heap(store),
            Shape::Canonical(game) => store.games.as_nimber(game)?.to_i64()?.try_into().ok(),
            _ => None,
        }
    }
}
