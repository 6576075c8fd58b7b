//! `surefoot new` writes a project that plays, and overwrites nothing.

use serde_json::Value;
use surefoot::game::Game;
use surefoot::geometry::Point;
use surefoot::map::{Role, Thing};
use surefoot::project::Project;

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

/// The first level of a new game, once it holds only these layers.
fn level_of(folder: &Folder, game: &str, tile: u32, layers: &str) -> Game {
    let map = format!(
        r#"<map width="40" height="9" tilewidth="{tile}" tileheight="{tile}">
           <tileset firstgid="1" source="assets/things.tsx"/>{layers}</map>"#
    );
    folder.write(&format!("{game}/level.tmx"), map);
    let project = Project::open(folder.path().join(game)).unwrap();
    project.start(&project.levels()[0]).unwrap()
}

fn placing(template: &str) -> String {
    format!(r#"<objectgroup><object template="templates/{template}.tx"/></objectgroup>"#)
}

#[test]
fn every_class_is_a_role_and_every_template_places_its_own() {
    let (folder, project) = project();
    let classes = project["propertyTypes"].as_array().unwrap().iter();
    let roles = classes.map(|class| class["name"].as_str().unwrap().parse().unwrap());
    let painted = [
        Role::Solid,
        Role::OneWay,
        Role::Ladder,
        Role::Hazard,
        Role::Decor,
    ];
    let own = (roles.filter(|role| !painted.contains(role))).map(|role: Role| (role.name(), role));
    for (template, role) in own.chain([
        ("spiky_enemy", Role::Enemy),
        ("flying_enemy", Role::Enemy),
        ("saw", Role::Hazard),
        ("raft", Role::Crate),
        ("heart", Role::Pickup),
        ("bat", Role::Enemy),
        ("boss", Role::Enemy),
        ("turret", Role::Solid),
    ]) {
        // A trigger and a door have no role until they lead somewhere.
        let with = |name| {
            let own = format!(r#"<properties><property name="{name}" value="a"/></properties>"#);
            placing(template).replace("/></o", &format!(">{own}</object></o"))
        };
        let layer = match role {
            Role::Trigger => with("target"),
            Role::Door => with("to"),
            _ => placing(template),
        };
        let game = level_of(&folder, "mon jeu é", 64, &layer);
        let level = game.level();
        let placed = level.things().iter().map(|thing| thing.role);
        let placed = placed.chain(level.spawn().map(|_| Role::Spawn));
        let placed = placed.chain(level.camera_bounds().iter().map(|_| Role::CameraBounds));
        assert_eq!(placed.collect::<Vec<_>>(), [role], "{template}");
        assert_eq!(level.warnings(), [""; 0]);
    }
}

#[test]
fn the_turret_and_the_boss_fire_the_bullet_and_no_class_makes_anything_by_itself() {
    let (folder, _) = project();
    for (template, copies) in [("turret", 1), ("boss", 1), ("enemy", 0), ("breakable", 0)] {
        let layers = format!(
            r#"<objectgroup><object type="solid" y="512" width="2560" height="64"/>
            <object type="spawn" x="50" y="512"/><object template="templates/bullet.tx"/>
            <object template="templates/{template}.tx" x="700" y="448"/></objectgroup>"#
        );
        let mut game = level_of(&folder, "mon jeu é", 64, &layers);
        (0..130).for_each(|_| game.step(Default::default()));
        let made = game.pieces().into_iter().filter(|it| it.entity.is_made());
        assert_eq!(made.count(), copies, "{template}");
    }
}

#[test]
fn on_a_smaller_grid_a_template_has_smaller_speeds_and_the_same_rates() {
    let folder = Folder::new();
    folder.run(&["new", "game", "--tile-size", "16"]).ok();
    for (template, property, value) in [
        ("enemy", "speed", 24.0),
        ("wind", "push_y", -800.0),
        ("bat", "chases", 96.0),
        ("turret", "launch_x", -64.0),
        ("turret", "every", 2.0),
        ("saw", "spin", 360.0),
        ("raft", "density", 0.6),
    ] {
        let game = level_of(&folder, "game", 16, &placing(template));
        let found = game.level().things()[0].properties[property].as_number();
        assert_eq!(found, Some(value), "{template}");
    }
    let tiles = folder.read("game/assets/things.tsx");
    assert!(tiles.contains(r#"name="conveyor" type="float" value="-32""#));
}

#[test]
fn a_map_plays_the_same_with_the_classes_as_without_them() {
    let (folder, _) = project();
    // The layer's properties reach objects that have only a class.
    let layers = r#"<objectgroup><properties>
        <property name="push_y" type="float" value="-900"/>
        <property name="density" type="float" value="3"/>
        <property name="conveyor" type="float" value="50"/>
        <property name="time" type="float" value="0.2"/>
        <property name="friction" type="float" value="0.5"/>
        <property name="bounce" type="float" value="0.3"/>
        <property name="angle" type="float" value="40"/>
        <property name="length" type="float" value="90"/>
        <property name="health" type="int" value="2"/>
        <property name="hops" type="float" value="0.5"/>
        <property name="gives" value="run_speed=400"/>
        <property name="spiky" type="bool" value="true"/>
        <property name="target" value="door"/></properties>
        <object type="spawn" x="50" y="512"><point/></object>
        <object type="solid" x="0" y="512" width="2560" height="64"/>
        <object type="lever" x="100" y="448" width="64" height="64"/>
        <object type="gate" name="door" x="300" y="256" width="64" height="256"/>
        <object type="trigger" x="60" y="448" width="20" height="64"/>
        <object type="coin" x="200" y="448" width="20" height="64"/>
        <object type="pickup" x="150" y="448" width="20" height="64"/>
        <object type="breakable" x="1500" y="448" width="64" height="64"/>
        <object type="wind" x="1400" y="0" width="300" height="500"/>
        <object type="crate" x="1500" y="0" width="60" height="60"/>
        <object type="crumbling" x="1500" y="200" width="64" height="64"/>
        <object type="swinging_platform" x="900" y="200" width="128" height="16"/>
        <object type="mover" x="600" y="100" width="128" height="16">
          <properties><property name="path" value="line"/></properties></object>
        <object id="50" name="line" x="600" y="100"><polyline points="0,0 200,0"/></object>
        <object type="enemy" x="2000" y="464" width="48" height="48"/></objectgroup>"#;
    let play = || {
        let mut game = level_of(&folder, "mon jeu é", 48, layers);
        let tick = |_| {
            game.step("right".parse().unwrap());
            game.state_hash()
        };
        (0..120).map(tick).collect::<Vec<_>>()
    };
    let with = play();
    folder.write("mon jeu é/game.tiled-project", "{}");
    assert!(with == play());
}

#[test]
fn only_a_file_that_git_ignores_names_this_computers_program() {
    let (folder, project) = project();
    for command in project["commands"].as_array().unwrap() {
        assert_eq!(command["command"], "surefoot");
    }
    let read = |name| folder.read(&format!("mon jeu é/extensions/surefoot/{name}"));
    assert!(std::path::Path::new(read("program.txt").trim()).is_file());
    assert_eq!(read(".gitignore"), "program.txt\n");
}

#[test]
#[cfg(feature = "window")]
fn a_detached_game_that_cannot_start_says_why() {
    let arguments = ["play-detached", "--", "--", "-no map.tmx"];
    Folder::new().run(&arguments).refused(&["-no map.tmx"]);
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

#[test]
fn on_any_grid_the_game_is_the_same_but_for_its_scale() {
    let folder = Folder::new();
    folder.run(&["new", "64"]).ok();
    let usual = Project::open(folder.path().join("64")).unwrap();
    for size in [16, 21] {
        let name = size.to_string();
        folder.run(&["new", &name, "--tile-size", &name]).ok();
        folder
            .run(&["check", &name, "--strict", "--budget", "0"])
            .ok();
        let project = Project::open(folder.path().join(&name)).unwrap();
        assert_eq!((project.title(), project.levels().len()), (&*name, 2));
        let scale = f64::from(size) / 64.0;
        for (own, other) in project.levels().iter().zip(usual.levels()) {
            let [mut own, mut other] = [project.start(own), usual.start(other)].map(Result::unwrap);
            assert_eq!(own.level().scale(), scale);
            for game in [&mut own, &mut other] {
                (0..100).for_each(|_| game.step("right".parse().unwrap()));
            }
            let apart = |a: Point, b: Point| (a - b * scale).norm();
            assert!(apart(own.player().position, other.player().position) < 1.0);
            for (a, b) in own.level().things().iter().zip(other.level().things()) {
                assert!(
                    apart(a.bounds.centre(), b.bounds.centre()) < 1.5,
                    "{}",
                    a.role
                );
                let speed = |thing: &Thing| thing.properties.get("speed")?.as_number();
                assert_eq!(speed(a), speed(b).map(|speed| speed * scale));
            }
        }
        let sheet = imagesize::size(folder.path().join(&name).join("assets/meadow.png")).unwrap();
        assert_eq!(sheet.width, 20 * size as usize);
    }
    folder
        .run(&["new", "tiny", "--tile-size", "0"])
        .refused(&["8..=256"]);
}

#[test]
fn both_levels_of_a_new_game_pass_a_strict_check() {
    let folder = Folder::new();
    folder.run(&["new", "game", "--tile-size", "16"]).ok();
    let lines = folder.run(&["check", "game", "--strict"]).ok();
    assert_eq!(lines.matches("finishable").count(), 2);
}
