//! Tiled files to a [`Level`]: placed shapes with roles, things, and layers to draw.

mod grid;
mod layer;
mod level;
mod load;
mod role;
mod shape;
mod thing;

pub(crate) use grid::Grid;
pub(crate) use layer::{Content, Frame, Layer, Picture, Placed, Sprite, Stamp, TileLayer};
pub use level::Level;
pub(crate) use load::Files;
pub use load::{LoadOptions, MapError, Object};
pub use role::Role;
pub(crate) use shape::Form;
pub use shape::{Material, Shape};
pub use thing::Thing;
pub(crate) use thing::Track;
