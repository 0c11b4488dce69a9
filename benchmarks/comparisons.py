"""The sections that measure puzzlesat against itself."""

import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from ..batch.job import config_name
from ..batch.summary import duration
from ..model.constraints import Connected, Loop
from ..solvers.session import CONNECTIVITY, Config
from .corpus import Case
from .trial import AUTO, Solver, Timing, Trial, ratio, row, table, total, unfinished

PLAIN_CPSAT = Config("cpsat", "defaults")
STATUSES = ("unique", "multiple", "none", "unknown")


def light_maze(trial: Trial) -> None:
    table(
        "The Light Maze at 13x13",
        "The default against CP-SAT with its default parameters, on the same model.",
        ("puzzle", "verdict", "auto", config_name(PLAIN_CPSAT), "ratio"),
    )
    with trial.solver("cpsat") as solver:
        for name, cases in trial.sets.items():
            mazes = [case for case in cases if _is_full_maze(case)]
            pairs = []
            for case in trial.taken(mazes):
                ours, plain = _under(trial, solver, case, (AUTO, PLAIN_CPSAT))
                pairs.append((ours, plain))
                speedup = ratio(plain.seconds, ours.seconds)
                row(case.name, ours.status, _total([ours]), _total([plain]), speedup)
            if pairs:
                all_ours, all_plain = zip(*pairs, strict=True)
                speedup = ratio(total(all_plain), total(all_ours))
                row(f"all of {name}", "", _total(all_ours), _total(all_plain), speedup)


def _is_full_maze(case: Case) -> bool:
    return case.puzzle.finds_regions and case.puzzle.grid.height == case.puzzle.max_side


def backends(trial: Trial) -> None:
    configs = [
        Config(backend, connectivity=form)
        for backend, forms in CONNECTIVITY.items()
        for form in forms
    ]
    table(
        "Back ends and connectivity forms",
        "Total time. A genre without loops or connected areas has one form on each back end.",
        ("set", "puzzles", *map(config_name, configs), config_name(PLAIN_CPSAT)),
    )
    with trial.solver("cpsat") as solver:
        for name, cases in trial.sets.items():
            formless = not _has_connectivity(cases[0])
            used = [
                config
                for config in configs
                if not formless or config.connectivity == CONNECTIVITY[config.backend][0]
            ]
            used.append(PLAIN_CPSAT)
            runs = [_under(trial, solver, case, used) for case in trial.taken(cases)]
            totals = dict(zip(used, map(_total, zip(*runs, strict=True)), strict=True))
            row(name, len(runs), *(totals.get(config, "-") for config in (*configs, PLAIN_CPSAT)))


def _has_connectivity(case: Case) -> bool:
    rules = case.puzzle.model(plain=True).rules
    return any(isinstance(record, Connected | Loop) for rule in rules for record in rule.records)


def verdicts(trial: Trial) -> None:
    _verdict_table(trial, "Verdicts", "Every set on the default configuration.", trial.sets)


def drafts(trial: Trial) -> None:
    sets = {
        name: (halved(case, trial.seed) for case in cases if case.puzzle.clues())
        for name, cases in trial.sets.items()
    }
    _verdict_table(trial, "Drafts", "The same puzzles with half of their clues removed.", sets)


def halved(case: Case, seed: int) -> Case:
    keys = [clue.key for clue in case.puzzle.clues()]
    dropped = Random(f"{seed}/{case.name}").sample(keys, (len(keys) + 1) // 2)
    return Case.of(case.puzzle.without(dropped), f"draft of {case.name}")


def _verdict_table(trial: Trial, title: str, note: str, sets: Mapping[str, Iterable[Case]]) -> None:
    table(title, note, ("set", "puzzles", *STATUSES, "median", "max", "total"))
    with trial.solver() as solver:
        for name, cases in sets.items():
            if timings := [solver(case, AUTO) for case in trial.taken(cases)]:
                counts = Counter(timing.status for timing in timings)
                times = [timing.seconds for timing in timings]
                figures = map(duration, (statistics.median(times), max(times), sum(times)))
                row(name, len(timings), *(counts[status] for status in STATUSES), *figures)


def _under(trial: Trial, solver: Solver, case: Case, configs: Iterable[Config]) -> list[Timing]:
    timings = [solver(case, config) for config in configs]
    if len({timing.status for timing in timings if timing.finished}) > 1:
        trial.fail(f"{case.name}: the configurations disagree")
    return timings


def _total(timings: Sequence[Timing]) -> str:
    stopped = unfinished(timings)
    return duration(total(timings)) + f" ({stopped} unfinished)" * bool(stopped)
