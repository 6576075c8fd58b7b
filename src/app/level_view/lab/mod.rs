//! The tools for comparing and tuning the physics while playing.

mod arcs;
mod bar;
mod blind;
mod list;
mod overlay;
#[cfg_attr(target_arch = "wasm32", path = "page_panel.rs")]
mod panel;
mod plots;
#[cfg(not(target_arch = "wasm32"))]
mod rows;
mod sheet;
mod status;
#[cfg(test)]
mod tests;
mod tools;
mod tuner;
mod view;

use std::path::PathBuf;

use macroquad::miniquad::date;
use macroquad::prelude::KeyCode;

use super::messages::Messages;
use super::session::Session;
use crate::app::controls::{Keys, Pointer};
use crate::app::saves::{KeptTunings, Retuning};
use crate::game::Backend;
use crate::tuning::Tuning;
use arcs::Arcs;
use bar::ToolButtons;
use blind::{BlindTest, CHOICES};
use panel::Panel;
use tools::{TOOLS, Tool};
use tuner::Tuner;

/// The speeds that the slow-motion key steps through, as divisors.
const SLOWNESS: [u32; 3] = [1, 4, 10];

const NOW_PRACTICE: &str =
    "This run is now practice, and will not be saved. Restart for a real one.";
/// The figures behind it are in `docs/outsiders.md`.
const TUTORIAL_CAVEAT: &str = "The tutorial's body runs on plain rapier here. It bumps and sinks \
    as much on Box2D v3, and hardly at all on Box2D 2.4.";

/// Whether the tools answer to their keys.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Always,
    /// In a level that keeps records, until F1 asks for them.
    Off,
    /// With whether the player has been told that the run no longer counts.
    Asked {
        told: bool,
    },
}

/// How the game's time should pass during a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pace {
    /// At this share of the true speed.
    Forward(f64),
    Backward(f64),
    /// Paused, but for so many ticks forward or back.
    Stepped(i32),
}

pub(super) struct Lab {
    access: Access,
    /// Whether the list of tools is open.
    list: bool,
    outlines: bool,
    arcs: Option<Arcs>,
    paused: bool,
    rewinding: bool,
    /// An index into `SLOWNESS`.
    slowness: usize,
    /// Ticks asked for while paused; back if negative.
    steps: i32,
    /// Whether a finger or the mouse is holding the button that rewinds.
    holds_rewind: bool,
    /// Whether jumps are being compared: in the game's lab, or once a tool has been used.
    pub in_use: bool,
    /// Whether the player has been told what the tutorial is, since it last came into play.
    has_caveat: bool,
    /// Whether the session has gone over to another game, which the picture must cut to.
    has_cut: bool,
    blind: Option<BlindTest>,
    panel: Panel,
    tuner: Tuner,
    /// The file that the panel offers to save in.
    tuning_file: Option<PathBuf>,
    /// As the last frame drew them.
    buttons: ToolButtons,
}

impl Lab {
    pub fn new(tuning_file: Option<PathBuf>) -> Self {
        Self {
            access: Access::Always,
            list: false,
            outlines: false,
            arcs: None,
            paused: false,
            rewinding: false,
            slowness: 0,
            steps: 0,
            holds_rewind: false,
            in_use: false,
            has_caveat: false,
            has_cut: false,
            blind: None,
            panel: Panel::new(tuning_file.clone()),
            tuning_file,
            tuner: Tuner::new(),
            buttons: ToolButtons::new(),
        }
    }

    /// The lab of a level that keeps records, where a stray key must not spoil the run.
    pub fn off(tuning_file: Option<PathBuf>) -> Self {
        Self {
            access: Access::Off,
            ..Self::new(tuning_file)
        }
    }

    pub fn is_on(&self) -> bool {
        self.access != Access::Off
    }

    /// Starts the level, or the blind test's round, again. A level that keeps records loses all
    /// that the lab did to it.
    pub fn restart(&mut self, session: &mut Session) {
        if self.access == Access::Always {
            session.restart();
        } else {
            let off = Self::off(self.tuning_file.take());
            let last = std::mem::replace(self, off);
            self.tuner = last.tuner;
            session.end_trial();
            session.start_over();
        }
    }

