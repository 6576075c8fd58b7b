"""Plays the browser build in headless Chromium. Usage: browser.py FOLDER NATIVE_BINARY

FOLDER is the demo's export for the web. The game in tests/robot is exported here with its player.
Every check polls until it holds, so a slow machine only makes it take longer.
"""

import gzip
import io
import json
import math
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops
from playwright.sync_api import Browser, BrowserContext, Frame, Page, sync_playwright

PATIENCE = 90  # seconds that any one check may take
WIDTH, HEIGHT = 640, 360  # small, because the drawing is done in software
PHONE = 390, 844
# Shares of the picture that change while the player stands, at most, and runs, at least.
STILL, SCROLLED = 0.03, 0.12
BODIES = {"crate", "seesaw", "rope_bridge", "swinging_platform"}
FLAGS = ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"]
# The game's colours, from assets/art/palette.gpl.
COAT, BERRY, NIGHT, LIME, CREAM, NAVY, PLUM = "4a7fc8", "a82f55", "3a3158", "c4e36b", "fff6e0", "34508f", "524270"
GOLD = "ffcb47"
# Places on the screens, at this size.
PLAY, LAB, TITLE_SETTINGS = (148, 148), (148, 249), (148, 300)
FULLSCREEN, NEXT_PAGE, KEYS, BACK = (470, 281), (596, 74), (285, 169), (400, 243)
PAD_CENTRE, PAD_RADIUS = (90, HEIGHT - 90), 68
JUMP_BUTTON, ACTION_BUTTON = (WIDTH - 90, HEIGHT - 80), (WIDTH - 55, HEIGHT - 160)
# Places on the phone: in the menus, in the lab's bar, and in that bar during the blind test.
PHONE_PLAY, PHONE_LAB, PHONE_PAUSE, PHONE_PAUSE_TOOLS = (195, 575), (195, 676), (24, 24), (195, 446)
TOOLS, PHYSICS, ANSWER, END_TEST = (50, 84), (135, 84), (145, 84), (320, 84)
# The rows of the lab's list of tools.
TOOL_ROWS = "swap ghost free outlines arcs panel pause step rewind slow blind close".split()
SETTINGS = "localStorage['surefoot/settings.json']"
# The game in tests/robot: its title, and the colours of its hero, its coin and its second level.
ROBOT_TITLE = 'Hab <b> & "山"'
STANDING, COIN, CELLAR = "ff7f00", "00e5ff", "303010"
PLAYER_BYTES = 2_500_000  # the most that all but game.zip may come to, gzipped

