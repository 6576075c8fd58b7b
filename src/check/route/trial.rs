//! Plays one move from one state, and notes all that it came upon. Trials run on every core.

use rustc_hash::FxHashSet;

use super::achievement::Achievement;
use super::heuristic::Heuristic;
use super::locks::LockProgress;
use super::move_generator::BRINK;
use super::moves::{self, End, JumpReach, Leap, Move, Way};
use super::nearby::{NearbyIndex, cell};
use super::slips::Beat;
use super::summary::{Stance, StateSummary};
use super::tree::{Step, Tree};
use crate::game::{Event, Game, State, WayOut};
use crate::geometry::Point;

/// A walk, climb or wait looks at where it has got to once in this many ticks.
const GLANCE: u32 = 4;

/// A long fall adds a state once in this many ticks, so that it can be steered from there.
const STEERING: u32 = 8;

/// The most states that one walk, climb or wait finds. It goes on from the last as another move.
const MOST_STOPS: usize = 12;

/// The same for a walk that pushes a crate, and for a long wait.
const MOST_LONG_STOPS: usize = 96;

/// The longest that a walk, climb or wait goes on, in ticks: two minutes.
const PATIENCE: u32 = 7200;

/// A wait in which nothing has changed for this many ticks ends, unless a mover is due.
const BOREDOM: u32 = 360;

/// A talk turns a page at least once in this many ticks.
const TALK_PATIENCE: u32 = 4;

/// A player who moves less than this between two glances is stuck, in tuned pixels.
const STUCK: f64 = 0.05;

/// The resolutions below this are sure to be tried soon, so their games are kept and travel goes on through them.
const COARSE: usize = 2;

/// Crossings of an edge within a cell of this size count as one, in tuned pixels.
const CROSSING: f64 = 128.0;

/// How far ahead of a ball's top a rider keeps, as a share of its width: at least, by choice and at most.
const RIDING: [f64; 3] = [0.0, 0.06, 0.2];

/// A state that may be new.
pub(super) struct Stop {
    pub step: Step,
    pub summary: StateSummary,
    pub progress: LockProgress,
    pub game: Option<Box<Game>>,
}

/// The key by which a trial's reports are deduplicated. Each `u64` is an achievement's digest, and
/// the `u32` is the health left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Occasion {
    Won,
    /// With where on an edge it was.
    Left(WayOut, [i32; 2], u64, u32),
    Saved(usize, u64),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    /// A trial that takes or turns on this thing fails.
    pub shunned: Option<usize>,
    /// Whether a leap counts only if it survives some slips.
    pub is_wary: bool,
    /// Whether the goal has had a turn in vain. Trials then take more trouble, and note every place
    /// that the player passes.
    pub is_stalled: bool,
}

/// The thing that an event takes, turns on or saves at.
pub(super) fn taken(event: &Event) -> Option<usize> {
    match *event {
        Event::Coin { thing }
        | Event::Key { thing }
        | Event::Gained { thing }
        | Event::SwitchedOn { thing }
        | Event::Checkpoint { thing } => Some(thing),
        _ => None,
    }
}

/// What one move came upon.
#[derive(Default)]
pub(super) struct Finds {
    pub ticks: u64,
    pub stops: Vec<Stop>,
    pub reports: Vec<(Occasion, Step, Box<Game>)>,
    /// What was [`taken`].
    pub touched: Vec<usize>,
    /// Where the player stood and flew, in tuned pixels.
    pub stood: Vec<Point>,
    pub flown: Vec<Point>,
    /// The heuristic's least distance, and the way to the last tick at which the player was that near.
    pub nearest: Option<(u32, Step)>,
}

pub(super) struct Trial<'a> {
    pub tree: &'a Tree,
    pub heuristic: &'a Heuristic,
    pub nearby_index: &'a NearbyIndex,
    pub rules: Rules,
    pub from: usize,
    pub by: Move,
    pub finds: Finds,
}

