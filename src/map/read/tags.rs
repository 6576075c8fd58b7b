//! What a layer, tile, object or collision shape says about itself, and which role that gives.

use std::collections::BTreeMap;

use tiled::PropertyValue;

use crate::map::normalise::{ClassUsage, TiledClasses};
use crate::map::{Properties, Property, Role, Word, fold};
use crate::sorting;

/// The class, name and properties of one node of the map.
#[derive(Clone, Debug, Default)]
pub(super) struct Tags {
    pub class: String,
    pub name: String,
    /// With its class's defaults.
    pub properties: Properties,
    /// Those of its properties that only its class gives.
    defaults: Properties,
    /// Those of the defaults that count as unset.
    placeholders: Vec<String>,
    /// The bool property that gives its role, if that is only a default of its class.
    default_switch: Option<String>,
    /// The word such as `type:coin` that gives its role, if one does.
    pub exact_word: Option<String>,
    /// The role that it gives itself.
    pub role: Option<Role>,
    /// A role that replaces `role` if one of the properties that it `requires` is set.
    pub offered: Option<Role>,
}

impl Tags {
    /// A property that is set on the node, or else its class's default.
    pub fn property(&self, key: &str) -> Option<&Property> {
        self.set_value(key).or_else(|| self.default_value(key))
    }

    /// Whether a property is only a default of its class.
    pub fn is_default(&self, name: &str) -> bool {
        self.defaults.get(name) == self.properties.get(name)
    }

    fn set_value(&self, key: &str) -> Option<&Property> {
        self.find(key, |name| !self.is_default(name))
    }

    fn default_value(&self, key: &str) -> Option<&Property> {
        self.find(key, |name| {
            self.is_default(name) && !self.placeholders.contains(name)
        })
    }

    /// A property, by a name spelled as loosely as a role's may be. One left blank does not count.
    fn find(&self, key: &str, counts: impl Fn(&String) -> bool) -> Option<&Property> {
        let mut counted = self.properties.iter().filter(|it| counts(it.0));
        let exact = counted.clone().find(|it| it.0 == key);
        let found = exact.or_else(|| counted.find(|it| fold(it.0) == fold(key)));
        found.map(|it| it.1).filter(|value| !value.is_blank())
    }

    /// The words that could give it a role, each with what kind of word it is.
    pub fn words(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let switches = self
            .properties
            .iter()
            .filter(|(_, value)| value.as_bool().is_some());
        [("class", self.class.as_str()), ("name", self.name.as_str())]
            .into_iter()
            .chain(switches.map(|(name, _)| ("property", name.as_str())))
            .filter(|(_, word)| !word.is_empty())
    }
}

/// A word such as `type:coin` for each string, int, file or object property, and `name:` for one of a class.
pub(super) fn values(properties: &Properties) -> impl Iterator<Item = Word> {
    properties.iter().filter_map(|(name, value)| {
        let text = match value {
            Property::String(text) if value.as_bool().is_none() => text.clone(),
            Property::Int(number) => number.to_string(),
            Property::File(path) => path.clone(),
            Property::Object(id @ 1..) => id.to_string(),
            Property::Class(_) => String::new(),
            _ => return None,
        };
        Some(Word::Value(name.clone(), text))
    })
}

/// Whether its name is enough to give a role.
fn is_sure(role: Role) -> bool {
    role.kind().requires.is_empty()
}

fn can_vanish(role: Role) -> bool {
    role.parts().can_vanish()
}

/// The words that give roles, and the classes that give properties.
pub(super) struct Vocabulary {
    /// By folded word.
    roles: BTreeMap<String, Role>,
    pub classes: TiledClasses,
    /// Whether any word is like `type:coin` or `rock#17`. Most maps need not look for those.
    has_exact_words: bool,
}

impl Vocabulary {
    pub fn new(extra: &[(String, Role)], classes: TiledClasses) -> Self {
        let mut roles = BTreeMap::new();
        roles.extend(Role::spellings().map(|(word, role)| (fold(word), role)));
        roles.extend(extra.iter().map(|(word, role)| (fold(word), *role)));
        Self {
            has_exact_words: extra.iter().any(|it| it.0.contains([':', '#'])),
            roles,
            classes,
        }
    }

