//! The interface's colours and corners, as a game's `[look]` has them.

use std::ops::Deref;

use macroquad::prelude::{Color, Rect, Vec2};

use super::paint;
use crate::project::look::{Look, Palette};

#[derive(Clone, Copy)]
pub(crate) struct Theme {
    palette: Palette<Color>,
    pub is_round: bool,
}

impl Deref for Theme {
    type Target = Palette<Color>;

    fn deref(&self) -> &Self::Target {
        &self.palette
    }
}

impl Theme {
    pub fn of(look: &Look) -> Self {
        Self {
            palette: look.palette().map(|it| Color::from_hex(it.0)),
            is_round: look.is_round(),
        }
    }

    /// The radius of a corner that would have this one if it were round.
    pub fn corner(&self, radius: f32) -> f32 {
        if self.is_round { radius } else { 0.0 }
    }

    /// A disc, or a square where corners are not round. In logical pixels.
    pub fn knob(&self, centre: Vec2, radius: f32, colour: Color) {
        let (corner, side) = (centre - radius, 2.0 * radius);
        let square = Rect::new(corner.x, corner.y, side, side);
        paint::panel(square, self.corner(radius), colour);
    }
}
