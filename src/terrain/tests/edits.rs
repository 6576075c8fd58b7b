//! Edits against a fresh merge, on seeded random levels.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use super::random::{rows, tileset};
use super::*;
use crate::map::{Edit, Edits};

/// The edges of one terrain that another lacks. Where slanted edges cross, the two may round a
/// corner differently, by less than 0.0001 px.
fn missing(from: &Terrain, edges_of: &Terrain) -> Vec<Edge> {
    let corners = |it: &Edge| {
        [
            it.neighbours[0],
            Some(it.ends[0]),
            Some(it.ends[1]),
            it.neighbours[1],
        ]
    };
    let is_same = |a: &Edge, b: &Edge, slack: f64| {
        let is_near = |pair: (Option<Point>, Option<Point>)| match pair {
            (Some(a), Some(b)) => (a - b).norm() <= slack,
            (a, b) => a == b,
        };
        (a.role, a.material, a.closed) == (b.role, b.material, b.closed)
            && corners(a).into_iter().zip(corners(b)).all(is_near)
    };
    let mut edges = edges_of.edges();
    edges.retain(|a| !(from.edges_in(a.bounds().grown(1.0)).iter()).any(|b| is_same(a, b, 1e-4)));
    edges
}

/// The furthest that what can be touched of one terrain lies from the same of another.
fn furthest(of: &Terrain, from: &Terrain) -> f64 {
    let can_be_touched = |it: &Edge| {
        it.role != Role::OneWay
            || it.ends[1].x - it.ends[0].x > 2.0
            || (!it.closed && it.ends[0].x - it.ends[1].x > 2.0)
    };
    let mut furthest = 0.0_f64;
    for edge in of.edges().into_iter().filter(can_be_touched) {
        for at in [0.1, 0.5, 0.9].map(|share| edge.ends[0].lerp(&edge.ends[1], share)) {
            let near = from.edges_in(Rect { min: at, max: at }.grown(64.0));
            let alike = near.iter().filter(|it| it.role == edge.role);
            let distances = alike.map(|it| (geometry::nearest(it.ends, at) - at).norm());
            furthest = furthest.max(distances.fold(64.0, f64::min));
        }
    }
    furthest
}

/// A level, the edits to make to it, and which cells they may touch.
struct Trial {
    level: Level,
    stamps: Vec<Shape>,
    span: std::ops::Range<i32>,
}

impl Trial {
    fn edit(&self, random: &mut Rng) -> Edit {
        if !self.level.loose.is_empty() && random.u8(..8) == 0 {
            return Edit::RemoveShape(random.usize(..self.level.loose.len()));
        }
        let count = [0, 0, 0, 1, 1, 1, 1, 2][random.usize(..8)];
        let shapes = (0..count).map(|_| random.choice(&self.stamps).unwrap().clone());
        let shapes: Vec<_> = shapes.collect();
        let cell = (random.i32(self.span.clone()), random.i32(self.span.clone()));
        Edit::of_shapes(random.usize(..self.level.layers.len()), cell, &shapes)
    }

    /// Makes edits, and gives the terrain after each to `check`, with a fresh merge. An engine that
    /// follows only the changes must end with the same edges.
    fn run(&self, random: &mut Rng, mut check: impl FnMut(&Terrain, &Terrain)) {
        let mut edited = EditableTerrain::new(Arc::new(self.level.clone()));
        let by_id = |terrain: &Terrain| -> BTreeMap<_, _> {
            terrain.edges().into_iter().map(|it| (it.id, it)).collect()
        };
        let (mut followed, mut edits) = (by_id(edited.terrain()), Edits::default());
        for _ in 0..40 {
            let edit = self.edit(random);
            let changes = edited.apply(&edit);
            for edge in changes.removed {
                assert_eq!(followed.remove(&edge.id), Some(edge));
            }
            for edge in changes.added {
                assert_eq!(followed.insert(edge.id, edge), None);
            }
            edits.apply(&edit);
            check(
                edited.terrain(),
                &Terrain::merge(&edits.applied_to(&self.level)),
            );
        }
        assert_eq!(followed, by_id(edited.terrain()));
        for (edge, end) in followed.values().flat_map(|edge| [(edge, 0), (edge, 1)]) {
            let is_met = followed.values().any(|other| edge.meets(end, other));
            assert_eq!(is_met, edge.neighbours[end].is_some(), "{edge:?}");
        }
    }
}

/// `SEEDS=500 cargo test edits` tries more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(5, |it| it.parse().unwrap())
}

