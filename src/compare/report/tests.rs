//! What the reports show, and what they leave out.

use super::scenes_page::scene;
use super::tuning::tuning_in_words;
use super::{Report, TUTORIAL_CAVEAT};
use crate::compare::tests::partings::{SPIKES, TWO_JUMPS, with_a_weak_stepper};
use crate::compare::{Answer, Scene, Scorecard};
use crate::tuning::{Preset, Tuning};

const NO_ROWS: Scorecard = Scorecard { rows: Vec::new() };

#[test]
fn a_plot_that_would_be_a_flat_line_is_left_out() {
    let fall = scene(
        Scene::named("crate-stack").unwrap(),
        &NO_ROWS,
        Tuning::default(),
    )
    .finish();
    assert!(fall.contains("Height (px)") && !fall.contains("Horizontal speed"));
}

fn of_the_scenes() -> Report {
    Report {
        answer: Answer::new("<Mine>", Vec::new()),
        scorecard: Some(NO_ROWS),
        ..Report::default()
    }
}

fn of_a_run(inputs: &str) -> Report {
    Report {
        run: Some(with_a_weak_stepper(SPIKES, inputs)),
        ..Report::default()
    }
}

#[test]
fn the_answer_comes_first_and_each_scene_is_folded_with_a_key_and_a_scale() {
    let page = of_the_scenes().page();
    let (opening, rest) = page.split_once("<details").unwrap();
    for words in [
        "Choose the stepper if",
        "Choose the engine if",
        "&lt;Mine&gt;",
        "href=\"#rope\"",
    ] {
        assert!(opening.contains(words), "{words}");
    }
    assert!(!rest.contains(" open="));
    let scenes = Scene::all().count();
    for part in [
        "<figure class=\"picture\">",
        "class=\"scale\"",
        "Back to the scorecard",
    ] {
        assert_eq!(rest.matches(part).count(), scenes, "{part}");
    }
    assert!(rest.contains("data-track") && !page.contains("Too much moves"));
    assert!(page.len() < 18_000 * scenes, "{} bytes", page.len());
}

#[test]
fn each_parting_and_the_outcome_have_a_close_up_and_a_plot_of_the_distance() {
    let report = of_a_run(TWO_JUMPS);
    let page = report.page();
    let (main_pair, _) = page.split_once("The whole run").unwrap();
    for part in ["<figure class=\"picture\">", "<figure class=\"plot\">"] {
        assert_eq!(main_pair.matches(part).count(), 3, "{part}");
    }
    for report in [main_pair, &report.text()] {
        let cause = "the parting that begins at tick 93 (1.6 s), at (101, 243), cell (1, 3).";
        assert!(
            report.contains("the stepper dies at") && report.contains(cause),
            "{report}"
        );
    }
    let outcome = &report.json()["partings"][0]["outcomes"][0];
    assert_eq!(
        (&outcome["event"], &outcome["parted_at"]),
        (&"died".into(), &93.into())
    );
}

#[test]
fn a_close_up_has_both_bodies_in_view_however_far_apart_they_are() {
    let page = of_a_run(&format!("{TWO_JUMPS}; 200 right")).page();
    let numbers_after = |text: &str, start: &str, end: char| -> Vec<f64> {
        let rest = text.split_once(start).unwrap().1;
        let words = rest.split(end).next().unwrap().split(' ');
        words.map(|it| it.parse().unwrap()).collect()
    };
    let pictures = Vec::from_iter(page.split("<figure class=\"picture\">").skip(1));
    assert!(pictures.len() > 4);
    for picture in pictures {
        let view = numbers_after(picture, "viewBox=\"", '"');
        let bodies = Vec::from_iter(picture.split("<path class=\"body ").skip(1));
        assert_eq!(bodies.len(), 2);
        for soles in bodies.iter().map(|it| numbers_after(it, "translate(", ')')) {
            let is_within = |i: usize| (view[i]..view[i] + view[i + 2]).contains(&soles[i]);
            assert!(is_within(0) && is_within(1), "{soles:?} in {view:?}");
        }
    }
}

#[test]
fn a_run_says_which_backends_it_was_made_on() {
    for (inputs, words) in [
        ("5", "does not say which backend it was made on."),
        ("#@ physics stepper; 5", "was made on the stepper."),
        (
            "#@ format 1; 5; #@ physics stepper; 5",
            "was made on the engine and the stepper.",
        ),
    ] {
        assert!(of_a_run(inputs).text().contains(words), "{inputs}");
    }
}

#[test]
fn a_run_of_no_ticks_has_a_page() {
    let page = of_a_run("0").page();
    assert!(page.contains("never part") && !page.contains("NaN"));
}

#[test]
fn the_tutorials_figures_never_come_without_the_caveat() {
    for report in [of_a_run("5"), of_the_scenes()] {
        for words in [report.text(), report.json().to_string()] {
            assert!(words.contains(TUTORIAL_CAVEAT), "{words}");
        }
    }
}

#[test]
fn a_tuning_is_named_by_its_nearest_preset() {
    let heavy = |base: Tuning| Tuning {
        gravity: 3000.0,
        ..base
    };
    let precise = Preset::Precise.tuning();
    assert_eq!(tuning_in_words(Tuning::default()), "the default tuning");
    assert_eq!(tuning_in_words(heavy(Tuning::default())), "gravity=3000.0");
    assert_eq!(tuning_in_words(precise), "the preset precise");
    assert_eq!(
        tuning_in_words(heavy(precise)),
        "the preset precise and gravity=3000.0"
    );
}
