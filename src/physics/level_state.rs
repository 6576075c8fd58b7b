//! A level at one moment: its terrain, and which entities are there and where.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::sync::Arc;

use super::cells::Cells;
use super::entity::{Entity, EntitySet, PieceId};
use super::piece_ref::PieceRef;
use super::pose::Pose;
use super::prepared::{Filing, PreparedLevel};
use super::roamers::Roamers;
use super::stopwatch::Stopwatch;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Cue, Parts, Thing};

/// The most made things that can be there at once.
pub(crate) const MOST_MADE: usize = 1000;

/// A copy of one of the level's things.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Made {
    pub entity: Entity,
    pub thing: usize,
    /// How far from that thing it was made, in map pixels.
    pub shift: Vector,
    /// In map pixels a second.
    pub velocity: Vector,
    pub tick: u64,
    /// The layer and the cell that it was painted in, if it came with a tile.
    pub cell: Option<(usize, (i32, i32))>,
    pub lineage: Option<Lineage>,
}

/// Where a copy came from, if a maker made it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lineage {
    pub maker: Entity,
    /// The first maker in the chain of makers, which no maker made.
    pub first: Entity,
    /// The rectangle around its maker at the time, in tuned pixels.
    pub place: Rect,
    /// Whether it stays through a respawn.
    pub lasts: bool,
}

/// The player's hold on a swinging rope.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    pub rope: Entity,
    /// From its top to their hands, in tuned pixels.
    pub length: f64,
}

/// The state of a level at one tick. It holds only the differences from the level as loaded, and
/// clones share most of those.
#[derive(Clone)]
pub(crate) struct LevelState {
    pub prepared: Arc<PreparedLevel>,
    pub cells: Cells,
    pub tick: u64,
    /// The level's things that are gone for good.
    pub gone: EntitySet,
    /// The entities that are away until something brings them back, or the player respawns.
    pub away: EntitySet,
    /// The targets that are there only while they are on, and are off.
    pub off: EntitySet,
    pub grip: Option<Grip>,
    /// The player's middle, while they can be chased.
    pub quarry: Option<Point>,
    /// The travel time of each entity whose schedule has been stopped or is driven by a switch.
    clocks: Arc<BTreeMap<Entity, Stopwatch>>,
    /// In the order of their ids.
    made: Arc<Vec<Made>>,
    /// For each entry of `made` that follows a schedule, the bounding box of its whole travel.
    made_rooms: Arc<Vec<Option<Rect>>>,
    pub made_so_far: usize,
    pub roamers: Roamers,
    /// What was last taken to be in the player's sight.
    pub(super) sight: Option<Rect>,
    /// The areas in which the player or a roamer could soon touch a platform. Only platforms in
    /// these areas need a body.
    pub areas: Vec<Rect>,
    /// Goes up whenever the set of pieces that need a body may have changed, so that a backend can
    /// skip catching up otherwise.
    pub(super) revision: u64,
    /// A hash of the edits to the terrain.
    pub edits_digest: u64,
}

impl LevelState {
    /// As the map has it, with every target off. Nothing is awake until it is [roused](Self::rouse).
    pub(super) fn as_loaded(prepared: Arc<PreparedLevel>) -> Self {
        let (mut off, mut clocks) = (EntitySet::default(), BTreeMap::new());
        for &target in prepared.level.circuits.iter().flatten() {
            let thing = prepared.level.things.original(target);
            off.set(target.into(), thing.appears());
            clocks.extend((thing.is_driven()).then(|| (target.into(), Stopwatch::stopped_at(0))));
        }
        Self {
            cells: prepared.cells.clone(),
            tick: 0,
            gone: EntitySet::default(),
            away: EntitySet::default(),
            off,
            grip: None,
            quarry: None,
            clocks: clocks.into(),
            made: Arc::default(),
            made_rooms: Arc::default(),
            made_so_far: 0,
            roamers: Roamers::default(),
            sight: None,
            areas: Vec::new(),
            revision: 0,
            edits_digest: 0,
            prepared,
        }
    }

    /// A fresh state that keeps only what survives a respawn: terrain edits, permanent removals,
    /// and the copies that last and are not in flight.
    pub fn with_what_lasts(&self) -> Self {
        let mut state = Self {
            cells: self.cells.clone(),
            gone: self.gone.clone(),
            tick: self.tick,
            edits_digest: self.edits_digest,
            ..Self::as_loaded(self.prepared.clone())
        };
        let stays = |made: &&Made| {
            made.lineage.is_none_or(|it| it.lasts) && !self.piece(PieceId::of(made.entity)).flies()
        };
        (self.made.iter().filter(stays)).for_each(|made| state.add_made(*made));
        state.made_so_far = self.made_so_far;
        state
    }

    pub fn all_made(&self) -> &[Made] {
        &self.made
    }

