//! The page of a web export: the loading screen in the game's look and words, and its pictures.

use std::collections::BTreeMap;

use quick_xml::escape::escape;

use super::folder::ExportFile;
use super::{icons, source};
use crate::bundle;
use crate::project::Project;
use crate::project::words::{Word, fill};

const PAGE: &str = "index.html";
const OWN_ICON: &str = "icon.svg";

/// The page asks for each file by its version, so that no cache answers with an older one. Its
/// progress bar needs the player's size, which a server that compresses does not give.
pub(super) fn files(
    project: &Project,
    game_version: &str,
    player_bytes: usize,
) -> anyhow::Result<Vec<ExportFile>> {
    let bundled = |name| {
        bundle::ASSETS
            .get_file(format!("web/{name}"))
            .and_then(|it| it.contents_utf8())
            .unwrap_or_default()
    };
    let (look, words) = (project.look(), project.words());
    let icon = match icons::largest_png(project)? {
        Some(png) => ExportFile::new("icon.png", png),
        None => ExportFile::new(OWN_ICON, bundled(OWN_ICON)),
    };
    let copy = |name: &str, asset| {
        let bytes = project.read(asset)?;
        let kind = image::guess_format(&bytes).map_or("tga", |it| it.extensions_str()[0]);
        anyhow::Ok(ExportFile::new(format!("{name}.{kind}"), bytes))
    };
    let title = look
        .title_picture
        .as_ref()
        .map(|it| copy("title", it))
        .transpose()?;
    let logo = look.logo.as_ref().map(|it| copy("logo", it)).transpose()?;

    let address = |file: &ExportFile| format!("{}?v={game_version}", file.name);
    let picture = |file: &Option<ExportFile>| {
        file.as_ref()
            .map_or("none".to_owned(), |it| format!("url({})", address(it)))
    };
    let colours = look.palette();
    let style = format!(
        "--text: {}; --faint: {}; --deep: {}; --accent: {}; --on-accent: {}; --corner: {}; --title: {}; --logo: {}; --logo-height: {}; --pixels: {};",
        colours.text,
        colours.faint,
        colours.deep,
        colours.accent,
        colours.on_accent,
        if look.is_round() { "0.7em" } else { "0" },
        picture(&title),
        picture(&logo),
        if logo.is_some() { "22vh" } else { "0" },
        if look.view.is_some() {
            "pixelated"
        } else {
            "auto"
        },
    );
    let text = |word: Word| words.with(word, &[&project.title()]);
    let of_page = Word::all().filter(|it| it.is_of_page());
    let of_page = BTreeMap::from_iter(of_page.map(|it| (it.key(), text(it))));
    // Without this, a word could end the script that it is in.
    let of_page = serde_json::to_string(&of_page)?.replace('<', "\\u003c");
    let page = bundled(PAGE).replace(".js\"></script>", ".js?v={PLAYER_VERSION}\"></script>");
    let page = fill(&page, |mark, _| {
        Some(match mark {
            "GAME_TITLE" => escape(project.title()).into_owned(),
            "GAME_ICON" => address(&icon),
            "GAME_STYLE" => style.clone(),
            "GAME_COLOUR" => colours.deep.to_string(),
            "GAME_WORDS" => of_page.clone(),
            "GAME_VERSION" => game_version.to_owned(),
            "PLAYER_VERSION" => source::version().to_owned(),
            "PLAYER_BYTES" => player_bytes.to_string(),
            key => escape(&text(Word::all().find(|it| it.key() == key)?)).into_owned(),
        })
    });
    Ok([ExportFile::new(PAGE, page), icon]
        .into_iter()
        .chain(title)
        .chain(logo)
        .collect())
}
