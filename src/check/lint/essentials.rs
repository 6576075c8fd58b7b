//! What every level needs: ground, one spawn in the open, and an exit.

use super::{Problem, listed};
use crate::check::prospects::exits;
use crate::check::shell_word;
use crate::geometry::{self, Point, Rect, Vector};
use crate::guess::{Choice, Guess, ground_likeness};
use crate::map::{Layer, LayerContent, Level, LoadOptions, Role, Shape, Thing};
use crate::project::MANIFEST;
use crate::terrain::Terrain;
use crate::tuning::Tuning;

pub(super) fn collision(level: &Level, terrain: &Terrain) -> Option<Problem> {
    let mut roles = terrain.outlines().iter().map(|outline| outline.role);
    if roles.any(|role| matches!(role, Role::Solid | Role::OneWay)) {
        return bare_ground(level);
    }
    let is_candidate = |layer: &&Layer| !matches!(layer.content, LayerContent::Image { .. });
    let layers = level.layers.iter().filter(is_candidate);
    let names: Vec<_> = layers.map(|layer| format!("{:?}", layer.name)).collect();
    let what = match names.is_empty() {
        true => "nothing is solid: the map has no tile or object layer".to_owned(),
        false => format!("nothing is solid; the layers are {}", names.join(", ")),
    };
    let word = if level.has_footing() {
        Problem::warning
    } else {
        Problem::error
    };
    let flags = guessed_flags(level);
    if flags.is_empty() {
        let help = "use --role NAME=solid for the layer to walk on, name it \"Solid\", or give its tiles collision shapes";
        return Some(word(level, "no_collision", what, help));
    }
    let what = format!("{what}; try {}", flags.join(" "));
    Some(word(level, "no_collision", what, &adopt_hint(level)))
}

/// The `--role` flags for what seems to be the ground.
fn guessed_flags(level: &Level) -> Vec<String> {
    let options = LoadOptions {
        roles: level.source.roles.clone(),
        storage: level.source.storage.clone(),
        ..LoadOptions::default()
    };
    let guess = Guess::of_roles(&level.source.path, &options).unwrap_or_default();
    let ground = guess.roles.iter().filter(|it| it.shapes_ground());
    let flag = |it: &Choice| format!("--role {}", shell_word(&format!("{}={}", it.word, it.role)));
    ground.map(flag).collect()
}

fn adopt_hint(level: &Level) -> String {
    let map = shell_word(&level.source.path.to_string_lossy());
    format!(
        "`surefoot adopt {map}` works out the ground and the rest, and keeps it in a {MANIFEST}"
    )
}

/// Warns if most cells of the likely ground layer have no shapes. That happens in a map made for an
/// engine that collides by layer, where only a few tiles happen to have shapes.
fn bare_ground(level: &Level) -> Option<Problem> {
    let is_footing = |shape: &Shape| matches!(shape.role, Role::Solid | Role::OneWay);
    let mut stamps = level.colliding_layers().flat_map(|tiles| &tiles.stamps);
    let is_deliberate = stamps
        .any(|stamp| stamp.has_role && stamp.shapes.iter().any(|shape| shape.role == Role::Solid));
    if is_deliberate || level.loose.iter().any(is_footing) {
        return None;
    }
    let (_, layer) = level
        .layers
        .iter()
        .filter_map(|layer| Some((ground_likeness(&layer.name)?, layer)))
        .min_by_key(|found| found.0)?;
    let tiles = layer.tiles()?;
    let bare = tiles
        .grid
        .cells()
        .filter(|cell| tiles.stamp(cell.2).is_bare())
        .count();
    let shaped = level
        .placed_shapes()
        .filter(|(shape, _)| is_footing(shape))
        .take(bare)
        .count();
    (shaped < bare).then(|| {
        let flag = shell_word(&format!("{}=solid", layer.name));
        let what = format!("layer {:?}: {bare} of its cells have no collision shapes, which is most; try --role {flag}", layer.name);
        Problem::warning(level, "little_collision", what, format!("or give the layer the class \"solid\", so that each tile without shapes fills its cell; {}", adopt_hint(level)))
    })
}

