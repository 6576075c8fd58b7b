//! A route replayed, with the game saved at cuts along it, so that other searches can start from
//! the route and rejoin it.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHasher};

use super::moves;
use super::nearby::cell;
use super::slips::{Beat, Hold};
use super::standing::Standing;
use super::tape::Tape;
use super::trial::taken;
use crate::check::layout::{Address, Layout};
use crate::game::{Game, Input};
use crate::geometry::{Point, Rect};

/// A cut comes this many ticks before each takeoff, so that a jump can slip both ways.
const LEAD: usize = 6;

/// A steady walk, climb or swim is cut after this many ticks.
const STEADY: usize = 45;

/// A wall is a hold only if it is jumped off within this many ticks.
const WALL_JUMP: usize = 20;

/// The cells in which a player counts as back on a route, in tuned pixels. A body is wider, so
/// no wall can stand between two places in one.
const FOOTHOLD: [f64; 2] = [16.0; 2];

/// The cell size at which crates' positions must match the route's, in tuned pixels.
const CRATE_PLACE: [f64; 2] = [64.0; 2];

/// A gate may matter to a player who is this near to it, in tuned pixels.
const AT_A_GATE: f64 = 128.0;

/// A room's number, and the soles in its map pixels.
pub(crate) type Spot = (usize, Point);

/// The game at a tick at which the player has a hold.
pub(crate) struct Cut {
    pub tick: usize,
    pub game: Game,
}

/// A tick at which the route is on the ground.
struct Foothold {
    tick: usize,
    /// In tuned pixels.
    at: Point,
    standing: Arc<Standing>,
    surroundings: u64,
}

pub(crate) struct Playthrough {
    /// From the level's start. All its ticks count from there.
    pub inputs: Arc<[Input]>,
    /// The first is where it was played from, and the last is its end.
    pub cuts: Vec<Cut>,
    /// For each tick from the first cut's.
    trail: Vec<Spot>,
    /// When each pickup was taken, and each switch and checkpoint first touched.
    pub taken: BTreeMap<Address, usize>,
    /// The ticks in which a lever's or a gain's time runs.
    pub timed: Vec<Range<usize>>,
    footholds: FxHashMap<(usize, [i32; 2]), Vec<Foothold>>,
    /// For each circuit that only opens gates, the last tick at which the route is near one of
    /// them.
    passed: OnceLock<BTreeMap<Address, usize>>,
}

impl Playthrough {
    /// Plays the inputs that come after the tick `from`, at which the game was `start`.
    pub fn of(layout: &Layout, start: &Game, inputs: Arc<[Input]>, from: usize) -> Self {
        let room_of = |game: &Game| layout.number_of(game.level()).unwrap_or(0);
        let (mut game, mut standing) = (start.clone(), Arc::<Standing>::default());
        let mut way = Self {
            cuts: vec![Cut {
                tick: from,
                game: start.clone(),
            }],
            trail: vec![(room_of(start), start.player().position)],
            taken: BTreeMap::new(),
            timed: Vec::new(),
            footholds: FxHashMap::default(),
            passed: OnceLock::new(),
            inputs,
        };
        let mut was = Hold::of(start);
        for tick in from + 1..=way.inputs.len() {
            game.step(way.inputs[tick - 1]);
            let (room, hold) = (room_of(&game), Hold::of(&game));
            way.trail.push((room, game.player().position));
            for thing in game.events().iter().filter_map(taken) {
                way.taken.entry((room, thing)).or_insert(tick);
            }
            match way.timed.last_mut() {
                _ if !game.has_deadline() => {}
                Some(last) if last.end == tick => last.end += 1,
                _ => way.timed.push(tick..tick + 1),
            }
            if hold == Some(Hold::Ground) {
                let (now, at) = (Standing::of(&game, layout, false), moves::soles(&game));
                standing = if now == *standing {
                    standing
                } else {
                    now.into()
                };
                let foothold = Foothold {
                    tick,
                    at,
                    standing: standing.clone(),
                    surroundings: surroundings(&game),
                };
                way.footholds
                    .entry((room, cell(at.coords, FOOTHOLD)))
                    .or_default()
                    .push(foothold);
            }
            if tick == way.inputs.len() || hold.is_some_and(|it| way.is_cut(tick, it, was != hold))
            {
                way.cuts.push(Cut {
                    tick,
                    game: game.clone(),
                });
            }
            was = hold;
        }
        way
    }

    fn is_cut(&self, tick: usize, hold: Hold, is_new: bool) -> bool {
        let (inputs, since) = (&self.inputs, tick - self.cuts[self.cuts.len() - 1].tick);
        let jumps = |at: usize| {
            inputs
                .get(at)
                .is_some_and(|it| it.jump && !inputs[at - 1].jump)
        };
        let is_steady = || {
            inputs[tick - LEAD..]
                .iter()
                .take(2 * LEAD)
                .all(|it| *it == inputs[tick])
        };
        match hold {
            Hold::Out => true,
            _ if since < LEAD => false,
            Hold::Wall => is_new && (tick..tick + WALL_JUMP).any(jumps),
            _ => is_new || jumps(tick + LEAD) || (since >= STEADY && is_steady()),
        }
    }

