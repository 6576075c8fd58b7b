//! One level being played, with what the game adds to its view: controls, sound, the HUD and records.

use std::sync::Arc;

use super::autopilot::Autopilot;
use super::catalog::LoadedLevel;
use super::hud;
use crate::app::controls::{Controls, Device};
use crate::app::level_view::{LevelView, Setup, Skin};
use crate::app::menu::MenuCanvas;
use crate::app::saves::Settings;
use crate::app::sound::Sound;
use crate::game::{Command, Event, Input, State};

/// A longer frame counts as this for what the screens animate, so that loading skips no transition.
pub(super) const LONGEST_FRAME: f32 = 0.1;

/// How long the coin in the HUD swells for, in seconds.
const POP: f32 = 0.25;

/// Which level is being shown, and what for.
pub(super) enum Mode {
    /// The level behind the title. With no autopilot it is a still picture.
    Backdrop(Option<Autopilot>),
    /// One of the game's levels, by its index. Only these keep records.
    Level(usize),
    Lab,
    /// A map named on the command line.
    Map,
}

impl Mode {
    pub fn backdrop(is_still: bool) -> Self {
        Self::Backdrop((!is_still).then(Autopilot::default))
    }
}

pub(super) struct LevelRun {
    pub mode: Mode,
    pub view: LevelView,
    /// Seconds since it began, since the last coin, and since it was won.
    age: f32,
    since_coin: f32,
    pub since_win: f32,
    /// Whether a saved file has changed the level or its tuning since it began.
    pub is_edited: bool,
    /// Whether any of it was played slowly or without harm.
    pub is_assisted: bool,
    /// Whether it began at a saved checkpoint, and whether it has come to one, or to its end, that is yet to be saved.
    pub is_resumed: bool,
    pub is_due_a_save: bool,
}

impl LevelRun {
    pub fn new(mode: Mode, mut setup: Setup, skin: &Skin) -> Self {
        setup.backdrop = matches!(mode, Mode::Backdrop(_));
        setup.keeps_records = matches!(mode, Mode::Level(_));
        setup.is_lab = matches!(mode, Mode::Lab);
        let mut view = LevelView::new(setup, skin);
        if matches!(mode, Mode::Backdrop(None)) {
            view.come_to_rest();
        }
        Self {
            mode,
            view,
            age: 0.0,
            since_coin: POP,
            since_win: 0.0,
            is_edited: false,
            is_assisted: false,
            is_resumed: false,
            is_due_a_save: false,
        }
    }

    /// Takes in what differs between the level as it was and as it is now.
    pub fn take_edit(&mut self, was: &LoadedLevel, now: &LoadedLevel) {
        let level = (!Arc::ptr_eq(&was.level, &now.level)).then(|| now.level.clone());
        let tuning = (was.tuning != now.tuning).then_some(now.tuning);
        if level.is_some() || tuning.is_some() {
            self.is_edited = true;
            self.view.take_edit(level, tuning);
        }
    }

    /// Whether it is a run behind the title that was too short to show again.
    pub fn is_short_lived(&self) -> bool {
        matches!(self.mode, Mode::Backdrop(Some(_)))
            && !Autopilot::is_worth_showing_again(self.view.game())
    }

    pub fn is_won(&self) -> bool {
        self.view.game().player().state == State::Won
    }

    /// Lets time pass. Without `controls` the player's hands are off. Returns whether the run has
    /// just ended: by a win, or behind the title by the autopilot giving up.
    pub fn advance(
        &mut self,
        seconds: f32,
        mut controls: Option<&mut Controls>,
        settings: &Settings,
        sound: &mut Sound,
    ) -> bool {
        if let Mode::Backdrop(autopilot) = &mut self.mode {
            let Some(autopilot) = autopilot else {
                return false;
            };
            let goes_on = autopilot.think(self.view.game());
            self.view.update(seconds.into(), &mut || autopilot.input());
            return !goes_on;
        }
        if settings.no_harm != self.view.game().is_spared() {
            self.view.ask(Command::Spare(settings.no_harm));
        }
        self.is_assisted |= settings.assists() && !self.is_won();
        let mut input = || {
            controls
                .as_mut()
                .map_or_else(Input::default, |c| c.take_input())
        };
        let happenings = self
            .view
            .update((seconds * settings.pace()).into(), &mut input);
        sound.follow(self.view.game(), &happenings, self.view.footfalls());

        self.is_due_a_save |=
            (happenings.iter()).any(|it| matches!(it.event, Event::Checkpoint { .. } | Event::Won));
        let took_coin = (happenings.iter()).any(|it| matches!(it.event, Event::Coin { .. }));
        self.since_coin = if took_coin {
            0.0
        } else {
            self.since_coin + seconds
        };
        self.since_win = if self.is_won() {
            self.since_win + seconds
        } else {
            0.0
        };
        self.age += seconds.min(LONGEST_FRAME);
        happenings.iter().any(|it| it.event == Event::Won)
    }

    /// Gives the HUD's height, in the canvas's units.
    pub fn draw_hud(
        &self,
        canvas: &MenuCanvas,
        controls: &Controls,
        calm: bool,
        clock: bool,
    ) -> f32 {
        let game = self.view.game();
        let extras = hud::Extras {
            pop: (1.0 - self.since_coin / POP).max(0.0) * f32::from(!calm),
            pause_button: controls.device() == Device::Touch,
            clock,
            is_assisted: self.is_assisted,
        };
        let height = hud::draw(canvas, game, self.view.pickups(), extras);
        if let (Mode::Level(_), Some(title)) = (&self.mode, &game.first_room().title) {
            hud::banner(
                canvas,
                title,
                self.age,
                self.view.messages.bottom() / canvas.scale,
            );
        }
        controls.draw(&game.gained_tuning(), &canvas.theme);
        height
    }
}
