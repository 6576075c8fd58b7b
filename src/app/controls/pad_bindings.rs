//! Which of a gamepad's buttons work which controls.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bindings::Control;
use super::buttons::Button;

/// The controls that can be given another button. The stick and the direction pad always steer.
const CONTROLS: [Control; 5] = [
    Control::Jump,
    Control::Action,
    Control::Attack,
    Control::Retry,
    Control::Restart,
];

/// As they are saved.
type Names = BTreeMap<Control, Button>;

/// A button for each of [`CONTROLS`], and none for two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Names", into = "Names")]
pub(crate) struct PadBindings([Button; CONTROLS.len()]);

impl Default for PadBindings {
    fn default() -> Self {
        use Button::*;
        Self([South, West, East, North, Select])
    }
}

fn place(control: Control) -> Option<usize> {
    CONTROLS.iter().position(|it| *it == control)
}

impl PadBindings {
    /// `None` for a direction.
    pub fn button(&self, control: Control) -> Option<Button> {
        Some(self.0[place(control)?])
    }

    /// Binds the button if it can be bound. Whatever had it gets this control's old one in exchange.
    pub fn bind(&mut self, control: Control, button: Button) -> bool {
        use Button::*;
        let is_free = !matches!(button, Left | Right | Up | Down | Start);
        let Some(place) = place(control).filter(|_| is_free) else {
            return false;
        };
        match self.0.iter().position(|it| *it == button) {
            Some(other) => self.0.swap(place, other),
            None => self.0[place] = button,
        }
        true
    }
}

impl From<PadBindings> for Names {
    fn from(bindings: PadBindings) -> Self {
        let mut names = Self::new();
        names.extend(CONTROLS.into_iter().zip(bindings.0));
        names
    }
}

impl From<Names> for PadBindings {
    fn from(names: Names) -> Self {
        let mut bindings = Self::default();
        (names.into_iter()).for_each(|(control, button)| _ = bindings.bind(control, button));
        bindings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_rebinding_leaves_each_control_its_own_button_and_is_saved_as_it_is() {
        let (mut random, mut bindings) = (fastrand::Rng::with_seed(2), PadBindings::default());
        for _ in 0..1000 {
            let control = random.choice(Control::ALL).unwrap();
            let button = random.choice(Button::ALL).unwrap();
            let is_bound = bindings.bind(control, button);
            assert_eq!(bindings.button(control) == Some(button), is_bound);
            let works = |button| bindings.0.iter().filter(|it| **it == button).count();
            assert!(bindings.0.iter().all(|it| works(*it) == 1) && works(Button::Start) == 0);
            let saved = serde_json::to_string(&bindings).unwrap();
            assert_eq!(
                serde_json::from_str::<PadBindings>(&saved).unwrap(),
                bindings
            );
        }
    }
}
