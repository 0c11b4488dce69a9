"""Make the built-in library. The output is the same on every run:

    python benchmarks/make_library.py > hints/library.txt

For each size it reads in order the puzzles of
`puzzlesat generate targets --size NxN --seed 1 --difficulty any`.
It keeps those that the nine algorithms solve and that are no turn or reflection of one already
kept, until each label has its share.
"""

from collections.abc import Iterator, Sequence

from puzzlesat.encoders.registry import find_genre
from puzzlesat.hints.library import GENRE
from puzzlesat.hints.path import explain
from puzzlesat.hints.rating import rate_steps
from puzzlesat.setting.generate import generate

SEED = 1
SIZES = range(5, 10)
SHARES = {"easy": 60, "medium": 80, "hard": 60}
MOST_CANDIDATES = 10_000

Rows = tuple[str, ...]


def lettered(rows: Sequence[Sequence[str]]) -> Rows:
    """Regions relabelled a, b, c, ... in reading order."""
    letters: dict[str, str] = {}
    return tuple(
        "".join(letters.setdefault(label, chr(ord("a") + len(letters))) for label in row)
        for row in rows
    )


def images(rows: Rows) -> Iterator[Rows]:
    for _ in range(4):
        rows = lettered(list(zip(*rows[::-1], strict=True)))
        yield rows
        yield lettered(rows[::-1])


def choose(size: int, shares: dict[str, int]) -> list[tuple[float, Rows]]:
    wanted, seen, chosen = dict(shares), set[Rows](), []
    for made in generate(find_genre(GENRE), (size, size), SEED, MOST_CANDIDATES, difficulty="any"):
        rows = lettered(made.puzzle.data["grid"])
        steps = explain(made.puzzle).steps
        rated = rate_steps(steps)
        by_the_nine = all(step.technique.algorithm is not None for step in steps)
        if by_the_nine and wanted.get(rated.label) and rows not in seen:
            seen.update(images(rows))
            chosen.append((rated.rating, rows))
            wanted[rated.label] -= 1
            if not any(wanted.values()):
                return sorted(chosen)
    raise SystemExit(f"size {size}: still short of {wanted}")


def main() -> None:
    print(f"# puzzlesat library, version 1: python benchmarks/make_library.py (seed {SEED})")
    print("# A line a puzzle, in the order of their numbers: its rating, then its rows.")
    for size in SIZES:
        for rating, rows in choose(size, SHARES):
            print(f"{rating:.2f}", *rows)


if __name__ == "__main__":
    main()
