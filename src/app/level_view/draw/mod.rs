//! Draws the world: layers, things and effects.

mod bare;
mod blend;
mod canvas;
mod effects;
mod flows;
mod ground;
mod instant;
mod left_room;
mod looks;
mod pen;
mod shards;
mod sight;
mod texts;
mod things;
mod water;

use macroquad::color::Color;

pub(super) use canvas::Canvas;
pub(super) use effects::Effects;
pub(super) use instant::Instant;
pub(super) use left_room::LeftRoom;
pub(super) use pen::{Disc, Pen, disc, heading};
pub(super) use sight::{Seen, Sight, is_in_planks};

use super::pictures::Pictures;
use super::scenery::{Quad, TileObjectIndex, VisibleArea};
use crate::app::paint::SKY;
use crate::geometry::{Rect, Vector};
use crate::map::{Blend, Layer, Level, Role, Stamp, Text};
use crate::sorting;
use ground::Ground;
use texts::Texts;
use water::Water;

/// Draws a level's layers.
pub(super) struct Set {
    scenery: TileObjectIndex,
    ground: Ground,
    texts: Texts,
    water: Water,
    /// The first layer whose tiles show solid ground.
    first_ground: Option<usize>,
    sizes: Vec<Option<Vector>>,
}

impl Set {
    pub fn new(level: &Level, pictures: &Pictures) -> Self {
        let scenery = TileObjectIndex::new(level);
        let sizes = pictures.sizes();
        Self {
            ground: Ground::new(level, &scenery, &sizes),
            texts: Texts::new(level),
            water: Water::default(),
            first_ground: level.layers.iter().position(shows_ground),
            scenery,
            sizes,
        }
    }

    /// Starts a frame.
    pub fn prepare(&mut self, now: &Instant) {
        self.ground.look(now.game, now.view.area);
        self.water = Water::new(now.game, now.things, now.view.area);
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
        if self.first_ground == Some(index) {
            self.water.draw_buried(canvas, pictures, now);
        }
        let bare = &self.ground.bare[index];
        bare::draw(
            &mut Pen::on_map(canvas),
            &bare.shapes,
            &bare.edges,
            level.scale(),
        );
        things::draw_fixtures(canvas, now, index);
        let before = |layer| (now.things).partition_point(|seen| now.thing(seen).layer < layer);
        let here = &now.things[before(index)..before(index + 1)];
        let ranked = |seen| (now.thing(seen).rank, Item::Thing(seen));
        let mut others: Vec<_> = here.iter().map(ranked).collect();
        if let Some(layer) = level.layers.get(index) {
            let shot = VisibleArea {
                level,
                edits: now.game.edits(),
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
                Item::Thing(seen) => things::draw(canvas, pictures, now, seen),
                Item::Text(text, layer) => texts::draw(canvas, now, layer, text),
            }
        }
        quads.for_each(|(_, quad)| canvas.quad(pictures, quad));
        canvas.set_blend(Blend::Normal);
        for edge in &self.ground.belts[index].edges {
            flows::belt_along(&mut Pen::on_map(canvas), now, edge);
        }
        if index >= level.art.first_in_front {
            (self.water).draw(canvas, pictures, now, |layer| layer == index);
        }
        things::draw_gusts(canvas, now, here);
    }

    /// Draws the water of the layers behind the player, so that the player and bodies show through it.
    pub fn draw_water(&self, canvas: &mut Canvas, pictures: &mut Pictures, now: &Instant) {
        let level = now.game.level();
        canvas.view = now.view.snapped();
        (self.water).draw(canvas, pictures, now, |layer| {
            layer < level.art.first_in_front
        });
        canvas.view = now.view;
    }
}

/// What is drawn in turn with a layer's tile objects.
enum Item<'a> {
    Thing(&'a Seen),
    Text(&'a Text, &'a Layer),
}

fn shows_ground(layer: &Layer) -> bool {
    let stamps = layer.tiles().map_or(&[][..], |it| &it.stamps);
    let is_rock =
        |it: &Stamp| it.sprite.is_some() && it.shapes.iter().any(|it| it.role == Role::Solid);
    layer.visible && !layer.is_mask && stamps.iter().any(is_rock)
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
pub(super) fn walls(canvas: &mut Canvas, mut bounds: Rect, colour: Color) {
    bounds.min.y = f64::MIN;
    fill_between(canvas, bounds, canvas.view.area, colour);
}

/// Fills the surface round the view.
pub(super) fn bars(canvas: &mut Canvas, colour: Color) {
    let (view, reach) = (canvas.view, f64::from(canvas.surface.size.max_element()));
    if canvas.surface.stage.size() != canvas.surface.size {
        fill_between(
            canvas,
            view.area,
            view.area.grown(reach / view.zoom),
            colour,
        );
    }
}

fn fill_between(canvas: &mut Canvas, inner: Rect, outer: Rect, colour: Color) {
    let (inner, half_pixel) = (inner.confined_to(outer), 0.5 / canvas.view.zoom);
    for axis in 0..2 {
        let (mut before, mut after) = (outer, outer);
        (before.max[axis], after.min[axis]) = (inner.min[axis], inner.max[axis]);
        for strip in [before, after]
            .into_iter()
            .filter(|it| it.size()[axis] > half_pixel)
        {
            Pen::on_map(canvas).block(strip, colour);
        }
    }
}
