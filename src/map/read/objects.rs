//! Reads an object layer: shapes, things, tile objects, and the objects that have no role.

use tiled::{DrawOrder, ObjectShape};

use super::additions::{Additions, blocking_role};
use super::raw_shape::{self, RawShape, Transform};
use super::spawns::{Claim, has_mixed_classes};
use super::tags::{Scope, Tags};
use super::text::text;
use super::tile::TileRef;
use super::{Inherited, MapReader, Site};
use crate::geometry::{Point, Rect, Vector};
use crate::map::error::Result;
use crate::map::kind::{Kind, PLANK};
use crate::map::level::Landing;
use crate::map::limits::TUNED_TILE;
use crate::map::normalise::ClassUsage;
use crate::map::{Act, Form, Object, Property, Role, Shape, Spot, Text, TileObject, fold};
use crate::sorting;

/// One object, read but not yet added to the level.
struct ObjectDraft {
    /// Its own.
    tags: Tags,
    /// Its tile's, if it is a tile object.
    tile_tags: Tags,
    raw_shape: Option<RawShape>,
    additions: Additions,
}

impl ObjectDraft {
    /// Why it is a spawn, in a layer that does or does not mix classes.
    fn claim(&self, is_mixed: bool) -> Claim {
        let has_class = !self.tags.class.is_empty() || !self.tile_tags.class.is_empty();
        match self.tags.role.or(self.tile_tags.role) {
            Some(_) => Claim::Own,
            None if is_mixed && has_class => Claim::Overruled,
            None => Claim::Layer,
        }
    }

    /// The rectangle around it, and its shape unless it is a point or a text.
    fn outline(
        &self,
        object: &tiled::ObjectData,
        position: Point,
    ) -> (Option<Rect>, Option<Shape>) {
        let bounds = self.raw_shape.as_ref().and_then(RawShape::bounds);
        let is_text = matches!(object.shape, ObjectShape::Text { .. });
        let raw_shape = self.raw_shape.clone().filter(|_| !is_text);
        (
            bounds.or(Rect::around([position])),
            raw_shape.map(|it| it.shape(Role::Decor)),
        )
    }
}

