//! `surefoot export`: a game as a folder to give away, for the desktop or the web.

mod blanking;
mod build_folders;
mod folder;
mod function_order;
mod icons;
mod licenses;
mod mac_app;
mod names;
mod player;
mod program;
mod source;
mod web_page;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self::folder::{ExportFile, ExportFolder, checksum};
use self::player::WebPlayer;
pub(super) use self::program::game_of_program;
use super::{exit_code, say};
use crate::app::check_media;
use crate::check::lint::lint_for_shipping;
use crate::check::problem::Severity;
use crate::check::{counted, shell_word};
use crate::project::{PACKED, Project};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot export my-game --to my-game-desktop
  surefoot export my-game --to my-game-web --web")]
pub(super) struct Export {
    /// A folder with a surefoot.toml, or its zip
    game: PathBuf,
    /// A new or empty folder, or an earlier export
    #[arg(long, value_name = "FOLDER")]
    to: PathBuf,
    /// Write a static web page, in place of a program for this kind of computer
    #[arg(long)]
    web: bool,
    /// Take the web player from this earlier web export, and do not build it
    #[arg(long, value_name = "FOLDER", requires = "web")]
    player: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let project = Project::open(&self.game)?;
        let destination = ExportFolder::check(&self.to)?;
        let games = project.maps().map(|level| project.start(level));
        let games = games.collect::<Result<Vec<_>, _>>()?;

        let levels: Vec<_> = games.iter().map(|game| &**game.level()).collect();
        let mut problems = check_media(&project, &levels);
        problems.extend(games.iter().flat_map(lint_for_shipping));
        project.notes().into_iter().for_each(say);
        problems.iter().for_each(say);
        problems.retain(|problem| problem.severity == Severity::Error);
        if !problems.is_empty() {
            let errors = counted(problems.len(), "error");
            say(format_args!(
                "error: nothing was exported, because of the {errors} above"
            ));
            return Ok(exit_code(&problems, false));
        }

        let zip = project.pack(&levels)?;
        let game_version = checksum(&zip);
        let to = destination.path();
        let mut files = vec![
            ExportFile::new(PACKED, zip),
            ExportFile::new(licenses::NAME, licenses::of(&project, self.web)?),
        ];
        let next = if self.web {
            let player = self
                .player
                .as_deref()
                .map_or_else(WebPlayer::own, WebPlayer::in_folder)?;
            files.extend(web_page::files(&project, &game_version, player.bytes())?);
            files.extend(player.files());
            let folder = shell_word(&to.to_string_lossy());
            format!("Try it:  python3 -m http.server --bind 127.0.0.1 --directory {folder}")
        } else {
            let path = Path::new(".")
                .join(to)
                .join(program::add_to(&mut files, &project)?);
            let opener = if cfg!(target_os = "macos") {
                "open "
            } else {
                ""
            };
            format!("Play it:  {opener}{}", shell_word(&path.to_string_lossy()))
        };
        for [edited, kept] in destination.write(&files)? {
            let help = match edited.ends_with(licenses::NAME) {
                true => licenses::HOME,
                false => "make your changes again in the new export, and then delete that file",
            };
            let (edited, kept) = (edited.display(), kept.display());
            say(format_args!(
                "warning: {edited} was edited after the last export, and is kept as {kept}\n  help: {help}"
            ));
        }
        writeln!(
            io::stdout(),
            "Exported {:?}, with {}, to {}.\n{}\n\n  {next}",
            project.title(),
            counted(project.levels().len(), "level"),
            to.display(),
            licenses::summary(&project)
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
