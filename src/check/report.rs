//! Puts what the search found into words, and into a picture.

use super::problem::{Problem, Severity};
use super::prospects::exits;
use super::route::{Route, Verdict};
use super::{Drawing, counted};
use crate::game::{Game, TICK};
use crate::geometry::{Point, Vector};
use crate::map::{Act, Level};

/// Half the width of the shading at each place where the player stood, in tuned pixels.
const SHADE: f64 = 4.0;

/// The end of a route that did not win.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Miss {
    /// The soles, in map pixels.
    pub position: [f64; 2],
    /// From the middle of the body to the nearest exit, in map pixels.
    pub distance: f64,
}

/// The search of one game, and the game.
#[derive(Clone, Copy)]
pub(crate) struct SearchReport<'a> {
    pub game: &'a Game,
    pub route: &'a Route,
}

/// A position as an author finds it in Tiled.
fn place(level: &Level, at: Point) -> String {
    // The soles lie on a cell's border, and belong to the cell above it.
    let cell = (at.coords - Vector::y())
        .component_div(&level.tile_size())
        .map(|v| v.floor() as i64);
    format!("({:.0}, {:.0}), cell ({}, {})", at.x, at.y, cell.x, cell.y)
}

impl SearchReport<'_> {
    pub fn miss(self) -> Option<Miss> {
        let end = self
            .route
            .path
            .last()
            .filter(|_| self.route.verdict == Verdict::NotFound)?;
        let middle = end - Vector::y() * self.game.player().size.y / 2.0;
        let level = self.game.level();
        let distance = exits(level)
            .map(|exit| level.things.bounds(exit).distance(middle))
            .reduce(f64::min)?;
        let position = (*end).into();
        Some(Miss { position, distance })
    }

    /// The length of the winning route.
    pub fn ticks(self) -> Option<usize> {
        self.route
            .witness
            .as_ref()
            .map(|_| self.route.path.len() - 1)
    }

    /// The verdict, with what an author wants to know of it.
    pub fn verdict(self) -> String {
        let (name, physics) = (self.route.verdict.name(), self.game.backend());
        match self.route.verdict {
            Verdict::Finishable => {
                let seconds = self.ticks().unwrap_or(0) as f64 * TICK;
                format!("{name} on {physics}, by a route of {seconds:.1} s")
            }
            Verdict::NotFound => format!("{name} on {physics}: {}", self.shortfall()),
            Verdict::SealedOff => format!("{name}: no open space joins the spawn to an exit"),
            Verdict::NoExit => format!("{name}: nothing to search for"),
            Verdict::Skipped => format!("route search {name}"),
        }
    }

    fn shortfall(self) -> String {
        let level = self.game.level();
        let nearest = self.miss().map(|Miss { position, distance }| {
            let at = place(level, position.into());
            format!("; the nearest it came to an exit was {distance:.0} px, at {at}")
        });
        let searched = self.route.searched;
        format!(
            "no route was found in {searched} ticks{}",
            nearest.unwrap_or_default()
        )
    }

    pub fn problems(self) -> Vec<Problem> {
        let (level, physics) = (self.game.level(), self.game.backend());
        let mut problems = Vec::new();
        if self.route.verdict == Verdict::SealedOff {
            let exit = exits(level).next().map(|it| level.things.bounds(it));
            let what = "solid terrain walls every exit off from the spawn";
            let help = "open a way through, or move the exit or the spawn";
            let problem = Problem::error(level, "sealed_off", what, help);
            problems.push(problem.at(exit.map(|it| it.centre())));
        }
        if self.route.verdict == Verdict::NotFound {
            let what = format!("on {physics}, {}", self.shortfall());
            let help =
                "a route may still exist: see the nearest miss with --svg, or raise --budget";
            let problem = Problem::error(level, "not_found", what, help);
            problems.push(problem.at(self.route.path.last().copied()));
        }
        for jump in &self.route.tight_jumps {
            let what = format!(
                "on {physics}, the jump from {} at tick {} needs near-perfect timing: it works in a \
                 window of {}, and no easier way round was found",
                place(level, jump.from),
                jump.tick,
                counted(jump.window, "tick"),
            );
            let help = "make the gap narrower or the landing wider, or add another way";
            problems.push(Problem::warning(level, "tight_jump", what, help).at(jump.from));
        }
        if self.route.verdict == Verdict::NoExit && level.has_ways_out() {
            let help = "add an object of the class \"exit\" to the room where the level ends";
            problems.push(Problem::warning(
                level,
                "no_exit",
                "no room has an exit",
                help,
            ));
        }
        for room in &self.route.unvisited {
            let what = format!("on {physics}, the search never came to this room");
            let help = "see that a door or an open edge leads to it, or raise --budget";
            problems.push(Problem::warning(room, "unreached_room", what, help));
        }
        for (level, index) in &self.route.unreached {
            let thing = level.thing(*index);
            let code = match thing.parts.act {
                Act::Collect { scores: true } => "unreached_coin",
                Act::Collect { scores: false } => "unreached_key",
                Act::Give { .. } => "unreached_pickup",
                _ => "unreached_checkpoint",
            };
            let at = thing.bounds.centre();
            let what = format!(
                "{}: on {physics}, the search never reached the {} at ({:.0}, {:.0})",
                level.place_of(&thing),
                thing.role,
                at.x,
                at.y,
            );
            let help = "move it within reach of where --svg shades the ground, or raise --budget";
            problems.push(Problem::warning(level, code, what, help).at(at));
        }
        problems
    }

    /// The map as SVG, with the ground that was stood on, the route or the nearest miss, and the problems.
    pub fn picture(self, problems: &[Problem]) -> String {
        let level = self.game.level();
        let mut drawing = Drawing::new(level, self.game.terrain());
        let (half, lift) = (
            Vector::x() * SHADE * level.scale(),
            Vector::y() * level.tile_size().y / 8.0,
        );
        let shades = self
            .route
            .standing
            .iter()
            .map(|at| ([at - lift - half, at - lift + half], false));
        drawing.path("standing", 0.25, shades);
        let class = if self.route.witness.is_some() {
            "route"
        } else {
            "miss"
        };
        drawing.path(class, 0.06, [(&self.route.path, false)]);
        let player = self.game.player();
        drawing.mark(
            "start",
            player.position - Vector::y() * player.size.y / 2.0,
            "spawn",
            &self.verdict(),
        );
        for problem in problems {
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
