import csv
import json
import os
import pty
import signal
import subprocess
from contextlib import closing, suppress
from html.parser import HTMLParser
from itertools import count

import psutil
import pytest
from batching import (
    LOOP,
    NONE,
    ONE,
    TWO,
    collection,
    eventually,
    genre_file,
    gone,
    results,
    running,
    text_of,
    unruly,
)

import puzzlesat
from puzzlesat.batch import supervisor
from puzzlesat.batch.job import Job, Limits, config_name, fingerprint
from puzzlesat.batch.judging import Referee
from puzzlesat.batch.plan import Plan, configurations
from puzzlesat.batch.pool import LocalPool
from puzzlesat.batch.summary import Summary
from puzzlesat.batch.worker import run_job
from puzzlesat.formats.draft import Reading
from puzzlesat.formats.sources import Entry
from puzzlesat.solvers.session import Config


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.fixture
def puzzles(tmp_path):
    return lambda *rows: collection(tmp_path / "set.jsonl", *rows)


def job(text, expected=None, seconds=60.0):
    entry = Entry("here", text, "p", expected)
    return Job(entry, Reading(), fingerprint(entry, Reading()), Config(), 1, Limits(seconds))


def test_a_line_holds_what_solve_gives(cli, puzzles, out):
    source = puzzles(ONE, TWO, NONE, LOOP)
    ran = cli("bench", source, "--jobs", 2, "--out", out)
    assert ran.exit_code == 0
    solved = map(json.loads, cli("solve", source, "--json").stdout.splitlines())
    for line, alone in zip(sorted(results(out), key=lambda r: r["id"]), solved, strict=True):
        assert line["seconds"].keys() == alone.pop("seconds").keys()
        assert line.items() >= alone.items()
    header, akari, yajilin, closing = (line.split() for line in ran.stdout.splitlines())
    assert header[-7:] == ["median", "p95", "max", "total", "encode", "solve", "prove"]
    assert akari[:9] == ["akari", "auto", "3", "1", "1", "1", "0", "0", "0"]
    assert yajilin[:4] == ["yajilin", "auto", "1", "1"]
    assert closing[:8] == ["4", "results:", "4", "ok,", "but", "2", "not", "unique"]


@pytest.mark.parametrize(
    ("text", "expected", "outcome"),
    [
        (ONE, {"status": "unique", "solution": {"grid": [["R"]]}, "count": 1}, "ok"),
        (ONE, {"status": "multiple"}, "failed"),
        (ONE, {"status": "error"}, "failed"),
        (ONE, {"solution": {"grid": [["."]]}}, "failed"),
        (ONE, {"solution": {"grid": [["R", "."]]}}, "failed"),
        (ONE, {"count": 0}, "failed"),
        (NONE, {"count": 0}, "ok"),
        (NONE, {"solution": {"grid": [["R", "#"]]}}, "failed"),
        (TWO, {"count": 2, "solution": {"grid": [[".", "R"]]}}, "ok"),
        (TWO, {"count": 3}, "failed"),
        (TWO.replace(". .", ". . . . . ."), {"count": 2}, "failed"),
        *[
            (TWO.replace(". .", ". . ."), {"solution": {"grid": [list(row)]}}, "ok")
            for row in ("R..", ".R.", "..R")
        ],
        ("genre = 3", {"status": "error"}, "ok"),
        ("genre = 3", {"status": "unique"}, "unreadable"),
        ("genre = 3", {}, "unreadable"),
        (ONE, {"status": "uniq"}, "unreadable"),
        (ONE, {"status": ["unique"]}, "unreadable"),
        (ONE, {"count": "1"}, "unreadable"),
        (ONE, {"solution": "R"}, "unreadable"),
    ],
)
def test_expectations(text, expected, outcome):
    assert run_job(job(text, expected), lambda known: None)["outcome"] == outcome


def test_the_time_limit_decides_nothing():
    found = run_job(job(ONE, {"status": "unique", "count": 1}, seconds=0), lambda known: None)
    assert (found["status"], found["outcome"]) == ("unknown", "undecided")


