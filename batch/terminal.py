"""What a run shows in the terminal: a progress bar, problems as they come, and the table."""

import json
import shutil
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self, TextIO

from ..drawing.table import table
from ..model.errors import printable
from .job import Record
from .summary import COUNT_COLUMNS, LABEL_COLUMNS, TIME_COLUMNS, Problem, Summary

if TYPE_CHECKING:
    from rich.progress import Progress

MOST_NAMED = 20


class Display:
    """The listener of a run. `size` is asked only if there is a terminal to show a bar on."""

    def __init__(self, size: Callable[[], int | None], as_json: bool) -> None:
        self._as_json = as_json
        self._problems = 0
        self._bar: Progress | None = None
        # Lines of JSON on the same terminal would run into the bar.
        if sys.stderr.isatty() and not (as_json and sys.stdout.isatty()):
            self._bar = _progress_bar()
            self._task = self._bar.add_task("", total=size())

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar:
            self._bar.stop()

    def notify(self, message: str) -> None:
        if self._bar:
            self._bar.console.out(printable(message), highlight=False)
        else:
            print(printable(message), file=sys.stderr, flush=True)

    def result(self, record: Record, earlier: bool) -> None:
        if self._as_json:
            print(json.dumps(record), flush=True)
        if not earlier:
            for warning in record.get("warnings", ()):
                self.notify(f"warning: {record['place']}: {warning}")
        if record["outcome"] != "ok":
            self._problems += 1
            problem = Problem.of(record)
            text = problem.text.removeprefix(f"{problem.id}: ")
            self.notify(f"{problem.outcome}: {problem.id} ({problem.config}): {text}")
        if self._bar:
            note = f"{self._problems} not ok" if self._problems else ""
            self._bar.update(self._task, advance=1, description=note)


def _progress_bar() -> "Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", style="red"),
        console=Console(stderr=True),
        redirect_stdout=False,
        refresh_per_second=5,
    )


def print_summary(summary: Summary, stream: TextIO) -> None:
    """One table, or on a narrow terminal one of verdicts and one of times."""
    for name, status in summary.not_unique[:MOST_NAMED]:
        print(printable(f"{status}: {name}"), file=sys.stderr)
    if len(summary.not_unique) > MOST_NAMED:
        print("and more: --html, --csv or --out names them", file=sys.stderr)
    rows = list(summary.rows())
    lines = _table(rows, (*COUNT_COLUMNS, *TIME_COLUMNS))
    if stream.isatty() and len(lines[0]) > shutil.get_terminal_size().columns:
        lines = [*_table(rows, COUNT_COLUMNS), "", *_table(rows, TIME_COLUMNS)]
    print(*(lines if rows else ()), summary, sep="\n", file=stream)


def _table(rows: Sequence[dict[str, str]], figures: Sequence[str]) -> list[str]:
    return table([*LABEL_COLUMNS, *figures], rows, figures)
