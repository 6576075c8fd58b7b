"""Exports a game with the Windows program under Wine, and starts the export as a double click does.

Usage: wine.py PROGRAM
"""

import json
import os
import re
import runpy
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

desktop = runpy.run_path(str(Path(__file__).with_name("window")))

TITLE = "Søen"
EXPORTED = f"out/{TITLE}.exe"
# The subsystems of Microsoft's PE format.
GUI, CONSOLE = 2, 3


def expect(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 3 * desktop["PATIENCE"]
    while not (held := holds()) and time.monotonic() < deadline:
        time.sleep(0.2)
    expect(what, held)


def wine(*words: object) -> tuple[int, str]:
    """The exit code and all that is printed. Wine's own programs would keep a pipe open."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        command = ["wine", *map(str, words)]
        code = subprocess.run(command, stdout=log, stderr=log, timeout=300, check=False).returncode
        log.seek(0)
        return code, log.read()


def succeeds(what: str, *words: object) -> None:
    code, said = wine(*words)
    expect(what + (f": {said}" if code else ""), code == 0)


def subsystem(program: Path) -> int:
    content = program.read_bytes()
    (header,) = struct.unpack_from("<I", content, 0x3C)
    return int(struct.unpack_from("<H", content, header + 92)[0])


def double_click(title: str) -> str:
    """Starts the export through the shell, with no standard streams, and gives the window that opens."""
    search = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]

    def window() -> str:
        return subprocess.run(search, capture_output=True, text=True, check=False).stdout.strip()

    wine("start", "/unix", Path(EXPORTED).resolve())
    until(f"a double click opens the window {title!r}", window)
    return window()


def export(program: Path) -> None:
    succeeds("`new` makes a game", program, "new", TITLE, "--tile-size", 16)
    level = Path(TITLE, "level.tmx")
    level.write_text(re.sub(r'(exit.tx" x=)"\d+"', r'\1"90"', level.read_text()))
    with Path(TITLE, "surefoot.toml").open("a") as manifest:
        manifest.write('[look]\nicon = "icon.png"\n')
    Path(TITLE, "icon.png").write_bytes((desktop["TESTS"] / "braise/icon.png").read_bytes())
    succeeds("`export` writes it", program, "export", TITLE, "--to", r"build\..\out")
    expect("only the command opens a console", (subsystem(program), subsystem(Path(EXPORTED))) == (CONSOLE, GUI))
    icons = desktop["run"]("wrestool", "--list", "--type=icon", EXPORTED).splitlines()
    group = desktop["run"]("wrestool", "--extract", "--type=group_icon", EXPORTED)
    expect("the program has the game's icon in four sizes", len(icons) == 4 and group.count(b"\x89PNG") == 4)
    for folder in map(str, [Path.home() / ".cargo", Path(__file__).resolve().parent.parent]):
        expect(f"the export does not name {folder}", os.fsencode(folder) not in Path(EXPORTED).read_bytes())
    verbatim = "\\\\?\\Z:" + str(Path("out/game.zip").resolve()).replace("/", "\\")
    succeeds(f"the game opens as {verbatim}", program, "export", verbatim, "--to", "again")


def play() -> None:
    def won() -> list[str]:
        saves = Path("prefix").glob("drive_c/users/*/AppData/Roaming/surefoot/games/*/progress.json")
        return [key for file in saves for key in json.loads(file.read_text()).get("levels", {})]

    window = desktop["Window"](None, double_click(TITLE))
    window.resize(640, 360)
    until("it shows its title screen", lambda: window.picture().shows(desktop["GOLD"], 2000))
    desktop["run"]("xdotool", "windowfocus", "--sync", window.id)
    window.tap("Return")
    until("Enter starts a level", lambda: not window.picture().shows(desktop["GOLD"], 2000))
    with window.holding("Right"):
        until("a win is saved", won)
    succeeds("it can be closed", "taskkill", "/f", "/im", f"{TITLE}.exe")


def fail() -> None:
    Path("out/game.zip").unlink()
    code, said = wine(EXPORTED)
    expect("a failure goes to a file that is given for it", code == 2 and "game.zip is not there" in said)
    double_click("The game cannot run")


def main(program: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, desktop["display"]():
        os.chdir(scratch)
        # The overrides keep Wine from offering to download .NET and a browser, and from making menus.
        overrides = "mscoree=;mshtml=;winemenubuilder.exe="
        os.environ.update(WINEPREFIX=f"{scratch}/prefix", WINEDEBUG="-all", WINEDLLOVERRIDES=overrides, LC_ALL="C.UTF-8")
        try:
            export(program)
            play()
            fail()
        finally:
            # This ends the programs of this prefix, and no others.
            subprocess.run(["wineserver", "--kill"], check=False)
            subprocess.run(["wineserver", "--wait"], check=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
