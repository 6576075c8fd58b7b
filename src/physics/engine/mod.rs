//! The rigid-body world, with the player as a dynamic body in it.
//!
//! With every fix in the tuning switched off, this is the tutorial's engine.

mod body;
mod edge;
mod figure;
mod footing;
mod ground;
mod hooks;
mod inspect;
mod props;
mod stride;
mod surface;
mod world;

use std::sync::Arc;

use rapier2d::prelude::RigidBodyType;

use super::{Ground, Hit, Intent, LANDING_GAP, Motion, Pose, Scenery, Snapshot, TICK, UP, along};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;
use body::Body;
use edge::Edge;
use figure::Figure;
pub(super) use ground::MergedShapes;
use hooks::{Hooks, Verdict};
use props::Props;
use stride::Stride;
use world::{World, narrow, widen};

/// How long one-way platforms are switched off for a drop, without `one_way_filter`.
const GHOST_TICKS: u32 = 15;

/// How far around a move edges are gathered, in px. It covers a mover's approach.
const LOOK_AROUND: f64 = 12.0;

/// The shares of a horizontal move under which it was blocked, and over which it was free.
const BLOCKED: f64 = 0.25;
const UNHINDERED: f64 = 0.8;

#[derive(Clone)]
pub(crate) struct Engine {
    pub motion: Motion,
    scenery: Arc<Scenery>,
    tuning: Tuning,
    figure: Figure,
    world: World,
    body: Body,
    props: Props,
    tick: u64,
    /// The feet's friction.
    friction: f64,
    /// Whether the last tick was spent standing on the ground.
    was_standing: bool,
    /// The velocity that the ground underfoot had in the last tick.
    carried: Vector,
    /// For how many more ticks one-way platforms are switched off.
    ghost_ticks: u32,
}

impl Engine {
    pub fn new(scenery: &Arc<Scenery>, tuning: &Tuning, start: &Snapshot) -> Self {
        let figure = Figure::new(tuning);
        let mut world = World::new(tuning, start.position);
        ground::insert(&mut world, scenery, tuning.merge);
        let mut engine = Self {
            motion: Motion::new(start.position, start.velocity),
            props: Props::insert(&mut world, scenery),
            body: Body::insert(&mut world, tuning, &figure, start.position),
            scenery: scenery.clone(),
            tuning: *tuning,
            figure,
            world,
            tick: 0,
            friction: tuning.stand_friction,
            was_standing: false,
            carried: Vector::zeros(),
            ghost_ticks: 0,
        };
        engine.restore(start);
        engine
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.tick = snapshot.tick;
        self.motion = Motion::new(snapshot.position, snapshot.velocity);
        (self.was_standing, self.carried, self.ghost_ticks) = (false, Vector::zeros(), 0);
        if self.tuning.merge {
            self.world.follow(snapshot.position);
        }
        self.props
            .restore(&mut self.world, &self.scenery, &snapshot.poses, self.tick);
        self.world.rapier.bodies[self.body.handle].set_enabled(true);
        self.write_body(snapshot.velocity);
        self.with_hooks(&[], World::refresh);
        let edges = self.edges_near(snapshot.position, Vector::zeros());
        self.motion.ground = self.sense(&edges, snapshot.velocity.y >= 0.0);
    }

    pub fn step(&mut self, intent: Option<&Intent>) {
        self.tick += 1;
        self.props.drive(
            &mut self.world,
            &self.scenery,
            self.tick,
            self.tuning.ride_platforms,
        );
        let Some(intent) = intent else {
            self.world.rapier.bodies[self.body.handle].set_enabled(false);
            return self.with_hooks(&[], World::step);
        };
        self.motion.position += intent.nudge;
        let start = self.motion.position;
        self.ghost_ticks = match intent.dropping && !self.tuning.one_way_filter {
            true => GHOST_TICKS,
            false => self.ghost_ticks.saturating_sub(1),
        };

        let reach =
            (intent.velocity.abs() + self.carried.abs()).add_scalar(intent.velocity.x.abs());
        let edges = self.edges_for(intent, start, reach * TICK);
        let ground = self.ground_for(intent, &edges);
        let stride = self.stride(intent, ground, &edges);
        self.launch(intent, ground, &stride);
        let verdicts = self.verdicts(&stride, &edges);
        self.with_hooks(&verdicts, World::step);
        self.settle(intent, start, &stride);

        if self.tuning.merge && self.world.follow(self.motion.position) {
            self.with_hooks(&[], World::refresh);
        }
    }

    /// The ground to walk on, with the velocity that it has in this tick.
    fn ground_for(&self, intent: &Intent, edges: &[Edge]) -> Option<Ground> {
        let before = self.motion.footing().filter(|_| intent.walking)?;
        Some(self.walkable_ground(edges).unwrap_or(before))
    }

    /// Gives the body its velocity, gravity and friction for this tick.
    fn launch(&mut self, intent: &Intent, ground: Option<Ground>, stride: &Stride) {
        let tuning = &self.tuning;
        let carry = stride.carry / TICK;
        let pull = Vector::y() * tuning.gravity * intent.gravity * TICK;
        let standing = intent.standing && ground.is_some();
        let velocity = match (standing, self.was_standing) {
            // Nothing but friction holds a standing body.
            (true, true) if tuning.follow_slopes => self.motion.velocity + carry - self.carried,
            (true, false) if tuning.follow_slopes => carry,
            _ if tuning.match_integration => stride.velocity() - pull * self.world.gravity_share(),
            _ => stride.velocity() - pull,
        };
        self.was_standing = standing;
        self.friction = if intent.standing {
            tuning.stand_friction
        } else {
            tuning.walk_friction
        };
        let rapier = &mut self.world.rapier;
        if rapier.colliders[self.body.feet].friction() != self.friction as f32 {
            rapier.colliders[self.body.feet].set_friction(self.friction as f32);
        }
        rapier.bodies[self.body.handle].set_gravity_scale(intent.gravity as f32, true);
        self.write_body(velocity);
    }