pub(super) fn spawn(level: &Level, terrain: &Terrain, tuning: &Tuning) -> Vec<Problem> {
    let Some(&(soles, origin)) = level.remarks.spawns.first() else {
        let what = "there is no spawn, so the player starts on the leftmost open ground";
        return vec![Problem::warning(
            level,
            "no_spawn",
            what,
            "add a point object named \"spawn\"",
        )];
    };
    let place = level.describe(origin);
    let mut problems = listed(&level.remarks.spawns[1..], |&(unused, origin)| {
        let what = format!(
            "{}: this spawn is not used; the player starts at {place}",
            level.describe(origin)
        );
        Problem::warning(level, "extra_spawn", what, "delete all spawns but one").at(unused)
    });
    // Soles a little under the surface are how a point is usually placed, and do no harm.
    let height = tuning.body_height * level.scale();
    let knees_to_chin = [0.25, 0.5, 0.75].map(|share| soles - Vector::y() * height * share);
    let bounds = level.bounds();
    let fault = if knees_to_chin
        .into_iter()
        .any(|point| is_in_rock(terrain, point))
    {
        Some(("spawn_in_rock", "the spawn is inside solid rock"))
    } else if soles.x < bounds.min.x || soles.x > bounds.max.x || soles.y > bounds.max.y {
        Some(("spawn_outside", "the spawn is outside the map"))
    } else {
        None
    };
    problems.extend(fault.map(|(code, what)| {
        let help = "move it into the open; it marks the player's soles";
        Problem::error(level, code, format_args!("{place}: {what}"), help).at(soles)
    }));
    problems
}

/// A spawn from which the player can only fall out of the map.
pub(super) fn fall(level: &Level, terrain: &Terrain, tuning: &Tuning) -> Option<Problem> {
    let &(soles, origin) = level.remarks.spawns.first()?;
    let bounds = level.bounds();
    let size = Vector::new(tuning.body_width, tuning.body_height) * level.scale();
    let corner = soles - Vector::new(size.x / 2.0, size.y);
    let shaft = Rect::new(
        corner.x,
        corner.y,
        size.x,
        (bounds.max.y - corner.y).max(0.0),
    );
    let floors = terrain
        .outlines()
        .iter()
        .filter(|it| it.role != Role::Hazard);
    let mut edges = floors.flat_map(|outline| outline.edges());
    let holds = |thing: &Thing| {
        let holds = |role: Role| {
            let parts = role.parts();
            role.is_footing() || role == Role::Ladder || parts.is_solid() || parts.is_field()
        };
        thing.shapes.iter().any(|shape| holds(shape.role))
    };
    let things = &level.things;
    let catches = |it| things.original(it).is_driven() || things.bounds(it).touches(shaft);
    let falls = (bounds.min.x..=bounds.max.x).contains(&soles.x)
        && soles.y <= bounds.max.y
        && !edges.any(|edge| geometry::clip_edge(edge, shaft).is_some())
        && !things.indices(holds).any(catches);
    falls.then(|| {
        let what = format!(
            "{}: nothing is under the spawn, so the player falls out of the map",
            level.describe(origin)
        );
        let help = format!(
            "move it over ground. If the ground there is not solid yet, {}",
            adopt_hint(level)
        );
        Problem::warning(level, "spawn_over_nothing", what, &help).at(soles)
    })
}

fn is_in_rock(terrain: &Terrain, point: Point) -> bool {
    let solid = terrain
        .outlines()
        .iter()
        .filter(|outline| outline.role == Role::Solid && outline.closed);
    solid
        .filter(|outline| geometry::encloses(&outline.points, point))
        .count()
        % 2
        == 1
}

pub(super) fn exit(level: &Level) -> Option<Problem> {
    let lacks = exits(level).next().is_none();
    let what = "there is no exit, so the level cannot be won";
    lacks.then(|| Problem::warning(level, "no_exit", what, "add an object of class \"exit\""))
}
