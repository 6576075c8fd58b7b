//! Repairs and checks Tiled files before the `tiled` crate reads them.
//!
//! Each file, XML or JSON, of any Tiled version, is read into a tree of elements, checked
//! against the limits, and handed to the crate as plain, current TMX. The crate sees no paths
//! (files and pictures go by number) and no cells (they are decoded here, once).

mod cells;
mod editor;
mod element;
mod json;
mod project;
mod schema;
mod sizes;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::element::Element;
pub(super) use self::project::{ClassUsage, TiledClasses};
use self::sizes::{check_tile_size, normalise_tileset};
use super::error::{MapError, Result};
use super::references::line_naming;
use super::storage::Storage;
use super::{Grid, Picture, limits};

/// The deepest nesting of files. Tiled's own go three deep (map, template, tileset), so much more
/// means a cycle.
const FILE_DEPTH: usize = 8;

/// A map as the crate parsed it, and what was kept from the crate.
pub(super) struct ParsedMap {
    pub map: tiled::Map,
    /// The first gid of each of the map's tilesets.
    pub first_gids: Vec<u32>,
    /// Each tile layer's gids, by the layer's id.
    pub grids: Vec<Grid>,
    /// An image's `source` is an index into these.
    pub pictures: Vec<PictureFile>,
    pub classes: TiledClasses,
    /// The map, its tilesets, templates and project.
    pub files: Vec<PathBuf>,
}

pub(super) struct PictureFile {
    pub path: PathBuf,
    /// The tileset or layer that first names it.
    pub named_by: String,
    /// The file that does so, and how it spells the path.
    pub named_in: PathBuf,
    pub written: String,
    pub exists: bool,
    /// Its bytes, if they are inside the file at `path`.
    pub embedded: Option<Arc<[u8]>>,
    size: Option<[usize; 2]>,
}

impl PictureFile {
    pub fn picture(&self, transparent: Option<[u8; 3]>) -> Picture {
        Picture {
            path: self.path.clone(),
            transparent,
            embedded: self.embedded.clone(),
        }
    }
}

pub(super) fn parse(path: &Path, storage: &Storage) -> Result<ParsedMap> {
    let mut normaliser = Normaliser {
        storage: storage.clone(),
        ..Normaliser::default()
    };
    let number = normaliser.document(path, "map")?;
    let reader = Documents(&normaliser.documents);
    let map = tiled::Loader::with_reader(reader).load_tmx_map(number.to_string());
    let mut files: Vec<_> = normaliser
        .numbers
        .into_keys()
        .map(|(path, _)| path)
        .collect();
    let classes = match storage.tiled_project_of(path) {
        Some(project) => TiledClasses::load(storage, project, &mut files)?,
        None => TiledClasses::default(),
    };
    Ok(ParsedMap {
        map: map.map_err(MapError::damaged)?,
        first_gids: normaliser.first_gids,
        grids: normaliser.grids,
        pictures: normaliser.pictures,
        classes,
        files,
    })
}

fn with_text<T>(storage: &Storage, path: &Path, then: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let bytes = storage.read(path).map_err(|error| {
        let help = match error.kind() {
            io::ErrorKind::NotFound => return not_there(PUT_BACK),
            io::ErrorKind::FileTooLarge => "split the map, or save its layers compressed",
            _ => "name a map file that you may read",
        };
        MapError::new(format_args!("cannot read the file: {error}"), help)
    })?;
    let text = crate::decode::text(&bytes).map_err(|it| MapError::new(it.cause, it.help))?;
    if text.trim().is_empty() {
        return Err(MapError::damaged("the file is empty"));
    }
    then(&text)
}

const PUT_BACK: &str = "check the path, or put the file back";

fn not_there(help: &str) -> MapError {
    MapError::new("the file is not there", help)
}

/// The normalised files, as the crate reads them.
struct Documents<'a>(&'a [String]);

impl<'a> tiled::ResourceReader for Documents<'a> {
    type Resource = &'a [u8];
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<&'a [u8]> {
        let document = numbered(path).and_then(|number| self.0.get(number));
        Ok(document.ok_or(io::ErrorKind::NotFound)?.as_bytes())
    }
}

/// The number that stands in for a path.
pub(super) fn numbered(path: &Path) -> Option<usize> {
    path.to_str()?.parse().ok()
}

#[derive(Default)]
struct Normaliser {
    storage: Storage,
    documents: Vec<String>,
    /// Each document's number, by its path and its root's tag.
    numbers: BTreeMap<(PathBuf, &'static str), usize>,
    /// The files being read, the innermost last.
    open: Vec<PathBuf>,
    /// The tileset or image layer being read, as a message names it.
    holder: String,
    infinite: bool,
    first_gids: Vec<u32>,
    grids: Vec<Grid>,
    pictures: Vec<PictureFile>,
    picture_numbers: BTreeMap<PathBuf, usize>,
}

impl Normaliser {
    /// Normalises a file whose root should be `tag`, and gives its number.
    fn document(&mut self, path: &Path, tag: &'static str) -> Result<usize> {
        let key = (path.to_owned(), tag);
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        if self.open.contains(&key.0) || self.open.len() > FILE_DEPTH {
            return Err(MapError::new(
                format_args!("the {tag} refers to itself"),
                "remove the reference from the file",
            ));
        }
        self.open.push(path.to_owned());
        let xml = with_text(&self.storage.clone(), path, |text| {
            let mut root = match text.trim_start().as_bytes().first() {
                Some(b'{') => json::document(text)?,
                Some(b'<') => Element::from_xml(text)?,
                _ => Element::default(),
            };
            if root.tag != tag {
                return Err(MapError::new(
                    format_args!("the file is not a Tiled {tag}"),
                    format_args!("name a {tag} that Tiled saved as XML or JSON"),
                ));
            }
            self.normalise(&mut root, 0)?;
            let mut xml = String::new();
            root.write_xml(&mut xml);
            Ok(xml)
        })?;
        self.open.pop();
        self.numbers.insert(key, self.documents.len());
        self.documents.push(xml);
        Ok(self.documents.len() - 1)
    }

