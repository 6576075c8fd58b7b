//! One run of inputs, played on all three backends or on one.

use std::sync::{Arc, OnceLock};

use crate::game::{Backend, Command, Event, Game, Playback, Player, Replay, State};
use crate::geometry::Point;
use crate::map::Level;
use crate::terrain::Terrain;
use crate::tuning::Tuning;

/// Backends have parted when they are further apart than this, in tuned pixels.
const APART: f64 = 2.0;

/// Each array is in the order of [`Backend::ALL`].
pub(crate) struct Runs {
    /// A game as it first came to each room, and that room's terrain once it is asked for.
    rooms: Vec<(Game, OnceLock<Terrain>)>,
    /// For each backend, the rooms that it entered, as (tick, room's number).
    stays: [Vec<(usize, usize)>; 3],
    starts: [Game; 3],
    inputs: Playback,
    /// The player at the start and after each tick, up to a win.
    pub players: [Vec<Player>; 3],
    /// The events that change how a run turns out, each with its tick.
    pub outcomes: [Vec<(usize, Event)>; 3],
    /// Each tuning that was played, with the number of ticks before it.
    pub tunings: Vec<(usize, Tuning)>,
}

/// A game and the inputs that it has yet to play.
#[derive(Clone)]
pub(crate) struct Playing {
    pub game: Game,
    pub inputs: Playback,
}

impl Playing {
    pub fn new(start: &Game, inputs: &Replay) -> Self {
        Self {
            game: start.clone(),
            inputs: inputs.clone().playback(),
        }
    }

    /// Plays a tick, if the inputs have one. A recording's swaps of backend are left out.
    pub fn step(&mut self) -> bool {
        let Some((changes, input)) = self.inputs.next_tick() else {
            return false;
        };
        let kept = (changes.iter()).filter(|change| !matches!(change, Command::Physics(_)));
        kept.for_each(|change| self.game.apply(change));
        self.game.step(input);
        true
    }
}

/// Whether an event leaves a lasting mark on a run, as a jump or a landing does not.
fn is_outcome(event: &Event) -> bool {
    use Event::{Checkpoint, Coin, Died, Gained, Hurt, Key, Stomped, SwitchedOn, Talked, Won};
    matches!(
        event,
        Died | Won
            | Coin { .. }
            | Checkpoint { .. }
            | Key { .. }
            | Hurt
            | Gained { .. }
            | Talked { .. }
            | Stomped { .. }
            | SwitchedOn { .. }
    )
}

impl Runs {
    /// Plays the inputs from each backend's start.
    pub fn play(replay: &Replay, start: impl Fn(Backend) -> Game) -> Self {
        Self::on(
            &Backend::ALL,
            Backend::ALL.map(start),
            replay.clone().playback(),
            usize::MAX,
        )
    }

    /// Plays so many more ticks of a game on its own backend. The others stay at the start.
    pub(super) fn of_one(Playing { game, inputs }: Playing, ticks: usize) -> Self {
        Self::on(
            &[game.backend()],
            [(); 3].map(|()| game.clone()),
            inputs,
            ticks,
        )
    }

    fn on(backends: &[Backend], starts: [Game; 3], inputs: Playback, ticks: usize) -> Self {
        let mut runs = Self {
            players: starts.each_ref().map(|game| vec![game.player()]),
            tunings: vec![(0, *starts[0].tuning())],
            outcomes: Default::default(),
            inputs,
            rooms: vec![(starts[0].clone(), OnceLock::new())],
            stays: [(); 3].map(|()| vec![(0, 0)]),
            starts,
        };
        for i in backends.iter().map(|&it| it as usize) {
            let mut playing = runs.again()[i].clone();
            while runs.players[i].len() <= ticks
                && playing.game.player().state != State::Won
                && playing.step()
            {
                let (game, tick) = (&playing.game, runs.players[i].len());
                runs.players[i].push(game.player());
                let outcomes = game.events().iter().filter(|event| is_outcome(event));
                runs.outcomes[i].extend(outcomes.map(|event| (tick, *event)));
                runs.note_tuning(tick - 1, game.tuning());
                runs.note_room(i, tick, game);
            }
        }
        runs
    }

    /// Records a change of tuning. Every backend meets the same changes, so one before the last
    /// recorded is a repeat.
    fn note_tuning(&mut self, after: usize, tuning: &Tuning) {
        match self.tunings.last_mut() {
            Some((since, last)) if *since > after || last == tuning => {}
            Some((since, last)) if *since == after => *last = *tuning,
            _ => self.tunings.push((after, *tuning)),
        }
    }

    fn note_room(&mut self, backend: usize, tick: usize, game: &Game) {
        let is_it = |it: &Game| it.level().source.identity == game.level().source.identity;
        let latest = self.room_at(Backend::ALL[backend], tick);
        if !is_it(self.room(latest)) {
            let known = self.rooms.iter().position(|it| is_it(&it.0));
            self.stays[backend].push((tick, known.unwrap_or(self.rooms.len())));
            self.rooms
                .extend(known.is_none().then(|| (game.clone(), OnceLock::new())));
        }
    }

    /// The number of the room that a backend is in after a tick.
    pub fn room_at(&self, backend: Backend, tick: usize) -> usize {
        let stays = &self.stays[backend as usize];
        stays[stays.partition_point(|it| it.0 <= tick) - 1].1
    }

    /// A game that has just come to a room.
    pub fn room(&self, number: usize) -> &Game {
        &self.rooms[number].0
    }

    /// A room's terrain without its breakables, which a clip shows as things.
    pub(super) fn terrain(&self, room: usize) -> &Terrain {
        let (game, terrain) = &self.rooms[room];
        terrain.get_or_init(|| game.lasting_terrain().into_owned())
    }

    /// The three games at tick 0.
    pub fn again(&self) -> [Playing; 3] {
        self.starts.clone().map(|game| Playing {
            game,
            inputs: self.inputs.clone(),
        })
    }

    /// The engine's game at its start.
    pub fn start(&self) -> &Game {
        &self.starts[0]
    }

    pub fn level(&self) -> &Arc<Level> {
        self.start().level()
    }

    /// How far apart two backends count as parted, in map pixels.
    pub fn tolerance(&self) -> f64 {
        APART * self.level().scale()
    }

    /// The tick at which the longest run of these backends ends.
    pub fn last_tick(&self, backends: &[Backend]) -> usize {
        let ends = backends
            .iter()
            .map(|it| self.players[*it as usize].len() - 1);
        ends.max().unwrap_or(0)
    }

    /// A backend's player after a tick. One that has won stays at the exit.
    pub fn player(&self, backend: Backend, tick: usize) -> &Player {
        let run = &self.players[backend as usize];
        &run[tick.min(run.len() - 1)]
    }

    pub fn positions(&self, backends: [Backend; 2], tick: usize) -> [Point; 2] {
        backends.map(|backend| self.player(backend, tick).position)
    }

    /// How far apart two backends' soles are after a tick, in map pixels. In different rooms they
    /// are at least a tile apart.
    pub fn gap(&self, backends: [Backend; 2], tick: usize) -> f64 {
        let [a, b] = self.positions(backends, tick);
        let [own, other] = backends.map(|it| self.room_at(it, tick));
        (a - b)
            .norm()
            .max(f64::from(own != other) * self.level().tile_size().max())
    }
}
