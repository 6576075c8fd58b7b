//! One character, and what it remembers from step to step.

use rapier2d::prelude::{self as rapier, ColliderHandle};

use super::colliders::Colliders;
use super::contacts::{Contacts, Stride};
use super::footing::{Sensor, Support};
use super::frame::WorldFrame;
use super::free_bodies::Earlier;
use super::nearby::Nearby;
use super::touch::Limbs;
use super::view::View;
use super::world::Sets;
use crate::controller::{Controller, Input, Intent, Maneuver, Medium, Motion, MoveEvent, State};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// How far the rigid body's `f32` position may drift from the character's `f64` position before it
/// is reset, in px. Resetting it in every step would be slow.
const ROUNDING: f64 = 0.02;

/// One of a world's [`Characters`](super::Characters).
#[derive(Clone)]
pub struct Character {
    /// The buttons that it holds, from the next step until they are changed.
    pub input: Input,
    /// The water and wind that it is in, from the next step until they are changed.
    pub medium: Medium,
    /// What turns its buttons into moves. It can be told of a stomp or a push.
    pub controller: Controller,
    /// Whether its colliders are switched off while no free body or curve is near.
    ///
    /// This is for crowds that pass through each other, whose cost in rapier's broad phase grows
    /// as the square of their number. While they are off it has no mass, and raises no events;
    /// queries and other characters do not find it.
    pub hides_when_alone: bool,
    pub(super) motion: Motion,
    pub(super) colliders: Colliders,
    pub(super) limbs: Limbs,
    pub(super) tuning: Tuning,
    /// What `motion.ground` is part of.
    pub(super) support: Option<Support>,
    /// How much faster a free body underfoot was really going than `motion.ground` says.
    pub(super) slip: Vector,
    /// The walking speed that the controller asked for in the last step, in px/s. `None` in the
    /// air.
    pub(super) pace: Option<f64>,
    pub(super) sight: Sight,
    /// The translation and the velocity that its body was left with. Any difference before the
    /// next step was made by the world's owner.
    pub(super) left_with: [rapier::Vector; 2],
    pub(super) events: Vec<MoveEvent>,
    /// These three are held from before the solver until after it.
    pub(super) plan: Option<Plan>,
    pub(super) nearby: Nearby,
    pub(super) contacts: Contacts,
}

/// How far around the body rapier offers contacts to the hook.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    /// The colliders are switched off.
    Hidden,
    /// What it touches.
    Near,
    /// As far as the corners of the flat sole.
    Sole,
    /// As far as that, and a step ahead.
    Ahead,
}

/// What is meant to happen in one step.
#[derive(Clone)]
pub(super) struct Plan {
    pub intent: Intent,
    pub stride: Stride,
    /// Whether a force, a joint or damping acts on the body.
    pub is_pulled: bool,
    pub is_jointed: bool,
    /// Whether a free body or a curve is near, or a joint is attached. The solver is then given
    /// every contact, and not only the ground's.
    pub is_crowded: bool,
    /// Whether the stride ends on a free body that cannot give way.
    pub lands_softly: bool,
    /// Extra velocity for this step only, in px/s. It makes up for rapier's adding gravity
    /// gradually, over substeps.
    pub head_start: Vector,
    pub earlier: Vec<Earlier>,
}

impl Character {
    pub(super) fn new(
        colliders: Colliders,
        tuning: Tuning,
        frame: &WorldFrame,
        soles: rapier::Vector,
    ) -> Self {
        Self {
            input: Input::default(),
            medium: Medium::default(),
            controller: Controller::default(),
            hides_when_alone: false,
            motion: Motion::new(frame.to_pixels(soles), Vector::zeros()),
            colliders,
            limbs: Limbs::new(&tuning),
            tuning,
            support: None,
            slip: Vector::zeros(),
            pace: None,
            sight: Sight::Near,
            left_with: [soles, rapier::Vector::ZERO],
            events: Vec::new(),
            plan: None,
            nearby: Nearby::default(),
            contacts: Contacts::new(),
        }
    }

    /// What it is doing. It is never `Dead` or `Won`: those are for your game to say.
    pub fn state(&self) -> State {
        self.controller.state(&self.motion)
    }

    /// The sprint, skid, wall slide, dash or swim that it is in.
    pub fn maneuver(&self) -> Option<Maneuver> {
        self.controller.maneuver
    }

    /// The collider that its ground sensor has found.
    pub fn ground(&self) -> Option<ColliderHandle> {
        self.support.map(|it| it.collider)
    }

    /// Whether the last direction held was left.
    pub fn faces_left(&self) -> bool {
        self.controller.faces_left
    }

    /// Whether a kinematic body, itself or through others, squeezed it in the last step.
    pub fn is_crushed(&self) -> bool {
        self.motion.crushed
    }

    /// What it did in the last step.
    pub fn events(&self) -> &[MoveEvent] {
        &self.events
    }

    /// Marks the character as hanging from its joint, even before that is taut, or as having let
    /// go. `may_jump` says whether letting go allows a jump.
    pub(crate) fn set_hanging(&mut self, is_hanging: bool, may_jump: bool) {
        self.motion.hanging = is_hanging;
        if !is_hanging {
            self.controller.let_go(may_jump);
        }
    }

    /// Where it is and what it stands on, in the pixels of [`Characters::frame`](super::Characters::frame).
    pub fn motion(&self) -> &Motion {
        &self.motion
    }

    /// How it moves. [`Characters::retune`](super::Characters::retune) changes that.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The handles of its body and its colliders.
    pub fn colliders(&self) -> &Colliders {
        &self.colliders
    }

    /// Looks up the edges within `reach` of `start`.
    pub(super) fn look_around(&mut self, view: &View, start: Point, reach: Vector) {
        let way = [start, self.motion.position];
        (self.nearby).gather(view, (&self.colliders, &self.limbs), way, reach);
    }

    /// What the sensor finds from where the body is.
    pub(super) fn sense(&self, view: &View) -> Option<Support> {
        let sensor = Sensor {
            view,
            colliders: &self.colliders,
            limbs: &self.limbs,
            tuning: &self.tuning,
            nearby: &self.nearby,
            soles: self.motion.position,
        };
        sensor.support()
    }

    pub(super) fn stand_on(&mut self, support: Option<Support>) {
        (self.support, self.motion.ground) = (support, support.map(|it| it.ground));
    }

    /// Gives the body a velocity, and puts it where the character is if it is not there.
    pub(super) fn write_body(&mut self, sets: &mut Sets, frame: &WorldFrame, velocity: Vector) {
        let body = &mut sets.bodies[self.colliders.body];
        let astray = frame.to_pixels(body.translation()) - self.motion.position;
        if astray.amax() > ROUNDING || self.sight == Sight::Ahead {
            body.set_translation(frame.to_world(self.motion.position), true);
        }
        body.set_linvel(frame.vector_to_world(velocity), true);
        self.left_with = [body.translation(), body.linvel()];
    }
}
