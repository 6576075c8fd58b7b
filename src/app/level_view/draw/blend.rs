//! Blend modes: by the graphics card's own blending where that can, or else from a copy of the screen.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};

use crate::map::Blend;

/// How the card lays a colour that has been multiplied by its alpha on an opaque screen.
/// `None` for a mode that `canvas.frag` must work out from a copy of the screen.
pub(super) fn state(blend: Blend) -> Option<BlendState> {
    use BlendFactor::{One, OneMinusValue, Value};
    use BlendValue::{DestinationColor, SourceAlpha, SourceColor};
    let (source, screen) = match blend {
        Blend::Normal => (One, OneMinusValue(SourceAlpha)),
        Blend::Add => (One, One),
        Blend::Multiply => (Value(DestinationColor), OneMinusValue(SourceAlpha)),
        Blend::Screen => (One, OneMinusValue(SourceColor)),
        Blend::Exclusion => (OneMinusValue(DestinationColor), OneMinusValue(SourceColor)),
        _ => return None,
    };
    Some(BlendState::new(Equation::Add, source, screen))
}
