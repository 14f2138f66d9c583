//! Impartial games on heaps, as theories that work heap by heap see them.

use std::cell::RefCell;
use std::rc::Rc;

use super::{AnyPosition, Reach};
use crate::store::AnyCache;
use crate::{Form, Host, Result, Store};

/// An impartial game on heaps, in which a move turns one heap into smaller ones.
pub trait HeapGame {
    /// Visits the heaps of each option. It may leave out a break in two heaps that are both above `widest`.
    fn options(
        &self,
        host: &mut dyn Host,
        heap: u64,
        widest: u64,
        visit: &mut dyn FnMut(&[u64]),
    ) -> Result<()>;

    /// The most counters that a move takes, if it is an octal game.
    fn reach(&self) -> Option<Reach>;

    fn start(&self, store: &mut Store, heaps: Vec<u64>) -> Result<Form>;

    /// Its [`table`](super::table()), in which misère theory keeps its quotient.
    fn cache(&self, store: &mut Store) -> Rc<RefCell<AnyCache>>;
}

/// A game on heaps, and the sizes of the heaps in one of its positions.
pub type Heaps = (Rc<dyn HeapGame>, Vec<u64>);

/// The game and the heaps, if this is a position of an impartial game on heaps.
pub fn heaps(store: &Store, position: Form) -> Option<Heaps> {
    position.unsigned(store).0.request::<dyn AnyPosition>(store)?.heaps()
}
