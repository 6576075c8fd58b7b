//! What the reader keeps for warnings and lints.

use super::tags::Tags;
use super::{MapReader, Site};
use crate::map::references::line_naming;
use crate::map::{IdleWord, Label, MISSING_FILE, Notice, Role, fold};

/// Missing pictures that get a warning each. A collection can miss thousands.
const PICTURES_NAMED: usize = 10;

impl MapReader<'_> {
    /// Keeps the first place of each word that gave no role, for the lint on near misses.
    pub(super) fn note_words(&mut self, tags: &Tags, inherited: Option<Role>, site: &Site) {
        self.note_properties(tags, site);
        self.note_place("class", &tags.class, site);
        (self.words).extend(tags.exact_word.clone().map(|word| ("value", word, true)));
        for (kind, word) in tags.words() {
            // A bool property can refine the role `solid`, so a typo in one still matters on a
            // solid.
            let settled = tags
                .role
                .is_some_and(|role| role != Role::Solid || kind == "name");
            if self.words.insert((kind, word.to_owned(), settled))
                && !settled
                && !self.vocabulary.knows(word)
            {
                let (text, place, position) = (word.to_owned(), site.to_string(), site.position);
                self.level.remarks.labels.push(Label {
                    inherited,
                    text,
                    kind,
                    place,
                    position,
                });
            }
        }
    }

    /// Keeps the first place of each property that is filled in, and not merely by its class.
    pub(super) fn note_properties(&mut self, tags: &Tags, site: &Site) {
        for (name, value) in &tags.properties {
            if !value.is_blank() && !tags.is_default(name) {
                self.note_place("property", name, site);
            }
        }
    }

    fn note_place(&mut self, kind: &'static str, word: &str, site: &Site) {
        if !word.is_empty() {
            let first = self.first_places.entry((kind, word.to_owned()));
            first.or_insert_with(|| site.to_string());
        }
    }

    pub(super) fn list_idle_words(&mut self) {
        let read = self.read_properties.iter().map(|key| fold(key));
        let vocabulary = &self.vocabulary;
        let valued = self.words.iter().filter(|word| word.0 == "value");
        let valued = valued.filter_map(|word| Some(fold(word.1.split_once(':')?.0)));
        let read: Vec<_> = read.chain(valued).collect();
        let is_read = |name: &String| vocabulary.knows(name) || read.contains(&fold(name));
        for ((kind, text), place) in std::mem::take(&mut self.first_places) {
            // A class that is no role may still give properties, such as a friction.
            let gives_some = || vocabulary.classes.member_names(&text).any(is_read);
            let is_used = match kind {
                "property" => is_read(&text),
                _ => vocabulary.knows(&text) || gives_some(),
            };
            if !is_used {
                self.level
                    .remarks
                    .idle_words
                    .push(IdleWord { text, kind, place });
            }
        }
    }

    fn has_word(&self, name: &str) -> bool {
        let name = fold(name);
        self.words.iter().any(|(_, word, _)| fold(word) == name)
    }

    pub(super) fn notice(&mut self, code: &'static str, site: &Site, what: &str, help: &str) {
        if self.noticed.insert(what.to_owned()) {
            let (message, help) = (format!("{site}: {what}"), help.to_owned());
            self.level.remarks.notices.push(Notice {
                code,
                message,
                help,
                position: site.position,
            });
        }
    }

    pub(super) fn notice_missing_pictures(&mut self) {
        let mut missing = self
            .sources
            .picture_files
            .iter()
            .filter(|file| !file.exists);
        let written = String::from_iter(missing.clone().map(|file| &*file.written));
        let help = "put the file back, or choose it again in Tiled; a placeholder stands in";
        let help = self.level.source.storage.help_for_missing(&written, help);
        let mut messages: Vec<_> = missing
            .by_ref()
            .take(PICTURES_NAMED)
            .map(|file| {
                format!(
                    "{}: {}picture {} is not there",
                    file.named_by,
                    line_naming(&self.level.source.storage, &file.named_in, &file.written),
                    file.path.display()
                )
            })
            .collect();
        match missing.count() {
            0 => {}
            more => messages.push(format!("{more} more of its pictures are not there")),
        }
        self.level
            .remarks
            .notices
            .extend(messages.into_iter().map(|message| Notice {
                code: MISSING_FILE,
                message,
                help: help.into(),
                position: None,
            }));
    }

    pub(super) fn notice_unused(&mut self, roles: &[(String, Role)]) {
        for (name, role) in roles {
            if !self.has_word(name) {
                let layers: Vec<_> = self
                    .level
                    .layers
                    .iter()
                    .map(|layer| format!("{:?}", layer.name))
                    .collect();
                self.level.remarks.notices.push(Notice {
                    code: "unused_role",
                    message: format!(
                        "nothing in the map is called {name:?}, so nothing became {role}"
                    ),
                    help: format!("its layers are {}", layers.join(", ")),
                    position: None,
                });
            }
        }
    }
}
