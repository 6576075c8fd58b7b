//! The hero, pictures, font and sounds that a game brings, read and decoded. It needs no window.

mod check;
mod pictures;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

pub(crate) use self::check::{broken_pictures, check_media};
pub(crate) use self::pictures::Icon;
pub(super) use self::pictures::LookPictures;
use super::level_view::Sprites;
use super::sound::{Effect, OwnEffects, SoundFile};
use super::text::FontFile;
use crate::check::problem::{Problem, Severity};
use crate::map::HeroTileset;
use crate::names;
use crate::project::{Asset, LevelEntry, Project};

/// What is left out here is built in.
#[derive(Clone, Default)]
pub(super) struct Media {
    pub hero: Option<Rc<Sprites>>,
    pub font: Option<FontFile>,
    pub effects: OwnEffects,
    pub pictures: LookPictures,
    /// Every file that these come from, missing ones too.
    pub files: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

impl Media {
    /// Reads the project's files. Where one cannot be used, what was in use before stays.
    pub fn refresh(&mut self, project: &Project) {
        let named = project.hero().into_iter().chain(project.font());
        let named = named.chain(project.sounds().values());
        let named = named.chain(project.look().pictures().into_iter().flat_map(|it| it.1));
        self.files = named.map(|asset| asset.path.clone()).collect();
        self.problems.clear();

        let hero = project.hero().map(|asset| self.read_hero(project, asset));
        match hero.transpose() {
            Ok(hero) => self.hero = hero.map(Rc::new),
            Err(problem) => self.problems.push(problem),
        }
        let font = project.font().map(|asset| {
            let parse = |bytes: &[u8]| FontFile::new(&asset.path, bytes.into());
            decode(project, "bad_font", asset, parse)
        });
        match font.transpose() {
            Ok(font) => self.font = font,
            Err(problem) => self.problems.push(problem),
        }
        self.read_pictures(project);
        self.read_effects(project);
    }

    fn read_hero(&mut self, project: &Project, asset: &Asset) -> Result<Sprites, Problem> {
        decode(project, "bad_hero", asset, |_| {
            let (path, storage) = (&asset.path, project.storage());
            let tileset = HeroTileset::load(path, storage).map_err(|error| error.to_string())?;
            self.files.extend_from_slice(&tileset.files);
            let sprites = Sprites::new(path, &tileset, storage)?;
            let warning = |text: &String| problem(Severity::Warning, "near_miss", text);
            self.problems.extend(sprites.warnings.iter().map(warning));
            Ok(sprites)
        })
    }

    fn read_effects(&mut self, project: &Project) {
        let mut before = std::mem::take(&mut self.effects);
        for (name, asset) in project.sounds() {
            let Some(effect) = Effect::named(name) else {
                self.problems.push(unknown_effect(project, name, asset));
                continue;
            };
            let parse = |bytes: &[u8]| SoundFile::new(&asset.path, bytes.into())?.to_effect();
            match decode(project, "bad_sound", asset, parse) {
                Ok(samples) => _ = self.effects.insert(effect, samples),
                Err(problem) => {
                    self.effects.extend(before.remove_entry(&effect));
                    self.problems.push(problem);
                }
            }
        }
    }

    /// The problems of this severity, each with its remedy.
    pub fn messages(&self, severity: Severity) -> Vec<String> {
        let problems = self.problems.iter().filter(|it| it.severity == severity);
        problems.map(message).collect()
    }
}

/// A level's music, or that of the menus. `None` is the built-in tune.
pub(super) fn music(
    project: &Project,
    level: Option<&LevelEntry>,
) -> Result<Option<SoundFile>, Problem> {
    let open = |asset: &Asset| {
        let parse = |bytes: &[u8]| SoundFile::new(&asset.path, bytes.into());
        decode(project, "bad_sound", asset, parse)
    };
    project.music(level).map(open).transpose()
}

/// A problem for each piece of music that cannot be played.
pub(super) fn check_music(project: &Project) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    let all = [None].into_iter().chain(project.maps().map(Some));
    all.filter(|level| {
        project
            .music(*level)
            .is_some_and(|it| seen.insert(&it.path))
    })
    .filter_map(|level| music(project, level).err())
    .collect()
}

/// A problem as the window and the terminal show it.
pub(super) fn message(problem: &Problem) -> String {
    format!("{}\n  help: {}", problem.message, problem.help)
}

/// The reverse of [`message`].
fn problem(severity: Severity, code: &'static str, text: &str) -> Problem {
    let (message, help) = text.rsplit_once("\n  help: ").unwrap_or((text, ""));
    Problem {
        room: std::path::Path::new("").into(),
        evidence: None,
        severity,
        code,
        message: message.to_owned(),
        help: help.to_owned(),
        position: None,
    }
}

/// Reads a file and parses it. A failure also names the line of `surefoot.toml` that asks for it.
fn decode<T>(
    project: &Project,
    code: &'static str,
    asset: &Asset,
    parse: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Result<T, Problem> {
    let error = |text: &str| problem(Severity::Error, code, text);
    let bytes = project.read(asset).map_err(|it| error(&it.to_string()))?;
    parse(&bytes).map_err(|text| {
        let Problem { message, help, .. } = error(&text);
        error(&project.error_at(asset, message, help).to_string())
    })
}

fn unknown_effect(project: &Project, name: &str, asset: &Asset) -> Problem {
    let names = Effect::ALL.map(Effect::name);
    let opening = names::opening(names::meant(name, &names, &[]));
    let error = project.error_at(
        asset,
        format_args!("there is no sound effect called {name:?}"),
        format_args!("{opening} effects are: {}", names.join(", ")),
    );
    problem(Severity::Error, "unknown_sound", &error.to_string())
}
