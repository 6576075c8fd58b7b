//! Writes the text of a `surefoot.toml`.

use toml::{Table, Value};

use super::look::Rgb;
use super::manifest::{Asset, FORMAT, LevelEntry, Manifest};

impl Manifest {
    /// The manifest as TOML, with the title and each level's id written out, so that they no longer
    /// depend on folder names or paths. `path` gives the path to write for each file.
    pub fn to_toml(&self, title: &str, path: impl Fn(&Asset) -> String) -> String {
        let file = |asset: &Option<Asset>| asset.as_ref().map(|asset| path(asset).into());
        let level = |level: &LevelEntry| {
            Value::Table(table([
                ("map", Some(path(&level.map).into())),
                ("id", Some(level.id.as_str().into())),
                ("tuning", file(&level.tuning)),
                ("music", file(&level.music)),
                ("par", level.par.map(Into::into)),
            ]))
        };
        let roles = (self.roles.iter()).map(|(name, role)| (&**name, Some(role.name().into())));
        let sounds = (self.sounds.iter()).map(|(name, sound)| (&**name, Some(path(sound).into())));
        let (look, colour) = (&self.look, |it: Option<Rgb>| Some(it?.to_string().into()));
        let look = table([
            ("title_picture", file(&look.title_picture)),
            ("logo", file(&look.logo)),
            ("icon", file(&look.icon)),
            ("view", look.view.map(|it| it.to_vec().into())),
            ("text", colour(look.text)),
            ("panel", colour(look.panel)),
            ("accent", colour(look.accent)),
            ("round", look.round.map(Into::into)),
        ]);
        let show = (self.show.iter()).map(|&(key, is_on)| (key, Some(is_on.into())));
        let words = (self.words.own()).map(|(word, text)| (word.key(), Some(text.into())));
        let filled = |table: Table| (!table.is_empty()).then(|| table.into());
        let all = table([
            ("format", Some(FORMAT.into())),
            ("title", Some(title.into())),
            ("ending", self.ending.clone().map(Into::into)),
            ("id", self.id.clone().map(Into::into)),
            (
                "levels",
                Some(Value::Array(self.levels.iter().map(level).collect())),
            ),
            ("lab", self.lab.as_ref().map(level)),
            ("tuning", file(&self.tuning)),
            ("player_scale", self.player_scale.map(Into::into)),
            ("hero", file(&self.hero)),
            ("music", file(&self.music)),
            ("font", file(&self.font)),
            ("roles", filled(table(roles))),
            ("sounds", filled(table(sounds))),
            ("look", filled(look)),
            ("show", filled(table(show))),
            ("words", filled(table(words))),
        ]);
        all.to_string()
    }
}

/// A table of the keys that have a value.
fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Option<Value>)>) -> Table {
    let entries = entries.into_iter();
    entries
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect()
}
