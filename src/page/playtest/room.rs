//! A room's own picture, with the reach, the route in the colours of its difficulty, and the findings.

use std::collections::BTreeMap;

use super::{chart, class_of, message_of};
use crate::check::{Overlay, Playtest, Problem};
use crate::geometry::Point;
use crate::map::{Level, Role, Spot, Thing};
use crate::markup::{Markup, numbers, short};
use crate::page::picture::{Chain, path};

/// The least and the most size at which a tile is shown, in CSS pixels. A long room scrolls.
const SHOWN_TILE: [f64; 2] = [12.0, 40.0];

/// Past this many corners, the outlines and things of a room are left out.
const MOST_CORNERS: usize = 50_000;

const MOST_LABELS: usize = 200;

/// Each of the level's findings has its number.
pub(super) fn write(
    html: &mut Markup,
    playtest: &Playtest,
    room: usize,
    backdrop: &str,
    findings: &[(usize, &Problem)],
) {
    let (level, overlay) = (&playtest.layout.rooms[room], Overlay::of(playtest, room));
    let tile = level.tile_size().y;
    let view = level.bounds().grown(tile);
    let [least, most] = SHOWN_TILE.map(|it| (view.size().x / tile * it).round());
    let size = format!("min-width:{least}px;max-width:{most}px");
    let view_box = numbers([view.min.x, view.min.y, view.size().x, view.size().y]);
    let is_won = playtest.ticks().is_some();
    let line = |points: &[[f64; 2]]| {
        (
            Vec::from_iter(points.iter().copied().map(Point::from)),
            false,
        )
    };
    html.words("h3", &[], playtest.room_name(room));
    html.element("figure", &[], |html| {
        html.element("div", &[("class", &"scroll")], |html| {
            html.element(
                "svg",
                &[
                    ("viewBox", &view_box),
                    ("style", &size),
                    ("font-size", &short(tile)),
                ],
                |svg| {
                    svg.leaf("use", &[("href", &format!("#{backdrop}"))]);
                    shapes(playtest, room)
                        .into_iter()
                        .for_each(|(class, chains)| path(svg, class, chains));
                    path(
                        svg,
                        "way reach".into(),
                        overlay.reach.iter().map(|it| line(it)),
                    );
                    labels(svg, level);
                    let trail = playtest.lines_in(room, playtest.trail()).into_iter();
                    path(
                        svg,
                        format!("way {}", if is_won { "route" } else { "miss" }),
                        trail.map(|it| (it, false)),
                    );
                    for stretch in &overlay.stretches {
                        svg.element("g", &[], |svg| {
                            svg.words(
                                "title",
                                &[],
                                format_args!("{:.0}% of tries survive", 100.0 * stretch.share),
                            );
                            path(
                                svg,
                                format!("way {}", stretch.grade),
                                [line(&stretch.points)],
                            );
                        });
                    }
                    for (number, finding) in
                        findings.iter().filter(|it| *it.1.room == level.source.path)
                    {
                        (finding.position.iter())
                            .for_each(|&at| ring(svg, *number, finding, at, tile));
                    }
                },
            );
        });
        html.element("figcaption", &[], |html| {
            if !overlay.reach.is_empty() {
                html.key_entry("way reach", "stood on");
            }
            match is_won {
                true if overlay.stretches.is_empty() => html.key_entry("way route", "the route"),
                true => chart::key(html),
                false => html.key_entry("way miss", "the nearest miss"),
            }
        });
    });
}

/// The terrain, and the things that have no art of their own, by their classes.
fn shapes(playtest: &Playtest, room: usize) -> BTreeMap<String, Vec<Chain>> {
    let game = playtest
        .start
        .started_in(&playtest.layout.rooms[room].source.path);
    let (level, mut all) = (game.level(), BTreeMap::<_, Vec<Chain>>::new());
    let mut add = |role: Role, is_filled: bool, chain: Chain| {
        let kind = if is_filled && chain.1 { "area" } else { "edge" };
        all.entry(format!("{role} {kind}")).or_default().push(chain);
    };
    for outline in game.terrain().outlines() {
        add(
            outline.role,
            level.art.pictures.is_empty(),
            (outline.points.clone(), outline.closed),
        );
    }
    for (_, thing) in level
        .things
        .those(|it| it.is_in_play && it.sprite.is_none())
        .take(MOST_CORNERS)
    {
        (thing.shapes.iter())
            .for_each(|it| add(thing.role, true, (it.points.clone(), it.is_closed())));
    }
    let corners: usize = all.values().flatten().map(|it| it.0.len()).sum();
    all.retain(|_, _| corners <= MOST_CORNERS);
    all
}

/// Names the objects that have no art of their own.
fn labels(svg: &mut Markup, level: &Level) {
    let is_bare = |it: &Thing| it.is_in_play && it.sprite.is_none() && !it.role.is_terrain();
    let objects = level
        .things
        .those(is_bare)
        .filter(|it| !matches!(it.1.spot, Some(Spot::Cell(..))));
    for (_, thing) in objects.take(MOST_LABELS) {
        let [x, y] = [
            thing.bounds.centre().x,
            thing.bounds.min.y - level.tile_size().y / 8.0,
        ]
        .map(short);
        svg.words(
            "text",
            &[("class", &"role"), ("x", &x), ("y", &y)],
            thing.role,
        );
    }
}

fn ring(svg: &mut Markup, number: usize, finding: &Problem, at: Point, tile: f64) {
    svg.element("a", &[("href", &format!("#finding{number}"))], |svg| {
        svg.words("title", &[], message_of(finding));
        let (class, [x, y]) = (
            format!("ring {}", class_of(finding.severity)),
            [at.x, at.y].map(short),
        );
        svg.leaf(
            "circle",
            &[
                ("class", &class),
                ("cx", &x),
                ("cy", &y),
                ("r", &short(0.9 * tile)),
            ],
        );
        svg.words(
            "text",
            &[
                ("class", &"number"),
                ("x", &x),
                ("y", &short(at.y + 0.35 * tile)),
            ],
            number,
        );
    });
}
