//! The text of files. Scripts, `use` and `read` all come through here.

mod recent;

use std::io::{self, Read};
use std::path::Path;

use cgt_runtime::Budget;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub use self::recent::FilesRead;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::saved;

/// Decoding holds several copies of a text at once, so a file may take only this part of the memory.
const PARTS_OF_MEMORY: usize = 8;
/// How many bytes are read between looks at the budget.
const CHUNK: u64 = 1 << 16;

/// The text of a file that has been opened, or of a stream, which may have no end.
pub fn read(
    path: &Path,
    opened: io::Result<impl Read>,
    budget: &Budget,
) -> Result<String, Diagnostic> {
    let failed = |error| failure("read", path, error);
    let (mut stream, mut bytes) = (opened.map_err(failed)?, Vec::new());
    while stream.by_ref().take(CHUNK).read_to_end(&mut bytes).map_err(failed)? as u64 == CHUNK {
        budget.tick()?;
        if budget.reserve(bytes.len() as u64, PARTS_OF_MEMORY).is_err() {
            let mib = budget.memory_limit() >> 20;
            let why =
                format!("it is longer than 1/{PARTS_OF_MEMORY} of the memory limit of {mib} MiB");
            return Err(failed(io::Error::other(why)).of_kind(ErrorKind::MemoryLimit));
        }
    }
    decode(&bytes).map_err(|why| failed(io::Error::other(why)))
}

pub fn failure(verb: &str, path: &Path, error: io::Error) -> Diagnostic {
    let reason = match error.kind() {
        _ if path.as_os_str().is_empty() => "the path is empty".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::NotFound if verb == "write" => "its folder does not exist".into(),
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        _ => error.to_string(),
    };
    Diagnostic::unplaced(format!("cannot {verb} {path:?}: {reason}")).of_kind(ErrorKind::Io)
}

/// The text, with lines that end in `\n`. Unless it is UTF-8, its encoding is chardetng's guess.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(error) if is_meant_as_utf8(bytes) => {
            let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&it| it == b'\n').count();
            return Err(format!(
                "it is in UTF-8, but line {line} is damaged or in another encoding"
            ));
        }
        Err(_) => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // A Western domain tips the guess, so that ± and ½ are not taken for the letters of another alphabet.
            match detector.guess(Some(b"edu"), Utf8Detection::Deny).decode(bytes) {
                (text, _, false) => text,
                (_, encoding, true) => {
                    return Err(format!("it is damaged {}; save it as UTF-8", encoding.name()));
                }
            }
        }
    };
    if text.contains('\0') {
        return Err(
            "it is not text, or it is UTF-32, or UTF-16 with no byte order mark; save it as UTF-8"
                .into(),
        );
    }
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Whether bytes that are not UTF-8 must not be guessed at: we wrote them, or some other character in them is UTF-8.
fn is_meant_as_utf8(bytes: &[u8]) -> bool {
    // A browser has only the files that a program wrote. The decoders would be a tenth of its download.
    cfg!(all(target_family = "wasm", target_os = "unknown"))
        || bytes.starts_with(saved::MARK.as_bytes())
        || !bytes.contains(&0) && bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii())
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved = "\u{FEFF}±1 – ½\r\n“a”\r";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [saved.as_bytes(), &little, &big, b"\xB11 \x96 \xBD\r\n\x93a\x94\r"] {
            assert_eq!(decode(bytes).unwrap(), "±1 – ½\n“a”\n");
        }
        assert_eq!(decode(b"{2|\xB11}").unwrap(), "{2|±1}");
        let russian = "имя;значение\nигра;1\n";
        assert_eq!(decode(&encoding_rs::WINDOWS_1251.encode(russian).0).unwrap(), russian);
    }

    #[test]
    fn what_is_damaged_or_no_text_is_refused() {
        assert!(decode(b"\xE2\x86\x91\n\xB11").unwrap_err().contains("line 2"));
        assert!(decode(b"\xCF\x89 # \xE9").unwrap_err().contains("line 1"));
        let saved = crate::saved::file("let g = ω");
        assert!(decode(&saved.as_bytes()[..saved.len() - 1]).unwrap_err().contains("line 2"));
        assert!(decode(b"\xFF\xFE\0\x001\0\0\0").unwrap_err().contains("UTF-32"));
        assert!(decode(b"1\0+\x001\0").unwrap_err().contains("byte order mark"));
        assert!(decode(b"\xFF\xFE1\0+").unwrap_err().contains("damaged"));
        assert!(decode(b"\x7FELF\x02\x01\x01\0\0\0").unwrap_err().contains("not text"));
    }
}
