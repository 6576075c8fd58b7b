//! The tuning as TOML and as `KEY=VALUE`.

use std::collections::BTreeMap;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::{Preset, Tuning, TuningEntry, TuningSlot};
use crate::names;

/// The key that names a preset to start from.
const PRESET: &str = "preset";

/// A tuning file or setting that cannot be used, with the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct TuningError(String);

impl TuningSlot<'_> {
    /// The value, written so that it reads back to the same bits.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Number { value, .. } => format!("{value:?}"),
            Self::Count { value, .. } => value.to_string(),
            Self::Switch(on) => on.to_string(),
        }
    }
}

impl TuningEntry<'_> {
    /// As `KEY=VALUE`.
    pub(super) fn setting(&self) -> String {
        format!("{}={}", self.key, self.slot.text())
    }

    /// Takes its value from text, if that is within its limits.
    pub fn read(self, text: &str) -> Result<(), TuningError> {
        let key = self.key;
        let refuse =
            |help: String| TuningError(format!("{key} cannot be {text:?}\n  help: {help}"));
        match self.slot {
            TuningSlot::Number { value, limits } => {
                let number = text.parse().ok().filter(|number| limits.contains(number));
                let (least, most) = limits.into_inner();
                *value = number.ok_or_else(|| {
                    refuse(format!(
                        "give a number from {least} to {most}, with a point for decimals"
                    ))
                })?;
            }
            TuningSlot::Count { value, limits } => {
                let number = text.parse::<f64>().ok();
                let count = number.and_then(|it| limits.clone().find(|n| f64::from(*n) == it));
                let (least, most) = limits.into_inner();
                *value = count
                    .ok_or_else(|| refuse(format!("give a whole number from {least} to {most}")))?;
            }
            TuningSlot::Switch(on) => {
                *on = match text.to_lowercase().as_str() {
                    "true" | "on" | "yes" | "1" => true,
                    "false" | "off" | "no" | "0" => false,
                    _ => return Err(refuse("give true or false".to_owned())),
                };
            }
        }
        Ok(())
    }
}

impl Tuning {
    /// Reads a TOML tuning. Missing keys keep their defaults, or those of its `preset`.
    pub fn from_toml(text: &str) -> Result<Self, TuningError> {
        let mut tuning = Self::default();
        tuning.read_toml(text)?;
        tuning.check()?;
        Ok(tuning)
    }

    /// Starts again from a TOML text's preset, if it has one, and changes the values that it names.
    pub(crate) fn read_toml(&mut self, text: &str) -> Result<(), TuningError> {
        self.read_toml_over(text, None)
    }

    /// The same, with a preset that takes the place of the text's own.
    pub(crate) fn read_toml_over(
        &mut self,
        text: &str,
        preset: Option<Preset>,
    ) -> Result<(), TuningError> {
        let help = "help: write one \"key = value\" to a line, such as gravity = 2200.5";
        let table = DeTable::parse(text)
            .map_err(|error| TuningError(format!("{}\n  {help}", error.to_string().trim_end())))?;
        let mut seen = BTreeMap::new();
        let (presets, keys): (Vec<_>, Vec<_>) =
            (table.get_ref().iter()).partition(|(key, _)| Self::is_preset_key(key.get_ref()));
        let mut apply = |tuning: &mut Self, (key, value): (&Spanned<DeString>, _)| {
            let line = text[..key.span().start].split('\n').count();
            let at_line = |message| TuningError(format!("line {line}: {message}"));
            if let Some(other) = seen.insert(canonical(key.get_ref()), line) {
                return Err(at_line(format!(
                    "{:?} is also set on line {other}\n  help: keep one",
                    key.get_ref()
                )));
            }
            (tuning.set(key.get_ref(), &as_typed(value, text))).map_err(|error| at_line(error.0))
        };
        for own in presets {
            apply(self, own)?;
            *self = preset.map_or(*self, Preset::tuning);
        }
        keys.into_iter().try_for_each(|it| apply(self, it))
    }

    /// Whether a key, as it was typed, is `preset`.
    pub(crate) fn is_preset_key(key: &str) -> bool {
        canonical(key) == PRESET
    }

    /// Whether a word is a key that a tuning file may have.
    pub(crate) fn has_key(word: &str) -> bool {
        let word = canonical(word);
        word == PRESET
            || Self::default()
                .entries()
                .iter()
                .any(|entry| entry.key == word)
    }

    /// Changes the values that a line of `KEY=VALUE` settings names. Spaces part one from the
    /// next, unless they are beside an `=`, and so may a comma or a semicolon before a space.
    pub(crate) fn assign_all(&mut self, settings: &str) -> Result<(), TuningError> {
        let sides: Vec<_> = settings.split('=').map(str::trim).collect();
        let line = sides.join("=");
        (line.split_whitespace()).try_for_each(|it| self.assign(it.trim_end_matches([',', ';'])))
    }

