"""The HTML report: one file that needs no script and no network."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from html import escape

from ..formats.files import write_atomically
from ..model.errors import printable
from . import plots
from .job import config_name
from .machine import Machine
from .plan import Plan
from .summary import COUNT_COLUMNS, LABEL_COLUMNS, MOST_PROBLEMS, TIME_COLUMNS, Summary

HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>puzzlesat bench</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 75rem; margin: 2rem auto; padding: 0 1rem }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .55rem; border-bottom: 1px solid #ddd; text-align: left }
.figures :is(th, td) { white-space: nowrap }
.figures :is(th, td):nth-child(n+3) { text-align: right }
figure { display: inline-block; width: min(100%, 34rem); margin: 0 1rem 1rem 0 }
span { margin-right: 1rem; white-space: nowrap }
</style>
<h1>puzzlesat bench</h1>
"""


def write_report(path: str, plan: Plan, summary: Summary, machines: Sequence[Machine]) -> None:
    write_atomically(path, HEAD + "\n".join(_body(plan, summary, machines)) + "\n</html>\n")


def _body(plan: Plan, summary: Summary, machines: Sequence[Machine]) -> Iterator[str]:
    yield f"<p>{summary}</p>"
    columns = (*LABEL_COLUMNS, *COUNT_COLUMNS, *TIME_COLUMNS)
    yield _table(columns, ([row[name] for name in columns] for row in summary.rows()), "figures")

    if summary.problems:
        yield "<h2>Problems</h2>"
        yield _table(("id", "config", "outcome", "problem"), summary.problems)
        if unlisted := summary.outcomes.total() - summary.outcomes["ok"] - len(summary.problems):
            yield f"<p>And {unlisted} more.</p>"

    if summary.not_unique:
        yield "<h2>Not unique</h2>"
        yield _table(("id", "status"), summary.not_unique)
        if len(summary.not_unique) == MOST_PROBLEMS:
            yield f"<p>Only the first {MOST_PROBLEMS} are named.</p>"

    configs = [config_name(config) for config in plan.configs]
    genres = sorted({genre for (genre, _), group in summary.groups.items() if group.decided})
    if len(genres) > 1:
        yield from _plots("All genres", genres, configs, summary)
    for genre in genres:
        yield from _plots(genre, [genre], configs, summary)

    yield "<h2>The run</h2>"
    facts = {
        "finished": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        "puzzles": ", ".join(plan.sources),
        "configurations": ", ".join(configs),
        "expected where a puzzle states nothing": plan.expect or "any verdict",
        "repeats": str(plan.repeats),
        "limits for each puzzle": f"{plan.limits.seconds:g} s, {plan.limits.megabytes} MB",
    }
    yield _table((), facts.items())
    yield "<h2>Hardware and versions</h2>"
    kinds = dict.fromkeys(tuple(machine.values()) for machine in machines)
    yield _table(machines[0] if machines else (), kinds)


def _plots(
    heading: str, genres: Sequence[str], configs: Sequence[str], summary: Summary
) -> Iterator[str]:
    series: dict[str, list[plots.Point]] = {config: [] for config in configs}
    for (genre, config), group in summary.groups.items():
        if genre in genres:
            series[config] += zip(group.cells, group.decided, strict=True)
    yield f"<h2>{_text(heading)}</h2><p>{plots.legend(configs)}</p>"
    yield plots.cactus({name: [spent for _, spent in points] for name, points in series.items()})
    yield plots.time_against_size(series)


def _table(header: Iterable[str], rows: Iterable[Iterable[str]], kind: str = "facts") -> str:
    lines = ["".join(f"<th>{_text(cell)}</th>" for cell in header)]
    lines += ["".join(f"<td>{_text(cell)}</td>" for cell in row) for row in rows]
    body = "\n".join(f"<tr>{line}</tr>" for line in lines if line)
    return f'<div><table class="{kind}">\n{body}\n</table></div>'


def _text(text: str) -> str:
    return escape(printable(text))
