"""The sections that measure growth: with the grid, with the batch, and with the workers."""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from ..batch.summary import duration
from ..formats.native import write_toml
from ..model.errors import PuzzleError
from ..model.grid import Grid
from ..model.puzzle import Puzzle
from . import PLAN
from .trial import Trial, ratio, row, table

SIDES = (20, 63)  # 400 cells, and ten times as many
BATCH_SIZE = 1500


def encoding(trial: Trial) -> None:
    usual, large = (f"{side}x{side}" for side in SIDES)
    table(
        "Encoding at ten times the cells",
        "CPU time to build the model and load the SAT solver, and the memory that this adds. "
        "The grids repeat a puzzle of the set.",
        ("set", usual, large, "growth", f"memory, {usual}", f"memory, {large}", "growth"),
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.toml")

        def probed(command: str, puzzle: Puzzle) -> dict[str, Any]:
            path.write_text(write_toml(puzzle), encoding="utf-8")
            return _probe(command, path)

        for name, cases in trial.sets.items():
            model = min((case.puzzle for case in cases), key=_distance_from_usual)
            try:
                grids = [resized(model, side) for side in SIDES]
            except PuzzleError:  # its grid is not all that there is to it, or cannot be so large
                continue
            small, big = (probed("encode", grid) for grid in grids)
            row(
                name,
                *(duration(each["seconds"]) for each in (small, big)),
                ratio(big["seconds"], small["seconds"]),
                *(f"{each['megabytes']:.1f} MB" for each in (small, big)),
                ratio(big["megabytes"], small["megabytes"]),
            )


def _distance_from_usual(puzzle: Puzzle) -> int:
    return abs(len(puzzle.grid.cells) - SIDES[0] ** 2)


def resized(puzzle: Puzzle, side: int) -> Puzzle:
    """A square grid with clues as dense as the puzzle's. It need not have a solution."""
    if "stars" in puzzle.keys:  # the grid names regions, one for each row
        return puzzle.edited(stars=2, grid=[[str(line)] * side for line in range(side)])
    height, width = puzzle.grid.height, puzzle.grid.width
    uses = Counter(puzzle.tokens.values())
    # What stands once and is no clue, such as the start of a path, must not be repeated.
    lone = [token for token, count in uses.items() if count == 1 and puzzle.blanked(token) == token]
    tile = {cell: "." if token in lone else token for cell, token in puzzle.tokens.items()}
    tokens = {(r, c): tile[r % height, c % width] for r, c in Grid(side, side).cells}
    tokens.update(zip(((0, 0), (side - 1, side - 1)), lone, strict=False))
    rows = [[tokens[cell] for cell in line] for line in Grid(side, side).rows]
    return puzzle.edited(grid=rows, walls=None)


def batches(trial: Trial) -> None:
    table(
        "Batches",
        f"`puzzlesat bench` on the sets {', '.join(PLAN['generated'])}, repeated to this size. "
        "Memory is the peak of the process that reads the input and gathers the results.",
        ("puzzles", "jobs", "wall time", "puzzles a second", "against one job", "memory"),
    )
    cases = [case for name in PLAN["generated"] for case in trial.sets.get(name, ())]
    if not cases:
        return
    rates = []
    with tempfile.TemporaryDirectory() as folder:
        source, out = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        for size, jobs in (BATCH_SIZE, 1), (BATCH_SIZE, 2), (10 * BATCH_SIZE, 2):
            with source.open("w") as file:
                for number in range(size):
                    text = cases[number % len(cases)].entry.text
                    print(json.dumps({"id": number, "puzzle": text}), file=file)
            flags = ("--jobs", jobs, "--timeout", trial.timeout, "--out", out, "--overwrite")
            started = time.perf_counter()
            found = _probe("bench", source, *flags)
            seconds = time.perf_counter() - started
            if found["status"]:
                trial.fail(f"bench exited with {found['status']}")
            rates.append(size / seconds)
            speed = f"{rates[-1]:.0f}", f"{rates[-1] / rates[0]:.2f}x"
            row(size, jobs, duration(seconds), *speed, f"{found['megabytes']:.0f} MB")


def _probe(*arguments: object) -> dict[str, Any]:
    command = [sys.executable, "-m", f"{__package__}.probe", *map(str, arguments)]
    found: dict[str, Any] = json.loads(subprocess.check_output(command).splitlines()[-1])
    return found
