//! The rigid pieces that things are made of, and the ways in which they move.
//!
//! What a piece does to a body is said by the roles of its shapes, however it moves.

use std::sync::OnceLock;

use nalgebra::{Isometry2, UnitComplex};

use super::cells::profile;
use super::gait::{Gait, WALKING_SPEED};
use super::pose::Pose;
use super::schedule::Schedule;
use super::slab::Slab;
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Form, Material, Moves, Parts, Rig, Role, Shape, Thing};

/// About how long a bridge's plank or a rope's link is, in px.
const PLANK_LENGTH: f64 = 32.0;

/// A longer bridge gets longer planks, since a longer chain of joints would stretch.
const MOST_PLANKS: f64 = 24.0;

/// The length of a swing's ropes where the map gives none, in px.
const ROPE_LENGTH: f64 = 192.0;

/// The furthest from hanging straight that a swing starts, in degrees. Past it the ropes go slack.
const WIDEST_SWING: f64 = 80.0;

/// A crate of this area weighs as much as the player, in px².
pub(super) const PLAYER_SIZED_CRATE: f32 = 64.0 * 64.0;

/// How a piece moves.
#[derive(Clone, Debug)]
pub(crate) enum Movement {
    /// By its path and its spin. With neither it stands still.
    Scheduled(Schedule),
    /// On its own legs.
    Walker(Gait),
    /// `start` is an offset from the map's position that frees a crate placed deep in something.
    Crate { start: Vector },
    /// `lies_in` has the rectangle around each bit of rock, and each other piece, that it starts in.
    Seesaw {
        lies_in: Vec<Rect>,
        /// Whether a mover comes near enough to touch it.
        is_swept: bool,
    },
    /// One plank of a bridge. Its neighbours are next to it in the list of pieces.
    Plank { first: bool, last: bool },
    /// One link of a rope. It hangs from the one before it in the list of pieces, unless it is the first.
    Link { first: bool },
    /// `length` is the ropes' length, and `start` the seat's first offset from the map's position.
    Swing { length: f64, start: Vector },
}

/// One rigid piece of a thing, which every copy of that thing shares.
#[derive(Clone, Debug)]
pub(crate) struct PieceDef {
    /// Those of its thing.
    pub parts: Parts,
    pub movement: Movement,
    /// The rectangle around it where the map puts it, without the hazards and ladders that a
    /// free body or a walker carries.
    pub rest: Rect,
    /// Its shapes there. Those that block on all sides have the role `Solid`.
    pub shapes: Vec<Shape>,
    /// How far its shapes reach from the middle of `rest`.
    half: Vector,
    profile: OnceLock<Vec<Slab>>,
}

impl PieceDef {
    fn new(thing: &Thing, movement: Movement, rest: Rect, shapes: Vec<Shape>) -> Self {
        let points = shapes.iter().flat_map(|shape| &shape.points);
        let half = points.fold(Vector::zeros(), |half, at| {
            half.sup(&(at - rest.centre()).abs())
        });
        Self {
            parts: thing.parts,
            profile: OnceLock::new(),
            movement,
            rest,
            shapes,
            half,
        }
    }

    /// A thing that goes by its path and its spin, or stands still.
    pub(super) fn scheduled(thing: &Thing, shrink: f64) -> Self {
        let tuned = |shape: Shape| shape.mapped(|point| point * shrink);
        let shapes: Vec<Shape> = thing.surfaces().map(tuned).collect();
        let rest = around(&shapes).unwrap_or(thing.bounds.scaled(shrink));
        let schedule = Schedule::new(thing, rest.centre(), shrink);
        Self::new(thing, Movement::Scheduled(schedule), rest, shapes)
    }

    /// Whether only the engine can move it.
    pub fn is_free(&self) -> bool {
        !matches!(self.movement, Movement::Scheduled(_) | Movement::Walker(_))
    }

    pub fn is_scheduled(&self) -> bool {
        matches!(self.movement, Movement::Scheduled(_))
    }

    pub fn has(&self, role: Role) -> bool {
        self.shapes.iter().any(|shape| shape.role == role)
    }

    /// Whether it stops a body from some side.
    pub fn blocks(&self) -> bool {
        [Role::Solid, Role::OneWay, Role::Ladder]
            .iter()
            .any(|&it| self.has(it))
    }

    pub fn is_crate(&self) -> bool {
        matches!(self.movement, Movement::Crate { .. })
    }

    pub fn is_link(&self) -> bool {
        matches!(self.movement, Movement::Link { .. })
    }

    /// How it walks, if it does.
    pub fn gait(&self) -> Option<&Gait> {
        match &self.movement {
            Movement::Walker(gait) => Some(gait),
            _ => None,
        }
    }

    /// A rectangle that holds it in this pose.
    pub fn extent(&self, pose: &Pose) -> Rect {
        let half = match pose.turn.im == 0.0 {
            true => self.half,
            false => Vector::repeat(self.half.norm()),
        };
        let middle = self.rest.centre() + pose.shift;
        Rect {
            min: middle - half,
            max: middle + half,
        }
    }

