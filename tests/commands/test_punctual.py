"""On a vast grid the time limit holds even against work that never looks at the clock."""

import json
import os
import signal
import threading
from unittest.mock import Mock

import pytest

from puzzlesat.commands import punctual, solving
from puzzlesat.model.errors import PuzzleError
from puzzlesat.setting import conflict
from puzzlesat.solvers import search

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the work cannot be forked")

AMBIGUOUS = 'genre = "akari"\ngrid = ". .\\n. ."'
IMPOSSIBLE = 'genre = "akari"\ngrid = "4 .\\n. ."'


@pytest.fixture(autouse=True)
def every_grid_is_vast(monkeypatch):
    monkeypatch.setattr(punctual, "VAST", 1)
    monkeypatch.setattr(punctual, "GLANCED", 0)


def hang(*arguments):
    threading.Event().wait()


@pytest.fixture
def time_ends_at_the_first_answer(monkeypatch):
    """The search hangs once it has told of one, and the clock runs out when that is heard."""
    monkeypatch.setattr(search, "blocking_clause", hang)
    keep_time = punctual.punctually

    def punctually(work, puzzle, deadline, hear=None, grace=0):
        def hear_last(news):
            hear(news)
            monkeypatch.setattr(punctual.Deadline, "check", raise_out_of_time)

        return keep_time(work, puzzle, deadline, hear_last, grace)

    monkeypatch.setattr(solving, "punctually", punctually)


def raise_out_of_time(deadline):
    raise solving.OutOfTime


@pytest.mark.parametrize("command", ["solve", "check", "count"])
@pytest.mark.parametrize("puzzle", [AMBIGUOUS, IMPOSSIBLE])
def test_work_that_ends_in_time_prints_what_it_would_without_a_limit(cli, command, puzzle):
    def printed(*limit):
        done = cli(command, "-", *limit, input=puzzle)
        return done.exit_code, [line.partition(" (sat")[0] for line in done.output.splitlines()]

    assert printed("--timeout", 600) == printed()


@pytest.mark.parametrize("command", ["solve", "check", "count"])
def test_a_step_that_hangs_is_cut_short(cli, monkeypatch, command):
    monkeypatch.setattr(search, "answers", hang)
    assert cli(command, "-", "--timeout", 0.05, input=AMBIGUOUS).exit_code == 3


def test_what_was_found_is_kept(cli, time_ends_at_the_first_answer):
    record = json.loads(cli("solve", "-", "--timeout", 600, "--json", input=AMBIGUOUS).stdout)
    assert (record["status"], len(record["solutions"])) == ("unknown", 1)


def test_what_was_counted_is_kept(cli, time_ends_at_the_first_answer):
    assert "at least 1 solution" in cli("count", "-", "--timeout", 600, input=AMBIGUOUS).stdout


def test_an_answer_with_no_time_to_be_drawn_is_printed_as_tokens(
    cli, time_ends_at_the_first_answer
):
    done = cli("solve", "-", "--timeout", 600, input=AMBIGUOUS)
    assert "no time was left to draw" in done.stderr
    assert sorted("".join(done.stdout.splitlines()[1:3]).replace(" ", "")) == list("..RR")


def test_a_conflict_that_was_not_found_in_time_says_so(cli, monkeypatch):
    monkeypatch.setattr(conflict, "find_conflict", lambda *given: raise_out_of_time(None))
    record = json.loads(cli("check", "-", "--timeout", 600, "--json", input=IMPOSSIBLE).stdout)
    assert record["status"] == "none"
    assert "Stopped before" in record["conflict"]["reason"]
    assert not record["conflict"]["minimal"]


@pytest.mark.parametrize(("glance", "forks"), [(600, 0), (0, 1)])
def test_only_what_a_glance_does_not_settle_is_forked(cli, monkeypatch, glance, forks):
    monkeypatch.setattr(punctual, "GLANCED", 4)
    monkeypatch.setattr(punctual, "GLANCE", glance)
    monkeypatch.setattr(os, "fork", fork := Mock(wraps=os.fork))
    record = json.loads(cli("solve", "-", "--timeout", 600, "--json", input=AMBIGUOUS).stdout)
    assert (record["status"], fork.call_count) == ("multiple", forks)


def refuse(*arguments):
    raise PuzzleError("too large a count")


def die(*arguments):
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize(("fault", "message"), [(refuse, "too large"), (die, "unexpectedly")])
def test_a_failure_is_no_verdict(cli, monkeypatch, fault, message):
    monkeypatch.setattr(search, "answers", fault)
    done = cli("solve", "-", "--timeout", 600, input=AMBIGUOUS)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr
