//! The scenes as tests: the engine keeps every limit, and the docs show what is measured.

mod answer;
mod crowds;
mod jumbles;
pub(super) mod partings;
mod presets;
mod properties;
mod slopes;
mod world;

use std::sync::LazyLock;

use super::scorecard::switches_off;
use super::{Scene, Scorecard};
use crate::game::Backend;
use crate::geometry::Vector;
use crate::markup::short;
use crate::parallel;
use crate::sampling::is_thorough;
use crate::tuning::Tuning;

static DEFAULT_SCORECARD: LazyLock<Scorecard> =
    LazyLock::new(|| Scorecard::measure(Tuning::default()));

/// The scenes that the stepper cannot play. It must have a figure in every other.
const RIGID: &str = "seesaw bridge swing catapult boulder swing-fall swing-pump rope";

/// Asserts a scene's limits on the engine and the stepper, at a tile size and a place.
fn keeps_limits(scene: &Scene, tile: f64, cells: Vector) {
    for backend in [Backend::Engine, Backend::Stepper] {
        let level = (scene.sketch)().level_at(tile, cells);
        let figures = scene.measure(level, backend, Tuning::default());
        let is_rigid = RIGID.split(' ').any(|name| name == scene.name);
        let is_played = backend == Backend::Engine || !is_rigid;
        assert!(!is_played || !figures.is_empty(), "{}", scene.name);
        for (measure, figure) in figures {
            let (scene, name) = (scene.name, measure.name);
            let place = format!("{scene}, {name} on the {backend} at {tile} px: {figure:?}");
            let is_due = backend == Backend::Engine || (is_played && !measure.is_agreement);
            assert_eq!(figure.is_some(), is_due, "{place}");
            assert!(
                !measure.is_missed_by(figure),
                "{place}, not {:?}",
                measure.limit
            );
        }
    }
}

macro_rules! scenes {
    ($($test:ident: $name:literal,)+) => {
        $(
            #[test]
            fn $test() {
                keeps_limits(Scene::named($name).unwrap(), 64.0, Vector::zeros());
            }
        )+

        #[test]
        fn every_scene_with_a_limit_is_a_test() {
            let figures = |scene: &Scene| scene.measure(scene.level(), Backend::Engine, Tuning::default());
            let limited = Scene::all().filter(|scene| figures(scene).iter().any(|it| it.0.limit.is_some()));
            assert_eq!(limited.map(|scene| scene.name).collect::<Vec<_>>(), [$($name),+]);
        }
    };
}

scenes! {
    a_run_starts_and_stops_at_once: "response",
    jumps_match_the_steppers_at_every_tick: "jump",
    seams_neither_bounce_nor_slow_a_run: "seams",
    landings_do_not_sink: "landing",
    no_fall_passes_through_a_thin_floor: "thin-floor",
    rock_meets_ice_without_a_bump: "ice",
    an_early_press_of_jump_is_remembered: "buffer",
    friction_holds_the_player_on_a_slope: "slope",
    running_over_a_crest_stays_on_the_ground: "crest",
    running_downhill_stays_on_the_ground: "downhill",
    a_ramp_does_not_make_a_jump_higher: "ramp",
    a_steep_face_is_neither_a_ladder_nor_a_trap: "steep",
    a_wall_neither_drags_nor_counts_as_ground: "wall",
    round_feet_do_not_slide_off_a_ledge: "ledge",
    a_fall_that_misses_a_ledge_is_not_deflected: "near-miss",
    a_late_press_of_jump_still_works: "coyote",
    a_run_steps_over_lips: "lip",
    a_fall_enters_an_opening_in_a_wall: "opening",
    the_head_slips_past_a_ceilings_corner: "ceiling-corner",
    a_one_way_does_not_block_from_the_side: "one-way-side",
    stacked_one_ways_are_each_a_floor: "one-way-stack",
    sloped_one_ways_can_be_run_over: "one-way-slope",
    a_ladder_leads_to_its_top_and_back: "ladder",
    a_rider_does_not_slip_on_a_shuttle: "shuttle",
    a_rider_does_not_hop_on_a_lift: "lift",
    a_rider_does_not_slide_on_a_slope_that_moves: "moving-slope",
    a_landing_does_not_sink_into_a_lift: "lift-landing",
    a_crush_kills_and_never_pushes_into_rock: "crush",
    a_pushed_crate_slides_upright: "crate",
    a_stack_of_crates_bears_the_player: "crate-stack",
    the_feet_stay_on_a_tipping_seesaw: "seesaw",
    the_feet_stay_on_a_sagging_bridge: "bridge",
    a_rider_does_not_slip_on_a_swing: "swing",
    a_seesaw_launches_the_player: "catapult",
    a_push_carries_the_player_as_it_would_a_stone: "launch",
    a_fast_mover_throws_its_rider: "piston",
    a_heavy_ball_shoves_a_standing_player: "boulder",
    a_fall_from_a_swing_keeps_the_swings_velocity: "swing-fall",
    walking_to_and_fro_builds_up_a_swing: "swing-pump",
    neither_pressing_downhill_nor_a_hop_brakes_a_slide: "ice-slope",
    a_fast_slide_flies_off_a_ramp: "ski-jump",
    a_run_up_and_a_skid_match_the_steppers: "run-up",
    steering_in_the_air_matches_the_steppers: "air-steering",
    a_quick_fall_matches_the_steppers: "quick-fall",
    a_running_jump_matches_the_steppers: "running-jump",
    a_press_just_before_a_landing_keeps_the_air_jump: "air-jump",
    a_wall_slide_matches_the_steppers: "wall-slide",
    a_wall_jump_forgives_distance_lateness_and_steering: "wall-jump",
    a_sprint_stays_on_the_ground_over_crests: "sprint",
    a_dash_is_level_slips_round_corners_and_never_tunnels: "dash",
    a_rider_does_not_slip_on_a_wheel: "wheel",
    a_belt_carries_at_its_own_speed: "belt",
    a_lever_turns_on_an_updraft: "updraft",
    a_rope_swings_at_one_length_and_gives_its_speed: "rope",
    a_steady_force_moves_the_player_as_it_would_a_stone: "steady-force",
    a_floor_that_was_broken_has_no_seam: "broken-floor",
    a_blow_throws_the_player_as_it_would_a_stone: "knockback",
    random_play_stays_out_of_rock: "cave",
    random_play_ends_where_the_steppers_does: "tiles",
    random_play_stays_beside_the_stepper: "long-tiles",
    random_play_stays_beside_the_stepper_among_slopes: "long-slopes",
    random_play_among_bodies_has_no_glitch: "tumble",
    a_restored_world_does_not_diverge: "restore",
}

