//! Chooses the contacts that the solver gets in place of rapier's own.
//!
//! rapier's contact is between nearest points, so a corner ahead gives a slanted boundary that
//! deflects a body which would have missed it.

use rapier2d::prelude::{ColliderHandle, RigidBodyType};
use smallvec::SmallVec;

use super::edge::{Edge, Limb};
use super::footing::Support;
use super::nearby::Nearby;
use super::touch::{self, GRAZE, LimbTouch, Limbs, WEDGE_GAP};
use crate::controller::UP;
use crate::geometry::{Point, Vector};

/// How far past the end of a move contacts are looked for, in px. It keeps the ground in touch.
const PRESS: f64 = 0.25;

/// Contacts with a free body are kept up to this distance, in px, since its next move cannot be
/// predicted.
const LOOSE_MARGIN: f64 = 2.0;

/// A boundary for the solver to keep the body in front of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub collider: ColliderHandle,
    pub subshape: u32,
    pub on_torso: bool,
    /// Priority, lowest first. A manifold has only one normal, so only one contact is used for it.
    pub order: f64,
    pub touch: LimbTouch,
    /// Whether the feet have their friction on it.
    pub grips: bool,
}

/// Stores one contact inline, which is all that a walk on open ground needs.
pub(super) type Contacts = SmallVec<[Contact; 1]>;

impl Contact {
    fn new(edge: &Edge, limb: Limb, order: f64, touch: LimbTouch, grips: bool) -> Self {
        Self {
            collider: edge.collider,
            subshape: edge.subshape,
            on_torso: limb == Limb::Torso,
            order,
            touch,
            grips,
        }
    }
}

/// The move that the character plans for one tick, in px.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pub start: Point,
    /// Sideways, or along the ground.
    pub across: Vector,
    /// Falling or rising.
    pub fall: Vector,
    /// What the ground underfoot adds.
    pub carry: Vector,
    /// The ground that it is made on.
    pub support: Option<Support>,
    /// How long it takes, in seconds.
    pub tick: f64,
}

impl Stride {
    pub fn whole(&self) -> Vector {
        self.across + self.fall + self.carry
    }

    pub fn velocity(&self) -> Vector {
        self.whole() / self.tick
    }

    /// The contacts to use when no free body, curve or joint is involved. The solver only holds the
    /// body up on its ground, if `is_borne`; the sweep afterwards handles other collisions.
    ///
    /// Other touching edges get contacts too, so that rapier reports collision events. Their gaps
    /// are widened so that they cannot deflect the move, except at vertical walls if not
    /// `is_slack`.
    pub fn firm_contacts(
        &self,
        nearby: &Nearby,
        is_borne: bool,
        is_slack: bool,
        contacts: &mut Contacts,
    ) {
        contacts.extend(self.support.filter(|_| is_borne).map(|support| Contact {
            collider: support.collider,
            subshape: support.subshape,
            on_torso: support.limb == Limb::Torso,
            order: 0.0,
            touch: LimbTouch {
                normal: support.ground.normal,
                gap: (support.ground.gap * -support.ground.normal.y).max(0.0),
                point: support.ground.point,
            },
            grips: true,
        }));
        let underfoot = self.support.map(|it| (it.collider, it.subshape, it.limb));
        let others =
            (nearby.touches()).filter(|it| Some((it.0.collider, it.0.subshape, it.1)) != underfoot);
        for (edge, limb, mut touch) in others.filter(|it| it.2.gap < WEDGE_GAP) {
            let closing = (edge.velocity * self.tick - self.whole()).dot(&touch.normal);
            if is_slack || touch.normal.y != 0.0 {
                touch.gap = 2.0 * closing.max(0.0) + LOOSE_MARGIN;
            }
            contacts.push(Contact::new(edge, limb, 1.0, touch, false));
        }
    }

    /// Among free bodies or on a joint, the solver must know of everything: each boundary that the
    /// move will meet, and each that the body may be pushed against.
    pub fn all_contacts(&self, limbs: &Limbs, edges: &[Edge], contacts: &mut Contacts) {
        let sideways = self.across + Vector::x() * self.carry.x;
        let stopped_short = match touch::cast(limbs, edges, self.start, sideways) {
            Some((edge, touch))
                if edge.body == RigidBodyType::Fixed && !limbs.slope.is_walkable(touch.normal) =>
            {
                sideways * (1.0 - touch.fraction(sideways))
            }
            _ => Vector::zeros(),
        };
        let jolt = self.jolt(limbs, edges);
        for edge in edges.iter().filter(|edge| edge.tangent_to.is_none()) {
            // Of two floors that slide past each other, only the one underfoot has friction.
            let is_underfoot = self.support.is_some_and(|it| it.collider == edge.collider);
            let grips = edge.is_free() || is_underfoot;
            let mut add =
                |limb, order, touch| contacts.push(Contact::new(edge, limb, order, touch, grips));
            self.meet(limbs, edge, stopped_short, &mut add);
            for (limb, touch) in limbs.touches(edge, self.start, LOOSE_MARGIN + jolt.norm()) {
                let closing = -jolt.dot(&touch.normal);
                if (edge.is_free() || closing > LOOSE_MARGIN)
                    && touch.gap < LOOSE_MARGIN + closing.max(0.0)
                {
                    add(limb, 2.0 + touch.gap.abs(), touch);
                }
            }
        }
    }

