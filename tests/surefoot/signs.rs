//! Does what the demo's signs say, and sees that it works. Places are in map pixels.

mod lab;

use surefoot::game::{Game, Input, State};
use surefoot::geometry::Point;
use surefoot::project::Project;

use crate::command::project_file;

/// A player who has read a sign.
#[derive(Clone)]
struct Reader {
    game: Game,
    /// The least y that their soles have had since they were placed.
    highest: f64,
}

/// A level of the demo. It must have a sign with these words, so that new words get a new test.
#[track_caller]
fn reading(id: &str, words: &str) -> Reader {
    reading_in(start(id), words)
}

/// The same in a room of the mine, with hearts to spare. `to` is as for a door.
#[track_caller]
fn down_the_mine(to: &str, words: &str) -> Reader {
    let mut game = start("mine");
    let mut tuning = *game.tuning();
    tuning.health = 99;
    game.retune(tuning);
    game.enter(to);
    game.step(Input::default());
    reading_in(game, words)
}

fn start(id: &str) -> Game {
    let demo = Project::open(project_file("maps")).unwrap();
    let level = demo.levels().iter().find(|it| it.id == id).unwrap();
    demo.start(level).unwrap()
}

#[track_caller]
fn reading_in(game: Game, words: &str) -> Reader {
    let things = game.level().things();
    assert!(things.iter().any(|it| it.text.contains(words)), "{words}");
    let highest = f64::INFINITY;
    Reader { game, highest }
}

impl Reader {
    fn at(&self, x: f64, y: f64) -> Self {
        let mut game = self.game.clone();
        game.spawn_at(Point::new(x, y));
        Self { game, highest: y }
    }

    /// Unlike `at`, it keeps the room, and all that has happened.
    fn moved_to(&self, x: f64, y: f64) -> Self {
        let mut game = self.game.clone();
        game.teleport(Point::new(x, y));
        Self { game, highest: y }
    }

    /// Plays steps such as `30 right jump, 20`: a count of ticks, and the buttons held.
    fn plays(mut self, steps: &str) -> Self {
        for step in steps.split(", ") {
            let (ticks, buttons) = step.split_once(' ').unwrap_or((step, ""));
            for _ in 0..ticks.parse().unwrap() {
                self.game.step(buttons.parse().unwrap());
                self.highest = self.highest.min(self.soles().y);
            }
        }
        self
    }

    fn soles(&self) -> Point {
        self.game.player().position
    }

    fn has_died(&self) -> bool {
        self.game.deaths() > 0
    }

    fn is_alive_past(&self, x: f64) -> bool {
        !self.has_died() && self.soles().x > x
    }

    fn is_alive_at_height(&self, y: f64) -> bool {
        !self.has_died() && (self.soles().y - y).abs() < 1.0
    }

    /// The index of the thing that has this name.
    fn thing(&self, name: &str) -> usize {
        let things = self.game.level().things();
        things.iter().position(|it| it.name == name).unwrap()
    }

    fn is_there(&self, name: &str) -> bool {
        self.game.is_present(self.thing(name))
    }

    fn middle_of(&self, name: &str) -> Point {
        let (thing, pieces) = (self.thing(name), self.game.pieces());
        let piece = pieces.iter().find(|it| it.thing == thing).unwrap();
        piece.motion * piece.rest.centre()
    }
}

#[test]
fn a_jump_from_the_foot_of_a_hill_clears_the_meadow_s_spikes() {
    let sign = reading("meadow", "foot of each hill");
    for run in [76, 82, 88] {
        let steps = format!("{run} right, 30 right jump, 35 right");
        assert!(
            sign.at(10240.0, 1300.0)
                .plays(&steps)
                .is_alive_past(10900.0)
        );
    }
}

#[test]
fn each_catapult_throws_a_player_who_stands_by_its_lever() {
    for (id, words, x, y) in [
        ("meadow", "Stand by the lever", 5410.0, 950.0),
        ("keep", "Stand by the lever", 9100.0, 950.0),
        ("summit", "One last lift", 13710.0, 1010.0),
    ] {
        let thrown = reading(id, words).at(x, y).plays("150");
        assert!(thrown.highest < y - 400.0, "{id}: {}", thrown.highest);
    }
}

