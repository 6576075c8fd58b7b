//! The text of an input file or a recording.
//!
//! What a recording adds is on lines that start with `#@`, so it is an ordinary input file too.

use std::fmt;
use std::str::FromStr;

use super::command_text::{self, LINES};
use super::{Mark, Replay, ReplayEntry};
use crate::game::{Command, Input};
use crate::geometry::Point;
use crate::map::limits::PLAYER_SCALE;
use crate::names::choose;
use crate::tuning::Tuning;

const FORMAT: u32 = 1;

/// The longest run, in ticks: about 19 days.
const MOST_TICKS: u64 = 100_000_000;

/// Ticks to a `hash` line.
const HASH_PERIOD: usize = 60;

/// A line of an input file that cannot be used, with the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ReplayError {
    line: usize,
    message: String,
}

/// Reads `X,Y`.
pub(crate) fn parse_point(text: &str) -> Result<Point, String> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let point = text
        .split_once(',')
        .and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)));
    point.ok_or_else(|| "give two numbers with a comma between them, such as 96,640".to_owned())
}

pub(crate) fn parse_player_scale(text: &str) -> Result<f64, String> {
    let scale = text
        .trim()
        .parse()
        .ok()
        .filter(|it| PLAYER_SCALE.contains(it));
    let (least, most) = PLAYER_SCALE.into_inner();
    scale.ok_or_else(|| format!("give a number from {least} to {most}, with a point for decimals"))
}

#[derive(Default)]
struct ReplayParser {
    replay: Replay,
    /// The tuning as of this line.
    tuning: Tuning,
    ticks: u64,
    /// Whether the header is over.
    begun: bool,
}

impl ReplayParser {
    fn hold(&mut self, line: &str) -> Result<(), String> {
        let (count, buttons) = line
            .split_once([' ', '\t', ',', '\u{a0}'])
            .unwrap_or((line, ""));
        let is_number = count.bytes().all(|byte| byte.is_ascii_digit());
        if !is_number || count.is_empty() {
            let count: String = count.chars().take(40).collect();
            return Err(format!(
                "{count:?} is not a count of ticks\n  help: start the line with a whole number, as in \"45 right jump\""
            ));
        }
        let ticks = count.parse().unwrap_or(u64::MAX);
        self.ticks = self.ticks.saturating_add(ticks);
        if self.ticks > MOST_TICKS {
            return Err(format!(
                "the run is over the limit of {MOST_TICKS} ticks\n  help: shorten it"
            ));
        }
        let input = buttons
            .parse::<Input>()
            .map_err(|error| error.to_string())?;
        self.replay.hold(ticks, input);
        self.begun = true;
        Ok(())
    }

    fn directive(&mut self, line: &str) -> Result<(), Box<dyn std::error::Error>> {
        const WORDS: [&str; 14] = [
            "format",
            "map",
            "role",
            "spawn",
            "physics",
            "set",
            "begin",
            "retry",
            "reset",
            "harm",
            "push",
            "teleport",
            "hash",
            "player_scale",
        ];
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (header, rest) = (&mut self.replay.header, rest.trim());
        let pair = |text: &str| {
            let numbers = text.split('#').next().unwrap_or_default();
            parse_point(numbers)
                .map_err(|help| format!("{word} cannot be {numbers:?}\n  help: {help}"))
        };
        let words = [&WORDS[..], &LINES.map(|it| it.0)].concat();
        let index = choose("directive", word, &words)?;
        let command = match words[index] {
            word if index >= WORDS.len() => Some(command_text::parse(word, rest).ok_or_else(|| {
                let example = LINES[index - WORDS.len()].1;
                format!("this {word} line cannot be read\n  help: write it like \"#@ {word} {example}\"")
            })?),
            "format" if rest.parse() == Ok(FORMAT) => {
                header.is_recorded |= !self.begun;
                None
            }
            "format" => Err(format!(
                "format {rest:?} is not known\n  help: this is format {FORMAT}; use a newer Surefoot"
            ))?,
            "physics" if self.begun => Some(Command::Physics(rest.parse()?)),
            "retry" => Some(Command::Retry),
            "reset" => Some(Command::Reset),
            "harm" => {
                let state = rest.split('#').next().unwrap_or_default();
                Some(Command::Spare(choose("setting", state, &["on", "off"])? == 1))
            }
            "push" => Some(Command::Push(pair(rest)?.coords)),
            "teleport" => Some(Command::Teleport(pair(rest)?)),
            "set" => {
                (self.tuning).assign_all(rest.split('#').next().unwrap_or_default())?;
                if !self.begun {
                    header.tuning = self.tuning;
                }
                self.begun.then(|| Command::Tuning(Box::new(self.tuning)))
            }
            other => {
                match other {
                    "map" => header.map = rest.to_owned(),
                    "role" => header.roles.push(rest.to_owned()),
                    "player_scale" => {
                        let scale = parse_player_scale(rest);
                        let refuse = |help| format!("{word} cannot be {rest:?}\n  help: {help}");
                        header.player_scale = Some(scale.map_err(refuse)?);
                    }
                    "spawn" => header.spawn = Some(pair(rest)?),
                    "physics" => header.physics = rest.parse()?,
                    "begin" => self.begun = true,
                    _ => self.hash(rest).ok_or("this hash line is damaged or out of order\n  help: delete the \"#@ hash\" lines; the inputs play without them")?,
                }
                None
            }
        };
        self.replay
            .entries
            .extend(command.map(ReplayEntry::Command));
        Ok(())
    }

