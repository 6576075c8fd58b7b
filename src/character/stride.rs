//! Turns an intent into the body's velocity, and works out which contacts that move will meet.

use rapier2d::prelude::RigidBodyType;

use super::Character;
use super::edge::{Edge, Limb};
use super::hooks::PlannedContact;
use super::touch::{self, GRAZE, LIMBS, LimbTouch};
use crate::controller::{Ground, Intent, UP, along};
use crate::geometry::Vector;

/// How far past the end of a move contacts are looked for, in px. It keeps the ground in touch.
const PRESS: f64 = 0.25;

/// Contacts with a free body are kept up to this distance, in px, since its next move cannot be
/// predicted.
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
    /// How long it takes, in seconds.
    pub tick: f64,
    /// The vertical speed to go on with, if slanted rock has bent a flight.
    pub speed_after: Option<f64>,
}

impl Stride {
    pub fn velocity(&self) -> Vector {
        (self.across + self.fall + self.carry) / self.tick
    }
}

impl Character {
    /// The move that the intent asks for, gravity included.
    pub(super) fn stride(&self, intent: &Intent, ground: Option<Ground>, edges: &[Edge]) -> Stride {
        let tuning = &self.tuning;
        let dx = intent.velocity.x * intent.tick;
        let mut stride = Stride {
            across: Vector::x() * dx,
            fall: Vector::y() * intent.fall_speed(tuning) * intent.tick,
            carry: ground.map_or(Vector::zeros(), |ground| ground.velocity * intent.tick),
            walking: ground.is_some(),
            tick: intent.tick,
            speed_after: None,
        };
        match ground {
            Some(ground) if tuning.follow_slopes => {
                // While walking, keep only the part of gravity that presses into the ground. The
                // part along the slope would slow a climb and speed a descent.
                let pull = Vector::y() * intent.pull(tuning) * intent.tick;
                stride.fall = ground.normal * ground.normal.dot(&pull);
                stride.across = self.up_the_next_slope(along(ground.normal, dx), edges);
            }
            Some(_) => stride.fall.y -= self.carried.y * intent.tick,
            None => {
                if let Some(bent) = self.bent_by_slants(stride, edges) {
                    return bent;
                }
            }
        }
        if tuning.steep_faces {
            self.spare_steep_faces(&mut stride, edges);
        }
        stride
    }

    /// Bends a step that meets a steeper slope, so that it keeps its horizontal length.
    fn up_the_next_slope(&self, step: Vector, edges: &[Edge]) -> Vector {
        match touch::cast(&self.limbs, edges, self.motion.position, step) {
            Some((_, touch)) if self.limbs.slope.is_walkable(touch.normal) => {
                let share = touch.fraction(step);
                step * share + along(touch.normal, step.x * (1.0 - share))
            }
            _ => step,
        }
    }

