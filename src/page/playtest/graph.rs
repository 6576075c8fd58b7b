//! A level's rooms and locks as a graph that fits a phone: the rooms one under another with what
//! they hold, the passages as arcs on the left, and each switch joined to its target on the right.

use std::collections::{BTreeMap, BTreeSet};

use crate::check::Playtest;
use crate::check::layout::Address;
use crate::geometry::{Point, Rect};
use crate::map::{Act, Destination};
use crate::markup::{Markup, path_data, short};

/// In the units of its `viewBox`, which is 360 wide.
const ROW: f64 = 20.0;
const SIDES: [f64; 2] = [44.0, 316.0];
const WIDEST_ARC: f64 = 52.0;

/// The most switches of a room that are shown, and the most characters in a row.
const MOST_SWITCHES: usize = 12;
const MOST_LETTERS: usize = 42;

pub(super) fn write(html: &mut Markup, playtest: &Playtest) {
    let layout = &playtest.layout;
    let switches = layout.those(|it| it.is_in_play && (it.circuit.is_some() || it.gives.is_some()));
    let switches = switches
        .chunk_by(|a, b| a.0 == b.0)
        .flat_map(|it| it.iter().take(MOST_SWITCHES));
    let (mut things, mut wires) = (BTreeSet::<Address>::new(), Vec::new());
    for &switch in switches {
        // A gate of several tiles is several things, so the first in each room stands for the rest.
        let mut targets = layout.targets_of(switch);
        targets.dedup_by_key(|it| it.0);
        things.extend(targets.iter().chain([&switch]));
        wires.extend(targets.into_iter().map(|it| (switch, it)));
    }
    if things.is_empty() && layout.rooms.len() == 1 {
        return;
    }
    let mut exits = layout.those(|it| it.parts.act == Act::Win);
    exits.dedup_by_key(|it| it.0);
    things.extend(exits);

    let (mut svg, mut y) = (Markup::default(), ROW / 4.0);
    let (mut heads, mut rows) = (Vec::new(), BTreeMap::new());
    for room in 0..layout.rooms.len() {
        let own = things.range((room, 0)..(room + 1, 0));
        let frame = Rect::new(
            SIDES[0],
            y,
            SIDES[1] - SIDES[0],
            ROW * (own.clone().count() + 1) as f64,
        );
        svg.leaf(
            "path",
            &[
                ("class", &"box"),
                ("d", &path_data([(frame.corners(), true)])),
            ],
        );
        let unreached = if playtest.answers.unvisited.contains(&room) {
            " (never reached)"
        } else {
            ""
        };
        heads.push(row(
            &mut svg,
            &mut y,
            "left room",
            playtest.room_name(room) + unreached,
        ));
        own.for_each(|&it| _ = rows.insert(it, row(&mut svg, &mut y, "left", words(playtest, it))));
        y += ROW / 2.0;
    }
    for (from, to) in passages(playtest) {
        arc(
            &mut svg,
            "passage",
            SIDES[0],
            -1.0,
            [heads[from], heads[to]],
        );
    }
    (wires.iter())
        .for_each(|(from, to)| arc(&mut svg, "wire", SIDES[1], 1.0, [rows[from], rows[to]]));

    html.words("h3", &[], "Rooms and locks");
    html.element("figure", &[("class", &"narrow")], |html| {
        html.element("svg", &[("viewBox", &format!("0 0 360 {y}"))], |it| {
            it.append(svg)
        });
        html.element("figcaption", &[], |html| {
            html.key_entry("passage", "leads to");
            html.key_entry("wire", "turns on");
            html.words(
                "span",
                &[],
                "A number is the step at which a thing is needed.",
            );
        });
    });
}

/// Writes a row, and gives the height of its middle.
fn row(svg: &mut Markup, y: &mut f64, class: &str, words: String) -> f64 {
    *y += ROW;
    let cut = words
        .char_indices()
        .nth(MOST_LETTERS)
        .map(|it| format!("{}…", &words[..it.0]));
    svg.words(
        "text",
        &[
            ("class", &class),
            ("x", &(SIDES[0] + 6.0)),
            ("y", &(*y - 6.0)),
        ],
        cut.unwrap_or(words),
    );
    *y - ROW / 2.0
}

fn words(playtest: &Playtest, thing: Address) -> String {
    let skips = &playtest.answers.skips;
    let step = skips.order().iter().position(|it| it.contains(&thing));
    let is_skipped = skips.skippable.iter().any(|it| it.0 == thing);
    let label = playtest
        .layout
        .original(thing)
        .gives
        .as_ref()
        .map_or(playtest.label(thing), |it| format!("gives {it}"));
    match step {
        Some(step) => format!("{}. {label}", step + 1),
        None if is_skipped => format!("optional: {label}"),
        None => label,
    }
}

/// From each room to each other that a door or an edge of its leads to.
fn passages(playtest: &Playtest) -> BTreeSet<(usize, usize)> {
    let rooms = playtest.layout.rooms.iter().enumerate();
    let all = rooms.flat_map(|(from, room)| {
        let doors = room
            .things
            .originals()
            .iter()
            .filter_map(|it| Destination::of(it.to.as_ref()?).map(room));
        let maps = doors.chain(room.ways.neighbours.iter().map(|it| it.map.clone()));
        maps.filter_map(move |it| Some((from, playtest.layout.number_at(&it)?)))
    });
    all.filter(|it| it.0 != it.1).collect()
}

/// An arc out from one side of the rooms and back, with a tip at its end. A longer one goes further out.
fn arc(svg: &mut Markup, class: &str, side: f64, way: f64, [from, to]: [f64; 2]) {
    let span = (to - from).abs();
    let out = short(side + way * (12.0 + (WIDEST_ARC - 12.0) * span / (span + 6.0 * ROW)));
    svg.leaf(
        "path",
        &[
            ("class", &class),
            (
                "d",
                &format!("M{side} {from}C{out} {from} {out} {to} {side} {to}"),
            ),
        ],
    );
    let tip =
        [(0.0, 0.0), (7.0, -4.0), (7.0, 4.0)].map(|(x, y)| Point::new(side + way * x, to + y));
    svg.leaf(
        "path",
        &[
            ("class", &format!("tip {class}")),
            ("d", &path_data([(tip, true)])),
        ],
    );
}
