//! Finds hazards, ladders, pickups, enemies, exits and the spawn by what they are called.

use super::meaning::{Meaning, meanings};
use super::words::{Sense, is_player};
use super::{Result, Study, sightings};
use crate::geometry::Rect;
use crate::map::{Act, Level, Role, Sighting, Word};

/// More spawns than this under one word are something else: a map has one for each player at most.
const MOST_SPAWNS: usize = 4;

/// More doorways than this under one word lead about the level, and not out of it.
const MOST_EXITS: usize = 2;

/// A doorway or a checkpoint this near to the spawn is where the player came in. In tiles.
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

    fn give(&self, study: &mut Study, role: Role, more: &str) {
        let Meaning {
            word, why, layer, ..
        } = self.first;
        match word {
            Some(word) => study.give(word, role, format!("{why}{more}")),
            None => study.give_layer(*layer, role, format!("{why}{more}")),
        };
    }
}

fn clues(meanings: &[Meaning]) -> Vec<Clue<'_>> {
    let mut clues: Vec<Clue> = Vec::new();
    let mut indices = std::collections::BTreeMap::new();
    for first in meanings {
        let key = first.word.as_ref().ok_or(first.layer);
        let index = *indices.entry(key).or_insert(clues.len());
        if index == clues.len() {
            let places = Vec::new();
            clues.push(Clue { first, places });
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
            clue.give(study, role, "");
        }
    }
    choose_spawn(study, &clues);
    for role in Role::all().filter(|_| level.circuits.is_empty()) {
        let is_there = level.things.originals().iter().any(|it| it.role == role);
        if let Some((instead, why)) = unlinked(role).filter(|_| is_there) {
            study.give(role.name(), instead, why);
        }
    }
    study.reload()?;
    name_the_overruled(study, &level, &meanings)?;
    choose_exit(study, &clues)
}

fn choose_spawn(study: &mut Study, clues: &[Clue]) {
    let level = study.level.clone();
    let seen = || sightings(&level).iter().flat_map(|layer| &layer.seen);
    let own = || seen().filter(|it| it.role == Some(Role::Spawn) && it.has_own_role);
    // A class such as "spawn" may be on all that the game spawns, with the name saying what.
    if own().any(|it| it.name().is_some_and(is_player)) {
        for name in own().filter_map(|it| it.name()).filter(|it| {
            !matches!(
                Sense::of(it),
                Some(Sense::Is(Role::Spawn | Role::Enemy | Role::Coin))
            )
        }) {
            let word = Word::for_objects(name).to_string();
            study.give(
                &word,
                Role::Decor,
                "it has a spawn's class, but is not the player",
            );
        }
    }
    let spawns = clues
        .iter()
        .filter(|it| it.first.sense == Sense::Is(Role::Spawn));
    let names_player = |it: &Clue| it.first.word.as_deref().is_some_and(is_player);
    let best = (spawns.filter(|it| it.is_rare(MOST_SPAWNS)))
        .min_by_key(|it| (!names_player(it), it.places.len()));
    let Some(clue) = best else { return };
    // Many spawns that each have a class, such as "Grunt", are where enemies of that class start.
    let classes: Vec<_> = own().filter_map(creature).collect();
    if classes.len() > MOST_SPAWNS && classes.len() == own().count() {
        for class in classes {
            study.give(
                class,
                Role::Enemy,
                "a class of spawns that are not the player's",
            );
        }
    } else if own().next().is_some() || (level.remarks.spawns.len() == 1 && !names_player(clue)) {
        return;
    }
    clue.give(study, Role::Spawn, "");
}

/// A spawn's class, unless that is what makes it a spawn.
fn creature(spawn: &Sighting) -> Option<&str> {
    match spawn.title()? {
        Word::Class(class) if Sense::of(class) != Some(Sense::Is(Role::Spawn)) => Some(class),
        _ => None,
    }
}

/// Undoes a side effect of giving a class a role. A class beats a name, so once "Block" is solid,
/// an object of that class named "lava" is solid too. This makes it a hazard again with the word
/// `name:lava`, which beats a class. A tile gets a word like `rock#17` in the same way.
fn name_the_overruled(study: &mut Study, before: &Level, meanings: &[Meaning]) -> Result<()> {
    let after = study.level.clone();
    let is_unlinked = |role: Option<Role>| role.and_then(unlinked).is_some();
    let mut meant = meanings.iter().filter(|it| it.word.is_some()).peekable();
    for (old, new) in sightings(before).iter().zip(sightings(&after)) {
        for (index, (was, is)) in old.seen.iter().zip(&new.seen).enumerate() {
            let meaning = meant.next_if(|it| (it.layer, it.index) == (old.index, index));
            let role = meaning.and_then(Meaning::role).or(was
                .role
                .filter(|_| was.has_own_role && !is_unlinked(was.role)));
            let Some(role) = role.filter(|&it| {
                !matches!(it, Role::Solid | Role::Spawn) && is.role != Some(it) && is.has_own_role
            }) else {
                continue;
            };
            let name = was.name().map(|name| Word::for_objects(name).to_string());
            let tile = was.tile.as_ref().map(|tile| tile.word.clone());
            if let Some(word) = name.or(tile) {
                study.give(&word, role, "its class would give it another role");
            }
        }
    }
    study.reload()
}

/// In a level with no exit, takes a door or flag for it, or else a lone checkpoint.
fn choose_exit(study: &mut Study, clues: &[Clue]) -> Result<()> {
    let level = study.level.clone();
    let acting = |act| level.things.indices(move |it| it.parts.act == act);
    if acting(Act::Win).next().is_some() {
        return Ok(());
    }
    let near = NEAR_SPAWN * level.tile_size().x * level.player_scale;
    let is_near = |place: &Rect| level.spawn().is_some_and(|it| place.distance(it) < near);
    let doorways = clues.iter().filter(|it| it.first.sense == Sense::Doorway);
    let doorways = doorways.filter(|it| it.is_rare(MOST_EXITS) && !it.places.iter().any(is_near));
    let mut checkpoints = acting(Act::Save);
    if let Some(clue) = doorways.min_by_key(|it| (it.first.is_by_picture, it.places.len())) {
        clue.give(study, Role::Exit, ", and nothing else is an exit");
    } else if let (Some(only), None) = (checkpoints.next(), checkpoints.next())
        && level.spawn().is_some()
        && !is_near(&level.things.bounds(only))
    {
        study.give(
            "checkpoint",
            Role::Exit,
            "there is only one, and nothing else is an exit",
        );
    }
    study.reload()
}
