#!/usr/bin/env python3
"""Plays the score below into mine.ogg, the music of Cinder Mine. It needs `oggenc`, from vorbis-tools."""

import math
import subprocess
from array import array
from pathlib import Path

# A work song. Each line is a bar: its chord, then the tune's eight quavers.
# A dot lets the last note ring. The last bar leads back to the first.
SCORE = """
Dm  D4 .  F4 G4 A4 .  A4 .
Dm  C5 A4 G4 F4 A4 .  .  .
C   G4 .  E4 G4 C5 .  G4 E4
Dm  F4 E4 D4 .  .  .  .  A3
Dm  D4 .  F4 G4 A4 .  D5 .
F   C5 A4 C5 D5 C5 .  A4 .
G   B4 .  G4 B4 A4 G4 E4 .
Dm  D4 .  .  .  .  .  .  .
A#  D5 .  .  F5 D5 .  A#4 .
F   C5 .  .  A4 F4 .  A4 C5
Gm  D5 .  A#4 .  G4 .  A4 A#4
Am  A4 .  .  .  E4 .  .  .
A#  D5 .  .  F5 G5 .  F5 D5
F   C5 .  F5 .  C5 A4 F4 .
Gm  G4 .  A#4 D5 C5 A#4 G4 .
A   A4 .  .  .  C#4 .  E4 .
Dm  .  .  .  .  D5 .  A4 .
C   G4 .  .  .  .  .  .  .
A#  .  .  .  .  F4 .  D4 .
A   E4 .  .  .  A3 .  .  .
"""
# Samples a second. Nothing here is higher than 7 kHz, and the file is built into the program.
RATE = 16_000
# Half a beat, in seconds: 100 beats a minute. Every second quaver is late by the swing.
QUAVER, SWING = 0.3, 0.05
# The tunnels' echoes: a delay in seconds, and a level.
ECHOES = [(0.0, 1.0), (0.11, 0.14), (0.45, 0.2), (0.9, 0.08)]
# As loud as the built-in tune, once the game has halved it: the root of the mean square.
LOUDNESS = 0.055

# An instrument is its partials: a multiple of the pitch, a level, and the seconds in which it fades.
Instrument = list[tuple[float, float, float]]
MARIMBA: Instrument = [(1, 1.0, 0.36), (2, 0.16, 0.2), (4, 0.24, 0.06)]
BASS: Instrument = [(1, 0.9, 0.3), (2, 0.5, 0.18), (3, 0.2, 0.1)]
STRUM: Instrument = [(1, 0.22, 0.12), (2, 0.09, 0.08), (3, 0.04, 0.05)]
PICK: Instrument = [(1, 0.1, 0.05), (1.47, 0.07, 0.04), (2.76, 0.04, 0.02)]


def degree(name: str) -> int:
    """Semitones above C."""
    return "C.D.EF.G.A.B".index(name[0]) + ("#" in name)


def above(floor: int, semitones: int) -> int:
    """The lowest MIDI note of this degree that is at least `floor`."""
    return floor + (semitones - floor) % 12


def strike(loop: list[float], quaver: int, note: int, instrument: Instrument) -> None:
    """What rings on past the end is added to the start, so the loop has no seam."""
    start = round((quaver * QUAVER + quaver % 2 * SWING) * RATE)
    for multiple, level, fade in instrument:
        turn = math.tau * 440 * 2 ** ((note - 69) / 12) * multiple
        for at in range(round(7 * fade * RATE)):
            time = at / RATE
            envelope = min(time / 0.004, 1) * math.exp(-time / fade)
            loop[(start + at) % len(loop)] += level * envelope * math.sin(turn * time)


def render() -> list[float]:
    bars = [line.split() for line in SCORE.strip().splitlines()]
    loop = [0.0] * round(len(bars) * 8 * QUAVER * RATE)
    for number, (chord, *tune) in enumerate(bars):
        first, root = 8 * number, degree(chord)
        strike(loop, first, above(40, root), BASS)
        strike(loop, first + 4, above(40, root + 7), BASS)
        for offbeat in (first + 2, first + 6):
            for step in (0, 4 - chord.endswith("m"), 7):
                strike(loop, offbeat, above(53, root + step), STRUM)
        strike(loop, first + 6, 93 + number % 2 * 5, PICK)
        for quaver, name in enumerate(tune):
            if name != ".":
                strike(loop, first + quaver, 12 * (int(name[-1]) + 1) + degree(name), MARIMBA)
    return [sum(level * loop[at - round(delay * RATE)] for delay, level in ECHOES) for at in range(len(loop))]


def main() -> None:
    loop = render()
    gain = 32767 * LOUDNESS / math.sqrt(sum(sample * sample for sample in loop) / len(loop))
    samples = array("h", (round(sample * gain) for sample in loop))
    raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
    command = ["oggenc", "--quiet", *raw, "--quality=0", "--serial=1", "-o", Path(__file__).with_suffix(".ogg"), "-"]
    subprocess.run(command, input=samples.tobytes(), check=True)


if __name__ == "__main__":
    main()
