"""The solving and checking commands, as a user or a script meets them."""

import json
import os
import signal
import subprocess
import sys

import dratify
import pytest
from checkout import EXAMPLES
from pysat.formula import CNF
from pysat.solvers import Solver

import puzzlesat
from puzzlesat.cli import COMMANDS
from puzzlesat.solvers.engines import Engine

UNIQUE = EXAMPLES / "targets/small.toml"
AMBIGUOUS = EXAMPLES / "drafts/ambiguous.toml"
IMPOSSIBLE = EXAMPLES / "drafts/impossible.toml"
PUZZLESAT = [sys.executable, "-m", "puzzlesat"]

# Fourteen rooks and a king cannot share fourteen columns, which a solver takes very long to see.
HOPELESS = (
    f'genre = "totally-rooked"\npieces = {{ rook = 14, king = 1 }}\ngrid = {[["."] * 14] * 20}'
)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
@pytest.mark.parametrize(
    ("path", "status", "solutions", "solve_exit", "check_exit"),
    [(UNIQUE, "unique", 1, 0, 0), (AMBIGUOUS, "multiple", 2, 0, 1), (IMPOSSIBLE, "none", 0, 1, 1)],
)
def test_verdicts_and_exit_statuses(cli, backend, path, status, solutions, solve_exit, check_exit):
    for command, exit_code in ("solve", solve_exit), ("check", check_exit):
        result = cli(command, path, "--json", "--backend", backend)
        (record,) = records(result)
        assert (result.exit_code, record["status"]) == (exit_code, status)
        assert (len(record["solutions"]), record["backend"]) == (solutions, backend)
        assert set(record["seconds"]) == {"encode", "solve", "prove", "total"}


def test_every_example_but_the_drafts_is_unique(cli):
    folders = [folder for folder in sorted(EXAMPLES.iterdir()) if folder.name != "drafts"]
    paths = [path for folder in folders for path in folder.glob("*.toml")]
    assert [record["status"] for record in records(cli("check", "--json", *paths))] == [
        "unique"
    ] * len(paths)


def test_check_gives_its_reasons(cli):
    (record,) = records(cli("check", AMBIGUOUS, "--json"))
    one, other = (solution["grid"] for solution in record["solutions"])
    cells = [[r + 1, c + 1] for r in range(5) for c in range(5) if one[r][c] != other[r][c]]
    assert record["differs"] == cells
    conflict = records(cli("check", IMPOSSIBLE, "--json"))[0]["conflict"]
    assert [clue["name"] for clue in conflict["clues"]] == ["r2c2", "r4c4"]
    assert "There is a solution without the 4 at r2c2." in cli("check", IMPOSSIBLE).stdout


def test_all_puzzles_are_tried_and_the_highest_status_returned(cli):
    result = cli("solve", "missing.toml", IMPOSSIBLE, UNIQUE, "--json")
    assert [record["status"] for record in records(result)] == ["error", "none", "unique"]
    assert result.exit_code == 2
    assert "missing.toml" in result.stderr


@pytest.mark.parametrize(("limit", "count", "exact"), [(3, 3, False), (7, 7, True), (50, 7, True)])
def test_count(cli, limit, count, exact):
    result = cli("count", AMBIGUOUS, "--limit", limit, "--json")
    assert records(result) == [{"genre": "akari", "count": count, "exact": exact}]
    assert result.exit_code == 0


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
@pytest.mark.parametrize("command", ["solve", "check", "count", "forced"])
def test_a_time_limit_is_no_verdict(cli, command, backend):
    result = cli(command, "-", "--json", "--timeout", 0.2, "--backend", backend, input=HOPELESS)
    (record,) = records(result)
    assert result.exit_code == 3
    assert record.get("status") == "unknown" or record["exact"] is False


@pytest.mark.parametrize("engine", ["minicard", "cadical195", "tuned"])
def test_ctrl_c_is_no_verdict(engine, tmp_path):
    (tmp_path / "hard.toml").write_text(HOPELESS)
    command = [*PUZZLESAT, "solve", UNIQUE, tmp_path / "hard.toml", "--json", "--engine", engine]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(1)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, json.loads(out)["status"]) == (130, "unknown")
    assert b"Traceback" not in err


