//! A game's own hero: frames from a tileset, stood on their soles and fitted to the body.

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use super::motion::Activity;
use crate::app::level_view::camera::Viewport;
use crate::app::level_view::draw::Canvas;
use crate::app::level_view::pictures::Pictures;
use crate::app::level_view::scenery::Quad;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Frame, HeroTileset, Storage, fold, frame_at};

/// A figure up to this many pixels tall is taken for pixel art.
const PIXEL_ART: f64 = 64.0;
/// A figure keeps its own size while the body is between these shares of its height.
const CLOSE_ENOUGH: std::ops::Range<f64> = 0.7..1.4;
/// A figure whose middle is within this share of its width from its tile's is taken as centred.
/// A tail or a sword then does not shift it.
const CENTRED: f64 = 0.2;
/// The class of the shot's picture.
const SHOT: &str = "shot";

struct Animation {
    frames: Vec<Frame>,
    /// Where the soles are in each frame, from its top left corner.
    soles: Vec<Vector>,
}

/// How long some frames take to play, in milliseconds.
fn length_of(frames: &[Frame]) -> u64 {
    frames.iter().map(|it| u64::from(it.milliseconds)).sum()
}

/// Which frame to show, and where.
#[derive(Clone, Copy)]
pub(super) struct SpriteFrame {
    pub motion: Activity,
    /// The time in this motion, and in the player's state, which may span several motions.
    pub seconds: f64,
    pub state_seconds: f64,
    pub soles: Point,
    /// Whether the soles are at rest along x and along y.
    pub is_still: [bool; 2],
    pub faces_left: bool,
    pub body_height: f64,
}

pub(crate) struct Sprites {
    /// There is at least one.
    animations: BTreeMap<Activity, Animation>,
    shot: Option<Vec<Frame>>,
    pictures: RefCell<Pictures>,
    /// The standing figure's height without its transparent margins, in the pictures' pixels.
    height: f64,
    /// No frame reaches further than this from its soles along x or y, in the same pixels.
    reach: f64,
    faces_left: bool,
    /// Classes that look like slips, each with its remedy.
    pub warnings: Vec<String>,
}

impl Sprites {
    /// `path` is the tileset's, for messages. Needs no window.
    pub fn new(path: &Path, tileset: &HeroTileset, storage: &Storage) -> Result<Self, String> {
        let refuse = |what: &str, help: &str| format!("{}: {what}\n  help: {help}", path.display());
        let mut pictures = Pictures::default();
        if let Some(problem) = pictures
            .refresh_with(&tileset.pictures, |it| it.read(storage).ok())
            .pop()
        {
            return Err(problem);
        }
        if let Some(missing) = pictures.sizes().iter().position(Option::is_none) {
            let picture = tileset.pictures[missing].path.display();
            let help = "put the file back, or choose it again in Tiled";
            let help = storage.help_for_missing(&picture.to_string(), help);
            return Err(refuse(&format!("picture {picture} is not there"), help));
        }

        let (mut drawn, mut shot, mut warnings) = (BTreeMap::new(), None, Vec::new());
        for (class, frames) in &tileset.animations {
            let inks: Vec<_> = frames.iter().map(|it| pictures.opaque_part(it)).collect();
            match Activity::named(class) {
                Some(_) if inks.iter().all(Option::is_none) => {
                    let what = format!("every frame of class {class:?} is blank");
                    return Err(refuse(
                        &what,
                        "give the class to a tile with the hero on it",
                    ));
                }
                Some(motion) => _ = drawn.entry(motion).or_insert((frames, inks)),
                None if fold(class) == SHOT => shot = Some(frames.clone()),
                None => warnings.extend(meant(class).map(|meant| {
                    let what = format!("the class {class:?} is not used; did you mean {meant:?}?");
                    refuse(&what, "rename it in Tiled's tileset editor")
                })),
            }
        }
        let standing = Activity::Stand
            .with_fallbacks()
            .find_map(|it| drawn.get(&it));
        let Some((frames, inks)) = standing else {
            let classes = Activity::classes().collect::<Vec<_>>().join(", ");
            let help = format!("select a tile in Tiled, and set its Class to one of: {classes}");
            return Err(refuse("no tile has a class that a hero uses", &help));
        };
        let size = frames[0].source.size();
        let ink = inks.iter().flatten().copied().reduce(Rect::union);
        let ink = ink.expect("blank animations were refused");
        let height = inks.iter().flatten().map(|it| it.size().y);
        let height = height.fold(0.0, f64::max);

        let mut animations = BTreeMap::new();
        let mut reach = 0.0_f64;
        for (&motion, (frames, inks)) in &drawn {
            let soles = |frame: &Frame| {
                let own_size = frame.source.size();
                // Frames of one size were drawn in register, so they share their soles. That
                // keeps a bob or tucked legs as they were drawn.
                let alike = (frames.iter().zip(inks)).filter(|it| it.0.source.size() == own_size);
                let own_ink = alike.filter_map(|it| *it.1).reduce(Rect::union);
                let own = soles_of(own_ink.unwrap_or(ink), own_size);
                match (own_size == size, motion.is_on_foot()) {
                    (true, true) => Vector::new(soles_of(ink, size).x, own.y),
                    (true, false) => soles_of(ink, size),
                    (false, _) => own,
                }
            };
            let soles: Vec<_> = frames.iter().map(soles).collect();
            for (ink, soles) in inks.iter().zip(&soles) {
                let corners = ink.iter().flat_map(|ink| [ink.min, ink.max]);
                reach = corners.fold(reach, |most, it| most.max((it.coords - soles).amax()));
            }
            let frames = frames.to_vec();
            animations.insert(motion, Animation { frames, soles });
        }
        Ok(Self {
            animations,
            shot,
            pictures: pictures.into(),
            height,
            reach,
            faces_left: tileset.faces_left,
            warnings,
        })
    }

