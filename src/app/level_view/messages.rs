//! All that the game has to tell the player, in one stack from the top of the window down.

use std::collections::BTreeSet;
use std::io::Write;

use macroquad::prelude::{Rect, Vec2, vec2};

use super::card::{Card, MOST_LETTERS, lower_top, text_size};
use super::renderer::Skin;
use crate::app::paint::{self, BERRY, CREAM, NAVY};
use crate::app::saves::News;
use crate::project::words::{Word, Words};

/// The errors that are shown at once, and the passing messages that are kept.
const MOST: usize = 3;
/// How long a passing message stays: this many seconds, and more for each letter.
const READING_TIME: (f64, f64) = (1.6, 0.05);
/// How long trouble with a save is shown unless it is dismissed, in seconds.
const TROUBLE_TIME: f64 = 15.0;
/// How long a message takes to fade, in seconds.
const FADE: f64 = 0.3;
/// The room for the cross that closes a message, in letter sizes.
const CROSS: f32 = 1.8;

/// In the order in which they are stacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// A saved file cannot be used. These are shown one at a time, and outlast the level.
    Trouble,
    /// A save has failed. These are shown in the same way, until saving works again.
    Waiting,
    /// Saving works again. It outlasts the level too.
    Relief,
    /// It stays until it is dismissed or taken back.
    Pinned,
    Passing,
}

struct Message {
    words: String,
    kind: Kind,
    /// The seconds that it has left, which run only while it is on screen.
    left: f64,
    /// Where the last frame drew it, if it did.
    plate: Option<Rect>,
}

#[derive(Default)]
pub(crate) struct Messages {
    /// By kind, and then oldest first.
    stack: Vec<Message>,
    /// What is wrong with the level's files, and with the rest of the game's, until they are fixed.
    errors: Vec<String>,
    game_errors: Vec<String>,
    /// Whether notes and warnings stay off the screen.
    is_for_players: bool,
}

impl Messages {
    pub(super) fn new(is_for_players: bool) -> Self {
        Self {
            is_for_players,
            ..Self::default()
        }
    }

    fn add(&mut self, kind: Kind, words: String) {
        let left = match kind {
            Kind::Trouble | Kind::Waiting => TROUBLE_TIME,
            Kind::Pinned => f64::INFINITY,
            Kind::Relief | Kind::Passing => {
                READING_TIME.0 + READING_TIME.1 * words.len().min(MOST_LETTERS) as f64
            }
        };
        self.retract(&words);
        let place = self.stack.partition_point(|it| it.kind <= kind);
        let message = Message {
            words,
            kind,
            left,
            plate: None,
        };
        self.stack.insert(place, message);
    }

    /// Shows a message for long enough to read it.
    pub fn say(&mut self, words: impl Into<String>) {
        self.add(Kind::Passing, words.into());
        let oldest = self.stack.partition_point(|it| it.kind < Kind::Passing);
        if self.stack.len() - oldest > MOST {
            self.stack.remove(oldest);
        }
    }

    /// The same for what only an author or the lab's user needs, which is in English.
    pub fn note(&mut self, words: impl Into<String>) {
        if !self.is_for_players {
            self.say(words);
        }
    }

    /// Shows a message until the player dismisses it, in place of the last such one.
    pub(super) fn pin(&mut self, words: String) {
        self.unpin();
        self.add(Kind::Pinned, words);
    }

    pub(super) fn unpin(&mut self) {
        self.stack.retain(|it| it.kind != Kind::Pinned);
    }

    /// Takes back a message that no longer holds.
    pub(super) fn retract(&mut self, words: &str) {
        self.stack.retain(|it| it.words != words);
    }

    /// Takes back all the passing messages.
    pub(super) fn hush(&mut self) {
        self.stack.retain(|it| it.kind != Kind::Passing);
    }

    /// Notes a warning, and prints it.
    pub fn warn(&mut self, words: String) {
        crate::app::warning::warn(&words);
        self.note(words);
    }

    /// Shows what has become of a save.
    pub fn report(&mut self, news: News, words: &Words) {
        self.stack.retain(|it| it.kind != Kind::Relief);
        match news {
            News::Trouble(words) => self.add(Kind::Trouble, words),
            News::Waiting(words) => self.add(Kind::Waiting, words),
            News::CaughtUp => {
                self.stack.retain(|it| it.kind != Kind::Waiting);
                self.add(Kind::Relief, words[Word::SavingAgain].to_owned());
            }
        }
    }

    /// Takes over what the last level's messages still had to say of saves.
    pub fn inherit(&mut self, last: &mut Self) {
        let of_saves = last.stack.drain(..).filter(|it| it.kind <= Kind::Relief);
        self.stack.splice(..0, of_saves);
    }

    /// Shows these errors in place of the last, and prints those that are new.
    pub(super) fn fail(&mut self, errors: Vec<String>) {
        self.print_new(&errors);
        self.errors = errors;
    }

    /// The same for the files of the game around the level.
    pub fn fail_game(&mut self, errors: Vec<String>) {
        self.print_new(&errors);
        self.game_errors = errors;
    }

    fn print_new(&self, errors: &[String]) {
        let shown = self.all_errors();
        for error in errors.iter().collect::<BTreeSet<_>>().difference(&shown) {
            let _ = writeln!(std::io::stderr(), "error: {error}");
        }
    }

    fn all_errors(&self) -> BTreeSet<&String> {
        self.errors.iter().chain(&self.game_errors).collect()
    }

    /// Says that a saved file has been taken in, unless something is wrong with the files.
    pub fn say_reloaded(&mut self) {
        if self.all_errors().is_empty() {
            self.note("Reloaded.");
        }
    }

