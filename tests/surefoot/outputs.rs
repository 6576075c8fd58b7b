//! No output flag of any command destroys a file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;

use crate::command::{Folder, project_file};

const MAP: &str = r#"<map orientation="orthogonal" width="6" height="5" tilewidth="64" tileheight="64">
 <tileset firstgid="1" source="rock.tsx"/>
 <objectgroup name="Things">
  <object id="1" type="solid" x="0" y="256" width="384" height="64"/>
  <object id="2" type="spawn" x="96" y="256"><point/></object>
  <object id="3" template="exit.tx" x="200" y="192"/>
 </objectgroup>
</map>"#;

/// Each command that writes a file and then ends, up to the file's name.
const WRITERS: [&str; 6] = [
    "bake map.tmx --svg",
    "check map.tmx --tuning tuning.toml --budget 2000 --svg",
    "check map.tmx --tuning tuning.toml --witness",
    "run map.tmx --tuning tuning.toml --inputs moves.txt --record",
    "run map.tmx --tuning tuning.toml --inputs moves.txt --pieces",
    "compare map.tmx --tuning tuning.toml --inputs moves.txt --html",
];

const PLAY: &str = "play map.tmx --tuning tuning.toml --replay moves.txt --record";

/// A map and all that goes with it. The picture and the tuning are empty, so that nothing but
/// their being read protects them.
fn folder() -> Folder {
    let folder = Folder::new();
    for (name, text) in [
        ("map.tmx", MAP),
        ("other.tmx", MAP),
        (
            "rock.tsx",
            r#"<tileset name="rock" tilewidth="64" tileheight="64" tilecount="1" columns="1"><image source="rock.png" width="64" height="64"/></tileset>"#,
        ),
        (
            "exit.tx",
            r#"<template><object type="exit" width="64" height="64"/></template>"#,
        ),
        ("rock.png", ""),
        ("tuning.toml", ""),
        ("moves.txt", "5 right\n"),
        ("sub/typed.txt", "5 left\n"),
        ("art.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#),
        ("index.html", "<!doctype html>\n<title>My game</title>"),
        ("scores.csv", "tick,id,x,y,angle,score\n"),
    ] {
        folder.write(name, text);
    }
    folder
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn contents(folder: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(folder.path()).unwrap();
    let paths = paths.map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.clone(), fs::read(path).ok()))
        .collect()
}

/// Asserts that the command is refused with these words, and prints and changes nothing.
#[track_caller]
fn assert_refused(folder: &Folder, line: &str, causes: &[&str]) {
    let before = contents(folder);
    let outcome = folder.run(&words(line));
    assert!(contents(folder) == before, "{line}");
    assert_eq!(outcome.stdout, "", "{line}");
    outcome.refused(&[causes, &["help: "]].concat());
}

fn every_writer() -> impl Iterator<Item = &'static str> {
    WRITERS
        .into_iter()
        .chain(cfg!(feature = "window").then_some(PLAY))
}

#[test]
fn no_output_replaces_a_file_of_another_kind_or_the_users_own() {
    let folder = folder();
    for writer in every_writer() {
        let maps = ["other.tmx", "rock.tsx", "exit.tx"];
        for file in [
            &maps[..],
            &["sub/typed.txt", "art.svg", "index.html", "scores.csv"],
        ]
        .concat()
        {
            assert_refused(
                &folder,
                &format!("{writer} {file}"),
                &[file, "nothing was written"],
            );
        }
    }
    // What the shell makes of `check --svg *.tmx`.
    assert_refused(&folder, "check --svg map.tmx other.tmx", &["--svg map.tmx"]);
    assert_refused(&folder, "compare --html map.tmx", &["--html map.tmx"]);
}

#[test]
fn no_output_replaces_a_file_that_the_command_reads_by_any_name() {
    let folder = folder();
    fs::hard_link(folder.path().join("rock.png"), folder.path().join("hard")).unwrap();
    for writer in every_writer() {
        let named = words(writer).into_iter().filter(|word| word.contains('.'));
        for file in named.chain([
            "rock.png",
            "./rock.png",
            "sub/../rock.png",
            "new/../rock.png",
            "hard",
        ]) {
            assert_refused(&folder, &format!("{writer} {file}"), &[file, "reads"]);
        }
    }
}

#[test]
fn a_recording_is_not_replaced_by_its_own_playback() {
    let folder = folder();
    folder
        .run(&words("run map.tmx --inputs moves.txt --record a"))
        .ok();
    assert_refused(&folder, "run map.tmx --inputs a --record ./a", &["reads"]);
    let mut piped = folder.command(&words("run map.tmx --inputs - --record a"));
    piped.stdin(File::open(folder.path().join("a")).unwrap());
    assert_eq!(piped.output().unwrap().status.code(), Some(2));
}

