//! A tuning in words, for a report to say what it was measured with.

use super::Report;
use crate::compare::Run;
use crate::tuning::{Preset, Tuning};

/// Dragging a slider retunes a recording in every tick, so only this many changes are spelled out.
const MOST_CHANGES: usize = 5;

/// The settings of `tuning` that `base` does not have, as `KEY=VALUE`.
fn changes(tuning: Tuning, base: Tuning) -> Vec<String> {
    let (mut settings, base) = (tuning.settings(), base.settings());
    settings.retain(|setting| !base.contains(setting));
    settings
}

/// The nearest preset and what differs from it, to follow the word "with".
pub(super) fn tuning_in_words(tuning: Tuning) -> String {
    let all = Preset::ALL.map(|preset| (preset, changes(tuning, preset.tuning())));
    let nearest = all.into_iter().min_by_key(|(_, changes)| changes.len());
    let (preset, changes) = nearest.unwrap_or_default();
    match (preset, changes.join(", ")) {
        (Preset::Default, none) if none.is_empty() => "the default tuning".to_owned(),
        (Preset::Default, changes) => changes,
        (_, none) if none.is_empty() => format!("the preset {preset}"),
        (_, changes) => format!("the preset {preset} and {changes}"),
    }
}

impl Report {
    pub(super) fn measured_with(&self) -> String {
        format!("Measured with {}.", tuning_in_words(self.tuning))
    }
}

impl Run {
    /// The tuning at the start, and each change that the inputs make to it.
    pub(super) fn tunings_in_words(&self) -> String {
        let [(_, first), later @ ..] = &self.runs.tunings[..] else {
            return String::new();
        };
        let Some((last_change, last)) = later.last() else {
            return format!("Played with {}.", tuning_in_words(*first));
        };
        let mut words = "Retuned during the run:".to_owned();
        for pair in self.runs.tunings.windows(2).take(MOST_CHANGES) {
            let (after, changes) = (pair[1].0, changes(pair[1].1, pair[0].1));
            words += &format!(" {} after tick {after};", changes.join(", "));
        }
        words.pop();
        if later.len() > MOST_CHANGES {
            let (more, last) = (later.len() - MOST_CHANGES, tuning_in_words(*last));
            words += &format!("; and {more} more, ending with {last} after tick {last_change}");
        }
        match *first == Tuning::default() {
            true => format!("{words}. It starts from the defaults."),
            false => format!("{words}. It starts with {}.", tuning_in_words(*first)),
        }
    }
}