    fn place_of_made(&self, entity: Entity) -> Option<usize> {
        self.made.binary_search_by_key(&entity, |it| it.entity).ok()
    }

    pub fn made(&self, entity: Entity) -> Option<&Made> {
        Some(&self.made[self.place_of_made(entity)?])
    }

    /// The made pieces that keep the velocity that they were made with.
    pub fn flying(&self) -> impl Iterator<Item = PieceRef<'_>> {
        let launched = self.made.iter().filter(|it| it.velocity != Vector::zeros());
        (launched.map(|it| self.piece(PieceId::of(it.entity)))).filter(PieceRef::flies)
    }

    /// The entity's index among the level's things. For a copy, the index of the thing copied.
    pub fn thing(&self, entity: Entity) -> Option<usize> {
        match entity.is_made() {
            true => Some(self.made(entity)?.thing),
            false => Some(entity.number()).filter(|&it| it < self.prepared.level.things.len()),
        }
    }

    /// The thing that defines an entity's shapes and properties, though not its position.
    pub fn original(&self, entity: Entity) -> Option<&Thing> {
        Some(self.prepared.level.things.original(self.thing(entity)?))
    }

    pub fn parts(&self, entity: Entity) -> &Parts {
        self.original(entity).map_or(&Parts::NONE, |it| &it.parts)
    }

    pub fn is_present(&self, entity: Entity) -> bool {
        ![&self.away, &self.off, &self.gone]
            .iter()
            .any(|it| it.contains(entity))
            && self
                .original(entity)
                .is_some_and(|it| it.is_in_play || entity.is_made())
    }

    /// Whether the terrain holds an entity's shapes.
    pub fn is_merged(&self, entity: Entity) -> bool {
        self.original(entity)
            .is_some_and(|it| !it.merged.is_empty())
            && self.made(entity).is_none_or(|it| it.cell.is_some())
    }

    /// Looks up a piece. If its entity no longer exists, gives an inert piece of zero size.
    pub fn piece(&self, id: PieceId) -> PieceRef<'_> {
        let (prepared, thing) = (&*self.prepared, self.thing(id.entity));
        let made = id.entity.is_made().then(|| self.made(id.entity)).flatten();
        let [shift, launch] = made.map_or([Vector::zeros(); 2], |it| {
            [it.shift / prepared.scale, it.velocity / prepared.scale]
        });
        let clock = self.clocks.get(&id.entity).copied();
        PieceRef {
            id,
            def: thing.map_or(&prepared.nothing, |it| {
                &prepared.defs_of(it)[usize::from(id.part)]
            }),
            thing: thing.unwrap_or_default(),
            origin: thing.map_or(shift, |it| prepared.offset(it) + shift),
            launch,
            clock: clock.unwrap_or(Stopwatch::running_since(made.map_or(0, |it| it.tick))),
        }
    }

    pub fn pieces_of(&self, entity: Entity) -> impl Iterator<Item = PieceRef<'_>> {
        let count = (self.thing(entity)).map_or(0, |it| self.prepared.defs_of(it).len());
        (0..count as u8).map(move |part| self.piece(PieceId { entity, part }))
    }

    pub fn pose(&self, piece: &PieceRef) -> Pose {
        let pose = (piece.pose_at(self.tick)).or_else(|| self.roamers.pose(piece.id));
        pose.unwrap_or_else(|| piece.first_pose())
    }

    /// The rectangle around an entity's shapes, where they are now.
    pub fn bounds(&self, entity: Entity) -> Rect {
        let pieces = self.pieces_of(entity).map(|it| it.bounds(&self.pose(&it)));
        pieces
            .reduce(Rect::union)
            .unwrap_or(self.prepared.nothing.rest)
    }

    /// The pieces of one kind that follow a schedule and may be in an area, including absent ones.
    pub fn scheduled(&self, filing: Filing, area: Rect) -> impl Iterator<Item = PieceRef<'_>> {
        let made = self.made.iter().zip(self.made_rooms.iter());
        let made = made.filter(move |it| it.1.is_some_and(|room| room.touches(area)));
        let made = made.map(|it| self.piece(PieceId::of(it.0.entity)));
        let made = made.filter(move |it| {
            it.reach(self.tick).touches(area) && filing.takes(it, self.is_merged(it.id.entity))
        });
        let own = self.prepared.filed(filing, area);
        (own.map(|thing| self.piece(PieceId::of(thing.into())))).chain(made)
    }

    /// The scheduled pieces of one kind that are present and overlap an area, each with its pose.
    pub fn present(
        &self,
        filing: Filing,
        area: Rect,
    ) -> impl Iterator<Item = (PieceRef<'_>, Pose)> {
        let there = (self.scheduled(filing, area)).filter(|it| self.is_present(it.id.entity));
        there
            .map(|piece| (piece, self.pose(&piece)))
            .filter(move |(piece, pose)| piece.extent(pose).touches(area))
    }

    /// The free bodies and walkers that are awake and reach into an area.
    pub fn awake_in(&self, area: Rect) -> impl Iterator<Item = (PieceRef<'_>, Pose)> {
        let awake = self
            .roamers
            .awake
            .iter()
            .map(|it| (self.piece(it.id), it.pose));
        awake.filter(move |(piece, pose)| piece.extent(pose).touches(area))
    }

    /// The free bodies and walkers in an area that are waiting, with no body, to be woken.
    pub fn waiting_in(&self, area: Rect) -> impl Iterator<Item = (PieceRef<'_>, Pose)> {
        let unmoved = (self.prepared.filed(Filing::Roaming, area).map(Entity::from))
            .filter(|&it| self.roamers.pose(PieceId::of(it)).is_none() && self.is_present(it))
            .flat_map(|it| self.pieces_of(it));
        (unmoved.chain(self.roamers.waiting_near(area).map(|id| self.piece(id))))
            .map(|piece| (piece, self.pose(&piece)))
            .filter(move |(piece, pose)| piece.extent(pose).touches(area))
    }

    /// The pieces with a cue that are there and reach into an area.
    pub fn cued(&self, cue: Cue, area: Rect) -> impl Iterator<Item = (PieceRef<'_>, Pose)> {
        let roaming = self
            .prepared
            .has
            .roamers_with(cue)
            .then(|| self.awake_in(area));
        (self
            .present(Filing::Cued, area)
            .chain(roaming.into_iter().flatten()))
        .filter(move |it| it.0.parts.cues.contains(&cue))
    }

    /// Each entity whose schedule can be stopped, and for how many ticks it has travelled.
    pub fn readings(&self) -> impl Iterator<Item = (Entity, u64)> + '_ {
        (self.clocks.iter()).map(|(entity, clock)| (*entity, clock.at(self.tick)))
    }

    /// Stops an entity's schedule where it is after so many ticks of travel.
    pub fn wind_to(&mut self, entity: Entity, reading: u64) {
        Arc::make_mut(&mut self.clocks).insert(entity, Stopwatch::stopped_at(reading));
    }

    /// Sets an entity off on its schedule, or stops it, from the next tick.
    pub fn set_running(&mut self, entity: Entity, runs: bool) {
        let piece = self.piece(PieceId::of(entity));
        if piece.is_scheduled() && !piece.is_fixed() {
            let clock = piece.clock.set(runs, self.tick);
            Arc::make_mut(&mut self.clocks).insert(entity, clock);
        }
    }

    /// The id that the next made entity gets, unless there is no room for one.
    pub fn next_made(&self) -> Option<Entity> {
        (self.made.len() < MOST_MADE).then(|| Entity::made_after(self.made_so_far))
    }

    /// Takes a fresh entity id without making a copy.
    pub fn new_id(&mut self) -> Entity {
        self.made_so_far += 1;
        Entity::made_after(self.made_so_far - 1)
    }

    pub(super) fn add_made(&mut self, made: Made) {
        Arc::make_mut(&mut self.made).push(made);
        self.made_so_far += 1;
        let piece = self.piece(PieceId::of(made.entity));
        let flight =
            piece.launch.try_normalize(0.0).unwrap_or_default() * self.prepared.bounds.size().sum();
        let room = (piece.is_scheduled()).then(|| piece.reach(made.tick).swept(flight));
        Arc::make_mut(&mut self.made_rooms).push(room);
    }

    pub(super) fn drop_made(&mut self, entity: Entity) {
        if let Some(place) = self.place_of_made(entity) {
            Arc::make_mut(&mut self.made).remove(place);
            Arc::make_mut(&mut self.made_rooms).remove(place);
        }
        self.away.set(entity, false);
        self.off.set(entity, false);
        if self.clocks.contains_key(&entity) {
            Arc::make_mut(&mut self.clocks).remove(&entity);
        }
    }

    /// Adds what differs from the map to a hash: where what is awake is, what is away, and what
    /// has been made and dug.
    pub fn digest(&self, hasher: &mut impl Hasher) {
        let mut add = |number: u64| hasher.write(&number.to_le_bytes());
        for roamer in &self.roamers.awake {
            let Pose { shift, turn, .. } = roamer.pose;
            ([shift.x, shift.y, turn.re, turn.im].iter()).for_each(|it| add((it + 0.0).to_bits()));
        }
        self.readings().for_each(|it| add(it.1));
        let changes = [
            self.away.digest() ^ self.off.digest(),
            self.edits_digest,
            self.made_so_far as u64,
        ];
        let changes = changes.into_iter().chain([self.made.len() as u64]);
        changes.filter(|&it| it != 0).for_each(add);
    }
}