#[test]
fn the_limits_hold_on_small_and_large_tiles_and_far_from_the_origin() {
    let far = Vector::new(16_000.0, -16_000.0);
    for scene in Scene::all().filter(|it| is_thorough() || !it.is_random()) {
        keeps_limits(scene, 16.0, Vector::zeros());
        keeps_limits(scene, 128.0, far);
        keeps_limits(scene, 24.0, -far);
    }
}

/// Asserts that a page holds a table between its markers. `UPDATE_DOCS=1` writes it there.
fn assert_documented(page: &str, table: &str) {
    assert_between(page, ["<!-- measured -->\n", "<!-- /measured -->"], table);
}

pub(crate) fn assert_between(page: &str, markers: [&str; 2], table: &str) {
    let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path)
        .unwrap()
        .replace("\r\n", "\n");
    let (before, rest) = text.split_once(markers[0]).unwrap();
    let (present, after) = rest.split_once(markers[1]).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(
            path,
            [before, markers[0], table, markers[1], after].concat(),
        )
        .unwrap();
    } else {
        assert!(
            present == table,
            "docs/{page} is out of date: run `UPDATE_DOCS=1 cargo test --release --lib docs`\n{table}"
        );
    }
}

/// The rows that the README repeats: scene, measure, and the README's words for it.
const HEADLINES: [(&str, &str, &str); 6] = [
    ("seams", "bounce", "Bounce while running over flat tiles"),
    ("landing", "sinking", "Sinking on landing"),
    (
        "crest",
        "ticks in the air",
        "Time in the air while running over crests",
    ),
    (
        "long-tiles",
        STAY,
        "Ten-second random runs that stay within 2 px of the stepper, among full tiles",
    ),
    (
        "long-slopes",
        STAY,
        "The same among slopes, where the stepper has round feet",
    ),
    (
        "preset-slopes",
        "within 2 px of a plain box, default",
        "The same if the stepper is a plain box",
    ),
];
const STAY: &str = "runs that stay within 2 px of the stepper";

fn headlines(scorecard: &Scorecard) -> String {
    let mut table = "| | Engine | Stepper | Tutorial |\n|---|--:|--:|--:|\n".to_owned();
    for (scene, measure, words) in HEADLINES {
        let mut rows = scorecard.rows.iter();
        let row = rows
            .find(|it| it.scene == scene && it.measure.name == measure)
            .unwrap();
        let cells = row.figures.map(|figure| match figure {
            Some(figure) => format!("{} {}", short(figure), row.measure.unit).replace(" %", "%"),
            None => "-".to_owned(),
        });
        table += &format!("| {words} | {} |\n", cells.join(" | "));
    }
    table
}

#[test]
fn the_docs_show_the_present_headlines_and_answer() {
    let scorecard = &*DEFAULT_SCORECARD;
    assert_documented("../README.md", &headlines(scorecard));
    let answer = scorecard.advice().map(|it| it.text() + "\n").concat();
    let markers = ["<!-- answer -->\n", "<!-- /answer -->"];
    assert_between("comparing.md", markers, &answer);
}

#[test]
fn something_breaks_without_each_switch() {
    let (scorecard, mut scenes) = (&*DEFAULT_SCORECARD, Vec::from_iter(Scene::all()));
    // The slow scenes are played only for a switch that no other scene needs.
    scenes.sort_by_key(|it| it.is_random());
    let idle = parallel::map(switches_off(Tuning::default()), |off| {
        let is_idle = scenes
            .iter()
            .all(|it| scorecard.breaks(it, &off).is_empty());
        is_idle.then_some(off.key)
    });
    assert_eq!(Vec::from_iter(idle.into_iter().flatten()), [""; 0]);
}
