//! Finds the floors from which a walker could reach a pressure plate. Walkers on them stay awake.

use std::collections::BTreeSet;

use super::level_state::LevelState;
use super::piece_ref::PieceRef;
use super::prepared::Filing;
use super::slab::Slab;
use crate::geometry::{Point, Rect, RectIndex, Vector};
use crate::map::{Cue, Role};

/// Two floors this near to each other count as one, in px. It is more than a walker steps up or down.
const STEP: f64 = 16.0;

/// A flood fill from each plate, in the unedited level. It spreads over the tops of the terrain,
/// the whole range of each platform, bridge and crate that it meets, and any platform overhead that
/// can vanish and drop a walker.
pub(super) fn of(state: &LevelState) -> &RectIndex<()> {
    state.prepared.plate_floors.get_or_init(|| {
        let state = &LevelState::as_loaded(state.prepared.clone());
        let things = &state.prepared.level.things;
        let plates =
            things.indices(|it| it.parts.cues.contains(&Cue::Weight) && it.circuit.is_some());
        let plates = plates.flat_map(|it| state.pieces_of(it.into()));
        let mut due: Vec<Rect> = plates.map(|it| it.reach(0)).collect();
        let (mut floors, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some(floor) = due.pop() {
            let key = [floor.min.x, floor.min.y, floor.max.x, floor.max.y].map(f64::to_bits);
            if !seen.insert(key) {
                continue;
            }
            floors.push((floor, ()));
            let area = floor.grown(STEP);
            state
                .cells
                .visit(area, &[Role::Solid, Role::OneWay, Role::Ladder], |slab| {
                    let top = Rect::around(slab.x.map(|x| slab.top_at(x)));
                    due.extend(top.filter(|it| it.touches(area) && is_open(state, &slab)));
                });
            let above = floor.swept(Vector::y() * (state.prepared.bounds.min.y - floor.min.y));
            let traps = state.scheduled(Filing::Blocking, above);
            due.extend(traps.filter(|it| can_go(state, it)).map(|it| it.reach(0)));
            let bodies = state
                .waiting_in(area)
                .map(|it| it.0)
                .filter(|it| it.is_free());
            due.extend(
                (state.scheduled(Filing::Blocking, area).chain(bodies)).map(|it| it.reach(0)),
            );
        }
        floors.into_iter().collect()
    })
}

/// Whether a piece can go from under a walker by itself.
fn can_go(state: &LevelState, piece: &PieceRef) -> bool {
    piece.parts.opens
        || piece.parts.cues.contains(&Cue::Tread)
        || state.off.contains(piece.id.entity)
}

/// Whether a slab's top is in the open, or under something that can be broken.
fn is_open(state: &LevelState, slab: &Slab) -> bool {
    let above: Point = slab.top_at(slab.bounds().centre().x) - Vector::y() * STEP / 2.0;
    let dot = Rect::new(above.x, above.y, 0.0, 0.0);
    !state.cells.holds(Role::Solid, dot) || state.cued(Cue::Blow, dot).next().is_some()
}
