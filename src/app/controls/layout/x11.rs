//! On X11 miniquad names a key by the first symbol on it, and as `Unknown` if that is not on a
//! US keyboard. The server's own table leads from there back to the key's place.

use macroquad::input::KeyCode;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

/// The rows of keys that layouts change, each with the X keycode of its first key.
#[rustfmt::skip]
const ROWS: [(u8, &[KeyCode]); 4] = {
    use KeyCode::*;
    [
        (10, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
        (24, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
        (38, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
        (51, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
    ]
};
/// The space bar's keycode, which is past all of those.
const SPACE: u8 = 65;

struct MappedKey {
    place: KeyCode,
    keycode: u8,
    /// What miniquad calls it.
    reported: KeyCode,
    /// What it types: plain, then with Shift, then in the user's other layouts.
    symbols: Vec<Option<char>>,
}

/// With no keys, as under Wayland, miniquad's names stand.
pub(crate) struct KeyboardLayout {
    server: Option<RustConnection>,
    keys: Vec<MappedKey>,
}

impl KeyboardLayout {
    pub fn new() -> Self {
        let server = x11rb::connect(None).ok().map(|(server, _)| server);
        Self {
            keys: server.as_ref().and_then(read_keys).unwrap_or_default(),
            server,
        }
    }

    /// Takes in a change of layout. Call it once a frame.
    pub fn refresh(&mut self) {
        let Some(server) = &self.server else { return };
        while let Ok(Some(event)) = server.poll_for_event() {
            if matches!(event, Event::MappingNotify(_)) {
                self.keys = read_keys(server).unwrap_or_default();
            }
        }
    }

    /// The place of a key that went down, from miniquad's name for it and what it typed.
    pub fn pressed(&self, key: KeyCode, typed: Option<char>) -> KeyCode {
        let typed_it = |it: &&MappedKey| typed.is_some() && it.symbols.contains(&typed);
        let named = || self.keys.iter().filter(|it| it.reported == key);
        // A dead key, as ' is in the international US layout, types nothing by itself.
        let dead = || named().find(|it| it.symbols[0].is_none() && is_down(self.down(), it));
        let found = match key {
            KeyCode::Unknown => named().find(typed_it).or_else(dead),
            _ => named().next(),
        };
        found.map_or(key, |it| it.place)
    }

    /// The places that are up after a release. A release types nothing, so the server is asked
    /// which of the unknown keys are still down.
    pub fn released(&self, key: KeyCode) -> Vec<KeyCode> {
        if key != KeyCode::Unknown {
            return vec![self.pressed(key, None)];
        }
        let down = self.down();
        let unknown = self.keys.iter().filter(|it| it.reported == key);
        unknown
            .filter(|it| !is_down(down, it))
            .map(|it| it.place)
            .chain([key])
            .collect()
    }

    /// A bit for each keycode that is down now.
    fn down(&self) -> [u8; 32] {
        let ask = |server: &RustConnection| Some(server.query_keymap().ok()?.reply().ok()?.keys);
        self.server.as_ref().and_then(ask).unwrap_or_default()
    }

    /// What is printed on the key in this place. Keyboards for other alphabets carry the US
    /// letters too, and every top row has its digits, so those keep their usual names.
    pub fn symbol(&self, place: KeyCode) -> Option<char> {
        let key = self.keys.iter().find(|it| it.place == place)?;
        let is_digit = us_symbol(place).is_ascii_digit();
        key.symbols[0].filter(|symbol| symbol.is_ascii_graphic() && !is_digit)
    }
}

fn is_down(down: [u8; 32], key: &MappedKey) -> bool {
    down[usize::from(key.keycode / 8)] >> (key.keycode % 8) & 1 == 1
}

fn places() -> impl Iterator<Item = (u8, KeyCode)> {
    (ROWS.into_iter()).flat_map(|(first, row)| (first..).zip(row.iter().copied()))
}

/// The code of a key in [`ROWS`] is its ASCII symbol, with letters as capitals.
fn us_symbol(place: KeyCode) -> char {
    char::from(place as u8).to_ascii_lowercase()
}

fn read_keys(server: &RustConnection) -> Option<Vec<MappedKey>> {
    let first = ROWS[0].0;
    let request = server.get_keyboard_mapping(first, SPACE - first + 1);
    let table = request.ok()?.reply().ok()?;
    let width = usize::from(table.keysyms_per_keycode).max(1);
    let symbols = |keycode: u8| {
        let keysyms = table.keysyms.chunks(width).nth((keycode - first).into())?;
        Some(
            keysyms
                .iter()
                .map(|it| Keysym::new(*it).key_char())
                .collect::<Vec<_>>(),
        )
    };
    // A server that does not number its keys as a PC does is left alone.
    if symbols(SPACE)?[0] != Some(' ') {
        return None;
    }
    let key = |(keycode, place)| {
        let symbols = symbols(keycode)?;
        let mut us_keys = places().map(|it| it.1);
        let reported = us_keys.find(|it| Some(us_symbol(*it)) == symbols[0]);
        Some(MappedKey {
            place,
            keycode,
            reported: reported.unwrap_or(KeyCode::Unknown),
            symbols,
        })
    };
    places().map(key).collect()
}
