//! Every character in one world, and the step that moves them all.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rapier2d::prelude::{
    self as rapier, ActiveHooks, ColliderHandle, EventHandler, PhysicsHooks, PhysicsWorld,
    RigidBodyHandle,
};
use rustc_hash::FxHashMap;

use super::colliders::{Colliders, TORSO_INSET};
use super::environment::Environment;
use super::frame::{Units, WorldFrame};
use super::hooks::Hooks;
use super::live_edges::LiveEdges;
use super::nearby::Nearby;
use super::outline::EdgeSource;
use super::state::Character;
use super::surface::{Surface, Surfaces};
use super::touch::Limbs;
use super::view::View;
use super::world::{Sets, World};
use crate::controller::{CastHit, HARDEST_PUSH};
use crate::geometry::{Point, Rect, Vector};
use crate::tuning::Tuning;

/// Every character in one world, each under the handle of its body.
///
/// To look ahead or roll back, clone it along with [the world](super::clone_world).
#[derive(Clone)]
pub struct Characters {
    pub(super) environment: Environment,
    all: Vec<Character>,
    /// Where each is in `all`.
    places: FxHashMap<RigidBodyHandle, usize>,
}

impl Characters {
    /// An empty set of characters. Up is against the world's gravity, and follows it when it
    /// changes. In a world that has never had any, up is towards negative y.
    pub fn new(world: &impl World, units: Units) -> Self {
        let gravity = world.read().gravity;
        let map = WorldFrame::new(units, gravity);
        let environment = Environment {
            map,
            frame: map.turned_to(gravity),
            surfaces: Surfaces::default(),
            live_edges: LiveEdges::default(),
            revision: 0,
            limbs: FxHashMap::default(),
            ladders: Vec::new(),
            hazards: None,
            fast: Vec::new(),
        };
        Self {
            environment,
            all: Vec::new(),
            places: FxHashMap::default(),
        }
    }

    /// Adds a character with its soles at a point, and gives the handle of its body.
    ///
    /// It falls in the direction of the world's gravity, with the strength of the tuning's gravity.
    pub fn insert(
        &mut self,
        world: &mut impl World,
        tuning: Tuning,
        soles: rapier::Vector,
    ) -> RigidBodyHandle {
        let (sets, tuning) = (&mut world.sets(), tuning.within_limits());
        self.follow_gravity(sets);
        let Environment {
            map, frame, limbs, ..
        } = &mut self.environment;
        let colliders = Colliders::insert(sets, map, &tuning, soles, TORSO_INSET);
        sets.bodies[colliders.body].set_rotation(frame.rotation_from(map), true);
        for collider in colliders.solid() {
            let hooks = ActiveHooks::MODIFY_SOLVER_CONTACTS | ActiveHooks::FILTER_CONTACT_PAIRS;
            sets.colliders[collider].set_active_hooks(hooks);
            limbs.insert(collider, self.all.len());
        }
        // The character tests the sensor's shape itself after each step. rapier's own test would
        // come a step too late to be of use, so disable the collider to save that work.
        sets.colliders[colliders.sensor].set_enabled(false);
        let character = Character::new(colliders, tuning, frame, soles);
        character.apply_sight(sets, frame);
        self.places.insert(colliders.body, self.all.len());
        self.all.push(character);
        colliders.body
    }

    /// The character that this body is, if it is one.
    pub fn get(&self, body: RigidBodyHandle) -> Option<&Character> {
        Some(&self.all[*self.places.get(&body)?])
    }

    /// The character that has this body, for changing its input.
    pub fn get_mut(&mut self, body: RigidBodyHandle) -> Option<&mut Character> {
        Some(&mut self.all[*self.places.get(&body)?])
    }

    /// Gives a character another tuning, from the next step. Its soles stay where they are.
    pub fn retune(&mut self, world: &mut impl World, body: RigidBodyHandle, tuning: Tuning) {
        let (sets, Environment { map, frame, .. }) = (&mut world.sets(), &self.environment);
        if let Some(&place) = self
            .places
            .get(&body)
            .filter(|_| sets.bodies.contains(body))
        {
            let (character, tuning) = (&mut self.all[place], tuning.within_limits());
            (character.tuning, character.limbs) = (tuning, Limbs::new(&tuning));
            character.colliders.reshape(sets, map, &tuning, TORSO_INSET);
            character.apply_sight(sets, frame);
            character.nearby = Nearby::default();
        }
    }

    /// Puts a character's soles at a point of the [`frame`](Self::frame), with a velocity, and
    /// finds its ground at once. This is more precise than setting the rigid body's `f32` position.
    pub fn place(
        &mut self,
        world: &mut impl World,
        body: RigidBodyHandle,
        soles: Point,
        velocity: Vector,
    ) {
        if let Some(&place) = self
            .places
            .get(&body)
            .filter(|_| world.read().bodies.contains(body))
        {
            let (environment, character) = (&self.environment, &mut self.all[place]);
            character.place(&View::still(world.read(), environment), soles, velocity);
            character.write_body(&mut world.sets(), &environment.frame, velocity);
        }
    }

