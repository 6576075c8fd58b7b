//! Gamepads on Linux, read from the kernel's event devices.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode as Key};

use crate::app::controls::buttons::{Button, Buttons, Reading};

/// How often to look for a pad that has just been plugged in.
const RESCAN: Duration = Duration::from_secs(2);

/// A device, and the buttons now held on it.
type Report = (PathBuf, Buttons);

pub(crate) struct Pads {
    reports: Receiver<Report>,
    held: BTreeMap<PathBuf, Buttons>,
    reading: Reading,
}

impl Pads {
    pub fn new() -> Self {
        let (sender, reports) = channel();
        // Opening a device can take longer than a frame.
        thread::spawn(move || {
            let mut readers: BTreeMap<PathBuf, JoinHandle<()>> = BTreeMap::new();
            loop {
                readers.retain(|_, reader| !reader.is_finished());
                for path in joysticks() {
                    let sender = sender.clone();
                    (readers.entry(path.clone()))
                        .or_insert_with(|| thread::spawn(move || follow(path, &sender)));
                }
                thread::sleep(RESCAN);
            }
        });
        Self {
            reports,
            held: BTreeMap::new(),
            reading: Reading::default(),
        }
    }

    pub fn read(&mut self) -> Reading {
        for (path, buttons) in self.reports.try_iter() {
            self.held.insert(path, buttons);
            let all = self.held.values().copied().reduce(Buttons::with);
            self.reading.hold(all.unwrap_or_default());
        }
        self.reading.take()
    }
}

/// The event devices that the kernel also lists as joysticks. No keyboard is ever opened.
fn joysticks() -> Vec<PathBuf> {
    let named = |folder: PathBuf, prefix: &'static str| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
    };
    named("/sys/class/input".into(), "js")
        .flat_map(|joystick| named(joystick.path().join("device"), "event"))
        .map(|event| PathBuf::from("/dev/input").join(event.file_name()))
        .collect()
}

/// Reports one device's buttons until it is unplugged.
fn follow(path: PathBuf, reports: &Sender<Report>) {
    let Ok(mut device) = Device::open(&path) else {
        return;
    };
    let has = |key| (device.supported_keys()).is_some_and(|keys| keys.contains(key));
    let is_pad = is_pad(device.name().unwrap_or_default(), has);
    let mut pad = Pad::new(device.input_id().vendor());
    for (axis, range) in device.get_absinfo().into_iter().flatten() {
        if let Some(index) = AXES.iter().position(|known| *known == axis) {
            pad.ranges[index] = [range.minimum(), range.maximum()];
        }
    }
    // Any other device is kept open and ignored, so that each scan does not open it again.
    while let Ok(events) = device.fetch_events() {
        for event in events.filter(|_| is_pad) {
            let before = pad.held();
            pad.follow(event);
            if pad.held() != before {
                let _ = reports.send((path.clone(), pad.held()));
            }
        }
    }
    let _ = reports.send((path, Buttons::default()));
}

/// Wheels, pedals, flight sticks and some mice and keyboards are joysticks too, and their axes may
/// rest anywhere. A pad has `BTN_SOUTH`, or else a joystick's buttons and "pad" in its name.
fn is_pad(name: &str, has: impl Fn(Key) -> bool) -> bool {
    has(Key::BTN_SOUTH) || (has(Key::BTN_THUMB2) && name.to_lowercase().contains("pad"))
}

/// The USB vendor ids of Sony and Nintendo, whose drivers name the face buttons by their places.
/// The rest follow the Xbox's letters, where the top one is Y, and `BTN_Y` is `BTN_WEST`.
const NAMED_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

/// The left stick, then the direction pad.
const AXES: [Axis; 4] = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_HAT0X, Axis::ABS_HAT0Y];

struct Pad {
    /// The top face button.
    north: Key,
    buttons: Buttons,
    /// Each of [`AXES`], from -1 to 1, and the values that the device gives for those ends.
    axes: [f32; 4],
    ranges: [[i32; 2]; 4],
}

impl Pad {
    fn new(vendor: u16) -> Self {
        Self {
            north: match NAMED_BY_PLACE.contains(&vendor) {
                true => Key::BTN_NORTH,
                false => Key::BTN_WEST,
            },
            buttons: Buttons::default(),
            axes: Default::default(),
            ranges: Default::default(),
        }
    }

