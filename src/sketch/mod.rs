//! Levels drawn in text, for the scenes and the tests.
//!
//! | Sign | Cell | Sign | Cell |
//! |---|---|---|---|
//! | `.` | empty | `=` | one-way platform |
//! | `#` | rock | `<` `>` | one-way, rising and falling at 45° |
//! | `/` `\` | 45° floors | `H` | ladder |
//! | `a` `A` | 26° floor rising: low half, high half | `^` | spikes |
//! | `B` `b` | 26° floor falling: high half, low half | `~` `*` | ice, spring |
//! | `r` `7` | 45° ceilings, rock at the top left and top right | `C` | crate |
//! | `P` `E` | spawn, exit | `o` `F` | coin, checkpoint |
//! | `e` | enemy | `%` `w` | crumbling ground, water |
//! | `X` | breakable cell | | |

mod things;

use std::sync::Arc;

use crate::geometry::{Point, Rect, Vector};
use crate::map::{
    Body, Form, Grid, Layer, LayerContent, Level, Material, Moves, Role, Shape, Spot, Stamp, Thing,
    TileLayer,
};

/// The side of a cell, in px.
const TILE: f64 = 64.0;

const FULL: &[(f64, f64)] = &[(0., 0.), (64., 0.), (64., 64.), (0., 64.)];

