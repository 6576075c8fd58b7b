//! Our own maps, damaged at random, are played or refused: never a panic.

use std::sync::Arc;

use fastrand::Rng;
use surefoot::game::{Backend, Game, Input};
use surefoot::map::Level;
use surefoot::tuning::Tuning;

use crate::command::{Folder, project_file};

const ROUNDS: u64 = 500;

/// Values that parsers and arithmetic choke on.
const AWKWARD: &[&str] = &[
    "",
    "0",
    "-1",
    "0.0001",
    "1e30",
    "1e-30",
    "NaN",
    "inf",
    "65535",
    "1000000",
    "2147483648",
    "4294967295",
    "99999999999999999999",
    "é",
    "true",
    "mover",
    "rope_bridge",
    "swinging_platform",
    "seesaw",
    "solid",
    "level.tmx",
    "..",
];

const JSON_MAP: &str = r#"{"width": 4, "height": 2, "tilewidth": 64, "tileheight": 64, "infinite": true,
  "tilesets": [{"firstgid": 1, "source": "assets/meadow.tsx"}, {"firstgid": 300, "tilewidth": 32, "tileheight": 32,
    "image": "assets/meadow.png", "margin": 1, "spacing": 2, "tiles": [{"id": 0, "type": "solid"}]}],
  "layers": [{"type": "group", "offsetx": 3, "layers": [
    {"type": "tilelayer", "chunks": [{"x": -2, "y": 1, "width": 2, "height": 2, "data": [1, 84, 300, 84]}]},
    {"type": "objectgroup", "objects": [
      {"id": 1, "type": "mover", "width": 64, "height": 9, "properties": [{"name": "path", "type": "object", "value": 2}]},
      {"id": 2, "rotation": 30, "polyline": [{"x": 0, "y": 0}, {"x": 90, "y": 5}]},
      {"id": 3, "type": "crate", "width": 40, "height": 30, "ellipse": true},
      {"id": 4, "template": "templates/swinging_platform.tx", "x": 50, "y": -20}]}]}]}"#;

fn mutate(text: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.usize(..=text.len());
    let end = (at + rng.usize(..200)).min(text.len());
    match rng.u8(..12) {
        0 => text.truncate(at),
        1 => drop(text.drain(at..end)),
        2 => drop(text.splice(at..at, text[at..end].to_vec())),
        3 => text.insert(at, rng.u8(..)),
        // Most often a value, which leaves the file well formed and so reaches further in.
        _ => {
            let is_value = |byte: &u8| byte.is_ascii_alphanumeric() || b"./-".contains(byte);
            let starts = (2..text.len()).filter(|&i| matches!(&text[i - 2..i], b"=\"" | b": "));
            if let Some(start) = rng.choice(starts.collect::<Vec<_>>()) {
                let length = text[start..]
                    .iter()
                    .take_while(|byte| is_value(byte))
                    .count();
                text.splice(start..start + length, rng.choice(AWKWARD).unwrap().bytes());
            }
        }
    }
}

#[test]
fn a_damaged_map_is_played_or_refused_by_name() {
    let folder = Folder::new();
    folder.run(&["new", "."]).ok();
    folder.write("level.tmj", JSON_MAP);
    folder.write(
        "maps/meadow.tmx",
        std::fs::read(project_file("maps/1-meadow.tmx")).unwrap(),
    );
    // The file to damage, and the map to load.
    let cases = [
        ["level.tmx", "level.tmx"],
        ["level.tmj", "level.tmj"],
        ["maps/meadow.tmx", "maps/meadow.tmx"],
        ["assets/meadow.tsx", "level.tmx"],
        ["assets/things.tsx", "level.tmx"],
        ["templates/swinging_platform.tx", "level.tmj"],
        ["game.tiled-project", "level.tmj"],
    ];
    let mut played = 0;
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        let [file, map] = rng.choice(cases).unwrap();
        let sound = folder.read(file);
        let mut damaged = sound.clone().into_bytes();
        for _ in 0..rng.u8(1..4) {
            mutate(&mut damaged, &mut rng);
        }
        folder.write(file, damaged);
        match Level::load(folder.path().join(map)) {
            Err(error) => assert!(error.to_string().contains(map), "seed {seed}: {error}"),
            Ok(level) => {
                let backend = rng.choice([Backend::Engine, Backend::Stepper]).unwrap();
                let mut game = Game::new(Arc::new(level), Tuning::default(), backend);
                (0..3).for_each(|_| game.step(Input::default()));
                assert!(
                    game.player().position.iter().all(|along| along.is_finite()),
                    "seed {seed}"
                );
                played += 1;
            }
        }
        folder.write(file, sound);
    }
    assert!(
        (ROUNDS / 10..ROUNDS * 9 / 10).contains(&played),
        "{played} played: the damage is one-sided"
    );
}
