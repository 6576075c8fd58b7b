//! Finds hazards, ladders, pickups, enemies, exits and the spawn by what they are called.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::meaning::{Meaning, meanings};
use super::words::{Sense, is_player};
use super::{Choice, Result, Study, seen, sightings};
use crate::game::{Backend, Game};
use crate::geometry::Rect;
use crate::map::{Act, Level, Role, Sighting, Word};

/// More spawns than this under one word are something else: a map has one for each player at most.
const MOST_SPAWNS: usize = 4;

/// More doorways than this under one word lead about the level, and not out of it.
const MOST_EXITS: usize = 2;

/// A doorway this near to the spawn is where the player came in. In tiles.
const NEAR_SPAWN: f64 = 4.0;

/// Other engines link keys and levers to gates in code. In a map that has no such link, this gives
/// the role that another becomes and why, so that a gate does not bar the way for good.
fn unlinked(role: Role) -> Option<(Role, &'static str)> {
    match role.parts() {
        it if it.opens => Some((Role::Decor, "nothing here would open a gate")),
        it if !it.is_switch() => None,
        it if it.is_pickup() => Some((Role::Coin, "a pickup, since it names nothing to open")),
        _ => Some((Role::Decor, "it names nothing to turn on")),
    }
}

/// A word that sounds like a role.
struct Clue<'a> {
    /// What the first object or tile with this word seems to be.
    first: &'a Meaning,
    /// The objects and cells that have it.
    places: Vec<Rect>,
}

impl Clue<'_> {
    /// Whether it is in no more places than this. Cells and objects side by side are one place.
    fn is_rare(&self, most: usize) -> bool {
        let mut groups: Vec<Rect> = Vec::new();
        for &place in &self.places {
            match groups.iter_mut().find(|it| it.grown(1.0).touches(place)) {
                Some(group) => *group = group.union(place),
                None => groups.push(place),
            }
            if groups.len() > most {
                return false;
            }
        }
        true
    }

    /// Gives its word the role, or offers that if it is doubtful.
    fn give(&self, study: &mut Study, role: Role) {
        let word = self.first.word.clone();
        let word = word.unwrap_or_else(|| study.word_for_layer(self.first.layer));
        let why = self.first.why.clone();
        if self.first.is_sure {
            study.give(&word, role, why);
        } else {
            study.guess.offer(Choice { word, role, why });
        }
    }
}

fn clues(meanings: &[Meaning]) -> Vec<Clue<'_>> {
    let mut clues: Vec<Clue> = Vec::new();
    let mut indices = BTreeMap::new();
    for first in meanings {
        let key = first.word.as_ref().ok_or(first.layer);
        let index = *indices.entry(key).or_insert(clues.len());
        if index == clues.len() {
            let places = Vec::new();
            clues.push(Clue { first, places });
        }
        // If one door of a class leads to another room, the class is no exit.
        if first.sense == Sense::Passage {
            clues[index].first = first;
        }
        clues[index].places.extend(&first.places);
    }
    clues
}

pub(super) fn choose(study: &mut Study) -> Result<()> {
    let level = study.level.clone();
    let meanings = meanings(&level);
    let clues = clues(&meanings);
    for clue in &clues {
        if let Some(role) = clue.first.role() {
            clue.give(study, role);
        }
    }
    // A tile's collision shapes have words of their own, such as "one-way platform".
    let tiles = seen(&level).flat_map(|it| &it.tile);
    for words in tiles.flat_map(|it| &it.shapes) {
        if let Some((word, Sense::Is(role))) = Sense::of_words(words)
            && role.is_terrain()
            && word.to_string().parse::<Role>().is_err()
        {
            study.give(&word.to_string(), role, "on a tile's collision shape");
        }
    }
    choose_spawn(study, &clues);
    study.reload()?;
    if study.level.circuits.is_empty() {
        study.guess.roles.retain(|it| it.role != Role::Trigger);
        let roles = BTreeSet::from_iter(level.things.originals().iter().map(|it| it.role));
        for role in roles {
            if let Some((instead, why)) = unlinked(role) {
                study.give(role.name(), instead, why);
            }
        }
        study.reload()?;
    }
    name_the_overruled(study, &level, &meanings)?;
    open_doors(study, &clues)?;
    choose_exit(study, &clues)
}

