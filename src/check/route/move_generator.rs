//! The moves to try from a state, in order: the usual ones first, then seeded random ones without end.

use fastrand::Rng;

use super::moves::{JumpReach, Leap, Move, Way};
use super::slips::LEEWAY;
use super::summary::{Stance, StateSummary};
use crate::game::{Input, ticks};

/// How many ticks short of a drop a walk stops, so that a jump from there has some leeway.
pub(super) const BRINK: u32 = LEEWAY + 1;

/// How many cheaper moves are tried before a long wait.
const LINGER_AFTER: usize = 9;

/// A blow waits this many ticks, since what has just been hit cannot be again at once.
const RECOVERY: u32 = 12;

/// Chooses the moves from one state.
pub(super) struct MoveGenerator<'a> {
    pub summary: &'a StateSummary,
    pub jump_reach: JumpReach,
    /// The way that the goal seemed to lie when the state was found.
    pub onward: Way,
    /// The buttons that are still held. One must be let go before it can be pressed.
    pub held: Input,
    /// Whether it was the first state found at its place. Only that one tries the costly moves.
    pub is_first: bool,
}

impl MoveGenerator<'_> {
    /// Every move in turn from the `first`. The `seed` sets the random ones.
    pub fn moves(&self, first: u32, seed: u32) -> impl Iterator<Item = Move> {
        let usual = self.usual();
        (first..).map(move |n| {
            let random = || self.random(&mut Rng::with_seed(u64::from(seed) << 32 | u64::from(n)));
            let mut chosen = usual.get(n as usize).copied().unwrap_or_else(random);
            if let Move::Leap(leap) = &mut chosen
                && leap.takeoff() == 0
                && ((self.held.jump
                    && !matches!(self.summary.stance, Stance::Air | Stance::Afloat))
                    || (self.held.action && leap.dash))
            {
                leap.run_up = 1;
            }
            chosen
        })
    }

    fn jump(&self, way: Way) -> Leap {
        Leap {
            run: if self.summary.stance == Stance::Ladder {
                0
            } else {
                way
            },
            hold: self.jump_reach.full_hold(),
            steer: way,
            sprint: self.jump_reach.sprints && self.held.action,
            // Long enough that nearly every jump is judged by where it lands.
            limit: 4 * self.jump_reach.airtime,
            ..Leap::default()
        }
    }

    /// The leap, steering another way from this share of the airtime on.
    fn turning(&self, leap: Leap, share: f64, way: Way) -> Leap {
        let turns = [Some((self.jump_reach.share(share), way)), None];
        Leap { turns, ..leap }
    }

    fn usual(&self) -> Vec<Move> {
        let (summary, on, back) = (self.summary, self.onward, -self.onward);
        let mut travels = Vec::new();
        let mut leaps = Vec::new();
        let catching = |leap: Leap| {
            summary.near_ladder.then_some(Leap {
                vertical: -1,
                ..leap
            })
        };
        let lasting = |leap, share| Leap {
            hold: self.jump_reach.share(share).max(1),
            ..leap
        };
        match summary.stance {
            Stance::Ground | Stance::Ladder => {
                travels.extend([(on, 0), (back, 0)]);
                travels.extend((summary.restless || self.jump_reach.run_up > 0).then_some((0, 0)));
                if summary.near_ladder {
                    travels.extend([(0, -1), (0, 1)]);
                }
                let drop = |way| Leap {
                    vertical: 1,
                    ..lasting(self.jump(way), 0.1)
                };
                leaps.extend(summary.on_one_way.then(|| drop(0)));
                leaps.extend([on, back, 0].map(|way| self.jump(way)));
                leaps.extend(
                    [on, back, 0]
                        .into_iter()
                        .filter_map(|way| catching(self.jump(way))),
                );
                for way in [on, back] {
                    leaps.push(self.turning(self.jump(way), 0.5, 0));
                    leaps.push(self.turning(self.jump(0), 0.3, way));
                    leaps.extend(summary.on_one_way.then(|| drop(way)));
                    leaps.push(lasting(self.jump(way), 0.15));
                }
            }
            Stance::Rope => {
                for way in [on, back] {
                    let after = |swung: f64| Leap {
                        run_up: ticks(swung).max(1),
                        ..self.jump(way)
                    };
                    leaps.extend([0.3, 0.0, 0.6, 0.45, 0.15, 0.8].map(after));
                }
                let pumps = [(on, 0), (back, 0), (0, 1), (0, -1)].map(|(x, y)| Move::Travel(x, y));
                let mut moves = Vec::from_iter(leaps.into_iter().map(Move::Leap));
                moves.splice(3..3, pumps);
                return moves;
            }
            Stance::Blocked(way) => {
                leaps.extend([self.jump(way), self.turning(self.jump(way), 0.55, 0)]);
                leaps.extend([self.jump(-way), self.turning(self.jump(-way), 0.25, way)]);
                leaps.extend(catching(self.jump(0)));
                travels.push((-way, 0));
                travels.extend(summary.restless.then_some((0, 0)));
            }
            Stance::Brink(way) => {
                let after = |run_up| Leap {
                    run_up,
                    ..self.jump(way)
                };
                let last = BRINK + self.jump_reach.coyote;
                let fall = Leap {
                    hold: 0,
                    limit: self.jump_reach.airtime,
                    ..after(BRINK + 1)
                };
                leaps.extend([after(0), fall, after(last - LEEWAY)]);
                leaps.extend([0.7, 0.45].map(|share| self.turning(after(0), share, 0)));
                leaps.extend([self.turning(fall, 0.05, 0), self.turning(fall, 0.1, -way)]);
                leaps.extend([after(0), fall].into_iter().filter_map(catching));
                leaps.extend([
                    after(last - LEEWAY - 1),
                    after(last),
                    after(last + 1),
                    after(last - 1),
                ]);
                leaps.extend([0.05, 0.15, 0.3].map(|share| lasting(after(0), share)));
                leaps.push(self.turning(after(BRINK), 0.25, -way));
                leaps.extend(self.jump_reach.dashes.then(|| after(BRINK).dashing()));
                travels.extend(summary.restless.then_some((0, 0)));
            }
            Stance::Wall(side) => {
                let off = |steer| Leap {
                    run: side,
                    ..self.jump(steer)
                };
                leaps.extend([off(on), off(back), off(0)]);
                leaps.extend([0.3, 0.55].map(|share| self.turning(off(-side), share, side)));
                leaps.push(Leap {
                    run_up: self.jump_reach.airtime,
                    ..off(-side)
                });
                leaps.extend(summary.reserves.dash.then(|| off(-side).dashing()));
            }
            Stance::Afloat => {
                let mut ways = vec![(on, 0), (0, 0), (back, 0)];
                if summary.in_water {
                    ways = vec![(on, -1), (on, 0), (on, 1), (0, -1), (0, 1)];
                    ways.extend([(back, -1), (back, 0), (back, 1)]);
                }
                let floats = ways.into_iter().map(|(x, y)| Move::Float(x, y));
                let catch = summary.near_ladder.then_some(Move::Travel(0, -1));
                return floats.chain(catch).collect();
            }
            Stance::Air => {
                leaps.extend(self.reserve_moves());
                let has_air_jump = summary.reserves.air_jumps > 0;
                let glide = |way| Leap {
                    limit: 2 * self.jump_reach.airtime,
                    hold: self.jump_reach.full_hold() * u32::from(self.held.jump || !has_air_jump),
                    ..self.jump(way)
                };
                leaps.extend([on, 0, back].map(glide));
                leaps.extend(
                    [on, back]
                        .into_iter()
                        .filter_map(|way| catching(glide(way))),
                );
                for way in [on, back] {
                    leaps.extend([
                        self.turning(glide(0), 0.4, way),
                        self.turning(glide(way), 0.5, 0),
                    ]);
                }
            }
        }
        let travels = travels
            .into_iter()
            .map(|(across, down)| Move::Travel(across, down));
        let sprints = match summary.stance {
            Stance::Ground if self.jump_reach.sprints => vec![Move::Sprint(on), Move::Sprint(back)],
            _ => Vec::new(),
        };
        let leaps = leaps.into_iter().map(Move::Leap);
        let mut moves: Vec<_> = sprints.into_iter().chain(travels).chain(leaps).collect();
        if summary.stance == Stance::Ground {
            // Where the way on cannot be walked, it can most often be jumped.
            let jump = Move::Leap(self.jump(on));
            moves.retain(|it| *it != jump);
            moves.insert(1, jump);
        }
        if self.is_first && summary.movers > 1 && summary.stance == Stance::Ground {
            moves.insert(LINGER_AFTER, Move::Linger);
        }
        // Put blows and attacks second. The move towards the goal stays first, since breakables are
        // often not in the way.
        moves.splice(1..1, self.blows().map(Move::Leap).chain(self.attacks()));
        if summary.on_ball {
            moves.insert(0, Move::Ride(on, [0; 2]));
            moves.insert(3, Move::Ride(back, [0; 2]));
        } else if summary.is_carried {
            moves.retain(|it| *it != Move::Travel(0, 0));
            moves.insert(0, Move::Travel(0, 0));
        }
        moves.splice(0..0, summary.can_talk.then_some(Move::Talk));
        moves
    }

    /// Shots at what is in range: from where the player is, and from two heights of a jump.
    fn attacks(&self) -> impl Iterator<Item = Move> {
        let (reach, ways) = (self.jump_reach, [self.onward, -self.onward]);
        let top = reach.airtime - reach.descent;
        let shots = [
            (0, 0),
            (reach.full_hold(), top),
            (reach.full_hold(), top / 3),
        ];
        let count = if self.summary.stance.is_airborne() {
            0
        } else {
            shots.len()
        };
        shots.into_iter().take(count).flat_map(move |(hold, from)| {
            let ways = ways
                .into_iter()
                .filter(|&way| self.summary.blows.is_in_range(way));
            ways.map(move |way| Move::Attack { way, hold, from })
        })
    }

    /// A dash or a jump at each thing in reach that a blow would act on.
    fn blows(&self) -> impl Iterator<Item = Leap> {
        let summary = self.summary;
        let can_hit = |&way: &Way| summary.blows.has_mark(way) && !summary.stance.is_airborne();
        let ways = [self.onward, 0, -self.onward].into_iter();
        ways.filter(can_hit).map(|way| Leap {
            wait: RECOVERY,
            ..if way == 0 {
                self.jump(0)
            } else {
                self.jump(way).dashing()
            }
        })
    }

    /// The air jumps and dashes to try in the air: at once, for height, or late, for length.
    fn reserve_moves(&self) -> Vec<Leap> {
        let (reserves, on) = (self.summary.reserves, self.onward);
        // A flight is longest if each jump starts as high as the one before.
        let late = self.jump_reach.descent;
        let tries = [(on, 1), (on, late), (-on, 1), (-on, late), (0, 1)];
        let mut leaps = Vec::new();
        for (way, run_up) in tries {
            let jump = Leap {
                run_up,
                ..self.jump(way)
            };
            leaps.extend((reserves.air_jumps > 0).then_some(jump));
            leaps.extend((reserves.dash && way != 0).then(|| jump.dashing()));
        }
        leaps
    }

    fn random(&self, random: &mut Rng) -> Move {
        let (summary, jump_reach) = (self.summary, self.jump_reach);
        let mut chance = {
            let mut coin = random.fork();
            move |share: f64| coin.f64() < share
        };
        let way = match summary.stance {
            Stance::Brink(way) if chance(0.9) => way,
            _ if chance(0.6) => self.onward,
            _ => -self.onward,
        };
        let mut leap = self.jump(way);
        if summary.blows.is_in_range(way) && chance(0.2) {
            let [hold, from] = [(); 2].map(|()| random.u32(..jump_reach.full_hold()));
            return Move::Attack { way, hold, from };
        }
        leap.attack = jump_reach.shot_life > 0 && chance(0.5);
        if summary.stance == Stance::Afloat {
            // A stroke or a short drift, for the places that a steady course misses.
            leap.limit = random.u32(jump_reach.share(0.2)..=jump_reach.airtime);
            leap.hold = random.u32(..=leap.limit) * u32::from(chance(0.7));
            leap.steer *= Way::from(chance(0.8));
            leap.vertical = Way::from(leap.hold == 0 && chance(0.5));
            return Move::Leap(leap);
        }
        if summary.stance != Stance::Air {
            if summary.restless && chance(0.4) {
                leap.wait = random.u32(..jump_reach.airtime * if chance(0.8) { 1 } else { 6 });
            }
            let long = summary.slippery || chance(0.15);
            leap.run_up = random.u32(
                ..=if long {
                    jump_reach.airtime.max(jump_reach.run_up)
                } else {
                    BRINK + jump_reach.coyote + 2
                },
            );
        }
        if chance(0.15) || summary.stance == Stance::Air {
            leap.hold *= u32::from(summary.stance == Stance::Air && chance(0.5));
            leap.limit = random.u32(jump_reach.share(0.2)..=2 * jump_reach.airtime);
        } else if chance(0.45) {
            leap.hold = random.u32(1..=jump_reach.share(0.5));
        }
        // Draw no random number for a move that the tuning lacks, so that it does not change the
        // other moves.
        let reserves = summary.reserves;
        if summary.stance == Stance::Air && reserves.air_jumps > 0 && chance(0.6) {
            leap = Leap {
                run_up: random.u32(1..=jump_reach.airtime),
                ..self.jump(way)
            };
        } else if reserves.dash
            && chance(if summary.stance.is_airborne() {
                0.6
            } else {
                0.1
            })
        {
            leap = Leap {
                run_up: random.u32(1..=jump_reach.share(0.7)),
                ..self.jump(way).dashing()
            };
        }
        if let Stance::Wall(side) = summary.stance {
            leap.run = side;
        }
        leap.sprint ^= jump_reach.sprints && chance(0.3);
        if chance(0.25) {
            leap.steer = if chance(0.7) { 0 } else { -way };
        }
        let (mut tick, mut steer) = (0, leap.steer);
        for (turn, share) in leap.turns.iter_mut().zip([0.7, 0.35]) {
            if chance(share) {
                tick += random.u32(1..=jump_reach.airtime - tick / 2);
                steer = (steer + 1 + random.i8(1..=2)) % 3 - 1;
                *turn = Some((tick, steer));
            }
        }
        if summary.near_ladder && chance(0.4) {
            leap.vertical = -1;
        } else if summary.on_one_way && chance(0.15) {
            leap.vertical = 1;
        }
        Move::Leap(leap)
    }
}
