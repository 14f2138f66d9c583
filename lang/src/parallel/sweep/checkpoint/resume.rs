//! Reading a checkpoint, one line at a time. A line that does not count only means that its item is done again.

use std::io::{self, BufRead, BufReader, ErrorKind::NotFound, Read};
use std::path::Path;

use cgt_runtime::store::budget::Budgeted;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::format::{Header, Identity, Record, VERSION, hex};
use super::refusal;
use crate::file;
use crate::parallel::parcel::{Parcel, Stock};
use crate::parallel::sweep::crew::Effect;
use crate::value::Value;
use crate::vm::{Machine, Result, read_log};

/// How many bytes are read between looks at the budget. A header lies within the first so many.
const CHUNK: usize = 1 << 16;

/// The result for each index that has one, and its output if that has not come out.
pub type Saved = FxHashMap<usize, (Value, Vec<Effect>)>;

pub struct Reader<'a> {
    path: &'a Path,
    stream: BufReader<Box<dyn Read>>,
    /// Whether the last line after the header lacks its end.
    pub is_cut_short: bool,
}

impl<'a> Reader<'a> {
    pub fn open(machine: &Machine, path: &'a Path) -> Result<Self> {
        let stream = match machine.world.open(path) {
            Err(error) if error.kind() == NotFound => Box::new(io::empty()),
            opened => opened.map_err(|it| file::failure("read", path, it))?,
        };
        Ok(Self { path, stream: BufReader::new(stream), is_cut_short: false })
    }

    /// The text that the file starts with, or will once its header is whole. If that is of version 1, the
    /// stock to which its lines refer comes too.
    pub fn header(
        &mut self,
        machine: &mut Machine,
        sweep: &Identity,
        items: &Value,
        f: &Value,
    ) -> Result<(String, Option<Stock>)> {
        let (path, header, mut start) = (self.path, sweep.header(), String::new());
        let stranger = || refusal(path, "is no checkpoint");
        loop {
            let mut bytes = Vec::new();
            self.read_some(&mut bytes)?;
            let line = str::from_utf8(&bytes).map_err(|_| stranger())?;
            start += line;
            if start.len() >= CHUNK {
                return Err(stranger());
            }
            let is_last = !line.ends_with('\n');
            let line = line.trim_start_matches('\u{FEFF}');
            if is_last && let Some(rest) = header.strip_prefix(line) {
                return Ok((start + rest + "\n", None));
            }
            start.extend(is_last.then_some('\n'));
            let (line, mut version_1) = (line.trim(), None);
            let mut expected = header.clone();
            if line.starts_with(r#"{"cgt_checkpoint":1"#) {
                let stock = version_1.insert(Stock::for_version_1());
                expected = Identity::new(machine, stock, 1, items, f)?.header();
            }
            let fault = match serde_json::from_str::<Header>(line) {
                _ if line == expected => return Ok((start, version_1)),
                // It is blank, or is a header of this sweep that was cut short.
                _ if expected.starts_with(line) => continue,
                Ok(found) if found.cgt_checkpoint > VERSION => {
                    "is the checkpoint of a later version of cgt"
                }
                _ if line.starts_with(r#"{"cgt_checkpoint":"#) => {
                    "is the checkpoint of another sweep: its function or its items differ"
                }
                _ => return Err(stranger()),
            };
            return Err(refusal(path, fault));
        }
    }

    /// Reads the lines after the header.
    pub fn results(
        &mut self,
        machine: &mut Machine,
        stock: &Stock,
        sweep: &Identity,
        version_1: Option<&Stock>,
    ) -> Result<Saved> {
        let (mut saved, mut unchecked) = (Saved::default(), Unchecked::default());
        // The checksums of the reads that hold, and the digest of each file as it is now.
        let (mut reads, mut digests) = (FxHashSet::default(), FxHashMap::default());
        while let Some(bytes) = self.line(machine)? {
            let Ok(line) = str::from_utf8(&bytes).map(str::trim) else { continue };
            let holds = |after: &Option<String>| after.as_ref().is_none_or(|it| reads.contains(it));
            let is_allowed =
                |effect: &Effect| sweep.may_write || matches!(effect, Effect::Print(_));
            match sweep.read(line) {
                Some((Record::Result { index, value, output, after }, _))
                    if holds(&after) && output.iter().all(is_allowed) =>
                {
                    let value = stock.unpack(machine, &value).ok();
                    saved.extend(value.map(|value| (index, (value, output.into_owned()))));
                }
                Some((Record::Done(index), _)) if let Some((_, output)) = saved.get_mut(&index) => {
                    *output = Vec::new();
                }
                Some((Record::Read { path, digest, after }, checksum)) if holds(&after) => {
                    let now = digests.entry(path).or_insert_with_key(|it| digest_of(machine, it));
                    reads.extend((*now == Some(digest)).then_some(checksum));
                }
                None if let Some(stock) = version_1 => unchecked.add(machine, stock, sweep, line),
                _ => {}
            }
        }
        for (index, (_, value)) in unchecked.results.into_iter().filter(|_| !unchecked.is_mixed) {
            saved.entry(index).or_insert((value, Vec::new()));
        }
        Ok(saved)
    }

    fn line(&mut self, machine: &Machine) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            machine.budget().tick()?;
            machine.budget().reserve(line.len() as u64, 1)?;
            if self.read_some(&mut line)? == 0 {
                self.is_cut_short |= !line.is_empty();
                break;
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// Reads up to the end of a line, or else a chunk.
    fn read_some(&mut self, line: &mut Vec<u8>) -> Result<usize> {
        let length = self.stream.by_ref().take(CHUNK as u64).read_until(b'\n', line);
        length.map_err(|it| file::failure("read", self.path, it))
    }
}

/// The results of version 1, which had no checksums.
#[derive(Default)]
struct Unchecked {
    /// Each with a hash of its line.
    results: FxHashMap<usize, (u64, Value)>,
    /// Whether the lines show that a second sweep has written some of them.
    is_mixed: bool,
}

impl Unchecked {
    fn add(&mut self, machine: &mut Machine, stock: &Stock, sweep: &Identity, line: &str) {
        let Ok((index, parcel)) = serde_json::from_str::<(usize, Parcel)>(line) else { return };
        let hash = xxh3_64(line.as_bytes());
        let differs = self.results.get(&index).is_some_and(|(other, _)| *other != hash);
        self.is_mixed |= differs || index >= sweep.count;
        self.results.extend(stock.unpack(machine, &parcel).map(|value| (index, (hash, value))));
    }
}

/// A device, such as standard input, has none: reading it would use up what the sweep needs.
fn digest_of(machine: &Machine, path: &str) -> Option<String> {
    let is_device = path.starts_with("/dev/") && !path.starts_with("/dev/shm/");
    let path = Some(Path::new(path)).filter(|_| !is_device)?;
    let text = file::read(path, machine.world.open(path), machine.budget()).ok()?;
    Some(hex(read_log::digest(&text)))
}