fn choose_spawn(study: &mut Study, clues: &[Clue]) {
    let level = study.level.clone();
    let spawns = (clues.iter()).filter(|it| it.first.sense == Sense::Is(Role::Spawn));
    let names_player = |it: &Clue| it.first.word.as_deref().is_some_and(is_player);
    let best = (spawns.filter(|it| it.is_rare(MOST_SPAWNS)))
        .min_by_key(|it| (!it.first.is_sure, !names_player(it), it.places.len()));
    // "Spawn" may be on all that the game spawns, with the name or the class saying what.
    let own = || seen(&level).filter(|it| it.role == Some(Role::Spawn) && it.has_own_role);
    let is_hero = |it: &Sighting| it.name().is_some_and(is_player);
    let is_shared = own().any(is_hero) || (best.is_some() && own().count() > MOST_SPAWNS);
    let what = |word: &Word| match word {
        _ if Sense::of_word(word) == Some(Sense::Is(Role::Spawn)) => None,
        Word::Name(name) => Some(Word::for_objects(name).to_string()),
        Word::Class(class) => Some(class.clone()),
        _ => None,
    };
    let others = own().filter(|it| is_shared && !is_hero(it));
    let others = Vec::from_iter(others.filter_map(|it| it.words.iter().find_map(what)));
    for word in &others {
        study.give(word, Role::Decor, "a spawn, but not the player's");
    }
    let is_needed = |it: &&Clue| level.remarks.spawns.len() != 1 || names_player(it);
    if let Some(clue) = best.filter(|it| own().count() == others.len() && is_needed(it)) {
        clue.give(study, Role::Spawn);
    }
}

/// Undoes a side effect of giving a class a role. A class beats a name, so once "Block" is solid,
/// an object of that class named "lava" is solid too. This makes it a hazard again with the word
/// `name:lava`, which beats a class. A tile gets a word like `rock#17` in the same way.
fn name_the_overruled(study: &mut Study, before: &Level, meanings: &[Meaning]) -> Result<()> {
    let after = study.level.clone();
    let mut meant = meanings.iter().peekable();
    for (old, new) in sightings(before).iter().zip(sightings(&after)) {
        for (index, (was, is)) in old.seen.iter().zip(&new.seen).enumerate() {
            let meaning = meant.next_if(|it| (it.layer, it.index) == (old.index, index));
            let meaning = meaning.filter(|it| it.word.is_some() && it.is_sure);
            let own = (was.role).filter(|&it| was.has_own_role && unlinked(it).is_none());
            let role = (meaning.and_then(Meaning::role).or(own))
                .filter(|&it| !matches!(it, Role::Solid | Role::Spawn) && is.role != Some(it));
            let name = was.name().map(|name| Word::for_objects(name).to_string());
            let word = name.or(was.tile.as_ref().map(|tile| tile.word.clone()));
            if let (Some(word), Some(role), true) = (word, role, is.has_own_role) {
                study.give(&word, role, "its class would give it another role");
            }
        }
    }
    study.reload()
}

/// Makes a door of each way to another room, if all that have its word then lead somewhere.
fn open_doors(study: &mut Study, clues: &[Clue]) -> Result<()> {
    let working_doors = |level: &Arc<Level>| {
        let game = Game::new(level.clone(), Default::default(), Backend::Stepper);
        let doors = level.things.indices(|it| it.to.is_some());
        doors.filter(|&it| game.try_door(it).is_none()).count()
    };
    for clue in clues.iter().filter(|it| it.first.sense == Sense::Passage) {
        let is_its = |it: &Choice| Some(&it.word) == clue.first.word.as_ref();
        let Some(index) = study.guess.roles.iter().position(is_its) else {
            continue;
        };
        let before = working_doors(&study.level);
        let role = std::mem::replace(&mut study.guess.roles[index].role, Role::Door);
        study.reload()?;
        if working_doors(&study.level) < before + clue.places.len() {
            study.guess.roles[index].role = role;
            study.reload()?;
        }
    }
    Ok(())
}

/// In a level with no exit, takes a lone door or flag for it.
fn choose_exit(study: &mut Study, clues: &[Clue]) -> Result<()> {
    let level = study.level.clone();
    let has_exit = (level.things.originals().iter()).any(|it| it.parts.act == Act::Win);
    let near = NEAR_SPAWN * level.tile_size().x * level.player_scale;
    let is_near = |place: &Rect| level.spawn().is_some_and(|it| place.distance(it) < near);
    let doorways = clues.iter().filter(|it| it.first.sense == Sense::Doorway);
    let lone = doorways.filter(|it| it.is_rare(MOST_EXITS) && !it.places.iter().any(is_near));
    let best = lone.min_by_key(|it| (!it.first.is_sure, it.places.len()));
    if let Some(clue) = best.filter(|_| !has_exit && !level.has_ways_out()) {
        clue.give(study, Role::Exit);
    }
    study.reload()
}