#[test]
fn the_treetops_planks_and_ladders_work_as_they_are_said_to() {
    let up = reading("treetops", "straight up through").at(864.0, 2304.0);
    let jumps = "5, 30 jump, 20, 30 jump, 20, 30 jump, 30";
    assert!(up.plays(jumps).is_alive_at_height(1920.0));
    let down = reading("treetops", "drop through a plank").at(1640.0, 1920.0);
    assert!(down.plays("5, 5 down jump, 60").is_alive_at_height(2112.0));
    let leap = reading("treetops", "to catch a ladder").at(5680.0, 704.0);
    let caught = leap.plays("8 right, 10 right jump, 4 right up, 60 up");
    assert_eq!(caught.game.player().state, State::Climb);
}

#[test]
fn only_a_sprint_makes_the_jump_that_is_said_to_need_one() {
    let start = reading("frost", "You will need it").at(2131.0, 2176.0);
    let sprint = "56 right action, 30 right jump action, 30 right action";
    assert!(start.clone().plays(sprint).is_alive_past(2900.0));
    for run in 70..96 {
        let steps = format!("{run} right, 40 right jump, 40 right");
        assert!(start.clone().plays(&steps).has_died(), "{run}");
    }
}

#[test]
fn the_hedgehog_s_warning_comes_before_the_first_one() {
    let sign = reading("frost", "Never land on one");
    let over = "8 right, 30 right jump, 40 right";
    assert!(sign.at(13530.0, 512.0).plays(over).is_alive_past(13850.0));
    assert!(sign.at(13750.0, 400.0).plays("30").has_died());
}

#[test]
fn the_ski_jump_is_cleared_by_holding_right_and_a_hop_flies_higher() {
    let top = reading("frost", "Hold {right} all the way").at(14432.0, 448.0);
    assert!(top.clone().plays("60 right, 200").has_died());
    let lip = top.plays("133 right");
    let flight = |steps| {
        let highest = f64::INFINITY;
        Reader {
            highest,
            ..lip.clone()
        }
        .plays(steps)
    };
    let [held, hopped] = ["120 right", "30 right jump, 90 right"].map(flight);
    assert!(held.is_alive_past(16300.0) && hopped.is_alive_past(16300.0));
    assert!(hopped.highest < held.highest - 200.0);
}

#[test]
fn the_gorge_s_winds_carry_the_player() {
    let edge = reading("gorge", "from the very edge").at(3760.0, 1664.0);
    let leap = edge.plays("19 right, 30 right jump, 50 right");
    assert!(leap.is_alive_past(4500.0));
    let brink = reading("gorge", "Step off").at(8064.0, 1408.0);
    assert!(brink.plays("20 right, 200").highest < 1000.0);
}

#[test]
fn the_stone_is_ridden_by_standing_a_little_ahead_of_its_top() {
    let sign = reading("boulder", "a little ahead of its top");
    let mut rider = sign.at(1952.0, 760.0).plays("20");
    for _ in 0..800 {
        let step = match rider.soles().x - rider.middle_of("ferry stone").x {
            ..12.0 => "1 right",
            24.0.. => "1 left",
            _ => "1",
        };
        rider = rider.plays(step);
    }
    assert!(rider.is_alive_past(2600.0), "{}", rider.soles());
}

#[test]
fn either_weight_on_the_mere_s_raft_opens_the_gate() {
    let sign = reading("raft", "Push a weight aboard");
    assert!(sign.at(3800.0, 1560.0).plays("200").is_there("dock gate"));
    for (x, steps) in [(3400.0, "100 right, 200"), (4200.0, "90 left, 200")] {
        assert!(!sign.at(x, 1536.0).plays(steps).is_there("dock gate"));
    }
}

#[test]
fn the_ferry_leaves_only_when_it_is_loaded() {
    let sign = reading("raft", "Load it and step aboard");
    assert!(!sign.at(5340.0, 1560.0).plays("400").is_alive_past(5400.0));
    let loaded = sign.at(4900.0, 1536.0).plays("200 right, 700");
    assert!(loaded.is_alive_past(6000.0));
}

#[test]
fn the_tower_s_ball_opens_its_door_and_only_its_key_opens_the_roof() {
    let ball = reading("tower", "a ball rolls").at(1250.0, 2496.0);
    assert!(!ball.plays("60 right, 200").is_there("tower door"));
    let hall = reading("tower", "Only what shines").at(3230.0, 1920.0);
    let hall = hall.plays("10");
    assert!(hall.is_there("bell gate"));
    assert!(!hall.plays("40 right").is_there("bell gate"));
}

#[test]
fn the_summit_s_gap_is_crossed_by_a_jump_and_a_dash() {
    let edge = reading("summit", "to dash across").at(5900.0, 3200.0);
    let dash = "28 right, 22 right jump, 10 right action, 30 right";
    assert!(edge.plays(dash).is_alive_at_height(3200.0));
}

