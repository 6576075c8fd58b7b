//! A level's rooms, each read and prepared once, when a game first needs it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::geometry::{Point, RectIndex};
use crate::map::{Destination, Level, Property, Thing};
use crate::physics::PreparedLevel;

pub(super) struct Room {
    pub prepared: Arc<PreparedLevel>,
    /// Its objects that have no role.
    pub objects: RectIndex<usize>,
}

impl Room {
    fn new(level: Arc<Level>) -> Arc<Self> {
        Arc::new(Self {
            objects: level
                .objects()
                .iter()
                .map(|it| it.bounds)
                .zip(0..)
                .collect(),
            prepared: PreparedLevel::new(level).into(),
        })
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.prepared.level
    }

    pub fn identity(&self) -> &Arc<Path> {
        &self.level().source.identity
    }
}

/// The cache of a level's rooms, shared by every clone of a game.
pub(super) struct Atlas {
    pub first: Arc<Room>,
    /// The other rooms, by file identity. A map that cannot be read has its error message instead.
    others: Mutex<BTreeMap<PathBuf, Result<Arc<Room>, String>>>,
}

impl Atlas {
    pub fn new(level: Arc<Level>) -> Arc<Self> {
        let (first, others) = (Room::new(level), Mutex::default());
        Arc::new(Self { first, others })
    }

    pub fn room(&self, map: &Path) -> Result<Arc<Room>, String> {
        let level = self.first.level();
        let identity = level.source.storage.identity(map);
        if map == level.source.path || identity == **self.first.identity() {
            return Ok(self.first.clone());
        }
        let load = || level.room(map).map_err(|error| error.to_string());
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let room = others
            .entry(identity)
            .or_insert_with(|| load().map(|it| Room::new(it.into())));
        room.clone()
    }

    /// The room that a door of `from` leads to, and where the soles arrive, in its map pixels.
    pub fn behind(&self, door: &Thing, from: &Arc<Room>) -> Result<(Arc<Room>, Point), String> {
        self.find(door.to.as_ref().ok_or("it has no \"to\"")?, door.id, from)
    }

    /// Resolves a `to` property to a room and a landing point. `door` is the door's object id, or
    /// 0.
    pub fn find(
        &self,
        to: &Property,
        door: u32,
        from: &Arc<Room>,
    ) -> Result<(Arc<Room>, Point), String> {
        let to = Destination::of(to);
        let room = (to.map(from.level())).map_or(Ok(from.clone()), |map| self.room(&map))?;
        let landing = to.landing(room.level(), door);
        let landing = landing.ok_or_else(|| to.fault(room.level()))?;
        Ok((room, landing))
    }

    /// The files of the rooms that have been asked for.
    #[cfg(all(feature = "window", not(target_arch = "wasm32")))]
    pub fn files(&self) -> Vec<PathBuf> {
        let others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let files = |(map, room): (&PathBuf, &Result<Arc<Room>, String>)| match room {
            Ok(room) => [
                room.level().files(),
                room.level().source.neighbour_files.clone(),
            ]
            .concat(),
            Err(_) => vec![map.clone()],
        };
        let first = (&PathBuf::new(), &Ok(self.first.clone()));
        others.iter().chain([first]).flat_map(files).collect()
    }
}
