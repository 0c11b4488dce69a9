"""The answer check of a Penpa+ link: what the solved picture adds, as Penpa+ would list it."""

from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from typing import Any, NamedTuple

from ..companions.exchange import Sketch
from ..model.answer import ON_LINE, Marks
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.picture import Arrow, Picture, Shape, Stroke, Symbol, Text
from ..model.puzzle import Puzzle
from ..model.words import listed
from .penpa_board import Board, is_corner
from .penpa_tags import LETTERS


class _Kind(NamedTuple):
    slot: int  # the list of Penpa's answer that holds it
    tool: tuple[str, list[Any]]
    words: str


# By the name of Penpa's switch. The first that an answer has gives the solver's opening tool.
_KINDS = {
    "loopline": _Kind(1, ("combi", ["linex", ""]), "green lines"),
    "number": _Kind(4, ("number", ["1", 2]), "what is written in the cells"),
    "loopedge": _Kind(2, ("combi", ["edgex", ""]), "green edges"),
    "star": _Kind(5, ("combi", ["star", ""]), "stars"),
    "akari": _Kind(5, ("combi", ["akari", ""]), "bulbs"),
    "tent": _Kind(5, ("combi", ["tents", ""]), "tents"),
    "mine": _Kind(5, ("combi", ["mines", ""]), "mines"),
    "circle": _Kind(5, ("combi", ["blwh", ""]), "medium circles"),
    "tri": _Kind(5, ("combi", ["shaka", ""]), "triangles"),
    "surface": _Kind(0, ("surface", ["", 1]), "shading"),
}
_GLYPHS = {
    "star": ("star", "1E"), "target": ("star", "1E"), "bulb": ("akari", "3H"),
    "tent": ("tent", "2F"), "mine": ("mine", "4I"), "ring": ("circle", "1A"),
    "disc": ("circle", "2A"), "half nw": ("tri", "1B"), "half sw": ("tri", "2B"),
    "half se": ("tri", "3B"), "half ne": ("tri", "4B"),
}  # fmt: skip
_DIAGONALS = {"falling": 0.5, "rising": -0.5}  # how far right of its cell's centre each ends
_TRIANGLES = {(-1, -1): "1B", (1, -1): "2B", (1, 1): "3B", (-1, 1): "4B"}  # by the corner filled


class Check(NamedTuple):
    answer: list[list[str]]
    all_of: list[str]  # the kinds of mark that are compared
    any_of: list[str]  # or those of which one is enough
    tool: tuple[str, list[Any]]
    sentences: list[str]
    tags: list[str]


def check_of(puzzle: Puzzle, marks: Marks, board: Board, sketch: Sketch) -> Check:
    printed, solved = puzzle.picture(), puzzle.picture(marks)
    entries = list(_along_the_grid(solved, board, sketch))
    in_cells, key = _in_cells(puzzle, marks, printed, solved, board)
    entries += in_cells
    if not entries and solved.shapes != printed.shapes:
        raise PuzzleError("its answer has no marks that Penpa+ can check")
    written = [entry.partition(",")[2] for kind, entry in entries if kind == "number"]
    tags = [LETTERS] if written and all(map(str.isalpha, written)) else []
    if tags:
        entries = [(kind, it.lower() if kind == "number" else it) for kind, it in entries]

    used = {kind for kind, _ in entries}
    used |= {"loopline"} if puzzle.draws_lines else {"loopedge"} if puzzle.finds_regions else set()
    kinds = [kind for kind in _KINDS if kind in used] or ["surface"]
    tool = _KINDS[kinds[0]].tool
    if max(solved.lines.values(), default=0) > 1:
        tool = "combi", ["hashi", ""]
    elif any(kind == "loopedge" for kind, _ in in_cells):
        tool = "lineE", ["2", 3]  # diagonals, in green
    # Where the numbers show the regions, a solver marks either.
    is_either = kinds == ["number", "loopedge"] and (
        marks.borders == marks.divided_by_tokens(puzzle.grid).borders
    )
    told = listed([_KINDS[kind].words for kind in kinds], "or" if is_either else "and")
    sentences = [*key, f"The answer check looks at {told}."]
    if is_either:
        answer = [sorted(it for kind, it in entries if kind == one) for one in kinds]
        return Check(answer, [], kinds, tool, sentences, tags)
    answer = [sorted(it for kind, it in entries if _KINDS[kind].slot == at) for at in range(6)]
    return Check(answer, kinds, [], tool, sentences, tags)


