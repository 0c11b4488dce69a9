"""The default puzzles: generated where a genre can be, and otherwise its examples, turned about."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from .. import load, solve
from ..encoders.registry import all_genres, find_genre
from ..formats.files import write_atomically
from ..formats.native import write_toml
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..setting.generate import generate
from . import CHECKOUT, PLAN, WORKSPACE
from .corpus import MADE

SIDES = PLAN["generated"]
EACH_SIZE = 5


def made_collections(seed: int) -> list[str]:
    """Generating is slow, so it is done once for each seed. No answers are stored."""
    generated, examples = WORKSPACE / f"{MADE}seed-{seed}.jsonl", WORKSPACE / f"{MADE}turned.jsonl"
    WORKSPACE.mkdir(exist_ok=True)
    if not generated.exists():
        _write(generated, _generated(seed))
    _write(examples, (puzzle for genre in all_genres() for puzzle in _from_examples(genre)))
    return [str(generated), str(examples)]


def _write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    rows = (
        {"id": f"{path.stem}-{number}", "puzzle": write_toml(puzzle)}
        for number, puzzle in enumerate(dict.fromkeys(puzzles), 1)
    )
    write_atomically(path, "".join(json.dumps(row) + "\n" for row in rows))


def _generated(seed: int) -> Iterator[Puzzle]:
    for name, sides in SIDES.items():
        print(f"generating {name} puzzles", file=sys.stderr)
        for side in sides:
            for made in generate(find_genre(name), (side, side), seed, EACH_SIZE):
                yield made.puzzle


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
