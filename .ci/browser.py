"""Plays the browser build in headless Chromium. Usage: browser.py FOLDER NATIVE_BINARY

Every check polls until it holds, so a slow machine only makes it take longer.
"""

import io
import json
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops
from playwright.sync_api import Browser, Page, sync_playwright

PATIENCE = 90  # seconds that any one check may take
WIDTH, HEIGHT = 640, 360  # small, because the drawing is done in software
# Shares of the picture that change while the player stands, at most, and runs, at least.
STILL, SCROLLED = 0.03, 0.12
BODIES = {"crate", "seesaw", "rope_bridge", "swinging_platform"}
FLAGS = ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"]

# Notes each sound that starts, and stands in for a gamepad.
PROBES = """
window.heard = [];
const startSound = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  const audible = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.02);
  if (audible) heard.push(this.loop ? "music" : "effect");
  startSound.call(this);
};
window.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
navigator.getGamepads = () => [null, pad];
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def until(what: str, holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}")
        time.sleep(0.1)
    print(f"ok: {what}", flush=True)


def frames(page: Page, count: int = 4) -> None:
    page.evaluate("async (n) => { while (n--) await new Promise(requestAnimationFrame); }", count)


def load(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_selector("#status", state="hidden", timeout=PATIENCE * 1000)
    frames(page)


@contextmanager
def game(browser: Browser, address: str, touch: bool = False) -> Iterator[Page]:
    context = browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, has_touch=touch)
    page = context.new_page()
    errors: list[str] = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
    page.add_init_script(PROBES)
    try:
        load(page, address)
        yield page
    finally:
        context.close()
        if errors:
            sys.exit("FAILED: the page reported errors:\n" + "\n".join(errors))


def picture(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot(timeout=PATIENCE * 1000))).convert("L")


def change(page: Page, before: Image.Image) -> float:
    counts = ImageChops.difference(before, picture(page)).histogram()
    return sum(counts[16:]) / sum(counts)


def sees_the_player_run(page: Page, how: str, run_right: Callable[[], object]) -> None:
    """The title scrolls by itself, so a still picture shows that a level has begun."""

    def is_still() -> bool:
        before = picture(page)
        time.sleep(1.5)
        frames(page, 12)
        return change(page, before) < STILL

    until(f"{how}: one press starts a level, where the player waits", is_still)
    start = picture(page)
    run_right()
    until(f"{how}: the player runs, and the view follows", lambda: change(page, start) > SCROLLED)


def press(page: Page, keys: str) -> None:
    for key in keys.split():
        page.keyboard.press(key)
        frames(page)


def keyboard_and_sound(page: Page) -> None:
    press(page, "Enter")
    sees_the_player_run(page, "keyboard", lambda: page.keyboard.down("ArrowRight"))
    page.keyboard.up("ArrowRight")
    until("music and effects are played", lambda: {*page.evaluate("heard")} == {"music", "effect"})


def saves(page: Page) -> None:
    def turn_down() -> int:
        press(page, "ArrowDown ArrowDown ArrowDown Enter ArrowLeft")
        return json.loads(page.evaluate("localStorage['surefoot/settings.json']"))["effects_volume"]

    first = turn_down()
    page.evaluate("localStorage['surefoot/progress.json'] = '{torn'")
    load(page, page.url)
    second = turn_down()
    until("a setting outlives the page", lambda: second == first - 10)
    kept = "localStorage['surefoot/progress.json.damaged-1']"
    until("a damaged save is kept aside", lambda: page.evaluate(kept) == "{torn")


def gamepad(page: Page) -> None:
    for pressed in ("true", "false"):
        page.evaluate(f"pad.buttons[0].pressed = {pressed}")
        frames(page)
    sees_the_player_run(page, "gamepad", lambda: page.evaluate("pad.axes[0] = 1"))


def touch(page: Page) -> None:
    page.touchscreen.tap(130, 160)  # Play
    thumb = {"type": "touchStart", "touchPoints": [{"x": 135, "y": HEIGHT - 90}]}
    session = page.context.new_cdp_session(page)
    sees_the_player_run(page, "touch", lambda: session.send("Input.dispatchTouchEvent", thumb))


def bodies(level: Path) -> dict[str, str]:
    """A spawn above one of each kind of rigid body in the level."""
    root = ElementTree.parse(level).getroot()
    kinds = {
        int(tileset.attrib["firstgid"]) + int(tile.attrib["id"]): tile.get("type")
        for tileset in root.iter("tileset")
        for tile in ElementTree.parse(level.parent / tileset.attrib["source"]).iter("tile")
    }
    spawns = {}
    for thing in root.iter("object"):
        if (kind := kinds.get(int(thing.get("gid", "0")))) in BODIES:
            x, y, width, height = (float(thing.attrib[key]) for key in ("x", "y", "width", "height"))
            spawns[kind] = f"{x + width / 3},{y - height - 16}"
    return spawns


def same_hashes(page: Page, binary: str) -> None:
    """Drops the player on each kind of body with random input, natively and in the page."""
    dice = random.Random(7)
    buttons = ["left", "right", "right", "right jump", "left jump", "jump", ""]
    unmet = set(BODIES)
    for level in sorted(Path("maps").glob("*.tmx")):
        for kind, spawn in bodies(level).items():
            inputs = "30\n" + "".join(f"{dice.randint(5, 25)} {dice.choice(buttons)}\n" for _ in range(60))
            with tempfile.TemporaryDirectory() as folder:
                record = Path(folder, "run.replay")
                command = [binary, "run", level, "--inputs", "-", "--spawn", spawn, "--record", record]
                subprocess.run(command, input=inputs, text=True, check=True, stdout=subprocess.DEVNULL)
                replay = record.read_text()
            tick, native = replay.splitlines()[-1].split()[2:4]
            web = page.evaluate("([map, replay]) => replayHash(map, replay)", [level.as_posix(), replay])
            if web != native:
                sys.exit(f"FAILED: {level}, on a {kind}: {web} in the browser, {native} natively")
            print(f"ok: {level}, on a {kind}: both end in {web} at tick {tick}", flush=True)
            unmet.discard(kind)
    if unmet:
        sys.exit(f"FAILED: no level has a {' or a '.join(sorted(unmet))}")


def main(folder: str, binary: str) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for check in (partial(same_hashes, binary=binary), keyboard_and_sound, saves, gamepad, touch):
            with game(browser, address, touch=check is touch) as page:
                check(page)


if __name__ == "__main__":
    main(*sys.argv[1:])
