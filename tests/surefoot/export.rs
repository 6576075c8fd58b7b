//! `surefoot export` writes a whole game, and harms nothing that it did not write.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use surefoot::project::Project;

use crate::command::{Folder, Outcome, project_file};
use crate::games::{SAMPLE, sample_file, unzip, with_sample, zip};

fn export(folder: &Folder) -> Outcome {
    folder.run(&["export", "game", "--to", "out"])
}

/// Exports for the web with a player that does nothing, since a real one takes minutes to build.
pub fn export_for_web(folder: &Folder, to: &str) -> Outcome {
    let run = || folder.run(&["export", "game", "--to", to, "--web", "--player", "player"]);
    folder.write("player/gl.js", "");
    folder.write("player/surefoot.wasm", "");
    let said = run().stderr;
    let (_, version) = said.split_once("the player of Surefoot ").expect(&said);
    let version = version.lines().next().unwrap();
    let length = char::from(16 + version.len() as u8);
    let module = format!("\0asm\x01\0\0\0\0{length}\x0fsurefoot-source{version}");
    folder.write("player/surefoot.wasm", module);
    let script = format!("\n;(window.versions ??= {{}})[\"gl.js\"] = {version:?};\n");
    folder.write("player/gl.js", script);
    run()
}

fn packed(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    unzip(&fs::read(folder.path().join("out/game.zip")).unwrap())
}

fn names_in(folder: &Path) -> Vec<String> {
    let names = folder.read_dir().unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> = names.map(|it| it.into_string().unwrap()).collect();
    names.sort();
    names
}

/// Each level's id, warnings, pictures, and state after a run.
fn as_played(game: &Path) -> Vec<(String, usize, Vec<Vec<u8>>, u64)> {
    let project = Project::open(game).unwrap();
    let play = |entry: &surefoot::project::LevelEntry| {
        let mut game = project.start(entry).unwrap();
        (0..90).for_each(|_| game.step("right".parse().unwrap()));
        let level = game.level();
        let pictures = level
            .pictures()
            .iter()
            .map(|it| level.read_picture(it).unwrap().into());
        (
            entry.id.clone(),
            level.warnings().len(),
            pictures.collect(),
            game.state_hash(),
        )
    };
    project.levels().iter().map(play).collect()
}

