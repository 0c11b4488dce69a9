"""Conflicts on grids where every question about the regions is slow."""

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.model.constraints import FALSE
from puzzlesat.model.deadline import Deadline
from puzzlesat.model.sketch import Sketch
from puzzlesat.setting import conflict as conflicts
from puzzlesat.setting import culprits
from puzzlesat.setting.conflict import Conflict, find_conflict
from puzzlesat.setting.culprits import Refutation
from puzzlesat.setting.report import conflict_lines
from puzzlesat.setting.shallow import shallow_conflict

MAZE = puzzlesat.load(EXAMPLES / "light-maze" / "small.toml")


@pytest.fixture(autouse=True)
def every_grid_is_heavy(monkeypatch):
    monkeypatch.setattr(conflicts, "MOST_LIGHT_CELLS", 0)


def with_sums(sums):
    return MAZE.with_clues(sums, MAZE.givens, MAZE.arrows, MAZE.labels)


def status(puzzle):
    return puzzlesat.solve(puzzle).status


@pytest.mark.parametrize("wrong, sparse_share", [(0, 0), (1, 9)])
def test_the_clues_blamed_conflict_and_each_removal_helps(wrong, sparse_share, monkeypatch):
    monkeypatch.setattr(conflicts, "SPARSE_SHARE", sparse_share)
    extra = MAZE.sums[wrong]._replace(total=(MAZE.sums[wrong].total + 1) % 10)
    draft = with_sums([*MAZE.sums, extra])
    found = find_conflict(draft)
    assert status(draft.without(c.key for c in draft.clues() if c not in found.clues)) == "none"
    guilty = [clue for clue in draft.clues() if status(draft.without([clue.key])) != "none"]
    assert found.removals == [[clue] for clue in guilty] != []
    assert found.smallest and "region" not in [use.name for use in found.rules]


def test_a_misleading_layout_is_given_up_and_the_right_sum_is_told(monkeypatch):
    right, *others = MAZE.sums
    draft = with_sums([right._replace(total=99), *others])
    monkeypatch.setattr(conflicts, "SPARSE_SHARE", 0)
    monkeypatch.setattr(conflicts, "shallow_conflict", lambda *given: None)
    misled = Refutation(draft.clues(), False, [FALSE])
    monkeypatch.setattr(culprits, "refutation", lambda *given: misled)
    found = find_conflict(draft)
    assert found.removals == [draft.clues()[:1]] and found.smallest and not found.minimal
    (answer,) = puzzlesat.solve(MAZE).solutions
    told = find_conflict(draft, near=answer)
    assert any(line.endswith(f"add up to {right.total}.") for line in conflict_lines(told))


def test_a_slip_among_many_sums_is_shown_in_its_own_line():
    maze = puzzlesat.load(EXAMPLES / "light-maze" / "large.toml")
    sums = [clue._replace(total=4) if clue.key == "bottom11:K2" else clue for clue in maze.sums]
    draft = maze.with_clues(sums, maze.givens, maze.arrows, maze.labels)
    draft.encode(sketch := Sketch())
    shallow = shallow_conflict(sketch, draft.clues())
    assert shallow.minimal and all(clue.text.endswith("column 11") for clue in shallow.clues)
    assert [clue.key for clue in shallow.suspects] == ["bottom11:K4"]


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
    crowd = Conflict(clues=clues, removals=[clues[:1]], smallest=True)
    remedy, count = conflict_lines(crowd)
    assert clues[0].text in remedy and f" {len(clues)} clues" in count
    assert crowd.cells == set(clues[0].cells)


def test_the_search_for_a_refutation_ends_at_a_solution():
    maze = puzzlesat.load(EXAMPLES / "light-maze" / "small.toml")

    assert culprits.refutation(maze, maze.model(Deadline(30)), 10**9).clues
