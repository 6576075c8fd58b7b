//! The moves that a route is made of: short scripts of input, and how far each is played.

use crate::game::{Event, Game, Input, Maneuver, Player, Reserves, State, TICK, ticks};
use crate::geometry::{Point, Rect};

/// -1 for left or up, 1 for right or down, 0 for neither.
pub(crate) type Way = i8;

/// Ticks after the takeoff by which the player must have left the ground, or the leap is over.
const LIFT_OFF: u32 = 3;

/// A run that reaches its speed within this needs no run-up, in tuned pixels.
const SHORT_RUN_UP: f64 = 24.0;

/// The reach of the player's jump, from the tuning, in tuned pixels and ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JumpReach {
    /// How long a full jump on level ground lasts.
    pub airtime: u32,
    /// How much of that is the way down.
    pub descent: u32,
    /// How long after leaving a ledge a jump still works.
    pub coyote: u32,
    /// How far the fastest run goes in a tick.
    pub pace: f64,
    /// How high and how far a leap can go, with every move that can be made in the air.
    pub height: f64,
    pub length: f64,
    /// How long the fastest run takes to get up to speed or to stop, if that is far enough to matter.
    pub run_up: u32,
    pub sprints: bool,
    pub dashes: bool,
    /// How long a shot lasts, or 0 if there is no attack.
    pub shot_life: u32,
}