/// Each sign that is a tile, with its role, friction, bounce and corners.
type SignTile = (char, Role, f64, f64, &'static [(f64, f64)]);
const TILES: [SignTile; 17] = [
    ('#', Role::Solid, 1.0, 0.0, FULL),
    ('X', Role::Solid, 1.0, 0.0, FULL),
    ('~', Role::Solid, 0.1, 0.0, FULL),
    ('*', Role::Solid, 1.0, 1.3, FULL),
    (
        '/',
        Role::Solid,
        1.0,
        0.0,
        &[(0., 64.), (64., 0.), (64., 64.)],
    ),
    (
        '\\',
        Role::Solid,
        1.0,
        0.0,
        &[(0., 0.), (64., 64.), (0., 64.)],
    ),
    (
        'a',
        Role::Solid,
        1.0,
        0.0,
        &[(0., 64.), (64., 32.), (64., 64.)],
    ),
    (
        'A',
        Role::Solid,
        1.0,
        0.0,
        &[(0., 32.), (64., 0.), (64., 64.), (0., 64.)],
    ),
    (
        'B',
        Role::Solid,
        1.0,
        0.0,
        &[(0., 0.), (64., 32.), (64., 64.), (0., 64.)],
    ),
    (
        'b',
        Role::Solid,
        1.0,
        0.0,
        &[(0., 32.), (64., 64.), (0., 64.)],
    ),
    (
        'r',
        Role::Solid,
        1.0,
        0.0,
        &[(0., 0.), (64., 0.), (0., 64.)],
    ),
    (
        '7',
        Role::Solid,
        1.0,
        0.0,
        &[(0., 0.), (64., 0.), (64., 64.)],
    ),
    (
        '=',
        Role::OneWay,
        1.0,
        0.0,
        &[(0., 0.), (64., 0.), (64., 16.), (0., 16.)],
    ),
    (
        '<',
        Role::OneWay,
        1.0,
        0.0,
        &[(0., 64.), (64., 0.), (64., 16.), (16., 64.)],
    ),
    (
        '>',
        Role::OneWay,
        1.0,
        0.0,
        &[(0., 0.), (64., 64.), (48., 64.), (0., 16.)],
    ),
    ('H', Role::Ladder, 1.0, 0.0, FULL),
    (
        '^',
        Role::Hazard,
        1.0,
        0.0,
        &[(0., 32.), (64., 32.), (64., 64.), (0., 64.)],
    ),
];

/// A level being drawn. Positions are pixels with 64 to a cell, whatever tile size it ends up with.
#[derive(Clone)]
pub(crate) struct Sketch {
    rows: Vec<Vec<char>>,
    spawn: Option<Point>,
    loose: Vec<Shape>,
    things: Vec<Thing>,
    circuits: Vec<Vec<usize>>,
}

fn polygon(role: Role, corners: &[(f64, f64)]) -> Shape {
    let points: Vec<Point> = corners.iter().map(|&(x, y)| Point::new(x, y)).collect();
    let is_box =
        Rect::around(points.iter().copied()).is_some_and(|rect| rect.corners() == points[..]);
    Shape {
        role,
        material: Material::default(),
        form: if is_box {
            Form::Rectangle
        } else {
            Form::Polygon
        },
        points,
    }
}

impl Sketch {
    /// One row to a line. Spaces and empty lines mean nothing.
    pub fn new(text: &str) -> Self {
        let rows = text
            .lines()
            .map(|line| line.chars().filter(|sign| *sign != ' ').collect::<Vec<_>>());
        let mut sketch = Self {
            rows: rows.filter(|row| !row.is_empty()).collect(),
            spawn: None,
            loose: Vec::new(),
            things: Vec::new(),
            circuits: Vec::new(),
        };
        for (cell, sign) in sketch.signs().collect::<Vec<_>>() {
            let corner = Point::new(f64::from(cell.0), f64::from(cell.1)) * TILE;
            let rect = Rect::new(corner.x, corner.y, TILE, TILE);
            sketch = match sign {
                'P' => sketch.spawn(rect.foot().x, rect.foot().y),
                'E' => sketch.thing(Role::Exit, rect),
                'F' => sketch.thing(Role::Checkpoint, rect),
                'o' => sketch.thing(Role::Coin, rect.grown(-16.0)),
                'C' => sketch.thing(Role::Crate, rect.grown(-2.0).moved(Vector::y() * 2.0)),
                'e' => sketch.thing(Role::Enemy, rect.grown(-12.0).moved(Vector::y() * 12.0)),
                '%' => sketch.thing(Role::Crumbling, rect),
                'X' => sketch.thing(Role::Breakable, rect).with(|it| {
                    (it.spot, it.merged, it.gid) = (Some(Spot::Cell(cell.0, cell.1)), 0..1, 1);
                }),
                'w' => sketch.thing(Role::Water, rect),
                _ => sketch,
            };
        }
        sketch
    }

    /// A walled cave, about 40% rock, with its corners cut into slopes if it is `sloped`.
    pub fn cave(seed: u64, width: usize, height: usize, sloped: bool) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let is_rock = |x, y| x == 0 || y == 0 || x == width - 1 || y == height - 1;
        let rock: Vec<Vec<bool>> = (0..height)
            .map(|y| {
                (0..width)
                    .map(|x| is_rock(x, y) || random.u32(..100) < 26)
                    .collect()
            })
            .collect();
        let mut sign = |x: usize, y: usize| {
            if rock[y][x] {
                return '#';
            }
            let around = [
                rock[y][x - 1],
                rock[y][x + 1],
                rock[y - 1][x],
                rock[y + 1][x],
            ];
            let choices: &[char] = match around {
                _ if !sloped => &['.'],
                [false, true, false, true] => &['/', '/', 'A', 'a', '.'],
                [true, false, false, true] => &['\\', '\\', 'B', 'b', '.'],
                [false, false, false, true] => &['.', '.', '.', '/', '\\', 'a', 'b'],
                [true, false, true, false] => &['r', 'r', '.'],
                [false, true, true, false] => &['7', '7', '.'],
                _ => &['.'],
            };
            choices[random.u32(..choices.len() as u32) as usize]
        };
        let rows = (0..height).map(|y| (0..width).map(|x| sign(x, y)).collect::<String>());
        Self::new(&rows.collect::<Vec<_>>().join("\n"))
    }

    /// A walled yard with up to eight crates, balls, polygons and seesaws, strewn without care.
    /// They may start in the air, in each other, or in the floor, which is at y = 448.
    pub fn yard(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut between = |least: f64, most: f64| least + (most - least) * random.f64();
        let walls = format!("{}############", "#..........#\n".repeat(7));
        let mut yard = Self::new(&walls).spawn(between(128.0, 640.0), 448.0);
        for _ in 0..between(3.0, 9.0) as u32 {
            let (width, height) = (between(16.0, 110.0), between(16.0, 110.0));
            let (x, lift) = (
                between(64.0, 704.0 - width),
                between(-300.0, 300.0).max(0.0),
            );
            let rect = Rect::new(x, 448.0 - height - lift + between(-8.0, 4.0), width, height);
            let density = [0.25, 1.0, 1.0, 1.0, 4.0][between(0.0, 5.0) as usize];
            let turn = nalgebra::UnitComplex::from_complex(nalgebra::Complex::new(
                between(-1.0, 1.0),
                between(-1.0, 1.0),
            ));
            let turned = |&(x, y): &(f64, f64)| {
                let at = rect.centre() + turn * Vector::new(x * width, y * height) / 2.0;
                (at.x, at.y)
            };
            let corners = |unit: &[(f64, f64)]| unit.iter().map(turned).collect::<Vec<_>>();
            yard = match between(0.0, 8.0) as u32 {
                0..3 => yard.thing(Role::Crate, rect).density(density),
                3 | 4 => yard
                    .ball(Rect::new(x, rect.max.y - width, width, width))
                    .density(density),
                5 => yard
                    .shaped_crate(&corners(&[(-1., 1.), (0., -1.), (1., 1.)]))
                    .density(density),
                6 => {
                    let bent = [
                        (-1., -1.),
                        (0., -1.),
                        (0., 0.),
                        (1., 0.),
                        (1., 1.),
                        (-1., 1.),
                    ];
                    yard.shaped_crate(&corners(&bent)).density(density)
                }
                _ => {
                    let (hinge, y, half) =
                        (between(240.0, 528.0), 448.0 - height, between(64.0, 170.0));
                    let yard = yard.thing(
                        Role::Seesaw,
                        Rect::new(hinge - half, y - 8.0, 2.0 * half, 16.0),
                    );
                    match lift > 0.0 {
                        true => yard.rock(&[
                            (hinge - 32.0, 448.0),
                            (hinge, y + between(0.0, 8.0)),
                            (hinge + 32.0, 448.0),
                        ]),
                        false => yard,
                    }
                }
            };
        }
        yard
    }

    fn signs(&self) -> impl Iterator<Item = ((i32, i32), char)> + '_ {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, sign)| ((x, y), *sign)))
    }

    /// The middle of the bottom of every empty cell.
    pub fn open_places(&self) -> Vec<Point> {
        let empty = self.signs().filter(|(_, sign)| *sign == '.');
        let foot = |((x, y), _)| Point::new(f64::from(x) + 0.5, f64::from(y) + 1.0) * TILE;
        empty.map(foot).collect()
    }

    pub fn spawn(mut self, x: f64, y: f64) -> Self {
        self.spawn = Some(Point::new(x, y));
        self
    }

    /// Adds a rectangle of terrain that follows no grid.
    pub fn block(mut self, role: Role, rect: Rect) -> Self {
        self.loose.push(Shape::rectangle(role, rect));
        self
    }

    /// Adds a solid polygon that follows no grid.
    pub fn rock(mut self, corners: &[(f64, f64)]) -> Self {
        self.loose.push(polygon(Role::Solid, corners));
        self
    }

    /// The same as an open line.
    #[cfg(test)]
    pub fn line(mut self, points: &[(f64, f64)]) -> Self {
        let form = Form::Line;
        self.loose.push(Shape {
            form,
            ..polygon(Role::Solid, points)
        });
        self
    }

    /// A polygon of ice.
    pub fn ice(mut self, corners: &[(f64, f64)], friction: f64) -> Self {
        let mut ice = polygon(Role::Solid, corners);
        ice.material.friction = friction;
        self.loose.push(ice);
        self
    }

    /// A solid polygon that gives back this share of a landing's speed.
    #[cfg(test)]
    pub fn spring(mut self, corners: &[(f64, f64)], bounce: f64) -> Self {
        let mut spring = polygon(Role::Solid, corners);
        spring.material.bounce = bounce;
        self.loose.push(spring);
        self
    }

    pub fn level(&self) -> Arc<Level> {
        self.level_at(TILE, Vector::zeros())
    }

    /// The level with tiles of another size, and moved by whole cells.
    pub fn level_at(&self, tile: f64, cells: Vector) -> Arc<Level> {
        let (scale, origin) = (tile / TILE, cells * tile);
        let place = |point: Point| point * scale + origin;
        let mut grid = Grid::default();
        for ((x, y), sign) in self.signs() {
            if let Some(index) = TILES.iter().position(|tile| tile.0 == sign) {
                grid.set(x, y, index as u32 + 1);
            }
        }
        let stamp = |(_, role, friction, bounce, corners): SignTile| Stamp {
            shapes: vec![Shape {
                material: Material {
                    friction,
                    bounce,
                    ..Material::default()
                },
                ..polygon(role, corners).mapped(|point| point * scale)
            }],
            ..Stamp::default()
        };
        let cell = Vector::repeat(tile);
        let tiles = TileLayer::new(origin.into(), cell, grid, TILES.map(stamp).to_vec());

        let columns = self.rows.iter().map(Vec::len).max().unwrap_or_default();
        let bounds = Rect::new(
            origin.x,
            origin.y,
            columns as f64 * tile,
            self.rows.len() as f64 * tile,
        );
        let mut level = Level::empty(cell, bounds);
        level
            .layers
            .push(Layer::plain("Sketch", LayerContent::Tiles(tiles)));
        level.spawn = self.spawn.map(place);
        level.loose = self.loose.iter().map(|shape| shape.mapped(place)).collect();
        level.art.bare = (0..level.loose.len()).collect();
        level.circuits = self.circuits.clone();
        for mut thing in self.things.iter().cloned() {
            thing
                .shapes
                .iter_mut()
                .for_each(|shape| *shape = shape.mapped(place));
            thing.bounds = thing.bounds.scaled(scale).moved(origin);
            if let Moves::Walks { speed: Some(speed) } = &mut thing.parts.moves {
                *speed *= scale;
            }
            if let Body::Wind(push) = &mut thing.parts.body {
                *push *= scale;
            }
            if let Some(spin) = &mut thing.spin {
                spin.about = place(spin.about);
            }
            if let Some(track) = &mut thing.track {
                track.points.iter_mut().for_each(|point| *point *= scale);
                track.speed *= scale;
            }
            level.things.push(thing);
        }
        level.merge_objects();
        Arc::new(level)
    }
}
