"""The work that a setter may have to wait for, in groups: drafts, edits, mistakes, large grids."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from .. import load
from ..formats.native import write_toml
from ..model.answer import Answer
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from . import CHECKOUT, PLAN
from .loose import loose_kakuro
from .trial import Trial
from .versions import Version

SETUP_SECONDS = 600
SLIPS = (-3, -1, 1, 2, 3, 5)


class Chore(NamedTuple):
    name: str
    puzzle: Puzzle
    command: str = "check"
    kept: Answer | None = None


def _planned(key: str) -> list[Path]:
    return [CHECKOUT / name for name in PLAN["waits"][key]]


def cut_down(puzzle: Puzzle, outer: int, inner: int, rng: Random) -> Puzzle:
    """With just so many of its clues in the margin, and so many of those in the grid."""
    clues = puzzle.clues()
    inside = [clue for clue in clues if all(cell in puzzle.grid for cell in clue.cells)]
    outside = [clue for clue in clues if clue not in inside]
    kept = rng.sample(outside, outer) + rng.sample(inside, inner)
    return puzzle.without(clue.key for clue in clues if clue not in kept)


def mistyped(puzzle: Puzzle, rng: Random) -> Puzzle:
    """With the number of one clue a little off."""
    text, before = write_toml(puzzle), set(puzzle.clues())
    numbers = list(re.finditer(r"\d+", text))
    for number, slip in rng.sample(list(product(numbers, SLIPS)), len(numbers) * len(SLIPS)):
        with suppress(PuzzleError):
            typed = load(f"{text[: number.start()]}{int(number[0]) + slip}{text[number.end() :]}")
            if len(set(typed.clues()) ^ before) == 2:
                return typed
    raise PuzzleError("the puzzle has no number to mistype")


def _drafts(path: Path, seed: int) -> Iterator[Chore]:
    whole, plan = load(path), PLAN["waits"]
    for outer, inner in product(plan["margin_clues"], plan["grid_clues"]):
        draft = cut_down(whole, outer, inner, Random(f"{seed}/{outer}/{inner}"))
        yield Chore(f"{path.stem} cut to {outer} + {inner}", draft)


def unaided(trial: Trial) -> Iterator[Chore]:
    for path in _planned("drafted"):
        yield from _drafts(path, trial.seed)


def kept(trial: Trial) -> Iterator[Chore]:
    for path in _planned("drafted"):
        # Not solved here, since on Linux a child's peak memory starts from its parent's.
        (solved,) = Version.current().run(["solve", path], SETUP_SECONDS).records
        answer = Answer.from_json(solved["solutions"][0])
        yield from (chore._replace(kept=answer) for chore in _drafts(path, trial.seed))


def edited(trial: Trial) -> Iterator[Chore]:
    """As after a save under `--watch`: the last answer breaks the clue that was changed."""
    for chore in kept(trial):
        yield chore._replace(puzzle=mistyped(chore.puzzle, Random(f"{trial.seed}/{chore.name}")))


def mistakes(trial: Trial) -> Iterator[Chore]:
    for number, path in product(range(PLAN["waits"]["slips"]), _planned("mistyped")):
        slipped = mistyped(load(path), Random(f"{trial.seed}/{number}"))
        yield Chore(f"{path.stem}, slip {number + 1}", slipped)


def sparse(trial: Trial) -> Iterator[Chore]:
    return (Chore(path.stem, load(path)) for path in _planned("sparse"))


def loose(trial: Trial) -> Iterator[Chore]:
    for side, length in product(PLAN["waits"]["loose_sides"], PLAN["waits"]["loose_runs"]):
        draft = loose_kakuro(side, length, Random(trial.seed))
        yield Chore(f"Kakuro {side}x{side}, runs of {length}", draft)


def largest(trial: Trial) -> Iterator[Chore]:
    for cases in trial.sets.values():
        case = max(cases, key=lambda case: (len(case.puzzle.grid.cells), case.name))
        yield Chore(case.name, case.puzzle)


def hints(trial: Trial) -> Iterator[Chore]:
    return (chore._replace(command="hint") for chore in largest(trial))


GROUPS: dict[str, Callable[[Trial], Iterator[Chore]]] = {
    group.__name__: group
    for group in (unaided, kept, edited, mistakes, sparse, loose, largest, hints)
}
ON_SETS = {"largest", "hints"}  # the others need no collection
