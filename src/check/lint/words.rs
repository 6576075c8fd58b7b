//! Classes, properties and names that just miss a word of the vocabulary.

use super::{Problem, listed};
use crate::map::{Label, Level, Role, fold};

/// A word this long is still recognisable after two slips, or one in its first letter.
const LONG: usize = 8;

/// Words that maps use in their own right, and that lie a slip from the vocabulary. Folded.
const ORDINARY: &[&str] = &[
    "coal",
    "corn",
    "create",
    "depth",
    "edit",
    "exist",
    "goat",
    "leader",
    "lever",
    "slide",
    "smart",
    "spice",
    "spine",
    "spire",
    "star",
    "sting",
    "playerstat",
    "playerstate",
    "spawner",
];

pub(super) fn near_misses(level: &Level) -> Vec<Problem> {
    let misses = level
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
    let role = word.parse().ok()?;
    // "Background 2" beside "Background" is no slip, and nor is "coin 7" on a layer of coins.
    let is_numbered = typed.trim_end_matches(|c: char| c.is_ascii_digit()) == known;
    let is_harmless = label.inherited == Some(role) || (is_numbered && role == Role::Decor);
    (is_near && !is_harmless && !ORDINARY.contains(&typed.as_str())).then_some(word)
}