@pytest.mark.parametrize("question", [1, 2, 3, 4])
@pytest.mark.parametrize("command", ["solve", "check", "count", "forced", "minimize", "repair"])
def test_ctrl_c_at_any_stage_exits_130(cli, monkeypatch, command, question):
    run, asked = Engine.run, []

    def interrupted_run(*arguments):
        asked.append(arguments)
        if len(asked) == question:
            raise KeyboardInterrupt
        return run(*arguments)

    monkeypatch.setattr(Engine, "run", interrupted_run)
    result = cli(command, EXAMPLES / "akari/small.toml")
    assert asked and result.exit_code == (130 if len(asked) >= question else 0)


@pytest.mark.parametrize(
    ("genre", "grid", "code"),
    [
        ("yajilin", "..\\n..", "ES SW"),
        ("akari", ". 1", "R#"),
        ("fillomino", "10" + " 10" * 9, None),
    ],
)
def test_a_solution_code_can_be_split_into_its_cells(cli, genre, grid, code):
    result = cli("solve", "-", "--json", "--code", 1, input=f'genre = "{genre}"\ngrid = "{grid}"')
    assert records(result)[0]["codes"] == [code or grid]


def test_verify(cli, tmp_path):
    assert cli("verify", UNIQUE, EXAMPLES / "targets/small.answer.json").exit_code == 0
    answer = tmp_path / "answer.json"
    answer.write_text(json.dumps({"grid": [["*", ".", ".", "."]] * 4}))
    result = cli("verify", UNIQUE, answer, "--json")
    assert result.exit_code == 1
    touching = [fault for fault in records(result)[0]["violations"] if fault["rule"] == "touch"]
    assert touching[0]["cells"] == [[1, 1], [2, 1]]
    for content in '{"grid": [["*"]]}', '{"grid": 3}', "[", "[" * 100_000:
        answer.write_text(content)
        assert cli("verify", UNIQUE, answer).exit_code == 2


@pytest.mark.parametrize(("grid", "solvable"), [(". . x . .", False), (". . . . .", True)])
def test_dimacs_holds_the_connectivity(cli, grid, solvable):
    text = cli("export", "-", input=f'genre = "yajilin"\ngrid = "{grid}\\n{grid}"').stdout
    formula = CNF(from_string=text)
    assert f"p cnf {formula.nv} {len(formula.clauses)}\n" in text
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert solver.solve() is solvable


@pytest.mark.parametrize(
    "name", ["targets/small", "ariadnes-lament/small", "light-maze/small", "drafts/impossible"]
)
def test_an_independent_checker_accepts_the_certificate(cli, tmp_path, name):
    cli("check", EXAMPLES / f"{name}.toml", "--certificate", tmp_path)
    formula, proof = (tmp_path / "formula.cnf").read_text(), (tmp_path / "proof.drat").read_text()
    assert dratify.check_proof(dratify.parse_dimacs(formula), proof).ok
    if name != "drafts/impossible":
        assert cli("verify", tmp_path / "puzzle.toml", tmp_path / "solution.json").exit_code == 0
        *others, _ = formula.splitlines()
        unblocked = "\n".join([*others, "1 0\n"])
        assert not dratify.check_proof(dratify.parse_dimacs(unblocked), proof).ok


def test_a_tampered_proof_is_refused(cli, tmp_path):
    cli("check", EXAMPLES / "targets/nine.toml", "--certificate", tmp_path)
    formula = dratify.parse_dimacs((tmp_path / "formula.cnf").read_text())
    steps = (tmp_path / "proof.drat").read_text().splitlines()
    assert dratify.check_proof(formula, "\n".join(steps)).ok
    assert not dratify.check_proof(formula, steps[-1]).ok


def test_no_certificate_for_an_ambiguous_puzzle(cli, tmp_path):
    assert cli("check", AMBIGUOUS, "--certificate", tmp_path / "proof").exit_code == 1
    assert not (tmp_path / "proof").exists()


