//! A game's icon, as a page, an app and a Windows program hold it.

use image::codecs::png::PngEncoder;

use crate::app::Icon;
use crate::project::Project;

fn png(icon: &Icon, side: u32) -> anyhow::Result<Vec<u8>> {
    let mut png = Vec::new();
    (icon.square(side)).write_with_encoder(PngEncoder::new(&mut png))?;
    Ok(png)
}

/// `None` if the game has no icon.
pub(super) fn largest_png(project: &Project) -> anyhow::Result<Option<Vec<u8>>> {
    (Icon::of(project).map(|icon| png(&icon, Icon::LARGEST))).transpose()
}

/// Apple's container, with one entry: `ic08`, which is a PNG of 256 px. Each length counts its header.
pub(super) fn icns(png: &[u8]) -> Vec<u8> {
    let length = |headers: usize| ((png.len() + 8 * headers) as u32).to_be_bytes();
    [b"icns", &length(2)[..], b"ic08", &length(1), png].concat()
}

/// Gives a program the game's icon, if it has one, by Windows's own editor of resources.
#[cfg(windows)]
pub(super) fn put_in_program(program: &mut Vec<u8>, project: &Project) -> anyhow::Result<()> {
    use std::os::windows::ffi::OsStrExt;

    use windows_sys::Win32::System::LibraryLoader::{
        BeginUpdateResourceW, EndUpdateResourceW, UpdateResourceW,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{RT_GROUP_ICON, RT_ICON};

    const SIDES: [u32; 4] = [16, 32, 48, Icon::LARGEST];
    let Some(icon) = Icon::of(project) else {
        return Ok(());
    };
    // The group is a GRPICONDIR, and a GRPICONDIRENTRY for each side. A side of 256 is written as 0.
    let mut group = [0, 1, SIDES.len() as u16].map(u16::to_le_bytes).concat();
    let mut resources = Vec::new();
    for (id, side) in (1_u16..).zip(SIDES) {
        let png = png(&icon, side)?;
        group.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        group.extend(
            (png.len() as u32)
                .to_le_bytes()
                .into_iter()
                .chain(id.to_le_bytes()),
        );
        resources.push((RT_ICON, id, png));
    }
    resources.push((RT_GROUP_ICON, 1, group));

    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("game.exe");
    std::fs::write(&file, &program)?;
    let name = Vec::from_iter(file.as_os_str().encode_wide().chain([0]));
    // SAFETY: the name ends in a zero, each resource is read during its call, and an id is passed
    // in place of a name as MAKEINTRESOURCE does.
    let is_done = unsafe {
        let editor = BeginUpdateResourceW(name.as_ptr(), 0);
        let add = |(kind, id, bytes): &(_, u16, Vec<u8>)| {
            let (id, length) = (usize::from(*id) as *const u16, bytes.len() as u32);
            UpdateResourceW(editor, *kind, id, 0, bytes.as_ptr().cast(), length) != 0
        };
        !editor.is_null() && resources.iter().all(add) & (EndUpdateResourceW(editor, 0) != 0)
    };
    anyhow::ensure!(
        is_done,
        "the icon cannot be put in the program: {}\n  help: make room on the disk, or leave `icon` out of [look]",
        std::io::Error::last_os_error()
    );
    *program = std::fs::read(file)?;
    Ok(())
}
