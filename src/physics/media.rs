//! What a body is among: water, wind, and the ladders and hazards that are not terrain.

use super::level_state::LevelState;
use super::piece_ref::PieceRef;
use super::pose::Pose;
use super::prepared::Filing;
use super::slab::Slab;
use crate::body::BodyShape;
use crate::controller::{Depth, Medium, OFF_GRID, TICK};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Body, Role};

/// How far around a body moving ladders and hazards are looked for, in px.
const LOOK_AROUND: f64 = 128.0;

impl LevelState {
    /// The pieces that are there, reach into an area, and are or carry a hazard or a ladder. Water
    /// and wind are among them.
    pub(super) fn media_in(&self, area: Rect) -> impl Iterator<Item = (PieceRef<'_>, Pose)> {
        let carriers = self.prepared.has.carriers.then(|| self.awake_in(area));
        (self.present(Filing::Medium, area)).chain(carriers.into_iter().flatten())
    }

    /// The water, the wind, and the moving ladders and hazards at a body.
    ///
    /// Only the box around the body counts, so that every backend finds the same.
    pub fn medium(&self, shape: BodyShape, soles: Point) -> Medium {
        self.medium_with(shape, soles, true)
    }

    /// Like `medium`. `ropes` says whether swinging ropes count as ladders.
    pub(super) fn medium_with(&self, shape: BodyShape, soles: Point, ropes: bool) -> Medium {
        let mut medium = Medium::default();
        if !self.prepared.has.media {
            return medium;
        }
        let body = shape.bounds(soles);
        let middle = body.centre().map(|value| value + OFF_GRID);
        let brow = Point::new(middle.x, body.min.y + body.size().y / 16.0 + OFF_GRID);
        let is_water = |point| self.fields_at(point).any(|it| it.parts.body == Body::Water);
        medium.depth = match is_water(middle) {
            false => Depth::Dry,
            true if is_water(brow) => Depth::Under,
            true => Depth::Surface,
        };
        medium.wind = self.wind_at(middle);

        for (piece, pose) in self.media_in(body.grown(LOOK_AROUND)) {
            if piece.has(Role::Ladder) && (ropes || !piece.is_link()) {
                let velocity = piece.travel([self.tick, self.tick + 1], middle) / TICK;
                let rungs = piece.slabs(&pose).filter(|slab| slab.role == Role::Ladder);
                (medium.ladders).extend(rungs.map(|slab| (slab.bounds(), velocity)));
            }
            let hazards = piece.shapes.iter().filter(|it| it.role == Role::Hazard);
            (medium.hazards).extend(hazards.map(|it| it.mapped(piece.placer(&pose)).bounds()));
        }
        medium
    }

    /// The acceleration that the winds give at a point.
    pub(super) fn wind_at(&self, point: Point) -> Vector {
        let pushes = self.fields_at(point).map(|it| it.parts.push());
        pushes.sum::<Vector>() / self.prepared.scale
    }

    /// The water and the winds that hold a point.
    pub fn fields_at(&self, point: Point) -> impl Iterator<Item = PieceRef<'_>> {
        let dot = Rect::new(point.x, point.y, 0.0, 0.0);
        let holds = move |slab: Slab| slab.sides(dot).iter().all(|side| side.gap <= 0.0);
        let fields = (self.present(Filing::Medium, dot)).filter(|it| it.0.parts.is_field());
        fields.filter_map(move |(piece, pose)| piece.def.slabs(&pose).any(holds).then_some(piece))
    }
}