    /// `TICK HASH BYTES`, with a byte for each tick since the last such line.
    fn hash(&mut self, text: &str) -> Option<()> {
        let (marks, mut words) = (&mut self.replay.marks, text.split_whitespace());
        let tick: usize = words.next()?.parse().ok()?;
        let whole = u64::from_str_radix(words.next()?, 16).ok()?;
        for pair in words.next().unwrap_or_default().as_bytes().chunks(2) {
            marks.push(Mark::Byte(
                u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()?,
            ));
        }
        marks.push(Mark::Whole(whole));
        (marks.len() == tick).then_some(())
    }
}

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self, ReplayError> {
        Self::parse_over(text, Tuning::default())
    }
}

impl Replay {
    /// Reads inputs whose `set` lines change this tuning.
    pub(crate) fn parse_over(text: &str, tuning: Tuning) -> Result<Self, ReplayError> {
        let mut parser = ReplayParser::default();
        (parser.tuning, parser.replay.header.tuning) = (tuning, tuning);
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .flat_map(|line| line.split('\r'));
        for (line, text) in (1..).zip(lines) {
            let read = match text.trim().strip_prefix("#@") {
                Some(directive) => parser
                    .directive(directive.trim())
                    .map_err(|error| error.to_string()),
                None => match text.split('#').next().unwrap_or_default().trim() {
                    "" => Ok(()),
                    hold => parser.hold(hold),
                },
            };
            read.map_err(|message| ReplayError { line, message })?;
        }
        Ok(parser.replay)
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.header;
        let one_line = |text: &str| text.replace(['\n', '\r'], " ");
        writeln!(f, "#@ format {FORMAT}\n#@ map {}", one_line(&header.map))?;
        for role in &header.roles {
            writeln!(f, "#@ role {}", one_line(role))?;
        }
        if let Some(scale) = header.player_scale {
            writeln!(f, "#@ player_scale {scale:?}")?;
        }
        if let Some(spawn) = header.spawn {
            writeln!(f, "#@ spawn {:?},{:?}", spawn.x, spawn.y)?;
        }
        writeln!(f, "#@ physics {}", header.physics)?;
        // Every value is written, so that a change of defaults does not change the replay.
        let mut settings = header.tuning.settings();
        for line in settings.chunks(4) {
            writeln!(f, "#@ set {}", line.join(" "))?;
        }
        writeln!(f, "#@ begin")?;

        for entry in &self.entries {
            match entry {
                ReplayEntry::Hold { ticks, input } => {
                    writeln!(f, "{}", format!("{ticks} {input}").trim_end())?
                }
                ReplayEntry::Command(Command::Tuning(tuning)) => {
                    let before =
                        std::mem::replace(&mut settings, tuning.within_limits().settings());
                    let changed = settings.iter().filter(|setting| !before.contains(setting));
                    writeln!(
                        f,
                        "#@ set {}",
                        changed.cloned().collect::<Vec<_>>().join(" ")
                    )?;
                }
                ReplayEntry::Command(command) => {
                    writeln!(
                        f,
                        "#@ {}",
                        command_text::written(command).unwrap_or_default()
                    )?;
                }
            }
        }

        let (mut bytes, last) = (String::new(), self.marks.len());
        for (tick, mark) in (1..).zip(&self.marks) {
            match mark {
                Mark::Whole(hash) if tick % HASH_PERIOD == 0 || tick == last => {
                    writeln!(
                        f,
                        "#@ hash {tick} {hash:016x} {}",
                        std::mem::take(&mut bytes)
                    )?;
                }
                _ => bytes += &format!("{:02x}", mark.byte()),
            }
        }
        Ok(())
    }
}