    /// Every message but the errors, as one text.
    #[cfg(test)]
    pub(super) fn text(&self) -> String {
        let all: Vec<_> = self.stack.iter().map(|it| it.words.as_str()).collect();
        all.join("\n")
    }

    /// Dismisses the message at a point of the window. Returns whether there was one.
    pub fn dismiss_at(&mut self, point: Vec2) -> bool {
        let count = self.stack.len();
        (self.stack).retain(|it| !it.plate.is_some_and(|plate| plate.contains(point)));
        self.stack.len() < count
    }

    /// How far down the window the last frame's messages reached, in logical pixels.
    pub fn bottom(&self) -> f32 {
        let plates = self.stack.iter().filter_map(|it| it.plate);
        plates.map(|it| it.bottom()).fold(0.0, f32::max)
    }

    /// Dismisses what is being shown about saves.
    pub fn dismiss_news(&mut self) {
        (self.stack).retain(|it| it.kind > Kind::Relief || it.plate.is_none());
    }

    pub fn age(&mut self, seconds: f64) {
        self.stack.retain_mut(|it| {
            it.left -= if it.plate.is_some() { seconds } else { 0.0 };
            it.left > 0.0
        });
    }

    /// Draws the stack in an area. Passing messages wait while they are not wanted, or would
    /// reach far down, where the player is.
    pub(super) fn draw(&mut self, skin: &Skin, mut area: Rect, wants_passing: bool) {
        let font = &skin.font;
        let (text, lowest) = (text_size(), area.y + area.h / 3.0);
        for error in self.all_errors().iter().take(MOST) {
            let card = Card::new(font, error, text, 52.0, area.w);
            card.draw(font, card.at_top_of(area).point(), BERRY, CREAM);
            lower_top(&mut area, card.size.y + text * 0.4);
        }
        let mut last = None;
        for message in &mut self.stack {
            let is_second = last.replace(message.kind) == Some(message.kind);
            let waits = match message.kind {
                Kind::Passing => !wants_passing || (is_second && area.y > lowest),
                _ => is_second,
            };
            message.plate = (!waits).then(|| message.draw(skin, area));
            let taken = message.plate.map_or(0.0, |plate| plate.h + text * 0.4);
            lower_top(&mut area, taken);
        }
    }
}

impl Message {
    /// Draws it at the top of an area, and gives its plate.
    fn draw(&self, skin: &Skin, area: Rect) -> Rect {
        let (text, font, theme) = (text_size(), &skin.font, &skin.theme);
        let (colour, ink, cross) = match self.kind {
            Kind::Trouble | Kind::Waiting => (BERRY, CREAM, text * CROSS),
            Kind::Relief => (theme.panel, theme.text, text * CROSS),
            Kind::Pinned => (NAVY, CREAM, text * CROSS),
            Kind::Passing => (theme.deep.with_alpha(0.88), theme.text, 0.0),
        };
        let card = Card::new(font, &self.words, text, 40.0, area.w - cross);
        let mut plate = card.at_top_of(area);
        (plate.x, plate.w) = (plate.x - cross / 2.0, plate.w + cross);
        let opacity = (self.left / FADE).min(1.0) as f32;
        let letters = ink.with_alpha(opacity);
        paint::panel(
            plate,
            theme.corner(text * 0.6),
            colour.with_alpha(colour.a * opacity),
        );
        card.draw_text(font, plate.point(), letters);
        if cross > 0.0 {
            let middle = vec2(plate.right() - cross * 0.65, plate.center().y);
            for arm in [vec2(0.33, 0.33) * text, vec2(0.33, -0.33) * text] {
                paint::stroke(middle - arm, middle + arm, text * 0.18, letters);
            }
        }
        plate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show_all(messages: &mut Messages) {
        for (row, message) in messages.stack.iter_mut().enumerate() {
            message.plate = Some(Rect::new(0.0, row as f32 * 10.0, 9.0, 9.0));
        }
    }

    #[test]
    fn a_message_ages_only_on_screen_and_a_pinned_one_stays_until_it_is_clicked() {
        let mut messages = Messages::default();
        messages.say("passing");
        messages.pin("score".into());
        messages.age(1e3);
        assert_eq!(messages.text(), "score\npassing");
        show_all(&mut messages);
        messages.age(1e3);
        messages.dismiss_news();
        assert_eq!(messages.text(), "score");
        assert!(!messages.dismiss_at(vec2(50.0, 5.0)) && messages.dismiss_at(vec2(5.0, 5.0)));
        assert_eq!(messages.text(), "");
    }

    #[test]
    fn trouble_with_a_save_outlasts_chatter_and_the_level_until_saving_works() {
        let (mut first, mut next) = (Messages::default(), Messages::default());
        first.report(News::Waiting("full".into()), &Words::default());
        ["a", "b", "c", "d"]
            .into_iter()
            .for_each(|it| first.say(it));
        assert_eq!(first.text(), "full\nb\nc\nd");
        next.say("hello");
        next.inherit(&mut first);
        assert_eq!(next.text(), "full\nhello");
        next.hush();
        next.report(News::CaughtUp, &Words::default());
        assert_eq!(next.text(), "Saving works again.");
    }

    #[test]
    fn word_of_a_damaged_file_stays_when_saving_works_again() {
        let mut messages = Messages::default();
        messages.report(News::Waiting("full".into()), &Words::default());
        messages.report(News::Trouble("damaged".into()), &Words::default());
        messages.report(News::CaughtUp, &Words::default());
        assert_eq!(messages.text(), "damaged\nSaving works again.");
    }
}
