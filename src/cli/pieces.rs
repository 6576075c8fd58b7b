//! The table of `surefoot run --pieces`: each thing that can move or vanish in each tick, as CSV.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::trace::rounded;
use crate::game::{Entity, Game, Piece};
use crate::geometry::Point;
use crate::map::Thing;

pub(super) const HEADER: &str = "tick,id,x,y,angle";

/// Writes this tick's rows: in the map's order, and then for the made things and the shots.
pub(super) fn write_rows(out: &mut dyn Write, game: &Game) -> io::Result<()> {
    let (things, pieces) = (&game.level().things, game.pieces());
    let mut rows = BTreeMap::new();
    let targets = game.level().circuits.iter().flatten().copied();
    for index in things.indices(|it| it.parts.can_end()).chain(targets) {
        rows.insert(Entity::from(index), (things.bounds(index).centre(), 0.0));
    }
    for body in pieces.chunk_by(|a, b| a.entity == b.entity) {
        let thing = game.level().thing(body[0].thing);
        rows.insert(body[0].entity, middle_and_angle(body, &thing));
    }
    rows.retain(|&entity, _| game.is_present(entity));
    rows.extend(
        game.shots()
            .iter()
            .map(|it| (it.entity, (it.place.centre(), 0.0))),
    );
    for (entity, (middle, angle)) in rows {
        let id = match entity.is_made() {
            true => entity.number(),
            false => things.original(entity.number()).id as usize,
        };
        let [x, y, angle] = [middle.x, middle.y, angle].map(rounded);
        writeln!(out, "{},{id},{x:.4},{y:.4},{angle:.4}", game.tick())?;
    }
    Ok(())
}

/// A thing's middle, and its turn in degrees. A bridge's are those of its middle plank, or
/// halfway between its middle two.
fn middle_and_angle(pieces: &[Piece], thing: &Thing) -> (Point, f64) {
    let pair = [&pieces[(pieces.len() - 1) / 2], &pieces[pieces.len() / 2]];
    let about = thing.spin.map(|spin| spin.about);
    let [a, b] = pair.map(|piece| piece.motion * about.unwrap_or(piece.rest.centre()));
    let turn = pair[0].motion.rotation.complex() + pair[1].motion.rotation.complex();
    let angle = libm::atan2(turn.im, turn.re).to_degrees();
    (nalgebra::center(&a, &b), angle)
}
