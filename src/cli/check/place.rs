//! The layer, and the cell or object, that a finding names, for an editor to go to.

use serde::Serialize;

/// Every message words a place as `layer "Ground", cell (4, 2)` or `layer "Things", object 7`,
/// whether it comes from a lint, the search or a map that cannot be loaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Place {
    layer: Option<String>,
    cell: Option<[i32; 2]>,
    object: Option<u32>,
}

impl Place {
    /// The first place in a message.
    pub fn named_in(message: &str) -> Self {
        let quoted = message.split_once("layer \"");
        let Some((layer, rest)) = quoted.and_then(|it| unquote(it.1)) else {
            return Self::default();
        };
        let spot = rest.trim_start_matches([',', ':', ' ']);
        let cell = || {
            let (x, y) = spot.strip_prefix("cell (")?.split_once(", ")?;
            Some([x.parse().ok()?, y.split_once(')')?.0.parse().ok()?])
        };
        let object = || {
            let mut numbers = spot
                .strip_prefix("object ")?
                .split(|c: char| !c.is_ascii_digit());
            numbers.next()?.parse().ok().filter(|&id| id != 0)
        };
        Self {
            layer: Some(layer),
            cell: cell(),
            object: object(),
        }
    }
}

/// Reads a string as `{:?}` writes it, from after its first quote. Also gives what follows it.
fn unquote(text: &str) -> Option<(String, &str)> {
    let (mut name, mut chars) = (String::new(), text.chars());
    loop {
        name.push(match chars.next()? {
            '"' => return Some((name, chars.as_str())),
            '\\' => match chars.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' => '\0',
                'u' => {
                    let digits: String = chars.by_ref().skip(1).take_while(|&c| c != '}').collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                other => other,
            },
            other => other,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Spot;

    #[test]
    fn a_place_is_read_back_whatever_its_layer_is_called() {
        for name in ["", "Ground", "a\", cell (1, 1)", "e\u{301}\t\\ 山 'x'\n"] {
            for (spot, cell, object) in [
                (Spot::Cell(-4, 12), Some([-4, 12]), None),
                (Spot::Object(71), None, Some(71)),
            ] {
                let place = Place::named_in(&format!("a.tmx: layer {name:?}, {spot}: object 3"));
                let layer = Some(name.to_owned());
                assert_eq!(
                    place,
                    Place {
                        layer,
                        cell,
                        object
                    }
                );
            }
        }
        assert_eq!(Place::named_in("a.tmx: no exit"), Place::default());
    }
}
