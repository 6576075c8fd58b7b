//! Sound files as people save them.

use std::f32::consts::TAU;
use std::path::Path;

use super::synth::RATE;
use super::*;

/// Half a second of 440 Hz on the left and 880 Hz on the right, at half of full scale.
const SAMPLES: [(&str, &[u8]); 2] = [
    ("tone.ogg", include_bytes!("../../../tests/sounds/tone.ogg")),
    ("tone.mp3", include_bytes!("../../../tests/sounds/tone.mp3")),
];

/// A 16-bit WAV of 440 Hz at half of full scale, in every channel.
pub(in crate::app) fn wav(rate: u32, channels: u16, seconds: f32) -> Vec<u8> {
    let sample = |index| (16384.0 * (TAU * 440.0 * index as f32 / rate as f32).sin()) as i16;
    let count = (seconds * rate as f32).round() as u32;
    let frames = (0..count).flat_map(|index| sample(index).to_le_bytes().repeat(channels.into()));
    let data: Vec<u8> = frames.collect();
    [
        b"RIFF",
        &(36 + data.len() as u32).to_le_bytes()[..],
        b"WAVEfmt \x10\0\0\0\x01\0",
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(channels) * 2).to_le_bytes(),
        &(channels * 2).to_le_bytes(),
        b"\x10\0data",
        &(data.len() as u32).to_le_bytes(),
        &data,
    ]
    .concat()
}

fn open(name: &str, bytes: &[u8]) -> Result<SoundFile, String> {
    SoundFile::new(Path::new(name), bytes.into())
}

/// The amplitude of one frequency on one side.
fn strength(samples: &[Stereo], side: usize, hertz: f32) -> f32 {
    let turned = samples.iter().enumerate().map(|(index, sample)| {
        let angle = TAU * hertz * index as f32 / RATE as f32;
        nalgebra::Vector2::new(angle.cos(), angle.sin()) * sample[side]
    });
    turned.sum::<nalgebra::Vector2<f32>>().norm() * 2.0 / samples.len() as f32
}

#[test]
fn a_wav_keeps_its_pitch_length_and_level_at_any_rate_and_channel_count() {
    for (rate, channels) in [
        (8000, 1),
        (22_050, 2),
        (44_100, 6),
        (48_000, 1),
        (96_000, 2),
    ] {
        let file = open("a.wav", &wav(rate, channels, 0.2)).unwrap();
        let samples = file.to_effect().unwrap();
        assert_eq!(samples.len(), RATE as usize / 5, "{rate}");
        for side in 0..2 {
            let level = strength(&samples, side, 440.0);
            assert!((level - 0.25).abs() < 0.01, "{rate}, {channels}: {level}");
        }
    }
}

#[test]
fn ogg_and_mp3_keep_their_sides_and_gain_no_silence_whatever_they_are_named() {
    for (name, bytes) in SAMPLES {
        let samples = open("misnamed.wav", bytes).unwrap().to_effect().unwrap();
        assert_eq!(samples.len(), RATE as usize / 2, "{name}");
        for (side, own, other) in [(0, 440.0, 880.0), (1, 880.0, 440.0)] {
            assert!(
                (strength(&samples, side, own) - 0.25).abs() < 0.03,
                "{name}"
            );
            assert!(strength(&samples, side, other) < 0.02, "{name}");
        }
    }
}

#[test]
fn nothing_in_an_mp3s_tags_is_taken_for_sound() {
    let (tone, cover) = (SAMPLES[1].1, wav(8000, 1, 2.0));
    let length = [21, 14, 7, 0].map(|shift| (cover.len() >> shift) as u8 & 0x7f);
    let tag = [&b"ID3\x03\0\0"[..], &length, &cover].concat();
    let samples = |bytes: &[u8]| open("a.mp3", bytes).and_then(|it| it.to_effect());
    let tagged = [&tag, &[0; 9][..], &tag, tone].concat();
    assert!(samples(&tagged).unwrap() == samples(tone).unwrap());
    assert!(samples(&tag[..tag.len() - 1]).is_err());
}

