//! Where in the map something was written, so that a message can send the author there.

use std::fmt;

use super::{Property, Role, fold};
use crate::geometry::Point;

/// A cell or an object of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spot {
    Cell(i32, i32),
    Object(u32),
    /// An object that has no id, by its position in whole map pixels.
    At(i32, i32),
}

impl Spot {
    /// Maps from early versions of Tiled, and those written by hand, give their objects no ids.
    pub fn of_object(id: u32, position: Point) -> Self {
        match id {
            0 => Self::At(position.x.round() as i32, position.y.round() as i32),
            id => Self::Object(id),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(x, y) => write!(f, "cell ({x}, {y})"),
            Self::Object(id) => write!(f, "object {id}"),
            Self::At(x, y) => write!(f, "object at ({x}, {y})"),
        }
    }
}

/// A layer, by its index in the level, and a spot in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Origin {
    pub layer: usize,
    pub spot: Spot,
}

/// A class, bool property or name that gave no role, where it first appears.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub text: String,
    /// `class`, `property` or `name`.
    pub kind: &'static str,
    /// Such as `layer "Ground", cell (4, 2): tile 17 of "rock"`.
    pub place: String,
    pub position: Option<Point>,
    /// The role that its tile, object or layer has anyway, inherited from what contains it.
    pub inherited: Option<Role>,
}

/// A class or property that does nothing anywhere in the map, where it first appears.
#[derive(Clone, Debug)]
pub(crate) struct IdleWord {
    pub text: String,
    /// `class` or `property`.
    pub kind: &'static str,
    pub place: String,
}

/// A `path`, `target` or `makes` that leads nowhere.
#[derive(Clone, Debug)]
pub(crate) struct BrokenLink {
    pub fault: LinkFault,
    /// The role of what has the property.
    pub role: Role,
    /// The property's value, such as `object 7` or `"door"`.
    pub value: String,
    /// The value as a folded name, if it is a string.
    pub name: Option<String>,
    pub place: String,
    pub position: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkFault {
    /// The `path` names no polyline or polygon.
    NoLine,
    /// The switch has no `target`.
    NoTarget,
    /// The `target` names nothing in the map.
    UnknownTarget,
    /// The `target` names only what cannot be turned on.
    InertTarget,
    /// The `makes` names no object.
    UnknownOriginal,
}

impl BrokenLink {
    pub fn new(
        fault: LinkFault,
        role: Role,
        value: Option<&Property>,
        place: impl fmt::Display,
        position: Option<Point>,
    ) -> Self {
        let name = value.and_then(Property::as_str).map(|it| format!("{it:?}"));
        let id = value
            .and_then(Property::as_id)
            .map(|id| format!("object {id}"));
        Self {
            fault,
            role,
            name: value.and_then(Property::as_str).map(fold),
            value: name
                .or(id)
                .unwrap_or_else(|| "neither an object nor a name".into()),
            place: place.to_string(),
            position,
        }
    }
}
