//! Going from room to room, by a door or over an edge, and what is kept of those that were left.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::atlas::Room;
use super::checkpoint::Checkpoint;
use super::switches::Switches;
use super::{Event, Fills, Game, Life, cues};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Act, Cue, Level, Property};
use crate::physics::{Entity, EntitySet, LevelState, Snapshot};

/// The player's middle must be this far over an edge to cross it, in px, so that one who stands on
/// the edge does not flicker between two rooms.
const THRESHOLD: f64 = 4.0;

/// A player who would have to move further than this to fit in the next room is kept out, in px.
const SQUEEZE: f64 = 16.0;

/// A room as the player left it. Nothing moves in it.
#[derive(Clone)]
pub(super) struct Parked {
    pub room: Arc<Room>,
    state: LevelState,
    switches: Switches,
    fills: Fills,
    reached: EntitySet,
    left: Arc<Checkpoint>,
}

pub(super) type ParkedRooms = Arc<BTreeMap<Arc<Path>, Arc<Parked>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WayOut {
    Door(Entity),
    /// The edge shared with a neighbouring room, by its index in `ways.neighbours`.
    Edge(usize),
}

/// Where the player is in going from one room to another.
#[derive(Clone, Default)]
pub(super) struct Passage {
    /// The way out to take at the start of the next tick. Waiting until then keeps each tick's
    /// events in one room.
    pub due: Option<WayOut>,
    /// The `to` of a pending `Command::Enter`, which is also taken at the start of the next tick.
    pub order: Option<Property>,
    /// Whether they have yet to step off the door that they arrived on.
    pub has_arrived: bool,
    /// Whether a checkpoint has been reached since the player entered this room. If not, touching
    /// the current checkpoint saves again.
    pub has_saved_here: bool,
    /// Why the last way out led nowhere.
    pub fault: Option<Arc<str>>,
}

impl Passage {
    pub fn after_a_respawn(&self) -> Self {
        Self {
            has_arrived: true,
            has_saved_here: true,
            ..Self::default()
        }
    }
}

impl Game {
    /// The room that the level starts in. [`level`](Self::level) is the one that the player is in.
    pub fn first_room(&self) -> &Arc<Level> {
        self.atlas.first.level()
    }

    /// The door that `up` would take the player through.
    pub fn door(&self) -> Option<Entity> {
        self.touched_door(false)
    }

    /// Why the last door or edge that the player took led nowhere, if it did.
    pub fn door_fault(&self) -> Option<&str> {
        self.passage.fault.as_deref()
    }

    /// Why one of this room's doors leads nowhere, if it does.
    pub(crate) fn try_door(&self, thing: usize) -> Option<String> {
        (self
            .atlas
            .behind(self.level().things.original(thing), &self.room))
        .err()
    }

    /// The way that the player is about to take.
    pub(crate) fn way_out(&self) -> Option<WayOut> {
        self.passage.due
    }

    /// Every file that it has read.
    #[cfg(all(feature = "window", not(target_arch = "wasm32")))]
    pub(crate) fn files(&self) -> Vec<std::path::PathBuf> {
        self.atlas.files()
    }

    /// Each room that has been entered, with its state and its switches.
    pub(super) fn rooms_entered(&self) -> impl Iterator<Item = (&Level, &LevelState, &Switches)> {
        let parked = (self.parked.values()).map(|it| (&**it.room.level(), &it.state, &it.switches));
        parked.chain([(&**self.level(), self.state(), &self.switches)])
    }

    fn touched_door(&self, on_touch: bool) -> Option<Entity> {
        let state = self.state();
        let doors = state
            .prepared
            .has
            .doors
            .then(|| cues::touched(state, Cue::Touch, self.body()));
        (doors?.into_iter()).find(|&it| state.parts(it).act == Act::Lead { on_touch })
    }

    /// The neighbour that a body has gone over into.
    pub(super) fn neighbour_at(&self, body: Rect) -> Option<usize> {
        let (level, middle) = (self.level(), body.centre());
        let mut neighbours = level.ways.neighbours.iter();
        let found = neighbours.position(|it| it.bounds.contains(middle * level.scale()));
        found.filter(|_| {
            !self
                .state()
                .prepared
                .bounds
                .grown(THRESHOLD)
                .contains(middle)
        })
    }

    /// At the end of a tick, notes a door or an edge that the player is taking. `presses_up` is
    /// whether `up` was newly pressed.
    pub(super) fn look_for_a_way_out(&mut self, presses_up: bool) {
        let touched = self.touched_door(true);
        self.passage.has_arrived &= touched.is_some();
        let door = touched.filter(|_| !self.passage.has_arrived);
        let door = door.or_else(|| (presses_up && self.talk.is_none()).then(|| self.door())?);
        let edge = || self.neighbour_at(self.body()).map(WayOut::Edge);
        self.passage.due = door.map(WayOut::Door).or_else(edge);
    }

    /// At the start of a tick, takes the pending door or edge. If commands have logged events,
    /// which belong to this room, it waits a tick.
    pub(super) fn take_the_way_out(&mut self) {
        if self.life != Life::Alive || !self.log.is_empty() {
            return;
        }
        let outcome = match (self.passage.order.take(), self.passage.due.take()) {
            (Some(to), _) => (self.atlas.find(&to, 0, &self.room)).map(|it| self.land(it)),
            (_, Some(WayOut::Door(door))) => self.go_through(door),
            (_, Some(WayOut::Edge(neighbour))) => self.cross(neighbour),
            (None, None) => return,
        };
        self.passage.fault = outcome.err().map(Into::into);
    }

