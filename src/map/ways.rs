//! How a room is joined to the others of its level: by doors, by shared edges, and by names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::geometry::{Rect, Vector};

#[derive(Clone, Debug, Default)]
pub(crate) struct Ways {
    pub neighbours: Vec<Neighbour>,
    /// The circuit of each folded name that a `target` of this room or of another gives.
    pub circuits: BTreeMap<String, usize>,
    /// The folded names that another room's `target` can reach here.
    pub(super) offered: BTreeSet<String>,
}

/// A map of the world that touches this one.
#[derive(Clone, Debug)]
pub(crate) struct Neighbour {
    pub map: PathBuf,
    /// Its bounds and its origin, in this room's map pixels. The bounds may be extended upwards, to
    /// cover the sky over it.
    pub bounds: Rect,
    pub origin: Vector,
}
