//! A level's own coins, keys and gains, as the HUD and the menus show them.

use std::path::Path;
use std::sync::Arc;

use image::imageops;
use macroquad::color::Color;
use macroquad::texture::{FilterMode, Texture2D};

use super::pictures::Pictures;
use crate::app::paint::gem_colour;
use crate::game::{Event, Gain, Game, Happening};
use crate::map::{Act, Frame, Level, Thing};

/// A picture with a longer side than this is shrunk to it, in pixels: a texture that is drawn much
/// smaller than it is looks ragged.
const LARGEST: u32 = 64;
/// One with no longer side than this is taken for pixel art.
const PIXEL_ART: u32 = 24;

fn is_coin(thing: &Thing) -> bool {
    thing.parts.act == Act::Collect { scores: true }
}

fn is_key(thing: &Thing) -> bool {
    thing.parts.act == Act::Collect { scores: false }
}

/// The coins in play, and those that makers will leave as they go. Makers that make without end
/// add none.
pub(crate) fn coins_in(level: &Level) -> u32 {
    let coins_of = |thing: &Thing| {
        let leaves_one = |it: &Thing| {
            let can_go = it.parts.can_end() || matches!(it.parts.act, Act::GiveWay { .. });
            can_go && it.maker.is_some_and(|it| it.every.is_none())
        };
        let left = (level.things.line_of(thing).into_iter()).scan(true, |is_made, it| {
            std::mem::replace(is_made, leaves_one(it)).then_some(it)
        });
        left.filter(|it| is_coin(it)).count() as u32
    };
    let things = &level.things;
    let each: Vec<_> = things.originals().iter().map(coins_of).collect();
    (things
        .indices(|_| true)
        .map(|it| each[things.original_index(it)]))
    .sum()
}

/// The level's first coin that has a picture, without its margins. Needs the window to be open.
pub(crate) fn coin_icon(level: &Level) -> Option<Texture2D> {
    let coins = level.things.originals().iter().filter(|it| is_coin(it));
    let sprite = coins.filter_map(|coin| coin.sprite.as_ref()).next()?;
    decoded_icon(level, &sprite.frames)
}

/// Decodes the frames' pictures again, since those that have been drawn no longer have pixels.
fn decoded_icon(level: &Level, frames: &[Frame]) -> Option<Texture2D> {
    let mut pictures = Pictures::default();
    pictures.refresh_with(&level.art.pictures, |picture| {
        let is_used = frames
            .iter()
            .any(|it| level.art.pictures[it.picture] == *picture);
        is_used.then(|| level.read_picture(picture).ok())?
    });
    icon(frames, &pictures)
}

/// A picture that a key or a gain has in a room, and its icon.
struct Icon {
    room: Arc<Path>,
    frames: Arc<[Frame]>,
    texture: Option<Texture2D>,
}

/// What the HUD shows of a level's pickups.
pub(crate) struct Pickups {
    /// How many the level has.
    pub coins: u32,
    /// The rooms whose coins are not yet among those. One is read in each tick, so that a level of
    /// many rooms starts at once.
    uncounted: Box<dyn Iterator<Item = Level>>,
    icons: Vec<Icon>,
    /// The keys in the order in which they were taken, each with that tick.
    taken: Vec<(u64, Option<Texture2D>)>,
}

impl Pickups {
    pub fn new(game: &Game) -> Self {
        let mut pickups = Self {
            coins: coins_in(game.first_room()),
            uncounted: Box::new(game.first_room().other_rooms().fuse()),
            icons: Vec::new(),
            taken: Vec::new(),
        };
        pickups.recount(game);
        pickups
    }

    /// Makes the icons of a room's keys and gains.
    pub fn learn(&mut self, level: &Level) {
        let room = &level.source.identity;
        let shown = (level.things.originals().iter()).filter(|it| is_key(it) || it.gives.is_some());
        for frames in shown.filter_map(|it| Some(&it.sprite.as_ref()?.frames)) {
            if !(self.icons.iter()).any(|it| it.room == *room && it.frames == *frames) {
                self.icons.push(Icon {
                    room: room.clone(),
                    frames: frames.clone(),
                    texture: decoded_icon(level, frames),
                });
            }
        }
    }

    /// Finds the keys that have been taken in a game that has not been followed.
    pub fn recount(&mut self, game: &Game) {
        self.taken.clear();
        for game in game.in_each_room() {
            self.learn(game.level());
            let keys = game.level().things.indices(is_key);
            (keys.filter(|&key| game.is_taken(key))).for_each(|key| self.take(&game, key));
        }
    }

