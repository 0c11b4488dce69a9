"""Conflicts, forced cells and minimizing, against exhaustive search."""

from itertools import combinations
from random import Random

import pytest
from drafts import CLUED_GENRES, GENRES, Impatient, answers, draft

import puzzlesat
from puzzlesat.encoders.registry import find_genre
from puzzlesat.setting.conflict import find_conflict
from puzzlesat.setting.forced import forced
from puzzlesat.setting.minimize import NotUnique, minimize
from puzzlesat.setting.symmetry import orbit
from puzzlesat.solvers.sat import SatSession
from puzzlesat.solvers.session import Config, OverBudget, open_session


def drafts_with(genre, wanted, number):
    puzzles = (draft(genre, seed) for seed in range(400))
    chosen = (puzzle for puzzle in puzzles if wanted(puzzle, puzzlesat.solve(puzzle).status))
    return [next(chosen) for _ in range(number)]


def keys(clues):
    return {clue.key for clue in clues}


def shared(dictionaries):
    first, *others = dictionaries
    return {key: value for key, value in first.items() if all(o[key] == value for o in others)}


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
@pytest.mark.parametrize("genre", GENRES)
def test_forced_is_what_all_answers_share(genre, backend):
    for puzzle in drafts_with(genre, lambda _, status: status != "none", 6):
        every = answers(puzzle)
        found = forced(puzzle, Config(backend))
        assert (found.final, found.status) == (True, "unique" if len(every) == 1 else "multiple")
        assert found.marks.cells == shared(puzzle.marks(answer).cells for answer in every)
        assert found.marks.lines == shared(puzzle.marks(answer).lines for answer in every)
        written = puzzle.answer(found.marks).grid
        for row, col in puzzle.grid.cells:
            tokens = {answer.grid[row][col] for answer in every}
            assert written[row][col] == (tokens.pop() if len(tokens) == 1 else "?")


@pytest.mark.parametrize("genre", CLUED_GENRES)
def test_conflicts_are_minimal_and_removals_smallest(genre):
    for puzzle in drafts_with(genre, lambda p, status: status == "none" and p.clues()[1:], 8):
        conflict = find_conflict(puzzle)
        if conflict.reason:
            continue
        assert conflict.minimal
        assert conflict.smallest
        everything = keys(puzzle.clues())
        alone = puzzle.without(everything - keys(conflict.clues))
        assert not answers(alone)
        assert all(answers(alone.without([clue.key])) for clue in conflict.clues)

        size = len(conflict.removals[0]) if conflict.removals else len(everything) + 1
        assert not any(
            answers(puzzle.without(fewer)) for fewer in combinations(everything, size - 1)
        )
        assert all(answers(puzzle.without(keys(clues))) for clues in conflict.removals)
        if size == 1:
            culprits = {key for key in everything if answers(puzzle.without([key]))}
            assert {clues[0].key for clues in conflict.removals} == culprits


def test_each_rule_of_a_conflict_is_needed():
    for puzzle in drafts_with("targets", lambda p, status: status == "none", 10):
        conflict = find_conflict(puzzle)
        if conflict.reason:
            continue
        model, switches = puzzle.model().switched(lambda rule: rule.name)
        named = {switches[use.name] for use in conflict.rules}
        with open_session(model) as session:
            assert session.solve(list(named)) is None
            assert all(session.solve(list(named - {switch})) for switch in named)


def test_a_count_that_cannot_work_is_a_sentence():
    puzzle = find_genre("targets")({"grid": "aabb\naabb\ncccc\ncccc"})
    assert find_conflict(puzzle).reason == "4 rows need 4 targets in all, but 3 regions hold 3."
    crowded = find_genre("totally-rooked")({"pieces": {"queen": 21}, "grid": [["."] * 20] * 30})
    assert find_conflict(crowded).reason.endswith("but the columns have only 20.")


