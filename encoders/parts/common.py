"""The laws that many genres share. Each takes the answer token that it is about."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ...model.answer import Violation
from ...model.constraints import TRUE, Rule
from ...model.grid import ARROWS, Cell, cell_name
from ...model.places import cells_at
from ...model.words import counted
from .. import kit
from .laws import ClueLaw, Law
from .signs import BLANK
from .views import Board, Encoding

if TYPE_CHECKING:
    from .genre import Genre

Scope = Callable[["Genre", Any], Collection[Cell]]  # the cells that a clue at a place is about
Groups = Callable[["Genre"], Mapping[str, Collection[Cell]]]  # by name: "row 3"


def its_room(puzzle: "Genre", cell: Cell) -> Collection[Cell]:
    return puzzle.rooms[puzzle.labels[cell]]


def beside(puzzle: "Genre", cell: Cell) -> Collection[Cell]:
    return puzzle.grid.neighbours(cell)


def touching(puzzle: "Genre", cell: Cell) -> Collection[Cell]:
    return puzzle.grid.touching(cell)


def each_room(puzzle: "Genre") -> Mapping[str, Collection[Cell]]:
    return {f"the room at {cell_name(cells[0])}": cells for cells in puzzle.rooms.values()}


def each_line(puzzle: "Genre") -> Mapping[str, Collection[Cell]]:
    return puzzle.grid.lines


class Apart(Law):
    says = {"apart": "No two {cells} share a side."}

    def encode(self, encoding: Encoding) -> None:
        kit.no_adjacent(encoding.model, self.name, encoding.grid, encoding.holding(self.token))

    def faults(self, board: Board) -> Iterable[Violation]:
        noun = board.puzzle.finds.plural(self.token)
        return kit.adjacent_faults(self.name, board.grid, board.holding(self.token), noun)


class NoTouch(Law):
    says = {"touch": "No two {cells} touch, even at a corner."}

    def encode(self, encoding: Encoding) -> None:
        kit.no_touch(encoding.model, self.name, encoding.grid, encoding.holding(self.token))

    def faults(self, board: Board) -> Iterator[Violation]:
        held, noun = board.holding(self.token), board.puzzle.finds.plural(self.token)
        for one in sorted(held):
            for other in sorted(held.intersection(board.grid.touching(one))):
                if one < other:
                    text = f"the {noun} at {cell_name(one)} and {cell_name(other)} touch"
                    yield Violation(self.name, [one, other], text)


class Connected(Law):
    says = {"connected": "The {cells} form one connected area."}

    def encode(self, encoding: Encoding) -> None:
        kit.connected(encoding.model, self.name, encoding.grid, encoding.holding(self.token))

    def faults(self, board: Board) -> Iterable[Violation]:
        noun = board.puzzle.finds.plural(self.token)
        return kit.connected_faults(self.name, board.holding(self.token), noun)


class No2x2(Law):
    says = {"square": "No 2x2 block is all {cells}."}

    def encode(self, encoding: Encoding) -> None:
        kit.no_2x2(encoding.model, self.name, encoding.grid, encoding.holding(self.token))

    def faults(self, board: Board) -> Iterable[Violation]:
        noun = board.puzzle.finds.plural(self.token)
        return kit.square_faults(self.name, board.grid, board.holding(self.token), noun)


class Nowhere(Law):
    """No cell in play has this token: `Nowhere(".")` sends a loop through every cell."""

    says = {"full": "The loop visits every cell."}

    def encode(self, encoding: Encoding) -> None:
        for cell, held in encoding.holding(self.token).items():
            encoding.rule(self.name, (cell,)).clause(-held)

    def faults(self, board: Board) -> Iterator[Violation]:
        word = board.puzzle.words[self.token]
        for cell in sorted(board.holding(self.token)):
            yield Violation(self.name, [cell], f"{cell_name(cell)} is {word}")


class InEach(Law):
    """Each of some groups of cells holds the token so many times: a number, or a range."""

    def __init__(self, token: str, times: int | range, groups: Groups, /, **says: str) -> None:
        super().__init__(token, **says)
        self.times = times if isinstance(times, range) else range(times, times + 1)
        self.groups = groups

    def encode(self, encoding: Encoding) -> None:
        held = encoding.holding(self.token)
        for name, cells in self.groups(encoding.puzzle).items():
            literals = [held[cell] for cell in cells if cell in held]
            encoding.rule(self.name, cells, about=name).count(
                literals, self.times[0], self.times[-1]
            )

    def faults(self, board: Board) -> Iterator[Violation]:
        for name, cells in self.groups(board.puzzle).items():
            if (count := len(board.holding(self.token).intersection(cells))) not in self.times:
                has = board.puzzle.finds.amount(count, self.token)
                yield Violation(self.name, cells, f"{name} has {has}")


class CluesAre(ClueLaw):
    """Every cell with a clue, or with one of the `signs` if any are named, has this token."""

    says = {"clue": "Clues stand only in {cells}."}

    def __init__(self, token: str, /, *signs: str, **says: str) -> None:
        super().__init__(token, **says)
        self.signs = signs

    def concerns(self, puzzle: "Genre", token: str) -> bool:
        if self.signs:
            return token in self.signs
        return token != BLANK and not self.layer(puzzle).sign(token).blocks

    def narrow(self, encoding: Encoding) -> None:
        for cell, _ in self.told(encoding.puzzle):
            if self.token in encoding.puzzle.answer_tokens(cell):
                encoding.narrowed[cell] = (self.token,)

    def shows(self, board: Board, cell: Cell) -> str | None:
        return self.signs[0] if self.signs and board.cells[cell] == self.token else None

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return board.cells[cell] == self.token

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.clause(encoding.holds(cell, self.token))

    def fault(self, board: Board, cell: Cell) -> str:
        return f"is {board.puzzle.words.get(board.cells[cell], board.cells[cell])}"


class Givens(ClueLaw):
    """A printed token is the answer's token in its cell."""

    says = {"given": "A given digit stays where it is."}

    def shows(self, board: Board, cell: Cell) -> str | None:
        return board.cells[cell]

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        if (literal := encoding.model.cells[cell].get(token, -TRUE)) != TRUE:
            rule.clause(literal)

    def faults(self, board: Board) -> Iterator[Violation]:
        all_stay = board.puzzle.given[self.on].items() <= board.cells.items()
        return iter(()) if all_stay and type(self) is Givens else super().faults(board)

    def fault(self, board: Board, cell: Cell) -> str:
        return f"is written over with {board.cells[cell]}"