    /// The map's pixels for each of the pictures'. Pixel art is only multiplied or divided by
    /// whole numbers, so that its pixels stay even.
    fn scale(&self, body_height: f64) -> f64 {
        match body_height / self.height {
            fit if CLOSE_ENOUGH.contains(&fit) => 1.0,
            fit if self.height > PIXEL_ART => fit,
            fit if fit > 1.0 => fit.round(),
            fit => 1.0 / fit.recip().round(),
        }
    }

    /// The standing figure's height, and that of one of its pixels, in map pixels.
    pub(super) fn heights(&self, body_height: f64) -> [f64; 2] {
        [self.height, 1.0].map(|height| height * self.scale(body_height))
    }

    /// No part of any frame is further than this from the soles, in map pixels.
    pub(super) fn reach(&self, body_height: f64) -> f64 {
        self.reach * self.scale(body_height)
    }

    /// How long a motion's own animation is, in seconds, if it has one.
    pub(super) fn length(&self, motion: Activity) -> Option<f64> {
        Some(length_of(&self.animations.get(&motion)?.frames) as f64 / 1000.0)
    }

    /// The shot's picture, if there is one, with its middle at `at.soles`.
    pub(super) fn shot(&self, at: SpriteFrame) -> Option<Quad> {
        let frames = self.shot.as_ref()?;
        let frame = frames[frame_at(frames, (at.seconds * 1000.0) as u64)];
        Some(self.placed(frame, frame.source.size() / 2.0, at))
    }

    /// The frame to show and where it lands, before it is moved onto the screen's pixels.
    fn quad(&self, at: SpriteFrame) -> Quad {
        let mut nearest = at.motion.with_fallbacks();
        let found = nearest.find_map(|motion| self.animations.get_key_value(&motion));
        let (&shown, Animation { frames, soles }) = found.expect("a hero has an animation");
        let milliseconds = |seconds: f64| (seconds * 1000.0) as u64;
        let time = match (at.motion, shown == at.motion) {
            (Activity::Dead | Activity::Attack | Activity::Hurt, true) => {
                milliseconds(at.seconds).min(length_of(frames).saturating_sub(1))
            }
            (Activity::Dead, false) => 0,
            (_, true) => milliseconds(at.seconds),
            // So a jump that also serves as the fall does not start again at the top.
            (_, false) => milliseconds(at.state_seconds),
        };
        let index = frame_at(frames, time);
        self.placed(frames[index], soles[index], at)
    }

    /// A frame, with its point `pin` at the soles.
    fn placed(&self, frame: Frame, pin: Vector, at: SpriteFrame) -> Quad {
        let scale = self.scale(at.body_height);
        let side = match at.faces_left == self.faces_left {
            true => 1.0,
            false => -1.0,
        };
        let place = |corner: Point| {
            let from_soles = corner - frame.source.min - pin;
            at.soles + from_soles.component_mul(&Vector::new(side, 1.0)) * scale
        };
        Quad {
            picture: frame.picture,
            source: frame.source,
            repeat: [false; 2],
            corners: frame.source.corners().map(place),
            tint: [1.0; 4],
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, at: SpriteFrame) {
        self.draw_quad(canvas, self.quad(at), at.is_still);
    }

    pub(super) fn draw_quad(&self, canvas: &mut Canvas, mut quad: Quad, is_still: [bool; 2]) {
        let crisp = canvas.crisp || self.height <= PIXEL_ART;
        if crisp {
            let shift = onto_pixels(canvas.view, quad.corners[0], is_still);
            quad = quad.mapped(|corner| corner + shift);
        }
        let level_is_crisp = std::mem::replace(&mut canvas.crisp, crisp);
        canvas.quad(&mut self.pictures.borrow_mut(), quad);
        canvas.crisp = level_is_crisp;
    }
}

/// The class that this one is a slip from, if any.
fn meant(class: &str) -> Option<&'static str> {
    Activity::classes().chain([SHOT]).find(|known| {
        let (typed, known) = (fold(class), fold(known));
        typed.starts_with(&known) || strsim::osa_distance(&typed, &known) == 1
    })
}

/// Where the soles are in a frame of this size, whose opaque part is `ink`.
fn soles_of(ink: Rect, size: Vector) -> Vector {
    let is_centred = (ink.centre().x - size.x / 2.0).abs() <= CENTRED * ink.size().x;
    let middle = match is_centred {
        true => size.x / 2.0,
        false => ink.centre().x,
    };
    Vector::new(middle, ink.max.y)
}

/// The small shift that puts a point of the map on a corner of the screen's pixels. Along an axis
/// on which it is still, it is rounded as the ground is, so that the two do not shake apart.
fn onto_pixels(view: Viewport, point: Point, is_still: [bool; 2]) -> Vector {
    let on_screen = view.to_screen(point);
    let with_ground = view.snapped().to_screen(point);
    Vector::from_fn(|axis, _| {
        let from = if is_still[axis] {
            with_ground
        } else {
            on_screen
        };
        // The nudge keeps a point that lies half way from being rounded now up and now down.
        ((from[axis] + 0.01).round() - on_screen[axis]) / view.zoom
    })
}