def fully_numbered_akari(seed):
    """A unique puzzle with a numeral on every wall."""
    rng = Random(seed)
    akari = find_genre("akari")
    while True:
        half = [rng.choice("..#") for _ in range(8)]
        cells = half + half[::-1]
        blank = akari({"grid": [cells[at : at + 4] for at in range(0, 16, 4)]})
        bulbs = blank.marks(puzzlesat.solve(blank).solutions[0]).holding("R")
        numerals = {w: str(len(bulbs.intersection(blank.grid.neighbours(w)))) for w in blank.walls}
        puzzle = blank.with_tokens(numerals).edited(title="Kept", notes="Also\nkept")
        if len(numerals) > 4 and puzzlesat.solve(puzzle).status == "unique":
            return puzzle


@pytest.mark.parametrize("genre", CLUED_GENRES)
def test_minimize_keeps_the_answer_and_leaves_no_needless_clue(genre):
    puzzles = drafts_with(genre, lambda p, status: status == "unique" and p.clues(), 5)
    puzzles += map(fully_numbered_akari, range(4) if genre == "akari" else ())
    for puzzle in puzzles:
        trimmed, removed, final = minimize(puzzle)
        assert final
        assert answers(trimmed) == answers(puzzle)
        assert trimmed == puzzle.without(keys(removed))
        assert all(len(answers(trimmed.without([clue.key]))) > 1 for clue in trimmed.clues())


@pytest.mark.parametrize("seed", range(4))
def test_minimize_honours_locks_symmetry_and_credits(seed):
    puzzle = fully_numbered_akari(seed)
    lock = puzzle.clues()[seed].key
    trimmed = minimize(puzzle, [lock], "180").puzzle
    kept = keys(trimmed.clues())
    assert lock in kept
    assert all(kept.issuperset(orbit(cell, puzzle.grid, "180")) for cell in kept)
    assert trimmed.walls.keys() == puzzle.walls.keys()
    assert (trimmed.title, trimmed.notes) == ("Kept", "Also\nkept")


def test_only_a_unique_puzzle_is_minimized():
    with pytest.raises(NotUnique, match="several"):
        minimize(find_genre("akari")({"grid": ".."}))


def test_work_cut_short_is_still_true_and_says_so():
    puzzle = fully_numbered_akari(0)
    solution = puzzle.marks(*answers(puzzle))
    unfinished = 0
    for looks in range(0, 90, 2):
        verdict = puzzlesat.solvers.search.solve(puzzle, deadline=Impatient(looks))
        assert verdict.status in ("unknown", "unique")
        settled = forced(puzzle, deadline=Impatient(looks))
        assert settled.marks.cells.items() <= solution.cells.items()
        assert settled.final == (settled.status == "unique")
        if verdict.status == "unique":
            trimmed = minimize(puzzle, deadline=Impatient(looks))
            assert answers(trimmed.puzzle) == answers(puzzle)
            unfinished += not trimmed.final
    assert unfinished


def test_a_conflict_too_hard_under_all_rules_is_narrowed_under_its_own(monkeypatch):
    """The sums of a line cannot pass the sum of its digits, whatever the regions are."""
    blank = [""] * 6
    clues = {"left": ["W6 K5", *blank], "top": [*blank, "W3"]}
    maze = find_genre("light-maze")({"digits": "1-4", "grid": [["."] * 7] * 7, "clues": clues})
    monkeypatch.setattr("puzzlesat.setting.conflict._narrow_clues", lambda *given: False)
    conflict = find_conflict(maze)
    assert conflict.minimal
    assert [clue.name for clue in conflict.clues] == ["left1:W6", "left1:K5"]
    assert {use.name for use in conflict.rules} == {"sum", "line"}


@pytest.mark.parametrize("refutes_only", [False, True])
def test_the_search_for_removals_is_bounded(monkeypatch, refutes_only):
    """As on a sparse Nurikabe, whose verdict needs a survey that the clue-by-clue model lacks."""
    solve = SatSession.solve

    def overrun(session, assumptions=(), deadline=None, conflicts=None):
        assert conflicts
        if refutes_only and (true := solve(session, assumptions)):
            return true
        raise OverBudget

    monkeypatch.setattr(SatSession, "solve", overrun)
    conflict = find_conflict(find_genre("akari")({"grid": "2.0\n...\n..."}))
    assert (conflict.minimal, conflict.smallest) == (False, refutes_only)
    culprits = sorted(clue.key for (clue,) in conflict.removals)
    assert culprits == ([(0, 0), (0, 2)] if refutes_only else [])
