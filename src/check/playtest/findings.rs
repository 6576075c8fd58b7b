//! Puts what a playtest found into words.

use std::fmt;

use super::outcome::{Playtest, Verdict};
use crate::check::counted;
use crate::check::layout::Address;
use crate::check::problem::{Evidence, Problem, Severity, listed};
use crate::check::prospects::exits;
use crate::check::route::{Gap, Spot};
use crate::game::TICK;
use crate::geometry::Vector;
use crate::map::Act;
use crate::sorting;

/// The end of a route that did not win.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct NearestMiss {
    /// The soles, in map pixels.
    pub position: [f64; 2],
    /// From the middle of the body to the nearest exit, in map pixels.
    pub distance: f64,
}

impl fmt::Display for Playtest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, physics) = (self.verdict().name(), self.start.backend());
        match self.verdict() {
            Verdict::Finishable => {
                let seconds = self.ticks().unwrap_or(0) as f64 * TICK;
                write!(f, "{name} on {physics}, by a route of {seconds:.1} s")
            }
            Verdict::NotFound => write!(f, "{name} on {physics}: {}", self.shortfall()),
            Verdict::SealedOff => write!(f, "{name}: no open space joins the spawn to an exit"),
            Verdict::NoExit => write!(f, "{name}: nothing to search for"),
            Verdict::Skipped => write!(f, "route search {name}"),
        }
    }
}

impl Playtest {
    /// What is wrong and what is worth knowing, errors first. The lints are not among them.
    pub fn findings(&self) -> Vec<Problem> {
        let mut all = [
            self.of_the_verdict(),
            self.dead_ends(),
            self.skips(),
            self.tight_places(),
            self.unreached(),
        ]
        .concat();
        sorting::sort_by_key(&mut all, |it| it.severity);
        all
    }

    /// It is given only if the room where the search stopped has an exit.
    pub(crate) fn nearest_miss(&self) -> Option<NearestMiss> {
        let &(room, end) = self
            .trail()
            .last()
            .filter(|_| self.verdict() == Verdict::NotFound)?;
        let (level, size) = (
            &self.layout.rooms[room],
            self.answers.way.as_ref()?.end().player().size,
        );
        let distances = exits(level).map(|it| {
            level
                .things
                .bounds(it)
                .distance(end - Vector::y() * size.y / 2.0)
        });
        Some(NearestMiss {
            position: end.into(),
            distance: distances.reduce(f64::min)?,
        })
    }

    /// A position as an author finds it in Tiled.
    fn place(&self, (room, at): Spot) -> String {
        // The soles lie on a cell's border, and belong to the cell above it.
        let cell = (at.coords - Vector::y())
            .component_div(&self.layout.rooms[room].tile_size())
            .map(|it| it.floor() as i64);
        format!(
            "({:.0}, {:.0}), cell ({}, {}){}",
            at.x,
            at.y,
            cell.x,
            cell.y,
            self.in_room(room)
        )
    }

    fn in_room(&self, room: usize) -> String {
        match self.layout.rooms.len() {
            1 => String::new(),
            _ => format!(" in {}", self.room_name(room)),
        }
    }

