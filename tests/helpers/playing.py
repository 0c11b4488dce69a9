"""A player's server in a process of its own, and a page that is driven as a person would."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import pytest

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PATIENCE_MS = 120_000
STILL = {"reduced_motion": "reduce"}  # drawing a spinner without a GPU is costly
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

# However slow the machine, a touch is a long press only when a test says so.
HELD_PRESS = """{
    const later = setTimeout;
    window.setTimeout = (act, ...rest) =>
        act.name === "longPress" ? void (window.longPress = act) : later(act, ...rest);
}"""
PLACE = """([down, across]) => {
    const svg = document.querySelector("#drawing svg");
    const side = svg.dataset.cell;
    const {x, y} = new DOMPoint(across * side, down * side).matrixTransform(svg.getScreenCTM());
    return [x, y];
}"""


class Server(NamedTuple):
    process: subprocess.Popen
    address: str

    @property
    def port(self):
        return int(self.address.rstrip("/").rpartition(":")[2])


@contextmanager
def serving(saves, *arguments, port=0):
    command = [sys.executable, "-m", "puzzlesat", "play", "--no-browser", "--saves", saves]
    command += "--port", port, *arguments
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(list(map(str, command)), **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, process.stderr.read()
            yield Server(process, address)
        finally:
            process.send_signal(signal.SIGTERM)
            complaints = process.communicate(timeout=30)[1]
        assert "Traceback" not in complaints, complaints


def find_browser():
    names = filter(None, (os.environ.get("PUZZLESAT_BROWSER"), *BROWSERS))
    return next(filter(None, map(shutil.which, names)), None)


def give_up(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@contextmanager
def chromium():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("the browser tests need Playwright")
    if not (path := find_browser()):
        give_up("the browser tests need Chromium, on PATH or named by PUZZLESAT_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Hand:
    """Each method returns once the server has answered."""

    def __init__(self, page, address):
        self.page = page
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.visit(address)

    def visit(self, address):
        self.page.goto(address)
        self.page.wait_for_selector("#drawing svg")
        self.settle()

    def leave(self):
        """Put everything away, which ends any search."""
        self.page.evaluate("document.querySelector('dialog[open]')?.close()")
        self.press("Play")
        self.page.evaluate("document.activeElement.blur()")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("#drawing svg")

    def choose(self, genre):
        self.page.click("#genre")
        self.page.click(f"#genres [value={genre}]")
        self.settle()

    def until(self, selector, text):
        """Wait for news that no request of this page's brings."""
        self.page.locator(selector, has_text=text).first.wait_for()

    def settle(self):
        self.page.wait_for_selector("body:not([aria-busy=true]) #busy[hidden]", state="attached")

    def spot(self, cell):
        return self.page.evaluate(PLACE, [part + 0.5 for part in cell])

    def click(self, *cells, button="left"):
        for cell in cells:
            self.page.mouse.click(*self.spot(cell), button=button)
        self.settle()

    def tap(self, *cells):
        for cell in cells:
            self.page.touchscreen.tap(*self.spot(cell))
        self.settle()

    def drag(self, first, *onward, button="left"):
        mouse = self.page.mouse
        mouse.move(*self.spot(first))
        mouse.down(button=button)
        for cell in onward:
            mouse.move(*self.spot(cell))
        mouse.up(button=button)
        self.settle()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()
        self.settle()

    def take(self, tool):
        self.page.locator("#tools button", has_text=tool).first.click()

    def open(self, text):
        self.page.click("header [data-opens=open]")
        self.page.fill("#open-dialog textarea", text)
        self.press("Open")

    def text(self, selector):
        return self.page.inner_text(selector)

    def board(self):
        return self.page.inner_html("#drawing svg")

    def drawn(self):
        """How many signs and badges are on the board."""
        return self.page.locator("#board use").count()

    def verdict(self):
        self.settle()
        self.page.wait_for_selector("#verdict .spinner[hidden]", state="attached")
        return self.page.get_attribute("#verdict", "data-status")

    @property
    def solved(self):
        return self.page.is_visible("#finish")
