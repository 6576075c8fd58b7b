//! Keeps the table of roles in the docs true to their rows.

use crate::map::Role;

const MARKERS: [&str; 2] = ["<!-- roles -->\n", "<!-- /roles -->"];

fn table() -> String {
    let row = |role: Role| {
        let others = role.kind().names[1..].iter().map(|it| format!("`{it}`"));
        let (others, about) = (Vec::from_iter(others).join(", "), role.about());
        format!(
            "| `{role}` | {others} | {} |\n",
            about.trim_end_matches('.')
        )
    };
    let rows: String = Role::all().map(row).collect();
    format!("| Role | Also spelled | Meaning |\n|---|---|---|\n{rows}")
}

#[test]
fn the_docs_show_every_role() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/maps.md");
    let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (before, rest) = text.split_once(MARKERS[0]).unwrap();
    let (_, after) = rest.split_once(MARKERS[1]).unwrap();
    let due = [before, MARKERS[0], &table(), MARKERS[1], after].concat();
    match std::env::var_os("UPDATE_DOCS") {
        Some(_) => std::fs::write(path, due).unwrap(),
        None => assert!(
            text == due,
            "docs/maps.md is out of date: run `UPDATE_DOCS=1 cargo test --release --lib docs`"
        ),
    }
}
