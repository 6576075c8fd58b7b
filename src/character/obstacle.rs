//! Turns one collider of any shape into edges: its straight sides, or else tangents to it.

use nalgebra::Matrix2;
use rapier2d::prelude::{self as rapier, Collider, ColliderHandle, RigidBody, RigidBodyType};

use super::colliders::Colliders;
use super::edge::{self, Edge, Limb};
use super::frame::{narrow, widen};
use super::outline::{self, ShapeEdge};
use super::surface::{self, Surface};
use super::touch::Limbs;
use super::view::View;
use crate::geometry::{Point, Rect, Vector};

/// Half the length of the tangent that stands in for a curve, in px.
pub(super) const TANGENT: f64 = 8.0;

/// One collider near a body.
pub(super) struct Obstacle<'a> {
    view: &'a View<'a>,
    handle: ColliderHandle,
    collider: &'a Collider,
    /// Its body, unless that is fixed.
    pub body: Option<&'a RigidBody>,
    surface: Option<&'a Surface>,
    /// The middle of the body that is looking.
    seen_from: Point,
    /// Where its edges count.
    area: Rect,
}

impl<'a> Obstacle<'a> {
    pub fn new(view: &'a View, handle: ColliderHandle, collider: &'a Collider, area: Rect) -> Self {
        let body = collider.parent().map(|parent| &view.sets.bodies[parent]);
        let body = body.filter(|body| !body.is_fixed());
        let travel = body.and_then(|body| view.far_travel(body));
        let travel = travel.map(|by| view.frame().vector_to_pixels(by));
        Self {
            view,
            handle,
            collider,
            body,
            surface: view.environment.surfaces.get(handle),
            seen_from: area.centre(),
            area: travel.map_or(area, |travel| area.union(area.moved(-travel))),
        }
    }

    /// Adds the collider's straight sides to `edges`. Returns whether they describe it fully.
    pub fn add_sides(&self, limbs: &Limbs, edges: &mut Vec<Edge>) -> bool {
        let (frame, pose) = (self.view.frame(), self.collider.position());
        if !(self.view.environment).is_as_shaped(self.handle, self.collider) {
            return false;
        }
        let axes = [rapier::Vector::X, rapier::Vector::Y];
        let turn =
            Matrix2::from_columns(&axes.map(|it| frame.vector_to_pixels(pose.rotation * it)));
        let (middle, is_mirrored) = (frame.to_pixels(pose.translation), frame.is_mirrored());
        let area = frame.area_to_world(self.area).transform_by(&pose.inverse());
        let one_sided = self.surface.is_some_and(|surface| surface.one_sided);
        let mut add = |side: ShapeEdge| {
            let side = if is_mirrored { side.reversed() } else { side };
            let ends = side.ends.map(|end| middle + turn * widen(end));
            let Some(mut edge) = self.edge(ends, side.subshape) else {
                return;
            };
            if edge.touches(self.area) {
                let normal = |[a, b]: [_; 2]| edge::normal(turn * (widen(b) - widen(a)));
                edge.neighbours =
                    (side.neighbours).map(|it| it.and_then(normal).unwrap_or(-edge.normal));
                edge.material = side.material.unwrap_or(edge.material);
                limbs.prepare(&mut edge);
                edges.push(edge);
            }
        };
        let (shape, live) = (self.collider.shape(), &self.view.environment.live_edges);
        live.sides(shape, area, &mut add) || outline::sides(shape, area, one_sided, &mut add)
    }

