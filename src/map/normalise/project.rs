//! The class defaults in a `.tiled-project`, which Tiled does not write into maps.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use super::element::Element;
use super::with_text;
use crate::map::error::{MapError, Result};
use crate::map::storage::Storage;
use crate::map::{Material, Properties, Property, Role};
use crate::sorting;

/// The deepest nesting of class members that is filled in. This stops a class that contains itself.
const NESTING: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TiledProject {
    #[serde(default)]
    property_types: Vec<Class>,
    /// Where classes were kept before Tiled 1.9.
    #[serde(default)]
    object_types_file: String,
}

/// The properties that are unset at 0 or false, in any class.
const UNSET_AT_ZERO: [&str; 22] = [
    "angle", "conveyor", "density", "length", "push_x", "push_y", "spiky", "spin", "time", "aimed",
    "chases", "damage", "every", "flies", "heals", "health", "hops", "launch_x", "launch_y",
    "needs", "on_touch", "required",
];

/// What has a class. A class gives its defaults only to the kinds in its `useAs`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::map) enum ClassUsage {
    Property,
    Map,
    Layer,
    /// A tile's collision shapes too.
    Object,
    Tile,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Class {
    name: String,
    /// Tiled 1.8 drops this when it saves a project, so a class without it is for anything.
    use_as: Option<Vec<ClassUsage>>,
    /// An enum has none.
    #[serde(default, alias = "properties")]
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

impl Class {
    /// Whether a member is only there to be filled in, so that its default counts as unset.
    ///
    /// The classes that `surefoot new` writes are named after roles, and have only such members. In
    /// any other class, a friction of 1 is taken as deliberate.
    fn is_placeholder(&self, member: &Member) -> bool {
        let (name, number) = (member.name.as_str(), member.value.as_f64());
        let is_zero = number == Some(0.0) || member.value == false;
        let is_role = || Role::all().any(|role| role.name() == self.name);
        match name {
            "friction" => number == Some(Material::default().friction) && is_role(),
            "bounce" | "speed" => is_zero && is_role(),
            _ => is_zero && UNSET_AT_ZERO.contains(&name),
        }
    }
}

/// A project's classes, by name. Several may share one, each for its own kinds.
#[derive(Default)]
pub(in crate::map) struct TiledClasses(BTreeMap<String, Vec<Class>>);

impl TiledClasses {
    /// Reads a project, and adds what it read to `files`.
    pub(super) fn load(storage: &Storage, path: PathBuf, files: &mut Vec<PathBuf>) -> Result<Self> {
        let project: TiledProject =
            with_text(storage, &path, from_json).map_err(|error| error.within(path.display()))?;
        let mut classes = Vec::new();
        // Like Tiled, this passes over object types that are not there.
        let types = storage.resolve(&path, &project.object_types_file);
        if storage.holds(&types) {
            classes = with_text(storage, &types, object_types)
                .map_err(|error| error.within(types.display()))?;
            files.push(types);
        }
        files.push(path);
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for class in project.property_types.into_iter().chain(classes) {
            by_name.entry(class.name.clone()).or_default().push(class);
        }
        Ok(Self(by_name))
    }

    fn find(&self, name: &str, usage: ClassUsage) -> Option<&Class> {
        let fits = |class: &&Class| class.use_as.as_ref().is_none_or(|it| it.contains(&usage));
        let named = self.0.get(name)?.iter();
        named.filter(|class| !class.members.is_empty()).find(fits)
    }

    /// The members of a class with their defaults. An unknown class has none.
    pub fn defaults(&self, class: &str, usage: ClassUsage) -> Properties {
        self.members(class, usage, &Value::Null, NESTING)
    }

    /// The members of a class whose defaults count as unset.
    pub fn placeholders(&self, class: &str, usage: ClassUsage) -> impl Iterator<Item = &str> {
        self.find(class, usage).into_iter().flat_map(|class| {
            let members = class.members.iter().filter(|it| class.is_placeholder(it));
            members.map(|member| member.name.as_str())
        })
    }

    /// The names of the members of every class of this name.
    pub fn member_names(&self, class: &str) -> impl Iterator<Item = &String> {
        let classes = self.0.get(class).into_iter().flatten();
        classes.flat_map(|class| &class.members).map(|it| &it.name)
    }

    fn members(&self, class: &str, usage: ClassUsage, set: &Value, depth: usize) -> Properties {
        let known = self.find(class, usage).filter(|_| depth > 0);
        let members = known.into_iter().flat_map(|class| &class.members);
        sorting::collect(members.map(|member| {
            let value = set.get(&member.name).unwrap_or(&member.value);
            (member.name.clone(), self.value(member, value, depth))
        }))
    }

    fn value(&self, member: &Member, value: &Value, depth: usize) -> Property {
        let text = value.as_str().unwrap_or_default();
        match member.kind.as_str() {
            "bool" => Property::Bool(value.as_bool().unwrap_or_default()),
            "int" => Property::Int(value.as_i64().unwrap_or_default()),
            "float" => Property::Float(value.as_f64().unwrap_or_default()),
            "object" => Property::Object(value.as_u64().unwrap_or_default() as u32),
            "file" => Property::File(text.to_owned()),
            "class" => Property::Class(self.members(
                &member.property_type,
                ClassUsage::Property,
                value,
                depth - 1,
            )),
            "list" => {
                let items = Vec::<Member>::deserialize(value).unwrap_or_default();
                let read = |item: &Member| self.value(item, &item.value, depth);
                Property::List(items.iter().map(read).collect())
            }
            kind => match text.parse() {
                Ok(colour) if kind == "color" => Property::Color(crate::map::object::rgba(colour)),
                _ => Property::String(text.to_owned()),
            },
        }
    }
}

fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(MapError::damaged)
}

fn object_types(text: &str) -> Result<Vec<Class>> {
    if !text.trim_start().starts_with('<') {
        return from_json(text);
    }
    let text_of = |element: &Element, name| element.get(name).unwrap_or_default().to_owned();
    let member = |property: &Element| {
        let (kind, default) = (text_of(property, "type"), text_of(property, "default"));
        let value = match kind.as_str() {
            "bool" | "int" | "float" | "object" => default.parse().unwrap_or_default(),
            _ => default.into(),
        };
        Member {
            name: text_of(property, "name"),
            kind,
            property_type: text_of(property, "propertytype"),
            value,
        }
    };
    let class = |class: &Element| Class {
        name: text_of(class, "name"),
        use_as: None,
        members: class.children.iter().map(member).collect(),
    };
    Ok(Element::from_xml(text)?
        .children
        .iter()
        .map(class)
        .collect())
}
