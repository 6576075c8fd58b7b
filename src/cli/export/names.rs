//! A game's title as a file's name, in which it stays text.

/// The most characters of a title that are kept. At four bytes each they fit any file system.
const LONGEST: usize = 60;

/// The title without what a file system or a shell would take for something else.
pub(super) fn program(title: &str) -> String {
    let is_special = |letter: char| match letter {
        '-' | '_' => false,
        // These turn the direction of writing, so that a name reads as another.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => letter.is_ascii_punctuation() || letter.is_control() || letter.is_whitespace(),
    };
    let title = title.replace('\'', "");
    let words: Vec<_> = title
        .split(is_special)
        .filter(|it| !it.is_empty())
        .collect();
    let name = words.join(" ");
    let name: String = name
        .trim_start_matches(['-', ' '])
        .chars()
        .take(LONGEST)
        .collect();
    match name.trim_end() {
        "" => "game".to_owned(),
        name if is_device(name) => format!("{name} game"),
        name => name.to_owned(),
    }
}

/// Whether Windows keeps the name for a device.
fn is_device(name: &str) -> bool {
    matches!(
        name.to_ascii_uppercase().as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_title_gives_one_plain_name() {
        for (title, name) in [
            ("Robot Garden", "Robot Garden"),
            ("Zoë's 庭: Part 2!", "Zoës 庭 Part 2"),
            ("../../etc/x", "etc x"),
            ("-rf $(ls) <b>", "rf ls b"),
            ("game.zip", "game zip"),
            ("...", "game"),
            ("nul", "nul game"),
            (&"長".repeat(200), &"長".repeat(60)),
        ] {
            assert_eq!(super::program(title), name);
        }
    }
}
