//! Puts a guess into words: as files, and as a report.

use super::TUNING;
use super::verdict::{BUDGET, Tried};
use crate::guess::{Choice, Guess};

/// Text as a TOML string on one line, which also serves as a key.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\x7f', "\\u007f")
}

fn role_line(choice: &Choice) -> String {
    let Choice { word, role, why } = choice;
    format!("{} = \"{role}\"  # {why}\n", quoted(word))
}

fn jump_reason(times: f64) -> String {
    format!("much of the map is out of reach unless a jump is {times} times as high")
}

/// The text of `surefoot.toml`.
pub(super) fn manifest(guess: &Guess, maps: &[Tried]) -> String {
    let mut text =
        "# Written by `surefoot adopt`. All of it is a guess, so correct what is wrong.\n\
                    format = 1\n\n# In the order of play.\nlevels = [\n"
            .to_owned();
    for map in maps {
        text += &match &map.outcome {
            Ok(_) => format!("    {},\n", quoted(&map.name)),
            Err(why) => format!("    # {}: {why}\n", quoted(&map.name)),
        };
    }
    text += "]\n\n# Multiplies the player's size and speeds. At 1 they are 7/8 of a tile tall.\n";
    text += &match &guess.scale {
        Some((scale, why)) => format!("player_scale = {scale}  # {why}\n"),
        None => "# player_scale = 1\n".to_owned(),
    };
    if let Some(times) = guess.jump {
        text += &format!("\ntuning = \"{TUNING}\"  # {}\n", jump_reason(times));
    }
    text += "\n# What a layer, class, name or property is for: solid, one_way, ladder, hazard, decor,\n\
             # spawn, exit, checkpoint, coin, enemy and so on.\n[roles]\n";
    text.extend(guess.roles.iter().map(role_line));
    if !guess.offers.is_empty() {
        text += "\n# Doubtful. To turn one on, remove the # before it.\n";
        text.extend(guess.offers.iter().map(|it| format!("# {}", role_line(it))));
    }
    text.push('\n');
    text.extend(remarks(guess).lines().map(|it| format!("# {it}\n")));
    text.trim_end().to_owned() + "\n"
}

/// A heading with its lines indented under it, or nothing if there are none.
pub(super) fn section(heading: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let indented = |line: &str| format!("  {}\n", line.trim_end());
    match String::from_iter(lines.into_iter().map(|it| indented(it.as_ref()))) {
        lines if lines.is_empty() => lines,
        lines => format!("{heading}:\n{lines}"),
    }
}

fn remarks(guess: &Guess) -> String {
    section("Not understood", &guess.not_understood) + &section("Left alone", &guess.left_alone)
}

/// The text of the tuning file, if the map needs one.
pub(super) fn tuning(guess: &Guess) -> Option<String> {
    Some(format!(
        "# Written by `surefoot adopt`: {}.\njump_speed = {:?}\n",
        jump_reason(guess.jump?),
        guess.tuning().jump_speed
    ))
}

/// An indented line for each thing that was guessed.
pub(super) fn guessed(guess: &Guess) -> String {
    let scale =
        (guess.scale.iter()).map(|(scale, why)| format!("player_scale = {scale}  # {why}\n"));
    let speed = guess.tuning().jump_speed;
    let jump =
        (guess.jump).map(|times| format!("jump_speed = {speed}  # {}\n", jump_reason(times)));
    let lines = guess.roles.iter().map(role_line).chain(scale).chain(jump);
    lines.map(|line| format!("  {line}")).collect()
}

pub(super) fn report(guess: &Guess, maps: &[Tried]) -> String {
    let mut text = match guessed(guess) {
        lines if lines.is_empty() => "Nothing needed a guess.\n".to_owned(),
        lines => format!("Guessed:\n{lines}"),
    };
    let offers = guess.offers.iter().map(role_line);
    text += &section("Doubtful, so written as comments", offers);
    let levels = maps
        .iter()
        .map(|Tried { name, outcome, .. }| match outcome {
            Ok(lines) => format!("{name}: {}", lines.join("\n    ")),
            Err(why) => format!("{name}: left out, since {why}"),
        });
    let heading = format!("Levels, as `surefoot check --budget {BUDGET}` finds them");
    text + &remarks(guess) + &section(&heading, levels)
}
