//! The first and last steps of merging one role: shapes to fixed point, and what is left of them to outlines.

use super::fixed_point::{self, Corner, MaterialId, Region};
use super::simplify::{self, Mark};
use super::snap::Snapper;
use super::weld::{TASK, Welder};
use super::{Outline, lines, one_way};
use crate::map::{Level, Material, Role, Shape};
use crate::parallel;
use crate::sorting;

/// The roles that are merged, in the order of their outlines.
pub(super) const ROLES: [Role; 4] = [Role::Solid, Role::OneWay, Role::Ladder, Role::Hazard];

pub(super) struct Merger {
    pub role: Role,
    pub welder: Welder,
    /// The role's materials. Rock is first, so that any surface laid over it wins.
    pub materials: Vec<Material>,
}

/// Orders materials: rock, then the less gripping and the more springy, then by conveyor speed.
fn precedence(a: &Material, b: &Material) -> std::cmp::Ordering {
    let is_special = |material: &Material| *material != Material::default();
    (is_special(a).cmp(&is_special(b)))
        .then(a.bounce.total_cmp(&b.bounce))
        .then(b.friction.total_cmp(&a.friction))
        .then(a.conveyor.total_cmp(&b.conveyor))
        .then(a.damage.cmp(&b.damage))
}

impl Merger {
    pub fn new(level: &Level, role: Role, mut materials: Vec<Material>) -> Self {
        materials.retain(|material| *material != Material::default());
        materials.push(Material::default());
        sorting::sort_by(&mut materials, precedence);
        materials.dedup();
        Self {
            role,
            welder: Welder::new(level.tile_size),
            materials,
        }
    }

    /// The outlines of some closed regions and open lines. For one-ways each shape must be a region.
    pub fn outlines(&self, regions: Vec<Region>, mut lines: Vec<Vec<Corner>>) -> Vec<Outline> {
        let rings = if self.role == Role::OneWay {
            let (rings, buried) = one_way::merge(regions, self.welder);
            lines.extend(buried);
            rings
        } else {
            self.welder.weld_regions(regions)
        };
        let mut outlines = parallel::map_in_batches(TASK, rings, |mut ring| {
            let marks = simplify::ring(&mut ring, self.welder);
            self.outline(&ring, marks, true)
        });

        outlines.retain(|outline| !outline.points.is_empty());
        let lines = lines::join(lines, self.welder).into_iter();
        outlines.extend(lines.map(|(line, marks)| self.outline(&line, marks, false)));
        outlines
    }

    /// The union of a stamp's closed shapes, snapped with its layer's `snapper`.
    pub fn stamp(&self, shapes: &[Shape], snapper: Snapper) -> Region {
        snapper
            .welder
            .weld_regions(self.prepare(shapes, true, snapper))
    }

    pub fn material_id(&self, shape: &Shape) -> MaterialId {
        if shape.material == Material::default() {
            return 0;
        }
        let found = (self.materials).binary_search_by(|it| precedence(it, &shape.material));
        found.unwrap_or(0) as MaterialId
    }

    /// Each of the role's closed or open shapes among these, in fixed point.
    pub fn prepare<'s>(
        &self,
        shapes: impl IntoIterator<Item = &'s Shape>,
        closed: bool,
        snapper: Snapper,
    ) -> Vec<Region> {
        let is_wanted = |shape: &&Shape| shape.role == self.role && shape.is_closed() == closed;
        let shapes = shapes.into_iter().filter(is_wanted);
        shapes
            .map(|shape| snapper.chains(shape, self.material_id(shape)))
            .collect()
    }

    fn outline(&self, corners: &[Corner], marks: Vec<Mark>, closed: bool) -> Outline {
        let mut materials = Vec::new();
        let mut material_id = 0;
        for (edge, corner) in corners.iter().enumerate() {
            if std::mem::replace(&mut material_id, corner.material_id) != corner.material_id {
                materials.push((edge, self.materials[corner.material_id as usize]));
            }
        }
        Outline {
            role: self.role,
            closed,
            points: corners
                .iter()
                .map(|corner| fixed_point::to_pixels(corner.at))
                .collect(),
            materials: materials.into(),
            marks: marks.into(),
        }
    }
}
