//! Finds the parts of a Tiled file that can reveal paths on its author's computer.

use std::collections::BTreeMap;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::value::RawValue;

use crate::map::{Document, Reference, span_in};

/// Where Tiled keeps the path that a map or tileset was last exported to.
const EDITOR_SETTINGS: &str = "editorsettings";

#[derive(Default)]
pub(super) struct Private {
    /// The bytes to leave out of the text, so that it has no editor's settings.
    pub editor_settings: Vec<Range<usize>>,
    /// The values of properties of the type `file`, and such defaults of classes.
    pub file_properties: Vec<Reference>,
}

impl Private {
    pub fn of(document: &Document) -> Self {
        let mut found = Self::default();
        match document.is_json() {
            true => found.read_json(document.text()),
            false => found.read_xml(document.text()),
        }
        found
    }

    fn read_xml(&mut self, text: &str) {
        let mut reader = Reader::from_str(text);
        loop {
            let start = reader.buffer_position();
            let (tag, has_end) = match reader.read_event() {
                Ok(Event::Start(tag)) => (tag, true),
                Ok(Event::Empty(tag)) => (tag, false),
                Ok(Event::Eof) | Err(_) => return,
                Ok(_) => continue,
            };
            let value = |key: &[u8]| Reference::in_attribute(text, &tag, key);
            if (tag.name().as_ref()).eq_ignore_ascii_case(EDITOR_SETTINGS.as_bytes()) {
                if !has_end || reader.read_to_end(tag.name()).is_ok() {
                    self.editor_settings.push(start..reader.buffer_position());
                }
            } else if value(b"type").is_some_and(|kind| kind.written == "file") {
                (self.file_properties).extend(value(b"value").or_else(|| value(b"default")));
            }
        }
    }

    fn read_json(&mut self, text: &str) {
        let mut unread = vec![text];
        while let Some(json) = unread.pop() {
            let items: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
            unread.extend(items.into_iter().map(RawValue::get));
            let mut fields: BTreeMap<String, &RawValue> =
                serde_json::from_str(json).unwrap_or_default();
            if let Some(settings) = fields.remove(EDITOR_SETTINGS) {
                (self.editor_settings)
                    .push(whole_field(text, span_in(text, settings.get().as_bytes())));
            }
            if fields
                .get("type")
                .is_some_and(|kind| kind.get() == r#""file""#)
                && let Some(value) = fields.get("value").map(|value| value.get())
                && let Ok(written) = serde_json::from_str(value)
            {
                let quoted = span_in(text, value.as_bytes());
                let span = quoted.start + 1..quoted.end - 1;
                self.file_properties.push(Reference { written, span });
            }
            // A layer's cells are many, and are only numbers.
            fields.remove("data");
            unread.extend(fields.into_values().map(RawValue::get));
        }
    }
}

/// The value of a field in JSON, with its key and one of the commas around them.
fn whole_field(text: &str, value: Range<usize>) -> Range<usize> {
    let before_key = text[..value.start]
        .rsplitn(3, '"')
        .last()
        .unwrap_or_default();
    match before_key.trim_end().strip_suffix(',') {
        Some(before_comma) => before_comma.len()..value.end,
        None => {
            let rest = text[value.end..].trim_start();
            before_key.len()..text.len() - rest.strip_prefix(',').unwrap_or(rest).len()
        }
    }
}
