//! Carries presses from frames to ticks, so that none is lost between two ticks.

/// One button, as the frames saw it and as the ticks have been told.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Latch {
    held: bool,
    /// A press that no tick has seen.
    pending: bool,
    /// What the last tick was told.
    told: bool,
    /// The button was pressed for a menu, and means nothing until it is pressed again.
    spent: bool,
}

impl Latch {
    /// Once a frame. A button can be `pressed` and no longer `held`.
    pub fn see(&mut self, held: bool, pressed: bool) {
        self.spent &= held && !pressed;
        self.held = held && !self.spent;
        self.pending |= pressed;
    }

    /// Whether the button is down for this tick. With `anew`, a press that follows a hold gets one
    /// tick of release first, so that the game sees a new press.
    pub fn take(&mut self, anew: bool) -> bool {
        self.told = match anew && self.told && self.pending {
            true => false,
            false => std::mem::take(&mut self.pending) || self.held,
        };
        self.told
    }

    /// Drops a press that no tick has seen. With `spend`, the hold that follows it goes too.
    pub fn clear(&mut self, spend: bool) {
        self.pending = false;
        if spend && !self.told {
            self.spend();
        }
    }

    /// Counts the button as up until it is pressed again.
    pub fn spend(&mut self) {
        (self.spent, self.held) = (true, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(latch: &mut Latch) -> [bool; 3] {
        [(); 3].map(|()| latch.take(true))
    }

    #[test]
    fn a_tap_between_two_ticks_counts_once() {
        let mut jump = Latch::default();
        jump.see(false, true);
        jump.see(false, false);
        assert_eq!(ticks(&mut jump), [true, false, false]);
    }

    #[test]
    fn letting_go_and_pressing_again_between_two_ticks_is_a_new_jump() {
        let mut jump = Latch::default();
        jump.see(true, true);
        assert_eq!(ticks(&mut jump), [true; 3]);
        jump.see(true, true);
        assert_eq!(ticks(&mut jump), [false, true, true]);
    }

    #[test]
    fn the_press_that_closes_a_menu_is_not_a_jump() {
        let mut jump = Latch::default();
        jump.see(true, true);
        jump.clear(true);
        jump.see(true, false);
        assert_eq!(ticks(&mut jump), [false; 3]);
        jump.see(true, true);
        assert_eq!(ticks(&mut jump), [true; 3]);
    }
}
