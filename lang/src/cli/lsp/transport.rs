//! Messages as JSON, each after a header that gives its length. A faulty one costs only itself.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value as Json;

/// In bytes.
const LONGEST: u64 = 256 << 20;

/// The next message, or why it cannot be read. It is `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Json, String>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        // The body of a message that had a faulty header runs on into the next header.
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = Some(number.trim().parse().ok().filter(|&length| length <= LONGEST));
        } else if line.trim().is_empty() && length.is_some() {
            break;
        }
    }
    let Some(length) = length.flatten() else {
        return Ok(Some(Err(format!("Content-Length has to be a number up to {LONGEST}"))));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    replace_lone_surrogates(&mut body);
    Ok(Some(serde_json::from_str(&String::from_utf8_lossy(&body)).map_err(|it| it.to_string())))
}

pub fn write(output: &mut impl Write, mut message: Json) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// An editor may hold half of a UTF-16 pair, which JSON allows and Rust's strings do not. U+FFFD is as long.
fn replace_lone_surrogates(json: &mut [u8]) {
    let mut at = 0;
    while let Some(gap) = json.iter().skip(at).position(|&byte| byte == b'\\') {
        at += gap;
        let escaped = |at: usize| {
            let digits = json.get(at..at + 6)?.strip_prefix(br"\u")?;
            u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
        };
        at += match (escaped(at), escaped(at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 12,
            (Some(0xD800..0xE000), _) => {
                json[at..at + 6].copy_from_slice(br"\uFFFD");
                6
            }
            _ => 2,
        };
    }
}
