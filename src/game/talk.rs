//! Talk: `up` beside someone starts their text, and each press turns a page.

use super::{Event, Game, Input, Talk, cues};
use crate::map::{Act, Cue};
use crate::physics::Entity;

/// A text's paragraphs, which blank lines part.
fn pages(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let paragraphs = lines
        .split(|line| line.is_empty())
        .filter(|it| !it.is_empty());
    paragraphs.map(|it| it.join("\n")).collect()
}

impl Game {
    /// What is being said. The player stands still and takes no hit until it ends.
    pub fn talk(&self) -> Option<Talk> {
        let (entity, page) = self.talk?;
        let mut pages = pages(&self.state().original(entity)?.text);
        Some(Talk {
            entity,
            thing: self.state().thing(entity)?,
            page,
            pages: pages.len(),
            text: std::mem::take(pages.get_mut(page)?),
        })
    }

    /// The `npc` that would start talking if the player pressed `up`.
    pub fn listener(&self) -> Option<Entity> {
        let state = self.state();
        let mut touched = cues::touched(state, Cue::Touch, self.body()).into_iter();
        touched.find(|&it| state.parts(it).act == Act::Talk && self.talk.is_none())
    }

    /// Starts a talk or turns its page, and gives the buttons that are left for the player's body.
    pub(super) fn converse(&mut self, input: Input) -> Input {
        let before = std::mem::replace(&mut self.held, input);
        let turners = |it: Input| [it.up, it.jump, it.action, it.attack];
        let is_pressed = turners(input)
            .into_iter()
            .zip(turners(before))
            .any(|(now, was)| now && !was);
        let next = match self.talk {
            Some((entity, page)) => is_pressed.then_some((entity, page + 1)),
            None if input.up && !before.up => self.listener().map(|it| (it, 0)),
            None => None,
        };
        let was_talking = self.talk.is_some();
        self.talk = next
            .or(self.talk)
            .filter(|it| self.state().is_present(it.0));
        match next {
            Some((entity, _)) if self.talk().is_some() => {
                self.tell_of(entity, |thing| Event::Spoke { thing })
            }
            Some((entity, _)) => {
                self.talk = None;
                self.tell_of(entity, |thing| Event::Talked { thing });
                self.flip(entity, true, true);
            }
            None => {}
        }
        // The press that ends a talk does nothing else for as long as it is held.
        let spent = if was_talking { input } else { self.spent };
        self.spent = Input {
            jump: spent.jump && input.jump,
            action: spent.action && input.action,
            attack: spent.attack && input.attack,
            ..Input::default()
        };
        match self.talk {
            Some(_) => Input::default(),
            None => Input {
                jump: input.jump && !self.spent.jump,
                action: input.action && !self.spent.action,
                attack: input.attack && !self.spent.attack,
                ..input
            },
        }
    }
}
