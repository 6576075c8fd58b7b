//! Chooses the part of a level that a picture shows.

use super::Runs;
use crate::game::Backend;
use crate::geometry::{Point, Rect, Vector};

/// The least and the most that a picture's width is of its height.
const PROPORTIONS: [f64; 2] = [1.4, 3.0];

/// The room that is left around a picture's subject, in tuned pixels.
const ROOM: f64 = 64.0;

/// While a wide picture plays, it follows the player with a view of at least this, in tuned pixels.
const FOLLOWING: Vector = Vector::new(768.0, 384.0);

/// The least that a close-up shows, in tuned pixels.
const CLOSEST: Vector = Vector::new(256.0, 160.0);

/// The rectangle around these players' bodies over these ticks.
pub(crate) fn around_players(
    runs: &Runs,
    backends: &[Backend],
    ticks: impl Iterator<Item = usize>,
) -> Rect {
    let players = ticks.flat_map(|tick| backends.iter().map(move |it| runs.player(*it, tick)));
    let corners = players.flat_map(|it| [it.position, it.position - Vector::y() * it.size.y]);
    Rect::around(corners).unwrap_or(runs.level().bounds())
}

pub(crate) fn centred_on(middle: Point, size: Vector) -> Rect {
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

/// The size of the nearest view that holds a player and another up to this far from them.
pub(crate) fn close_up(gap: f64, runs: &Runs) -> Vector {
    let least = CLOSEST * runs.level().scale();
    least * (1.0 + 2.0 * gap / least.y)
}

/// A view of this size that has a player's soles a little under its middle, and stays within the
/// whole. The page's script does the same as the picture plays.
pub(crate) fn window(soles: Point, size: Vector, whole: Rect) -> Rect {
    let corner = soles - size.component_mul(&Vector::new(0.5, 0.65));
    let min = corner.inf(&(whole.max - size)).sup(&whole.min);
    Rect {
        min,
        max: min + size,
    }
}

/// The greatest of 1, 2 or 5 times a power of ten that is at most `most`.
pub(crate) fn round_number(most: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(most).floor());
    let times = [5.0, 2.0].into_iter().find(|times| times * power <= most);
    times.unwrap_or(1.0) * power
}
