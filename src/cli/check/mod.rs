//! `surefoot check`: lints maps, and playtests each.

mod place;
mod recordings;
mod results;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::ensure;

use self::recordings::Recordings;
use self::results::{Checked, CheckedGame, Searched};
use super::meter::Meter;
use super::options::{MapFlags, TuningFlags};
use super::outputs::{OutputKind, Outputs};
use super::subject::Subject;
use super::{exit_code, say};
use crate::check::codes::CODES;
use crate::check::lint::{lint, lint_for_shipping, notes};
use crate::check::{Overlay, Playtest, Problem, Search, Severity, Verdict, counted};
use crate::game::{Backend, Game, ReplayHeader, parse_point};
use crate::geometry::Point;
use crate::map::Level;
use crate::page::PlaytestPage;
use crate::project::Project;
use crate::tuning::Tuning;

const EXAMPLES: &str = "Examples:
  surefoot check my-game --strict
  surefoot check my-game --html report.html --replays findings
  surefoot check cave.tmx --quick
  surefoot check cave.tmx --svg cave.svg --witness cave.replay
  surefoot check maps/*.tmx --tuning tuning.toml --strict
  surefoot check cave.tmx --physics engine,stepper";

/// The examples, and then what each finding means.
fn long_help() -> String {
    let row = |(severity, codes, meaning): &(Severity, &str, &str)| {
        format!("\n  {severity}: {codes}\n          {meaning}")
    };
    format!(
        "{EXAMPLES}\n\nFindings:{}",
        String::from_iter(CODES.iter().map(row))
    )
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = long_help())]
pub(super) struct Check {
    /// Tiled maps, TMX or JSON; or games: folders with a surefoot.toml, or their zips
    #[arg(required = true, value_name = "MAP|GAME")]
    maps: Vec<PathBuf>,
    /// Only the lints and one route to the exit
    #[arg(long)]
    quick: bool,
    /// Start with the soles at this point, in map pixels
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    spawn: Option<Point>,
    /// Write the playtest report, as one page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Save a recording of each finding that has one
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Add the merged outlines, the route and the ground that can be stood on to the JSON
    #[arg(long, requires = "json")]
    overlay: bool,
    /// Draw the map with the findings, the ground that can be stood on, and the route
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save the winning route as a replay
    #[arg(long, value_name = "FILE")]
    witness: Option<PathBuf>,
    /// How many ticks each search may play; 0 skips it [default: by the map's size, from 600000]
    #[arg(long, value_name = "TICKS")]
    budget: Option<u64>,
    /// engine, stepper or tutorial. Name several to search on each
    #[arg(long, value_delimiter = ',', default_value = "engine")]
    physics: Vec<Backend>,
    /// Exit with 1 for a warning too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    tuning: TuningFlags,
    #[command(flatten)]
    flags: MapFlags,
}

/// Where the results go, besides what is printed.
struct Keeper {
    outputs: Outputs,
    recordings: Option<Recordings>,
    page: Option<PlaytestPage>,
}

impl Check {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let outputs = Outputs::check(
            &[
                ("--svg", &self.svg, OutputKind::Drawing),
                ("--witness", &self.witness, OutputKind::Recording),
                ("--html", &self.html, OutputKind::Playtest),
            ],
            self.maps.iter().chain(&self.tuning.tuning),
        )?;
        let (mut subjects, mut games) = (Vec::new(), Vec::new());
        for path in &self.maps {
            if !Project::is_named_by(path) {
                subjects.push((path.clone(), Subject::find(path), false));
                continue;
            }
            match Project::open(path) {
                Ok(project) => {
                    let levels = project.maps().map(|level| Subject::of(&project, level));
                    subjects.extend(levels.map(|level| (level.map.clone(), Ok(level), true)));
                    project.notes().into_iter().for_each(say);
                    games.push(CheckedGame::of(path, &project));
                }
                Err(error) => subjects.push((path.clone(), Err(error.into()), true)),
            }
        }
        ensure!(
            subjects.len() == 1
                || (self.svg.is_none() && self.witness.is_none() && self.spawn.is_none()),
            "--svg, --witness and --spawn are each for one level\n  help: check one map at a time with them"
        );
        let title = match (&games[..], &self.maps[..]) {
            ([game], [_]) => game.title.clone(),
            (_, [map]) => map.file_name().unwrap_or_default().display().to_string(),
            _ => counted(subjects.len(), "level"),
        };
        let mut keeper = Keeper {
            recordings: self.replays.as_deref().map(Recordings::new).transpose()?,
            page: self.html.is_some().then(|| PlaytestPage::new(title)),
            outputs,
        };
        let of_games = games.iter().flat_map(|game| &game.problems);
        of_games.clone().for_each(|it| self.tell(it));

        let (mut maps, mut noted) = (Vec::new(), BTreeSet::new());
        for (path, subject, is_shipped) in subjects {
            let notes = subject.iter().flat_map(|it| self.tuning.notes(it));
            notes
                .filter(|note| noted.insert(note.clone()))
                .for_each(say);
            let view = (subject.iter()).find_map(|it| it.project()?.look().view);
            let mut checked = match self.load(subject, &keeper.outputs)? {
                Ok((level, tuning)) => {
                    let lint = if is_shipped {
                        lint_for_shipping
                    } else {
                        lint_alone
                    };
                    self.check(&path, level, tuning, lint, &mut keeper)?
                }
                Err(error) => {
                    say(format_args!("error: {error}"));
                    Checked::unreadable(&path, &error.to_string(), self.physics[0])
                }
            };
            if let (Some(overlay), Some(view)) = (&mut checked.overlay, view) {
                overlay.view = view.map(f64::from);
            }
            checked.summary = checked.line();
            if let Some(page) = keeper.page.as_mut().filter(|_| checked.routes.is_empty()) {
                page.add_findings(&checked.problems);
            }
            if !self.json {
                writeln!(io::stdout(), "{}", checked.summary)?;
            }
            maps.push(checked);
        }
        if let Some(mut page) = keeper.page {
            games.iter().for_each(|it| page.add_findings(&it.problems));
            keeper.outputs.write(OutputKind::Playtest, |out| {
                out.write_all(page.finish().as_bytes())
            })?;
        }
        if self.json {
            let mut all = serde_json::json!({ "maps": maps });
            if !games.is_empty() {
                all["games"] = serde_json::json!(games);
            }
            writeln!(io::stdout(), "{all:#}")?;
        }
        let problems = maps.iter().flat_map(|map| &map.problems).chain(of_games);
        Ok(exit_code(problems, self.strict))
    }

    /// The level and its tuning. The outer error is in the flags, and stops the command; the inner
    /// is this map's alone.
    fn load(
        &self,
        subject: anyhow::Result<Subject>,
        outputs: &Outputs,
    ) -> anyhow::Result<anyhow::Result<(Level, Tuning)>> {
        let preset = self.tuning.preset()?;
        let (tuning, subject) = match subject.and_then(|it| Ok((it.tuning(preset)?, it))) {
            Ok(found) => found,
            Err(error) => return Ok(Err(error)),
        };
        let tuning = self.tuning.over(tuning)?;
        let options = self.flags.options(&subject, &ReplayHeader::default())?;
        outputs.keep_off(&subject.project_files())?;
        let level = Level::load_with(&subject.map, &options);
        Ok(level.map(|level| (level, tuning)).map_err(Into::into))
    }

    fn check(
        &self,
        path: &Path,
        level: Level,
        tuning: Tuning,
        lint: fn(&Game) -> Vec<Problem>,
        keeper: &mut Keeper,
    ) -> anyhow::Result<Checked> {
        keeper.outputs.keep_off(&level.files())?;
        let level = Arc::new(level);
        let (mut problems, mut routes) = (Vec::<Problem>::new(), Vec::new());
        let (mut notes, mut overlay) = (notes(&level), None);
        for (index, &backend) in self.physics.iter().enumerate() {
            let (mut game, first) = (Game::new(level.clone(), tuning, backend), index == 0);
            super::options::start_at(&mut game, self.spawn, path)?;
            // Before the search, which may take a while.
            if first {
                problems = lint(&game);
                problems.retain(|it| self.spawn.is_none() || !it.code.contains("spawn"));
                (problems.iter().chain(&notes)).for_each(|it| self.tell(it));
            }
            let is_drawn = self.svg.is_some() || self.overlay || self.html.is_some();
            let search = Search {
                budget: self.budget,
                quick: self.quick,
                survey: first && is_drawn && !self.quick,
            };
            let meter = Meter::new();
            let playtest = search.run_with(&game, &|sought, share| meter.show(sought, share));
            drop(meter);
            for room in playtest.layout.rooms.iter().skip(1) {
                keeper.outputs.keep_off(&room.files())?;
            }
            // The proof is the same on every backend.
            if first || playtest.verdict() != Verdict::SealedOff {
                for mut finding in playtest.findings() {
                    if let Some(recordings) = &mut keeper.recordings {
                        recordings.save(&playtest, &mut finding, &keeper.outputs)?;
                    }
                    self.tell(&finding);
                    let is_note = finding.severity == Severity::Note;
                    if is_note { &mut notes } else { &mut problems }.push(finding);
                }
            }
            if first {
                self.save(&playtest, &problems, &keeper.outputs)?;
                overlay = self.overlay.then(|| Overlay::of(&playtest, 0));
                if let Some(page) = &mut keeper.page {
                    page.add_level(&playtest, &[&problems[..], &notes].concat());
                }
            }
            routes.push(Searched::of(&playtest));
        }
        let failed = routes.iter().find(|route| route.ticks.is_none());
        Ok(Checked {
            path: path.display().to_string(),
            problems,
            notes,
            route: failed.unwrap_or(&routes[0]).clone(),
            routes,
            summary: String::new(),
            overlay,
        })
    }

    /// Prints a finding, unless it is to be part of the JSON.
    fn tell(&self, problem: &Problem) {
        if !self.json {
            say(problem);
        }
    }

    fn save(
        &self,
        playtest: &Playtest,
        problems: &[Problem],
        outputs: &Outputs,
    ) -> anyhow::Result<()> {
        outputs.write(OutputKind::Drawing, |out| {
            out.write_all(playtest.picture(problems).as_bytes())
        })?;
        if let Some(witness) = self.witness.as_ref().and_then(|_| playtest.route()) {
            outputs.write(OutputKind::Recording, |out| write!(out, "{witness}"))?;
        } else if let Some(file) = &self.witness {
            let file = file.display();
            say(format_args!(
                "warning: {file}: not written, since there is no route"
            ));
        }
        Ok(())
    }
}

/// The lints of a map that is checked by itself. They read only the start of each picture, so a
/// build that has the decoders tries those too.
fn lint_alone(game: &Game) -> Vec<Problem> {
    let problems = lint(game);
    #[cfg(feature = "window")]
    if !problems
        .iter()
        .any(|it| it.code == crate::check::lint::BAD_PICTURE)
    {
        let severity = Severity::Warning;
        return [
            problems,
            crate::app::broken_pictures(&[game.level()], severity),
        ]
        .concat();
    }
    problems
}
