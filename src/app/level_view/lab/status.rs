//! What the lab's bar says: the physics in use, the way to the tools, and those that are on.

use super::bar::Chip;
use super::blind::{BlindTest, CHOICES};
use super::tools::Tool;
use super::{Access, Lab, SLOWNESS};
use crate::app::level_view::backend_colour::colour_of;
use crate::app::level_view::session::Session;
use crate::app::paint::{GOLD, ROSE};

impl Lab {
    /// The buttons come before the facts, whose changing widths would move them.
    pub(super) fn status(&self, session: &Session, by_touch: bool) -> Vec<Chip> {
        if !self.is_on() {
            return Vec::new();
        }
        let mut chips = match &self.blind {
            Some(test) => question(test),
            None => physics_and_tuning(session),
        };
        if by_touch && !self.is_blind() {
            let words = if self.paused { "Back" } else { "Rewind" };
            chips.insert(2, Chip::button(Tool::Rewind, words));
        }
        if self.panel.open && !by_touch && !self.is_blind() {
            chips.push(Chip::button(Tool::Enter, "Keys to the panel, until Esc"));
        }
        if self.paused {
            chips.extend(by_touch.then(|| Chip::button(Tool::Step, "Step")));
            let words = format!("paused at tick {}", session.game().tick());
            chips.push(Chip::button(Tool::Pause, words));
        }
        if self.slowness > 0 {
            let words = format!("1/{} speed", SLOWNESS[self.slowness]);
            chips.push(Chip::button(Tool::Slow, words));
        }
        if self.access == (Access::Asked { told: true }) {
            chips.push(Chip::fact("practice: not saved").coloured(ROSE));
        }
        chips.extend(session.now.playback.is_some().then(|| Chip::fact("replay")));
        chips.extend(session.is_recording().then(|| Chip::fact("recording")));
        if let Some(ghost) = &session.now.ghost {
            let (backend, gap) = (ghost.game.backend(), ghost.gap(session.game()));
            let mode = match ghost.last_gap {
                _ if ghost.free => "running free".to_owned(),
                Some(gap) => format!("{gap:.1} px at the last landing"),
                None => "rejoins on landing".to_owned(),
            };
            let words = format!("{backend} ghost: {mode}, {gap:.1} px apart");
            chips.push(Chip::fact(words).coloured(colour_of(backend)));
        }
        chips
    }
}

fn physics_and_tuning(session: &Session) -> Vec<Chip> {
    let backend = session.game().backend();
    let mut chips = vec![
        Chip::button(Tool::List, "Lab tools"),
        Chip::button(Tool::Swap, backend.name()).coloured(colour_of(backend)),
    ];
    let changed = session.changed_keys().len();
    if changed > 0 {
        chips.push(Chip::button(Tool::Panel, format!("{changed} tuned")).coloured(GOLD));
    }
    chips
}

fn question(test: &BlindTest) -> Vec<Chip> {
    let answer = |index: usize| Chip::button(Tool::Guess(index), CHOICES[index].name());
    vec![
        Chip::fact("Which is this?"),
        answer(0),
        answer(1),
        Chip::button(Tool::Blind, "End the test"),
        Chip::fact(format!("{} of {} right", test.right, test.rounds)),
    ]
}