    pub fn end(&self) -> &Game {
        &self.cuts[self.cuts.len() - 1].game
    }

    pub fn tape_to(&self, tick: usize) -> Tape {
        Tape::of(&self.inputs, tick)
    }

    /// Where the player is at the first of these ticks, and after each.
    pub fn trail(&self, ticks: Range<usize>) -> &[Spot] {
        &self.trail[ticks.start - self.cuts[0].tick..=ticks.end - self.cuts[0].tick]
    }

    /// The play from the cut of this number to the next.
    pub fn beat(&self, number: usize) -> Beat<'_> {
        let (from, to) = (&self.cuts[number], &self.cuts[number + 1]);
        Beat::new(&from.game, &self.inputs[from.tick..to.tick], &to.game)
    }

    /// Whether a player is where the route is at some tick from `from` on, and no worse off.
    pub(super) fn is_rejoined(
        &self,
        layout: &Layout,
        room: usize,
        game: &Game,
        from: usize,
    ) -> bool {
        let here = self
            .footholds
            .get(&(room, cell(moves::soles(game).coords, FOOTHOLD)));
        here.filter(|_| game.footing().is_some())
            .is_some_and(|all| {
                let (standing, around) = (Standing::of(game, layout, false), surroundings(game));
                (all.iter()).any(|it| {
                    it.tick >= from
                        && it.surroundings == around
                        && self.can_go_on(layout, &standing, it)
                })
            })
    }

    /// Whether a player holds all that the rest of the route needs.
    fn can_go_on(&self, layout: &Layout, standing: &Standing, from: &Foothold) -> bool {
        let passed = self.passed.get_or_init(|| {
            let rooms = layout.wiring.iter().enumerate();
            let circuits = rooms.flat_map(|(room, all)| (0..all.len()).map(move |it| (room, it)));
            circuits
                .filter_map(|it| Some((it, self.last_at_gates(layout, it)?)))
                .collect()
        });
        standing.covers_but(&from.standing, |it| {
            passed.get(it).is_some_and(|&it| it < from.tick)
        })
    }

    /// The last tick at which the route is near a circuit's gates. `None` if the circuit does
    /// anything but open gates that stay in place.
    fn last_at_gates(&self, layout: &Layout, (room, circuit): Address) -> Option<usize> {
        let mut last = 0;
        for &(room, circuit) in &layout.wiring[room][circuit].linked {
            let level = &layout.rooms[room];
            let is_gate = |&it: &usize| {
                let thing = level.things.original(it);
                thing.parts.opens && !thing.is_driven()
            };
            let gates = level.circuits[circuit]
                .iter()
                .map(|it| is_gate(it).then(|| level.things.bounds(*it)));
            let around = gates
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .reduce(Rect::union);
            let is_there = |it: &Spot| {
                it.0 == room
                    && around.is_some_and(|gates| gates.distance(it.1) < AT_A_GATE * level.scale())
            };
            last = last.max(self.trail.iter().rposition(is_there).unwrap_or(0));
        }
        Some(self.cuts[0].tick + last)
    }

    /// The places in a room where a player with this standing could rejoin the route, from tick
    /// `from` on, in tuned pixels.
    pub(super) fn places_to_rejoin(
        &self,
        layout: &Layout,
        room: usize,
        standing: &Standing,
        from: usize,
    ) -> Vec<Rect> {
        let own = self
            .footholds
            .iter()
            .filter(|it| it.0.0 == room)
            .flat_map(|it| it.1);
        let open = own.filter(|it| it.tick >= from && self.can_go_on(layout, standing, it));
        open.map(|it| Rect::new(it.at.x, it.at.y - FOOTHOLD[1], 0.0, 0.0))
            .collect()
    }
}

/// A hash of the awake crates' positions, the open gates beside the player, and the health of
/// wounded things.
fn surroundings(game: &Game) -> u64 {
    let mut digest = FxHasher::default();
    for piece in game.awake_pieces().filter(|it| it.is_crate()) {
        (piece.thing(), cell(piece.pose().shift, CRATE_PLACE)).hash(&mut digest);
    }
    let body = game.shape().bounds(moves::soles(game));
    let gates = game.platforms_in(body.grown(FOOTHOLD[0]));
    let open = gates.filter(|it| it.parts().opens && !game.is_present(it.thing()));
    open.for_each(|it| it.thing().hash(&mut digest));
    game.wounded()
        .for_each(|it| (it, game.health_of(it)).hash(&mut digest));
    digest.finish()
}