    fn role(&self, word: &str) -> Option<Role> {
        self.roles
            .get(&fold(word))
            .copied()
            .filter(|_| !word.is_empty())
    }

    pub fn knows(&self, word: &str) -> bool {
        self.role(word).is_some()
    }

    /// Gives a tile the role of the word for it alone, if there is one.
    pub fn name_tile(&self, tags: &mut Tags, word: impl FnOnce() -> String) {
        let word = self.has_exact_words.then(word);
        if let Some(word) = word.filter(|word| self.knows(word)) {
            match self.role(&word) {
                Some(role) if !is_sure(role) => tags.offered = Some(role),
                role => (tags.role, tags.offered, tags.default_switch) = (role, None, None),
            }
            tags.exact_word = Some(word);
        }
    }

    /// The word that gives a role to this name, or to the value of one of these properties.
    fn exact_word(
        &self,
        usage: Option<ClassUsage>,
        name: &str,
        properties: &Properties,
    ) -> Option<String> {
        if !self.has_exact_words {
            return None;
        }
        let named = match usage {
            Some(ClassUsage::Layer) => Some(Word::for_layers(name)),
            _ => (!name.is_empty()).then(|| Word::for_objects(name)),
        };
        let words = named.into_iter().chain(values(properties));
        words
            .map(|word| word.to_string())
            .find(|word| self.knows(word))
    }

    pub fn tags(
        &self,
        usage: ClassUsage,
        class: &str,
        name: &str,
        own: &tiled::Properties,
    ) -> Tags {
        self.tags_over(Some(usage), class, name, own, &tiled::Properties::new())
    }

    /// The tags of a tile object, whose tile's properties beat its class's defaults, as in Tiled.
    /// With no `usage`, the class gives no defaults.
    pub fn tags_over(
        &self,
        usage: Option<ClassUsage>,
        class: &str,
        name: &str,
        own: &tiled::Properties,
        tile: &tiled::Properties,
    ) -> Tags {
        let defaults = usage.map(|usage| self.classes.defaults(class, usage));
        let mut defaults = defaults.unwrap_or_default();
        defaults.retain(|name, _| !tile.contains_key(name) && !own.contains_key(name));
        let placeholders = (usage.into_iter())
            .flat_map(|usage| self.classes.placeholders(class, usage))
            .map(str::to_owned)
            .collect();
        let mut properties = defaults.clone();
        properties.extend(self.properties(own));
        let exact_word = self.exact_word(usage, name, &properties);
        let named = [exact_word.as_deref().unwrap_or(class), name].map(|word| self.role(word));
        let [by_class, by_name] = named.map(|role| role.filter(|it| is_sure(*it)));
        let switch = (self.switch(&properties).filter(|_| by_class.is_none()))
            .filter(|it| it.1 != Role::OneWay || !by_name.is_some_and(can_vanish));
        let role = by_class.or(switch.map(|it| it.1)).or(by_name);
        let switched_on = properties.iter().filter(|it| it.1.as_bool() == Some(true));
        let offers = switched_on.filter_map(|it| self.role(it.0));
        let offered = match named {
            [Some(role), _] => Some(role),
            _ if switch.is_some() => None,
            [None, by_name] => offers.chain(by_name).next(),
        };
        let default_switch = switch
            .map(|it| it.0)
            .filter(|it| defaults.contains_key(*it))
            .cloned();
        Tags {
            class: class.to_owned(),
            name: name.to_owned(),
            properties,
            defaults,
            placeholders,
            default_switch,
            exact_word,
            role,
            offered: offered.filter(|it| !is_sure(*it)),
        }
    }

