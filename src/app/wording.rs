//! Finds any word that a player can see and that has no key in `[words]`, by reading the source.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::manual::files_under;
use crate::project::Project;
use crate::project::words::Word;

/// What only an author or the lab's user sees, or what is no part of the screen.
const NOT_FOR_PLAYERS: [&str; 11] = [
    "src/app/level_view/lab",
    "src/app/level_view/draw/canvas.rs",
    "src/app/level_view/hero/sprites",
    "src/app/media",
    "src/app/sound",
    "src/app/text",
    "src/app/motion.rs",
    "src/app/watch.rs",
    "src/app/window.rs",
    "src/app/wording.rs",
    "assets/web/panel.js",
];
/// A statement with one of these holds an error, a note for the author, or no text at all.
const NOT_SHOWN: [&str; 15] = [
    "help:",
    ".note(",
    "warn(",
    ".expect(",
    "Err(",
    "context(",
    "ok_or",
    "Error",
    "#version",
    "gl_",
    "OWN_TITLE",
    "console.",
    "cfg!(",
    "cover.crash(",
    "id=\"panel\"",
];

/// The source of all that is drawn for a player.
fn files_for_players() -> impl Iterator<Item = PathBuf> {
    let files = ["src/app", "assets/web"].map(Path::new).map(files_under);
    files.into_iter().flatten().filter(|file| {
        !file.ends_with("tests.rs") && !NOT_FOR_PLAYERS.iter().any(|it| file.starts_with(it))
    })
}

/// The texts in Rust, a script or a page that are made of words: a capitalised one, or several.
/// In the files that draw the menus, one word of any kind counts.
fn loose_words(source: &str, is_strict: bool) -> Vec<String> {
    let regex = |pattern| Regex::new(pattern).unwrap();
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let source =
        regex(r"(?m)^\s*(//|/?\*|#\[).*|'\\?[\x22`]'|<style>[^<]*|<meta.*").replace_all(source, "");
    let texts = regex(r#""((?:[^"\\]|\\[\s\S])*)"|`([^`]*)`|>([^<>\n]+)</"#);
    let holes = regex(r"\$?\{[^}]*\}|\\\S");
    let words = match is_strict {
        true => regex(r"[A-Za-z]{2}"),
        false => regex(r"^\s*[A-Z][a-z]+([ .!?…]|$)|[a-z]{2},? [a-z]+ [a-z]{2}"),
    };
    let loose = texts.captures_iter(&source).filter_map(|found| {
        let (whole, text) = (
            found.get(0)?,
            found.iter().skip(1).flatten().next()?.as_str(),
        );
        let start = [";\n", ">\n"].map(|end| source[..whole.start()].rfind(end));
        let start = start.into_iter().max()?.unwrap_or(0);
        let statement = &source[start..whole.end()];
        let is_shown = !NOT_SHOWN.iter().any(|it| statement.contains(it));
        (is_shown && words.is_match(&holes.replace_all(text, ""))).then(|| text.to_owned())
    });
    loose.collect()
}

#[test]
fn every_word_that_a_player_can_see_has_a_key() {
    let mut loose = Vec::new();
    for file in files_for_players() {
        let is_strict = [
            "src/app/menu",
            "src/app/screens/menus",
            "src/app/screens/hud.rs",
        ];
        let is_strict = is_strict.iter().any(|it| file.starts_with(it));
        let words = loose_words(&fs::read_to_string(&file).unwrap(), is_strict);
        loose.extend(words.iter().map(|it| format!("{}: {it}", file.display())));
    }
    assert!(
        loose.is_empty(),
        "give these a row in project/words.rs: {loose:#?}"
    );
}

#[test]
fn the_search_for_words_finds_them() {
    let source = r#"
        /// "Only a comment"
        canvas.text("Game over", at);
        messages.say(format!("{name} is out of reach"));
        messages.note("For the author");
        let file = "progress.json";
        cover.fail(`Try ${it} again`);
        <button hidden>Retry</button>
    "#;
    let found = [
        "Game over",
        "{name} is out of reach",
        "Try ${it} again",
        "Retry",
    ];
    assert_eq!(loose_words(source, false), found);
    assert_eq!(
        loose_words(r#"text(&format!("{a}/{b}"), "lives")"#, true),
        ["lives"]
    );
}

#[test]
fn every_key_is_used_and_the_french_sample_has_them_all() {
    let source = String::from_iter(files_for_players().map(|it| fs::read_to_string(it).unwrap()));
    let names = HashSet::<&str>::from_iter(
        source.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it)),
    );
    let french = Project::open("tests/braise").unwrap();
    for word in Word::all() {
        let name = if word.is_of_page() {
            word.key().to_owned()
        } else {
            format!("Word::{word:?}")
        };
        assert!(
            names
                .iter()
                .any(|it| it.trim_end_matches(':').ends_with(&name)),
            "{name}"
        );
        assert!(french.words().own().any(|it| it.0 == word), "{name}");
    }
}