@pytest.mark.parametrize(
    ("row", "flags", "status"),
    [({"puzzle": ONE, "status": "none"}, (), 1), ("nonsense", (), 2), (ONE, ("--timeout", 0), 3)],
)
def test_exit_status(cli, puzzles, row, flags, status):
    ran = cli("bench", puzzles(row, ONE), *flags)
    assert ran.exit_code == status
    assert "p0 (auto)" in ran.stderr


def test_each_mishap_costs_one_result(cli, puzzles, out, tmp_path):
    refusal = {"puzzle": unruly("die"), "status": "error"}
    source = puzzles(refusal, ONE, unruly("raise"), unruly("hoard", 200), ONE)
    source.write_text("{not json\n" + source.read_text())
    ran = cli("bench", source, "--out", out, "--memory-limit", 150, *genre_file(tmp_path))
    assert ran.exit_code == 3
    assert [(r["status"], r.get("cause"), r["genre"], r["outcome"]) for r in results(out)] == [
        ("error", "input", None, "unreadable"),
        ("error", "crash", "unruly", "failed"),
        ("unique", None, "akari", "ok"),
        ("error", "crash", "unruly", "failed"),
        ("error", "memory", "unruly", "undecided"),
        ("unique", None, "akari", "ok"),
    ]


def test_no_puzzle_pays_for_memory_that_others_left(cli, puzzles, tmp_path):
    source = puzzles(*[unruly("hoard", 70)] * 3)
    assert cli("bench", source, "--memory-limit", 150, *genre_file(tmp_path)).exit_code == 0


def test_a_worker_that_ignores_the_time_limit_is_killed(cli, puzzles, out, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "GRACE_SECONDS", 0.5)
    cli("bench", puzzles(unruly("hang")), "--out", out, "--timeout", 1, *genre_file(tmp_path))
    [line] = results(out)
    assert (line["status"], line["cause"], line["solutions"]) == ("unknown", "time", [])


@pytest.mark.parametrize(("jobs", "cores"), [(1, "all"), (2, "1")])
def test_several_workers_take_one_core_each(cli, puzzles, tmp_path, monkeypatch, jobs, cores):
    monkeypatch.delenv("PUZZLESAT_CORES", raising=False)
    cli("bench", puzzles(unruly("cores", tmp_path / "note")), "-j", jobs, *genre_file(tmp_path))
    assert (tmp_path / "note").read_text() == cores


def test_an_idle_worker_ends_and_is_replaced(monkeypatch):
    monkeypatch.setattr(supervisor, "IDLE_SECONDS", 0.1)
    others = set(psutil.Process().children())
    with closing(supervisor.Supervisor(Plan([]).setup(one_core=True))) as worker:
        for _ in range(2):
            assert worker.run(job(ONE))["status"] == "unique"
            eventually(lambda: set(psutil.Process().children()) <= others)


def test_input_is_read_only_a_window_ahead():
    read, ahead = count(), []

    def jobs():
        for _ in range(100):
            ahead.append(next(read) - len(delivered))
            yield job(ONE)

    delivered = []
    pool = LocalPool(Plan([]).setup(one_core=True), workers=1)
    try:
        pool.run(jobs(), delivered.append)
    finally:
        pool.close()
    assert len(delivered) == 100
    assert max(ahead) <= pool.window < 50


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_resuming_after_a_stop(cli, puzzles, out, tmp_path, stop, status):
    note = tmp_path / "note"
    twin = {"id": "twin", "puzzle": ONE}
    source = puzzles(twin, {"id": "twin", "puzzle": TWO}, unruly("hang once", note), twin, NONE)
    command = ("bench", source, "--out", out, *genre_file(tmp_path))
    with running("puzzlesat", *command) as child:
        worker = int(eventually(lambda: text_of(note)).split()[0])
        eventually(lambda: text_of(out).count("\n") == 2)
        child.send_signal(stop)
        assert child.wait() == status
    eventually(lambda: gone(worker))
    kept = out.read_text()
    out.write_text(kept + kept[:40])

    ran = cli(*command, "--resume")
    assert ran.exit_code == 0
    assert "5 results: 5 ok" in ran.stdout
    assert out.read_text().startswith(kept)
    assert [line["id"] for line in results(out)] == ["twin", "twin", "p2", "twin", "p4"]