def _along_the_grid(solved: Picture, board: Board, sketch: Sketch) -> Iterator[tuple[str, str]]:
    for pair, strands in solved.lines.items():
        yield "loopline", f"{board.stretch(*pair)},{strands}"
    for pair in solved.borders - sketch.walls - sketch.rim:
        # Penpa+ ignores what is drawn on its frame.
        if sketch.lattice == "corners" or all(cell in sketch.grid for cell in pair):
            yield "loopedge", f"{board.wall(pair)},1"


def _in_cells(
    puzzle: Puzzle, marks: Marks, printed: Picture, solved: Picture, board: Board
) -> tuple[list[tuple[str, str]], list[str]]:
    """And the sentence that says what to write for marks that Penpa+ cannot check."""
    added = {
        cell: shape
        for cell, shape in _additions(printed, solved).items()
        if marks.cells.get(cell, ".") not in (".", ON_LINE)
    }
    shaded = {cell for cell, paint in solved.fills.items() if paint == "shade"}
    if not all(_known(added[cell]) for cell in marks.holding("#") & added.keys()):
        shaded |= marks.holding("#")  # all alike, though some may be printed or drawn as circles
    entries = [("surface", str(board.point(at))) for at in shaded if at not in printed.fills]
    added = {cell: shape for cell, shape in added.items() if cell not in shaded}

    if all(map(_known, added.values())):
        return entries + [_entry(cell, shape, board) for cell, shape in added.items()], []
    codes, key = _codes(puzzle)
    numbers = [("number", f"{board.point(at)},{codes[marks.cells[at]]}") for at in added]
    return entries + numbers, key


def _additions(printed: Picture, solved: Picture) -> dict[Cell, Shape | None]:
    """The last shape that the answer puts in each cell, or None for a mere fill."""
    painted = solved.fills.items() - printed.fills.items()
    added: dict[Cell, Shape | None] = {cell: None for cell, paint in painted if paint != "lit"}
    old = set(map(repr, printed.shapes))
    for shape in solved.shapes:
        if isinstance(shape, Text | Symbol | Arrow | Stroke) and repr(shape) not in old:
            points = shape.points if isinstance(shape, Stroke) else [shape.cell]
            row, col = (round((min(part) + max(part)) / 2) for part in zip(*points, strict=True))
            added[row, col] = shape
    return added


def _known(shape: Shape | None) -> bool:
    """Whether Penpa+ checks such a symbol, or such a stroke from corner to corner."""
    if isinstance(shape, Stroke):
        return len(set(shape.points)) == 2 + shape.filled and all(map(is_corner, shape.points))
    return isinstance(shape, Symbol) and (shape.name in _GLYPHS or shape.name in _DIAGONALS)


def _entry(cell: Cell, shape: Any, board: Board) -> tuple[str, str]:
    if isinstance(shape, Symbol) and (lean := _DIAGONALS.get(shape.name)):
        shape = Stroke(((cell[0] - 0.5, cell[1] - lean), (cell[0] + 0.5, cell[1] + lean)))
    if isinstance(shape, Symbol):
        kind, code = _GLYPHS[shape.name]
        return kind, f"{board.point(cell)},{code}"
    if not shape.filled:
        return "loopedge", f"{board.stretch(*next(pairwise(shape.points)))},1"
    down, right = (round(2 * sum(at[i] - cell[i] for at in set(shape.points))) for i in (0, 1))
    return "tri", f"{board.point(cell)},{_TRIANGLES[down, right]}"


def _codes(puzzle: Puzzle) -> tuple[Mapping[str, str], list[str]]:
    """What is written for each token: itself if Penpa+ can check that, and else a number."""
    every = dict.fromkeys(chain(*map(puzzle.answer_tokens, puzzle.grid.cells)))
    tokens = [token for token in every if token not in (".", "#")]
    plain = [it for it in tokens if it.isdecimal() or (len(it) == 1 and "a" <= it.lower() <= "z")]
    is_named = any(token in puzzle.words and not token.isdecimal() for token in tokens)
    if plain == tokens and len({token.upper() for token in tokens}) == len(tokens):
        codes = {token: token.upper() for token in tokens}
        if not is_named:
            return codes, []
    else:
        first = 1 + max((int(token) for token in tokens if token.isdecimal()), default=0)
        others = [token for token in tokens if not token.isdecimal()]
        codes = {it: it for it in tokens} | {it: str(n) for n, it in enumerate(others, first)}
    key = [f"{codes[it]} for {puzzle.words.get(it, it)}" for it in tokens if not it.isdecimal()]
    return codes, [f"Write {listed(key)}."]
