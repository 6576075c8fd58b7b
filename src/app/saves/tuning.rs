//! The tunings that the lab's panel has made in one map.
//!
//! An edit replaces only the tuning made by the edit just before it. So a hand-made tuning stays in
//! the list when a preset, a restart or another window takes it out of use.

use serde::{Deserialize, Serialize};

use super::formats::Version;
use crate::tuning::{Tuning, TuningError};

/// A `KEY=VALUE` that a tuning accepts. As text, a number reads back to the same bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct Setting(String);

impl TryFrom<String> for Setting {
    type Error = TuningError;

    fn try_from(text: String) -> Result<Self, TuningError> {
        Tuning::default().assign(&text).map(|()| Self(text))
    }
}

/// The values in which a tuning differs from a map's own. The others are left out, so that they
/// follow the game's own files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TuningChanges(Vec<Setting>);

impl TuningChanges {
    /// What takes a map's `own` tuning to `tuned`.
    pub fn between(own: Tuning, tuned: Tuning) -> Self {
        let own = own.settings();
        let changed = tuned.settings().into_iter().filter(|it| !own.contains(it));
        Self(changed.map(Setting).collect())
    }

    /// A map's own tuning with these changes, which may no longer go with it.
    pub fn over(&self, mut tuning: Tuning) -> Result<Tuning, TuningError> {
        self.0.iter().try_for_each(|it| tuning.assign(&it.0))?;
        tuning.check().map(|()| tuning)
    }
}

/// One edit in the panel.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Retuning {
    pub to: TuningChanges,
    /// Whether it is a tuning of the player's own, and not a preset or the map's.
    pub is_by_hand: bool,
    /// The hand tuning that it is a further step of, and takes the place of.
    pub replaces: Option<TuningChanges>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct KeptTunings {
    version: Version,
    /// The tuning that was last in use.
    pub set: TuningChanges,
    /// Oldest first. In a file without this list, `set` is the only one.
    by_hand: Option<Vec<TuningChanges>>,
}

impl KeptTunings {
    /// Every tuning that was made by hand, oldest first.
    pub fn by_hand(&self) -> &[TuningChanges] {
        match &self.by_hand {
            Some(list) => list,
            None if self.set.0.is_empty() => &[],
            None => std::slice::from_ref(&self.set),
        }
    }

    /// Taking in the same edits a second time, as a save that is tried again does, changes nothing.
    pub fn take_in(&mut self, edit: &Retuning) {
        let mut list = self.by_hand().to_vec();
        list.retain(|it| Some(it) != edit.replaces.as_ref());
        if edit.is_by_hand && !list.contains(&edit.to) {
            list.push(edit.to.clone());
        }
        (self.set, self.by_hand) = (edit.to.clone(), Some(list));
    }
}