def test_a_file_cut_anywhere_resumes(cli, puzzles, out):
    source = puzzles(ONE, TWO)
    cli("bench", source, "--out", out)
    whole = out.read_bytes()
    for length in 3, whole.index(b"\n"), len(whole):
        out.write_bytes(whole[:length])
        assert cli("bench", source, "--out", out, "--resume").exit_code == 0
        assert [line["id"] for line in results(out)] == ["p0", "p1"]


VERSION_1 = (
    '{"id": "p0", "genre": "akari", "size": [1, 1], "status": "unique", "solutions": '
    '[{"grid": [["R"]]}], "backend": "sat", "seconds": {"encode": 1, "solve": 2, "prove": 3, '
    '"total": 7}, "outcome": "ok", "place": "set.jsonl:1", "config": "auto", "repeat": 1, "bench": '
    '{"version": 1, "fingerprint": "9032dd4c1bfc6bb043ab", '
    '"limits": {"seconds": 120.0, "megabytes": 4096}}}\n'
)


def test_results_of_the_first_version_stay_readable(cli, puzzles, out):
    out.write_text(VERSION_1)
    ran = cli("bench", puzzles(ONE), "--out", out, "--resume", "--timeout", 5)
    assert (ran.exit_code, out.read_text()) == (0, VERSION_1)
    assert "7 s" in ran.stdout
    assert "other limits" in ran.stderr


@pytest.mark.parametrize(
    ("stored", "puzzle", "flags", "message"),
    [
        (VERSION_1, ONE, (), "already exists"),
        (VERSION_1, TWO, ("--resume",), "not part of this run"),
        (VERSION_1, ONE, ("--resume", "--backend", "cpsat"), "not part of this run"),
        (VERSION_1.replace('"version": 1', '"version": 2'), ONE, ("--resume",), "newer"),
        (VERSION_1.replace('"total": 7', '"total": "7"'), ONE, ("--resume",), "no result"),
        ('{"id": "mine", "puzzle": "..."}', ONE, ("--resume",), "no result"),
        ("a shopping list", ONE, ("--resume",), "no result"),
        (VERSION_1, ONE, ("--overwrite", "--html", "no/such/folder.html"), "cannot write"),
    ],
)
def test_earlier_results_are_never_harmed(cli, puzzles, out, stored, puzzle, flags, message):
    out.write_text(stored)
    ran = cli("bench", puzzles(puzzle), "--out", out, *flags)
    assert (ran.exit_code, out.read_text()) == (2, stored)
    assert message in ran.stderr


def test_an_input_is_never_an_output(cli, puzzles):
    source = puzzles(ONE)
    for flag in "--out", "--csv", "--html":
        assert "is an input" in cli("bench", source, flag, source, "--overwrite").stderr


def test_a_run_does_not_read_its_own_results(cli, puzzles, out, tmp_path):
    puzzles(ONE, TWO)
    for flag in "--overwrite", "--overwrite", "--resume":
        assert cli("bench", tmp_path, "--out", out, flag).exit_code == 0
        assert len(results(out)) == 2


def test_results_come_while_input_waits_and_the_file_is_locked(cli, puzzles, out):
    source = puzzles(ONE)
    with running("puzzlesat", "bench", "-", "--out", out, stdin=subprocess.PIPE) as child:
        child.stdin.write(source.read_bytes())
        child.stdin.flush()
        eventually(lambda: text_of(out))
        assert "another run" in cli("bench", source, "--out", out, "--resume").stderr
        child.stdin.close()
        assert child.wait() == 0


