//! Keeps a [`Sighting`] of each object and stamp, if the options ask for them.

use super::MapReader;
use super::tags::{Scope, Tags};
use super::tile::TileRef;
use crate::geometry::Rect;
use crate::map::normalise::ClassUsage;
use crate::map::{Role, Shape, SightedLayer, SightedTile, Sighting, Word};

impl MapReader<'_> {
    pub(super) fn keeps_sightings(&self) -> bool {
        self.level.remarks.sightings.is_some()
    }

    /// `own` holds an object's tags, and nothing for a stamp.
    pub(super) fn sight(
        &mut self,
        [own, of_tile]: [&Tags; 2],
        tile: Option<TileRef>,
        role: Option<Role>,
        (bounds, shape): (Option<Rect>, Option<Shape>),
    ) {
        let tile = tile.map(|tile| SightedTile {
            word: tile.word(),
            shapes: self.words_of_shapes(tile),
        });
        let of_tile_alone = words(of_tile).filter(|it| !matches!(it, Word::Name(_)));
        self.sighted.push(Sighting {
            words: words(own).chain(of_tile_alone).collect(),
            tile,
            role,
            has_own_role: own.role.or(of_tile.role).is_some(),
            bounds,
            shape,
        });
    }

    /// Files what has been sighted under the layer that has just been read.
    pub(super) fn sight_layer(&mut self, scope: &Scope, index: usize) {
        let seen = std::mem::take(&mut self.sighted);
        if let Some(layers) = self
            .level
            .remarks
            .sightings
            .as_mut()
            .filter(|_| !seen.is_empty())
        {
            layers.push(SightedLayer {
                index,
                words: words(scope.tags).collect(),
                group_words: scope.outwards().skip(1).flat_map(words).collect(),
                role: scope.role(),
                seen,
            });
        }
    }

    fn words_of_shapes(&self, tile: TileRef) -> Vec<Vec<Word>> {
        let data = tile.data();
        let shapes = data.iter().flat_map(|it| &it.collision);
        let tags = shapes.flat_map(|it| it.object_data()).map(|it| {
            (self.vocabulary).tags(ClassUsage::Object, &it.user_type, &it.name, &it.properties)
        });
        tags.map(|it| words(&it).collect()).collect()
    }
}

fn words(tags: &Tags) -> impl Iterator<Item = Word> {
    let filled = |text: &String| Some(text.clone()).filter(|it| !it.is_empty());
    let on = (tags.properties.iter()).filter(|(_, value)| value.as_bool() == Some(true));
    (filled(&tags.class).map(Word::Class).into_iter())
        .chain(on.map(|(name, _)| Word::Switch(name.clone())))
        .chain(super::tags::values(&tags.properties))
        .chain(filled(&tags.name).map(Word::Name))
}
