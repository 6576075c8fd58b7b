//! `surefoot completions`: a script that completes the command's words in a shell.

use std::io::{self, Write};
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot completions bash > ~/.local/share/bash-completion/completions/surefoot
  surefoot completions fish > ~/.config/fish/completions/surefoot.fish")]
pub(super) struct Completions {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> anyhow::Result<ExitCode> {
        // The generator panics if it cannot write, so it does not get the pipe itself.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "surefoot", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
