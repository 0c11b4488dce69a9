"""Conflicts on grids where every question about the regions is slow."""

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.setting import conflict as conflicts
from puzzlesat.setting.conflict import Conflict, find_conflict
from puzzlesat.setting.report import conflict_lines

MAZE = puzzlesat.load(EXAMPLES / "light-maze" / "small.toml")


@pytest.fixture(autouse=True)
def every_grid_is_heavy(monkeypatch):
    monkeypatch.setattr(conflicts, "MOST_LIGHT_CELLS", 0)


def with_sums(sums):
    return MAZE.with_clues(sums, MAZE.givens, MAZE.arrows, MAZE.labels)


def status(puzzle):
    return puzzlesat.solve(puzzle).status


@pytest.mark.parametrize("wrong", range(2))
def test_the_clues_blamed_conflict_and_each_removal_helps(wrong):
    extra = MAZE.sums[wrong]._replace(total=(MAZE.sums[wrong].total + 1) % 10)
    draft = with_sums([*MAZE.sums, extra])
    found = find_conflict(draft)
    assert status(draft.without(c.key for c in draft.clues() if c not in found.clues)) == "none"
    culprits = [clue for clue in draft.clues() if status(draft.without([clue.key])) != "none"]
    assert found.removals == [[clue] for clue in culprits] != []
    assert found.smallest and "region" not in [use.name for use in found.rules]


def test_two_wrong_sums_must_both_go():
    wrong = [clue._replace(total=99) for clue in MAZE.sums[:2]]
    found = find_conflict(with_sums([*wrong, *MAZE.sums[2:]]))
    assert {clue.key for clue in found.removals[0]} == {clue.key for clue in wrong}


def test_the_last_answer_names_a_culprit_that_only_the_regions_show():
    answer = puzzlesat.solve(MAZE).solutions[0]
    one, *others = (cell for cell in MAZE.grid.cells if answer.regions[cell[0]][cell[1]] == "a")
    draft = MAZE.with_clues(MAZE.sums, MAZE.givens, MAZE.arrows, {one: "x", others[-1]: "y"})
    for near in None, answer:
        found = find_conflict(draft, near=near)
        assert found.smallest and "region" in [use.name for use in found.rules]
        assert [status(draft.without([clue.key])) for (clue,) in found.removals].count("none") == 0
        assert found.removals


def test_a_crowd_of_clues_is_counted_and_not_listed():
    clues = puzzlesat.load(EXAMPLES / "light-maze" / "large.toml").clues()
    lines = conflict_lines(Conflict(clues=clues, removals=[clues[:1]], smallest=True))
    assert lines[0].startswith(f"The {len(clues)} marked clues") and clues[0].text in lines[1]
