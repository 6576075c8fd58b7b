//! Saves a tuning into a file that its author has written in.

use std::collections::BTreeSet;

use toml::de::DeTable;

use super::text::canonical;
use super::{Tuning, TuningError};

impl Tuning {
    /// The text of a tuning file, with as few values changed as will make it give this tuning. Its
    /// comments, its order and its `preset` stay.
    ///
    /// `loaded` is the tuning that was in use before any edit. The file may lie over another, so a
    /// value that has been edited is written even where it is the default.
    pub(crate) fn written_into(mut self, text: &str, loaded: Self) -> Result<String, TuningError> {
        let mut alone = Self::default();
        alone.read_toml(text)?;
        let due = BTreeSet::from_iter([alone, loaded].map(|it| self.keys_unlike(it)).concat());
        let entries = self.entries().into_iter();
        let changed = entries.filter(|entry| due.contains(entry.key));
        Ok(changed.fold(text.to_owned(), |text, entry| {
            with_value(text, entry.key, &entry.slot.text())
        }))
    }
}

/// Sets a key where the text has it, or else on a line where it is commented out, or else at the end.
fn with_value(mut text: String, key: &str, value: &str) -> String {
    let table = DeTable::parse(&text).expect("it has been read as a tuning");
    let own = (table.get_ref().iter()).find(|it| canonical(it.0.get_ref()) == key);
    if let Some(place) = own.map(|it| it.1.span()) {
        text.replace_range(place, value);
        return text;
    }
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut lines, setting) = (Vec::from_iter(text.lines()), format!("{key} = {value}"));
    // A comment that only begins like a setting, such as "# gravity = too low?", is the author's.
    let is_its_line = |line: &&str| {
        let table = line
            .strip_prefix('#')
            .and_then(|it| DeTable::parse(it).ok());
        table.is_some_and(|it| it.get_ref().contains_key(key))
    };
    match lines.iter().position(is_its_line) {
        Some(place) => lines[place] = &setting,
        None => lines.push(&setting),
    }
    lines.join(ending) + ending
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tuning::Preset;

    fn with(mut tuning: Tuning, settings: &str) -> Tuning {
        tuning.assign_all(settings).unwrap();
        tuning
    }

    #[test]
    fn only_the_changed_values_of_an_authors_file_change() {
        let text = "preset = 'precise'\r\nRun-Speed = 300 # slow\r\n# gravity = too low?\r\n# coyote = true";
        let loaded = Tuning::from_toml(text).unwrap();
        assert_eq!(loaded.written_into(text, loaded).unwrap(), text);
        let edited = with(loaded, "run_speed=250 coyote=false gravity=900");
        assert_eq!(
            edited.written_into(text, loaded).unwrap(),
            "preset = 'precise'\r\nRun-Speed = 250.0 # slow\r\n# gravity = too low?\r\ncoyote = false\r\ngravity = 900.0\r\n"
        );
    }

    #[test]
    fn a_new_games_file_takes_any_preset_and_keeps_its_length() {
        let (loaded, text) = (Tuning::default(), Tuning::default().to_toml_for(0.25));
        for tuning in Preset::ALL.map(Preset::tuning) {
            let saved = tuning.written_into(&text, loaded).unwrap();
            assert_eq!(Tuning::from_toml(&saved).unwrap(), tuning);
            assert_eq!(saved.lines().count(), text.lines().count());
        }
    }

    #[test]
    fn a_levels_file_can_take_back_what_the_games_has_set() {
        let mut loaded = with(Tuning::default(), "air_jumps=1");
        let saved = Tuning::default().written_into("", loaded).unwrap();
        loaded.read_toml(&saved).unwrap();
        assert_eq!((&*saved, loaded), ("air_jumps = 0\n", Tuning::default()));
    }
}
