//! The first room as SVG, with the ground that was stood on, the route or the nearest miss, and findings.

use super::outcome::Playtest;
use crate::check::drawing::Drawing;
use crate::check::problem::{Problem, Severity};
use crate::geometry::{Point, Vector};

/// Half the width of the shading at each place where the player stood, in tuned pixels.
const SHADE: f64 = 4.0;

impl Playtest {
    pub(crate) fn picture(&self, problems: &[Problem]) -> String {
        let level = self.start.level();
        let mut drawing = Drawing::new(level, self.start.terrain());
        let (half, lift) = (
            Vector::x() * SHADE * level.scale(),
            Vector::y() * level.tile_size().y / 8.0,
        );
        let shade = |at: &Point| ([at - lift - half, at - lift + half], false);
        drawing.path(
            "standing",
            0.25,
            self.answers.ground.iter().take(1).flatten().map(shade),
        );
        let class = if self.ticks().is_some() {
            "route"
        } else {
            "miss"
        };
        drawing.path(
            class,
            0.06,
            self.lines_in(0, self.trail())
                .into_iter()
                .map(|it| (it, false)),
        );
        let player = self.start.player();
        drawing.mark(
            "start",
            player.position - Vector::y() * player.size.y / 2.0,
            "spawn",
            &self.to_string(),
        );
        for problem in problems.iter().filter(|it| *it.room == level.source.path) {
            let class = if problem.severity == Severity::Error {
                "error"
            } else {
                "warning"
            };
            if let Some(at) = problem.position {
                drawing.mark(class, at, problem.code, &problem.message);
            }
        }
        drawing.finish()
    }
}