class Count(ClueLaw):
    """A number counts the cells with the token in its `scope`.

    That is by default the cells round an edge or corner, or the line before a margin.
    """

    def __init__(self, token: str, scope: Scope | None = None, /, on: str = "grid", **says: str):
        super().__init__(token, **says)
        self.on, self._scope = on, scope or super().scope

    def concerns(self, puzzle: "Genre", token: str) -> bool:
        return token.isdecimal()

    def scope(self, puzzle: "Genre", place: Any) -> Collection[Cell]:
        return self._scope(puzzle, place)

    def shows(self, board: Board, place: Any) -> str:
        return str(len(board.holding(self.token).intersection(self.scope(board.puzzle, place))))

    def demand(self, encoding: Encoding, rule: Rule, place: Any, token: str) -> None:
        held, cells = encoding.holding(self.token), self.scope(encoding.puzzle, place)
        rule.exactly(int(token), [held[cell] for cell in cells if cell in held])

    def fault(self, board: Board, place: Any) -> str:
        return f"counts {board.puzzle.finds.amount(int(self.shows(board, place)), self.token)}"


class Sees(ClueLaw):
    """A number counts the cells with the token that it sees in its row and column.

    The view stops at any other cell. It counts `itself`, or not.
    """

    says = {"sight": "A number counts the {cells} that it sees in its row and column, itself too."}

    def __init__(self, token: str, /, itself: bool = True, **says: str) -> None:
        super().__init__(token, **says)
        self.itself = itself

    def scope(self, puzzle: "Genre", cell: Cell) -> Collection[Cell]:
        return [cell, *(far for step in ARROWS.values() for far in puzzle.grid.ray(cell, step))]

    def shows(self, board: Board, cell: Cell) -> str:
        seen = int(self.itself)
        for down, right in ARROWS.values():
            far = cell
            while (far := (far[0] + down, far[1] + right)) in board.holding(self.token):
                seen += 1
        return str(seen)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        seen: list[int] = []
        for step in ARROWS.values():
            ray = encoding.grid.ray(cell, step)[: int(token) + 1]
            seen += kit.sight_line(encoding.model, (encoding.holds(far, self.token) for far in ray))
        rule.exactly(int(token) - self.itself, seen)

    def fault(self, board: Board, cell: Cell) -> str:
        return f"sees {counted(int(self.shows(board, cell)), 'cell')}"


class WallsHold(ClueLaw):
    says = {"wall": "A given wall lies between two regions."}
    on = "walls"

    def shows(self, board: Board, place: Any) -> None:
        """Walls are true of every border, but setters seldom print one."""

    def met(self, board: Board, place: Any, token: str) -> bool:
        one, other = cells_at(place)
        return board.marks.borders[one, other]

    def demand(self, encoding: Encoding, rule: Rule, place: Any, token: str) -> None:
        rule.clause(encoding.border(*cells_at(place)))

    def fault(self, board: Board, place: Any) -> str:
        return "has one region on both sides"
