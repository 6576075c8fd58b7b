//! What every part of the drawing is told about the frame.

use super::sight::Seen;
use crate::app::level_view::camera::Viewport;
use crate::app::text::Font;
use crate::game::{Entity, Game};
use crate::map::Thing;

/// The game at the instant that a frame shows.
pub(crate) struct Instant<'a> {
    pub game: &'a Game,
    /// From the back to the front.
    pub things: &'a [Seen],
    /// The things whose track or pivot may be in view.
    pub fixtures: &'a [Entity],
    pub view: Viewport,
    pub font: &'a Font,
    /// The time that animations have run.
    pub seconds: f64,
    /// Whether the player has asked for reduced motion.
    pub calm: bool,
    /// Whether dots mark the paths of ground and hazards.
    pub shows_paths: bool,
}

impl Instant<'_> {
    /// What something in view is, in all but its place.
    pub fn thing(&self, seen: &Seen) -> &Thing {
        self.game.level().things.original(seen.piece.thing)
    }

    /// The clock of all that bobs, spins or flickers, which reduced motion stops.
    pub(super) fn lively_seconds(&self) -> f64 {
        if self.calm { 0.0 } else { self.seconds }
    }
}
