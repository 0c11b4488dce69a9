"""Removing clues until none can go."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ..companions.composer import Draft
from ..model.constraints import ClueKey
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError, unknown
from ..model.grid import Grid, cell_name
from ..model.puzzle import Clue, Puzzle
from ..solvers import search
from ..solvers.search import EncodingError, Interrupted, NotUnique
from ..solvers.session import Config, open_session
from .effort import Progress, easiest_first
from .symmetry import orbit

WHY_NOT = {
    "multiple": "it has several solutions; repair adds clues until one is left",
    "none": "it has no solution; check shows which clues conflict",
    "unknown": "time ran out before it was proven unique",
}


class Minimized(NamedTuple):
    """`puzzle` has the same one solution. Unless `final`, more clues might still go."""

    puzzle: Puzzle
    removed: tuple[Clue, ...]
    final: bool


class TooHard(PuzzleError):
    """The puzzle rates above the difficulty asked for before any clue is removed."""


def named_clues(puzzle: Puzzle, names: Iterable[str], cells: bool = False) -> set[ClueKey]:
    """The clues that a user names, each by its own name or its cell. With `cells`, any cell too."""
    clues = puzzle.clues()
    by_name: dict[str, list[ClueKey]] = {cell_name(c): [c] for c in puzzle.grid.cells if cells}
    for clue in clues:
        by_name.setdefault(clue.name.lower(), []).append(clue.key)
        if ":" in clue.name:
            by_name.setdefault(clue.name.lower().partition(":")[0], []).append(clue.key)
    keys = set()
    for name in names:
        if name.lower() not in by_name:
            raise unknown("clue", name, by_name) if by_name else PuzzleError("there are no clues")
        keys.update(by_name[name.lower()])
    return keys


def minimize(
    puzzle: Puzzle,
    locked: Iterable[ClueKey] = (),
    symmetry: str = "none",
    deadline: Deadline | None = None,
    rng: Random | None = None,
    progress: Progress | None = None,
    *,
    most_conflicts: int | None = None,
    config: Config | None = None,
    difficulty: str | None = None,
) -> Minimized:
    """Remove clues, each with its images under `symmetry`, while the solution stays unique.

    They are tried in reading order, or shuffled by `rng`. One that resists `most_conflicts` stays,
    as does one without which the puzzle would rate above `difficulty`. Raises TooHard.
    """
    kept = set(locked)
    groups = [
        group
        for group in symmetric_groups(puzzle.clues(), puzzle.grid, symmetry)
        if kept.isdisjoint(clue.key for clue in group)
    ]
    if rng:
        rng.shuffle(groups)
    verdict = search.solve(puzzle, config, deadline)
    if verdict.status != "unique":
        why = WHY_NOT[verdict.status]
        raise NotUnique(verdict.status, f"only a unique puzzle can be minimized, and {why}")
    removed: list[Clue] = []
    answer = puzzle.marks(verdict.solutions[0])

    def is_easy_without(clues: Iterable[Clue]) -> bool:
        if difficulty is None:
            return True
        from .fairness import Ceiling

        trimmed = puzzle.without(clue.key for clue in clues)
        return Ceiling(difficulty, deadline or Deadline()).admits(Draft(trimmed, answer))

    def outcome(final: bool) -> Minimized:
        trimmed = puzzle.without(clue.key for clue in removed) if removed else puzzle
        return Minimized(trimmed, tuple(removed), final)

    try:
        if not is_easy_without(()):
            raise TooHard(f"the puzzle is harder than {difficulty} already; repair can add clues")
        group_of = {clue.key: index for index, group in enumerate(groups) for clue in group}
        model, switches = puzzle.model(deadline).switched(
            lambda rule: None if rule.clue is None else group_of.get(rule.clue)
        )
        with open_session(model, config) as session:
            solution = model.literals(answer)
            session.add_clause([-literal for literal in solution])
            session.prefer(solution)  # a second solution is most likely near the first

            def try_removing(index: int, conflicts: int) -> None:
                others = [switch for other, switch in switches.items() if other != index]
                needless = session.solve(others, conflicts=conflicts) is None
                needless = needless and is_easy_without([*removed, *groups[index]])
                if index in switches:
                    switch = switches.pop(index)
                    session.add_clause([-switch if needless else switch])
                if needless:
                    removed.extend(groups[index])

            resisted = easiest_first(range(len(groups)), try_removing, most_conflicts, progress)
        result = outcome(final=not resisted)
        _confirm(result.puzzle, verdict, config, deadline)
    except OutOfTime:
        return outcome(final=False)
    except KeyboardInterrupt:
        raise Interrupted(outcome(final=False)) from None
    return result


def _confirm(
    trimmed: Puzzle, before: search.Result, config: Config | None, deadline: Deadline | None
) -> None:
    """Solve the trimmed puzzle afresh, in case a genre's clues do not switch off cleanly."""
    after = search.solve(trimmed, config, deadline)
    if after.status != "unknown" and after.solutions != before.solutions:
        raise EncodingError(f"the {trimmed.genre} constraints are not tagged with the right clues")


def symmetric_groups(clues: Iterable[Clue], grid: Grid, symmetry: str) -> list[list[Clue]]:
    """The clues that stand or fall together."""
    orbit((0, 0), grid, symmetry)  # refuses a symmetry that does not fit
    groups: dict[object, list[Clue]] = {}
    for clue in clues:
        alone = symmetry == "none" or not clue.cells
        place = clue.name if alone else orbit(clue.cells[0], grid, symmetry)[0]
        groups.setdefault(place, []).append(clue)
    return list(groups.values())
