//! All of a level that never changes, prepared once and shared by every clone of a game.

use std::sync::{Arc, OnceLock};

use super::Cells;
use super::ground::MergedShapes;
use super::parts::{self, Part, Pose};
use crate::geometry::Rect;
use crate::map::Level;
use crate::terrain::Terrain;

pub(crate) struct Scenery {
    pub level: Arc<Level>,
    /// Map pixels for each tuned pixel.
    pub scale: f64,
    pub bounds: Rect,
    pub cells: Cells,
    /// The rigid parts of the movers, crates, seesaws, bridges and swings.
    pub parts: Vec<Part>,
    terrain: OnceLock<Terrain>,
    merged: OnceLock<MergedShapes>,
}

impl Scenery {
    pub fn new(level: Arc<Level>) -> Self {
        let (scale, cells) = (level.scale(), Cells::new(&level));
        Self {
            scale,
            bounds: level.bounds().scaled(1.0 / scale),
            parts: parts::of(&level, &cells),
            cells,
            terrain: OnceLock::new(),
            merged: OnceLock::new(),
            level,
        }
    }

    /// Merged on first use: the stepper and the tutorial never ask.
    pub fn terrain(&self) -> &Terrain {
        self.terrain.get_or_init(|| Terrain::merge(&self.level))
    }

    pub(super) fn merged(&self) -> &MergedShapes {
        self.merged.get_or_init(|| MergedShapes::new(self))
    }

    /// Where the parts are before anything has touched them.
    pub fn first_poses(&self) -> Vec<Pose> {
        self.parts.iter().map(Part::first_pose).collect()
    }

    /// The map's two sides, as blocks that reach far above and below it.
    pub(super) fn side_walls(&self) -> [Rect; 2] {
        const THICKNESS: f64 = 1024.0;
        const REACH: f64 = 262_144.0;
        let (top, height) = (
            self.bounds.min.y - REACH,
            self.bounds.size().y + 2.0 * REACH,
        );
        [self.bounds.min.x - THICKNESS, self.bounds.max.x]
            .map(|x| Rect::new(x, top, THICKNESS, height))
    }
}
