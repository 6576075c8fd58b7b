//! Where in the map something was written, so that a message can send the author there.

use std::fmt;

use super::Role;
use crate::geometry::Point;

/// A cell or an object of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spot {
    Cell(i32, i32),
    Object(u32),
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(x, y) => write!(f, "cell ({x}, {y})"),
            Self::Object(id) => write!(f, "object {id}"),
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
    /// The role that its node has all the same, from what it lies in.
    pub inherited: Option<Role>,
}
