//! What a planner may ask a game about its terrain and its pieces, in tuned pixels.

use std::borrow::Cow;

use super::{Entity, Game, TICK};
use crate::geometry::{Rect, Vector};
use crate::map::{Form, LayerContent, Parts, Role, Shape, Spot, Thing};
use crate::physics::{Filing, Movement, PieceId, PieceRef, Pose, Slab};
use crate::terrain::Terrain;
use crate::tuning::Tuning;

/// One piece of a game in the current tick. Its pose is relative to its place in the map.
#[derive(Clone, Copy)]
pub(crate) struct PieceView<'a> {
    game: &'a Game,
    def: PieceRef<'a>,
}

impl Game {
    fn view<'a>(&'a self, def: PieceRef<'a>) -> PieceView<'a> {
        PieceView { game: self, def }
    }

    pub(crate) fn piece(&self, id: PieceId) -> PieceView<'_> {
        self.view(self.state().piece(id))
    }

    /// The first piece of one of the level's things.
    pub(crate) fn piece_of(&self, thing: usize) -> PieceView<'_> {
        self.piece(PieceId::of(thing.into()))
    }

    /// A view of each piece that [`Game::pieces`] lists.
    pub(crate) fn piece_views(&self) -> impl Iterator<Item = PieceView<'_>> {
        self.listed_pieces().map(|it| self.view(it))
    }

    /// The pieces that follow a schedule or stand still, there or not, that may be in an area.
    pub(crate) fn scheduled_in(&self, area: Rect) -> impl Iterator<Item = PieceView<'_>> {
        (self.state().scheduled(Filing::Scheduled, area)).map(|it| self.view(it))
    }

    /// The scheduled pieces that block and may be in an area, except those merged into the terrain.
    pub(crate) fn platforms_in(&self, area: Rect) -> impl Iterator<Item = PieceView<'_>> {
        (self.state().scheduled(Filing::Blocking, area)).map(|it| self.view(it))
    }

    /// About how many pieces have a rigid body now, which a clone has to copy.
    pub(crate) fn body_count(&self) -> usize {
        let areas = self.state().areas.iter();
        self.awake_pieces().len() + areas.flat_map(|&it| self.platforms_in(it)).count()
    }

    /// The free bodies and walkers that are not waiting far away.
    pub(crate) fn awake_pieces(&self) -> impl ExactSizeIterator<Item = PieceView<'_>> {
        self.state()
            .roamers
            .awake
            .iter()
            .map(|it| self.piece(it.id))
    }

    /// The pieces of the copies that are there now.
    pub(crate) fn made_pieces(&self) -> impl Iterator<Item = PieceView<'_>> {
        let made = self.state().all_made().iter();
        made.map(|it| self.piece(PieceId::of(it.entity)))
    }

    /// The level's own crates, without copies. This scans all of the level's things.
    pub(crate) fn crates(&self) -> impl Iterator<Item = PieceView<'_>> {
        let crates = (self.level().things).indices(|it| it.roams() && it.parts.is_loose());
        crates.map(|it| self.piece_of(it))
    }

    /// All the room that a thing takes up on its path and as it spins.
    pub(crate) fn reach_of(&self, thing: usize) -> Rect {
        match self.piece_of(thing) {
            piece if piece.is_scheduled() => piece.reach(),
            _ => (self.level().things.bounds(thing)).scaled(1.0 / self.level().scale()),
        }
    }

    /// The map's edges.
    pub(crate) fn tuned_bounds(&self) -> Rect {
        self.state().prepared.bounds
    }

    /// The solid, one-way, ladder and hazard shapes that stay still, cut into simple parts.
    pub(crate) fn still_terrain(&self) -> impl Iterator<Item = Slab> + '_ {
        self.state().cells.all()
    }

    /// Whether a ladder that stays still is in this area.
    pub(crate) fn has_still_ladder_in(&self, area: Rect) -> bool {
        self.state().cells.holds(Role::Ladder, area)
    }

    /// The terrain that the level would have with all that can be broken gone.
    pub(crate) fn lasting_terrain(&self) -> Cow<'_, Terrain> {
        let originals = self.level().things.originals().iter();
        let merged: Vec<&Thing> = originals.filter(|it| !it.merged.is_empty()).collect();
        if merged.is_empty() {
            return Cow::Borrowed(self.terrain());
        }
        let mut level = (**self.level()).clone();
        let mut lasts = vec![true; level.loose.len()];
        for thing in merged {
            let content = level.layers.get_mut(thing.layer).map(|it| &mut it.content);
            match (thing.spot, content) {
                (Some(Spot::Cell(x, y)), Some(LayerContent::Tiles(tiles))) => {
                    let stamp = &mut tiles.stamps[tiles.grid.get(x, y) as usize - 1];
                    stamp.shapes.truncate(thing.merged.start);
                }
                _ => lasts[thing.merged.clone()].fill(false),
            }
        }
        let mut lasts = lasts.into_iter();
        level.loose.retain(|_| lasts.next() == Some(true));
        Cow::Owned(Terrain::merge(&level))
    }

    /// The things that have been hit, and are still there.
    pub(crate) fn wounded(&self) -> impl Iterator<Item = Entity> + '_ {
        self.wounds.keys().copied()
    }

    /// The things that have been defeated or broken.
    pub(crate) fn destroyed(&self) -> impl Iterator<Item = Entity> + '_ {
        let state = self.state();
        (state.away.iter().chain(state.gone.iter())).filter(|&it| state.parts(it).health > 0)
    }

    /// The switches that are on, and the things that have turned a target on by ending.
    pub(crate) fn switches_on(&self) -> impl Iterator<Item = Entity> + '_ {
        self.switches.now.switches.iter()
    }

    /// A switch's index among the level's things. For a copy, even a removed one, the original's
    /// index.
    pub(crate) fn thing_of_switch(&self, switch: Entity) -> Option<usize> {
        let spent = || self.switches.spent_copies.iter().find(|it| it.0 == switch);
        self.state().thing(switch).or_else(|| Some(spent()?.1))
    }

    /// Whether a thing is on as a switch, even if it is a target too.
    pub(crate) fn is_switch_on(&self, thing: usize) -> bool {
        self.switches.now.switches.contains(thing.into())
    }

    /// Whether enough of a target's switches are on, even if it is a switch itself.
    pub(crate) fn is_target_on(&self, thing: usize) -> bool {
        self.is_powered(thing.into())
    }

    /// As [`gained_tuning`](Self::gained_tuning), without reading the gains again.
    pub(crate) fn tuning_now(&self) -> &Tuning {
        match self.gains.is_empty() {
            true => &self.tuning,
            false => &self.played,
        }
    }

    /// The pose of each of [`Game::pieces`].
    #[cfg(test)]
    pub(crate) fn poses(&self) -> Vec<Pose> {
        self.piece_views().map(PieceView::pose).collect()
    }

    #[cfg(test)]
    pub(crate) fn pose(&self, piece: usize) -> Pose {
        self.poses()[piece]
    }
}

