//! The way in: loads a map and all that it refers to, and each other room when it is asked for.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::error::Result;
use super::level::OtherRooms;
use super::read::{Company, Reading};
use super::ways::Neighbour;
use super::world::{self, Placement};
use super::{Level, LoadOptions, MapError, Role, Thing, edges, limits, normalise, read, skim};
use crate::geometry::{Rect, Vector};
use crate::sorting;

/// How far beyond a room's edge its neighbour's ground is copied into it, in tuned pixels, so that
/// a body which is half over the edge has something to stand on.
const FRINGE: f64 = 192.0;

impl Level {
    /// Loads a Tiled map, saved as TMX or JSON. For a `.world`, that is its map that has a spawn.
    ///
    /// A [`Game`](crate::game::Game) reads the rooms that doors and edges lead to as it comes to them.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// Loads a Tiled map with extra names for roles, or from memory or a zip.
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        let entry = options.storage.locate(path.as_ref());
        let world = world::is_world(&entry).then(|| world::read(&entry, &options.storage));
        let world = world.transpose().map_err(|it| it.within(entry.display()))?;
        let rooms = Arc::new(Rooms {
            options: options.clone(),
            world: world.unwrap_or_default(),
            skimmed: OnceLock::new(),
            entry,
        });
        rooms.clone().finish(rooms.first()?)
    }

    /// The file that the whole level goes by: its world, or its first map.
    pub(crate) fn entry(&self) -> &Path {
        (self.rooms.as_ref()).map_or(&self.source.path, |it| it.entry())
    }

    /// Loads another room of the same level.
    pub(crate) fn room(&self, map: &Path) -> Result<Self> {
        match &self.rooms {
            Some(rooms) => rooms.clone().load(map),
            None => {
                Err(MapError::new("the level has no other room", "add a door")
                    .within(map.display()))
            }
        }
    }

    /// Loads the level's other rooms that can be read, one at each step.
    pub(crate) fn other_rooms(&self) -> impl Iterator<Item = Self> + use<> {
        let (rooms, storage) = (self.rooms.clone(), self.source.storage.clone());
        let mut due = VecDeque::from_iter(self.maps_behind_doors());
        due.extend(rooms.iter().flat_map(|it| it.maps()));
        let mut seen = BTreeSet::from([self.source.identity.to_path_buf()]);
        let next = move || loop {
            let map = due.pop_front()?;
            if seen.insert(storage.identity(&map))
                && let Ok(room) = rooms.clone()?.load(&map)
            {
                due.extend(room.maps_behind_doors());
                return Some(room);
            }
        };
        std::iter::from_fn(next).take(limits::ROOMS)
    }

    /// How many switches the other rooms have for a circuit. A maker of switches counts as
    /// `u32::MAX`.
    pub(crate) fn switches_afar(&self, circuit: usize) -> u32 {
        let names = self.ways.circuits.iter().filter(|it| *it.1 == circuit);
        let count = |name| Some(self.rooms.as_ref()?.switches(name, &self.source.identity));
        (names.filter_map(|it| count(it.0))).fold(0, u32::saturating_add)
    }

    /// Whether a `target` of this folded name reaches something in another room.
    pub(crate) fn reaches_afar(&self, name: &str) -> bool {
        (self.rooms.iter()).any(|it| it.offers(name, &self.source.identity))
    }
}

/// The names by which one room's switches and targets connect to other rooms.
#[derive(Debug, Default)]
struct Names {
    /// Each folded name that its switches target, with the number of those switches.
    targets: BTreeMap<String, u32>,
    offered: BTreeSet<String>,
}

/// A room that has been [skimmed](skim). It is read only if that found a name that matters.
#[derive(Debug)]
struct Skimmed {
    identity: PathBuf,
    map: PathBuf,
    hints: BTreeSet<String>,
    names: OnceLock<Names>,
}

/// What all the rooms of a level are loaded with.
#[derive(Debug)]
struct Rooms {
    entry: PathBuf,
    options: LoadOptions,
    world: Vec<Placement>,
    skimmed: OnceLock<Vec<Skimmed>>,
}

impl OtherRooms for Rooms {
    fn entry(&self) -> &Path {
        &self.entry
    }

    fn load(self: Arc<Self>, map: &Path) -> Result<Level> {
        let level = self.read(map, BTreeSet::new())?;
        self.finish(level)
    }

    fn maps(&self) -> Vec<PathBuf> {
        let alone = self.world.is_empty().then(|| self.entry.clone());
        (self.world.iter().map(|it| it.0.clone()).chain(alone)).collect()
    }

    fn switches(&self, name: &str, of: &Path) -> u32 {
        let hinted = self.others(of).filter(|it| it.hints.contains(name));
        let counts = hinted.filter_map(|it| self.names(it).targets.get(name).copied());
        counts.fold(0, u32::saturating_add)
    }

    fn offers(&self, name: &str, to: &Path) -> bool {
        (self.others(to)).any(|it| self.names(it).offered.contains(name))
    }
}

impl Rooms {
    /// One map alone. `targets` are the names that the other rooms turn on.
    fn read(&self, path: &Path, targets: BTreeSet<String>) -> Result<Level> {
        let (options, is_certain) = (&self.options, path != self.entry);
        let company = Company {
            is_certain,
            targets,
        };
        let read = |wanted| {
            let parsed = normalise::parse(path, &options.storage)?;
            read::level(parsed, options, &company, wanted)
        };
        let mut wanted = None;
        let mut level = loop {
            match read(wanted).map_err(|error| error.within(path.display()))? {
                Reading::Done(level) => break *level,
                Reading::Again(more) => wanted = Some(more),
            }
        };
        edges::check(&level).map_err(|error| error.within(path.display()))?;
        level.source.path = path.to_owned();
        level.source.identity = options.storage.identity(path).into();
        Ok(level)
    }

