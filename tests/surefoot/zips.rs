//! Levels and games load from memory and from zips, which reach nothing outside themselves.

use surefoot::geometry::{Point, Rect};
use surefoot::map::{Level, LoadOptions, Storage};
use surefoot::project::Project;

use crate::command::{Folder, project_file};
use crate::games::{SAMPLE, sample_file, zip};

fn hash_after_a_run(project: &Project) -> u64 {
    let mut game = project.start(&project.levels()[1]).unwrap();
    (0..40).for_each(|_| game.step("right jump".parse().unwrap()));
    game.state_hash()
}

#[test]
fn a_zip_plays_as_its_folder_does_however_it_was_made() {
    let folder = Project::open(project_file("tests/projects/format-1")).unwrap();
    let spellings: [fn(&str) -> String; 4] = [
        |name| name.to_owned(),
        |name| format!("My Game/{name}"),
        |name| format!("My Game\\{}", name.to_uppercase()),
        |name| format!("./{name}"),
    ];
    for spell in spellings {
        let files = SAMPLE.map(|name| (spell(name), sample_file(name)));
        let shadow = (
            "__MACOSX/My Game/surefoot.toml".to_owned(),
            vec![0, 5, 22, 7],
        );
        let bytes = zip(files.into_iter().chain([shadow]));
        let project = Project::from_zip(&bytes).unwrap();
        assert_eq!(hash_after_a_run(&project), hash_after_a_run(&folder));
        let options = LoadOptions::default().storage(Storage::from_zip(&bytes).unwrap());
        assert!(
            Level::load_with("garden.tmx", &options)
                .unwrap()
                .spawn()
                .is_some()
        );
    }
}

#[test]
fn a_name_that_macos_takes_apart_is_still_found() {
    let storage = Storage::from_files([("pre\u{301}.tmx", sample_file("garden.tmx"))]);
    assert_eq!(*storage.read("pré.tmx").unwrap(), sample_file("garden.tmx"));
}

#[test]
fn a_zip_opens_under_a_path_with_backslashes() {
    let folder = Folder::new();
    let bytes = zip(SAMPLE.map(|name| (name, sample_file(name))));
    let project = Project::open(folder.write(r"one\two/game.zip", bytes)).unwrap();
    assert!(project.start(&project.levels()[0]).is_ok());
}

#[test]
fn a_name_in_a_windows_code_page_is_found_or_else_blamed() {
    // The zip has one file with this byte in its name. In code page 850, 0x82 is é and 0x9b is ø.
    let check = |byte: u8, kind: &str, level: &str, addition: &str| {
        let garden = String::from_utf8(sample_file("garden.tmx")).unwrap();
        let map = garden.replace("</map>", &format!("{addition}</map>"));
        let manifest = format!("format = 1\nlevels = ['{level}']\n[roles]\nTerrain = 'solid'");
        let mut bytes = zip([
            ("surefoot.toml", manifest.into()),
            ("a.tmx", map.into()),
            (&format!("S#en.{kind}"), garden.into()),
        ]);
        for at in 0..bytes.len() {
            if bytes[at..].starts_with(b"S#en") {
                bytes[at + 1] = byte;
            }
        }
        let folder = Folder::new();
        folder.write("game.zip", bytes);
        folder.run(&["check", "game.zip", "--budget", "0"])
    };
    check(0x82, "tmx", "Séen.tmx", "").ok();
    let tileset = "<tileset firstgid='900' source='Søen.tsx'/>";
    let picture = "<imagelayer><image source='Søen.png'/></imagelayer>";
    for outcome in [
        check(0x9b, "tmx", "Søen.tmx", ""),
        check(0x9b, "tsx", "a.tmx", tileset),
        check(0x9b, "png", "a.tmx", picture),
    ] {
        assert!(!outcome.stderr.contains("file back"), "{}", outcome.stderr);
        outcome.refused(&["Søen", "Windows code page", "surefoot export"]);
    }
    check(0x9b, "tmx", "other.tmx", "").refused(&["put the file back"]);
    check(b'o', "tmx", "Søen.tmx", "").refused(&["put the file back"]);
}