    /// Says so as soon as a run stops counting, and what the tutorial is when it comes into play.
    pub fn warn(&mut self, session: &Session, messages: &mut Messages) {
        // A win has been saved already.
        let is_spoilt = session.assisted && !session.now.is_won();
        if is_spoilt && self.access == (Access::Asked { told: false }) {
            self.access = Access::Asked { told: true };
            messages.say(NOW_PRACTICE);
        }
        let ghost = session.now.ghost.as_ref().map(|it| it.game.backend());
        let has_tutorial =
            [Some(session.game().backend()), ghost].contains(&Some(Backend::Tutorial));
        if !std::mem::replace(&mut self.has_caveat, has_tutorial) && has_tutorial {
            messages.say(TUTORIAL_CAVEAT);
        }
    }

    pub fn is_typing(&self) -> bool {
        self.panel.is_typing() && !self.is_blind()
    }

    pub fn is_blind(&self) -> bool {
        self.blind.is_some()
    }

    pub fn shows_list(&self) -> bool {
        self.list
    }

    /// Whether the session has gone over to another game since the last call.
    pub fn take_cut(&mut self) -> bool {
        std::mem::take(&mut self.has_cut)
    }

    pub fn offer_tunings(&mut self, kept: KeptTunings, of_lab: Option<Tuning>) {
        (self.tuner.kept, self.tuner.of_lab) = (kept, of_lab);
    }

    /// The panel's edits since the last call, once it has come to rest.
    pub fn take_retunings(&mut self) -> Vec<Retuning> {
        match self.panel.is_dragged() && !self.is_blind() {
            true => Vec::new(),
            false => std::mem::take(&mut self.tuner.unkept),
        }
    }

    /// Drops what was made from a level or a tuning that has been edited.
    pub fn forget_level(&mut self, session: &mut Session, messages: &mut Messages) {
        self.arcs = self.arcs.take().map(|_| Arcs::default());
        self.end_blind(session, messages);
    }

    /// Turns the lab on if it is off, and opens or closes the list of tools.
    pub fn toggle_list(&mut self) {
        if self.access == Access::Off {
            self.access = Access::Asked { told: false };
        }
        self.list = !self.list;
    }

    pub fn read_keys(&mut self, keys: &Keys, session: &mut Session, messages: &mut Messages) {
        if !self.is_on() && keys.pressed.contains(&KeyCode::F1) {
            return self.toggle_list();
        }
        if !self.is_on() || self.is_typing() {
            return;
        }
        for (tool, key, _) in TOOLS {
            let held = tool == Tool::Rewind && !self.paused && keys.held.contains(&key);
            if held || keys.pressed.contains(&key) {
                self.pick(tool, session, messages);
            }
        }
    }

    /// Acts on a click or a tap. Returns whether that has changed what lies under the pointer.
    pub fn read_pointer(
        &mut self,
        pointer: Pointer,
        session: &mut Session,
        messages: &mut Messages,
    ) -> bool {
        self.holds_rewind &= pointer.held && !self.paused && !self.is_blind();
        self.rewinding |= self.holds_rewind;
        if !pointer.pressed {
            return false;
        }
        let button = self.buttons.iter().find(|it| it.0.contains(pointer.at));
        let tool = button.map(|it| it.1);
        // A press anywhere closes the list.
        let had_list = std::mem::take(&mut self.list);
        if let Some(tool) = tool.filter(|tool| !had_list || *tool != Tool::List) {
            self.holds_rewind = tool == Tool::Rewind;
            self.pick(tool, session, messages);
        }
        had_list || tool.is_some_and(Tool::moves_buttons)
    }

    pub fn swap_physics(&mut self, session: &mut Session, messages: &mut Messages) {
        self.pick(Tool::Swap, session, messages);
    }