    /// The bool property that gives a role, and that role. A true property wins, with `solid` last
    /// among them. Failing that, `solid` set to false gives decor.
    fn switch<'p>(&self, properties: &'p Properties) -> Option<(&'p String, Role)> {
        let switched = |to| {
            let set = properties
                .iter()
                .filter(move |(_, value)| value.as_bool() == Some(to));
            set.filter_map(|(name, _)| Some((name, self.role(name).filter(|it| is_sure(*it))?)))
        };
        let has_vanishing = switched(true).any(|(_, role)| can_vanish(role));
        let on = switched(true)
            .filter(|&(_, role)| role != Role::OneWay || !has_vanishing)
            .min_by_key(|&(_, role)| (role == Role::Solid, role));
        on.or_else(|| {
            let off = switched(false).find(|&(_, role)| role == Role::Solid);
            off.map(|(name, _)| (name, Role::Decor))
        })
    }

    fn properties(&self, own: &tiled::Properties) -> Properties {
        sorting::collect((own.iter()).map(|(name, value)| (name.clone(), self.value(value))))
    }

    fn value(&self, value: &PropertyValue) -> Property {
        match value {
            PropertyValue::BoolValue(value) => Property::Bool(*value),
            PropertyValue::IntValue(value) => Property::Int((*value).into()),
            // Convert through decimal text, so that an `f32` of 0.1 gives an `f64` of 0.1.
            PropertyValue::FloatValue(value) => {
                Property::Float(value.to_string().parse().unwrap_or(f64::NAN))
            }
            PropertyValue::ColorValue(colour) => Property::Color(super::rgba(*colour)),
            PropertyValue::StringValue(text) => Property::String(text.clone()),
            PropertyValue::FileValue(path) => Property::File(path.clone()),
            PropertyValue::ObjectValue(id) => Property::Object(*id),
            PropertyValue::ListValue(items) => {
                Property::List(items.iter().map(|item| self.value(item)).collect())
            }
            PropertyValue::ClassValue {
                property_type,
                properties,
            } => {
                let mut members = self.classes.defaults(property_type, ClassUsage::Property);
                members.extend(self.properties(properties));
                Property::Class(members)
            }
        }
    }
}

/// A node of the map, and the chain of nodes that contain it. The innermost setting wins.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub tags: &'a Tags,
    pub outer: Option<&'a Scope<'a>>,
}

impl<'a> Scope<'a> {
    pub fn with(&'a self, tags: &'a Tags) -> Self {
        Self {
            tags,
            outer: Some(self),
        }
    }

    pub fn outwards(&self) -> impl Iterator<Item = &'a Tags> + '_ {
        std::iter::successors(Some(self), |scope| scope.outer).map(|scope| scope.tags)
    }

    /// The roles from the innermost node outwards. Skips a role that comes from a class's default
    /// if some node sets that property explicitly.
    fn roles(&self) -> impl Iterator<Item = Role> + '_ {
        let is_set = |key: &String| self.outwards().any(|it| it.set_value(key).is_some());
        let standing = move |tags: &&Tags| !tags.default_switch.as_ref().is_some_and(is_set);
        (self.outwards().filter(standing)).filter_map(|it| self.role_of(it))
    }

    /// The role that one of its nodes gives itself.
    pub fn role_of(&self, tags: &Tags) -> Option<Role> {
        let is_met = |role: &Role| role.kind().requires.iter().any(|it| self.is_filled_in(it));
        tags.offered.filter(is_met).or(tags.role)
    }

    /// The innermost role, except that a one-way inside a gate or crumbling ground takes that outer
    /// role.
    pub fn role(&self) -> Option<Role> {
        let mut roles = self.roles();
        let nearest = roles.next()?;
        let outer = roles.find(|&role| role != Role::OneWay);
        let outer = outer.filter(|outer| nearest == Role::OneWay && can_vanish(*outer));
        outer.or(Some(nearest))
    }

    /// Tiled gives 0 to a number that was added and not filled in.
    fn is_filled_in(&self, key: &str) -> bool {
        self.property(key)
            .is_some_and(|it| it.as_number() != Some(0.0))
    }

    /// Whether a platform blocks only from above.
    pub fn is_one_way(&self) -> bool {
        let mut words = Role::spellings().filter(|(_, role)| *role == Role::OneWay);
        self.roles().next() == Some(Role::OneWay)
            || words.any(|(word, _)| self.property(word).and_then(Property::as_bool) == Some(true))
    }

    /// The nearest value that is set, or else the nearest default of a class.
    pub fn property(&self, key: &str) -> Option<&'a Property> {
        let set = self.outwards().find_map(|tags| tags.set_value(key));
        set.or_else(|| self.outwards().find_map(|tags| tags.default_value(key)))
    }
}
