//! The lines of a recording that change the level: `enter`, `make`, `remove`, `hurt`, `switch` and `cell`.

use std::fmt::Write;
use std::str::{FromStr, SplitWhitespace};

use crate::game::{Command, Entity};
use crate::geometry::Point;
use crate::map::{Fill, Shape};
use crate::material::Material;

/// Each one's first word, and an example of the rest.
pub(super) const LINES: [(&str, &str); 6] = [
    ("enter", "\"cellar.tmx#stairs\""),
    ("make", "3 96,640 200,0"),
    ("remove", "3"),
    ("hurt", "3"),
    ("switch", "3 on"),
    ("cell", "0 12,7 tile 17 - rock"),
];

/// The letters for a tile's flips.
const FLIPS: [char; 3] = ['h', 'v', 'd'];

/// So many numbers with commas between them.
fn numbers<T: FromStr, const N: usize>(word: &str) -> Option<[T; N]> {
    let all: Option<Vec<T>> = word.split(',').map(|it| it.parse().ok()).collect();
    all?.try_into().ok()
}

fn point(word: &str) -> Option<Point> {
    numbers(word).map(|[x, y]| Point::new(x, y))
}

/// `rest` is what follows the line's first word.
pub(super) fn parse(word: &str, rest: &str) -> Option<Command> {
    if word == "enter" {
        let to = serde_json::from_str(rest).unwrap_or_else(|_| rest.to_owned());
        return (!to.is_empty() || rest == "\"\"").then_some(Command::Enter(to));
    }
    let mut words = rest.split_whitespace();
    let number: usize = words.next()?.parse().ok()?;
    let command = match word {
        "make" => Command::Make {
            thing: number,
            middle: point(words.next()?)?,
            velocity: words.next().map_or(Some(Point::origin()), point)?.coords,
        },
        "remove" => Command::Remove(number.into()),
        "hurt" => Command::Hurt(number.into()),
        "switch" => match words.next()? {
            state @ ("on" | "off") => Command::Switch(number.into(), state == "on"),
            _ => return None,
        },
        _ => Command::SetCell {
            layer: number,
            cell: numbers(words.next()?).map(|[x, y]| (x, y))?,
            fill: fill(&mut words)?.into(),
        },
    };
    (words.next().is_none_or(|it| it.starts_with('#'))).then_some(command)
}

fn fill(words: &mut SplitWhitespace) -> Option<Fill> {
    let kind = words.next()?;
    if kind == "empty" {
        return Some(Fill::Empty);
    }
    let rest = words.collect::<Vec<_>>().join(" ");
    if kind == "shapes" {
        let each = rest.split(';').filter(|it| !it.trim().is_empty());
        return each.map(shape).collect::<Option<_>>().map(Fill::Shapes);
    }
    let [id, flips, name] = rest.splitn(3, ' ').collect::<Vec<_>>().try_into().ok()?;
    let are_flips = flips == "-" || flips.chars().all(|it| FLIPS.contains(&it));
    (kind == "tile" && are_flips).then_some(Fill::Tile {
        tileset: serde_json::from_str(name).unwrap_or_else(|_| name.to_owned()),
        id: id.parse().ok()?,
        flips: FLIPS.map(|it| flips.contains(it)),
    })
}

/// `ROLE FRICTION,BOUNCE,CONVEYOR[,DAMAGE] polygon|line X,Y …`
fn shape(text: &str) -> Option<Shape> {
    let mut words = text.split_whitespace();
    let (role, material) = (words.next()?.parse().ok()?, material(words.next()?)?);
    let (form, points) = (words.next()?, words.map(point).collect::<Option<Vec<_>>>()?);
    let mut shape = match form {
        "polygon" => Shape::polygon(role, points),
        "line" => Shape::line(role, points),
        _ => return None,
    };
    shape.material = material;
    Some(shape)
}

fn material(word: &str) -> Option<Material> {
    let ([friction, bounce, conveyor], damage) = match numbers(word) {
        Some(surface) => (surface, 0),
        None => {
            let (surface, damage) = word.rsplit_once(',')?;
            (numbers(surface)?, damage.parse().ok()?)
        }
    };
    Some(Material {
        friction,
        bounce,
        conveyor,
        damage,
    })
}

/// A command's line without its `#@`. A retuning has none here, since its line holds only what it changes.
pub(super) fn written(command: &Command) -> Option<String> {
    let number = |entity: &Entity| entity.number();
    Some(match command {
        Command::Tuning(_) => return None,
        Command::Physics(backend) => format!("physics {backend}"),
        Command::Enter(to) => format!("enter {}", serde_json::Value::from(&**to)),
        Command::Retry => "retry".to_owned(),
        Command::Reset => "reset".to_owned(),
        Command::Spare(true) => "harm off".to_owned(),
        Command::Spare(false) => "harm on".to_owned(),
        Command::Push(by) => format!("push {:?},{:?}", by.x, by.y),
        Command::Teleport(to) => format!("teleport {:?},{:?}", to.x, to.y),
        Command::Make {
            thing,
            middle: at,
            velocity: by,
        } => format!("make {thing} {:?},{:?} {:?},{:?}", at.x, at.y, by.x, by.y),
        Command::Remove(entity) => format!("remove {}", number(entity)),
        Command::Hurt(entity) => format!("hurt {}", number(entity)),
        Command::Switch(entity, true) => format!("switch {} on", number(entity)),
        Command::Switch(entity, false) => format!("switch {} off", number(entity)),
        Command::SetCell { layer, cell, fill } => {
            format!("cell {layer} {},{} {}", cell.0, cell.1, written_fill(fill))
        }
    })
}

fn written_fill(fill: &Fill) -> String {
    match fill {
        Fill::Empty => "empty".to_owned(),
        Fill::Tile { tileset, id, flips } => {
            let letters = FLIPS.iter().zip(flips).filter(|it| *it.1);
            let letters = String::from_iter(letters.map(|it| it.0));
            // Quoted and escaped, so that no name can end the line or lose a space.
            let name = serde_json::Value::from(&**tileset)
                .to_string()
                .replace(' ', "\\u0020");
            format!(
                "tile {id} {} {name}",
                if letters.is_empty() { "-" } else { &letters }
            )
        }
        Fill::Shapes(shapes) => shapes.iter().fold("shapes".to_owned(), |mut line, it| {
            let Material {
                friction,
                bounce,
                conveyor,
                damage,
            } = it.material;
            _ = write!(line, " {} {friction:?},{bounce:?},{conveyor:?}", it.role);
            if damage > 0 {
                _ = write!(line, ",{damage}");
            }
            line += if it.is_closed() { " polygon" } else { " line" };
            (it.points.iter()).for_each(|at| _ = write!(line, " {:?},{:?}", at.x, at.y));
            line + ";"
        }),
    }
}
