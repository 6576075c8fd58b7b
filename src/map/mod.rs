//! Tiled files to a [`Level`]: placed shapes with roles, things, and layers to draw.

mod drawing;
mod edges;
mod edits;
mod error;
mod grid;
mod layer;
mod level;
pub(crate) mod limits;
mod load;
mod normalise;
mod object;
mod options;
mod origin;
mod read;
mod references;
mod role;
mod sections;
mod shape;
mod sighting;
mod storage;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod thing;

pub use crate::material::Material;
pub(crate) use drawing::frame_at;
pub use drawing::{LayerImage, Tile};
pub(crate) use edits::{Edit, Edits, Place};
pub use error::MapError;
pub(crate) use error::{MISSING_FILE, Notice};
pub(crate) use grid::Grid;
pub(crate) use layer::{Blend, LayerContent, Stamp, TileLayer, TileObject};
pub use layer::{Frame, Layer, Picture, Sprite};
pub use level::Level;
#[cfg(feature = "cli")]
pub(crate) use limits::TUNED_TILE;
pub use object::{Object, Properties, Property};
pub use options::LoadOptions;
pub(crate) use origin::{BrokenLink, IdleWord, Label, LinkFault, Origin, Spot};
pub(crate) use read::HeroTileset;
pub(crate) use references::{Document, Reference, span_in};
pub(crate) use role::fold;
pub use role::{Role, UnknownRole};
pub(crate) use shape::Form;
pub use shape::Shape;
pub(crate) use sighting::{SightedLayer, SightedTile, Sighting, Word};
pub use storage::Storage;
pub(crate) use storage::caseless;
pub(crate) use text::Text;
pub use thing::Thing;
pub(crate) use thing::{Spin, Track};
