//! The loader's tests, and the small maps that they are written in.

mod classes;
mod drawing;
mod editor;
mod formats;
mod placement;
mod reacting;
mod refusals;
mod vocabulary;

use std::path::PathBuf;

use super::{Level, LoadOptions, MapError, Role};

/// A folder that holds `t.png`, a sheet of 4 by 4 tiles.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        scratch.write("t.png", png_header(64, 64));
        scratch
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn load(&self, map: &str) -> Result<Level, MapError> {
        Level::load(self.write("map.tmx", map))
    }
}

/// As much of a PNG as the loader reads.
fn png_header(width: u32, height: u32) -> Vec<u8> {
    [
        &b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"[..],
        &width.to_be_bytes(),
        &height.to_be_bytes(),
    ]
    .concat()
}

/// A map of 32 by 32 cells of 16 px.
pub(crate) fn map(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="32" height="32" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

pub(crate) fn tileset(tiles: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/>{tiles}</tileset>"#
    )
}

/// A tile layer from rows of gids, with `/` between the rows.
pub(crate) fn layer(name: &str, rows: &str) -> String {
    let height = rows.split('/').count();
    let cells = rows.replace('/', ",");
    let width = cells.split(',').count() / height;
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#
    )
}

pub(crate) fn objects(name: &str, inside: &str) -> String {
    format!(r#"<objectgroup name="{name}">{inside}</objectgroup>"#)
}

/// Properties from `name:type=value` words.
pub(crate) fn properties(words: &str) -> String {
    let each = words.split_whitespace().map(|word| {
        let [name, kind, value] = word.split([':', '=']).collect::<Vec<_>>()[..] else {
            panic!("{word}")
        };
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    });
    format!("<properties>{}</properties>", each.collect::<String>())
}

/// An object with these attributes and properties.
pub(crate) fn object(attributes: &str, words: &str) -> String {
    format!("<object {attributes}>{}</object>", properties(words))
}

/// Adds attributes to the first element with this tag.
fn with(xml: &str, tag: &str, attributes: &str) -> String {
    xml.replacen(&format!("<{tag} "), &format!("<{tag} {attributes} "), 1)
}

#[track_caller]
fn load(inside: &str) -> Level {
    Scratch::new().load(&map(inside)).unwrap()
}

/// The left, top, right and bottom of each shape.
fn boxes(level: &Level) -> Vec<[f64; 4]> {
    let bounds = level.shapes().map(|shape| shape.bounds());
    bounds
        .map(|r| [r.min.x, r.min.y, r.max.x, r.max.y])
        .collect()
}

fn roles(level: &Level) -> Vec<Role> {
    level.shapes().map(|shape| shape.role).collect()
}
