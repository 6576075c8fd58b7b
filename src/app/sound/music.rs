//! The music: a game's own, or the score in `assets/sound/tune.txt` played into a stereo loop.

use super::file::SoundFile;
use super::samples::Samples;
use super::synth::{MonoBuffer, RATE, Tone, pitch};

const SCORE: &str = include_str!("../../../assets/sound/tune.txt");
/// Half a beat, in seconds: 107 beats a minute.
const QUAVER: f64 = 0.28;
const QUAVERS_IN_A_BAR: usize = 6;
/// The room: for each side, echoes by their delay in seconds and their level.
const ECHOES: [[(f64, f32); 3]; 2] = [
    [(0.043, 0.16), (0.281, 0.17), (0.703, 0.07)],
    [(0.061, 0.16), (0.419, 0.15), (0.563, 0.08)],
];

/// The file over and over, or else the built-in tune.
pub(super) fn looped(file: Option<&SoundFile>) -> Samples {
    let tune = || -> Samples {
        let [left, right] = render();
        Box::new((0..left.len()).cycle().map(move |at| [left[at], right[at]]))
    };
    file.map_or_else(tune, SoundFile::to_loop)
}

/// Semitones above C.
fn degree(name: &str) -> i32 {
    let natural = "C.D.EF.G.A.B".find(&name[..1]);
    natural.expect("a note starts with its letter") as i32 + i32::from(name.contains('#'))
}

/// The lowest MIDI note of this degree that is at least `floor`.
fn from(floor: i32, degree: i32) -> i32 {
    floor + (degree - floor).rem_euclid(12)
}

fn play_bar(track: &mut MonoBuffer, start: f64, bar: &str) {
    let mut words = bar.split_whitespace();
    let chord = words.next().unwrap_or_default();
    let root = degree(chord);
    let triad = [root, root + 4 - i32::from(chord.ends_with('m')), root + 7];

    track.pluck(start, from(43, root), 0.5, 0.055);
    for (index, degree) in triad.into_iter().enumerate() {
        let note = from(55, degree);
        track.tone(start, Tone::new(pitch(note), 0.55, 0.018).swelling(0.6));
        // The second and third beats are strummed, the third more softly.
        for (quaver, level) in [(2.0, 0.016), (4.0, 0.012)] {
            let at = start + quaver * QUAVER + index as f64 * 0.011;
            track.pluck(at, note, 0.16, level);
        }
    }
    for (quaver, name) in words.enumerate().filter(|(_, name)| *name != ".") {
        let octave = name[name.len() - 1..].parse::<i32>();
        let note = 12 * (octave.expect("a note ends with its octave") + 1) + degree(name);
        let level = [0.05, 0.034, 0.042][quaver.min(2 - quaver % 2)];
        track.pluck(start + quaver as f64 * QUAVER, note, 0.34, level);
    }
}

/// Left and right. What rings on past the end is added to the start, so the loop has no seam.
fn render() -> [Vec<f32>; 2] {
    let is_bar = |line: &&str| !line.trim().is_empty() && !line.starts_with("//");
    let bars: Vec<&str> = SCORE.lines().filter(is_bar).collect();
    let start = |bar: usize| (bar * QUAVERS_IN_A_BAR) as f64 * QUAVER;
    let samples = |seconds: f64| (seconds * f64::from(RATE)).round() as usize;

    let mut track = MonoBuffer::default();
    for (index, bar) in bars.iter().enumerate() {
        play_bar(&mut track, start(index), bar);
    }
    ECHOES.map(|echoes| {
        let mut side = vec![0.0; samples(start(bars.len()))];
        for (delay, level) in echoes.into_iter().chain([(0.0, 1.0)]) {
            let (within, past) = track.0.split_at(side.len() - samples(delay));
            for (offset, part) in [(samples(delay), within), (0, past)] {
                for (sum, sample) in side[offset..].iter_mut().zip(part) {
                    *sum += sample * level;
                }
            }
        }
        side
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_music_is_quiet_and_has_no_click_even_where_it_loops() {
        for side in render() {
            let power = side.iter().map(|s| f64::from(s * s)).sum::<f64>() / side.len() as f64;
            let decibels = 10.0 * power.log10();
            assert!((-36.0..-26.0).contains(&decibels), "{decibels} dB");
            // A click is a sudden change of slope.
            let looped = [&side[..], &side[..2]].concat();
            let kinks = looped.windows(3).map(|s| (s[0] - 2.0 * s[1] + s[2]).abs());
            let sharpest = kinks.fold(0.0, f32::max);
            assert!(sharpest < 0.003, "{sharpest}");
        }
    }
}
