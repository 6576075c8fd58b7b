//! A crate the size of a tile fits a pit or a passage of one tile.

use super::*;
use crate::geometry::{Rect, Vector};
use crate::map::Role;
use crate::tuning::Preset;

/// Pushes crates that stand in these columns of the third row from left to right, and in the
/// mirrored level from right to left, at several sizes of tile and under every preset. `test` is
/// given the case, the player's soles and each crate's middle, in the sketch's own pixels.
fn push(rows: &[&str], columns: &[f64], ticks: u32, test: impl Fn(&str, Point, &[Point])) {
    let width = 64.0 * rows[0].len() as f64;
    for (way, tile) in [
        ("right", 64.0),
        ("left", 64.0),
        ("right", 21.0),
        ("left", 16.0),
    ] {
        let is_mirrored = way == "left";
        let flip = |x: f64| if is_mirrored { width - x } else { x };
        let drawn = rows.iter().map(|row| match is_mirrored {
            true => row.chars().rev().collect(),
            false => row.to_string(),
        });
        let mut sketch = Sketch::new(&drawn.collect::<Vec<_>>().join("\n"));
        let first = sketch.level().things().len();
        for column in columns {
            let left = flip(64.0 * column + 32.0) - 32.0;
            sketch = sketch.thing(Role::Crate, Rect::new(left, 128.0, 64.0, 64.0));
        }
        let level = sketch.level_at(tile, Vector::zeros());
        let unscaled = |at: Point| Point::new(flip(at.x * 64.0 / tile), at.y * 64.0 / tile);
        for (preset, backend) in Preset::ALL
            .into_iter()
            .flat_map(|it| BOTH.map(|on| (it, on)))
        {
            let mut game = Game::new(level.clone(), preset.tuning(), backend);
            let soles = unscaled(end(&mut game, &format!("{ticks} {way}")).position);
            let crates = (first..first + columns.len()).map(|it| unscaled(middle(&game, it)));
            let crates: Vec<Point> = crates.collect();
            let case = format!("{backend}, {preset}, {way}, {tile} px: {soles}, {crates:?}");
            test(&case, soles, &crates);
        }
    }
}

fn is_at(point: Point, x: f64, y: f64) -> bool {
    (point - Point::new(x, y)).norm() < 0.5
}

#[test]
fn a_crate_fills_a_pit_and_the_player_walks_over_it() {
    let rows = [
        "..........",
        "..........",
        "P.........",
        "#####.####",
        "##########",
    ];
    push(&rows, &[2.0], 240, |case, soles, crates| {
        assert!(is_at(crates[0], 352.0, 224.0), "{case}");
        assert!(is_at(soles, 624.0, 192.0), "{case}");
    });
}

#[test]
fn a_crate_is_pushed_over_the_one_that_has_filled_a_pit_and_fills_the_next() {
    let rows = [
        "..........",
        "..........",
        "P.........",
        "####.##.##",
        "##########",
    ];
    push(&rows, &[1.0, 2.0], 420, |case, soles, crates| {
        assert!(is_at(crates[0], 480.0, 224.0), "{case}");
        assert!(is_at(crates[1], 288.0, 224.0), "{case}");
        assert!(is_at(soles, 624.0, 192.0), "{case}");
    });
}

#[test]
fn a_crate_goes_through_a_passage() {
    let rows = ["....###...", "....###...", "P.........", "##########"];
    push(&rows, &[2.0], 300, |case, soles, crates| {
        assert!(is_at(crates[0], 608.0, 160.0), "{case}");
        assert!(is_at(soles, 560.0, 192.0), "{case}");
    });
}

#[test]
fn a_crate_drops_down_a_shaft_in_the_floor_of_a_passage() {
    let rows = [
        "...#####", "...#####", "P.......", "#####.##", "#####.##", "########",
    ];
    push(&rows, &[2.0], 180, |case, _, crates| {
        assert!(is_at(crates[0], 352.0, 288.0), "{case}");
    });
}

#[test]
fn a_crate_that_is_a_little_smaller_than_a_pit_lands_upright_in_it_and_a_larger_one_goes_over() {
    for (side, backend) in [48.0, 56.0, 63.0]
        .into_iter()
        .flat_map(|it| BOTH.map(|on| (it, on)))
    {
        let sketch = Sketch::new(".\nP.......\n####.###\n########");
        let sketch = sketch.thing(Role::Crate, Rect::new(128.0, 128.0 - side, side, side));
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "150 right");
        assert_near(middle(&game, 0).y, 192.0 - side / 2.0, 0.5);
        assert_near(game.pose(0).turn.im, 0.0, 0.01);
    }
    for backend in BOTH {
        let sketch = Sketch::new(".\nP.......\n####.###\n########");
        let sketch = sketch.thing(Role::Crate, Rect::new(64.0, 96.0, 160.0, 32.0));
        let mut game = start(&sketch, backend, &[]);
        let lowest = watch(&mut game, "70 right", |game| middle(game, 0));
        assert!(
            lowest.iter().all(|it| it.y < 113.0) && lowest[69].x > 240.0,
            "{backend}"
        );
    }
}
