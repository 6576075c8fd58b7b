//! The answer follows the figures that it is given.

use std::sync::Arc;

use crate::check::Search;
use crate::compare::runner::replay;
use crate::compare::scene::Measure;
use crate::compare::{Answer, Report, Row, Scorecard, SearchedLevel};
use crate::game::{Backend, Game, Replay};
use crate::geometry::Rect;
use crate::map::{Level, Role};
use crate::sketch::Sketch;

fn row(scene: &str, measure: Measure, [engine, stepper]: [Option<f64>; 2]) -> Row {
    Row {
        scene: scene.to_owned(),
        measure,
        figures: [engine, stepper, Some(0.0)],
    }
}

/// The figures that are listed under one heading.
fn listed(answer: &Scorecard, key: &str) -> Vec<String> {
    let advice = answer
        .advice()
        .into_iter()
        .find(|it| it.key == key)
        .unwrap();
    (advice.reasons.iter().flat_map(|it| it.figures.clone())).collect()
}

#[test]
fn each_backend_is_recommended_for_the_rows_in_which_it_beats_the_other() {
    let (sinking, gap) = (
        Measure::cost("sinking", "px"),
        Measure::at_most("furthest from the stepper", "px", 1.0).of_agreement(),
    );
    let rows = vec![
        row("landing", sinking, [Some(3.0), Some(1.0)]),
        row("lift", sinking, [Some(1.0), Some(2.0)]),
        row("shuttle", sinking, [Some(5.0), Some(5.0)]),
        row(
            "ice",
            Measure::fact("slide", "px"),
            [Some(70.0), Some(80.0)],
        ),
        row("dash", gap, [Some(9.0), None]),
    ];
    let answer = Scorecard { rows };
    assert_eq!(
        listed(&answer, "stepper"),
        ["sinking (landing): engine 3 px, stepper 1 px"]
    );
    assert_eq!(
        listed(&answer, "engine"),
        ["sinking (lift): engine 1 px, stepper 2 px"]
    );
    assert_eq!(
        listed(&answer, "likeness"),
        [
            "furthest from the stepper (dash): 9 px",
            "slide (ice): engine 70 px, stepper 80 px"
        ]
    );
}

/// The choice for a level, and the answer's text.
fn answer(level: Arc<Level>, budget: u64, given: Option<&Replay>) -> (Backend, String) {
    let start = Game::new(level, Default::default(), Backend::Engine);
    let search = Search {
        budget: Some(budget),
        ..Search::quick()
    };
    let searched = SearchedLevel::new(&start, given, |game| search.run(game));
    let report = Report {
        answer: Answer::new("Yard", vec![searched]),
        ..Report::default()
    };
    (report.answer.own.as_ref().unwrap().0, report.text())
}

#[test]
fn a_level_that_both_finish_needs_the_engine_only_for_what_turns() {
    let yard = Sketch::new(".\n.\nP.C.....E\n#########");
    let (choice, text) = answer(yard.level(), 50_000, None);
    assert_eq!(choice, Backend::Stepper);
    assert!(
        text.contains("Both backends can finish") && text.contains("never tip over"),
        "{text}"
    );

    let yard = yard.thing(Role::Seesaw, Rect::new(256.0, -200.0, 128.0, 16.0));
    let (choice, text) = answer(yard.level(), 50_000, None);
    assert_eq!(choice, Backend::Engine);
    assert!(text.contains("though the stepper can finish"), "{text}");
    assert!(
        text.contains("the seesaw at (320, -192) stands still\n"),
        "{text}"
    );
}

#[test]
fn a_gap_that_only_a_swing_on_a_rope_crosses_names_the_rope() {
    let gorge = Sketch::new(&format!("{}P...........E\n###.........#", ".\n".repeat(7)));
    let gorge = gorge.thing(Role::Rope, Rect::new(392.0, 32.0, 16.0, 400.0));
    let (choice, text) = answer(gorge.level(), 100_000, None);
    assert_eq!(choice, Backend::Engine);
    for words in [
        "finishes only on the engine",
        "is a ladder. The engine's route touches it",
    ] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_run_that_wins_proves_a_level_that_was_not_searched() {
    let level = Sketch::new("P..E\n####").level();
    let [alone, with_run] =
        [None, Some(&replay("60 right"))].map(|it| answer(level.clone(), 0, it).1);
    assert!(alone.contains("it was not searched"), "{alone}");
    assert!(with_run.contains("Both backends can finish"), "{with_run}");
}

#[test]
fn of_the_things_that_fight_give_talk_and_make_only_a_made_ball_needs_the_engine() {
    use crate::map::tests::{Scratch, map, object, objects};
    for (shape, choice) in [("", Backend::Stepper), ("<ellipse/>", Backend::Engine)] {
        let things = [
            object(
                r#"type="enemy""#,
                "flies:bool=true makes:object=9 every:int=1",
            ),
            object(r#"type="pickup""#, "heals:int=1"),
            object(r#"type="npc""#, "text:string=Hi"),
            format!(r#"<object id="9" type="crate" width="16" height="16">{shape}</object>"#),
        ];
        let level = Scratch::new().load(&map(&objects("Things", &things.concat())));
        assert_eq!(answer(level.unwrap().into(), 0, None).0, choice);
    }
}
