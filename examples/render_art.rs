//! Renders each SVG under `assets/art` to the PNG of the same name under `assets`.
//!
//! Run it with `cargo run --example render_art --features art`.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    match render_folder(&assets.join("art"), &assets) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

/// Writes, and lists, only the pictures that change, so that a running game reloads no others.
fn render_folder(sources: &Path, pictures: &Path) -> Result<()> {
    for entry in fs::read_dir(sources)? {
        let entry = entry?;
        let (source, target) = (entry.path(), pictures.join(entry.file_name()));
        if source.is_dir() {
            render_folder(&source, &target)?;
        } else if source.extension().is_some_and(|kind| kind == "svg") {
            let png = render(&source).map_err(|error| format!("{}: {error}", source.display()))?;
            let target = target.with_extension("png");
            if !fs::read(&target).is_ok_and(|old| old == png) {
                fs::create_dir_all(pictures)?;
                fs::write(&target, png)?;
                // A closed pipe is no reason to leave the other pictures stale.
                let _ = writeln!(io::stdout(), "{}", target.display());
            }
        }
    }
    Ok(())
}

/// An SVG file as a PNG of the size that it declares.
fn render(source: &Path) -> Result<Vec<u8>> {
    let tree = Tree::from_data(
        &fs::read(source)?,
        &Options::default(),
        &Resolvers::default(),
    )?;
    let size = tree.size().to_int_size();
    let mut pixmap = Pixmap::new(size.width(), size.height()).ok_or("the picture is too large")?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, size.width(), size.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Best);
    // Flat colours pack about a quarter smaller unfiltered, and every picture goes into the binary.
    encoder.set_filter(png::FilterType::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixmap.take_demultiplied())?;
    writer.finish()?;
    Ok(png)
}
