//! A Tiled template for each role that is placed as an object, made from its row.

use std::path::Path;

use super::grid::DRAWN_FOR;
use super::{NewFile, STARTER, tiled};
use crate::bundle;
use crate::map::Role;

/// Each template by its path in the bundle, for tiles of the starter's size.
///
/// The bundle holds those that the starter's levels use, and those that need a size, a picture or
/// properties of their own. The rest are made.
pub(super) fn all() -> anyhow::Result<Vec<NewFile>> {
    let (storage, folder) = (bundle::storage(), Path::new(STARTER).join("templates"));
    let mut templates = Vec::new();
    for path in storage.list(&folder) {
        let bytes = storage.read(&path)?.into_owned();
        templates.push((path, bytes));
    }
    let tileset = storage.read(Path::new("assets/things.tsx"))?;
    for role in Role::all().filter(|it| it.is_thing() || it.is_marker()) {
        let path = folder.join(format!("{role}.tx"));
        if templates.iter().all(|it| it.0 != path) {
            templates.push((path, of_role(role, str::from_utf8(&tileset)?).into()));
        }
    }
    Ok(templates)
}

/// It shows the first tile that has the role as its class. With none, and for water and wind,
/// which are drawn out to any size, it is a rectangle.
fn of_role(role: Role, tileset: &str) -> String {
    let tile = first_tile(role, tileset).filter(|_| !role.parts().is_field());
    let (source, object) = match tile {
        Some([id, width, height]) => (
            " <tileset firstgid=\"1\" source=\"../../things.tsx\"/>\n",
            format!(r#"gid="{}" width="{width}" height="{height}""#, id + 1),
        ),
        None => {
            let [width, height] = role.kind().size.map(|it| it * f64::from(DRAWN_FOR));
            (
                "",
                format!(r#"type="{role}" width="{width}" height="{height}""#),
            )
        }
    };
    let property = |(name, kind, value): (&str, &str, serde_json::Value)| {
        let value = value.as_str().map_or(value.to_string(), str::to_owned);
        format!("   <property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>\n")
    };
    let members = tiled::members(role).into_iter();
    let offered = members.filter(|it| matches!(it.0, "health" | "target" | "time" | "to"));
    let mut properties: String = offered.map(property).collect();
    if !properties.is_empty() {
        properties = format!("  <properties>\n{properties}  </properties>\n");
    }
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<template>\n{source} <object {object}>\n\
         {properties} </object>\n</template>\n"
    )
}

/// Its id, and its picture's width and height. The tileset is the bundle's, as Tiled writes it.
fn first_tile(role: Role, tileset: &str) -> Option<[u32; 3]> {
    let class = format!("type=\"{role}\"");
    let has_class = |tile: &&str| tile.lines().next().is_some_and(|it| it.contains(&class));
    let tile = tileset.split("<tile ").skip(1).find(has_class)?;
    let number = |key: &str| tile.split_once(key)?.1.split('"').nth(1)?.parse().ok();
    Some([number("id=")?, number(" width=")?, number(" height=")?])
}
