//! The tutorial's body on Box2D v3: a box on circle feet, a sensor, and two frictions.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use boxdd::{BodyBuilder, BodyId, BodyType, ChainDef, Foundation, MotionLocks, Position};
use boxdd::{ShapeDef, ShapeId, SurfaceMaterial, Vec2, World, WorldBuilder};

use super::{Outsider, rock};
use crate::body::BodyShape;
use crate::character::TORSO_FRICTION;
use crate::controller::{Intent, Motion, TICK, UP};
use crate::geometry::{Point, Vector};
use crate::map::Role;
use crate::physics::PreparedLevel;
use crate::tuning::Tuning;

/// In tuned pixels.
const METRE: f64 = 64.0;

/// What Box2D's manual recommends.
const SUBSTEPS: i32 = 4;

thread_local! {
    /// A Box2D world can be neither cloned nor sent to another thread, as a game must be. So the
    /// run that is being played keeps its world here, and another builds its own when it starts.
    static PLAYING: RefCell<Option<(u64, Built)>> = const { RefCell::new(None) };
}

pub(crate) struct Box2d {
    prepared: Arc<PreparedLevel>,
    /// With `merge`, the terrain is chains of the merged outlines. Without, each tile is a body.
    tuning: Tuning,
    run: u64,
}

struct Built {
    world: World,
    player: BodyId,
    feet: ShapeId,
    sensor: ShapeId,
    /// Where the last tick left the soles.
    soles: Point,
}

fn new_run() -> u64 {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    RUNS.fetch_add(1, Ordering::Relaxed)
}

fn metres(pixels: Vector) -> [f32; 2] {
    (pixels / METRE).cast().into()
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

impl Clone for Box2d {
    fn clone(&self) -> Self {
        Self::new(&self.prepared, &self.tuning)
    }
}

impl Box2d {
    pub fn new(prepared: &Arc<PreparedLevel>, tuning: &Tuning) -> Self {
        Self {
            prepared: prepared.clone(),
            tuning: *tuning,
            run: new_run(),
        }
    }

    fn build(&self, soles: Point) -> boxdd::Result<Built> {
        let (prepared, tuning) = (&*self.prepared, &self.tuning);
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
            let shapes =
                (prepared.level.shapes()).map(|it| it.mapped(|at| at / prepared.scale).points);
            for points in shapes.chain(prepared.near_walls()) {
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
        Ok(Built {
            world,
            player,
            feet,
            sensor,
            soles,
        })
    }
}

impl Built {
    fn step(&mut self, soles: Point, intent: &Intent, tuning: &Tuning) -> boxdd::Result<Motion> {
        let world = &mut self.world;
        (world.shape(self.feet)?).set_friction(intent.friction(tuning) as f32)?;
        let mut body = world.body(self.player)?;
        if soles != self.soles {
            body.set_position_and_rotation(position(soles), 0.0)?;
        }
        let fall = intent.fall_speed(tuning) - intent.pull(tuning);
        body.set_gravity_scale(intent.gravity as f32)?;
        body.set_linear_velocity(metres(Vector::new(intent.velocity.x, fall)))?;
        drop(world.step(TICK as f32, SUBSTEPS)?);

        let body = world.body(self.player)?;
        let (at, Vec2 { x, y }) = (body.position()?, body.linear_velocity()?);
        self.soles = Point::new(at.x.into(), at.y.into()) * METRE;
        let mut motion = Motion::new(self.soles, Vector::new(x.into(), y.into()) * METRE);
        let is_sensed = !world.shape(self.sensor)?.sensor_overlaps()?.is_empty();
        motion.ground = is_sensed.then(|| rock(self.soles, UP));
        Ok(motion)
    }
}

impl Outsider for Box2d {
    fn place(&mut self, soles: Point) -> bool {
        self.run = new_run();
        // Box2D's sensors know nothing until it has stepped.
        let lowered = soles + Vector::y() * self.tuning.sensor_depth;
        self.prepared
            .cells
            .reaches(Role::Solid, BodyShape::round(&self.tuning), lowered, 0.0)
    }

    fn carry_out(&mut self, from: &Motion, intent: &Intent) -> Motion {
        PLAYING.with_borrow_mut(|playing| {
            let mut built = match playing.take().filter(|it| it.0 == self.run) {
                Some((_, built)) => built,
                None => self
                    .build(from.position)
                    .expect("Box2D takes the scenes' terrain"),
            };
            let motion = built.step(from.position, intent, &self.tuning);
            *playing = Some((self.run, built));
            motion.expect("Box2D takes the controller's speeds")
        })
    }
}
