//! Which keys work which controls.

use std::collections::BTreeMap;

use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};

use crate::project::words::{Word, Words};

/// Something that the player can bind keys to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Control {
    Left,
    Right,
    Up,
    Down,
    Jump,
    /// Dash or sprint.
    Action,
    Attack,
    /// Back to the last checkpoint.
    Retry,
    /// Back to the start of the level.
    Restart,
}

impl Control {
    pub const ALL: [Self; 9] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Action,
        Self::Attack,
        Self::Retry,
        Self::Restart,
    ];

    /// Whether the game acts on its press, and not only on its being held.
    pub fn is_pressed_anew(self) -> bool {
        matches!(self, Self::Jump | Self::Action | Self::Attack)
    }

    /// Its name in the settings.
    pub fn word(self) -> Word {
        match self {
            Self::Left => Word::Left,
            Self::Right => Word::Right,
            Self::Up => Word::Up,
            Self::Down => Word::Down,
            Self::Jump => Word::Jump,
            Self::Action => Word::Action,
            Self::Attack => Word::Attack,
            Self::Retry => Word::Retry,
            Self::Restart => Word::Restart,
        }
    }

    fn default_keys(self) -> [Option<KeyCode>; 2] {
        match self {
            Self::Left => [Some(KeyCode::Left), Some(KeyCode::A)],
            Self::Right => [Some(KeyCode::Right), Some(KeyCode::D)],
            Self::Up => [Some(KeyCode::Up), Some(KeyCode::W)],
            Self::Down => [Some(KeyCode::Down), Some(KeyCode::S)],
            Self::Jump => [Some(KeyCode::Space), Some(KeyCode::Z)],
            Self::Action => [Some(KeyCode::X), Some(KeyCode::LeftShift)],
            Self::Attack => [Some(KeyCode::C), Some(KeyCode::K)],
            Self::Retry => [Some(KeyCode::R), None],
            Self::Restart => [Some(KeyCode::Backspace), None],
        }
    }
}

/// The keys that can be bound. Escape, Enter and the F keys are left out, so that the menus work
/// whatever the bindings are. A lab tool gives up its key to a control.
#[rustfmt::skip]
const BINDABLE: &[KeyCode] = {
    use KeyCode::*;
    &[
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
        KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd,
        Left, Right, Up, Down, Space, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
        Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, Backslash,
        RightBracket, GraveAccent, World1, World2,
        LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt,
    ]
};

/// Each control's keys by name, as they are saved.
type Names = BTreeMap<Control, Vec<String>>;

/// One or two keys for each control. No key works two controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Names", into = "Names")]
pub(crate) struct Bindings([[Option<KeyCode>; 2]; Control::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(Control::ALL.map(Control::default_keys))
    }
}

impl Bindings {
    pub fn slots(&self, control: Control) -> [Option<KeyCode>; 2] {
        self.0[control as usize]
    }

    pub fn keys(&self, control: Control) -> impl Iterator<Item = KeyCode> {
        self.slots(control).into_iter().flatten()
    }

    pub fn control_of(&self, key: KeyCode) -> Option<Control> {
        let has_key = |control: &Control| self.slots(*control).contains(&Some(key));
        Control::ALL.into_iter().find(has_key)
    }

    /// Binds the key if it can be bound. Whatever had it gets this slot's old key in exchange.
    pub fn bind(&mut self, control: Control, slot: usize, key: KeyCode) -> bool {
        if !BINDABLE.contains(&key) {
            return false;
        }
        // Taking another control's only key must swap the two keys. An empty slot has no key to
        // give, so this control's filled slot is changed instead.
        let is_only_key = (self.control_of(key)).is_some_and(|other| self.keys(other).count() == 1);
        let is_empty = self.slots(control)[slot].is_none();
        let slot = if is_only_key && is_empty {
            1 - slot
        } else {
            slot
        };
        let old = self.slots(control)[slot];
        let mut slots = self.0.iter_mut().flatten();
        if let Some(other) = slots.find(|other| **other == Some(key)) {
            *other = old;
        }
        self.0[control as usize][slot] = Some(key);
        true
    }
}

/// A key's name on a US keyboard.
pub(super) fn key_label(key: KeyCode, words: &Words) -> String {
    use KeyCode::*;
    let word = |word| words[word].to_owned();
    let placed = |place, name: &str| words.with(place, &[&name]);
    #[rustfmt::skip]
    let signs = [
        (Left, '←'), (Right, '→'), (Up, '↑'), (Down, '↓'), (Comma, ','), (Period, '.'),
        (Apostrophe, '\''), (Minus, '-'), (Slash, '/'), (Semicolon, ';'), (Equal, '='),
        (LeftBracket, '['), (RightBracket, ']'), (Backslash, '\\'), (GraveAccent, '`'),
        (World1, '<'), (World2, '§'), (KpDecimal, '.'), (KpDivide, '/'), (KpMultiply, '*'),
        (KpSubtract, '-'), (KpAdd, '+'),
    ];
    // Any other is a letter or a digit, in which its name ends.
    let sign = signs.into_iter().find(|it| it.0 == key).map(|it| it.1);
    let sign = String::from_iter(sign.or(key_name(key).pop()));
    match key {
        Space => word(Word::KeySpace),
        Tab => word(Word::KeyTab),
        Backspace => word(Word::KeyBackspace),
        Insert => word(Word::KeyInsert),
        Delete => word(Word::KeyDelete),
        Home => word(Word::KeyHome),
        End => word(Word::KeyEnd),
        PageUp => word(Word::KeyPageUp),
        PageDown => word(Word::KeyPageDown),
        LeftShift => placed(Word::KeyOnLeft, &words[Word::KeyShift]),
        LeftControl => placed(Word::KeyOnLeft, &words[Word::KeyCtrl]),
        LeftAlt => placed(Word::KeyOnLeft, &words[Word::KeyAlt]),
        RightShift => placed(Word::KeyOnRight, &words[Word::KeyShift]),
        RightControl => placed(Word::KeyOnRight, &words[Word::KeyCtrl]),
        RightAlt => placed(Word::KeyOnRight, &words[Word::KeyAlt]),
        Kp0 | Kp1 | Kp2 | Kp3 | Kp4 | Kp5 | Kp6 | Kp7 | Kp8 | Kp9 | KpDecimal | KpDivide
        | KpMultiply | KpSubtract | KpAdd => placed(Word::KeyOnKeypad, &sign),
        _ if BINDABLE.contains(&key) => sign,
        _ => key_name(key),
    }
}

fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}

impl From<Bindings> for Names {
    fn from(bindings: Bindings) -> Self {
        let names = |control| (control, bindings.keys(control).map(key_name).collect());
        Control::ALL.map(names).into()
    }
}

impl TryFrom<Names> for Bindings {
    type Error = String;

    fn try_from(names: Names) -> Result<Self, String> {
        let mut bindings = Self(Default::default());
        for (&control, names) in &names {
            if names.len() > 2 {
                return Err(format!("{control:?} has more than two keys"));
            }
            for (slot, name) in names.iter().enumerate() {
                let is_named = |key: &&KeyCode| key_name(**key).eq_ignore_ascii_case(name.trim());
                let key = *(BINDABLE.iter().find(is_named))
                    .ok_or_else(|| format!("\"{name}\" is not a key that can be bound"))?;
                if bindings.control_of(key).is_some() {
                    return Err(format!("\"{name}\" is bound twice"));
                }
                bindings.0[control as usize][slot] = Some(key);
            }
        }
        // A control that has no key gets those of its defaults that are free, or else any free key.
        let has_none = |bindings: &Self, control| bindings.keys(control).next().is_none();
        for control in Control::ALL {
            if has_none(&bindings, control) {
                let is_free = |key: &KeyCode| bindings.control_of(*key).is_none();
                bindings.0[control as usize] =
                    control.default_keys().map(|key| key.filter(is_free));
            }
        }
        for control in Control::ALL {
            if has_none(&bindings, control) {
                let mut keys = BINDABLE.iter().copied();
                bindings.0[control as usize][0] =
                    keys.find(|key| bindings.control_of(*key).is_none());
            }
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_key_in_use_swaps_the_two() {
        let mut bindings = Bindings::default();
        assert!(bindings.bind(Control::Jump, 0, KeyCode::W));
        assert_eq!(bindings.control_of(KeyCode::W), Some(Control::Jump));
        assert_eq!(bindings.control_of(KeyCode::Space), Some(Control::Up));
    }

    #[test]
    fn every_key_has_a_label_of_its_own() {
        let labels = BINDABLE
            .iter()
            .map(|key| key_label(*key, &Words::default()));
        assert_eq!(
            std::collections::BTreeSet::from_iter(labels).len(),
            BINDABLE.len()
        );
    }

    #[test]
    fn the_menus_keep_their_keys() {
        let mut bindings = Bindings::default();
        for key in [KeyCode::Escape, KeyCode::Enter, KeyCode::F11] {
            assert!(!bindings.bind(Control::Jump, 0, key));
        }
        assert_eq!(bindings, Bindings::default());
    }

    #[test]
    fn controls_that_a_file_leaves_out_keep_the_default_keys_that_are_free() {
        let bindings: Bindings = toml::from_str("jump = [' w', 'LEFTSHIFT']").unwrap();
        let keys = |control| bindings.keys(control).collect::<Vec<_>>();
        assert_eq!(keys(Control::Jump), [KeyCode::W, KeyCode::LeftShift]);
        assert_eq!(keys(Control::Up), [KeyCode::Up]);
        assert_eq!(keys(Control::Left), [KeyCode::Left, KeyCode::A]);
    }

    #[test]
    fn keys_that_were_saved_before_there_was_an_attack_keep_their_controls() {
        for (jump, attack) in [
            ("Space", vec![KeyCode::C, KeyCode::K]),
            ("C", vec![KeyCode::K]),
            ("C', 'K", vec![KeyCode::B]),
        ] {
            let bindings: Bindings = toml::from_str(&format!("jump = ['{jump}']")).unwrap();
            assert_eq!(Vec::from_iter(bindings.keys(Control::Attack)), attack);
            assert_eq!(Names::from(bindings)[&Control::Jump].join("', '"), jump);
        }
    }

    fn is_complete(bindings: &Bindings) -> bool {
        let works = |control| bindings.keys(control).map(|key| bindings.control_of(key));
        (Control::ALL.into_iter())
            .all(|it| works(it).next().is_some() && works(it).all(|of| of == Some(it)))
    }

    #[test]
    fn no_rebinding_leaves_a_control_without_a_key() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut bindings = Bindings::default();
            for _ in 0..6 {
                let [control, other] = [(); 2].map(|()| random.choice(Control::ALL).unwrap());
                let key = bindings.slots(other)[random.usize(..2)].unwrap_or(KeyCode::K);
                bindings.bind(control, random.usize(..2), key);
                assert_eq!(bindings.control_of(key), Some(control));
                assert!(is_complete(&bindings), "{bindings:?}");
            }
        }
    }

    #[test]
    fn a_control_that_was_saved_without_a_key_gets_one() {
        for text in [
            "retry = []",
            "retry = []\nrestart = ['Backspace', 'R']",
            "jump = ['R']",
        ] {
            assert!(is_complete(&toml::from_str(text).unwrap()), "{text}");
        }
    }
}
