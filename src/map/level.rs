//! A loaded map, ready to merge, play and draw.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::TUNED_TILE;
use super::sections::{Art, Remarks, Source};
use super::ways::Ways;
use super::{
    Body, Layer, MapError, Notice, Object, Origin, Properties, Shape, Thing, Things, TileLayer,
};
use crate::geometry::{Point, Rect, Vector};

/// A map with every offset, flip and role worked out.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) tile_size: Vector,
    pub(crate) bounds: Rect,
    /// The map property `player_scale`.
    pub(crate) player_scale: f64,
    /// Where the soles start, if the map says.
    pub(crate) spawn: Option<Point>,
    /// From the back to the front.
    pub(crate) layers: Vec<Layer>,
    /// The solid, one-way, ladder and hazard shapes of object layers, in map pixels.
    pub(crate) loose: Vec<Shape>,
    pub(crate) things: Things,
    /// For each `target` that a switch names, the indices of the things that it turns on.
    pub(crate) circuits: Vec<Vec<usize>>,
    pub(crate) objects: Vec<Object>,
    pub(super) properties: Properties,
    /// The map property `title`.
    pub(crate) title: Option<String>,
    /// One for each object of the map, whether or not it is a thing.
    pub(super) landings: Vec<Landing>,
    pub(crate) ways: Ways,
    /// Access to the level's other rooms. `None` if this map is the whole level.
    pub(super) rooms: Option<Arc<dyn OtherRooms>>,
    pub(crate) art: Art,
    pub(crate) source: Source,
    pub(crate) remarks: Remarks,
}

/// An object as a place to put the player.
#[derive(Clone, Debug)]
pub(super) struct Landing {
    pub id: u32,
    /// Its name, as `fold` gives it.
    pub name: Box<str>,
    /// The middle of its bottom edge, where a door leads.
    pub foot: Point,
    /// See [`Level::foothold`].
    pub foothold: Point,
}

/// How a room gets information about the other rooms of its level.
pub(super) trait OtherRooms: std::fmt::Debug + Send + Sync {
    /// The level's world, or its first map.
    fn entry(&self) -> &Path;

    fn load(self: Arc<Self>, map: &Path) -> Result<Level, MapError>;

    /// The maps of its world, or else its first map.
    fn maps(&self) -> Vec<PathBuf>;

    /// How many switches in rooms other than `of` have this folded name as their `target`.
    fn switches(&self, name: &str, of: &Path) -> u32;

    /// Whether a room other than `to` has something with this folded name that can be turned on.
    fn offers(&self, name: &str, to: &Path) -> bool;
}

impl Level {
    /// A level with nothing in it.
    pub(crate) fn empty(tile_size: Vector, bounds: Rect) -> Self {
        Self {
            tile_size,
            bounds,
            player_scale: 1.0,
            spawn: None,
            layers: Vec::new(),
            loose: Vec::new(),
            things: Things::new(tile_size),
            circuits: Vec::new(),
            objects: Vec::new(),
            properties: Properties::new(),
            title: None,
            landings: Vec::new(),
            ways: Ways::default(),
            rooms: None,
            art: Art::default(),
            source: Source::default(),
            remarks: Remarks::default(),
        }
    }

    /// A copy in which the bodies that the engine would move stand where the map puts them, on
    /// every backend. `None` if it has no such body.
    #[cfg(feature = "window")]
    pub(crate) fn with_bodies_held_still(&self) -> Option<Self> {
        let is_free = |thing: &Thing| thing.parts.is_free() && thing.roams();
        let mut level = (self.things.originals().iter().any(is_free)).then(|| self.clone())?;
        let originals = level.things.originals_mut().iter_mut();
        for thing in originals.filter(|thing| is_free(thing)) {
            // A thing with a spin follows that and nothing else, even at a rate of 0.
            let about = thing.bounds.centre();
            thing.spin = Some(super::thing::Spin { about, rate: 0.0 });
        }
        Some(level)
    }

    /// The width and height of a cell.
    pub fn tile_size(&self) -> Vector {
        self.tile_size
    }

    /// The map's bounds, in map pixels. For an infinite map they surround its content. For a finite
    /// map they grow to include playable content outside it, such as ground moved by a layer's
    /// offset.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Map pixels for each pixel of the tuning: the tile height over 64, times `player_scale`.
    pub fn scale(&self) -> f64 {
        self.tile_size.y / TUNED_TILE * self.player_scale
    }

    /// Where the map starts the player's soles, if it has a spawn.
    pub fn spawn(&self) -> Option<Point> {
        self.spawn
    }

