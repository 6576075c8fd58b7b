"""Follows docs/guide-make.md from `surefoot new` to a game that plays elsewhere.

Usage: ship.py BINARY PLAYER, where PLAYER is an earlier web export.
"""

import json
import math
import os
import re
import runpy
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import wave
import zipfile
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import browser
import uploads

desktop = runpy.run_path(str(Path(__file__).with_name("window")))

CHECKOUT = Path(__file__).resolve().parent.parent
TITLE, HERO, HERTZ = "Tin & Tune", "ff7f00", 330
TILESET = """<tileset name="hero" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <image source="Hero.PNG" width="16" height="16"/><tile id="0" type="stand"/></tileset>"""


def make_game(binary: Path) -> None:
    """A short level comes first. The hero lies outside the folder, and is named in the wrong case."""
    subprocess.run([binary, "new", "work/game", "--tile-size", "16"], check=True)
    short = re.sub(r'(exit.tx" x=)"\d+"', r'\1"90"', Path("work/game/level.tmx").read_text())
    Path("work/game/short.tmx").write_text(short)

    figure = Image.new("RGBA", (16, 16))
    figure.paste(f"#{HERO}", (4, 2, 12, 16))
    figure.save("work/hero.png")
    Path("work/hero.tsx").write_text(TILESET)
    with wave.open("work/game/theme.wav", "wb") as music:
        music.setparams((1, 2, 22050, 0, "NONE", ""))
        samples = (round(9000 * math.sin(math.tau * HERTZ * at / 22050)) for at in range(22050))
        music.writeframes(struct.pack("<22050h", *samples))

    manifest = Path("work/game/surefoot.toml")
    text = manifest.read_text().replace('"game"', f'"{TITLE}"').replace("levels = [", 'levels = ["short.tmx", ')
    manifest.write_text(text.replace('# hero = "', 'hero = "../').replace('# music = "theme.ogg', 'music = "theme.wav'))


def search_for_leaks(export: Path, folders: list[Path]) -> None:
    contents = {str(file): file.read_bytes() for file in export.iterdir()}
    with zipfile.ZipFile(export / "game.zip") as game:
        contents |= {name: game.read(name) for name in game.namelist()}
    for name, content in contents.items():
        for folder in folders:
            if os.fsencode(f"{folder}/") in content:
                sys.exit(f"FAILED: {name} names {folder}")
    print(f"ok: no byte of {export} names the builder's folders", flush=True)


def has_won(progress: str | None) -> bool:
    return [key.split("@")[0] for key in json.loads(progress or "{}").get("levels", {})] == ["short"]


def play_program(program: Path) -> None:
    def progress() -> str | None:
        return next((file.read_text() for file in Path("data").glob("surefoot/games/*/progress.json")), None)

    os.environ["XDG_DATA_HOME"] = str(Path("data").resolve())
    with desktop["display"](), desktop["game"](program, title=TITLE) as window:
        window.sees("the program shows its title screen", lambda seen: seen.shows(desktop["GOLD"], 2000))
        window.tap("Return")
        window.sees("its hero starts a level", lambda seen: seen.shows(HERO) and not seen.shows(desktop["GOLD"], 2000))
        with window.holding("Right"):
            window.until("a win is saved under the game's own name", lambda: has_won(progress()))


def play_page(folder: Path) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(browser.Handler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/html/123/index.html"
    progress = "Object.entries(localStorage).find(([key]) => /games.*progress/.test(key))?.[1]"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=browser.FLAGS)
        with browser.visitor(chromium) as context, browser.game(context, address) as page:
            browser.until("the page has the game's title", lambda: page.title() == TITLE)
            browser.press(page, "Enter")
            browser.until("its music plays", lambda: any(abs(it["hertz"] - HERTZ) < 10 for it in page.evaluate("heard")))
            browser.until("its hero is drawn", lambda: bool(browser.places(page, HERO)))
            page.keyboard.down("ArrowRight")
            browser.until("a win is saved under the game's own name", lambda: has_won(page.evaluate(progress)))
        uploads.check(chromium, folder)


def main(binary: Path, player: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        make_game(binary)
        for to, flags in [("desktop", []), ("web", ["--web", "--player", str(player)])]:
            subprocess.run([binary, "export", "work/game", "--to", f"work/{to}", *flags], check=True)
            shutil.move(f"work/{to}", f"elsewhere/{to}")
            search_for_leaks(Path(f"elsewhere/{to}"), [Path.home(), CHECKOUT, Path(scratch)])
        shutil.rmtree("work")
        play_program(Path("elsewhere/desktop/Tin Tune").resolve())
        play_page(Path("elsewhere/web").resolve())


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
