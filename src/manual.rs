//! Holds the manual to the code: it names all that a user can type or be told, and its links lead somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::check::codes::CODES;
use crate::compare::tests::assert_between;
use crate::tuning::Tuning;

pub(crate) fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => Vec::from_iter(entries.flat_map(|it| files_under(&it.unwrap().path()))),
        Err(_) => vec![path.to_owned()],
    }
}

/// The first group of each match.
fn all(pattern: &str, text: &str) -> BTreeSet<String> {
    let pattern = Regex::new(pattern).unwrap();
    BTreeSet::from_iter(pattern.captures_iter(text).map(|it| it[1].to_owned()))
}

/// The source in these files and folders, without its tests.
fn source(places: &[&str]) -> String {
    let files = places.iter().flat_map(|it| files_under(Path::new(it)));
    let files = files.filter(|it| !it.iter().any(|it| it == "tests" || it == "tests.rs"));
    let code = |text: String| {
        text.split("#[cfg(test)]\nmod tests {")
            .take(1)
            .collect::<String>()
    };
    files
        .map(|it| code(fs::read_to_string(it).unwrap()))
        .collect()
}

#[track_caller]
fn assert_named(pages: &[&str], names: BTreeSet<String>, at_least: usize) {
    assert!(names.len() >= at_least, "too few were found: {names:?}");
    let page = |name| fs::read_to_string(format!("docs/{name}.md")).unwrap();
    let named = all(
        r"(?:`\[?|[{,] )([a-z_]+)(?:\]?`| = )",
        &String::from_iter(pages.iter().map(page)),
    );
    let missing = Vec::from_iter(names.difference(&named));
    assert!(missing.is_empty(), "{pages:?} lack {missing:?}");
}

#[test]
fn the_docs_show_every_finding() {
    let source = source(&[
        "src/check",
        "src/app/media",
        "src/map/read",
        "src/map/error.rs",
    ]);
    // A code is a text of several words that is an argument, an arm's value or a constant.
    let codes = all(
        r#"(?:[(,]\s*|=> |: |&str = )"([a-z]+(?:_[a-z]+)+)"[,;)]"#,
        &source,
    );
    // Properties look the same.
    assert_named(&["checking", "maps", "art", "adopting"], codes, 50);
    let mut table = "| Code | Severity | Raised when |\n|---|---|---|\n".to_owned();
    for (severity, codes, meaning) in CODES {
        assert!(
            codes
                .split(' ')
                .all(|it| it == "unreadable" || source.contains(&format!("{it:?}"))),
            "{codes}"
        );
        table += &format!(
            "| `{}` | {severity} | {meaning} |\n",
            codes.replace(' ', "`, `")
        );
    }
    assert_between(
        "checking.md",
        ["<!-- findings -->\n", "<!-- /findings -->"],
        &table,
    );
}

#[test]
fn the_docs_name_every_property() {
    let read = r#"\(\s*&?scope,\s*"([a-z_]+)""#;
    assert_named(&["maps"], all(read, &source(&["src/map/read"])), 20);
}

#[test]
fn the_docs_name_every_key_of_a_game() {
    let source = source(&["src/project/manifest", "src/project/look.rs"]);
    let lists = all(r"KEYS: \[&str; \d+\] = \[([^\]]*)\]", &source);
    assert_named(
        &["shipping"],
        all(r#""(\w+)""#, &String::from_iter(lists)),
        30,
    );
}

#[test]
fn the_docs_show_every_key_of_the_tuning() {
    let (mut tuning, mut text, mut group) = (Tuning::default(), String::new(), "");
    for (setting, entry) in tuning.settings().into_iter().zip(tuning.entries()) {
        if std::mem::replace(&mut group, entry.group) != entry.group {
            text += &format!("\n## {group}\n\n");
        }
        text += &format!("- `{setting}`: {}\n", entry.help.trim());
    }
    assert_between("tuning.md", ["<!-- keys -->\n", "<!-- /keys -->"], &text);
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_or_a_heading() {
    let others = [
        "README.md",
        "CHANGELOG.md",
        "assets/README.md",
        "maps/README.md",
    ];
    let pages = files_under(Path::new("docs"))
        .into_iter()
        .chain(others.map(PathBuf::from));
    let mut broken = Vec::new();
    for page in pages.filter(|it| it.extension().is_some_and(|it| it == "md")) {
        for link in all(r"\]\(([^):]+)\)", &fs::read_to_string(&page).unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let file = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let as_anchor = |heading: &String| {
                let kept =
                    heading.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "");
                kept.to_lowercase().replace(' ', "-")
            };
            let headings = all(
                r"(?m)^#+ ([^\r\n]*)",
                &fs::read_to_string(&file).unwrap_or_default(),
            );
            if !file.exists()
                || !(anchor.is_empty() || headings.iter().any(|it| as_anchor(it) == anchor))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
