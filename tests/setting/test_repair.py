import json
from itertools import combinations, permutations
from random import Random

import pytest
from drafts import CLUED_GENRES, Impatient, answers, draft

import puzzlesat
from puzzlesat.companions.composer import Change
from puzzlesat.encoders.registry import find_genre
from puzzlesat.model.deadline import Deadline
from puzzlesat.model.grid import areas
from puzzlesat.setting.composing import blank, composer_for
from puzzlesat.setting.generate import generate
from puzzlesat.setting.probing import planted
from puzzlesat.setting.repair import NoRepair, repair
from puzzlesat.setting.suggest import suggest
from puzzlesat.solvers import search

AMBIGUOUS = '''genre = "akari"
title = "Two Ways"
author = "A setter"
notes = "First draft"
grid = """
. . . 1 .
. 2 . . .
. . . . .
. . . # .
. 0 . . .
"""
'''


def generated(genre, side, seed=1):
    puzzle = next(generate(find_genre(genre), (side, side), seed, difficulty="any")).puzzle
    return puzzle, search.solve(puzzle).solutions[0]


def plant(model, wishes):
    return planted(model, wishes, deadline=Deadline(), conflicts=10_000)


def tiny_drafts(genre):
    return [blank(find_genre(genre), (3, 3)), *(draft(genre, seed) for seed in range(10))]


def repairs(puzzle, keep=None):
    try:
        return repair(puzzle, keep)
    except NoRepair:
        return None


@pytest.mark.parametrize("genre", CLUED_GENRES)
def test_exhaustive_search_finds_just_the_reported_answer(genre):
    mended = set()
    for puzzle in tiny_drafts(genre):
        if found := repairs(puzzle):
            assert answers(found.puzzle) == {found.solution}
            assert bool(found.edits) == (len(answers(puzzle)) != 1)
            mended.add(min(len(answers(puzzle)), 2))
    assert mended >= {0, 2}


def fewest_numerals(puzzle, candidates):
    """By trying every set of walls, for every candidate answer."""

    def around(answer, walls):
        bulbs = puzzle.marks(answer).holding("R")
        return [len(bulbs.intersection(puzzle.grid.neighbours(wall))) for wall in walls]

    for size in range(len(puzzle.walls) + 1):
        for walls in combinations(puzzle.walls, size):
            seen = [around(answer, walls) for answer in answers(puzzle)]
            if any(seen.count(around(answer, walls)) == 1 for answer in candidates):
                return size
    return None


@pytest.mark.parametrize("seed", range(8))
def test_no_fewer_numerals_would_do(seed):
    empty = blank(find_genre("akari"), (3, 4))
    puzzle = empty.with_tokens(dict.fromkeys(Random(seed).sample(empty.grid.cells, 4), "#"))
    for keep in None, *sorted(answers(puzzle))[:3]:
        fewest = fewest_numerals(puzzle, [keep] if keep else answers(puzzle))
        found = repair(puzzle, keep)
        assert answers(found.puzzle) == {found.solution}
        if fewest is None:
            assert found.puzzle.walls.keys() > puzzle.walls.keys()
        else:
            assert len(found.edits) == fewest
            assert keep in (None, found.solution)


def placings(puzzle):
    side = puzzle.grid.height
    return [
        columns
        for columns in permutations(range(side))
        if all(abs(columns[row] - columns[row + 1]) > 1 for row in range(side - 1))
        and len({puzzle.tokens[cell] for cell in enumerate(columns)}) == side
    ]


def single_moves(puzzle):
    for cell, label in puzzle.tokens.items():
        for near in puzzle.grid.neighbours(cell):
            moved = puzzle.with_tokens({cell: puzzle.tokens[near]})
            if moved != puzzle and len(areas(moved.regions.get(label, ()))) == 1:
                yield moved


