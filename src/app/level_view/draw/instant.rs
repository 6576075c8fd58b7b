//! What every part of the drawing is told about the frame.

use super::sight::InView;
use crate::app::level_view::camera::Viewport;
use crate::app::text::Font;
use crate::game::Game;

/// The game at the instant that a frame shows.
pub(crate) struct Instant<'a> {
    pub game: &'a Game,
    pub sighting: &'a InView,
    pub view: Viewport,
    pub font: &'a Font,
    /// The time that animations have run.
    pub seconds: f64,
    /// Whether the player has asked for reduced motion.
    pub calm: bool,
}

impl Instant<'_> {
    /// The clock of all that bobs, spins or flickers, which reduced motion stops.
    pub(super) fn lively_seconds(&self) -> f64 {
        if self.calm { 0.0 } else { self.seconds }
    }
}
