//! The screens around the levels. Each draws itself and says what the player chose.

mod ending;
mod levels;
mod pause;
mod results;
mod settings;
mod title;

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Texture2D};

use super::catalog::LoadedLevel;
use super::destination::Destination;
use super::hud::clock_time;
use super::run::Mode;
use crate::app::controls::{Control, Controls};
use crate::app::media::LookPictures;
use crate::app::menu::{Menu, MenuCanvas};
use crate::app::saves::{Progress, Settings};
use crate::project::look::Show;
use crate::project::words::Word;
pub(super) use levels::cards_per_page;
pub(super) use results::Results;

/// A page in a browser is closed with its tab.
const CAN_QUIT: bool = cfg!(not(target_arch = "wasm32"));

pub(super) enum Screen {
    Title,
    Levels {
        page: usize,
    },
    NewGame,
    Pause,
    Results(Results),
    Settings,
    Rebind {
        on_pad: bool,
        /// The control and slot that are waiting for a key or a button.
        waiting: Option<(Control, usize)>,
    },
    Ending,
}

/// What the player chose.
pub(super) enum Action {
    /// Show a screen over this one.
    Open(Screen),
    /// Go back to what was under this screen.
    Close,
    Go(Destination),
    Retry,
    ResetRoom,
    Restart,
    /// Forget every checkpoint, and start the first level.
    NewGame,
    /// Swap the physics, as the lab's Tab does.
    Swap,
    /// Turn the lab on and list its tools, as F1 does.
    ListTools,
    Quit,
}

/// All that a screen may see and change during one frame.
pub(super) struct ScreenContext<'a> {
    pub canvas: &'a MenuCanvas,
    pub menu: &'a mut Menu,
    /// Seconds since the screen opened.
    pub age: f32,
    /// Whether motion is reduced.
    pub calm: bool,
    pub mode: &'a Mode,
    pub is_lab_on: bool,
    pub controls: &'a Controls,
    pub settings: &'a mut Settings,
    pub progress: &'a Progress,
    /// The last level that has a saved checkpoint.
    pub under_way: Option<usize>,
    /// The game's title, and the heading of its ending if it has one.
    pub title: &'a str,
    pub ending: Option<&'a str>,
    pub levels: &'a [LoadedLevel],
    pub show: Show,
    pub pictures: &'a LookPictures,
    /// Whether the game has a map for its lab, and shows it.
    pub has_lab: bool,
    /// Whether a checkpoint in this room may keep crates where they were.
    pub has_crates: bool,
    pub thumbnails: &'a BTreeMap<usize, Option<Texture2D>>,
    /// Where the hero is to be drawn over the screen, if anywhere.
    pub portrait: &'a mut Option<Rect>,
}

impl Screen {
    pub fn show(&mut self, context: &mut ScreenContext) -> Option<Action> {
        match self {
            Self::Title => title::show(context),
            Self::Levels { page } => levels::show(context, page),
            Self::NewGame => title::show_new_game(context),
            Self::Pause => pause::show(context),
            Self::Results(results) => results::show(context, results),
            Self::Settings => settings::show(context),
            Self::Rebind { on_pad, waiting } => settings::show_bindings(context, *on_pad, waiting),
            Self::Ending => ending::show(context),
        }
    }

    /// Whether the next key or button is to be bound, and does nothing else.
    pub fn is_asking(&self) -> bool {
        matches!(
            self,
            Self::Rebind {
                waiting: Some(_),
                ..
            }
        )
    }
}

/// What follows the win of a level, and the label of the button for it.
pub(super) fn onward(level: usize, levels: &[LoadedLevel]) -> (Word, Action) {
    match level + 1 < levels.len() {
        true => (Word::NextLevel, Action::Go(Destination::Level(level + 1))),
        false => (Word::Onward, Action::Open(Screen::Ending)),
    }
}

/// The first level that has not been finished, in this or any earlier version.
pub(super) fn next_unfinished(levels: &[LoadedLevel], progress: &Progress) -> Option<usize> {
    (levels.iter()).position(|entry| !progress.is_finished(entry.id()))
}

/// A time to aim for: as [`clock_time`], without hundredths if it has none.
fn target_time(ticks: u32) -> String {
    let time = clock_time(ticks);
    time.strip_suffix(".00").unwrap_or(&time).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::screens::catalog::Catalog;
    use crate::project::Project;

    #[test]
    fn old_levels_stay_finished_when_new_ones_are_put_between_them() {
        let old = [
            "meadow", "treetops", "caves", "frost", "keep", "gorge", "summit",
        ];
        let mut ids = old.to_vec();
        for (place, new) in [(2, "a"), (4, "b"), (6, "c"), (9, "d")] {
            ids.insert(place, new);
        }
        let folder = tempfile::tempdir().unwrap();
        let listed = ids
            .iter()
            .map(|id| format!("{{ map = 'a.tmx', id = '{id}' }},"));
        let manifest = format!("format = 1\nlevels = [{}]", listed.collect::<String>());
        std::fs::write(folder.path().join("surefoot.toml"), manifest).unwrap();
        std::fs::copy(
            "tests/projects/format-1/garden.tmx",
            folder.path().join("a.tmx"),
        )
        .unwrap();
        let levels = Catalog::load(&Project::open(folder.path()).unwrap())
            .unwrap()
            .levels;

        let score = serde_json::json!({ "ticks": 900, "coins": 1, "deaths": 0 });
        let saved = BTreeMap::from(old.map(|id| (id, &score)));
        let saved = serde_json::json!({ "version": 1, "levels": saved });
        let progress: Progress = serde_json::from_value(saved).unwrap();
        let finished = levels.iter().filter(|it| progress.is_finished(it.id()));
        assert_eq!(finished.map(LoadedLevel::id).collect::<Vec<_>>(), old);
        assert_eq!(next_unfinished(&levels, &progress), Some(2));
    }

    #[test]
    fn the_clock_carries_into_minutes() {
        let times = [0, 3599, 3600, 36_061].map(clock_time);
        assert_eq!(times, ["0:00.00", "0:59.98", "1:00.00", "10:01.02"]);
    }
}