#[test]
fn the_folder_holds_the_program_the_notices_and_just_the_files_in_use() {
    let folder = with_sample();
    for unused in ["notes.txt", "draft.tmx", "game.tiled-session"] {
        folder.write(&format!("game/{unused}"), "private");
    }
    folder.write("game/game.tiled-project", "{}");
    export(&folder).ok();
    let program = format!("Robot Garden{EXE_SUFFIX}");
    assert_eq!(
        names_in(&folder.path().join("out")),
        [".surefoot-export", "LICENSES.txt", &program, "game.zip"]
    );
    assert_eq!(
        packed(&folder),
        SAMPLE
            .map(|name| (name.to_owned(), sample_file(name)))
            .into()
    );
    let notices = folder.read("out/LICENSES.txt");
    for word in [
        "Apache License",
        "rapier2d",
        "macroquad",
        "UBUNTU FONT LICENCE",
        "SIL OPEN FONT",
    ] {
        assert!(notices.contains(word), "{word}");
    }

    // It fails before it needs a window, which shows that it reads the zip beside it.
    let run = || {
        let mut command = std::process::Command::new(folder.path().join("out").join(&program));
        String::from_utf8(command.current_dir(folder.path()).output().unwrap().stderr).unwrap()
    };
    folder.write("out/game.zip", "cut short");
    assert!(run().contains("game.zip: the zip cannot be read"));
    fs::remove_file(folder.path().join("out/game.zip")).unwrap();
    assert!(run().contains("game.zip is not there"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_program_misses_its_game_wherever_it_is_and_a_renamed_surefoot_does_not() {
    let folder = with_sample();
    export(&folder).ok();
    let [alone, plain] = ["alone", "Robot Garden"].map(|name| folder.path().join(name));
    fs::rename(folder.path().join("out/Robot Garden"), &alone).unwrap();
    // Copied by another process, since a file that one of our threads is writing cannot be run.
    let mut copy = std::process::Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_surefoot"))
            .arg(&plain)
            .status()
            .unwrap()
            .success()
    );
    let said = |program| {
        let mut command = std::process::Command::new(program);
        command.env_clear().env("HOME", folder.path());
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    };
    assert!(said(alone).contains("game.zip is not there"));
    let of_plain = said(plain);
    assert!(
        of_plain.contains("display") && !of_plain.contains("game.zip"),
        "{of_plain}"
    );
}

#[test]
fn embedded_pictures_travel_inside_their_map_and_each_is_checked() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let folder = with_sample();
    let png = fs::read(project_file("assets/things/crate.png")).unwrap();
    let embed = |bytes: &[u8]| {
        let data = format!(
            "<data encoding='base64'>{}</data>",
            BASE64_STANDARD.encode(bytes)
        );
        let layer = format!("<imagelayer><image>{data}</image></imagelayer></map>");
        let map = folder.read("game/garden.tmx");
        folder.write("game/garden.tmx", map.replace("</map>", &layer));
    };
    embed(&png);
    export(&folder).ok();
    assert_eq!(packed(&folder).len(), SAMPLE.len());
    let played = as_played(&folder.path().join("out/game.zip"));
    assert_eq!(played, as_played(&folder.path().join("game")));
    assert!(played[0].2.contains(&png));

    embed(&png[..png.len() / 2]);
    export(&folder).refused(&["bad_picture", "embedded in", "garden.tmx"]);
}

#[test]
fn a_picture_that_the_window_cannot_draw_is_refused_once_by_check_and_export() {
    let folder = with_sample();
    let sky = "<imagelayer name='Sky'><image source='sky.png'/></imagelayer></map>";
    for map in ["game/garden.tmx", "game/cellar.tmx"] {
        folder.write(map, folder.read(map).replace("</map>", sky));
    }
    let png = fs::read(project_file("assets/things/crate.png")).unwrap();
    let gif = b"GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\0;";
    for bytes in [&b"x\n"[..], b"", gif, &png[..png.len() / 2]] {
        folder.write("game/sky.png", bytes);
        for outcome in [
            export(&folder),
            folder.run(&["check", "game", "--budget", "0"]),
        ] {
            assert_eq!(outcome.stderr.matches("error[bad_picture]").count(), 1);
            outcome.refused(&["garden.tmx", "sky.png", "as PNG or JPEG"]);
        }
    }
    assert!(!folder.path().join("out").exists());
    folder.write("game/sky.png", png);
    export(&folder).ok();
}

#[test]
fn the_authors_notices_are_in_every_export_and_an_edit_is_never_lost() {
    let folder = with_sample();
    folder.write("game/CREDITS.txt", b"Music by Zo\xeb");
    export(&folder).refused(&["CREDITS.txt: line 1", "save it as UTF-8"]);
    folder.write("game/CREDITS.txt", "Music by Zoë");
    folder.write("game/OFL.txt", "The font is free");
    export(&folder).ok();
    let notices = folder.read("out/LICENSES.txt");
    assert!(notices.starts_with("Music by Zoë\n") && notices.contains("The font is free"));
    folder
        .run(&["export", "out/game.zip", "--to", "again"])
        .ok();
    assert_eq!(folder.read("again/LICENSES.txt"), notices);

    for number in 1..=2 {
        let edited = format!("{notices}Tiles by friend {number}");
        folder.write("out/LICENSES.txt", &edited);
        let (said, kept) = (
            export(&folder).stderr,
            format!("LICENSES.edited-{number}.txt"),
        );
        assert!(
            said.contains(&kept) && said.contains("CREDITS.txt"),
            "{said}"
        );
        assert_eq!(folder.read(&format!("out/{kept}")), edited);
        assert_eq!(folder.read("out/LICENSES.txt"), notices);
    }
    assert!(!export(&folder).stderr.contains("edited"));
    assert!(
        folder
            .read("out/LICENSES.edited-1.txt")
            .ends_with("friend 1")
    );
}

#[test]
fn an_export_and_a_zip_of_it_open_as_the_game() {
    let folder = with_sample();
    export(&folder).ok();
    let game = fs::read(folder.path().join("out/game.zip")).unwrap();
    let once = zip([("out/game.zip", game), ("out/LICENSES.txt", Vec::new())]);
    folder.write("out.zip", &once);
    let expected = as_played(&folder.path().join("game"));
    for name in ["out", "out.zip"] {
        assert_eq!(as_played(&folder.path().join(name)), expected);
        folder.run(&["check", name, "--budget", "0"]).ok();
    }
    folder.write("twice.zip", zip([("game.zip", once)]));
    folder
        .run(&["check", "twice.zip"])
        .refused(&["no surefoot.toml"]);
}

#[test]
fn a_path_of_the_wrong_kind_is_told_what_to_name() {
    let folder = with_sample();
    let export = |game, to| folder.run(&["export", game, "--to", to]);
    folder.write("game/art/notes.txt", "");
    for part in ["game/garden.tmx", "game/tuning.toml", "game/art"] {
        export(part, "out").refused(&["name the game's folder, game\n"]);
    }
    for to in ["moves.txt", "moves.txt/", "moves.txt/web"] {
        export("game", to).refused(&["moves.txt is a file", "new or empty folder"]);
    }

    let manifest = folder.path().join("game/surefoot.toml");
    fs::rename(&manifest, manifest.with_extension("toml.txt")).unwrap();
    folder.write("game.zip", zip([("game/surefoot.toml.txt", Vec::new())]));
    for game in ["game", "game/garden.tmx", "game.zip"] {
        export(game, "out").refused(&["surefoot.toml.txt to surefoot.toml"]);
    }
    let said = folder
        .run(&["check", "game/garden.tmx", "--budget", "0"])
        .stderr;
    assert!(said.contains("surefoot.toml.txt is not in use"), "{said}");
}

#[test]
fn a_map_that_is_left_out_is_noted_and_fails_nothing() {
    let folder = with_sample();
    let check = || folder.run(&["check", "game", "--budget", "0", "--strict"]);
    let code = check().code;
    folder.write("game/draft.tmx", "");
    for (outcome, code) in [(check(), code), (export(&folder), Some(0))] {
        assert!(outcome.stderr.contains("draft.tmx is not part of the game"));
        assert_eq!(outcome.code, code);
    }
}

const MAP: &str = r#"<map orientation="orthogonal" width="30" height="12" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="TILESET"/>
 <objectgroup><object id="1" type="spawn" x="40" y="100"><point/></object>
  <object id="2" type="exit" x="400" y="100"/>
  <object id="3" gid="1" type="Floor" x="0" y="160" width="480" height="32"/></objectgroup></map>"#;
const CLASSES: &str = r#"{"commands": [{"command": "/home/author/surefoot"}], "propertyTypes": [{"name": "Floor",
 "members": [{"name": "solid", "type": "bool", "value": true}, {"name": "friction", "type": "float", "value": 0.1}]}]}"#;

