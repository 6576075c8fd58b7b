//! Map lints and the route search.

mod arcs;
mod drawing;
pub(crate) mod lint;
pub(crate) mod problem;
mod prospects;
mod report;
mod route;
mod sealed;

pub(crate) use arcs::{JumpArc, jump_arcs};
pub(crate) use drawing::Drawing;
pub(crate) use report::{Miss, SearchReport};
pub(crate) use route::{Search, Verdict};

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
