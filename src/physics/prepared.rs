//! All of a level that never changes, prepared once and shared by every clone of a game.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::cells::Cells;
use super::overlaps;
use super::pieces::{self, PieceDef};
use crate::geometry::{Rect, RectIndex, Vector};
use crate::map::{Act, Cue, Level, Role, Shape, Thing, ThingIndex};

/// The kinds of pieces that are looked up by area.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Filing {
    /// Follows a schedule, and blocks a body from some side.
    Blocking,
    /// Follows a schedule, and is water, wind, a hazard or a ladder.
    Medium,
    /// Follows a schedule, and has a cue.
    Cued,
    /// Follows a schedule.
    Scheduled,
    /// Walks or tumbles.
    Roaming,
}

impl Filing {
    /// `is_merged` says that the terrain holds the piece's shapes.
    pub(super) fn takes(self, piece: &PieceDef, is_merged: bool) -> bool {
        let has_any = |roles: &[Role]| !is_merged && roles.iter().any(|&it| piece.has(it));
        piece.is_scheduled() != (self == Self::Roaming)
            && match self {
                Self::Blocking => has_any(&[Role::Solid, Role::OneWay, Role::Ladder]),
                Self::Medium => piece.parts.is_field() || has_any(&[Role::Hazard, Role::Ladder]),
                Self::Cued => !piece.parts.cues.is_empty(),
                Self::Scheduled | Self::Roaming => true,
            }
    }
}

pub(crate) struct PreparedLevel {
    pub level: Arc<Level>,
    /// Map pixels for each tuned pixel.
    pub scale: f64,
    pub bounds: Rect,
    /// The terrain before any edit.
    pub(super) cells: Cells,
    /// The pieces of the level's originals, in their order.
    defs: Vec<PieceDef>,
    /// For each original, and one past the last, where its pieces start.
    first_defs: Vec<usize>,
    /// A placeholder for the pieces of entities that no longer exist.
    pub(super) nothing: PieceDef,
    /// For each [`Filing`], built on first use.
    indices: [OnceLock<ThingIndex>; 5],
    /// The floors along which a walker can come to a plate.
    pub(super) plate_floors: OnceLock<RectIndex<()>>,
    /// The things that make a copy every so many seconds, by that time.
    pub makers: Vec<(f64, Vec<usize>)>,
    pub has: Contents,
}

/// What kinds of things a level has, so that a tick need not look for the others.
#[derive(Default)]
pub(crate) struct Contents {
    pub free_bodies: bool,
    pub walkers: bool,
    pub flyers: bool,
    pub ropes: bool,
    pub doors: bool,
    /// Pieces that block and follow a schedule, if only as copies.
    pub platforms: bool,
    /// Water, wind, or a hazard or a ladder that is not terrain.
    pub media: bool,
    /// Free bodies or walkers that carry a hazard or a ladder.
    pub carriers: bool,
    /// For each [`Cue`], whether any scheduled piece has it, and whether any free body or walker
    /// does.
    cues: [[bool; 2]; 5],
}

impl Contents {
    fn of(defs: &[PieceDef]) -> Self {
        let mut has = Self::default();
        for piece in defs {
            let carries = piece.has(Role::Hazard) || piece.has(Role::Ladder);
            has.free_bodies |= piece.is_free();
            has.walkers |= piece.gait().is_some();
            has.flyers |= piece.parts.habits.flies;
            has.doors |= matches!(piece.parts.act, Act::Lead { .. });
            has.ropes |= piece.is_link();
            has.platforms |= Filing::Blocking.takes(piece, false);
            has.media |= carries || piece.parts.is_field();
            has.carriers |= carries && !piece.is_scheduled();
            for &cue in piece.parts.cues {
                has.cues[cue as usize][usize::from(!piece.is_scheduled())] = true;
            }
        }
        has
    }

    pub fn cue(&self, cue: Cue) -> bool {
        self.cues[cue as usize].contains(&true)
    }

    pub(super) fn roamers_with(&self, cue: Cue) -> bool {
        self.cues[cue as usize][1]
    }
}

impl PreparedLevel {
    pub fn new(level: Arc<Level>) -> Self {
        let (scale, mut defs, mut first_defs) = (level.scale(), Vec::new(), vec![0]);
        for thing in level.things.originals() {
            pieces::add(&mut defs, thing, 1.0 / scale);
            first_defs.push(defs.len());
        }
        let mut makers = BTreeMap::<u64, Vec<usize>>::new();
        for thing in level.things.indices(|it| it.maker.is_some()) {
            if let Some(every) = level.things.original(thing).maker.and_then(|it| it.every) {
                makers.entry(every.to_bits()).or_default().push(thing);
            }
        }
        let dot = Shape::rectangle(Role::Decor, Rect::new(0.0, 0.0, 0.0, 0.0));
        let mut prepared = Self {
            scale,
            bounds: level.bounds().scaled(1.0 / scale),
            cells: Cells::new(&level),
            has: Contents::of(&defs),
            makers: Vec::from_iter(makers.into_iter().map(|it| (f64::from_bits(it.0), it.1))),
            nothing: PieceDef::scheduled(&Thing::new(Role::Decor, vec![dot]), 1.0),
            indices: Default::default(),
            plate_floors: OnceLock::new(),
            defs,
            first_defs,
            level,
        };
        if prepared.has.free_bodies {
            let platforms = |area| {
                let near = prepared.filed(Filing::Blocking, area);
                near.map(|it| (&prepared.defs_of(it)[0], prepared.offset(it)))
                    .collect()
            };
            let mut defs = prepared.defs.clone();
            overlaps::resolve(&mut defs, &prepared.cells, &platforms);
            prepared.defs = defs;
        }
        prepared
    }

    /// The pieces of one of the level's things, where its original is.
    pub fn defs_of(&self, thing: usize) -> &[PieceDef] {
        self.defs_of_original(self.level.things.original_index(thing))
    }

    fn defs_of_original(&self, original: usize) -> &[PieceDef] {
        &self.defs[self.first_defs[original]..self.first_defs[original + 1]]
    }

    /// How far one of the level's things is from its original.
    pub fn offset(&self, thing: usize) -> Vector {
        self.level.things.offset(thing) / self.scale
    }

    /// The level's things of one kind that may be in an area, whether or not they are there.
    pub fn filed(&self, filing: Filing, area: Rect) -> impl Iterator<Item = usize> {
        let things = &self.level.things;
        let index = self.indices[filing as usize].get_or_init(|| {
            ThingIndex::new(things, 1.0 / self.scale, |original| {
                let is_merged = !things.originals()[original].merged.is_empty();
                let defs = self.defs_of_original(original).iter();
                let filed = defs.filter(|it| filing.takes(it, is_merged));
                filed.map(PieceDef::room).reduce(Rect::union)
            })
        });
        let found = (!index.is_empty()).then(|| index.touching(things, area));
        found.into_iter().flatten()
    }

    /// Whether a crate in this pose has fallen off the map, and goes back to its place.
    pub(super) fn is_lost(&self, piece: &PieceDef, shift: Vector) -> bool {
        /// How far below the map that is, in px.
        const LOST: f64 = 512.0;
        piece.rest.min.y + shift.y > self.bounds.max.y + LOST
    }
}
