"""Kakuro: a crossword of digits, whose clues are sums."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial
from random import Random
from typing import Any

from ...model.places import Place
from .. import links
from ..kit import (
    Cell,
    Companion,
    Link,
    Marks,
    PuzzleError,
    Rule,
    Violation,
    all_different,
    cage,
    cage_options,
    digits,
    quoted,
    repeats,
)
from ..parts import Board, ClueLaw, Digits, Encoding, Genre
from .kakuro_blocks import BLOCK, WAYS, WHITE, Blocks, Run, place_of_sum, runs_of

DIGITS = range(1, 10)
# Guessing comes before search where so many cells, and such a share of all, have 7 digits left.
LOOSE_CELLS, LOOSE_SHARE = 120, 0.25
SUMMED = 0.9  # the share of runs with a sum; the others absorb faults, so search is quick


def _is_loose(options: Mapping[Cell, Collection[int]]) -> bool:
    loose = len([size for size in map(len, options.values()) if size >= 7])
    return loose >= max(LOOSE_CELLS, LOOSE_SHARE * len(options)) and all(options.values())


class RunsOfDigits(Digits):
    says = {"repeat": "White cells hold digits from 1 to 9, and no run of them repeats a digit."}
    words, task = {".": "a block"}, "Write a digit in each white cell."

    def encode(self, encoding: Any) -> None:
        puzzle, model = encoding.puzzle, encoding.model
        cages = [(run.cells, total) for run, total in puzzle.sums]
        options = cage_options(model, puzzle.whites, DIGITS, cages)
        digit = digits(model, puzzle.grid, options)
        if model.plain and len(cages) >= SUMMED * len(puzzle.runs) and _is_loose(options):
            from .kakuro_guess import guesses

            model.guesses = partial(guesses, puzzle.runs, options, model.deadline)
        encoding.digits = {**dict.fromkeys(puzzle.blocked, {}), **digit}  # noqa: RUF024
        # The sum of a run that is already full checks it for repeats too.
        full = {cell for cell, values in options.items() if len(values) == 1}
        runs = [run for run in puzzle.runs if run.total is None or not full.issuperset(run.cells)]
        all_different(model, "repeat", digit, {run.name: run.cells for run in runs})

    def faults(self, board: Any) -> Iterator[Violation]:
        for run in board.puzzle.runs:
            if len(set(map(board.cells.get, run.cells))) < len(run.cells):
                yield from repeats("repeat", board.marks, {run.name: run.cells})

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """Low digits in some parts and high in others make the sums that give a way in."""
        cells = rng.sample(puzzle.grid.cells, len(puzzle.grid.cells))
        low = {(row, col): (row // 3 + col // 3) % 2 for row, col in cells}
        ranks = [
            (cell, rng.choice(first)) for first in ((1, 1, 2, 3), (1, 2, 3, 4)) for cell in cells
        ]
        ranks += [(cell, rank) for rank in range(1, 7) for cell in cells]
        return [Marks({cell: str(rank if low[cell] else 10 - rank)}) for cell, rank in ranks]


class Sums(ClueLaw):
    says = {"sum": "A clue is the sum of the different digits in the run that follows it."}

    def scope(self, puzzle: Any, place: Place) -> list[Cell]:
        run: Run = puzzle.run_at[place]
        return run.cells

    def shows(self, board: Board, place: Place) -> str:
        return str(sum([int(board.cells[cell]) for cell in self.scope(board.puzzle, place)]))

    def demand(self, encoding: Encoding, rule: Rule, place: Place, token: str) -> None:
        cage(encoding.model, rule, encoding.digits, self.scope(encoding.puzzle, place), int(token))


class Kakuro(Genre):
    """`16/7` is a block with 16 down and 7 across; either may be left out.

    `grid` includes the top row and left column, which hold no white cells. Answers leave them out,
    so r1c1 in answers, conflicts and hints is the second cell of the file's second row.
    """

    genre, display_name, inventor = "kakuro", "Kakuro", "Jacob E. Funk"
    aliases = ("cross sums",)
    gives = (Blocks(),)
    finds = RunsOfDigits(DIGITS)
    sheet = (Sums(),)
    max_side, usual_side, usual_symmetry = 200, 9, "180"
    link = Link(("kakuro",), (links.KakuroSums(),), answer=(links.Digits(),))
    spellings = Companion(".dialects", "KakuroDialect")

    @classmethod
    def token(cls, text: str) -> str:
        if text in (WHITE, BLOCK):
            return text
        sums = re.fullmatch(r"(?:([0-9]{1,3})|\?)?[/\\](?:([0-9]{1,3})|\?)?", text)
        if not sums:
            raise PuzzleError(
                f"{quoted(text)} is no cell of {cls.genre}: "
                "write ., # or the sums down/across, like 16/7, 16/ or /7"
            )
        token = "/".join(str(int(total)) if total else "" for total in sums.groups())
        return BLOCK if token == "/" else token

    @cached_property
    def whites(self) -> set[Cell]:
        return set(self.grid.cells) - self.blocked

    @cached_property
    def runs(self) -> list[Run]:
        return list(runs_of(self))

    @cached_property
    def run_at(self) -> dict[Place, Run]:
        return {place_of_sum(run.block, run.way): run for run in self.runs}

    @cached_property
    def sums(self) -> list[tuple[Run, int]]:
        return [(run, run.total) for run in self.runs if run.total is not None]

    def impossibility(self) -> str | None:
        for run in self.runs:
            if len(run.cells) > len(DIGITS):
                return f"There are 9 digits, but {run.name} has {len(run.cells)} cells."
        if len(self.sums) == len(self.runs):
            down, across = (sum(n for run, n in self.sums if run.way == way) for way in WAYS)
            if down != across:
                return f"The sums down add up to {down}, but the sums across to {across}."
        return None
