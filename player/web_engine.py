"""The engine in a browser's web worker, where `serverless/engine.js` stands in for the server."""

import json
from base64 import b64decode, b64encode
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable
from pathlib import Path
from typing import Protocol

from ..model.errors import PuzzleError
from .changes import Changes
from .parcels import STOPPED_UNEXPECTEDLY, Finding, Job, opened, pack
from .saves import Saves
from .shelf import Shelf
from .visit import Visit
from .web_site import load_own_genres, own_collection
from .wording import View


class StartedJob(Protocol):
    def next(self) -> Awaitable[str]: ...
    def cancel(self) -> None: ...


class Browser(Protocol):
    def receive(self) -> Awaitable[str]: ...
    def send(self, message: str) -> Awaitable[None]: ...
    def keep(self, name: str, text: str | None) -> None: ...
    def start(self, parcel: str) -> StartedJob: ...


class BrowserSaves(Saves):
    """A folder in memory, of which the browser keeps a copy."""

    def __init__(self, folder: Path, browser: Browser) -> None:
        super().__init__(folder)
        self._browser = browser

    def _put(self, path: Path, content: bytes) -> None:
        path.write_bytes(content)
        self._browser.keep(path.name, content.decode())

    def _set_aside(self, path: Path, aside: Path) -> None:
        super()._set_aside(path, aside)
        self._browser.keep(aside.name, aside.read_text(errors="replace"))
        self._browser.keep(path.name, None)


class WebWorkers:
    out_of_time = "The time limit passed."

    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def run(self, job: Job[Finding]) -> AsyncGenerator[Finding, None]:
        started = self._browser.start(b64encode(pack(job)).decode())
        try:
            while parcel := await started.next():
                if (finding := opened(b64decode(parcel))) is None:
                    return
                yield finding
            raise PuzzleError(STOPPED_UNEXPECTEDLY)
        finally:
            started.cancel()


async def attend(folder: str, browser: Browser) -> None:
    load_own_genres()
    changes = Changes()

    async def send(message: View) -> None:
        await browser.send(json.dumps(changes.only(message)))

    async def requests() -> AsyncIterator[str]:
        while True:
            yield await browser.receive()

    shelf = Shelf(BrowserSaves(Path(folder), browser), own_collection())
    await Visit(shelf, WebWorkers(browser), send, await browser.receive()).attend(requests())
