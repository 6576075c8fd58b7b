//! Map lints and the route search.

mod drawing;

pub(crate) use drawing::Drawing;

/// A count with its noun, such as "1 coin" or "3 coins".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) mod lint;
pub(crate) mod problem;
