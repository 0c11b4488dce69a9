"""One open page: it sends requests, and is sent a view after each and whenever a job reports."""

from collections.abc import Awaitable, Callable
from typing import Any

from ..formats.draft import Reading
from ..formats.reading import parse
from ..model.errors import PuzzleError
from ..model.fields import whole_number
from ..model.puzzle import Puzzle, name_of
from ..setting.composing import blank
from . import catalogue
from .desk import Desk, Message, View, as_sentence
from .drafting import SHOW_FORCED, Drafting, editor_of
from .playing import Playing
from .request import Request
from .shelf import THEMES, Shelf
from .workers import Workers

ACTIONS = (
    "mode",
    "genre",
    "pick",
    "size",
    "open",
    "blank",
    "theme",
    "switch",
    "visible",
    "dismiss",
)


class Visit:
    def __init__(
        self, shelf: Shelf, workers: Workers, send: Callable[[View], Awaitable[None]]
    ) -> None:
        self._shelf = shelf
        self._send = send
        self._equipment = shelf, workers, self.show
        self.desk: Desk[Any] = (
            Drafting(None, *self._equipment)
            if shelf.preferences.mode == Drafting.mode
            else Playing(shelf.latest(), *self._equipment)
        )

    async def show(self, reply: View | None = None) -> None:
        view = self.desk.view() | {
            "genres": [_genre_json(genre) for genre in catalogue.playable()],
            "theme": self._shelf.preferences.theme,
            "trouble": self._shelf.saves.trouble,
        }
        await self._send({"view": view, **(reply or {})})

    async def answer(self, text: str) -> None:
        error = ""
        try:
            request = Request(text)
            action = request.choice("do", (*ACTIONS, *self.desk.actions))
            self.desk.catch_up()
            getattr(self if action in ACTIONS else self.desk, action)(request)
        except PuzzleError as refusal:
            error = as_sentence(str(refusal))
        await self.show({"error": error})

    def _sit(self, mode: str, puzzle: Puzzle | None) -> None:
        """The new desk is made first, in case the puzzle is refused."""
        if mode == Drafting.mode:
            desk: Desk[Any] = Drafting(puzzle, *self._equipment)
        else:
            desk = Playing(puzzle or self._shelf.latest(), *self._equipment)
        self.desk.close()
        self.desk = desk

    def mode(self, request: Request) -> None:
        """Go back to the other mode's puzzle, or `carry` this one over."""
        mode = request.choice("mode", (Playing.mode, Drafting.mode))
        self._sit(mode, self.desk.puzzle if request.get("carry", False) else None)

    def genre(self, request: Request) -> None:
        self._sit(Playing.mode, self._shelf.latest(request.genre()))

    def pick(self, request: Request) -> None:
        genre, entry = type(self.desk.puzzle), catalogue.entry_of(self.desk.puzzle)
        size, now = self._shelf.preferences.sizes.get(genre.genre, 0), entry.number if entry else 0
        match request.choice("which", ("number", "next", "random")):
            case "number":
                entry = catalogue.numbered(genre, request.get("number", 0))
            case "next":
                entry = catalogue.following(genre, size, now)
            case _:
                entry = catalogue.at_random(genre, size, now)
        self._sit(Playing.mode, entry.puzzle())

    def size(self, request: Request) -> None:
        puzzle, size = self.desk.puzzle, whole_number(request.get("size", 0), "size")
        self._shelf.preferences.sizes[puzzle.genre] = size
        self._shelf.save_preferences()
        if size not in (0, puzzle.grid.height):
            self._sit(Playing.mode, catalogue.of_size(type(puzzle), size)[0].puzzle())

    def open(self, request: Request) -> None:
        """The text is a puzzle or a link, and never the name of a file."""
        reading = Reading(request.get("genre", "") or None, request.get("stars", 0) or None)
        try:
            puzzle = parse(request.get("text", ""), reading)
        except PuzzleError as error:
            text = (
                str(error).replace("--genre", "the Genre box").replace("--stars", "the Stars box")
            )
            raise PuzzleError(text) from None
        self._sit(self.desk.mode, puzzle)
        if puzzle.warnings:
            self.desk.message = Message("bad", "Read with warnings", "; ".join(puzzle.warnings))

    def blank(self, request: Request) -> None:
        genre = request.genre()
        editor = editor_of(genre)
        rows, columns = (
            whole_number(request.get(key, 0), key, editor.sides[0], editor.sides[-1])
            for key in ("rows", "rows" if editor.square else "columns")
        )
        self._sit(Drafting.mode, blank(genre, (rows, columns)))

    def theme(self, request: Request) -> None:
        self._shelf.preferences.theme = request.choice("theme", THEMES)
        self._shelf.save_preferences()

    def switch(self, request: Request) -> None:
        name = request.choice("name", (SHOW_FORCED, *self.desk.puzzle.controls.switches))
        self._shelf.preferences.switches[name] = request.get("on", False)
        self._shelf.save_preferences()
        if name != SHOW_FORCED:  # a hint may have rested on what it filled in
            self.desk.forget()

    def visible(self, request: Request) -> None:
        self.desk.visible = request.get("visible", True)
        self.desk.save()

    def dismiss(self, request: Request) -> None:
        self._shelf.saves.trouble = ""


def _genre_json(genre: type[Puzzle]) -> View:
    editor = genre.controls.editor
    return {
        "genre": genre.genre,
        "name": name_of(genre),
        "blank": editor and genre.composer and [editor.sides[0], editor.sides[-1], editor.square],
    }
