//! Names the controls in use in a text: `{jump}` becomes a key, a pad's button or a thumb.

use macroquad::input::KeyCode;

use super::bindings::{Bindings, Control};
use super::pad_bindings::PadBindings;
use crate::project::words::{self, Word, Words};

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
    pub(super) pad: PadBindings,
    pub(super) words: &'a Words,
    pub(super) key_label: Box<dyn Fn(KeyCode) -> String + 'a>,
}

impl Prompts<'_> {
    /// The text with each placeholder filled in. Any other braces are left as they are.
    pub fn fill(&self, text: &str) -> String {
        words::fill(text, |placeholder, before| {
            let (name, last) = (
                self.name(placeholder)?,
                before.trim_end_matches(' ').chars().last(),
            );
            Some(match last.is_none_or(|it| ".!?\n".contains(it)) {
                true => capitalised(&name),
                false => name,
            })
        })
    }

    fn name(&self, placeholder: &str) -> Option<String> {
        let word = |word| self.words[word].to_owned();
        let key = |control| self.bindings.keys(control).next().map(&self.key_label);
        let row = |label| self.words.with(Word::InPauseMenu, &[&&self.words[label]]);
        let way = |control, way| Some([key(control)?, word(way), word(way)]);
        let button =
            |control, touch| Some([key(control)?, word(self.pad.button(control)?.word()), touch]);
        let [key, pad, touch] = match placeholder {
            "run" => {
                let both = (self.words).with(
                    Word::KeyPair,
                    &[&key(Control::Left)?, &key(Control::Right)?],
                );
                [both, word(Word::PadStick), word(Word::TouchRun)]
            }
            "left" => way(Control::Left, Word::WayLeft)?,
            "right" => way(Control::Right, Word::WayRight)?,
            "up" => way(Control::Up, Word::WayUp)?,
            "down" => way(Control::Down, Word::WayDown)?,
            "jump" => button(Control::Jump, word(Word::TouchJump))?,
            "action" => button(Control::Action, word(Word::TouchAction))?,
            "attack" => button(Control::Attack, word(Word::TouchAttack))?,
            "retry" => button(Control::Retry, row(Word::Retry))?,
            "restart" => button(Control::Restart, row(Word::Restart))?,
            "pause" => [Word::KeyEscape, Word::PadStart, Word::TouchPause].map(word),
            "swap" => {
                let row = row(Word::SwapPhysics);
                let is_free = self.bindings.control_of(KeyCode::Tab).is_none();
                [
                    if is_free {
                        word(Word::KeyTab)
                    } else {
                        row.clone()
                    },
                    row.clone(),
                    row,
                ]
            }
            _ => return None,
        };
        Some(match self.device {
            Device::Keyboard => key,
            Device::Gamepad => pad,
            Device::Touch => touch,
        })
    }
}

pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::controls::bindings::key_label;
    use crate::app::controls::buttons::Button;
    use crate::bundle;

    const DEVICES: [Device; 3] = [Device::Keyboard, Device::Gamepad, Device::Touch];

    fn filled(text: &str, device: Device) -> String {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Jump, 0, KeyCode::K);
        let (mut pad, words) = (PadBindings::default(), Words::default());
        pad.bind(Control::Action, Button::RightBumper);
        let prompts = Prompts {
            device,
            bindings: &bindings,
            pad,
            words: &words,
            key_label: Box::new(|key| key_label(key, &words)),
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
    fn a_sign_names_the_attack_and_a_rebound_button() {
        assert_eq!(filled("{action}", Device::Gamepad), "The right bumper");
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
        let demo = bundle::files_of("maps", &bundle::MAPS).into_iter();
        for map in (demo.map(|it| it.0))
            .filter(|it| it.extension().is_some_and(|it| it == "tmx"))
            .chain(["assets/starter/level.tmx".into()])
        {
            for sign in bundle::level(&map).unwrap().things.originals() {
                let text = filled(&sign.text, Device::Touch);
                let keys = ["Space", "R ", "Tab", "arrow", " key", "{"];
                assert!(!keys.iter().any(|key| text.contains(key)), "{text}");
            }
        }
    }
}
