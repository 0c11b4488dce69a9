"""A search near an answer, or in stages, changes how soon a verdict comes, never which."""

from contextlib import closing, suppress
from random import Random

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.encoders.light_maze.genre import LightMaze
from puzzlesat.encoders.registry import find_genre
from puzzlesat.model.answer import Answer
from puzzlesat.model.constraints import FALSE
from puzzlesat.model.deadline import Deadline
from puzzlesat.solvers import search
from puzzlesat.solvers.near import Guide
from puzzlesat.solvers.race import Race
from puzzlesat.solvers.scout import Scout
from puzzlesat.solvers.session import Config, OverBudget, open_session

MAZE = puzzlesat.load(EXAMPLES / "light-maze" / "small.toml")
GENRES = ["totally-rooked", "ariadnes-lament", "targets", "light-maze", "chaos-construction"]
GENRES += ["slitherlink", "hashi", "shikaku", "fillomino"]


def example(genre):
    puzzle = puzzlesat.load(EXAMPLES / genre / "small.toml")
    return puzzle, search.solve(puzzle).solutions[0]


def thinned(puzzle, share):
    keys = [clue.key for clue in puzzle.clues()]
    return puzzle.without(Random(1).sample(keys, int(len(keys) * share)))


class GaveUp(Exception):
    pass


class Undecided:
    """Stands for a whole search that gets nowhere, so that only the guide can find anything."""

    def __init__(self, session, turns):
        self.session, self.turns = session, turns

    def solve(self, assumptions=(), deadline=None, conflicts=None):
        if assumptions:
            return self.session.solve(assumptions, deadline, conflicts)
        self.turns -= 1
        raise OverBudget if self.turns > 0 else GaveUp

    def __getattr__(self, name):
        return getattr(self.session, name)


def guided(puzzle, near=None, turns=3):
    model = puzzle.model(Deadline(60), plain=True)
    marks = near and puzzle.marks(near)
    guide = Scout(puzzle, model, marks) if model.has_sketch else Guide(model, marks)
    race = Race(model, Undecided(open_session(model), turns), guide, alone=True)
    return search.answers(puzzle, model, race)


@pytest.mark.parametrize("genre", GENRES)
def test_no_answer_to_start_from_changes_a_verdict(genre):
    puzzle, answer = example(genre)
    draft = thinned(puzzle, 0.6)
    cold = search.solve(draft)
    warm = search.solve(draft, near=answer)
    assert (warm.status, warm.solutions[0]) == (cold.status, answer)
    assert len(set(warm.solutions)) == len(cold.solutions)
    upside_down = Answer(answer.grid[::-1], answer.regions and answer.regions[::-1])
    for near in answer, cold.solutions[-1], upside_down, Answer((("?",),)):
        result = search.solve(puzzle, near=near)
        assert (result.status, result.solutions) == ("unique", (answer,))


def test_a_named_back_end_starts_from_the_answer_too():
    puzzle, answer = example("ariadnes-lament")
    result = search.solve(thinned(puzzle, 1), Config("cpsat"), near=answer)
    assert (result.status, result.solutions[0], result.backend) == ("multiple", answer, "cpsat")


@pytest.mark.parametrize("genre", ["light-maze", "ariadnes-lament"])
def test_a_guide_alone_never_says_unique(genre):
    puzzle, answer = example(genre)
    found = guided(puzzle, answer)
    assert next(found) == answer
    with pytest.raises(GaveUp):
        next(found)


def test_a_scout_alone_never_says_none():
    impossible = LightMaze({"digits": "1-2", "grid": ["RR...", *["....."] * 4]})
    with pytest.raises(GaveUp):
        next(guided(impossible))
    assert search.solve(impossible).status == "none"


@pytest.mark.parametrize("genre", ["light-maze", "ariadnes-lament"])
def test_a_guide_mends_an_answer_that_new_clues_break(genre):
    puzzle, _ = example(genre)
    draft = thinned(puzzle, 0.5)
    others = search.solve(thinned(puzzle, 1)).solutions
    broken = next(other for other in others if draft.violations(other))
    assert not draft.violations(next(guided(draft, broken)))


def test_a_second_solution_is_sought_near_the_first():
    puzzle = puzzlesat.load('genre = "akari"\ngrid = """\n' + "............\n" * 12 + '"""')
    first = search.solve(puzzle).solutions[0]
    found = guided(puzzle, first)
    assert next(found) == first
    moved = sum(one != other for one, other in zip(first.grid, next(found).grid, strict=True))
    assert 0 < moved <= 6


def test_mending_keeps_what_is_far_from_the_edit():
    puzzle = puzzlesat.load('genre = "akari"\ngrid = """\n' + "............\n" * 12 + '"""')
    old = search.solve(puzzle).solutions[0]
    edited = puzzle.with_tokens({(0, old.grid[0].index("R")): "#"})
    new = next(guided(edited, old))
    assert 0 < sum(one != other for one, other in zip(old.grid, new.grid, strict=True)) <= 6


def test_the_scout_finds_new_solutions_of_a_draft_with_arrows_and_labels():
    grid = [["."] * 10 for _ in range(10)]
    labels = [row.copy() for row in grid]
    grid[1][1], grid[8][6] = ">", "^"
    labels[4][4], labels[6][5], labels[4][5] = "a", "a", "b"
    clues = {"left": ["W9", *[""] * 9]}
    draft = LightMaze({"digits": "1-7", "grid": grid, "regions": labels, "clues": clues})
    found = guided(draft, turns=10)
    assert len({next(found) for _ in range(3)}) == 3


def test_each_solution_is_announced():
    heard = []
    assert search.solve(thinned(MAZE, 1), on_solution=heard.append).solutions == tuple(heard)
    assert len(heard) == 2


def test_a_guide_passes_over_a_wrong_bet_and_follows_a_right_one():
    puzzle = thinned(example("slitherlink")[0], 1)
    wanted = example("slitherlink")[1]
    model = puzzle.model(plain=True)
    model.guesses = None
    model.bets = [[FALSE], model.literals(puzzle.marks(wanted))]
    with closing(open_session(model, Config("sat"))) as session:
        true = Guide(model).look(lambda: session, Deadline())
    assert model.marks(true).lines == puzzle.marks(wanted).lines


@pytest.mark.parametrize("genre", ["ariadnes-lament", "yajilin"])
def test_the_stray_loops_of_a_large_draft_are_joined_up(genre):
    rows = [["."] * 20 for _ in range(20)]
    if genre == "ariadnes-lament":
        rows[0][0], rows[19][19] = "SF"
    puzzle = find_genre(genre)({"grid": rows})
    model = puzzle.model(plain=True)
    with open_session(model) as session:
        while session.rough is None:
            with suppress(OverBudget):
                session.solve(conflicts=5)
        assert puzzle.violations(puzzle.answer(model.marks(session.rough.true)))
        true = Guide(model).look(lambda: session, Deadline())
    assert not puzzle.violations(puzzle.answer(model.marks(true)))
