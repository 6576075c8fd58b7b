//! Plays a piece of a route again, with each change of the buttons a tick or two early or late.

use super::moves::{self, JumpReach};
use crate::game::{Event, Game, Input, State};

/// The most ticks by which a change of the buttons slips, either way.
pub(crate) const SLIP: i32 = 2;

/// A jump should still work this many ticks later: a window of four ticks, or 67 ms.
pub(crate) const LEEWAY: u32 = 3;

/// How many ticks sooner and later than the route a try may get to the end of a beat.
const EARLY: usize = 12;
const LATE: usize = 30;

/// Two landings this much further apart than the timing explains are on different ground, in tuned pixels.
const SAME_GROUND: f64 = 24.0;

/// What bears the player, and so lets them take stock and put a slip right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    Ground,
    Ladder,
    Afloat,
    Wall,
    Bounce,
    /// They have won, or are leaving the room.
    Out,
}

impl Hold {
    pub fn of(game: &Game) -> Option<Self> {
        let bounces = |it: &Event| matches!(it, Event::Stomped { .. } | Event::Bounced { .. });
        let player = game.player();
        Some(match player.state {
            State::Dead => return None,
            State::Won => Self::Out,
            _ if game.way_out().is_some() => Self::Out,
            _ if game.events().iter().any(bounces) => Self::Bounce,
            State::Climb => Self::Ladder,
            _ if game.footing().is_some() => Self::Ground,
            _ if moves::is_buoyed(game) => Self::Afloat,
            _ => return game.reserves().wall.map(|_| Self::Wall),
        })
    }
}

/// The play from one hold to the next, which is done from memory.
pub(crate) struct Beat<'a> {
    start: &'a Game,
    end: &'a Game,
    ticks: usize,
    /// Each change of the buttons, with its tick.
    changes: Vec<(i32, Input)>,
}

impl<'a> Beat<'a> {
    pub fn new(start: &'a Game, inputs: &[Input], end: &'a Game) -> Self {
        let mut held = start.held();
        let changes = (0..).zip(inputs.iter().copied());
        let changes = changes.filter(|it| std::mem::replace(&mut held, it.1) != it.1);
        Self {
            start,
            end,
            ticks: inputs.len(),
            changes: changes.collect(),
        }
    }

    pub fn changes(&self) -> usize {
        self.changes.len()
    }

    /// The number of changes, not counting a final release of jump that comes well after the apex.
    pub fn telling_changes(&self) -> usize {
        let reach = JumpReach::of(self.start);
        let rise = (reach.airtime - reach.descent) as i32 + 2 * SLIP;
        let is_idle = matches!(self.changes[..], [.., (press, held), (release, after)]
            if release - press > rise && after == Input { jump: false, ..held });
        self.changes.len() - usize::from(is_idle)
    }

    /// The number and the tick of each change that presses jump or `action`.
    pub fn takeoffs(&self) -> impl Iterator<Item = (usize, usize)> {
        let before = [self.start.held()]
            .into_iter()
            .chain(self.changes.iter().map(|it| it.1));
        let changes = self.changes.iter().zip(before).enumerate();
        changes.filter_map(|(number, (&(tick, now), before))| {
            ((now.jump && !before.jump) || (now.action && !before.action))
                .then_some((number, tick as usize))
        })
    }

    /// Whether the beat still ends as it should when change `i` comes `slip(i)` ticks late.
    pub fn survives(&self, slip: impl Fn(usize) -> i32, spent: &mut u64) -> bool {
        let (mut game, mut input, mut next) = (self.start.clone(), self.start.held(), 0);
        let (goal, mut was) = (Hold::of(self.end), Hold::of(self.start));
        let health = self.end.player().health.min(game.player().health);
        for tick in 0..self.ticks + LATE {
            if let Some(&(due, buttons)) = self.changes.get(next)
                && due + slip(next) <= tick as i32
            {
                (input, next) = (buttons, next + 1);
            }
            game.step(input);
            *spent += 1;
            let (now, left) = (Hold::of(&game), self.ticks.saturating_sub(tick + 1));
            match game.player() {
                player if player.state == State::Won => return true,
                player if player.state == State::Dead || player.health < health => return false,
                _ => {}
            }
            let is_due = left == 0 || (now != was && (left <= EARLY || now == Some(Hold::Out)));
            if is_due && now == goal && self.ends_alike(&game) {
                return true;
            }
            was = now;
        }
        false
    }

    /// A quick test for a leap that takes off at once, and so can only be late.
    pub fn is_forgiving(&self, spent: &mut u64) -> bool {
        let zigzag = |way: i32| {
            move |it: usize| {
                if it == 0 {
                    1
                } else {
                    1 + way * SLIP * (it as i32 % 2 * 2 - 1)
                }
            }
        };
        self.survives(|_| LEEWAY as i32, spent)
            && (self.telling_changes() < 2
                || [1, -1]
                    .into_iter()
                    .all(|it| self.survives(zigzag(it), spent)))
    }

    fn ends_alike(&self, game: &Game) -> bool {
        let prizes = |game: &Game| game.switches_on().count() + game.gains().len();
        let (apart, wanted) = (
            (moves::soles(game) - moves::soles(self.end)).abs(),
            prizes(self.end),
        );
        // A later jump starts further on, and may also fly for longer.
        let near = 3.0 * f64::from(LEEWAY) * JumpReach::of(game).pace + SAME_GROUND;
        let is_there = match Hold::of(game) {
            Some(Hold::Out) => game.way_out() == self.end.way_out(),
            Some(Hold::Ground) => apart.x <= near && apart.y <= apart.x + SAME_GROUND,
            _ => apart.max() <= near,
        };
        is_there && (wanted <= prizes(self.start) || wanted <= prizes(game))
    }
}
