//! What a `target` or a `makes` can call an object or a cell.

use std::collections::BTreeSet;

use crate::map::{Property, Role, fold};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Address {
    Id(u32),
    /// Folded, as a role's spelling is.
    Name(String),
}

impl Address {
    /// The addresses of something with this name and id. An empty name or an id of 0 gives none.
    pub fn of(name: &str, id: u32) -> impl Iterator<Item = Self> + use<> {
        let name = (!name.is_empty()).then(|| Self::Name(fold(name)));
        name.into_iter().chain((id != 0).then_some(Self::Id(id)))
    }

    /// The addresses that a property may mean. A string is tried as a name first, and then as an
    /// id.
    pub fn in_property(link: &Property) -> impl Iterator<Item = Self> + use<> {
        Self::of(link.as_str().unwrap_or(""), link.as_id().unwrap_or(0))
    }
}

/// What a map is told of the other rooms of its level.
#[derive(Default)]
pub(in crate::map) struct Company {
    /// Whether there are any, even if the map has no door to one.
    pub is_certain: bool,
    /// The folded names that they turn on.
    pub targets: BTreeSet<String>,
}

/// What must be a thing because a link names it, though it would otherwise be terrain or decor.
#[derive(Default)]
pub(in crate::map) struct Wanted {
    pub(super) targets: BTreeSet<Address>,
    pub(super) originals: BTreeSet<Address>,
}

impl Wanted {
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.originals.is_empty()
    }

    /// Whether something at this address must become a thing. A `target` never makes decor one,
    /// since other engines' maps have targets that name cameras and markers.
    pub(super) fn holds(&self, address: &Address, role: Role, is_object: bool) -> bool {
        (role.is_terrain() && self.targets.contains(address))
            || (is_object && self.originals.contains(address))
    }
}
