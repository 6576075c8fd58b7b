//! What a sign or someone says, on a card in the world.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::card::{Card, lower_top, text_size};
use super::renderer::Skin;
use crate::app::menu::grown;
use crate::app::theme::Theme;
use crate::app::{paint, surface};

/// The layouts that a bubble tries until one fits, as (text size relative to the ordinary, line
/// length). A caption starts at the third.
const FITS: [(f32, f32); 7] = [
    (1.15, 22.0),
    (1.15, 40.0),
    (1.0, 52.0),
    (1.0, 22.0),
    (1.0, 14.0),
    (0.8, 80.0),
    (0.6, 120.0),
];
/// When placing a bubble, the weight of the distance from last frame's place, relative to the
/// distance from the wanted place. It keeps a bubble from flitting round a jumping hero.
const RELUCTANCE: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// A sign's text, or how to talk or to go in.
    Sign,
    /// The same at the top of the window, where it is clear of the jumps that the lab compares.
    Caption,
    /// The page that someone is at.
    Talk { has_more: bool },
}

/// Places are in the window, in logical pixels.
pub(super) struct Bubble {
    pub words: String,
    pub purpose: Purpose,
    pub opacity: f32,
    /// The point that it stands on, if nothing is in the way.
    pub anchor: Vec2,
    pub hero: Rect,
    /// The sign, the door or the one who talks.
    pub speaker: Rect,
}

impl Bubble {
    /// Draws it in the `free` area, as near to its place as it can be without covering the hero,
    /// the speaker or the `controls`. A caption takes its strip of that area. Gives its corner,
    /// which is the next frame's `last`.
    pub fn draw(
        &self,
        Skin { font, theme, .. }: &Skin,
        free: &mut Rect,
        controls: &[Rect],
        last: Option<Vec2>,
    ) -> Vec2 {
        let (gap, width) = (font.fitted(text_size()) * 0.6, free.w);
        let kept = [self.hero, self.speaker].into_iter();
        let kept = kept.chain(controls.iter().copied());
        let room = Room {
            area: grown(*free, -gap),
            kept: kept.map(|it| grown(it, gap)).collect(),
            last,
        };
        let is_caption = self.purpose == Purpose::Caption;
        let wanted = |card: &Card| match is_caption {
            true => card.at_top_of(room.area).point(),
            false => self.anchor - card.size * vec2(0.5, 1.0),
        };
        let card =
            |(size, letters)| Card::whole(font, &self.words, text_size() * size, letters, width);
        let mut cards = FITS.into_iter().skip(2 * usize::from(is_caption)).map(card);
        let placed = cards.find_map(|it| Some((room.nearest_clear(wanted(&it), it.size)?, it)));
        let (corner, card) = placed.unwrap_or_else(|| {
            let card = card(FITS[FITS.len() - 1]);
            (room.above_all(card.size), card)
        });
        if is_caption && corner.y == room.area.y {
            lower_top(free, card.size.y + 2.0 * gap);
        }

        let (text, opacity) = (card.text, self.opacity);
        let [at, drop] = [corner, Vec2::Y * text * 0.14].map(|it| surface::current().snap(it));
        let plate = Rect::new(at.x, at.y, card.size.x, card.size.y);
        let radius = theme.corner(text * 0.6);
        paint::panel(
            plate.offset(drop),
            radius,
            theme.deep.with_alpha(0.3 * opacity),
        );
        paint::panel(plate, radius, theme.text.with_alpha(opacity));
        card.draw_text(font, at, theme.deep.with_alpha(opacity));
        if let Purpose::Talk { has_more } = self.purpose {
            self.draw_trimmings(theme, plate, text, has_more);
        }
        corner
    }

    fn draw_trimmings(&self, theme: &Theme, plate: Rect, text: f32, has_more: bool) {
        // The tail is on the side that is nearest to the speaker.
        let speaker = self.speaker.center();
        let out = speaker - confined(speaker, Vec2::ZERO, plate);
        let way = if out.x.abs() > out.y.abs() {
            Vec2::X * out.x.signum()
        } else {
            Vec2::Y * out.y.signum()
        };
        let root = confined(speaker, Vec2::ZERO, grown(plate, -text)) + way * text;
        paint::polygon(root, way * text * 0.5, 3, theme.text);

        // An arrow says that there is more, and a square that this is the end.
        let badge = plate.point() + plate.size() - text * 0.15;
        theme.knob(badge, text * 0.55, theme.deep);
        match has_more {
            true => paint::polygon(badge, Vec2::X * text * 0.42, 3, theme.highlight),
            false => paint::polygon(badge, Vec2::splat(text * 0.24), 4, theme.text),
        }
    }
}

