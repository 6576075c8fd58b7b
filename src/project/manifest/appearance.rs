//! Reads the tables `[look]`, `[show]` and `[words]`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Key, LONGEST_TITLE, Reader, Value, in_order, number};
use crate::names;
use crate::project::error::Result;
use crate::project::look::{Look, Rgb, Show};
use crate::project::words::{Word, Words, placeholders};

const LOOK_KEYS: [&str; 8] = [
    "title_picture",
    "logo",
    "icon",
    "view",
    "text",
    "panel",
    "accent",
    "round",
];

/// The sides that a view may have, in map pixels.
const VIEW: RangeInclusive<f64> = 64.0..=4096.0;

/// Which of these tables has a key of this name.
pub(super) fn table_of(key: &str) -> Option<&'static str> {
    (LOOK_KEYS.contains(&key).then_some("look"))
        .or(Show::KEYS.contains(&key).then_some("show"))
        .or(Word::all().any(|it| it.key() == key).then_some("words"))
}

impl Reader<'_> {
    pub(super) fn look(&self, value: &Value) -> Result<Look> {
        let mut look = Look::default();
        for (key, value) in in_order(self.table("look", value, r#"logo = "logo.png""#)?) {
            let name = self.known(key, &LOOK_KEYS)?;
            let mut colour = || {
                look.line = self.line(value);
                let help = format!("write a solid colour in hex, as in {name} = \"#ef7d57\"");
                let colour = value.get_ref().as_str().and_then(Rgb::parse);
                colour.ok_or_else(|| self.mistyped(name, value, &help))
            };
            match name {
                "title_picture" => look.title_picture = Some(self.asset(name, value)?),
                "logo" => look.logo = Some(self.asset(name, value)?),
                "icon" => look.icon = Some(self.asset(name, value)?),
                "view" => look.view = Some(self.view(value)?),
                "text" => look.text = Some(colour()?),
                "panel" => look.panel = Some(colour()?),
                "accent" => look.accent = Some(colour()?),
                _ => look.round = Some(self.switch(name, value)?),
            }
        }
        Ok(look)
    }

    fn view(&self, value: &Value) -> Result<[u32; 2]> {
        let side = |it| number(it).filter(|it| VIEW.contains(it) && it.fract() == 0.0);
        let sides = value.get_ref().as_array().and_then(|it| match &it[..] {
            [width, height] => Some([side(width)? as u32, side(height)? as u32]),
            _ => None,
        });
        let (least, most) = VIEW.into_inner();
        let help = format!(
            "give a width and a height in map pixels, each from {least} to {most}, as in view = [320, 180]"
        );
        sides.ok_or_else(|| self.mistyped("view", value, &help))
    }

    pub(super) fn show(&self, value: &Value) -> Result<Vec<(&'static str, bool)>> {
        let read = |(key, value)| {
            let name = self.known(key, &Show::KEYS)?;
            Ok((name, self.switch(name, value)?))
        };
        let table = self.table("show", value, "clock = false")?;
        in_order(table).map(read).collect()
    }

    fn switch(&self, name: &str, value: &Value) -> Result<bool> {
        let help = "write true or false, without quotes";
        (value.get_ref().as_bool()).ok_or_else(|| self.mistyped(name, value, help))
    }

    pub(super) fn words(&self, value: &Value) -> Result<Words> {
        let mut own = BTreeMap::new();
        for (key, value) in in_order(self.table("words", value, r#"play = "Jouer""#)?) {
            let word = self.word(key)?;
            let (name, text) = (word.key(), self.string(word.key(), value)?.trim());
            if text.chars().count() > LONGEST_TITLE {
                let cause = format!("{name} is past the limit of {LONGEST_TITLE} characters");
                return Err(self.refuse(value, cause, "shorten it"));
            }
            let is_unknown = |it: &&str| placeholders(word.english()).all(|known| known != *it);
            if let Some(unknown) = placeholders(text).find(is_unknown) {
                let cause = format!("{name} has nothing to put in the place of {{{unknown}}}");
                let help = format!("leave what is in braces as in {:?}", word.english());
                return Err(self.refuse(value, cause, help));
            }
            let is_unwanted = |it: char| it.is_control() && !(it == '\n' && word.is_of_page());
            own.insert(word, text.replace(is_unwanted, " "));
        }
        Ok(Words(own.into()))
    }

    fn word(&self, key: &Key) -> Result<Word> {
        let name = key.get_ref().as_ref();
        Word::all().find(|it| it.key() == name).ok_or_else(|| {
            self.strayed(key).unwrap_or_else(|| {
                let by_english = Word::all().find(|it| it.english().eq_ignore_ascii_case(name));
                let keys = Vec::from_iter(Word::all().map(Word::key));
                let meant = (by_english.map(Word::key)).or(names::meant(name, &keys, &[]));
                let help = "keys are listed by `surefoot new --words`";
                let help = format!("{} {help}", names::opening(meant));
                self.refuse(key, format_args!("no word has the key {name:?}"), help)
            })
        })
    }
}