@pytest.mark.parametrize(
    ("backends", "engines", "forms", "names"),
    [
        ("", "", "", "auto"),
        ("sat cpsat sat", "", "", "sat cpsat"),
        ("", "auto cadical195", "", "sat sat/cadical195"),
        ("", "", "cuts flow", "sat/cuts cpsat/flow"),
        ("sat cpsat", "minisat22", "cuts tree", "sat/minisat22/cuts sat/minisat22/tree cpsat"),
    ],
)
def test_configurations(backends, engines, forms, names):
    found = configurations(backends.split(), engines.split(), forms.split())
    assert list(map(config_name, found)) == names.split()


def test_a_choice_is_never_dropped_silently(cli, puzzles):
    ran = cli("bench", puzzles(ONE), "--backend", "sat", "--connectivity", "cuts,flow")
    assert (ran.exit_code, "needs the cpsat back end" in ran.stderr) == (2, True)


def test_configurations_and_repeats_agree(cli, puzzles):
    ran = cli("bench", puzzles(LOOP, TWO), "--backend", "sat,cpsat", "--repeat", 2, "--json")
    lines = [json.loads(line) for line in ran.stdout.splitlines()]
    assert ran.exit_code == 0
    assert len({(line["id"], line["backend"], line["repeat"]) for line in lines}) == len(lines) == 8


def test_a_disagreement_fails_even_across_a_resume(cli, puzzles, out, tmp_path):
    source = puzzles(unruly("fickle", tmp_path / "note"))
    command = ("bench", source, "--out", out, *genre_file(tmp_path))
    assert cli(*command, "--connectivity", "cuts").exit_code == 0
    for _ in range(2):
        ran = cli(*command, "--connectivity", "cuts,tree", "--resume")
        assert ran.exit_code == 1
        assert ran.stderr.count("sat/tree says unique, but sat/cuts says none") == 1


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        (("unique", "a"), ("unique", "a"), True),
        (("unique", "a"), ("unique", "b"), False),
        (("unique", "a"), ("unknown", "a"), True),
        (("unique", "a"), ("unknown", "b"), False),
        (("none", ""), ("unknown", ""), True),
        (("none", ""), ("unknown", "a"), False),
        (("multiple", "ab"), ("multiple", "cd"), True),
        (("multiple", "ab"), ("unique", "a"), False),
    ],
)
def test_what_counts_as_a_disagreement(one, other, agree):
    for runs in (one, other), (other, one):
        referee = Referee(runs_each=2)
        for repeat, (status, solutions) in enumerate(runs):
            found = {"status": status, "solutions": list(solutions), "outcome": "ok"}
            last = referee.review(job(ONE)._replace(repeat=repeat).record(found))
        assert (last["outcome"] == "ok") == agree


def test_the_figures():
    summary = Summary()
    for spent in range(100, 0, -1):
        seconds = {"encode": 1, "solve": 2, "prove": 3, "total": spent}
        summary.add(json.loads(VERSION_1) | {"seconds": seconds})
    assert summary.groups["akari", "auto"].times() == {
        **{"median": 50.5, "p95": 95, "max": 100, "total": 5050},
        **{"encode": 100, "solve": 200, "prove": 300},
    }


def test_reports_keep_text_as_text(cli, puzzles, tmp_path):
    ids = ["=1+1", " @x", '<script src="x">', "\x1b[2J\ud800"]
    source = puzzles(*({"id": name, "puzzle": ONE, "status": "none"} for name in ids), LOOP)
    ran = cli("bench", source, "--csv", tmp_path / "r.csv", "--html", tmp_path / "r.html")
    assert "\x1b" not in ran.output

    with open(tmp_path / "r.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["id"] for row in rows] == ["'=1+1", "' @x", ids[2], r"\x1b[2J\ud800", "p4"]
    assert float(rows[4]["total"]) > 0

    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed((tmp_path / "r.html").read_text())
    assert not {"script", "src", "href"} & set(tags)
    assert {ids[2], "Cactus plot", "Time against size", "cores", puzzlesat.__version__} < set(texts)


def test_a_terminal_gets_a_progress_bar(puzzles):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    shown = b""
    with running("puzzlesat", "bench", puzzles(ONE, TWO), stderr=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError):  # how Linux ends a terminal's output
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"2/2" in shown
