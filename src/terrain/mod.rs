//! Shapes to merged outlines. Usable alone, by any engine.
//!
//! Each distinct tile is cleaned and welded once. Layers that share a grid are merged by
//! cancelling the edges that neighbouring cells share, and a great many objects by cancelling
//! those that they share. Only what still overlaps or nearly meets goes through a general
//! polygon union.
//!
//! An [`EditableTerrain`] can be dug and built on. Each edit merges only the shapes near it again,
//! and reports which edges were removed and added.

mod box_tree;
mod chain;
mod clearance;
mod edge;
mod editable;
mod filling;
mod fixed_point;
mod grid_merge;
mod groups;
mod lines;
mod loaded;
mod merge;
mod merger;
mod near_merge;
mod nearby;
mod objects;
mod one_way;
mod overlay;
mod patches;
mod pile;
mod seams;
mod simplify;
mod snap;
mod source;
mod splice;
#[cfg(test)]
mod tests;
mod trapezoids;
mod weld;

use std::sync::{Arc, OnceLock};

pub use edge::{Edge, EdgeId};
pub use editable::{Changes, EditableTerrain};
pub use source::SourceTile;

pub(crate) use snap::snapped_to_cell;
pub(crate) use trapezoids::{Trapezoid, trapezoids};
pub(crate) use weld::WELD;

use crate::geometry::{self, Point, Rect};
use crate::map::{Level, Material, Role};
use fixed_point::{Corner, Ring};
use loaded::Loaded;
use merge::Merge;
use patches::Patches;
use simplify::Mark;

const EVERYWHERE: Rect = Rect {
    min: Point::new(f64::MIN, f64::MIN),
    max: Point::new(f64::MAX, f64::MAX),
};

/// One boundary of the merged terrain.
///
/// Walking a closed outline on screen (y down), the inside is on the right: an
/// island runs clockwise and a hole anticlockwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Solid, one-way, ladder or hazard.
    pub role: Role,
    /// Whether the last point joins the first. It is not repeated.
    pub closed: bool,
    /// Its corners, in map pixels.
    pub points: Vec<Point>,
    /// The edges at which the material changes, starting from rock.
    materials: Box<[(usize, Material)]>,
    /// One for each edge, or none if all are plain.
    marks: Box<[Mark]>,
}

impl Outline {
    /// Its edges. Edge `i` starts at point `i`.
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        geometry::edges(&self.points, self.closed)
    }

    /// What edge `i` is made of.
    pub fn material(&self, edge: usize) -> Material {
        let changes = self.materials.partition_point(|change| change.0 <= edge);
        let last = self.materials[..changes].last();
        last.map_or_else(Material::default, |change| change.1)
    }
}

/// A level's static shapes, merged. Clones share the merge, and each keeps only its own edits.
#[derive(Clone)]
pub struct Terrain {
    loaded: Arc<Loaded>,
    patches: Patches,
    /// The outlines after the edits, once they have been asked for.
    assembled: OnceLock<Arc<[Outline]>>,
}

impl std::fmt::Debug for Terrain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.outlines()).finish()
    }
}

impl Terrain {
    /// Merges the touching and overlapping shapes of each role.
    ///
    /// Gaps and steps under 1/64 of a tile are welded. Shapes that touch only at a corner
    /// stay apart, and open lines stay open. One-way platforms join only where their tops
    /// run on into each other, so each of a stack keeps its own top.
    pub fn merge(level: &Level) -> Self {
        let of_roles = merger::ROLES.map(|role| Merge::new(level, role).outlines());
        Self {
            loaded: Arc::new(Loaded::new(of_roles.into_iter().flatten().collect())),
            patches: Patches::new(level.tile_size),
            assembled: OnceLock::new(),
        }
    }

    /// Every outline, always in the same order.
    ///
    /// The first call after an edit takes time in proportion to the whole terrain.
    /// [`edges_in`](Self::edges_in) never does.
    pub fn outlines(&self) -> &[Outline] {
        if self.patches.is_empty() {
            return &self.loaded.outlines;
        }
        self.assembled
            .get_or_init(|| edge::outlines(self.edges()).into())
    }

    /// Every edge.
    pub fn edges(&self) -> Vec<Edge> {
        self.edges_in(EVERYWHERE)
    }

    /// The edges that edits have added to those that were loaded.
    pub(crate) fn added_edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        self.patches
            .visit(EVERYWHERE, &mut |edge| edges.push(*edge));
        edges
    }

    /// The edges whose bounding boxes overlap or touch an area. It takes time in proportion to
    /// what is there, and not to the size of the terrain.
    pub fn edges_in(&self, area: Rect) -> Vec<Edge> {
        let mut edges = Vec::new();
        self.visit_edges(area, &mut |edge| edges.push(*edge));
        edges
    }

    /// The same without a list.
    pub(crate) fn visit_edges(&self, area: Rect, visit: &mut dyn FnMut(&Edge)) {
        let hidden = self.patches.visit(area, visit);
        self.loaded.visit(area, &|id| !hidden.contains(id), visit);
    }

    /// Makes the changes, and gives each edge that they add its id.
    fn change(&mut self, changes: &mut Changes) {
        self.patches.apply(changes, self.loaded.edge_count);
        self.assembled = OnceLock::new();
    }

    /// Each connected part of a rectangle that is not solid: its outline, then the islands in it.
    pub(crate) fn open_spaces(&self, within: Rect) -> Vec<Vec<Vec<Point>>> {
        let ring = |points: &[Point]| -> Ring {
            let points = points.iter().map(|&point| fixed_point::from_pixels(point));
            points.map(|at| Corner { at, material_id: 0 }).collect()
        };
        let solids = self
            .outlines()
            .iter()
            .filter(|o| o.role == Role::Solid && o.closed);
        let solids: Vec<_> = solids.map(|outline| ring(&outline.points)).collect();
        let points = |ring: &Ring| ring.iter().map(|c| fixed_point::to_pixels(c.at)).collect();
        let spaces = overlay::remainder(&solids, &ring(&within.corners()));
        spaces
            .iter()
            .map(|rings| rings.iter().map(points).collect())
            .collect()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/terrain.md")]
struct Page;