    fn go_through(&mut self, door: Entity) -> Result<(), String> {
        let Some(thing) = self.state().original(door) else {
            return Ok(());
        };
        let behind = self.atlas.behind(thing, &self.room);
        let place = self.level().place_of(thing);
        self.passage.has_arrived = true;
        let path = self.level().source.path.display();
        let behind =
            behind.map_err(|why| format!("{path}: {place}: the door leads nowhere: {why}"));
        behind.map(|it| self.land(it))
    }

    fn land(&mut self, (room, landing): (Arc<Room>, Point)) {
        self.passage.has_arrived = true;
        self.change_room(&room);
        self.state_mut().grip = None;
        let soles = landing / self.level().scale();
        self.arrive(soles, Vector::zeros());
        self.tell(Event::WentThrough);
    }

    fn cross(&mut self, neighbour: usize) -> Result<(), String> {
        let (level, motion) = (self.level().clone(), *self.physics.motion());
        let neighbour = &level.ways.neighbours[neighbour];
        let room = self.atlas.room(&neighbour.map);
        if let Ok(room) = &room {
            let (mut next, scale) = (self.clone(), room.level().scale());
            next.change_room(room);
            let soles = (motion.position * level.scale() - neighbour.origin) / scale;
            if (next.state().nearest_free(self.shape(), soles) - soles).norm() < SQUEEZE {
                next.arrive(soles, motion.free_velocity() * level.scale() / scale);
                next.passage.has_arrived = false;
                next.tell(Event::Crossed);
                *self = next;
                return Ok(());
            }
        }
        let (middle, bounds) = (self.body().centre(), self.state().prepared.bounds);
        let back = middle.sup(&bounds.min).inf(&bounds.max) - middle;
        self.physics.place(motion.position + back, Vector::zeros());
        room.map(drop)
    }

    /// Builds the physics of the room that the game has changed to, with the player in it.
    fn arrive(&mut self, position: Point, velocity: Vector) {
        self.rebuild(Snapshot {
            position,
            velocity,
            ..self.snapshot()
        });
    }

    /// Parks the current room and switches to `room`, which is reset as by a respawn except that
    /// timed levers keep running. The physics must be rebuilt before it is used.
    pub(super) fn change_room(&mut self, room: &Arc<Room>) {
        if Arc::ptr_eq(room, &self.room) {
            return;
        }
        self.silently(Self::step_off_plates);
        let here = Parked {
            left: self.checkpoint_here(None),
            room: std::mem::replace(&mut self.room, room.clone()),
            state: self.state().clone(),
            switches: std::mem::take(&mut self.switches),
            fills: std::mem::take(&mut self.fills),
            reached: std::mem::take(&mut self.reached),
        };
        let (tick, made_so_far) = (self.tick(), self.state().made_so_far);
        let parked = Arc::make_mut(&mut self.parked);
        let there = parked.remove(room.identity()).map(Arc::unwrap_or_clone);
        parked.insert(here.room.identity().clone(), here.into());
        let (mut state, mut left) = (None, Checkpoint::default());
        if let Some(there) = there {
            (self.switches, self.fills, self.reached) =
                (there.switches, there.fills, there.reached);
            (state, left) = (Some(there.state), Arc::unwrap_or_clone(there.left));
        }
        let mut state = state.unwrap_or_else(|| LevelState::new(room.prepared.clone()));
        (state.tick, state.made_so_far) = (tick, made_so_far);
        *self.state_mut() = state;
        let timers = self.switches.timers.clone();
        left.levers
            .retain(|it| timers.get(it).is_some_and(|&due| due > tick));
        self.hear_from_afar();
        self.rewind_room(&left, false);
        (self.switches.timers).extend(left.levers.iter().map(|it| (*it, timers[it])));
        (self.talk, self.inside, self.passage.has_saved_here) = (None, Vec::new(), false);
        self.shots.clear();
    }

    /// Finds the switches of the other rooms that are on, and that name something in this one.
    pub(super) fn hear_from_afar(&mut self) {
        let (mut afar, now) = (Vec::new(), self.tick());
        for (name, &own) in &self.level().ways.circuits {
            for Parked {
                room,
                state,
                switches,
                ..
            } in self.parked.values().map(|it| &**it)
            {
                let circuit = room.level().ways.circuits.get(name).copied();
                let Some(&count) = circuit.and_then(|it| switches.now.circuits.get(&it)) else {
                    continue;
                };
                let is_in_it = |it: Entity| {
                    switches.now.switches.contains(it)
                        && state.original(it).is_some_and(|it| it.circuit == circuit)
                };
                let timed = switches.timers.iter().filter(|it| is_in_it(*it.0));
                let ends = timed.map(|it| *it.1).chain(std::iter::repeat(u64::MAX));
                afar.extend(
                    ends.take(count as usize)
                        .filter(|&it| it > now)
                        .map(|it| (own, it)),
                );
            }
        }
        self.switches.afar = afar.into();
    }

    /// A clone of the game in each room that has been entered, the current room last. The clones
    /// are only for reading the rooms' state, since their physics is not rebuilt.
    pub(crate) fn in_each_room(&self) -> impl Iterator<Item = Self> {
        let visit = |parked: &Arc<Parked>| {
            let mut game = self.clone();
            game.change_room(&parked.room);
            game
        };
        self.parked.values().map(visit).chain([self.clone()])
    }

    /// A copy that is in another room, for looking at that.
    pub(crate) fn started_in(&self, map: &Path) -> Self {
        let mut game = self.clone();
        game.visit(map);
        game
    }

    /// Changes to a room, and stands the player at its start. It says whether the room could be read.
    pub(super) fn visit(&mut self, map: &Path) -> bool {
        let Ok(room) = self.atlas.room(map) else {
            return false;
        };
        if !Arc::ptr_eq(&room, &self.room) {
            self.change_room(&room);
            self.rebuild(Snapshot::start(self.state().clone(), &self.played, None));
        }
        true
    }
}
