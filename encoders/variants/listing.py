"""One puzzle's clues, read together."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any

from ...model.answer import Marks, Violation
from ...model.errors import PuzzleError
from ...model.model import Model
from ...model.picture import Picture, Stroke
from ...model.puzzle import Clue
from ..kit import Division
from .frame import Frame

if TYPE_CHECKING:
    from .clue import ClueType

MOST_CLUES = 1000
LARGEST_SIDE = 16


class Listing(dict[str, "ClueType"]):
    """The clues by their keys, such as "cage:3:r1c1,r1c2"."""

    def __init__(self, frame: Frame, entries: object = (), key: str = "clues") -> None:
        self.frame = frame
        if not isinstance(entries, list | tuple) or len(entries) > MOST_CLUES:
            raise PuzzleError(f"{key}: write a list of at most {MOST_CLUES} tables")
        if entries and frame.grid.height > LARGEST_SIDE:
            raise PuzzleError(f"{key}: a grid with them is at most {LARGEST_SIDE} cells a side")
        for number, entry in enumerate(entries, 1):
            try:
                clue = frame.clue(entry)
            except PuzzleError as error:
                raise PuzzleError(f"{key}: clue {number}: {error}") from None
            self[clue.key] = clue

    def written(self, without: Collection[object] = ()) -> list[dict[str, Any]]:
        return [clue.written() for key, clue in self.items() if key not in without]

    def fitted(self, marks: Marks) -> list[dict[str, Any]]:
        """Made true of an answer. A false clue keeps its cells if another number will do."""
        from .solved import Solved

        solved = Solved(self, marks)
        filled = (clue for clue in self.values() if solved.digit.keys() >= set(clue.places))
        return [true.written() for clue in filled if (true := clue.fitted(solved))]

    def of(self, *types: str) -> list[Any]:
        return [clue for clue in self.values() if clue.type in types]

    def sentences(self) -> dict[str, str]:
        said: dict[str, dict[str, None]] = {}
        for clue in self.values():
            said.setdefault(clue.rule_name, {})[clue.sentence()] = None
        return {name: " ".join(sentences) for name, sentences in said.items()}

    def extend_rules(self, puzzle: Any) -> None:
        """Give one puzzle the sentences that its genre has only when they are in force."""
        sentences = self.sentences()
        puzzle.rules = {**puzzle.rules, **sentences}
        puzzle.occasional_rules = (*puzzle.occasional_rules, *sentences)

    def clues(self) -> list[Clue]:
        return [
            Clue(key, clue.places, clue.text)
            for key, clue in self.items()
            if not clue.is_layout(self)
        ]

    def encode(self, model: Model, division: Division | None = None) -> None:
        """Call it once the answer is declared."""
        if not self:
            return
        from . import implied
        from .wiring import Wiring

        wiring = Wiring(self, model, division)
        for key, clue in self.items():
            model.deadline.check()
            own = None if model.plain or clue.is_layout(self) else key
            rule = model.rule(clue.rule_name, clue.scope(), own, "" if model.plain else clue.text)
            wiring.require_digits(rule, clue.places)
            clue.demand(wiring, rule)
        if model.plain and self.frame.has("digits"):
            implied.innies_and_outies(wiring, model.rule("line"))
            implied.shared_out(wiring, model.rule("line"))

    def faults(self, marks: Marks) -> Iterator[Violation]:
        if not self:
            return
        from .solved import Solved

        solved = Solved(self, marks)
        for clue in self.values():
            if not clue.is_met(solved):
                yield clue.violation(solved)

    def draw(self, picture: Picture) -> None:
        first = len(picture.shapes)
        for clue in self.values():
            clue.draw(picture)
        drawn = picture.shapes[first:]  # broad lines go under the fine ones
        picture.shapes[first:] = sorted(
            drawn, key=lambda it: -it.width if isinstance(it, Stroke) else 0
        )