    /// Removes the part of a move that pushes into a slanted wall or ceiling. The solver would turn
    /// it into a climb, or wedge the body.
    fn spare_steep_faces(&self, stride: &mut Stride, edges: &[Edge]) {
        let by = if stride.walking {
            stride.across
        } else {
            stride.across + stride.fall
        };
        let Some((edge, touch)) = touch::cast(&self.limbs, edges, self.motion.position, by) else {
            return;
        };
        let normal = touch.normal;
        // A walk up a slope meets even a level ceiling at an angle, so any ceiling counts.
        let is_slanted = (normal.x != 0.0 || stride.walking)
            && normal.y != 0.0
            && !self.limbs.slope.is_walkable(normal);
        // A free body is there to be pushed, but a push must not hold the character up on it.
        let is_propped =
            self.weighs(edge) && !stride.walking && normal.y < 0.0 && by.x * normal.x < 0.0;
        if !is_slanted || (edge.body == RigidBodyType::Dynamic && !is_propped) {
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

    /// The furthest that a body which is coming at this one may push it off its planned move.
    fn jolt(&self, stride: &Stride, edges: &[Edge]) -> Vector {
        let moving = edges
            .iter()
            .filter(|edge| edge.body != RigidBodyType::Fixed);
        let touches = touch::touches(&self.limbs, moving, self.motion.position);
        let jolts = touches.map(|(edge, _, touch)| {
            let closing = (edge.velocity * stride.tick - stride.carry).dot(&touch.normal);
            touch.normal * (closing - touch.gap.max(0.0)).max(0.0)
        });
        jolts
            .max_by(|a, b| a.norm().total_cmp(&b.norm()))
            .unwrap_or_default()
    }

    /// What the contact hook is to make of the contacts that rapier finds.
    pub(super) fn planned_contacts(&self, stride: &Stride, edges: &[Edge]) -> Vec<PlannedContact> {
        let (tuning, limbs, soles) = (&self.tuning, &self.limbs, self.motion.position);
        let pressed = |by: Vector| by + by.try_normalize(1e-9).unwrap_or_default() * PRESS;
        let sideways = stride.across + Vector::x() * stride.carry.x;
        let stopped_short = match touch::cast(limbs, edges, soles, sideways) {
            Some((edge, touch))
                if edge.body == RigidBodyType::Fixed && !limbs.slope.is_walkable(touch.normal) =>
            {
                sideways * (1.0 - touch.fraction(sideways))
            }
            _ => Vector::zeros(),
        };
        // A fall ends straight down. Along a slope's own normal, part of it would become a skid.
        let landing = |edge: &Edge, touch: LimbTouch| {
            let is_level =
                !stride.walking && tuning.follow_slopes && edge.body != RigidBodyType::Dynamic;
            match is_level && limbs.slope.is_walkable(touch.normal) {
                true => LimbTouch {
                    normal: UP,
                    gap: touch.gap / -touch.normal.y,
                    ..touch
                },
                false => touch,
            }
        };
        let met = |limb: Limb, edge: &Edge| -> Option<(f64, LimbTouch)> {
            let more = if limb == Limb::Feet {
                limbs.shape.radius
            } else {
                0.0
            };
            let edge = &edge.continued(more);
            let drift = stride.carry - edge.velocity * stride.tick;
            let across = stride.across + Vector::x() * drift.x;
            let reach = across + across.try_normalize(1e-9).unwrap_or_default() * GRAZE * 0.5;
            if let Some(touch) = limbs.sweep(limb, edge, soles, reach) {
                return Some((touch.fraction(across), touch));
            }
            let (turn, fall) = (across - stopped_short, stride.fall + Vector::y() * drift.y);
            let fall = if fall.y > 0.0 { pressed(fall) } else { fall };
            let later = landing(edge, limbs.sweep(limb, edge, soles + turn, fall)?);
            let touch = later.seen_from(-turn);
            // Skip a contact whose plane the body is already behind: the solver would throw the
            // body out of it.
            let is_ahead = touch.gap > later.gap.min(0.0) - 2.0 * PRESS;
            (is_ahead && touch::admits(edge, &touch)).then(|| (1.0 + later.fraction(fall), touch))
        };
        let resting = |limb: Limb, edge: &Edge| {
            let touch = limbs.touch(limb, edge, soles)?;
            Some((2.0 + touch.gap.abs(), touch))
        };

        let mut planned_contacts: Vec<PlannedContact> = Vec::new();
        let jolt = self.jolt(stride, edges);
        for edge in edges.iter().filter(|edge| edge.tangent_to.is_none()) {
            for limb in LIMBS {
                let is_ours =
                    (edge.one_way && tuning.one_way_filter) || matches!(limb, Limb::Sole(_));
                let found = if tuning.square_corners || is_ours {
                    let is_loose = edge.body == RigidBodyType::Dynamic;
                    let may_meet = |touch: &LimbTouch| {
                        let closing = -jolt.dot(&touch.normal);
                        (is_loose || closing > LOOSE_MARGIN)
                            && touch.gap < LOOSE_MARGIN + closing.max(0.0)
                    };
                    let near = || resting(limb, edge).filter(|(_, touch)| may_meet(touch));
                    met(limb, edge).or_else(near)
                } else {
                    None
                };
                planned_contacts.extend(found.map(|(order, touch)| PlannedContact {
                    collider: edge.collider,
                    subshape: edge.subshape,
                    on_torso: limb == Limb::Torso,
                    order,
                    touch,
                    grips: true,
                    firm_velocity: (edge.body != RigidBodyType::Dynamic).then_some(edge.velocity),
                }));
            }
        }
        self.grip_one_floor(&mut planned_contacts);
        if !stride.walking {
            // Firm ground takes hold of the feet in the tick after a landing.
            (planned_contacts.iter_mut()).for_each(|it| it.grips &= it.firm_velocity.is_none());
        }
        planned_contacts
    }

    /// Where the feet are on two floors that slide past each other, such as a ledge and a mover
    /// that docks at it, only the one that is more nearly straight below has any friction.
    fn grip_one_floor(&self, planned_contacts: &mut [PlannedContact]) {
        let (soles, slope) = (self.motion.position, self.limbs.slope);
        let is_floor =
            |it: &PlannedContact| it.firm_velocity.is_some() && slope.is_walkable(it.touch.normal);
        let rank = |it: &&PlannedContact| self.limbs.floor_rank(&it.touch, false, soles);
        let floors = planned_contacts.iter().filter(|it| is_floor(it));
        let Some(&main) = floors.min_by(|a, b| rank(a).total_cmp(&rank(b))) else {
            return;
        };
        for other in planned_contacts.iter_mut().filter(|it| is_floor(it)) {
            other.grips =
                other.collider == main.collider || other.firm_velocity == main.firm_velocity;
        }
    }
}
