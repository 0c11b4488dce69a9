"""Remake the puzzles that the player offers, each at the size and settings that it has now.

Run: python -m puzzlesat.benchmarks.make_player_puzzles [GENRE...]
"""

import json
import sys
from itertools import cycle
from pathlib import Path
from typing import Any

from ..encoders.registry import find_genre
from ..formats.files import write_atomically
from ..formats.native import write_toml
from ..hints.rating import rate
from ..setting.generate import generate

FOLDER = Path(__file__).parent.parent / "player" / "puzzles"
DIFFICULTIES = ("easy", "medium", "hard")  # one of each in each size, or the nearest found


def remade(name: str, old: dict[str, Any], seed: int, label: str) -> dict[str, Any]:
    size = old["size"], old["size"]
    (made,) = generate(find_genre(name), size, seed, settings=old.get("settings"), difficulty=label)
    return old | {"rating": rate(made.puzzle).rating, "puzzle": write_toml(made.puzzle)}


def write(name: str) -> None:
    path = FOLDER / f"{name}.jsonl"
    rows = zip(path.read_text().splitlines(), cycle(DIFFICULTIES))
    records = [remade(name, json.loads(it), seed, label) for seed, (it, label) in enumerate(rows)]
    records.sort(key=lambda record: (record["size"], record["rating"]))
    write_atomically(path, "".join(json.dumps(record) + "\n" for record in records))


if __name__ == "__main__":
    for genre in sys.argv[1:] or sorted(path.stem for path in FOLDER.glob("*.jsonl")):
        write(genre)
