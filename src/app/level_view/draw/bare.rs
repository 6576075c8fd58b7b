//! Draws the terrain that no picture shows: plain objects, and sketched scenes.

use macroquad::color::Color;

use super::canvas::Canvas;
use super::pen::Pen;
use crate::app::level_view::index::{Edges, Index, TerrainEdge};
use crate::app::level_view::scenery::{TileObjectIndex, VisibleArea, cells_near};
use crate::app::paint::{AZURE, BARK, BERRY, CLAY, FROST, GRASS, LEAF, POPPY, ROSE, SOIL, TAN};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Layer, Level, Role, Shape};
use crate::terrain::{Terrain, trapezoids};

/// The thickness of the turf on top of the ground, in pixels of a 64 px tile.
const TURF: f64 = 9.0;
/// The distance between a ladder's rungs, and the width of a spike, in the same pixels.
const PITCH: f64 = 16.0;

pub(super) struct Bare {
    /// The index of the layer that it is drawn with.
    pub layer: usize,
    /// A level of the bare shapes alone.
    level: Level,
    loose: Index,
    edges: Edges,
}

impl Bare {
    pub fn new(whole: &Level, scenery: &TileObjectIndex, sizes: &[Option<Vector>]) -> Self {
        let mut level = Level::empty(whole.tile_size(), whole.bounds());
        let mut last = 0;
        // With no pictures at all, even hidden shapes are better seen than not.
        let shown = |layer: &Layer| layer.visible || whole.art.pictures.is_empty();
        for (index, layer) in whole.layers.iter().enumerate() {
            if let Some(tiles) = layer.tiles()
                && shown(layer)
                && tiles.collides()
                && tiles.stamps.iter().all(|stamp| stamp.sprite.is_none())
            {
                level.layers.push(layer.clone());
                last = index;
            }
        }
        let mut plain = vec![whole.art.pictures.is_empty(); whole.loose.len()];
        whole.art.bare.iter().for_each(|&place| plain[place] = true);
        for (place, shape) in whole.loose.iter().enumerate() {
            if plain[place] && !is_depicted(shape, whole, scenery, sizes) {
                level.loose.push(shape.clone());
                last = last.max(
                    whole
                        .remarks
                        .loose_origins
                        .get(place)
                        .map_or(0, |from| from.layer),
                );
            }
        }
        Self {
            layer: last,
            loose: Index::new(level.loose.iter().map(Shape::bounds)),
            edges: Edges::new(&Terrain::merge(&level)),
            level,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let unit = self.level.scale();
        let area = canvas.view.area.grown(TURF * unit);
        let mut pen = Pen::on_map(canvas);
        for tiles in self.level.colliding_layers() {
            for (x, y, value) in cells_near(tiles, area) {
                for shape in &tiles.stamp(value).shapes {
                    body(&mut pen, &shape.moved(tiles.offset(x, y)), area, unit);
                }
            }
        }
        for place in self.loose.within(area) {
            body(&mut pen, &self.level.loose[place], area, unit);
        }
        let edges: Vec<_> = self.edges.within(area).collect();
        edges.iter().for_each(|edge| rim(&mut pen, edge, unit));
        edges.iter().for_each(|edge| turf(&mut pen, edge, unit));
    }
}

/// Whether pictures cover most of a shape, as they do a collision box drawn over tiles.
fn is_depicted(
    shape: &Shape,
    level: &Level,
    scenery: &TileObjectIndex,
    sizes: &[Option<Vector>],
) -> bool {
    const MOST_SAMPLES: usize = 8;
    let covered = |point: &Point| {
        let shot = VisibleArea {
            level,
            area: Rect::new(point.x, point.y, 0.0, 0.0),
            milliseconds: 0,
            sizes,
        };
        let mut quads = Vec::new();
        for index in (0..level.layers.len()).filter(|&index| !level.layers[index].is_backdrop()) {
            scenery.cull(shot, index, &mut quads);
        }
        let mut places = quads
            .iter()
            .filter_map(|(_, quad)| Rect::around(quad.corners));
        places.any(|place| place.contains(*point))
    };
    let centre = shape.bounds().centre();
    let stride = shape.points.len().div_ceil(MOST_SAMPLES).max(1);
    let corners = shape.points.iter().step_by(stride);
    let samples: Vec<_> = corners.map(|corner| corner.lerp(&centre, 0.25)).collect();
    samples.iter().filter(|point| covered(point)).count() * 2 > samples.len()
}

/// Fills any polygon even-odd, with hard edges.
pub(super) fn fill(pen: &mut Pen, points: &[Point], colour: Color) {
    for trapezoid in trapezoids(points) {
        let ([top, bottom], x) = (trapezoid.top_and_bottom(), trapezoid.x);
        let corner = |side: usize, heights: [f64; 2]| Vector::new(x[side], heights[side]);
        pen.facet([corner(0, top), corner(1, top), corner(1, bottom)], colour);
        pen.facet(
            [corner(0, top), corner(1, bottom), corner(0, bottom)],
            colour,
        );
    }
}

pub(super) fn body(pen: &mut Pen, shape: &Shape, area: Rect, unit: f64) {
    let bounds = shape.bounds();
    // The middles of equal parts of the shape's width or height, as far as they are in view.
    let parts = |axis: usize| {
        let count = (bounds.size()[axis] / (PITCH * unit)).round().max(1.0);
        let step = bounds.size()[axis] / count;
        let part = |at: f64| ((at - bounds.min[axis]) / step).clamp(0.0, count);
        let range = part(area.min[axis]).floor() as u32..part(area.max[axis]).ceil() as u32;
        range.map(move |i| (bounds.min[axis] + (f64::from(i) + 0.5) * step, step))
    };
    match shape.role {
        _ if !shape.is_closed() => {}
        Role::Ladder => {
            let half = (bounds.size().x / 2.0 - 2.5 * unit).min(bounds.size().x * 0.35);
            let rails = [-half, half].map(|side| bounds.centre().x + side);
            for (y, _) in parts(1) {
                pen.line(rails.map(|x| Vector::new(x, y)), 4.0 * unit, TAN);
            }
            for x in rails {
                let rail = Rect::new(x - 2.5 * unit, bounds.min.y, 5.0 * unit, bounds.size().y);
                pen.block(rail, CLAY);
            }
        }
        Role::Hazard if shape.points == bounds.corners() => {
            let base = (bounds.min.y + 2.0 * PITCH * unit).min(bounds.max.y);
            let below = Rect::new(bounds.min.x, base, bounds.size().x, bounds.max.y - base);
            pen.block(below, BERRY);
            for (x, width) in parts(0) {
                let tip = Vector::new(x, bounds.min.y);
                let foot = |side: f64| Vector::new(x + side * width / 2.0, base);
                pen.fill([tip, foot(1.0), foot(-1.0)], BERRY);
                pen.fill([tip, foot(0.1), foot(-1.0)], POPPY);
            }
        }
        Role::Hazard => fill(pen, &shape.points, POPPY),
        Role::OneWay => fill(pen, &shape.points, CLAY),
        _ => fill(pen, &shape.points, SOIL),
    }
}

/// The smooth line round the hard-edged fill, or all that there is of an open line.
fn rim(pen: &mut Pen, edge: &TerrainEdge, unit: f64) {
    let (colour, width) = match (edge.role, edge.closed) {
        (Role::Solid, true) => (BARK, 2.0),
        (Role::OneWay, true) => (SOIL, 2.0),
        (Role::Hazard, false) => (POPPY, 5.0),
        (_, false) => (CLAY, 5.0),
        _ => return,
    };
    pen.line(edge.ends.map(|end| end.coords), width * unit, colour);
}

/// A band under an edge that faces up, in a colour that tells its material.
fn turf(pen: &mut Pen, edge: &TerrainEdge, unit: f64) {
    let [from, to] = edge.ends.map(|end| end.coords);
    if !edge.closed || to.x - from.x < (to - from).norm() / 2.0 {
        return;
    }
    let (top, under, depth) = match edge.role {
        Role::Ladder | Role::Hazard => return,
        _ if edge.material.bounce > 0.0 => (ROSE, BERRY, TURF),
        _ if edge.material.is_ice() => (FROST, AZURE, TURF),
        Role::OneWay => (TAN, CLAY, TURF / 2.0),
        _ => (GRASS, LEAF, TURF),
    };
    for (colour, depth) in [(under, depth * 1.4), (top, depth)] {
        let (up, down) = (Vector::y() * -unit, Vector::y() * depth * unit);
        // Neighbouring bands overlap a little, to hide their soft ends.
        let over = (to - from).normalize() * unit;
        let (from, to) = (from - over, to + over);
        pen.fill([from + up, to + up, to + down, from + down], colour);
    }
}
