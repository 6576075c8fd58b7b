//! The files that Tiled reads: the project with its commands and classes, the session, and the
//! extension.

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use serde_json::{Value, json};

use super::{MAPS, NewFile};
use crate::map::{Act, Body, Material, Rig, Role, Storage};

pub(super) const PROJECT: &str = "game.tiled-project";
const SESSION: &str = "game.tiled-session";

/// Where Tiled looks for a project's extensions, unless the project names another folder.
const EXTENSIONS: &str = "extensions";

const SCRIPTS: [(&str, &str); 6] = [
    ("check.mjs", include_str!("extension/check.mjs")),
    ("issues.mjs", include_str!("extension/issues.mjs")),
    ("memory.mjs", include_str!("extension/memory.mjs")),
    ("overlay.mjs", include_str!("extension/overlay.mjs")),
    ("program.mjs", include_str!("extension/program.mjs")),
    ("surefoot.mjs", include_str!("extension/surefoot.mjs")),
];

/// Those of a new game, by their paths in its folder. `scale` is the tile size over 64.
pub(super) fn for_starter(scale: f64) -> Vec<NewFile> {
    let mut session = session(MAPS[0]);
    // On the layer "Ground", with the start in view.
    let centre = json!({"x": 700.0 * scale, "y": 536.0 * scale});
    let view = json!({"selectedLayer": 7, "scale": 0.5 / scale, "viewCenter": centre});
    session["openFiles"] = json!(MAPS);
    session["expandedProjectPaths"] = json!([".", "templates"]);
    session["fileStates"] = json!({MAPS[0]: view, MAPS[1]: view, MAPS[2]: view});
    with_project(&session)
}

/// The Tiled files that a map's folder lacks, each with the path to write it to.
///
/// A map that is in a Tiled project keeps it, with its classes, and gains only the extension.
pub(in crate::cli) fn missing_tiled_files(map: &Path) -> Vec<NewFile> {
    let (folder, files) = match Storage::default().tiled_project_of(map) {
        Some(project) => {
            let files = extensions_of(&project).map(|folder| extension(&folder));
            (project.with_file_name(""), files.unwrap_or_default())
        }
        None => {
            let name = map.file_name().unwrap_or_default().to_string_lossy();
            (map.with_file_name(""), with_project(&session(&name)))
        }
    };
    let placed = files.into_iter().map(|it| (folder.join(it.0), it.1));
    placed
        .filter(|(path, _)| super::obstacle(path).is_none())
        .collect()
}

/// The folder of a project's extensions, unless it has none inside its own.
fn extensions_of(project: &Path) -> Option<PathBuf> {
    let project: Value = serde_json::from_slice(&std::fs::read(project).ok()?).ok()?;
    let written = project["extensionsPath"].as_str().unwrap_or(EXTENSIONS);
    let folder = Path::new(written).clean();
    (!written.is_empty() && !folder.has_root() && !folder.starts_with("..")).then_some(folder)
}

fn with_project(session: &Value) -> Vec<NewFile> {
    let texts = [(PROJECT, &project()), (SESSION, session)];
    let texts = texts.map(|(name, json)| (name.into(), format!("{json:#}\n").into()));
    [texts.to_vec(), extension(EXTENSIONS.as_ref())].concat()
}

fn extension(extensions: &Path) -> Vec<NewFile> {
    // `program.txt` holds this program's path, and the extension looks there first. The path is
    // valid only on this computer, so git ignores the file.
    let program = std::env::current_exe().unwrap_or_default();
    let program = format!("{}\n", program.display());
    let hint = [("program.txt", &*program), (".gitignore", "program.txt\n")];
    let entry = |(name, text): (&str, &str)| (extensions.join("surefoot").join(name), text.into());
    SCRIPTS.into_iter().chain(hint).map(entry).collect()
}

fn project() -> Value {
    // For a Tiled in which the extension is not enabled. The keys are the extension's.
    let command = |name: &str, arguments: &str| {
        json!({
            "name": name,
            "command": "surefoot",
            "arguments": arguments,
            "workingDirectory": "%projectpath",
            "shortcut": "",
            "enabled": true,
            "saveBeforeExecute": true,
            "showOutput": true,
        })
    };
    json!({
        "automappingRulesFile": "",
        "extensionsPath": EXTENSIONS,
        "folders": ["."],
        "commands": [
            command("Play", "play %mapfile"),
            command("Play from the selected object", "play %mapfile --from-object %objectid"),
            command("Check", "check %mapfile"),
            command("Play the whole game", "play ."),
        ],
        "propertyTypes": Role::all().zip(1..).map(|(role, id)| class(role, id)).collect::<Vec<_>>(),
    })
}

/// What Tiled opens with. Without this, Tiled 1.8 ignores a project named on its command line.
fn session(map: &str) -> Value {
    json!({
        "project": PROJECT,
        "openFiles": [map],
        "activeFile": map,
        "expandedProjectPaths": ["."],
    })
}

