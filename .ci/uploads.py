"""Uploads one web export over another, and sees that a browser with a full cache never mixes them."""

import os
import re
import shutil
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import browser
from playwright.sync_api import Browser, Page


class CachingHandler(SimpleHTTPRequestHandler):
    """Lets the browser keep each file for an hour, as many hosts do."""

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def check(chromium: Browser, export: Path) -> None:
    (version,) = re.findall(r'playerVersion: "(.*)"', (export / "index.html").read_text())
    everything = [file.name for file in export.iterdir()]
    scratch = tempfile.TemporaryDirectory()

    def numbered(number: int) -> str:
        return f"{version[:-2]}-{number}"

    def upload(number: int, names: list[str]) -> None:
        """Copies these files to the site, as another version of Surefoot would have written them."""
        for name in names:
            file = Path(shutil.copy(export / name, scratch.name))
            file.write_bytes(file.read_bytes().replace(version.encode(), numbered(number).encode()))
            # The server tells files apart by their time, in whole seconds.
            os.utime(file, (number, number))

    def visit(page: Page) -> None:
        page.goto("about:blank")
        page.goto(f"http://127.0.0.1:{server.server_port}/", wait_until="commit")

    def plays(page: Page, number: int, what: str) -> None:
        page.wait_for_selector("#status[hidden]", state="attached")
        found = page.evaluate("[cover.playerVersion, ...Object.values(versions)]")
        if found != [numbered(number)] * (1 + len(list(export.glob("*.js")))):
            sys.exit(f"FAILED: {what}: the page and its scripts are {found}")
        print(f"ok: {what}", flush=True)

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(CachingHandler, directory=scratch.name))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with scratch, chromium.new_context(viewport={"width": 320, "height": 180}) as context:
        page = context.new_page()
        page.set_default_timeout(browser.PATIENCE * 1000)
        upload(1, everything)
        visit(page)
        plays(page, 1, "the first upload plays")

        upload(2, everything)
        visit(page)
        plays(page, 2, "a visitor with the old page and scripts gets all of a new upload")

        upload(3, [name for name in everything if name != "page.js"])
        visit(page)
        page.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload' && cover.hasFailed")
        browser.says(page, "half an upload", "being updated")
        upload(3, ["page.js"])
        page.click("button")
        plays(page, 3, "Reload drops a script that was cached during the upload")
