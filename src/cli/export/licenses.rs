//! The notices that go with every copy of a game: its author's, Surefoot's and the libraries'.

use std::path::PathBuf;

use anyhow::anyhow;

use crate::project::Project;

pub(super) const NAME: &str = "LICENSES.txt";

/// Advice on where to put an author's own notices, so that later exports keep them.
pub(super) const HOME: &str =
    "put your own notices in a CREDITS.txt beside surefoot.toml, which every export includes";

/// `assets/licenses/update` gathers these, under a first line that says for which libraries.
const LIBRARIES: &str = include_str!("../../../assets/licenses/libraries.txt");

/// Begins the notices of the libraries that the web player lacks.
const DESKTOP: &str = "The program for the desktop is also built with";

fn libraries(is_web: bool) -> &'static str {
    let (_, all) = LIBRARIES.split_once('\n').unwrap_or_default();
    match all.split_once(DESKTOP) {
        Some((shared, _)) if is_web => shared,
        _ => all,
    }
}

/// Says which of the author's files went into the export as notices, and which did not.
pub(super) fn summary(project: &Project) -> String {
    let names = |files: Vec<PathBuf>| {
        let names = files.iter().filter_map(|file| file.file_name());
        Vec::from_iter(names.map(|name| name.to_string_lossy())).join(", ")
    };
    let taken = match &*names(project.credits()) {
        "" => "It has no notices of your own.".to_owned(),
        taken => format!("It has your notices: {taken}."),
    };
    match &*names(project.withheld_credits()) {
        "" => taken,
        withheld => format!("{taken}\nLeft out, as the name suggests a secret: {withheld}."),
    }
}

pub(super) fn of(project: &Project, is_web: bool) -> anyhow::Result<String> {
    let mut own = String::new();
    for file in project.credits() {
        let bytes = project.storage().read(&file).map_err(|error| {
            anyhow!(
                "{}: cannot be read: {error}\n  help: let it be read, or move it away",
                file.display()
            )
        })?;
        let text = crate::decode::text(&bytes).map_err(|it| anyhow!("{}: {it}", file.display()))?;
        own += &format!("{}\n\n{}\n\n", text.trim_end(), "=".repeat(80));
    }
    let libraries = libraries(is_web);
    Ok(format!(
        "{own}This game is played by Surefoot {}. The game's own maps, art and sound are its author's, and\n\
         the notices below do not cover them, except for what came with Surefoot.\n\n\
         Surefoot, with its art, sounds and lettering, is licensed under the MIT License or the\n\
         Apache License 2.0, at your choice.\n\n{}\n{}\n{libraries}",
        env!("CARGO_PKG_VERSION"),
        include_str!("../../../LICENSE-MIT"),
        include_str!("../../../LICENSE-APACHE"),
    ))
}

#[cfg(test)]
mod tests {
    use super::super::source;
    use super::*;

    #[test]
    fn only_a_desktop_export_has_the_notices_of_the_desktop_libraries() {
        let lists = |name| [true, false].map(|is_web| libraries(is_web).contains(name));
        assert_eq!(lists("\nrapier2d "), [true, true]);
        assert_eq!(lists("UBUNTU FONT LICENCE"), [true, true]);
        assert_eq!(lists("\nmaudio "), [false, true]);
    }

    #[test]
    fn the_licence_notices_are_those_of_the_locked_libraries() {
        let lock: toml::Table = source::LOCK.parse().unwrap();
        let mut sum = flate2::Crc::new();
        for package in lock["package"].as_array().unwrap() {
            let [name, version] = ["name", "version"].map(|key| package[key].as_str().unwrap());
            sum.update(format!("{name} {version}\n").as_bytes());
        }
        assert_eq!(
            LIBRARIES.lines().next().unwrap(),
            format!("For the packages of Cargo.lock with CRC {:08x}", sum.sum()),
            "Cargo.lock has changed: run assets/licenses/update"
        );
    }
}