/// The nearest corner that keeps something of this size in an area, or at least its top left.
fn confined(corner: Vec2, size: Vec2, area: Rect) -> Vec2 {
    corner
        .min(area.point() + area.size() - size)
        .max(area.point())
}

/// Where a bubble may go.
struct Room {
    area: Rect,
    /// What it must not cover.
    kept: Vec<Rect>,
    last: Option<Vec2>,
}

impl Room {
    /// The best corner for something of this size, if it fits anywhere.
    fn nearest_clear(&self, wanted: Vec2, size: Vec2) -> Option<Vec2> {
        let beside = (self.kept.iter()).flat_map(|it| [it.point() - size, it.point() + it.size()]);
        let lines = beside.chain([wanted]);
        let lines = Vec::from_iter(lines.map(|it| confined(it, size, self.area)));
        let corners =
            (lines.iter()).flat_map(|across| lines.iter().map(|down| vec2(across.x, down.y)));
        // Half a pixel lets it lie against a rectangle.
        let is_clear = |at: &Vec2| {
            let plate = grown(Rect::new(at.x, at.y, size.x, size.y), -0.5);
            size.cmple(self.area.size()).all() && !self.kept.iter().any(|it| it.overlaps(&plate))
        };
        let cost = |at: &Vec2| {
            at.distance(wanted) + self.last.map_or(0.0, |it| RELUCTANCE * at.distance(it))
        };
        (corners.filter(is_clear)).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The top left corner for a bubble that fits nowhere. It goes above all that it must not
    /// cover, even if its top is then cut off.
    fn above_all(&self, size: Vec2) -> Vec2 {
        let bottom = (self.kept.iter().map(|it| it.y)).fold(self.area.bottom(), f32::min);
        vec2(self.area.center().x - size.x / 2.0, bottom - size.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect::new(0.0, 0.0, 800.0, 400.0);

    fn place(hero_y: f32, controls: &[Rect], last: Option<Vec2>) -> Option<Vec2> {
        let kept = [&[Rect::new(380.0, hero_y, 40.0, 60.0)], controls].concat();
        let area = AREA;
        Room { area, kept, last }.nearest_clear(vec2(250.0, hero_y - 100.0), vec2(300.0, 100.0))
    }

    #[test]
    fn a_bubble_goes_over_the_hero_or_else_under_or_beside_and_never_on_the_controls() {
        assert_eq!(place(200.0, &[], None), Some(vec2(250.0, 100.0)));
        assert_eq!(place(50.0, &[], None), Some(vec2(250.0, 110.0)));
        let [low, left] = [
            Rect::new(0.0, 150.0, 800.0, 250.0),
            Rect::new(0.0, 0.0, 200.0, 400.0),
        ];
        assert_eq!(place(50.0, &[low, left], None), Some(vec2(420.0, 0.0)));
        assert_eq!(place(50.0, &[AREA], None), None);
    }

    #[test]
    fn a_bubble_keeps_to_its_side_of_the_hero_until_its_own_place_is_free() {
        let beside = Some(vec2(420.0, 0.0));
        assert_eq!(place(50.0, &[], beside), beside);
        assert_eq!(place(200.0, &[], beside), Some(vec2(250.0, 100.0)));
    }

    #[test]
    fn no_bubble_of_any_size_covers_what_is_kept() {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut within = |most: Vec2| most * vec2(dice.f32(), dice.f32());
        for _ in 0..2000 {
            let mut figure = || {
                let (corner, size) = (within(AREA.size()), within(Vec2::splat(160.0)));
                Rect::new(corner.x, corner.y, size.x, size.y)
            };
            let room = Room {
                area: AREA,
                kept: vec![figure(), figure(), figure(), figure()],
                last: Some(within(AREA.size())),
            };
            let (wanted, size) = (within(AREA.size()), within(AREA.size() * 1.2) + 2.0);
            let corner = (room.nearest_clear(wanted, size)).unwrap_or(room.above_all(size));
            let plate = grown(Rect::new(corner.x, corner.y, size.x, size.y), -0.5);
            assert!(!room.kept.iter().any(|it| it.overlaps(&plate)));
        }
    }
}
