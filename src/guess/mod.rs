//! Works out what the author of a map made for another engine meant: its roles, and the player's
//! size and jump.
//!
//! A guess is a list of words from the map, each with a role, just as `[roles]` in `surefoot.toml`
//! holds them. It is built in four steps, and the map is loaded again after each so that the next
//! step sees its effect:
//!
//! 1. `things` gives roles to objects and tiles by their names. `words` is its dictionary, and
//!    `meaning` applies that to one object or tile.
//! 2. `ground` picks the layers to stand on. Each possible layer is a `candidate`, and `evidence`
//!    scores it by what would stand on it.
//! 3. `size` picks the player's size and jump, by how much of the level `reach` says they get to.
//! 4. `trial` plays the first seconds, and takes back what kills, traps or wins there.
//!
//! Two terms come from `map`. A *stamp* is one distinct tile of a tile layer, however many cells
//! hold it. A *sighting* is the names and properties of one object or stamp.

mod candidate;
mod evidence;
mod ground;
mod mask;
mod meaning;
mod reach;
mod size;
#[cfg(test)]
mod tests;
mod things;
mod trial;
mod words;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::trial::StartOutcome;
pub(crate) use self::words::ground_likeness;
use self::words::says;
use crate::map::{Level, LoadOptions, MapError, Role, SightedLayer, Sighting, Word, fold};
use crate::tuning::Tuning;

type Result<T> = std::result::Result<T, MapError>;

/// A role for a word of the map, as a line of `[roles]` gives it.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub word: String,
    pub role: Role,
    /// The evidence, for the author to read.
    pub why: String,
}

impl Choice {
    /// Whether it changes the ground: it makes something solid or one-way, or stops it from being so.
    pub fn shapes_ground(&self) -> bool {
        matches!(self.role, Role::Solid | Role::OneWay | Role::Decor)
    }
}

/// What a map seems to mean, beyond what it says in Surefoot's own words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guess {
    pub roles: Vec<Choice>,
    /// The roles that are doubtful or were taken back. They do nothing unless the author turns them on.
    pub offers: Vec<Choice>,
    /// The `player_scale`, with the evidence.
    pub scale: Option<(f64, String)>,
    /// How many times the usual height a jump must have.
    pub jump: Option<f64>,
    /// The layers and classes that the guess gives no role, each as a phrase for the report.
    pub left_alone: Vec<String>,
    /// What has a role but will not play as it was meant, each as a phrase for the report.
    pub not_understood: BTreeSet<String>,
    /// Every word in the maps seen so far, as `fold` spells it. A later map may not give one of
    /// these a role, since that would change how an earlier map plays.
    known: BTreeSet<String>,
}

impl Guess {
    /// The guess for one map. The roles and the scale that the options name stay as they are.
    pub fn of(map: &Path, options: &LoadOptions) -> Result<Self> {
        let mut study = Study::of_roles(map, options)?;
        size::choose(&mut study)?;
        trial::mend_starts(&mut study.guess, &[map.to_owned()], options);
        study.reload()?;
        study.guess.left_alone = study.left_alone();
        Ok(study.guess)
    }

    /// The roles alone, which takes less time.
    pub fn of_roles(map: &Path, options: &LoadOptions) -> Result<Self> {
        Ok(Study::of_roles(map, options)?.guess)
    }

    /// Extends the guess for `first` to all the maps of its game.
    pub fn extend_to(&mut self, maps: &[PathBuf], first: &Path) {
        for other in maps.iter().filter(|it| it.file_name() != first.file_name()) {
            // One that cannot be loaded adds nothing.
            self.add_map(other).ok();
        }
        trial::mend_starts(self, maps, &LoadOptions::default());
    }

    /// Adds roles for the words that are new in a map, and a higher jump if its exit is out of reach.
    fn add_map(&mut self, map: &Path) -> Result<()> {
        let other = Self::of_roles(map, &self.added_to(LoadOptions::default()))?;
        // Only new words get a role. The exception is a layer with a name like "Collision", which is
        // solid here even if an earlier map had that layer and did not need it.
        let is_open = |it: &Choice| {
            !self.known.contains(&fold(&it.word))
                || (it.role == Role::Solid && ground_likeness(&it.word) == Some(0))
        };
        let mut new = other.roles;
        new.retain(|it| is_open(it) && !self.has(&it.word));
        self.roles.extend(new);
        self.roles.truncate(MOST_ROLES);
        other.offers.into_iter().for_each(|it| self.offer(it));
        self.not_understood.extend(other.not_understood);
        self.known.extend(other.known);
        let level = Arc::new(Level::load_with(map, &self.added_to(Default::default()))?);
        self.jump = size::jump_to_exit(&reach::Plan::of(&level), level.player_scale, self.jump);
        Ok(())
    }

    /// Whether a word has a role or an offer.
    fn has(&self, word: &str) -> bool {
        (self.roles.iter().chain(&self.offers)).any(|it| fold(&it.word) == fold(word))
    }

    fn offer(&mut self, choice: Choice) {
        if !self.has(&choice.word) && self.offers.len() < MOST_ROLES {
            self.offers.push(choice);
        }
    }

    /// These options with the guess added. A role or a scale that they already set wins.
    pub fn added_to(&self, mut options: LoadOptions) -> LoadOptions {
        let guessed = self.roles.iter().map(|it| (it.word.clone(), it.role));
        (options.project_roles).splice(..0, guessed);
        options.project_scale = (options.project_scale).or(self.scale.as_ref().map(|it| it.0));
        options
    }