    fn current_file(&self) -> &Path {
        self.open.last().expect("elements are mended inside a file")
    }

    /// Normalises an element, which lies inside this many groups, and all in it.
    fn normalise(&mut self, element: &mut Element, groups: usize) -> Result<()> {
        editor::drop_editors_own(element);
        schema::conform(element)?;
        let groups = groups + usize::from(element.tag == "group");
        let name = element.get("name").unwrap_or_default();
        match (element.tag.as_str(), &self.open[..]) {
            ("map", _) => self.check_map(element)?,
            ("tileset", [_, .., file]) => self.holder = format!("tileset {}", file.display()),
            ("tileset", _) => self.holder = format!("tileset {name:?}"),
            ("imagelayer", _) => self.holder = format!("layer {name:?}"),
            _ => {}
        }
        for child in &mut element.children {
            if child.tag == "group" && groups == limits::GROUP_DEPTH {
                return Err(element::too_deep());
            }
            let (name, id) = (
                child.get("name").map(str::to_owned),
                child.get("id").map(str::to_owned),
            );
            self.normalise(child, groups).map_err(|error| {
                match (child.tag.as_str(), name, id) {
                    ("layer" | "objectgroup" | "imagelayer", Some(name), _) if !name.is_empty() => {
                        error.within(format_args!("layer {name:?}"))
                    }
                    ("tileset", Some(name), _) => error.within(format_args!("tileset {name:?}")),
                    (tag @ ("object" | "tile"), _, Some(id)) => {
                        error.within(format_args!("{tag} {id}"))
                    }
                    _ => error,
                }
            })?;
        }
        // A picture with no source is one that was never chosen.
        element
            .children
            .retain(|child| child.tag != "image" || child.get("source").is_some());
        match element.tag.as_str() {
            "map" => {
                let tilesets = element
                    .children
                    .iter()
                    .filter(|child| child.tag == "tileset");
                self.first_gids = tilesets.map(|tileset| tileset.number("firstgid")).collect();
            }
            "tileset" if element.get("source").is_some() => {
                self.follow(element, "source", "tileset")?
            }
            "tileset" => normalise_tileset(element)?,
            "object" => self.follow(element, "template", "template")?,
            "image" => self.normalise_image(element)?,
            "layer" => self.take_cells(element)?,
            "imagelayer" => {
                // Before Tiled 0.15, the offset was called x and y.
                for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                    let offset = element.get(new).or(element.get(old));
                    element.set(new, offset.unwrap_or("0").to_owned());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn check_map(&mut self, map: &mut Element) -> Result<()> {
        let orientation = map
            .get("orientation")
            .unwrap_or_default()
            .trim()
            .to_lowercase();
        if orientation != "orthogonal" {
            return Err(MapError::new(
                format_args!("the map is {orientation}, and only orthogonal maps can be played"),
                "set Orientation to Orthogonal in Map > Map Properties",
            ));
        }
        map.set("orientation", orientation);
        check_tile_size(map)?;
        self.infinite = map.get("infinite") == Some("1");
        match cells::claimed(map, self.infinite) {
            ..=limits::CELLS => Ok(()),
            cells => Err(cells::too_many(cells)),
        }
    }

    /// Normalises the file that an attribute names, and puts its number there.
    fn follow(&mut self, element: &mut Element, attribute: &str, tag: &'static str) -> Result<()> {
        let Some(written) = element.get(attribute) else {
            return Ok(());
        };
        let path = self.storage.resolve(self.current_file(), written);
        if !self.storage.holds(&path) {
            let line = line_naming(&self.storage, self.current_file(), written);
            let help = self.storage.help_for_missing(written, PUT_BACK);
            return Err(not_there(help).within(format_args!("{line}{tag} {}", path.display())));
        }
        let number = (self.document(&path, tag))
            .map_err(|error| error.within(format_args!("{tag} {}", path.display())))?;
        element.set(attribute, number);
        if tag == "tileset" {
            element
                .attributes
                .retain(|(name, _)| name == "source" || name == "firstgid");
            element.children.clear();
        }
        Ok(())
    }

    fn take_cells(&mut self, layer: &mut Element) -> Result<()> {
        self.grids.push(cells::decode(layer, self.infinite)?);
        layer.children.retain(|child| child.tag != "data");
        for (name, value) in [("id", self.grids.len() - 1), ("width", 0), ("height", 0)] {
            layer.set(name, value);
        }
        Ok(())
    }
}

/// A tileset that no map names, and the files that its images' sources are indices into.
pub(super) fn parse_tileset(
    path: &Path,
    storage: &Storage,
) -> Result<(tiled::Tileset, Vec<PictureFile>)> {
    let mut normaliser = Normaliser {
        storage: storage.clone(),
        ..Normaliser::default()
    };
    let number = normaliser.document(path, "tileset")?;
    let reader = Documents(&normaliser.documents);
    let tileset = tiled::Loader::with_reader(reader).load_tsx_tileset(number.to_string());
    Ok((tileset.map_err(MapError::damaged)?, normaliser.pictures))
}
