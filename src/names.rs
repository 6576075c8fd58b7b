//! Finds a typed word among a list of names, or suggests the one that was meant.

/// A word that names no button, backend or preset.
#[derive(Clone, Debug, thiserror::Error)]
#[error("unknown {kind} {word:?}\n  help: {} choices are {choices}", opening(*meant))]
pub struct UnknownName {
    kind: &'static str,
    word: String,
    meant: Option<&'static str>,
    choices: String,
}

/// The start of a help that lists what may be typed.
pub(crate) fn opening(meant: Option<&str>) -> String {
    meant.map_or("the".to_owned(), |it| format!("did you mean {it:?}? The"))
}

/// Names, each with the words that people write for it and that are spelled nothing like it.
pub(crate) type Synonyms = [(&'static str, &'static [&'static str])];

/// The name that a word is a synonym of, a part of, or a slip or two from. A guess from further
/// off would mislead.
pub(crate) fn meant(
    word: &str,
    names: &[&'static str],
    synonyms: &Synonyms,
) -> Option<&'static str> {
    /// A part of a name must have this many letters to suggest it.
    const SHORTEST_PART: usize = 3;
    /// One slip is allowed for each so many letters of a name.
    const LETTERS_TO_A_SLIP: usize = 3;
    let word = word.trim().to_lowercase();
    let mut synonyms = synonyms.iter().filter(|it| names.contains(&it.0));
    let synonym = synonyms.find(|it| it.1.contains(&word.as_str()));
    let slips = |name: &&str| strsim::osa_distance(name, &word);
    let is_near = |name: &&str| {
        slips(name) <= (name.len() / LETTERS_TO_A_SLIP).max(1)
            || (word.len() >= SHORTEST_PART && name.contains(&word))
            || word.starts_with(name)
    };
    let near = names.iter().copied().filter(is_near);
    synonym.map(|it| it.0).or_else(|| near.min_by_key(slips))
}

/// Which of `names` a word is, whatever its letter case.
pub(crate) fn choose(
    kind: &'static str,
    word: &str,
    names: &[&'static str],
) -> Result<usize, UnknownName> {
    choose_with(kind, word, names, &[])
}

/// The same, with synonyms for the error to suggest from.
pub(crate) fn choose_with(
    kind: &'static str,
    word: &str,
    names: &[&'static str],
    synonyms: &Synonyms,
) -> Result<usize, UnknownName> {
    let lower = word.trim().to_lowercase();
    names.iter().position(|name| *name == lower).ok_or_else(|| {
        let word: String = word.chars().take(40).collect();
        UnknownName {
            kind,
            meant: meant(&word, names, synonyms),
            word,
            choices: names.join(", "),
        }
    })
}
