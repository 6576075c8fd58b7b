//! The small pictures in the HUD and the menus.

use macroquad::prelude::{Color, DrawTextureParams, Texture2D, Vec2, WHITE, draw_texture_ex, vec2};

use super::MenuCanvas;
use crate::app::paint::{self, AMBER, CREAM, GOLD, POPPY};
use crate::app::surface;

impl MenuCanvas {
    fn icon(&self, centre: Vec2, radius: f32, picture: &Texture2D) {
        let (dpi, is_coarse) = (surface::current().density, surface::current().is_coarse);
        let fit = 2.0 * radius * self.scale * dpi / picture.size().max_element();
        // Enlarged by a whole number, pixel art keeps its pixels even.
        let size = picture.size()
            * match fit {
                1.5.. => fit.round(),
                _ if is_coarse => 1.0 / (0.8 / fit).round().max(1.0),
                _ => fit,
            };
        let corner = (self.place(centre) * dpi - size / 2.0).round() / dpi;
        let params = DrawTextureParams {
            dest_size: Some(size / dpi),
            ..DrawTextureParams::default()
        };
        draw_texture_ex(picture, corner.x, corner.y, self.tint(WHITE), params);
    }

    /// A key, by its own picture if it has one.
    pub fn key(&self, centre: Vec2, radius: f32, picture: Option<&Texture2D>) {
        if let Some(picture) = picture {
            return self.icon(centre, radius, picture);
        }
        let at = |x, y| centre + vec2(x, y) * radius;
        self.stroke(at(-0.4, 0.0), at(0.85, 0.0), radius * 0.3, GOLD);
        for x in [0.42, 0.85] {
            self.stroke(at(x, 0.0), at(x, 0.42), radius * 0.26, GOLD);
        }
        self.disc(at(-0.5, 0.0), radius * 0.5, GOLD);
        self.disc(at(-0.5, 0.0), radius * 0.2, self.theme.deep);
    }

    /// A gain, by its pickup's own picture if that has one.
    pub fn gem(&self, centre: Vec2, radius: f32, picture: Option<&Texture2D>, colour: Color) {
        if let Some(picture) = picture {
            return self.icon(centre, radius, picture);
        }
        self.diamond(centre, radius, colour);
        self.diamond(centre - vec2(0.0, radius * 0.4), radius * 0.36, CREAM);
    }

    pub fn heart(&self, centre: Vec2, radius: f32, colour: Color) {
        self.diamond(centre + vec2(0.0, radius * 0.14), radius * 0.82, colour);
        for x in [-0.43, 0.43] {
            self.disc(centre + vec2(x, -0.29) * radius, radius * 0.57, colour);
        }
    }

    fn diamond(&self, centre: Vec2, radius: f32, colour: Color) {
        let tip = Vec2::Y * radius * self.scale;
        paint::polygon(self.place(centre), tip, 4, self.tint(colour));
    }

    pub fn coin(&self, centre: Vec2, radius: f32) {
        if let Some(picture) = &self.coin {
            return self.icon(centre, radius, picture);
        }
        self.disc(centre, radius, AMBER);
        self.disc(centre - radius * 0.07, radius * 0.86, GOLD);
        let notch = vec2(0.0, radius * 0.32);
        self.stroke(centre - notch, centre + notch, radius * 0.3, AMBER);
    }

    pub fn clock(&self, centre: Vec2, radius: f32) {
        self.bar(centre, centre, 2.0 * radius, self.theme.text);
        for hand in [vec2(0.0, -0.55), vec2(0.38, 0.22)] {
            self.stroke(
                centre,
                centre + hand * radius,
                radius * 0.22,
                self.theme.deep,
            );
        }
    }

    /// A medal on its ribbon. Together they are `2 * radius` high.
    pub fn medal(&self, centre: Vec2, radius: f32, [face, rim]: [Color; 2]) {
        let at = |x, y| centre + vec2(x, y) * radius;
        for x in [-0.4, 0.4] {
            self.stroke(at(x, -0.8), at(0.0, 0.0), radius * 0.42, POPPY);
        }
        self.disc(at(0.0, 0.3), radius * 0.7, rim);
        self.disc(at(0.0, 0.3), radius * 0.5, face);
    }

    pub fn skull(&self, centre: Vec2, radius: f32) {
        let at = |x, y| centre + vec2(x, y) * radius;
        self.stroke(
            at(-0.12, -0.15),
            at(0.12, -0.15),
            radius * 1.65,
            self.theme.faint,
        );
        for x in [-0.36, 0.0, 0.36] {
            self.stroke(at(x, 0.4), at(x, 0.84), radius * 0.3, self.theme.faint);
        }
        for x in [-0.38, 0.38] {
            self.disc(at(x, -0.05), radius * 0.25, self.theme.deep);
        }
    }
}