    /// The rectangle around its shapes in this pose.
    pub fn bounds(&self, pose: &Pose) -> Rect {
        let points = self.shapes.iter().flat_map(|shape| &shape.points);
        Rect::around(points.copied().map(self.placer(pose))).unwrap_or(self.rest)
    }

    /// Whether any of its shapes in this pose touches a rectangle.
    pub fn touches(&self, pose: &Pose, rect: Rect) -> bool {
        let touches = |shape: &Shape| shape.mapped(self.placer(pose)).touches(rect);
        self.extent(pose).touches(rect) && self.shapes.iter().any(touches)
    }

    /// All the room that it can take up. For a crate or a walker, that is only where it starts.
    pub fn room(&self) -> Rect {
        match &self.movement {
            Movement::Scheduled(schedule) => schedule.sweep(self.rest),
            Movement::Swing { length, .. } => self.rest.grown(*length),
            Movement::Link { .. } => self.rest.grown(8.0 * PLANK_LENGTH),
            Movement::Seesaw { .. } => self.rest.grown(self.rest.size().x / 4.0),
            Movement::Plank { .. } => self.rest.grown(4.0 * PLANK_LENGTH),
            Movement::Crate { .. } | Movement::Walker(_) => {
                self.extent(&Pose::shifted(Vector::zeros()))
            }
        }
    }

    /// As [`placement`](Self::placement), but turned round too if the pose is mirrored.
    pub fn placer(&self, pose: &Pose) -> impl Fn(Point) -> Point + Copy + use<> {
        let (placement, mirrored, middle) =
            (self.placement(pose), pose.mirrored, self.rest.centre());
        move |point| match mirrored {
            true => placement * Point::new(2.0 * middle.x - point.x, point.y),
            false => placement * point,
        }
    }

    /// Its shapes in this pose, cut into slabs.
    pub fn slabs(&self, pose: &Pose) -> impl Iterator<Item = Slab> + use<'_> {
        let cut = |place: &dyn Fn(Point) -> Point| -> Vec<Slab> {
            self.shapes
                .iter()
                .flat_map(|it| profile(it, place))
                .collect()
        };
        let (upright, turned) = match pose.turn == UnitComplex::identity() && !pose.mirrored {
            true => (
                &self.profile.get_or_init(|| cut(&|point| point))[..],
                Vec::new(),
            ),
            false => (&[][..], cut(&self.placer(pose))),
        };
        let shift = pose.shift;
        (upright.iter().map(move |slab| slab.moved(shift))).chain(turned)
    }

    /// The slabs of only the solid shapes, in this pose.
    pub(super) fn solid_slabs(&self, pose: &Pose) -> Vec<Slab> {
        (self.solids().flat_map(|it| profile(it, self.placer(pose)))).collect()
    }

    pub(super) fn solids(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|it| it.role == Role::Solid)
    }

    /// What it weighs as a crate, with the player as 1.
    pub fn crate_mass(&self) -> f64 {
        let area = |shape: &Shape| geometry::twice_area(&shape.points).abs() / 2.0;
        self.parts.density() * self.solids().map(area).sum::<f64>() / f64::from(PLAYER_SIZED_CRATE)
    }

    /// Takes a point from where the map puts it to where the pose does.
    pub fn placement(&self, pose: &Pose) -> Isometry2<f64> {
        let middle = self.rest.centre().coords;
        Isometry2::from_parts((middle + pose.shift - pose.turn * middle).into(), pose.turn)
    }

    /// A swing's ropes, each as its anchor and its knot on the seat, where the map puts them.
    pub fn ropes(&self) -> Vec<[Point; 2]> {
        let Movement::Swing { length, .. } = self.movement else {
            return Vec::new();
        };
        let [left, right, ..] = self.rest.corners();
        [left, right]
            .map(|knot| [knot - Vector::y() * length, knot])
            .to_vec()
    }
}

