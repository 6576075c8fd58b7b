//! The lab's tools and its bar, without a window.

use macroquad::prelude::{Rect, vec2};

use super::*;
use crate::app::level_view::session::tests::yard;
use crate::game::Input;
use crate::tuning::Preset;

fn press(lab: &mut Lab, pressed: &[KeyCode], session: &mut Session) -> String {
    let (pressed, mut messages) = (pressed.to_vec(), Messages::default());
    let held = pressed.clone();
    lab.read_keys(&Keys { pressed, held }, session, &mut messages);
    lab.warn(session, &mut messages);
    messages.text()
}

fn bar(lab: &Lab, session: &Session) -> String {
    let words: Vec<_> = (lab.status(session, false).into_iter().map(|it| it.words)).collect();
    words.join(" | ")
}

/// Taps a tool's button, which a phone's bar must have. The finger stays down.
fn tap(lab: &mut Lab, tool: Tool, session: &mut Session) -> Pointer {
    let chips = lab.status(session, true);
    assert!(
        lab.list || chips.iter().any(|it| it.tool == Some(tool)),
        "{tool:?}"
    );
    lab.buttons = vec![(Rect::new(0.0, 0.0, 9.0, 9.0), tool)];
    let mut finger = Pointer {
        at: vec2(5.0, 5.0),
        pressed: true,
        held: true,
        moved: false,
    };
    lab.read_pointer(finger, session, &mut Messages::default());
    finger.pressed = false;
    finger
}

#[test]
fn stray_keys_do_nothing_until_the_lab_is_asked_for_and_then_it_warns() {
    let (mut lab, mut session) = (Lab::off(None), Session::new(&yard(Backend::Engine)));
    let stray: Vec<_> = (TOOLS.iter().map(|it| it.1).filter(|it| *it != KeyCode::F1)).collect();
    press(&mut lab, &stray, &mut session);
    assert!(lab.pace() == Pace::Forward(1.0) && bar(&lab, &session).is_empty());

    press(&mut lab, &[KeyCode::F1], &mut session);
    assert!(lab.shows_list() && !session.assisted);
    let said = press(&mut lab, &[KeyCode::Tab], &mut session);
    assert!(said.contains("The stepper: ") && said.contains(NOW_PRACTICE));
    assert!(bar(&lab, &session).contains("not saved"));
}

#[test]
fn a_restart_after_the_lab_is_a_clean_run() {
    let (mut lab, mut session) = (Lab::off(None), Session::new(&yard(Backend::Engine)));
    let fresh = session.game().state_hash();
    session.retune(Preset::Weighty.tuning());
    use KeyCode::{B, F1, G, M, P, Tab};
    for key in [F1, Tab, G, M, P, B] {
        press(&mut lab, &[key], &mut session);
    }
    assert!(lab.is_blind());
    lab.restart(&mut session);

    assert!(!session.assisted && !lab.is_on() && bar(&lab, &session).is_empty());
    assert_eq!(lab.pace(), Pace::Forward(1.0));
    let game = session.game();
    assert_eq!(
        (game.backend(), game.state_hash()),
        (Backend::Engine, fresh)
    );
    assert_eq!(*game.tuning(), Tuning::default());
}

#[test]
fn a_blind_test_makes_the_run_that_it_interrupts_practice() {
    let (mut lab, mut session) = (Lab::off(None), Session::new(&yard(Backend::Engine)));
    for key in [KeyCode::F1, KeyCode::B, KeyCode::B] {
        press(&mut lab, &[key], &mut session);
    }
    assert!(session.assisted && !lab.is_blind());
}

#[test]
fn the_bar_names_the_list_the_physics_and_what_the_panel_has_changed() {
    let (lab, mut session) = (Lab::new(None), Session::new(&yard(Backend::Stepper)));
    session.reload_tuning(Preset::Precise.tuning());
    assert_eq!(bar(&lab, &session), "Lab tools | stepper");
    session.retune(Tuning {
        gravity: 900.0,
        ..Preset::Precise.tuning()
    });
    assert_eq!(bar(&lab, &session), "Lab tools | stepper | 1 tuned");
}

#[test]
fn the_tutorial_comes_with_its_caveat_as_a_ghost_and_as_the_player() {
    let (mut lab, mut session) = (Lab::new(None), Session::new(&yard(Backend::Engine)));
    let said = [
        KeyCode::G,
        KeyCode::G,
        KeyCode::G,
        KeyCode::Tab,
        KeyCode::Tab,
    ]
    .map(|key| press(&mut lab, &[key], &mut session).contains("Box2D"));
    assert_eq!(said, [false, true, false, false, true]);
}

#[test]
fn the_blind_test_says_the_same_on_both_physics_and_how_to_end_it() {
    let (mut lab, mut session) = (Lab::new(None), Session::new(&yard(Backend::Engine)));
    for key in [KeyCode::G, KeyCode::T, KeyCode::B] {
        press(&mut lab, &[key], &mut session);
    }
    let prompt = "Which is this? | engine | stepper | End the test | 0 of 0 right";
    assert_eq!(bar(&lab, &session), prompt);
    let secret = session.game().backend();
    for key in [
        KeyCode::Tab,
        KeyCode::G,
        KeyCode::O,
        KeyCode::J,
        KeyCode::Comma,
    ] {
        assert!(press(&mut lab, &[key], &mut session).contains("give it away"));
    }
    assert!(session.game().backend() == secret && session.now.ghost.is_none());

    let answer = [KeyCode::Key1, KeyCode::Key2][usize::from(secret == CHOICES[1])];
    assert!(press(&mut lab, &[answer], &mut session).starts_with("Right"));
    assert!(press(&mut lab, &[KeyCode::B], &mut session).contains("1 of 1 right"));
    assert!(session.now.ghost.is_some() && lab.panel.open && lab.take_cut());
}

#[test]
fn a_finger_alone_swaps_rewinds_steps_and_takes_the_blind_test() {
    let (mut lab, mut session) = (Lab::new(None), Session::new(&yard(Backend::Engine)));
    session.step(Input::default());
    tap(&mut lab, Tool::Swap, &mut session);
    assert_eq!(session.game().backend(), Backend::Stepper);

    let mut finger = tap(&mut lab, Tool::Rewind, &mut session);
    for (held, pace) in [(true, Pace::Backward(1.0)), (false, Pace::Forward(1.0))] {
        lab.pace();
        finger.held = held;
        lab.read_pointer(finger, &mut session, &mut Messages::default());
        assert_eq!(lab.pace(), pace);
    }
    for tool in [Tool::List, Tool::Pause, Tool::Step] {
        tap(&mut lab, tool, &mut session);
    }
    assert!(lab.pace() == Pace::Stepped(1) && !lab.shows_list());
    for tool in [Tool::Pause, Tool::List, Tool::Blind, Tool::Guess(1)] {
        tap(&mut lab, tool, &mut session);
    }
    assert!(bar(&lab, &session).ends_with("of 1 right"));
    tap(&mut lab, Tool::Blind, &mut session);
    assert!(!lab.is_blind());
}