    /// Adds a short tangent wherever rapier finds it nearest to the feet, and to the torso.
    pub fn add_tangents(
        &self,
        own: &Colliders,
        limbs: &Limbs,
        soles: Point,
        edges: &mut Vec<Edge>,
    ) {
        let (sets, environment, frame) = (self.view.sets, self.view.environment, self.view.frame());
        let (shape, pose) = (self.collider.shape(), self.collider.position());
        let is_as_shaped = environment.is_as_shaped(self.handle, self.collider);
        let half = narrow(limbs.shape.half_torso()) * frame.length_to_world(1.0);
        let feet = rapier::Ball::new(frame.length_to_world(limbs.shape.radius));
        let probes: [(_, _, &dyn rapier::Shape, _); 2] = [
            (Limb::Feet, own.feet, &feet, limbs.shape.ankle(soles)),
            (
                Limb::Torso,
                own.torso,
                &rapier::Cuboid::new(half),
                limbs.shape.torso(soles).centre(),
            ),
        ];
        for (limb, collider, probe, centre) in probes {
            // The owner's contact hook may cancel any contact. So a collider that has one blocks
            // only while rapier has an active contact with it.
            let pair = || sets.narrow_phase.contact_pair(collider, self.handle);
            if environment.is_hooked(self.handle, self.collider)
                && !pair().is_some_and(|it| it.has_any_active_contact())
            {
                continue;
            }
            let upright = frame.rotation_from(&environment.map);
            let apart = pose.inv_mul(&rapier::Pose::from_parts(frame.to_world(centre), upright));
            let reach = frame.length_to_world((self.area.size() - limbs.shape.size).max() / 2.0);
            let mut manifolds = Vec::new();
            let dispatcher = sets.narrow_phase.query_dispatcher();
            // A pair of shapes that rapier cannot compare makes no contacts in the solver either.
            let _ = dispatcher.contact_manifolds(
                &apart,
                shape,
                probe,
                reach,
                &mut manifolds,
                &mut None,
            );
            for manifold in manifolds {
                let is_side = is_as_shaped && outline::is_straight(shape, manifold.subshape1);
                let Some(contact) = manifold.find_deepest_contact().filter(|_| !is_side) else {
                    continue;
                };
                let subshape = manifold
                    .subshape_pos1()
                    .map_or(*pose, |subshape| *pose * *subshape);
                let normal =
                    frame.direction_to_pixels(widen(subshape.rotation * manifold.local_n1));
                let point = frame.to_pixels(subshape * contact.local_p1) + normal * self.skin();
                let along = Vector::new(-normal.y, normal.x) * TANGENT;
                let edge = self.edge([point - along, point + along], manifold.subshape1);
                if let Some(mut edge) = edge {
                    edge.tangent_to = Some(limb);
                    limbs.prepare(&mut edge);
                    edges.push(edge);
                }
            }
        }
    }

    /// How far outside its shape it stops things, in px.
    fn skin(&self) -> f64 {
        let environment = self.view.environment;
        (environment.frame).length_to_pixels(environment.solid_skin(self.handle, self.collider))
    }

    /// Makes an edge of this collider, with collinear neighbours. For a one-way platform, gives
    /// `None` unless the edge faces up.
    fn edge(&self, ends: [Point; 2], subshape: u32) -> Option<Edge> {
        let surface = self.surface;
        let one_way = surface.is_some_and(|surface| surface.one_way);
        let normal = edge::normal(ends[1] - ends[0]).filter(|normal| !one_way || normal.y < 0.0)?;
        let nearest = || crate::geometry::nearest(ends, self.seen_from);
        Some(Edge {
            ends,
            normal,
            neighbours: [normal; 2],
            convex: [false; 2],
            ledges: [0; 2],
            limbs: 0,
            material: surface::material(self.view.frame(), self.collider, surface, subshape),
            one_way,
            ladder_top: surface.is_some_and(|surface| surface.ladder_top),
            seamless: surface.is_some_and(|surface| surface.seamless),
            tangent_to: None,
            body: self.body.map_or(RigidBodyType::Fixed, RigidBody::body_type),
            velocity: (self.body)
                .map_or(Vector::zeros(), |body| self.view.velocity(body, nearest())),
            collider: self.handle,
            subshape,
        })
    }
}
