//! What a name in a map made for another engine sounds like.

use crate::map::{Role, SightedLayer, Sighting, Word};

/// What a layer, class or property seems to be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    /// A note to the game's program, such as a camera's limits or an enemy's route.
    Marker,
    /// Art behind or around the action.
    Scenery,
    /// Art in front, or the ground itself: authors use the word for both.
    Front,
    /// Drawn in order to collide.
    Collision,
    Ground,
    Is(Role),
    /// The exit, if nothing else is.
    Doorway,
    /// A way to another room, which is no exit.
    Passage,
}

/// The words for each sense. The first row that matches wins, so "floor spikes" are a hazard, and
/// "dead trees" are scenery. Accents are left out.
const SENSES: &[(Sense, &str)] = &[
    (
        Sense::Marker,
        "path route patrol waypoint camera cam music sound audio dialog comment nav minimap destination sign",
    ),
    (
        Sense::Scenery,
        "background backdrop bg bkg bckg behind distant deco decor decal detail ornament scenery parallax shadow shading nocolli noncolli nonsolid notsolid fond fondo fundo hintergrund фон декор 背景",
    ),
    (
        Sense::Is(Role::Npc),
        "npc villager friend merchant shopkeeper",
    ),
    (
        Sense::Is(Role::Breakable),
        "breakable destructib destructab destroyab",
    ),
    (
        Sense::Is(Role::OneWay),
        "oneway jumpthr passthr dropthr fallthr semisolid semicolli semiplat softplat thinplat",
    ),
    (
        Sense::Is(Role::Ladder),
        "ladder climb escalera escada echelle leiter лестниц",
    ),
    (
        Sense::Is(Role::Hazard),
        "hazard spike lava magma acid poison toxic trap saw sawblade thorn death deadly deadzone resetpoint resetzone outofbounds kill killer killzone killbox killing lethal danger damage hurt harm harmful laser pit donttouch pincho espinho pique piege trampa stachel шип шипы",
    ),
    (
        Sense::Collision,
        "colli colis kolli koliz solid blocked blocking blocker hitbox physic obstac impassable walkable barrier geom geometry коллиз",
    ),
    (
        Sense::Ground,
        "ground terrain terreno platform plateform plataform plattform piattaform wall floor block bloc bloque bloco brick pipe ledge slope ramp ceiling bridge pendiente rampa pente suelo piso pared chao mur boden земля стен стены платформ 地面",
    ),
    (Sense::Passage, "teleport warp"),
    (
        Sense::Is(Role::Enemy),
        "enemy enemies enemig ennemi inimig gegner nemic monster monstre mob foe baddie badguy boss slime goomba koopa turtle zombie skeleton spider snail snake worm bat bee crab boar rat wolf ghost goblin orc chicken pig bird eagle shark octopus opossum snowman mummy demon turret враг враги",
    ),
    (Sense::Is(Role::Checkpoint), "checkpoint savepoint respawn"),
    (
        Sense::Is(Role::Coin),
        "coin gem diamond jewel fruit cherry cherries apple banana pickup collect treasure loot bonus powerup potion cash money moneda moeda munze монет",
    ),
    (
        Sense::Is(Role::Exit),
        "exit goal finish endpoint endflag endzone endlevel victory nextlevel levelend changelevel salida saida sortie ziel выход финиш",
    ),
    (
        Sense::Is(Role::Spawn),
        "player hero spawn start entrance character protagonist avatar personnage personaje jugador jogador joueur spieler inicio игрок",
    ),
    (
        Sense::Doorway,
        "door flag flagpole portal puerta porta porte",
    ),
    (
        Sense::Scenery,
        "back far sky cloud tree bush plant flower foliage prop mountain sea ocean river waterfall torch",
    ),
    (Sense::Is(Role::Ladder), "vine"),
    (Sense::Is(Role::Hazard), "dead die fire pic"),
    (
        Sense::Is(Role::Coin),
        "item star gold ring heart health food crystal",
    ),
    (Sense::Is(Role::Exit), "end win"),
    (Sense::Collision, "static bound boundar"),
    (Sense::Ground, "land dirt box sol"),
    (
        Sense::Marker,
        "trigger sensor zone area region room event limit text label light",
    ),
    (
        Sense::Front,
        "foreground forground fore front fg overlay above",
    ),
];

/// Words of `SENSES` that often mean something harmless, such as a campfire or a pet.
const WEAK: &str = "fire pic win bird chicken pig snowman";

/// Words that leave the sense of a name as it is: "big red gem" is a gem.
const QUALIFIERS: &str = "left right top mid middle bottom down upper lower big small large long \
    main first last red green blue yellow moving flying invisible point pos position one way jump \
    thru through don dont touch next level check";

/// The string properties whose value says what an object is.
const NAMING_PROPERTIES: &str =
    "type kind class role tag name entity actor object prefab category bodytype sprite";

/// The properties whose value is what someone says.
const TALKING_PROPERTIES: &str = "dialog dialogue speech talk conversation";