    /// Reads the body back from the solver, and mends what the solver cannot do.
    fn settle(&mut self, intent: &Intent, start: Point, stride: &Stride) {
        let tuning = self.tuning;
        let body = &self.world.rapier.bodies[self.body.handle];
        self.motion = Motion::new(self.world.position(body), widen(body.linvel()));
        let moved = self.motion.position - start;
        let snap_reach = self.figure.slope.snap_reach(&tuning, stride.across);
        let edges = self.edges_for(intent, start, moved.abs() + Vector::y() * snap_reach);

        let is_crowded = edges.iter().any(|edge| edge.body != RigidBodyType::Fixed);
        if tuning.push_out {
            self.keep_out_of_rock(&edges, start);
            self.push_out(&edges);
        }
        self.motion.crushed = is_crowded && self.is_crushed(&edges);
        if intent.walking && tuning.snap_to_ground {
            self.snap(&edges, snap_reach);
        }
        let kept = intent.walking && tuning.follow_slopes;
        self.motion.ground = self.sense(&edges, kept);
        if !intent.walking && tuning.snap_to_ground && self.motion.footing().is_some() {
            self.snap(&edges, LANDING_GAP);
            self.motion.ground = self.sense(&edges, true);
        }

        let (wanted, gained) = (intent.velocity.x * TICK, moved.x - stride.carry.x);
        self.motion.blocked = wanted != 0.0 && gained / wanted < BLOCKED;
        let footing = self.motion.footing();
        if kept && wanted != 0.0 && gained / wanted > UNHINDERED {
            // The solver's last substep has been bent by each change of slope, and by gravity.
            let normal = footing.map_or(UP, |ground| ground.normal);
            self.motion.velocity = (along(normal, gained) + stride.carry) / TICK;
        }
        self.carried = footing.map_or(Vector::zeros(), |ground| ground.velocity);
        if footing.is_none() {
            self.motion.velocity.y = self.flight_speed(intent, stride);
        }
    }

    /// The vertical speed of a body that has ended the tick in the air.
    fn flight_speed(&self, intent: &Intent, stride: &Stride) -> f64 {
        let tuning = &self.tuning;
        let pull = tuning.gravity * intent.gravity * TICK;
        if intent.walking && tuning.follow_slopes {
            // Off the end of a ramp, the climb is not kept as a jump.
            return pull;
        }
        let solved = self.motion.velocity.y;
        if !tuning.match_integration {
            return solved;
        }
        let (asked, got) = (
            stride.velocity().y,
            solved - pull * (1.0 - self.world.gravity_share()),
        );
        let was_stopped = got - asked > 1.0 && asked < 0.0 && got.abs() < pull;
        match was_stopped {
            // The substeps after a bump on the head have added gravity, which the stepper does not.
            true => 0.0,
            false if (got - asked).abs() < 0.01 => asked,
            false => got,
        }
    }

    /// The ground under the body. One that is `kept` on it is never taken to be leaving.
    fn sense(&self, edges: &[Edge], kept: bool) -> Option<Ground> {
        match self.tuning.walkable_sensor {
            true => self
                .walkable_ground(edges)
                .filter(|ground| kept || !self.is_leaving(ground)),
            false => self.any_ground(edges),
        }
    }

    fn write_body(&mut self, velocity: Vector) {
        let at = self.world.to_local(self.motion.position);
        let body = &mut self.world.rapier.bodies[self.body.handle];
        body.set_translation(at, true);
        body.set_linvel(narrow(velocity), true);
    }

    fn with_hooks(
        &mut self,
        verdicts: &[Verdict],
        run: fn(&mut World, &dyn rapier2d::prelude::PhysicsHooks),
    ) {
        let hooks = Hooks {
            scenery: &self.scenery,
            tuning: &self.tuning,
            figure: &self.figure,
            body: self.body,
            verdicts,
            origin: self.world.origin,
            friction: self.friction,
            ghostly: self.ghost_ticks > 0,
        };
        run(&mut self.world, &hooks);
    }

    /// The edges that a body at `soles` could meet within `reach` either way.
    fn edges_near(&self, soles: Point, reach: Vector) -> Vec<Edge> {
        let body = self
            .tuning
            .body_at(soles)
            .grown(LOOK_AROUND + self.tuning.sensor_depth);
        let area = body.moved(-reach).union(body.moved(reach));
        edge::near(&self.world, &self.scenery, self.body.handle, area)
    }

    /// The same, without the one-way platforms that the intent drops through.
    fn edges_for(&self, intent: &Intent, soles: Point, reach: Vector) -> Vec<Edge> {
        let mut edges = self.edges_near(soles, reach);
        let is_underfoot = |edge: &Edge| {
            let mut touches = figure::touches(&self.figure, std::slice::from_ref(edge), soles);
            edge.ladder_top || touches.any(|(.., touch)| touch.gap <= LANDING_GAP)
        };
        edges.retain(|edge| !(edge.one_way && intent.dropping && is_underfoot(edge)));
        edges
    }

    pub fn cast(&self, from: Point, by: Vector) -> Option<Hit> {
        let edges = self.edges_near(from, by.abs());
        let (edge, touch) = figure::cast(&self.figure, &edges, from, by)?;
        Some(Hit {
            fraction: touch.fraction(by),
            normal: touch.normal,
            point: touch.point,
            loose: edge.body == RigidBodyType::Dynamic,
        })
    }

    pub fn poses(&self) -> Vec<Pose> {
        self.props.poses(&self.world, &self.scenery)
    }
}