#[test]
fn a_path_that_leads_out_of_a_zip_is_refused() {
    for name in [
        "../x.tmx",
        "a/../../x.tmx",
        "..\\x.tmx",
        "/x.tmx",
        "C:\\x.tmx",
    ] {
        let error = Storage::from_zip(&zip([(name, vec![1])])).unwrap_err();
        assert!(error.to_string().contains("outside the zip"), "{error}");
    }
}

#[test]
fn a_game_in_a_zip_cannot_read_the_disk() {
    let folder = Folder::new();
    let beside = folder.write("garden.tmx", sample_file("garden.tmx"));
    for level in ["../garden.tmx", "garden.tmx", beside.to_str().unwrap()] {
        let manifest = format!("format = 1\nlevels = ['{level}']");
        folder.write("game.zip", zip([("surefoot.toml", manifest.into())]));
        folder
            .run(&["check", "game.zip"])
            .refused(&["game.zip", "line 2", "is not there"]);
    }
}

#[test]
fn a_zip_is_held_to_its_limit_and_to_the_sizes_that_it_states() {
    let honest = zip([("a", vec![0; 1000])]);
    let stating = |size: u32| {
        let mut bytes = honest.clone();
        let entry = bytes
            .windows(4)
            .rposition(|it| it == b"PK\x01\x02")
            .unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        Storage::from_zip(&bytes).map_err(|error| error.to_string())
    };
    assert!(stating(1000).is_ok());
    assert!(
        stating((256 << 20) + 1)
            .unwrap_err()
            .contains("limit of 256 MiB")
    );
    assert!(stating(10).unwrap_err().contains("cannot be read"));
}

#[test]
fn a_damaged_zip_is_an_error_and_never_a_panic() {
    let whole = zip(SAMPLE.map(|name| (name, sample_file(name))));
    for at in 0..whole.len() {
        assert!(Project::from_zip(&whole[..at]).is_err());
        let mut changed = whole.clone();
        changed[at] ^= 0x55;
        // A change to a field that means nothing here, such as a date, does no harm.
        if let Ok(project) = Project::from_zip(&changed) {
            assert_eq!(project.title(), "Robot Garden");
        }
    }
}

#[test]
fn a_level_from_memory_gives_out_all_that_it_is_drawn_from() {
    let names = [
        "examples/portals.tmx",
        "assets/meadow.png",
        "assets/things/birch.png",
        "assets/things/coin-0.png",
    ];
    let read = |name: &str| std::fs::read(project_file(name)).unwrap();
    let storage = Storage::from_files(names.map(|name| (name, read(name))));
    let level = Level::load_with(names[0], &LoadOptions::default().storage(storage)).unwrap();
    let [plants, props, ..] = level.layers() else {
        panic!("the map has four layers");
    };

    let tiles: Vec<_> = plants
        .tiles_in(Rect::new(160.0, 0.0, 10.0, 600.0))
        .collect();
    let [tile] = &tiles[..] else {
        panic!("{tiles:?}")
    };
    assert_eq!((tile.cell, tile.tileset, tile.id), ((3, 9), "meadow", 198));
    let sprite = tile.sprite.as_ref().unwrap();
    assert_eq!(
        Rect::around(sprite.quad),
        Some(Rect::new(150.0, 450.0, 50.0, 50.0))
    );
    assert_eq!(sprite.frame(0).source, Rect::new(1152.0, 576.0, 64.0, 64.0));
    let picture = &level.pictures()[sprite.frame(0).picture];
    assert_eq!(*level.read_picture(picture).unwrap(), read(names[1]));

    let corners: Vec<_> = props.tile_objects().map(|(it, _)| it.quad[0]).collect();
    assert_eq!(corners, [Point::new(390.0, 209.0)]);
    let coin = &level.things()[0];
    assert_eq!(
        (coin.layer(), coin.sprite().unwrap().quad[3]),
        (1, Point::new(290.0, 190.0))
    );
}

#[test]
fn a_backdrop_comes_with_its_repeat_and_its_parallax() {
    let level = Level::load(project_file("assets/starter/level.tmx")).unwrap();
    let sky = &level.layers()[0];
    let image = sky.image().unwrap();
    assert_eq!(
        (image.origin, image.repeat),
        (Point::new(-640.0, -480.0), [true, false])
    );
    assert_eq!(level.parallax_shift(sky, Point::new(740.0, 536.0)).x, 740.0);
}