/// The properties that a role's parts read: each one's name, type and default, in Tiled's order.
///
/// A map must play the same with the classes as without them, so each default is one that the
/// loader takes for unset.
pub(super) fn members(role: Role) -> Vec<(&'static str, &'static str, Value)> {
    let (parts, rock) = (role.parts(), Material::default());
    let is_swing = matches!(parts.rig(), Some(Rig::Swing { .. }));
    let is_wind = matches!(parts.body, Body::Wind(_));
    let is_timed = matches!(
        parts.act,
        Act::Latch { .. } | Act::GiveWay { .. } | Act::Give { .. }
    );
    let leads = matches!(parts.act, Act::Lead { .. });
    let gives = matches!(parts.act, Act::Give { .. });
    let harms = role == Role::Hazard || matches!(parts.act, Act::Fight { .. });
    // Anything can make copies, but the maker's properties are offered only for roles where that is
    // usual.
    let makes = parts.health > 0 || matches!(role, Role::Solid | Role::Decor);
    let is_target = role.is_thing() || role.is_terrain();
    let can_be_stomped = parts.act == Act::Fight { spiky: false };
    let has_speed = parts.is_mover() || parts.walks();
    let travels = has_speed || role.is_terrain() || role == Role::Decor;
    let is_surface = parts.is_mover() || matches!(role, Role::Solid | Role::OneWay);
    let number = |name| (name, "float", json!(0));
    let count = |name| (name, "int", json!(0));
    let flag = |name| (name, "bool", json!(false));
    let link = |name| (name, "object", json!(0));
    let text = |name| (name, "string", json!(""));
    let all = [
        (makes, flag("aimed")),
        (is_swing, number("angle")),
        (is_surface, ("bounce", "float", json!(rock.bounce))),
        (parts.walks(), number("chases")),
        (is_surface, number("conveyor")),
        (harms, count("damage")),
        (parts.is_free(), number("density")),
        (makes, number("every")),
        (parts.walks(), flag("flies")),
        (is_surface, ("friction", "float", json!(rock.friction))),
        (gives, text("gives")),
        (gives, count("heals")),
        (parts.health > 0, count("health")),
        (parts.walks(), number("hops")),
        (makes, number("launch_x")),
        (makes, number("launch_y")),
        (is_swing, number("length")),
        (makes, link("makes")),
        (is_target, count("needs")),
        (leads, flag("on_touch")),
        (travels, link("path")),
        (is_wind, number("push_x")),
        (is_wind, number("push_y")),
        (parts.can_be_required(), flag("required")),
        (has_speed, number("speed")),
        (can_be_stomped, flag("spiky")),
        (travels, number("spin")),
        (parts.reads_target(), link("target")),
        (matches!(parts.act, Act::Say | Act::Talk), text("text")),
        (is_timed, number("time")),
        (leads, text("to")),
    ];
    all.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

/// A role as a Tiled class.
fn class(role: Role, id: u32) -> Value {
    let member = |(name, kind, value): (&str, &str, Value)| json!({"name": name, "type": kind, "value": value});
    let members: Vec<Value> = members(role).into_iter().map(member).collect();
    let colour = match (role, role.parts().act) {
        (Role::Hazard, _) | (_, Act::Fight { .. }) => "#ffe5404f",
        (Role::Decor | Role::CameraBounds, _) => "#ff938ca3",
        (Role::Spawn, _) | (_, Act::Win | Act::Save) => "#ff86c957",
        _ if role.parts().is_field() => "#ff6db8e8",
        _ if role.is_terrain() => "#ff34508f",
        _ => "#fff59e38",
    };
    json!({
        "id": id,
        "name": role.name(),
        "type": "class",
        "useAs": ["layer", "object", "tile"],
        "color": colour,
        "drawFill": role != Role::CameraBounds,
        "members": members,
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The files that a map in the folder `maps` lacks, when these are there.
    fn missing_among(files: &[(&str, &str)]) -> Vec<PathBuf> {
        let folder = tempfile::tempdir().unwrap();
        let top = fs::canonicalize(folder.path()).unwrap();
        for (name, text) in files.iter().chain(&[("maps/a.tmx", "")]) {
            super::super::create(&top.join(name), text.as_bytes()).unwrap();
        }
        let missing = missing_tiled_files(&top.join("maps/a.tmx")).into_iter();
        let inside = |(path, _): NewFile| path.strip_prefix(&top).unwrap().to_owned();
        missing.map(inside).collect()
    }

    #[test]
    fn a_folder_gains_what_it_lacks_and_keeps_its_own_project() {
        let has = |files: &[PathBuf], name: &str| files.contains(&name.into());
        let bare = missing_among(&[("maps/extensions/surefoot/check.mjs", "mine")]);
        assert!(has(&bare, "maps/game.tiled-project"));
        assert!(has(&bare, "maps/extensions/surefoot/surefoot.mjs"));
        assert!(!has(&bare, "maps/extensions/surefoot/check.mjs"));

        let own = missing_among(&[("own.tiled-project", r#"{"extensionsPath": "tools"}"#)]);
        assert!(has(&own, "tools/surefoot/surefoot.mjs"));
        assert!(own.iter().all(|path| path.starts_with("tools/surefoot")));

        let shared = [("own.tiled-project", r#"{"extensionsPath": "../shared"}"#)];
        assert_eq!(missing_among(&shared).len(), 0);
    }
}
