//! Keeps the arcs of the jumps from where the player last stood. Each set costs about a
//! thousand ticks, so it is not worked out for every frame.

use crate::check::{JumpArc, jump_arcs};
use crate::game::{Game, State};

/// The ticks for which arcs are kept once the player has moved, and while only movers have.
const KEPT_FOR: [u64; 2] = [10, 60];

/// The arcs, with the game that they were worked out from.
#[derive(Default)]
pub(super) struct Arcs(Option<(Game, Vec<JumpArc>)>);

impl Arcs {
    pub fn of(&mut self, game: &Game) -> &[JumpArc] {
        let player = game.player();
        let is_stale = |then: &Game| {
            let stayed = (then.player().position - player.position).norm() < game.level().scale();
            let is_old = then.tick().abs_diff(game.tick()) >= KEPT_FOR[usize::from(stayed)];
            (then.backend(), then.gained_tuning()) != (game.backend(), game.gained_tuning())
                || (is_old && player.state == State::Stand)
        };
        if player.on_ground && self.0.as_ref().is_none_or(|kept| is_stale(&kept.0)) {
            self.0 = Some((game.clone(), jump_arcs(game)));
        }
        self.0.as_ref().map_or(&[], |kept| &kept.1)
    }
}
