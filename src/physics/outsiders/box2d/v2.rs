//! The body on Box2D 2.4.1, by its port `box2d-rs`.

use std::cell::RefCell;
use std::rc::Rc;

use box2d_rs::b2_body::{B2body, B2bodyDef, B2bodyType, BodyPtr};
use box2d_rs::b2_fixture::{B2fixtureDef, FixturePtr};
use box2d_rs::b2_math::B2vec2;
use box2d_rs::b2_shape::B2shapeDynTrait;
use box2d_rs::b2_world::{B2world, B2worldPtr};
use box2d_rs::b2rs_common::UserDataType;
use box2d_rs::shapes::b2_chain_shape::B2chainShape;
use box2d_rs::shapes::b2_circle_shape::B2circleShape;
use box2d_rs::shapes::b2_polygon_shape::B2polygonShape;

use super::{METRE, Order, Simulation, Stepped, metres};
use crate::body::BodyShape;
use crate::character::TORSO_FRICTION;
use crate::controller::{TICK, UP};
use crate::geometry::{Point, Rect, Vector, edges};
use crate::physics::PreparedLevel;
use crate::tuning::Tuning;

/// For velocities and for positions, as Box2D's manual recommends.
const ITERATIONS: [i32; 2] = [8, 3];

#[derive(Clone, Default)]
struct NoData;

impl UserDataType for NoData {
    type Fixture = ();
    type Body = ();
    type Joint = ();
}

pub(super) struct Built {
    world: B2worldPtr<NoData>,
    player: BodyPtr<NoData>,
    feet: FixturePtr<NoData>,
    sensor: FixturePtr<NoData>,
}

fn vector([x, y]: [f32; 2]) -> B2vec2 {
    B2vec2::new(x, y)
}

fn corners(points: &[Point], origin: Point) -> Vec<B2vec2> {
    let each = points.iter().map(|at| vector(metres(at - origin)));
    each.collect()
}

fn polygon(corners: &[B2vec2]) -> B2polygonShape {
    let mut polygon = B2polygonShape::default();
    polygon.set(corners);
    polygon
}

fn fixture(shape: impl B2shapeDynTrait + 'static, friction: f32) -> B2fixtureDef<NoData> {
    B2fixtureDef {
        shape: Some(Rc::new(RefCell::new(shape))),
        friction,
        density: 1.0,
        ..B2fixtureDef::default()
    }
}

/// As the tutorial has it: a solid box for a rectangle, and a hollow loop for a polygon.
fn tile(points: &[Point]) -> B2fixtureDef<NoData> {
    let mut own = corners(points, points[0]);
    if Rect::around(points.iter().copied()).is_some_and(|it| it.corners() == points) {
        return fixture(polygon(&own), 1.0);
    }
    // A chain blocks only from one side, which is the outside of a loop whose area is positive.
    let areas = edges(points, true).map(|[a, b]| a.coords.perp(&b.coords));
    if areas.sum::<f64>() < 0.0 {
        own.reverse();
    }
    let mut chain = B2chainShape::default();
    chain.create_loop(&own);
    fixture(chain, 1.0)
}

impl Built {
    pub fn new(prepared: &PreparedLevel, tuning: &Tuning, soles: Point) -> Self {
        let world = B2world::new(vector(metres(Vector::y() * tuning.gravity)));
        let body = |body_type, at: Point| {
            let definition = B2bodyDef {
                body_type,
                position: vector(metres(at.coords)),
                fixed_rotation: true,
                allow_sleep: false,
                ..B2bodyDef::default()
            };
            B2world::create_body(world.clone(), &definition)
        };
        for points in prepared.tiles() {
            B2body::create_fixture(body(B2bodyType::B2StaticBody, points[0]), &tile(&points));
        }

        let (player, own) = (
            body(B2bodyType::B2DynamicBody, soles),
            BodyShape::round(tuning),
        );
        let add = |part| B2body::create_fixture(player.clone(), &part);
        let circle = |lower: f64| {
            let mut circle = B2circleShape::default();
            circle.base.m_radius = (own.radius / METRE) as f32;
            circle.m_p = vector(metres(UP * (own.radius - lower)));
            fixture(circle, 0.0)
        };
        let torso = corners(&own.torso(Point::origin()).corners(), Point::origin());
        add(fixture(polygon(&torso), TORSO_FRICTION));
        Self {
            feet: add(circle(0.0)),
            sensor: add(B2fixtureDef {
                is_sensor: true,
                density: 0.0,
                ..circle(tuning.sensor_depth)
            }),
            world,
            player,
        }
    }
}

impl Simulation for Built {
    fn step(&mut self, order: &Order) -> Stepped {
        self.feet.borrow_mut().set_friction(order.friction);
        // A contact keeps the friction that it began with, until it is told.
        for contact in self.world.borrow().get_contact_list().iter() {
            contact.borrow_mut().get_base_mut().reset_friction();
        }
        let mut body = self.player.borrow_mut();
        if let Some(soles) = order.soles {
            body.set_transform(vector(soles), 0.0);
        }
        body.set_gravity_scale(order.gravity_scale);
        body.set_linear_velocity(vector(order.velocity));
        drop(body);
        (self.world.borrow_mut()).step(TICK as f32, ITERATIONS[0], ITERATIONS[1]);

        let is_sensed = self.world.borrow().get_contact_list().iter().any(|it| {
            let it = it.borrow();
            let pair = [it.get_base().get_fixture_a(), it.get_base().get_fixture_b()];
            it.get_base().is_touching() && pair.iter().any(|it| Rc::ptr_eq(it, &self.sensor))
        });
        let body = self.player.borrow();
        let [soles, velocity] =
            [body.get_position(), body.get_linear_velocity()].map(|it| [it.x, it.y]);
        Stepped {
            soles,
            velocity,
            is_sensed,
        }
    }
}
