//! Drops the second half of a double click or tap, when the first half has changed the screen.

use macroquad::prelude::Vec2;

/// The longest wait between the two halves, in seconds. It is Windows' default.
const DOUBLE_TIME: f32 = 0.5;
/// How far the second half may land from the first, in logical pixels: a fingertip.
const DOUBLE_REACH: f32 = 40.0;

/// Where the press that changed the screen was, and for how much longer it is guarded.
#[derive(Default)]
pub(super) struct ClickGuard(Option<(Vec2, f32)>);

impl ClickGuard {
    pub fn arm(&mut self, at: Vec2) {
        self.0 = Some((at, DOUBLE_TIME));
    }

    pub fn age(&mut self, seconds: f32) {
        self.0 = (self.0.map(|(at, left)| (at, left - seconds))).filter(|it| it.1 > 0.0);
    }

    pub fn is_armed(&self) -> bool {
        self.0.is_some()
    }

    pub fn drops(&self, press: Vec2) -> bool {
        (self.0).is_some_and(|(at, _)| at.distance(press) < DOUBLE_REACH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quick_press_in_the_same_place_is_dropped() {
        let (mut guard, button) = (ClickGuard::default(), Vec2::splat(300.0));
        guard.arm(button);
        guard.age(0.3);
        assert!(guard.drops(button + 8.0) && !guard.drops(button + 64.0));
        guard.age(0.3);
        assert!(!guard.drops(button));
    }
}
