//! Tiled files to a [`Level`]: placed shapes with roles, things, and layers to draw.

mod door;
mod drawing;
mod edges;
mod edits;
mod error;
mod fill;
mod grid;
mod kind;
mod layer;
mod level;
pub(crate) mod limits;
mod load;
mod normalise;
mod object;
mod options;
mod origin;
mod parts;
mod read;
mod references;
mod role;
mod sections;
mod shape;
mod sighting;
mod skim;
mod storage;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod thing;
mod things;
mod ways;
mod world;

pub use crate::material::Material;
pub(crate) use door::Destination;
pub(crate) use drawing::frame_at;
pub use drawing::{LayerImage, Tile};
pub(crate) use edits::{Edit, Edits, Place};
pub use error::MapError;
pub(crate) use error::{MISSING_FILE, Notice};
pub use fill::Fill;
pub(crate) use grid::Grid;
pub(crate) use kind::{Look, Sound};
pub(crate) use layer::{Blend, LayerContent, Stamp, TileLayer, TileObject};
pub use layer::{Frame, Layer, Picture, Sprite};
pub use level::Level;
#[cfg(feature = "cli")]
pub(crate) use limits::{TUNED_TILE, USUAL_VIEW};
pub use object::{Object, Properties, Property};
pub use options::LoadOptions;
pub(crate) use origin::{BrokenLink, IdleWord, Label, LinkFault, Origin, Spot};
pub(crate) use parts::{Act, Body, Cue, Habits, Maker, Moves, Parts, Rig};
pub(crate) use read::HeroTileset;
pub(crate) use references::{Document, Reference, span_in};
pub(crate) use role::fold;
pub use role::{Role, UnknownRole};
pub(crate) use shape::Form;
pub use shape::Shape;
pub(crate) use sighting::{SightedLayer, SightedTile, Sighting, Word};
pub use storage::Storage;
pub(crate) use storage::{caseless, relative};
pub(crate) use text::Text;
pub use thing::Thing;
pub(crate) use thing::{Spin, Track};
pub(crate) use things::{ThingIndex, Things};
#[cfg(feature = "cli")]
pub(crate) use world::is_world;
