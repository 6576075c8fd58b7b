//! The colour of a backend's trail, plot and name.

use macroquad::color::Color;

use crate::app::paint::{AQUA, GOLD, ROSE};
use crate::game::Backend;

pub(super) fn colour_of(backend: Backend) -> Color {
    match backend {
        Backend::Engine => GOLD,
        Backend::Stepper => AQUA,
        Backend::Tutorial => ROSE,
    }
}
