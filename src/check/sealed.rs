//! Proves that a thing is walled off from the spawn.
//!
//! Every doubt counts as open: movers, gates, crates, breakables, one-ways, hazards and open lines
//! wall off nothing, a gap counts however narrow it is, a thing is everywhere that it can move to,
//! and a copy can be anywhere.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::Game;
use crate::geometry::{self, Point, Rect, RectIndex, Vector};
use crate::map::{Act, Thing};

/// The boundaries of the connected stretches of open space, each edge with its space's number.
struct Spaces {
    edges: RectIndex<(usize, [Point; 2])>,
    /// A height above them all.
    top: f64,
}

impl Spaces {
    fn new(game: &Game) -> Self {
        let (world, mut edges) = (world(game), Vec::new());
        for (space, rings) in game.lasting_terrain().open_spaces(world).iter().enumerate() {
            for edge in rings.iter().flat_map(|ring| geometry::edges(ring, true)) {
                edges.extend(Rect::around(edge).map(|rect| (rect, (space, edge))));
            }
        }
        Self {
            edges: edges.into_iter().collect(),
            top: world.min.y,
        }
    }

    /// The space that holds a point: the one whose boundary a ray upwards crosses an odd number of times.
    fn at(&self, point: Point) -> Option<usize> {
        let ray = Rect::around([point, Point::new(point.x, self.top)])?;
        let mut odd = BTreeSet::new();
        for &(space, [a, b]) in self.edges.touching(ray) {
            let crosses = (a.x > point.x) != (b.x > point.x)
                && point.y > a.y + (point.x - a.x) / (b.x - a.x) * (b.y - a.y);
            if crosses && !odd.remove(&space) {
                odd.insert(space);
            }
        }
        odd.pop_first()
    }

    fn touching(&self, rect: Rect) -> BTreeSet<usize> {
        let edges = self.edges.touching(rect);
        let edges = edges.filter(|(_, edge)| geometry::clip_edge(*edge, rect).is_some());
        edges
            .map(|edge| edge.0)
            .chain(self.at(rect.centre()))
            .collect()
    }
}

/// Whether the search tries to touch a thing, besides the exits.
pub(super) fn is_sought(thing: &Thing) -> bool {
    thing.parts.is_pickup() || thing.parts.act == Act::Save
}

/// For each of the level's things, whether open space may join it to the player. The result is only
/// meaningful for exits and for what [is sought](is_sought).
pub(super) fn open_things(game: &Game) -> Vec<bool> {
    let (things, body, spaces) = (&game.level().things, game.player().size, Spaces::new(game));
    let leads_out = |it: &Thing| !it.is_in_play && matches!(it.parts.act, Act::Win | Act::Save);
    if things.originals().iter().any(leads_out) {
        return vec![true; things.len()];
    }
    // The corners of the body's box reach past its round feet, and a body can sink a little.
    let overreach = body.x / 2.0;
    let mut things_in = BTreeMap::<usize, Vec<usize>>::new();
    for index in things.indices(|it| is_sought(it) || it.parts.act == Act::Win) {
        for space in spaces.touching(reach(game, index).grown(overreach)) {
            things_in.entry(space).or_default().push(index);
        }
    }

    let mut open = vec![false; things.len()];
    let mut starts = vec![game.player().position];
    while let Some(soles) = starts.pop() {
        let middle = soles - Vector::y() * body.y / 2.0;
        let Some(space) = spaces.at(middle) else {
            // There is no telling where a body that starts in rock comes out.
            return vec![true; things.len()];
        };
        for index in things_in.remove(&space).unwrap_or_default() {
            let thing = things.original(index);
            // A checkpoint that reaches through a wall can put the player down on its far side.
            if !std::mem::replace(&mut open[index], true) && thing.parts.act == Act::Save {
                if thing.is_driven() {
                    // There is no telling where one that moves will be by then.
                    return vec![true; things.len()];
                }
                let mut respawned = game.clone();
                respawned.spawn_at(things.bounds(index).foot());
                starts.push(respawned.player().position);
            }
        }
    }
    open
}

/// All the room that a thing can take up, in map pixels.
fn reach(game: &Game, thing: usize) -> Rect {
    game.reach_of(thing).scaled(game.level().scale())
}

/// All that the player can move in and come back from: between the map's sides, from
/// above the highest thing, since the top is open, down to the lowest.
fn world(game: &Game) -> Rect {
    let level = game.level();
    let outlines = game.terrain().outlines().iter();
    let corners = outlines.flat_map(|outline| outline.points.iter().copied());
    let terrain = Rect::around(corners.chain([game.player().position]));
    let all = (0..level.things.len())
        .map(|thing| reach(game, thing))
        .chain(terrain)
        .fold(level.bounds(), Rect::union);
    Rect {
        min: Point::new(level.bounds().min.x, all.min.y - 2.0 * game.player().size.y),
        max: Point::new(level.bounds().max.x, all.max.y),
    }
}
