//! All that is read from a game's files, and how it is read again when some are saved. It needs no
//! window.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::catalog::{Catalog, LoadedLevel};
use crate::app::media::{self, Icon, Media};
use crate::check::problem::Severity;
use crate::project::words::Words;
use crate::project::{LevelEntry, Project, ProjectError};

#[derive(Default)]
pub(in crate::app) struct Content {
    /// `None` for a lone map that lies under no project.
    pub(super) project: Option<Project>,
    pub(super) catalog: Catalog,
    pub(super) media: Media,
    /// The map, if only one is played. The level's view reads that itself.
    lone_map: Option<PathBuf>,
    /// What was wrong with `surefoot.toml` when it was last read, and with which maps.
    manifest_error: Option<String>,
    map_errors: Vec<(PathBuf, String)>,
}

/// What a save has made new.
pub(super) struct Changes {
    pub manifest: bool,
    pub media: bool,
}

impl Content {
    /// Refuses a game with any file that cannot be used.
    pub fn of_game(project: Project) -> anyhow::Result<Self> {
        let mut content = Self {
            catalog: Catalog::load(&project)?,
            ..Self::default()
        };
        content.media.refresh(&project);
        let music = media::check_music(&project);
        let mut errors = content
            .errors()
            .into_iter()
            .chain(music.iter().map(media::message));
        if let Some(error) = errors.next() {
            anyhow::bail!(error);
        }
        content.project = Some(project);
        Ok(content)
    }

    /// A map can be worked on while its game's hero or sounds are broken.
    pub fn of_map(map: &Path, project: Option<Project>) -> Self {
        let mut media = Media::default();
        project.iter().for_each(|project| media.refresh(project));
        Self {
            project,
            media,
            lone_map: Some(map.to_owned()),
            ..Self::default()
        }
    }

    /// The project, if the whole of it is played.
    pub fn game(&self) -> Option<&Project> {
        self.project.as_ref().filter(|_| self.lone_map.is_none())
    }

    /// The size of the picture, if `[look]` sets one.
    pub fn view(&self) -> Option<[u32; 2]> {
        self.project.as_ref()?.look().view
    }

    pub fn icon(&self) -> Option<Rc<Icon>> {
        self.media.pictures.icon.clone()
    }

    /// Whether the first level plays behind the title, where no picture hides it.
    pub(super) fn plays_itself(&self) -> bool {
        self.game()
            .is_some_and(|it| it.show().autoplay && it.look().title_picture.is_none())
    }

    pub fn words(&self) -> Words {
        (self.project.as_ref()).map_or_else(Words::default, |it| it.words().clone())
    }

    /// The last file that a level's tuning is read from, if the game is a folder on the disk.
    pub(super) fn tuning_file(&self, level: &LevelEntry) -> Option<PathBuf> {
        let project = self.project.as_ref().filter(|it| it.storage().is_disk())?;
        Some(project.tuning_files(level).last()?.path.clone())
    }

    /// What the project says of the lone map.
    pub(super) fn lone_entry(&self) -> Option<LevelEntry> {
        Some(self.project.as_ref()?.entry_for(self.lone_map.as_ref()?))
    }

    /// What is wrong with the files now.
    pub(super) fn errors(&self) -> Vec<String> {
        let of_maps = self.map_errors.iter().map(|(_, error)| error);
        let all = self.manifest_error.iter().chain(of_maps).cloned();
        all.chain(self.media.messages(Severity::Error)).collect()
    }

    /// Whether all the rooms of all the levels have been read.
    pub(super) fn is_read(&self) -> bool {
        self.catalog
            .entries()
            .all(|it| it.whole_if_read().is_some())
    }

