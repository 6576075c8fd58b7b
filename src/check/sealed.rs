//! Proves that a thing is walled off from the spawn.
//!
//! Every doubt counts as open: movers, crates, one-ways, hazards and open lines wall off
//! nothing, and a gap counts however narrow it is.

use crate::game::Game;
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::Role;
use crate::physics::Kind;

/// A connected stretch of open space: its outline, then the islands in it.
type Space = Vec<Vec<Point>>;

/// For each of the level's things, whether any open space may join it to the player.
pub(super) fn open_things(game: &Game) -> Vec<bool> {
    let (things, body) = (game.level().things(), game.player().size);
    let spaces = game.terrain().open_spaces(world(game));
    let middle = |soles: Point| soles - Vector::y() * body.y / 2.0;
    // The corners of the body's box reach past its round feet, and a body can sink a little.
    let overreach = body.x / 2.0;

    let mut open = vec![false; things.len()];
    let mut visited = vec![false; spaces.len()];
    let mut starts = vec![game.player().position];
    while let Some(soles) = starts.pop() {
        let holds_body = |space: &Space| holds(space, middle(soles));
        let found = spaces
            .iter()
            .position(holds_body)
            .filter(|_| !game.is_in_rock(soles));
        let Some(index) = found else {
            // There is no telling where a body that starts in rock comes out.
            return vec![true; things.len()];
        };
        if std::mem::replace(&mut visited[index], true) {
            continue;
        }
        let edges = spaces[index]
            .iter()
            .flat_map(|ring| geometry::edges(ring, true));
        let edges: Vec<_> = edges.collect();
        for (thing, open) in things.iter().zip(&mut open).filter(|(_, open)| !**open) {
            let reach = thing.bounds.grown(overreach);
            *open = holds(&spaces[index], reach.centre())
                || edges
                    .iter()
                    .any(|&edge| geometry::clip_edge(edge, reach).is_some());
            // A checkpoint that reaches through a wall puts the player down on its far side.
            if *open && thing.role == Role::Checkpoint {
                starts.push(thing.bounds.foot());
            }
        }
    }
    open
}

fn holds(space: &Space, point: Point) -> bool {
    space
        .iter()
        .filter(|ring| geometry::encloses(ring, point))
        .count()
        % 2
        == 1
}

/// All that the player can move in and come back from: between the map's sides, from
/// above the highest thing, since the top is open, down to the lowest.
fn world(game: &Game) -> Rect {
    let (level, scenery) = (game.level(), game.scenery());
    let outlines = game.terrain().outlines().iter();
    let corners = outlines.flat_map(|outline| outline.points.iter().copied());
    let terrain = Rect::around(corners.chain([game.player().position]));
    let things = level.things().iter().map(|thing| thing.bounds);
    let sweeps = scenery.parts.iter().filter_map(|part| match &part.kind {
        Kind::Mover(route) => Some(route.sweep(part.rest).scaled(scenery.scale)),
        _ => None,
    });
    let all = things
        .chain(sweeps)
        .chain(terrain)
        .fold(level.bounds(), Rect::union);
    Rect {
        min: Point::new(level.bounds().min.x, all.min.y - 2.0 * game.player().size.y),
        max: Point::new(level.bounds().max.x, all.max.y),
    }
}
