//! The lines of a checkpoint, each of which is JSON.
//!
//! The first is a [`Header`]. Each other is `[RECORD,"CHECKSUM"]`. The checksum also covers the sweep's digest, so
//! a line that is damaged, or that another sweep wrote, does not count. In version 1 it was `[INDEX,PARCEL]`.

use std::borrow::Cow;

use az::WrappingAs;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::parallel::parcel::{Parcel, Stock};
use crate::parallel::sweep::crew::Effect;
use crate::value::Value;
use crate::vm::{Machine, Result};

pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub cgt_checkpoint: u32,
    #[serde(default)]
    pub sweep: String,
}

/// A record with `after` holds only if the `Read` with that checksum does.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record<'a> {
    Result {
        index: usize,
        value: Cow<'a, Parcel>,
        /// What was still to be printed or written.
        #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
        output: Cow<'a, [Effect]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        after: Option<String>,
    },
    /// The output of the result with this index has come out.
    Done(usize),
    /// It holds while the file's text has this digest.
    Read {
        path: String,
        digest: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        after: Option<String>,
    },
}

impl<'a> Record<'a> {
    pub fn result(
        index: usize,
        value: &'a Parcel,
        output: &'a [Effect],
        after: Option<String>,
    ) -> Self {
        Self::Result { index, value: Cow::Borrowed(value), output: output.into(), after }
    }

    pub fn read(path: &str, digest: u128, after: Option<String>) -> Self {
        Self::Read { path: path.into(), digest: hex(digest), after }
    }
}

/// What tells a sweep from any other.
pub struct Identity {
    version: u32,
    /// It covers the function, all that it refers to, and the items.
    digest: u128,
    pub count: usize,
    /// Whether any of those mentions `read`, or `write`.
    pub may_read: bool,
    pub may_write: bool,
}

impl Identity {
    pub fn new(
        machine: &mut Machine,
        stock: &mut Stock,
        version: u32,
        items: &Value,
        f: &Value,
    ) -> Result<Self> {
        let (mut digest, mut count) = (Xxh3::new(), 0);
        let (mut may_read, mut may_write) = (false, false);
        let mut add = |parcel: Option<Parcel>| {
            let parcel = parcel.map(Parcel::with_plain_proofs);
            digest.update((json(&parcel) + "\n").as_bytes());
            may_read |= parcel.as_ref().is_some_and(|it| it.mentions("read"));
            may_write |= parcel.as_ref().is_some_and(|it| it.mentions("write"));
        };
        add(Some(stock.pack(machine, f)?));
        machine.for_each(items, |machine, item| {
            count += 1;
            stock.pack(machine, &item).map(|it| add(Some(it)))
        })?;
        add(stock.since(&mut 0));
        Ok(Self { version, digest: digest.digest128(), count, may_read, may_write })
    }

    pub fn header(&self) -> String {
        json(&Header { cgt_checkpoint: self.version, sweep: hex(self.digest) })
    }

    /// Adds the line of a record, and gives its checksum.
    pub fn write(&self, record: &Record, lines: &mut String) -> String {
        let record = json(record);
        let checksum = self.checksum(&record);
        lines.extend(["[", &record, ",\"", &checksum, "\"]\n"]);
        checksum
    }

    /// The record and its checksum, if this sweep wrote the line just so.
    pub fn read(&self, line: &str) -> Option<(Record<'static>, String)> {
        let (record, checksum) = line.strip_prefix('[')?.strip_suffix("\"]")?.rsplit_once(",\"")?;
        let checksum = Some(self.checksum(record)).filter(|it| it == checksum)?;
        Some((serde_json::from_str(record).ok()?, checksum))
    }

    fn checksum(&self, record: &str) -> String {
        format!("{:016x}", xxh3_64_with_seed(record.as_bytes(), self.digest.wrapping_as::<u64>()))
    }
}

pub fn hex(digest: u128) -> String {
    format!("{digest:032x}")
}

fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("a parcel has no map, and a path was a string")
}