#[test]
fn files_outside_the_folder_or_in_the_wrong_case_are_brought_in() {
    let folder = Folder::new();
    let picture =
        |name: &str| fs::read(project_file(&format!("assets/things/{name}.png"))).unwrap();
    let far = folder.write("elsewhere/tile.png", picture("crate"));
    folder.write("art & co/Tile.PNG", picture("beam"));
    let tileset =
        |image: &str| serde_json::json!({"tiles": [{"id": 0, "image": image}]}).to_string();
    folder.write("art & co/set.tsj", tileset("tile.png"));
    folder.write("game/outside/Set.tsj", tileset(far.to_str().unwrap()));
    folder.write(
        "game/One.tmx",
        MAP.replace("TILESET", r"..\art &amp; co\SET.tsj"),
    );
    folder.write(
        "shared/two.tmx",
        MAP.replace("TILESET", "../game/outside/set.tsj"),
    );
    folder.write("shared/slow.toml", "run_speed = 100");
    folder.write("all.tiled-project", CLASSES);
    let manifest = "format = 1\nlevels = ['one.tmx', { map = '../shared/two.tmx', tuning = '../shared/slow.toml' }]";
    folder.write("game/surefoot.toml", manifest);

    export(&folder).ok();
    let expected = as_played(&folder.path().join("game"));
    let zip = folder.path().join("out/game.zip");
    assert_eq!(as_played(&zip), expected);
    assert_eq!(Project::open(&zip).unwrap().title(), "game");

    let unpacked = Folder::new();
    let here = folder.path().file_name().unwrap().to_str().unwrap();
    for (name, bytes) in packed(&folder) {
        let text = name.clone() + &String::from_utf8_lossy(&bytes);
        assert!(!text.contains(here) && !text.contains("author"), "{name}");
        unpacked.write(&name, bytes);
    }
    assert_eq!(as_played(unpacked.path()), expected);
}

