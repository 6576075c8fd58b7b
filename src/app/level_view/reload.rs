//! Reads a level's files again when they are saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pictures::{Pictures, refuse_oversize};
use super::session::Session;
use super::setup::Source;
use crate::app::watch::{Watch, resolved};
use crate::game::Game;
use crate::map::Level;

/// A save that was acted on, and what is wrong with the files now.
pub(super) struct Reloaded {
    pub errors: Vec<String>,
}

pub(super) struct Reloader {
    source: Source,
    watch: Watch,
    /// The room that the player was last in. Entering another brings more files.
    room: Arc<Level>,
    /// Whether the project has changed in a way that bears on the level, and on its tuning.
    is_level_stale: bool,
    is_tuning_stale: bool,
    /// The level's files but its pictures, and those pictures.
    files: Vec<PathBuf>,
    pictures: Vec<PathBuf>,
    tuning_file: Option<PathBuf>,
    level_error: Option<String>,
    tuning_error: Option<String>,
}

impl Reloader {
    pub fn new(source: Source, game: &Game) -> Self {
        let mut reloader = Self {
            source,
            room: game.level().clone(),
            watch: Watch::new(),
            is_level_stale: false,
            is_tuning_stale: false,
            files: Vec::new(),
            pictures: Vec::new(),
            tuning_file: None,
            level_error: None,
            tuning_error: None,
        };
        reloader.follow(game);
        reloader
    }

    fn follow(&mut self, game: &Game) {
        let level = game.level();
        self.room = level.clone();
        self.pictures = level
            .art
            .pictures
            .iter()
            .map(|it| resolved(&it.path))
            .collect();
        self.files = game.files().iter().map(|file| resolved(file)).collect();
        self.files.retain(|file| !self.pictures.contains(file));
        self.tuning_file = self.source.tuning_file.as_deref().map(resolved);
        let all = (self.files.iter().chain(&self.pictures)).chain(&self.tuning_file);
        (self.watch).follow(&all.collect::<Vec<_>>(), self.level_error.is_some());
    }

    /// Notes a save of the project's `surefoot.toml`, or of these of its tuning files.
    pub fn note_project_saved(&mut self, manifest: bool, tunings: &[PathBuf]) {
        let is_unwatched = |file| Some(file) != self.tuning_file.as_ref();
        self.is_level_stale |= manifest;
        self.is_tuning_stale |= manifest || tunings.iter().any(is_unwatched);
    }

    /// Takes in whatever has been saved. A file that is broken leaves the game as it was.
    pub fn poll(&mut self, session: &mut Session, pictures: &mut Pictures) -> Option<Reloaded> {
        if !Arc::ptr_eq(&self.room, session.game().level()) {
            self.follow(session.game());
        }
        // A map that failed may be waiting for a file that the running level does not know.
        let has_failed = self.level_error.is_some();
        let shapes_level = |path: &Path| {
            has_failed
                || path.extension().is_some_and(|it| it == "tiled-project")
                || self.files.iter().any(|file| file.starts_with(path))
        };
        let saved = self.watch.saved(|path| {
            let mut known = self.pictures.iter().chain(&self.tuning_file);
            shapes_level(path) || known.any(|file| file.starts_with(path))
        });
        let touched = saved.or_else(|| self.is_tuning_stale.then(Vec::new))?;
        let was_touched = |file: &PathBuf| touched.iter().any(|path| file.starts_with(path));

        if self.is_tuning_stale || self.tuning_file.as_ref().is_some_and(was_touched) {
            self.tuning_error = self.retune(session).err().map(|error| format!("{error:#}"));
        }
        // A picture that the loader missed may have arrived.
        let awaited =
            !session.game().level().warnings().is_empty() && self.pictures.iter().any(was_touched);
        if self.is_level_stale || awaited || touched.iter().any(|path| shapes_level(path)) {
            self.level_error = self.reload(session).err().map(|error| format!("{error:#}"));
        }
        (self.is_level_stale, self.is_tuning_stale) = (false, false);
        let level = session.game().level();
        self.follow(session.game());
        let mut errors = pictures.refresh(level);
        errors.extend(self.level_error.iter().chain(&self.tuning_error).cloned());
        Some(Reloaded { errors })
    }

    fn retune(&self, session: &mut Session) -> anyhow::Result<()> {
        // What the panel has just saved is in force already, and `--set` must not undo it.
        let text = (self.tuning_file.as_ref()).and_then(|file| std::fs::read_to_string(file).ok());
        if self.is_tuning_stale || text != Some(session.game().tuning().to_toml()) {
            session.reload_tuning((self.source.tuning)()?);
        }
        Ok(())
    }

