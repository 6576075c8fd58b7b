//! Seeded random play among awkward things: no glitch, no body in rock, and always a way out.

use crate::compare::glitch::{Glitch, Judge};
use crate::compare::overlap;
use crate::compare::runner::{random_inputs, replay};
use crate::game::{Backend, Event, Game, Input, Piece};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Role;
use crate::parallel;
use crate::sampling::sample;
use crate::sketch::Sketch;
use crate::tuning::Preset;

/// How many levels of each kind are played on each backend.
const SEEDS: u64 = 96;

/// A row of a room with nothing in it.
const OPEN: &str = "#..........#\n";

/// The y of every room's floor.
const FLOOR: f64 = 448.0;

/// A body may end this deep in rock, in tuned px. A heavy load presses a light crate in a little.
const SUNK: f64 = 2.0;

/// A body whose middle is ever this deep in rock has gone through its surface, in tuned px.
const BURIED: f64 = 8.0;

/// A player who can get this far from where they are is not trapped, in tuned px: a body's width.
const AWAY: f64 = 32.0;

#[derive(Debug, PartialEq)]
enum Fault {
    Glitch(Glitch),
    PlayerInRock(f64),
    /// With the index of the thing.
    BodyInRock(usize),
    Trapped,
}

/// The seeded choices that a level is made from.
struct Dice(fastrand::Rng);

impl Dice {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.0.f64()
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.0.u32(..N as u32) as usize]
    }

    /// A rectangle of this size in the room, on the floor or up to `lift` above it.
    fn place(&mut self, width: f64, height: f64, lift: f64) -> Rect {
        let x = self.between(64.0, 704.0 - width);
        let lift = self.between(-lift / 2.0, lift).max(0.0);
        Rect::new(x, FLOOR - height - lift, width, height)
    }

    /// A walled room with a ledge on each side.
    fn room(&mut self) -> Sketch {
        self.room_with("##........##\n")
    }

    /// A walled room with this row two tiles above the floor.
    fn room_with(&mut self, row: &str) -> Sketch {
        let rows = [&OPEN.repeat(4), row, &OPEN.repeat(2), "############"];
        Sketch::new(&rows.concat()).spawn(self.between(128.0, 640.0), FLOOR)
    }

    /// Adds a few crates, boxes and ovals, of ordinary sizes and weights.
    fn crates(&mut self, sketch: Sketch) -> Sketch {
        (0..self.pick([1, 2, 3])).fold(sketch, |sketch, _| {
            let (width, height) = (self.pick([32.0, 64.0, 128.0]), self.pick([26.0, 64.0]));
            let rect = self.place(width, height, 100.0);
            match self.pick([true, true, false]) {
                true => sketch.thing(Role::Crate, rect),
                false => sketch.ball(rect),
            }
            .density(self.pick([0.5, 1.0, 3.0]))
        })
    }
}

/// A stack that the player starts on, and is left to come to rest.
fn stack(dice: &mut Dice) -> Sketch {
    let (storeys, side) = (dice.pick([1, 1, 2, 3]), dice.pick([48.0, 64.0, 96.0]));
    let room = dice.room().spawn(384.0, FLOOR - f64::from(storeys) * side);
    (1..=storeys).fold(room, |room, storey| {
        let top = FLOOR - f64::from(storey) * side;
        let room = room.thing(Role::Crate, Rect::new(384.0 - side / 2.0, top, side, side));
        room.density(dice.pick([0.25, 1.0, 1.0, 4.0]))
    })
}

/// Planks that lie or stand, and heavy crates that come down on them from far above. There are no
/// ledges, under which a crate that is too heavy to push would truly wall the player in.
fn planks(dice: &mut Dice) -> Sketch {
    (0..3).fold(dice.room_with(OPEN), |room, _| {
        let (long, thin) = (dice.between(64.0, 192.0), dice.pick([4.0, 8.0, 16.0]));
        let (width, height) = dice.pick([(long, thin), (long, thin), (thin, long / 2.0)]);
        let plank = dice.place(width, height, 20.0);
        let x = dice.between(plank.min.x - 32.0, plank.max.x - 32.0);
        let load = Rect::new(
            x.clamp(128.0, 576.0),
            dice.between(-900.0, 300.0),
            64.0,
            64.0,
        );
        let room = room.thing(Role::Crate, plank).thing(Role::Crate, load);
        room.density(dice.pick([1.0, 4.0, 20.0]))
    })
}

/// A floor of belts that run either way, into each other and into the walls. None is as fast as a
/// run, since that one would rightly be a trap under a roof.
fn belts(dice: &mut Dice) -> Sketch {
    let room = (0..5).fold(dice.room(), |room, place| {
        let belt = Rect::new(64.0 + 128.0 * f64::from(place), FLOOR - 16.0, 128.0, 16.0);
        room.conveyor(belt, dice.pick([-300.0, -200.0, -100.0, 0.0, 100.0, 200.0]))
    });
    dice.crates(room)
}

