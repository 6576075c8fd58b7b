//! The rigid parts that movers, crates, seesaws, bridges and swings are made of.

use nalgebra::{Complex, Isometry2, UnitComplex};

use super::Cells;
use crate::controller::TICK;
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Form, Level, Material, Role, Shape, Thing};

/// About how long a bridge's plank is, in px.
const PLANK_LENGTH: f64 = 32.0;

/// A longer bridge gets longer planks, since a longer chain of joints would stretch.
const MOST_PLANKS: f64 = 24.0;

/// The length of a swing's ropes where the map gives none, in px.
const ROPE_LENGTH: f64 = 192.0;

/// The furthest from hanging straight that a swing starts, in degrees. Past it the ropes go slack.
const WIDEST_SWING: f64 = 80.0;

/// How a part moves.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Mover(Route),
    /// `start` is where it starts, from where the map puts it, if that is deep in something.
    Crate {
        start: Vector,
    },
    /// `lies_in` has the rectangle around each bit of rock, and each other part, that it starts in.
    Seesaw {
        lies_in: Vec<Rect>,
        /// Whether a mover comes near enough to touch it.
        is_swept: bool,
    },
    /// One plank of a bridge. Its neighbours are next to it in the list of parts.
    Plank {
        first: bool,
        last: bool,
    },
    /// `start` is where the seat starts, from where the map puts it.
    Swing {
        length: f64,
        start: Vector,
    },
}

/// One rigid body.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// An index into the level's things.
    pub thing: usize,
    pub kind: Kind,
    /// The rectangle around it where the map puts it.
    pub rest: Rect,
    /// Its shapes there. Only a mover or a crate has any but one rectangle.
    pub shapes: Vec<Shape>,
    /// How heavy it is for its kind and size.
    pub density: f64,
}

/// Where a part is and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    /// How far its middle is from where the map puts it.
    pub shift: Vector,
    /// How it has turned about its middle.
    pub turn: UnitComplex<f64>,
    pub velocity: Vector,
    /// In radians a second.
    pub spin: f64,
}

impl Pose {
    pub fn shifted(shift: Vector) -> Self {
        Self {
            shift,
            turn: UnitComplex::identity(),
            velocity: Vector::zeros(),
            spin: 0.0,
        }
    }

    /// The turn with this cosine and sine.
    pub fn turn(cosine: f64, sine: f64) -> UnitComplex<f64> {
        UnitComplex::new_unchecked(Complex::new(cosine, sine))
    }
}

impl Part {
    pub fn first_pose(&self) -> Pose {
        match self.kind {
            Kind::Swing { start, .. } | Kind::Crate { start } => Pose::shifted(start),
            _ => Pose::shifted(Vector::zeros()),
        }
    }

    /// Takes a point from where the map puts it to where the pose does.
    pub fn placement(&self, pose: &Pose) -> Isometry2<f64> {
        let middle = self.rest.centre().coords;
        Isometry2::from_parts((middle + pose.shift - pose.turn * middle).into(), pose.turn)
    }

    /// A swing's ropes, each as its anchor and its knot on the seat, where the map puts them.
    pub fn ropes(&self) -> Vec<[Point; 2]> {
        let Kind::Swing { length, .. } = self.kind else {
            return Vec::new();
        };
        let [left, right, ..] = self.rest.corners();
        [left, right]
            .map(|knot| [knot - Vector::y() * length, knot])
            .to_vec()
    }
}

