//! Keeps the table of roles in the docs true to their rows.

use crate::compare::tests::assert_between;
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
    assert_between("maps.md", MARKERS, &table());
}
