"""The figures of docs/hints.md.

python benchmarks/hint_figures.py shares           the nine algorithms' shares of the library
python benchmarks/hint_figures.py tatham           ratings against Light Up's (needs sgt-puzzles)
python benchmarks/hint_figures.py speed PUZZLE...  CPU seconds for hints and explanations
"""

import shutil
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from itertools import product

import click

import puzzlesat
from puzzlesat.companions.steps import marks_of
from puzzlesat.formats.sources import entries
from puzzlesat.hints import library
from puzzlesat.hints.path import explain, hint
from puzzlesat.hints.rating import LABELS, rate
from puzzlesat.model.answer import Marks

TATHAM_GRADES = ("easy", "tricky", "hard")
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


def ranks(values: Sequence[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


@main.command()
@click.option("--count", default=50, help="Puzzles of each grade.")
@click.option("--seed", default=1)
def tatham(count: int, seed: int) -> None:
    program = shutil.which("sgt-lightup") or "/usr/games/sgt-lightup"
    ratings: list[list[float]] = []
    for grade, name in enumerate(TATHAM_GRADES):
        command = [program, "--generate", str(count), f"10x10b20s2d{grade}#{seed}"]
        games = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
        rated = [rate(puzzlesat.load(game, genre="akari")) for game in games]
        ratings.append([one.rating for one in rated])
        labels = Counter(one.label for one in rated)
        print(
            f"{name:6}  median {statistics.median(ratings[-1]):.2f}, "
            f"from {min(ratings[-1]):.2f} to {max(ratings[-1]):.2f}:",
            ", ".join(f"{labels[label]} {label}" for label in LABELS),
        )
    grades = [grade for grade, some in enumerate(ratings) for _ in some]
    ours = [rating for some in ratings for rating in some]
    print(f"Spearman's rank correlation: {statistics.correlation(ranks(grades), ranks(ours)):.3f}")
    for grade in 0, 1:
        share = statistics.mean(a < b for a, b in product(*ratings[grade : grade + 2]))
        print(f"{TATHAM_GRADES[grade]} below {TATHAM_GRADES[grade + 1]}: {share:.1%} of pairs")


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
