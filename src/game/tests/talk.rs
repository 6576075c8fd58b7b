//! Talking to an `npc`.

use super::*;

const FRIEND: [&str; 2] = [
    "npc 64 576 64 64 text=Hello.||Two|lines.|+||Bye. target=door",
    "gate 300 512 32 128 name=door",
];

#[test]
fn up_starts_a_talk_each_press_turns_a_page_and_the_end_opens_the_target() {
    let inputs = "5; 20 up; 20 right; 20 jump; 5; 5 attack; 20 jump; 80 right";
    let see = |it: &Game| (it.talk().map(|it| it.text), it.is_present(1));
    let mut seen = on_both(&FRIEND, &[], inputs, see);
    seen.dedup();
    let page = |text: &str| (Some(text.to_owned()), true);
    assert_eq!(
        seen,
        [
            (None, true),
            page("Hello."),
            page("Two\nlines."),
            page("Bye."),
            (None, false)
        ]
    );
    let places = on_both(&FRIEND, &[], inputs, |it| it.player().position);
    assert!(places[..95].iter().all(|it| *it == places[0]) && places[174].x > 400.0);
}

#[test]
fn up_that_is_held_on_the_way_there_or_pressed_elsewhere_starts_none() {
    let mut game = drawn(&["npc 200 576 64 64 text=Hi"], Backend::Engine, &[]);
    assert!(
        watch(&mut game, "2; 2 up; 2; 25 right up", Game::talk)
            .iter()
            .all(Option::is_none)
    );
    assert!(game.listener().is_some());
    assert_eq!(when(&mut game, "1; 1 up", Event::Spoke { thing: 0 }), [33]);
}

#[test]
fn no_enemy_harms_a_player_who_is_listening() {
    let things = [FRIEND[0], FRIEND[1], "enemy 200 600 40 40"];
    let deaths = on_both(&things, &[], "1; 1 up; 200", Game::deaths);
    assert_eq!(deaths.last(), Some(&0));
}
