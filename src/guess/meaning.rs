//! What each object and tile seems to be, by its own words or its layer's.

use super::sightings;
use super::words::{Sense, is_plain, is_weak};
use crate::geometry::{Rect, Vector};
use crate::map::{Form, Layer, Level, Role, SightedLayer, Sighting, Word};

/// A tile layer that fills more of the map than this is not pickups or enemies, whatever its name.
const MOST_FILL: f64 = 0.3;

/// A rectangle that covers more of the map than this only marks the level's bounds, and gets no role.
const MOST_COVER: f64 = 0.8;

/// The most cells of a stamp that are kept. A spawn or an exit has fewer.
const MOST_PLACES: usize = 256;

/// What one object or stamp seems to be.
pub(super) struct Meaning {
    /// An index into the level's layers.
    pub layer: usize,
    /// An index into that layer's sightings.
    pub index: usize,
    pub sense: Sense,
    /// The word to give the role to. `None` means the name of its layer.
    pub word: Option<String>,
    /// If not, it is only offered to the author.
    pub is_sure: bool,
    /// The evidence, for the author to read.
    pub why: String,
    /// The object's rectangle, or the stamp's first cells.
    pub places: Vec<Rect>,
}

impl Meaning {
    /// The role that follows from it, whatever else the map holds.
    pub fn role(&self) -> Option<Role> {
        match self.sense {
            Sense::Is(role) => Some(role).filter(|&it| it != Role::Spawn),
            Sense::Passage => Some(Role::Decor),
            sense => sense.is_ground().then_some(Role::Solid),
        }
    }
}

/// A meaning for each object or stamp whose names suggest a role that it lacks, in the map's order.
pub(super) fn meanings<'l>(level: &'l Level) -> Vec<Meaning> {
    let layers = sightings(level).iter().map(|it| Context::of(level, it));
    let of_layer =
        |layer: Context<'l>| (0..layer.places.len()).filter_map(move |it| layer.meaning(it));
    layers.flat_map(of_layer).collect()
}

/// What is known about one layer, for judging the objects or tiles in it.
struct Context<'a> {
    level: &'a Level,
    layer: &'a Layer,
    sighted: &'a SightedLayer,
    sense: Option<Sense>,
    /// Where each sighting is: an object's rectangle, or a stamp's first cells.
    places: Vec<Vec<Rect>>,
    /// Whether most of its cells hold tiles with a class or property like "ground". If so, only those
    /// tiles are solid. If just a few do, such as slopes, the unnamed tiles are ground as well.
    names_its_ground: bool,
}

impl<'a> Context<'a> {
    fn of(level: &'a Level, sighted: &'a SightedLayer) -> Self {
        let layer = &level.layers[sighted.index];
        let mut places: Vec<_> = (sighted.seen.iter())
            .map(|it| Vec::from_iter(it.bounds))
            .collect();
        let mut counts: Vec<_> = places.iter().map(Vec::len).collect();
        if let Some(tiles) = layer.tiles() {
            for (x, y, value) in tiles.grid.cells() {
                let cell = Rect::new(0.0, 0.0, tiles.cell.x, tiles.cell.y);
                let stamp = value as usize - 1;
                counts[stamp] += 1;
                if counts[stamp] <= MOST_PLACES {
                    places[stamp].push(cell.moved(tiles.offset(x, y)));
                }
            }
        }
        let painted = layer.tiles().map_or(0, |_| counts.iter().sum::<usize>());
        let fill = painted as f64 * level.tile_size().product() / level.bounds().size().product();
        let sense = Sense::of_layer(sighted).filter(|sense| match sense {
            Sense::Is(role) if role.is_terrain() => true,
            sense => !sense.is_thing() || fill < MOST_FILL,
        });
        let is_ground =
            |it: &Sighting| Sense::of_words(&it.words).is_some_and(|it| it.1.is_ground());
        let of_ground = (sighted.seen.iter().zip(&counts)).filter(|it| is_ground(it.0));
        let names_its_ground = 2 * of_ground.map(|it| it.1).sum::<usize>() > counts.iter().sum();
        Self {
            level,
            layer,
            sighted,
            sense,
            places,
            names_its_ground,
        }
    }

