//! The merge against a plain union, on seeded random levels.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;

use super::*;

pub type Rings = Vec<Vec<[f64; 2]>>;

pub fn area(rings: &Rings) -> f64 {
    let ring = |ring: &Vec<[f64; 2]>| {
        let next = ring.iter().cycle().skip(1);
        ring.iter()
            .zip(next)
            .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
            .sum::<f64>()
    };
    rings.iter().map(ring).sum::<f64>() / 2.0
}

pub fn length(rings: &Rings) -> f64 {
    let edges = rings
        .iter()
        .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    edges
        .map(|(a, b)| (Point::from(*a) - Point::from(*b)).norm())
        .sum()
}

pub fn plain_union(level: &Level) -> Rings {
    let shapes = level.placed_shapes().flat_map(|(shape, by)| {
        let ring: Vec<[f64; 2]> = shape.points.iter().map(|p| (p + by).into()).collect();
        ring.simplify_shape(FillRule::EvenOdd).concat()
    });
    shapes
        .collect::<Rings>()
        .simplify_shape(FillRule::NonZero)
        .concat()
}

/// The area that one holds and the other does not.
pub fn difference(a: &Rings, b: &Rings) -> f64 {
    area(&a.overlay(b, OverlayRule::Xor, FillRule::EvenOdd).concat())
}

pub fn rows(random: &mut fastrand::Rng, stamps: u32, width: usize, height: usize) -> Vec<String> {
    let mut mark = |_| char::from_digit(random.u32(0..stamps * 3 / 2), stamps).unwrap_or('.');
    (0..height)
        .map(|_| (0..width).map(&mut mark).collect())
        .collect()
}

/// Full, half and sloped tiles, with each corner off by up to `shake`.
pub fn tileset(random: &mut fastrand::Rng, shake: f64) -> Vec<Shape> {
    let mut shapes = vec![
        full(),
        full(),
        rock(0.0, 32.0, 64.0, 32.0),
        rock(0.0, 0.0, 32.0, 64.0),
        polygon(Role::Solid, &[[0.0, 64.0], [64.0, 0.0], [64.0, 64.0]]),
        polygon(Role::Solid, &[[0.0, 0.0], [0.0, 64.0], [64.0, 64.0]]),
        polygon(Role::Solid, &[[0.0, 64.0], [64.0, 32.0], [64.0, 64.0]]),
        polygon(
            Role::Solid,
            &[[0.0, 32.0], [64.0, 0.0], [64.0, 64.0], [0.0, 64.0]],
        ),
    ];
    for point in shapes.iter_mut().flat_map(|shape| &mut shape.points) {
        *point += Vector::new(random.f64() - 0.5, random.f64() - 0.5) * 2.0 * shake;
    }
    shapes
}

#[test]
fn exact_tiles_give_exactly_the_plain_union_with_no_idle_corner() {
    for seed in 0..10 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (shapes, rows) = (tileset(random, 0.0), rows(random, 8, 40, 70));
        let level = level(vec![layer([-640.0, 7.0], &shapes, &rows)], &[]);
        let (merged, plain) = (
            corners(Terrain::merge(&level).outlines()),
            plain_union(&level),
        );
        assert_eq!(difference(&merged, &plain), 0.0, "seed {seed}");
        assert_eq!(area(&merged), area(&plain), "seed {seed}");
        assert!(
            (length(&merged) - length(&plain)).abs() < 1e-3,
            "seed {seed}"
        );
        for ring in &merged {
            for i in 0..ring.len() {
                let [a, b, c] = [0, 1, 2].map(|by| Point::from(ring[(i + by) % ring.len()]));
                assert!((b - a).perp(&(c - b)) != 0.0, "seed {seed}: {b}");
                assert!(b.x.fract() == 0.0 && b.y.fract() == 0.0, "seed {seed}: {b}");
            }
        }
    }
}

#[test]
fn freehand_tiles_and_objects_leave_no_more_boundary_than_exact_ones() {
    for seed in 0..20 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rows = rows(random, 8, 12, 12);
        let [exact, freehand] = [0.0, 0.3]
            .map(|shake| level(vec![layer([0.0; 2], &tileset(random, shake), &rows)], &[]));
        let objects: Vec<_> = freehand
            .placed_shapes()
            .map(|(shape, by)| shape.moved(by))
            .collect();
        let exact = plain_union(&exact);
        for level in [level(Vec::new(), &objects), freehand] {
            let merged = corners(Terrain::merge(&level).outlines());
            assert!(
                difference(&merged, &exact) < 0.3 * length(&exact),
                "seed {seed}"
            );
            assert!(length(&merged) < length(&exact) * 1.005, "seed {seed}");
            let edges = merged.iter().flat_map(|ring| ring.windows(2));
            for edge in edges {
                let length = (Point::from(edge[0]) - Point::from(edge[1])).norm();
                assert!(length > 1.0, "seed {seed}: a lip at {edge:?}");
            }
        }
    }
}

#[test]
fn any_mix_of_layers_and_objects_is_the_plain_union_to_within_the_weld() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let scribble = |random: &mut fastrand::Rng, size: f64| {
            let mut point = |_| [0; 2].map(|_| (random.f64() - 0.2) * size);
            polygon(
                Role::Solid,
                &(0..3 + seed % 4).map(&mut point).collect::<Vec<_>>(),
            )
        };
        let mut layers = Vec::new();
        for origin in [[0.0, 0.0], [128.0, -64.0], [13.7, 20.1]] {
            let mut shapes = tileset(random, 2.0);
            shapes.extend([scribble(random, 120.0), scribble(random, 400.0)]);
            layers.push(layer(origin, &shapes, &rows(random, 10, 5, 4)));
        }
        layers.truncate(1 + seed as usize % 3);
        let objects: Vec<_> = (0..seed % 5).map(|_| scribble(random, 600.0)).collect();
        let level = level(layers, &objects);
        let (merged, plain) = (
            corners(Terrain::merge(&level).outlines()),
            plain_union(&level),
        );
        let wrong = difference(&merged, &plain);
        assert!(wrong < 0.25 * length(&plain), "seed {seed}: {wrong} px²");
        assert!(
            length(&merged) < length(&plain) * 1.005,
            "seed {seed}: {} {}",
            length(&merged),
            length(&plain)
        );
        let filled = area(&merged.simplify_shape(FillRule::EvenOdd).concat());
        assert!(
            (area(&merged) - filled).abs() < 64.0,
            "seed {seed}: wound the wrong way"
        );
    }
}