/// The parts of every thing that has a body, in the map's order.
pub(super) fn of(level: &Level, cells: &Cells) -> Vec<Part> {
    let shrink = 1.0 / level.scale();
    let mut parts = Vec::new();
    for (index, thing) in level.things().iter().enumerate() {
        let mut add = |kind, shapes: Vec<Shape>| {
            let rest = shapes.iter().map(Shape::bounds).reduce(Rect::union);
            parts.extend(rest.map(|rest| Part {
                thing: index,
                kind,
                rest,
                shapes,
                density: thing.density,
            }));
        };
        match thing.role {
            Role::Mover => {
                let shapes = thing.shapes.iter().map(|shape| solid(shape, shrink));
                add(Kind::Mover(Route::new(thing, shrink)), shapes.collect());
            }
            Role::Crate => add(
                Kind::Crate {
                    start: Vector::zeros(),
                },
                as_drawn(thing, shrink),
            ),
            Role::Seesaw => add(
                Kind::Seesaw {
                    lies_in: Vec::new(),
                    is_swept: false,
                },
                vec![one_box(thing, shrink)],
            ),
            Role::Swing => add(swing(thing, shrink), vec![one_box(thing, shrink)]),
            Role::Bridge => planks(thing, shrink).for_each(|(kind, plank)| add(kind, vec![plank])),
            _ => {}
        }
    }
    super::overlaps::resolve(&mut parts, cells);
    parts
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

fn swing(thing: &Thing, shrink: f64) -> Kind {
    let length = thing.length.map_or(ROPE_LENGTH, |length| length * shrink);
    let length = length.max(1.0);
    let angle = thing.angle.clamp(-WIDEST_SWING, WIDEST_SWING).to_radians();
    let start = Vector::new(libm::sin(angle), libm::cos(angle) - 1.0) * length;
    Kind::Swing { length, start }
}

fn planks(thing: &Thing, shrink: f64) -> impl Iterator<Item = (Kind, Shape)> {
    let whole = one_box(thing, shrink);
    let span = whole.bounds();
    let count = (span.size().x / PLANK_LENGTH)
        .round()
        .clamp(2.0, MOST_PLANKS) as u32;
    let length = span.size().x / f64::from(count);
    (0..count).map(move |i| {
        let left = span.min.x + f64::from(i) * length;
        let rect = Rect::new(left, span.min.y, length, span.size().y);
        let kind = Kind::Plank {
            first: i == 0,
            last: i + 1 == count,
        };
        let plank = Shape {
            material: whole.material,
            ..Shape::rectangle(Role::Solid, rect)
        };
        (kind, plank)
    })
}

/// A mover's way, which depends on the tick alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// One whole round, as the distance so far and the displacement there.
    stops: Vec<(f64, Vector)>,
    speed: f64,
}

impl Route {
    fn new(thing: &Thing, shrink: f64) -> Self {
        let Some(track) = thing
            .track
            .as_ref()
            .filter(|track| !track.points.is_empty())
        else {
            return Self::default();
        };
        let mut round = track.points.clone();
        if !track.closed {
            round.extend(track.points.iter().rev().skip(1));
        }
        let mut distance = 0.0;
        let mut stops = vec![(0.0, Vector::zeros())];
        for [a, b] in geometry::edges(&round, true).filter(|[a, b]| a != b) {
            distance += (b - a).norm() * shrink;
            stops.push((distance, (b - round[0]) * shrink));
        }
        Self {
            stops,
            speed: track.speed * shrink,
        }
    }

    /// The displacement after this many ticks.
    pub fn shift(&self, tick: u64) -> Vector {
        let &[_, .., (length, _)] = &self.stops[..] else {
            return Vector::zeros();
        };
        let gone = (tick as f64 * TICK * self.speed).rem_euclid(length);
        let next = self.stops.partition_point(|stop| stop.0 <= gone);
        let next = next.clamp(1, self.stops.len() - 1);
        let ((start, from), (end, to)) = (self.stops[next - 1], self.stops[next]);
        from.lerp(&to, (gone - start) / (end - start))
    }

    /// The rectangle that holds `rest` wherever the route takes it.
    pub fn sweep(&self, rest: Rect) -> Rect {
        let places = self.stops.iter().map(|stop| rest.moved(stop.1));
        places.fold(rest, Rect::union)
    }
}
