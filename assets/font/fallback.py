"""Writes fallback.ttf: every character of Ubuntu Light, with only what is needed to draw outlines.

Hinting and kerning are three quarters of the font, and the game uses neither. Needs fontTools.
"""

import json
import subprocess
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

HERE = Path(__file__).resolve().parent
# The Ubuntu Font Licence asks for a name of this form.
NAME = "Ubuntu Light derivative Surefoot"
FAMILY, UNIQUE, FULL, POSTSCRIPT = 1, 3, 4, 6

metadata = subprocess.check_output(["cargo", "metadata", "--locked", "--format-version", "1"], cwd=HERE)
crate = next(it for it in json.loads(metadata)["packages"] if it["name"] == "epaint_default_fonts")
font = TTFont(Path(crate["manifest_path"]).parent / "fonts/Ubuntu-Light.ttf", recalcTimestamp=False)

options = Options(hinting=False, notdef_outline=True)
options.drop_tables += ["GPOS", "GSUB", "kern"]
subsetter = Subsetter(options)
subsetter.populate(unicodes=font.getBestCmap())
subsetter.subset(font)
for record in font["name"].names:
    if record.nameID in (FAMILY, UNIQUE, FULL):
        record.string = NAME
    elif record.nameID == POSTSCRIPT:
        record.string = NAME.replace(" ", "-")
font.save(HERE / "fallback.ttf")
