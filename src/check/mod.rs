//! Playtests a level on the real physics, as `surefoot check` does.
//!
//! ```
//! use surefoot::check::{Search, Verdict};
//! use surefoot::game::{Backend, Game};
//! use surefoot::map::Level;
//!
//! let level = Level::load("maps/1-meadow.tmx")?;
//! let game = Game::new(level.into(), Default::default(), Backend::Engine);
//!
//! let playtest = Search::quick().run(&game);
//!
//! assert_eq!(playtest.verdict(), Verdict::Finishable, "{playtest}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arcs;
mod artwork;
#[cfg(feature = "cli")]
pub(crate) mod codes;
mod drawing;
pub(crate) mod layout;
#[cfg(feature = "cli")]
pub(crate) mod lint;
mod playtest;
pub(crate) mod problem;
mod prospects;
mod route;
mod sealed;

pub(crate) use arcs::{JumpArc, jump_arcs};
pub(crate) use artwork::Artwork;
pub(crate) use drawing::Drawing;
pub(crate) use playtest::{NearestMiss, Overlay, Stretch};
pub use playtest::{Playtest, Search, Verdict};
pub use problem::{Problem, Severity};
pub(crate) use route::Spot;

/// A count with its noun, such as "1 coin" or "3 coins".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text as one word of a command that may be pasted into a shell.
pub(crate) fn shell_word(text: &str) -> String {
    let only = |extra: &str| {
        text.chars()
            .all(|c| c.is_alphanumeric() || extra.contains(c))
    };
    match () {
        () if only("_=./-") => text.to_owned(),
        () if only("_=./- '\\:") => format!("\"{text}\""),
        () => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
