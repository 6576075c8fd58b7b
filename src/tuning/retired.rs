//! The keys that Surefoot no longer has, so that a file which names one still opens.

use super::{TuningEntry, TuningError, TuningSlot};

/// Each retired key, with the default that it had. To retire a key, move it here.
const RETIRED: &[(&str, Value)] = &[
    ("edge_growth", Value::Number(1_048_576.0)),
    ("follow_slopes", Value::Switch(true)),
    ("match_integration", Value::Switch(true)),
    ("match_touches", Value::Switch(true)),
    ("momentum", Value::Switch(true)),
    ("one_way_filter", Value::Switch(true)),
    ("push_crates", Value::Switch(true)),
    ("push_out", Value::Switch(true)),
    ("square_corners", Value::Switch(true)),
    ("start_search", Value::Number(2048.0)),
    ("steep_faces", Value::Switch(true)),
    ("weigh_bodies", Value::Switch(true)),
];

#[derive(Clone, Copy, Debug)]
enum Value {
    Number(f64),
    Switch(bool),
}

/// What a tuning's files give for each retired key.
///
/// It has no effect on play. It is kept because best times are saved under a fingerprint of the
/// values that a game sets, and that must stay the same while the game's files do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Retired([Value; RETIRED.len()]);

impl Default for Retired {
    fn default() -> Self {
        Self(std::array::from_fn(|index| RETIRED[index].1))
    }
}

/// Tunings that differ only in their retired keys play alike, and so are equal.
impl PartialEq for Retired {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Retired {
    fn entries(&mut self) -> impl Iterator<Item = TuningEntry<'_>> {
        let pairs = RETIRED.iter().zip(&mut self.0);
        pairs.map(|(&(key, _), value)| TuningEntry {
            group: "",
            key,
            help: "",
            slot: match value {
                Value::Switch(on) => TuningSlot::Switch(on),
                Value::Number(value) => TuningSlot::Number {
                    value,
                    limits: 0.0..=f64::INFINITY,
                },
            },
        })
    }

    /// Takes the value of a retired key from text. Gives `None` for any other key.
    pub(super) fn read(&mut self, key: &str, text: &str) -> Option<Result<(), TuningError>> {
        let entry = self.entries().find(|entry| entry.key == key)?;
        Some(entry.read(text))
    }

    /// Each value that is not its key's old default, as `KEY=VALUE`.
    pub fn changed(mut self) -> Vec<String> {
        let mut defaults = Self::default();
        let pairs = self.entries().zip(defaults.entries());
        let settings = pairs.map(|(own, default)| (own.setting(), default.setting()));
        let changed = settings.filter(|(own, default)| own != default);
        changed.map(|(own, _)| own).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Replay;
    use crate::tuning::Tuning;

    #[test]
    fn a_retired_key_is_read_wherever_a_key_is_and_changes_nothing() {
        let due = Tuning {
            gravity: 9.0,
            ..Tuning::default()
        };
        for (key, default) in RETIRED {
            let value = match default {
                Value::Number(number) => format!("{:?}", number + 1.0),
                Value::Switch(on) => (!on).to_string(),
            };
            let setting = format!("{key}={value}");
            let mut flagged = due;
            flagged.assign(&setting).unwrap();
            let file = Tuning::from_toml(&format!("{key} = {value}\ngravity = 9")).unwrap();
            let recording = format!("#@ format 1\n#@ set {setting} gravity=9\n5");
            let recorded = recording.parse::<Replay>().unwrap().header.tuning;
            for tuning in [flagged, file, recorded] {
                assert_eq!(tuning.settings(), due.settings(), "{key}");
                assert_eq!(tuning.retired.changed(), [setting.as_str()]);
            }
        }
    }
}
