//! Classes, properties and names that just miss a word of the vocabulary, or do nothing.

use super::{Problem, listed};
use crate::map::{Label, Level, Role, fold};

/// A role name of this many letters is still matched after two typos, or one in its first letter.
const LONG: usize = 8;

/// Ordinary words that are within a typo or two of a role, and so are not reported. In the form
/// that `fold` gives.
const ORDINARY: &[&str] = &[
    "bearable",
    "breakage",
    "breathable",
    "coal",
    "corn",
    "creatable",
    "create",
    "crumpling",
    "depth",
    "edit",
    "exist",
    "fumbling",
    "gale",
    "game",
    "gape",
    "gat",
    "gave",
    "gaze",
    "goat",
    "grate",
    "grumbling",
    "keg",
    "ken",
    "leader",
    "leaver",
    "leer",
    "levee",
    "level",
    "lever",
    "liver",
    "lover",
    "mumbling",
    "palate",
    "pilate",
    "place",
    "plane",
    "plat",
    "playerstat",
    "playerstate",
    "prate",
    "rambling",
    "readable",
    "rumbling",
    "scrambling",
    "slide",
    "smart",
    "spawner",
    "speakable",
    "spice",
    "spine",
    "spire",
    "star",
    "sting",
    "stumbling",
    "tumbling",
    "unbreakable",
    "wader",
    "wafer",
    "wager",
    "waiter",
    "wand",
    "watery",
    "waver",
    "wild",
    "win",
    "windy",
    "wine",
    "wing",
    "wink",
];

/// Surefoot's own properties that are within a typo of a role. In the form that `fold` gives.
const OWN_PROPERTIES: &[&str] = &["spiky"];

pub(super) fn near_misses(level: &Level) -> Vec<Problem> {
    let misses = level
        .remarks
        .labels
        .iter()
        .filter_map(|label| Some((label, meant(label)?)));
    listed(misses, |(label, meant)| {
        let Label {
            text,
            kind,
            place,
            position,
            ..
        } = label;
        let what = format!("{place}: the {kind} {text:?} is not a role; did you mean {meant:?}?");
        let help = format!("rename it to {meant:?}, or pass --role to give it a role as it stands");
        Problem::warning(level, "near_miss", what, help).at(*position)
    })
}

fn meant(label: &Label) -> Option<&'static str> {
    let (word, slips) = Role::nearest_spelling(&label.text);
    let (typed, known) = (fold(&label.text), fold(word));
    let is_near = match slips {
        1 => {
            known.len() >= LONG - 2 && typed.len() >= known.len()
                || typed.chars().next() == known.chars().next()
        }
        2 => known.len() >= LONG,
        _ => false,
    };
    let role: Role = word.parse().ok()?;
    if label.kind == "property" && OWN_PROPERTIES.contains(&typed.as_str()) {
        return None;
    }
    // "Background 2" beside "Background" is no slip, and nor is "coin 7" on a layer of coins.
    let is_numbered = typed.trim_end_matches(|c: char| c.is_ascii_digit()) == known;
    // Nor is "trigger 2", since that word alone gives no role either.
    let does_nothing = role == Role::Decor || !role.kind().requires.is_empty();
    let is_harmless = label.inherited == Some(role) || (is_numbered && does_nothing);
    (is_near && !is_harmless && !ORDINARY.contains(&typed.as_str())).then_some(word)
}

/// The most words that one note lists.
const NAMED: usize = 40;

/// The classes and properties that do nothing. They are no fault, since a program may read them.
pub(super) fn notes(level: &Level) -> Vec<Problem> {
    let mut notes = Vec::new();
    for (kind, plural, code, help) in [
        (
            "class",
            "classes",
            "idle_class",
            "if one is meant as a role, name it under [roles] in surefoot.toml, or pass --role CLASS=ROLE",
        ),
        (
            "property",
            "properties",
            "idle_property",
            "if one is meant for Surefoot, check its spelling, and that it is on something that reads it",
        ),
    ] {
        let mut idle = (level.remarks.idle_words.iter()).filter(|it| it.kind == kind);
        let named = idle.by_ref().take(NAMED);
        let mut named: Vec<_> = named
            .map(|it| format!("{:?} ({})", it.text, it.place))
            .collect();
        if let more @ 1.. = idle.count() {
            named.push(format!("and {more} more"));
        }
        if !named.is_empty() {
            let what = format!("these {plural} do nothing: {}", named.join(", "));
            notes.push(Problem::note(level, code, what, help));
        }
    }
    notes
}