fn assert_exact(make: impl Fn(&mut Rng) -> Trial) {
    for seed in seeds() {
        let random = &mut Rng::with_seed(seed);
        make(random).run(random, |edited, fresh| {
            let wrong = [missing(fresh, edited), missing(edited, fresh)];
            assert_eq!(wrong, [[], []], "seed {seed}");
            let [ours, theirs] = [edited, fresh].map(|terrain| {
                let outlines = terrain.outlines().iter();
                let mut kinds: Vec<_> = outlines
                    .map(|it| (it.role, it.closed, it.points.len()))
                    .collect();
                kinds.sort();
                kinds
            });
            assert_eq!(ours, theirs, "seed {seed}");
        });
    }
}

fn assert_within_a_weld(make: impl Fn(&mut Rng) -> Trial) {
    for seed in seeds() {
        let random = &mut Rng::with_seed(seed);
        make(random).run(random, |edited, fresh| {
            let apart = furthest(edited, fresh).max(furthest(fresh, edited));
            assert!(apart < 1.0, "seed {seed}: {apart} px");
        });
    }
}

/// The tiles, some flipped, of every role, of ice, and as open lines.
fn varied(random: &mut Rng, shapes: &[Shape], roles: &[Role]) -> Vec<Shape> {
    let cell = Vector::repeat(64.0);
    let vary = |shape: &Shape| {
        let mut shape = match random.u8(..4) {
            0 => shape.flipped_horizontally(cell),
            1 => shape.flipped_vertically(cell),
            2 => shape.flipped_diagonally(),
            _ => shape.clone(),
        };
        shape.role = *random.choice(roles).unwrap();
        match random.u8(..8) {
            0 => shape.material = ICE,
            1 => shape.material.bounce = random.f64(),
            2 => shape = Shape::line(shape.role, shape.points[..2].iter().copied()),
            _ => {}
        }
        shape
    };
    let more: Vec<_> = shapes.iter().chain(shapes).map(vary).collect();
    [shapes, &more].concat()
}

fn trial(random: &mut Rng, shapes: &[Shape], origins: &[[f64; 2]], roles: &[Role]) -> Trial {
    let layers = origins
        .iter()
        .map(|&at| layer(at, shapes, &rows(random, shapes.len() as u32, 7, 7)));
    Trial {
        level: level(layers.collect(), &[]),
        stamps: varied(random, shapes, roles),
        span: -2..8,
    }
}

const FILLED: [Role; 4] = [Role::Solid, Role::Solid, Role::Ladder, Role::Hazard];

#[test]
fn edits_to_exact_tiles_give_the_edges_of_a_fresh_merge() {
    assert_exact(|random| {
        let shapes = tileset(random, 0.0);
        trial(random, &shapes, &[[-640.0, 7.0]], &FILLED)
    });
}

#[test]
fn edits_to_freehand_tiles_give_the_edges_of_a_fresh_merge() {
    assert_exact(|random| {
        let shapes = tileset(random, 0.45);
        trial(random, &shapes, &[[0.0; 2]], &FILLED)
    });
}

#[test]
fn edits_to_a_long_freehand_floor_straighten_it_as_a_fresh_merge_does() {
    assert_exact(|random| {
        let stamps: Vec<_> = (0..6)
            .map(|_| tileset(random, 0.45).swap_remove(2))
            .collect();
        let floor: String = (0..40).map(|_| random.digit(6)).collect();
        let level = level(vec![layer([0.0; 2], &stamps, &vec![floor; 12])], &[]);
        Trial {
            level,
            stamps,
            span: 0..12,
        }
    });
}

#[test]
fn edits_to_overhanging_tiles_on_layers_of_one_grid_give_the_edges_of_a_fresh_merge() {
    assert_exact(|random| {
        let mut shapes = tileset(random, 0.45);
        shapes.extend([rock(-16.0, 20.0, 100.0, 30.0), rock(8.0, -40.0, 20.0, 90.0)]);
        let mut trial = trial(random, &shapes, &[[0.0; 2], [128.0, -64.0]], &FILLED);
        trial.level.layers.push(layer([64.0, 0.0], &[], &[""]));
        trial
    });
}

#[test]
fn edits_to_one_ways_give_the_edges_of_a_fresh_merge() {
    assert_exact(|random| {
        let shapes = [64.0, 16.0, 2.0].map(|depth| block(Role::OneWay, 0.0, 0.0, 64.0, depth));
        let trial = trial(random, &shapes, &[[0.0; 2]], &[Role::OneWay]);
        Trial {
            stamps: shapes.to_vec(),
            ..trial
        }
    });
}

/// Offset layers, objects, and a tile that is too big to cut up.
fn jumble(random: &mut Rng, shake: f64, roles: &[Role]) -> Trial {
    let shapes = tileset(random, shake);
    let mut trial = trial(random, &shapes, &[[0.0; 2], [24.0, -8.0]], roles);
    trial.stamps.push(rock(-100.0, 4.0, 400.0, 200.0));
    for _ in 0..12 {
        let by = Vector::from_fn(|_, _| f64::from(random.i32(-8..56) * 8));
        let shape = random.choice(&trial.stamps).unwrap();
        trial.level.loose.push(shape.moved(by));
    }
    trial
}