    /// The first thing that a character's body would meet if it were moved from `from` by `by`,
    /// which are in the pixels of the [`frame`](Self::frame).
    pub fn cast(
        &self,
        world: &impl World,
        body: RigidBodyHandle,
        from: Point,
        by: Vector,
    ) -> Option<(CastHit, ColliderHandle)> {
        let view = View::still(world.read(), &self.environment);
        let it = self.get(body).filter(|_| view.sets.bodies.contains(body))?;
        it.nearby.cast(&view, (&it.colliders, &it.limbs), from, by)
    }

    /// Says what a collider is to the characters, such as a one-way platform.
    ///
    /// Colliders with no surface are plain solids.
    pub fn set_surface(
        &mut self,
        world: &mut impl World,
        collider: ColliderHandle,
        surface: Surface,
    ) {
        self.environment.revision += 1;
        (self.environment.surfaces).set(world.sets().colliders, collider, surface);
    }

    pub(crate) fn live_edges(&self) -> &LiveEdges {
        &self.environment.live_edges
    }

    /// Has the characters and rapier's contacts take edges from a source, in place of any earlier one.
    pub(crate) fn set_live_edges(&mut self, world: &mut PhysicsWorld, source: Arc<dyn EdgeSource>) {
        self.environment.live_edges = LiveEdges::install(world, source);
        self.look_again();
    }

    /// Says that fixed colliders have come, gone or changed since the last step.
    pub(crate) fn look_again(&mut self) {
        self.environment.revision += 1;
    }

    /// Says where your ladders are: `ladder_in` gives the rectangle around those that reach into
    /// an area. Both are in the pixels that [`to_world`](Self::to_world) takes.
    pub fn set_ladders(
        &mut self,
        ladder_in: impl Fn(Rect) -> Option<Rect> + Send + Sync + 'static,
    ) {
        let ladders = &mut self.environment.ladders;
        ladders.retain(|it| it.0.is_some());
        ladders.push((None, Arc::new(ladder_in)));
    }

    /// Adds another ladder query, like that of `set_ladders`. It is dropped when `collider` is
    /// removed.
    pub fn add_ladders(
        &mut self,
        collider: ColliderHandle,
        ladder_in: impl Fn(Rect) -> Option<Rect> + Send + Sync + 'static,
    ) {
        (self.environment.ladders).push((Some(collider), Arc::new(ladder_in)));
    }

    /// Says where it is deadly to land: `hazard_in` tells whether a hazard reaches into an area,
    /// in the same pixels. What a hazard does is for your game to say.
    ///
    /// A press of jump just above the ground waits for the landing, and so saves an air jump.
    /// Above a hazard it does not wait.
    pub fn set_hazards(&mut self, hazard_in: impl Fn(Rect) -> bool + Send + Sync + 'static) {
        self.environment.hazards = Some(Arc::new(hazard_in));
    }

    /// A point in the tuning's pixels, which have 64 to a tile and y down, in the world's units.
    pub fn to_world(&self, pixels: Point) -> rapier::Vector {
        self.environment.map.to_world(pixels)
    }

    /// The pixels that [`to_world`](Self::to_world) takes. They do not turn with gravity.
    pub fn map_frame(&self) -> &WorldFrame {
        &self.environment.map
    }

    /// The pixels that the characters move in: those of the [map](Self::map_frame), turned so that
    /// y is along gravity.
    pub fn frame(&self) -> &WorldFrame {
        &self.environment.frame
    }

    /// Moves every body so that the world's (0, 0) is at this point of the tuning's pixels.
    ///
    /// `f32` is coarse far from 0, so a large world keeps its origin near the player.
    pub fn move_origin(&mut self, world: &mut impl World, pixels: Point) {
        let (sets, Environment { map, frame, .. }) = (world.sets(), &mut self.environment);
        let shift = map.vector_to_world(map.origin() - pixels);
        *map = map.with_origin(pixels.coords);
        *frame = frame.with_origin_of(map);
        for (_, body) in sets.bodies.iter_mut() {
            body.set_translation(body.translation() + shift, false);
        }
        let loose = sets.colliders.iter().filter(|it| it.1.parent().is_none());
        for handle in loose.map(|it| it.0).collect::<Vec<_>>() {
            let collider = &mut sets.colliders[handle];
            collider.set_translation(collider.translation() + shift);
        }
        for character in &mut self.all {
            character.left_with[0] += shift;
        }
        self.environment.revision += 1;
    }

    /// Steps the world, with each character acting on its [`input`](Character::input).
    pub fn step(&mut self, world: &mut PhysicsWorld) {
        self.step_with_events(world, &(), &());
    }

