//! Keyboard, gamepad, touch and mouse, turned into a tick's [`Input`] and the menus' commands.

mod bindings;
mod buttons;
mod clicks;
mod keyboard;
mod latch;
mod layout;
mod pad;
mod pad_bindings;
mod prompts;
mod touch;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};
use macroquad::prelude::*;

use super::theme::Theme;
use crate::game::Input;
use crate::project::words::Words;
use crate::tuning::Tuning;
pub(crate) use bindings::{Bindings, Control};
use buttons::{Button, Buttons, Reading};
use clicks::ClickGuard;
pub(crate) use keyboard::Keys;
use keyboard::{Keyboard, Modifiers};
use latch::Latch;
use layout::KeyboardLayout;
use pad::Pads;
pub(crate) use pad_bindings::PadBindings;
pub(crate) use prompts::{Device, Prompts, capitalised};
use touch::Fingers;
pub(crate) use touch::THUMB_ROOM;

/// A held direction moves through a menu after this long and then this often, in seconds.
const REPEAT_AFTER: f32 = 0.4;
const REPEAT_EVERY: f32 = 0.11;

/// What a menu is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuCommand {
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
}

/// The mouse or a finger during one frame, in logical pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer {
    pub at: Vec2,
    pub moved: bool,
    pub pressed: bool,
    pub held: bool,
}

