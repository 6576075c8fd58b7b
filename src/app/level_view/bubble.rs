//! What a sign or someone says, on a card in the world.

use macroquad::prelude::{Rect, Vec2, screen_width, vec2};

use super::card::{Card, lower_top, text_size, window};
use crate::app::menu::grown;
use crate::app::paint::{self, AMBER, CREAM, INK};
use crate::app::text::Font;

/// The sizes of text, as shares of the ordinary one, and the lengths of line that talk tries until it fits.
const FITS: [(f32, f32); 6] = [
    (1.2, 22.0),
    (1.2, 40.0),
    (1.0, 52.0),
    (1.0, 22.0),
    (0.8, 80.0),
    (0.6, 120.0),
];

pub(super) struct Bubble {
    pub words: String,
    /// The point of the window that it stands on.
    pub anchor: Vec2,
    pub opacity: f32,
}

/// The page that someone is at.
pub(super) struct Speech {
    pub bubble: Bubble,
    pub has_more: bool,
    /// Where the hero and the speaker are in the window.
    pub figures: [Rect; 2],
}

impl Bubble {
    /// Draws it over its sign, but wholly in the window.
    pub fn draw_over(&self, font: &Font) {
        let text = text_size() * 1.1;
        let card = Card::new(font, &self.words, text, 22.0, screen_width());
        let corner = confined(
            self.corner_of(&card),
            card.size,
            grown(window(), -text / 2.0),
        );
        self.draw(font, &card, corner);
    }

    /// Draws it clear of any jump from the sign, at the top of the `free` area, which it takes.
    /// If the sign itself is up there, it goes to the bottom.
    pub fn draw_caption(&self, font: &Font, free: &mut Rect) {
        let text = text_size();
        let card = Card::new(font, &self.words, text, 52.0, free.w);
        let mut plate = card.at_top_of(*free);
        if self.anchor.y < free.y + free.h / 3.0 {
            plate.y = free.bottom() - plate.h;
        } else {
            lower_top(free, plate.h + text * 0.4);
        }
        self.draw(font, &card, plate.point());
    }

    fn corner_of(&self, card: &Card) -> Vec2 {
        self.anchor - card.size * vec2(0.5, 1.0)
    }

    fn draw(&self, font: &Font, card: &Card, corner: Vec2) {
        let (text, opacity) = (card.text, self.opacity);
        let shadow = Rect::new(corner.x, corner.y + text * 0.18, card.size.x, card.size.y);
        paint::panel(shadow, text * 0.6, INK.with_alpha(0.3 * opacity));
        let (plate, letters) = (CREAM.with_alpha(opacity), INK.with_alpha(opacity));
        card.draw(font, corner, plate, letters);
    }
}

impl Speech {
    /// Draws it in the `free` area, as near to the speaker as it can be without covering them, the
    /// hero or the `controls`. A page that fits nowhere loses its top, above the hero.
    pub fn draw(&self, font: &Font, free: Rect, controls: &[Rect]) {
        let (bubble, gap) = (&self.bubble, text_size() * 0.8);
        let kept = Vec::from_iter(
            self.figures
                .iter()
                .chain(controls)
                .map(|it| grown(*it, gap)),
        );
        let area = grown(free, -gap);
        let card =
            |(size, letters)| Card::whole(font, &bubble.words, text_size() * size, letters, free.w);
        let placed = FITS.into_iter().map(card).find_map(|card| {
            Some((
                nearest_clear(bubble.corner_of(&card), card.size, area, &kept)?,
                card,
            ))
        });
        let (corner, card) = placed.unwrap_or_else(|| {
            let card = card(FITS[FITS.len() - 1]);
            (vec2(card.at_top_of(area).x, kept[0].y - card.size.y), card)
        });
        bubble.draw(font, &card, corner);

        // The tail is on the side that is nearest to the speaker.
        let plate = Rect::new(corner.x, corner.y, card.size.x, card.size.y);
        let speaker = self.figures[1].center();
        let out = speaker - confined(speaker, Vec2::ZERO, plate);
        let way = if out.x.abs() > out.y.abs() {
            Vec2::X * out.x.signum()
        } else {
            Vec2::Y * out.y.signum()
        };
        let root = confined(speaker, Vec2::ZERO, grown(plate, -card.text)) + way * card.text;
        paint::polygon(root, way * card.text * 0.6, 3, CREAM);

        // An arrow says that there is more, and a square that this is the end.
        let badge = corner + card.size - card.text * 0.1;
        paint::disc(badge, card.text * 0.6, INK);
        match self.has_more {
            true => paint::polygon(badge, Vec2::X * card.text * 0.42, 3, AMBER),
            false => paint::polygon(badge, Vec2::splat(card.text * 0.24), 4, CREAM),
        }
    }
}

/// The nearest corner that keeps something of this size in an area, or at least its top left.
fn confined(corner: Vec2, size: Vec2, area: Rect) -> Vec2 {
    corner
        .min(area.point() + area.size() - size)
        .max(area.point())
}

/// The same where it also covers none of the rectangles that are `kept`, if there is such a place.
fn nearest_clear(wanted: Vec2, size: Vec2, area: Rect, kept: &[Rect]) -> Option<Vec2> {
    let beside = kept
        .iter()
        .flat_map(|it| [it.point() - size, it.point() + it.size()]);
    let lines = Vec::from_iter(beside.chain([wanted]).map(|it| confined(it, size, area)));
    let corners = (lines.iter()).flat_map(|across| lines.iter().map(|down| vec2(across.x, down.y)));
    // Half a pixel lets it lie against a rectangle.
    let is_clear = |at: &Vec2| {
        let plate = grown(Rect::new(at.x, at.y, size.x, size.y), -0.5);
        size.cmple(area.size()).all() && !kept.iter().any(|it| it.overlaps(&plate))
    };
    (corners.filter(is_clear)).min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn talk_goes_over_the_hero_or_else_under_or_beside_and_never_on_the_controls() {
        let (area, size) = (Rect::new(0.0, 0.0, 800.0, 400.0), vec2(300.0, 100.0));
        let place = |hero_y, controls: &[Rect]| {
            let kept = [&[Rect::new(380.0, hero_y, 40.0, 60.0)], controls].concat();
            nearest_clear(vec2(250.0, hero_y - 100.0), size, area, &kept)
        };
        assert_eq!(place(200.0, &[]), Some(vec2(250.0, 100.0)));
        assert_eq!(place(50.0, &[]), Some(vec2(250.0, 110.0)));
        let [low, left] = [
            Rect::new(0.0, 150.0, 800.0, 250.0),
            Rect::new(0.0, 0.0, 200.0, 400.0),
        ];
        assert_eq!(place(50.0, &[low, left]), Some(vec2(420.0, 0.0)));
        assert_eq!(place(50.0, &[area]), None);
    }
}
