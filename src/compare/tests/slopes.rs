//! With round feet, the stepper stays beside the engine among slopes too.

use rayon::prelude::*;

use crate::compare::runner::{SceneRunner, most, random_inputs};
use crate::game::Backend;
use crate::sketch::Sketch;
use crate::tuning::Tuning;

/// Of so many ten-second runs, each in another sloped cave, how many stay within 2 px.
fn runs_together(runs: u64, tuning: Tuning) -> usize {
    let stays_near = |&seed: &u64| {
        let cave = Sketch::cave(seed, 40, 24, true);
        let places = cave.open_places();
        let place = places[(seed as usize * 37 + 11) % places.len()];
        let level = (cave.spawn(place.x + (seed % 29) as f64 * 1.03 - 14.0, place.y)).level();
        let [own, other] = [Backend::Engine, Backend::Stepper].map(|backend| {
            SceneRunner::new(level.clone(), backend, tuning, "").feed(random_inputs(seed).take(600))
        });
        most(own.gaps(&other)) <= 2.0
    };
    (0..runs).into_par_iter().filter(stays_near).count()
}

#[test]
fn nine_in_ten_runs_through_sloped_caves_stay_within_2_px() {
    let near = runs_together(100, Tuning::default());
    println!("{near} of 100");
    assert!(near >= 90, "{near}");
}

#[test]
fn a_plain_box_soon_parts_from_the_engine_there() {
    let plain = Tuning {
        round_feet: false,
        ..Tuning::default()
    };
    assert!(runs_together(20, plain) <= 5);
}