impl Trial<'_> {
    pub fn run(mut self, start: &Game) -> Finds {
        match self.by {
            Move::Travel(across, down) | Move::Float(across, down) => {
                self.travel(start, across, down)
            }
            Move::Sprint(across) => self.travel(start, across, 0),
            Move::Linger => self.linger(start),
            Move::Ride(way, _) => self.ride(start, way),
            Move::Leap(leap) => self.leap(start, &leap),
            Move::Attack { hold, .. } => {
                let reach = JumpReach::of(start);
                let patience = reach.shot_life
                    + if hold > 0 {
                        reach.airtime
                    } else {
                        reach.descent
                    };
                self.persist(start, patience);
            }
            Move::Talk => self.persist(start, TALK_PATIENCE),
        }
        self.finds
    }

    fn step(&self, ticks: u32) -> Step {
        Step {
            from: self.from,
            by: self.by,
            ticks,
        }
    }

    /// Looks at a tick. It ends the game if the player has broken the rules or is leaving the room.
    fn watch(&mut self, game: &mut Game, tick: u32) {
        let (step, finds) = (self.step(tick), &mut self.finds);
        finds.ticks += 1;
        let things = game.events().iter().filter_map(taken);
        if things.clone().any(|it| Some(it) == self.rules.shunned) {
            return game.conclude(false);
        }
        finds.touched.extend(things);
        let (player, at) = (game.player(), moves::soles(game));
        let achieved = || Achievement::of(game, &self.nearby_index.needs).digest;
        let saves = |it: &&Event| matches!(it, Event::Checkpoint { .. });
        let occasion = match game.way_out() {
            _ if player.state == State::Won => Some(Occasion::Won),
            Some(way) => {
                let is_edge = matches!(way, WayOut::Edge(_));
                let place = cell(at.coords * f64::from(is_edge), [CROSSING; 2]);
                Some(Occasion::Left(way, place, achieved(), player.health))
            }
            None => (game.events().iter().find(saves).and_then(taken))
                .map(|it| Occasion::Saved(it, achieved())),
        };
        finds
            .reports
            .extend(occasion.map(|it| (it, step, game.clone().into())));
        if game.way_out().is_some() {
            game.conclude(true);
        }
        if player.state != State::Dead {
            let distance = self.heuristic.distance(at);
            if finds.nearest.is_none_or(|nearest| distance <= nearest.0) {
                finds.nearest = Some((distance, step));
            }
            finds.stood.extend(player.on_ground.then_some(at));
            finds.flown.extend(self.rules.is_stalled.then_some(at));
        }
    }

    /// Notes a state if it is new. Gives whether it is new at a coarse resolution.
    fn stop(&mut self, step: Step, summary: StateSummary, game: &Game) -> bool {
        let Some(resolution) = self.tree.novelty(&summary) else {
            return false;
        };
        let progress = LockProgress::of(game, &self.heuristic.locks);
        // Water holds a great many states and few are ever tried, so their games are not kept.
        let is_kept = resolution < COARSE && !summary.in_water;
        let game = is_kept.then(|| Box::new(game.clone()));
        self.finds.stops.push(Stop {
            step,
            summary,
            progress,
            game,
        });
        resolution < COARSE
    }

    fn leap(&mut self, start: &Game, leap: &Leap) {
        let mut game = start.clone();
        let mut noted = Vec::new();
        let depth = moves::soles(start).y + JumpReach::of(start).height;
        let flight = leap.fly(&mut game, |game, tick| {
            self.watch(game, tick);
            // Other moves can start from the top of the flight, and from where it meets a wall.
            if tick > leap.takeoff() && moves::can_turn_in_flight(game) {
                let stance = Stance::of(game);
                if !noted.contains(&stance) {
                    noted.push(stance);
                    self.stop_as(tick, stance, game);
                }
            }
            // A long fall may have to be steered past one thing after another.
            if self.rules.is_stalled
                && tick % STEERING == 0
                && game.player().state == State::Air
                && moves::soles(game).y > depth
            {
                self.stop_as(tick, Stance::of(game), game);
            }
        });
        if flight.end == End::Died {
            return;
        }
        let stance = if flight.end == End::Bounced {
            Stance::Air
        } else {
            Stance::of(&game)
        };
        let (step, won) = (self.step(flight.ticks), flight.end == End::Won);
        let summary = StateSummary::of(&game, stance, self.nearby_index);
        if self.rules.is_wary
            && flight.end != End::Cut
            && (won || self.tree.novelty(&summary).is_some())
        {
            let beat = Beat::new(start, &Vec::from_iter(step.inputs()), &game);
            if !beat.is_forgiving(&mut self.finds.ticks) {
                return self.finds.reports.clear();
            }
        }
        if !won {
            self.stop(step, summary, &game);
        }
    }

    fn travel(&mut self, start: &Game, across: Way, down: Way) {
        let mut game = start.clone();
        let mut last = StateSummary::of(start, Stance::of(start), self.nearby_index);
        let mut keys = vec![self.tree.nodes[self.from].summary.keys[0], last.keys[0]];
        // The last tick on the ground, and the last at which the player pushed something.
        let (mut grounded, mut pushed) = (Some(0).filter(|_| last.stance == Stance::Ground), None);
        let (floats, mut changed) = (matches!(self.by, Move::Float(..)), 0);
        for tick in 1..=PATIENCE {
            game.step(self.by.input(tick));
            self.watch(&mut game, tick);
            let (player, stance) = (game.player(), Stance::of(&game));
            let airtime = JumpReach::of(&game).airtime;
            let is_recent = |when: Option<u32>| when.is_some_and(|when| tick - when <= airtime);
            if player.state == State::Won {
                return;
            }
            let is_dead = player.state == State::Dead;
            if !is_dead && floats != (stance == Stance::Afloat) && !stance.is_airborne() {
                self.stop_as(tick, stance, &game);
                if grounded == Some(tick - 1) && across != 0 {
                    self.stop_short(start, (tick - 1).saturating_sub(BRINK), across);
                }
                return;
            }
            if is_dead || stance.is_airborne() {
                // A crate that is being pushed is followed over a bump or off a ledge.
                let follows = !is_dead && is_recent(pushed);
                if grounded == Some(tick - 1) && across != 0 {
                    // A hazard has height, so a jump over it must start sooner than one off a ledge.
                    let is_hit = is_dead || game.events().contains(&Event::Hurt);
                    let margin = BRINK * if is_hit { 2 } else { 1 };
                    self.stop_short(start, (tick - 1).saturating_sub(margin), across);
                } else if !is_dead && !follows {
                    self.stop_as(tick, stance, &game);
                }
                if follows {
                    continue;
                }
                return;
            }
            grounded = (stance == Stance::Ground).then_some(tick);
            pushed = if player.pushing { Some(tick) } else { pushed };
            let shoving = is_recent(pushed);
            if tick % GLANCE != 0 {
                continue;
            }
            let now = StateSummary::of(&game, stance, self.nearby_index);
            let still = (now.at - std::mem::replace(&mut last, now).at).norm() < STUCK;
            if still && (across != 0 || down != 0 || !now.restless) {
                let blocked = across != 0 && stance == Stance::Ground;
                return self.stop_as(
                    tick,
                    if blocked {
                        Stance::Blocked(across)
                    } else {
                        stance
                    },
                    &game,
                );
            }
            if keys.last() != Some(&now.keys[0]) {
                let is_new = !keys.contains(&now.keys[0]) && self.stop(self.step(tick), now, &game);
                // A crate is pushed as far as it will go, since that is where it is most often wanted.
                let goes_on = match shoving {
                    true => keys.len() < MOST_LONG_STOPS,
                    // A run against time may succeed by a pixel where one much like it failed.
                    false if self.rules.is_stalled && across != 0 && game.has_deadline() => true,
                    false => is_new && self.finds.stops.len() < MOST_STOPS,
                };
                if !goes_on {
                    return;
                }
                keys.push(now.keys[0]);
                changed = tick;
            } else if now.movers == 0 && !shoving && tick > changed + BOREDOM && across == 0 {
                return self.stop_as(tick, stance, &game);
            } else if shoving && tick > keys.len() as u32 * 2 * airtime {
                return self.stop_as(tick, Stance::Blocked(across), &game);
            }
        }
    }

    /// Goes on with an attack or a talk until it has done nothing for `patience` ticks, and notes
    /// the state after each thing that it does.
    fn persist(&mut self, start: &Game, patience: u32) {
        let (mut game, mut last, mut hits) = (start.clone(), 0, 0);
        for tick in 1..=PATIENCE {
            game.step(self.by.input(tick - 1));
            self.watch(&mut game, tick);
            match game.player().state {
                State::Won | State::Dead => return,
                _ if tick > last + patience || hits == MOST_STOPS => return,
                _ => {}
            }
            for event in game.events() {
                match event {
                    Event::Spoke { .. } => last = tick,
                    Event::Talked { .. } => return self.stop_as(tick, Stance::of(&game), &game),
                    Event::Damaged { .. }
                    | Event::Defeated { .. }
                    | Event::Broken { .. }
                    | Event::SwitchedOn { .. }
                        if last < tick =>
                    {
                        (last, hits) = (tick, hits + 1);
                        self.stop_as(tick, Stance::of(&game), &game);
                    }
                    _ => {}
                }
            }
        }
    }

    fn ride(&mut self, start: &Game, way: Way) {
        let (mut game, mut steps, mut going) = (start.clone(), [0; 2], None);
        for tick in 0..u64::BITS {
            let Some(ball) = moves::ball_under(&game) else {
                return;
            };
            let ahead = (moves::soles(&game).x - ball.centre().x) * f64::from(way) / ball.size().x;
            let [least, best, most] = RIDING;
            going = match going {
                _ if ahead < least => Some(0),
                _ if ahead > most => Some(1),
                going => going.filter(|&it| it == usize::from(ahead > best)),
            };
            going.into_iter().for_each(|it| steps[it] |= 1 << tick);
            self.by = Move::Ride(way, steps);
            game.step(self.by.input(tick));
            self.watch(&mut game, tick + 1);
            if matches!(game.player().state, State::Won | State::Dead) {
                return;
            }
            if (tick + 1) % (u64::BITS / 2) == 0 {
                self.stop_as(tick + 1, Stance::of(&game), &game);
            }
        }
    }

    /// Stands still for as long as a wait may last, noting only what is new at the coarsest resolution.
    fn linger(&mut self, start: &Game) {
        let (mut game, mut keys) = (start.clone(), FxHashSet::default());
        for tick in 1..=PATIENCE {
            game.step(self.by.input(tick));
            self.watch(&mut game, tick);
            match game.player().state {
                State::Won | State::Dead => {}
                _ if tick % GLANCE != 0 => continue,
                _ => {
                    let (step, now) = (
                        self.step(tick),
                        StateSummary::of(&game, Stance::of(&game), self.nearby_index),
                    );
                    let resolution = self.tree.novelty(&now);
                    if resolution == Some(0) && keys.insert(now.keys[0]) {
                        self.stop(step, now, &game);
                    }
                    if keys.len() < MOST_LONG_STOPS {
                        continue;
                    }
                }
            }
            return;
        }
    }

    fn stop_as(&mut self, ticks: u32, stance: Stance, game: &Game) {
        self.stop(
            self.step(ticks),
            StateSummary::of(game, stance, self.nearby_index),
            game,
        );
    }

    /// Goes back to a tick of a walk that ended badly, and notes the state there as a brink.
    fn stop_short(&mut self, start: &Game, ticks: u32, way: Way) {
        let mut earlier = self
            .finds
            .stops
            .iter()
            .rev()
            .filter(|stop| stop.step.ticks <= ticks);
        let kept = earlier.find_map(|stop| Some((stop.step.ticks, stop.game.as_deref()?)));
        let (done, game) = kept.unwrap_or((0, start));
        let mut game = game.clone();
        (done..ticks).for_each(|tick| game.step(self.by.input(tick)));
        self.finds.ticks += u64::from(ticks - done);
        self.stop_as(ticks, Stance::Brink(way), &game);
    }
}