    /// Changes one value, as `--set KEY=VALUE` does. The key `preset` changes them all.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), TuningError> {
        let (wanted, text) = (canonical(key), value.trim());
        if wanted == PRESET {
            let preset = text.parse::<Preset>();
            *self = preset.map_err(|it| TuningError(it.to_string()))?.tuning();
            return Ok(());
        }
        if let Some(read) = self.retired.read(&wanted, text) {
            return read;
        }
        let mut entries = self.entries();
        let Some(place) = entries.iter().position(|entry| entry.key == wanted) else {
            let names = entries.iter().map(|entry| entry.key).chain([PRESET]);
            let help = match names::meant(&wanted, &names.collect::<Vec<_>>(), &[]) {
                Some(name) => format!("did you mean {name:?}?"),
                None => "the tuning.toml that `surefoot new` writes lists every key".to_owned(),
            };
            let key = key.trim();
            return Err(TuningError(format!(
                "unknown tuning key {key:?}\n  help: {help}"
            )));
        };
        entries.swap_remove(place).read(text)
    }

    /// Changes one value, from `KEY=VALUE`.
    pub(crate) fn assign(&mut self, setting: &str) -> Result<(), TuningError> {
        let unsplit = || {
            TuningError("no \"=\"\n  help: write it with no spaces, as in gravity=1800".to_owned())
        };
        let (key, value) = setting.split_once('=').ok_or_else(unsplit)?;
        self.set(key, value)
    }

    /// Refuses values that are each within their limits but do not go together.
    pub(crate) fn check(&self) -> Result<(), TuningError> {
        let (width, height) = (self.body_width, self.body_height);
        if height < width {
            return Err(TuningError(format!(
                "body_height ({height}) is less than body_width ({width}), so the round feet do not fit\n  \
                 help: raise body_height or lower body_width"
            )));
        }
        Ok(())
    }

    /// The keys whose values differ from those of `other`.
    pub(crate) fn keys_unlike(mut self, mut other: Self) -> Vec<&'static str> {
        let pairs = self.entries().into_iter().zip(other.entries());
        let unlike = pairs.filter(|(own, other)| own.slot.text() != other.slot.text());
        unlike.map(|(own, _)| own.key).collect()
    }

    /// Every value as `KEY=VALUE`.
    pub(crate) fn settings(mut self) -> Vec<String> {
        self.entries().iter().map(TuningEntry::setting).collect()
    }

    /// Every key with its explanation, as TOML that [`Tuning::from_toml`] reads back exactly.
    pub fn to_toml(self) -> String {
        self.listed(|entry| format!("# {}\n{} = {}\n", entry.help, entry.key, entry.slot.text()))
    }

    /// A new project's tuning file, for a level of this scale: every key, commented out so that
    /// a preset shows through, and what each length comes to in the map's own pixels.
    pub(crate) fn to_toml_for(self, scale: f64) -> String {
        let short = |number: f64| (number * 1000.0).round() / 1000.0;
        let keys = self.listed(|entry| {
            let mut units = ["px/s²", "px/s", "px"].into_iter();
            let here = match (&entry.slot, units.find(|it| entry.help.contains(it))) {
                (TuningSlot::Number { value, .. }, Some(unit))
                    if scale != 1.0 && **value != 0.0 =>
                {
                    format!("  # {} {unit} on this grid", short(**value * scale))
                }
                _ => String::new(),
            };
            let (help, key, value) = (entry.help, entry.key, entry.slot.text());
            format!("# {help}\n# {key} = {value}{here}\n")
        });
        let presets = Preset::ALL.map(Preset::name).join(", ");
        format!(
            "# How the player moves. To change a value, take the \"#\" off its line.\n\
             # Lengths are for 64 px tiles, whatever your own are. This game's tiles are {} px,\n\
             # so each length comes to {} times as many of its pixels.\n\n\
             # The feel to start from: {presets}.\n\
             # {PRESET} = \"default\"\n\n{keys}",
            short(64.0 * scale),
            short(scale),
        )
    }

    /// A block of text for each key, under a heading for each group.
    fn listed(mut self, block: impl Fn(&TuningEntry) -> String) -> String {
        let entries = self.entries();
        let groups = entries.chunk_by(|a, b| a.group == b.group).map(|group| {
            let blocks: Vec<_> = group.iter().map(&block).collect();
            format!("# ---- {} ----\n\n{}", group[0].group, blocks.join("\n"))
        });
        groups.collect::<Vec<_>>().join("\n")
    }
}

/// A value of a TOML text, as it would be typed after `KEY=`.
fn as_typed(value: &Spanned<DeValue>, text: &str) -> String {
    let plain = match value.get_ref() {
        DeValue::String(words) => Some(words.to_string()),
        DeValue::Float(number) => Some(number.as_str().to_owned()),
        DeValue::Integer(number) => {
            (i64::from_str_radix(number.as_str(), number.radix()).ok()).map(|it| it.to_string())
        }
        _ => None,
    };
    plain.unwrap_or_else(|| text[value.span()].to_owned())
}

pub(super) fn canonical(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' '], "_")
}
