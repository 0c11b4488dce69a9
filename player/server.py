"""The page's files and its socket, on loopback, for this machine's own browser only."""

import errno
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from aiohttp import WSCloseCode, WSMsgType, web

from ..model.errors import PuzzleError
from .assets import GENRE_PICTURE, MEDIA_TYPES, assets, genre_pictures
from .changes import Changes
from .collection import Collection
from .processes import Processes
from .saves import Saves
from .shelf import Preferences, Shelf
from .visit import Visit
from .wording import View

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 1024 * 1024
HEARTBEAT = 30  # seconds; a page that has vanished without a word loses its jobs too

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Server:
    def __init__(
        self, folder: Path, given: Collection | None, workers: Processes, port: int
    ) -> None:
        self._folder = folder
        self._given = given
        self._workers = workers
        self._sockets: set[web.WebSocketResponse] = set()
        suffixes = [f":{port}", *[""] * (port == 80)]
        self._hosts = {name + suffix for name in (LOOPBACK, "localhost") for suffix in suffixes}

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard], client_max_size=LARGEST_REQUEST)
        app.add_routes([web.get("/socket", self._converse), web.get("/{name:[^/]*}", self._fetch)])
        app.on_shutdown.append(self._hang_up)
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site's page can reach loopback too, directly or by rebinding its own name."""
        host = request.headers.get("Host", "").lower()
        if host not in self._hosts:
            raise web.HTTPForbidden(text="This player answers only to 127.0.0.1 and localhost.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="This player answers only to its own page.")
        if (request.content_length or 0) > LARGEST_REQUEST:
            raise web.HTTPRequestEntityTooLarge(LARGEST_REQUEST, request.content_length or 0)
        return await handler(request)

    async def _fetch(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        known = genre_pictures() if name.startswith(GENRE_PICTURE) else assets()
        if name not in known:
            raise web.HTTPNotFound
        body = known[name]()
        if name == "index.html":  # so that the first paint has the right theme
            kept = Saves(self._folder).glance("preferences", Preferences.from_json) or Preferences()
            body = body.replace(b'"auto"', f'"{kept.theme}"'.encode(), 1)
        kind = MEDIA_TYPES[PurePath(name).suffix]
        return web.Response(body=body, headers=HEADERS | {"Content-Type": kind})

    async def _converse(self, request: web.Request) -> web.WebSocketResponse:
        """The page asks for `?changes`, and says its address first. Others get whole views."""
        if "Origin" not in request.headers:
            raise web.HTTPForbidden(text="This player answers only to its own page.")
        page = web.WebSocketResponse(
            max_msg_size=LARGEST_REQUEST, heartbeat=HEARTBEAT, compress=False
        )
        await page.prepare(request)

        changes = Changes() if "changes" in request.query else None

        async def send(message: View) -> None:
            with suppress(ConnectionError):
                await page.send_json(changes.only(message) if changes else message)

        async def texts() -> AsyncIterator[str]:
            async for message in page:
                if message.type == WSMsgType.TEXT:
                    yield message.data

        self._sockets.add(page)
        try:
            requests = texts()
            address = await anext(requests, None) if changes else ""
            if address is not None:
                shelf = Shelf(Saves(self._folder), self._given)
                await Visit(shelf, self._workers, send, address).attend(requests)
        finally:
            self._sockets.discard(page)
        return page

    async def _hang_up(self, app: web.Application) -> None:
        for page in list(self._sockets):
            await page.close(code=WSCloseCode.GOING_AWAY)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PuzzleError(
                f"port {port} is already in use, perhaps by another puzzlesat play: "
                "choose another with --port, or --port 0 for any free one"
            ) from None
        raise PuzzleError(
            f"cannot listen on port {port}: {os.strerror(error.errno or 0)}"
        ) from None


def serve(
    given: Collection | None,
    port: int,
    folder: Path,
    timeout: float,
    ready: Callable[[str], None],
    genre_files: Sequence[str] = (),
) -> None:
    """Run the player until Ctrl-C. `ready` is given its address once a page can connect."""
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        app = Server(folder, given, Processes(timeout, genre_files), port).application()
        address = f"http://{LOOPBACK}:{port}/"
        web.run_app(app, sock=listener, shutdown_timeout=1, print=lambda _: ready(address))
