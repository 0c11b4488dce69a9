"""Hotaru Beam: a beam from each firefly to a firefly, with so many turns."""

from collections.abc import Iterator, Sequence
from random import Random

from ...model.grid import OPPOSITE
from ...model.picture import Shape
from ...model.places import Place
from .. import links
from ..kit import (
    ARROWS,
    COMPASS,
    FALSE,
    ON_LINE,
    Cell,
    Link,
    Marks,
    Picture,
    Rule,
    Symbol,
    Text,
    Violation,
    cell_name,
    connected,
    connected_faults,
    counted,
    moved,
)
from ..parts import ArrowNumber, Board, Cells, ClueLaw, Encoding, Genre, Law, Lines
from ..parts.directed import WAY_OF_ARROW, arcs_of, bends, stray_faults, walk
from ..parts.layers import Entries, Keys

DARK = "o"  # a firefly with no dot, and so no beam


class Firefly(ArrowNumber):
    pattern = r"o|([0-9]{1,3}|\?)?[<>^v]"
    help = "a number and the side of the dot such as 2>, the side alone, o for no dot"
    label, keys = "Firefly", "0123456789^>v<o"

    def tidied(self, token: str) -> str:
        return super().tidied(token).removeprefix("?")

    def blanked(self, token: str) -> str:
        return token[-1]

    def seeds(self) -> list[str]:
        return list(ARROWS)

    def noun(self, token: str) -> str:
        return token[:-1] or "firefly"

    def shapes(self, place: Place, token: str) -> Iterator[Shape]:
        yield from (Symbol(place, "ring", "○", True, size=0.92), Text(place, token[:-1]))
        if token != DARK:
            yield Symbol(place, f"spot{token[-1]}", "↑→↓←"["^>v<".index(token[-1])], given=True)

    def typed(self, before: str, key: str, continues: bool) -> str:
        if key.isdecimal():
            return super().typed(before, key, continues)
        return before[:-1] * (key != DARK) + key


class Swarm(Cells):
    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        """No dot faces the frame or another firefly."""
        grid, places = (
            puzzle.grid,
            puzzle.edited(**super().scattered(puzzle, rng, orbits)).given["grid"],
        )
        free = set(grid.cells) - places.keys()
        ways = {at: [it for it in ARROWS if moved(at, ARROWS[it]) in free] for at in places}
        return self.spelled(grid, {at: rng.choice(it or [DARK]) for at, it in ways.items()})

    def edits(self, puzzle: Genre, cell: Cell) -> Iterator[Entries]:
        """The rules know better where a firefly can go."""
        return iter(())


def _dots(puzzle: Genre) -> dict[Cell, str]:
    return {at: WAY_OF_ARROW[it[-1]] for at, it in puzzle.given["grid"].items() if it != DARK}


def _beam(board: Board, cell: Cell) -> list[Cell]:
    flies = board.puzzle.given["grid"]
    return walk(board.marks, cell, WAY_OF_ARROW[flies[cell][-1]], flies)


class Beams(Lines):
    says = {
        "beam": "A beam runs from each dot to a firefly, which it does not enter at a dot. Beams "
        "do not branch or cross, and there are no other lines."
    }
    task, lattice, noun = "Draw a beam from the dot of each firefly.", "dots", "beam"

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        arcs, dots = arcs_of(encoding), _dots(encoding.puzzle)
        for cell, visited in encoding.holding(ON_LINE).items():
            rule = encoding.rule("beam", (cell,))
            if cell in encoding.puzzle.given["grid"]:
                for way in COMPASS:
                    rule.clause(arcs.out(cell, way) * (1 if way == dots.get(cell) else -1))
            else:
                for literals in arcs.entering(cell), arcs.leaving(cell):
                    rule.exactly(1, [-visited, *literals])
        if not dots:  # else a stray loop would not be connected
            encoding.rule("beam").at_most(0, encoding.holding(ON_LINE).values())

    def faults(self, board: Board) -> Iterator[Violation]:
        yield from super().faults(board)
        flies, dots = board.puzzle.given["grid"], _dots(board.puzzle)
        beams = [_beam(board, cell) for cell in dots]
        for beam in beams:
            end, name = beam[-1], f"the beam from {cell_name(beam[0])}"
            if len(beam) == 1 or end not in flies:
                yield Violation("beam", beam, f"{name} ends or forks at {cell_name(end)}")
            elif end in dots and moved(end, COMPASS[dots[end]]) == beam[-2]:
                yield Violation("beam", beam, f"{name} runs into the dot of {cell_name(end)}")
        yield from stray_faults("beam", board, beams)

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """Straight stretches, and no more than is needed to join them up."""
        wishes = super().wishes(puzzle, rng)
        bare = [Marks(lines={pair: 0}) for pair in puzzle.grid.edges]
        return [it for it in wishes if it.lines] + rng.sample(bare, len(bare))

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        if len(marks.lines) < len(puzzle.grid.edges):
            super().draw(puzzle, picture, marks)