    /// The same with your own hooks and event handler, as [`PhysicsWorld::step_with_events`].
    ///
    /// Your hooks are called for the colliders that ask for them, after the characters' own.
    pub fn step_with_events(
        &mut self,
        world: &mut PhysicsWorld,
        hooks: &dyn PhysicsHooks,
        events: &dyn EventHandler,
    ) {
        self.before_step(world, hooks);
        world.step_with_events(&self.hooks(hooks), events);
        self.after_step(world, hooks);
    }

    /// For programs that step the world themselves: call this first. Each character acts on its
    /// input, and its body is given a velocity. `hooks` are your own, or `&()`.
    ///
    /// Then step the world once with [`hooks`](Self::hooks), and call [`after_step`](Self::after_step).
    pub fn before_step(&mut self, world: &mut impl World, hooks: &dyn PhysicsHooks) {
        let sets = &mut world.sets();
        self.forget_the_removed(sets);
        self.follow_gravity(sets);
        if self.all.is_empty() {
            return;
        }
        // By default rapier caps speed at 400 length units a second, which is too slow if the
        // world's unit is a pixel.
        let (parameters, frame) = (&mut *sets.integration_parameters, &self.environment.frame);
        let needed = frame.length_to_world(HARDEST_PUSH) / parameters.length_unit;
        parameters.normalized_max_linear_velocity =
            needed.max(parameters.normalized_max_linear_velocity);

        self.environment.fast = view(sets, &self.environment, hooks, true).fast_movers();
        for character in &mut self.all {
            character.plan(&view(sets, &self.environment, hooks, true));
            character.launch(sets, &self.environment);
        }
    }

    /// The hooks to step the world with: the characters' own, followed by `theirs`.
    pub fn hooks<'a>(&'a self, theirs: &'a dyn PhysicsHooks) -> impl PhysicsHooks + use<'a> {
        Hooks {
            environment: &self.environment,
            characters: &self.all,
            theirs,
        }
    }

    /// The last part of a step: each character keeps out of the terrain, and finds its ground.
    pub fn after_step(&mut self, world: &mut impl World, hooks: &dyn PhysicsHooks) {
        let (sets, environment) = (&mut world.sets(), &self.environment);
        for character in &mut self.all {
            let plan = character.plan.take();
            if let Some(plan) = plan.filter(|_| sets.bodies.contains(character.colliders.body)) {
                character.settle(&view(sets, environment, hooks, false), &plan);
                character.write_body(sets, &environment.frame, character.motion.velocity);
            }
        }
        self.environment.fast.clear();
    }

    fn forget_the_removed(&mut self, sets: &Sets) {
        let ladders = &mut self.environment.ladders;
        ladders.retain(|it| {
            it.0.is_none_or(|collider| sets.colliders.contains(collider))
        });
        (self.all).retain(|character| sets.bodies.contains(character.colliders.body));
        if self.all.len() != self.places.len() {
            let bodies = self.all.iter().map(|character| character.colliders.body);
            self.places = bodies.zip(0..).collect();
            let solids = self.all.iter().map(|it| it.colliders.solid()).zip(0..);
            let limbs = solids.flat_map(|(solid, place)| solid.map(|it| (it, place)));
            self.environment.limbs = limbs.collect();
        }
    }

    /// Turns each character about its middle, if gravity has turned.
    fn follow_gravity(&mut self, sets: &mut Sets) {
        let before = self.environment.frame;
        let frame = before
            .turned_to(sets.gravity)
            .with_origin_of(&self.environment.map);
        if frame == before {
            return;
        }
        self.environment.frame = frame;
        self.environment.revision += 1;
        for character in &mut self.all {
            let Some(body) = sets.bodies.get_mut(character.colliders.body) else {
                continue;
            };
            let waist = Vector::y() * character.limbs.shape.size.y / 2.0;
            let soles =
                body.translation() + frame.vector_to_world(waist) - before.vector_to_world(waist);
            body.set_position(
                rapier::Pose::from_parts(soles, frame.rotation_from(&self.environment.map)),
                true,
            );
            let velocity = frame.direction_from(&before, character.motion.velocity);
            (character.controller).pull(velocity.x - character.motion.velocity.x);
            character.left_with[0] = soles;
            let hanging = character.motion.hanging;
            character.place(
                &view(sets, &self.environment, &(), true),
                frame.to_pixels(soles),
                velocity,
            );
            character.motion.hanging = hanging;
        }
    }
}

fn view<'a>(
    sets: &'a Sets,
    environment: &'a Environment,
    hooks: &'a dyn PhysicsHooks,
    is_before: bool,
) -> View<'a> {
    View {
        sets: sets.read(),
        environment,
        hooks,
        is_before,
    }
}

impl Index<RigidBodyHandle> for Characters {
    type Output = Character;

    /// Panics if the body is not a character.
    fn index(&self, body: RigidBodyHandle) -> &Character {
        self.get(body).expect("the body is a character")
    }
}

impl IndexMut<RigidBodyHandle> for Characters {
    fn index_mut(&mut self, body: RigidBodyHandle) -> &mut Character {
        self.get_mut(body).expect("the body is a character")
    }
}
