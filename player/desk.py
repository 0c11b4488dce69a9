"""What play mode and set mode have in common. A desk belongs to one page."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from ..companions.controls import Palette
from ..companions.gesture import Gesture
from ..drawing.svg import to_icon, to_svg
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.picture import Picture
from ..model.puzzle import Puzzle, name_of
from .history import History
from .request import Request
from .shelf import Shelf
from .workers import Errand, Finding, Job, Workers

State = TypeVar("State")
View = dict[str, Any]
Changed = Callable[[], Awaitable[None]]


class Message(NamedTuple):
    tone: Literal["plain", "hint", "good", "bad"]
    title: str
    text: str = ""
    link: str = ""

    def to_json(self) -> View:
        return self._asdict() | {"text": as_sentence(self.text)}


def as_sentence(text: str) -> str:
    return text and text[0].upper() + text[1:] + "." * (text[-1] not in ".?!)")


class Desk(ABC, Generic[State]):
    """Whatever is found out about a state is dropped, and its search killed, when that changes."""

    mode: ClassVar[str]
    actions: ClassVar[tuple[str, ...]] = (
        "drag",
        "drop",
        "gesture",
        "undo",
        "redo",
        "stop",
        "point",
    )

    def __init__(
        self, history: History[State], shelf: Shelf, workers: Workers, changed: Changed
    ) -> None:
        self.history = history
        self.shelf = shelf
        self.errand = Errand(workers, changed)
        self.message: Message | None = None
        self.pointed: Cell | None = None
        self.dragged: State | None = None  # what a drag would leave, if it ended now
        self.visible = True
        self._seen: State | None = None

    @property
    @abstractmethod
    def puzzle(self) -> Puzzle: ...

    @abstractmethod
    def palette(self) -> Palette: ...

    @abstractmethod
    def after(self, gesture: Gesture) -> State: ...

    @abstractmethod
    def save(self) -> None: ...

    @abstractmethod
    def details(self) -> View:
        """The board, and the rest of the view that only this mode has."""

    def forget(self) -> None:
        self.errand.cancel()
        self.message = self.dragged = None

    def catch_up(self) -> None:
        """Notice a change, whether this page made it or another."""
        if self._seen is not self.history.now:
            self._seen = self.history.now
            self.forget()

    def commit(self, state: State) -> None:
        self.history.push(state)
        self.catch_up()
        self.save()

    def begin(self, label: str, job: Job[Finding], take: Callable[[Finding], None]) -> None:
        """Start the job behind a button."""
        state, self.message = self.history.now, None

        def take_if_current(finding: Finding) -> None:
            if state is self.history.now:  # another page may have changed it meanwhile
                take(finding)

        self.errand.start(label, job, self.puzzle, take_if_current)

    def close(self) -> None:
        self.errand.cancel()

    def drag(self, request: Request) -> None:
        try:
            state = self.after(request.gesture(self.palette()))
        except PuzzleError:  # the end of the drag will say why
            state = self.history.now
        self.dragged = None if state == self.history.now else state

    def drop(self, request: Request) -> None:
        self.dragged = None

    def gesture(self, request: Request) -> None:
        self.dragged = None
        self.commit(self.after(request.gesture(self.palette())))

    def undo(self, request: Request) -> None:
        self.history.move(-1)
        self.commit(self.history.now)

    def redo(self, request: Request) -> None:
        self.history.move(1)
        self.commit(self.history.now)

    def stop(self, request: Request) -> None:
        self.errand.cancel()

    def point(self, request: Request) -> None:
        self.pointed = next(((int(row), int(col)) for row, col in request.points("cells")), None)

    def view(self) -> View:
        self.catch_up()
        puzzle, failure = self.puzzle, self.errand.failure
        message = Message("bad", "That did not work", failure) if failure else self.message
        return {
            "mode": self.mode,
            "genre": puzzle.genre,
            "genreName": name_of(type(puzzle)),
            "title": puzzle.title,
            "author": puzzle.author,
            "notes": puzzle.notes,
            "size": [puzzle.grid.height, puzzle.grid.width],
            "rules": [*puzzle.rules.values(), *(picture := puzzle.picture()).glossary],
            "facts": [entry for entry in picture.legend if entry not in picture.icons],
            "inventor": puzzle.inventor,
            "palette": _palette_json(self.palette()),
            "canUndo": self.history.can_move(-1),
            "canRedo": self.history.can_move(1),
            "busy": self.errand.label,
            "message": message and message.to_json(),
        } | self.details()


def board_svg(picture: Picture) -> str:
    """The legend is left out, since the page tells its facts in other places."""
    return to_svg(replace(picture, legend=[], numbered=True))


def _palette_json(palette: Palette) -> View:
    def buttons(items: Iterable[Any]) -> list[View]:
        return [item._asdict() | {"icon": to_icon(item.icon)} for item in items]

    return {"tools": buttons(palette.tools), "keys": buttons(palette.keys), "guide": palette.guide}
