//! Things that cannot do their job: a path or a target leads nowhere, or a wind has no push.

use std::collections::BTreeSet;

use super::{Problem, listed};
use crate::geometry::Vector;
use crate::map::{Body, BrokenLink, Level, LinkFault};

const PATH_HELP: &str = "draw a polyline, and point the object property \"path\" to it";
const TARGET_HELP: &str = "point the object property \"target\" to a gate, a wind, or something with a path or a spin; or make it a string with the name of several";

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
            LinkFault::UnknownTarget | LinkFault::UnknownOriginal => (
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
    let of_kind = |fault| {
        level
            .remarks
            .broken_links
            .iter()
            .filter(move |it| it.fault == fault)
    };
    faults
        .into_iter()
        .flat_map(|fault| listed(of_kind(fault), word))
        .collect()
}

pub(super) fn idle_things(level: &Level) -> Vec<Problem> {
    let things = &level.things;
    let switched: BTreeSet<_> = level.circuits.iter().flatten().collect();
    let mut pathless = things.indices(|it| it.parts.is_mover() && !it.is_driven());
    let mut shut = (things.indices(|it| it.parts.opens)).filter(|it| !switched.contains(it));
    let mut calm = things.indices(|it| it.parts.body == Body::Wind(Vector::zeros()));
    // ROLE in the words stands for the thing's own.
    let find = |code, idle: &mut dyn Iterator<Item = usize>, what: &str, help: &str| {
        listed(idle, |index| {
            let thing = level.thing(index);
            let [what, help] = [what, help].map(|it| it.replace("ROLE", thing.role.name()));
            let what = format!("{}: {what}", level.place_of(&thing));
            Problem::warning(level, code, what, help).at(thing.bounds.centre())
        })
    };
    [
        find(
            "mover_without_path",
            &mut pathless,
            "the ROLE has no path that names a polyline or polygon, so it stands still",
            "draw a polyline, and give the ROLE an object property \"path\" that points to it",
        ),
        find(
            "gate_without_switch",
            &mut shut,
            "nothing opens the ROLE",
            "add a lever, a plate or a key, with a property \"target\" that names the ROLE",
        ),
        find(
            "wind_without_push",
            &mut calm,
            "the ROLE has no push, so it does nothing",
            "give it a float property \"push_x\" or \"push_y\", in px/s²; up is negative",
        ),
    ]
    .concat()
}
