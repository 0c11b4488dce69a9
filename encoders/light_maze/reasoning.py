"""The Light Maze's techniques: runs between filters, sets of symbols, and regions' shapes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations

from ...companions.logician import SUPPOSED, Logician
from ...companions.pencil import (
    Grounds,
    Move,
    Pencil,
    Supposition,
    Trail,
    bits,
    causes,
    plainly,
    union,
)
from ...companions.phrases import cell_list, listed
from ...companions.steps import Fact, Technique
from ...companions.tutor import BOOKKEEPING, LAST_CANDIDATE, Tutor
from ...model.grid import cell_name, edge
from .genre import LightMaze, arrow_key, label_key
from .light import FILTERS, SumClue
from .regions import SHAPE_LEVELS, Regions
from .runs import Line, Way
from .shapes import Shapes
from .wording import Outcomes, said_by_runs, set_words, ways_words

LAST_PLACE = Technique("last place", 1, "A symbol has one place left in this line.")
RUN = Technique("run", 2, "See which digits this clue adds, and where they fit between filters.")
RUNS_TOGETHER = Technique("runs together", 3, "The runs of this line's clues must all fit.")
SYMBOL_SET = Technique("set of symbols", 2, "Some cells of this line share as many symbols.")
MOST_SHAPES_SUPPOSED = 12
SEEN = "seen"


class LightMazeLogician(Logician):
    rounds_a_move = 2  # the dearer techniques wait their turn

    def __init__(self, tutor: Tutor, puzzle: LightMaze) -> None:
        grid = puzzle.grid
        super().__init__(tutor, pencil := Pencil(grid.cells, puzzle.symbols, grid.edges))
        self._puzzle = puzzle
        self._lines = [
            Line(
                pencil, name, cells, [c for c in puzzle.sums if c.line_name == name], puzzle.digits
            )
            for name, cells in grid.lines.items()
        ]
        self._filters = union(pencil.plane[name] for name in FILTERS)
        self._digits = pencil.all_options ^ self._filters
        self._outcomes = Outcomes(pencil, self._lines)
        self._sights: dict[int, list[Move]] = {}

    @cached_property
    def _regions(self) -> Regions:
        return Regions(self.tutor, self.pencil, Shapes(self._puzzle, self.pencil, self._lines))

    def outcome(self, facts: Sequence[Fact], position: int) -> tuple[str, int]:
        claim = self._outcomes.words(facts, position)
        return claim.words, claim.struck

    def sight(self, position: int, fresh: int) -> Iterator[Move]:
        pencil = self.pencil
        for bit in bits(position & pencil.spread(fresh & pencil.all_unwritten)):
            if bit not in self._sights:
                self._sights[bit] = [
                    Move(BOOKKEEPING, places ^ bit, partial(self._tell_seen, line, bit))
                    for line in self._lines
                    for places in line.places
                    if places & bit
                ]
            yield from self._sights[bit]
        for bit in bits(fresh & pencil.all_borders):
            filters = pencil.area(pencil.denial(bit).cells) & self._filters
            yield Move(BOOKKEEPING, filters, plainly("", bit, "region"))

    def _tell_seen(self, line: Line, bit: int, trail: Trail, struck: int) -> Grounds:
        return Grounds(SEEN, self.pencil.touched(bit), ("line",), focus=line.cells)

    def chores(self, position: int, is_last: bool) -> Iterator[Move]:
        pencil, puzzle = self.pencil, self._puzzle
        if is_last:
            return
        givens = union(pencil.writing(pencil.bit(*given)) for given in puzzle.givens.items())
        keys = tuple(puzzle.givens)
        yield Move(BOOKKEEPING, givens, plainly("the givens stay", 0, "given", keys))
        marked = {cell: arrow_key(cell, way) for cell, way in puzzle.arrows}
        marked |= {cell: label_key(cell) for cell in puzzle.labels}
        grounds = plainly("no filter has an arrow or a label", 0, "region", tuple(marked.values()))
        yield Move(BOOKKEEPING, pencil.area(marked) & self._filters, grounds)
        filters = pencil.cells(pencil.all_unwritten ^ pencil.touched(position & self._digits))
        walls = {
            cell: union(pencil.joined[edge(cell, near)] for near in puzzle.grid.neighbours(cell))
            for cell in filters
        }
        needs = pencil.area(cell for cell in filters if walls[cell] & position) & self._digits
        grounds = plainly("a filter lies in no region", needs, "region")
        yield Move(BOOKKEEPING, union(walls.values()) & position, grounds)

    def moves(self, position: int) -> Iterator[Move]:
        yield from self._singles(position)

    def harder_moves(self, position: int) -> Iterator[Move]:
        """At each level, those that achieve most come first."""

        def rank(move: Move) -> tuple[int, int, int]:
            news = position ^ self._after(position, move.struck)
            written = news & self.pencil.all_unwritten
            return move.technique.level, -written.bit_count(), -news.bit_count()

        moves = [*self._runs(position), *self._sets(position)]
        yield from sorted((move for move in moves if rank(move) < (2, 0, -2)), key=rank)
        self._regions.shapes.survey(position)
        moves += self._regions.moves(position, SHAPE_LEVELS[-1][0], stranding=False)
        yield from sorted((move for move in moves if move.technique.level < 3), key=rank)
        moves += self._regions.moves(position, SHAPE_LEVELS[-1][0], stranding=True)
        yield from sorted(moves, key=rank)

    def consequences(self, position: int) -> Iterator[Move]:
        """The dearer techniques wait until the cheaper have nothing to give."""
        yield from (moves := list(self._singles(position)))
        yield from (runs := list(self._runs(position)))
        if not moves and not runs:
            yield from self._regions.moves(position, MOST_SHAPES_SUPPOSED, stranding=True)
            yield from self._sets(position)

    def suppositions(self, position: int) -> Iterator[Iterable[Supposition]]:
        """Whether a cell is a filter comes before which symbol it is."""
        pencil, broad = self.pencil, []
        unsure = pencil.touched(position & self._digits) & pencil.touched(position & self._filters)
        for cell in pencil.cells(unsure):
            digits, filters = (
                pencil.options[cell] & kind for kind in (self._digits, self._filters)
            )
            broad.append(Supposition(digits, filters, f"{cell_name(cell)} is a filter"))
            broad.append(Supposition(filters, digits, f"{cell_name(cell)} is a digit"))
        yield broad
        pairs = union(
            position & places
            for places in (
                *pencil.options.values(),
                *(p for line in self._lines for p in line.places),
            )
            if (position & places).bit_count() == 2
        )
        yield (Supposition(pencil.writing(bit), bit) for bit in bits(pairs))
        yield (
            Supposition(border, border << 1, f"{cell_list(pair)} share a region")
            for pair, border in pencil.border.items()
            if position & border and not pencil.area(pair) & self._filters & position
        )

    def _singles(self, position: int) -> Iterator[Move]:
        pencil = self.pencil
        unwritten = position & pencil.all_unwritten
        for bit in bits(unwritten & ~pencil.several(position)):
            yield Move(LAST_CANDIDATE, bit, partial(self._tell_last, pencil.spread(bit), position))
        undecided = pencil.spread(unwritten & pencil.several(position))
        for line in self._lines:
            for places in line.places:
                if not (left := position & places):
                    yield Move(LAST_PLACE, 0, partial(self._tell_place, line, places, left))
                elif not left & left - 1 and left & undecided:
                    tell = partial(self._tell_place, line, places, left)
                    yield Move(LAST_PLACE, pencil.writing(left), tell)

    def _tell_last(self, options: int, position: int, trail: Trail, struck: int) -> Grounds:
        return Grounds(self._losing(trail, options & ~position), options & ~position)

    def nothing_fits(self, trail: Trail, options: int) -> str:
        return (
            f"nothing fits {cell_name(self.pencil.cell(options))}: {self._losing(trail, options)}"
        )

    def _losing(self, trail: Trail, options: int) -> str:
        """How a cell lost these options: by earlier steps, or to its row and column."""
        pencil, cell = self.pencil, self.pencil.cell(options)
        seen = union(
            share
            for move, share in causes(trail, options)
            if move.technique is BOOKKEEPING and move.grounds(trail, share).reason == SEEN
        )
        name, lines = cell_name(cell), f"row {cell[0] + 1} and column {cell[1] + 1}"
        if seen == options:
            return f"{lines} already have {listed(pencil.held(seen))}"
        if not seen:
            return f"earlier steps rule out {listed(pencil.held(options))} at {name}"
        left, struck = (
            pencil.held(pencil.options[cell] & ~options | seen),
            pencil.held(options ^ seen),
        )
        earlier = f"{name} was down to {listed(left, 'or')}"
        if len(struck) < len(left):
            earlier = f"{name} was shown not to be {listed(struck, 'or')}"
        return f"{earlier}, and {lines} already have {listed(pencil.held(seen))}"

    def _tell_place(self, line: Line, places: int, left: int, trail: Trail, struck: int) -> Grounds:
        room = "one place" if left else "no place"
        reason = f"{line.name} has {room} left for {self.pencil.token(places)}"
        return Grounds(reason, places ^ left, ("line",), (), line.name, line.cells)

    def _runs(self, position: int) -> Iterator[Move]:
        for line in self._lines:
            if not line.clues:
                continue
            found = False
            for clues in *((clue,) for clue in line.clues), tuple(line.clues):
                if found and len(clues) == len(line.clues):
                    break
                ways = line.ways(clues, position)
                struck = position & line.options & ~union(way.allowed for way in ways)
                if struck:
                    technique = RUN if len(clues) == 1 else RUNS_TOGETHER
                    tell = partial(self._tell_runs, line, clues, ways, position)
                    yield Move(technique, struck if ways else 0, tell)
                    found = True

    def _tell_runs(
        self,
        line: Line,
        clues: Sequence[SumClue],
        ways: Sequence[Way],
        position: int,
        trail: Trail,
        struck: int,
    ) -> Grounds:
        where = listed(clue.text for clue in clues)
        briefly = any(entry.move.technique is SUPPOSED for entry in trail)
        reason = ways_words(clues, ways, briefly) if ways else f"no room is left for {where}"
        keys = tuple(clue.key for clue in clues)
        grounds = Grounds(
            reason, line.options & ~position, ("sum", "line"), keys, where, line.cells
        )
        return grounds._replace(said=said_by_runs(self.pencil, line, ways))

    def _sets(self, position: int) -> Iterator[Move]:
        for line in self._lines:
            options = position & line.options
            if line.filled(options) != options and (
                move := next(self._sets_in(line, position), None)
            ):
                yield move

    def _sets_in(self, line: Line, position: int) -> Iterator[Move]:
        """Some cells with as many symbols between them, or some symbols with as many cells."""
        pencil = self.pencil
        free = pencil.spread(position & pencil.touched(line.options))
        cells = [pencil.options[cell] for cell in pencil.cells(free)]
        symbols = [places for places in line.places if places & free & position]
        for size in range(2, min(len(cells) // 2, 4) + 1):
            technique = SYMBOL_SET._replace(level=min(size, 3))
            for some, others in (cells, symbols), (symbols, cells):
                for inside in map(sum, combinations(some, size)):
                    crossing = [other for other in others if other & inside & position]
                    if len(crossing) == size and (struck := sum(crossing) & ~inside & position):
                        shared = inside & sum(crossing)
                        tell = partial(self._tell_set, line, inside, shared, some is cells)
                        yield Move(technique, struck, tell)

    def _tell_set(
        self, line: Line, inside: int, shared: int, is_naked: bool, trail: Trail, struck: int
    ) -> Grounds:
        reason = set_words(line, self.pencil.cells(shared), self.pencil.held(shared), is_naked)
        grounds = Grounds(reason, inside ^ shared, ("line",), (), line.name, line.cells)
        outcome = (
            f"no other cell of {line.name} has them" if is_naked else "these hold nothing else"
        )
        return grounds._replace(said=line.options, outcome=outcome)
