//! A desktop export for macOS: a folder that Finder shows, moves and starts as one app.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

use super::folder::{ExportFile, checksum};
use super::icons;
use crate::project::{APP_RESOURCES, PACKED, Project};

/// It comes with macOS.
pub(super) const SIGNER: &str = "/usr/bin/codesign";

/// The program's path in an app.
const PROGRAM: &str = "Contents/MacOS/game";
/// Among its resources. Without that file, the app has the system's icon.
const ICON: &str = "game.icns";
/// The file in which signing lists the app's other files.
const SEAL: &str = "Contents/_CodeSignature/CodeResources";

/// Puts the game's files and the program in an app of this name.
pub(super) fn wrap(
    files: &mut Vec<ExportFile>,
    app: &str,
    project: &Project,
    program: Vec<u8>,
) -> anyhow::Result<()> {
    let icon = icons::largest_png(project)?;
    files.extend(icon.map(|png| ExportFile::new(ICON, icons::icns(&png))));
    for file in &mut *files {
        file.name = format!("{app}/{APP_RESOURCES}/{}", file.name);
    }
    files.extend([
        ExportFile::new(format!("{app}/Contents/Info.plist"), description(project)),
        ExportFile::new(format!("{app}/{PROGRAM}"), program).executable(),
    ]);
    Ok(())
}

fn description(project: &Project) -> String {
    let title = quick_xml::escape::escape(project.title());
    // An identifier may hold only letters, digits, hyphens and dots, and no two games may share one.
    let id = checksum(project.save_folder().as_bytes());
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>CFBundleExecutable</key><string>game</string>
  <key>CFBundleIconFile</key><string>{ICON}</string>
  <key>CFBundleIdentifier</key><string>surefoot.game-{id}</string>
  <key>CFBundleName</key><string>{title}</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
"#
    )
}

/// Gives the app an ad hoc signature. Apple silicon runs no program whose signature is invalid, and
/// blanking the build folders has invalidated this program's.
pub(super) fn sign(
    files: &mut Vec<ExportFile>,
    app: &str,
    mut signer: Command,
) -> anyhow::Result<()> {
    let mut attempt = || {
        let scratch = tempfile::tempdir()?;
        (files.iter()).try_for_each(|file| file.create_in(scratch.path()))?;
        signer.args(["--force", "--sign", "-"]);
        let ran = signer.arg(scratch.path().join(app)).output();
        let ran = ran.with_context(|| format!("cannot run {SIGNER}"))?;
        ensure!(
            ran.status.success(),
            "{}",
            String::from_utf8_lossy(&ran.stderr).trim()
        );
        files.push(ExportFile::new(format!("{app}/{SEAL}"), []));
        for file in &mut *files {
            file.bytes = fs::read(scratch.path().join(&file.name))?;
        }
        Ok(())
    };
    attempt().map_err(|error| {
        anyhow::anyhow!(
            "{app}: cannot be signed: {error:#}\n  help: make room on the disk, or run `xcode-select --install`"
        )
    })
}

/// Where the game of this program is, if the program is that of an exported app.
pub(super) fn game_of(program: &Path) -> Option<PathBuf> {
    let app = program.ancestors().nth(Path::new(PROGRAM).iter().count())?;
    (program.ends_with(PROGRAM)).then(|| app.join(APP_RESOURCES).join(PACKED))
}

#[cfg(all(test, unix))]
mod tests {
    use super::super::folder::ExportFolder;
    use super::*;

    /// Exports the sample game as an app, with a shell script in the place of the signer.
    fn export(to: &Path, app: &str, script: &str) -> anyhow::Result<()> {
        let project = Project::open("tests/projects/format-1")?;
        let levels: Vec<_> = project.maps().map(|it| project.load(it).unwrap()).collect();
        let zip = project.pack(&Vec::from_iter(&levels))?;
        let mut files = vec![ExportFile::new(PACKED, zip)];
        wrap(&mut files, app, &project, b"\xff program".to_vec())?;
        let mut signer = Command::new("sh");
        signer.args(["-c", script, "codesign"]);
        sign(&mut files, app, signer)?;
        ExportFolder::check(to)?.write(&files).map(drop)
    }

    const SIGNS: &str = r#"cd "$4/Contents" && test -x MacOS/game && printf ' signed' >> MacOS/game &&
        mkdir _CodeSignature && echo seal > _CodeSignature/CodeResources"#;

    #[test]
    fn an_app_holds_its_game_and_its_signature_and_opens_as_the_game() {
        let out = tempfile::tempdir().unwrap();
        export(out.path(), "A.app", SIGNS).unwrap();
        let app = out.path().join("A.app");
        assert_eq!(fs::read(app.join(PROGRAM)).unwrap(), b"\xff program signed");
        assert_eq!(fs::read(app.join(SEAL)).unwrap(), b"seal\n");
        let description = fs::read_to_string(app.join("Contents/Info.plist")).unwrap();
        assert!(description.contains("<key>CFBundleName</key><string>Robot Garden</string>"));
        for game in [&game_of(&app.join(PROGRAM)).unwrap(), &app, out.path()] {
            assert_eq!(Project::open(game).unwrap().title(), "Robot Garden");
        }
    }

    #[test]
    fn an_app_has_its_games_icon() {
        let (project, mut files) = (Project::open("tests/braise").unwrap(), Vec::new());
        wrap(&mut files, "A.app", &project, Vec::new()).unwrap();
        assert_eq!(files[0].name, "A.app/Contents/Resources/game.icns");
        let (header, png) = files[0].bytes.split_at(16);
        let length = |at: usize| u32::from_be_bytes(*header[at..].first_chunk().unwrap()) as usize;
        assert_eq!([length(4), length(12)], [png.len() + 16, png.len() + 8]);
        assert_eq!(image::load_from_memory(png).unwrap().width(), 256);
    }

    #[test]
    fn a_new_name_removes_the_old_app_but_not_what_was_put_in_it() {
        let out = tempfile::tempdir().unwrap();
        export(out.path(), "A.app", SIGNS).unwrap();
        export(out.path(), "B.app", SIGNS).unwrap();
        assert!(!out.path().join("A.app").exists());

        let icon = out.path().join("B.app/Contents/Resources/icon.icns");
        fs::write(&icon, "mine").unwrap();
        export(out.path(), "C.app", SIGNS).unwrap();
        assert!(icon.exists() && !out.path().join("B.app").join(PROGRAM).exists());
    }

    #[test]
    fn an_app_that_cannot_be_signed_is_not_written() {
        let out = tempfile::tempdir().unwrap();
        let error = export(out.path(), "A.app", "echo no room >&2; false").unwrap_err();
        assert!(
            error
                .to_string()
                .contains("A.app: cannot be signed: no room")
        );
        assert_eq!(out.path().read_dir().unwrap().count(), 0);
    }
}
