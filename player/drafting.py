"""Set mode: editing a draft under a live verdict."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..companions.controls import Editor, Palette, Sheet
from ..companions.gesture import Gesture
from ..formats.native import write_toml
from ..formats.reading import parse
from ..hints.rating import Rating
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.puzzle import CREDITS, Puzzle, name_of
from ..model.words import listed
from ..setting.clues import Menu
from . import jobs
from .catalogue import admit
from .checking import LiveCheck
from .desk import Desk, Equipment, board_svg, failure_of
from .exporting import exports, handed_over
from .forwards import menu_message
from .history import History
from .manuscript import Manuscript, Typed
from .request import Request
from .wording import Message, View, difficulty

SHOW_FORCED = "forced"


def editor_of(genre: type[Puzzle]) -> type[Editor[Any]]:
    editor: type[Editor[Any]] | None = genre.controls and genre.controls.editor
    if not editor:
        raise PuzzleError(f"{name_of(genre)} cannot be set in the browser")
    return editor


class Drafting(Desk[Puzzle]):
    mode = "set"
    actions = (
        *Desk.actions, "configure", "credit", "jot", "retype", "halt", "recheck", "remedy",
        "repair", "minimise", "rate", "clues", "choose", "export",
    )  # fmt: skip

    def __init__(self, draft: Manuscript, equipment: Equipment) -> None:
        editor_of(type(draft.history.now))
        super().__init__(draft, equipment)
        self._draft = draft
        self._check = LiveCheck(self.puzzle, equipment.slot())
        self._exporter = equipment.slot()
        self._download: View | None = None
        self.catch_up()
        self.shelf.prefer(mode=self.mode, draft=draft.name)

    @property
    def history(self) -> History[Puzzle]:
        return self._draft.history

    @property
    def puzzle(self) -> Puzzle:
        return self.history.now

    @property
    def address(self) -> str:
        return f"draft={self._draft.name.partition('-')[2]}"

    @property
    def editor(self) -> Editor[Any]:
        return editor_of(type(self.puzzle))(self.dragged or self.puzzle)

    def differs(self, before: Puzzle, after: Puzzle) -> bool:
        """A new title changes no verdict, and stops no search."""
        keys = {*before.data, *after.data}.difference(CREDITS)
        same = all(before.data.get(key) == after.data.get(key) for key in keys)
        return before.genre != after.genre or not same

    def forget(self) -> None:
        doing = self.slot.label
        super().forget()
        if doing:
            self.message = Message("plain", f"{doing} was stopped", "The draft has changed.")
        self._revised: Sequence[Cell] = ()
        self._menu: Menu | None = None
        self._exporter.failure = ""
        self._check.start(self.puzzle)

    def close(self) -> None:
        super().close()
        self._check.stop()
        self._exporter.cancel()

    def palette(self) -> Palette:
        return self.editor.palette()

    def after(self, state: Puzzle, gesture: Gesture) -> Puzzle:
        edited: Puzzle = editor_of(type(state))(state).edit(gesture)
        return edited

    def configure(self, request: Request) -> None:
        settings = {setting.name: setting for setting in self.editor.settings()}
        name = request.choice("name", settings)
        value = request.choice("value", settings[name].choices)
        self.commit(admit(self.editor.configured(name, value)))

    def credit(self, request: Request) -> None:
        """Each letter is saved as it is typed, and all of them are one step to undo."""
        name, value = request.choice("name", CREDITS), request.get("value", "")
        edited = self.puzzle.edited(**{name: value})
        self.take_back(name)
        self.commit(edited, name)

    def jot(self, request: Request) -> None:
        """Keep text that has not been applied."""
        text, now = request.get("text", ""), write_toml(self.puzzle)
        base = self._draft.typed.base if self._draft.typed else now
        self._draft.typed = None if text == now else Typed(text, base)
        self.save()

    def retype(self, request: Request) -> None:
        """Apply the text, with a warning first if that would undo edits made since it was begun."""
        text, now = request.get("text", ""), write_toml(self.puzzle)
        puzzle = admit(parse(text))
        editor_of(type(puzzle))
        if self._draft.typed and self._draft.typed.base != now:
            self._draft.typed = Typed(text, now)
            self.save()
            raise PuzzleError(
                "the draft has been edited since this text was begun. Apply it again to replace "
                "those edits, or Revert to see them"
            )
        self._draft.typed = None
        self.commit(puzzle)
        self.save()
        if puzzle.warnings:
            self.message = Message("bad", "Read with warnings", "; ".join(puzzle.warnings))

    def halt(self, request: Request) -> None:
        self._check.stop()

    def recheck(self, request: Request) -> None:
        self._check.start(self.puzzle)

    def remedy(self, request: Request) -> None:
        remedies, index = self._check.remedies, request.get("index", 0)
        if index in range(len(remedies)):
            self.commit(self.puzzle.without(clue.key for clue in remedies[index]))

    def repair(self, request: Request) -> None:
        self.begin("Repairing", partial(jobs.repaired, self.puzzle), self._revise)

    def minimise(self, request: Request) -> None:
        self.begin("Minimising", partial(jobs.minimised, self.puzzle), self._revise)

    def _commit_with_credits(self, puzzle: Puzzle) -> None:
        """They may have been typed since the search for this puzzle began."""
        self.commit(puzzle.edited(**{name: getattr(self.puzzle, name) for name in CREDITS}))

    def _revise(self, revision: jobs.Revision) -> None:
        self._commit_with_credits(revision.puzzle)
        self.message = Message("good", revision.title, revision.account)
        self._revised = revision.cells

    def rate(self, request: Request) -> None:
        self.begin("Rating", partial(jobs.rating, self.puzzle), self._rated)

    def _rated(self, rating: Rating) -> None:
        used = listed([f"{name} ×{times}" for name, times in rating.techniques.items()])
        text = used and f"Its steps, hardest first: {used}"
        self.message = Message("plain", f"Difficulty: {difficulty(rating.rating)}", text)

    def clues(self, request: Request) -> None:
        keep = self._check.keep(request.get("solution", -1))
        self.begin("Looking for clues", partial(jobs.clue_menu, self.puzzle, keep), self._offer)

    def _offer(self, menu: Menu) -> None:
        self._menu, self.message = menu, menu_message(menu)

    def choose(self, request: Request) -> None:
        offers, index = self._menu.offers if self._menu else (), request.get("index", 0)
        if index in range(len(offers)):
            self._commit_with_credits(offers[index].puzzle)
            self._revised = offers[index].cells

    def export(self, request: Request) -> None:
        kind = request.choice("kind", [kind for kinds in exports().values() for kind in kinds])
        job = partial(jobs.exported, self.puzzle, kind)
        self._exporter.start("Saving", job, partial(self._hand_over, kind))

    def _hand_over(self, kind: str, export: jobs.Export) -> None:
        self.message, self._download = handed_over(self.puzzle, kind, export)

    def details(self) -> View:
        editor, download, self._download = self.editor, self._download, None
        if failure := failure_of(self._exporter):
            self.message, self._exporter.failure = failure, ""
        shows_forced = self.shelf.preferences.switches.get(SHOW_FORCED, True)
        sheet = self._check.forced if shows_forced else Sheet()
        outlined = {*self._revised, *self._check.blamed}
        if self._menu and self._menu.sticking and self.message and self.message.tone == "hint":
            sheet, outlined = Sheet(self._menu.sticking.marks), set(self._menu.sticking.cells)
        if self.dragged:
            sheet, outlined = Sheet(), set()
        picture, _ = self.puzzle.controls(editor.puzzle).board(sheet)
        picture.textured.clear()
        editor.annotate(picture)
        picture.highlights |= outlined
        return {
            "board": board_svg(picture),
            "remark": "",
            "margin": list(editor.margin()),
            "pointable": [],
            "busy": self.slot.label or self._exporter.label,
            "switches": [{"name": SHOW_FORCED, "label": "Show forced marks", "on": shows_forced}],
            "settings": [
                setting._asdict() | {"choices": list(setting.choices.items())}
                for setting in editor.settings()
            ],
            "text": write_toml(self.puzzle),
            "typed": self._draft.typed and self._draft.typed.text,
            "verdict": self._check.to_json(),
            "exports": exports(),
            "download": download,
        }