    fn pick(&mut self, tool: Tool, session: &mut Session, messages: &mut Messages) {
        self.in_use |= !matches!(tool, Tool::List | Tool::Guess(_));
        let backend = session.game().backend();
        match tool {
            Tool::List => self.toggle_list(),
            Tool::Pause => self.paused = !self.paused,
            Tool::Step => (self.paused, self.steps) = (true, i32::from(self.paused)),
            Tool::Slow => self.slowness = (self.slowness + 1) % SLOWNESS.len(),
            Tool::Blind if self.is_blind() => self.end_blind(session, messages),
            Tool::Blind => self.start_blind(session, messages),
            Tool::Guess(choice) => self.guess(CHOICES[choice], session, messages),
            _ if self.is_blind() => messages.say("That would give it away. End the test first."),
            Tool::Rewind if self.paused => self.steps = -1,
            Tool::Rewind => self.rewinding = true,
            Tool::Swap => {
                // What was said of the last backend no longer holds.
                messages.hush();
                self.has_caveat = false;
                session.swap(after(backend));
                messages.say(introduction(after(backend)));
            }
            Tool::Ghost => {
                let last = session.now.ghost.as_ref().map(|ghost| ghost.game.backend());
                let next = after(last.unwrap_or(backend));
                session.haunt((next != backend).then_some(next));
            }
            Tool::Free => match &mut session.now.ghost {
                Some(ghost) => ghost.free = !ghost.free,
                None => messages.say("There is no ghost yet."),
            },
            Tool::Outlines => self.outlines = !self.outlines,
            Tool::Arcs => self.arcs = self.arcs.is_none().then(Arcs::default),
            Tool::Panel => self.panel.toggle(),
            Tool::Enter => {
                if !self.panel.open {
                    self.panel.toggle();
                }
                (self.panel.takes_keys, self.list) = (true, false);
            }
        }
    }

    fn start_blind(&mut self, session: &mut Session, messages: &mut Messages) {
        if session.now.is_won() {
            return messages.say("The level is over. Play it again for the blind test.");
        }
        let test = BlindTest::start(session, date::now().to_bits());
        messages.hush();
        messages.unpin();
        messages.say(match test.holds_bodies {
            true => {
                "Play for as long as you like, then answer. Crates, seesaws, bridges and swings \
                are held still on both physics."
            }
            false => "Play for as long as you like, then answer.",
        });
        (self.blind, self.list, self.has_cut) = (Some(test), false, true);
    }

    fn guess(&mut self, guess: Backend, session: &mut Session, messages: &mut Messages) {
        let Some(test) = &mut self.blind else { return };
        let truth = test.guess(session, guess);
        let verdict = if truth == guess { "Right" } else { "Wrong" };
        messages.hush();
        messages.say(format!(
            "{verdict}: that was the {truth}. Here is the next."
        ));
        self.has_cut = true;
    }

    fn end_blind(&mut self, session: &mut Session, messages: &mut Messages) {
        let Some(test) = self.blind.take() else {
            return;
        };
        messages.hush();
        (test.end(session).into_iter()).for_each(|score| messages.pin(score));
        self.has_cut = true;
    }

    /// Takes this frame's requests for time.
    pub fn pace(&mut self) -> Pace {
        let speed = 1.0 / f64::from(SLOWNESS[self.slowness]);
        let steps = std::mem::take(&mut self.steps);
        match (self.paused, std::mem::take(&mut self.rewinding)) {
            (true, _) => Pace::Stepped(steps),
            (false, true) => Pace::Backward(speed),
            (false, false) => Pace::Forward(speed),
        }
    }
}

/// What a backend is, for someone who has read nothing about it.
fn introduction(backend: Backend) -> &'static str {
    match backend {
        Backend::Engine => "The engine: a rigid body in a physics library, with platformer fixes.",
        Backend::Stepper => {
            "The stepper: hand-written code for the tiles, with no physics library."
        }
        Backend::Tutorial => {
            "The tutorial: a rigid body as it is usually first written, with no fixes."
        }
    }
}

/// The next backend in the round.
fn after(backend: Backend) -> Backend {
    let mut round = Backend::ALL.into_iter().skip_while(|&it| it != backend);
    round.nth(1).unwrap_or(Backend::ALL[0])
}
