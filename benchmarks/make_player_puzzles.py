"""Write the puzzles that the player offers beside the Targets library.

Run: python -m benchmarks.make_player_puzzles [GENRE...]
"""

import json
import sys
from pathlib import Path

from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.files import write_atomically
from puzzlesat.formats.native import write_toml
from puzzlesat.hints.rating import rate
from puzzlesat.setting.generate import generate

FOLDER = Path(__file__).parent.parent / "player" / "puzzles"
DIFFICULTIES = ("easy", "medium", "hard")  # one of each in each size, or the nearest found
PATIENCE = 20  # seconds spent aiming for a difficulty
SIZES = {
    "totally-rooked": (5, 6, 8),
    "akari": (6, 8, 10),
    "ariadnes-lament": (5, 6, 8),
    "yajilin": (6, 7, 9),
    "star-battle": (6, 8, 10),
    "light-maze": (6, 7),
}
SETTINGS = {("star-battle", 10): {"stars": 2}}


def write(name: str) -> None:
    records = [
        {
            "size": side,
            "rating": rate(made.puzzle).rating,
            "puzzle": write_toml(made.puzzle.edited(title=None, notes=None, source=None)),
        }
        for side in SIZES[name]
        for seed, label in enumerate(DIFFICULTIES, 1)
        for made in generate(
            find_genre(name),
            (side, side),
            seed,
            settings=SETTINGS.get((name, side)),
            difficulty=label,
            timeout=PATIENCE,
        )
    ]
    records.sort(key=lambda record: (record["size"], record["rating"]))
    write_atomically(FOLDER / f"{name}.jsonl", "".join(json.dumps(r) + "\n" for r in records))


if __name__ == "__main__":
    for genre in sys.argv[1:] or SIZES:
        write(genre)
