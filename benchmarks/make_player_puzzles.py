"""Remake the puzzles that the player offers, each at the size and settings that it has now.

Run: python -m puzzlesat.benchmarks.make_player_puzzles [--rate] [GENRE...]
With --rate the puzzles stay, and only their ratings are brought up to date.
"""

import json
import sys
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from .. import load
from ..formats.files import write_atomically
from ..formats.native import write_toml
from ..hints.rating import rate
from ..hints.telling import DEEP_SEARCH
from ..model.deadline import OutOfTime
from ..setting.composing import composer_for
from ..setting.generate import generate

FOLDER = Path(__file__).parent.parent / "player" / "puzzles"
DIFFICULTIES = ("easy", "medium", "hard")  # one of each in each size, or the nearest found
PATIENCE = 10  # seconds spent aiming for a difficulty


def remade(record: dict[str, Any], seed: int, label: str) -> dict[str, Any]:
    old = load(record["puzzle"])
    settings = {key: old.data[key] for key in composer_for(old).setting_names() if key in old.data}
    request = partial(generate, type(old), (old.grid.height, old.grid.width), settings=settings)
    made = None
    with suppress(OutOfTime):
        made = next(request(seed, difficulty=label, timeout=PATIENCE))
    if not (made and made.rating) or DEEP_SEARCH.name in made.rating.techniques:
        made = next(request(seed))
    return record | {"rating": rate(made.puzzle).rating, "puzzle": write_toml(made.puzzle)}


def rerated(record: dict[str, Any]) -> dict[str, Any]:
    return record | {"rating": rate(load(record["puzzle"])).rating}


def write(name: str, only_rate: bool) -> None:
    path = FOLDER / f"{name}.jsonl"
    records = [json.loads(line) for line in path.read_text().splitlines()]
    if only_rate:  # the order stays, since a puzzle goes by its number
        records = [*map(rerated, records)]
    else:
        rows = enumerate(zip(records, cycle(DIFFICULTIES)))
        records = [remade(record, seed, label) for seed, (record, label) in rows]
        records.sort(key=lambda record: (record["size"], record["rating"]))
    write_atomically(path, "".join(json.dumps(record) + "\n" for record in records))


if __name__ == "__main__":
    genres = [name for name in sys.argv[1:] if name != "--rate"]
    for genre in genres or sorted(path.stem for path in FOLDER.glob("*.jsonl")):
        write(genre, only_rate="--rate" in sys.argv)
