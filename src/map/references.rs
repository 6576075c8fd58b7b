//! Where the text of a map, tileset or template names other files.

use std::ops::Range;
use std::path::Path;

use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use super::Storage;

/// A path in a Tiled file.
pub(crate) struct Reference {
    /// The path, with its escapes undone.
    pub written: String,
    /// Its bytes in the text, between the quotes.
    pub span: Range<usize>,
}

impl Reference {
    /// The value of an attribute, in a tag that was read from this text.
    pub fn in_attribute(text: &str, tag: &BytesStart<'_>, key: &[u8]) -> Option<Self> {
        let mut attributes = tag.attributes();
        let mut attributes = attributes.with_checks(false).flatten();
        let attribute = attributes.find(|it| it.key.as_ref().eq_ignore_ascii_case(key))?;
        Some(Self {
            written: attribute.unescape_value().ok()?.into_owned(),
            span: span_in(text, &attribute.value),
        })
    }
}

/// Some bytes of a text, and what takes their place.
type Edit = (Range<usize>, String);

/// A Tiled file's text, as XML or JSON.
pub(crate) struct Document(String);

impl From<String> for Document {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl Document {
    pub fn read(storage: &Storage, path: &Path) -> std::io::Result<Self> {
        let bytes = storage.read(path)?;
        let text = crate::decode::text(&bytes).map_err(std::io::Error::other)?;
        Ok(Self(text.into_owned()))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn is_json(&self) -> bool {
        self.0.trim_start().starts_with('{')
    }

    /// Each tileset, template and picture that it names, in the order of the text.
    pub fn references(&self) -> Vec<Reference> {
        match self.is_json() {
            true => in_json(&self.0),
            false => in_xml(&self.0),
        }
    }

    /// The name and value of each property that is written as a string, or as an XML attribute.
    pub fn properties(&self) -> Vec<(String, String)> {
        #[derive(serde::Deserialize)]
        struct Pair {
            name: String,
            value: String,
        }
        let text = &self.0;
        if self.is_json() {
            // Such a property is an object with no other inside it.
            let pair = |part: &str| serde_json::from_str(&part[part.rfind('{')?..]).ok();
            let parts = text
                .split_inclusive('}')
                .filter(|it| it.contains("\"value\""));
            return Vec::from_iter(parts.filter_map(pair).map(|it: Pair| (it.name, it.value)));
        }
        let pair = |tag: BytesStart| {
            let read = |key| Some(Reference::in_attribute(text, &tag, key)?.written);
            read(b"value").and_then(|value| Some((read(b"name")?, value)))
        };
        tags(text).filter_map(pair).collect()
    }

    pub fn line_of(&self, reference: &Reference) -> usize {
        self.0[..reference.span.start].split('\n').count()
    }

    /// The change that puts another path in the place of this one.
    pub fn respell(&self, reference: Reference, path: &str) -> Edit {
        if self.is_json() {
            let quoted = serde_json::Value::from(path).to_string();
            return (reference.span, quoted[1..quoted.len() - 1].to_owned());
        }
        (reference.span, escape(path).into_owned())
    }

    /// The text with these changes, and every other byte as it was.
    pub fn edited(&self, mut edits: Vec<Edit>) -> String {
        crate::sorting::sort_by_key(&mut edits, |(span, _)| span.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (span, new) in edits {
            // What lies inside a part that has been replaced has gone with it.
            if let Some(between) = self.0.get(copied..span.start) {
                text.extend([between, &new]);
                copied = span.end;
            }
        }
        text + &self.0[copied..]
    }
}

/// Where a slice of a text lies in that text.
pub(crate) fn span_in(text: &str, slice: &[u8]) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

/// `line N: ` for where the file `from` first spells this path, for the front of a message.
pub(super) fn line_naming(storage: &Storage, from: &Path, written: &str) -> String {
    let line = Document::read(storage, from).ok().and_then(|document| {
        let mut references = document.references().into_iter();
        Some(document.line_of(&references.find(|it| it.written == written)?))
    });
    line.map_or_else(String::new, |line| format!("line {line}: "))
}

/// The start tags, up to the first fault.
fn tags(text: &str) -> impl Iterator<Item = BytesStart<'_>> {
    let mut reader = Reader::from_str(text);
    let events =
        std::iter::from_fn(move || reader.read_event().ok().filter(|it| *it != Event::Eof));
    events.filter_map(|event| match event {
        Event::Start(tag) | Event::Empty(tag) => Some(tag),
        _ => None,
    })
}

fn in_xml(text: &str) -> Vec<Reference> {
    let reference = |tag: BytesStart| {
        let key: &[u8] = match &tag.name().as_ref().to_ascii_lowercase()[..] {
            b"tileset" | b"image" => b"source",
            b"object" => b"template",
            _ => return None,
        };
        Reference::in_attribute(text, &tag, key)
    };
    tags(text).filter_map(reference).collect()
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
