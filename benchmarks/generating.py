"""How long `generate` takes: python -m puzzlesat.benchmarks.generating"""

import statistics
import time

import click

from ..encoders.registry import all_genres, find_genre
from ..hints.rating import rate
from ..hints.telling import DEEP_SEARCH
from ..setting.generate import generate


@click.command()
@click.argument("names", nargs=-1, metavar="[GENRE]...")
@click.option("--side", type=int, metavar="N", help="In place of each genre's usual size.")
@click.option("--count", type=click.IntRange(min=1), default=10, metavar="N")
@click.option("--seed", type=int, default=1, metavar="N")
def main(names: tuple[str, ...], side: int | None, count: int, seed: int) -> None:
    """Print a Markdown table of CPU seconds a puzzle, for all genres or those named."""
    genres = [*map(find_genre, names)] or [genre for genre in all_genres() if genre.composer]
    click.echo("| genre | size | puzzles | median seconds | slowest | mean rating | deep search |")
    click.echo("|---|---|--:|--:|--:|--:|--:|")
    for genre in genres:
        seconds, ratings = [], []
        lap = time.process_time()
        for made in generate(genre, (side, side) if side else None, seed, count):
            seconds.append(time.process_time() - lap)
            ratings.append(rate(made.puzzle))
            lap = time.process_time()
        grid = made.puzzle.grid
        click.echo(
            f"| {genre.genre} | {grid.height}x{grid.width} | {count} "
            f"| {statistics.median(seconds):.2f} | {max(seconds):.2f} "
            f"| {statistics.mean(it.rating for it in ratings):.1f} "
            f"| {sum(DEEP_SEARCH.name in it.techniques for it in ratings)} |"
        )


if __name__ == "__main__":
    main()
