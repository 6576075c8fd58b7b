//! Packs a game into a zip that holds the files it uses and its credits, and no others.
//!
//! Files are copied byte for byte, with two exceptions: a path is rewritten if it would not lead to
//! its file in the zip, and details of the author's computer are left out.

mod classes;
mod places;
mod private;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use self::classes::Classes;
use self::places::Places;
use self::private::Private;
use super::error::{ProjectError, Result};
use super::{Asset, MANIFEST, Project, ids};
use crate::map::{Document, HeroTileset, Level, Storage, caseless, limits, relative};

/// Each file's bytes, by its path in the zip.
type Entries = BTreeMap<PathBuf, Vec<u8>>;

/// A file over this many bytes, such as music in a WAV, is compressed quickly and not well.
const LARGE: usize = 1 << 20;

impl Project {
    /// The game's zip. `levels` are its [`maps`](Self::maps), loaded.
    pub(crate) fn pack(&self, levels: &[&Level]) -> Result<Vec<u8>> {
        // Changing the id here would lose players their records, so the author has to choose.
        if let Some(level) = self.maps().find(|it| ids::tells_of_the_disk(it)) {
            let cause = format_args!("this level's id, {:?}, names your folders", level.id);
            let help =
                "list it as { map = \"...\", id = \"...\" }. Only the same id keeps its records";
            return Err(self.error_at(&level.map, cause, help));
        }
        let others = Vec::from_iter(levels.iter().flat_map(|it| it.other_rooms()));
        let rooms = Vec::from_iter(levels.iter().copied().chain(&others));
        let classes: Vec<_> = (rooms.iter())
            .map(|level| Classes::of(&self.storage, &level.source.path))
            .collect();
        // Most games do not rely on the classes, and those go without a `.tiled-project`.
        for with_classes in [false, true] {
            let entries = self.entries(&rooms, &classes, with_classes)?;
            if self.plays_alike(levels, &entries)? {
                return compress(&entries).map_err(|error| self.unpackable(error));
            }
        }
        Err(self.unpackable("a level would not play as it does here"))
    }

    fn entries(
        &self,
        levels: &[&Level],
        classes: &[Classes],
        with_classes: bool,
    ) -> Result<Entries> {
        let (mut documents, mut others) = (BTreeSet::new(), BTreeSet::new());
        for (level, classes) in levels.iter().zip(classes) {
            documents.extend(level.files().into_iter().filter(|file| {
                !level.source.picture_files.contains(file) && classes.files().all(|it| it != file)
            }));
            others.extend(level.source.picture_files.iter().cloned());
            documents.extend(classes.object_types.clone().filter(|_| with_classes));
        }
        if let Some(hero) = self.hero() {
            documents.insert(hero.path.clone());
            others.extend(HeroTileset::load(&hero.path, &self.storage)?.files);
        }
        others.extend(self.assets().into_iter().map(|(_, it)| it.path.clone()));
        others.extend(self.credits());
        let files = &documents | &others;
        let projects = classes.iter().filter_map(|it| it.project.clone());
        let projects = projects.filter(|_| with_classes).collect();
        let places = Places::new(self, &(&files | &projects));
        let place = |file: &Path| places.get(file).expect("every file has a place");

        let mut entries = Entries::from([(MANIFEST.into(), self.packed_manifest(&places)?)]);
        let mut total = 0;
        for file in &files {
            let mended = match documents.contains(file) {
                true => self.mended(&self.document(file)?, file, place(file), &places),
                false => None,
            };
            let bytes = mended.map_or_else(|| self.bytes(file), |text| Ok(text.into_bytes()))?;
            total += bytes.len() as u64;
            if total > limits::ZIP_BYTES {
                let limit = limits::ZIP_BYTES >> 20;
                let cause = format!("the game's files are past a zip's limit of {limit} MiB");
                return Err(ProjectError::new(
                    &self.file,
                    cause,
                    "save its music as OGG or MP3",
                ));
            }
            entries.insert(place(file).to_owned(), bytes);
        }
        if with_classes {
            let maps = levels.iter().map(|level| place(&level.source.path));
            for (place, classes) in classes::placed(maps.zip(classes).collect(), &places) {
                let project = Document::from(classes.text(&place, &places));
                let mended = (classes.project.as_ref())
                    .and_then(|file| self.mended(&project, file, &place, &places));
                let text = mended.unwrap_or_else(|| project.text().to_owned());
                entries.insert(place, text.into_bytes());
            }
        }
        Ok(entries)
    }

