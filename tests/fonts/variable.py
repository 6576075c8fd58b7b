"""Writes variable.ttf, a font whose default weight is its thinnest. Needs fontTools."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

NAMES: list[str] = [".notdef", "H"]
# More than the 32 variations that ttf-parser reads without its feature `gvar-alloc`.
STEPS: int = 40
# From weight 100 to 900, the bar and its advance each grow by 320, in this many equal parts.
GAIN: tuple[int, int] = (320 // STEPS, 0)
STILL: tuple[int, int] = (0, 0)


def bar() -> object:
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in [(0, 700), (20, 700), (20, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


font = FontBuilder(1000)
font.setupGlyphOrder(NAMES)
font.setupCharacterMap({ord("H"): "H"})
font.setupGlyf({name: bar() for name in NAMES})
font.setupHorizontalMetrics({name: (120, 0) for name in NAMES})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupNameTable({"familyName": "Bar", "styleName": "Thin"})
font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
# The four corners, and then the points for the left, right, top and bottom of the advance.
moves = [STILL, STILL, GAIN, GAIN, STILL, GAIN, STILL, STILL]
font.setupGvar({"H": [TupleVariation({"wght": (0, 1, 1)}, moves) for _ in range(STEPS)]})
font.setupOS2()
font.setupPost()
font.save(Path(__file__).with_suffix(".ttf"))
