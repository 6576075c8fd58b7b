//! The playtest report of a map or a game.

mod animation;
mod chart;
mod graph;
mod room;

use std::path::Path;

use super::page;
use crate::check::{Artwork, Playtest, Problem, Severity, counted};
use crate::markup::Markup;
use crate::sorting;
use chart::Chart;

/// Near the top of every such page, and of no other.
pub(crate) const PLAYTEST_MARK: &str = "<div class=\"playtest\">";

/// The most findings that the page opens with. The rest are under their levels.
const FIRST: usize = 8;

/// The most rooms that are drawn, which keeps the page of a huge game small.
const MOST_ROOMS: usize = 200;

/// A finding as the top of the page lists it.
struct Entry {
    /// Its id, and its number in the pictures.
    number: usize,
    severity: Severity,
    code: &'static str,
    message: String,
}

#[derive(Default)]
pub(crate) struct PlaytestPage {
    title: String,
    entries: Vec<Entry>,
    /// Each level's name and verdict.
    verdicts: Vec<(String, String)>,
    chart: Chart,
    sections: Markup,
    artwork: Artwork,
    /// The art of each room so far, for its picture and its animations to refer to.
    backdrops: Markup,
    rooms: usize,
}

fn class_of(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "remark",
    }
}

/// A page is passed on, so it names a map without the folders of its author.
fn message_of(finding: &Problem) -> String {
    let folder = finding.room.parent().filter(|it| *it != Path::new(""));
    folder.map_or(finding.message.clone(), |it| {
        finding
            .message
            .replace(&it.join("").display().to_string(), "")
    })
}

impl PlaytestPage {
    pub fn new(title: String) -> Self {
        Self {
            title,
            ..Self::default()
        }
    }

    /// Adds findings that are of no level that was played.
    pub fn add_findings(&mut self, findings: &[Problem]) {
        findings.iter().for_each(|it| _ = self.finding(it, |_| {}));
    }

    pub fn add_level(&mut self, playtest: &Playtest, findings: &[Problem]) {
        let (rooms, first) = (&playtest.layout.rooms, self.rooms);
        let drawn = rooms.len().min(MOST_ROOMS - first);
        let backdrop = |room: usize| (room < drawn).then(|| format!("room{}", first + room));
        for (id, room) in (0..).map_while(backdrop).zip(rooms) {
            (self.backdrops).element("g", &[("id", &id), ("opacity", &0.8)], |svg| {
                self.artwork.draw(svg, room)
            });
        }
        self.rooms += drawn;

        let file = rooms[0]
            .entry()
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let name = rooms[0]
            .title
            .as_ref()
            .map_or(file.to_string(), |it| format!("{it} ({file})"));
        self.verdicts.push((name.clone(), playtest.to_string()));
        let number = self.verdicts.len();
        self.chart.add(playtest);
        self.sections.words(
            "h2",
            &[("id", &format!("level{number}"))],
            format_args!("{number}. {name}"),
        );
        self.sections.paragraph(playtest);
        let numbered = findings.iter().map(|finding| {
            (
                self.finding(finding, |html| {
                    animation::write(html, playtest, finding, backdrop)
                }),
                finding,
            )
        });
        let numbered = Vec::from_iter(numbered);
        graph::write(&mut self.sections, playtest);
        for (room, id) in (0..).map_while(backdrop).enumerate() {
            room::write(&mut self.sections, playtest, room, &id, &numbered);
        }
        if drawn < rooms.len() {
            self.sections.note(format_args!(
                "A page draws at most {MOST_ROOMS} rooms, so {} more are left out.",
                rooms.len() - drawn
            ));
        }
    }

    /// Writes a finding with whatever shows it, and gives its number.
    fn finding(&mut self, finding: &Problem, show: impl FnOnce(&mut Markup)) -> usize {
        let Problem { severity, code, .. } = *finding;
        let entry = Entry {
            number: self.entries.len() + 1,
            severity,
            code,
            message: message_of(finding),
        };
        self.sections.element(
            "details",
            &[("id", &format!("finding{}", entry.number))],
            |html| {
                html.element("summary", &[], |html| entry.write(html));
                html.paragraph(format_args!(
                    "Help: {}.",
                    finding.help.trim_end_matches('.')
                ));
                show(html);
            },
        );
        self.entries.push(entry);
        self.entries.len()
    }

    pub fn finish(mut self) -> String {
        self.entries.retain(|it| it.severity != Severity::Note);
        // Within a severity, what stops a player comes before what only shows.
        let urgency = ["locked_out", "dead_end", "skippable", "tight_stretch"];
        sorting::sort_by_key(&mut self.entries, |it| {
            (
                it.severity,
                urgency
                    .iter()
                    .position(|code| *code == it.code)
                    .unwrap_or(urgency.len()),
            )
        });
        page(&format!("Playtest of {}", self.title), |html| {
            html.verbatim(PLAYTEST_MARK);
            html.element("style", &[], |css| {
                css.verbatim(include_str!("playtest.css"))
            });
            self.opening(html);
            self.chart.write(html);
            html.append(self.sections);
            html.element(
                "svg",
                &[("class", &"store"), ("aria-hidden", &true)],
                |svg| {
                    svg.element("defs", &[], |svg| {
                        svg.append(self.backdrops);
                        svg.append(self.artwork.finish());
                    });
                },
            );
            html.close("div");
        })
    }

    fn opening(&self, html: &mut Markup) {
        html.words("h2", &[], "Mend first");
        match self.entries.len() {
            0 => html.paragraph("No error or warning was found."),
            _ => html.element("ol", &[("class", &"first")], |html| {
                for entry in self.entries.iter().take(FIRST) {
                    html.element("li", &[], |html| {
                        entry.write(html);
                        html.text(" ");
                        html.words(
                            "a",
                            &[("href", &format!("#finding{}", entry.number))],
                            "Show",
                        );
                    });
                }
            }),
        }
        if self.entries.len() > FIRST {
            html.note(format_args!(
                "The levels below have {} more.",
                counted(self.entries.len() - FIRST, "finding")
            ));
        }
        html.words("h2", &[], "Levels");
        html.element("ol", &[], |html| {
            for (number, (name, verdict)) in (1..).zip(&self.verdicts) {
                html.element("li", &[], |html| {
                    html.words("a", &[("href", &format!("#level{number}"))], name);
                    html.text(format_args!(": {verdict}"));
                });
            }
        });
    }
}

impl Entry {
    fn write(&self, html: &mut Markup) {
        html.words(
            "b",
            &[("class", &class_of(self.severity))],
            format_args!("{} {}", self.number, self.code),
        );
        html.text(&self.message);
    }
}
