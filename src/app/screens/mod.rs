//! The game around the levels: which level is shown, and which screens lie over it.

mod autopilot;
mod catalog;
mod content;
mod destination;
mod frame;
mod hud;
mod medal;
mod menus;
mod records;
#[cfg(not(target_arch = "wasm32"))]
mod reload;
mod run;
mod thumbnail;
mod tunings;

use std::collections::BTreeMap;
use std::path::PathBuf;

use macroquad::prelude::Texture2D;

use super::controls::Controls;
use super::fullscreen::Fullscreen;
use super::level_view::{Setup, Skin, coin_icon, coins_in};
use super::media;
use super::menu::{Menu, MenuCanvas};
use super::motion::prefers_reduced_motion;
use super::saves::{Saves, Settings};
use super::sound::Sound;
use super::text::Font;
use super::theme::Theme;
use crate::check::problem::Severity;
use crate::game::Command;
use crate::project::words::Word;
use crate::project::{LevelEntry, Project};
use catalog::LoadedLevel;
pub(super) use content::Content;
use destination::Destination;
use menus::{Action, Results, Screen};
use run::{LevelRun, Mode};

/// An open screen.
struct OpenScreen {
    screen: Screen,
    menu: Menu,
    /// In seconds.
    age: f32,
}

pub(super) struct Screens {
    content: Content,
    #[cfg(not(target_arch = "wasm32"))]
    watch: Option<reload::ContentWatch>,
    skin: Skin,
    /// The game's own coin, if it has a picture.
    coin: Option<Texture2D>,
    /// The file of the music that was last asked for, or `Some(None)` for the built-in tune.
    music: Option<Option<PathBuf>>,
    music_error: Option<String>,
    controls: Controls,
    sound: Sound,
    saves: Saves,
    settings: Settings,
    /// Whether motion is reduced, by the settings or by the system.
    calm: bool,
    /// By the level's index, once they have been taken.
    thumbnails: BTreeMap<usize, Option<Texture2D>>,
    run: LevelRun,
    /// The last level that has a saved checkpoint, as of when the title was opened.
    under_way: Option<usize>,
    /// The last is in front. With none, the level is being played.
    open_screens: Vec<OpenScreen>,
    /// Where to go once the iris has shut.
    destination: Option<Destination>,
    /// The results, from the win until they are shown.
    results: Option<Results>,
    fullscreen: Fullscreen,
    /// Whether M has turned the sound off. That is not saved.
    muted: bool,
    quitting: bool,
}

impl Screens {
    /// Starts on this map, or else at the title.
    pub fn new(content: Content, map: Option<Setup>, mut saves: Saves, settings: Settings) -> Self {
        let skin = skin_of(&content);
        let calm = settings.is_calm(prefers_reduced_motion());
        let run = match map {
            Some(setup) => LevelRun::new(Mode::Map, setup, &skin),
            None => {
                saves.load_progress();
                let first = Setup::new(content.catalog.levels[0].start());
                LevelRun::new(
                    Mode::backdrop(calm || !content.plays_itself()),
                    first,
                    &skin,
                )
            }
        };
        let mut screens = Self {
            #[cfg(not(target_arch = "wasm32"))]
            watch: reload::ContentWatch::new(&content),
            content,
            skin,
            coin: None,
            music: None,
            music_error: None,
            controls: Controls::new(),
            sound: Sound::new(),
            saves,
            settings,
            calm,
            thumbnails: BTreeMap::new(),
            run,
            under_way: None,
            open_screens: Vec::new(),
            destination: None,
            results: None,
            fullscreen: Fullscreen::default(),
            muted: false,
            quitting: false,
        };
        screens.controls.words = screens.content.words();
        (screens.controls).rebind(&screens.settings.keys, screens.settings.pad);
        if !matches!(screens.run.mode, Mode::Map) {
            screens.open(Screen::Title);
        }
        screens.use_sounds();
        screens.find_coin();
        screens.cue_music();
        screens
    }

