//! Draws the interface in units that scale with the window.

use macroquad::prelude::{
    Color, DrawTextureParams, Rect, Texture2D, Vec2, WHITE, draw_texture_ex, screen_height,
    screen_width, vec2,
};

use crate::app::paint::{self, AMBER, CREAM, GOLD, INK, MIST, NIGHT, POPPY};
use crate::app::surface;
use crate::app::text::{Font, Style};

/// Every screen fits in this many units, so that a phone shows it whichever way it is held.
const SMALLEST: Vec2 = vec2(600.0, 570.0);
/// The height of a desktop window, in units.
const ROOMY: f32 = 720.0;
/// A line that is too long is shrunk to no less than this share of its size.
const MOST_SHRUNK: f32 = 0.62;

#[derive(Clone)]
pub(crate) struct MenuCanvas {
    font: Font,
    /// The game's own coin, if it has a picture.
    coin: Option<Texture2D>,
    /// Logical pixels in a unit.
    pub scale: f32,
    /// The window, in units.
    pub size: Vec2,
    /// What is drawn is this opaque, and moved down by `drop`, while a screen arrives.
    pub opacity: f32,
    pub drop: f32,
}

impl MenuCanvas {
    pub fn new(font: &Font, coin: Option<Texture2D>) -> Self {
        let size = Self::window();
        Self {
            font: font.clone(),
            coin,
            scale: screen_width().max(1.0) / size.x,
            size,
            opacity: 1.0,
            drop: 0.0,
        }
    }

    /// The window's size, in units.
    pub fn window() -> Vec2 {
        let window = vec2(screen_width(), screen_height()).max(Vec2::ONE);
        match surface::current().is_coarse {
            // Large pixels need all the room that there is.
            true => window / (window / SMALLEST).min_element(),
            false => Self::units_in(window),
        }
    }

    /// The size in units of a window of this many logical pixels.
    pub fn units_in(window: Vec2) -> Vec2 {
        let height = (window.y * 1.2).clamp(SMALLEST.y, ROOMY);
        window / (window.x / SMALLEST.x).min(window.y / height)
    }

    fn place(&self, at: Vec2) -> Vec2 {
        (at + vec2(0.0, self.drop)) * self.scale
    }

    /// Where a rectangle lies in logical pixels.
    pub fn place_rect(&self, rect: Rect) -> Rect {
        let (corner, size) = (self.place(rect.point()), rect.size() * self.scale);
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    fn tint(&self, colour: Color) -> Color {
        colour.with_alpha(colour.a * self.opacity)
    }

    /// A rectangle in the middle of the window.
    pub fn centred(&self, width: f32, height: f32) -> Rect {
        let corner = (self.size - vec2(width, height)) / 2.0;
        Rect::new(corner.x, corner.y, width, height)
    }

    pub fn panel(&self, rect: Rect, radius: f32, colour: Color) {
        paint::panel(
            self.place_rect(rect),
            radius * self.scale,
            self.tint(colour),
        );
    }

    pub fn picture(&self, rect: Rect, radius: f32, picture: &Texture2D) {
        let rect = self.place_rect(rect);
        paint::picture(rect, radius * self.scale, picture, self.opacity);
    }

    pub fn disc(&self, centre: Vec2, radius: f32, colour: Color) {
        self.stroke(centre, centre, 2.0 * radius, colour);
    }

    pub fn stroke(&self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let (from, to) = (self.place(from), self.place(to));
        paint::stroke(from, to, width * self.scale, self.tint(colour));
    }

    pub fn text(&self, line: &str, at: Vec2, style: Style) {
        self.lifted_text(line, at, style, |_| 0.0);
    }

    /// Text with each letter raised by some font sizes, by its place in the order of reading.
    pub fn lifted_text(&self, line: &str, at: Vec2, mut style: Style, lift: impl Fn(usize) -> f32) {
        style.size *= self.scale;
        (self.font).draw_lifted(line, self.place(at), style.faded(self.opacity), lift);
    }

    /// Shrinks the line if it would be wider than `width`. One that would become too small to read
    /// loses its end.
    pub fn text_within(&self, line: &str, at: Vec2, width: f32, mut style: Style) {
        let fits = |line: &str, style| self.measure(line, style) <= width * 1.001;
        let share = (width / self.measure(line, style)).clamp(MOST_SHRUNK, 1.0);
        // On a grid, a size may be rounded up.
        if let Some(style) =
            ([share, MOST_SHRUNK].into_iter().map(|it| style.scaled(it))).find(|it| fits(line, *it))
        {
            return self.text(line, at, style);
        }
        style.size *= MOST_SHRUNK;
        let lines = self.wrap(line, style.size, width - self.measure("…", style));
        let start = format!("{}…", lines.first().map_or("", String::as_str));
        style.size *= (width / self.measure(&start, style)).min(1.0);
        self.text(&start, at, style);
    }

    pub fn measure(&self, line: &str, style: Style) -> f32 {
        self.font.measure(line, style.scaled(self.scale)) / self.scale
    }

    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        self.font.wrap(text, size * self.scale, width * self.scale)
    }

    /// A dialogue's background, with its heading.
    pub fn sheet(&self, rect: Rect, heading: &str) {
        self.panel(rect.offset(vec2(0.0, 8.0)), 32.0, INK);
        self.panel(rect, 32.0, NIGHT);
        let style = Style::new(42.0, CREAM).bold().centred();
        let at = vec2(rect.center().x, rect.y + 48.0);
        self.text_within(heading, at, rect.w - 64.0, style);
    }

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
        self.disc(at(-0.5, 0.0), radius * 0.2, INK);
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
        self.disc(centre, radius, CREAM);
        for hand in [vec2(0.0, -0.55), vec2(0.38, 0.22)] {
            self.stroke(centre, centre + hand * radius, radius * 0.22, INK);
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
        self.stroke(at(-0.12, -0.15), at(0.12, -0.15), radius * 1.65, MIST);
        for x in [-0.36, 0.0, 0.36] {
            self.stroke(at(x, 0.4), at(x, 0.84), radius * 0.3, MIST);
        }
        for x in [-0.38, 0.38] {
            self.disc(at(x, -0.05), radius * 0.25, INK);
        }
    }
}

/// The rectangle with `margin` added on every side.
pub(crate) fn grown(rect: Rect, margin: f32) -> Rect {
    let (corner, size) = (rect.point() - margin, rect.size() + 2.0 * margin);
    Rect::new(corner.x, corner.y, size.x, size.y)
}
