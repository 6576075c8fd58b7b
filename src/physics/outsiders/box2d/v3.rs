//! The body on Box2D v3.

use boxdd::{BodyBuilder, BodyId, BodyType, ChainDef, Foundation, MotionLocks, Position};
use boxdd::{ShapeDef, ShapeId, SurfaceMaterial, Vec2, World, WorldBuilder};

use super::{METRE, Order, Simulation, Stepped, metres};
use crate::body::BodyShape;
use crate::character::TORSO_FRICTION;
use crate::controller::{TICK, UP};
use crate::geometry::{Point, Vector};
use crate::physics::PreparedLevel;
use crate::tuning::Tuning;

/// What Box2D's manual recommends.
const SUBSTEPS: i32 = 4;

pub(super) struct Built {
    world: World,
    player: BodyId,
    feet: ShapeId,
    sensor: ShapeId,
}

fn position(soles: Point) -> Position {
    let [x, y] = metres(soles.coords);
    Position::new(x, y)
}

/// A loop with no two points in one place, which a chain must not have. Where the loop touches
/// itself, the later corner gives way along its edge.
fn spaced(points: &[Point]) -> Vec<Point> {
    /// Box2D's least distance is 0.32 px.
    const LEAST: f64 = 0.35;
    let mut kept: Vec<Point> = Vec::new();
    for [at, next] in crate::geometry::edges(points, true) {
        let is_clear = |it: &Point| kept.iter().all(|other| (it - other).norm() > LEAST);
        let tries = [at, at + (next - at).cap_magnitude(2.0 * LEAST)];
        kept.extend(tries.into_iter().find(is_clear));
    }
    kept
}

impl Built {
    pub fn new(prepared: &PreparedLevel, tuning: &Tuning, soles: Point) -> boxdd::Result<Self> {
        let foundation = Foundation::initialize_default()?;
        let gravity = metres(Vector::y() * tuning.gravity);
        let settings = WorldBuilder::from(foundation.world_def()).gravity(gravity);
        let mut world = foundation.create_world(settings.enable_sleep(false).build()?)?;
        let body = || BodyBuilder::from(foundation.body_def());
        let material = |friction| SurfaceMaterial::default().with_friction(friction);
        let shape = |friction| boxdd::Result::Ok(ShapeDef::builder().material(material(friction)?));
        if tuning.merge {
            let ground = world.create_body(body().build()?)?;
            for mut points in prepared.loops().iter().map(|it| spaced(it)) {
                // A loop needs four points.
                if let [a, b, _] = points[..] {
                    points.insert(1, nalgebra::center(&a, &b));
                }
                let chain = ChainDef::builder().points(points.iter().map(|at| metres(at.coords)));
                let chain = chain.single_material(&material(1.0)?).is_loop(true);
                (world.body(ground)?).create_chain(&chain.enable_sensor_events(true).build()?)?;
            }
        } else {
            let tile = shape(1.0)?.enable_sensor_events(true).build()?;
            for points in prepared.tiles() {
                let id = world.create_body(body().position(position(points[0])).build()?)?;
                let hull = points.iter().map(|at| metres(at - points[0]));
                (world.body(id)?).create_polygon_from_points(&tile, hull, 0.0)?;
            }
        }

        let upright = MotionLocks {
            angular_z: true,
            ..MotionLocks::default()
        };
        let player = body().body_type(BodyType::Dynamic).motion_locks(upright);
        // Box2D advises this for a character, which would otherwise meet stale contacts.
        let player = player.enable_contact_recycling(false);
        let player = world.create_body(player.position(position(soles)).build()?)?;
        let (own, mut body) = (BodyShape::round(tuning), world.body(player)?);
        let circle = |lower: f64| {
            boxdd::shapes::circle(
                metres(UP * (own.radius - lower)),
                (own.radius / METRE) as f32,
            )
        };
        let torso = own
            .torso(Point::origin())
            .corners()
            .map(|at| metres(at.coords));
        let friction = TORSO_FRICTION * f32::from(!tuning.slick_walls);
        body.create_polygon_from_points(&shape(friction)?.build()?, torso, 0.0)?;
        let feet = body.create_circle(&shape(0.0)?.build()?, &circle(0.0)?)?;
        let sensor = shape(0.0)?
            .density(0.0)
            .sensor(true)
            .enable_sensor_events(true);
        let sensor = body.create_circle(&sensor.build()?, &circle(tuning.sensor_depth)?)?;
        Ok(Self {
            world,
            player,
            feet,
            sensor,
        })
    }

    fn try_step(&mut self, order: &Order) -> boxdd::Result<Stepped> {
        let world = &mut self.world;
        (world.shape(self.feet)?).set_friction(order.friction)?;
        let mut body = world.body(self.player)?;
        if let Some([x, y]) = order.soles {
            body.set_position_and_rotation(Position::new(x, y), 0.0)?;
        }
        body.set_gravity_scale(order.gravity_scale)?;
        body.set_linear_velocity(order.velocity)?;
        drop(world.step(TICK as f32, SUBSTEPS)?);

        let body = world.body(self.player)?;
        let (at, Vec2 { x, y }) = (body.position()?, body.linear_velocity()?);
        Ok(Stepped {
            soles: [at.x, at.y],
            velocity: [x, y],
            is_sensed: !world.shape(self.sensor)?.sensor_overlaps()?.is_empty(),
        })
    }
}

impl Simulation for Built {
    fn step(&mut self, order: &Order) -> Stepped {
        (self.try_step(order)).expect("Box2D takes the controller's speeds")
    }
}