/// Adds a thing's pieces. `shrink` takes map pixels to tuned ones.
pub(super) fn add(pieces: &mut Vec<PieceDef>, whole: &Thing, shrink: f64) {
    if !whole.roams() {
        return pieces.push(PieceDef::scheduled(whole, shrink));
    }
    let is_carried = |shape: &Shape| matches!(shape.role, Role::Hazard | Role::Ladder);
    let (mut carried, own): (Vec<_>, Vec<_>) = whole.shapes.iter().cloned().partition(is_carried);
    let thing = &Thing {
        bounds: around(&own).unwrap_or(whole.bounds),
        shapes: own,
        ..whole.clone()
    };
    let mut add = |movement, mut shapes: Vec<Shape>| {
        let rest = around(&shapes).unwrap_or(thing.bounds.scaled(shrink));
        shapes.extend(
            carried
                .drain(..)
                .map(|it| it.mapped(|point| point * shrink)),
        );
        pieces.push(PieceDef::new(thing, movement, rest, shapes));
    };
    match thing.parts.moves {
        Moves::Still => {}
        Moves::Walks { speed } => {
            let speed = speed.map_or(WALKING_SPEED, |speed| speed * shrink);
            let spin = thing.spin.map_or(0.0, |spin| spin.rate.to_radians());
            let mut habits = thing.parts.habits;
            habits.chases = habits.chases.map(|it| it * shrink);
            let gait = Gait::new(thing.bounds.scaled(shrink), speed, spin, habits);
            let own = |shape: &Shape| Shape {
                role: thing.role,
                ..shape.mapped(|point| point * shrink)
            };
            add(
                Movement::Walker(gait),
                thing.shapes.iter().map(own).collect(),
            );
        }
        Moves::Free { rig, .. } => match rig {
            Rig::Loose => {
                let start = Vector::zeros();
                add(Movement::Crate { start }, as_drawn(thing, shrink));
            }
            Rig::Seesaw => {
                let (lies_in, is_swept) = (Vec::new(), false);
                let seesaw = Movement::Seesaw { lies_in, is_swept };
                add(seesaw, vec![one_box(thing, shrink)]);
            }
            Rig::Swing { length, angle } => {
                let length = length.map_or(ROPE_LENGTH, |length| length * shrink);
                add(swing(length, angle), vec![one_box(thing, shrink)]);
            }
            Rig::Rope => links(thing.bounds.scaled(shrink))
                .for_each(|(movement, it)| add(movement, vec![it])),
            Rig::Bridge => planks(thing, shrink).for_each(|(movement, it)| add(movement, vec![it])),
        },
    }
}

fn around(shapes: &[Shape]) -> Option<Rect> {
    shapes.iter().map(Shape::bounds).reduce(Rect::union)
}

fn solid(shape: &Shape, shrink: f64) -> Shape {
    Shape {
        role: Role::Solid,
        ..shape.mapped(|point| point * shrink)
    }
}

fn material(thing: &Thing) -> Material {
    let first = thing.shapes.first();
    first.map_or_else(Material::default, |shape| shape.material)
}

/// The thing's shapes that are thick enough to have an inside, or else one box.
fn as_drawn(thing: &Thing, shrink: f64) -> Vec<Shape> {
    let is_thick = |shape: &Shape| {
        let twice_area = geometry::twice_area(&shape.points);
        shape.is_closed() && twice_area.abs() >= shape.bounds().size().max().max(2.0)
    };
    let shapes = thing.shapes.iter().map(|shape| solid(shape, shrink));
    let shapes: Vec<Shape> = shapes.filter(is_thick).collect();
    match shapes.is_empty() {
        true => vec![one_box(thing, shrink)],
        false => shapes,
    }
}

/// The thing's rectangle as drawn, or else the one around its shapes, at least 1 px thick.
fn one_box(thing: &Thing, shrink: f64) -> Shape {
    let bounds = thing.bounds.scaled(shrink);
    match &thing.shapes[..] {
        [shape] if shape.form == Form::Rectangle && bounds.size().min() >= 1.0 => {
            solid(shape, shrink)
        }
        _ => {
            let size = bounds.size().sup(&Vector::repeat(1.0));
            let rect = Rect::new(bounds.min.x, bounds.min.y, size.x, size.y);
            Shape {
                material: material(thing),
                ..Shape::rectangle(Role::Solid, rect)
            }
        }
    }
}

fn swing(length: f64, angle: f64) -> Movement {
    let length = length.max(1.0);
    let angle = angle.clamp(-WIDEST_SWING, WIDEST_SWING).to_radians();
    let start = Vector::new(libm::sin(angle), libm::cos(angle) - 1.0) * length;
    Movement::Swing { length, start }
}

/// Cuts a rope into links. Their role is `Ladder`, so that backends without joints can climb them.
fn links(whole: Rect) -> impl Iterator<Item = (Movement, Shape)> {
    const WIDTH: f64 = 16.0;
    let height = whole.size().y.max(PLANK_LENGTH);
    let count = (height / PLANK_LENGTH).round().min(MOST_PLANKS);
    (0..count as u32).map(move |i| {
        let top = whole.min.y + f64::from(i) * height / count;
        let rect = Rect::new(whole.centre().x - WIDTH / 2.0, top, WIDTH, height / count);
        (
            Movement::Link { first: i == 0 },
            Shape::rectangle(Role::Ladder, rect),
        )
    })
}

fn planks(thing: &Thing, shrink: f64) -> impl Iterator<Item = (Movement, Shape)> {
    let whole = one_box(thing, shrink);
    let span = whole.bounds();
    let count = (span.size().x / PLANK_LENGTH)
        .round()
        .clamp(2.0, MOST_PLANKS) as u32;
    let length = span.size().x / f64::from(count);
    (0..count).map(move |i| {
        let left = span.min.x + f64::from(i) * length;
        let rect = Rect::new(left, span.min.y, length, span.size().y);
        let movement = Movement::Plank {
            first: i == 0,
            last: i + 1 == count,
        };
        let plank = Shape {
            material: whole.material,
            ..Shape::rectangle(Role::Solid, rect)
        };
        (movement, plank)
    })
}