/// Blocks and bars that turn near the floor and the walls. There are no ledges, since a crate that
/// a block holds in front of one would truly wall the player in under it.
fn spins(dice: &mut Dice) -> Sketch {
    let room = (0..2).fold(dice.room_with(OPEN), |room, _| {
        let (width, height) = (dice.between(64.0, 200.0), dice.pick([16.0, 64.0]));
        let block = dice.place(width, height, 160.0).moved(Vector::y() * -24.0);
        let rate = dice.pick([-360.0, -90.0, 45.0, 180.0, 360.0]);
        room.thing(Role::Mover, block).spin(rate)
    });
    dice.crates(room)
}

/// Pools that overlap each other.
fn pools(dice: &mut Dice) -> Sketch {
    let room = (0..3).fold(dice.room(), |room, _| {
        let (width, depth) = (dice.between(128.0, 640.0), dice.between(40.0, 300.0));
        room.thing(Role::Water, dice.place(width, depth, 0.0))
    });
    dice.crates(room)
}

/// Two bouncy spurs with a notch between them, which the player is dropped into.
fn notch(dice: &mut Dice) -> Sketch {
    let mut room = dice.room().spawn(dice.between(370.0, 398.0), 250.0);
    for way in [-1.0, 1.0] {
        let foot = (
            384.0 + way * dice.between(0.0, 14.0),
            dice.between(400.0, FLOOR),
        );
        let top = (
            384.0 + way * dice.between(24.0, 100.0),
            dice.between(330.0, 380.0),
        );
        let corners = [foot, top, (384.0 + way * 150.0, FLOOR)];
        room = room.spring(&corners, dice.pick([0.0, 0.3, 0.5, 0.8]));
    }
    room
}

/// Enemies of every size, among crates that can pin them under the ledges.
fn enemies(dice: &mut Dice) -> Sketch {
    let room = (0..2).fold(dice.room(), |room, _| {
        let side = dice.pick([24.0, 40.0, 64.0, 112.0]);
        let speed = dice.pick([48.0, 96.0, 160.0]);
        let room = room.thing(Role::Enemy, dice.place(side, side, 0.0));
        room.speed(speed)
    });
    dice.crates(room)
}

/// Jumps on the spot, each pressed a few ticks before or after the landing from the last.
fn landings(seed: u64) -> Box<dyn Iterator<Item = Input>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let hold = |jump, ticks| {
        let input = Input {
            jump,
            ..Input::default()
        };
        std::iter::repeat_n(input, ticks)
    };
    let jumps = std::iter::repeat_with(move || {
        hold(false, random.u32(8..22) as usize).chain(hold(true, 32))
    });
    Box::new(jumps.flatten())
}

fn restless(seed: u64) -> Box<dyn Iterator<Item = Input>> {
    Box::new(random_inputs(seed))
}

