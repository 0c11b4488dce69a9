"""The default puzzles: generated where a genre can be, and otherwise its examples, turned about."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from .. import load, solve
from ..encoders.registry import all_genres
from ..formats.files import write_atomically
from ..formats.native import write_toml
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..setting.generate import generate
from . import CHECKOUT, WORKSPACE
from .corpus import MADE

SIDES = {"akari": (7, 10, 14, 20), "yajilin": (7, 10, 12), "star-battle": (6, 8, 10)}
EACH_SIZE = 5


def made_collection(seed: int) -> Path:
    """Made once for each seed. It holds puzzles, and no answers."""
    path = WORKSPACE / f"seed-{seed}" / f"{MADE}.jsonl"
    if not path.exists():
        lines = []
        for genre in all_genres():
            print(f"making {genre.genre} puzzles", file=sys.stderr)
            puzzles = dict.fromkeys([*_generated(genre, seed), *_from_examples(genre)])
            for number, puzzle in enumerate(puzzles, 1):
                row = {"id": f"{genre.genre}-{number}", "puzzle": write_toml(puzzle)}
                lines.append(json.dumps(row) + "\n")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, "".join(lines))
    return path


def _generated(genre: type[Puzzle], seed: int) -> Iterator[Puzzle]:
    for side in SIDES.get(genre.genre, ()):
        yield from (made.puzzle for made in generate(genre, (side, side), seed, EACH_SIZE))


def _from_examples(genre: type[Puzzle]) -> Iterator[Puzzle]:
    for path in sorted((CHECKOUT / "examples" / genre.genre).glob("*.toml")):
        example = load(path)
        yield example
        if genre.genre not in SIDES and set(example.data) & set(genre.keys) <= {"grid", "regions"}:
            yield from turned(example)


def turned(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Its mirror images and rotations, but for those that clues with a direction spoil."""
    for transposed, down, across in product((False, True), (1, -1), (1, -1)):
        changes: dict[str, Any] = {}
        for key in {"grid", "regions"} & set(puzzle.data):
            rows = list(zip(*puzzle.data[key], strict=True)) if transposed else puzzle.data[key]
            changes[key] = [row[::across] for row in rows[::down]]
        with suppress(PuzzleError):
            if solve(image := puzzle.edited(**changes)).status == "unique":
                yield image