# Notes each sound that starts, and stands in for a gamepad and for a throttle at rest.
PROBES = """
window.heard = [];
const startSound = AudioBufferSourceNode.prototype.start;
// Music is started for a time to come, and an effect at once.
AudioBufferSourceNode.prototype.start = function (when = 0) {
  const left = this.buffer.getChannelData(0);
  const hertz = left.filter((sample, at) => sample > 0 && left[at - 1] <= 0).length / this.buffer.duration;
  const audible = left.some((sample) => Math.abs(sample) > 0.02);
  if (audible) heard.push({ kind: when ? "music" : "effect", hertz, when, seconds: this.buffer.duration });
  startSound.call(this, when);
};
const buttons = () => Array.from({ length: 16 }, () => ({ pressed: false }));
window.pad = { mapping: "standard", axes: [0, 0], buttons: buttons() };
navigator.getGamepads = () => [null, pad, { mapping: "", axes: [-1, -1], buttons: buttons() }];
"""
# Two clicks with two frames between them, so that the second finds the next screen drawn.
DOUBLE_CLICK = """async ([clientX, clientY]) => {
  for (const type of ["mousedown", "mouseup", "mousedown", "mouseup"]) {
    canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY }));
    await new Promise(requestAnimationFrame);
  }
}"""
DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.elementFromPoint(99, 299).dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
FILL_STORAGE = """() => {
  for (let size = 1 << 22, count = 0; size; ) {
    try { localStorage["filler" + count++] = "x".repeat(size); } catch { size >>= 1; }
  }
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""

NO_DATABASE = "IDBFactory.prototype.open = () => { throw new DOMException('Access is denied', 'SecurityError'); }"


class Handler(SimpleHTTPRequestHandler):
    """Serves the folder. Under /FAULT/FILE/ it serves it with that fault in that one file.

    /robot/ and any path that ends in it serve the test game, and /framed/ a page that frames that
    from another origin.
    """

    resume = threading.Event()
    robot = ""

    def do_GET(self) -> None:
        *folders, name = self.path[1:].partition("?")[0].split("/")
        self.path = f"/{name}"
        if folders[-1:] == ["robot"]:
            self.directory = self.robot
        if folders == ["framed"]:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            source = f"http://localhost:{self.server.server_address[1]}/html/12%2034/robot/index.html"
            frame = f'<iframe src="{source}" width={WIDTH} height={HEIGHT} frameborder=0></iframe>'
            self.wfile.write(f'<link rel=icon href="data:,"><body style="margin: 0; height: 300%">{frame}<input>'.encode())
            return
        if folders[1:] != [name]:
            return super().do_GET()
        fault, whole = folders[0], Path(self.directory, name).read_bytes()
        if fault == "missing":
            return self.send_error(404)
        half = len(whole) // 2
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(name))
        self.send_header("Content-Length", str(half if fault == "truncated" else len(whole)))
        self.end_headers()
        self.wfile.write(whole[:half])
        if fault == "stalled":
            self.resume.wait()
            self.wfile.write(whole[half:])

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
    page.wait_for_selector("#status", state="hidden")
    frames(page)


@contextmanager
def visitor(browser: Browser, touch: bool = False, size: tuple[int, int] = (WIDTH, HEIGHT)) -> Iterator[BrowserContext]:
    with browser.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=touch) as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(PROBES)
        yield context


@contextmanager
def game(context: BrowserContext, address: str) -> Iterator[Page]:
    page = context.new_page()
    errors: list[str] = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
    try:
        load(page, address)
        yield page
    finally:
        page.close()
        if errors:
            sys.exit("FAILED: the page reported errors:\n" + "\n".join(errors))


def picture(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def places(page: Page, colour: str) -> list[tuple[int, int]]:
    """Where the picture has exactly this colour."""
    seen = picture(page)
    pixels, wanted = seen.tobytes(), bytes.fromhex(colour)
    return [(at % seen.width, at // seen.width) for at in range(len(pixels) // 3) if pixels.startswith(wanted, 3 * at)]


def shows_menu(page: Page) -> bool:
    return len(places(page, NIGHT)) > 10_000


def shows_notice(page: Page) -> bool:
    return len(places(page, BERRY)) > 5000


def change(page: Page, before: Image.Image) -> float:
    counts = ImageChops.difference(before, picture(page)).convert("L").histogram()
    return sum(counts[16:]) / sum(counts)


def sees_a_level(page: Page, how: str) -> None:
    """The title scrolls by itself, so a still picture shows that a level has begun."""

    def is_still() -> bool:
        before = picture(page)
        time.sleep(1.5)
        frames(page, 12)
        return change(page, before) < STILL

    until(f"{how}: one press starts a level, where the player waits", is_still)


def sees_the_player_run(page: Page, how: str, run_right: Callable[[], object]) -> None:
    sees_a_level(page, how)
    start = picture(page)
    run_right()
    until(f"{how}: the player runs, and the view follows", lambda: change(page, start) > SCROLLED)


def press(page: Page, keys: str) -> None:
    for key in keys.split():
        page.keyboard.press(key)
        frames(page)


def tap(page: Page, x: int, y: int) -> None:
    """Keeps the finger down for some frames, as a real one is."""
    session = page.context.new_cdp_session(page)
    for phase, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})
        frames(page)


def setting(page: Page, name: str) -> object:
    return json.loads(page.evaluate(SETTINGS) or "{}").get(name)


def keyboard_and_sound(page: Page) -> None:
    press(page, "Enter")
    sees_the_player_run(page, "keyboard", lambda: page.keyboard.down("ArrowRight"))
    page.keyboard.up("ArrowRight")
    until("music and effects are played", lambda: {sound["kind"] for sound in page.evaluate("heard")} == {"music", "effect"})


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


def stray_keys(page: Page) -> None:
    def is_practice() -> bool:
        """Whether the lab's status is along the bottom, where its pink is nowhere else."""
        foot = picture(page).crop((0, HEIGHT - 32, WIDTH // 2, HEIGHT)).tobytes()
        return any(red > 200 and 120 < green < blue < 190 for red, green, blue in zip(*[iter(foot)] * 3))

    press(page, "Enter")
    sees_a_level(page, "stray keys")
    press(page, "p")
    until("P opens the pause menu", lambda: shows_menu(page))
    press(page, "p Tab Period m")
    until("M mutes", lambda: page.evaluate("music.level") == 0)
    press(page, "m")
    until("M again brings the sound back", lambda: page.evaluate("music.level") > 0)
    until("none of them has spoilt the run", lambda: not shows_menu(page) and not is_practice())
    press(page, "F1 F1 Tab")
    until("after F1, Tab makes the run practice, and says so", is_practice)
    press(page, "Backspace Tab")
    until("a restart is clean", lambda: not is_practice())
    page.evaluate("addEventListener('keydown', (event) => window.last = event, true)")
    for keys, is_ours in [("Control+Backspace", False), ("Alt+ArrowUp", False), ("Meta+Space", False), ("Space", True)]:
        press(page, keys)
        whose = "the game's" if is_ours else "the browser's"
        until(f"{keys} is {whose}", lambda: page.evaluate("last.defaultPrevented") == is_ours)


def field(page: Page, key: str) -> str:
    return page.input_value(f"[name='{key}']")


def type_in(page: Page, key: str, keys: str) -> None:
    page.click(f"[name='{key}']")
    press(page, keys)


def marked(page: Page) -> list[str]:
    return page.locator("#panel .changed input[name]").evaluate_all("(inputs) => inputs.map((input) => input.name)")


def tuning_panel(page: Page) -> None:
    page.mouse.click(*LAB)
    sees_a_level(page, "the tuning panel")
    press(page, "t")
    usual = field(page, "gravity")
    for typed, kept in [("9 0 0 Enter", "900"), ("- 5 Enter", "900"), ("1 2 Escape", "900"), ("1 , 5 Enter", "1.5"), ("8 0 0 Tab", "800")]:
        type_in(page, "gravity", typed)
        until(f"after {typed} in the panel, the game's gravity is {kept}", lambda: field(page, "gravity") == kept)
    page.click("summary:text('Body')")
    type_in(page, "body_width", "6 4 Enter")
    until("a refused 64 leaves the width as it was", lambda: field(page, "body_width") == "32")
    until("only the changed value is marked", lambda: marked(page) == ["gravity"])
    page.select_option("[name=preset]", "precise")
    until("a preset sets every value", lambda: field(page, "gravity") == usual and field(page, "dash_speed") != "0")
    type_in(page, "time to the top, s", "0 . 8 Enter")
    until("a slower jump of the same height has less gravity", lambda: float(field(page, "gravity")) < float(usual) / 2)
    page.click(".row:has([name=gravity]) button")
    until("a mark leads back to the level's own value", lambda: field(page, "gravity") == usual)
    type_in(page, "gravity", "1 2 3 4 5 . 6 7 8 Enter")
    until("a long number is rounded", lambda: field(page, "gravity") == "12345.7")
    until("and fits its field", lambda: page.eval_on_selector("[name=gravity]", "(it) => it.scrollWidth <= it.clientWidth"))
    press(page, "t")
    until("the game has the keys again, and T closes the panel", lambda: page.is_hidden("#panel"))

    press(page, "i")
    until("I opens it, with the keyboard", lambda: page.evaluate("document.activeElement.name") == "preset")
    press(page, "Tab Enter")
    until("Tab and Enter press Reset", lambda: not marked(page))
    press(page, "Tab Tab Tab Tab Tab ArrowRight")
    until("an arrow steps a slider", lambda: field(page, "run_speed") == "330")
    press(page, "Tab 2 0 0 Enter ArrowLeft")
    until("Enter in a field keeps the keys in the panel", lambda: field(page, "run_speed") == "190")
    press(page, "Escape t")
    until("Esc gives them back", lambda: page.is_hidden("#panel"))


def kept_tuning(page: Page, binary: str) -> None:
    def open_panel(how: str, keys: str) -> None:
        sees_a_level(page, how)
        press(page, keys)
        page.wait_for_selector("#panel")

    page.mouse.click(*LAB)
    open_panel("the kept tuning", "t")
    usual = field(page, "gravity")
    type_in(page, "gravity", "9 0 0")
    with page.expect_download() as download:
        page.click("[name=download]")
    file = download.value.path()
    until("the download has the number just typed", lambda: "\ngravity = 900.0\n" in file.read_text())
    until("and is called tuning.toml", lambda: download.value.suggested_filename == "tuning.toml")
    command = [binary, "run", "maps/lab/lab.tmx", "--inputs", "-", "--tuning", file]
    until("the native game reads it", lambda: subprocess.run(command, input=b"5 jump", capture_output=True).returncode == 0)

    load(page, page.url)
    page.mouse.click(*LAB)
    open_panel("the lab after a reload", "t")
    until("the lab has its tuning again, marked", lambda: field(page, "gravity") == "900" and marked(page) == ["gravity"])

    load(page, page.url)
    press(page, "Enter")
    open_panel("a level after a reload", "F1 F1 t")
    until("a level has its own tuning", lambda: field(page, "gravity") == usual and not marked(page))
    page.select_option("[name=preset]", "kept in the lab")
    until("until the lab's is picked there", lambda: field(page, "gravity") == "900")

    page.evaluate(DROP, ["robot.zip", list(Path(Handler.robot, "game.zip").read_bytes())])
    until("another game takes over", lambda: page.title() == ROBOT_TITLE and page.is_hidden("#panel"))
    press(page, "Enter")
    open_panel("another game", "F1 F1 t")
    until("it knows nothing of that tuning", lambda: not marked(page) and "kept" not in page.inner_text("[name=preset]"))


def hand_tunings(page: Page) -> None:
    def visit(how: str) -> None:
        load(page, page.url)
        starts_the_robot(page, how)
        press(page, "F1 F1 t")
        page.wait_for_selector("#panel")

    def yours() -> list[str]:
        """Picks each hand tuning in the list, and gives its gravity."""
        gravities = []
        for name in page.locator("option", has_text="yours").all_text_contents():
            page.select_option("[name=preset]", name)
            frames(page)
            gravities.append(field(page, "gravity"))
        return gravities

    page.goto(f"{page.url}robot/")
    visit("a first visit")
    type_in(page, "gravity", "9 0 0 Enter")
    page.click("[name=preset]")
    press(page, "Escape ArrowDown ArrowUp ArrowRight")
    until("arrows after the list is closed with Esc choose nothing", lambda: marked(page) == ["gravity"])
    until("and are the game's", lambda: page.evaluate("document.activeElement === canvas"))
    page.select_option("[name=preset]", "precise")
    frames(page)
    visit("a visit after a preset")
    type_in(page, "gravity", "8 0 0 Enter")
    page.click("[name=reset]")
    frames(page)
    visit("a visit after Reset")
    until("a preset, Reset and a visit's first edit leave every hand tuning", lambda: yours() == ["900", "800"])


def scrolling_the_panel(page: Page) -> None:
    def swipe(right: int, down: int) -> None:
        slider = page.locator(".row:has([name=run_speed]) [type=range]")
        slider.scroll_into_view_if_needed()
        box, session = slider.bounding_box() or {}, page.context.new_cdp_session(page)
        for step in range(9):
            point = {"x": box["x"] + 10 + right * step / 8, "y": box["y"] + box["height"] / 2 + down * step / 8}
            session.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]})
            frames(page, 2)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        frames(page)

    load(page, f"{page.url}robot/")
    starts_the_robot(page, "scrolling")
    press(page, "F1 F1 t")
    swipe(4, -100)
    until("a swipe that starts on a slider scrolls the panel", lambda: page.evaluate("panel.element.querySelector('section').scrollTop") > 50)
    until("and tunes nothing", lambda: not marked(page) and page.evaluate("localStorage.length") == 0)
    swipe(120, 4)
    top = page.evaluate("(slider) => slider.value", page.query_selector(".row:has([name=run_speed]) [type=range]"))
    until("a swipe along it takes it to its end", lambda: marked(page) == ["run_speed"] and top == "1")
    page.tap(".row:has([name=run_braking]) [type=range]")
    until("a tap moves a slider", lambda: "run_braking" in marked(page))
    page.click(".row:has([name=run_acceleration]) [type=range]")
    until("and so does a click", lambda: "run_acceleration" in marked(page))


