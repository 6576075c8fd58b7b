//! Reading a game, in map pixels.

use std::hash::Hasher;
use std::sync::Arc;

use super::{
    Backend, Entity, Event, Game, Happening, Hit, Inspection, Life, Piece, Player, State, cues,
};
use crate::controller::{Ground, Medium, Reserves, TICK};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Act, Body, Cue, Edits, Level, Moves, Rig, Thing, Tile};
use crate::physics::{Filing, PieceRef};
use crate::terrain::Terrain;
use crate::tuning::Tuning;

/// How far outside the map a spawn may be, in tuned pixels.
const FURTHEST_SPAWN: f64 = 131_072.0;

impl Game {
    /// Where the player is and what they are doing.
    pub fn player(&self) -> Player {
        let (motion, controller) = (self.physics.motion(), self.physics.controller());
        let scale = self.level().scale();
        let is_dead = matches!(self.life, Life::Dead { .. });
        let ground = motion.ground.filter(|_| !is_dead);
        let state = match self.life {
            Life::Won => State::Won,
            Life::Dead { .. } => State::Dead,
            Life::Alive if self.state().grip.is_some() => State::Climb,
            Life::Alive => controller.state(motion),
        };
        Player {
            position: motion.position * scale,
            velocity: if is_dead {
                Vector::zeros()
            } else {
                motion.reported_velocity() * scale
            },
            on_ground: ground.is_some(),
            state,
            maneuver: controller.maneuver.filter(|_| self.life == Life::Alive),
            health: u32::from(!is_dead) * self.health_left(),
            full_health: self.played.health,
            is_safe: self.life == Life::Alive && self.tick() + 1 < self.health.safe_until,
            size: self.shape().size * scale,
            faces_left: controller.faces_left,
            pushing: controller.pushing && state == State::Walk,
            ground: ground.map(|ground| (ground.normal, ground.point * scale)),
        }
    }

    /// The first thing that the player's body would meet if its soles moved from `from` by `by`.
    ///
    /// Both are in map pixels. One-way platforms stop it only from above.
    pub fn cast(&self, from: Point, by: Vector) -> Option<Hit> {
        let scale = self.level().scale();
        if !self.is_in_range(from) || !by.norm().is_finite() {
            return None;
        }
        // Nothing lies beyond the range, and a longer cast would only be less exact.
        let furthest = self
            .state()
            .prepared
            .bounds
            .grown(FURTHEST_SPAWN)
            .size()
            .norm()
            * scale;
        let share = (furthest / by.norm()).min(1.0);
        let (from, by) = (from / scale, by * share / scale);
        let area = self.shape().bounds(from).swept(by);
        let (hit, piece) = match self.state().has_bodiless_in(area) {
            false => self.physics.cast(from, by)?,
            true => {
                let mut physics = self.physics.clone();
                physics.state_mut().attend_to(area);
                physics.catch_up();
                physics.cast(from, by)?
            }
        };
        Some(Hit {
            fraction: hit.fraction * share,
            point: hit.point * scale,
            normal: hit.normal,
            thing: piece.and_then(|piece| self.state().thing(piece.entity)),
        })
    }

    /// What happened during the last tick.
    pub fn events(&self) -> &[Event] {
        self.log.events()
    }

    /// The same events, each with its entity and its place.
    pub fn happenings(&self) -> &[Happening] {
        self.log.happenings()
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.state().tick
    }

    /// The room that the player is in, as it was loaded.
    pub fn level(&self) -> &Arc<Level> {
        &self.state().prepared.level
    }

    /// The terrain as it is now, merged on first use and shared by clones.
    pub fn terrain(&self) -> &Terrain {
        self.state().cells.terrain()
    }

