//! Reads the text of a `surefoot.toml`.

mod appearance;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::error::{ProjectError, Result};
use super::look::Look;
use super::words::Words;
use crate::map::{Role, Storage, limits};
use crate::names::{self, Synonyms};
use crate::sorting;
use crate::tuning::{Preset, Tuning};

pub(super) const FORMAT: i64 = 1;

const KEYS: [&str; 16] = [
    "format",
    "title",
    "ending",
    "id",
    "levels",
    "lab",
    "tuning",
    "player_scale",
    "hero",
    "music",
    "font",
    "roles",
    "sounds",
    "look",
    "show",
    "words",
];
const LEVEL_KEYS: [&str; 5] = ["map", "id", "tuning", "music", "par"];

const SYNONYMS: &Synonyms = &[
    ("map", &["file", "path", "source", "level", "tmx"]),
    ("title", &["name"]),
    ("levels", &["map", "maps", "stages"]),
    ("hero", &["player", "character", "sprite"]),
    ("par", &["time", "seconds", "target", "gold", "medal"]),
];

/// The largest `surefoot.toml`, in bytes.
const LARGEST: usize = 256 << 10;
/// The longest title or ending, in characters.
const LONGEST_TITLE: usize = 500;
/// The par times that are accepted, in seconds: up to a day.
const PAR: RangeInclusive<f64> = 0.1..=86_400.0;

/// A file that `surefoot.toml` names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Asset {
    /// Where it is in the project's storage, or would be.
    pub path: PathBuf,
    /// The line that names it.
    pub line: usize,
    pub(super) written: String,
}

/// One of a game's levels, before it is loaded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelEntry {
    pub(crate) map: Asset,
    /// The name that the level's saves are kept under. It is unique in the game, and safe in a file
    /// name.
    pub id: String,
    pub(super) is_named_by_path: bool,
    /// The level's own tuning file and music, which override the project's.
    pub(super) tuning: Option<Asset>,
    pub(super) music: Option<Asset>,
    /// The time that earns a gold medal, in seconds.
    pub(crate) par: Option<f64>,
}

impl LevelEntry {
    pub(super) fn of(map: Asset) -> Self {
        Self {
            map,
            id: String::new(),
            is_named_by_path: false,
            tuning: None,
            music: None,
            par: None,
        }
    }
}

/// What the file says. Nothing that it names has been read yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Manifest {
    pub title: Option<String>,
    pub ending: Option<String>,
    pub id: Option<String>,
    pub levels: Vec<LevelEntry>,
    /// Whether those are listed, and not found in the folder.
    pub lists_levels: bool,
    pub lab: Option<LevelEntry>,
    pub tuning: Option<Asset>,
    pub player_scale: Option<f64>,
    pub hero: Option<Asset>,
    pub music: Option<Asset>,
    pub font: Option<Asset>,
    pub roles: Vec<(String, Role)>,
    pub sounds: BTreeMap<String, Asset>,
    pub look: Look,
    /// The keys of `[show]` that are set.
    pub show: Vec<(&'static str, bool)>,
    pub words: Words,
}

type Key<'i> = Spanned<DeString<'i>>;
type Value<'i> = Spanned<DeValue<'i>>;

impl Manifest {
    pub fn parse(storage: &Storage, file: &Path, text: &str) -> Result<Self> {
        if text.len() > LARGEST {
            let cause = format!("the file is past the limit of {} KiB", LARGEST >> 10);
            return Err(ProjectError::new(file, cause, "split the game"));
        }
        let reader = Reader {
            storage,
            file,
            text,
        };
        let table = DeTable::parse(text).map_err(|error| reader.not_toml(&error))?;
        reader.manifest(table.get_ref())
    }
}

struct Reader<'a> {
    storage: &'a Storage,
    file: &'a Path,
    text: &'a str,
}

