"""Adding laws about the answer to a genre that has constraints and tools of its own."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...model.answer import Marks, Violation
from ...model.model import Model
from .fillings import AnswerLayer
from .views import Board, Encoding


def add_laws(genre: Any, tools: Mapping[str, Any]) -> None:
    parent = genre.__mro__[1]
    laws = [law for law in genre.sheet if law not in parent.sheet]
    own_encode, own_check = genre.encode, genre.check

    def encode(self: Any, model: Model) -> None:
        own_encode(self, model)
        encoding = Encoding(self, model)
        for law in laws:
            law.encode(encoding)

    def check(self: Any, marks: Marks) -> Iterator[Violation]:
        yield from own_check(self, marks)
        board = Board(self, marks)
        for law in laws:
            yield from law.faults(board)

    inherited: Any = tools["composer"]

    class Composer(inherited):  # type: ignore[misc]
        def flaw(self, puzzle: Any, answer: Marks) -> Any:
            """The parent's steps know nothing of the added laws."""
            faults = (fault.text for law in laws for fault in law.faults(Board(puzzle, answer)))
            return next(faults, None) or super().flaw(puzzle, answer)

    genre.finds = AnswerLayer()
    genre.finds.words = genre.words
    genre.blocked = frozenset()  # unless a puzzle has its own
    added = {
        name: text.replace("{cells}", genre.finds.plural(law.token))
        for law in laws
        for name, text in law.says.items()
    }
    genre.rules, genre.encode, genre.check = {**genre.rules, **added}, encode, check
    genre.instructions = parent.instructions
    genre.occasional_rules = (*parent.occasional_rules, *added)
    for name, tool in {**tools, "composer": Composer}.items():
        setattr(genre, name, tool)
