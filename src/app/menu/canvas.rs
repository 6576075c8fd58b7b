//! Draws the interface in units that scale with the window.

use macroquad::prelude::{Color, Rect, Texture2D, Vec2, screen_height, screen_width, vec2};

use super::{BUTTON, Poster};
use crate::app::text::{Font, Style};
use crate::app::theme::Theme;
use crate::app::{paint, surface};
use crate::project::words::Words;

/// A large window has at least this many units across and down.
const ROOMY: Vec2 = vec2(600.0, 720.0);
/// Every screen fits in a square of this many units.
const SMALLEST: f32 = 360.0;
/// A row is at least this high, in logical pixels: what Apple and WCAG ask of a target for a finger.
const THUMB: f32 = 44.0;
/// On a grid, where text has a least size, that is at most this many units.
const LEAST_TEXT: f32 = 30.0;
/// A text that does not fit is shrunk by this factor at a time, down to this size in units.
const SHRINK: f32 = 0.92;
const MOST_SHRUNK: f32 = 14.0;

#[derive(Clone)]
pub(crate) struct MenuCanvas {
    font: Font,
    pub theme: Theme,
    pub words: Words,
    /// The game's own coin, if it has a picture.
    pub(super) coin: Option<Texture2D>,
    /// Logical pixels in a unit.
    pub scale: f32,
    /// The window, in units.
    pub size: Vec2,
    /// What is drawn is this opaque, and moved down by `drop`, while a screen arrives.
    pub opacity: f32,
    pub drop: f32,
}

impl MenuCanvas {
    pub fn new(font: &Font, theme: Theme, words: &Words, coin: Option<Texture2D>) -> Self {
        let window = vec2(screen_width(), screen_height()).max(Vec2::ONE);
        let size = Self::units_in(window, font.fitted(0.0));
        Self {
            font: font.clone(),
            theme,
            words: words.clone(),
            coin,
            scale: window.x / size.x,
            size,
            opacity: 1.0,
            drop: 0.0,
        }
    }

    /// A window's size in menu units. `window`, and `least_text`, the smallest text size, are in
    /// logical pixels.
    pub fn units_in(window: Vec2, least_text: f32) -> Vec2 {
        let wanted = (window / ROOMY)
            .min_element()
            .max(THUMB / BUTTON)
            .max(least_text / LEAST_TEXT);
        window / wanted.min(window.min_element() / SMALLEST)
    }

    pub(super) fn place(&self, at: Vec2) -> Vec2 {
        (at + vec2(0.0, self.drop)) * self.scale
    }

    /// Where a rectangle lies in logical pixels.
    pub fn place_rect(&self, rect: Rect) -> Rect {
        let (corner, size) = (self.place(rect.point()), rect.size() * self.scale);
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    pub(super) fn tint(&self, colour: Color) -> Color {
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
            self.theme.corner(radius) * self.scale,
            self.tint(colour),
        );
    }

    pub fn picture(&self, rect: Rect, radius: f32, picture: &Texture2D) {
        let rect = self.place_rect(rect);
        paint::picture(
            rect,
            self.theme.corner(radius) * self.scale,
            picture,
            self.opacity,
        );
    }

    /// A length as the nearest that is whole pixels of the grid, if there is one. A margin of that
    /// length is as wide on every side.
    pub fn whole(&self, length: f32) -> f32 {
        surface::current().snap(Vec2::splat(length * self.scale)).x / self.scale
    }

    /// On a grid it is twice the least size, since there is none between.
    pub fn heading(&self) -> Style {
        let twice = 2.0 * self.font.fitted(0.0) / self.scale;
        Style::new(twice.max(46.0), self.theme.text)
            .bold()
            .centred()
    }

    /// A panel that stands out: by its lower edge where corners are round, and else by a border.
    pub fn raised(&self, rect: Rect, radius: f32, colour: Color, edge: Color) {
        match self.theme.is_round {
            true => self.panel(rect.offset(vec2(0.0, radius / 4.5)), radius, edge),
            false => self.panel(grown(rect, self.whole(radius / 8.0)), radius, edge),
        }
        self.panel(rect, radius, colour);
    }

    /// A level line, whose ends are as the corners are.
    pub fn bar(&self, left: Vec2, right: Vec2, width: f32, colour: Color) {
        let line = Rect::new(left.x, left.y, right.x - left.x, 0.0);
        self.panel(grown(line, self.whole(width / 2.0)), width, colour);
    }