impl<'a> PieceView<'a> {
    pub fn id(self) -> PieceId {
        self.def.id
    }

    pub fn parts(self) -> &'a Parts {
        &self.def.def.parts
    }

    /// Its shapes, about the middle of [`rest`](Self::rest).
    pub fn shapes(self) -> impl Iterator<Item = Shape> + 'a {
        let middle = self.def.rest.centre().coords;
        self.def.def.shapes.iter().map(move |it| it.moved(-middle))
    }

    /// An index into the level's things.
    pub fn thing(self) -> usize {
        self.def.thing
    }

    /// The rectangle around it where the map puts it.
    pub fn rest(self) -> Rect {
        self.def.rest.moved(self.def.origin)
    }

    pub fn has(self, role: Role) -> bool {
        self.def.has(role)
    }

    /// Whether the player can stand on it, or climb it.
    pub fn bears(self) -> bool {
        self.def.blocks()
    }

    /// Whether it goes by a path or a spin, or else stands still, whatever touches it.
    pub fn is_scheduled(self) -> bool {
        self.def.is_scheduled()
    }

    pub fn is_crate(self) -> bool {
        self.def.is_crate()
    }

    /// Whether it stays within its [`reach`](Self::reach), and where it is in there matters.
    /// A bridge's planks do not count, since their shape follows from where the player stands.
    pub fn is_tethered(self) -> bool {
        match self.def.movement {
            Movement::Scheduled(_) => self.def.shapes.iter().any(|it| it.role != Role::Decor),
            Movement::Seesaw { .. } | Movement::Swing { .. } => true,
            Movement::Link { first } => first,
            Movement::Plank { .. } | Movement::Crate { .. } | Movement::Walker(_) => false,
        }
    }

    /// All the room that it can take up. For a crate or a walker, that is only where it starts.
    pub fn reach(self) -> Rect {
        self.def.reach(self.game.tick())
    }

    /// The room that it passes through if the player leaves it alone.
    pub fn undisturbed_reach(self) -> Rect {
        let rest = self.rest();
        match &self.def.movement {
            Movement::Scheduled(schedule) => schedule.sweep(rest),
            Movement::Swing { start, .. } => {
                (rest.moved(*start)).union(rest.moved(Vector::new(-start.x, start.y)))
            }
            _ => rest,
        }
    }

    /// Where it is and how it is moving.
    pub fn pose(self) -> Pose {
        let (mut pose, now) = (self.game.state().pose(&self.def), self.game.tick());
        if self.is_scheduled() {
            let middle = self.def.rest.moved(pose.shift).centre();
            pose.velocity = self.def.travel([now, now + 1], middle) / TICK;
        }
        pose.shift -= self.def.origin;
        pose
    }

    /// Whether its schedule goes on in the next tick, and does not wait for a switch.
    pub fn is_running(self) -> bool {
        self.def.is_running(self.game.tick())
    }

    pub fn is_round(self) -> bool {
        let size = self.rest().size();
        size.min() > 0.9 * size.max()
            && matches!(&self.def.shapes[..], [only] if only.form == Form::Ellipse)
    }

    /// Whether it has a spin that changes the room that it takes up. A round saw's does not.
    pub fn sweeps_as_it_spins(self) -> bool {
        matches!(&self.def.movement, Movement::Scheduled(it) if it.spins()) && !self.is_round()
    }

    /// A rectangle that holds it in this pose, however it has turned.
    pub fn extent(self, pose: &Pose) -> Rect {
        self.def.extent(pose).moved(self.def.origin)
    }

    /// The rectangle around its shapes.
    pub fn bounds(self) -> Rect {
        self.def.bounds(&self.game.state().pose(&self.def))
    }

    pub fn touches(self, rect: Rect) -> bool {
        self.def.touches(&self.game.state().pose(&self.def), rect)
    }
}