@pytest.mark.parametrize("seed", range(12))
def test_targets_take_one_move_exactly_when_one_will_do(seed):
    puzzle, _ = generated("targets", 5, seed)
    rng = Random(seed)
    while len(placings(puzzle)) == 1:
        for _ in range(4):
            puzzle = rng.choice(list(single_moves(puzzle)))
    found = repair(puzzle)
    assert len(placings(found.puzzle)) == 1
    assert [len(areas(cells)) for cells in found.puzzle.regions.values()] == [1] * 5
    assert (len(found.edits) == 1) == any(len(placings(it)) == 1 for it in single_moves(puzzle))


@pytest.mark.parametrize(
    ("genre", "side"), [("totally-rooked", 7), ("yajilin", 7), ("ariadne", 7), ("light-maze", 6)]
)
def test_the_kept_answer_is_the_one_left(genre, side):
    whole, answer = generated(genre, side)
    puzzle = whole.without(clue.key for clue in whole.clues()[:2])
    found = repair(puzzle, answer)
    assert search.solve(found.puzzle).solutions == (answer,)
    assert len(found.edits) <= 2


@pytest.mark.parametrize(("genre", "side"), [("akari", 7), ("targets", 6)])
def test_clues_that_contradict_the_kept_answer_are_put_right(genre, side):
    puzzle, answer = generated(genre, side)
    loose = search.solve(composer_for(puzzle).loosened(puzzle))
    other = next(solution for solution in loose.solutions if solution != answer)
    found = repair(puzzle, other)
    (left,) = search.solve(found.puzzle).solutions
    assert found.puzzle.marks(left).holding("R", "*") == puzzle.marks(other).holding("R", "*")
    assert composer_for(puzzle).respects(puzzle, found.puzzle)


@pytest.mark.parametrize(("genre", "side"), [("akari", 8), ("yajilin", 7), ("light-maze", 6)])
def test_one_wrong_number_takes_one_change(genre, side):
    puzzle, _ = generated(genre, side)
    composer = composer_for(puzzle)
    slips = (
        composer.applied(puzzle, Change({place: str((int(text[0]) + 2) % 5) + text[1:]}))
        for place, text in composer.written(puzzle).items()
        if text[0].isdigit()
    )
    found = repair(next(slip for slip in slips if search.solve(slip).status == "none"))
    assert search.solve(found.puzzle).status == "unique"
    assert len(found.edits) == 1


def test_a_wrong_quantity_is_changed():
    puzzle = find_genre("totally-rooked")({"pieces": {"rook": 1}, "grid": ". 2 ."})
    assert [edit.text for edit in repair(puzzle).edits] == [
        "changed the rook's quantity from 1 to 2"
    ]


def test_light_maze_answers_that_differ_only_in_borders_are_told_apart():
    bare = blank(find_genre("light-maze"), (6, 6))
    planted_answers = (composer_for(bare).start(Random(seed), plant) for seed in range(50))
    filled, marks = next(
        (filled, marks)
        for _, marks in filter(None, planted_answers)
        if search.solve(filled := bare.with_tokens(marks.cells)).status == "multiple"
    )
    with pytest.raises(NoRepair, match="more kinds of clue: label"):
        repair(filled, bare.answer(marks))
    found = repair(filled, bare.answer(marks), only=["label"])
    assert found.puzzle.labels
    assert search.solve(found.puzzle).solutions == (bare.answer(marks),)


@pytest.mark.parametrize("genre", ["akari", "yajilin", "ariadne", "targets"])
def test_a_blank_grid_becomes_a_puzzle(genre):
    assert search.solve(repair(blank(find_genre(genre), (4, 4))).puzzle).status == "unique"


def test_two_threadings_of_the_same_dots_cannot_be_told_apart():
    puzzle = blank(find_genre("yajilin"), (4, 4))
    no_pits = plant(puzzle.model(plain=True), [{cell: "o"} for cell in puzzle.grid.cells])
    with pytest.raises(NoRepair, match="tells the answer to keep from another"):
        repair(puzzle, puzzle.answer(no_pits))


