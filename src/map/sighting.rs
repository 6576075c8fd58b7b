//! What a map's layers, objects and tiles are called, kept for guessing what its author meant.

use std::fmt;

use super::{Role, Shape};
use crate::geometry::Rect;

/// Something that a layer, object or tile is called, and by which it could be given a role.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Word {
    Class(String),
    /// The name of a bool property that is true.
    Switch(String),
    /// Another property's name and value.
    Value(String, String),
    Name(String),
}

impl Word {
    /// The word for the objects with this name. Unlike the plain name, it overrides their class.
    pub fn for_objects(name: &str) -> Self {
        Self::Value("name".into(), name.into())
    }

    /// The word for the layers with this name. Unlike the plain name, it matches no object or tile.
    pub fn for_layers(name: &str) -> Self {
        Self::Value("layer".into(), name.into())
    }
}

/// As `[roles]` and `--role` spell it.
impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Class(word) | Self::Switch(word) | Self::Name(word) => f.write_str(word),
            Self::Value(name, value) => write!(f, "{name}:{value}"),
        }
    }
}

/// A tile or object layer that holds anything.
#[derive(Clone, Debug)]
pub(crate) struct SightedLayer {
    /// An index into the level's layers.
    pub index: usize,
    pub words: Vec<Word>,
    /// The words of the groups that it lies in.
    pub group_words: Vec<Word>,
    /// The role that it has, from itself or from a group.
    pub role: Option<Role>,
    /// Its objects, or its stamps, in their order.
    pub seen: Vec<Sighting>,
}

/// An object, or one of a tile layer's stamps.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    /// Its own, and then its tile's.
    pub words: Vec<Word>,
    pub tile: Option<SightedTile>,
    /// The role that it has, from itself or from what it lies in.
    pub role: Option<Role>,
    pub has_own_role: bool,
    /// The rectangle around an object. A stamp has none.
    pub bounds: Option<Rect>,
    /// An object's outline. A point and a text have none.
    pub shape: Option<Shape>,
}

#[derive(Clone, Debug)]
pub(crate) struct SightedTile {
    /// The word for this tile alone, such as `rock#17`.
    pub word: String,
    /// The words of each of its collision shapes.
    pub shapes: Vec<Vec<Word>>,
}

impl Sighting {
    /// The word that its author would know it by: its class, else its name, else a property.
    pub fn title(&self) -> Option<&Word> {
        let is_title = |it: &&Word| matches!(it, Word::Class(_) | Word::Name(_));
        self.words.iter().find(is_title).or(self.words.first())
    }

    /// An object's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.words.iter().find_map(|word| match word {
            Word::Name(name) => Some(name.as_str()),
            _ => None,
        })
    }
}