    /// The map that was named, or else the world's first that has a spawn, or its very first.
    fn first(&self) -> Result<Level> {
        let spells_spawn = |map: &&PathBuf| {
            let bytes = self.options.storage.read(map).unwrap_or_default();
            bytes.windows(5).any(|it| it.eq_ignore_ascii_case(b"spawn"))
        };
        let maps = || self.world.iter().map(|it| &it.0);
        // Looking for the word is far quicker than reading a map.
        for map in maps().filter(spells_spawn).chain(maps()) {
            let level = self.read(map, BTreeSet::new())?;
            if level.spawn.is_some() {
                return Ok(level);
            }
        }
        self.read(maps().next().unwrap_or(&self.entry), BTreeSet::new())
    }

    /// Joins a room to the others, if there are any.
    fn finish(self: Arc<Self>, mut level: Level) -> Result<Level> {
        if level.source.path == self.entry && level.maps_behind_doors().next().is_none() {
            return Ok(level);
        }
        let mut targets = level.ways.offered.clone();
        targets.retain(|it| self.switches(it, &level.source.identity) > 0);
        if !targets.is_empty() {
            level = self.read(&level.source.path, targets)?;
        }
        self.add_neighbours(&mut level)?;
        level.rooms = Some(self);
        Ok(level)
    }

    fn others(&self, identity: &Path) -> impl Iterator<Item = &Skimmed> {
        let skimmed = self.skimmed.get_or_init(|| {
            let rooms = skim::rooms(self.maps(), &self.options.storage).into_iter();
            Vec::from_iter(rooms.map(|(identity, map, hints)| Skimmed {
                identity,
                map,
                hints,
                names: OnceLock::new(),
            }))
        });
        skimmed.iter().filter(move |it| it.identity != identity)
    }

    fn names<'a>(&self, room: &'a Skimmed) -> &'a Names {
        room.names.get_or_init(|| {
            let Ok(Level { ways, things, .. }) = self.read(&room.map, BTreeSet::new()) else {
                return Names::default();
            };
            let count = |circuit: usize| {
                let is_switch = |it: &Thing| it.circuit == Some(circuit);
                match (things.originals().iter()).any(|it| is_switch(it) && !it.is_in_play) {
                    true => u32::MAX,
                    false => things.indices(is_switch).count() as u32,
                }
            };
            Names {
                targets: sorting::collect(ways.circuits.into_iter().map(|it| (it.0, count(it.1)))),
                offered: ways.offered,
            }
        })
    }

    /// Records the world's maps that touch a room, and copies their ground within `FRINGE` into it.
    fn add_neighbours(&self, level: &mut Level) -> Result<()> {
        let Some((own, place)) = self.world.iter().find(|it| {
            it.0.file_name() == level.source.path.file_name()
                && *self.options.storage.identity(&it.0) == *level.source.identity
        }) else {
            return Ok(());
        };
        level.source.files.push(self.entry.clone());
        let (near, fringe) = (
            level.bounds.grown(1.0),
            level.bounds.grown(FRINGE * level.scale()),
        );
        for (map, rect) in self.world.iter().filter(|it| it.0 != *own) {
            let origin: Vector = rect.min - place.min;
            if rect.size().min() > 0.0 && !rect.moved(-place.min.coords).touches(near) {
                continue;
            }
            let other = self.read(map, BTreeSet::new());
            let other = other.map_err(|error| error.within(self.entry.display()))?;
            let bounds = other.bounds.moved(origin);
            if !bounds.touches(near) {
                continue;
            }
            let breakables = other.things.indices(|it| !it.merged.is_empty());
            let breakables = breakables.map(|it| other.things.bounds(it).moved(origin).grown(1e-6));
            let breakables = Vec::from_iter(breakables.filter(|it| it.touches(fringe)));
            let is_lent = |place: Rect| {
                place.touches(fringe)
                    && !level.bounds.contains(place.centre())
                    && !breakables.iter().any(|it| it.holds(place))
            };
            let ground = other.placed_shapes().filter(|(shape, by)| {
                shape.role != Role::Hazard && is_lent(shape.bounds().moved(by + origin))
            });
            let ground = Vec::from_iter(ground.map(|(shape, by)| shape.moved(by + origin)));
            level.loose.extend(ground);
            level.source.neighbour_files.push(map.clone());
            let map = map.clone();
            level.ways.neighbours.push(Neighbour {
                map,
                bounds,
                origin,
            });
        }
        open_the_sky(level);
        Ok(())
    }
}

/// Extends the bounds of the neighbours at each side upwards, unless another room is above them. A
/// map's top is open, so a jump above both maps must still cross from one to the other.
fn open_the_sky(level: &mut Level) {
    let (own, all) = (level.bounds, level.ways.neighbours.clone());
    let is_covered = |it: Rect| {
        all.iter().any(|over| {
            over.bounds.max.y <= it.min.y + 1.0
                && over.bounds.min.x < it.max.x
                && it.min.x < over.bounds.max.x
        })
    };
    let height = limits::REACH * level.scale();
    for Neighbour { bounds, .. } in &mut level.ways.neighbours {
        let is_beside = bounds.max.y > own.min.y + 1.0 && bounds.min.y <= own.min.y;
        if is_beside && !is_covered(*bounds) {
            bounds.min.y -= height;
        }
    }
}