    pub(crate) fn room_name(&self, room: usize) -> String {
        let name = self.layout.rooms[room].source.path.file_name();
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Such as `gate "cellar" at (320, 64)`.
    pub(crate) fn label(&self, (room, index): Address) -> String {
        let thing = self.layout.rooms[room].thing(index);
        let name = if thing.name.is_empty() {
            String::new()
        } else {
            format!(" {:?}", thing.name)
        };
        let (role, at) = (thing.role.name().replace('_', " "), thing.bounds.centre());
        format!("{role}{name} at ({:.0}, {:.0})", at.x, at.y)
    }

    /// Such as `the key at (8, 64) in attic.tmx, and the lever at (320, 64) in hall.tmx`.
    pub(crate) fn names(&self, things: &[Address]) -> String {
        let names = things
            .iter()
            .take(3)
            .map(|&it| format!("the {}{}", self.label(it), self.in_room(it.0)));
        let more = (things.len() > 3).then(|| format!("{} more", things.len() - 3));
        Vec::from_iter(names.chain(more)).join(" and ")
    }

    fn warning(
        &self,
        (room, at): Spot,
        code: &'static str,
        what: impl fmt::Display,
        help: impl fmt::Display,
    ) -> Problem {
        let what = format!("on {}, {what}", self.start.backend());
        Problem::warning(&self.layout.rooms[room], code, what, help).at(at)
    }

    /// A warning that starts with a thing's layer and object.
    fn about(
        &self,
        (room, index): Address,
        code: &'static str,
        what: impl fmt::Display,
        help: impl fmt::Display,
    ) -> Problem {
        let (level, physics) = (&self.layout.rooms[room], self.start.backend());
        let thing = level.thing(index);
        let what = format!("{}: on {physics}, {what}", level.place_of(&thing));
        Problem::warning(level, code, what, help).at(thing.bounds.centre())
    }

    pub(crate) fn shortfall(&self) -> String {
        let nearest = self.trail().last().map(|&end| match self.nearest_miss() {
            Some(miss) => format!(
                "; the nearest it came to an exit was {:.0} px, at {}",
                miss.distance,
                self.place(end)
            ),
            None => format!("; it got no further than {}", self.place(end)),
        });
        format!(
            "no route was found in {} ticks{}",
            self.searched(),
            nearest.unwrap_or_default()
        )
    }

    fn of_the_verdict(&self) -> Vec<Problem> {
        let first = &self.layout.rooms[0];
        match self.verdict() {
            Verdict::SealedOff => {
                let exit = exits(first)
                    .next()
                    .map(|it| first.things.bounds(it).centre());
                let what = "solid terrain walls every exit off from the spawn";
                let help = "open a way through, or move the exit or the spawn";
                vec![Problem::error(first, "sealed_off", what, help).at(exit)]
            }
            Verdict::NoExit if first.has_ways_out() => {
                let help = "add an object of the class \"exit\" to the room where the level ends";
                vec![Problem::warning(
                    first,
                    "no_exit",
                    "no room has an exit",
                    help,
                )]
            }
            Verdict::NotFound => {
                let locked_out = self.answers.cause.locked_out.iter();
                let mut errors = listed(locked_out, |&it| self.locked_out(it));
                errors.push(self.not_found());
                let miss = self
                    .answers
                    .way
                    .as_ref()
                    .map(|it| Evidence::of(it.tape_to(it.inputs.len())));
                let error = |it| Problem {
                    severity: Severity::Error,
                    evidence: miss.clone().map(Box::new),
                    ..it
                };
                errors.into_iter().map(error).collect()
            }
            _ => Vec::new(),
        }
    }

    fn locked_out(&self, thing: Address) -> Problem {
        let (targets, label) = (self.layout.targets_of(thing), self.label(thing));
        let what = match &self.layout.original(thing).gives {
            Some(gives) if targets.is_empty() => {
                format!("the {label} was reached only with what it gives: {gives}")
            }
            _ => format!(
                "the {label} lies beyond what it opens: {}",
                self.names(&targets)
            ),
        };
        self.about(
            thing,
            "locked_out",
            what,
            "move it to where the player can get without it",
        )
    }

    fn not_found(&self) -> Problem {
        let end = self
            .trail()
            .last()
            .copied()
            .unwrap_or((0, self.start.player().position));
        let (cause, mut what) = (&self.answers.cause, self.shortfall());
        let mut help =
            "a route may still exist: see the nearest miss with --html or --svg, or raise --budget";
        if let Some((barrier, missed)) = &cause.barrier {
            let state = if self.layout.original(*barrier).parts.opens {
                "shut"
            } else {
                "off"
            };
            what += &format!(". There the {} is {state}", self.label(*barrier));
            let switches = self.layout.switches_of(*barrier);
            (what, help) = match missed.is_empty() {
                true => (
                    format!("{what}, though the search got to {}", self.names(&switches)),
                    "see that enough of its switches can be on until the player is there: by their time, or with a crate on a plate. If they can, raise --budget",
                ),
                false => (
                    format!(
                        "{what}, and the search never reached what turns it on: {}",
                        self.names(missed)
                    ),
                    "put that within reach. If it is, raise --budget",
                ),
            };
        }
        if let Some(Gap { to, short }) = cause.gap {
            let parts = [(short.x, "further"), (short.y, "higher")]
                .into_iter()
                .filter(|it| it.0 > 0.0);
            let parts = Vec::from_iter(parts.map(|(pixels, way)| format!("{pixels:.0} px {way}")));
            what += &format!(
                ". To get on to {}, a jump would have to reach about {}",
                self.place((end.0, to)),
                parts.join(" and ")
            );
            help = "bring that place nearer, or add a foothold or a move. If there is another way, raise --budget";
        }
        if cause.has_no_footing {
            what += ". The player falls from the start, and finds nothing to land on";
            help = "move the spawn over some ground";
        }
        self.warning(end, "not_found", what, help)
    }

    fn dead_ends(&self) -> Vec<Problem> {
        listed(&self.answers.dead_ends, |dead_end| {
            let lacks = |it: &Address| {
                let game = dead_end
                    .game
                    .started_in(&self.layout.rooms[it.0].source.path);
                let lasts = self.layout.original(*it).parts.time().is_none();
                lasts && !game.is_taken(it.1) && !game.is_switch_on(it.1)
            };
            let lacking = self.answers.skips.needed.iter().map(|it| it.0).find(lacks);
            let without = lacking
                .map(|it| format!(" without {}", self.names(&[it])))
                .unwrap_or_default();
            let what = format!(
                "a player who comes back at {}{without} may be stuck for good: no route was found from there, even after a retry",
                self.place(dead_end.respawn),
            );
            let help = "give that place a way out and back, or move the checkpoint. The search is bounded, so watch the recording from --replays";
            let known = dead_end
                .checkpoint
                .filter(|it| it.1 < self.layout.rooms[it.0].things.len());
            let problem = match known {
                Some(checkpoint) => self.about(checkpoint, "dead_end", what, help),
                None => self.warning(dead_end.respawn, "dead_end", what, help),
            };
            problem.shown_by(Evidence {
                retries: true,
                ..Evidence::of(dead_end.tape.clone())
            })
        })
    }

    fn skips(&self) -> Vec<Problem> {
        let skips = &self.answers.skips;
        let mut all = listed(&skips.skippable, |(thing, tape)| {
            let what = format!("the level was finished without the {}", self.label(*thing));
            let (severity, help) = match self.layout.original(*thing).parts.is_required {
                true => (
                    Severity::Warning,
                    "it is `required`, so close the way round that the recording from --replays shows",
                ),
                false => (
                    Severity::Note,
                    "if the level should need it, close the way round, and set `required` on it",
                ),
            };
            let (room, passed) = self
                .layout
                .targets_of(*thing)
                .first()
                .copied()
                .unwrap_or(*thing);
            let evidence = Evidence::at(
                tape.clone(),
                (room, self.layout.rooms[room].things.bounds(passed).centre()),
            );
            Problem {
                severity,
                ..self
                    .about(*thing, "skippable", what, help)
                    .shown_by(evidence)
            }
        });
        if skips.needed.len() > 1 {
            let steps = Vec::from_iter(skips.order().iter().map(|it| self.names(it)));
            let what = format!(
                "on {}, no route was found without these, in this order: {}",
                self.start.backend(),
                steps.join("; then ")
            );
            all.push(Problem::note(
                &self.layout.rooms[0],
                "order",
                what,
                "those of one step can be taken in any order",
            ));
        }
        all
    }

    fn tight_places(&self) -> Vec<Problem> {
        let stretches = self.answers.stretches.iter();
        let tight = listed(stretches.clone().filter(|it| it.is_tight()), |stretch| {
            let (cause, help) = match stretch.slack {
                Some(slack) => (
                    format!(
                        ", since its time limit leaves {} to spare",
                        counted(slack as usize, "tick")
                    ),
                    "give it more `time`, or shorten the way",
                ),
                None => (
                    String::new(),
                    "widen the way, or add a safe place or another way round",
                ),
            };
            let what = format!(
                "about {:.0} in 100 tries survive slips of a tick or two in the stretch at {}{cause}, by the easiest way that was found. That is a model, calibrated on nobody",
                100.0 * stretch.share,
                self.place(stretch.crux),
            );
            self.warning(stretch.crux, "tight_stretch", what, help)
                .shown_by(Evidence::at(stretch.tape.clone(), stretch.crux))
        });
        let jumps = listed(
            stretches.filter_map(|it| Some((it, it.tight_jump?))),
            |(stretch, jump)| {
                let what = format!(
                    "the jump from {} at tick {} needs near-perfect timing: it works in a window of {}, and no easier way round was found",
                    self.place(jump.from),
                    jump.tick,
                    counted(jump.window, "tick"),
                );
                let help = "make the gap narrower or the landing wider, or add another way";
                self.warning(jump.from, "tight_jump", what, help)
                    .shown_by(Evidence::at(stretch.tape.clone(), jump.from))
            },
        );
        [tight, jumps].concat()
    }

    fn unreached(&self) -> Vec<Problem> {
        let rooms = self.answers.unvisited.iter().map(|&room| {
            let what = format!(
                "on {}, the search never came to this room",
                self.start.backend()
            );
            let help = "see that a door or an open edge leads to it, or raise --budget";
            Problem::warning(&self.layout.rooms[room], "unreached_room", what, help)
        });
        let things = self.answers.unreached.iter().map(|&(room, index)| {
            let thing = self.layout.rooms[room].thing(index);
            let code = match thing.parts.act {
                Act::Collect { scores: true } => "unreached_coin",
                Act::Collect { scores: false } => "unreached_key",
                Act::Give { .. } => "unreached_pickup",
                _ => "unreached_checkpoint",
            };
            let at = thing.bounds.centre();
            let what = format!(
                "the search never reached the {} at ({:.0}, {:.0})",
                thing.role, at.x, at.y
            );
            self.about(
                (room, index),
                code,
                what,
                "move it within reach of where --html or --svg shades the ground",
            )
        });
        rooms.chain(things).collect()
    }
}
