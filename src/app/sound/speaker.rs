//! The computer's sound device, through miniaudio. With no device, cues go nowhere.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::cue::Cue;
use super::mixer::Mixer;
use super::music;
use super::samples::Samples;
use super::synth::RATE;

/// How many samples of the music are kept decoded, and how often that is seen to.
const AHEAD: usize = RATE as usize / 2;
const TOP_UP_EVERY: Duration = Duration::from_millis(50);

/// JACK is left out because it writes to the terminal when its server is not running, and the
/// null backend because it would mix sound for nobody.
const BACKENDS: [Backend; 8] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
];

pub(super) struct Speaker(Sender<Cue>);

impl Speaker {
    /// Returns at once: opening a device and rendering the music would hold up the first frame.
    pub fn open() -> Self {
        let (sender, cues) = channel();
        std::thread::spawn(move || play(cues));
        Self(sender)
    }

    pub fn cue(&mut self, cue: Cue) {
        let _ = self.0.send(cue);
    }

    /// There is nothing to do, since the music is decoded on a thread of its own.
    pub fn keep_up(&mut self) {}
}

/// Plays until the speaker is dropped.
fn play(cues: Receiver<Cue>) -> MaResult<()> {
    #[cfg(target_os = "linux")]
    hush_alsa();
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let shared: Arc<Mutex<Mixer>> = Arc::default();
    let mixer = shared.clone();
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::try_from(RATE)?)
        .with_callback(move |_, buffer| match mixer.lock() {
            Ok(mut mixer) => mixer.fill(buffer),
            Err(_) => buffer.fill(0.0),
        })?;
    device.device_start()?;
    // The device waits for this lock, so no decoding is done while it is held.
    let mixer = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut playing: Option<Samples> = None;
    loop {
        match cues.recv_timeout(TOP_UP_EVERY) {
            Ok(cue) => {
                if let Cue::Music(file) = &cue {
                    playing = Some(music::looped(file.as_ref()));
                }
                mixer().cue(cue);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        let wanted = AHEAD.saturating_sub(mixer().music.len());
        let decoded: Vec<_> = playing.iter_mut().flatten().take(wanted).collect();
        mixer().music.extend(decoded);
    }
}

/// ALSA prints dozens of lines when there is no sound card, unless it has an error handler.
#[cfg(target_os = "linux")]
fn hush_alsa() {
    extern "C" fn ignore() {}
    type SetHandler = unsafe extern "C" fn(extern "C" fn()) -> libc::c_int;
    // SAFETY: the library is never closed, and the symbol has this type in ALSA's `error.h`, but
    // for the handler's arguments. In C's calling convention a function may ignore those.
    unsafe {
        let alsa = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_NOW);
        if !alsa.is_null() {
            let symbol = libc::dlsym(alsa, c"snd_lib_error_set_handler".as_ptr());
            if let Some(set) = std::mem::transmute::<*mut libc::c_void, Option<SetHandler>>(symbol)
            {
                set(ignore);
            }
        }
    }
}
