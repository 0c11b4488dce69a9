"""Explanations are sound, complete, repeatable and in the puzzle's own words."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache

import drafts
import pytest
from checkout import EXAMPLES
from citations import Auditor
from drafts import Impatient

import puzzlesat
from puzzlesat.companions.steps import Fact, Step, Technique, facts_of, marks_of
from puzzlesat.companions.tutor import tutor_for
from puzzlesat.encoders.registry import find_genre
from puzzlesat.hints import goals, library, reasoner
from puzzlesat.hints.path import explain, hint
from puzzlesat.hints.rating import LABELS, NotUnique, rate, rate_steps
from puzzlesat.model.answer import Marks
from puzzlesat.model.deadline import Deadline, OutOfTime
from puzzlesat.model.grid import cell_name
from puzzlesat.setting.generate import generate
from puzzlesat.solvers import search
from puzzlesat.solvers.session import open_session

SMALL = sorted(path.parent.name for path in EXAMPLES.glob("*/small.toml"))
SEEDED = {"akari": 7, "yajilin": 6, "ariadnes-lament": 6, "totally-rooked": 5, "targets": 7}


@cache
def example(genre, name="small"):
    return puzzlesat.load(EXAMPLES / genre / f"{name}.toml")


def grid(genre, rows):
    return puzzlesat.load(rows.replace("/", "\n") + "\n", genre=genre)


def assert_explained(puzzle):
    path = explain(puzzle)
    assert path.outcome == "solved" and path.steps
    assert puzzle.answer(path.end) == puzzlesat.solve(puzzle).solutions[0]
    Auditor(puzzle).audit(path)
    for step in path.steps:
        assert step.text.endswith((".", ")")) and step.where and step.focus
        assert not re.search(r'None|\(\d+, \d+\)|solver|  |\bso \.|" rule', step.text), step.text
    return path


@pytest.mark.parametrize("genre", SMALL)
def test_every_step_follows_and_the_path_ends_at_the_solution(genre):
    assert_explained(example(genre))


@pytest.mark.parametrize("genre", SEEDED)
def test_the_same_on_seeded_puzzles(genre):
    for made in generate(find_genre(genre), (SEEDED[genre],) * 2, seed=5, count=3):
        assert_explained(made.puzzle)


def test_two_stars():
    assert_explained(example("star-battle", "two-stars"))


@pytest.mark.parametrize("genre", ["targets", "shikaku", "akari"])
def test_a_genre_needs_no_tutor(genre, monkeypatch):
    monkeypatch.setattr(type(example(genre)), "tutor", None)
    assert_explained(example(genre))


def test_a_step_that_takes_search_says_so(monkeypatch):
    monkeypatch.setattr(reasoner, "SWEEPS", ())
    puzzle = example("akari", "fourteen")
    for searches, name in (reasoner.SEARCHES, "case analysis"), ((), "deep search"):
        monkeypatch.setattr(reasoner, "SEARCHES", searches)
        path = explain(puzzle)
        Auditor(puzzle).audit(path)
        step = next(step for step in path.steps if step.technique.level >= 5)
        assert step.technique.name == name
        assert re.search("deep search|trial and error", step.text)


def test_the_audit_refuses_a_step_that_cites_too_little():
    puzzle = example("targets", "nine")
    step = next(step for step in explain(puzzle).steps if step.technique.algorithm == 2)
    auditor = Auditor(puzzle)
    assert auditor.follows(step)
    assert not auditor.follows(replace(step, premises=()))
    assert not auditor.follows(replace(step, rules=()))
    puzzle = example("akari")
    step = next(step for step in explain(puzzle).steps if step.clues)
    assert not Auditor(puzzle).follows(replace(step, clues=()))


@pytest.mark.parametrize("genre", drafts.GENRES)
def test_a_draft_is_explained_as_far_as_its_answers_agree(genre):
    for seed in range(25):
        puzzle = drafts.draft(genre, seed)
        model = puzzle.model(plain=True)
        with open_session(model) as session:
            answers = [
                set(facts_of(puzzle.marks(a))) for a in search.answers(puzzle, model, session)
            ]
        path = explain(puzzle)
        assert path.outcome == ("impossible", "solved", "open")[min(len(answers), 2)]
        if answers:
            end = replace(path.end, ruled_out={})
            assert set(facts_of(end)) == set.intersection(*answers)
            assert bool(path.undecided) == (len(answers) > 1)
            Auditor(puzzle).audit(path)


@pytest.mark.parametrize("genre", ["akari", "targets", "yajilin", "hashi", "shikaku"])
def test_following_hints_solves_the_puzzle(genre):
    puzzle, marks = example(genre), Marks()
    auditor = Auditor(puzzle)
    while (found := hint(puzzle, marks)).outcome == "step":
        auditor.audit(found)
        assert found.end != found.start
        marks = found.end
    assert found.outcome == "solved"
    assert puzzle.answer(marks) == puzzlesat.solve(puzzle).solutions[0]


def test_a_hint_speaks_of_the_puzzle():
    (step,) = hint(grid("akari", "2../...")).steps
    assert step.text == "The 2 at r1c1 has only two free neighbours, so r1c2 and r2c1 hold bulbs."
    assert step.nudge.startswith("Look at the 2 at r1c1.") and "r1c2" not in step.nudge
    assert [clue.key for clue in step.clues] == [(0, 0)]


def texts(genre):
    return [step.text for step in explain(example(genre)).steps if not step.is_routine]


@pytest.mark.parametrize(
    ("genre", "words"),
    [
        ("lits", "so r2c1 is unshaded (no 2x2 block is"),
        ("nurikabe", "The 1 at r5c4 means that r4c4, r5c3, r5c5 and r6c4 are shaded."),
        ("nonogram", "r7c1 to r7c10 are shaded"),
        ("ariadnes-lament", "so it runs r1c2–r1c3–r2c3 and r1c1–r2c1"),
        ("hashi", "so no bridge joins r2c4 to r2c7"),
        ("sudoku", "8 is the last candidate in r9c4, so it is an 8."),
    ],
)
def test_steps_are_told_plainly(genre, words):
    assert any(words in text for text in texts(genre))


def test_a_long_list_of_marks_is_not_cut_short():
    cells = [(row, row % 2) for row in range(20)]
    text = tutor_for(example("lits")).state(Fact.at(cell, "#") for cell in cells)
    assert re.findall(r"r\d+c\d+", text) == [cell_name(cell) for cell in cells]


@pytest.mark.parametrize("genre", ["yajilin", "akari", "slitherlink"])
def test_the_shortcuts_for_large_grids_are_sound(genre, monkeypatch):
    monkeypatch.setattr(reasoner, "LARGE_GRID", 0)
    monkeypatch.setattr(goals, "NEARBY", 2)
    assert_explained(example(genre))


def test_a_hint_passes_over_cells_that_are_plainly_lit():
    puzzle = grid("akari", "2.../..../..#.")
    (step,) = hint(puzzle, Marks({(0, 1): "R", (1, 0): "R"})).steps
    assert not step.is_routine
    assert {fact.token for fact in step.premises} == {"R"}


def test_wrong_marks_are_named_and_right_ones_are_not():
    puzzle = example("targets")
    found = hint(puzzle, Marks({(0, 0): "*", (0, 1): ".", (0, 2): "."}))
    assert (found.outcome, found.steps) == ("wrong", ())
    assert found.wrong == (Fact.at((0, 0), "*"), Fact.at((0, 2), "."))


def test_marks_that_no_solution_combines_are_named():
    puzzle = grid("akari", "..#./..#.")
    assert hint(puzzle, Marks({(0, 0): "R"})).outcome == "step"
    found = hint(puzzle, Marks({(0, 0): "R", (0, 3): "R", (1, 1): "."}))
    assert found.wrong == (Fact.at((0, 0), "R"), Fact.at((1, 1), "."))


def test_one_bridge_of_two_is_not_wrong():
    found = hint(grid("hashi", "2.2"), Marks(lines={((0, 0), (0, 1)): 1, ((0, 1), (0, 2)): 1}))
    assert set(found.end.lines.values()) == {2}


def test_the_time_limit_keeps_the_steps_found():
    puzzle, counter = example("akari", "fourteen"), Impatient(10**9)
    whole = explain(puzzle, deadline=counter)
    cut = explain(puzzle, deadline=Impatient(10**9 - counter.looks - 5))
    assert cut.outcome == "stopped"
    assert 0 < len(cut.steps) < len(whole.steps)
    with pytest.raises(OutOfTime):
        rate(puzzle, Deadline(0))


def test_explanations_are_the_same_in_every_process():
    code = (
        "import sys, puzzlesat; from puzzlesat.hints.path import explain\n"
        "for name in sys.argv[1:]: print(explain(puzzlesat.load(name)).to_json())"
    )
    genres = "totally-rooked", "yajilin", "shikaku", "kakuro"
    command = [sys.executable, "-c", code, *(EXAMPLES / genre / "small.toml" for genre in genres)]
    one, other = (
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
        for seed in "12"
    )
    assert one.stdout.count(b"'solved'") == len(genres)
    assert one.stdout == other.stdout


def rated(*levels):
    return rate_steps(Step(Technique(str(level), level, ""), (), "", "", ()) for level in levels)


def test_a_rating_grows_with_the_hardest_steps_and_their_number():
    ladder = [
        rated(1),
        rated(*[1] * 999),
        rated(2),
        rated(3),
        rated(3, 2),
        rated(3, 3),
        rated(4),
        rated(6),
    ]
    ratings = [one.rating for one in ladder]
    assert ratings == sorted(set(ratings))
    assert tuple(dict.fromkeys(one.label for one in ladder)) == LABELS
    assert rated(3, 0, 0) == rated(3)


def test_only_a_unique_puzzle_is_rated():
    for name, status in ("ambiguous", "multiple"), ("impossible", "none"):
        with pytest.raises(NotUnique) as refusal:
            rate(example("drafts", name))
        assert refusal.value.status == status


def test_a_hint_from_the_middle_of_a_path_is_its_next_step():
    puzzle = library.entry(700).puzzle()
    steps = explain(puzzle).steps
    marks = marks_of(fact for step in steps[:7] for fact in step.facts)
    assert hint(puzzle, marks).steps == (steps[7],)


@pytest.mark.parametrize("genre", ["akari", "totally-rooked", "yajilin", "ariadnes-lament"])
def test_bookkeeping_places_no_piece_pit_or_line(genre):
    routine = [step for step in explain(example(genre)).steps if step.is_routine]
    assert routine
    assert all(fact.is_blank or fact.token == "o" for step in routine for fact in step.facts)
