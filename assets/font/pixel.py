"""Writes pixel.ttf from the rows in pixel.txt. Needs fontTools."""

import unicodedata
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph

HERE = Path(__file__).resolve().parent
# The font's units in a pixel. The other lengths are pixels.
PIXEL = 100
EM, CAPITAL, DESCENT, SPACE = 10, 7, 2, 3
HANGING_ACCENTS = "\u0327\u0328"

# A character's width, and its inked pixels with y up from the baseline.
Drawing = tuple[int, set[tuple[int, int]]]


def read(line: str) -> tuple[str, Drawing]:
    name, text = line.split()
    rows = text.split("/")
    ink = {(x, CAPITAL - 1 - y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    return chr(int(name.removeprefix("U+"), 16)) if name.startswith("U+") else name, (len(rows[0]), ink)


def accented(letter: str, accent: str) -> Drawing:
    hangs = accent in HANGING_ACCENTS
    width, ink = drawn["ı" if letter == "i" and not hangs else letter]
    accent_width, marks = drawn[accent]
    lift = -CAPITAL if hangs else max(y for _, y in ink) + 2 - min(y for _, y in marks)
    return width, ink | {(x + (width - accent_width) // 2, y + lift) for x, y in marks}


def outline(ink: set[tuple[int, int]]) -> Glyph:
    """A rectangle for each run of pixels in a column."""
    pen = TTGlyphPen(None)
    for x, y in sorted(it for it in ink if (it[0], it[1] - 1) not in ink):
        top = next(above for above in range(y, 2 * EM) if (x, above) not in ink)
        pen.moveTo((x * PIXEL, y * PIXEL))
        for across, up in [(x, top), (x + 1, top), (x + 1, y)]:
            pen.lineTo((across * PIXEL, up * PIXEL))
        pen.closePath()
    return pen.glyph()


lines = (HERE / "pixel.txt").read_text(encoding="utf-8").splitlines()
drawn = dict(read(line) for line in lines if not line.startswith("// "))
characters = {it: drawing for it, drawing in drawn.items() if not unicodedata.combining(it)}
characters |= {space: (SPACE - 1, set()) for space in " \u00a0\u202f"}
for character in map(chr, range(0xC0, 0x180)):
    parts = unicodedata.normalize("NFD", character)
    if len(parts) == 2 and all(part in drawn for part in parts):
        characters[character] = accented(*parts)

names = {ord(it): f"uni{ord(it):04X}" for it in characters}
glyphs = {".notdef": (SPACE, set())} | {names[ord(it)]: drawing for it, drawing in characters.items()}
font = FontBuilder(EM * PIXEL)
# The same rows always give the same bytes.
font.updateHead(created=0, modified=0)
font.font.recalcTimestamp = False
font.setupGlyphOrder(list(glyphs))
font.setupCharacterMap(names)
font.setupGlyf({name: outline(ink) for name, (_, ink) in glyphs.items()})
font.setupHorizontalMetrics(
    {name: ((width + 1) * PIXEL, min(ink, default=(0, 0))[0] * PIXEL) for name, (width, ink) in glyphs.items()}
)
font.setupHorizontalHeader(ascent=EM * PIXEL, descent=-DESCENT * PIXEL)
font.setupNameTable({"familyName": "Surefoot Pixel", "styleName": "Regular"})
font.setupOS2()
font.setupPost(keepGlyphNames=False)
font.save(HERE / "pixel.ttf")