    /// The files on the disk that a change could come from, as far as it [is read](Self::is_read).
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let Some(project) = self.project.as_ref().filter(|it| it.storage().is_disk()) else {
            return Vec::new();
        };
        let read = self
            .catalog
            .entries()
            .filter_map(LoadedLevel::whole_if_read);
        let of_levels = read.flat_map(|it| it.files.clone());
        let named = project.files_on_disk().into_iter().chain(of_levels);
        named.chain(self.media.files.clone()).collect()
    }

    /// Reads again whatever has been saved, or was broken. What is broken stays as it last was.
    pub(super) fn refresh(&mut self, was_saved: impl Fn(&Path) -> bool) -> Changes {
        let is_due =
            |project: &&Project| self.manifest_error.is_some() || was_saved(project.file());
        let reopened = self
            .project
            .as_ref()
            .filter(is_due)
            .map(|project| match &self.lone_map {
                Some(map) => {
                    Project::above(map).map(|found| found.unwrap_or_else(|| project.clone()))
                }
                None => project.reopen(),
            });
        let manifest = matches!(reopened, Some(Ok(_)));
        match reopened {
            Some(Ok(project)) => (self.project, self.manifest_error) = (Some(project), None),
            Some(Err(error)) => self.manifest_error = Some(error.to_string()),
            None => {}
        }
        let is_broken = !self.media.messages(Severity::Error).is_empty();
        let media = manifest || is_broken || self.media.files.iter().any(|file| was_saved(file));
        if let Some(project) = self.project.as_ref().filter(|_| media) {
            self.media.refresh(project);
        }
        if let Some(project) = self.game().cloned() {
            self.refresh_catalog(&project, |file| manifest || was_saved(file));
        }
        Changes { manifest, media }
    }

    fn refresh_catalog(&mut self, project: &Project, is_stale: impl Fn(&Path) -> bool) {
        let broken = std::mem::take(&mut self.map_errors);
        let mut refreshed = |listed: &LevelEntry| {
            let map = &listed.map.path;
            let old = self.catalog.entries().find(|it| it.listed.map.path == *map);
            let was_broken = broken.iter().any(|(path, _)| path == map);
            let is_fresh = |old: &&LoadedLevel| {
                !was_broken && !old.whole().files.iter().any(|it| is_stale(it))
            };
            let new: Result<_, ProjectError> = match old.filter(is_fresh) {
                Some(old) => (project.tuning(listed))
                    .map(|tuning| LoadedLevel::new(listed, old.level.clone(), tuning)),
                None => LoadedLevel::load(project, listed),
            };
            let new = new.map_err(|error| self.map_errors.push((map.clone(), error.to_string())));
            new.ok().or_else(|| old.cloned())
        };
        let levels: Vec<_> = project.levels().iter().filter_map(&mut refreshed).collect();
        self.catalog.lab = project.lab().and_then(refreshed);
        if !levels.is_empty() {
            self.catalog.levels = levels;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::Arc;

    use super::*;

    const MAP: &str = r#"<map version="1.8" orientation="orthogonal" width="9" height="9"
        tilewidth="16" tileheight="16"/>"#;
    const MANIFEST: &str = "format = 1\nlevels = ['a.tmx', { map = 'b.tmx', tuning = 'b.toml' }]";

    struct EditedGame(tempfile::TempDir, Content);

    impl EditedGame {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let files = [
                ("surefoot.toml", MANIFEST),
                ("a.tmx", MAP),
                ("b.tmx", MAP),
                ("b.toml", "gravity = 900"),
            ];
            for (name, text) in files {
                fs::write(folder.path().join(name), text).unwrap();
            }
            let content = Content::of_game(Project::open(folder.path()).unwrap()).unwrap();
            Self(folder, content)
        }

        /// Gives the errors that are then shown.
        fn saves(&mut self, name: &str, text: &str) -> Vec<String> {
            fs::write(self.0.path().join(name), text).unwrap();
            self.1.refresh(|file| file.ends_with(name));
            self.1.errors()
        }

        fn titles(&self) -> Vec<String> {
            self.1
                .catalog
                .levels
                .iter()
                .map(LoadedLevel::title)
                .collect()
        }
    }

    #[test]
    fn each_level_has_its_own_tuning_and_a_save_loads_only_what_it_touches() {
        let mut author = EditedGame::new();
        let before = author.1.catalog.levels.clone();
        assert_ne!(before[0].start().tuning().gravity, 900.0);
        assert_eq!(before[1].start().tuning().gravity, 900.0);
        author.saves("b.toml", "gravity = 800");
        author.saves("a.tmx", &MAP.replace("\"9\"", "\"20\""));
        let [a, b] = &author.1.catalog.levels[..] else {
            panic!()
        };
        assert_eq!((a.level.bounds().max.x, b.tuning.gravity), (320.0, 800.0));
        assert!(Arc::ptr_eq(&b.level, &before[1].level));
    }

    #[test]
    fn a_broken_save_keeps_the_game_and_its_error_until_it_is_mended() {
        let mut author = EditedGame::new();
        assert!(author.saves("b.tmx", "<map")[0].contains("b.tmx"));
        let with_c = MANIFEST.replace("'a.tmx'", "'c.tmx', 'a.tmx'");
        let errors = author.saves("surefoot.toml", &with_c);
        assert!(
            errors.len() == 2 && errors[0].contains("c.tmx"),
            "{errors:?}"
        );
        assert_eq!(author.titles(), ["a", "b"]);
        assert_eq!(author.saves("c.tmx", MAP).len(), 1);
        assert!(author.saves("b.tmx", MAP).is_empty());
        assert_eq!(author.titles(), ["c", "a", "b"]);
    }
}
