//! `surefoot new` writes a project that plays, and overwrites nothing.

use serde_json::Value;
use surefoot::map::{Level, Role};

use crate::command::Folder;

fn project() -> (Folder, Value) {
    let folder = Folder::new();
    folder.run(&["new", "mon jeu é"]).ok();
    let project = serde_json::from_str(&folder.read("mon jeu é/game.tiled-project")).unwrap();
    (folder, project)
}

#[test]
fn the_projects_check_command_finds_the_starter_level_clean_and_finishable() {
    let (folder, project) = project();
    let arguments = project["commands"][2]["arguments"]
        .as_str()
        .unwrap()
        .replace("%mapfile", "level.tmx");
    let mut check = folder.command(&arguments.split(' ').collect::<Vec<_>>());
    let output = check
        .arg("--json")
        .current_dir(folder.path().join("mon jeu é"))
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["maps"][0]["problems"], serde_json::json!([]));
    assert_eq!(report["maps"][0]["route"]["verdict"], "finishable");
}

#[test]
fn every_class_is_a_role_and_every_template_places_its_own() {
    let (folder, project) = project();
    for class in project["propertyTypes"].as_array().unwrap() {
        let role: Role = class["name"].as_str().unwrap().parse().unwrap();
        if matches!(
            role,
            Role::Solid | Role::OneWay | Role::Ladder | Role::Hazard | Role::Decor
        ) {
            continue;
        }
        let map = format!(
            r#"<map width="9" height="9" tilewidth="64" tileheight="64">
               <objectgroup><object template="templates/{role}.tx"/></objectgroup></map>"#
        );
        let level = Level::load(folder.write("mon jeu é/one.tmx", map)).unwrap();
        let placed = level.things().iter().map(|thing| thing.role);
        assert_eq!(
            placed
                .chain(level.spawn().map(|_| Role::Spawn))
                .collect::<Vec<_>>(),
            [role]
        );
        assert_eq!(level.warnings(), [""; 0]);
    }
}

#[test]
fn a_file_in_the_way_stops_it_before_anything_is_written() {
    for name in ["game/tuning.toml", "game/assets"] {
        let folder = Folder::new();
        folder.write(name, "mine");
        folder.run(&["new", "game"]).refused(&["already exists"]);
        assert_eq!(folder.read(name), "mine");
        assert_eq!(folder.path().join("game").read_dir().unwrap().count(), 1);
    }
}