/// Plays each seed's level on both backends. The seeds go round the presets and two sizes of tile.
fn assert_sound(
    level: fn(&mut Dice) -> Sketch,
    inputs: fn(u64) -> Box<dyn Iterator<Item = Input>>,
) {
    let play = |seed: u64| {
        let sketch = level(&mut Dice(fastrand::Rng::with_seed(seed)));
        let level = sketch.level_at([64.0, 16.0][seed as usize / 4 % 2], Vector::zeros());
        let tuning = Preset::ALL[seed as usize % 4].tuning();
        [Backend::Engine, Backend::Stepper].map(|backend| {
            let mut game = Game::new(level.clone(), tuning, backend);
            let fault = first_fault(&mut game, inputs(seed))?;
            Some(format!("{backend} {seed} at {}: {fault:?}", game.tick()))
        })
    };
    let faults = parallel::map(0..sample(SEEDS), |seed| Vec::from_iter(play(seed)));
    let faults = faults.into_iter().flatten().flatten();
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

/// Plays five seconds of the inputs, and two of standing still.
fn first_fault(game: &mut Game, inputs: impl Iterator<Item = Input>) -> Option<Fault> {
    let mut judge = Judge::new(game);
    for input in inputs.take(300).chain([Input::default(); 120]) {
        game.step(input);
        let (pieces, depth) = (game.pieces(), overlap::with_rock(game));
        let is_buried = |it: &&Piece| is_in_rock(game, it.motion * it.rest.centre(), BURIED);
        if let Some(piece) = bodies(game, &pieces).find(is_buried) {
            return Some(Fault::BodyInRock(piece.thing));
        } else if depth > 0.5 {
            return Some(Fault::PlayerInRock(depth));
        } else if let Some(glitch) = judge.see(game, game.player(), pieces) {
            return Some(Fault::Glitch(glitch));
        }
    }
    let is_sunk = |piece: &&Piece| {
        let thing = &game.level().things()[piece.thing];
        let points = thing.shapes.iter().flat_map(|shape| &shape.points);
        (points.into_iter()).any(|point| is_in_rock(game, piece.motion * point, SUNK))
    };
    let sunk = bodies(game, &game.pieces())
        .find(is_sunk)
        .map(|it| it.thing);
    (sunk.map(Fault::BodyInRock)).or_else(|| (!can_get_away(game)).then_some(Fault::Trapped))
}

/// The crates, and the enemies that are still there.
fn bodies<'a>(game: &'a Game, pieces: &'a [Piece]) -> impl Iterator<Item = &'a Piece> {
    pieces.iter().filter(|piece| {
        let role = game.level().things()[piece.thing].role;
        matches!(role, Role::Crate | Role::Enemy) && game.is_present(piece.thing)
    })
}

/// Whether there is rock on all sides of a point of the map, `depth` away.
fn is_in_rock(game: &Game, point: Point, depth: f64) -> bool {
    let at = point / game.level().scale();
    let around = Rect::new(at.x, at.y, 0.0, 0.0).grown(depth).corners();
    around.into_iter().all(|corner| {
        let speck = Rect::new(corner.x, corner.y, 0.01, 0.01);
        (game.still_terrain()).any(|slab| slab.role == Role::Solid && slab.overlaps(speck))
    })
}

/// Whether any of a few plain ways of leaving takes the player off the spot. A respawn does too.
fn can_get_away(game: &Game) -> bool {
    let ways = ["", "left", "right"].map(|way| format!("30 {way} jump; 60 {way}; 30 {way} jump"));
    ways.iter().any(|inputs| {
        let (mut trial, mut playback) = (game.clone(), replay(inputs).playback());
        std::iter::from_fn(|| {
            playback.step(&mut trial)?;
            let gone = (trial.player().position - game.player().position).norm();
            Some(gone > AWAY * game.level().scale() || trial.events().contains(&Event::Respawned))
        })
        .any(|is_away| is_away)
    })
}

#[test]
fn landing_on_crates_again_and_again_makes_no_jump_higher() {
    assert_sound(stack, landings);
}

#[test]
fn heavy_crates_drive_no_plank_into_rock() {
    assert_sound(planks, restless);
}

#[test]
fn belts_jam_nobody_among_crates() {
    assert_sound(belts, restless);
}

#[test]
fn turning_blocks_fling_nobody_and_bury_nothing() {
    assert_sound(spins, restless);
}

#[test]
fn pools_that_overlap_throw_nothing_out() {
    assert_sound(pools, restless);
}

#[test]
fn a_bouncy_notch_can_be_jumped_out_of() {
    assert_sound(notch, restless);
}

#[test]
fn crates_press_no_enemy_into_rock() {
    assert_sound(enemies, restless);
}

/// The judge's verdict on a landing and a jump, where the block underfoot is made to sink 6 px,
/// spring back in two ticks, and add its 180 px/s to the jump.
fn verdict_on_a_rebound(role: Role) -> Option<Glitch> {
    let sketch = Sketch::new(".\n.\n.\n.\n####").spawn(128.0, 60.0);
    let sketch = sketch.thing(role, Rect::new(96.0, 192.0, 64.0, 64.0));
    let mut game = Game::new(sketch.level(), Preset::Default.tuning(), Backend::Stepper);
    let mut judge = Judge::new(&game);
    while !game.player().on_ground {
        game.step(Input::default());
        assert_eq!(judge.see(&game, game.player(), game.pieces()), None);
    }
    let ticks = [("", 6.0, 0.0), ("", 3.0, 180.0), ("jump", 0.0, 180.0)];
    ticks.into_iter().find_map(|(buttons, sunk, rise)| {
        game.step(buttons.parse().unwrap());
        let (mut player, mut pieces) = (game.player(), game.pieces());
        pieces[0].motion.translation.y += sunk;
        player.position.y += sunk;
        player.velocity.y -= rise;
        judge.see(&game, player, pieces)
    })
}

#[test]
fn the_judge_takes_a_movers_rise_as_a_source_of_speed_and_not_a_crates_rebound() {
    assert_eq!(verdict_on_a_rebound(Role::Mover), None);
    let verdict = verdict_on_a_rebound(Role::Crate);
    assert!(
        matches!(verdict, Some(Glitch::Flung(50.0..70.0))),
        "{verdict:?}"
    );
}