#[test]
fn an_mp3_that_does_not_say_how_long_it_is_plays_to_its_end() {
    // Half a second of noise, two of silence and half a second of 440 Hz, from `lame -t -V 9`.
    // The noise takes the most bytes, so a length that is guessed from the start is too short.
    let bytes = include_bytes!("../../../tests/sounds/no-length.mp3");
    let samples = open("a.mp3", bytes).unwrap().to_effect().unwrap();
    let tenth = RATE as usize / 10;
    assert!((30 * tenth..32 * tenth).contains(&samples.len()));
    assert!(strength(&samples[26 * tenth..29 * tenth], 0, 440.0) > 0.2);
}

#[test]
fn every_link_of_a_chained_ogg_plays_at_its_own_rate() {
    // Half a second of 440 Hz at half of full scale, in one channel at 8 kHz.
    let low = &include_bytes!("../../../tests/sounds/8-khz.ogg")[..];
    let file = open("a.ogg", &[SAMPLES[0].1, low, SAMPLES[0].1].concat()).unwrap();
    let half = RATE as usize / 2;
    assert_eq!(file.to_effect().unwrap().len(), 3 * half);
    let looped: Vec<_> = file.to_loop().take(6 * half).collect();
    for (link, hertz) in looped.chunks(half).zip([880.0, 440.0, 880.0].repeat(2)) {
        assert!((strength(link, 1, hertz) - 0.25).abs() < 0.03, "{hertz}");
    }
}

#[test]
fn mp3_files_that_were_joined_play_past_the_first() {
    let samples = open("a.mp3", &SAMPLES[1].1.repeat(2))
        .unwrap()
        .to_effect()
        .unwrap();
    let tenth = RATE as usize / 10;
    assert!((10 * tenth..11 * tenth).contains(&samples.len()));
    assert!(strength(&samples[6 * tenth..9 * tenth], 0, 440.0) > 0.2);
}

#[test]
fn music_loops_without_a_click_be_it_long_or_short() {
    for seconds in [0.025, 1.1] {
        let file = open("a.wav", &wav(8000, 1, seconds)).unwrap();
        let samples: Vec<_> = file
            .to_loop()
            .skip(500)
            .take(RATE as usize * 3 / 2)
            .collect();
        let kinks = (samples.windows(3)).map(|s| (s[0][0] - 2.0 * s[1][0] + s[2][0]).abs());
        assert!(kinks.fold(0.0, f32::max) < 0.002, "{seconds}");
        assert!(strength(&samples[RATE as usize..], 0, 440.0) > 0.24);
    }
}

#[test]
fn what_cannot_be_played_names_the_file_and_the_remedy() {
    let refusal = |bytes: &[u8]| {
        open("a.ogg", bytes)
            .and_then(|it| it.to_effect())
            .unwrap_err()
    };
    for (bytes, words) in [
        (&b""[..], "OGG Vorbis, WAV or MP3"),
        (b"version https://git-lfs.example/spec", "OGG Vorbis"),
        (&SAMPLES[0].1[..100], "OGG Vorbis"),
        (&wav(8000, 1, 0.0), "holds no sound"),
        (&wav(500, 1, 1.0), "500 Hz"),
        (&wav(1000, 1, 30.1), "limit of 30 s"),
    ] {
        let message = refusal(bytes);
        assert!(message.starts_with("a.ogg: "), "{message}");
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_plays_within_full_scale() {
    let mut dice = fastrand::Rng::with_seed(1);
    for whole in [SAMPLES[0].1, SAMPLES[1].1, &wav(48_000, 2, 0.01)] {
        for round in 0..150 {
            let mut bytes = whole.to_vec();
            // Headers are where a wrong byte matters most.
            let span = if round % 2 == 0 { 60 } else { bytes.len() };
            bytes[dice.usize(..span)] = [0, 255, dice.u8(..)][round % 3];
            if let Ok(file) = open("a", &bytes) {
                let mut start = file.to_loop().take(2000).flatten();
                assert!(start.all(|sample| sample.abs() <= 1.0));
            }
        }
    }
}
