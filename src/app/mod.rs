//! The window: camera, drawing, menus and sound.

mod controls;
mod fullscreen;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod interrupt;
pub(crate) mod level_view;
mod media;
mod menu;
mod motion;
#[cfg(target_arch = "wasm32")]
mod offer;
#[cfg(target_arch = "wasm32")]
mod page;
mod paint;
mod saves;
mod screens;
mod sound;
mod surface;
mod text;
mod theme;
mod warning;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
mod window;
#[cfg(test)]
mod wording;

use macroquad::prelude::{is_quit_requested, next_frame};

use crate::project::Project;
use level_view::Setup;
pub(crate) use media::{Icon, broken_pictures, check_media};
use saves::{Saves, Settings};
use screens::{Content, Screens};

/// The window's title while a lone map is played, and the folder of its settings.
const OWN_TITLE: &str = "Surefoot";
const OWN_FOLDER: &str = "surefoot";

/// What the window opens with.
pub(crate) enum Launch {
    Game(Project),
    /// One map, with the project that it lies under.
    Level(Box<Setup>, Option<Project>),
}

/// Opens the window and plays until it is closed.
pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    match launch {
        Launch::Game(project) => open(Content::of_game(project)?, None),
        Launch::Level(setup, project) => {
            let content = Content::of_map(setup.game.level().entry(), project);
            open(content, Some(*setup))
        }
    }
}

/// Plays in the page's canvas. The page calls it once, after the first game has been accepted.
#[cfg(target_arch = "wasm32")]
pub fn play_in_page() {
    if let Some(Err(error)) = offer::take_game().map(|content| open(content, None)) {
        page::fail(&format!("{error:#}"));
    }
}

fn open(content: Content, map: Option<Setup>) -> anyhow::Result<()> {
    #[cfg(not(target_arch = "wasm32"))]
    let is_recording = map.as_ref().is_some_and(|setup| setup.record.is_some());
    let title = content.game().map_or(OWN_TITLE, Project::title).to_owned();
    let (saves, settings) = open_saves(&content);
    let (view, icon) = (content.view(), content.icon());
    window::open(&title, settings.fullscreen, view, icon, async move {
        let screens = Screens::new(content, map, saves, settings);
        #[cfg(not(target_arch = "wasm32"))]
        if is_recording {
            let interrupt = interrupt::Interrupt::hold_back()?;
            play(screens, || interrupt.has_come()).await?;
            return Ok(interrupt.obey()?);
        }
        play(screens, || false).await
    })
}

fn open_saves(content: &Content) -> (Saves, Settings) {
    let folder = content.game().map(Project::save_folder);
    let mut saves = Saves::new(folder.as_deref().unwrap_or(OWN_FOLDER));
    saves.words = content.words();
    let mut settings = saves.load_settings();
    // A browser goes fullscreen only in answer to a key or a tap.
    settings.fullscreen &= cfg!(not(target_arch = "wasm32"));
    (saves, settings)
}

async fn play(mut screens: Screens, is_interrupted: impl Fn() -> bool) -> anyhow::Result<()> {
    while !is_quit_requested() && !screens.is_quitting() && !is_interrupted() {
        #[cfg(target_arch = "wasm32")]
        if let Some(content) = offer::take_game() {
            screens.finish()?;
            let (saves, settings) = open_saves(&content);
            screens = Screens::new(content, None, saves, settings);
        }
        screens.frame();
        next_frame().await;
    }
    screens.finish()
}
