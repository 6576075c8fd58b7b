//! Things that make copies, and the end of the copies that fly.

use super::{Command, Event, Game, ticks};
use crate::controller::{OFF_GRID, TICK};
use crate::geometry::{self, Rect};
use crate::map::{Cue, Maker, Role};
use crate::physics::{Entity, Filing, Lineage, Made, PieceId, PieceRef};

/// The most copies of one maker that are there at once, with all that those make in turn.
pub(super) const MOST_COPIES: usize = 64;

impl Game {
    /// Lets each maker whose time has come make its copy.
    pub(super) fn run_makers(&mut self) {
        let (state, now) = (self.state(), self.tick());
        let is_due = |every: f64, born: u64| {
            now > born && (now - born).is_multiple_of(ticks(every).max(1).into())
        };
        let own = state.prepared.makers.iter().filter(|it| is_due(it.0, 0));
        let made = state.all_made().iter().filter(|made| {
            let maker = state.prepared.level.things.original(made.thing).maker;
            maker
                .and_then(|it| it.every)
                .is_some_and(|every| is_due(every, made.tick))
        });
        let due =
            (own.flat_map(|it| &it.1).map(|&it| Entity::from(it))).chain(made.map(|it| it.entity));
        let due = due.filter(|&it| state.is_present(it) && self.is_worth_making(it));
        for maker in due.collect::<Vec<_>>() {
            self.make_from(maker, false);
        }
    }

    /// A maker that is out of sight waits, unless its copy would fly into sight or could work a switch.
    fn is_worth_making(&self, entity: Entity) -> bool {
        let state = self.state();
        let Some(maker) = state.original(entity).and_then(|it| it.maker) else {
            return false;
        };
        let (place, sight) = (state.bounds(entity), state.sight_of(self.body()));
        let copy = self.level().things.original(maker.copies);
        let way = maker
            .launch
            .try_normalize(0.0)
            .filter(|_| !maker.is_aimed && !copy.roams());
        let flight = way.map(|way| {
            [
                place.centre(),
                place.centre() + way * state.prepared.bounds.size().sum(),
            ]
        });
        place.touches(sight)
            || flight.is_some_and(|line| geometry::clip_edge(line, sight).is_some())
            || (copy.roams() && state.prepared.has.cue(Cue::Weight))
    }

    /// Makes a maker's copy at its middle, if there is room. With `lasts` it stays through a respawn.
    pub(super) fn make_from(&mut self, entity: Entity, lasts: bool) {
        let (state, scale) = (self.state(), self.level().scale());
        let Some(Maker {
            copies,
            launch,
            is_aimed,
            ..
        }) = state.original(entity).and_then(|it| it.maker)
        else {
            return;
        };
        let first = state
            .made(entity)
            .and_then(|it| it.lineage)
            .map_or(entity, |it| it.first);
        let kin = state
            .all_made()
            .iter()
            .filter(|it| it.lineage.is_some_and(|it| it.first == first));
        let place = state.bounds(entity);
        let aim = (self.body().centre() - place.centre()).try_normalize(0.0);
        let velocity = aim
            .filter(|_| is_aimed)
            .map_or(launch, |way| way * launch.norm());
        let copy = self.copy_of(copies, place.centre() * scale, velocity);
        if let Some(made) = copy.filter(|_| kin.count() < MOST_COPIES) {
            let lineage = Some(Lineage {
                maker: entity,
                first,
                place,
                lasts,
            });
            self.state_mut().make(Made { lineage, ..made });
            self.tell_of(made.entity, |thing| Event::Made { thing });
        }
    }

    /// Removes each copy that has flown into something solid, or out of the map.
    pub(super) fn stop_what_flies(&mut self) {
        let state = self.state();
        let has_ended = |piece: &PieceRef| {
            let core = piece.bounds(&state.pose(piece)).grown(-OFF_GRID);
            let way = core.swept(-piece.launch * TICK);
            // The maker may be part of the terrain, so the copy cannot be stopped until it has left
            // the maker's bounds.
            let lineage = state.made(piece.id.entity).and_then(|it| it.lineage);
            let is_leaving = lineage.is_some_and(|it| it.place.grown(-OFF_GRID).touches(way));
            let own = [Some(piece.id.entity), lineage.map(|it| it.maker)];
            !core.touches(state.prepared.bounds)
                || (!is_leaving && self.is_blocked(way, |it| !own.contains(&Some(it.entity))))
        };
        let ended = state.flying().filter(has_ended).map(|it| it.id.entity);
        for entity in ended.collect::<Vec<_>>() {
            self.obey(&Command::Remove(entity));
        }
    }

    /// Whether the terrain, or a solid piece that `counts`, reaches into a rectangle.
    pub(super) fn is_blocked(&self, rect: Rect, counts: impl Fn(PieceId) -> bool) -> bool {
        let state = self.state();
        let mut pieces = state
            .present(Filing::Blocking, rect)
            .chain(state.awake_in(rect));
        state.cells.holds(Role::Solid, rect)
            || pieces.any(|(it, at)| it.has(Role::Solid) && counts(it.id) && it.touches(&at, rect))
    }
}