    /// All of a picture, as large as it fits in the middle of an area. It is enlarged by a whole
    /// number, so that its pixels stay even.
    pub fn poster(&self, poster: &Poster, area: Rect) {
        let (area, density) = (self.place_rect(area), surface::current().density);
        let fit = (area.size() * density / poster.size()).min_element();
        let zoom = if fit < 1.0 {
            fit.max(0.001)
        } else {
            fit.floor()
        };
        let corner = (area.center() * density - poster.size() * zoom / 2.0).round() / density;
        let size = poster.size() * zoom / density;
        let rect = Rect::new(corner.x, corner.y, size.x, size.y);
        paint::picture(rect, 0.0, &poster.texture(zoom), self.opacity);
    }

    /// A picture in place of the map. It keeps its shape, and loses its edges to fit.
    pub fn backdrop(&self, poster: &Poster) {
        let (stage, density) = (surface::current().stage, surface::current().density);
        let zoom = (stage.size() / poster.size()).max_element();
        let [corner, size] = [stage.point(), stage.size()].map(|it| it / density);
        let rect = Rect::new(corner.x, corner.y, size.x, size.y);
        paint::picture(rect, 0.0, &poster.texture(zoom), 1.0);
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

    /// One line, shrunk if it would be wider than `width`. One that would become too small to read
    /// loses its end.
    pub fn text_within(&self, line: &str, at: Vec2, width: f32, style: Style) {
        let area = Rect::new(at.x - style.align * width, at.y, width, 0.0);
        self.text_in(line, area, style);
    }

    /// The same, but on as many lines as the area has room for.
    pub fn text_in(&self, text: &str, area: Rect, style: Style) {
        let (style, lines) = self.fitted(text, area.size(), style);
        let (x, pitch) = (area.x + style.align * area.w, self.pitch(style));
        for (index, line) in lines.iter().enumerate() {
            let down = index as f32 - (lines.len() - 1) as f32 / 2.0;
            self.text(line, vec2(x, area.center().y + down * pitch), style);
        }
    }

    fn fitted(&self, text: &str, room: Vec2, mut style: Style) -> (Style, Vec<String>) {
        let fits = |line: &str, style| self.measure(line, style) <= room.x + 0.5;
        let most_lines = |style| ((room.y / self.pitch(style)) as usize).max(1);
        let wrapped = |style: Style| match fits(text, style) {
            true => vec![text.to_owned()],
            // Lines are wrapped as regular text, which is narrower than bold.
            false => {
                let regular = self.measure(text, Style::new(style.size, self.theme.text));
                self.wrap(
                    text,
                    style.size,
                    room.x * regular / self.measure(text, style),
                )
            }
        };
        loop {
            let lines = wrapped(style);
            // Languages that have no spaces break anywhere.
            let mut words = text.split(|it: char| it.is_whitespace() || it >= '\u{2e80}');
            if lines.len() <= most_lines(style) && words.all(|it| fits(it, style)) {
                return (style, lines);
            } else if style.size * SHRINK < MOST_SHRUNK {
                break;
            }
            style = style.scaled(SHRINK);
        }
        let mut lines = wrapped(style);
        if lines.len() > most_lines(style) {
            let rest = lines.split_off(most_lines(style) - 1);
            let mut last =
                String::from_iter(rest.join(" ").chars().take(rest[0].chars().count() + 12));
            while !fits(&format!("{last}…"), style) && last.pop().is_some() {}
            lines.push(last + "…");
        }
        (style, lines)
    }

    /// From one line of a label to the next.
    fn pitch(&self, style: Style) -> f32 {
        let size = style.size * self.scale;
        (self
            .font
            .line_height(size * 0.87)
            .max(self.font.fitted(size)))
            / self.scale
    }

    pub fn measure(&self, line: &str, style: Style) -> f32 {
        self.font.measure(line, style.scaled(self.scale)) / self.scale
    }

    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        self.font.wrap(text, size * self.scale, width * self.scale)
    }
}

/// The rectangle with `margin` added on every side.
pub(crate) fn grown(rect: Rect, margin: f32) -> Rect {
    let (corner, size) = (rect.point() - margin, rect.size() + 2.0 * margin);
    Rect::new(corner.x, corner.y, size.x, size.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_any_phone_held_either_way_a_row_is_high_enough_for_a_thumb() {
        for phone in [
            vec2(320.0, 568.0),
            vec2(360.0, 640.0),
            vec2(390.0, 844.0),
            vec2(768.0, 1024.0),
        ] {
            for window in [phone, vec2(phone.y, phone.x)] {
                let units = MenuCanvas::units_in(window, 0.0);
                assert!(BUTTON * window.y / units.y > 43.99, "{window}");
                assert!(units.min_element() >= SMALLEST);
            }
        }
    }
}
