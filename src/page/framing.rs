//! Chooses the part of a level that a picture shows.

use std::ops::RangeInclusive;

use super::Runs;
use super::clip::Shot;
use crate::game::{Backend, Player};
use crate::geometry::{Point, Rect, Vector};

/// The least and the most that a picture's width is of its height.
const PROPORTIONS: [f64; 2] = [1.4, 3.0];

/// The room that is left around a picture's subject, in tuned pixels.
const ROOM: f64 = 64.0;

/// While a wide picture plays, it follows the player with a view of at least this, in tuned pixels.
const FOLLOWING: Vector = Vector::new(768.0, 384.0);

/// The least that a close-up shows, in tuned pixels.
pub(super) const CLOSEST: Vector = Vector::new(256.0, 160.0);

impl Shot {
    /// A shot of these backends' players, in the room that the first of them is in at tick `at`.
    pub fn new(runs: &Runs, backends: &[Backend], ticks: RangeInclusive<usize>, at: usize) -> Self {
        let mut shot = Self {
            backends: backends.to_vec(),
            ticks,
            room: runs.room_at(backends[0], at),
            view: runs.level().bounds(),
        };
        shot.view = view_of(shot.around_players(runs), runs);
        shot
    }

    /// Whether it has a backend's player at a tick.
    pub fn shows(&self, runs: &Runs, backend: Backend, tick: usize) -> bool {
        self.ticks.contains(&tick) && runs.room_at(backend, tick) == self.room
    }

    fn players<'a>(&self, runs: &'a Runs, tick: usize) -> impl Iterator<Item = &'a Player> {
        let shown = self
            .backends
            .iter()
            .filter(move |it| self.shows(runs, **it, tick));
        shown.map(move |it| runs.player(*it, tick))
    }

    /// The rectangle around its players' bodies over all its ticks.
    pub fn around_players(&self, runs: &Runs) -> Rect {
        let players = self.ticks.clone().flat_map(|tick| self.players(runs, tick));
        let corners = players.flat_map(|it| [it.position, it.position - Vector::y() * it.size.y]);
        Rect::around(corners).unwrap_or(self.view)
    }

    /// The view that holds the shot's players at a tick, with their soles a little below its
    /// centre. It has the `least` size, and grows as they move apart. The page's script does the
    /// same in playback.
    pub(super) fn window(&self, runs: &Runs, tick: usize, least: Vector) -> Option<Rect> {
        let soles = Rect::around(self.players(runs, tick).map(|it| it.position))?;
        let size = least * (1.0 + 1.2 * soles.size().component_div(&least).max());
        Some(centred_on(
            soles.centre() - Vector::y() * 0.15 * least.y,
            size,
        ))
    }
}

fn centred_on(middle: Point, size: Vector) -> Rect {
    Rect {
        min: middle - size / 2.0,
        max: middle + size / 2.0,
    }
}

/// A view of this subject with some room around it, in proportions that suit the page.
pub(crate) fn view_of(subject: Rect, runs: &Runs) -> Rect {
    let size = subject.grown(ROOM * runs.level().scale()).size();
    let (width, height) = (
        size.x.max(size.y * PROPORTIONS[0]),
        size.y.max(size.x / PROPORTIONS[1]),
    );
    centred_on(subject.centre(), Vector::new(width, height))
}

/// The size of the view that follows the player through a picture: of the same proportions, or
/// the whole if that is hardly larger.
pub(crate) fn following(whole: Rect, runs: &Runs) -> Vector {
    let share = (FOLLOWING * runs.level().scale())
        .component_div(&whole.size())
        .max();
    whole.size() * if share < 0.6 { share } else { 1.0 }
}

/// The greatest of 1, 2 or 5 times a power of ten that is at most `most`.
pub(crate) fn round_number(most: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(most).floor());
    let times = [5.0, 2.0].into_iter().find(|times| times * power <= most);
    times.unwrap_or(1.0) * power
}
