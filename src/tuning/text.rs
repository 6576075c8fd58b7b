//! The tuning as TOML and as `KEY=VALUE`.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::{Slot, Tuning};

/// A tuning file or setting that cannot be used, with the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct TuningError(String);

impl Slot<'_> {
    /// The value, written so that it reads back to the same bits.
    fn text(&self) -> String {
        match self {
            Self::Number { value, .. } => format!("{value:?}"),
            Self::Switch(on) => on.to_string(),
        }
    }
}

impl Tuning {
    /// Reads a TOML tuning. Missing keys keep their defaults.
    pub fn from_toml(text: &str) -> Result<Self, TuningError> {
        let mut tuning = Self::default();
        tuning.read_toml(text)?;
        tuning.check()?;
        Ok(tuning)
    }

    /// Changes the values that a TOML text names.
    pub(crate) fn read_toml(&mut self, text: &str) -> Result<(), TuningError> {
        let help = "help: write one \"key = value\" to a line, such as gravity = 2200.5";
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text)
            .map_err(|error| TuningError(format!("{}\n  {help}", error.to_string().trim_end())))?;
        let mut seen = BTreeMap::new();
        for (key, value) in table {
            let line = text[..key.span().start].split('\n').count();
            let at_line = |message| TuningError(format!("line {line}: {message}"));
            if let Some(other) = seen.insert(canonical(key.get_ref()), line) {
                return Err(at_line(format!(
                    "{:?} is also set on line {other}\n  help: keep one",
                    key.get_ref()
                )));
            }
            let value = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            self.set(key.get_ref(), &value)
                .map_err(|error| at_line(error.0))?;
        }
        Ok(())
    }

    /// Changes one value, as `--set KEY=VALUE` does.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), TuningError> {
        let (wanted, text) = (canonical(key), value.trim());
        let mut entries = self.entries();
        entries.sort_by_cached_key(|entry| {
            let likeness = strsim::jaro_winkler(&wanted, entry.key);
            (entry.key != wanted, std::cmp::Reverse(likeness.to_bits()))
        });
        let entry = entries.swap_remove(0);
        let name = entry.key;
        let refuse =
            |help: String| TuningError(format!("{name} cannot be {text:?}\n  help: {help}"));
        if name != wanted {
            let key = key.trim();
            return Err(TuningError(format!(
                "unknown tuning key {key:?}\n  help: did you mean {name:?}?"
            )));
        }
        match entry.slot {
            Slot::Number { value, limits } => {
                let number = text.parse().ok().filter(|number| limits.contains(number));
                let (least, most) = limits.into_inner();
                *value = number.ok_or_else(|| {
                    refuse(format!(
                        "give a number from {least} to {most}, with a point for decimals"
                    ))
                })?;
            }
            Slot::Switch(on) => {
                *on = match text.to_lowercase().as_str() {
                    "true" | "on" | "yes" | "1" => true,
                    "false" | "off" | "no" | "0" => false,
                    _ => return Err(refuse("give true or false".to_owned())),
                };
            }
        }
        Ok(())
    }

    /// Changes one value, from `KEY=VALUE`.
    pub(crate) fn assign(&mut self, setting: &str) -> Result<(), TuningError> {
        let unsplit = || TuningError("no \"=\"\n  help: write it as gravity=1800".to_owned());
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

    /// Every value as `KEY=VALUE`.
    pub(crate) fn settings(mut self) -> Vec<String> {
        let entries = self.entries().into_iter();
        entries
            .map(|entry| format!("{}={}", entry.key, entry.slot.text()))
            .collect()
    }

    /// Every key with its explanation, as TOML that [`Tuning::from_toml`] reads back exactly.
    pub fn to_toml(mut self) -> String {
        let entries = self.entries().into_iter();
        let blocks = entries
            .map(|entry| format!("# {}\n{} = {}\n", entry.help, entry.key, entry.slot.text()));
        blocks.collect::<Vec<_>>().join("\n")
    }
}

fn canonical(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' '], "_")
}
