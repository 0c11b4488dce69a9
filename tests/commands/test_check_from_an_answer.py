"""`check --keep`, what `--watch` remembers, and what a long check says meanwhile."""

import json
import sys
import time

from checkout import EXAMPLES

import puzzlesat
from puzzlesat.commands import progress
from puzzlesat.setting import watch
from puzzlesat.solvers import search

OPEN = 'genre = "akari"\ngrid = """\n...\n...\n...\n"""'
CLUED = OPEN.replace("...", "0..", 1)
KEPT = [list(".R."), list("R.."), list("..R")]


def kept_file(tmp_path, grid):
    (path := tmp_path / "answer.json").write_text(json.dumps({"grid": grid}))
    return path


def test_a_right_answer_is_the_first_solution(cli, tmp_path):
    ran = cli("check", "-", "--json", "--keep", kept_file(tmp_path, KEPT), input=OPEN)
    found = json.loads(ran.stdout)
    assert (found["status"], found["solutions"][0]["grid"], ran.stderr) == ("multiple", KEPT, "")


def test_a_wrong_answer_is_said_to_be_so_and_changes_no_verdict(cli, tmp_path):
    puzzle = EXAMPLES / "targets" / "small.toml"
    side = puzzlesat.load(puzzle).grid.height
    ran = cli("check", puzzle, "--keep", kept_file(tmp_path, [["."] * side] * side))
    assert (ran.exit_code, "unique" in ran.stdout) == (0, True)
    assert "the kept answer breaks a rule: row 1" in ran.stderr


def test_an_answer_of_another_size_is_refused(cli, tmp_path):
    ran = cli("check", "-", "--keep", kept_file(tmp_path, KEPT[:2]), input=OPEN)
    assert (ran.exit_code, "must have 3 rows" in ran.stderr) == (2, True)


def test_watch_starts_from_the_last_answer(cli, tmp_path, monkeypatch):
    path, asked, solve = tmp_path / "draft.toml", [], search.solve

    def saves(source, seconds):
        for text in OPEN, OPEN.replace("...", "4..", 1), CLUED:
            path.write_text(text)
            yield watch.UntilSaved(source, seconds)

    def spy(*arguments):
        asked.append((arguments[4], solve(*arguments)))
        return asked[-1][1]

    path.touch()
    monkeypatch.setattr(watch, "saves", saves)
    monkeypatch.setattr(search, "solve", spy)
    cli("check", "--watch", path)
    first = asked[0][1].solutions[0]
    assert [(near, result.status) for near, result in asked] == [
        (None, "multiple"),
        (first, "none"),
        (first, "multiple"),
    ]


def test_a_long_check_says_what_is_known_and_then_wipes_it(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    shown = ""
    with progress.status_line("looking") as tell:
        tell("a solution exists")
        while "a solution exists (" not in shown:
            time.sleep(0.01)
            shown += capsys.readouterr().err
    assert capsys.readouterr().err.endswith(" \r")
