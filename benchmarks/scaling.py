"""The sections that measure growth: with the grid, with the batch, and with the workers."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from ..batch.summary import duration
from ..encoders.registry import find_genre
from ..formats.native import write_toml
from ..model.grid import Cell, Grid
from ..model.puzzle import Puzzle
from .trial import Trial, ratio, row, table

SIDES = (20, 63)  # 400 cells, and ten times as many
TILED = (
    *("akari", "totally-rooked", "yajilin", "ariadnes-lament", "slitherlink", "masyu"),
    *("nurikabe", "tapa", "hashi", "shikaku", "fillomino"),
)
STRIPED = ("star-battle", "targets")
HUGE_AKARI_SIDE = 100
WALL_SHARE = 0.2
QUICK_SETS = ("akari", "yajilin", "star-battle")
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

        for name in filter(trial.sets.__contains__, (*TILED, *STRIPED)):
            model = min((case.puzzle for case in trial.sets[name]), key=_distance_from_usual)
            small, big = (probed("encode", resized(model, side)) for side in SIDES)
            row(
                name,
                *(duration(each["seconds"]) for each in (small, big)),
                ratio(big["seconds"], small["seconds"]),
                *(f"{each['megabytes']:.1f} MB" for each in (small, big)),
                ratio(big["megabytes"], small["megabytes"]),
            )
        huge = probed("solve", planted_akari(HUGE_AKARI_SIDE, Random(trial.seed)))
    if huge["status"]:
        trial.fail(f"the planted Akari: solve exited with {huge['status']}")
    size = f"{HUGE_AKARI_SIDE}x{HUGE_AKARI_SIDE}"
    print(f"\n`puzzlesat solve` on a {size} Akari peaks at {huge['megabytes']:.0f} MB.")


def _distance_from_usual(puzzle: Puzzle) -> int:
    return abs(len(puzzle.grid.cells) - SIDES[0] ** 2)


def resized(puzzle: Puzzle, side: int) -> Puzzle:
    """A square grid with clues as dense as the puzzle's. It need not have a solution."""
    if puzzle.genre in STRIPED:
        return puzzle.edited(stars=2, grid=[[str(line)] * side for line in range(side)])
    height, width = puzzle.grid.height, puzzle.grid.width
    tokens = {(r, c): puzzle.tokens[r % height, c % width] for r, c in Grid(side, side).cells}
    for end, corner in ("S", (0, 0)), ("F", (side - 1, side - 1)):  # a thread has one of each
        if end in puzzle.tokens.values():
            tokens = {cell: token.replace(end, ".") for cell, token in tokens.items()}
            tokens[corner] = end
    rows = [[tokens[cell] for cell in line] for line in Grid(side, side).rows]
    return puzzle.edited(grid=rows, walls=None)


def planted_akari(side: int, rng: Random) -> Puzzle:
    """Random walls, each numbered to fit lights placed wherever a cell was still dark."""
    grid = Grid(side, side)
    walls = {cell for cell in grid.cells if rng.random() < WALL_SHARE}
    dark = set(grid.cells) - walls

    def beams(light: Cell) -> Iterator[Cell]:
        for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
            r, c = light
            while 0 <= r < side and 0 <= c < side and (r, c) not in walls:
                yield r, c
                r, c = r + down, c + across

    lights = set()
    for cell in rng.sample(grid.cells, len(grid.cells)):
        if cell in dark:
            lights.add(cell)
            dark.difference_update(beams(cell))
    numeral = {wall: str(len(lights.intersection(grid.neighbours(wall)))) for wall in walls}
    rows = [[numeral.get(cell, ".") for cell in line] for line in grid.rows]
    return find_genre("akari")({"grid": rows})


def batches(trial: Trial) -> None:
    table(
        "Batches",
        f"`puzzlesat bench` on the sets {', '.join(QUICK_SETS)}, repeated to the size shown. "
        "Memory is the peak of the process that reads the input and gathers the results.",
        ("puzzles", "jobs", "wall time", "puzzles a second", "against one job", "memory"),
    )
    cases = [case for name in QUICK_SETS for case in trial.sets.get(name, ())]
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