/// The window's events in their order, which macroquad's own summaries lose.
struct Events {
    keyboard: Keyboard,
    layout: KeyboardLayout,
    /// What the key that is about to be reported has typed. Only X11 tells in this order.
    typed: Option<char>,
    pointer: Pointer,
    guard: ClickGuard,
    fingers: Fingers,
    /// The buttons on which a finger neither steers nor jumps.
    reserved: Vec<Rect>,
    device: Device,
    lost_focus: bool,
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, typed: char, _: KeyMods, _: bool) {
        self.typed = Some(typed);
    }

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        let key = self.layout.pressed(key, self.typed.take());
        // A phone's volume buttons are unknown keys, and must not hide the touch controls.
        if key != KeyCode::Unknown {
            self.device = Device::Keyboard;
            self.keyboard.press(key, mods, repeat);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        let keys = self.layout.released(key);
        self.keyboard.release(|key| keys.contains(&key));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let at = vec2(x, y) / screen_dpi_scale();
        if !self.pointer.pressed && at != self.pointer.at {
            // The first motion only says where the mouse lay when the window opened.
            self.pointer.moved = self.pointer.at != Vec2::ZERO;
            self.pointer.at = at;
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let at = vec2(x, y) / screen_dpi_scale();
        if button == MouseButton::Left && !self.guard.drops(at) {
            self.pointer.at = at;
            self.pointer.pressed = true;
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.device = Device::Touch;
        let screen = vec2(screen_width(), screen_height());
        let at = vec2(x, y) / screen_dpi_scale();
        let is_taken = self.guard.drops(at) || self.reserved.iter().any(|it| it.contains(at));
        if phase != TouchPhase::Started || !is_taken {
            self.fingers.follow(phase, id, at, screen);
        }
    }

    fn window_minimized_event(&mut self) {
        self.lost_focus = true;
        self.fingers = Fingers::default();
        self.keyboard.release(|_| true);
    }
}

pub(crate) struct Controls {
    bindings: Bindings,
    pad_bindings: PadBindings,
    /// What keys and buttons are called.
    pub words: Words,
    subscriber: usize,
    events: Events,
    /// This frame's keys, without the system's and the browser's shortcuts.
    keys: Keys,
    pads: Pads,
    pad: Reading,
    latches: [Latch; Control::ALL.len()],
    pressed: [bool; Control::ALL.len()],
    commands: Vec<MenuCommand>,
    /// The direction being held in a menu, and the seconds until it repeats.
    repeat: Option<(MenuCommand, f32)>,
}

impl Controls {
    /// Needs the window to be open.
    pub fn new() -> Self {
        let events = Events {
            keyboard: Keyboard::default(),
            layout: KeyboardLayout::new(),
            typed: None,
            pointer: Pointer::default(),
            guard: ClickGuard::default(),
            fingers: Fingers::default(),
            reserved: Vec::new(),
            #[cfg(target_arch = "wasm32")]
            device: match super::page::is_touch() {
                true => Device::Touch,
                false => Device::Keyboard,
            },
            #[cfg(not(target_arch = "wasm32"))]
            device: Device::Keyboard,
            lost_focus: false,
        };
        Self {
            bindings: Bindings::default(),
            pad_bindings: PadBindings::default(),
            words: Words::default(),
            subscriber: register_input_subscriber(),
            events,
            keys: Keys::default(),
            pads: Pads::new(),
            pad: Reading::default(),
            latches: Default::default(),
            pressed: Default::default(),
            commands: Vec::new(),
            repeat: None,
        }
    }

    pub fn rebind(&mut self, keys: &Bindings, pad: PadBindings) {
        (self.bindings, self.pad_bindings) = (keys.clone(), pad);
        #[cfg(target_arch = "wasm32")]
        {
            let Modifiers { ctrl, alt, .. } = self.bound_modifiers();
            super::page::claim_modifiers(ctrl, alt);
        }
    }

    /// A player who jumps with Ctrl must be able to run while holding it.
    fn bound_modifiers(&self) -> Modifiers {
        Modifiers::among(|key| self.is_bound(key))
    }

    /// Reads every device. Call it once a frame, with that frame's length.
    pub fn poll(&mut self, seconds: f32) {
        let allowed = self.bound_modifiers();
        let events = &mut self.events;
        events.keyboard.begin_frame();
        events.layout.refresh();
        (
            events.lost_focus,
            events.pointer.moved,
            events.pointer.pressed,
        ) = (false, false, false);
        repeat_all_miniquad_input(events, self.subscriber);
        events.guard.age(seconds);
        self.keys = events.keyboard.keys(allowed, |_| true);
        events.pointer.held = is_mouse_button_down(MouseButton::Left);
        self.pad = self.pads.read();
        if !self.pad.pressed.is_empty() {
            events.device = Device::Gamepad;
        }

        let touch = events.fingers.reading.take();
        for control in Control::ALL {
            // The touch controls stand for these, whatever a gamepad's are.
            let usual = match control {
                Control::Left => Button::Left,
                Control::Right => Button::Right,
                Control::Up => Button::Up,
                Control::Down => Button::Down,
                Control::Jump => Button::South,
                Control::Action => Button::West,
                Control::Attack => Button::East,
                Control::Retry => Button::North,
                Control::Restart => Button::Select,
            };
            let button = self.pad_bindings.button(control).unwrap_or(usual);
            let among = |keys: &[KeyCode]| self.bindings.keys(control).any(|it| keys.contains(&it));
            let held = self.pad.held.has(button) || touch.held.has(usual) || among(&self.keys.held);
            let pressed = self.pad.pressed.has(button)
                || touch.pressed.has(usual)
                || among(&self.keys.pressed);
            self.latches[control as usize].see(held, pressed);
            self.pressed[control as usize] = pressed;
        }
        self.read_commands();
    }

    fn read_commands(&mut self) {
        const PAD: [(Button, MenuCommand); 7] = [
            (Button::Left, MenuCommand::Left),
            (Button::Right, MenuCommand::Right),
            (Button::Up, MenuCommand::Up),
            (Button::Down, MenuCommand::Down),
            (Button::South, MenuCommand::Confirm),
            (Button::East, MenuCommand::Back),
            (Button::Start, MenuCommand::Confirm),
        ];
        let commands = |keys: &[KeyCode], buttons: Buttons| -> Vec<MenuCommand> {
            let keys = keys.iter().filter_map(|key| self.command_of(*key));
            let buttons = PAD.into_iter().filter(|(button, _)| buttons.has(*button));
            keys.chain(buttons.map(|(_, command)| command)).collect()
        };
        let held = commands(&self.keys.held, self.pad.held);
        self.commands = commands(&self.keys.pressed, self.pad.pressed);

        self.repeat = match (self.commands.last(), self.repeat) {
            (Some(MenuCommand::Confirm | MenuCommand::Back), _) => None,
            (Some(&direction), _) => Some((direction, REPEAT_AFTER)),
            (None, Some((direction, wait))) if held.contains(&direction) => {
                let wait = wait - get_frame_time().min(REPEAT_EVERY);
                self.commands.extend((wait <= 0.0).then_some(direction));
                Some((direction, if wait <= 0.0 { REPEAT_EVERY } else { wait }))
            }
            (None, _) => None,
        };
    }

    fn command_of(&self, key: KeyCode) -> Option<MenuCommand> {
        Some(match (key, self.bindings.control_of(key)) {
            (KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space, _) => MenuCommand::Confirm,
            (KeyCode::Escape, _) => MenuCommand::Back,
            (KeyCode::Left, _) => MenuCommand::Left,
            (KeyCode::Right, _) => MenuCommand::Right,
            (KeyCode::Up, _) => MenuCommand::Up,
            (KeyCode::Down, _) => MenuCommand::Down,
            (_, Some(Control::Left)) => MenuCommand::Left,
            (_, Some(Control::Right)) => MenuCommand::Right,
            (_, Some(Control::Up)) => MenuCommand::Up,
            (_, Some(Control::Down)) => MenuCommand::Down,
            (_, Some(Control::Jump)) => MenuCommand::Confirm,
            _ => return None,
        })
    }

    /// The buttons for one tick. A tap since the last tick counts, however short.
    pub fn take_input(&mut self) -> Input {
        let mut take = |it: Control| self.latches[it as usize].take(it.is_pressed_anew());
        Input {
            left: take(Control::Left),
            right: take(Control::Right),
            up: take(Control::Up),
            down: take(Control::Down),
            jump: take(Control::Jump),
            action: take(Control::Action),
            attack: take(Control::Attack),
        }
    }

    /// Keeps this frame's presses from the game, because a menu has them.
    pub fn withhold(&mut self) {
        for control in Control::ALL {
            // An arrow held through a menu still runs afterwards, but the key that confirmed a
            // choice does nothing until it is pressed again.
            let confirms = |key| self.command_of(key) == Some(MenuCommand::Confirm);
            let has_chosen =
                (self.bindings.keys(control)).any(|it| confirms(it) && self.keys().contains(&it));
            let button = self.pad_bindings.button(control);
            let has_chosen = has_chosen || button.is_some_and(|it| self.pad.pressed.has(it));
            let latch = &mut self.latches[control as usize];
            latch.clear(control.is_pressed_anew());
            if has_chosen {
                latch.spend();
            }
        }
    }

    /// Keeps a direction that is already held, as on running into the exit, from moving through a new menu.
    pub fn stop_repeating(&mut self) {
        self.repeat = None;
    }

    /// Whether the control went down during this frame.
    pub fn pressed(&self, control: Control) -> bool {
        self.pressed[control as usize]
    }

    /// The same under a menu, where a key that works the menu does nothing else.
    pub fn pressed_in_menu(&self, control: Control) -> bool {
        self.pressed(control) && self.commands.is_empty()
    }

    /// Whether this frame asked to pause.
    pub fn pause(&self) -> bool {
        self.keys().contains(&KeyCode::Escape) || self.pad.pressed.has(Button::Start)
    }

    /// Whether a key works a control.
    pub fn is_bound(&self, key: KeyCode) -> bool {
        self.bindings.control_of(key).is_some()
    }

    pub fn commands(&self) -> &[MenuCommand] {
        &self.commands
    }

    /// The keys that went down during this frame.
    pub fn keys(&self) -> &[KeyCode] {
        &self.keys.pressed
    }

    /// The same for a gamepad's buttons.
    pub fn buttons(&self) -> impl Iterator<Item = Button> {
        (Button::ALL.into_iter()).filter(|it| self.pad.pressed.has(*it))
    }

    /// The keys that are free for other uses: those that work no control, pressed by themselves.
    pub fn spare_keys(&self) -> Keys {
        (self.events.keyboard).keys(Modifiers::default(), |key| !self.is_bound(key))
    }

    /// A key's name on screen.
    pub fn key_label(&self, key: KeyCode) -> String {
        let symbol = self.events.layout.symbol(key);
        symbol.map_or_else(
            || bindings::key_label(key, &self.words),
            |it| it.to_uppercase().collect(),
        )
    }

    pub fn prompts(&self) -> Prompts<'_> {
        Prompts {
            device: self.device(),
            bindings: &self.bindings,
            pad: self.pad_bindings,
            words: &self.words,
            key_label: Box::new(|key| self.key_label(key)),
        }
    }

    /// Uses up this frame's click or tap, if there is one, and the second half of a double one.
    pub fn spend_click(&mut self) {
        if std::mem::take(&mut self.events.pointer.pressed) {
            self.events.guard.arm(self.events.pointer.at);
            self.events.fingers.spend_latest();
        }
    }

    /// Keeps fingers that come down on these buttons from steering or jumping.
    pub fn reserve(&mut self, buttons: Vec<Rect>) {
        self.events.reserved = buttons;
    }

    /// Whether a click has been spent so lately that the next may be its second half.
    pub fn is_click_spent(&self) -> bool {
        self.events.guard.is_armed()
    }

    pub fn pointer(&self) -> Pointer {
        self.events.pointer
    }

    pub fn device(&self) -> Device {
        self.events.device
    }

    pub fn lost_focus(&self) -> bool {
        self.events.lost_focus
    }

    /// What the touch controls cover, if they are shown, in logical pixels.
    pub fn covered(&self) -> Vec<Rect> {
        match self.device() {
            Device::Touch => (self.events.fingers).covered(vec2(screen_width(), screen_height())),
            _ => Vec::new(),
        }
    }

    /// Draws the touch controls, if the screen is being played by touch. They have buttons for
    /// `action` and `attack` if the tuning uses those.
    pub fn draw(&self, tuning: &Tuning, theme: &Theme) {
        let mut extras = Buttons::default();
        extras.set(Button::West, tuning.uses_action());
        extras.set(Button::East, tuning.uses_attack());
        self.events.fingers.extras.set(extras);
        if self.device() == Device::Touch {
            self.events.fingers.draw(theme);
        }
    }
}