    /// Takes a tick's keys, and gives back those that a rewind has returned.
    pub fn follow(&mut self, game: &Game, happenings: &[Happening]) {
        let is_won = happenings.iter().any(|it| it.event == Event::Won);
        let rooms = self
            .uncounted
            .by_ref()
            .take(if is_won { usize::MAX } else { 1 });
        self.coins += rooms.map(|it| coins_in(&it)).sum::<u32>();
        self.taken.retain(|key| key.0 <= game.tick());
        for happening in happenings {
            if let Event::Key { thing } = happening.event {
                self.take(game, thing);
            }
        }
    }

    fn take(&mut self, game: &Game, key: usize) {
        let icon = self.icon_of(game.level(), game.level().things.original(key));
        self.taken.push((game.tick(), icon.cloned()));
    }

    fn icon_of(&self, room: &Level, thing: &Thing) -> Option<&Texture2D> {
        let (room, frames) = (&room.source.identity, &thing.sprite.as_ref()?.frames);
        let icon = (self.icons.iter()).find(|it| it.room == *room && it.frames == *frames)?;
        icon.texture.as_ref()
    }

    /// A gain's own picture, if it has one, and the colour of its built-in look.
    pub fn gain(&self, gain: &Gain) -> (Option<&Texture2D>, Color) {
        let picture = gain.pickup().and_then(|it| self.icon_of(&gain.room, it));
        (picture, gem_colour(&gain.settings))
    }

    /// The picture of each key that the player has taken, if it has one.
    pub fn keys(&self) -> Vec<Option<Texture2D>> {
        self.taken.iter().map(|(_, icon)| icon.clone()).collect()
    }
}

fn icon(frames: &[Frame], pictures: &Pictures) -> Option<Texture2D> {
    // Of a spinning coin's frames, the widest shows its face.
    let trimmed = frames.iter().rev().filter_map(|frame| {
        let source = pictures.opaque_part(frame)?.moved(frame.source.min.coords);
        Some(Frame { source, ..*frame })
    });
    let width = |frame: &Frame| frame.source.size().x;
    let face = trimmed.max_by(|a, b| width(a).total_cmp(&width(b)))?;

    let mut pixels = pictures.pixels(&face)?;
    let side = pixels.width().max(pixels.height());
    if side > LARGEST {
        let [width, height] =
            [pixels.width(), pixels.height()].map(|it| (it * LARGEST).div_ceil(side));
        pixels = imageops::resize(&pixels, width, height, imageops::Triangle);
    }
    // The interface takes colours that have not been multiplied by their alpha.
    for [colours @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        let restored = |it: u8| (u16::from(it) * 255 / u16::from(*alpha).max(1)).min(255) as u8;
        *colours = colours.map(restored);
    }
    let icon = Texture2D::from_rgba8(pixels.width() as u16, pixels.height() as u16, &pixels);
    if side <= PIXEL_ART {
        icon.set_filter(FilterMode::Nearest);
    }
    Some(icon)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Rect, Vector};
    use crate::map::{Maker, Role};
    use crate::sketch::Sketch;

    #[test]
    fn the_coin_total_has_what_makers_leave_and_not_their_originals() {
        let total = |role, copies, every| {
            let place = Rect::new(0.0, 0.0, 32.0, 32.0);
            let makes = |copies, every| {
                Some(Maker {
                    copies,
                    every,
                    launch: Vector::zeros(),
                    is_aimed: false,
                })
            };
            let sketch = Sketch::new("P\n#")
                .thing(Role::Coin, place)
                .with(|it| it.is_in_play = false);
            let sketch = sketch
                .thing(Role::Enemy, place)
                .with(|it| (it.is_in_play, it.maker) = (false, makes(0, None)));
            let sketch = sketch
                .thing(role, place)
                .with(|it| it.maker = makes(copies, every));
            coins_in(&sketch.level())
        };
        assert_eq!(total(Role::Breakable, 0, None), 1);
        assert_eq!(total(Role::Breakable, 1, None), 1, "by way of an enemy");
        assert_eq!(total(Role::Coin, 0, None), 2);
        assert_eq!(total(Role::Breakable, 0, Some(1.0)), 0, "without end");
        assert_eq!(total(Role::Sign, 0, None), 0, "it never goes");
        assert_eq!(total(Role::Breakable, 2, None), 0, "it makes itself");
    }
}
