//! The answer follows the figures that it is given.

use crate::compare::scene::Measure;
use crate::compare::{Answer, Contents, Costs, Row, Scorecard};
use crate::game::Backend;
use crate::sketch::Sketch;

fn row(scene: &str, measure: Measure, [engine, stepper]: [Option<f64>; 2]) -> Row {
    Row {
        scene: scene.to_owned(),
        measure,
        figures: [engine, stepper, Some(0.0)],
    }
}

/// The figures that are listed under one heading.
fn listed(answer: &Answer, key: &str) -> Vec<String> {
    let advice = answer.advice.iter().find(|it| it.key == key).unwrap();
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
    let answer = Answer::new(&Scorecard { rows }, Costs::counted(), None);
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

#[test]
fn a_game_with_crates_needs_the_engine_only_if_the_stepper_cannot_play_their_scene() {
    let mut game = Contents::new("Yard");
    game.add(&Sketch::new("P.C\n###").level());
    for (pushed, choice) in [(None, Backend::Engine), (Some(300.0), Backend::Stepper)] {
        let rows = vec![row(
            "crate",
            Measure::fact("crate pushed", "px"),
            [Some(300.0), pushed],
        )];
        let answer = Answer::new(&Scorecard { rows }, Costs::counted(), Some(&game));
        assert_eq!(answer.choice, Some(choice));
    }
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
        let mut game = Contents::new("Castle");
        game.add(&level.unwrap());
        let answer = Answer::new(
            &Scorecard { rows: Vec::new() },
            Costs::counted(),
            Some(&game),
        );
        assert_eq!(answer.choice, Some(choice));
    }
}