def test_whenever_time_runs_out_only_a_proven_puzzle_is_called_unique():
    whole, _ = generated("akari", 6)
    puzzle = whole.without(clue.key for clue in whole.clues())
    outcomes = set()
    for looks in (int(1.5**power) for power in range(22)):
        found = repair(puzzle, deadline=Impatient(looks))
        outcomes.add((found.solution is not None, found.final))
        if found.solution:
            assert search.solve(found.puzzle).solutions == (found.solution,)
    assert outcomes >= {(False, False), (True, False)}
    assert (False, True) not in outcomes


@pytest.mark.parametrize("genre", CLUED_GENRES)
def test_suggestions_leave_the_solutions_that_they_claim(genre):
    ambiguous = [puzzle for puzzle in tiny_drafts(genre) if len(answers(puzzle)) > 1]
    offered = [(puzzle, suggest(puzzle, most=3).best) for puzzle in ambiguous[:3]]
    assert any(best for _, best in offered)
    for puzzle, best in offered:
        for suggestion in best:
            assert 0 < suggestion.left.solutions == len(answers(suggestion.puzzle))
            assert suggestion.left.solutions < len(answers(puzzle))


def test_the_command_prints_the_puzzle_and_leaves_the_file_alone(cli, tmp_path):
    path = tmp_path / "draft.toml"
    path.write_text(AMBIGUOUS)
    result = cli("repair", path)
    puzzle = puzzlesat.load(result.stdout)
    assert (result.exit_code, path.read_text()) == (0, AMBIGUOUS)
    assert (puzzle.title, puzzle.author, puzzle.notes) == ("Two Ways", "A setter", "First draft")
    assert search.solve(puzzle).status == "unique"
    assert "r4c4" in result.stderr

    assert cli("repair", path, "-o", path).stdout == ""
    assert path.read_text() == result.stdout
    again = cli("repair", path)
    assert (again.stdout, again.stderr) == (result.stdout, "unique: no change is needed\n")


def test_the_command_keeps_each_answer_in_turn(cli, tmp_path):
    text = 'genre = "akari"\ngrid = ". . #"\n'
    for answer in answers(puzzlesat.load(text)):
        (tmp_path / "answer.json").write_text(json.dumps(answer.to_json()))
        arguments = "repair", "-", "--keep", tmp_path / "answer.json", "--json"
        record = json.loads(cli(*arguments, input=text).stdout)
        assert (record["status"], record["solution"]) == ("unique", answer.to_json())
        best = json.loads(cli(*arguments, "--suggest", input=text).stdout)["suggestions"][0]
        assert search.solve(puzzlesat.load(best["puzzle"])).solutions == (answer,)


def test_an_unproven_repair_never_overwrites_a_file(cli, tmp_path):
    path = tmp_path / "draft.toml"
    path.write_text(AMBIGUOUS + "# my comment\n")
    result = cli("repair", path, "-o", path, "--timeout", 0)
    assert (result.exit_code, path.read_text()) == (3, AMBIGUOUS + "# my comment\n")
    assert "not final" in result.stderr


@pytest.mark.parametrize(
    ("text", "answer", "status", "reason"),
    [
        ('genre = "targets"\ngrid = "aabb\\naabb\\ncccc\\ncccc"', None, 1, "3 regions hold 3"),
        ('genre = "akari"\ngrid = ". . ."', [["R", ".", "R"]], 1, "attacks"),
        ('genre = "akari"\ngrid = ". # ."', [["R", ".", "R"]], 1, "r1c2 cannot hold"),
        ('genre = "akari"\ngrid = ". . ."', [["R"]], 2, "1 rows of 3 tokens"),
    ],
)
def test_what_cannot_be_repaired_stops_with_the_reason(cli, tmp_path, text, answer, status, reason):
    (tmp_path / "answer.json").write_text(json.dumps({"grid": answer}))
    keep = ["--keep", tmp_path / "answer.json"] if answer else []
    result = cli("repair", "-", *keep, input=text + "\n")
    assert (result.exit_code, result.stdout) == (status, "")
    assert reason in result.stderr