impl JumpReach {
    /// With all that the player has gained so far.
    pub fn of(game: &Game) -> Self {
        let tuning = game.tuning_now();
        let top = tuning.top_speed();
        let speed = tuning.jump_speed + tuning.run_jump * top;
        let rise = speed / tuning.gravity.max(1.0);
        // However quick the fall, a full hold must last past the top.
        let fall = rise / tuning.fall_gravity.clamp(0.25, 4.0).sqrt();
        let airtime = (((rise + fall) / TICK) as u32).clamp(12, 600);
        let (coyote, jumps) = (ticks(tuning.coyote_time), f64::from(tuning.air_jumps) + 1.0);
        let rates = [tuning.run_acceleration, tuning.run_braking];
        let slow = |rate: &f64| *rate > 0.0 && top * top / (2.0 * rate) > SHORT_RUN_UP;
        let run_ups = rates.into_iter().filter(slow).map(|rate| ticks(top / rate));
        let flight = f64::from(airtime) * jumps + f64::from(coyote);
        Self {
            airtime,
            descent: ((fall / TICK) as u32).clamp(1, airtime),
            coyote,
            pace: top * TICK,
            height: speed * rise / 2.0 * jumps,
            length: top * TICK * flight + tuning.dash_speed * tuning.dash_time,
            run_up: run_ups.max().unwrap_or(0).min(600),
            sprints: tuning.sprint_speed > 0.0,
            dashes: tuning.dash_speed > 0.0,
            shot_life: u32::from(tuning.uses_attack()) * ticks(tuning.shot_time).max(1),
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
    /// Whether `action` is held throughout.
    pub sprint: bool,
    /// Whether `action` is pressed at the takeoff.
    pub dash: bool,
    /// Whether `attack` is held from the takeoff.
    pub attack: bool,
    /// The flight is cut off after this many ticks, and goes on as another move.
    pub limit: u32,
}

impl Leap {
    /// The tick of the move at which its flight starts.
    pub fn takeoff(&self) -> u32 {
        self.wait + self.run_up
    }

    /// The same with a dash in place of the jump.
    pub fn dashing(self) -> Self {
        Self {
            hold: 0,
            dash: true,
            ..self
        }
    }

    pub fn input(&self, tick: u32) -> Input {
        let Some(flown) = tick.checked_sub(self.takeoff()) else {
            let is_let_go = self.dash && tick + 1 == self.takeoff();
            let way = if tick < self.wait { 0 } else { self.run };
            return press(way, 0, self.sprint && !is_let_go);
        };
        let action = self.sprint || (self.dash && flown == 0);
        let turns = self.turns.iter().flatten();
        let turned = turns.rev().find(|turn| turn.0 <= flown);
        Input {
            jump: flown < self.hold,
            attack: self.attack,
            ..press(
                turned.map_or(self.steer, |turn| turn.1),
                self.vertical,
                action,
            )
        }
    }

    /// Plays it to its end, showing `watch` the game after each tick.
    pub fn fly(&self, game: &mut Game, mut watch: impl FnMut(&mut Game, u32)) -> Flight {
        let (mut ticks, mut airborne) = (0, false);
        let has_stomped = |game: &Game| {
            let stomped = |event: &Event| matches!(event, Event::Stomped { .. });
            game.events().iter().any(stomped)
        };
        let is_afloat = |game: &Game| !game.player().on_ground && is_buoyed(game);
        // The bounce off an enemy comes a tick after the stomp, which ended the last leap.
        let (bounces_first, mut was_afloat) = (has_stomped(game), is_afloat(game));
        let end = loop {
            game.step(self.input(ticks));
            ticks += 1;
            watch(game, ticks);
            let (player, flown) = (game.player(), ticks.saturating_sub(self.takeoff()));
            let bounced = |event: &Event| matches!(event, Event::Bounced { .. });
            // The sensor finds ground before the feet do, and a bounce comes a tick after the landing.
            let footing = game.footing();
            let rebounds = footing.is_some_and(|ground| ground.material.bounce > 0.0)
                && game
                    .events()
                    .iter()
                    .any(|event| matches!(event, Event::Landed { .. }));
            let is_dashing = player.maneuver == Some(Maneuver::Dash);
            let supported = (footing.is_some() && !rebounds) || player.state == State::Climb;
            airborne |= !supported && flown > 0;
            let has_floated = !std::mem::replace(&mut was_afloat, is_afloat(game)) && was_afloat;
            match player.state {
                State::Dead => break End::Died,
                State::Won => break End::Won,
                _ if flown == 0 => {}
                _ if has_stomped(game) => break End::Bounced,
                _ if bounces_first && ticks == 1 => {}
                _ if has_floated => break End::Caught,
                _ if game.events().iter().any(bounced) => break End::Bounced,
                State::Climb if airborne || flown > LIFT_OFF => break End::Caught,
                _ if is_dashing => {}
                _ if supported && (airborne || flown > LIFT_OFF) => break End::Landed,
                _ if flown >= self.limit => break End::Cut,
                _ => {}
            }
        };
        Flight { end, ticks }
    }
}

/// How a leap went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub end: End,
    pub ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Landed,
    /// On a ladder, or by water or an updraft.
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
    /// The same in water or an updraft. Up is the jump button.
    Float(Way, Way),
    /// The same along the ground, with `action` held.
    Sprint(Way),
    /// Stands through many rounds of the movers, for a rare meeting of two of them.
    Linger,
    /// Rolls a ball one way, by staying a little ahead of its top. The trial fills in two bit
    /// masks: the ticks at which the player steps forward, and those at which they step back.
    Ride(Way, [u64; 2]),
    Leap(Leap),
    /// Turns one way, holds jump for `hold` ticks, and attacks from the tick `from` for as long as
    /// that hits anything.
    Attack {
        way: Way,
        hold: u32,
        from: u32,
    },
    /// Starts a talk, and turns its pages to the end, or opens a door.
    Talk,
}

impl Move {
    pub fn input(&self, tick: u32) -> Input {
        match *self {
            Self::Travel(across, down) => press(across, down, false),
            Self::Float(across, down) => Input {
                jump: down < 0,
                ..press(across, down.max(0), false)
            },
            Self::Sprint(across) => press(across, 0, true),
            Self::Linger => Input::default(),
            Self::Ride(way, steps) => {
                let [on, back] = steps.map(|it| (it >> tick & 1) as Way);
                press(way * (on - back), 0, false)
            }
            Self::Leap(leap) => leap.input(tick),
            Self::Attack { way, hold, from } => Input {
                jump: (1..=hold).contains(&tick),
                attack: tick >= from,
                ..press(way * Way::from(tick == 0), 0, false)
            },
            Self::Talk => press(0, -Way::from(tick % 2 == 1), false),
        }
    }
}

fn press(across: Way, down: Way, action: bool) -> Input {
    Input {
        attack: false,
        left: across < 0,
        right: across > 0,
        up: down < 0,
        down: down > 0,
        jump: false,
        action,
    }
}

/// Whether the player is in the air and no longer rising, with an air jump, a dash or a wall jump to make.
pub(crate) fn can_turn_in_flight(game: &Game) -> bool {
    let is_falling = |player: Player| {
        player.state == State::Air
            && player.velocity.y >= 0.0
            && player.maneuver != Some(Maneuver::Dash)
    };
    game.reserves() != Reserves::default() && is_falling(game.player())
}

/// Whether the player is in water, or in a wind that bears most of their weight.
pub(super) fn is_buoyed(game: &Game) -> bool {
    let medium = game.medium();
    medium.is_water() || medium.wind.y < -0.75 * game.tuning_now().gravity
}

/// The ball that the player stands on.
pub(super) fn ball_under(game: &Game) -> Option<Rect> {
    let at = game.player().on_ground.then(|| soles(game))?;
    let balls = game
        .awake_pieces()
        .filter(|it| it.is_crate() && it.is_round());
    let mut balls = balls.map(|it| it.rest().moved(it.pose().shift));
    balls.find(|it| at.y < it.centre().y && (at - it.centre()).norm() < it.size().x * 0.55)
}

/// The player's position in tuned pixels, in which the search measures everything.
pub(super) fn soles(game: &Game) -> Point {
    game.player().position / game.level().scale()
}
