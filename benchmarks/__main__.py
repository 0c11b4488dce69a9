"""The command line of `make bench`."""

import compileall
from collections.abc import Sequence

import click

from ..batch.machine import this_machine
from ..model.errors import PuzzleError
from . import CHECKOUT, comparisons, history, rivalry, scaling, stated
from .chores import GROUPS, ON_SETS
from .corpus import read_sets
from .made import made_collections
from .trial import Trial

SECTIONS = {
    "peer": rivalry.side_by_side,
    "stated": stated.against_stated,
    "cold": rivalry.cold_start,
    "maze": comparisons.light_maze,
    "verdicts": comparisons.verdicts,
    "backends": comparisons.backends,
    "drafts": comparisons.drafts,
    "scaling": scaling.encoding,
    "batch": scaling.batches,
    "waits": history.waits,
    "sets": history.sets,
}
BESIDE_A_COMMIT = ("waits", "sets")
SECONDS = click.FloatRange(min=0, min_open=True, max=1e6)


def _compile_package() -> None:
    """pip compiles what it installs, the peer included, but not an editable checkout."""
    compileall.compile_dir(CHECKOUT, maxlevels=0, quiet=2)
    for marker in CHECKOUT.glob("*/__init__.py"):
        compileall.compile_dir(marker.parent, quiet=2)


@click.command()
@click.argument("sources", nargs=-1, metavar="[PATH]...")
@click.option(
    "-s",
    "--section",
    "sections",
    type=click.Choice(list(SECTIONS)),
    multiple=True,
    help="Run only this section. May be repeated.",
)
@click.option("--against", metavar="COMMIT", help="Run this commit too, in waits and sets.")
@click.option(
    "-g",
    "--group",
    "groups",
    type=click.Choice(list(GROUPS)),
    multiple=True,
    help="Of the waits, run only this group. May be repeated.",
)
@click.option("--only", multiple=True, metavar="SET", help="Use only this set. May be repeated.")
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Puzzles from each set.")
@click.option("--seed", default=1, show_default=True, help="For samples, drafts and made puzzles.")
@click.option("--timeout", type=SECONDS, default=30, show_default=True, help="Seconds a puzzle.")
@click.option("--budget", type=SECONDS, help="Seconds after which a row starts no more puzzles.")
def main(
    sources: Sequence[str],
    sections: Sequence[str],
    against: str | None,
    groups: Sequence[str],
    only: Sequence[str],
    sample: int | None,
    seed: int,
    timeout: float,
    budget: float | None,
) -> None:
    """Measure puzzlesat on collections, or on a seeded set of its own, and print Markdown.

    \b
    Example:
      make bench PUZZLES=my.jsonl ARGS="--section peer --sample 20 --timeout 10"
    """
    _compile_package()
    if not sections:
        sections = ["waits"] if groups else BESIDE_A_COMMIT if against else list(SECTIONS)
    try:
        needs_sets = set(sections) != {"waits"} or set(groups or GROUPS) & ON_SETS
        sets = read_sets(sources or made_collections(seed), only, seed) if needs_sets else {}
        trial = Trial(sets, seed, sample, timeout, budget, against, groups)
        for name, value in this_machine().items():
            print(f"- {name}: {value}")
        print(f"- seed {seed}, at most {timeout:g} s a puzzle")
        for name in sections:
            SECTIONS[name](trial)
    except PuzzleError as error:
        raise click.ClickException(str(error)) from None
    if trial.failures:
        raise click.ClickException(f"{trial.failures} of puzzlesat's results failed")


if __name__ == "__main__":
    main()