/// The properties whose value is the room that an object leads to.
const LEADING_PROPERTIES: &str = "to map tolevel tomap toroom targetmap destinationmap";

/// On a door, these properties also say where it leads, whatever their value.
const LINKING_PROPERTIES: &str = "to target dest destination link level map room scene";

/// A word of `SENSES` with at least this many letters also matches any word that starts with it:
/// "colli" matches "collisions". Shorter ones must match whole, or "bat" would match "battery".
const STEM: usize = 5;

/// A letter in lower case, without the accent that it may have in a language of `SENSES`.
fn plain(letter: char) -> char {
    match letter.to_lowercase().next().unwrap_or(letter) {
        'á' | 'à' | 'â' | 'ã' | 'ä' => 'a',
        'é' | 'è' | 'ê' => 'e',
        'í' | 'î' => 'i',
        'ó' | 'ô' | 'ö' => 'o',
        'ú' | 'ü' => 'u',
        other => other,
    }
}

/// A name's words in lower case: "isOneWay2" has "is", "one" and "way".
fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut was_lower = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (was_lower && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.is_alphabetic().then(|| plain(letter)));
        was_lower = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

fn is_form_of(found: &str, word: &str) -> bool {
    found.strip_prefix(word).is_some_and(|ending| {
        matches!(ending, "" | "s" | "es" | "layer" | "slayer") || word.chars().count() >= STEM
    })
}

/// The first row of `SENSES` that matches a name: its index, where lower wins, and its sense.
/// Neighbouring words are also tried joined, so "One Way" matches "oneway".
fn ranked(name: &str) -> Option<(usize, Sense)> {
    let words = split(name);
    let joined = (2..=3).flat_map(|count| words.windows(count).map(<[_]>::concat));
    let found: Vec<_> = words.iter().cloned().chain(joined).collect();
    let is_found = |word| found.iter().any(|it| is_form_of(it, word));
    let rows = SENSES.iter().enumerate();
    let mut rows = rows.filter(|(_, row)| row.1.split(' ').any(is_found));
    let (rank, &(sense, _)) = rows.next()?;
    let also: Vec<_> = rows.map(|it| it.1.0).collect();
    let enemy = Sense::Is(Role::Enemy);
    let sense = match sense {
        // "Enemy walls" turn enemies round, and let the player through.
        _ if sense.is_ground() && also.contains(&enemy) => Sense::Marker,
        // A "boss door" leads to the boss, and a "boss room" holds it.
        _ if sense == enemy && also.contains(&Sense::Doorway) => Sense::Passage,
        _ if sense == enemy && also.contains(&Sense::Marker) => Sense::Marker,
        _ => sense,
    };
    Some((rank, sense))
}

/// Like `ranked`, but a property counts only if its value turns it on or says what the object is.
fn ranked_word(word: &Word) -> Option<(usize, Sense)> {
    let (name, value) = match word {
        Word::Class(text) | Word::Name(text) => return ranked(text).filter(|_| !is_code(text)),
        // An enemy that has `patrol` turned on is no patrol route.
        Word::Switch(name) => return ranked(name).filter(|it| it.1 != Sense::Marker),
        Word::Value(name, value) => (name, value),
    };
    let words = split(name);
    let is_text = !value.is_empty() && value.parse::<f64>().is_err();
    // What leads somewhere or talks may still be an exit or a sign, so these rank last.
    let last = |sense| Some((usize::MAX, sense));
    match words.concat().as_str() {
        name if is_among(name, NAMING_PROPERTIES) => {
            return ranked(value).filter(|_| !is_code(value));
        }
        name if is_among(name, TALKING_PROPERTIES) && is_text => return last(Sense::Is(Role::Npc)),
        name if is_among(name, LEADING_PROPERTIES) && is_text => return last(Sense::Passage),
        "nextlevel" | "nextmap" if is_text => return ranked("exit"),
        _ if value.ends_with(".tmx") || value.ends_with(".tmj") => return last(Sense::Passage),
        _ => {}
    }
    let is_on = match value.as_str() {
        // Engines that have no bool properties look only at whether one is there.
        "" | "yes" => true,
        // `isSolid` = 1 means true, but with more words, as in `coinValue` = 1, it is an amount.
        "1" => words.iter().filter(|it| *it != "is").count() == 1,
        _ => false,
    };
    let of_name = ranked(name).filter(|it| !matches!(it.1, Sense::Marker | Sense::Scenery))?;
    match is_on {
        true => Some(of_name),
        // Such as `collision` = "platform".
        false => ranked(value).filter(|_| words[0].starts_with("colli")),
    }
}

impl Sense {
    pub fn of(name: &str) -> Option<Self> {
        ranked(name).map(|it| it.1)
    }

    pub fn of_word(word: &Word) -> Option<Self> {
        ranked_word(word).map(|it| it.1)
    }

