"""Repair keeps a setter's design, and the tools for setting forwards tell the truth."""

import json

import pytest
from drafts import CLUED_GENRES, answers, draft

import puzzlesat
from puzzlesat.encoders.registry import find_genre
from puzzlesat.hints.rating import rate
from puzzlesat.hints.sticking import sticking_point
from puzzlesat.setting.clues import true_clues
from puzzlesat.setting.design import symmetries_of
from puzzlesat.setting.forced import forced
from puzzlesat.setting.generate import generate
from puzzlesat.setting.minimize import TooHard, minimize
from puzzlesat.setting.repair import NoRepair, repair
from puzzlesat.setting.suggest import suggest
from puzzlesat.solvers import search


def puzzle_of(genre, rows):
    return find_genre(genre)({"grid": rows.replace("/", "\n")})


def turned(cells, puzzle):
    return {(puzzle.grid.height - 1 - row, puzzle.grid.width - 1 - col) for row, col in cells}


def generated(genre, side, difficulty="any", seed=1):
    (made,) = generate(find_genre(genre), (side, side), seed, difficulty=difficulty)
    return made.puzzle, search.solve(made.puzzle).solutions[0]


WALLS = puzzle_of("akari", "#..../...#./...../.#.../....#")


@pytest.mark.parametrize(
    ("genre", "rows", "expected"),
    [
        ("akari", "#../.../..#", ["180"]),
        ("akari", ".#./#../...", ["diagonal"]),
        ("akari", "#../.../...", []),
        ("akari", "#.#./....", []),
        ("ariadne", "S.../x..x/F...", ["180", "left-right"]),
        ("targets", "aabb/aabb/ccdd/cddd", []),
        ("targets", "aaab/cabb/ccdb/cddd", ["180", "90"]),
    ],
)
def test_a_drafts_symmetry_is_seen(genre, rows, expected):
    assert symmetries_of(puzzle_of(genre, rows)) == expected


def test_an_early_line_draft_gets_signs_on_its_blocks_and_a_rich_answer():
    early = puzzle_of("ariadne", "S....../......./..x..../......./....x../......./......F")
    found = repair(early)
    assert search.solve(found.puzzle).solutions == (found.solution,)
    assert early.blocked <= found.puzzle.signs.keys()
    assert turned(found.puzzle.blocked, early) == found.puzzle.blocked
    assert len(early.marks(found.solution).holding("#")) >= 4


def test_walls_stay_symmetric_and_numerals_on_request():
    assert turned(walls := repair(WALLS).puzzle.walls, WALLS) == walls.keys()
    lopsided = WALLS.with_tokens({(1, 3): "2", (2, 0): "#"})
    mended = repair(lopsided, symmetry="180").puzzle
    numerals = {clue.key for clue in mended.clues()}
    assert turned(numerals, WALLS) == numerals > {(1, 3)}
    assert turned(mended.walls, WALLS) == mended.walls.keys()


def test_locked_places_are_left_alone():
    clashing = puzzle_of("akari", ".../.4./.0.")
    for locked, other in ((1, 1), (2, 1)), ((2, 1), (1, 1)):
        mended = repair(clashing, locked=[locked]).puzzle
        assert mended.tokens[locked] == clashing.tokens[locked]
        assert mended.tokens[other] != clashing.tokens[other]
    with pytest.raises(NoRepair):
        repair(clashing, locked=[(1, 1), (2, 1)])


def test_only_the_named_kinds_are_used():
    bare = puzzle_of("akari", ".../...")
    assert repair(bare).puzzle.walls
    with pytest.raises(NoRepair, match="more kinds of clue: wall"):
        repair(bare, only=["numeral"])


def test_a_light_maze_gets_its_usual_clues():
    whole, answer = generated("light-maze", 6)
    mended = repair(whole.without(clue.key for clue in whole.clues()[:3]), answer).puzzle
    assert (mended.labels, mended.givens) == ({}, {})


def test_repair_and_minimize_hold_to_a_difficulty():
    hard, answer = generated("akari", 7, "hard")
    with pytest.raises(TooHard):
        minimize(hard, difficulty="easy")
    easy = repair(hard, difficulty="easy").puzzle
    trimmed = minimize(easy, difficulty="easy").puzzle
    assert [rate(it).label for it in (hard, easy, trimmed)] == ["hard", "easy", "easy"]
    assert hard.marks(answer).holding("R") == easy.marks(*search.solve(easy).solutions).holding("R")
    for clue in trimmed.clues():
        fewer = trimmed.without([clue.key])
        assert search.solve(fewer).status == "multiple" or rate(fewer).label != "easy"


