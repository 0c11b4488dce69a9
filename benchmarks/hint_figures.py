"""The figures of docs/hints.md.

python benchmarks/hint_figures.py shares           the nine algorithms' shares of the library
python benchmarks/hint_figures.py tatham [GAME...] ratings against Tatham's (needs sgt-puzzles)
python benchmarks/hint_figures.py speed PUZZLE...  CPU seconds for hints and explanations
"""

import shutil
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product

import click

import puzzlesat
from puzzlesat.companions.steps import marks_of
from puzzlesat.formats.sources import entries
from puzzlesat.hints import library
from puzzlesat.hints.path import explain, hint
from puzzlesat.hints.rating import LABELS, label_for, rate
from puzzlesat.model.answer import Marks

# Each game's genre, and its settings for each of its levels, easiest first.
TATHAM_GAMES = {
    "solo": ("sudoku", [f"3x3d{level}" for level in "tbiaeu"]),
    "loopy": ("slitherlink", [f"7x7t0d{level}" for level in "enth"]),
    "pearl": ("masyu", [f"8x8d{level}" for level in "et"]),
    "bridges": ("hashi", [f"10x10i30e10m2d{level}" for level in "012"]),
    "singles": ("hitori", [f"8x8d{level}" for level in "ek"]),
    "lightup": ("akari", [f"10x10b20s2d{level}" for level in "012"]),
}
HINTS_A_PUZZLE = 10


@click.group()
def main() -> None:
    pass


@main.command()
def shares() -> None:
    cells: Counter[int | None] = Counter()
    for entry in library.entries():
        for step in explain(entry.puzzle()).steps:
            cells[step.technique.algorithm] += len(step.cells)
    for algorithm in range(9):
        print(f"{algorithm}  {cells[algorithm] / cells.total():6.1%}")


@main.command()
@click.argument("games", nargs=-1, type=click.Choice(list(TATHAM_GAMES)))
@click.option("--count", default=15, help="Puzzles of each level.")
@click.option("--seed", default=4)
def tatham(games: Sequence[str], count: int, seed: int) -> None:
    """A pair of puzzles from different levels is in order only if the harder rates higher."""
    print("game     in order  easiest easy  median of each level")
    for game in games or TATHAM_GAMES:
        genre, levels = TATHAM_GAMES[game]
        program = shutil.which(f"sgt-{game}") or f"/usr/games/sgt-{game}"
        ratings = []
        for level in levels:
            command = [program, "--generate", str(count), f"{level}#{seed}"]
            made = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            ratings.append([rate(puzzlesat.load(one, genre=genre)).rating for one in made.split()])
        pairs = [pair for both in combinations(ratings, 2) for pair in product(*both)]
        ordered = statistics.mean(easier < harder for easier, harder in pairs)
        easy = statistics.mean(label_for(rating) == LABELS[0] for rating in ratings[0])
        medians = ", ".join(f"{statistics.median(some):.2f}" for some in ratings)
        print(f"{game:8} {ordered:8.0%}  {easy:12.0%}  {medians}", flush=True)


@main.command()
@click.argument("sources", nargs=-1, required=True)
def speed(sources: Sequence[str]) -> None:
    """Each hint starts afresh, from one of ten points along the path."""
    print("explain  steps  median hint  slowest hint  puzzle")
    for entry in entries(sources):
        puzzle = entry.load()
        started = time.process_time()
        steps = explain(puzzle).steps
        whole = time.process_time() - started
        spent = []
        for part in range(HINTS_A_PUZZLE):
            done = steps[: len(steps) * part // HINTS_A_PUZZLE]
            marks: Marks = marks_of(fact for step in done for fact in step.facts)
            started = time.process_time()
            hint(puzzle, marks)
            spent.append(time.process_time() - started)
        print(
            f"{whole:7.2f}  {sum(not step.is_routine for step in steps):5}  "
            f"{statistics.median(spent):11.3f}  {max(spent):12.3f}  {entry.id or entry.place}"
        )


if __name__ == "__main__":
    main()
