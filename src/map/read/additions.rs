//! Sorts one placed tile or object into terrain, things and a picture, by the vocabulary's rules.

use std::sync::Arc;

use tiled::ObjectShape;

use super::address::Address;
use super::raw_shape::{RawShape, Transform};
use super::tags::{Scope, Tags};
use super::tile::TileRef;
use super::{MapReader, Site};
use crate::geometry::{Point, Rect};
use crate::map::error::Result;
use crate::map::normalise::ClassUsage;
use crate::map::{Body, Frame, Material, Property, Role, Shape, Spot, Sprite, Thing};
use crate::sorting;

/// What one tile or object adds to the level.
#[derive(Default)]
pub(super) struct Additions {
    /// The role of the whole, if anything gives it one.
    pub role: Option<Role>,
    pub terrain: Vec<Shape>,
    pub things: Vec<Draft>,
    /// Where the soles start, if it is a spawn.
    pub spawn: Option<Point>,
    /// Its picture, unless a thing took that.
    pub sprite: Option<Sprite>,
}

/// A thing, with what links it to others once they have all been read.
#[derive(Clone)]
pub(super) struct Draft {
    pub thing: Thing,
    /// The id of the line that it follows, which is to be taken out of the level.
    pub line: Option<u32>,
    /// What a `target` calls a cell, which has no name in Tiled.
    pub cell_name: Option<Arc<str>>,
    /// What a switch turns on.
    pub target: Option<Property>,
    /// What a maker copies.
    pub makes: Option<Property>,
}

impl Draft {
    fn extend(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        for shape in shapes {
            self.thing.bounds = self.thing.bounds.union(shape.bounds());
            self.thing.shapes.push(shape);
        }
    }
}

impl Additions {
    fn thing(&mut self, role: Role) -> Option<&mut Draft> {
        self.things.iter_mut().find(|it| it.thing.role == role)
    }
}

/// The role of the shapes that block, on something of this role. A platform may be `one_way`.
pub(super) fn blocking_role(role: Role, scope: &Scope) -> Role {
    match role.parts().is_platform() && scope.is_one_way() {
        true => Role::OneWay,
        false => role,
    }
}

/// The name and the id by which a `target` or a `makes` can refer to an object or a cell.
fn name_and_id<'a>(scope: &Scope<'a>, site: &Site<'a>) -> (&'a str, u32) {
    match site.spot {
        Some(Spot::Cell(..)) => (
            scope
                .property("name")
                .and_then(Property::as_str)
                .unwrap_or(site.layer),
            0,
        ),
        Some(Spot::Object(id)) => (&*scope.tags.name, id),
        _ => (&*scope.tags.name, 0),
    }
}

