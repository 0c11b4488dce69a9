"""Setting Totally Rooked and Akari: walls get numerals, and failing that, empty cells get walls."""

import math
import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from ...companions.composer import UNSIGHTLY, Change, Composer, Edit, Planter, Wish
from ..kit import DIAGONAL, Cell, ClueKey, Marks, PuzzleError, areas, counted, whole_number
from .genre import WALL, TotallyRooked
from .pieces import ANY, PIECES, Piece, find_piece, read_stock

OPEN = "."
USUAL_WALLS = 18  # per cent of the cells, to start with
EXTRA_WALLS = 12  # the per cent that may be added on the way to one answer
ZERO = 1.5  # the blemish of a numeral that has no piece beside it
CROWDED_WALLS = 3  # one wall in so many would like pieces all round it
FILLERS = ("rook", "rook", "bishop")  # with no pieces asked for, one of these is in any quantity
SPECIALS = ("queen", "king", "knight", "bishop")  # and two of these in a few


class RookedComposer(Composer[TotallyRooked]):
    usual_symmetry = "180"
    gentle_starts = 4  # a new start costs far less than following chains of pieces

    def setting_names(self) -> tuple[str, ...]:
        return ("pieces", "walls") if "pieces" in self.genre.keys else ("walls",)

    def read_settings(self) -> None:
        self.walls = whole_number(self.chosen.get("walls", USUAL_WALLS), "walls", 0, 40)
        self.stock: dict[Piece, int | None] = {}
        self.counted_later: list[Piece] = []  # named without a quantity
        if "pieces" in self.chosen:
            self._read_pieces(self.chosen["pieces"])
        elif "pieces" not in self.genre.keys:
            self.stock = {PIECES["rook"]: None}

    def _read_pieces(self, written: Any) -> None:
        """A table as in a file, or text such as "queen=1, knight, rook=?"."""
        if isinstance(written, str):
            items = re.sub(r"""[{}"']|\s*(?=[=:])|(?<=[=:])\s*""", "", written).split(",")
            pairs = [[*re.split("[=:]", item.strip(), maxsplit=1), None][:2] for item in items]
            for piece, times in Counter(find_piece(name) for name, _ in pairs).items():
                if times > 1:
                    raise PuzzleError(f"pieces: the {piece.name} is listed twice")
            self.counted_later = [find_piece(name) for name, number in pairs if number is None]
            written = {name: ANY if number is None else number for name, number in pairs}
        self.stock = read_stock(written, {})

    def blank(self) -> TotallyRooked:
        return self._built(self.stock or {PIECES["rook"]: None}, ())

    def _built(self, stock: Mapping[Piece, int | None], walls: Collection[Cell]) -> TotallyRooked:
        data: dict[str, Any] = {
            "grid": [[WALL if cell in walls else OPEN for cell in row] for row in self.grid.rows]
        }
        if "pieces" in self.genre.keys:
            data["pieces"] = {p.name: ANY if n is None else n for p, n in stock.items()}
        return self.genre(data)

    def impossibility(self) -> str | None:
        board, cells = self.blank(), len(self.grid.cells)
        for piece, quantity in self.stock.items():
            if quantity == 0:
                return f"Every listed piece is used, so there cannot be 0 of the {piece.name}."
        least = sum(quantity or 1 for quantity in self.stock.values()) or 3
        if least > cells:
            return f"{counted(least, 'piece')} do not fit on {counted(cells, 'cell')}."
        if self.stock and all(n and not p.hops + p.shots for p, n in self.stock.items()):
            reach = sum(
                (quantity or 0) * max(len(board.attacked(c, piece, ())) + 1 for c in board.open)
                for piece, quantity in self.stock.items()
            )
            if reach < cells - self._most_walls():
                return f"The pieces cover {reach} of the {cells} cells at best; list more."
        return None

    def _first_walls(self) -> float:
        percent: float = self.walls
        if "walls" not in self.chosen:
            # Weak pieces in any quantity stand in for one another, and need more numerals.
            free = [p for p, n in self.stock.items() if n is None and p not in self.counted_later]
            percent += 4 * min(2, sum((0, 1) not in piece.rides for piece in free))
            percent += self.ease * (8 if self.ease > 0 else 3)
        return len(self.grid.cells) * percent / 100

    def _most_walls(self) -> int:
        return math.ceil(self._first_walls() + len(self.grid.cells) * EXTRA_WALLS / 100)

    def start(self, rng: Random, plant: Planter) -> tuple[TotallyRooked, Marks] | None:
        stock, counted_later = self.stock, self.counted_later
        if not stock:
            filler = rng.choice(FILLERS)
            names = rng.sample([name for name in SPECIALS if name != filler], 2)
            counted_later = [PIECES[name] for name in names]
            stock = dict.fromkeys([*counted_later, PIECES[filler]])
        board = self._built(stock, self._scattered_walls(rng))
        model = board.model(plain=True)
        # One kind fills the board, and those whose number is left to us stay few.
        unlimited = [piece for piece in stock if stock[piece] is None]
        filling = max(unlimited, key=lambda p: (p not in counted_later, len(p.rides)), default=None)
        for piece in unlimited:
            few = piece in counted_later and piece is not filling
            least = 1 + len(board.open) // 70 if few else 1
            most = least + rng.randrange(3) if few else len(board.open)
            places = [model.cells[cell][piece.letter] for cell in board.open]
            model.definitions.count(places, least, most)
        answer = plant(model, self.riches(board, rng))
        if answer is None:
            return None
        stock = stock | {piece: len(answer.holding(piece.letter)) for piece in counted_later}
        numerals = {wall: self._numeral(wall, answer) for wall in board.walls}
        return self._built(stock, board.walls).with_tokens(numerals), answer

    def riches(self, puzzle: TotallyRooked, rng: Random) -> Sequence[Wish]:
        """Pieces of every kind, which crowd round some walls so that the numerals differ."""
        letters = list(puzzle.pieces)
        crowds = [
            {cell: letter}
            for wall in rng.sample(list(puzzle.walls), len(puzzle.walls) // CROWDED_WALLS)
            for letter in rng.sample(letters, min(1, len(letters)))
            for cell in self.grid.neighbours(wall)
            if cell not in puzzle.walls
        ]
        anywhere = [{cell: letter} for cell in puzzle.open for letter in letters]
        return crowds + rng.sample(anywhere, len(anywhere))

    def kept(self, puzzle: TotallyRooked, rng: Random) -> Iterable[ClueKey]:
        """One of each high numeral, which gives a way in."""
        high = {token: wall for wall, token in puzzle.walls.items() if token in "234"}
        return high.values()

    def _scattered_walls(self, rng: Random) -> set[Cell]:
        wanted = self._first_walls()
        walls: set[Cell] = set()
        orbits = self.orbits()
        for orbit in rng.sample(orbits, len(orbits)):
            if len(walls) + len(orbit) / 2 <= wanted and self._airy(walls.union(orbit), orbit):
                walls.update(orbit)
        return walls

    def _airy(self, walls: set[Cell], new: Collection[Cell]) -> bool:
        """Whether the new walls leave no solid block and wall nothing in."""
        for row, col in new:
            for down, right in DIAGONAL:
                if walls >= {(row + down, col), (row, col + right), (row + down, col + right)}:
                    return False
            for cell in (row, col), *self.grid.neighbours((row, col)):
                if walls.issuperset(self.grid.neighbours(cell)):
                    return False
        return len(areas(cell for cell in self.grid.cells if cell not in walls)) == 1

    def flaw(self, puzzle: TotallyRooked, answer: Marks) -> str | None:
        return "too many walls were needed" if len(puzzle.walls) > self._most_walls() else None

    def _numeral(self, wall: Cell, marks: Marks) -> str:
        beside = self.grid.neighbours(wall)
        return str(sum(marks.cells[cell] not in (OPEN, WALL) for cell in beside))

    def _numbering(self, walls: Collection[Cell], answer: Marks) -> Change:
        numerals = {wall: self._numeral(wall, answer) for wall in walls}

        def refutes(rival: Marks) -> bool:
            return any(
                rival.cells[wall] not in (OPEN, WALL) or self._numeral(wall, rival) != numeral
                for wall, numeral in numerals.items()
            )

        zeros = [*numerals.values()].count("0") / len(numerals)
        return Change(dict(numerals.items()), refutes, blemish=ZERO * zeros)

    def changes(self, puzzle: TotallyRooked, answer: Marks) -> Iterator[Change]:
        for wall, token in puzzle.walls.items():
            if token == WALL:
                yield self._numbering([wall], answer)
        for piece, quantity in self._quantities(puzzle).items():
            if quantity is None:
                yield self._counting(piece, len(answer.holding(piece.letter)))

    def _quantities(self, puzzle: TotallyRooked) -> Mapping[Piece, int | None]:
        """The quantities that a file of this genre can state."""
        return puzzle.stock if "pieces" in puzzle.keys else {}

    def _counting(self, piece: Piece, quantity: int) -> Change:
        def refutes(rival: Marks) -> bool:
            return len(rival.holding(piece.letter)) != quantity

        return Change({piece.name: str(quantity)}, refutes, blemish=UNSIGHTLY)

    def rebuildings(
        self, puzzle: TotallyRooked, answer: Marks, doubtful: Container[Cell]
    ) -> Iterator[Change]:
        standing = puzzle.standing(answer)
        reach = {cell: puzzle.attacked(cell, piece, standing) for cell, piece in standing.items()}
        for orbit in self.orbits():
            if not any(
                c in doubtful for cell in orbit for c in (cell, *self.grid.neighbours(cell))
            ):
                continue
            if all(answer.cells[cell] == OPEN for cell in orbit) and self._bears_walls(
                puzzle, standing, reach, set(orbit)
            ):
                airy = self._airy(set(puzzle.walls).union(orbit), orbit)
                step = self._numbering(orbit, answer)
                blemish = 1 + step.blemish if airy else UNSIGHTLY
                yield step._replace(retokens=dict.fromkeys(orbit, WALL), blemish=blemish)

    def _bears_walls(
        self,
        puzzle: TotallyRooked,
        standing: Mapping[Cell, Piece],
        reach: Mapping[Cell, list[Cell]],
        walls: set[Cell],
    ) -> bool:
        """Whether the pieces, whose attacks are `reach`, still obey the rules with these walls."""
        for wall in walls:
            if len({standing[cell] for cell in self.grid.neighbours(wall) if cell in standing}) > 1:
                return False
        obstacles = walls.union(standing)
        covered: set[Cell] = set()
        for cell, piece in standing.items():
            unmoved = walls.isdisjoint(reach[cell]) and not piece.hops + piece.shots
            covered.update(reach[cell] if unmoved else puzzle.attacked(cell, piece, obstacles))
        return covered.isdisjoint(standing) and len(covered | obstacles) == len(puzzle.open)

    def reworked(
        self,
        puzzle: TotallyRooked,
        answer: Marks,
        cells: Sequence[Cell],
        rng: Random,
        plant: Planter,
    ) -> tuple[TotallyRooked, Marks] | None:
        """Clear a cell that is in doubt, and keep what can be kept, the farthest first."""
        cleared = rng.choice([cell for cell in cells if answer.cells[cell] != OPEN] or cells)
        model = puzzle.without(puzzle.walls).model(plain=True)
        model.definitions.clause(-model.cells[cleared][answer.cells[cleared]])
        for letter in puzzle.pieces:
            model.definitions.clause(*(model.cells[cell][letter] for cell in puzzle.open))
        order = sorted(puzzle.open, key=lambda cell: 3 * rng.random() - math.dist(cell, cleared))
        tokens = [OPEN, *puzzle.pieces]
        wishes = [
            {cell: answer.cells[cell] if math.dist(cell, cleared) > 2 else rng.choice(tokens)}
            for cell in order
        ]
        other = plant(model, wishes)
        return None if other is None else (self.corrected(puzzle, other), other)

    def nudges(self, puzzle: TotallyRooked) -> Iterator[Change]:
        for piece, quantity in self._quantities(puzzle).items():
            for other in () if quantity is None else (quantity + 1, quantity - 1):
                if other > 0:
                    yield Change({piece.name: str(other)})
        for cell, token in puzzle.tokens.items():
            huddled = token == OPEN and any(c in puzzle.walls for c in self.grid.neighbours(cell))
            yield Change({cell: WALL if token == OPEN else OPEN}, blemish=1 + huddled / 2)

    def alternatives(self, puzzle: TotallyRooked, clue: ClueKey) -> Iterator[Change]:
        return (Change({clue: numeral}) for numeral in "01234")

    def loosened(self, puzzle: TotallyRooked) -> TotallyRooked:
        any_number = Change({piece.name: ANY for piece in self._quantities(puzzle)})
        return self.applied(super().loosened(puzzle), any_number)

    def corrected(self, puzzle: TotallyRooked, answer: Marks) -> TotallyRooked:
        clues: dict[ClueKey, str] = {
            wall: self._numeral(wall, answer)
            for wall, token in puzzle.walls.items()
            if token != WALL
        }
        for piece, quantity in self._quantities(puzzle).items():
            if quantity is not None:
                clues[piece.name] = str(len(answer.holding(piece.letter)))
        return self.applied(puzzle, Change(clues))

    def written(self, puzzle: TotallyRooked) -> dict[ClueKey, str]:
        """Beside the cells, each piece's name is the place of its quantity."""
        listed = puzzle.data.get("pieces", {})
        return super().written(puzzle) | {name: str(number) for name, number in listed.items()}

    def applied(self, puzzle: TotallyRooked, change: Change) -> TotallyRooked:
        if listed := {key: text for key, text in change.clues.items() if isinstance(key, str)}:
            puzzle = puzzle.edited(pieces=puzzle.data["pieces"] | listed)
        return super().applied(puzzle, change)

    def edits(self, before: TotallyRooked, after: TotallyRooked) -> list[Edit]:
        return super().edits(before, after) + [
            Edit([], f"changed the {name}'s quantity from {old} to {after.data['pieces'][name]}")
            for name, old in self.differences(before, after).items()
            if isinstance(name, str)
        ]

    def wording(self, place: str, old: str, new: str) -> str:
        if old == OPEN:
            return f"added a wall{'' if new == WALL else f' with a {new}'} at {place}"
        if new == OPEN:
            return f"removed the wall at {place}"
        if old == WALL:
            return f"wrote a {new} on the wall at {place}"
        if new == WALL:
            return f"removed the {old} from the wall at {place}"
        return f"changed the {old} at {place} to a {new}"

    def kinds(self) -> tuple[str, ...]:
        return ("numeral", "wall", "quantity")[: 2 + ("pieces" in self.genre.keys)]

    def kind(self, puzzle: TotallyRooked, place: ClueKey) -> str:
        if isinstance(place, str):
            return "quantity"
        return "numeral" if place in puzzle.walls else "wall"

    def prepared(self, puzzle: TotallyRooked) -> Collection[ClueKey]:
        return {wall for wall, token in puzzle.walls.items() if token == WALL}
