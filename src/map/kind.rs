//! One row of the vocabulary, and the words that rows are written in.

use super::parts::{Act, Body, Cue, Moves, Parts, Rig};

/// The thickness of a plank that was given none, in tiles.
pub(super) const PLANK: f64 = 0.25;

/// All that there is to know about a role.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    /// Its name, then its other spellings.
    pub names: &'static [&'static str],
    pub parts: Parts,
    pub look: Look,
    pub sound: Sound,
    /// Its width and height when it is placed as a point, in tiles.
    pub size: [f64; 2],
    /// Where that point lies in its height: 0 at the top, 1 at the bottom.
    pub anchor: f64,
    /// If not empty, the role's name counts only when one of these properties is set too, since
    /// other engines' maps use the same name for other purposes.
    pub requires: &'static [&'static str],
}

/// What the window draws for a thing that has no picture, and how any picture shows its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// Wood if it is solid, and else only its picture.
    Plain,
    /// Nothing, even if it has a picture.
    Hidden,
    Stone,
    /// Wood with braces.
    Crate,
    Bars,
    /// Cracked earth, which shakes while it is on.
    Earth,
    /// They crack as they lose health.
    Bricks,
    Coin,
    /// It bobs.
    Key,
    /// It bobs, and is a heart if it only heals.
    Gem,
    /// It faces the player, and shows that it has something to say.
    Friend,
    Flag,
    /// It is lit once it has been taken.
    Lantern,
    Board,
    /// It is flattened as it goes.
    Creature,
    /// It is mirrored and lit while it is on.
    Lever,
    /// It is pressed down and lit while it is on.
    Plate,
    /// An arch, unless the door works by touch.
    Door,
    /// A cord down its middle. A picture is drawn whole on each link.
    Rope,
    /// See-through, and one region with all other water.
    Water,
}

/// What a thing sounds like, where an event has more than one sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sound {
    Plain,
    /// It switches, opens and breaks without a sound.
    Silent,
    /// It goes on with a thud.
    Plate,
    /// It clangs as it comes back.
    Gate,
    /// It chips when it is hit.
    Stone,
}

impl Kind {
    pub(super) const fn new(names: &'static [&'static str]) -> Self {
        Self {
            names,
            parts: Parts::NONE,
            look: Look::Plain,
            sound: Sound::Plain,
            size: [1.0, 1.0],
            anchor: 1.0,
            requires: &[],
        }
    }

    pub(super) const fn body(mut self, body: Body) -> Self {
        self.parts.body = body;
        self
    }

    pub(super) const fn free(mut self, rig: Rig) -> Self {
        self.parts.moves = Moves::Free { rig, density: 1.0 };
        self.body(Body::Solid)
    }

    pub(super) const fn walks(mut self) -> Self {
        self.parts.moves = Moves::Walks { speed: None };
        self
    }

    pub(super) const fn when(mut self, cues: &'static [Cue], act: Act) -> Self {
        (self.parts.cues, self.parts.act) = (cues, act);
        self
    }

    pub(super) const fn health(mut self, hits: u32) -> Self {
        self.parts.health = hits;
        self
    }

    pub(super) const fn opens(mut self) -> Self {
        self.parts.opens = true;
        self
    }

    pub(super) const fn looks(mut self, look: Look) -> Self {
        self.look = look;
        self
    }

    pub(super) const fn sounds(mut self, sound: Sound) -> Self {
        self.sound = sound;
        self
    }

    pub(super) const fn standing(mut self, width: f64, height: f64) -> Self {
        self.size = [width, height];
        self
    }

    pub(super) const fn centred(mut self, width: f64, height: f64) -> Self {
        self.anchor = 0.5;
        self.standing(width, height)
    }

    pub(super) const fn hanging(mut self, width: f64, height: f64) -> Self {
        self.anchor = 0.0;
        self.standing(width, height)
    }

    pub(super) const fn requires(mut self, properties: &'static [&'static str]) -> Self {
        self.requires = properties;
        self
    }
}
