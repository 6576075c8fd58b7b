//! No byte of an export tells of the computer that it was made on.

use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;
use serde_json::{Value, json};

use crate::command::{Folder, project_file};
use crate::export::export_for_web;
use crate::games::{unzip, with_sample};

/// It stands in the name of each folder, and in each text, that must stay behind.
const PRIVATE: &str = "quillwort";

/// Exports the game both ways, asserts that no file holds any of these, and gives what was printed.
fn export_without(folder: &Folder, texts: &[&str]) -> String {
    export_for_web(folder, "web").ok();
    let said = folder.run(&["export", "game", "--to", "desktop"]).ok();
    for export in ["web", "desktop"].map(|name| folder.path().join(name)) {
        let mut files = unzip(&fs::read(export.join("game.zip")).unwrap());
        for path in export.read_dir().unwrap().map(|it| it.unwrap().path()) {
            files.insert(path.display().to_string(), fs::read(path).unwrap());
        }
        for (name, bytes) in files {
            for text in texts {
                let found = memmem::find_iter(&bytes, text).count();
                assert_eq!(found, 0, "{name} holds {text}");
            }
        }
    }
    said
}

fn packed_text(folder: &Folder, name: &str) -> String {
    let mut files = unzip(&fs::read(folder.path().join("web/game.zip")).unwrap());
    String::from_utf8(files.remove(name).expect(name)).unwrap()
}

#[test]
fn the_program_names_no_folder_that_it_was_built_in() {
    let home = std::env::home_dir().unwrap();
    let libraries = std::env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    let folders = [&home, &libraries, Path::new(env!("CARGO_MANIFEST_DIR"))];
    let names = folders.map(|folder| folder.join("").display().to_string());
    let original = fs::read(env!("CARGO_BIN_EXE_surefoot")).unwrap();
    assert!(memmem::find(&original, names[1].as_bytes()).is_some());
    export_without(&with_sample(), &names.each_ref().map(String::as_str));
}

#[test]
fn a_file_from_outside_brings_its_name_and_none_of_its_folders() {
    let folder = with_sample();
    let picture = |name| fs::read(project_file(&format!("assets/things/{name}.png"))).unwrap();
    folder.write(&format!("{PRIVATE}-a/art/sky.png"), picture("crate"));
    let far = folder.write(&format!("{PRIVATE}-b/sky.png"), picture("beam"));
    let layers = format!(
        "<imagelayer><image source='../{PRIVATE}-a/art/sky.png'/></imagelayer>
         <imagelayer><image source='{}'/></imagelayer></map>",
        far.display()
    );
    let garden = folder.read("game/garden.tmx");
    folder.write("game/garden.tmx", garden.replace("</map>", &layers));
    let level = folder.write(&format!("{PRIVATE}-c/far.tmx"), garden);
    let list = |entry: String| {
        let levels = format!("levels = ['garden.tmx', {entry}]");
        let manifest = format!("format = 1\n{levels}\n[roles]\nTerrain = 'solid'");
        folder.write("game/surefoot.toml", manifest);
    };
    list(format!("'{}'", level.display()));
    let refusal = folder.run(&["export", "game", "--to", "desktop"]);
    refusal.refused(&["line 2", "names your folders", "id = "]);
    list(format!("{{ map = '{}', id = 'far' }}", level.display()));

    let scratch = folder.path().file_name().unwrap().to_str().unwrap();
    export_without(&folder, &[PRIVATE, scratch]);
    let files = unzip(&fs::read(folder.path().join("web/game.zip")).unwrap());
    let brought = [1, 2, 3].map(|number| files.get(&format!("outside/{number}/sky.png")));
    assert!(
        ["crate", "beam"]
            .iter()
            .all(|name| brought.contains(&Some(&picture(*name))))
    );
}

#[test]
fn a_map_goes_without_the_editors_settings_and_the_folders_in_its_properties() {
    let folder = with_sample();
    let garden = folder.read("game/garden.tmx");
    let with = |settings: &str, path: &str| {
        let addition = format!(
            "{settings}<properties><property name='a' type='file' value='{path}'/>
              <property name='b' type='file' value='maps/b.lua'/>
              <property name='c' type='file' value='https://example.com/c'/></properties>
             <tileset firstgid='900' source='one.tsj'/><tileset firstgid='950' source='two.tsj'/></map>"
        );
        garden.replace("</map>", &addition)
    };
    let settings =
        format!("<editorsettings>\n<export target='../{PRIVATE}/a.json'/></editorsettings>");
    folder.write(
        "game/garden.tmx",
        with(&settings, &format!("../{PRIVATE}/a.lua")),
    );

    let settings = json!({"export": {"target": format!("/{PRIVATE}/set.lua")}});
    let property = |path: &str| json!([{"name": "a", "type": "file", "value": path}]);
    let tileset =
        |path: &str| json!({"tilewidth": 16, "tileheight": 16, "properties": property(path)});
    let mut first = tileset(&format!("/{PRIVATE}/a.lua"));
    first["editorsettings"] = settings.clone();
    folder.write("game/one.tsj", format!("{first:#}"));
    let last = format!(r#"{{"tilewidth": 16, "tileheight": 16 , "editorsettings": {settings}}}"#);
    folder.write("game/two.tsj", last);

    export_without(&folder, &[PRIVATE]);
    assert_eq!(packed_text(&folder, "garden.tmx"), with("", "a.lua"));
    let read = |name| serde_json::from_str::<Value>(&packed_text(&folder, name)).unwrap();
    assert_eq!(read("one.tsj"), tileset("a.lua"));
    assert_eq!(read("two.tsj"), json!({"tilewidth": 16, "tileheight": 16}));
}

#[test]
fn a_class_goes_without_the_folders_in_its_defaults() {
    let folder = with_sample();
    let thing = "<objectgroup><object id='90' type='Door' x='0' y='0'/></objectgroup></map>";
    let garden = folder.read("game/garden.tmx");
    folder.write("game/garden.tmx", garden.replace("</map>", thing));
    let member =
        json!({"name": "script", "type": "file", "value": format!("../{PRIVATE}/door.lua")});
    let project = json!({"propertyTypes": [{"name": "Door", "members": [member]}]});
    folder.write("game/game.tiled-project", project.to_string());
    export_without(&folder, &[PRIVATE]);
    assert!(packed_text(&folder, "game.tiled-project").contains(r#""door.lua""#));
}

#[test]
fn a_key_is_no_notice_and_the_export_says_what_it_took() {
    let folder = with_sample();
    for name in ["license-key.txt", "LICENSE_KEYS", "Licence (serial).md"] {
        folder.write(&format!("game/{name}"), PRIVATE);
    }
    for name in ["CREDITS.txt", "LICENSE-monkey"] {
        folder.write(&format!("game/{name}"), format!("All of {name}"));
    }
    let said = export_without(&folder, &[PRIVATE]);
    assert!(
        said.contains("your notices: CREDITS.txt, LICENSE-monkey.\n"),
        "{said}"
    );
    assert!(
        said.contains("secret: Licence (serial).md, license-key.txt, LICENSE_KEYS."),
        "{said}"
    );
    assert!(
        folder
            .read("web/LICENSES.txt")
            .contains("All of LICENSE-monkey")
    );
}
