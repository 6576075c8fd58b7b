//! Names the controls in use in a text: `{jump}` becomes a key, a pad's button or a thumb.

use macroquad::input::KeyCode;

use super::bindings::{Bindings, Control};

/// What was touched last, so that hints can name its buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keyboard,
    Gamepad,
    Touch,
}

pub(crate) struct Prompts<'a> {
    pub(super) device: Device,
    pub(super) bindings: &'a Bindings,
    pub(super) key_label: Box<dyn Fn(KeyCode) -> String + 'a>,
}

impl Prompts<'_> {
    /// The text with each placeholder filled in. Any other braces are left as they are.
    pub fn fill(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named =
                (piece.split_once('}')).and_then(|(word, rest)| Some((self.name(word)?, rest)));
            let Some((mut name, rest)) = named else {
                filled.extend(["{", piece]);
                continue;
            };
            let before = filled.trim_end_matches(' ').chars().last();
            if before.is_none_or(|it| ".!?\n".contains(it))
                && let Some(initial) = name.get_mut(..1)
            {
                initial.make_ascii_uppercase();
            }
            filled.extend([&name, rest]);
        }
        filled
    }

    fn name(&self, word: &str) -> Option<String> {
        let key = |control| self.bindings.keys(control).next().map(&self.key_label);
        let swap_row = "“Swap physics” in the pause menu";
        let (key, pad, touch) = match word {
            "run" => {
                let both = format!("{} and {}", key(Control::Left)?, key(Control::Right)?);
                (both, "the left stick", "your left thumb")
            }
            "left" => (key(Control::Left)?, "left", "left"),
            "right" => (key(Control::Right)?, "right", "right"),
            "up" => (key(Control::Up)?, "up", "up"),
            "down" => (key(Control::Down)?, "down", "down"),
            "jump" => (key(Control::Jump)?, "the bottom button", "your right thumb"),
            "action" => (key(Control::Action)?, "the left button", "the » button"),
            "attack" => (key(Control::Attack)?, "the right button", "the star button"),
            "retry" => (
                key(Control::Retry)?,
                "the top button",
                "“Last checkpoint” in the pause menu",
            ),
            "restart" => (
                key(Control::Restart)?,
                "Select",
                "“Restart level” in the pause menu",
            ),
            "pause" => ("Esc".to_owned(), "Start", "the top left button"),
            "swap" => {
                let is_free = self.bindings.control_of(KeyCode::Tab).is_none();
                (
                    if is_free { "Tab" } else { swap_row }.to_owned(),
                    swap_row,
                    swap_row,
                )
            }
            _ => return None,
        };
        Some(match self.device {
            Device::Keyboard => key,
            Device::Gamepad => pad.to_owned(),
            Device::Touch => touch.to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::app::controls::bindings::key_label;
    use crate::bundle;

    const DEVICES: [Device; 3] = [Device::Keyboard, Device::Gamepad, Device::Touch];

    fn filled(text: &str, device: Device) -> String {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Jump, 0, KeyCode::K);
        let prompts = Prompts {
            device,
            bindings: &bindings,
            key_label: Box::new(key_label),
        };
        prompts.fill(text)
    }

    #[test]
    fn a_sign_names_the_rebound_key_the_pads_button_or_the_thumb() {
        assert_eq!(
            DEVICES.map(|device| filled("{run} runs. {jump} jumps, so hold {jump}.", device)),
            [
                "← and → runs. K jumps, so hold K.",
                "The left stick runs. The bottom button jumps, so hold the bottom button.",
                "Your left thumb runs. Your right thumb jumps, so hold your right thumb.",
            ]
        );
    }

    #[test]
    fn a_sign_names_the_attack() {
        let names = DEVICES.map(|device| filled("{attack}", device));
        assert_eq!(names, ["C", "The right button", "The star button"]);
    }

    #[test]
    fn plain_text_and_other_braces_show_unchanged() {
        for text in [
            "Space jumps.",
            "",
            "{",
            "}{",
            "{{é}} {fly} {jump",
            "a {Jump} {}",
        ] {
            assert_eq!(filled(text, Device::Touch), text);
        }
    }

    #[test]
    fn no_built_in_sign_names_a_key_on_a_phone_or_shows_a_placeholder() {
        let demo = bundle::MAPS
            .files()
            .map(|file| Path::new("maps").join(file.path()));
        let others = ["maps/lab/lab.tmx", "assets/starter/level.tmx"].map(Into::into);
        for map in demo
            .filter(|it| it.extension().is_some_and(|it| it == "tmx"))
            .chain(others)
        {
            for sign in bundle::level(&map).unwrap().things.originals() {
                let text = filled(&sign.text, Device::Touch);
                let keys = ["Space", "R ", "Tab", "arrow", " key", "{"];
                assert!(!keys.iter().any(|key| text.contains(key)), "{text}");
            }
        }
    }
}
