"""Tents: pitch a tent beside every tree."""

from collections.abc import Iterator
from random import Random

from .. import links
from ..kit import Cell, Companion, Violation, areas, cell_name, counted
from ..links.codes import DIGITS, Trailing
from ..parts import (
    Board,
    Cells,
    Count,
    Encoding,
    Genre,
    Law,
    Margins,
    Mark,
    NoTouch,
    Number,
    Objects,
)

TREE, TENT = "t", "A"
TOTALS = links.Outside("top", "left")
TREES = Trailing("[0-9a-h]", "1", 17, (1, 1), links.Spelling(pattern="1"))
TREES.gaps = DIGITS[18:]


class Pitched(Law):
    says = {"pair": "Trees and tents pair off, each tent sharing a side with its own tree."}
    fitted = True

    def encode(self, encoding: Encoding) -> None:
        tent, ties = encoding.holding(TENT), dict[Cell, list[int]]()
        for tree in sorted(encoding.puzzle.blocked):
            tied = encoding.model.new_for(it for it in encoding.grid.neighbours(tree) if it in tent)
            rule = encoding.rule("pair", (tree, *tied))
            rule.exactly(1, tied.values())
            for cell, literal in tied.items():
                rule.clause(-literal, tent[cell])
                ties.setdefault(cell, []).append(literal)
        for cell, held in tent.items():
            rule, tied_to = encoding.rule("pair", (cell,)), ties.get(cell, [])
            rule.clause(-held, *tied_to)
            if len(tied_to) > 1:
                rule.at_most(1, tied_to)

    def faults(self, board: Board) -> Iterator[Violation]:
        """While no tents touch, a tree has two at most, and a camp with equal numbers pairs off."""
        trees = board.puzzle.blocked
        for camp in areas(trees | board.holding(TENT), lambda it: len(trees.intersection(it)) == 1):
            if 2 * (count := len(trees.intersection(camp))) != len(camp):
                has = f"{counted(count, 'tree')} and {counted(len(camp) - count, 'tent')}"
                yield Violation("pair", camp, f"the camp at {cell_name(camp[0])} has {has}")

    def fit(self, board: Board, rng: Random) -> Genre | None:
        old, trees = board.puzzle.blocked, set[Cell]()
        for tent in sorted(board.holding(TENT)):
            free = [it for it in board.grid.neighbours(tent) if it not in trees]
            if not free:
                return None
            trees.add(rng.choice([it for it in free if it in old] or free))
        return board.puzzle.rewritten(dict.fromkeys(old, ".") | dict.fromkeys(trees, TREE))


class Tents(Genre):
    genre, display_name = "tents", "Tents"
    gives = (
        Cells(Mark(TREE, "tree", blocks=True, glyph="tree", density=0.02)),
        Margins(Number(), sides=("top", "left")),
    )
    finds = Objects({TENT: ("a tent", "tent")}, density=0.75)
    sheet = (
        Pitched(),
        NoTouch(TENT),
        Count(TENT, on="margins", number="A number counts the tents in its row or column."),
    )
    tatham = Companion("..tatham", "TENTS")
    link = links.Link(
        ("tents",),
        (TOTALS, links.Cells(TREES, {"1": TREE})),
        file=(
            links.Framed(
                TOTALS, links.Together(links.Cells(TREES, {"1": TREE}), links.Entries({"A": TENT}))
            ),
        ),
    )