    fn reload(&self, session: &mut Session) -> anyhow::Result<()> {
        let level = (self.source.level)()?;
        refuse_oversize(&level)?;
        session.reload(level.into());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::Duration;

    use super::*;
    use crate::app::level_view::setup::Setup;
    use crate::game::{Backend, Input};
    use crate::tuning::Tuning;

    const MAP: &str = r#"<map version="1.8" orientation="orthogonal" width="20" height="10"
        tilewidth="64" tileheight="64"><objectgroup>
        <object id="1" name="spawn" x="100" y="500"><point/></object>
        <object id="2" template="parts/floor.tx" x="0" y="500"/>
        </objectgroup></map>"#;
    const FLOOR: &str = r#"<template><object type="solid" width="900" height="64"/></template>"#;

    struct Author {
        folder: tempfile::TempDir,
        session: Session,
        reloader: Reloader,
    }

    impl Author {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let [map, floor, tuning] =
                ["map.tmx", "parts/floor.tx", "tuning.toml"].map(|name| folder.path().join(name));
            fs::create_dir(floor.parent().unwrap()).unwrap();
            for (file, text) in [(&map, MAP), (&floor, FLOOR), (&tuning, "")] {
                fs::write(file, text).unwrap();
            }
            let game = Game::new(
                Level::load(&map).unwrap().into(),
                Tuning::default(),
                Backend::Engine,
            );
            let source = Source {
                level: Box::new(move || Ok(Level::load(&map)?)),
                tuning_file: Some(tuning.clone()),
                tuning: Box::new(move || Ok(Tuning::from_toml(&fs::read_to_string(&tuning)?)?)),
            };
            Self {
                reloader: Reloader::new(source, &game),
                session: Session::new(&Setup::new(game)),
                folder,
            }
        }

        /// Saves a file by renaming, and gives the errors of the reload that follows.
        fn saves(&mut self, name: &str, text: &str) -> Vec<String> {
            crate::atomic::write(&self.folder.path().join(name), text.as_bytes()).unwrap();
            for _ in 0..6000 {
                let mut pictures = Pictures::default();
                if let Some(reloaded) = self.reloader.poll(&mut self.session, &mut pictures) {
                    return reloaded.errors;
                }
                std::thread::sleep(Duration::from_millis(5));
            }
            panic!("saving {name} was not noticed");
        }

        fn floor_width(&self) -> f64 {
            self.session.game().level().loose[0].bounds().size().x
        }
    }

    #[test]
    fn saving_a_template_again_and_again_changes_the_level_around_the_player() {
        let mut author = Author::new();
        let right = Input {
            right: true,
            ..Input::default()
        };
        (0..30).for_each(|_| author.session.step(right));
        let place = author.session.game().player().position;
        for width in [700, 800] {
            author.saves("parts/floor.tx", &FLOOR.replace("900", &width.to_string()));
            assert_eq!(author.floor_width(), f64::from(width));
            assert!((author.session.game().player().position - place).norm() < 0.5);
        }
        author.session.restart();
        assert_eq!(author.floor_width(), 800.0);
        assert_eq!(author.session.game().player().position.x, 100.0);
    }

    #[test]
    fn a_map_that_names_a_file_not_yet_saved_loads_when_that_arrives() {
        let mut author = Author::new();
        let errors = author.saves("map.tmx", &MAP.replace("floor.tx", "new.tx"));
        assert!(errors[0].contains("new.tx"), "{errors:?}");
        assert_eq!(author.floor_width(), 900.0);
        assert!(
            author
                .saves("parts/new.tx", &FLOOR.replace("900", "300"))
                .is_empty()
        );
        assert_eq!(author.floor_width(), 300.0);
    }

    #[test]
    fn a_broken_tuning_keeps_the_old_one_and_its_error_until_it_is_mended() {
        let mut author = Author::new();
        assert!(author.saves("tuning.toml", "gravty = 1")[0].contains("gravty"));
        assert_eq!(author.saves("map.tmx", MAP).len(), 1);
        assert_eq!(*author.session.game().tuning(), Tuning::default());
        assert!(author.saves("tuning.toml", "gravity = 1000").is_empty());
        assert_eq!(author.session.game().tuning().gravity, 1000.0);
    }

    #[test]
    fn saves_are_noticed_on_a_drive_that_sends_no_events() {
        let mut author = Author::new();
        author.reloader.watch.without_events();
        author.saves("parts/floor.tx", &FLOOR.replace("900", "1000"));
        assert_eq!(author.floor_width(), 1000.0);
        author.saves("tuning.toml", "gravity = 1000");
        assert_eq!(author.session.game().tuning().gravity, 1000.0);

        // A file that the running level does not know: missing, then broken, then mended.
        assert_eq!(
            author
                .saves("map.tmx", &MAP.replace("floor.tx", "new.tx"))
                .len(),
            1
        );
        assert_eq!(author.saves("parts/new.tx", "<template").len(), 1);
        assert!(author.saves("parts/new.tx", FLOOR).is_empty());
        assert_eq!(author.floor_width(), 900.0);
    }
}