#[test]
fn an_error_of_a_lint_or_a_missing_picture_stops_it_before_anything_is_written() {
    let folder = with_sample();
    let garden = folder.read("game/garden.tmx");
    folder.write("game/garden.tmx", garden.replace("Terrain", "Other"));
    let outcome = export(&folder);
    assert!(outcome.stderr.contains("error[no_collision]"));
    assert_eq!(outcome.code, Some(1));

    let sky = "<imagelayer name='Sky'>\n<image source='sky.png'/></imagelayer></map>";
    folder.write("game/garden.tmx", garden.replace("</map>", sky));
    export(&folder).refused(&["garden.tmx", "line 13", "sky.png", "help:"]);
    assert!(!folder.path().join("out").exists());
}

#[test]
fn only_what_an_export_wrote_is_ever_replaced() {
    let folder = with_sample();
    let out = folder.path().join("out");
    folder.write("out/game.zip", "mine");
    export(&folder).refused(&["not an earlier export"]);
    assert_eq!(
        (folder.read("out/game.zip"), names_in(&out).len()),
        ("mine".to_owned(), 1)
    );
    folder
        .run(&["export", "game", "--to", "game"])
        .refused(&["not an earlier export"]);

    fs::remove_file(out.join("game.zip")).unwrap();
    export(&folder).ok();
    let second = format!("Second{EXE_SUFFIX}");
    folder.write(&format!("out/{second}"), "mine");
    let retitle = |title| {
        folder.write(
            "game/surefoot.toml",
            format!("format = 1\ntitle = '{title}'\n[roles]\nTerrain = 'solid'"),
        )
    };
    retitle("Second");
    export(&folder).refused(&["Second", "no export wrote this"]);

    folder.write(
        "out/.surefoot-export",
        folder.read("out/.surefoot-export") + "../moves.txt\n",
    );
    retitle("Third");
    export(&folder).ok();
    let third = format!("Third{EXE_SUFFIX}");
    assert_eq!(
        names_in(&out),
        [
            ".surefoot-export",
            "LICENSES.txt",
            &second,
            &third,
            "game.zip"
        ]
    );
    assert_eq!(folder.read(&format!("out/{second}")), "mine");
    assert!(folder.path().join("moves.txt").exists());
}