#[test]
fn a_talk_with_the_mole_opens_the_mine_and_a_rope_crosses_the_pond() {
    let beside = reading("mine", "press {up} to talk").at(1540.0, 960.0);
    let talked = (0..4).fold(beside.plays("5"), |it, _| it.plays("2 up, 20"));
    assert!(talked.is_there("mine gate"));
    assert!(!talked.plays("2 up, 20").is_there("mine gate"));
    let bank = reading("mine", "Jump at a rope").at(2240.0, 960.0);
    let swung = bank.plays("10 right, 30 right jump, 30 right, 25 right jump, 30 right, 20");
    assert!(swung.is_alive_at_height(896.0), "{}", swung.soles());
}

#[test]
fn horns_break_chalk_and_a_rock_puts_out_the_first_grub() {
    let sign = down_the_mine("workings.tmx#helmet", "your horns break it");
    let climbed = (0..8).fold(sign.moved_to(930.0, 1088.0), |it, _| {
        it.plays("25 jump, 30")
    });
    assert!(climbed.is_alive_at_height(576.0), "{}", climbed.soles());
    for wait in [1, 70, 150] {
        let steps = format!("{wait}, 30 right, 200");
        assert!(
            !sign
                .moved_to(1536.0, 576.0)
                .plays(&steps)
                .is_there("grub gate")
        );
    }
}

#[test]
fn ice_reaches_the_far_lever_only_from_a_jump() {
    let sign = down_the_mine("ice-house.tmx#ice", "Jump as you throw");
    let edge = sign.plays("2").moved_to(1740.0, 1664.0).plays("2 right");
    let start = edge.middle_of("ferry");
    let is_pulled = |steps| edge.clone().plays(steps).middle_of("ferry") != start;
    assert!(!is_pulled("1 attack, 90"));
    assert!(is_pulled("14 jump, 1 jump attack, 90"));
}

#[test]
fn a_low_hop_and_a_dash_pass_under_the_crystals() {
    let mut sign = down_the_mine("ice-house.tmx#ice", "Hop low");
    let mut tuning = *sign.game.tuning();
    tuning.dash_speed = 960.0;
    sign.game.retune(tuning);
    let edge = sign.moved_to(2870.0, 1664.0);
    let health = edge.game.player().health;
    for run in [12, 16, 20] {
        let leap = |jump| {
            let steps = format!("{run} right, {jump}, 3 right action, 30 right");
            edge.clone().plays(&steps)
        };
        let low = leap("5 right jump, 12 right");
        assert!(low.is_alive_past(3200.0), "{run}: {}", low.soles());
        assert_eq!(low.game.player().health, health, "{run}");
        assert!(leap("30 right jump").game.player().health < health, "{run}");
    }
}

#[test]
fn each_of_the_moth_s_three_knocks_takes_the_right_moment() {
    let furnace = down_the_mine("furnace.tmx#rock one", "the crate flies");
    // Each starts on its trigger, which sets the moth going.
    let (push, pull) = ("25 right, 200", "22 right jump, 8 right, 200");
    for (trigger, place, steps, [early, late], gate) in [
        (
            (232.0, 640.0),
            (608.0, 640.0),
            push,
            [70, 250],
            "first furnace gate",
        ),
        (
            (1890.0, 640.0),
            (2016.0, 512.0),
            push,
            [70, 250],
            "second furnace gate",
        ),
        (
            (4010.0, 704.0),
            (5448.0, 704.0),
            pull,
            [260, 450],
            "daybreak",
        ),
    ] {
        let ready = furnace
            .moved_to(trigger.0, trigger.1)
            .plays("2")
            .moved_to(place.0, place.1);
        let is_shut = |wait| {
            ready
                .clone()
                .plays(&format!("{wait}, {steps}"))
                .is_there(gate)
        };
        assert_eq!([early, late].map(is_shut), [false, true], "{gate}");
    }
}

#[test]
fn a_rock_that_misses_the_moth_returns_when_the_player_steps_back() {
    let furnace = down_the_mine("furnace.tmx#rock one", "the crate flies");
    let ready = furnace.moved_to(608.0, 640.0).plays("1");
    let home = ready.middle_of("rock one");
    let missed = ready.plays("25 right, 100");
    assert!(missed.middle_of("rock one").y > home.y + 300.0);
    assert!((missed.plays("30 left, 60").middle_of("rock one") - home).norm() < 2.0);
}
