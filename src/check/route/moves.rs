//! The moves that a route is made of: short scripts of input, and how far each is played.

use crate::game::{Event, Game, Input, State, TICK};
use crate::geometry::Point;
use crate::tuning::Tuning;

/// -1 for left or up, 1 for right or down, 0 for neither.
pub(crate) type Way = i8;

/// Ticks after the takeoff by which the player must have left the ground, or the leap is over.
const LIFT_OFF: u32 = 3;

/// The reach of the player's jump, from the tuning, in tuned pixels and ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    /// How long a full jump on level ground lasts.
    pub airtime: u32,
    /// How long after leaving a ledge a jump still works.
    pub coyote: u32,
    /// How far a run goes in a tick.
    pub pace: f64,
    pub height: f64,
}

impl Stride {
    pub fn new(tuning: &Tuning) -> Self {
        let rise = tuning.jump_speed / tuning.gravity.max(1.0);
        Self {
            airtime: ((2.0 * rise / TICK) as u32).clamp(12, 600),
            coyote: crate::game::ticks(tuning.coyote_time),
            pace: tuning.run_speed * TICK,
            height: tuning.jump_speed * rise / 2.0,
        }
    }

    /// This share of the airtime.
    pub fn share(self, share: f64) -> u32 {
        (f64::from(self.airtime) * share) as u32
    }

    /// A hold that lasts past the apex, and so gives the highest and longest jump.
    pub fn full_hold(self) -> u32 {
        self.share(0.75)
    }
}

/// A wait, a run-up and a flight, each of which may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leap {
    pub wait: u32,
    pub run_up: u32,
    pub run: Way,
    /// How long jump is held from the takeoff. With 0, the flight is a fall.
    pub hold: u32,
    /// The way steered from the takeoff.
    pub steer: Way,
    /// Later changes of steering, each with its tick of the flight.
    pub turns: [Option<(u32, Way)>; 2],
    /// Up catches a ladder. Down, with the jump, drops through a one-way.
    pub vertical: Way,
    /// The flight is cut off after this many ticks, and goes on as another move.
    pub limit: u32,
}

impl Leap {
    /// The tick of the move at which its flight starts.
    pub fn takeoff(&self) -> u32 {
        self.wait + self.run_up
    }

    pub fn input(&self, tick: u32) -> Input {
        let Some(flown) = tick.checked_sub(self.takeoff()) else {
            return press(if tick < self.wait { 0 } else { self.run }, 0);
        };
        let turns = self.turns.iter().flatten();
        let turned = turns.rev().find(|turn| turn.0 <= flown);
        Input {
            jump: flown < self.hold,
            ..press(turned.map_or(self.steer, |turn| turn.1), self.vertical)
        }
    }

    /// Plays it to its end, showing `watch` the game after each tick.
    pub fn fly(&self, game: &mut Game, mut watch: impl FnMut(&Game, u32)) -> Flight {
        let (mut ticks, mut airborne, mut jumped) = (0, false, false);
        let end = loop {
            game.step(self.input(ticks));
            ticks += 1;
            watch(game, ticks);
            let (player, flown) = (game.player(), ticks.saturating_sub(self.takeoff()));
            jumped |= game.events().contains(&Event::Jumped);
            let bounced = |event: &Event| matches!(event, Event::Bounced { .. });
            // The sensor finds ground before the feet do, and a bounce comes a tick after the landing.
            let footing = game.footing();
            let rebounds = footing.is_some_and(|ground| ground.material.bounce > 0.0)
                && game
                    .events()
                    .iter()
                    .any(|event| matches!(event, Event::Landed { .. }));
            let supported = (footing.is_some() && !rebounds) || player.state == State::Climb;
            airborne |= !supported && flown > 0;
            match player.state {
                State::Dead => break End::Died,
                State::Won => break End::Won,
                _ if flown == 0 => {}
                _ if game.events().iter().any(bounced) => break End::Bounced,
                State::Climb if airborne || flown > LIFT_OFF => break End::Caught,
                _ if supported && (airborne || flown > LIFT_OFF) => break End::Landed,
                _ if flown >= self.limit => break End::Cut,
                _ => {}
            }
        };
        Flight {
            end,
            at: soles(game),
            ticks,
            jumped,
        }
    }
}

/// How a leap went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub end: End,
    /// In tuned pixels.
    pub at: Point,
    pub ticks: u32,
    pub jumped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Landed,
    /// On a ladder.
    Caught,
    Bounced,
    /// Still in the air.
    Cut,
    Died,
    Won,
}

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    /// Walks, climbs or waits, horizontally and vertically, for as long as that finds anything new.
    Travel(Way, Way),
    /// Stands through many rounds of the movers, for a rare meeting of two of them.
    Linger,
    Leap(Leap),
}

impl Move {
    pub fn input(&self, tick: u32) -> Input {
        match *self {
            Self::Travel(across, down) => press(across, down),
            Self::Linger => Input::default(),
            Self::Leap(leap) => leap.input(tick),
        }
    }
}

pub(super) fn press(across: Way, down: Way) -> Input {
    Input {
        left: across < 0,
        right: across > 0,
        up: down < 0,
        down: down > 0,
        jump: false,
    }
}

/// The player's position in tuned pixels, in which the search measures everything.
pub(super) fn soles(game: &Game) -> Point {
    game.player().position / game.level().scale()
}
