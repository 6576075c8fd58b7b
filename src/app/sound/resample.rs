//! Brings samples of any rate to the mixer's.

use std::iter;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters};
use rubato::{SincInterpolationType, WindowFunction};

use super::samples::{Samples, Stereo};
use super::synth::RATE;

/// The samples that are made at a time.
const CHUNK: usize = 1024;
/// How many samples of the source go into each that is made.
const FILTER_LENGTH: usize = 64;

/// A short stretch of a sound. The rate can change from one packet of a file to the next.
#[derive(Clone)]
pub(super) struct Packet {
    /// Samples a second.
    pub rate: u32,
    pub samples: Vec<Stereo>,
}

/// The packets' samples in order, at the mixer's rate.
pub(super) fn resampled(packets: impl Iterator<Item = Packet> + Send + 'static) -> Samples {
    let (mut packets, mut converter) = (packets.peekable(), None);
    let chunks = iter::from_fn(move || {
        let Packet { rate, samples } = packets.next()?;
        if rate == RATE {
            return Some(samples);
        }
        let mut made = (converter.get_or_insert_with(|| Converter::new(rate))).convert(&samples);
        if packets.peek().is_none_or(|next| next.rate != rate) {
            made.extend(converter.take()?.finish());
        }
        Some(made)
    });
    Box::new(chunks.flatten())
}

/// Resamples a run of packets that have one rate.
struct Converter {
    rate: u32,
    resampler: Async<f32>,
    /// Samples that are too few to make a chunk of yet.
    waiting: Vec<Stereo>,
    /// How many samples it has been handed, and how many it has given back.
    taken: u64,
    given: u64,
    /// How much of the silence that the filter starts with is still to be dropped.
    delay: usize,
}

impl Converter {
    fn new(rate: u32) -> Self {
        let filter = SincInterpolationParameters::new(FILTER_LENGTH, WindowFunction::Blackman2)
            .interpolation(SincInterpolationType::Linear);
        let ratio = f64::from(RATE) / f64::from(rate);
        let resampler = Async::new_sinc(ratio, 1.0, &filter, CHUNK, 2, FixedAsync::Output)
            .expect("the ratio is positive");
        Self {
            rate,
            delay: resampler.output_delay(),
            resampler,
            waiting: Vec::new(),
            taken: 0,
            given: 0,
        }
    }

    fn convert(&mut self, samples: &[Stereo]) -> Vec<Stereo> {
        self.waiting.extend(samples);
        let mut made = Vec::new();
        while let Some(taken) = self.waiting.get(..self.resampler.input_frames_next()) {
            let (count, mut chunk) = (taken.len(), [[0.0; 2]; CHUNK]);
            let sized = "the buffers are of the sizes that the resampler asks for";
            let from = InterleavedSlice::new(taken.as_flattened(), 2, count).expect(sized);
            let mut to =
                InterleavedSlice::new_mut(chunk.as_flattened_mut(), 2, CHUNK).expect(sized);
            (self.resampler.process_into_buffer(&from, &mut to, None)).expect(sized);
            self.waiting.drain(..count);
            made.extend(chunk.iter().skip(self.delay));
            self.delay = self.delay.saturating_sub(CHUNK);
        }
        self.taken += samples.len() as u64;
        self.given += made.len() as u64;
        made
    }

    /// The last samples, which silence pushes out of the filter.
    fn finish(mut self) -> Vec<Stereo> {
        let length = (self.taken * u64::from(RATE)).div_ceil(self.rate.into());
        let left = length.saturating_sub(self.given) as usize;
        let chunks = iter::repeat_with(|| self.convert(&[[0.0; 2]; FILTER_LENGTH]));
        chunks.flatten().take(left).collect()
    }
}
