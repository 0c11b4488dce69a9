"""How long `generate` takes at each size: python -m puzzlesat.benchmarks.generating"""

import statistics
import time
from typing import Any, NamedTuple

import click

from ..encoders.registry import find_genre
from ..setting.generate import generate


class Request(NamedTuple):
    genre: str
    side: int
    puzzles: int
    settings: dict[str, Any] | None = None


REQUESTS = (
    Request("totally-rooked", 10, 10, {"pieces": "queen, knight, rook=?"}),
    Request("akari", 14, 10),
    Request("ariadnes-lament", 10, 10),
    Request("yajilin", 10, 10),
    *(Request("targets", side, 20) for side in range(5, 12)),
    Request("star-battle", 10, 10, {"stars": 2}),
    Request("light-maze", 8, 3),
    Request("light-maze", 13, 1),
)


@click.command()
@click.argument("genres", nargs=-1)
@click.option("--seed", type=int, default=1, metavar="N")
def main(genres: tuple[str, ...], seed: int) -> None:
    """Print a Markdown table of CPU seconds a puzzle, for all genres or those named."""
    wanted = {find_genre(name).genre for name in genres}
    click.echo("| genre | size | puzzles | mean seconds | slowest | mean clues |")
    click.echo("|---|---|--:|--:|--:|--:|")
    for genre, side, count, settings in REQUESTS:
        if wanted and genre not in wanted:
            continue
        seconds, clues = [], []
        lap = time.process_time()
        for made in generate(find_genre(genre), (side, side), seed, count, settings=settings):
            seconds.append(time.process_time() - lap)
            clues.append(len(made.puzzle.clues()))
            lap = time.process_time()
        click.echo(
            f"| {genre} | {side}x{side} | {count} | {statistics.mean(seconds):.3f} "
            f"| {max(seconds):.3f} | {round(statistics.mean(clues)) or ''} |"
        )


if __name__ == "__main__":
    main()