    /// The default tuning, with the jump that the map needs.
    pub fn tuning(&self) -> Tuning {
        jumping(self.jump.unwrap_or(1.0))
    }
}

/// The default tuning, with a jump that is about this many times as high.
fn jumping(times: f64) -> Tuning {
    let mut tuning = Tuning::default();
    tuning.jump_speed = (tuning.jump_speed * times.sqrt()).round();
    tuning
}

/// A guess in the making, and the level that it gives.
struct Study<'a> {
    map: &'a Path,
    options: LoadOptions,
    guess: Guess,
    /// The map as the last `reload` loaded it, which may be behind `guess`.
    level: Arc<Level>,
}

impl<'a> Study<'a> {
    fn of_roles(map: &'a Path, options: &LoadOptions) -> Result<Self> {
        let mut options = options.clone();
        options.keeps_sightings = true;
        let mut study = Self {
            map,
            level: Level::load_with(map, &options)?.into(),
            options,
            guess: Guess::default(),
        };
        things::choose(&mut study)?;
        ground::choose(&mut study)?;
        study.guess.known = words_of(&study.level).map(|word| fold(&word)).collect();
        study.guess.not_understood = shapeless_slopes(&study.level).collect();
        Ok(study)
    }

    /// Loads the map again, if the roles have changed.
    fn reload(&mut self) -> Result<()> {
        let options = self.guess.added_to(self.options.clone());
        if self.level.source.roles != [&options.project_roles[..], &options.roles].concat() {
            self.level = Level::load_with(self.map, &options)?.into();
        }
        Ok(())
    }

    /// Gives a word a role, unless the guess or the options have given it one. Says whether it did.
    fn give(&mut self, word: &str, role: Role, why: impl Into<String>) -> bool {
        let named = self.options.project_roles.iter().chain(&self.options.roles);
        let mut taken = (named.map(|it| &it.0)).chain(self.guess.roles.iter().map(|it| &it.word));
        let folded = fold(word);
        let is_free = self.guess.roles.len() < MOST_ROLES
            && word.len() <= LONGEST_WORD
            && !taken.any(|taken| fold(taken) == folded);
        if is_free {
            let (word, why) = (word.to_owned(), why.into());
            self.guess.offers.retain(|it| fold(&it.word) != folded);
            self.guess.roles.push(Choice { word, role, why });
        }
        is_free
    }

    /// The word that gives a role to this layer alone. That is its name, or `layer:NAME` if the name
    /// is blank or is also used by objects or tiles in other layers.
    fn word_for_layer(&self, index: usize) -> String {
        let name = &self.level.layers[index].name;
        let others = sightings(&self.level).iter().filter(|it| it.index != index);
        let mut words = others.flat_map(|it| &it.seen).flat_map(|it| &it.words);
        let folded = fold(name);
        match folded.is_empty() || words.any(|word| fold(&word.to_string()) == folded) {
            true => Word::for_layers(name).to_string(),
            false => name.clone(),
        }
    }

    fn left_alone(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        for SightedLayer { index, seen, .. } in sightings(&self.level) {
            let layer = &self.level.layers[*index];
            let collides = layer.tiles().is_some_and(|tiles| tiles.collides());
            let idle = seen.iter().filter(|it| it.role.is_none() && !collides);
            let titles =
                (idle.clone()).filter_map(|it| Some(format!("{:?}", it.title()?.to_string())));
            let mut words = Vec::from_iter(BTreeSet::from_iter(titles));
            if words.len() > LISTED {
                words.splice(LISTED.., [format!("{} more", words.len() - LISTED)]);
            }
            if !words.is_empty() {
                phrases.push(format!("in layer {:?}: {}", layer.name, words.join(", ")));
            } else if idle.count() == seen.len() {
                phrases.push(format!("layer {:?}", layer.name));
            }
        }
        phrases
    }
}

/// The most words of one layer that are listed as left alone.
const LISTED: usize = 12;

/// The most roles that are guessed. More are of no help to a reader.
const MOST_ROLES: usize = 200;

/// The longest word that gets a role, in bytes.
const LONGEST_WORD: usize = 1000;

/// Every word by which a layer, an object or a tile of the level could be given a role.
fn words_of(level: &Level) -> impl Iterator<Item = String> {
    sightings(level).iter().flat_map(|layer| {
        let name = &level.layers[layer.index].name;
        let words = (layer.seen.iter().flat_map(|it| &it.words)).map(Word::to_string);
        let tiles = (layer.seen.iter()).filter_map(|it| Some(it.tile.as_ref()?.word.clone()));
        (words.chain(tiles)).chain([name.clone(), Word::for_layers(name).to_string()])
    })
}

/// Other engines work a slope out from its properties. Here a tile with no shapes is square.
fn shapeless_slopes(level: &Level) -> impl Iterator<Item = String> {
    let is_square = |it: &&Sighting| it.tile.as_ref().is_some_and(|it| it.shapes.is_empty());
    let words = seen(level).filter(is_square).flat_map(|it| &it.words);
    let slopes = words.filter(|it| says(it, "slope") || says(it, "ramp"));
    let names = slopes.map(Word::to_string);
    names.map(|it| format!("{it:?} is no slope here, since its tiles have no collision shapes"))
}

fn seen(level: &Level) -> impl Iterator<Item = &Sighting> {
    sightings(level).iter().flat_map(|layer| &layer.seen)
}

fn sightings(level: &Level) -> &[SightedLayer] {
    level.remarks.sightings.as_deref().unwrap_or_default()
}
