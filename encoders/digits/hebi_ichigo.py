"""Hebi-Ichigo: snakes of five cells, none of which touches or looks at another."""

from collections.abc import Iterator
from itertools import product, takewhile

from .. import links
from ..kit import ARROWS, ORTHOGONAL, Cell, Rule, Step, Violation, areas, cell_name, moved
from ..parts import ArrowNumber, Board, Cells, ClueLaw, Digits, Encoding, Genre, Law, Wall
from ..parts.views import NUMBERED


def _view(puzzle: Genre, cell: Cell, step: Step) -> list[Cell]:
    return list(takewhile(lambda far: far not in puzzle.blocked, puzzle.grid.ray(cell, step)))


class Snakes(Law):
    says = {
        "snake": "The numbers form snakes of 1 to 5 in turn, and no two snakes share a side.",
        "gaze": "A snake's 1 looks away from its 2, and sees no snake before a black cell.",
    }

    def encode(self, encoding: Encoding) -> None:
        grid, model = encoding.grid, encoding.model

        def has(cell: Cell, value: int) -> int:
            return encoding.holds(cell, str(value))

        for cell in encoding.holding(NUMBERED):
            around = grid.neighbours(cell)
            rule = encoding.rule("snake", [cell, *around])
            for one, other in product(range(1, 6), repeat=2):
                if abs(one - other) == 1:
                    rule.exactly(1, [has(near, other) for near in around], when=[has(cell, one)])
                for down, right in ORTHOGONAL if other - one in (0, 2, 3, 4) else ():
                    near = moved(cell, (down, right))
                    bends = [  # a snake touches only itself, where it bends back
                        model.all_of((has(moved(cell, by), one + 1), has(moved(near, by), one + 2)))
                        for by in ((right, down), (-right, -down))
                        if other - one == 3
                    ]
                    rule.clause(-has(cell, one), -has(near, other), *bends)
            for down, right in ORTHOGONAL:
                neck, view = (
                    moved(cell, (-down, -right)),
                    _view(encoding.puzzle, cell, (down, right)),
                )
                if neck in grid and view:
                    encoding.rule("gaze", [neck, cell, *view]).clauses += [
                        (-has(cell, 1), -has(neck, 2), encoding.holds(far, ".")) for far in view
                    ]

    def faults(self, board: Board) -> Iterator[Violation]:
        for group in board.areas(NUMBERED):
            snake = sorted(group, key=board.cells.__getitem__)
            in_turn = areas(group, lambda it: abs(snake.index(it[0]) - snake.index(it[1])) == 1)  # noqa: B023
            if "".join(map(board.cells.__getitem__, snake)) != "12345" or len(in_turn) > 1:
                yield Violation(
                    "snake", group, f"the numbers at {cell_name(group[0])} are no snake"
                )
                continue
            (row, col), neck = snake[:2]
            view = _view(board.puzzle, (row, col), (row - neck[0], col - neck[1]))
            if seen := board.holding(NUMBERED).intersection(view):
                text = f"the snake at {cell_name(snake[0])} looks at another"
                yield Violation("gaze", [snake[0], *sorted(seen)], text)


class FirstNumber(ClueLaw):
    says = {"arrow": "A clue is the first number that its arrow meets before a black cell, or 0."}

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token[0].isdecimal()

    def scope(self, puzzle: Genre, cell: Cell) -> list[Cell]:
        return [cell, *_view(puzzle, cell, ARROWS.get(puzzle.tokens[cell][-1], (0, 1)))]

    def _first(self, board: Board, cell: Cell, way: str) -> str:
        seen = "".join(board.cells[far] for far in _view(board.puzzle, cell, ARROWS[way]))
        return (seen.strip(".") or "0")[0] + way

    def shows(self, board: Board, cell: Cell) -> str:
        way = max(ARROWS, key=lambda way: len(_view(board.puzzle, cell, ARROWS[way])))
        printed = board.puzzle.tokens[cell][-1]
        return self._first(board, cell, printed if printed in ARROWS else way)

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return self._first(board, cell, token[-1]) == token

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        earlier: list[int] = []
        for far in _view(encoding.puzzle, cell, ARROWS[token[-1]]):
            earlier.append(encoding.holds(far, token[:-1]))
            rule.clause(*earlier, encoding.holds(far, "."))
        if token[:-1] != "0":
            rule.clause(*earlier)


class HebiIchigo(Genre):
    genre, display_name, inventor = "hebi-ichigo", "Hebi-Ichigo", "Nikoli"
    gives = (Cells(ArrowNumber(leaves="#", blocks=True, fill="wall"), Wall(density=0.2)),)
    finds = Digits(range(1, 6), ".")
    sheet = Snakes(), FirstNumber()
    usual_side = 7
    link = links.Link(
        ("hebi", "snakes"),
        (links.Cells(links.ARROW_NUMBER),),
        unknown="#",
        answer=(links.Digits(),),
    )
