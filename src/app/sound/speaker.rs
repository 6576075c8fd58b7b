//! The computer's sound device, through miniaudio. With no device, cues go nowhere.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::Cue;
use super::mixer::Mixer;
use super::synth::RATE;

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

    pub fn cue(&self, cue: Cue) {
        let _ = self.0.send(cue);
    }
}

/// Plays until the speaker is dropped.
fn play(cues: Receiver<Cue>) -> MaResult<()> {
    #[cfg(target_os = "linux")]
    hush_alsa();
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let shared: Arc<OnceLock<Mutex<Mixer>>> = Arc::default();
    let mixer = shared.clone();
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::try_from(RATE)?)
        .with_callback(
            move |_, buffer| match mixer.get().map(|mixer| mixer.lock()) {
                Some(Ok(mut mixer)) => mixer.fill(buffer),
                _ => buffer.fill(0.0),
            },
        )?;
    let mixer = shared.get_or_init(|| Mixer::new().into());
    device.device_start()?;
    for cue in cues {
        if let Ok(mut mixer) = mixer.lock() {
            mixer.cue(cue);
        }
    }
    Ok(())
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
