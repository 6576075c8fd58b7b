//! Where the text of a map, tileset or template names other files.

use std::ops::Range;
use std::path::Path;

use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::Event;

use super::Storage;

/// A path in a Tiled file.
pub(crate) struct Reference {
    /// The path, with its escapes undone.
    pub written: String,
    /// Its bytes in the text, between the quotes.
    span: Range<usize>,
}

/// A Tiled file's text, as XML or JSON.
pub(crate) struct Document(String);

impl Document {
    pub fn read(storage: &Storage, path: &Path) -> std::io::Result<Self> {
        let bytes = storage.read(path)?;
        let text = crate::decode::text(&bytes).map_err(std::io::Error::other)?;
        Ok(Self(text.into_owned()))
    }

    fn is_json(&self) -> bool {
        self.0.trim_start().starts_with('{')
    }

    /// Each tileset, template and picture that it names, in the order of the text.
    pub fn references(&self) -> Vec<Reference> {
        match self.is_json() {
            true => in_json(&self.0),
            false => in_xml(&self.0),
        }
    }

    pub fn line_of(&self, reference: &Reference) -> usize {
        self.0[..reference.span.start].split('\n').count()
    }

    /// The text with some paths changed, and every other byte as it was. `None` if none changes.
    pub fn with_paths(&self, mut change: impl FnMut(&str) -> Option<String>) -> Option<String> {
        let (mut text, mut copied) = (String::new(), 0);
        for Reference { written, span } in self.references() {
            let Some(path) = change(&written) else {
                continue;
            };
            text += &self.0[copied..span.start];
            if self.is_json() {
                let quoted = serde_json::Value::from(path).to_string();
                text += &quoted[1..quoted.len() - 1];
            } else {
                text += &escape(&path);
            }
            copied = span.end;
        }
        (copied > 0).then(|| text + &self.0[copied..])
    }
}

/// `line N: ` for where the file `from` first spells this path, for the front of a message.
pub(super) fn line_naming(storage: &Storage, from: &Path, written: &str) -> String {
    let line = Document::read(storage, from).ok().and_then(|document| {
        let mut references = document.references().into_iter();
        Some(document.line_of(&references.find(|it| it.written == written)?))
    });
    line.map_or_else(String::new, |line| format!("line {line}: "))
}

fn in_xml(text: &str) -> Vec<Reference> {
    let (mut reader, mut found) = (Reader::from_str(text), Vec::new());
    loop {
        let tag = match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => tag,
            Ok(Event::Eof) | Err(_) => return found,
            Ok(_) => continue,
        };
        let key: &[u8] = match &tag.name().as_ref().to_ascii_lowercase()[..] {
            b"tileset" | b"image" => b"source",
            b"object" => b"template",
            _ => continue,
        };
        for attribute in tag.attributes().with_checks(false).flatten() {
            if attribute.key.as_ref().eq_ignore_ascii_case(key)
                && let Ok(written) = attribute.unescape_value()
            {
                // The raw value is a slice of the text.
                let start = attribute.value.as_ptr().addr() - text.as_ptr().addr();
                found.push(Reference {
                    written: written.into_owned(),
                    span: start..start + attribute.value.len(),
                });
            }
        }
    }
}

fn in_json(text: &str) -> Vec<Reference> {
    let (mut found, mut from, mut before) = (Vec::new(), 0, String::new());
    while let Some(quote) = text[from..].find('"').map(|at| from + at) {
        let mut strings = serde_json::Deserializer::from_str(&text[quote..]).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else {
            break;
        };
        let end = quote + strings.byte_offset();
        if matches!(&*before, "source" | "image" | "template") && text[from..quote].trim() == ":" {
            found.push(Reference {
                written: string.clone(),
                span: quote + 1..end - 1,
            });
        }
        (from, before) = (end, string);
    }
    found
}
