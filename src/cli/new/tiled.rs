//! The files that Tiled reads: the project with its commands and classes, the session, and the
//! extension.

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use serde_json::{Value, json};

use super::{LEVELS, NewFile};
use crate::map::{Material, Role, Storage};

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
    let mut session = session(LEVELS[0]);
    // On the layer "Ground", with the start in view.
    let centre = json!({"x": 700.0 * scale, "y": 536.0 * scale});
    let view = json!({"selectedLayer": 7, "scale": 0.5 / scale, "viewCenter": centre});
    session["openFiles"] = json!(LEVELS);
    session["expandedProjectPaths"] = json!([".", "templates"]);
    session["fileStates"] = json!({LEVELS[0]: view, LEVELS[1]: view});
    with_project(&session)
}

/// Those that the folder of a map lacks, each by a path that leads to it as the map's does.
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
    // Where the extension looks first. It holds for this computer alone, so git is to leave it out.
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

/// A role as a Tiled class, with the properties that it reads at their defaults.
///
/// A map must play the same with the classes as without them, so each default is one that the
/// loader takes for unset.
fn class(role: Role, id: u32) -> Value {
    let member = |name, kind, value: Value| json!({"name": name, "type": kind, "value": value});
    let number = |name| member(name, "float", 0.into());
    let reference = |name| member(name, "object", 0.into());
    let mut members = match role {
        Role::Sign => vec![member("text", "string", "".into())],
        Role::Mover => vec![number("speed")],
        Role::Swing => vec![number("angle"), number("length")],
        Role::Enemy => vec![member("spiky", "bool", false.into())],
        Role::Lever | Role::Crumbling => vec![number("time")],
        Role::Wind => vec![number("push_x"), number("push_y")],
        _ => Vec::new(),
    };
    if role.parts().is_free() {
        members.push(number("density"));
    }
    if role.parts().is_switch() {
        members.push(reference("target"));
    }
    if role.is_terrain() || matches!(role, Role::Mover | Role::Enemy | Role::Decor) {
        members.extend([reference("path"), number("spin")]);
    }
    if matches!(role, Role::Solid | Role::OneWay | Role::Mover) {
        let rock = Material::default();
        members.extend([
            member("bounce", "float", rock.bounce.into()),
            number("conveyor"),
            member("friction", "float", rock.friction.into()),
        ]);
    }
    // The order in which Tiled saves them.
    members.sort_by_key(|member| member["name"].to_string());
    let colour = match role {
        Role::Hazard | Role::Enemy => "#ffe5404f",
        Role::Water | Role::Wind => "#ff6db8e8",
        Role::Decor => "#ff938ca3",
        Role::Spawn | Role::Exit | Role::Checkpoint => "#ff86c957",
        _ if role.is_terrain() => "#ff34508f",
        _ => "#fff59e38",
    };
    json!({
        "id": id,
        "name": role.name(),
        "type": "class",
        "useAs": ["layer", "object", "tile"],
        "color": colour,
        "drawFill": true,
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