    /// As [`Layer::tiles_in`](crate::map::Layer::tiles_in) for the layer with this index, but with
    /// the cells that have been set since.
    pub fn tiles_in(&self, layer: usize, area: Rect) -> impl Iterator<Item = Tile<'_>> {
        let tiles = self.level().layers.get(layer).and_then(|it| it.tiles());
        tiles.into_iter().flat_map(move |tiles| {
            let cells = self.edits().stamps_near(layer, tiles, area);
            cells.map(|(x, y, stamp, _)| Tile::new(tiles, x, y, stamp))
        })
    }

    pub(crate) fn edits(&self) -> &Edits {
        self.state().cells.edits()
    }

    /// The tuning, as it was given.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The physics that moves the player.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The current pose of every free body, bridge plank, enemy, solid thing, and thing with a path
    /// or a spin, in a fixed order, followed by the copies made in play. The level's own things are
    /// listed even when not [present](Self::is_present).
    pub fn pieces(&self) -> Vec<Piece> {
        self.listed_pieces().map(|it| self.report(&it)).collect()
    }

    /// The pieces that may overlap an area of map pixels, including still things, in the order of
    /// their entities. The cost depends on the size of the area, not of the level.
    ///
    /// Things that are not [present](Self::is_present) are included, except for enemies and free
    /// bodies.
    pub fn pieces_in(&self, area: Rect) -> Vec<Piece> {
        let state = self.state();
        let area = area.scaled(1.0 / state.prepared.scale);
        let roaming = state.awake_in(area).chain(state.waiting_in(area));
        let near = (state.scheduled(Filing::Scheduled, area)).chain(roaming.map(|it| it.0));
        let mut near: Vec<_> = near.collect();
        crate::sorting::sort_by_key(&mut near, |it| it.id);
        near.iter().map(|it| self.report(it)).collect()
    }

    pub(super) fn listed_pieces(&self) -> impl Iterator<Item = PieceRef<'_>> {
        let (state, is_listed) = (self.state(), |it: &Thing| {
            !it.is_still() || matches!(it.parts.body, Body::Solid | Body::Terrain)
        });
        let own = self.level().things.indices(is_listed).map(Entity::from);
        let all = own.chain(state.all_made().iter().map(|it| it.entity));
        all.flat_map(|entity| state.pieces_of(entity))
    }

    fn report(&self, piece: &PieceRef) -> Piece {
        let (prepared, pose) = (&self.state().prepared, self.state().pose(piece));
        let (placement, offset, scale) = (
            piece.placement(&pose),
            prepared.offset(piece.thing),
            prepared.scale,
        );
        let rope = |[anchor, knot]: [Point; 2]| {
            [(anchor + piece.origin) * scale, placement * knot * scale]
        };
        let mut motion = placement * nalgebra::Translation2::from(-offset);
        motion.translation.vector *= scale;
        Piece {
            entity: piece.id.entity,
            thing: piece.thing,
            rest: piece.rest.moved(offset).scaled(scale),
            motion,
            mirrored: pose.mirrored,
            ropes: piece.ropes().into_iter().map(rope).collect(),
        }
    }

    /// Whether a thing is a coin or key that is gone, or a checkpoint that has been touched.
    ///
    /// Like those below, it takes an [`Entity`], or an index into the level's things.
    pub fn is_taken(&self, thing: impl Into<Entity>) -> bool {
        let (state, entity) = (self.state(), thing.into());
        self.reached.contains(entity)
            || (state.away.contains(entity) && state.parts(entity).is_pickup())
            || (state.gone.contains(entity) && state.parts(entity).is_pickup())
    }

    /// Whether a thing is there now. One that was picked up, broken or removed, an open gate,
    /// crumbled ground and a wind that is off are not.
    pub fn is_present(&self, thing: impl Into<Entity>) -> bool {
        self.state().is_present(thing.into())
    }

    /// Whether a thing is a switch that is on, the target of one, or crumbling ground that is
    /// about to give way.
    pub fn is_on(&self, thing: impl Into<Entity>) -> bool {
        let (state, entity) = (self.state(), thing.into());
        match state.original(entity) {
            Some(it) if matches!(it.parts.act, Act::GiveWay { .. }) => {
                self.switches.timers.contains_key(&entity) && state.is_present(entity)
            }
            Some(it) if !it.parts.is_switch() && self.is_powered(entity) => true,
            _ => self.switches.now.switches.contains(entity),
        }
    }

    /// How many more hits an enemy or a breakable can take. It is 0 for other things and for absent
    /// ones.
    pub fn health_of(&self, thing: impl Into<Entity>) -> u32 {
        let entity = thing.into();
        let hits = self.wounds.get(&entity).map_or(0, |it| it.hits);
        u32::from(self.is_present(entity)) * (self.state().parts(entity).health - hits)
    }

    /// How many coins have been picked up.
    pub fn coins(&self) -> usize {
        self.coins
    }

    /// How many times the player has died.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// The sign that the player is at, as an index into the level's things.
    pub fn sign(&self) -> Option<usize> {
        let state = self.state();
        let mut touched = cues::touched(state, Cue::Touch, self.body()).into_iter();
        state.thing(touched.find(|&it| state.parts(it).act == Act::Say)?)
    }

    /// A digest of the player, the pieces and the score. It is the same on every platform.
    pub fn state_hash(&self) -> u64 {
        let (player, mut hasher) = (self.player(), fnv::FnvHasher::default());
        let mut add = |value: Vector| {
            for number in &value {
                hasher.write(&(number + 0.0).to_le_bytes());
            }
        };
        add(player.position.coords);
        add(player.velocity);
        add(Vector::new(self.coins() as f64, self.deaths().into()));
        self.shots.iter().for_each(|it| add(it.middle.coords));
        let page = self.talk.map_or(0, |it| it.1 + 1) + (self.gains.len() << 16);
        if self.health.lost > 0 || page > 0 {
            add(Vector::new(self.health.lost.into(), page as f64));
        }
        self.state().digest(&mut hasher);
        if !self.parked.is_empty() {
            let name = self.level().source.path.file_name().unwrap_or_default();
            hasher.write(name.to_string_lossy().as_bytes());
        }
        let timers = self.switches.timers.iter().map(|it| (it.0, *it.1));
        if self.switches.now.switches.digest() != 0 {
            hasher.write(&self.switches.now.switches.digest().to_le_bytes());
        }
        for (entity, count) in timers.chain(self.wounds.iter().map(|it| (it.0, it.1.hits.into()))) {
            hasher.write(&(entity.number() as u64 ^ count << 32).to_le_bytes());
        }
        hasher.write(player.state.name().as_bytes());
        hasher.finish()
    }

    /// What the player should be told about this level on this backend.
    pub(crate) fn notices(&self) -> Vec<String> {
        let is_jointed = |it: &Thing| {
            it.roams() && matches!(it.parts.moves, Moves::Free { rig, .. } if rig != Rig::Loose)
        };
        let mut notices = Vec::new();
        if self.first_room().spawn().or(self.chosen_spawn).is_none() {
            notices.push("The map has no spawn, so the player starts on the leftmost open ground.");
        }
        if self.backend == Backend::Stepper
            && self.level().things.originals().iter().any(is_jointed)
        {
            notices.push("The stepper has no joints, so seesaws, bridges and swings stand still, and ropes are ladders.");
        }
        notices.into_iter().map(str::to_owned).collect()
    }

    /// Whether a point is near enough to the map to start at.
    pub(crate) fn is_in_range(&self, soles: Point) -> bool {
        let range = self.state().prepared.bounds.grown(FURTHEST_SPAWN);
        range.contains(soles / self.level().scale())
    }

    /// The seconds until a lever goes off, ground gives way, or what has gone is due back.
    pub(crate) fn time_left(&self, thing: impl Into<Entity>) -> Option<f64> {
        let due = self.switches.timers.get(&thing.into())?;
        Some(due.saturating_sub(self.tick()) as f64 * TICK)
    }

    /// The water, wind and moving ladders and hazards at the player, in tuned pixels.
    pub(crate) fn medium(&self) -> Medium {
        (self.state()).medium(self.shape(), self.physics.motion().position)
    }

    /// The ground that bears the player, in tuned pixels.
    pub(crate) fn footing(&self) -> Option<Ground> {
        self.physics.motion().footing()
    }

    /// The moves that the player still has in the air.
    pub(crate) fn reserves(&self) -> Reserves {
        self.physics.controller().reserves(&self.played)
    }

    pub(crate) fn inspect(&self) -> Inspection {
        self.physics.inspect().scaled(self.level().scale())
    }
}
