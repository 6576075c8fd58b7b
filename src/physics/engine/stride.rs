//! Turns an intent into the body's velocity, and works out which contacts that move will meet.

use rapier2d::prelude::RigidBodyType;

use super::Engine;
use super::edge::Edge;
use super::figure::{self, GRAZE, LIMBS, Limb, Touch};
use super::hooks::Verdict;
use crate::geometry::Vector;
use crate::physics::{Ground, Intent, TICK, UP, along};

/// How far past the end of a move contacts are looked for, in px. It keeps the ground in touch.
const PRESS: f64 = 0.25;

/// A body that can be pushed about keeps every contact within this, in px: its move is not known.
const LOOSE_MARGIN: f64 = 2.0;

/// One tick's move, split as the stepper splits it: across first, then up or down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    /// Sideways, or along the ground.
    pub across: Vector,
    /// The rest: falling, rising, or pressing on the ground.
    pub fall: Vector,
    /// What the ground underfoot adds.
    pub carry: Vector,
    /// Whether it starts on the ground and is meant to stay there.
    pub walking: bool,
}

impl Stride {
    pub fn velocity(&self) -> Vector {
        (self.across + self.fall + self.carry) / TICK
    }
}

impl Engine {
    /// The move that the intent asks for, gravity included.
    pub(super) fn stride(&self, intent: &Intent, ground: Option<Ground>, edges: &[Edge]) -> Stride {
        let tuning = &self.tuning;
        let dx = intent.velocity.x * TICK;
        let mut stride = Stride {
            across: Vector::x() * dx,
            fall: Vector::y() * intent.fall_speed(tuning) * TICK,
            carry: ground.map_or(Vector::zeros(), |ground| ground.velocity * TICK),
            walking: ground.is_some(),
        };
        match ground {
            Some(ground) if tuning.follow_slopes => {
                // Walking, only the part of gravity that presses on the ground is left in.
                let pull = Vector::y() * tuning.gravity * TICK * TICK;
                stride.fall = ground.normal * ground.normal.dot(&pull);
                stride.across = self.up_the_next_slope(along(ground.normal, dx), edges);
            }
            Some(_) => stride.fall.y -= self.carried.y * TICK,
            None => {}
        }
        if tuning.steep_faces {
            self.spare_steep_faces(&mut stride, edges);
        }
        stride
    }

    /// Bends a step that meets a steeper slope, so that it keeps its horizontal length.
    fn up_the_next_slope(&self, step: Vector, edges: &[Edge]) -> Vector {
        match figure::cast(&self.figure, edges, self.motion.position, step) {
            Some((_, touch)) if self.figure.slope.is_walkable(touch.normal) => {
                let share = touch.fraction(step);
                step * share + along(touch.normal, step.x * (1.0 - share))
            }
            _ => step,
        }
    }

    /// A push against a slanted wall or ceiling would be turned into a climb, or a wedge.
    fn spare_steep_faces(&self, stride: &mut Stride, edges: &[Edge]) {
        let by = if stride.walking {
            stride.across
        } else {
            stride.across + stride.fall
        };
        let Some((edge, touch)) = figure::cast(&self.figure, edges, self.motion.position, by)
        else {
            return;
        };
        let normal = touch.normal;
        let is_slanted =
            normal.x != 0.0 && normal.y != 0.0 && !self.figure.slope.is_walkable(normal);
        if !is_slanted || edge.body == RigidBodyType::Dynamic {
            return;
        }
        if stride.walking {
            stride.across *= touch.fraction(by);
            return;
        }
        let sliding = -(touch.gap.max(0.0) + normal.y * by.y) / normal.x;
        stride.across.x = match normal.y < 0.0 {
            true => sliding,
            false if by.x * normal.x < 0.0 => sliding.clamp(by.x.min(0.0), by.x.max(0.0)),
            false => by.x,
        };
    }

    /// What the contact hook is to make of the contacts that rapier finds.
    pub(super) fn verdicts(&self, stride: &Stride, edges: &[Edge]) -> Vec<Verdict> {
        let (tuning, figure, soles) = (&self.tuning, &self.figure, self.motion.position);
        let pressed = |by: Vector| by + by.try_normalize(1e-9).unwrap_or_default() * PRESS;
        let sideways = stride.across + Vector::x() * stride.carry.x;
        let stopped_short = match figure::cast(figure, edges, soles, sideways) {
            Some((edge, touch))
                if edge.body == RigidBodyType::Fixed && !figure.slope.is_walkable(touch.normal) =>
            {
                sideways * (1.0 - touch.fraction(sideways))
            }
            _ => Vector::zeros(),
        };
        // A fall ends straight down. Along a slope's own normal, part of it would become a skid.
        let landing = |edge: &Edge, touch: Touch| {
            let is_level =
                !stride.walking && tuning.follow_slopes && edge.body != RigidBodyType::Dynamic;
            match is_level && figure.slope.is_walkable(touch.normal) {
                true => Touch {
                    normal: UP,
                    gap: touch.gap / -touch.normal.y,
                    ..touch
                },
                false => touch,
            }
        };
        let met = |limb: Limb, edge: &Edge| -> Option<(f64, Touch)> {
            let more = if limb == Limb::Feet {
                figure.radius
            } else {
                0.0
            };
            let edge = &edge.continued(more);
            let drift = stride.carry - edge.velocity * TICK;
            let across = stride.across + Vector::x() * drift.x;
            let reach = across + across.try_normalize(1e-9).unwrap_or_default() * GRAZE * 0.5;
            if let Some(touch) = figure.sweep(limb, edge, soles, reach) {
                return Some((touch.fraction(across), touch));
            }
            let (turn, fall) = (across - stopped_short, stride.fall + Vector::y() * drift.y);
            let fall = if fall.y > 0.0 { pressed(fall) } else { fall };
            let later = landing(edge, figure.sweep(limb, edge, soles + turn, fall)?);
            let touch = later.seen_from(-turn);
            // A boundary that the body starts behind would throw it, not stop it.
            let is_ahead = touch.gap > later.gap.min(0.0) - 2.0 * PRESS;
            (is_ahead && figure::admits(edge, &touch)).then(|| (1.0 + later.fraction(fall), touch))
        };
        let resting = |limb: Limb, edge: &Edge| {
            let touch = figure.touch(limb, edge, soles)?;
            Some((2.0 + touch.gap.abs(), touch))
        };

        let mut verdicts: Vec<Verdict> = Vec::new();
        for edge in edges {
            for limb in LIMBS {
                let is_ours =
                    (edge.one_way && tuning.one_way_filter) || matches!(limb, Limb::Sole(_));
                let found = if tuning.square_corners || is_ours {
                    let is_loose = edge.body == RigidBodyType::Dynamic;
                    let near = || {
                        resting(limb, edge)
                            .filter(|(_, touch)| is_loose && touch.gap < LOOSE_MARGIN)
                    };
                    met(limb, edge).or_else(near)
                } else {
                    None
                };
                verdicts.extend(found.map(|(order, touch)| Verdict {
                    collider: edge.collider,
                    subshape: edge.subshape,
                    on_torso: limb == Limb::Torso,
                    order,
                    touch,
                }));
            }
        }
        verdicts
    }
}
