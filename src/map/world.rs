//! Tiled's `.world` files, which place maps side by side. They are read as its `world.cpp` reads them.

use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde::Deserialize;

use super::error::{MapError, Result};
use super::{Document, Storage};
use crate::geometry::{Rect, Vector};
use crate::sorting;

#[derive(Deserialize)]
struct WorldFile {
    #[serde(default)]
    maps: Vec<Listed>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Listed {
    file_name: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// A rule that places each file in the world's folder whose name matches `regexp`, at the column
/// and row that the two groups capture.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
    map_width: Option<f64>,
    map_height: Option<f64>,
}

/// A map, and its rectangle in the world's pixels. That has no size if the file gives none.
pub(super) type Placement = (PathBuf, Rect);

pub(crate) fn is_world(path: &Path) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("world"))
}

/// A world's maps: those that it lists, and then those of its patterns by name.
pub(super) fn read(path: &Path, storage: &Storage) -> Result<Vec<Placement>> {
    let help = "name a world that Tiled has saved with World > Save World";
    let text = Document::read(storage, path)
        .map_err(|error| MapError::new(format_args!("cannot be read: {error}"), help))?;
    let file: WorldFile =
        serde_json::from_str(text.text()).map_err(|error| MapError::new(error, help))?;
    let place = |it: &Listed| Rect::new(it.x, it.y, it.width.max(0.0), it.height.max(0.0));
    let listed = file.maps.iter();
    let mut maps =
        Vec::from_iter(listed.map(|it| (storage.resolve(path, &it.file_name), place(it))));
    for pattern in &file.patterns {
        maps.extend(pattern.maps(path, storage)?);
    }
    match maps.is_empty() {
        true => Err(MapError::new(
            "the world has no maps",
            "add one with World > Add the Current Map, or mend the \"regexp\" of its pattern",
        )),
        false => Ok(maps),
    }
}

impl Pattern {
    fn maps(&self, world: &Path, storage: &Storage) -> Result<Vec<Placement>> {
        let step = Vector::from([self.multiplier_x, self.multiplier_y].map(|it| it.unwrap_or(1.0)));
        let size = [
            self.map_width.unwrap_or(step.x.abs()),
            self.map_height.unwrap_or(step.y.abs()),
        ];
        let is_sound = !step.iter().any(|it| *it == 0.0) && size.iter().all(|it| *it > 0.0);
        let regex = Regex::new(&self.regexp).ok();
        let regex = regex.filter(|it| it.captures_len() == 3 && is_sound).ok_or_else(|| {
            MapError::new(
                format_args!("the pattern {:?} places no map", self.regexp),
                r#"give it two groups, as in "room_(\\d+)_(\\d+)\\.tmx", and multipliers and sizes that are not 0"#,
            )
        })?;
        let mut files = storage.list(&world.with_file_name("."));
        sorting::sort_by(&mut files, Ord::cmp);
        let place = |file: PathBuf| {
            let name = file.file_name()?.to_str()?;
            let found = regex.captures(name).filter(|_| !name.starts_with('.'))?;
            let number = |group| {
                found
                    .get(group)
                    .and_then(|it| it.as_str().parse::<i32>().ok())
            };
            let [column, row] = [1, 2].map(|group| f64::from(number(group).unwrap_or(0)));
            let (x, y) = (
                column * step.x + self.offset_x,
                row * step.y + self.offset_y,
            );
            Some((
                storage.resolve(world, name),
                Rect::new(x, y, size[0], size[1]),
            ))
        };
        let files = files.into_iter().filter(|it| storage.holds(it));
        Ok(files.filter_map(place).collect())
    }
}
