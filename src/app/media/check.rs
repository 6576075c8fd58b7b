//! Finds what a game could not show or play, before it is given away.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Media, check_music, problem};
use crate::app::level_view::decode_picture;
use crate::app::text::Layout;
use crate::check::lint::BAD_PICTURE;
use crate::check::problem::{Problem, Severity};
use crate::map::{Level, Origin, TUNED_TILE, USUAL_VIEW};
use crate::parallel;
use crate::project::Project;
use crate::project::look::READABLE;

/// The characters that a warning lists.
const CHARACTERS_NAMED: usize = 8;
/// The least contrast of the button that has the focus with the others. Its text changes colour too.
const TOLD_APART: f32 = 1.5;
/// The least that a view's shorter side needs: in tiles that suit the player, and in pixels.
const LEAST_TILES: f64 = 5.0;
const LEAST_SIDE: f64 = 144.0;

/// What is wrong with a game's hero, look, font and sounds, and with the pictures and texts of `levels`.
pub(crate) fn check_media(project: &Project, levels: &[&Level]) -> Vec<Problem> {
    let others = Vec::from_iter(levels.iter().flat_map(|it| it.other_rooms()));
    let levels = &Vec::from_iter(levels.iter().copied().chain(&others));
    let mut media = Media::default();
    media.refresh(project);
    let mut problems = media.problems;
    problems.extend(check_music(project));
    problems.extend(faint_colours(project));
    problems.extend(broken_pictures(levels, Severity::Error));
    problems.extend(small_view(project, levels));
    // A font that cannot be read has been reported, and nothing is known of its characters.
    if media.font.is_some() || project.font().is_none() {
        let layout = Layout::new(media.font);
        let texts = texts(project, levels).into_iter();
        problems.extend(texts.filter_map(|(place, text)| missing_glyphs(&layout, &place, text)));
    }
    problems
}

/// Decodes each picture as the window will, once however many levels draw from it. One that is not
/// there is left to the lints.
pub(crate) fn broken_pictures(levels: &[&Level], severity: Severity) -> Vec<Problem> {
    let mut first_uses = BTreeMap::new();
    for level in levels {
        for picture in level.pictures() {
            first_uses
                .entry((&picture.path, &picture.embedded))
                .or_insert((level, picture));
        }
    }
    let check = |((path, _), (level, picture)): ((&PathBuf, _), (&&Level, _))| {
        let fault = match level.read_picture(picture) {
            Ok(bytes) => decode_picture(picture, &bytes).err()?,
            Err(_) if !level.source.storage.holds(path) => return None,
            Err(error) => format!(
                "{}: cannot be read: {error}\n  help: use a smaller picture, or let it be read",
                path.display()
            ),
        };
        let text = format!("{}: {fault}", level.source.path.display());
        Some(problem(severity, BAD_PICTURE, &text))
    };
    parallel::map(first_uses, check)
        .into_iter()
        .flatten()
        .collect()
}

/// A view that is too small for the menus, or for a jump in one of the levels.
fn small_view(project: &Project, levels: &[&Level]) -> Option<Problem> {
    let [width, height] = project.look().view?;
    let side = f64::from(width.min(height));
    let tiles = |level: &Level| side / (TUNED_TILE * level.scale());
    let what = match levels.iter().find(|it| tiles(it) < LEAST_TILES) {
        Some(level) => format!(
            "shows {:.1} tiles of {}, which is too few to see where a jump lands",
            tiles(level),
            level.source.path.display()
        ),
        None if side < LEAST_SIDE => "has too few pixels for the menus' text".to_owned(),
        None => return None,
    };
    let scale = levels.iter().map(|it| it.scale()).fold(0.25, f64::max);
    let [across, down] = USUAL_VIEW.map(|it| (it * scale).round());
    let text = format!(
        "{}: a view of {width}×{height} px {what}\n  help: try view = [{across}, {down}]",
        project.file().display()
    );
    Some(problem(Severity::Warning, "small_view", &text))
}

/// Warns of text that cannot be read on its panel, and of a focus that cannot be seen.
fn faint_colours(project: &Project) -> impl Iterator<Item = Problem> {
    let (look, file) = (project.look(), project.file().display());
    let it = look.palette();
    let pairs = [
        (
            "text",
            it.text,
            "the panel",
            it.panel,
            READABLE,
            "cannot be read on",
        ),
        (
            "accent",
            it.accent,
            "the other buttons",
            it.button,
            TOLD_APART,
            "cannot be told from",
        ),
    ];
    pairs.into_iter().filter_map(move |(key, colour, what, behind, least, fault)| {
        let contrast = colour.contrast(behind);
        let text = format!(
            "{file}: line {}: {key} {colour} {fault} {what}, {behind}: their contrast is {:.1}, and should be {least} or more\n  \
             help: in [look], make one of {key} and panel lighter, or the other darker",
            look.line(),
            (contrast * 10.0).floor() / 10.0
        );
        (contrast < least).then(|| problem(Severity::Warning, "low_contrast", &text))
    })
}

/// Each text of the author's that the game shows, after the place where it is written.
fn texts<'a>(project: &'a Project, levels: &[&'a Level]) -> Vec<(String, &'a str)> {
    let file = project.file().display();
    let mut texts = vec![(format!("{file}: title"), project.title())];
    texts.extend(project.ending().map(|it| (format!("{file}: ending"), it)));
    let words = project.words().own().filter(|it| !it.0.is_of_page());
    texts.extend(words.map(|(word, text)| (format!("{file}: the word {}", word.key()), text)));
    for level in levels {
        let file = level.source.path.display();
        let title = level.title.as_deref();
        texts.extend(title.map(|it| (format!("{file}: the map's property \"title\""), it)));
        for sign in level
            .things
            .originals()
            .iter()
            .filter(|it| !it.text.is_empty())
        {
            let layer = sign.layer;
            let place = sign.spot.map(|spot| level.describe(Origin { layer, spot }));
            let place = place.unwrap_or_else(|| "a sign".to_owned());
            texts.push((format!("{file}: {place}"), &sign.text));
        }
        for (layer, shown) in level.layers().iter().enumerate().filter(|it| it.1.visible) {
            for text in &shown.texts {
                let place = level.describe(Origin {
                    layer,
                    spot: text.spot,
                });
                texts.push((format!("{file}: {place}"), &text.words));
            }
        }
    }
    texts
}

fn missing_glyphs(layout: &Layout, place: &str, text: &str) -> Option<Problem> {
    let lacking = layout.lacks(text);
    let named: String = lacking.iter().take(CHARACTERS_NAMED).collect();
    let more = match lacking.len() {
        0 => return None,
        1..=CHARACTERS_NAMED => String::new(),
        all => format!(" and {} more", all - CHARACTERS_NAMED),
    };
    let text = format!(
        "{place}: the characters {named:?}{more} are not in the game's font, and may show as boxes\n  \
         help: in surefoot.toml, set `font` to a TTF file that has them"
    );
    Some(problem(Severity::Warning, "missing_glyph", &text))
}
