//! Turns the bytes of a text file into text.

use std::borrow::Cow;

/// Bytes that are not text in an encoding that is read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}\n  help: {help}")]
pub(crate) struct NotText {
    pub cause: String,
    pub help: &'static str,
}

/// Reads UTF-8, or the UTF-16 that a byte order mark announces. The mark is left out.
pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text);
    }
    let before = text.split(char::REPLACEMENT_CHARACTER).next();
    let lines = before.unwrap_or_default().split('\n');
    let (line, start) = (1..).zip(lines).last().unwrap_or_default();
    let (column, name) = (start.chars().count() + 1, encoding.name());
    Err(NotText {
        cause: format!("line {line}, column {column}: this is not valid {name}"),
        help: match text.contains('\0') {
            true => "check that this is the right file; if it is text, save it as UTF-8",
            false => "save it as UTF-8",
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_notepad_saves_as_unicode_reads_the_same() {
        let marked = "\u{feff}Café 山 🐐";
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let files: [Vec<u8>; 4] = [
            marked[3..].into(),
            marked.into(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(text(&bytes).unwrap(), "Café 山 🐐");
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_first_bad_byte() {
        let error = text(b"# \xc3\xa9\r\nCaf\xe9 \xe0").unwrap_err();
        let due = "line 2, column 4: this is not valid UTF-8\n  help: save it as UTF-8";
        assert_eq!(error.to_string(), due);
    }

    #[test]
    fn utf16_is_refused_at_half_a_pair_or_half_a_unit() {
        let cause = |bytes: &[u8]| text(bytes).unwrap_err().cause;
        assert_eq!(
            cause(b"\xff\xfea\0\n\0b\0\x3d\xd8c\0"),
            "line 2, column 2: this is not valid UTF-16LE"
        );
        assert_eq!(
            cause(b"\xfe\xff\0a\0b\0"),
            "line 1, column 3: this is not valid UTF-16BE"
        );
    }
}