def test_suggestions_on_an_early_draft_go_by_what_they_settle():
    early = puzzle_of("akari", "......./......./..#..../......./....#../......./.......")
    best = suggest(early, most=3).best
    assert [it.left.exact for it in best] == [False] * 3
    assert best[0].settles == len(forced(best[0].puzzle).marks.cells) - 2 >= best[2].settles > 0


def test_suggestions_that_settle_no_cell_go_by_the_candidates_that_they_strike(monkeypatch):
    for name, less in ("repair_starts.ANSWERS", 4), ("suggest.COUNT_LIMIT", 2):
        monkeypatch.setattr(f"puzzlesat.setting.{name}", less)
    rows = ".......\n" * 7
    early = puzzlesat.load(f'genre = "light-maze"\ndigits = "1-4"\ngrid = """\n{rows}"""\n')
    best = [it for it in suggest(early, most=6, only=["sum"]).best if not it.settles]
    strikes = [it.strikes for it in best]
    assert strikes == sorted(strikes, reverse=True) and strikes[0] > strikes[-1]
    assert f"rules out {strikes[0]} more candidates" in best[0].text


@pytest.mark.parametrize("genre", CLUED_GENRES)
def test_candidates_are_the_tokens_of_all_solutions(genre):
    for seed in range(8):
        puzzle = draft(genre, seed)
        expected = {
            (row, col): {answer.grid[row][col] for answer in answers(puzzle)}
            for row, col in puzzle.grid.cells
            if answers(puzzle)
        }
        found = forced(puzzle, candidates=True).candidates or {}
        assert {cell: set(tokens) for cell, tokens in found.items()} == expected


def test_candidates_that_follow_from_borders_are_found_too():
    puzzle = puzzle_of("fillomino", ". . ./. 1 .")
    found = forced(puzzle, candidates=True)
    assert (found.candidates[0, 0], found.all_candidates) == (["2", "3", "5"], True)


@pytest.mark.parametrize(("genre", "side"), [("akari", 6), ("ariadne", 7)])
def test_clues_are_true_and_the_first_lets_a_person_go_on(genre, side):
    whole, answer = generated(genre, side, None)
    spare = minimize(whole).puzzle
    puzzle = spare.without([spare.clues()[0].key])
    menu = true_clues(puzzle, answer)
    assert not any(offer.puzzle.violations(answer) for offer in menu.offers)
    further = sticking_point(menu.offers[0].puzzle, puzzle.marks(answer), "hard")
    assert menu.offers[0].headway > 0
    assert further != menu.sticking.marks and menu.offers[0].finishes == (further is None)


def test_the_clues_command_filters_and_refuses(cli, tmp_path):
    text = 'genre = "akari"\ngrid = "#..../...../...../...../....#"\n'.replace("/", "\\n")
    path = tmp_path / "answer.json"
    path.write_text(cli("solve", "-", "--json", input=text).stdout)

    def run(*more):
        return cli("clues", "-", "--keep", path, *more, input=text)

    listed = json.loads(run("--json", "--near", "r2c2").stdout)["clues"]
    assert [(clue["kind"], clue["cells"]) for clue in listed] == [("numeral", [[1, 1]])]
    assert listed[0]["text"] in run().stdout
    assert 'did you mean "numeral"' in run("--only", "numerals").stderr
    text = text.replace("#", "4", 1)
    assert (run().exit_code, "does not solve the draft" in run().stderr) == (1, True)


def test_a_difficulty_is_met_with_another_answer_than_the_shortest_repairs(monkeypatch):
    monkeypatch.setattr("puzzlesat.setting.repair._eased", lambda *_: None)
    early = puzzle_of("akari", "..#../#..../..#../....#/..#..")
    found = repair(early, only=["numeral"], difficulty="easy")
    assert rate(found.puzzle).label == "easy" and found.puzzle.walls.keys() == early.walls.keys()
    assert 0 < len(found.edits) < len(early.walls)
