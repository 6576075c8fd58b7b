//! A picture of a stretch of a run, which can be played: the terrain, the paths and the bodies,
//! with a key and a scale.

use std::collections::BTreeSet;

use super::Runs;
use super::clip::{Actor, Look, Recorder, Shot};
use super::framing::{CLOSEST, following, round_number};
use super::track::Keyframes;
use crate::game::{Backend, Event, State, TICK};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::Role;
use crate::markup::{Attributes, Markup, numbers, path_data, short};

/// A move of more than this in one tick, in tuned pixels, is a teleport, and breaks the path.
const LONGEST_STEP: f64 = 256.0;

// These keep the page of a huge map or a very long run small. The caption says what is left out.
const MOST_TERRAIN_CORNERS: usize = 20_000;
const MOST_ACTORS: usize = 1500;
const MOST_PATH_POINTS: usize = 12_000;
const MOST_DEATHS: usize = 100;
/// An animation may have this many keys, and `KEYS_A_TICK` more for each tick.
const MOST_KEYS: usize = 4000;
const KEYS_A_TICK: usize = 3;

/// Some points, and whether the last joins the first.
pub(super) type Chain = (Vec<Point>, bool);

pub(crate) struct SceneDrawing<'a> {
    pub runs: &'a Runs,
    pub shot: Shot,
    pub actors: Vec<Actor>,
    /// The tick at which the bodies are shown until it is played.
    pub poster: usize,
    /// The places at which the first two backends part.
    pub rings: Vec<Point>,
    /// For a close-up, the least size of the view that stays on the players.
    pub zoom: Option<Vector>,
    /// The id of an element to draw behind it all.
    pub backdrop: Option<String>,
}

/// As much of a picture as is drawn.
struct Drawn<'a> {
    terrain: Vec<(Role, Vec<Chain>)>,
    actors: &'a [Actor],
    deaths: Vec<(Backend, Point)>,
    is_animated: bool,
    /// What was left out, for the caption.
    omissions: Vec<&'static str>,
}

impl Look {
    fn class(self) -> &'static str {
        match self {
            Self::Thing(role) => role.name(),
            Self::Rope => "rope",
            Self::Player => "body",
        }
    }
}

impl<'a> SceneDrawing<'a> {
    pub fn new(runs: &'a Runs, shot: Shot, actors: Vec<Actor>, poster: usize) -> Self {
        Self {
            runs,
            shot,
            actors,
            poster,
            rings: Vec::new(),
            zoom: None,
            backdrop: None,
        }
    }

    /// A picture whose view follows the players, and is at least `width` times as wide as
    /// `CLOSEST`.
    pub fn close_up(
        runs: &'a Runs,
        mut shot: Shot,
        recorder: &mut Recorder,
        poster: usize,
        width: f64,
    ) -> Self {
        let least = CLOSEST * width * runs.level().scale();
        let windows = shot
            .ticks
            .clone()
            .filter_map(|tick| shot.window(runs, tick, least));
        shot.view = windows.reduce(Rect::union).unwrap_or(shot.view);
        let actors = recorder.record(&shot);
        Self {
            zoom: Some(least),
            ..Self::new(runs, shot, actors, poster)
        }
    }

    pub fn write(&self, html: &mut Markup) {
        let contents = self.contents();
        let near = (self.zoom).and_then(|least| self.shot.window(self.runs, self.poster, least));
        let view = near.unwrap_or(self.shot.view);
        html.element("figure", &[("class", &"picture")], |html| {
            self.drawing(html, &contents, view);
            html.element("figcaption", &[], |html| {
                let (length, width) = (scale_bar(view.size().x), view.size().x);
                let style = format!("width:{}%", short(100.0 * length / width));
                html.words(
                    "div",
                    &[("class", &"scale"), ("style", &style)],
                    format_args!("{} px", short(length)),
                );
                self.key(html, &contents);
                (contents.omissions.iter()).for_each(|it| html.words("span", &[], it));
            });
            if contents.is_animated {
                html.element("div", &[("class", &"controls")], |html| self.controls(html));
            }
        });
    }

