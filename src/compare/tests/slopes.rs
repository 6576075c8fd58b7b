//! With round feet, the stepper stays beside the engine among slopes too.

use super::assert_between;
use super::presets::tunings;
use crate::compare::runner::{SceneRunner, random_inputs};
use crate::game::Backend;
use crate::parallel;
use crate::sketch::Sketch;
use crate::tuning::{Preset, Tuning};

const BOTH: [Backend; 2] = [Backend::Engine, Backend::Stepper];

/// Whether a ten-second run in the sloped cave of this seed stays within 2 px.
fn stays_together(seed: u64, tuning: Tuning) -> bool {
    let cave = Sketch::cave(seed, 40, 24, true);
    let places = cave.open_places();
    let place = places[(seed as usize * 37 + 11) % places.len()];
    let level = (cave.spawn(place.x + (seed % 29) as f64 * 1.03 - 14.0, place.y)).level();
    let mut games = BOTH.map(|it| SceneRunner::new(level.clone(), it, tuning, "").game);
    random_inputs(seed).take(600).all(|input| {
        games.iter_mut().for_each(|it| it.step(input));
        (games[0].player().position - games[1].player().position).norm() <= 2.0
    })
}

/// Leave these seeds out of any search for faults, so that they go on showing what a new level gets.
#[test]
fn the_docs_show_that_95_of_100_runs_in_sloped_caves_stay_within_2_px_under_each_preset() {
    let mut table = "| Tuning | Round feet | Plain box |\n|---|--:|--:|\n".to_owned();
    for (name, tuning) in tunings() {
        let [round, plain] = [true, false].map(|round_feet| {
            let tuning = Tuning {
                round_feet,
                ..tuning
            };
            let runs = parallel::map(10_000..10_100, |seed| stays_together(seed, tuning));
            runs.into_iter().filter(|it| *it).count()
        });
        assert!(round >= 95, "{name}: {round}");
        table += &format!("| {name} | {round} | {plain} |\n");
    }
    assert_between(
        "physics.md",
        ["<!-- slopes -->\n", "<!-- /slopes -->"],
        &table,
    );
}

#[test]
fn each_cause_of_a_parting_that_was_found_stays_mended() {
    for (preset, seed, cause) in [
        (
            Preset::Default,
            190,
            "a head grazes the end of a sloped ceiling",
        ),
        (
            Preset::Default,
            202,
            "a fall ends its move exactly at an opening",
        ),
        (
            Preset::Precise,
            165,
            "a ceiling ends a jump from a slope at once",
        ),
        (Preset::Precise, 177, "a look ahead grazes a lintel"),
        (
            Preset::Precise,
            252,
            "the tip of a sloped ceiling is no wall",
        ),
        (Preset::Precise, 347, "a fall ends a pixel above a slope"),
        (Preset::Precise, 374, "a look ahead grazes a slope"),
        (Preset::Precise, 460, "a rise ends exactly at a ceiling"),
        (
            Preset::Weighty,
            496,
            "the feet stop where a slope meets a crest",
        ),
    ] {
        assert!(stays_together(seed, preset.tuning()), "{cause}");
    }
}

#[test]
fn a_dash_over_a_crest_goes_on_under_a_low_ceiling() {
    let tunnel = Sketch::new(".....###\n........\n..../###\n########");
    for backend in BOTH {
        for start in (200..216).map(f64::from) {
            let level = tunnel.clone().spawn(start, 192.0).level();
            let dash = SceneRunner::new(level, backend, Preset::Precise.tuning(), "");
            let gone = dash.play("1 right; 9 right action").last().x - start;
            assert!(gone > 144.0, "{backend} from {start}: {gone}");
        }
    }
}
