"""Soul Mates: numbers in pairs, each as many steps from its mate as it says."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from .. import links
from ..kit import FALSE, Cell, Marks, Violation, cell_name, counted
from ..parts import Board, Cells, Digits, Encoding, Genre, Law, Number, Wall
from ..parts.views import NUMBERED
from .laws import GivenNumbers


def _distances(puzzle: Genre, cell: Cell) -> range:
    """A shortest way never takes all four cells of a 2x2 block."""
    grid = puzzle.grid
    return range(1, len(grid.cells) - (grid.height // 2) * (grid.width // 2))


class Mates(Law):
    says = {
        "mate": "From each number, just one equal number can be reached through empty cells.",
        "distance": "The shortest such way has as many steps as the number.",
    }

    def encode(self, encoding: Encoding) -> None:
        model, digits, numbered = encoding.model, encoding.digits, encoding.holding(NUMBERED)
        walks = {cell: self._walks(encoding, cell) for cell in numbered}
        mates: dict[Cell, list[int]] = {cell: [] for cell in numbered}
        for one, other in combinations(numbered, 2):
            within = [layer.get(other, FALSE) for layer in walks[one]]
            mates[one].append(mate := model.new())
            mates[other].append(mate)
            pairing, distance = (encoding.rule(name, (one, other)) for name in self.says)
            pairing.clause(-mate, within[-1])
            for value, held in digits[one].items():
                twin = digits[other][value]
                pairing.clauses += (-held, -twin, -within[-1], mate), (-mate, -held, twin)
                distance.clauses += (
                    (-mate, -held, within[value]),
                    (-mate, -held, -within[value - 1]),
                )
        for cell, partners in mates.items():
            encoding.rule("mate", (cell,)).exactly(1, [-numbered[cell], *partners])

    def _walks(self, encoding: Encoding, start: Cell) -> list[dict[Cell, int]]:
        """For each number of steps, the cells that a number at `start` reaches within so many."""
        model = encoding.model
        layers = [{start: encoding.holds(start, NUMBERED)}]
        onward = layers[0]
        for _ in _distances(encoding.puzzle, start):
            model.deadline.check()
            ways: dict[Cell, list[int]] = {}
            for cell, reached in onward.items():
                for near in encoding.grid.neighbours(cell):
                    ways.setdefault(near, [layers[-1].get(near, FALSE)]).append(reached)
            reach = {cell: model.any_of(them) for cell, them in ways.items() if cell != start}
            layers.append(layers[-1] | reach)
            onward = {c: model.all_of((it, encoding.holds(c, "."))) for c, it in reach.items()}
        return layers

    def faults(self, board: Board) -> Iterator[Violation]:
        for start in sorted(board.holding(NUMBERED)):
            steps, queue, token = {start: 0}, [start], board.cells[start]
            for cell in queue:
                fresh = [near for near in board.grid.neighbours(cell) if near not in steps]
                steps |= dict.fromkeys(fresh, steps[cell] + 1)
                queue += board.holding(".").intersection(fresh)
            equal = [cell for cell in steps if cell != start and board.cells[cell] == token]
            name = f"the {token} at {cell_name(start)}"
            if len(equal) != 1:
                text = f"{name} reaches {counted(len(equal), 'equal number')}"
                yield Violation("mate", [start, *equal], text)
            elif steps[equal[0]] != int(token):
                text = f"{name} is {counted(steps[equal[0]], 'step')} from its mate"
                yield Violation("distance", [start, *equal], text)


class Pairs(Digits):
    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """As many pairs as will fit, since room for one more would be a second answer."""
        cells = puzzle.grid.cells
        gaps = {(a, b): abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in combinations(cells, 2)}
        pairs = sorted(
            (it for it in gaps if gaps[it] < 6), key=lambda it: rng.random() - (gaps[it] > 1)
        )
        return [Marks(dict.fromkeys(pair, str(gaps[pair]))) for pair in pairs]


class SoulMates(Genre):
    genre, display_name, inventor = "soul-mates", "Soul Mates", "GESAKU"
    gives = (Cells(Number(zero=False), Wall()),)
    finds = Pairs(_distances, ".")
    sheet = Mates(), GivenNumbers()
    max_side, usual_side = 10, 4  # the model grows as the cube of the cells
    hard_to_generate = "A random one is fair only with every number given."
    link = links.Link(
        ("soulmates",),
        (links.Cells(tokens={"0": "#"}, in_file={"#": "#"}),),
        answer=(links.Digits(),),
    )
