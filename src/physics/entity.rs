//! The ids of the things in play, and of their rigid pieces.

use std::hash::BuildHasher;

use rpds::RedBlackTreeSetSync;

use crate::map::limits::THINGS;

/// One thing in a game: one of the level's, or a copy that was made in play.
///
/// An index into [`Level::things`](crate::map::Level::things) converts to its entity with `into`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(u32);

impl Entity {
    /// For one of the level's things, its index. Entities made in play count up from 1,000,000, and
    /// no number is used twice.
    pub fn number(self) -> usize {
        self.0 as usize
    }

    /// Whether it was made in play.
    pub fn is_made(self) -> bool {
        self.number() >= THINGS
    }

    /// The id of the next entity to be made in play, when `count` have been made already.
    pub(super) fn made_after(count: usize) -> Self {
        (THINGS + count).into()
    }
}

impl From<usize> for Entity {
    fn from(number: usize) -> Self {
        Self(number.try_into().unwrap_or(u32::MAX))
    }
}

/// One rigid piece of an entity. Only a bridge has more than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PieceId {
    pub entity: Entity,
    pub part: u8,
}

impl PieceId {
    pub const FIRST: Self = Self::of(Entity(0));

    /// An entity's first piece.
    pub const fn of(entity: Entity) -> Self {
        Self { entity, part: 0 }
    }

    /// As a rigid body's user data, which is 0 for a body that is no piece.
    pub(super) fn to_bits(self) -> u128 {
        (u128::from(self.entity.0) << 8 | u128::from(self.part)) + 1
    }

    pub(super) fn from_bits(bits: u128) -> Option<Self> {
        bits.checked_sub(1).map(|bits| Self {
            entity: Entity((bits >> 8) as u32),
            part: bits as u8,
        })
    }
}

/// A persistent set: clones share their nodes, so cloning it and changing a clone are both cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct EntitySet {
    members: RedBlackTreeSetSync<Entity>,
    digest: u64,
}

impl EntitySet {
    pub fn contains(&self, entity: Entity) -> bool {
        self.members.contains(&entity)
    }

    /// Puts an entity in or out, and says whether that changed anything.
    pub fn set(&mut self, entity: Entity, is_in: bool) -> bool {
        if self.contains(entity) == is_in {
            return false;
        }
        match is_in {
            true => self.members.insert_mut(entity),
            false => _ = self.members.remove_mut(&entity),
        }
        self.digest ^= fnv::FnvBuildHasher::default().hash_one(u64::from(entity.0).to_le());
        true
    }

    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.members.iter().copied()
    }

    /// A hash of its members that takes no time, and is the same on every platform.
    pub fn digest(&self) -> u64 {
        self.digest
    }
}
