//! The class defaults in a `.tiled-project`, which Tiled does not write into maps.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::error::{MapError, Result};
use super::{Properties, Property};

/// How deep a class's members are filled in from other classes. It ends a class that holds itself.
const NESTING: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    #[serde(default)]
    property_types: Vec<Class>,
}

#[derive(Deserialize)]
struct Class {
    name: String,
    /// An enum has none.
    #[serde(default)]
    members: Vec<Member>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Member {
    #[serde(default)]
    name: String,
    #[serde(default, rename = "type")]
    kind: String,
    #[serde(default)]
    property_type: String,
    #[serde(default)]
    value: Value,
}

/// A project's classes, by name.
#[derive(Default)]
pub(super) struct Classes(BTreeMap<String, Vec<Member>>);

impl Classes {
    pub fn parse(text: &str) -> Result<Self> {
        let project: Project = serde_json::from_str(text).map_err(MapError::damaged)?;
        let classes = project.property_types.into_iter();
        Ok(Self(
            classes.map(|class| (class.name, class.members)).collect(),
        ))
    }

    /// The members of a class with their defaults. An unknown class has none.
    pub fn defaults(&self, class: &str) -> Properties {
        self.members(class, &Value::Null, NESTING)
    }

    fn members(&self, class: &str, set: &Value, depth: usize) -> Properties {
        let known = self
            .0
            .get(class)
            .filter(|_| depth > 0)
            .into_iter()
            .flatten();
        known
            .map(|member| {
                let value = set.get(&member.name).unwrap_or(&member.value);
                (member.name.clone(), self.value(member, value, depth))
            })
            .collect()
    }

    fn value(&self, member: &Member, value: &Value, depth: usize) -> Property {
        let text = value.as_str().unwrap_or_default();
        match member.kind.as_str() {
            "bool" => Property::Bool(value.as_bool().unwrap_or_default()),
            "int" => Property::Int(value.as_i64().unwrap_or_default()),
            "float" => Property::Float(value.as_f64().unwrap_or_default()),
            "object" => Property::Object(value.as_u64().unwrap_or_default() as u32),
            "file" => Property::File(text.to_owned()),
            "class" => Property::Class(self.members(&member.property_type, value, depth - 1)),
            "list" => {
                let items = Vec::<Member>::deserialize(value).unwrap_or_default();
                let read = |item: &Member| self.value(item, &item.value, depth);
                Property::List(items.iter().map(read).collect())
            }
            kind => match text.parse() {
                Ok(colour) if kind == "color" => Property::Color(super::read::rgba(colour)),
                _ => Property::String(text.to_owned()),
            },
        }
    }
}