    /// Puts a new hero, look, font, words and effects into use.
    #[cfg(not(target_arch = "wasm32"))]
    fn use_media(&mut self) {
        self.skin = skin_of(&self.content);
        self.run.view.set_skin(&self.skin);
        (self.controls.words, self.saves.words) = (self.content.words(), self.content.words());
        if matches!(self.run.mode, Mode::Backdrop(ref it) if it.is_some() == self.is_still()) {
            self.destination.get_or_insert(Destination::Backdrop);
        }
        self.use_sounds();
    }

    fn use_sounds(&mut self) {
        self.sound.set_effects(self.content.media.effects.clone());
        // Behind the title, warnings are only printed.
        for warning in self.content.media.messages(Severity::Warning) {
            self.run.view.messages.warn(warning);
        }
    }

    /// Takes the coin of the level that is shown, or else of the first that has one.
    fn find_coin(&mut self) {
        let others = self.content.catalog.levels.iter().map(|entry| &entry.level);
        let mut levels = [self.run.view.game().level()].into_iter().chain(others);
        let has_coins = levels.find(|level| coins_in(level) > 0);
        self.coin = has_coins.and_then(|level| coin_icon(level));
    }

    /// The level that is shown, unless that is a lone map.
    fn entry(&self) -> Option<&LoadedLevel> {
        let catalog = &self.content.catalog;
        match self.run.mode {
            Mode::Backdrop(_) => catalog.levels.first(),
            Mode::Level(index) => catalog.levels.get(index),
            Mode::Lab => catalog.lab.as_ref(),
            Mode::Map => None,
        }
    }

    /// What `surefoot.toml` says of the map that the player is in.
    fn listed(&self) -> Option<LevelEntry> {
        match self.run.mode {
            Mode::Backdrop(_) => None,
            Mode::Map => self.content.lone_entry(),
            _ => self.entry().map(|entry| entry.listed.clone()),
        }
    }

    /// Starts the scene's music. If that cannot be read, what is playing plays on.
    fn cue_music(&mut self) {
        let Some(project) = &self.content.project else {
            return self.sound.set_music(None);
        };
        let level = self.listed();
        let wanted = project.music(level.as_ref()).map(|it| it.path.clone());
        if self.music.replace(wanted.clone()) != Some(wanted) {
            let played = media::music(project, level.as_ref()).map(|it| self.sound.set_music(it));
            self.music_error = played.err().as_ref().map(media::message);
        }
        let errors = self
            .content
            .errors()
            .into_iter()
            .chain(self.music_error.clone());
        self.run.view.messages.fail_game(errors.collect());
    }

    fn canvas(&self) -> MenuCanvas {
        MenuCanvas::new(
            &self.skin.font,
            self.skin.theme,
            &self.skin.words,
            self.coin.clone(),
        )
    }

