"""Laws that several genres of digits share."""

from collections.abc import Callable, Iterable, Iterator

from ..kit import Cell, Edge, Rule, Violation, cell_name, grouped
from ..parts import Board, Encoding, Genre, Givens, Law
from ..parts.common import Groups, each_line
from ..parts.views import NUMBERED


def values_in(puzzle: Genre, cells: Iterable[Cell]) -> list[str]:
    return sorted({it for cell in cells for it in puzzle.answer_tokens(cell) if it.isalnum()})


class NoRepeats(Law):
    """No value is twice in a group. If `complete`, each that its cells can hold is there."""

    def __init__(self, groups: Groups = each_line, /, complete: bool = False, **says: str) -> None:
        super().__init__(**says)
        self.groups, self.complete = groups, complete

    def encode(self, encoding: Encoding) -> None:
        for name, cells in self.groups(encoding.puzzle).items():
            for value in values_in(encoding.puzzle, cells):
                held = encoding.holding(value)
                places = [held[cell] for cell in cells if cell in held]
                encoding.rule(self.name, cells, about=name).count(places, self.complete, 1)

    def faults(self, board: Board) -> Iterator[Violation]:
        for name, cells in self.groups(board.puzzle).items():
            places = grouped({cell: board.cells[cell] for cell in cells})
            for value in values_in(board.puzzle, cells):
                if len(places.get(value, ())) > 1:
                    yield Violation(self.name, places[value], f"{name} repeats {value.upper()}")
                elif self.complete and value not in places:
                    yield Violation(self.name, cells, f"{name} lacks {value.upper()}")


class Unequal(Law):
    """The same number is never on both sides of one of some edges."""

    def __init__(self, edges: Callable[[Genre], Iterable[Edge]], /, **says: str) -> None:
        super().__init__(**says)
        self.edges = edges

    def encode(self, encoding: Encoding) -> None:
        for pair in sorted(self.edges(encoding.puzzle)):
            one, other = (encoding.digits[cell] for cell in pair)
            rule = encoding.rule(self.name, pair)
            rule.clauses += [
                (-held, -other[value]) for value, held in one.items() if value in other
            ]

    def faults(self, board: Board) -> Iterator[Violation]:
        for one, other in sorted(self.edges(board.puzzle)):
            if board.cells[one] == board.cells[other] != ".":
                text = f"{cell_name(one)} and {cell_name(other)} both hold {board.cells[one]}"
                yield Violation(self.name, (one, other), text)


class GivenNumbers(Givens):
    """Where cells may stay empty: a ? says only that its cell does not."""

    says = {"given": "A given number stays where it is, and a ? stands for some number."}

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token == "?" or token.isdecimal()

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return cell in board.holding(NUMBERED) and token in ("?", board.cells[cell])

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.clause(encoding.holds(cell, NUMBERED if token == "?" else token))
