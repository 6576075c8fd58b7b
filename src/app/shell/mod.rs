//! The game around the levels: which scene is on the stage, and which screens lie over it.

mod autopilot;
mod catalog;
mod frame;
mod hud;
mod notices;
mod postcard;
mod run;
mod screens;
mod wipe;

use std::path::Path;

use macroquad::prelude::Texture2D;

use super::controls::Controls;
use super::fullscreen::Fullscreen;
use super::menu::Menu;
use super::saves::{Saves, Score, Settings};
use super::sound::Sound;
use super::stage::Setup;
use super::text::Font;
use crate::bundle;
use autopilot::Autopilot;
use catalog::Entry;
use notices::Notices;
use run::{Run, Scene};
use screens::{Action, Outcome, Screen};
use wipe::Wipe;

/// Where a transition leads.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Title,
    /// The title's level from its start, under whatever screens are open.
    Backdrop,
    Level(usize),
    Lab,
}

/// An open screen.
struct Layer {
    screen: Screen,
    menu: Menu,
    /// In seconds.
    age: f32,
}

pub(super) struct Shell {
    font: Font,
    controls: Controls,
    sound: Sound,
    saves: Saves,
    settings: Settings,
    levels: Vec<Entry>,
    postcards: Vec<Option<Texture2D>>,
    run: Run,
    /// The last is in front. With none, the level is being played.
    layers: Vec<Layer>,
    wipe: Wipe<Destination>,
    /// The results, from the win until they are shown.
    outcome: Option<Outcome>,
    notices: Notices,
    fullscreen: Fullscreen,
    /// Whether M has turned the sound off. That is not saved.
    muted: bool,
    quitting: bool,
}

impl Shell {
    /// Starts on this map, or else at the title.
    pub fn new(map: Option<Setup>, mut saves: Saves, settings: Settings) -> anyhow::Result<Self> {
        let (levels, run) = match map {
            Some(setup) => (Vec::new(), Run::new(Scene::Map, setup)),
            None => {
                saves.load_progress();
                let levels = catalog::load()?;
                let run = backdrop(&levels);
                (levels, run)
            }
        };
        let mut shell = Self {
            font: Font::new(),
            controls: Controls::new(),
            sound: Sound::new(),
            saves,
            settings,
            levels,
            postcards: Vec::new(),
            run,
            layers: Vec::new(),
            wipe: Wipe::new(),
            outcome: None,
            notices: Notices::default(),
            fullscreen: Fullscreen::default(),
            muted: false,
            quitting: false,
        };
        shell.controls.rebind(&shell.settings.keys);
        if !matches!(shell.run.scene, Scene::Map) {
            shell.open(Screen::Title);
        }
        Ok(shell)
    }

    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Saves the recording, if there is one, and tries once more what could not be saved.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.saves.retry();
        self.run.stage.finish()
    }

    fn open(&mut self, screen: Screen) {
        let focus = match (&screen, &self.run.scene) {
            (Screen::Levels, Scene::Level(index)) => Some(*index),
            (Screen::Levels, _) => screens::next_unfinished(&self.levels, self.saves.progress()),
            _ => None,
        };
        self.layers.push(Layer {
            screen,
            menu: Menu::focused_on(focus.unwrap_or(0)),
            age: 0.0,
        });
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Open(screen) => self.open(screen),
            Action::Close => drop(self.layers.pop()),
            Action::Go(destination) => self.wipe.close(destination),
            Action::Retry => {
                self.layers.clear();
                self.run.stage.retry();
            }
            Action::Restart => {
                self.layers.clear();
                self.run.stage.restart();
                self.summon_ghost();
            }
            Action::Swap => {
                self.layers.clear();
                self.run.stage.swap_physics();
            }
            Action::Quit => self.quitting = true,
        }
    }

    /// Changes the scene, while the transition hides it.
    fn arrive(&mut self, destination: Destination) -> anyhow::Result<()> {
        if destination != Destination::Backdrop {
            self.layers.clear();
        }
        let start = |scene, level| Run::new(scene, Setup::new(catalog::start(&level)));
        match destination {
            Destination::Title | Destination::Backdrop => self.run = backdrop(&self.levels),
            Destination::Level(index) => {
                self.run = start(Scene::Level(index), self.levels[index].level.clone());
            }
            Destination::Lab => {
                self.run = start(Scene::Lab, bundle::level(Path::new(catalog::LAB))?.into());
            }
        }
        if destination == Destination::Title {
            self.open(Screen::Title);
        }
        self.summon_ghost();
        Ok(())
    }

    fn summon_ghost(&mut self) {
        if let Scene::Level(index) = self.run.scene {
            let ghost = (self.settings.ghost).then(|| self.saves.ghost(&self.levels[index].id));
            self.run.stage.set_best_run(ghost.unwrap_or_default());
        }
    }

    /// Works out the results of a run that has just been won, and saves them if they count.
    fn score(&mut self) -> Outcome {
        let stage = &self.run.stage;
        let (game, level) = (stage.game(), stage.game().level());
        let mut outcome = Outcome {
            title: level.title.clone(),
            score: Score::of(game),
            coins: catalog::coins_in(level),
            best: None,
            is_practice: false,
        };
        match self.run.scene {
            Scene::Level(_) if stage.used_tools() => outcome.is_practice = true,
            Scene::Level(index) => {
                let id = &self.levels[index].id;
                outcome.best = self.saves.record(id, outcome.score, stage.path());
            }
            _ => {}
        }
        outcome
    }

    /// Puts into effect, and saves, whatever has changed since `before`.
    fn apply_settings(&mut self, before: &Settings) {
        if self.settings == *before {
            return;
        }
        if self.settings.fullscreen != before.fullscreen {
            self.fullscreen.set(self.settings.fullscreen);
        }
        if self.settings.ghost != before.ghost {
            self.summon_ghost();
        }
        let volumes = |it: &Settings| (it.effects_volume, it.music_volume);
        self.muted &= volumes(&self.settings) == volumes(before);
        self.controls.rebind(&self.settings.keys);
        self.saves.save_settings(&self.settings);
    }
}

fn backdrop(levels: &[Entry]) -> Run {
    let setup = Setup::new(catalog::start(&levels[0].level));
    Run::new(Scene::Backdrop(Autopilot::default()), setup)
}