def phone_tools(page: Page) -> None:
    def pick(tool: str) -> None:
        press_button(TOOLS)
        until(f"{tool}: a tap lists the tools", shows_list)
        press_button((PHONE[0] // 2, 193 + 42 * TOOL_ROWS.index(tool)))

    def press_button(place: tuple[int, int]) -> None:
        tap(page, *place)
        # A second tap that came sooner would be taken for half of a double one.
        frames(page, 32)

    def shows_list() -> bool:
        return len(places(page, PLUM)) > 100_000

    def shows_score() -> bool:
        return sum(y < PHONE[1] / 3 for _, y in places(page, NAVY)) > 3000

    def plotted() -> list[str]:
        return page.evaluate("plot.lines.map((line) => (line.width > 2 ? 'ghost ' : '') + names[line.colour])")

    page.evaluate("""() => {
      const show = showPanel;
      window.names = {};
      showPanel = (sheet, ...rest) => {
        for (const [name, colour] of (window.plot = sheet.plots.items[0]).legend) names[colour] = name;
        show(sheet, ...rest);
      };
    }""")
    tap(page, *PHONE_LAB)
    sees_a_level(page, "the phone")
    press_button(PHYSICS)
    pick("ghost")
    pick("panel")
    until("taps swap the physics and start a ghost", lambda: {"stepper", "ghost tutorial"} <= set(plotted()))
    box = page.locator("#panel").bounding_box() or {}
    coat = min(y for _, y in places(page, COAT) if y > box["y"] + box["height"])
    until("the panel leaves the hero and the thumbs clear", lambda: coat > box["y"] + box["height"] + 100)
    until("and fits the width", lambda: page.evaluate("panel.element.querySelector('section').scrollWidth") <= PHONE[0])
    row, foot = (page.locator(part).bounding_box() or {} for part in (".row:has([name=run_braking])", "#panel footer"))
    until("it opens on its sliders", lambda: row["y"] + row["height"] <= foot["y"])
    page.tap(".row:has([name=run_braking])", position={"x": 220, "y": 20})
    until("a tap on a name shows its help", lambda: "loses speed" in page.inner_text("#panel footer"))
    page.tap(".row:has([name=run_speed]) [type=range]")
    until("a tap moves a slider", lambda: marked(page) == ["run_speed"])
    page.tap("[name=reset]")
    until("Reset undoes that", lambda: not marked(page))
    page.tap("[name=close]")
    until("Close closes the panel", lambda: page.is_hidden("#panel"))

    pick("blind")
    press_button(ANSWER)
    press_button(END_TEST)
    until("the blind test is answered and ended by taps, and gives its score", shows_score)

    load(page, page.url)
    tap(page, *PHONE_PLAY)
    sees_a_level(page, "a level on the phone")
    press_button(PHONE_PAUSE)
    press_button(PHONE_PAUSE_TOOLS)
    until("the pause menu of a level leads to the tools", shows_list)


def double_clicks(page: Page) -> None:
    page.evaluate(f"""{SETTINGS} = '{{"version": 1, "keys": {{"jump": ["K"]}}}}'""")
    load(page, page.url)
    saved = page.evaluate(SETTINGS)
    press(page, "Enter")
    sees_a_level(page, "double clicks")
    press(page, "Escape ArrowDown ArrowRight Enter")
    page.mouse.click(*NEXT_PAGE)
    frames(page)
    page.evaluate(DOUBLE_CLICK, KEYS)
    press(page, "j")
    until("a double click on Keys does not ask for the key under it", lambda: page.evaluate(SETTINGS) == saved)
    press(page, "Escape")
    page.evaluate(DOUBLE_CLICK, BACK)
    frames(page, 60)
    until("a double click on Back stops at the pause menu", lambda: shows_menu(page))
    press(page, "Escape")
    until("from which Esc goes back to the level", lambda: not shows_menu(page))


def full_storage(page: Page) -> None:
    page.add_init_script(NO_DATABASE)
    load(page, page.url)
    page.evaluate(FILL_STORAGE)
    press(page, "ArrowDown ArrowDown ArrowDown Enter")
    for count in ("first", "second"):
        press(page, "ArrowLeft")
        until(f"the {count} failed save is reported", lambda: shows_notice(page))
        notice = [(x, y) for x, y in places(page, BERRY) if y < HEIGHT / 3]
        until("at the top, clear of the touch controls", lambda: len(notice) > 5000 and min(notice)[0] > 46)
        tap(page, *notice[len(notice) // 2])
        if shows_notice(page):
            sys.exit("FAILED: a tap dismisses the notice")
    page.evaluate("localStorage.clear()")
    until("once there is room, the save is made", lambda: setting(page, "effects_volume") == 70)


def blocked_storage(page: Page) -> None:
    page.add_init_script(BLOCK_STORAGE)
    load(page, page.url)
    until("blocked storage is reported at the start", lambda: shows_notice(page))


def overflowing(page: Page) -> None:
    def overflow_has(tab: Page, count: int) -> bool:
        return tab.evaluate("[...overflow.files.values()].filter((file) => file.outcome === STORED).length") == count

    address = f"{page.url}robot/"
    page.evaluate(FILL_STORAGE)
    with game(page.context, address) as first:
        load(page, address)
        first.bring_to_front()
        starts_the_robot(first, "with local storage full")
        wins(first)
        until("the record and its ghost overflow, with no notice", lambda: overflow_has(first, 2) and not shows_notice(first))
    until("a tab that was open hears of them", lambda: overflow_has(page, 2))
    load(page, address)
    press(page, "Enter")
    until("after a reload the game goes on at the second level", lambda: shows(page, CELLAR))
    page.evaluate("localStorage.clear()")
    wins(page)
    progress = page.evaluate("Object.entries(localStorage).find(([key]) => key.endsWith('/progress.json'))[1]")
    until("once there is room, both records are in local storage", lambda: len(json.loads(progress)["levels"]) == 2)


def crowding_ghosts(page: Page) -> None:
    def names(keys: str) -> list[str]:
        return sorted(key.split("/")[-1].split("@")[0] for key in page.evaluate(keys) if "/" in key)

    load(page, f"{page.url}robot/")
    starts_the_robot(page, "before the ghosts")
    wins(page)
    folder = page.evaluate("Object.keys(localStorage)[0]").rsplit("/", 1)[0]
    page.evaluate("localStorage.clear()")
    ghost = Path("tests/saves/version-1/ghost-meadow.json").read_text()
    for name, size in [("garden@00000001", 0), ("garden@00000002", 0), ("cellar@00000001", 50_000)]:
        page.evaluate("([key, text]) => localStorage[key] = text", [f"{folder}/ghost-{name}.json", ghost + " " * size])
    load(page, page.url)
    starts_the_robot(page, "among old ghosts")
    wins(page)
    until("a level keeps one ghost", lambda: names("storedKeys()") == ["ghost-cellar", "ghost-garden", "progress.json"])
    page.evaluate(f"localStorage.removeItem('{folder}/progress.json')")
    page.evaluate(FILL_STORAGE)
    load(page, page.url)
    starts_the_robot(page, "with no room")
    wins(page)
    until("ghosts make room for progress", lambda: "progress.json" in names("Object.keys(localStorage)"))
    load(page, page.url)
    until("and are still kept", lambda: names("storedKeys()") == ["ghost-cellar", "ghost-garden", "progress.json"])


def reduced_motion(page: Page) -> None:
    def is_still() -> bool:
        before = picture(page)
        frames(page, 30)
        return picture(page) == before

    page.emulate_media(reduced_motion="reduce")
    load(page, page.url)
    until("the title is still when the system asks for reduced motion", is_still)
    press(page, "ArrowDown ArrowDown ArrowDown Enter ArrowDown ArrowDown ArrowDown ArrowDown Enter Escape")
    load(page, page.url)
    frames(page, 60)  # for the iris to open
    start = picture(page)
    until("the settings overrule the system, and the title's level plays", lambda: change(page, start) > SCROLLED)


def punctuation(page: Page) -> None:
    press(page, "ArrowDown ArrowDown ArrowDown Enter ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter")
    for code, name in [("Quote", "Apostrophe"), ("Slash", "Slash"), ("Backquote", "GraveAccent")]:
        press(page, f"Enter {code}")
        until(f"the key {code} is bound as {name}", lambda: name in str(setting(page, "keys")))


def two_tabs(page: Page) -> None:
    with game(page.context, page.url) as second:
        press(second, "ArrowDown ArrowDown ArrowDown Enter ArrowDown ArrowLeft")
        until("a second tab turns the music down", lambda: setting(second, "music_volume") == 80)
    press(page, "ArrowDown ArrowDown ArrowDown Enter ArrowLeft")
    until("the first tab turns the sounds down", lambda: setting(page, "effects_volume") == 80)
    until("and keeps the second's setting", lambda: setting(page, "music_volume") == 80)


def fullscreen(page: Page) -> None:
    def switch_is_on() -> bool:
        """Its knob is lilac only while it is off."""
        return not any(abs(y - FULLSCREEN[1]) < 8 and x > WIDTH / 2 for x, y in places(page, "a48fc4"))

    # Playwright's own calls count as gestures, so the browser's rule is enforced here.
    page.evaluate("""() => {
      const request = Element.prototype.requestFullscreen;
      for (const type of ["touchstart", "touchend"]) addEventListener(type, () => window.phase = type, true);
      Element.prototype.requestFullscreen = function () {
        return phase === "touchend" && !window.refuses ? request.call(this) : Promise.reject(new TypeError());
      };
    }""")
    tap(page, *TITLE_SETTINGS)
    until("a tap opens the settings", lambda: shows_menu(page))
    tap(page, *FULLSCREEN)
    until("a tap goes fullscreen", lambda: page.evaluate("Boolean(document.fullscreenElement)") and switch_is_on())
    page.evaluate("document.exitFullscreen()")
    until("the switch follows the browser out of it", lambda: not switch_is_on())
    page.evaluate("window.refuses = true")
    tap(page, *FULLSCREEN)
    until("and stays off if the browser refuses", lambda: not switch_is_on())


def gamepad(page: Page) -> None:
    for pressed in ("true", "false"):
        page.evaluate(f"pad.buttons[0].pressed = {pressed}")
        frames(page)
    sees_the_player_run(page, "gamepad", lambda: page.evaluate("pad.axes[0] = 1"))


def rebound_pad(page: Page) -> None:
    def push(*buttons: int) -> None:
        """Each is down for two frames, which on the slowest machine is too short to repeat."""
        hold = """async (button) => {
          for (const pressed of [true, true, false, false, false]) {
            pad.buttons[button].pressed = pressed;
            await new Promise(requestAnimationFrame);
          }
        }"""
        for button in buttons:
            page.evaluate(hold, button)

    def effects() -> int:
        return int(page.evaluate("heard.filter((it) => it.kind === 'effect').length"))

    bottom, right, bumper, down, onward = 0, 1, 5, 13, 15
    press(page, "u")  # for the sound, which starts only at a key or a tap
    push(down, down, down, bottom, down, down, down, down, down, onward, bottom, bottom, bumper)
    until("a pad binds jump to its bumper", lambda: "'jump': 'right_bumper'" in str(setting(page, "pad")))
    push(right, right, down, bottom)
    sees_a_level(page, "a rebound pad")
    before = effects()
    push(bottom)
    until("the bottom button no longer jumps", lambda: effects() == before)
    push(bumper)
    until("and the bumper does", lambda: effects() > before)


def loading_screen(context: BrowserContext, address: str, binary: str, player: str) -> None:
    """The game in tests/braise, whose player does not arrive."""
    subprocess.run([binary, "export", "tests/braise", "--to", Handler.robot, "--web", "--player", player], check=True)
    page = context.new_page()
    page.route("**/surefoot.wasm*", lambda route: route.abort())
    page.goto(f"{address}robot/")
    says(page, "a game in French", "pas arrivé en entier")
    until("the page is in its language", lambda: page.get_attribute("html", "lang") == "fr")
    for part, colour in [("picture", "7a3a38"), ("logo", "ffd060"), ("accent", "ef7d37")]:
        until(f"and has its {part}", partial(lambda it: len(places(page, it)) > 1000, colour))
    until("and none of our colours", lambda: not places(page, GOLD) and not places(page, CREAM))


def touch_pad(page: Page) -> None:
    """The lab starts nearest to its map's corner. Its ground has the coat's colour too."""
    tap(page, *LAB)
    sees_a_level(page, "the lab")
    coat = [(x, y) for x, y in places(page, COAT) if HEIGHT / 2 < y < PAD_CENTRE[1]]
    nearest = min((math.dist(place, PAD_CENTRE) for place in coat), default=0)
    until("the hero starts clear of the touch pad", lambda: nearest > PAD_RADIUS + 8)


def touch(page: Page) -> None:
    tap(page, *PLAY)
    thumb = {"type": "touchStart", "touchPoints": [{"x": 135, "y": HEIGHT - 90}]}
    session = page.context.new_cdp_session(page)
    sees_the_player_run(page, "touch", lambda: session.send("Input.dispatchTouchEvent", thumb))


def says(page: Page, what: str, words: str) -> None:
    """The page gives the sentence, a next step, and a button to take it with."""
    until(f"{what}: the page says '{words}'", lambda: words in page.inner_text("#problem") and page.is_visible("button"))
    if not page.inner_text("#advice"):
        sys.exit(f"FAILED: {what}: there is no next step")


def failures(context: BrowserContext, address: str) -> None:
    page = context.new_page()
    for name in ("surefoot.wasm", "game.zip", "gl.js", "panel.js", "storage.js", "page.js", "start.js"):
        for fault in ("missing", "cut", "truncated"):
            page.goto(f"{address}{fault}/{name}/")
            is_gone = fault == "missing" and not name.endswith(".js")
            says(page, f"{name} {fault}", "is missing" if is_gone else "did not download in full")

    page.goto(f"{address}stalled/surefoot.wasm/")
    until("the bar shows half a download", lambda: 0.49 < page.evaluate("cover.bar.position") < 0.51)
    says(page, "a download that stops", "has stalled")
    Handler.resume.set()
    until("the game starts when it goes on", lambda: page.is_hidden("#status"))

    frames(page)
    page.evaluate("gl.getExtension('WEBGL_lose_context').loseContext()")
    says(page, "a lost context", "graphics")
    with page.expect_navigation():
        page.click("button")
    until("Reload starts the game again", lambda: page.is_hidden("#status"))

    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(address)
    says(page, "no WebGL", "needs WebGL")


def shows(page: Page, colour: str) -> bool:
    return len(places(page, colour)) > 50


def starts_the_robot(page: Page, how: str) -> None:
    press(page, "Enter")
    until(f"{how}: Enter starts the game, with its coin in the HUD", lambda: any(y < 40 for _, y in places(page, COIN)))
    until(f"{how}: its own hero stands there, crisp", lambda: len(places(page, STANDING)) == (8 * 14 - 4) * 4)


def pixel_grid(page: Page) -> None:
    """A view of 200x120 is enlarged three times here, between bars 20 px wide."""
    with zipfile.ZipFile(Path(Handler.robot, "game.zip")) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = next(name for name in files if name.endswith("surefoot.toml"))
    page.evaluate(DROP, ["robot.zip", list(zipped(files | {manifest: files[manifest] + b"\n[look]\nview = [200, 120]"}))])
    until("a game with a view takes over", lambda: page.title() == ROBOT_TITLE)
    frames(page)
    press(page, "Enter")
    until("Enter starts its level", lambda: any(y < 50 for _, y in places(page, COIN)))
    until("its hero is enlarged three times", lambda: len(places(page, STANDING)) == (8 * 14 - 4) * 9)
    press(page, "Escape")

    def is_on_the_grid() -> bool:
        seen = picture(page).crop((20, 0, 620, 360))
        nearest = Image.Resampling.NEAREST
        return shows_menu(page) and seen == seen.resize((200, 120), nearest).resize(seen.size, nearest)

    until("the level and the menu over it keep to one grid", is_on_the_grid)


def wins(page: Page) -> None:
    page.keyboard.down("ArrowRight")
    until("the exit leads to the results", lambda: shows_menu(page))
    page.keyboard.up("ArrowRight")


def own_game(page: Page) -> None:
    def tones(kind: str) -> list[dict[str, float]]:
        """The test game's sounds, which are all 440 Hz on the left."""
        return [it for it in page.evaluate("heard") if it["kind"] == kind and abs(it["hertz"] - 440) < 10]

    load(page, f"{page.url}deep/er/robot/")
    until("the page has the game's title, as text", lambda: page.title() == ROBOT_TITLE and not page.query_selector("b"))
    starts_the_robot(page, "in a sub-path")
    until("its OGG music loops", lambda: len(tones("music")) > 12)
    joins = [b["when"] - a["when"] - a["seconds"] for a, b in zip(tones("music"), tones("music")[1:])]
    until("in pieces that join to the sample", lambda: sum(abs(gap) < 1e-6 for gap in joins) > len(joins) / 2)
    until("and is decoded only a little ahead", lambda: page.evaluate("calls.page_queued_music()") < 3)
    press(page, "Space")
    until("its MP3 effect is played", lambda: bool(tones("effect")))
    wins(page)
    keys = page.evaluate("Object.keys(localStorage)")
    until("its saves lie apart from the demo's", lambda: len(keys) == 2 and all(key.startswith("surefoot/games/") for key in keys))
    load(page, page.url)
    press(page, "Enter")
    until("after a reload it goes on at the second level", lambda: shows(page, CELLAR))


def old_saves(page: Page) -> None:
    for file in Path("tests/saves/version-1").iterdir():
        page.evaluate("([key, text]) => localStorage[key] = text", [f"surefoot/{file.name}", file.read_text()])
    load(page, page.url)
    until("the demo has its old settings", lambda: abs(page.evaluate("music.level") - 0.3**2) < 1e-6)
    press(page, "ArrowDown Enter")
    until("and its first level is still finished", lambda: any(x < 55 and 110 < y < 140 for x, y in places(page, GOLD)))


def framed(page: Page) -> None:
    def frame() -> Frame:
        return page.frames[1]

    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{page.url}framed/")
    frame().wait_for_selector("#status", state="hidden")
    page.evaluate("document.querySelector('input').focus({ preventScroll: true })")
    until("the page around it takes the keys", lambda: not frame().evaluate("document.hasFocus()"))
    tap(page, WIDTH - 20, HEIGHT // 2)
    until("a tap gives the frame the keys", lambda: frame().evaluate("document.hasFocus()"))
    starts_the_robot(page, "in a frame with no storage")
    press(page, "Space ArrowDown")
    wins(page)
    until("its keys do not scroll the page around it", lambda: page.evaluate("scrollY") == 0)
    until("it says that it cannot save", lambda: shows_notice(page))


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return whole.getvalue()


def drops(page: Page) -> None:
    address, robot = page.url, Path(Handler.robot, "game.zip").read_bytes()
    for contents, words in [
        (b"", "bad.zip"),
        (robot[: len(robot) // 2], "bad.zip"),
        (zipped({"notes.txt": ""}), "no surefoot.toml"),
        (zipped({"surefoot.toml": "format = 1\nlevels = ['<b>.tmx']"}), '"<b>.tmx" is not there'),
    ]:
        page.evaluate(DROP, ["bad.zip", list(contents)])
        until(f"a bad zip gets a message with {words}", lambda: words in page.inner_text("#refusal"))
        page.click("#refusal")
    until("the demo plays on", lambda: page.title() == "Surefoot" and page.is_hidden("#status") and not shows(page, STANDING))
    page.evaluate(DROP, ["robot.zip", list(robot)])
    until("a dropped game takes over the page", lambda: page.title() == ROBOT_TITLE)
    frames(page)
    starts_the_robot(page, "dropped on the demo")

    with page.context.new_page() as bare:
        bare.goto(f"{address}missing/game.zip/")
        says(bare, "a page with no game", "is missing")
        bare.evaluate(DROP, ["robot.zip", list(robot)])
        bare.wait_for_selector("#status", state="hidden")
        frames(bare)
        starts_the_robot(bare, "dropped on a page with no game")


def action_button(page: Page) -> None:
    """Plays the test game as it is, and then with a dash."""

    def shows_button(centre: tuple[int, int]) -> bool:
        return sum(math.dist(place, centre) < 30 for place in places(page, CREAM)) > 40

    with zipfile.ZipFile(Path(Handler.robot, "game.zip")) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["surefoot.toml"] = b"tuning = 'moves.toml'\n" + files["surefoot.toml"]
    for preset, has_action in [("default", False), ("precise", True)]:
        load(page, page.url)
        page.evaluate(DROP, ["robot.zip", list(zipped(files | {"moves.toml": f"preset = '{preset}'"}))])
        until(f"{preset}: the dropped game takes over", lambda: page.title() == ROBOT_TITLE)
        frames(page)
        starts_the_robot(page, preset)
        tap(page, *JUMP_BUTTON)
        until(f"{preset}: a touch brings up the jump button", lambda: shows_button(JUMP_BUTTON))
        until(f"{preset}: there is {'a' if has_action else 'no'} button for action", lambda: shows_button(ACTION_BUTTON) == has_action)


def large_picture(page: Page) -> None:
    """The view shows the columns on both sides of the place where the picture has to be cut."""
    limit = page.evaluate("gl.getParameter(gl.MAX_TEXTURE_SIZE)")
    stripes, file = Image.new("RGB", (min(limit + 800, 16_384), 16), f"#{LIME}"), io.BytesIO()
    for x in range(0, stripes.width, 2):
        stripes.paste(f"#{NAVY}", (x, 0, x + 1, 16))
    stripes.save(file, "png")
    with zipfile.ZipFile(Path(Handler.robot, "game.zip")) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    garden = next(name for name in files if name.endswith("garden.tmx"))
    layer = f'<imagelayer offsetx="{160 - limit}" offsety="64"><image source="wide.png"/></imagelayer></map>'
    files |= {garden: files[garden].replace(b"</map>", layer.encode()), garden.replace("garden.tmx", "wide.png"): file.getvalue()}
    page.evaluate(DROP, ["robot.zip", list(zipped(files))])
    until("a game with a large picture takes over", lambda: page.title() == ROBOT_TITLE)
    frames(page)
    starts_the_robot(page, "under a large picture")

    def has_every_stripe() -> bool:
        row = min((y for _, y in places(page, LIME)), default=0) + 16
        seen = picture(page).crop((0, row, WIDTH, row + 1)).tobytes()
        return seen == bytes.fromhex(2 * NAVY + 2 * LIME) * (WIDTH // 4)

    until(f"a picture {stripes.width} px wide is drawn to the pixel, where the limit is {limit}", has_every_stripe)


def weigh(folder: str) -> None:
    files = [file for file in Path(folder).rglob("*") if file.is_file() and file.name != "game.zip"]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    if size > PLAYER_BYTES:
        sys.exit(f"FAILED: the player is {size} bytes gzipped, and may be {PLAYER_BYTES}")
    print(f"ok: the player is {size} bytes gzipped", flush=True)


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
            web = page.evaluate("([map, replay]) => replayHash(map, replay)", [level.name, replay])
            if web != native:
                sys.exit(f"FAILED: {level}, on a {kind}: {web} in the browser, {native} natively")
            print(f"ok: {level}, on a {kind}: both end in {web} at tick {tick}", flush=True)
            unmet.discard(kind)
    if unmet:
        sys.exit(f"FAILED: no level has a {' or a '.join(sorted(unmet))}")


def main(folder: str, binary: str) -> None:
    weigh(folder)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        Handler.robot = f"{scratch}/robot"
        subprocess.run([binary, "export", "tests/robot", "--to", Handler.robot, "--web", "--player", folder], check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        by_keys = [partial(same_hashes, binary=binary), keyboard_and_sound, saves, stray_keys, tuning_panel, double_clicks]
        by_keys += [partial(kept_tuning, binary=binary), blocked_storage, two_tabs, gamepad, own_game, old_saves, drops]
        by_keys += [hand_tunings, overflowing, crowding_ghosts, reduced_motion, punctuation, rebound_pad, large_picture, pixel_grid]
        by_touch = [scrolling_the_panel, touch, touch_pad, action_button, full_storage, fullscreen, framed]
        for check in by_keys + by_touch:
            with visitor(browser, touch=check in by_touch) as context, game(context, address) as page:
                check(page)
        with visitor(browser, touch=True, size=PHONE) as context, game(context, address) as page:
            phone_tools(page)
        with visitor(browser) as context:
            failures(context, address)
        with visitor(browser) as context:
            loading_screen(context, address, binary, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