impl Reader<'_> {
    fn manifest(&self, table: &DeTable) -> Result<Manifest> {
        // A newer format is refused first, since its keys may be unknown here.
        let format = table.iter().find(|(key, _)| key.get_ref() == "format");
        format.map_or(Ok(()), |(_, value)| self.format(value))?;
        let mut manifest = Manifest::default();
        for (key, value) in in_order(table) {
            if key.get_ref() == "par" {
                let cause = "par is a key of one level, and not of the whole game";
                return Err(self.refuse(key, cause, PAR_IN_A_LEVEL));
            }
            match self.known(key, &KEYS)? {
                "title" => manifest.title = self.heading("title", value)?,
                "ending" => manifest.ending = self.heading("ending", value)?,
                "id" => manifest.id = Some(self.string("id", value)?.to_owned()),
                "levels" => manifest.levels = self.levels(value)?,
                "lab" => manifest.lab = Some(self.level(value)?),
                "tuning" => manifest.tuning = Some(self.tuning(value)?),
                "player_scale" => manifest.player_scale = Some(self.player_scale(value)?),
                "hero" => manifest.hero = Some(self.asset("hero", value)?),
                "music" => manifest.music = Some(self.asset("music", value)?),
                "font" => manifest.font = Some(self.asset("font", value)?),
                "roles" => manifest.roles = self.roles(value)?,
                "sounds" => manifest.sounds = self.sounds(value)?,
                "look" => manifest.look = self.look(value)?,
                "show" => manifest.show = self.show(value)?,
                "words" => manifest.words = self.words(value)?,
                _ => {}
            }
        }
        manifest.lists_levels = !manifest.levels.is_empty();
        if format.is_none() {
            let help = format!("put `format = {FORMAT}` on the first line");
            return Err(ProjectError::at(self.file, 1, "format is missing", help));
        }
        Ok(manifest)
    }

    fn format(&self, value: &Value) -> Result<()> {
        match number(value) {
            Some(format) if format == FORMAT as f64 => Ok(()),
            Some(format) if format > FORMAT as f64 => Err(self.refuse(
                value,
                format_args!(
                    "format {format} is newer than this Surefoot, which reads format {FORMAT}"
                ),
                "update Surefoot to a newer version",
            )),
            _ => Err(self.mistyped("format", value, &format!("write `format = {FORMAT}`"))),
        }
    }

    fn heading(&self, name: &str, value: &Value) -> Result<Option<String>> {
        let title = self.string(name, value)?.trim();
        if title.chars().count() > LONGEST_TITLE {
            let cause = format!("the {name} is past the limit of {LONGEST_TITLE} characters");
            return Err(self.refuse(value, cause, "shorten it"));
        }
        Ok((!title.is_empty()).then(|| title.replace(char::is_control, " ")))
    }

    fn player_scale(&self, value: &Value) -> Result<f64> {
        let scale = number(value).filter(|scale| limits::PLAYER_SCALE.contains(scale));
        let (least, most) = limits::PLAYER_SCALE.into_inner();
        let help = format!("give a number from {least} to {most}, without quotes");
        scale.ok_or_else(|| self.mistyped("player_scale", value, &help))
    }

    fn par(&self, value: &Value) -> Result<f64> {
        let seconds = number(value).filter(|seconds| PAR.contains(seconds));
        let (least, most) = PAR.into_inner();
        let help = format!("give seconds from {least} to {most} without quotes, as in par = 90");
        seconds.ok_or_else(|| self.mistyped("par", value, &help))
    }

    fn tuning(&self, value: &Value) -> Result<Asset> {
        let file = match value.get_ref().is_table() {
            true => Err(self.refuse(
                value,
                "tuning names a file, and is not a table",
                TUNING_FILE,
            )),
            false => self.asset("tuning", value),
        }?;
        match file.written.parse::<Preset>() {
            Ok(preset) if !self.storage.holds(&file.path) => {
                let cause = format!("tuning names a file, and not the preset {preset}");
                Err(self.refuse(value, cause, TUNING_FILE))
            }
            _ => Ok(file),
        }
    }

    fn levels(&self, value: &Value) -> Result<Vec<LevelEntry>> {
        let help = r#"write it as levels = ["one.tmx", "two.tmx"]"#;
        match value.get_ref().as_array() {
            Some(levels) if levels.is_empty() => Err(self.refuse(value, "levels is empty", help)),
            Some(levels) => levels.iter().map(|level| self.level(level)).collect(),
            None => Err(self.mistyped("levels", value, help)),
        }
    }

    fn level(&self, value: &Value) -> Result<LevelEntry> {
        let Some(table) = value.get_ref().as_table() else {
            return self.asset("a level", value).map(LevelEntry::of);
        };
        let (mut map, mut id, mut tuning, mut music) = (None, String::new(), None, None);
        let mut par = None;
        for (key, value) in in_order(table) {
            match self.known(key, &LEVEL_KEYS)? {
                "map" => map = Some(self.asset("map", value)?),
                "id" => id = self.string("id", value)?.to_owned(),
                "tuning" => tuning = Some(self.tuning(value)?),
                "par" => par = Some(self.par(value)?),
                _ => music = Some(self.asset("music", value)?),
            }
        }
        let help = r#"write it as { map = "cellar.tmx", tuning = "cellar.toml" }"#;
        let map = map.ok_or_else(|| self.refuse(value, "this level has no map", help))?;
        Ok(LevelEntry {
            map,
            id,
            is_named_by_path: false,
            tuning,
            music,
            par,
        })
    }

    fn roles(&self, value: &Value) -> Result<Vec<(String, Role)>> {
        let read = |(key, value): (&Key, &Value)| {
            let name = key.get_ref().to_string();
            // TOML takes a name with a point in it for a table.
            if let Some(help) = self
                .quoting(self.line(key))
                .filter(|_| value.get_ref().is_table())
            {
                return Err(self.refuse(key, "this name has a point in it", help));
            }
            let role = self.string(&name, value).and_then(|role| {
                role.parse().map_err(|error| {
                    let (file, line) = (self.file.display(), self.line(value));
                    ProjectError(format!("{file}: line {line}: {error}"))
                })
            });
            let role = role.map_err(|error| self.strayed(key).unwrap_or(error))?;
            Ok((name, role))
        };
        let table = self.table("roles", value, r#"Terrain = "solid""#)?;
        in_order(table).map(read).collect()
    }

    fn sounds(&self, value: &Value) -> Result<BTreeMap<String, Asset>> {
        let read = |(key, value): (&Key, &Value)| match self.strayed(key) {
            Some(error) => Err(error),
            None => Ok((key.get_ref().to_string(), self.asset(key.get_ref(), value)?)),
        };
        let table = self.table("sounds", value, r#"jump = "boing.wav""#)?;
        in_order(table).map(read).collect()
    }

    fn known(&self, key: &Key, keys: &[&'static str]) -> Result<&'static str> {
        let word = key.get_ref();
        let found = keys.iter().copied().find(|known| known == word);
        found.ok_or_else(|| {
            // In a level, `time` is a slip for `par`, and not one of the words.
            let of_table = appearance::table_of(word).filter(|_| keys != LEVEL_KEYS);
            let of_table = of_table.map(|table| {
                let cause = format!("{word} is a key of [{table}]");
                self.refuse(key, cause, format_args!("put it under a line [{table}]"))
            });
            self.strayed(key).or(of_table).unwrap_or_else(|| {
                let opening = names::opening(names::meant(word, keys, SYNONYMS));
                let help = format!("{opening} keys are {}", keys.join(", "));
                self.refuse(key, format_args!("unknown key {word:?}"), help)
            })
        })
    }

    /// The error for a misplaced key: a tuning key, or a top-level key that TOML has put inside a
    /// table because it comes after a `[heading]`.
    fn strayed(&self, key: &Key) -> Option<ProjectError> {
        let word = key.get_ref().as_ref();
        if Tuning::has_key(word) {
            let cause = format!("{word} is a tuning key, and cannot be set in this file");
            return Some(self.refuse(key, cause, TUNING_FILE));
        }
        KEYS.contains(&word).then(|| {
            let cause = format!("{word} is a key of the whole game, but here it is inside a table");
            self.refuse(key, cause, "move it to a line above the first [heading]")
        })
    }

    fn asset(&self, name: &str, value: &Value) -> Result<Asset> {
        let written = self.string(name, value)?;
        if written.contains(char::is_control) {
            return Err(self.refuse(value, "a backslash in this path is an escape", SLASHES));
        }
        if written.trim().is_empty() {
            return Err(self.mistyped(name, value, "name a file, or leave this out"));
        }
        Ok(Asset {
            path: self.storage.resolve(self.file, written),
            line: self.line(value),
            written: written.to_owned(),
        })
    }

    fn string<'v>(&self, name: &str, value: &'v Value) -> Result<&'v str> {
        let text = value.get_ref().as_str();
        text.ok_or_else(|| self.mistyped(name, value, "give text between double quotes"))
    }

    fn table<'v, 'i>(
        &self,
        name: &str,
        value: &'v Value<'i>,
        row: &str,
    ) -> Result<&'v DeTable<'i>> {
        let help = format!("write [{name}] on a line, and under it lines such as {row}");
        (value.get_ref().as_table()).ok_or_else(|| self.mistyped(name, value, &help))
    }

    fn mistyped(&self, name: &str, value: &Value, help: &str) -> ProjectError {
        let typed = self.text[value.span()].lines().next().unwrap_or_default();
        let typed: String = typed.chars().take(40).collect();
        self.refuse(value, format_args!("{name} cannot be {typed}"), help)
    }

    fn not_toml(&self, error: &toml::de::Error) -> ProjectError {
        let line = self.line_at(error.span().map_or(0, |span| span.start));
        if let Some(help) = self.quoting(line) {
            return ProjectError::at(self.file, line, "this name needs quotes", help);
        }
        let typed = self.text.lines().nth(line - 1).unwrap_or_default();
        let value = typed.split_once('=').unwrap_or_default().1.trim();
        // The text opens with this quote, and goes on after the next one.
        let is_cut_by = |quote| {
            let after = value
                .strip_prefix(quote)
                .and_then(|it| it.split_once(quote));
            after.is_some_and(|(_, rest)| rest.contains(quote) && !rest.trim().starts_with('#'))
        };
        let help = match typed {
            _ if is_cut_by('"') => {
                r#"put text that has double quotes between single quotes, as in title = 'My "Big" Game'"#
            }
            _ if is_cut_by('\'') => {
                r#"put text that has an apostrophe between double quotes, as in title = "Zoe's Game""#
            }
            _ if value.starts_with('#') => {
                r##"put a colour between double quotes, as in text = "#f4e9d0""##
            }
            _ if typed.contains('\\') => SLASHES,
            _ if has_par_in_minutes(typed) => "give par in seconds: 1:30 is par = 90",
            _ if typed.contains(['“', '”']) => "use straight quotes: \"",
            _ => r#"write each key once, with text in double quotes, as in title = "Robot Garden""#,
        };
        ProjectError::at(self.file, line, error.message(), help)
    }

    /// How to write a line of `[roles]`, if its name is not one that TOML takes without quotes.
    fn quoting(&self, line: usize) -> Option<String> {
        let lines = || self.text.lines().map(str::trim);
        let heading = lines().take(line).filter(|it| it.starts_with('[')).last()?;
        let (name, role) = lines().nth(line - 1)?.split_once('=')?;
        let (name, role) = (name.trim(), role.trim());
        let is_bare = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | '-');
        let is_quoted = name.starts_with(['"', '\'', '“']);
        (heading.contains("roles") && !is_quoted && !name.chars().all(is_bare))
            .then(|| format!("write it as {name:?} = {role}"))
    }

    fn refuse<T>(&self, at: &Spanned<T>, cause: impl Display, help: impl Display) -> ProjectError {
        ProjectError::at(self.file, self.line(at), cause, help)
    }

    fn line<T>(&self, of: &Spanned<T>) -> usize {
        self.line_at(of.span().start)
    }

    fn line_at(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        1 + before.filter(|&byte| byte == b'\n').count()
    }
}

const PAR_IN_A_LEVEL: &str = r#"put it in `levels`, as in { map = "cellar.tmx", par = 90 }"#;
const TUNING_FILE: &str = r#"put lines such as preset = "precise" in a file tuning.toml, and name that here with tuning = "tuning.toml""#;
const SLASHES: &str = "write paths with forward slashes, or between 'single quotes'";

/// A table's entries as the file has them, so that the first fault is the one named.
fn in_order<'t, 'i>(table: &'t DeTable<'i>) -> impl Iterator<Item = (&'t Key<'i>, &'t Value<'i>)> {
    let mut entries: Vec<_> = table.iter().collect();
    sorting::sort_by_key(&mut entries, |(key, _)| key.span().start);
    entries.into_iter()
}

/// Whether a line has something like `par = 1:30`, which is not TOML.
fn has_par_in_minutes(line: &str) -> bool {
    let squeezed = line.replace(' ', "");
    let after = squeezed.split_once("par=").unwrap_or_default().1;
    (after.trim_start_matches(|it: char| it.is_ascii_digit())).starts_with(':')
}

fn number(value: &Value) -> Option<f64> {
    match value.get_ref() {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .ok()
            .map(|whole| whole as f64),
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}
