//! What has been worked out, and can be worked out again. The store owns each cache, knows its size,
//! and sheds it when memory is short.

use std::any::Any;
use std::collections::HashMap;
use std::mem::needs_drop;

use super::concurrent::{HashSet, Hashed, Shared};

/// About what an entry owns outside its table, in bytes, if it owns anything.
const OWNED: usize = 128;

pub trait Cache: Any {
    /// About how much memory [`Cache::shed`] would free.
    fn bytes(&self) -> usize;

    fn shed(&mut self);

    /// A cache for each helper thread that has the same contents, and keeps them so.
    fn share(&mut self) -> Option<Shared<Box<dyn Cache>>> {
        None
    }
}

impl<K: Any, V: Any, S: Any + Default> Cache for HashMap<K, V, S> {
    fn bytes(&self) -> usize {
        let owned = if needs_drop::<(K, V)>() { OWNED * self.len() } else { 0 };
        self.capacity() * (size_of::<(K, V)>() + 1) + owned
    }

    fn shed(&mut self) {
        *self = Self::default();
    }
}

impl<T: Any + Hashed> Cache for HashSet<T> {
    fn bytes(&self) -> usize {
        self.slot_bytes() + if needs_drop::<T>() { OWNED * self.count() } else { 0 }
    }

    fn shed(&mut self) {
        *self = Self::default();
    }
}

/// Room for one cache, whose type only its user knows.
#[derive(Default)]
pub struct AnyCache(Option<Box<dyn Cache>>);
crate::cache!(AnyCache, |it| it.0.as_ref().map_or(0, |cache| cache.bytes()));

impl AnyCache {
    /// The cache, which starts empty.
    pub fn get<T: Cache + Default>(&mut self) -> &mut T {
        let cache: &mut dyn Any = &mut **self.0.get_or_insert_with(|| Box::new(T::default()));
        cache.downcast_mut().expect("it is used with one type")
    }
}

/// Makes a [`Cache`] of a type that has a default, given its size or else wrapping one map.
#[doc(hidden)]
#[macro_export]
macro_rules! cache {
    ($kind:ty) => {
        $crate::cache!($kind, |this| $crate::store::Cache::bytes(&this.0));
    };
    ($kind:ty, |$this:pat_param| $bytes:expr) => {
        impl $crate::store::Cache for $kind {
            fn bytes(&self) -> usize {
                let $this = self;
                $bytes
            }

            fn shed(&mut self) {
                *self = Self::default();
            }
        }
    };
}