class Network(Law):
    says = {"connected": "The beams form one network."}

    def encode(self, encoding: Encoding) -> None:
        lines = {pair: line for pair, (line,) in encoding.model.lines.items()}
        connected(encoding.model, self.name, encoding.grid, encoding.holding(ON_LINE), lines)

    def faults(self, board: Board) -> Iterator[Violation]:
        return connected_faults(self.name, board.holding(ON_LINE), "beams", board.marks.lines.get)


class Turns(ClueLaw):
    says = {"turns": "A number is how often the beam from its firefly turns."}

    def _turns_left(self, encoding: Encoding) -> dict[tuple[Cell, str], dict[int | None, int]]:
        """For each step of a beam, the turns that are still to come. None if they are not told."""
        model, flies = encoding.model, encoding.puzzle.given["grid"]
        told = {cell: int(token[:-1]) for cell, token in self.told(encoding.puzzle)}
        counts = range(min(max(told.values()), len(encoding.grid.cells)) + 1)
        left: dict[tuple[Cell, str], dict[int | None, int]] = {}
        for tail, way, head, arc in model.deadline.watching(list(arcs_of(encoding))):
            possible = counts[:1] if head in flies else counts
            possible_here = [it for it in possible if tail not in flies or it == told.get(tail)]
            left[tail, way] = model.new_for([None, *possible_here])
            model.definitions.exactly(1, [-arc, *left[tail, way].values()])
        for (tail, way), states in left.items():
            head = moved(tail, COMPASS[way])
            rule, ways = encoding.rule(self.name, (tail, head)), "NESW".replace(OPPOSITE[way], "")
            after = [(left.get((head, it), {}), -(it != way)) for it in ways]
            before = [
                (left.get((moved(tail, COMPASS[OPPOSITE[it]]), it), {}), it != way) for it in ways
            ]
            for cell, steps in (head, after), (tail, before):
                for count, held in states.items() if cell not in flies else ():
                    options = (
                        it.get(None if count is None else count + turn) for it, turn in steps
                    )
                    rule.clause(-held, *filter(None, options))
        return left

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        left = encoding.once("turns left", lambda: self._turns_left(encoding))
        rule.clause(left.get((cell, WAY_OF_ARROW[token[-1]]), {}).get(int(token[:-1]), FALSE))

    def shows(self, board: Board, cell: Cell) -> str | None:
        way = board.puzzle.given["grid"].get(cell, DARK)[-1]
        return None if way == DARK else f"{len(bends(_beam(board, cell)))}{way}"

    def edits(self, board: Board, cell: Cell) -> Iterator[Entries]:
        """A new firefly on a beam, which sends the rest of it."""
        for beam in (_beam(board, start) for start in _dots(board.puzzle)):
            if cell in beam[1:-1]:
                onward = beam[beam.index(cell) + 1]
                yield {cell: next(way for way in ARROWS if moved(cell, ARROWS[way]) == onward)}

    def fault(self, board: Board, cell: Cell) -> str:
        return f"has a beam with {counted(len(bends(_beam(board, cell))), 'turn')}"


_SPELLED = {f"?{way}": way for way in ARROWS} | {"?": DARK}


class HotaruBeam(Genre):
    genre, display_name, inventor = "hotaru-beam", "Hotaru Beam", "Nikoli"
    gives = (Swarm(Firefly(density=0.16, apart=True)),)
    finds = Beams()
    sheet = Network(), Turns()
    usual_side = 8
    max_side = 40
    link = Link(("firefly",), (links.Cells(links.ARROW_NUMBER, _SPELLED),), answer=(links.Lines(),))
