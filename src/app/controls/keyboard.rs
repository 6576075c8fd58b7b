//! Which keys are down, leaving out those that are meant for the system or the browser.

use macroquad::input::KeyCode;
use macroquad::miniquad::KeyMods;

/// Which of Ctrl, Alt and Cmd are meant. Shift makes no shortcut, so it is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub logo: bool,
}

impl Modifiers {
    /// Those among these keys.
    pub fn among(has: impl Fn(KeyCode) -> bool) -> Self {
        Self {
            ctrl: has(KeyCode::LeftControl) || has(KeyCode::RightControl),
            alt: has(KeyCode::LeftAlt) || has(KeyCode::RightAlt),
            logo: has(KeyCode::LeftSuper) || has(KeyCode::RightSuper),
        }
    }

    fn without(self, other: Self) -> Self {
        Self {
            ctrl: self.ctrl && !other.ctrl,
            alt: self.alt && !other.alt,
            logo: self.logo && !other.logo,
        }
    }
}

/// The keys that went down during a frame, in their order, and those that are down at its end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    pub pressed: Vec<KeyCode>,
    pub held: Vec<KeyCode>,
}

/// Each key is kept with the modifiers that were held when it went down.
#[derive(Default)]
pub(super) struct Keyboard {
    pressed: Vec<(KeyCode, Modifiers)>,
    held: Vec<(KeyCode, Modifiers)>,
}

impl Keyboard {
    pub fn begin_frame(&mut self) {
        self.pressed.clear();
    }

    pub fn press(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        let KeyMods {
            ctrl, alt, logo, ..
        } = mods;
        // Some systems count a modifier as held during its own press.
        let with = Modifiers { ctrl, alt, logo }.without(Modifiers::among(|it| it == key));
        // On X11 miniquad calls the next press a repeat if it missed the release, as after Alt+Tab.
        if !repeat || !self.held.iter().any(|held| held.0 == key) {
            self.release(|it| it == key);
            self.pressed.push((key, with));
            self.held.push((key, with));
        }
    }

    pub fn release(&mut self, is_up: impl Fn(KeyCode) -> bool) {
        self.held.retain(|held| !is_up(held.0));
    }

    /// The keys that are `wanted`, and were pressed with no modifier but those `allowed`.
    pub fn keys(&self, allowed: Modifiers, wanted: impl Fn(KeyCode) -> bool) -> Keys {
        let pick = |keys: &[(KeyCode, Modifiers)]| {
            let plain = keys
                .iter()
                .filter(|it| it.1.without(allowed) == Modifiers::default());
            plain.map(|it| it.0).filter(|key| wanted(*key)).collect()
        };
        Keys {
            pressed: pick(&self.pressed),
            held: pick(&self.held),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mods(ctrl: bool, alt: bool, logo: bool) -> KeyMods {
        let shift = true;
        KeyMods {
            shift,
            ctrl,
            alt,
            logo,
        }
    }

    #[test]
    fn a_shortcut_is_not_ours_unless_its_modifier_works_a_control() {
        let mut keyboard = Keyboard::default();
        keyboard.press(KeyCode::LeftControl, mods(true, false, false), false);
        keyboard.press(KeyCode::R, mods(true, false, false), false);
        keyboard.press(KeyCode::Tab, mods(false, true, false), false);
        keyboard.press(KeyCode::M, mods(false, false, true), false);
        keyboard.press(KeyCode::A, mods(false, false, false), false);
        let keys = keyboard.keys(Modifiers::default(), |_| true);
        assert_eq!(keys.pressed, [KeyCode::LeftControl, KeyCode::A]);
        assert_eq!(keys.held, keys.pressed);

        let bound = Modifiers::among(|key| key == KeyCode::LeftControl);
        let keys = keyboard.keys(bound, |_| true);
        assert_eq!(keys.held, [KeyCode::LeftControl, KeyCode::R, KeyCode::A]);
    }

    #[test]
    fn a_key_that_was_let_go_in_another_window_can_be_pressed_again() {
        let mut keyboard = Keyboard::default();
        let press = |keyboard: &mut Keyboard, repeat| {
            keyboard.begin_frame();
            keyboard.press(KeyCode::Space, KeyMods::default(), repeat);
            keyboard.keys(Modifiers::default(), |_| true).pressed.len()
        };
        assert_eq!([false, true].map(|it| press(&mut keyboard, it)), [1, 0]);
        keyboard.release(|_| true);
        assert_eq!([true, true].map(|it| press(&mut keyboard, it)), [1, 0]);
    }
}
