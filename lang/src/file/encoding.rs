//! Text as editors save it: UTF-8 or UTF-16, or failing those Windows-1252.

use std::borrow::Cow;

/// The result has no byte order mark, and its lines end in `\n`. An error is the reason why the
/// bytes are no text, or cannot be read without a guess.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let text: Cow<str> = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err("it is in UTF-32; save it as UTF-8".into());
        }
        [0xFF, 0xFE, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0xFE, 0xFF, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        // Only UTF-16 has zero bytes, and they are the high bytes of its ASCII characters.
        _ => match bytes.iter().take(64).position(|&byte| byte == 0) {
            Some(place) if place % 2 == 1 => utf16(bytes, u16::from_le_bytes)?.into(),
            Some(_) => utf16(bytes, u16::from_be_bytes)?.into(),
            None => str::from_utf8(bytes)
                .map(Cow::from)
                .or_else(|error| single_bytes(bytes, error.valid_up_to()).map(Cow::from))?,
        },
    };
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    let text = text.ok().filter(|text| odd.is_empty() && !text.contains('\0'));
    text.ok_or_else(|| "it is not text, or it is UTF-16 that has been damaged".into())
}

/// Windows-1252 spells a UTF-8 character of three bytes, such as ↑, only by a rare accident.
fn single_bytes(bytes: &[u8], first_invalid: usize) -> Result<String, String> {
    if bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).any(|c| c.len_utf8() >= 3) {
        let line = 1 + bytes[..first_invalid].iter().filter(|&&byte| byte == b'\n').count();
        return Err(format!("it is in UTF-8, but line {line} is in another encoding"));
    }
    Ok(bytes.iter().copied().map(windows_1252).collect())
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved = "\u{FEFF}±1 – ½\r\n“a”\r";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            saved.as_bytes(),
            &little,
            &big,
            &little[2..],
            &big[2..],
            b"\xB11 \x96 \xBD\r\n\x93a\x94\r",
        ] {
            assert_eq!(decode(bytes).unwrap(), "±1 – ½\n“a”\n");
        }
    }

    #[test]
    fn what_cannot_be_read_without_a_guess_is_refused() {
        assert!(decode(b"\xE2\x86\x91\n\xB11").unwrap_err().contains("line 2"));
        assert!(decode(b"\xFF\xFE\0\x001\0\0\0").unwrap_err().contains("UTF-32"));
        assert!(decode(b"\xFF\xFE1\0+").unwrap_err().contains("damaged"));
        assert!(decode(b"\x7FELF\x02\x01\x01\0\0\0").unwrap_err().contains("not text"));
    }
}