    /// The text of a Tiled file for its place in the zip, or `None` if it can go as it is.
    fn mended(
        &self,
        document: &Document,
        file: &Path,
        place: &Path,
        places: &Places,
    ) -> Option<String> {
        let private = Private::of(document);
        let paths = document
            .references()
            .into_iter()
            .chain(private.file_properties);
        let respelled = paths
            .filter(|it| names_a_file(&it.written))
            .filter_map(|it| {
                let named = self.storage.resolve(file, &it.written);
                let path = places.respelled(place, &it.written, &named)?;
                Some(document.respell(it, &path))
            });
        let left_out = private
            .editor_settings
            .into_iter()
            .map(|span| (span, String::new()));
        let edits: Vec<_> = left_out.chain(respelled).collect();
        (!edits.is_empty()).then(|| document.edited(edits))
    }

    /// `surefoot.toml` as it is, unless a path in it must change, or it takes its title or its
    /// levels from the folder.
    fn packed_manifest(&self, places: &Places) -> Result<Vec<u8>> {
        let top = Path::new(MANIFEST);
        let respelled = |asset: &Asset| places.respelled(top, &asset.written, &asset.path);
        let holds = |(_, asset): &(_, &Asset)| respelled(asset).is_none();
        let manifest = &self.manifest;
        if manifest.title.is_some() && manifest.lists_levels && self.assets().iter().all(holds) {
            return self.bytes(&self.file);
        }
        let text = manifest.to_toml(&self.title, |asset| {
            respelled(asset).unwrap_or_else(|| asset.written.clone())
        });
        Ok(text.into_bytes())
    }

    /// Whether the game in these files has the same levels as this one.
    fn plays_alike(&self, levels: &[&Level], entries: &Entries) -> Result<bool> {
        let packed = Self::in_storage(Storage::from_files(entries.clone()), Path::new(""))?;
        for (entry, level) in packed.maps().zip(levels) {
            // Without its classes a map may even fail to load.
            let whole = |first: &Level| {
                let rooms = first.other_rooms().map(|it| substance(&it));
                (substance(first), BTreeSet::from_iter(rooms))
            };
            if packed.load(entry).ok().map(|it| whole(&it)) != Some(whole(level)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn bytes(&self, file: &Path) -> Result<Vec<u8>> {
        let bytes = self.storage.read(file).map_err(|it| unreadable(file, it))?;
        Ok(bytes.into_owned())
    }

    fn document(&self, file: &Path) -> Result<Document> {
        Document::read(&self.storage, file).map_err(|error| unreadable(file, error))
    }

    fn unpackable(&self, cause: impl Display) -> ProjectError {
        let help =
            "move the game's files and its .tiled-project into its folder, in place of any links";
        ProjectError::new(
            &self.file,
            format_args!("the game cannot be packed: {cause}"),
            help,
        )
    }
}

fn unreadable(file: &Path, error: std::io::Error) -> ProjectError {
    let help = "put the file back, or let it be read";
    ProjectError::new(file, format_args!("cannot be read: {error}"), help)
}

/// Whether a path is a real file's. Tiled can also write an empty path, a web address, or the name
/// of a built-in tileset.
fn names_a_file(written: &str) -> bool {
    let is_address = written.contains("://") && !written.starts_with("file:");
    !(written.trim().is_empty()
        || is_address
        || written.starts_with(":/")
        || written.starts_with("qrc:"))
}

/// All of a level that a class or a lost file could change, as text to compare.
fn substance(level: &Level) -> String {
    let tiles = level.layers.iter().filter_map(|layer| layer.tiles());
    let stamps: Vec<_> = tiles.map(|tiles| &tiles.stamps).collect();
    let notices: Vec<_> = level
        .remarks
        .notices
        .iter()
        .map(|notice| notice.code)
        .collect();
    // Compare the originals and places, and not `Things` itself, whose debug text depends on
    // whether its cache has been filled.
    let things = &level.things;
    let places = (0..things.len()).map(|it| (things.original_index(it), things.cell_of(it)));
    let things = (things.originals(), Vec::from_iter(places), &level.circuits);
    let objects = (things, &level.loose, &level.objects, level.spawn);
    let text = format!(
        "{:?}",
        (stamps, objects, level.properties(), level.scale(), notices)
    );
    // The path in a `Property::File` may have been written anew, and has no effect on play.
    let parts = text.split("File(\"");
    parts
        .enumerate()
        .map(|(index, part)| match part.split_once("\")") {
            Some((_, rest)) if index > 0 => rest,
            _ => part,
        })
        .collect()
}

/// The same files always give the same bytes: no entry has a date.
fn compress(entries: &Entries) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (place, bytes) in entries {
        let options = SimpleFileOptions::default();
        let options = match &*caseless(place.extension().unwrap_or_default()) {
            "png" | "jpg" | "jpeg" | "ogg" | "mp3" => {
                options.compression_method(CompressionMethod::Stored)
            }
            _ => options.compression_level((bytes.len() > LARGE).then_some(1)),
        };
        zip.start_file(relative(Path::new(MANIFEST), place), options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
