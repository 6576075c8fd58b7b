//! Joins letters with their accents, so that one word has one spelling.

use unicode_normalization::char::{canonical_combining_class, compose, decompose_canonical};

use crate::sorting;

/// The text in Unicode's Normalization Form C.
///
/// The crate's own `nfc` links the tables of the compatibility forms too, which would add 30 KB to
/// the web player's download.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    // A letter's class is 0, and an accent's says where on the letter it sits.
    let mut parts = Vec::new();
    for character in text.chars() {
        decompose_canonical(character, |it| {
            parts.push((canonical_combining_class(it), it))
        });
    }
    for accents in parts.split_mut(|&(class, _)| class == 0) {
        sorting::sort_by_key(accents, |&(class, _)| class);
    }
    let (mut kept, mut letter, mut last_class) = (Vec::new(), None, 0);
    for (class, part) in parts {
        // An accent that stayed apart keeps others of its class, and letters, from joining.
        if let Some(at) = letter
            && (at + 1 == kept.len() || last_class < class)
            && let Some(joined) = compose(kept[at], part)
        {
            kept[at] = joined;
            continue;
        }
        if class == 0 {
            letter = Some(kept.len());
        }
        last_class = class;
        kept.push(part);
    }
    String::from_iter(kept)
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::composed;

    #[test]
    fn every_character_and_any_mix_is_spelled_as_the_library_spells_it() {
        // Latin, Greek, Hangul, kana and Oriya, with accents of several classes.
        let mix = "aeuAḍǖΩᾳ한하\u{1112}\u{1161}\u{11ab}か\u{3099}\u{b47}\u{b3e} \
                   \u{301}\u{304}\u{307}\u{308}\u{31b}\u{323}\u{327}\u{344}\u{345}";
        let (mix, mut random) = (Vec::from_iter(mix.chars()), fastrand::Rng::with_seed(1));
        let mixes = (0..20_000).map(|_| (0..6).map(|_| mix[random.usize(..mix.len())]).collect());
        for text in mixes.chain(('\0'..='\u{2ffff}').map(String::from)) {
            assert_eq!(composed(&text), String::from_iter(text.nfc()), "{text:?}");
        }
    }
}