def test_a_certificate_is_not_replaced_by_the_next_puzzles(cli, tmp_path):
    lines = [json.dumps({"puzzle": path.read_text()}) + "\n" for path in (UNIQUE, IMPOSSIBLE)]
    assert cli("check", "-", "--certificate", tmp_path, input="".join(lines)).exit_code == 2
    assert puzzlesat.load(tmp_path / "puzzle.toml") == puzzlesat.load(UNIQUE)


@pytest.mark.parametrize(
    "command", ["solve", "verify -", "forced", "minimize", "repair", "hint", "explain", "rate"]
)
def test_an_unreadable_puzzle_gives_a_line_of_json(cli, command):
    result = cli(*command.split(), "-", "--json", input='genre = "akary"')
    (record,) = records(result)
    assert (result.exit_code, record["status"]) == (2, "error") and "akari" in record["error"]


def test_a_closed_standard_output_gives_a_message():
    closed = ["sh", "-c", '"$@" >&-', "sh", *PUZZLESAT, "solve", UNIQUE]
    result = subprocess.run(closed, capture_output=True, text=True, check=False)
    assert result.returncode == 2 and result.stderr.endswith("standard output is closed\n")


@pytest.mark.parametrize(
    ("fault", "message"),
    [("model.rool()", "faulty.py: line 4: AttributeError"), ("raise MemoryError", "out of memory")],
)
def test_a_failure_while_encoding_is_not_the_answer_no(tmp_path, fault, message):
    (tmp_path / "faulty.py").write_text(
        "from puzzlesat.encoders.digits.sudoku import Sudoku\n"
        f"class Faulty(Sudoku):\n    def encode(self, model):\n        {fault}\n"
    )
    command = [*PUZZLESAT, "solve", "-", "--genre", "faulty", "--genre-file", "faulty.py"]
    result = subprocess.run(
        command, input="....\n" * 4, cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert result.returncode == 2 and result.stderr.startswith(f"error: {message}")


def test_watch_outlives_a_half_typed_file_and_drops_a_stale_check(tmp_path):
    path = tmp_path / "draft.toml"

    def save(text):
        (tmp_path / "new").write_text(text)
        (tmp_path / "new").replace(path)
        while "checking" not in process.stderr.readline():
            assert process.poll() is None

    def verdict():
        return json.loads(process.stdout.readline())["status"]

    path.write_text(AMBIGUOUS.read_text())
    command = [*PUZZLESAT, "check", "--watch", "--json", "--timeout", "60", path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            assert verdict() == "multiple"
            process.stderr.readline()
            save('genre = "aka')
            assert verdict() == "error"
            save(HOPELESS)
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.5)
            save(UNIQUE.read_text())
            assert verdict() == "unique"
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()


def test_minimize_prints_a_puzzle_and_leaves_the_file_alone(cli, tmp_path):
    path = tmp_path / "draft.toml"
    path.write_text(text := 'genre = "akari"\nauthor = "A setter"\ngrid = ". 2 . 1"\n')
    result = cli("minimize", path, "--lock", "R1C4")
    trimmed = puzzlesat.load(result.stdout)
    assert (trimmed.data["grid"], trimmed.author) == (((".", "#", ".", "1"),), "A setter")
    assert path.read_text() == text
    assert cli("minimize", path, "--lock", "r1c1").exit_code == 2
    assert cli("minimize", AMBIGUOUS).exit_code == 1


def test_titles_cannot_drive_the_terminal(cli):
    result = cli("solve", "-", input='genre = "akari"\ntitle = "a\\u001b[2Jb"\ngrid = "."')
    assert "a\\x1b[2Jb" in result.stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(cli, command):
    assert f"  puzzlesat {command}" in cli(command, "--help").stdout


def test_a_small_puzzle_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "puzzlesat", "solve", UNIQUE]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "pysat" in imports
    for heavy in "ortools", "numpy", "rich", "reportlab", "light_maze", "sudoku":
        assert heavy not in imports


def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PUZZLESAT, "solve", UNIQUE], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