#[test]
fn edits_among_offset_layers_and_objects_give_the_edges_of_a_fresh_merge() {
    assert_exact(|random| jumble(random, 0.0, &FILLED));
}

#[test]
fn edits_among_freehand_objects_and_offset_layers_stay_within_a_weld_of_a_fresh_merge() {
    assert_within_a_weld(|random| jumble(random, 0.45, &FILLED));
}

#[test]
fn edits_to_overlapping_one_ways_leave_the_tops_of_a_fresh_merge() {
    assert_within_a_weld(|random| jumble(random, 0.0, &[Role::OneWay]));
}

#[test]
fn edits_to_sloped_freehand_one_ways_leave_the_tops_of_a_fresh_merge() {
    assert_within_a_weld(|random| {
        let mut shapes = tileset(random, 0.45);
        shapes.iter_mut().for_each(|it| it.role = Role::OneWay);
        trial(random, &shapes, &[[0.0; 2]], &[Role::OneWay])
    });
}

fn floor(length: i32) -> EditableTerrain {
    let cells = (0..length).flat_map(|x| [((x, 0), 0), ((x, 1), 0)]);
    EditableTerrain::from_grid(Vector::repeat(64.0), &[vec![full()]], cells).unwrap()
}

#[test]
fn a_hole_in_a_long_floor_changes_a_few_edges_and_not_those_of_a_clone() {
    let whole = floor(3000);
    let mut dug = whole.clone();
    let changes = dug.set_cell(0, (1500, 0), &[]);
    // The top becomes five edges, and the two sides get new neighbours.
    assert_eq!([changes.removed.len(), changes.added.len()], [3, 7]);
    assert_eq!(counts(dug.terrain().outlines()), [8]);
    assert_eq!(counts(whole.terrain().outlines()), [4]);
    let near = dug
        .terrain()
        .edges_in(Rect::new(1500.5 * 64.0, -9.0, 64.0, 18.0));
    assert_eq!(near.len(), 2);

    dug.set_cell(0, (1500, 0), &[full()]);
    assert_eq!(
        corners(dug.terrain().outlines()),
        corners(whole.terrain().outlines())
    );
}

#[test]
fn what_no_map_could_hold_is_left_out() {
    for side in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e300] {
        assert!(EditableTerrain::from_grid(Vector::new(64.0, side), &[], []).is_none());
    }
    let mut bad = vec![
        polygon(Role::Solid, &[]),
        polygon(Role::Solid, &[[1.0, 1.0]]),
        polygon(Role::Solid, &[[1.0, 1.0], [9.0, 9.0]]),
        polygon(Role::OneWay, &[[1.0, 1.0], [1.0, 1.0], [1.0, 1.0]]),
        Shape::line(Role::Solid, [[1.0, 1.0], [1.0, 1.0]]),
        block(Role::Exit, 0.0, 0.0, 64.0, 64.0),
    ];
    for number in [f64::NAN, f64::INFINITY, -1e300] {
        let material = Material {
            friction: number,
            ..ICE
        };
        bad.extend([rock(0.0, 0.0, number, 64.0), Shape { material, ..full() }]);
    }
    let cells = [((0, 0), 0), ((1, 0), 7), ((i32::MAX, i32::MIN), 1)];
    let tiles = [bad.clone(), vec![full()]];
    let mut terrain = EditableTerrain::from_grid(Vector::repeat(64.0), &tiles, cells).unwrap();
    assert_eq!(terrain.set_cell(0, (2, 0), &bad), Changes::default());
    for (layer, cell) in [(1, (0, 0)), (0, (i32::MIN, 0)), (0, (0, i32::MAX))] {
        assert_eq!(terrain.set_cell(layer, cell, &[full()]), Changes::default());
    }
    assert_eq!(terrain.terrain().outlines(), []);

    let vast = rock(-1e6, -1e6, 2e6, 2e6);
    assert_eq!(terrain.set_cell(0, (5, 5), &[vast]).added.len(), 4);
    assert_eq!(terrain.set_cell(0, (9, 9), &[full()]), Changes::default());
    assert_eq!(
        terrain
            .terrain()
            .edges_in(Rect::new(f64::NAN, 0.0, 9.0, 9.0)),
        []
    );
    assert_eq!(terrain.set_cell(0, (5, 5), &[]).removed.len(), 4);
    assert_eq!(
        corners(terrain.terrain().outlines()),
        [outline_of(576.0, 576.0, 64.0, 64.0)]
    );
}
