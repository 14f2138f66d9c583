//! What `read` has given, so that a checkpoint can tell whether a file has changed since.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

#[derive(Default)]
pub struct ReadLog {
    /// A path and a digest, for each time that a file gave other text than it last did.
    entries: Vec<(String, u128)>,
    /// The index of each path's last entry.
    latest: FxHashMap<String, usize>,
}

pub fn digest(text: &str) -> u128 {
    xxh3_128(text.as_bytes())
}

impl ReadLog {
    pub fn add(&mut self, path: &str, text: &str) {
        let digest = digest(text);
        if self.latest.get(path).is_none_or(|&index| self.entries[index].1 != digest) {
            self.latest.insert(path.into(), self.entries.len());
            self.entries.push((path.into(), digest));
        }
    }

    pub fn entries(&self) -> &[(String, u128)] {
        &self.entries
    }

    pub fn is_latest(&self, index: usize) -> bool {
        self.latest[&self.entries[index].0] == index
    }
}