    /// The one of these words that is earliest in `SENSES`, and its sense.
    pub fn of_words<'w>(words: impl IntoIterator<Item = &'w Word>) -> Option<(&'w Word, Self)> {
        let ranks = (words.into_iter()).filter_map(|it| Some((it, ranked_word(it)?)));
        ranks.min_by_key(|it| it.1.0).map(|it| (it.0, it.1.1))
    }

    /// The same among the words of an object or a tile, where its other words have a say too.
    pub fn of_thing(one: &Sighting, counts: impl Fn(&Word) -> bool) -> Option<(&Word, Self)> {
        let words = one.words.iter().filter(|it| counts(it));
        let is_class = |it: &Word| matches!(it, Word::Class(_)) && Self::of_word(it).is_some();
        // One word of a longer name, as in "after boss", does not beat a class.
        let is_long = |it: &Word| matches!(it, Word::Name(name) if split(name).len() > 1);
        let has_class = words.clone().any(is_class);
        let (word, sense) = Self::of_words(words.clone().filter(|it| !has_class || !is_long(it)))?;
        let has = |names: &str| {
            one.words.iter().any(|word| match word {
                Word::Value(name, value) => {
                    !value.is_empty() && is_among(&name.to_lowercase(), names)
                }
                _ => false,
            })
        };
        let leads = || {
            has(LINKING_PROPERTIES)
                || words
                    .clone()
                    .any(|it| Self::of_word(it) == Some(Self::Passage))
        };
        let mut harmless = words.clone().filter_map(|it| match Self::of_word(it)? {
            Self::Doorway => Some((it, Self::Passage)),
            sense => sense.is_harmless().then_some((it, sense)),
        });
        Some(match sense {
            Self::Is(Role::Enemy) => harmless.next().unwrap_or((word, sense)),
            Self::Doorway if leads() => (word, Self::Passage),
            Self::Is(Role::Coin) if has("gives heals") => (word, Self::Is(Role::Pickup)),
            _ if says(word, "trigger") && has("target") => (word, Self::Is(Role::Trigger)),
            _ => (word, sense),
        })
    }

    /// A layer's sense, from its own words or else those of its groups. A group that is scenery
    /// wins over the layer, so "Walls" inside "Backdrop" do not block.
    pub fn of_layer(layer: &SightedLayer) -> Option<Self> {
        let [own, groups] =
            [&layer.words, &layer.group_words].map(|it| Some(Self::of_words(it)?.1));
        (groups.filter(|&it| it == Self::Scenery).or(own)).or(groups)
    }

    /// Whether it says what each object or tile is, and not what a layer is for.
    pub fn is_thing(self) -> bool {
        matches!(self, Self::Is(_) | Self::Doorway | Self::Passage)
    }

    /// Whether it is a door or a friend. Other engines often list those among the enemies.
    pub fn is_harmless(self) -> bool {
        matches!(self, Self::Passage | Self::Is(Role::Npc))
    }

    pub fn is_ground(self) -> bool {
        matches!(self, Self::Collision | Self::Ground)
    }
}

/// Whether the name says "platform". Where a map has other ground too, platforms are often one-way.
pub(super) fn is_platform(name: &str) -> bool {
    split(name).iter().any(|word| word.starts_with("plat"))
}

/// Whether a word has this one in it, or its plural.
pub(super) fn says(word: &Word, part: &str) -> bool {
    (split(&word.to_string()).iter()).any(|it| is_form_of(it, part))
}

/// Whether a name is a call or a list for the game's program, such as "movePlayer(4, 2)".
fn is_code(name: &str) -> bool {
    name.contains([',', ';', '=', '|', '{']) || name.replace(" (", "").contains('(')
}

/// Whether every word of a name is known. "Left wall" is a wall, but "aboutWalls" may be a hint.
pub(super) fn is_plain(name: &str) -> bool {
    let is_known = |it: &String| it.len() < 3 || is_among(it, QUALIFIERS) || ranked(it).is_some();
    split(name).iter().all(is_known)
}

/// Whether a name has its sense only from a word that is `WEAK`.
pub(super) fn is_weak(name: &str) -> bool {
    let mut words = split(name);
    words.retain(|it| !WEAK.split(' ').any(|weak| is_form_of(it, weak)));
    Sense::of(&words.join(" ")) != Sense::of(name)
}

/// Whether the word names a plain platform, and not a moving one or one with spikes.
pub(super) fn is_still_platform(word: &Word) -> bool {
    let text = word.to_string();
    let is_moving = split(&text).iter().any(|word| word.starts_with("mov"));
    is_platform(&text) && !is_moving && Sense::of_word(word) == Some(Sense::Ground)
}

/// Whether the name says "player" or "hero". A mere "spawn" or "start" may be an enemy's.
pub(super) fn is_player(name: &str) -> bool {
    (split(name).iter()).any(|word| word.starts_with("player") || word == "hero")
}

/// How much a layer's name sounds like what is walked on, if at all. 0 is the most.
pub(crate) fn ground_likeness(name: &str) -> Option<usize> {
    let sense = Sense::of(name).filter(|it| it.is_ground())?;
    Some(usize::from(sense != Sense::Collision))
}