    fn contents(&self) -> Drawn<'_> {
        let (mut terrain, mut omissions) = (self.terrain(), Vec::new());
        let chains = terrain.iter().flat_map(|it| &it.1);
        if chains.map(|chain| chain.0.len()).sum::<usize>() > MOST_TERRAIN_CORNERS {
            terrain.clear();
            omissions.push("The terrain is too intricate to draw at this scale.");
        }
        // The players come last, so they are among those that are kept.
        let actors = &self.actors[self.actors.len().saturating_sub(MOST_ACTORS)..];
        if actors.len() < self.actors.len() {
            omissions.push("There are too many things to draw them all.");
        }
        let moving = actors.iter().filter(|actor| !actor.track.is_still());
        let keys: usize = moving.map(|actor| actor.track.keys().len()).sum();
        let most_keys = MOST_KEYS + KEYS_A_TICK * self.shot.ticks.clone().count();
        if keys > most_keys {
            omissions.push("Too much moves here to animate.");
        }
        Drawn {
            is_animated: (1..=most_keys).contains(&keys),
            deaths: self.deaths(),
            terrain,
            actors,
            omissions,
        }
    }

    fn drawing(&self, html: &mut Markup, contents: &Drawn, view: Rect) {
        let view_box = |it: Rect| numbers([it.min.x, it.min.y, it.size().x, it.size().y]);
        let near = self.zoom.unwrap_or(following(self.shot.view, self.runs));
        let attributes: Attributes = &[
            ("viewBox", &view_box(view)),
            ("data-whole", &view_box(self.shot.view)),
            ("data-near", &numbers([near.x, near.y])),
            ("role", &"img"),
            ("aria-label", &"The path of each backend"),
        ];
        html.element("svg", attributes, |svg| {
            for id in self.backdrop.iter().map(|it| format!("#{it}")) {
                svg.leaf("use", &[("href", &id)]);
            }
            for (role, chains) in &contents.terrain {
                for (is_closed, kind) in [(true, "area"), (false, "edge")] {
                    let chains = chains.iter().filter(|it| it.1 == is_closed);
                    path(svg, format!("{role} {kind}"), chains.cloned());
                }
            }
            let first_player = contents
                .actors
                .partition_point(|it| it.look != Look::Player);
            let (things, players) = contents.actors.split_at(first_player);
            (things.iter()).for_each(|it| self.actor(svg, it, contents.is_animated));
            for &backend in &self.shot.backends {
                path(svg, format!("{backend} line"), self.path_of(backend));
            }
            (players.iter()).for_each(|it| self.actor(svg, it, contents.is_animated));
            self.marks(svg, &contents.deaths, view);
        });
    }

    fn controls(&self, html: &mut Markup) {
        html.words("button", &[("type", &"button")], "Play");
        let slider: Attributes = &[
            ("type", &"range"),
            ("min", self.shot.ticks.start()),
            ("max", self.shot.ticks.end()),
            ("value", &self.poster),
            ("aria-label", &"tick"),
            ("autocomplete", &"off"),
        ];
        html.leaf("input", slider);
        html.words(
            "output",
            &[],
            format_args!("tick {}, {:.1} s", self.poster, self.poster as f64 * TICK),
        );
    }

    /// A coordinate to a tenth of a pixel, where tiles are large enough for that to be too fine to see.
    fn rounded(&self, coordinate: f64) -> f64 {
        match self.runs.level().scale() >= 1.0 {
            true => (coordinate * 10.0).round() / 10.0,
            false => coordinate,
        }
    }

    /// The outlines of each role that is in view, cut off just outside it.
    fn terrain(&self) -> Vec<(Role, Vec<Chain>)> {
        let window = self.shot.view.grown(self.shot.view.size().x / 50.0);
        let of_role = |role: Role| {
            let mut chains = Vec::new();
            for outline in self.runs.terrain(self.shot.room).outlines() {
                let points = &outline.points;
                let is_near =
                    || Rect::around(points.iter().copied()).is_some_and(|it| it.touches(window));
                match outline.closed {
                    _ if outline.role != role || !is_near() => {}
                    true => chains.push((geometry::clip_polygon(points, &window.corners()), true)),
                    false => {
                        let edges = outline
                            .edges()
                            .filter_map(|edge| geometry::clip_edge(edge, window));
                        chains.extend(edges.map(|edge| (edge.to_vec(), false)));
                    }
                }
            }
            chains.retain(|chain| !chain.0.is_empty());
            (!chains.is_empty()).then_some((role, chains))
        };
        Role::all()
            .filter(|role| role.is_terrain())
            .filter_map(of_role)
            .collect()
    }

    /// Where a backend's soles go, in a chain for each life and each stay in the room.
    fn path_of(&self, backend: Backend) -> Vec<Chain> {
        let (runs, scale) = (self.runs, self.runs.level().scale());
        let is_shown = |tick: &usize| {
            *tick <= runs.last_tick(&[backend]) && self.shot.shows(runs, backend, *tick)
        };
        let ticks = Vec::from_iter(self.shot.ticks.clone().filter(is_shown));
        let stride = ticks.len().div_ceil(MOST_PATH_POINTS).max(1);
        let goes_on = |&tick: &usize, &next: &usize| {
            let [a, b] = [tick, next].map(|it| runs.player(backend, it));
            let is_near = (a.position - b.position).norm() < LONGEST_STEP * scale;
            next == tick + 1 && a.state != State::Dead && is_near
        };
        let lives = ticks.chunk_by(goes_on).filter(|life| life.len() > stride);
        let chain = |life: &[usize]| {
            let mut track =
                Keyframes::new([(0.3 * scale).max(self.shot.view.size().x / 10_000.0); 2]);
            for &tick in life.iter().step_by(stride) {
                let soles = runs.player(backend, tick).position;
                track.push(tick, soles.map(|it| self.rounded(it)).into());
            }
            let keys = track.keys().iter();
            (keys.map(|key| Point::from(key.1)).collect(), false)
        };
        lives.map(chain).collect()
    }

    fn actor(&self, svg: &mut Markup, actor: &Actor, is_animated: bool) {
        let class = match actor.backend {
            Some(backend) => format!("{} {backend} own", actor.look.class()),
            None => format!("{} area", actor.look.class()),
        };
        let [x, y, turn, stretch] = actor.track.at(self.poster).map(short);
        let transform = format!("translate({x} {y})rotate({turn})scale({stretch} 1)");
        let keys = actor.track.keys().iter();
        let track = numbers(keys.flat_map(|&(tick, [x, y, turn, stretch])| {
            [tick as f64, self.rounded(x), self.rounded(y), turn, stretch]
        }));
        let data = path_data(actor.outlines.iter().cloned());
        let attributes: Attributes = &[
            ("class", &class),
            ("d", &data),
            ("transform", &transform),
            ("data-track", &track),
        ];
        // The view follows the first player, so that one needs a track even if it stands still.
        let has_track = is_animated && (actor.look == Look::Player || !actor.track.is_still());
        svg.leaf("path", &attributes[..3 + usize::from(has_track)]);
    }

    fn deaths(&self) -> Vec<(Backend, Point)> {
        let of_backend = |&backend: &Backend| {
            let outcomes = self.runs.outcomes[backend as usize].iter();
            let deaths = outcomes.filter(move |(tick, event)| {
                *event == Event::Died && self.shot.shows(self.runs, backend, *tick)
            });
            let places =
                deaths.map(move |(tick, _)| (backend, self.runs.player(backend, *tick).position));
            places.take(MOST_DEATHS)
        };
        self.shot.backends.iter().flat_map(of_backend).collect()
    }

    /// A ring at each parting and a cross at each death, of a size that suits the view.
    fn marks(&self, svg: &mut Markup, deaths: &[(Backend, Point)], view: Rect) {
        let radius = view.size().x / 60.0;
        for ring in &self.rings {
            let [x, y, radius] = [ring.x, ring.y, radius].map(short);
            svg.leaf(
                "circle",
                &[
                    ("class", &"parting"),
                    ("cx", &x),
                    ("cy", &y),
                    ("r", &radius),
                ],
            );
        }
        for (backend, at) in deaths {
            let [a, b, c, d] = Rect { min: *at, max: *at }.grown(radius).corners();
            path(
                svg,
                format!("{backend} death"),
                [(vec![a, c], false), (vec![b, d], false)],
            );
        }
    }

    /// Each backend's entry is also a switch, by which the style sheet hides that backend.
    fn key(&self, html: &mut Markup, contents: &Drawn) {
        for backend in &self.shot.backends {
            html.element("label", &[], |html| {
                html.leaf(
                    "input",
                    &[("type", &"checkbox"), ("name", backend), ("checked", &"")],
                );
                html.key_entry(backend, backend);
            });
        }
        let things = contents.actors.iter().filter_map(|actor| match actor.look {
            Look::Thing(role) => Some(role),
            Look::Rope | Look::Player => None,
        });
        let roles: BTreeSet<Role> = contents
            .terrain
            .iter()
            .map(|it| it.0)
            .chain(things)
            .collect();
        for role in roles {
            html.key_entry(format_args!("{role} area"), role.name().replace('_', " "));
        }
        if let ([a, b, ..], [_, ..]) = (&self.shot.backends[..], &self.rings[..]) {
            html.key_entry("parting", format_args!("{a} and {b} part"));
        }
        if !contents.deaths.is_empty() {
            html.key_entry("death", "a death");
        }
    }
}

/// The length of the bar under a view of this width.
fn scale_bar(width: f64) -> f64 {
    round_number(width / 3.0)
}

pub(super) fn path(svg: &mut Markup, class: String, chains: impl IntoIterator<Item = Chain>) {
    let data = path_data(chains);
    if !data.is_empty() {
        svg.leaf("path", &[("class", &class), ("d", &data)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_thing_in_a_key_has_a_colour_of_its_own() {
        let shown = Role::all().filter(|it| it.is_terrain() || it.is_thing());
        let mut tints = BTreeSet::new();
        for role in shown {
            let rule = include_str!("page.css").split_once(&format!("\n.{role} {{ --tint: "));
            assert!(rule.is_some_and(|it| tints.insert(&it.1[..7])), "{role}");
        }
    }
}
