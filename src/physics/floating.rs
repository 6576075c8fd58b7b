//! What water and wind do to a free body.

use rapier2d::prelude::RigidBody;

use super::level_state::LevelState;
use super::pieces::PieceDef;
use super::pose::Pose;
use super::prepared::Filing;
use crate::character::{WorldFrame, narrow};
use crate::controller::{OFF_GRID, TICK, UP};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Body, Role};

/// A body of this `density` neither floats nor sinks.
const WATER_DENSITY: f64 = 2.0;

/// How fast water slows a body that is wholly in it and no lighter than it, in 1/s.
const DRAG: f64 = 4.0;

/// How far round a body water and wind are looked for, in px.
const LOOK_AROUND: f64 = 96.0;

/// The part of a body that is under water.
struct Immersion {
    /// The submerged share of the body's area, from 0 to 1.
    share: f64,
    middle: Point,
}

/// What water and wind do to a body in one tick.
pub(super) struct Flow {
    /// In px/s².
    wind: Vector,
    water: Option<Buoyancy>,
}

#[derive(Clone, Copy)]
struct Buoyancy {
    /// In px/s².
    lift: Vector,
    /// Where the lift acts.
    middle: Point,
    /// The share of its speed that the body keeps.
    kept: f64,
}

impl Flow {
    pub fn acceleration(&self) -> Vector {
        self.wind + self.water.map_or_else(Vector::zeros, |it| it.lift)
    }

    /// The share of its speed that the body keeps.
    pub fn kept(&self) -> f64 {
        self.water.map_or(1.0, |it| it.kept)
    }
}

/// The flow at a body whose centre of mass is at `centre`.
pub(super) fn flow(
    state: &LevelState,
    piece: &PieceDef,
    pose: &Pose,
    centre: Point,
    gravity: f64,
) -> Flow {
    let buoyancy = |Immersion { share, middle }| {
        let lightness = WATER_DENSITY / piece.parts.density();
        // A very light, flat body would bob faster than ticks can follow, so its spring is softened.
        let stiffness = lightness * gravity * TICK * TICK / piece.rest.size().min() * 3.0;
        Buoyancy {
            lift: UP * (1.0 + (lightness * share - 1.0) / stiffness.max(1.0)) * gravity,
            middle,
            kept: 1.0 / (1.0 + DRAG * TICK * share * lightness.max(1.0) + stiffness.min(1.0) / 3.0),
        }
    };
    Flow {
        wind: state.wind_at(centre.map(|it| it + OFF_GRID)),
        water: immersion(state, piece, pose).map(buoyancy),
    }
}

/// Caches the last area searched for water or wind in this tick, and whether any was found, so that
/// one search serves many planks of a bridge.
#[derive(Default)]
pub(super) struct Weather(Option<(Rect, bool)>);

impl Weather {
    fn acts_in(&mut self, state: &LevelState, area: Rect) -> bool {
        let look = || {
            let around = area.grown(LOOK_AROUND);
            let mut media = state.present(Filing::Medium, around);
            (around, media.any(|it| it.0.parts.is_field()))
        };
        let known = self.0.filter(|it| it.0.holds(area));
        self.0.insert(known.unwrap_or_else(look)).1
    }

    /// Sets the forces on a rigid body for one tick.
    pub fn apply(
        &mut self,
        state: &LevelState,
        piece: &PieceDef,
        pose: &Pose,
        gravity: f64,
        frame: &WorldFrame,
        body: &mut RigidBody,
    ) {
        body.reset_forces(false);
        body.reset_torques(false);
        if !self.acts_in(state, piece.extent(pose).grown(1.0)) {
            return;
        }
        let (mass, centre) = (
            f64::from(body.mass()),
            frame.to_pixels(body.center_of_mass()),
        );
        let Flow { wind, water } = flow(state, piece, pose, centre, gravity);
        // rapier wakes a body for any force but 0.
        body.add_force(narrow(wind * mass), true);
        if let Some(Buoyancy { lift, middle, kept }) = water {
            body.add_force_at_point(narrow(lift * mass), frame.to_world(middle), true);
            body.set_linvel(body.linvel() * kept as f32, true);
            body.set_angvel(body.angvel() * kept as f32, true);
        }
    }
}

fn immersion(state: &LevelState, piece: &PieceDef, pose: &Pose) -> Option<Immersion> {
    let waters = state.present(Filing::Medium, piece.extent(pose));
    let slabs: Vec<_> = waters
        .filter(|it| it.0.parts.body == Body::Water)
        .flat_map(|(water, pose)| water.def.slabs(&pose))
        .collect();
    if slabs.is_empty() {
        return None;
    }
    let (mut whole, mut wet, mut moment) = (0.0, 0.0, Point::origin());
    for shape in piece.shapes.iter().filter(|it| it.role == Role::Solid) {
        let outline = shape.mapped(piece.placer(pose)).points;
        let bounds = Rect::around(outline.iter().copied())?;
        whole += geometry::twice_area(&outline).abs();
        // Each stretch of water wets only what is still dry, so an overlap of two counts once.
        let mut dry = vec![outline];
        let near = slabs.iter().filter(|slab| slab.bounds().touches(bounds));
        let mut near = near.peekable();
        while let Some(slab) = near.next() {
            for part in std::mem::take(&mut dry) {
                let inside = geometry::clip_polygon(&part, &slab.corners());
                let Some(middle) = geometry::centroid(&inside) else {
                    dry.push(part);
                    continue;
                };
                let area = geometry::twice_area(&inside).abs();
                wet += area;
                moment += middle.coords * area;
                if near.peek().is_some() {
                    dry.extend(parts_outside(part, &slab.corners()));
                }
            }
        }
    }
    (wet > 0.0).then(|| Immersion {
        share: (wet / whole).min(1.0),
        middle: moment / wet,
    })
}

/// The parts of a polygon that lie outside a convex one, whose corners run clockwise on screen.
fn parts_outside(mut polygon: Vec<Point>, convex: &[Point]) -> impl Iterator<Item = Vec<Point>> {
    let sides = geometry::edges(convex, true).filter(|[from, to]| from != to);
    let parts = sides.map(move |[from, to]| {
        let beyond = geometry::right_of(&polygon, [to, from]);
        polygon = geometry::right_of(&polygon, [from, to]);
        beyond
    });
    parts.filter(|part| geometry::centroid(part).is_some())
}