#[test]
fn two_outputs_may_not_share_a_file() {
    let folder = folder();
    assert_refused(
        &folder,
        "check map.tmx --svg a --witness ./a",
        &["one file"],
    );
    let run = "run map.tmx --inputs moves.txt --record a";
    assert_refused(&folder, &format!("{run} --pieces sub/../a"), &["one file"]);
    let mut redirected = folder.command(&words(run));
    redirected.stdout(File::create(folder.path().join("a")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
}

#[test]
fn one_output_that_cannot_be_written_stops_the_other_too() {
    let folder = folder();
    let locked = folder.write("locked", "");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(locked, permissions).unwrap();
    for place in ["nowhere/a", "sub", "new/", "map.tmx/a", "locked"] {
        let line = format!("check map.tmx --svg fine.svg --witness {place}");
        assert_refused(&folder, &line, &[place, "cannot be written"]);
    }
}

#[test]
fn an_output_replaces_an_empty_file_and_its_own_kind_but_no_other_output() {
    let folder = folder();
    for (index, writer) in WRITERS.into_iter().enumerate() {
        let line = format!("{writer} out");
        folder.write("out", "");
        folder.run(&words(&line)).ok();
        let first = folder.read("out");
        folder.write("out", format!("{first}stale"));
        folder.run(&words(&line)).ok();
        assert_eq!(folder.read("out"), first, "{line}");
        let other = WRITERS[(index + 2) % WRITERS.len()];
        assert_refused(&folder, &format!("{other} out"), &["is not"]);
    }
}

#[test]
fn the_outputs_of_release_1_can_be_replaced() {
    let folder = folder();
    for (writer, sample) in [
        (WRITERS[0], "tests/outputs/release-1.svg"),
        (WRITERS[3], "tests/replays/format-1.txt"),
        (WRITERS[5], "tests/outputs/release-1.html"),
    ] {
        let old = fs::read_to_string(project_file(sample)).unwrap();
        folder.write("out", &old);
        folder.run(&words(&format!("{writer} out"))).ok();
        assert_ne!(folder.read("out"), old);
    }
}

#[test]
fn the_files_are_whole_when_the_reader_of_the_trace_leaves() {
    let folder = folder();
    folder.write("long.txt", "5000 left");
    let line = "run map.tmx --inputs long.txt --physics stepper --record a";
    let mut command = folder.command(&words(line));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert!(folder.read("a").contains("#@ hash 5000 "));
}

#[test]
#[cfg(unix)]
fn a_command_that_is_killed_while_it_fills_an_output_leaves_no_file() {
    let folder = folder();
    folder.write("long.txt", "50000 left");
    let before = contents(&folder);
    let mut command = folder.command(&words("run map.tmx --inputs long.txt --pieces a"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    // The trace is printed meanwhile, and is far longer than a pipe holds.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0; 1000]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(contents(&folder) == before);
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_stands_for_the_file_that_it_leads_to() {
    let folder = folder();
    for (link, target) in [
        ("picture", "rock.png"),
        ("ahead", "new"),
        ("here", "."),
        ("loop", "loop"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    assert_refused(&folder, "bake map.tmx --svg picture", &["reads"]);
    assert_refused(&folder, "bake map.tmx --svg loop", &["circle"]);
    assert_refused(
        &folder,
        "check map.tmx --svg ahead --witness here/new",
        &["one file"],
    );
    folder.run(&words("bake map.tmx --svg ahead")).ok();
    assert!(folder.read("new").starts_with("<svg"));
    assert!(folder.path().join("ahead").is_symlink());
}

#[test]
#[cfg(unix)]
fn an_output_may_go_to_standard_output_or_nowhere() {
    let folder = folder();
    folder
        .run(&words(
            "check map.tmx --budget 2000 --svg /dev/null --witness /dev/null",
        ))
        .ok();
    for writer in WRITERS {
        let _ = fs::remove_file(folder.path().join("out"));
        let printed = folder.run(&words(&format!("{writer} out"))).ok();
        let (written, line) = (folder.read("out"), format!("{writer} /dev/stdout"));
        let piped = folder.run(&words(&line)).ok();
        assert_eq!(piped.replacen(&written, "", 1), printed, "{line}");
        assert_eq!(piped.len(), written.len() + printed.len(), "{line}");

        let log = File::options()
            .append(true)
            .open(folder.write("log", "kept\n"));
        let status = folder.command(&words(&line)).stdout(log.unwrap()).status();
        assert!(status.unwrap().success());
        assert_eq!(folder.read("log"), format!("kept\n{piped}"), "{line}");
    }
}
