//! A `path`, a `target`, a `makes` or a `to` that leads nowhere.

use super::{Problem, listed};
use crate::game::Game;
use crate::map::{BrokenLink, Level, LinkFault};

const PATH_HELP: &str = "draw a polyline, and point the object property \"path\" to it";
const TARGET_HELP: &str = "point the object property \"target\" to any object with a role, but not to decor or to one that a maker copies; or make it a string with the name of several, or of a tile layer";

/// The doors of the room that a game is in that lead nowhere.
pub(super) fn doors(game: &Game) -> Vec<Problem> {
    let level = game.level();
    let doors = level.things.indices(|it| it.to.is_some());
    listed(
        doors.filter_map(|it| Some((level.thing(it), game.try_door(it)?))),
        |(door, why)| {
            let (cause, help) = why
                .split_once("\n  help: ")
                .unwrap_or((&why, "mend its \"to\""));
            let what = format!("{}: the door leads nowhere: {cause}", level.place_of(&door));
            Problem::error(level, "bad_door", what, help).at(door.bounds.centre())
        },
    )
}

pub(super) fn broken(level: &Level) -> Vec<Problem> {
    let word = |link: &BrokenLink| {
        let BrokenLink {
            role, value, place, ..
        } = link;
        let (code, what, help) = match link.fault {
            LinkFault::NoLine => (
                "bad_path",
                format!("'s path is {value}, which names no polyline or polygon"),
                PATH_HELP,
            ),
            LinkFault::NoTarget => (
                "missing_target",
                " has no target, so it turns nothing on".into(),
                TARGET_HELP,
            ),
            LinkFault::UnknownTarget => (
                "bad_target",
                format!("'s target is {value}, which names nothing in the map"),
                TARGET_HELP,
            ),
            LinkFault::UnknownOriginal => (
                "bad_makes",
                format!(" makes {value}, which names no object in the map"),
                "point the object property \"makes\" to the object to copy, or make it a string with that object's name",
            ),
            LinkFault::InertTarget => (
                "bad_target",
                format!("'s target is {value}, which cannot be turned on"),
                TARGET_HELP,
            ),
        };
        Problem::warning(level, code, format_args!("{place}: the {role}{what}"), help)
            .at(link.position)
    };
    let faults = [
        LinkFault::NoLine,
        LinkFault::NoTarget,
        LinkFault::UnknownTarget,
        LinkFault::InertTarget,
        LinkFault::UnknownOriginal,
    ];
    let leads_afar = move |link: &BrokenLink| {
        matches!(
            link.fault,
            LinkFault::UnknownTarget | LinkFault::InertTarget
        ) && link.name.as_ref().is_some_and(|it| level.reaches_afar(it))
    };
    let of_kind = |fault| {
        level
            .remarks
            .broken_links
            .iter()
            .filter(move |it| it.fault == fault && !leads_afar(it))
    };
    faults
        .into_iter()
        .flat_map(|fault| listed(of_kind(fault), word))
        .collect()
}