#[test]
fn a_folder_is_judged_by_where_its_path_really_leads() {
    let folder = with_sample();
    folder.write("site/game.zip", "mine");
    folder.write("site/level.tmx", "mine");
    let mut spellings = vec!["build/../site", "a/b/../../site/.", "site/new/.."];
    #[cfg(unix)]
    {
        let link = |target, name| std::os::unix::fs::symlink(target, folder.path().join(name));
        link("build/../site", "dangling").unwrap();
        link("../site", "game/across").unwrap();
        spellings.extend(["dangling", "game/across/../site", "build/../game/across"]);
    }
    let before = names_in(folder.path());
    for to in spellings {
        let outcome = folder.run(&["export", "game", "--to", to]);
        outcome.refused(&[to, "not an earlier export"]);
        folder
            .run(&["new", to])
            .refused(&["level.tmx already exists"]);
    }
    assert_eq!(names_in(folder.path()), before);
    assert_eq!(
        names_in(&folder.path().join("site")),
        ["game.zip", "level.tmx"]
    );
    assert_eq!(folder.read("site/game.zip"), "mine");

    let said = folder.run(&["export", "game", "--to", "build/../out"]).ok();
    assert!(said.contains("to out.") && !folder.path().join("build").exists());
    assert_eq!(packed(&folder).len(), SAMPLE.len());
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_export_hides_nothing_and_the_next_clears_up() {
    let folder = with_sample();
    let out = folder.path().join("out");
    let whole = [
        ".surefoot-export",
        "LICENSES.txt",
        "Robot Garden",
        "game.zip",
    ];
    for earlier in [&[][..], &whole] {
        // The system kills it when the program's copy grows past this size.
        let script = r#"ulimit -c 0; ulimit -f 2000; exec "$0" export game --to out"#;
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_surefoot")]);
        let killed = shell.current_dir(folder.path()).output().unwrap();
        assert_eq!(killed.status.code(), None);
        assert_eq!(
            names_in(&out),
            [earlier, &["surefoot-export.unfinished"]].concat()
        );
        export(&folder).ok();
        assert_eq!(names_in(&out), whole);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_export_that_is_asked_to_stop_leaves_a_whole_one() {
    let folder = with_sample();
    let out = folder.path().join("out");
    let mut command = folder.command(&["export", "game", "--to", "out"]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    while !out.exists() {
        assert!(child.try_wait().unwrap().is_none() || out.exists());
    }
    let mut kill = std::process::Command::new("sh");
    kill.args(["-c", &format!("kill -TERM {}", child.id())]);
    kill.status().unwrap();
    child.wait().unwrap();
    let whole = [
        ".surefoot-export",
        "LICENSES.txt",
        "Robot Garden",
        "game.zip",
    ];
    assert_eq!(names_in(&out), whole);
}

#[test]
fn a_player_of_another_version_is_refused() {
    let folder = with_sample();
    export_for_web(&folder, "web").ok();
    let again = || folder.run(&["export", "game", "--to", "out", "--web", "--player", "web"]);
    again().ok();
    assert_eq!(folder.read("out/gl.js"), folder.read("web/gl.js"));
    let other = b"\0asm\x01\0\0\0\0\x11\x0fsurefoot-source0";
    folder.write("web/surefoot.wasm", other);
    again().refused(&["--player web", "is not the player of", "leave out --player"]);
}

#[test]
fn the_page_and_the_zip_have_the_games_look_and_words_as_text() {
    let folder = with_sample();
    let art = |name| std::fs::read(project_file(&format!("tests/braise/{name}.png"))).unwrap();
    for name in ["title", "logo", "icon"] {
        folder.write(&format!("art/{name}.png"), art(name));
    }
    let tables = r##"
        [look]
        title_picture = "../art/title.png"
        logo = "../art/logo.png"
        icon = "../art/icon.png"
        view = [320, 180]
        accent = "#ef7d37"
        round = false
        [show]
        clock = false
        [words]
        page_language = 'fr"><b>'
        page_cut = "</script><b>"
    "##;
    folder.write(
        "game/surefoot.toml",
        folder.read("game/surefoot.toml") + tables,
    );
    export_for_web(&folder, "out").ok();

    let page = folder.read("out/index.html");
    for part in [
        "--accent: #ef7d37;",
        "--corner: 0;",
        "url(logo.png?v=",
        "href=\"icon.png?v=",
        "lang=\"fr&quot;",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<b>") && !page.contains("{page_") && !page.contains("icon.svg"));
    let file = |name| std::fs::read(folder.path().join("out").join(name)).unwrap();
    assert_eq!(file("title.png"), art("title"));
    assert_eq!(imagesize::blob_size(&file("icon.png")).unwrap().width, 256);
    // The pictures' paths have changed, so the zip's surefoot.toml was written anew.
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(file("game.zip"))).unwrap();
    let packed = std::io::read_to_string(zip.by_name("surefoot.toml").unwrap()).unwrap();
    for part in [
        "outside/1/logo.png",
        "[320, 180]",
        "#ef7d37",
        "round = false",
        "clock = false",
        "page_cut",
    ] {
        assert!(packed.contains(part), "{part} is not in {packed}");
    }
}

#[test]
fn a_title_stays_text_in_the_page() {
    let folder = with_sample();
    let manifest = folder.read("game/surefoot.toml");
    folder.write(
        "game/surefoot.toml",
        manifest.replace("Robot Garden", r#"</title><b a=\"{GAME_WORDS}\">&"#),
    );
    export_for_web(&folder, "out").ok();

    let page = folder.read("out/index.html");
    assert!(
        page.contains("<title>&lt;/title&gt;&lt;b a=&quot;{GAME_WORDS}&quot;&gt;&amp;</title>")
    );
    assert!(!page.contains("GAME_TITLE") && !page.contains("<b a="));
    for script in page.split("<script src=\"").skip(1) {
        let (name, _) = script.split_once("?v=").unwrap();
        assert!(folder.path().join("out").join(name).is_file(), "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_means_to_build_the_player_it_gives_the_command_and_writes_nothing() {
    let folder = with_sample();
    let mut command = folder.command(&["export", "game", "--to", "out", "--web"]);
    command
        .env("PATH", folder.path())
        .env("XDG_CACHE_HOME", folder.path());
    let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(
        said.contains("rustup target add wasm32-unknown-unknown"),
        "{said}"
    );
    assert!(!folder.path().join("out").exists());
}
