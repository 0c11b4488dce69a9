"""What play mode and set mode have in common. A desk belongs to one page."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ..companions.controls import Palette
from ..companions.gesture import Gesture
from ..drawing.directions import directions
from ..drawing.svg import to_board, to_icon
from ..formats.share import write_fragment
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.picture import Picture
from ..model.puzzle import Puzzle, name_of
from .game import Game
from .history import History
from .manuscript import Manuscript
from .parcels import Finding, Job
from .request import Request
from .shelf import Shelf
from .slots import JobSlot, Workers
from .wording import Message, View, in_page_words

State = TypeVar("State")


class Equipment(NamedTuple):
    shelf: Shelf
    workers: Workers
    changed: Callable[[], None]  # there is something new to show

    def slot(self) -> JobSlot:
        return JobSlot(self.workers, self.changed)


class Desk(ABC, Generic[State]):
    """Whatever is found out about a state is dropped, and its search killed, when that changes."""

    mode: ClassVar[str]
    actions: ClassVar[tuple[str, ...]] = (
        "drag", "drop", "gesture", "undo", "redo", "stop", "point", "share", "visible",
    )  # fmt: skip

    def __init__(self, work: Game | Manuscript, equipment: Equipment) -> None:
        self._work = work
        self.shelf = equipment.shelf
        self.slot = equipment.slot()  # for the job behind a button
        self.message: Message | None = None
        self.pointed: Cell | None = None
        self.dragged: State | None = None  # what a drag would leave, if it ended now
        self.in_sight = True
        self._seen: State | None = None
        self._last_step: tuple[str, State] | None = None  # its kind, and what it left
        self._about: tuple[Puzzle, View] | None = None

    @property
    @abstractmethod
    def history(self) -> History[State]: ...

    @property
    @abstractmethod
    def puzzle(self) -> Puzzle: ...

    @property
    @abstractmethod
    def address(self) -> str:
        """What follows the # in the page's address."""

    @abstractmethod
    def palette(self) -> Palette: ...

    @abstractmethod
    def after(self, state: State, gesture: Gesture) -> State: ...

    @abstractmethod
    def details(self) -> View:
        """The board, and the rest of the view that only this mode has."""

    def differs(self, before: State, after: State) -> bool:
        """Whether what was found out about one says nothing of the other."""
        return before != after

    def forget(self) -> None:
        self.slot.cancel()
        self.message = self.dragged = None

    def catch_up(self) -> bool:
        """Take in what another page has saved, and tell whether it has saved anything."""
        changed = self.shelf.refresh(self._work)
        self._notice()
        return changed

    def reflect(self) -> bool:
        """Do what a move has left for a quiet moment, and tell whether there was anything."""
        return False

    def _notice(self) -> None:
        before, self._seen = self._seen, self.history.now
        if before is None or (before is not self._seen and self.differs(before, self._seen)):
            self.forget()

    def save(self) -> None:
        self._notice()
        self.shelf.save(self._work)

    def commit(self, state: State, kind: str = "") -> None:
        """A step of some `kind` can be made longer by the next, after `take_back`."""
        moved = state != self.history.now
        self.history.push(state)
        self._last_step = (kind, state) if moved else None
        if moved or self._seen is not self.history.now:
            self.save()

    def take_back(self, kind: str) -> None:
        if self._last_step and self._last_step[0] == kind and self._last_step[1] is self._seen:
            self.history.take_back()

    def begin(self, label: str, job: Job[Finding], take: Callable[[Finding], None]) -> None:
        """Start the job behind a button."""

        def take_if_current(finding: Finding) -> None:
            self.catch_up()  # which stops the job, if another page has made a move
            if self.slot.label:
                take(finding)

        self.message = None
        self.slot.start(label, job, take_if_current)

    def close(self) -> None:
        self.slot.cancel()

    def drag(self, request: Request) -> None:
        try:
            state = self.after(self.history.now, request.gesture(self.palette()))
        except PuzzleError:  # the end of the drag will say why
            state = self.history.now
        self.dragged = None if state == self.history.now else state

    def drop(self, request: Request) -> None:
        self.dragged = None

    def gesture(self, request: Request) -> None:
        """A drag by keyboard is sent again, longer, at each key."""
        self.dragged = None
        gesture = request.gesture(self.palette())
        if request.get("longer", False):
            self.take_back("gesture")
        try:
            state = self.after(self.history.now, gesture)
        except PuzzleError:
            self.commit(self.history.now)
            raise
        self.commit(state, "gesture")

    def undo(self, request: Request) -> None:
        self.history.move(-1)
        self.commit(self.history.now)

    def redo(self, request: Request) -> None:
        self.history.move(1)
        self.commit(self.history.now)

    def stop(self, request: Request) -> None:
        self.slot.cancel()

    def point(self, request: Request) -> None:
        self.pointed = next(((int(row), int(col)) for row, col in request.points("cells")), None)

    def share(self, request: Request) -> View:
        return {"address": write_fragment(self.puzzle)}

    def visible(self, request: Request) -> None:
        self.in_sight = request.get("visible", True)

    def view(self) -> View:
        if not self._about or self._about[0] is not self.puzzle:
            self._about = self.puzzle, _about(self.puzzle)
        details = self.details()
        message = failure_of(self.slot) or self.message
        return self._about[1] | {
            "mode": self.mode,
            "address": self.address,
            "palette": _palette_json(self.palette()),
            "canUndo": self.history.can_move(-1),
            "canRedo": self.history.can_move(1),
            "busy": self.slot.label,
            "message": message and message.to_json(),
            **details,
        }


def failure_of(slot: JobSlot) -> Message | None:
    if slot.failure:
        return Message("bad", "That did not work", in_page_words(slot.failure))
    return None


def _about(puzzle: Puzzle) -> View:
    picture, told = puzzle.picture(), directions({1: puzzle})
    return {
        "genre": puzzle.genre,
        "genreName": name_of(type(puzzle)),
        "title": puzzle.title,
        "author": puzzle.author,
        "notes": puzzle.notes,
        "size": [puzzle.grid.height, puzzle.grid.width],
        "instructions": told.instructions,
        "rules": told.sentences,
        "diagrams": [(caption, board_svg(diagram)) for caption, diagram in told.diagrams],
        "facts": [entry for entry in picture.legend if entry not in picture.icons],
        "inventor": puzzle.inventor,
    }


def board_svg(picture: Picture) -> str:
    """The legend is left out, since the page tells its facts in other places."""
    return to_board(replace(picture, legend=[]))


def _palette_json(palette: Palette) -> View:
    def buttons(items: Iterable[Any]) -> list[View]:
        return [item._asdict() | {"icon": to_icon(item.icon)} for item in items]

    return {"tools": buttons(palette.tools), "keys": buttons(palette.keys), "guide": palette.guide}