    /// Its own words are tried first, and then its layer's name.
    fn meaning(&self, index: usize) -> Option<Meaning> {
        let (one, place) = (&self.sighted.seen[index], &self.layer.name);
        let own = self.own_sense(one);
        // If the layer's name means the same, skip the word: one role for the layer covers all that
        // is in it, and keeps `[roles]` short.
        let is_news = |sense: Sense| {
            let needs_word = sense.is_ground() || sense == Sense::Is(Role::Spawn);
            Some(sense) != self.sense || needs_word || one.role.is_some()
        };
        let by_word = own.filter(|it| self.could_be(one, it.1) && is_news(it.1));
        let (sense, word, mut why, is_sure) = if let Some((word, sense)) = by_word {
            let why = format!("a word in layer {place:?}");
            let is_doubtful =
                matches!(word, Word::Name(name) if !is_plain(name)) || is_weak(&word.to_string());
            // A class beats a plain name, so overriding it takes the form `name:NAME`.
            let word = match word {
                Word::Name(name) if one.has_own_role => &Word::for_objects(name),
                word => word,
            };
            (sense, Some(word.to_string()), why, !is_doubtful)
        } else {
            // In some maps every tile has a `collides` property. On coins and spikes it is false,
            // which reads as decor, and only the word `layer:NAME` goes over that.
            let is_misread = one.has_own_role
                && one.role == Some(Role::Decor)
                && self.sense != Some(Sense::Is(Role::Spawn))
                && own.is_none_or(|it| it.1 != Sense::Scenery);
            let sense = self
                .sense
                .filter(|&it| (is_misread || one.role.is_none()) && self.could_be(one, it));
            let word = is_misread.then(|| Word::for_layers(place).to_string());
            let why = "a layer, by its name".to_owned();
            (
                sense.filter(|it| it.is_thing())?,
                word,
                why,
                !is_weak(place),
            )
        };
        if sense == Sense::Passage {
            why += ", and seems to lead to another room";
        }
        Some(Meaning {
            layer: self.sighted.index,
            index,
            sense,
            word,
            // To take a doubtful door or friend for an enemy would do more harm.
            is_sure: is_sure || sense.is_harmless(),
            why,
            places: self.places[index].clone(),
        })
    }

    /// What its class, name or properties suggest, other than the role that it already has.
    fn own_sense<'s>(&self, one: &'s Sighting) -> Option<(&'s Word, Sense)> {
        // A door among enemies is no exit, and must be told from them.
        let as_door = |(word, sense)| match sense {
            Sense::Doorway if self.is_of_enemies() || one.role == Some(Role::Enemy) => {
                (word, Sense::Passage)
            }
            sense => (word, sense),
        };
        let is_ours = |it: &Word| it.to_string().parse().ok() == one.role;
        match one.role.filter(|_| one.has_own_role) {
            None => Sense::of_thing(one, |_| true).map(as_door),
            Some(Role::Decor) => Sense::of_thing(one, |_| true).filter(|it| !it.1.is_ground()),
            // Spikes and one-way platforms are often marked as solid too. In some engines
            // `collidable` only means "can be touched", and coins and doors have it.
            Some(Role::Solid) => {
                let found = Sense::of_thing(one, |it| Sense::of_word(it) != Some(Sense::Collision));
                found.filter(|it| match it.1 {
                    Sense::Is(role) if role.is_terrain() || role.is_footing() => true,
                    sense => sense.is_thing() && one.bounds.is_some(),
                })
            }
            // A "slime" of class "spawn" is where a slime spawns.
            Some(Role::Spawn) => {
                let found = Sense::of_thing(one, |it| matches!(it, Word::Name(_)));
                found.filter(|it| matches!(it.1, Sense::Is(Role::Enemy | Role::Coin)))
            }
            // The guess for an earlier map gave it this role, by a word that others share.
            Some(Role::Enemy | Role::Exit) if !one.words.iter().any(is_ours) => {
                let found = Sense::of_thing(one, |it| match it {
                    Word::Name(_) => one.role == Some(Role::Enemy),
                    other => matches!(other, Word::Value(..)),
                });
                found.map(as_door).filter(|it| it.1.is_harmless())
            }
            Some(_) => None,
        }
    }

    /// Whether this sense is plausible, given the layer that it is in and its shape. Nothing in a
    /// backdrop has a role, for instance, and a point cannot be ground.
    fn could_be(&self, one: &Sighting, sense: Sense) -> bool {
        let is_art = self.layer.parallax != Vector::repeat(1.0)
            || self.sighted.role == Some(Role::Decor)
            || self.sense == Some(Sense::Scenery)
            || (self.sense == Some(Sense::Marker) && one.bounds.is_none());
        let of_layer = self.sighted.role.map(Sense::Is).or(self.sense);
        match sense {
            Sense::Is(Role::Spawn) => one.bounds.is_some() || !is_art,
            _ if is_art || self.covers_the_map(one) => false,
            Sense::Is(role) if one.role == Some(role) => false,
            _ if Some(sense) == of_layer && !sense.is_ground() => true,
            // A "fire" among enemies is an enemy, and a "spike" too.
            _ if sense.is_thing() => sense.is_harmless() || !self.is_of_enemies(),
            Sense::Collision | Sense::Ground if one.role.is_some() => false,
            _ if matches!(of_layer, Some(Sense::Is(role)) if role != Role::Spawn) => false,
            Sense::Collision => one.shape.is_some() || one.bounds.is_none(),
            Sense::Ground => one.shape.is_some() || (one.bounds.is_none() && self.names_its_ground),
            _ => false,
        }
    }

    fn covers_the_map(&self, one: &Sighting) -> bool {
        let map = self.level.bounds().size();
        let is_large = |it: Rect| it.size().product() > MOST_COVER * map.product();
        (one.shape.as_ref()).is_some_and(|it| it.form == Form::Rectangle && is_large(it.bounds()))
    }

    fn is_of_enemies(&self) -> bool {
        self.sighted.role.map(Sense::Is).or(self.sense) == Some(Sense::Is(Role::Enemy))
    }
}
