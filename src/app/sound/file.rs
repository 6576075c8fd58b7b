//! Decodes a game's own OGG, WAV and MP3 files, a packet at a time.

use std::io::Cursor;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::units::{Duration, Timestamp};

use super::resample::{Packet, resampled};
use super::samples::{Samples, Stereo};
use super::synth::RATE;

/// The sample rates that are taken, in hertz.
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
/// An effect is held decoded, so it may last only this many seconds.
const LONGEST_EFFECT: usize = 30;
/// Files are mostly mastered to full scale. At this level they sit with the built-in sounds, and
/// leave room for several at once.
const LEVEL: f32 = 0.5;
/// After this many packets in a row with no sound in them, the rest of the file is given up.
const MOST_BAD_PACKETS: usize = 1000;

/// A file whose start has been decoded without fault. Clones share its bytes.
#[derive(Clone, PartialEq)]
pub(crate) struct SoundFile {
    path: PathBuf,
    bytes: Arc<[u8]>,
}

impl SoundFile {
    /// `path` is for messages.
    pub fn new(path: &Path, bytes: Arc<[u8]>) -> Result<Self, String> {
        let refuse = |what: &str| {
            let help = "export it again as OGG Vorbis, WAV or MP3";
            format!("{}: {what}\n  help: {help}", path.display())
        };
        let mut decoder = Decoder::new(&bytes)
            .map_err(|error| refuse(&format!("cannot read the sound: {error}")))?;
        if !RATES.contains(&decoder.track.rate) {
            let (rate, least, most) = (decoder.track.rate, RATES.start(), RATES.end());
            let what = format!("its sample rate is {rate} Hz, and must be {least} to {most} Hz");
            return Err(refuse(&what));
        }
        if decoder.next_packet().is_none() {
            return Err(refuse("it holds no sound"));
        }
        let path = path.to_owned();
        Ok(Self { path, bytes })
    }

    fn packets(&self) -> impl Iterator<Item = Packet> + Send + use<> {
        let mut decoder = Decoder::new(&self.bytes).expect("the same bytes have been opened");
        iter::from_fn(move || decoder.next_packet()).fuse()
    }

    /// The whole sound, at the mixer's rate.
    pub fn to_effect(&self) -> Result<Vec<Stereo>, String> {
        let most = LONGEST_EFFECT * RATE as usize;
        let samples: Vec<_> = resampled(self.packets()).take(most + 1).collect();
        if samples.len() > most {
            return Err(format!(
                "{}: it is past the limit of {LONGEST_EFFECT} s for an effect\n  \
                 help: trim it, or name it as `music`",
                self.path.display()
            ));
        }
        Ok(samples)
    }

    /// The sound over and over with no gap, at the mixer's rate. It is decoded as it is asked for.
    pub fn to_loop(&self) -> Samples {
        let (mut rest, mut start, mut seconds) = (self.packets(), Vec::new(), 0.0);
        while seconds < 1.0 {
            // A very short file would otherwise be opened thousands of times a second.
            let Some(packet) = rest.next() else {
                return resampled(start.into_iter().cycle());
            };
            seconds += packet.samples.len() as f64 / f64::from(packet.rate);
            start.push(packet);
        }
        let file = self.clone();
        let again = iter::repeat_with(move || file.packets()).flatten();
        resampled(start.into_iter().chain(rest).chain(again))
    }
}

struct Decoder {
    format: Box<dyn FormatReader>,
    track: Track,
}

/// The audio that is being read. An OGG file may be a chain of several, one after another.
struct Track {
    id: u32,
    codec: Box<dyn AudioDecoder>,
    rate: u32,
    /// Where its header says that the packets end, if it says.
    end: Option<Timestamp>,
}

impl Track {
    fn of(format: &dyn FormatReader) -> Result<Self, Error> {
        let track = format.default_track(TrackType::Audio);
        let audio = track.and_then(|it| Some((it, it.codec_params.as_ref()?.audio()?)));
        let (track, audio) = audio.ok_or(Error::Unsupported("there is no audio track"))?;
        let padding = u64::from(track.padding.unwrap_or(0));
        let length = (track.num_frames).map(|it| Duration::from(it.saturating_add(padding)));
        let codecs = symphonia::default::get_codecs();
        Ok(Self {
            id: track.id,
            codec: codecs.make_audio_decoder(audio, &Default::default())?,
            rate: audio.sample_rate.unwrap_or(0),
            end: length.and_then(|it| it.timestamp_from(Timestamp::ZERO)),
        })
    }
}

impl Decoder {
    fn new(bytes: &Arc<[u8]>) -> Result<Self, Error> {
        // If it could seek, Symphonia would guess an MP3's length from its first frames.
        let source = Box::new(ReadOnlySource::new(Cursor::new(bytes.clone())));
        let format = symphonia::default::get_probe().probe(
            &Default::default(),
            MediaSourceStream::new(source, Default::default()),
            Default::default(),
            Default::default(),
        )?;
        let track = Track::of(&*format)?;
        Ok(Self { format, track })
    }

    /// The next samples, of which there is at least one. Damaged packets are skipped, and a file
    /// that is cut short ends there.
    fn next_packet(&mut self) -> Option<Packet> {
        for _ in 0..MOST_BAD_PACKETS {
            let mut packet = match self.format.next_packet() {
                Err(Error::ResetRequired) => {
                    self.track = Track::of(&*self.format).ok()?;
                    continue;
                }
                packet => packet.ok()??,
            };
            let Track { id, rate, end, .. } = self.track;
            // MP3 files that were joined have the first one's header, which would silence the rest.
            if end.is_some_and(|end| packet.pts >= end) {
                packet.trim_end = Duration::ZERO;
            }
            if packet.track_id == id
                && RATES.contains(&rate)
                && let Ok(decoded) = self.track.codec.decode(&packet)
                && !decoded.is_empty()
            {
                let mut samples = Vec::new();
                decoded.copy_to_vec_interleaved::<f32>(&mut samples);
                let channels = decoded.num_planes().max(1);
                let samples = samples.chunks_exact(channels).map(to_stereo).collect();
                return Some(Packet { rate, samples });
            }
        }
        None
    }
}

/// One channel goes to both sides. Those after the first two, such as a centre, are shared out.
fn to_stereo(channels: &[f32]) -> Stereo {
    let sides = match *channels {
        [left, right, ref rest @ ..] => {
            let (shared, weight) = (rest.iter().sum::<f32>(), 1.0 + rest.len() as f32 / 2.0);
            [left, right].map(|side| (side + shared / 2.0) / weight)
        }
        _ => [channels[0]; 2],
    };
    // A WAV of floats can hold any value at all.
    sides.map(|side| match side.is_finite() {
        true => side.clamp(-1.0, 1.0) * LEVEL,
        false => 0.0,
    })
}
