"""Set mode: editing a draft under a live verdict."""

import base64
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..companions.controls import Editor, Palette, Sheet
from ..companions.gesture import Gesture
from ..drawing.images import MEDIA_TYPES
from ..formats.native import write_toml
from ..formats.reading import parse
from ..formats.writing import FORMATS
from ..hints.rating import Rating
from ..model.answer import Marks
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.puzzle import CREDITS, Puzzle, name_of
from ..model.words import listed
from . import jobs
from .desk import Changed, Desk, Message, View, board_svg
from .request import Request
from .shelf import Shelf
from .verdicts import verdict_json, worth_drawing
from .workers import Errand, Workers

SHOW_FORCED = "forced"
SUFFIXES = {"toml": "toml", "pzprv3": "txt"} | {kind: kind for kind in MEDIA_TYPES}


def editor_of(genre: type[Puzzle]) -> type[Editor[Any]]:
    editor: type[Editor[Any]] | None = genre.controls and genre.controls.editor
    if not editor:
        raise PuzzleError(f"{name_of(genre)} cannot be set in the browser")
    return editor


class Drafting(Desk[Puzzle]):
    mode = "set"
    actions = (*Desk.actions, "configure", "credit", "repair", "minimise", "rate", "export")

    def __init__(
        self, puzzle: Puzzle | None, shelf: Shelf, workers: Workers, changed: Changed
    ) -> None:
        if puzzle:
            editor_of(type(puzzle))
        super().__init__(shelf.draft(puzzle), shelf, workers, changed)
        self._checker = Errand(workers, changed)
        self._download: View | None = None
        shelf.preferences.mode = self.mode
        shelf.save_preferences()
        self.commit(self.puzzle)

    @property
    def puzzle(self) -> Puzzle:
        return self.history.now

    @property
    def editor(self) -> Editor[Any]:
        return editor_of(type(self.puzzle))(self.dragged or self.puzzle)

    def forget(self) -> None:
        super().forget()
        self._verdict: jobs.Verdict | None = None
        self._revised: Sequence[Cell] = ()
        self._checker.start("Checking", jobs.verdict, self.puzzle, self._judged)

    def _judged(self, verdict: jobs.Verdict) -> None:
        self._verdict = verdict

    def save(self) -> None:
        self.shelf.save_draft()

    def close(self) -> None:
        super().close()
        self._checker.cancel()

    def palette(self) -> Palette:
        return self.editor.palette()

    def after(self, gesture: Gesture) -> Puzzle:
        edited: Puzzle = editor_of(type(self.puzzle))(self.puzzle).edit(gesture)
        return edited

    def configure(self, request: Request) -> None:
        settings = {setting.name: setting for setting in self.editor.settings()}
        name = request.choice("name", settings)
        self.commit(self.editor.configured(name, request.choice("value", settings[name].choices)))

    def credit(self, request: Request) -> None:
        name = request.choice("name", CREDITS)
        self.commit(self.puzzle.edited(**{name: request.get("value", "")}))

    def repair(self, request: Request) -> None:
        self.begin("Repairing", jobs.repaired, self._revise)

    def minimise(self, request: Request) -> None:
        self.begin("Minimising", jobs.minimised, self._revise)

    def _revise(self, revision: jobs.Revision) -> None:
        self.commit(parse(revision.text))
        self.message = Message("good", revision.title, revision.account)
        self._revised = revision.cells

    def rate(self, request: Request) -> None:
        self.begin("Rating", jobs.rating, self._rated)

    def _rated(self, rating: Rating) -> None:
        used = listed([f"{name} ×{times}" for name, times in rating.techniques.items()])
        text = used and f"Its steps, hardest first: {used}"
        self.message = Message("plain", f"Difficulty: {rating.label} {rating.rating:.2f}", text)

    def export(self, request: Request) -> None:
        kind = request.choice("kind", (*FORMATS, *MEDIA_TYPES))
        self.begin("Saving", partial(jobs.exported, kind), partial(self._hand_over, kind))

    def _hand_over(self, kind: str, export: jobs.Export) -> None:
        if kind not in SUFFIXES:
            link = export.content.decode()
            self.message = Message("good", f"{FORMATS[kind].title} link", link=link)
            return
        stem = "-".join(re.findall(r"\w+", self.puzzle.title.lower()))[:60] or self.puzzle.genre
        name = f"{stem}.{SUFFIXES[kind]}"
        self._download = {"name": name, "content": base64.b64encode(export.content).decode()}
        self.message = Message("good", f"Saved as {name}", "; ".join(export.warnings))

    def details(self) -> View:
        editor, download, self._download = self.editor, self._download, None
        verdict = None if self.dragged else self._verdict
        shows_forced = self.shelf.preferences.switches.get(SHOW_FORCED, True)
        marks = worth_drawing(verdict) if verdict and shows_forced else Marks()
        picture, _ = self.puzzle.controls(editor.puzzle).board(Sheet(marks))
        picture.textured.clear()
        editor.annotate(picture)
        picture.highlights.update(self._revised, verdict.cells if verdict else ())
        return {
            "board": board_svg(picture),
            "remark": "",
            "margin": list(editor.margin()),
            "pointable": [],
            "switches": [{"name": SHOW_FORCED, "label": "Show forced marks", "on": shows_forced}],
            "settings": [
                setting._asdict() | {"choices": list(setting.choices.items())}
                for setting in editor.settings()
            ],
            "text": write_toml(self.puzzle),
            "verdict": verdict_json(self.puzzle, verdict, self._checker),
            "download": download,
        }
