"""Lohkous: a region round each clue, which lists the lengths of its rows and columns."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from random import Random

from ...model.rows import in_rows
from .. import links
from ..kit import COMPASS, FALSE, ORTHOGONAL, TRUE, Cell, Link, Rule, moved
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, NumberList
from ..parts.layers import Entries
from ..parts.pieces import Laid, Piece, Piecemeal
from .seeded import Seeded, members
from .stretches import stretch

DULL = {"1": 0.015, "12": 0.1}  # how often a new puzzle takes these clues


class Lengths(NumberList):
    def __init__(self) -> None:
        super().__init__(leaves=None)
        self.pattern = r"(?!.*([1-9]).*\1)[1-9?]{1,9}"
        self.help = "different digits from 1 to 9 and ? run together, such as 13 or 2??,"


def _lengths(region: list[Cell]) -> str:
    """Those of the region's unbroken rows and columns, as characters."""
    inside, found = set(region), set()
    for step, back in ((0, 1), (0, -1)), ((1, 0), (-1, 0)):
        for cell in region:
            if moved(cell, back) not in inside:
                length = 1
                while (cell := moved(cell, step)) in inside:
                    length += 1
                found.add(length)
    return "".join(str(length) if length < 10 else "?" for length in sorted(found))


def _begun(encoding: Encoding, cell: Cell) -> dict[int, int]:
    """For each length: whether a row or a column of just that length begins at a cell."""
    model, found = encoding.model, dict[int, list[int]]()
    for way, back in "EW", "SN":
        begins = encoding.border(cell, moved(cell, COMPASS[back]))
        reaches = [TRUE, *stretch(encoding, cell, COMPASS[way]), FALSE]
        for length, (so_far, further) in enumerate(pairwise(reaches), 1):
            found.setdefault(length, []).append(model.all_of([begins, so_far, -further]))
    return {length: model.any_of(ways) for length, ways in found.items()}


class Listed(ClueLaw):
    says = {
        "lengths": "A clue lists all the lengths of its region's unbroken rows and columns, each "
        "once. A ? stands for one further length."
    }

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token != "."

    def shows(self, board: Board, seed: Cell) -> str:
        return _lengths(board.region(seed))

    def met(self, board: Board, seed: Cell, token: str) -> bool:
        shown = self.shows(board, seed)
        return len(shown) == len(token) and set(token) <= {*shown, "?"}

    def demand(self, encoding: Encoding, rule: Rule, seed: Cell, token: str) -> None:
        model, cells = encoding.model, encoding.grid.cells
        begun = encoding.once("begun", lambda: {cell: _begun(encoding, cell) for cell in cells})
        listed, others = {int(it) for it in token if it != "?"}, []
        for length in sorted(listed | begun[0, 0].keys()):
            places = [
                (member, begun[cell][length])
                for cell, member in members(encoding)[seed].items()
                if length in begun[cell]
            ]
            if length in listed:
                rule.clause(*map(model.all_of, places))
            elif "?" in token:
                others.append(model.any_of(map(model.all_of, places)))
            else:
                rule.clauses += [(-member, -begins) for member, begins in places]
        rule.exactly(token.count("?"), others)
        if "?" not in token:  # these follow, but are seen far sooner
            for (cell, member), step in product(members(encoding)[seed].items(), ORTHOGONAL):
                reaches = [TRUE, *stretch(encoding, cell, step), *[FALSE] * 9]
                begins = encoding.border(cell, moved(cell, (-step[0], -step[1])))
                rule.clause(-member, -reaches[max(listed)])
                rule.clause(-member, -begins, reaches[min(listed) - 1])

    def edits(self, board: Board, cell: Cell) -> Iterator[Entries]:
        """The clue moves within its region."""
        given = board.puzzle.given["grid"]
        for seed in (given.keys() - {cell}).intersection(board.region(cell)):
            yield {seed: ".", cell: given[seed]}

    def fault(self, board: Board, seed: Cell) -> str:
        return f"is in a region with the lengths {', '.join(self.shows(board, seed))}"


class Lists(links.Codec):
    """In an address a letter counts cells, and digits are the clue in the first of them."""

    def read(self, board: links.Board, body: links.Body) -> None:
        count, tokens = board.height * board.width, list[str]()
        while len(tokens) < count and body.rest:
            clue, run = body.match("(?=[0-9a-z])([0-9]*)([a-z]?)", "a clue").groups()
            tokens += [clue.replace("0", "?") or ".", *"." * (int(run or "a", 36) - 10)]
        body.cut_off |= len(tokens) < count
        board.data["grid"] = in_rows((tokens + ["."] * count)[:count], board.width)

    def write(self, board: links.Board) -> str:
        tokens = (token for row in board.data["grid"] for token in row)
        text = "".join(token.strip(".").replace("?", "0") + "." for token in tokens)
        text = re.sub(r"(?<=[0-9])\.$", "", text)
        return re.sub(r"\.{1,26}", lambda run: chr(ord("a") + len(run[0]) - 1), text)


class Lohkous(Piecemeal):
    genre, display_name, inventor = "lohkous", "Lohkous", "Arvi Teikari"
    gives = (Cells(Lengths()),)
    finds = Seeded(one="Every region holds exactly one clue.")
    sheet = (Listed(),)
    usual_side = 6
    max_side = 40
    link = Link(("lohkous",), (Lists(),), file=(links.Cells(links.TAPA), links.Borders()))

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        """Overlapping boxes. A region with short lengths, or many, could be too much else."""
        cells = {start}
        for _ in range(rng.randint(2, 5)):
            row, col = rng.choice(sorted(cells))
            rows, columns = (_span(at, rng) for at in (row, col))
            if free.issuperset(box := list(product(rows, columns))):
                cells.update(box)
        clue = _lengths(listed := sorted(cells))
        is_telling = len(clue) + ("1" in clue) < 4 and rng.random() < DULL.get(clue, 1)
        return Piece(listed, {rng.choice(listed): clue}) if is_telling else None


def _span(place: int, rng: Random) -> range:
    """A short run of rows or columns that holds one."""
    length = rng.choice((1, 2, 2, 2, 3, 3, 4))
    first = place - rng.choice((0, length - 1))
    return range(first, first + length)