    /// Adds the boundaries of an edge that the limbs meet on the way, each with how soon.
    fn meet(
        &self,
        limbs: &Limbs,
        edge: &Edge,
        stopped_short: Vector,
        mut add: impl FnMut(Limb, f64, LimbTouch),
    ) {
        let longer = edge.continued(limbs.shape.radius);
        let sweeps = |from, by| {
            let feet = limbs
                .sweeps(&longer, from, by)
                .filter(|it| it.0 == Limb::Feet);
            feet.chain(limbs.sweeps(edge, from, by).filter(|it| it.0 != Limb::Feet))
        };
        let drift = self.carry - edge.velocity * self.tick;
        let across = self.across + Vector::x() * drift.x;
        let reach = across + across.try_normalize(1e-9).unwrap_or_default() * GRAZE * 0.5;
        for (limb, touch) in sweeps(self.start, reach) {
            add(limb, touch.fraction(across), touch);
        }
        let (turn, mut fall) = (across - stopped_short, self.fall + Vector::y() * drift.y);
        match self.support {
            Some(support) => fall -= support.ground.normal * 3.0 * PRESS,
            None => fall.y += f64::from(fall.y > 0.0) * PRESS,
        }
        for (limb, mut later) in sweeps(self.start + turn, fall) {
            // A fall ends straight down. Along a slope's own normal, part of it would become a skid.
            if self.support.is_none() && !edge.is_free() && limbs.slope.is_walkable(later.normal) {
                (later.gap, later.normal) = (later.gap / -later.normal.y, UP);
            }
            let touch = later.seen_from(-turn);
            // The solver would throw the body out of a plane that it is already behind.
            if touch.gap > later.gap.min(0.0) - 2.0 * PRESS && touch::admits(edge, &touch) {
                add(limb, 1.0 + later.fraction(fall), touch);
            }
        }
    }

    /// The largest displacement that an approaching body could give the character in this step.
    fn jolt(&self, limbs: &Limbs, edges: &[Edge]) -> Vector {
        let moving = edges.iter().filter(|it| it.body != RigidBodyType::Fixed);
        let jolts =
            touch::touches(limbs, moving, self.start, f64::INFINITY).map(|(edge, touch)| {
                let closing = (edge.velocity * self.tick - self.carry).dot(&touch.normal);
                touch.normal * (closing - touch.gap.max(0.0)).max(0.0)
            });
        jolts
            .max_by(|a, b| a.norm().total_cmp(&b.norm()))
            .unwrap_or_default()
    }

    /// Removes the part of the move that pushes into a slanted wall or ceiling. The solver would
    /// turn it into a climb, or wedge the body.
    pub fn spare_steep_faces(&mut self, limbs: &Limbs, edges: &[Edge]) {
        let (by, is_walking) = (self.across + self.fall, self.support.is_some());
        let Some((edge, touch)) = touch::cast(limbs, edges, self.start, by) else {
            return;
        };
        let normal = touch.normal;
        // A walk up a slope meets even a level ceiling at an angle, so any ceiling counts.
        let is_slanted =
            (normal.x != 0.0 || is_walking) && normal.y != 0.0 && !limbs.slope.is_walkable(normal);
        // A free body is there to be pushed, but a push must not hold the character up on it.
        let is_propped = !is_walking && normal.y < 0.0 && by.x * normal.x < 0.0;
        if !is_slanted || (edge.is_free() && !is_propped) {
            return;
        }
        if is_walking {
            self.across *= touch.fraction(by);
            return;
        }
        let sliding = -(touch.gap.max(0.0) + normal.y * by.y) / normal.x;
        self.across.x = match normal.y < 0.0 {
            true => sliding,
            false if by.x * normal.x < 0.0 => sliding.clamp(by.x.min(0.0), by.x.max(0.0)),
            false => by.x,
        };
    }
}