    fn follow(&mut self, event: InputEvent) {
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                let button = match key {
                    Key::BTN_DPAD_LEFT => Button::Left,
                    Key::BTN_DPAD_RIGHT => Button::Right,
                    Key::BTN_DPAD_UP => Button::Up,
                    Key::BTN_DPAD_DOWN => Button::Down,
                    // The second names are those of pads that call themselves joysticks.
                    Key::BTN_SOUTH | Key::BTN_THUMB2 => Button::South,
                    Key::BTN_EAST | Key::BTN_THUMB => Button::East,
                    _ if key == self.north || key == Key::BTN_TRIGGER => Button::North,
                    // Of these two, the one that is not on top is on the left.
                    Key::BTN_NORTH | Key::BTN_WEST | Key::BTN_TOP => Button::West,
                    Key::BTN_START | Key::BTN_BASE4 => Button::Start,
                    Key::BTN_SELECT | Key::BTN_BASE3 => Button::Select,
                    Key::BTN_TL | Key::BTN_TOP2 => Button::LeftBumper,
                    Key::BTN_TR | Key::BTN_PINKIE => Button::RightBumper,
                    Key::BTN_TL2 | Key::BTN_BASE => Button::LeftTrigger,
                    Key::BTN_TR2 | Key::BTN_BASE2 => Button::RightTrigger,
                    _ => return,
                };
                self.buttons.set(button, value != 0);
            }
            EventSummary::AbsoluteAxis(_, axis, value) => {
                if let Some(index) = AXES.iter().position(|known| *known == axis) {
                    let [low, high] = self.ranges[index].map(|end| end as f32);
                    self.axes[index] = (2.0 * value as f32 - low - high) / (high - low).max(1.0);
                }
            }
            _ => {}
        }
    }

    fn held(&self) -> Buttons {
        let [x, y, hat_x, hat_y] = self.axes;
        (self.buttons.with(Buttons::of_stick(x, y))).with(Buttons::of_stick(hat_x, hat_y))
    }
}

#[cfg(test)]
mod tests {
    use evdev::{AbsoluteAxisEvent, KeyEvent};

    use super::*;

    const MICROSOFT: u16 = 0x045e;
    const SONY: u16 = 0x054c;

    #[test]
    fn a_stick_steers_whatever_its_range_and_drift_does_not() {
        for (range, drift) in [([0, 255], 150), ([-32768, 32767], 6000)] {
            let mut pad = Pad::new(MICROSOFT);
            pad.ranges[0] = range;
            pad.follow(*AbsoluteAxisEvent::new(Axis::ABS_X, drift));
            assert!(pad.held().is_empty());
            pad.follow(*AbsoluteAxisEvent::new(Axis::ABS_X, range[0]));
            pad.follow(*KeyEvent::new(Key::BTN_SOUTH, 1));
            assert!(pad.held().has(Button::Left) && pad.held().has(Button::South));
        }
    }

    #[test]
    fn the_top_and_left_face_buttons_are_told_apart_on_every_make() {
        for (vendor, top, left) in [
            (MICROSOFT, Key::BTN_WEST, Key::BTN_NORTH),
            (SONY, Key::BTN_NORTH, Key::BTN_WEST),
        ] {
            let mut pad = Pad::new(vendor);
            pad.follow(*KeyEvent::new(left, 1));
            assert!(pad.held().has(Button::West) && !pad.held().has(Button::North));
            pad.follow(*KeyEvent::new(top, 1));
            assert!(pad.held().has(Button::North));
        }
    }

    #[test]
    fn a_flight_stick_a_mouse_or_a_motion_sensor_is_no_pad() {
        let joystick = [Key::BTN_TRIGGER, Key::BTN_THUMB, Key::BTN_THUMB2];
        for (name, keys, expected) in [
            ("Wireless Controller", &[Key::BTN_SOUTH][..], true),
            ("USB Gamepad", &joystick, true),
            ("Flight Stick", &joystick, false),
            ("Touchpad", &[Key::BTN_LEFT], false),
            ("Wireless Controller Motion Sensors", &[], false),
        ] {
            assert_eq!(is_pad(name, |key| keys.contains(&key)), expected, "{name}");
        }
    }
}
