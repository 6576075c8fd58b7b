//! `surefoot compare`: which backend to choose, in general, for a game or for a map.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;

use super::meter::Meter;
use super::options::{GameFlags, Inputs};
use super::outputs::{OutputKind, Outputs};
use super::say;
use super::subject::Subject;
use crate::bundle;
use crate::check::{Search, shell_word};
use crate::compare::{Answer, Costs, Report, Run, Scorecard, SearchedLevel};
use crate::game::{Backend, Game, Replay, ReplayHeader};
use crate::project::{MANIFEST, Project};
use crate::tuning::Tuning;

/// The longest run that is compared, in ticks: a little over four hours. All of it is kept in memory.
const MOST_TICKS: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot compare
  surefoot compare my-game --costs
  surefoot compare level.tmx --html report.html
  surefoot compare level.tmx --inputs moves.txt
  surefoot compare --preset precise --set flat_sole=false

To watch a scene: surefoot play --scene crest")]
#[command(mut_arg("physics", |arg| arg.hide(true)))]
pub(super) struct Compare {
    /// A game's folder or zip, or a Tiled map, to answer for
    #[arg(value_name = "GAME|MAP")]
    map: Option<PathBuf>,
    /// What to play on the map, in place of the route that is found: lines of a tick count and the
    /// buttons held, or a recording; - is standard input
    #[arg(long, value_name = "FILE", requires = "map")]
    inputs: Option<PathBuf>,
    /// How many ticks each search may play; 0 skips it [default: by the map's size, from 600000]
    #[arg(long, value_name = "TICKS", requires = "map")]
    budget: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also time each backend's tick and loading, which vary from run to run
    #[arg(long)]
    costs: bool,
    /// Also write a page with animations and plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

impl Compare {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        ensure!(
            self.game.physics.is_none(),
            "compare always plays all three physics\n  help: leave out --physics"
        );
        self.game.physics = Some(Backend::Engine);
        let outputs = Outputs::check(
            &[("--html", &self.html, OutputKind::Page)],
            [&self.map, &self.inputs, &self.game.tuning.tuning]
                .into_iter()
                .flatten(),
        )?;
        let mut report = match &self.map {
            Some(path) if self.inputs.is_none() && Project::is_named_by(path) => {
                self.for_game(&Project::open(path)?, &outputs)?
            }
            Some(map) => self.for_map(map, &outputs)?,
            None => self.in_general()?,
        };
        if self.inputs.is_none() {
            report.scorecard = Some(Scorecard::measure(report.tuning));
        }
        if self.html.is_some() {
            let page = report.page();
            outputs.write(OutputKind::Page, |out| out.write_all(page.as_bytes()))?;
        }
        // Timings differ from run to run, so they are printed only when they are asked for.
        report.costs.take_if(|_| !self.costs);
        match self.json {
            true => writeln!(io::stdout(), "{}", report.json())?,
            false => write!(io::stdout(), "{}", report.text())?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn in_general(&self) -> anyhow::Result<Report> {
        if Path::new(MANIFEST).is_file() {
            say(format_args!(
                "note: {MANIFEST} is not in use\n  help: `surefoot compare .` answers for this game"
            ));
        }
        let flags = &self.game.tuning;
        let tuning = flags.over(flags.preset_or(Tuning::default())?)?;
        Ok(Report {
            costs: self.costs_of(&bundle::demo(), tuning)?,
            tuning,
            ..Report::default()
        })
    }

    fn for_game(&self, project: &Project, outputs: &Outputs) -> anyhow::Result<Report> {
        let (flags, whole) = (&self.game.tuning, Subject::whole(project));
        let tuning_of = |subject: &Subject| flags.over(subject.tuning(flags.preset()?)?);
        flags.notes(&whole).for_each(say);
        let (tuning, mut levels) = (tuning_of(&whole)?, Vec::new());
        for level in project.levels() {
            let subject = Subject::of(project, level);
            let level = (self.game.map).load(&subject, &ReplayHeader::default(), outputs)?;
            let start = Game::new(level.into(), tuning_of(&subject)?, Backend::Engine);
            levels.push(self.search(&start, None, outputs)?);
            if let Some(own) = subject.tuning_files().get(whole.tuning_files().len()) {
                say(format_args!(
                    "note: {} has a tuning of its own, which the scenes do not use\n  help: add --tuning {}",
                    subject.map.display(),
                    shell_word(&own.to_string_lossy())
                ));
            }
        }
        Ok(Report {
            answer: Answer::new(project.title(), levels),
            costs: self.costs_of(project, tuning)?,
            tuning,
            ..Report::default()
        })
    }

    fn for_map(&self, map: &Path, outputs: &Outputs) -> anyhow::Result<Report> {
        let inputs = (self.inputs.as_deref()).map_or(Ok(Inputs::default()), Inputs::read)?;
        ensure!(
            inputs.replay.ticks() <= MOST_TICKS,
            "{}: the run is over compare's limit of {MOST_TICKS} ticks\n  help: shorten it",
            self.inputs.as_deref().unwrap_or(map).display()
        );
        let subject = Subject::find(map)?;
        let (start, input) = self.game.start(&subject, &inputs, outputs)?;
        let play =
            |input: &Replay| Run::new(input, self.inputs.is_none(), |it| start.restarted_on(it));
        let given = self.inputs.as_ref().map(|_| play(&input));
        let is_proof = given.as_ref().is_some_and(|it| it.is_buttons_alone);
        let level = self.search(&start, is_proof.then_some(&input), outputs)?;
        let (options, tuning) = (
            self.game.map.options(&subject, &input.header)?,
            *start.tuning(),
        );
        let costs = self
            .is_timed()
            .then(|| Costs::measure(&[map], &options, tuning));
        let title = map.file_name().unwrap_or_default().to_string_lossy();
        Ok(Report {
            run: given.or_else(|| level.route.as_ref().map(play)),
            answer: Answer::new(&title, vec![level]),
            costs: costs.transpose()?,
            scorecard: None,
            tuning,
        })
    }

    fn search(
        &self,
        start: &Game,
        given: Option<&Replay>,
        outputs: &Outputs,
    ) -> anyhow::Result<SearchedLevel> {
        let mut rooms = start.level().other_rooms();
        rooms.try_for_each(|room| outputs.keep_off(&room.files()))?;
        let search = Search {
            budget: self.budget,
            ..Search::quick()
        };
        let name = start
            .level()
            .entry()
            .file_name()
            .unwrap_or_default()
            .display();
        Ok(SearchedLevel::new(start, given, |game| {
            let (meter, sought) = (
                Meter::new(),
                format!("a route through {name} on the {}", game.backend()),
            );
            search.run_with(game, &|_, share| meter.show(&sought, share))
        }))
    }

    /// The page of the scenes always has the costs.
    fn is_timed(&self) -> bool {
        self.costs || (self.html.is_some() && self.inputs.is_none())
    }

    fn costs_of(&self, game: &Project, tuning: Tuning) -> anyhow::Result<Option<Costs>> {
        let options = (self.game.map).options(&Subject::whole(game), &ReplayHeader::default())?;
        let maps = Vec::from_iter(game.levels().iter().map(|it| it.map.path.as_path()));
        let is_timed = self.is_timed() && !maps.is_empty();
        is_timed
            .then(|| Costs::measure(&maps, &options, tuning))
            .transpose()
    }
}
