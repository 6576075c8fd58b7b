//! Reads the properties that surfaces and things take, and keeps each within its range.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::additions::Draft;
use super::tags::Scope;
use super::{MapReader, Site};
use crate::map::error::{MapError, Result};
use crate::map::{
    Act, Body, Habits, Maker, Material, Moves, Property, Rig, Role, Spin, Thing, limits,
};
use crate::tuning::Tuning;

/// The speed along a path when there is no `speed`, in pixels of the tuning a second: two tiles.
const DEFAULT_SPEED: f64 = 128.0;

/// The same for an enemy.
const ENEMY_SPEED: f64 = 96.0;

/// What other engines' maps call `flies`.
const FLYING: [&str; 4] = ["fly", "flying", "can_fly", "is_flying"];

/// The least and the greatest `density`. A solver cannot hold up a load much heavier than its support.
const DENSITIES: [f64; 2] = [0.01, 100.0];

fn either_way(most: f64) -> RangeInclusive<f64> {
    -most..=most
}

fn help_for(range: &RangeInclusive<f64>) -> String {
    format!("make it a float from {} to {}", range.start(), range.end())
}

impl MapReader<'_> {
    /// The innermost property of this name. Marks the name as used, for the `idle_property` note.
    pub(super) fn property<'a>(
        &mut self,
        scope: &Scope<'a>,
        key: &'static str,
    ) -> Option<&'a Property> {
        let found = scope.property(key)?;
        self.read_properties.insert(key);
        Some(found)
    }

    pub(super) fn material(&mut self, scope: &Scope, site: &Site) -> Result<Material> {
        let (rock, scale) = (Material::default(), self.level.scale());
        let friction = self.number(scope, "friction", 0.0..=limits::FRICTION, site)?;
        let bounce = self.number(scope, "bounce", 0.0..=limits::BOUNCE, site)?;
        let speeds = either_way(limits::GROUND_SPEED * scale);
        let conveyor = self.nonzero(scope, "conveyor", speeds, site);
        Ok(Material {
            friction: friction.unwrap_or(rock.friction),
            bounce: bounce.unwrap_or(rock.bounce),
            conveyor: conveyor.map_or(rock.conveyor, |speed| speed / scale),
            ..rock
        })
    }

    /// Gives a thing the properties that its parts read, and its path and spin.
    pub(super) fn draft(&mut self, mut thing: Thing, scope: &Scope, site: &Site) -> Result<Draft> {
        let scale = self.level.scale();
        let line = self.drive(&mut thing, scope, site)?;
        let parts = &mut thing.parts;
        if let Body::Wind(push) = &mut parts.body {
            let range = either_way(limits::PUSH * scale);
            let set = ["push_x", "push_y"].map(|it| self.nonzero(scope, it, range.clone(), site));
            *push = set.map(Option::unwrap_or_default).into();
        }
        match &mut parts.moves {
            Moves::Walks { speed } if thing.track.is_none() => {
                *speed = self.lenient(scope, "speed", 0.0..=limits::GROUND_SPEED * scale, site);
                let is_on =
                    |key| self.property(scope, key).and_then(Property::as_bool) == Some(true);
                parts.habits = Habits {
                    flies: FLYING.into_iter().any(is_on) | self.flag(scope, "flies", site),
                    chases: self.nonzero(scope, "chases", 0.0..=limits::REACH * scale, site),
                    hops: self.nonzero(scope, "hops", 0.0..=limits::TIME, site),
                };
            }
            Moves::Free { rig, density } => {
                if let Rig::Swing { length, angle } = rig {
                    let set = self.number(scope, "length", 0.0..=limits::REACH * scale, site)?;
                    *length = set.filter(|&length| length > 0.0);
                    *angle = (self.number(scope, "angle", -180.0..=180.0, site)?).unwrap_or(0.0);
                }
                *density = self.density(scope, site)?;
            }
            _ => {}
        }
        match &mut parts.act {
            Act::Say | Act::Talk => {
                thing.text = match self.property(scope, "text") {
                    Some(Property::String(text)) => text.clone(),
                    other => other
                        .and_then(Property::as_number)
                        .map(|n| n.to_string())
                        .unwrap_or_default(),
                }
            }
            Act::Lead { on_touch } => {
                *on_touch = self.flag(scope, "on_touch", site);
                thing.to = self.property(scope, "to").cloned();
            }
            Act::Fight { spiky } => {
                *spiky |= self.flag(scope, "spiky", site);
                parts.damage = self.count(scope, "damage", site).unwrap_or(parts.damage);
            }
            Act::Give { heals, time } => {
                *heals = self.count(scope, "heals", site).unwrap_or(*heals);
                *time = self.nonzero(scope, "time", 0.0..=limits::TIME, site);
                thing.gives = self.settings(scope, site);
            }
            Act::Latch { time } | Act::GiveWay { time } => {
                *time = (self.nonzero(scope, "time", 0.0..=limits::TIME, site)).or(*time);
            }
            _ => {}
        }
        if parts.health > 0 {
            parts.health = self.count(scope, "health", site).unwrap_or(parts.health);
        }
        parts.is_required = parts.can_be_required() && self.flag(scope, "required", site);
        parts.needs = self.count(scope, "needs", site).unwrap_or(parts.needs);
        let makes = self
            .property(scope, "makes")
            .filter(|_| !site.inert)
            .cloned();
        thing.maker = makes.is_some().then(|| self.maker(scope, site));
        let target = match parts.reads_target() {
            true => self.property(scope, "target").cloned(),
            false => None,
        };
        Ok(Draft {
            thing,
            line,
            cell_name: None,
            target,
            makes,
        })
    }

    fn maker(&mut self, scope: &Scope, site: &Site) -> Maker {
        let speeds = either_way(limits::SPEED * self.level.scale());
        let launch =
            ["launch_x", "launch_y"].map(|it| self.nonzero(scope, it, speeds.clone(), site));
        Maker {
            copies: 0,
            every: self.nonzero(scope, "every", 0.0..=limits::TIME, site),
            launch: launch.map(Option::unwrap_or_default).into(),
            is_aimed: self.flag(scope, "aimed", site),
        }
    }

    /// What a pickup `gives`, if that is tuning.
    fn settings(&mut self, scope: &Scope, site: &Site) -> Option<Arc<str>> {
        let text = self.property(scope, "gives")?.as_str().unwrap_or("?");
        let Err(error) = Tuning::default().assign_all(text) else {
            return Some(text.into());
        };
        let error = error.to_string();
        let (cause, help) = error
            .split_once("\n  help: ")
            .unwrap_or((&error, "write it like air_jumps=1"));
        self.notice(
            "bad_property",
            site,
            &format!("gives is ignored: {cause}"),
            help,
        );
        None
    }

    /// A lenient whole number, for which 0 means unset.
    pub(super) fn count(&mut self, scope: &Scope, key: &'static str, site: &Site) -> Option<u32> {
        (self.nonzero(scope, key, 0.0..=limits::COUNT, site)).map(|it| it.ceil() as u32)
    }

    /// Whether terrain or decor has a path or a spin, and so is a thing.
    pub(super) fn is_driven(&mut self, role: Role, scope: &Scope, site: &Site) -> bool {
        self.line(role, scope, site).is_some() || self.spin(scope, site).is_some()
    }

    fn spin(&mut self, scope: &Scope, site: &Site) -> Option<f64> {
        self.nonzero(scope, "spin", either_way(limits::SPIN), site)
    }

    /// Gives a thing its track and its spin, and returns the id of the track's line.
    fn drive(&mut self, thing: &mut Thing, scope: &Scope, site: &Site) -> Result<Option<u32>> {
        let about = thing.bounds.centre();
        thing.spin = self.spin(scope, site).map(|rate| Spin { about, rate });
        let Some(line) = self.line(thing.role, scope, site) else {
            return Ok(None);
        };
        let scale = self.level.scale();
        let speeds = 0.0..=limits::SPEED * scale;
        let (speed, usual) = match thing.role {
            Role::Mover => (self.number(scope, "speed", speeds, site)?, DEFAULT_SPEED),
            _ if thing.parts.walks() => (self.lenient(scope, "speed", speeds, site), ENEMY_SPEED),
            _ => (self.lenient(scope, "speed", speeds, site), DEFAULT_SPEED),
        };
        thing.track = self.paths.track(line, speed.unwrap_or(usual * scale));
        Ok(Some(line))
    }

    /// Other engines have a `density` too, in other units, so one out of range is only a warning.
    fn density(&mut self, scope: &Scope, site: &Site) -> Result<f64> {
        let given = self.number(scope, "density", f64::MIN..=f64::MAX, site)?;
        // Tiled gives 0 to a float that was added and not filled in.
        let given = given.filter(|density| *density != 0.0).unwrap_or(1.0);
        let density = given.clamp(DENSITIES[0], DENSITIES[1]);
        if density != given {
            let what = format!("density is {given}, which is out of range and counts as {density}");
            let help = help_for(&(DENSITIES[0]..=DENSITIES[1]));
            self.notice("bad_property", site, &what, &help);
        }
        Ok(density)
    }

    fn flag(&mut self, scope: &Scope, key: &'static str, site: &Site) -> bool {
        let value = self.property(scope, key).map(Property::as_bool);
        if value == Some(None) {
            let what = format!("{key} is neither true nor false, and is ignored");
            self.notice("bad_property", site, &what, "make it a bool");
        }
        value == Some(Some(true))
    }

    /// The nearest numeric property of this name. One out of range is an error.
    pub(super) fn number(
        &mut self,
        scope: &Scope,
        key: &'static str,
        range: RangeInclusive<f64>,
        site: &Site,
    ) -> Result<Option<f64>> {
        match self.any_number(scope, key, &range, site) {
            Some(number) if !range.contains(&number) => Err(site.refuse(MapError::new(
                format_args!("{key} is {number}, which is out of range"),
                help_for(&range),
            ))),
            number => Ok(number),
        }
    }

    /// Like `number`, but a value out of range is ignored with a warning, since other engines' maps
    /// may use the name with other units.
    fn lenient(
        &mut self,
        scope: &Scope,
        key: &'static str,
        range: RangeInclusive<f64>,
        site: &Site,
    ) -> Option<f64> {
        let number = self.any_number(scope, key, &range, site)?;
        if range.contains(&number) {
            return Some(number);
        }
        let what = format!("{key} is {number}, which is out of range and is ignored");
        self.notice("bad_property", site, &what, &help_for(&range));
        None
    }

    /// A lenient number for which 0 means unset, as Tiled leaves a float that is not filled in.
    fn nonzero(
        &mut self,
        scope: &Scope,
        key: &'static str,
        range: RangeInclusive<f64>,
        site: &Site,
    ) -> Option<f64> {
        self.lenient(scope, key, range, site)
            .filter(|number| *number != 0.0)
    }

    /// Another engine's map may use the name for something else, so a value that is no number is
    /// only a warning.
    fn any_number(
        &mut self,
        scope: &Scope,
        key: &'static str,
        range: &RangeInclusive<f64>,
        site: &Site,
    ) -> Option<f64> {
        let value = self.property(scope, key)?;
        if value.as_number().is_none() {
            let shown = value
                .as_str()
                .map(|text| format!(" is {text:?}, which"))
                .unwrap_or_default();
            let what = format!("{key}{shown} is not a number and is ignored");
            self.notice("bad_property", site, &what, &help_for(range));
        }
        value.as_number()
    }
}
