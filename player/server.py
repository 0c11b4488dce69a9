"""The page's files and its socket, on loopback, for this machine's own browser only."""

import errno
import os
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path, PurePath

from aiohttp import WSCloseCode, WSMsgType, web

from ..drawing.fonts import roboto
from ..drawing.svg import dark_css
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from .desk import View
from .saves import Saves
from .shelf import Shelf
from .visit import Visit
from .workers import Workers

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 1024 * 1024
HEARTBEAT = 30  # seconds; a page that has vanished without a word loses its jobs too

MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def _assets() -> dict[str, bytes]:
    """Everything that can be fetched, read before the first request."""
    found = (files(__package__) / "static").iterdir()
    assets = {it.name: it.read_bytes() for it in found if PurePath(it.name).suffix in MEDIA_TYPES}
    assets |= dict.fromkeys(("Roboto-Regular.ttf", "Roboto-Medium.ttf"), roboto())
    return assets | {"pictures.css": dark_css('[data-theme="dark"]').encode()}


class Site:
    def __init__(self, shelf: Shelf, workers: Workers, port: int) -> None:
        self._shelf = shelf
        self._workers = workers
        self._assets = _assets()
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
        if name not in self._assets:
            raise web.HTTPNotFound
        body = self._assets[name]
        if name == "index.html":  # so that the first paint has the right theme
            body = body.replace(b'"auto"', f'"{self._shelf.preferences.theme}"'.encode(), 1)
        kind = MEDIA_TYPES[PurePath(name).suffix]
        return web.Response(body=body, headers=HEADERS | {"Content-Type": kind})

    async def _converse(self, request: web.Request) -> web.WebSocketResponse:
        if "Origin" not in request.headers:
            raise web.HTTPForbidden(text="This player answers only to its own page.")
        page = web.WebSocketResponse(
            max_msg_size=LARGEST_REQUEST, heartbeat=HEARTBEAT, compress=False
        )
        await page.prepare(request)

        async def send(view: View) -> None:
            with suppress(ConnectionError):
                await page.send_json(view)

        visit = Visit(self._shelf, self._workers, send)
        self._sockets.add(page)
        try:
            await visit.show()
            async for message in page:
                if message.type == WSMsgType.TEXT:
                    await visit.answer(message.data)
        finally:
            self._sockets.discard(page)
            visit.desk.close()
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
    puzzle: Puzzle | None,
    port: int,
    folder: Path,
    timeout: float,
    ready: Callable[[str], None],
    genre_files: Sequence[str] = (),
) -> None:
    """Run the player until Ctrl-C. `ready` is given its address once a page can connect."""
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        shelf = Shelf(Saves(folder))
        if puzzle:
            shelf.game(puzzle)
        app = Site(shelf, Workers(timeout, genre_files), port).application()
        address = f"http://{LOOPBACK}:{port}/"
        web.run_app(app, sock=listener, shutdown_timeout=1, print=lambda _: ready(address))
