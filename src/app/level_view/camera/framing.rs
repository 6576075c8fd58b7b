//! Where the camera stands at one tick, and what its limits make of that in any window.

use super::viewport::Window;
use crate::game::{Player, State};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Level;

/// How much the view shows over the head of a player who is above its limits, in pixels of a map
/// with 64 px tiles.
pub(super) const HEADROOM: f64 = 200.0;

/// The `camera_bounds` that the view keeps to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fence {
    /// As far as they lie in the map.
    bounds: Rect,
    /// Whether the player has jumped out of their top, which is open as the map's is.
    is_open: bool,
}

impl Fence {
    /// The smallest that the player's middle is in, or of two that are equal the `last`.
    pub fn round(level: &Level, player: &Player, last: Option<Self>) -> Option<Self> {
        let (middle, last) = (middle_in(level, player), last.map(|it| it.bounds));
        let all = (level.camera_bounds().iter()).map(|it| it.confined_to(level.bounds()));
        let area = |bounds: &Rect| bounds.size().product();
        let inside = (last.into_iter().chain(all))
            .filter(|it| it.contains(middle) && area(it) > 0.0)
            .min_by(|a, b| area(a).total_cmp(&area(b)));
        let is_under = |it: &Rect| middle.y < it.min.y && (it.min.x..it.max.x).contains(&middle.x);
        let under = last.filter(|it| player.state == State::Air && is_under(it));
        let is_open = inside.is_none();
        inside.or(under).map(|bounds| Self { bounds, is_open })
    }
}

/// The player's middle. The view does not follow it out of the map, unless by the top.
fn middle_in(level: &Level, player: &Player) -> Point {
    let mut middle = player.position - Vector::y() * player.size.y / 2.0;
    middle.x = middle.x.max(level.bounds().min.x);
    middle.inf(&level.bounds().max)
}

#[derive(Clone, Copy)]
pub(super) struct Framing {
    /// Where the view's middle would be with no limits and no slide.
    pub centre: Point,
    pub player: Player,
    /// The least y that the view may show when there is no fence. It can be above the map, whose
    /// top is open.
    pub top: f64,
    pub fence: Option<Fence>,
    /// The view's remaining offset from where the limits put it, while it slides to new limits.
    pub slide: Vector,
}

impl Framing {
    /// The middle of the view that is nearest to `centre` within the limits.
    pub fn confined(&self, level: &Level, window: Window) -> Point {
        let (soles, size) = (self.player.position, window.in_view(level));
        let mut bounds = self.fence.map_or(level.bounds(), |it| it.bounds);
        if self.fence.is_some_and(|it| it.is_open) {
            bounds.min.y = soles.y - self.player.size.y - HEADROOM * level.scale();
        }
        let limits = window.limits(level, bounds, soles);
        let (room, wanted) = (limits.size() - size, self.centre - size / 2.0 - limits.min);
        // Limits that are too small are centred, but a map stands on the window's bottom edge.
        let mut corner = wanted.zip_map(&room, |at, room| at.min(room).max(room.min(0.0) / 2.0));
        if self.fence.is_none() {
            corner.y = wanted.y.max(self.top - limits.min.y).min(room.y);
        }
        limits.min + corner + size / 2.0
    }

    /// The centre of the view that is shown, which always has the player in it.
    pub fn shown(&self, level: &Level, window: Window) -> Point {
        let (middle, half) = (middle_in(level, &self.player), window.in_view(level) / 2.0);
        (self.confined(level, window) + self.slide)
            .sup(&(middle - half))
            .inf(&(middle + half))
    }
}
