"""bench."""

import sys
from collections.abc import Callable, Sequence

import click

from ..batch.job import Limits
from ..batch.judging import STATUSES
from ..batch.plan import Plan, configurations
from ..batch.summary import Summary
from ..formats.draft import Reading
from ..model.errors import unknown
from ..solvers.session import BACKENDS, CONNECTIVITY, ENGINES
from . import options
from .output import BAD_INPUT, INTERRUPTED, NO, SUCCESS, UNDECIDED, complain, leave

EXIT_STATUS = {"ok": SUCCESS, "failed": NO, "unreadable": BAD_INPUT, "undecided": UNDECIDED}
DEFAULTS = Limits()
MOST_JOBS = 1024


def _choices(
    flag: str, name: str, kind: str, known: Sequence[str]
) -> Callable[[options.Command], options.Command]:
    """An option that may be repeated, or list several choices with commas."""

    def split(ctx: click.Context, param: click.Parameter, values: Sequence[str]) -> list[str]:
        words = [word.strip() for value in values for word in value.split(",")]
        for word in words:
            if word not in known:
                raise click.BadParameter(str(unknown(kind, word, known)))
        return words

    text = f"The {kind}s to compare: {', '.join(known)}."
    return click.option(flag, name, multiple=True, callback=split, metavar="A,B", help=text)


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="PATH...")
@click.option("-o", "--out", metavar="FILE", help="Write each result here, as a line of JSON.")
@click.option("--resume", is_flag=True, help="Finish the run whose results are in --out.")
@click.option("--overwrite", is_flag=True, help="Replace output files that exist.")
@click.option("--csv", metavar="FILE", help="Write a row for each result.")
@click.option("--html", metavar="FILE", help="Write a report with plots.")
@click.option(
    "--expect", type=click.Choice(STATUSES), help="The status of puzzles that state none."
)
@options.json_option
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help="Worker processes.  [default: 1]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@options.timeout_option
@click.option(
    "--memory-limit",
    type=click.IntRange(min=1),
    default=DEFAULTS.megabytes,
    show_default=True,
    metavar="MB",
    help="Memory limit for each puzzle.",
)
@_choices("--backend", "backends", "back end", BACKENDS)
@_choices("--engine", "engines", "engine", ["auto", *ENGINES["sat"], *ENGINES["cpsat"]])
@_choices(
    "--connectivity",
    "forms",
    "connectivity form",
    ["auto", *CONNECTIVITY["sat"], *CONNECTIVITY["cpsat"]],
)
@click.option(
    "--repeat",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Run each configuration this often on each puzzle.",
)
@options.reading_options
def bench(
    sources: Sequence[str],
    out: str | None,
    resume: bool,
    overwrite: bool,
    csv: str | None,
    html: str | None,
    expect: str | None,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
    timeout: float | None,
    memory_limit: int,
    backends: Sequence[str],
    engines: Sequence[str],
    forms: Sequence[str],
    repeat: int,
    reading: Reading,
) -> None:
    """Solve whole folders and collections, and compare.

    Each puzzle gets 120 seconds unless --timeout says otherwise.

    \b
    Examples:
      puzzlesat bench examples/targets --expect unique --jobs 2 --out results.jsonl
      puzzlesat bench examples/yajilin --backend sat,cpsat --repeat 3 --html report.html
    """
    from ..batch.run import Outputs, run_batch
    from ..batch.terminal import Display, print_summary

    if out == "-":
        out, as_json = None, True
    if resume and (overwrite or not out):
        raise click.UsageError("--resume needs --out FILE, and cannot go with --overwrite")
    if jobs and scheduler:
        raise click.UsageError("--jobs cannot go with --scheduler: the cluster's threads set it")
    plan = Plan(
        sources,
        configurations(backends, engines, forms),
        repeat,
        Limits(DEFAULTS.seconds if timeout is None else timeout, memory_limit),
        reading,
        click.get_current_context().meta.get("genre_files", ()),
        expect,
    )
    outputs = Outputs(out, csv, html, resume, overwrite)
    summary = Summary()
    try:
        with Display(lambda: plan.size(skip=outputs.paths), as_json) as display:
            run_batch(plan, outputs, summary, display, jobs or 1, scheduler)
        status = EXIT_STATUS[summary.worst]
    except KeyboardInterrupt:
        complain("interrupted" + (": --resume will finish the run" if out else ""))
        status = INTERRUPTED
    print_summary(summary, sys.stderr if as_json else sys.stdout)
    leave(status)