    /// Whether the level behind the title is a still picture.
    fn is_still(&self) -> bool {
        self.calm || !self.content.plays_itself()
    }

    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Saves the recording, if there is one, and tries once more what could not be saved.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.saves.retry();
        self.run.view.finish()
    }

    fn open(&mut self, mut screen: Screen) {
        self.controls.stop_repeating();
        let mut focus = 0;
        if matches!(screen, Screen::Title) {
            let mut levels = self.content.catalog.levels.iter();
            self.under_way = levels.rposition(|it| self.saves.level_progress(it.id()).is_some());
        }
        if let Screen::Levels { page } = &mut screen {
            let level = match self.run.mode {
                Mode::Level(index) => Some(index),
                _ => menus::next_unfinished(&self.content.catalog.levels, self.saves.progress()),
            };
            let level = level.unwrap_or(0);
            let cards = menus::cards_per_page(&self.canvas(), &self.content.catalog.levels);
            (*page, focus) = (level / cards, level % cards);
        }
        self.open_screens.push(OpenScreen {
            screen,
            menu: Menu::focused_on(focus),
            age: 0.0,
        });
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Open(screen) => self.open(screen),
            Action::Close => drop(self.open_screens.pop()),
            Action::Go(destination) => self.destination = Some(destination),
            Action::Retry => self.close_and_ask(Command::Retry),
            Action::ResetRoom => self.close_and_ask(Command::Reset),
            Action::NewGame => {
                self.forget_place();
                self.destination = Some(Destination::Afresh(0));
            }
            // The level's view would go back to the tuning or the checkpoint that it began with.
            Action::Restart if self.run.is_edited || self.run.is_resumed => match self.run.mode {
                Mode::Level(index) => self.arrive(Destination::Afresh(index)),
                _ => self.arrive(Destination::Lab),
            },
            Action::Restart => {
                self.open_screens.clear();
                self.run.view.restart();
                self.run.is_assisted = false;
                self.summon_ghost();
            }
            Action::Swap => {
                self.open_screens.clear();
                self.run.view.swap_physics();
            }
            Action::ListTools => {
                self.open_screens.clear();
                self.run.view.toggle_tool_list();
            }
            Action::Quit => self.quitting = true,
        }
    }

    fn close_and_ask(&mut self, command: Command) {
        self.open_screens.clear();
        self.run.view.ask(command);
    }

    /// Changes the scene, while the transition hides it.
    fn arrive(&mut self, destination: Destination) {
        let catalog = &self.content.catalog;
        let (mode, entry) = match destination {
            Destination::Title => (Mode::backdrop(self.is_still()), catalog.levels.first()),
            Destination::Backdrop => (
                Mode::backdrop(self.is_still() || self.run.is_short_lived()),
                catalog.levels.first(),
            ),
            Destination::Level(index) | Destination::Afresh(index) => {
                (Mode::Level(index), catalog.levels.get(index))
            }
            Destination::Lab => (Mode::Lab, catalog.lab.as_ref()),
        };
        // A save during the transition may have taken the level away.
        let Some(entry) = entry else {
            return self.arrive(Destination::Title);
        };
        let (mut game, may_resume) = (entry.start(), matches!(destination, Destination::Level(_)));
        let progress = may_resume
            .then(|| self.saves.level_progress(entry.id()))
            .flatten();
        progress.iter().for_each(|it| game.resume(&it.0));
        let setup = Setup {
            tuning_file: self.content.tuning_file(&entry.listed),
            ..Setup::new(game)
        };
        let mut run = LevelRun::new(mode, setup, &self.skin);
        run.is_resumed = progress.is_some();
        run.is_assisted = progress.is_some_and(|(_, is_assisted)| is_assisted);
        if run.is_resumed && !self.skin.words[Word::Resumed].is_empty() {
            run.view.messages.say(&self.skin.words[Word::Resumed]);
        }
        let mut last = std::mem::replace(&mut self.run, run);
        (self.run.view.messages).inherit(&mut last.view.messages);
        self.bring_kept_tunings();
        self.results = None;
        if destination != Destination::Backdrop {
            self.open_screens.clear();
        }
        if destination == Destination::Title {
            self.open(Screen::Title);
        }
        self.summon_ghost();
        self.find_coin();
        self.cue_music();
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
        self.controls.rebind(&self.settings.keys, self.settings.pad);
        self.saves.save_settings(&self.settings);
    }
}

/// Needs the window to be open.
fn skin_of(content: &Content) -> Skin {
    let project = content.project.as_ref();
    let look = project.map(|it| it.look().clone()).unwrap_or_default();
    Skin {
        theme: Theme::of(&look),
        words: content.words(),
        is_for_players: content
            .game()
            .is_some_and(|it| it.is_packed() && !it.show().lab),
        show: project.map(Project::show).unwrap_or_default(),
        view: content.view(),
        font: Font::new(content.media.font.clone()),
        hero: content.media.hero.clone(),
    }
}