    /// The exits, pickups, bodies, switches, enemies and all else that is not still terrain, in the map's order.
    ///
    /// The first call builds a `Thing` for each cell of a tile layer that holds one, which takes
    /// about half a kilobyte a cell. [`thing`](Self::thing) avoids that cost.
    pub fn things(&self) -> &[Thing] {
        self.things.all()
    }

    /// One of [`things`](Self::things), by its index.
    ///
    /// # Panics
    ///
    /// If there is no such thing.
    pub fn thing(&self, index: usize) -> Cow<'_, Thing> {
        self.things.get(index)
    }

    /// The objects that have no role, in the map's order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The rectangle round each `camera_bounds`, in the map's order.
    pub fn camera_bounds(&self) -> &[Rect] {
        &self.art.camera_bounds
    }

    /// The map's own custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Every solid, one-way, ladder and hazard shape that stays still, in map pixels, before any merging.
    pub fn shapes(&self) -> impl Iterator<Item = Shape> + '_ {
        self.placed_shapes().map(|(shape, by)| shape.moved(by))
    }

    /// What the loader put up with, such as a missing picture, one message each.
    pub fn warnings(&self) -> Vec<String> {
        let path = self.source.path.display();
        let word = |notice: &Notice| format!("{path}: {}\n  help: {}", notice.message, notice.help);
        self.remarks.notices.iter().map(word).collect()
    }

    /// Every file that the level was read from or draws from, missing ones too.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        [&self.source.files[..], &self.source.picture_files].concat()
    }

    /// Where to put the soles to start at the object with this id: on its top if it can be stood
    /// on, or else at its foot.
    pub(crate) fn foothold(&self, id: u32) -> Option<Point> {
        let found = self.landings.iter().find(|it| it.id == id);
        found.map(|it| it.foothold)
    }

    /// An origin as messages give it: `layer "Ground", cell (4, 2)`.
    pub(crate) fn describe(&self, origin: Origin) -> String {
        format!(
            "layer {:?}, {}",
            self.layers[origin.layer].name, origin.spot
        )
    }

    /// Where a thing was placed, as messages give it.
    pub(crate) fn place_of(&self, thing: &Thing) -> String {
        let layer = self.layers.get(thing.layer).map_or("", |it| &it.name);
        let spot = thing.spot.map(|spot| format!(", {spot}"));
        format!("layer {layer:?}{}", spot.unwrap_or_default())
    }

    /// Adds the shapes of the objects that are merged with the terrain to `loose`.
    pub(crate) fn merge_objects(&mut self) {
        for thing in self.things.originals_mut() {
            if thing.parts.body == Body::Merged
                && thing.is_still()
                && thing.gid == 0
                && thing.is_in_play
            {
                let first = self.loose.len();
                self.loose.extend(thing.surfaces());
                thing.merged = first..self.loose.len();
                let layer = thing.layer;
                let origin = thing.spot.map(|spot| Origin { layer, spot });
                (self.remarks.loose_origins).extend(thing.merged.clone().filter_map(|_| origin));
            }
        }
    }

    /// Whether it has anything to stand on, even a platform that moves.
    pub(crate) fn has_footing(&self) -> bool {
        let stamps = self.colliding_layers().flat_map(|tiles| &tiles.stamps);
        let carried = self
            .things
            .originals()
            .iter()
            .flat_map(|thing| &thing.shapes);
        let mut shapes = (stamps.flat_map(|stamp| &stamp.shapes))
            .chain(&self.loose)
            .chain(carried);
        shapes.any(|shape| shape.role.is_footing())
    }

    /// The tile layers that carry shapes.
    pub(crate) fn colliding_layers(&self) -> impl Iterator<Item = &TileLayer> {
        let tiled = self.layers.iter().filter_map(Layer::tiles);
        tiled.filter(|tiles| tiles.collides())
    }

    /// Every solid, one-way, ladder and hazard shape, with the offset that places it.
    pub(crate) fn placed_shapes(&self) -> impl Iterator<Item = (&Shape, Vector)> {
        let tiled = self.colliding_layers().flat_map(|tiles| {
            tiles.grid.cells().flat_map(|(x, y, value)| {
                let offset = tiles.offset(x, y);
                let shapes = tiles.stamp(value).shapes.iter();
                shapes.map(move |shape| (shape, offset))
            })
        });
        tiled.chain(self.loose.iter().map(|shape| (shape, Vector::zeros())))
    }
}
