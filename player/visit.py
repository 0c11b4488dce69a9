"""One open page: it sends requests, and is sent a view after each and whenever there is news.

It knows nothing of how the messages travel, which is by a socket or within the browser.
"""

import asyncio
from collections.abc import AsyncIterable, Awaitable, Callable
from contextlib import suppress
from typing import Any

from ..model.errors import PuzzleError
from ..model.fields import whole_number
from . import recent
from .desk import Desk, Equipment, failure_of
from .drafting import SHOW_FORCED
from .request import Request
from .seating import Seating
from .shelf import THEMES, Shelf
from .slots import Workers
from .wording import View, in_page_words, reported

GLANCE = 0.3  # seconds between looks at what other pages have saved


class Visit:
    actions = ("theme", "switch", "recent", "dismiss", "abandon")

    def __init__(
        self,
        shelf: Shelf,
        workers: Workers,
        send: Callable[[View], Awaitable[None]],
        address: str = "",
    ) -> None:
        self._shelf = shelf
        self._send = send
        self._news = asyncio.Event()
        self._seating = Seating(Equipment(shelf, workers, self._news.set), address)

    async def attend(self, requests: AsyncIterable[str]) -> None:
        """Serve the page until it sends no more."""
        follower = asyncio.create_task(self._follow())
        try:
            await self._show()
            async for text in requests:
                await self._show(self._answer(text))
        finally:
            follower.cancel()
            self._seating.close()

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(GLANCE):
                    await self._news.wait()
            if self._catch_up() | self._seating.desk.reflect() or self._news.is_set():
                await self._show()

    def _catch_up(self) -> bool:
        before = self._shelf.preferences
        self._shelf.refresh_preferences()
        after = self._shelf.preferences
        looks_different = (before.theme, before.switches) != (after.theme, after.switches)
        return self._seating.desk.catch_up() or looks_different

    async def _show(self, reply: View | None = None) -> None:
        self._news.clear()
        maker, view = self._seating.maker, self._seating.desk.view()
        if failure := failure_of(maker):
            view["message"] = failure.to_json()
        view |= {
            "making": maker.label,
            "theme": self._shelf.preferences.theme,
            "trouble": self._shelf.saves.trouble,
        }
        await self._send({"view": view, **(reply or {})})

    def _answer(self, text: str) -> View:
        seating = self._seating
        parts: tuple[Visit | Seating | Desk[Any], ...] = self, seating, seating.desk
        owners = {name: part for part in parts for name in part.actions}
        try:
            request = Request(text)
            action = request.choice("do", owners)
            self._catch_up()
            if action not in ("point", "visible"):
                seating.maker.failure = ""
            return {"error": "", "reply": getattr(owners[action], action)(request)}
        except PuzzleError as refusal:
            return {"error": in_page_words(refusal)}
        except Exception as fault:
            return {"error": reported(fault)}

    def theme(self, request: Request) -> None:
        self._shelf.prefer(theme=request.choice("theme", THEMES))

    def switch(self, request: Request) -> None:
        desk = self._seating.desk
        name = request.choice("name", (SHOW_FORCED, *desk.puzzle.controls.switches))
        self._shelf.prefer(switches={name: request.get("on", False)})
        if name != SHOW_FORCED:  # a hint may have rested on what it filled in
            desk.forget()

    def recent(self, request: Request) -> View:
        kind, start = request.choice("kind", recent.KINDS), request.get("start", 0)
        return recent.listing(self._shelf, kind, whole_number(start, "start"))

    def dismiss(self, request: Request) -> None:
        self._shelf.saves.trouble = ""

    def abandon(self, request: Request) -> None:
        self._seating.maker.cancel()
