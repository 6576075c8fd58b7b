//! The game that the web page offers as a zip, and the calls that the page makes about it.

use std::cell::{Cell, RefCell};
use std::path::Path;

use super::page;
use super::screens::Content;
use crate::game::Replay;
use crate::project::Project;

thread_local! {
    /// The game that the page has offered, until the window takes it.
    static OFFERED: Cell<Option<Content>> = const { Cell::new(None) };
    /// The project of the last that was accepted.
    static PROJECT: RefCell<Option<Project>> = const { RefCell::new(None) };
}

/// Loads a game from its zip, and tells the page its title or what is wrong with it. A game that
/// loads is played from the next frame on.
///
/// # Safety
/// `name` and `zip` were made by `allocate_vec_u8` with these lengths. They are freed here.
#[unsafe(no_mangle)]
unsafe extern "C" fn offer_game(name: *mut u8, name_length: usize, zip: *mut u8, length: usize) {
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
    let [name, zip] = [(name, name_length), (zip, length)]
        .map(|(start, length)| unsafe { Vec::from_raw_parts(start, length, length) });
    let load = || -> anyhow::Result<_> {
        let project = Project::from_named_zip(Path::new(str::from_utf8(&name)?), &zip)?;
        Ok((Content::of_game(project.clone())?, project))
    };
    match load().map_err(|error| format!("{error:#}")) {
        Ok((content, project)) => {
            page::answer_offer(Ok(project.title()));
            OFFERED.set(Some(content));
            PROJECT.set(Some(project));
        }
        Err(message) => page::answer_offer(Err(&message)),
    }
}

pub(super) fn take_game() -> Option<Content> {
    OFFERED.take()
}

/// Plays a replay on one of the game's maps and returns the last state's hash, or 0 if either cannot be
/// read. `text` is the end of the map's path, a newline, then the replay.
///
/// # Safety
/// `text` points to `length` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn replay_hash(text: *const u8, length: usize) -> u64 {
    let play = |text: &str| {
        let (map, replay) = text.split_once('\n')?;
        let project = PROJECT.with_borrow(Clone::clone)?;
        let entry = project.maps().find(|it| it.map.path.ends_with(map))?;
        let level = project.load(entry).ok()?;
        let replay: Replay = replay.parse().ok()?;
        let mut game = replay.start(level.into());
        let mut playback = replay.playback();
        while playback.step(&mut game).is_some() {}
        Some(game.state_hash())
    };
    let text = str::from_utf8(unsafe { std::slice::from_raw_parts(text, length) });
    text.ok().and_then(play).unwrap_or(0)
}
