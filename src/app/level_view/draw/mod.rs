//! Draws the world: layers, things and effects.

mod bare;
mod blend;
mod canvas;
mod effects;
mod flows;
mod instant;
mod looks;
mod pen;
mod sight;
mod texts;
mod things;

use macroquad::color::Color;

pub(super) use canvas::Canvas;
pub(super) use effects::Effects;
pub(super) use instant::Instant;
pub(super) use pen::{Disc, Pen, disc, heading};
pub(super) use sight::{Seen, Sight};

use super::pictures::Pictures;
use super::scenery::{Quad, TileObjectIndex, VisibleArea};
use crate::app::paint::{INK, SKY};
use crate::geometry::{Rect, Vector};
use crate::map::{Blend, Layer, Level, Role, Text, Thing};
use crate::sorting;
use bare::Bare;
use flows::{Belts, WaterSurfaces};
use texts::Texts;

/// All that is worked out once to draw a level.
pub(super) struct Set {
    scenery: TileObjectIndex,
    bare: Bare,
    belts: Belts,
    texts: Texts,
    surfaces: WaterSurfaces,
    sizes: Vec<Option<Vector>>,
}

impl Set {
    pub fn new(level: &Level, pictures: &Pictures) -> Self {
        let scenery = TileObjectIndex::new(level);
        let sizes = pictures.sizes();
        Self {
            bare: Bare::new(level, &scenery, &sizes),
            belts: Belts::new(level),
            texts: Texts::new(level),
            surfaces: WaterSurfaces::new(level),
            scenery,
            sizes,
        }
    }

    /// Draws the layers that lie behind the player, or those in `front`.
    pub fn draw(&self, canvas: &mut Canvas, pictures: &mut Pictures, now: &Instant, front: bool) {
        let level = now.game.level();
        // A sketched scene may have things and no layer at all.
        let count = level.layers.len().max(1);
        let player = level.art.first_in_front.min(count);
        // What stands still is drawn on whole pixels, to stay sharp. What moves is not, to stay smooth.
        canvas.view = now.view.snapped();
        let mut quads = Vec::new();
        for index in if front { player..count } else { 0..player } {
            self.draw_layer(canvas, pictures, now, index, &mut quads);
        }
        canvas.view = now.view;
    }

    /// `quads` is only room to work in.
    fn draw_layer(
        &self,
        canvas: &mut Canvas,
        pictures: &mut Pictures,
        now: &Instant,
        index: usize,
        quads: &mut Vec<(u32, Quad)>,
    ) {
        let level = now.game.level();
        if index == self.bare.layer {
            self.bare.draw(canvas);
        }
        things::draw_fixtures(canvas, now, index);
        let (thing_of, all) = (
            |seen: &Seen| &level.things()[seen.index],
            &now.sighting.things,
        );
        let before = |layer| all.partition_point(|seen| thing_of(seen).layer < layer);
        let here = &all[before(index)..before(index + 1)];
        let things = here
            .iter()
            .filter(|seen| !covers_player(level, thing_of(seen)));
        let mut others: Vec<_> = things
            .map(|seen| (thing_of(seen).rank, Item::Thing(seen)))
            .collect();
        if let Some(layer) = level.layers.get(index) {
            let shot = VisibleArea {
                level,
                area: canvas.view.area,
                milliseconds: (now.seconds * 1000.0) as u64,
                sizes: &self.sizes,
            };
            self.scenery.cull(shot, index, quads);
            let texts = self.texts.within(shot, index);
            others.extend(texts.map(|text| (text.rank, Item::Text(text, layer))));
            sorting::sort_by_key(&mut others, |(rank, _)| *rank);
            if !quads.is_empty() || !others.is_empty() {
                canvas.set_blend(layer.blend);
            }
        }
        let mut quads = quads.drain(..).peekable();
        for (rank, item) in others {
            while let Some((_, quad)) = quads.next_if(|(next, _)| *next < rank) {
                canvas.quad(pictures, quad);
            }
            match item {
                Item::Thing(seen) => things::draw(canvas, pictures, now, &self.surfaces, seen),
                Item::Text(text, layer) => texts::draw(canvas, now, layer, text),
            }
        }
        quads.for_each(|(_, quad)| canvas.quad(pictures, quad));
        canvas.set_blend(Blend::Normal);
        self.belts.draw(canvas, now, index);
        things::draw_gusts(canvas, now, here);
    }

    /// Draws the water of the layers behind the player.
    pub fn draw_water(&self, canvas: &mut Canvas, pictures: &mut Pictures, now: &Instant) {
        let level = now.game.level();
        canvas.view = now.view.snapped();
        for seen in &now.sighting.things {
            let thing = &level.things()[seen.index];
            if covers_player(level, thing) {
                canvas.set_blend(
                    level
                        .layers
                        .get(thing.layer)
                        .map_or(Blend::Normal, |it| it.blend),
                );
                things::draw(canvas, pictures, now, &self.surfaces, seen);
            }
        }
        canvas.set_blend(Blend::Normal);
        canvas.view = now.view;
    }
}

/// What is drawn in turn with a layer's tile objects.
enum Item<'a> {
    Thing(&'a Seen),
    Text(&'a Text, &'a Layer),
}

/// Whether a thing is lifted out of its layer. Water is, so that the player and bodies show through.
fn covers_player(level: &Level, thing: &Thing) -> bool {
    thing.role == Role::Water && thing.layer < level.art.first_in_front
}

/// The colour behind every layer.
pub(super) fn background(level: &Level) -> Color {
    let Some([red, green, blue, alpha]) = level.art.background else {
        return SKY;
    };
    let own = Color::from_rgba(red, green, blue, u8::MAX).to_vec();
    Color::from_vec(SKY.to_vec().lerp(own, f32::from(alpha) / 255.0))
}

/// Fills what the view shows beside the map and below it.
pub(super) fn walls(canvas: &mut Canvas, bounds: Rect) {
    let area = canvas.view.area;
    let half_pixel = 0.5 / canvas.view.zoom;
    let mut pen = Pen::on_map(canvas);
    for (left, right) in [(area.min.x, bounds.min.x), (bounds.max.x, area.max.x)] {
        if right - left > half_pixel {
            pen.block(
                Rect::new(left, area.min.y, right - left, area.size().y),
                INK,
            );
        }
    }
    let below = area.max.y - bounds.max.y;
    if below > half_pixel {
        pen.block(
            Rect::new(area.min.x, bounds.max.y, area.size().x, below),
            INK,
        );
    }
}