impl MapReader<'_> {
    /// The parts of a tile, which `transform` takes from its own pixels to where it lies.
    /// `object` holds a tile object's own tags, and nothing for a cell.
    pub(super) fn tile_additions(
        &mut self,
        tile: TileRef,
        transform: Transform,
        object: &Tags,
        layer: &Scope,
        site: &Site,
    ) -> Result<Additions> {
        let data = tile.data();
        let mut tags = self.tile_tags(tile, object, site);
        let tile_site = site.of_tile(tile);
        self.note_words(&tags, object.role.or(layer.role()), &tile_site);
        let is_singled_out = layer.tags.exact_word.is_some() && layer.role() != Some(Role::Solid);
        if tags.role == Some(Role::Solid) || (tags.role == Some(Role::Decor) && is_singled_out) {
            tags.role = layer.role().or(tags.role);
        }
        let scope = layer.with(&tags);
        let scope = scope.with(object);
        let quad = transform.corners(tile.size());
        let role = match (scope.role(), tags.role) {
            // A mover made of a coin's tile is a coin that moves.
            (Some(Role::Mover), Some(own)) if own.is_thing() && !own.parts().is_free() => Some(own),
            (role, _) => role,
        };
        let mut additions = Additions {
            role: role.map(|role| site.allowed(role)),
            sprite: self.sprite(tile, quad, &tile_site),
            ..Additions::default()
        };
        let whole = additions.role.unwrap_or(Role::Solid);
        // The role of a shape that has none of its own. A platform keeps its tile's.
        let usual = match tags.role {
            Some(own @ (Role::OneWay | Role::Ladder | Role::Hazard))
                if whole.parts().is_platform() =>
            {
                own
            }
            _ => blocking_role(whole, &scope),
        };

        let collision = data.as_ref().and_then(|data| data.collision.as_ref());
        let drawn = collision.map_or(&[][..], |group| group.object_data());
        let mut shapeless = true;
        for shape in drawn
            .iter()
            .filter(|shape| !matches!(shape.shape, ObjectShape::Text { .. }))
        {
            let tags = self.vocabulary.tags(
                ClassUsage::Object,
                &shape.user_type,
                &shape.name,
                &shape.properties,
            );
            self.note_words(&tags, tags.role.or(additions.role), &tile_site);
            let Some(raw_shape) = RawShape::of(shape, transform, self.tolerance()) else {
                if tags.role == Some(Role::Spawn) {
                    additions.spawn = Some(transform.apply(Transform::of(shape).shift.into()));
                }
                continue;
            };
            shapeless = false;
            let role = match scope.with(&tags).role_of(&tags) {
                Some(Role::Solid) if whole.parts().has_body() => blocking_role(whole, &scope),
                own => own.unwrap_or(usual),
            };
            self.add(
                &mut additions,
                site.allowed(role),
                raw_shape.closed(),
                &scope.with(&tags),
                site,
            )?;
        }
        if whole.parts().is_free() && additions.thing(whole).is_none() {
            // A free body needs something to rest on, so its one-way shapes turn solid.
            let solid = additions
                .terrain
                .extract_if(.., |it| it.role == Role::OneWay);
            let solid: Vec<_> = solid.map(|it| Shape { role: whole, ..it }).collect();
            if !solid.is_empty() {
                let draft = self.draft(Thing::new(whole, solid), &scope, site)?;
                additions.things.push(draft);
            }
        }
        if let Some(role) = additions.role {
            let is_made = additions.thing(role).is_some()
                || (role.parts().is_platform() && !additions.terrain.is_empty());
            if shapeless || (role.is_thing() && !is_made) || role == Role::Spawn {
                self.add(
                    &mut additions,
                    usual,
                    RawShape::rectangle(quad),
                    &scope,
                    site,
                )?;
            }
        }
        self.assemble(&mut additions, &RawShape::rectangle(quad), &scope, site)?;
        if site.is_cell() && !additions.things.is_empty() {
            let name = self.property(&scope, "name").and_then(Property::as_str);
            let name = Arc::<str>::from(name.unwrap_or(site.layer));
            for draft in &mut additions.things {
                draft.cell_name = Some(name.clone());
            }
        }
        for draft in &mut additions.things {
            draft.thing.properties = tags.properties.clone().into();
        }
        Ok(additions)
    }

    /// A tile's tags. As in Tiled, a tile object takes defaults from one class: its own, or else
    /// its tile's, used as an object's.
    pub(super) fn tile_tags(&self, tile: TileRef, object: &Tags, site: &Site) -> Tags {
        let usage = match site.is_cell() {
            true => Some(ClassUsage::Tile),
            false => object.class.is_empty().then_some(ClassUsage::Object),
        };
        let tags = |data: tiled::Tile| {
            let none = tiled::Properties::new();
            (self.vocabulary).tags_over(usage, &data.user_type, "", &data.properties, &none)
        };
        let mut tags = tile.data().map(tags).unwrap_or_default();
        self.vocabulary.name_tile(&mut tags, || tile.word());
        tags
    }

    /// Adds one shape with one role. Shapes that have the same thing's role all join one thing.
    pub(super) fn add(
        &mut self,
        additions: &mut Additions,
        role: Role,
        raw_shape: RawShape,
        scope: &Scope,
        site: &Site,
    ) -> Result<()> {
        let is_surface =
            matches!(role, Role::Solid | Role::OneWay | Role::Ladder) || role.parts().is_solid();
        let material = match is_surface {
            true => self.material(scope, site)?,
            false if role == Role::Hazard => Material {
                damage: self.count(scope, "damage", site).unwrap_or(0),
                ..Material::default()
            },
            false => Material::default(),
        };
        let shape = Shape {
            material,
            ..raw_shape.shape(role)
        };
        if role == Role::Spawn {
            additions.spawn = Some(shape.bounds().foot());
        } else if role.is_terrain() {
            additions.terrain.push(shape);
        } else if let Some(draft) = additions.thing(role) {
            draft.extend([shape]);
        } else if role.is_thing() {
            let draft = self.draft(Thing::new(role, vec![shape]), scope, site)?;
            additions.things.push(draft);
        }
        Ok(())
    }

    /// Finishes a tile or object once all its shapes have been added. If it can move, vanish or
    /// make copies, it becomes a thing, which takes over its terrain shapes and its picture.
    pub(super) fn assemble(
        &mut self,
        additions: &mut Additions,
        outline: &RawShape,
        scope: &Scope,
        site: &Site,
    ) -> Result<()> {
        let of_shapes = additions.terrain.iter().map(|shape| shape.role).min();
        let role = additions.role.or(of_shapes).unwrap_or(Role::Decor);
        if additions.thing(role).is_none()
            && !role.is_marker()
            && (role.parts().is_solid() || self.stands_apart(role, scope, site))
        {
            let mut shapes = std::mem::take(&mut additions.terrain);
            sorting::sort_by_key(&mut shapes, |shape| shape.role != role);
            if shapes.is_empty() {
                shapes.push(outline.clone().shape(Role::Decor));
            }
            let draft = self.draft(Thing::new(role, shapes), scope, site)?;
            additions.things.push(draft);
        }
        let (name, id) = name_and_id(scope, site);
        let is_target = || Address::of(name, id).any(|it| self.wanted.targets.contains(&it));
        for draft in &mut additions.things {
            if draft.thing.parts.body == Body::Merged && is_target() {
                draft.thing.parts.body = Body::Solid;
            }
            if let (Some(spin), Some(bounds)) = (&mut draft.thing.spin, outline.bounds()) {
                spin.about = bounds.centre();
            }
            if draft.thing.role == role {
                draft.thing.sprite = additions.sprite.take();
                if role.parts().has_body() || draft.thing.is_driven() {
                    draft.extend(additions.terrain.drain(..));
                }
            }
        }
        Ok(())
    }

    /// Whether terrain or decor must be a thing: it moves, it makes something, or a link names it.
    fn stands_apart(&mut self, role: Role, scope: &Scope, site: &Site) -> bool {
        let (name, id) = name_and_id(scope, site);
        if role.is_terrain() && !site.inert {
            let is_main =
                site.is_cell() && *self.main_ground.get_or_insert(site.index) == site.index;
            self.offer(name, is_main && name == site.layer);
        }
        let mut addresses = Address::of(name, id);
        let is_apart = self.is_driven(role, scope, site)
            || (!site.inert && scope.property("makes").is_some())
            || addresses.any(|it| self.wanted.holds(&it, role, !site.is_cell()));
        if !is_apart && (role.is_terrain() || !site.is_cell()) {
            self.not_things.extend(Address::of(name, id));
        }
        is_apart
    }

    fn sprite(&mut self, tile: TileRef, quad: [Point; 4], site: &Site) -> Option<Sprite> {
        let mut frame = |id, milliseconds| {
            let (image, source): (_, Rect) = TileRef { id, ..tile }.cut()?;
            Some(Frame {
                picture: self.picture(&image)?,
                source,
                milliseconds,
            })
        };
        let animation = tile
            .data()
            .and_then(|data| data.animation.clone())
            .unwrap_or_default();
        let mut frames: Arc<[_]> = animation
            .iter()
            .filter_map(|step| frame(step.tile_id, step.duration))
            .collect();
        if frames.is_empty() {
            frames = frame(tile.id, 0).into_iter().collect();
        }
        if frames.is_empty() {
            let what = format!("tileset {:?} has no picture for this tile", tile.set.name);
            self.notice(
                "unknown_tile",
                site,
                &what,
                "erase it, or restore the tile to its tileset",
            );
            return None;
        }
        Some(Sprite { frames, quad })
    }
}