impl MapReader<'_> {
    /// Gives the layer's tile objects, and adds its text objects to `texts`, both in drawing order.
    pub(super) fn object_layer(
        &mut self,
        objects: tiled::ObjectLayer,
        scope: &Scope,
        layer: &Inherited,
        texts: &mut Vec<Text>,
    ) -> Result<Vec<TileObject>> {
        let mut drawn = Vec::new();
        let is_mixed = scope.role() == Some(Role::Spawn) && has_mixed_classes(objects);
        for (object, rank) in objects.objects().zip(ranks(objects)) {
            let position = Point::from(layer.offset + raw_shape::vector(object.x, object.y));
            let site = layer.site(Spot::of_object(object.id(), position), position);
            let tile = object.get_tile().map(|tile| TileRef {
                set: tile.get_tileset(),
                id: tile.id(),
                flips: [tile.flip_h, tile.flip_v, tile.flip_d],
            });
            let mut reading = match tile {
                Some(tile) => self.tile_object(&object, tile, layer.offset, scope, &site)?,
                None => self.shape_object(&object, layer.offset, scope, &site)?,
            };
            if let Some(soles) = reading.additions.spawn {
                let claim = reading.claim(is_mixed);
                self.add_spawn(soles, claim, &site)?;
                reading
                    .additions
                    .role
                    .take_if(|_| claim == Claim::Overruled);
            }
            if self.keeps_sightings() {
                let tags = [&reading.tags, &reading.tile_tags];
                let outline = reading.outline(&object, position);
                self.sight(tags, tile, reading.additions.role, outline);
            }
            self.note_words(&reading.tags, reading.additions.role, &site);
            if reading.additions.role == Some(Role::CameraBounds) {
                self.add_camera_bounds(&reading, &site);
                continue;
            }
            // The player takes the place of the spawn's picture.
            let shown = object.visible && reading.additions.role != Some(Role::Spawn);
            let (sprite, opacity) = (
                reading.additions.sprite.take(),
                object.opacity.clamp(0.0, 1.0),
            );
            drawn.extend(sprite.filter(|_| shown).map(|sprite| TileObject {
                sprite,
                opacity,
                rank,
            }));
            if shown && reading.additions.things.is_empty() {
                texts.extend(text(&object, position, rank));
            }
            for draft in &mut reading.additions.things {
                draft.thing.rank = rank;
                draft.thing.opacity = if object.visible { opacity } else { 0.0 };
            }
            if layer.visible && object.visible && object.tile_data().is_none() {
                self.bare.extend(site.origin());
            }
            self.add_object(&object, reading, position, &site)?;
        }
        sorting::sort_by_key(&mut drawn, |it| it.rank);
        sorting::sort_by_key(texts, |it| it.rank);
        Ok(drawn)
    }

    /// Adds a `camera_bounds` rectangle. It does not widen the map, and no door can lead to it.
    fn add_camera_bounds(&mut self, reading: &ObjectDraft, site: &Site) {
        let bounds = reading.raw_shape.as_ref().and_then(RawShape::bounds);
        match bounds.filter(|it| it.size().min() > 0.0) {
            Some(bounds) => self.level.art.camera_bounds.push(bounds),
            None => self.notice(
                "empty_camera_bounds",
                site,
                "camera_bounds with no area do nothing",
                "draw a rectangle round what may be seen",
            ),
        }
    }

    fn tile_object(
        &mut self,
        object: &tiled::ObjectData,
        tile: TileRef,
        offset: Vector,
        layer: &Scope,
        site: &Site,
    ) -> Result<ObjectDraft> {
        let size = raw_shape::size(object)
            .zip_map(&tile.size(), |set, own| if set == 0.0 { own } else { set });
        let transform = Transform::shifted(offset)
            .after(Transform::of(object))
            .after(Transform::shifted(-tile.anchor().component_mul(&size)))
            .after(tile.fitted(size));
        let of_tile = tile
            .data()
            .map(|data| data.properties.clone())
            .unwrap_or_default();
        let tags = self.vocabulary.tags_over(
            Some(ClassUsage::Object),
            &object.user_type,
            &object.name,
            &object.properties,
            &of_tile,
        );
        Ok(ObjectDraft {
            additions: self.tile_additions(tile, transform, &tags, layer, site)?,
            raw_shape: Some(RawShape::rectangle(transform.corners(tile.size()))),
            tile_tags: self.tile_tags(tile, &tags, site),
            tags,
        })
    }

    fn shape_object(
        &mut self,
        object: &tiled::ObjectData,
        offset: Vector,
        layer: &Scope,
        site: &Site,
    ) -> Result<ObjectDraft> {
        let mut tags = self.vocabulary.tags(
            ClassUsage::Object,
            &object.user_type,
            &object.name,
            &object.properties,
        );
        let raw_shape = RawShape::of(object, Transform::shifted(offset), self.tolerance());
        let position = Point::from(offset + raw_shape::vector(object.x, object.y));
        let is_line = raw_shape
            .as_ref()
            .is_some_and(|raw_shape| raw_shape.form == Form::Line);
        // A text object does not inherit its layer's role, except a sign's or an npc's. Nor does a
        // line in a layer of movers or enemies, since that is a path.
        let mut unfit =
            is_line && (layer.role()).is_some_and(|it| it == Role::Mover || it.parts().walks());
        if let ObjectShape::Text { text, .. } = &object.shape {
            unfit = layer
                .role()
                .is_none_or(|it| !matches!(it.parts().act, Act::Say | Act::Talk));
            if tags.property("text").is_none() {
                tags.properties
                    .insert("text".into(), Property::String(text.clone()));
            }
        }
        let scope = layer.with(&tags);
        let role = scope
            .role()
            .filter(|_| scope.role_of(&tags).is_some() || !unfit);
        let mut additions = Additions {
            role: role.map(|role| site.allowed(role)),
            ..Additions::default()
        };
        let outline = match (additions.role, &raw_shape) {
            (Some(role), None) if role.is_thing() => Some(self.stand_in(role, position)),
            (None | Some(Role::Decor), None) if scope.property("makes").is_some() => {
                Some(self.stand_in(Role::Decor, position))
            }
            (Some(role), Some(line)) if role.parts().has_body() && is_line => {
                Some(self.plank_along(line))
            }
            (Some(role), Some(area))
                if role.parts().walks() && !self.is_driven(role, &scope, site) =>
            {
                Some(enemy_within(area))
            }
            _ => raw_shape.clone(),
        };
        if let Some(outline) = outline {
            if let Some(role) = additions.role {
                let role = blocking_role(role, &scope);
                self.add(&mut additions, role, outline.clone(), &scope, site)?;
            }
            if additions.role.is_some() || !unfit {
                self.assemble(&mut additions, &outline, &scope, site)?;
            }
        } else if additions.role == Some(Role::Spawn) {
            additions.spawn = Some(position);
        }
        Ok(ObjectDraft {
            tags,
            tile_tags: Tags::default(),
            raw_shape,
            additions,
        })
    }

    /// The side of a tile that suits the player, in map pixels.
    fn unit(&self) -> f64 {
        TUNED_TILE * self.level.scale()
    }

    /// The shape of a thing that was placed as a point. Most stand on it; the rest hang around it.
    fn stand_in(&self, role: Role, point: Point) -> RawShape {
        let Kind { size, anchor, .. } = *role.kind();
        let [width, height] = size.map(|side| side * self.unit());
        RawShape::rectangle(
            Rect::new(
                point.x - width / 2.0,
                point.y - height * anchor,
                width,
                height,
            )
            .corners(),
        )
    }

    /// A body needs an inside, so one drawn as a line becomes a plank from its first point to its last.
    fn plank_along(&self, line: &RawShape) -> RawShape {
        let (a, b) = (line.points[0], line.points[line.points.len() - 1]);
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        let Some(along) = (b - a).try_normalize(0.0) else {
            return line.clone().closed();
        };
        let down = Vector::new(-along.y, along.x) * PLANK * self.unit();
        RawShape::rectangle([a, b, b + down, a + down])
    }

    fn add_object(
        &mut self,
        object: &tiled::ObjectData,
        reading: ObjectDraft,
        position: Point,
        site: &Site,
    ) -> Result<()> {
        let ObjectDraft {
            tags,
            tile_tags,
            raw_shape,
            additions,
        } = reading;
        let bounds = raw_shape.as_ref().and_then(RawShape::bounds);
        let bounds = bounds.unwrap_or(Rect::new(position.x, position.y, 0.0, 0.0));
        self.cover(bounds, site)?;
        let carried = additions
            .things
            .iter()
            .flat_map(|draft| &draft.thing.shapes);
        let is_footing = (additions.terrain.iter().chain(carried)).any(|shape| {
            shape.role.parts().is_solid() || matches!(shape.role, Role::Solid | Role::OneWay)
        });
        let foothold = if is_footing {
            Point::new(bounds.centre().x, bounds.min.y)
        } else {
            bounds.foot()
        };
        self.level.landings.push(Landing {
            id: object.id(),
            name: fold(&object.name).into(),
            foot: bounds.foot(),
            foothold,
        });
        for shape in additions.terrain {
            self.cover_played(shape.bounds(), true, site)?;
            self.level.loose.push(shape);
            self.level.remarks.loose_origins.extend(site.origin());
        }
        let mut properties = tile_tags.properties;
        properties.extend(tags.properties);
        let own_role = tags.role.or(tile_tags.role);
        let has_no_role =
            own_role.is_none() && additions.role.is_none_or(|role| role == Role::Decor);
        for mut draft in additions.things {
            // An object with no role is left for the program to use, so its path stays in the level
            // too.
            draft
                .line
                .take_if(|_| has_no_role && draft.thing.role != Role::Mover);
            draft.thing.id = object.id();
            draft.thing.properties = properties.clone().into();
            draft.thing.name.clone_from(&object.name);
            draft.thing.sprite.take_if(|_| !object.visible);
            let original = self.add_original(draft, site);
            self.place(original, site)?;
        }
        if has_no_role {
            self.level.objects.push(Object {
                id: object.id(),
                name: tags.name,
                class: if tags.class.is_empty() {
                    tile_tags.class
                } else {
                    tags.class
                },
                layer: site.layer.to_owned(),
                position,
                bounds,
                shapes: Vec::from_iter(raw_shape.map(|it| it.shape(Role::Decor))),
                properties,
            });
        }
        Ok(())
    }
}

/// Each object's place in its layer's drawing order.
fn ranks(layer: tiled::ObjectLayer) -> Vec<u32> {
    let objects = layer.object_data();
    let mut order: Vec<_> = (0..objects.len()).collect();
    if layer.draw_order == DrawOrder::TopDown {
        sorting::sort_by(&mut order, |&a, &b| objects[a].y.total_cmp(&objects[b].y));
    }
    let mut ranks = vec![0; order.len()];
    (order.into_iter().zip(0..)).for_each(|(index, rank)| ranks[index] = rank);
    ranks
}

/// An enemy's rectangle with a greater ratio of width to height than this is taken for its patrol
/// area, and not its body.
const WIDEST_ENEMY: f64 = 3.0;

/// The enemy that an object stands for: itself, or a square in the middle of a long rectangle.
fn enemy_within(area: &RawShape) -> RawShape {
    let is_long =
        |it: &Rect| area.form == Form::Rectangle && it.size().x > WIDEST_ENEMY * it.size().y;
    area.bounds().filter(is_long).map_or_else(
        || area.clone(),
        |it| {
            let side = it.size().y;
            RawShape::rectangle(
                Rect::new(it.centre().x - side / 2.0, it.min.y, side, side).corners(),
            )
        },
    )
}
