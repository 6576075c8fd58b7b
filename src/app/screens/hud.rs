//! What is shown over a level: health, coins, the clock, keys, gains, the level's name, and that the sound is off.

use macroquad::prelude::{Rect, Vec2, vec2};

use crate::app::level_view::Pickups;
use crate::app::menu::{MenuCanvas, grown};
use crate::app::paint::{POPPY, SLATE};
use crate::app::text::Style;
use crate::game::{Game, Player, TICK};
use crate::project::words::Word;

const MARGIN: f32 = 16.0;
const HEIGHT: f32 = 42.0;
/// How long the level's name is shown, in seconds.
const BANNER: f32 = 2.8;
/// More keys than this are shown as one, with their number.
const MOST_KEYS: usize = 4;
/// The same for hearts.
const MOST_HEARTS: u32 = 6;
/// From one heart to the next, and between two pills.
const HEART_PITCH: f32 = 30.0;
const GAP: f32 = 8.0;

/// Where a finger pauses the game.
pub(super) fn pause_button() -> Rect {
    grown(Rect::new(MARGIN, MARGIN, HEIGHT, HEIGHT), MARGIN)
}

/// Lays pills out from the top left corner, in as many rows as they need.
struct Pills<'a> {
    canvas: &'a MenuCanvas,
    next: Vec2,
}

impl Pills<'_> {
    /// Draws one with `room` after its icon, and gives the middle of the icon.
    fn blank(&mut self, room: f32) -> Vec2 {
        if self.next.x + HEIGHT + room > self.canvas.size.x - MARGIN {
            self.next = vec2(MARGIN, self.next.y + HEIGHT + GAP);
        }
        let rect = Rect::new(self.next.x, self.next.y, HEIGHT + room, HEIGHT);
        self.canvas
            .panel(rect, HEIGHT, self.canvas.theme.deep.with_alpha(0.72));
        self.next.x = rect.right() + GAP;
        rect.point() + HEIGHT / 2.0
    }

    fn saying(&mut self, text: &str, style: Style) -> Vec2 {
        // Digits differ in width, and a running clock must not shake the pills after it.
        let steady = text.replace(|it: char| it.is_ascii_digit(), "0");
        let icon = self
            .blank(self.canvas.measure(&steady, style) + if text.is_empty() { 0.0 } else { 16.0 });
        self.canvas
            .text(text, icon + vec2(HEIGHT / 2.0, 0.0), style);
        icon
    }
}

/// What the HUD shows besides the game's own state.
pub(super) struct Extras {
    /// It falls from 1 to 0 after a coin is picked up.
    pub pop: f32,
    pub pause_button: bool,
    pub clock: bool,
    pub is_assisted: bool,
}

/// Gives the height of what it has drawn.
pub(super) fn draw(canvas: &MenuCanvas, game: &Game, pickups: &Pickups, extras: Extras) -> f32 {
    let theme = &canvas.theme;
    let (style, coins, keys) = (
        Style::new(24.0, theme.text).bold(),
        pickups.coins,
        pickups.keys(),
    );
    let mut pills = Pills {
        canvas,
        next: Vec2::splat(MARGIN),
    };
    if extras.pause_button {
        let middle = pills.blank(0.0);
        for side in [-5.0, 5.0] {
            let bar = [-7.0, 7.0].map(|y| middle + vec2(side, y));
            canvas.stroke(bar[0], bar[1], 5.0, theme.text);
        }
    }
    let Player {
        health,
        full_health,
        ..
    } = game.player();
    if full_health > MOST_HEARTS {
        canvas.heart(
            pills.saying(&format!("{health}/{full_health}"), style),
            13.0,
            POPPY,
        );
    } else if full_health > 1 {
        let first = pills.blank((full_health - 1) as f32 * HEART_PITCH);
        for heart in 0..full_health {
            let (radius, colour) = if heart < health {
                (13.0, POPPY)
            } else {
                (9.0, SLATE)
            };
            canvas.heart(first + Vec2::X * heart as f32 * HEART_PITCH, radius, colour);
        }
    }
    if coins > 0 {
        let taken = game.coins() as u32;
        let colour = if taken >= coins {
            theme.highlight
        } else {
            theme.text
        };
        let icon = pills.saying(&coin_count(taken, coins), Style::new(24.0, colour).bold());
        canvas.coin(icon, 13.0 * (1.0 + 0.45 * extras.pop));
    }
    if extras.clock {
        let time = clock_time(game.tick() as u32);
        canvas.clock(pills.saying(&time[..time.len() - 1], style), 12.0);
    }
    let (keys, count) = match keys.len() {
        ..=MOST_KEYS => (&keys[..], String::new()),
        count => (&keys[count - 1..], count.to_string()),
    };
    for key in keys {
        canvas.key(pills.saying(&count, style), 14.0, key.as_ref());
    }
    for gain in game.gains() {
        let left = gain
            .time_left
            .map_or(String::new(), |it| (it.ceil() as u64).to_string());
        let (picture, colour) = pickups.gain(&gain);
        canvas.gem(pills.saying(&left, style), 14.0, picture, colour);
    }
    if extras.is_assisted {
        let (text, style) = (&canvas.words[Word::Assisted], Style::new(20.0, theme.text));
        let icon = pills.blank(canvas.measure(text, style) - 10.0);
        canvas.text(text, icon - vec2(5.0, 0.0), style);
    }
    pills.next.y + HEIGHT + MARGIN
}

/// The level's name, `age` seconds after it began. It stays below `top`, in the canvas's units.
pub(super) fn banner(canvas: &MenuCanvas, title: &str, age: f32, top: f32) {
    if age < BANNER {
        let mut canvas = canvas.clone();
        canvas.opacity = (4.0 * (BANNER - age)).min(1.0);
        let style = Style::new(54.0, canvas.theme.text)
            .bold()
            .centred()
            .outlined(canvas.theme.deep);
        let at = vec2(canvas.size.x / 2.0, (top + 40.0).max(120.0));
        canvas.text_within(title, at, canvas.size.x - 60.0, style);
    }
}

/// Says in the top right corner that the sound is off, and which key brings it back.
pub(super) fn muted(canvas: &MenuCanvas, key: &str) {
    let (words, style) = (
        canvas.words.with(Word::SoundOff, &[&key]),
        Style::new(20.0, canvas.theme.text).centred(),
    );
    let width = canvas.measure(&words, style) + 2.0 * MARGIN;
    let pill = Rect::new(canvas.size.x - MARGIN - width, MARGIN, width, HEIGHT);
    canvas.panel(pill, HEIGHT, canvas.theme.deep.with_alpha(0.72));
    canvas.text(&words, pill.center(), style);
}

/// Minutes, seconds and hundredths.
pub(super) fn clock_time(ticks: u32) -> String {
    let hundredths = (f64::from(ticks) * TICK * 100.0).round() as u64;
    let (minutes, seconds) = (hundredths / 6000, hundredths / 100 % 60);
    format!("{minutes}:{seconds:02}.{:02}", hundredths % 100)
}

pub(super) fn coin_count(taken: u32, all: u32) -> String {
    if all == 0 {
        return "–".to_owned();
    }
    // A level may have lost coins since the record was set, and a maker may make them without end.
    format!("{}/{all}", taken.min(all))
}
