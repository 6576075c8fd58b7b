//! Arguments and exit codes.

mod adopt;
#[cfg(feature = "window")]
mod alert;
mod bake;
mod check;
mod compare;
mod completions;
#[cfg(feature = "window")]
mod detach;
#[cfg(feature = "window")]
mod export;
mod meter;
mod new;
mod options;
mod outputs;
mod pieces;
#[cfg(feature = "window")]
mod play;
mod run;
mod subject;
mod trace;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::check::problem::{Problem, Severity};
use crate::map::MISSING_FILE;

/// The exit code for bad input or usage.
const BAD_INPUT: u8 = 2;

/// A platformer on a rigid-body engine that plays Tiled maps. With no command, it plays the demo.
#[derive(Parser)]
#[command(name = "surefoot", version)]
#[command(after_help = "Examples:
  surefoot                                 play the demo
  surefoot new my-game                     start a game of your own, for Tiled
  surefoot play my-game/level.tmx          play one level; each save shows at once
  surefoot adopt other/level.tmx           make a game of maps that were made for another engine
  surefoot check my-game                   find its faults, and prove that it can be finished
  surefoot export my-game --to web --web   make it a web page
  surefoot compare                         the engine against the stepper, in figures

Exit codes: 0 done; 1 a lint found an error, or check found no route; 2 bad input or usage.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a Tiled map, or a whole game, in the window
    #[cfg(feature = "window")]
    Play(play::Play),
    /// Play an input file with no window, and print a CSV trace
    Run(run::Run),
    /// Merge a map's collision shapes, and print or draw the outlines
    Bake(bake::Bake),
    /// Lint maps or games, and prove that each level can be finished
    Check(check::Check),
    /// Say which physics suits a game or a map, and give all three the same input
    Compare(compare::Compare),
    /// Write a game of two levels, ready to edit in Tiled and play
    New(new::New),
    /// Work out what a map made for another engine means, and write that as a surefoot.toml
    Adopt(adopt::Adopt),
    /// Write a game as a folder to give away, for the desktop or the web
    #[cfg(feature = "window")]
    Export(export::Export),
    /// Print a shell's completion script
    Completions(completions::Completions),
    /// Start `play` and return, for the Tiled extension
    #[cfg(feature = "window")]
    #[command(hide = true)]
    PlayDetached(detach::Detach),
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        #[cfg(feature = "window")]
        None => Ok(play_own_game()),
        #[cfg(not(feature = "window"))]
        None => anyhow::bail!("this build has no window\n  help: see `surefoot --help`"),
        Some(command) => match command {
            #[cfg(feature = "window")]
            Command::Play(play) => play.run(),
            Command::Compare(compare) => compare.run(),
            Command::Run(run) => run.run(),
            Command::Bake(bake) => bake.run(),
            Command::Check(check) => check.run(),
            Command::New(new) => new.run(),
            Command::Adopt(adopt) => adopt.run(),
            #[cfg(feature = "window")]
            Command::Export(export) => export.run(),
            Command::Completions(completions) => completions.run(Cli::command()),
            #[cfg(feature = "window")]
            Command::PlayDetached(detach) => detach.run(),
        },
    }
}

/// Plays the game that this program was exported with, or else the demo. A double click starts this.
#[cfg(feature = "window")]
fn play_own_game() -> ExitCode {
    alert::show_panics();
    let game = export::game_of_program().map(|game| game.unwrap_or_else(crate::bundle::demo));
    let Err(error) = game.and_then(|game| crate::app::run(crate::app::Launch::Game(game))) else {
        return ExitCode::SUCCESS;
    };
    say(format_args!("error: {error:#}"));
    alert::show_if_unseen(format_args!("{error:#}"));
    ExitCode::from(BAD_INPUT)
}

/// Runs the `surefoot` command.
pub fn main() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// 2 if a file is missing or cannot be used, and 1 for any other error. With `strict`, a warning
/// gives 1 too.
fn exit_code<'a>(problems: impl IntoIterator<Item = &'a Problem>, strict: bool) -> ExitCode {
    let code = |problem: &Problem| match (problem.severity, problem.code) {
        (Severity::Note, _) => 0,
        (Severity::Warning, _) => u8::from(strict),
        (
            _,
            "unreadable" | MISSING_FILE | "bad_picture" | "bad_hero" | "bad_font" | "bad_sound"
            | "unknown_sound",
        ) => BAD_INPUT,
        _ => 1,
    };
    problems.into_iter().map(code).max().unwrap_or(0).into()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed.
fn say(line: impl std::fmt::Display) {
    use io::Write;
    let _ = writeln!(io::stderr(), "{line}");
}
