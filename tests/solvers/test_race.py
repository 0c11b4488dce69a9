"""The second process changes how soon a verdict comes, never which."""

import subprocess
import sys
import threading
import time

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.encoders.light_maze.genre import LightMaze
from puzzlesat.model.deadline import Deadline, OutOfTime
from puzzlesat.model.model import Model
from puzzlesat.solvers import race, race_partner, search
from puzzlesat.solvers.engines import Engine
from puzzlesat.solvers.session import OverBudget, open_session

SMALL = puzzlesat.load(EXAMPLES / "light-maze" / "small.toml")
LOOP = puzzlesat.load(min((EXAMPLES / "yajilin").glob("*.toml")))
DRAFT = LightMaze({"digits": "1-1", "grid": "RGB1\nGR..\n....\n...."})


class Stuck:
    """A session that never decides anything, so that only its helpers can."""

    rough = None

    def solve(self, assumptions=(), deadline=None, conflicts=None):
        while True:
            deadline.check()
            time.sleep(0.005)
            if conflicts:
                raise OverBudget

    def add_clause(self, literals):
        pass

    def close(self):
        pass


@pytest.fixture
def partners(monkeypatch):
    """Makes every question call for a partner, and lists their processes."""
    started = []

    class Listed(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(race, "PATIENCE", 0)
    monkeypatch.setattr(race, "spare_core", lambda: True)
    monkeypatch.setattr(race_partner.subprocess, "Popen", Listed)
    return started


def plain_answers(puzzle):
    model = puzzle.model(plain=True)
    with open_session(model) as session:
        return sorted(search.answers(puzzle, model, session))


def pigeonholes(deadline=None):
    """A model that no solver decides soon."""
    model = Model(deadline)
    pigeons = [model.one_of(range(16)) for _ in range(17)]
    for hole in range(16):
        model.definitions.at_most(1, [pigeon[hole] for pigeon in pigeons])
    return model


@pytest.mark.parametrize("puzzle", [SMALL, DRAFT, LOOP], ids=["unique", "multiple", "loop"])
def test_the_partner_alone_finds_every_answer_and_refutes_the_rest(partners, puzzle):
    model = puzzle.model(Deadline(60), plain=True)
    racing = race.Race(model, Stuck())
    assert sorted(search.answers(puzzle, model, racing)) == plain_answers(puzzle)
    racing.close()
    assert [process.poll() is None for process in partners] == [False]


def test_a_solution_that_both_find_counts_once(partners):
    model = SMALL.model(Deadline(60), plain=True)
    racing = race.Race(model, Stuck())
    racing.check()
    while not racing._partner.has_report:
        model.deadline.check()
        time.sleep(0.01)
    with open_session(model) as session:
        racing.add_clause(search.blocking_clause(model, session.solve()))
    assert racing.solve() is None
    racing.close()


def test_a_dead_partner_is_no_refutation(partners):
    racing = race.Race(pigeonholes(Deadline(0.5)), Stuck())
    racing.check()
    partners[0].kill()
    with pytest.raises(OutOfTime):
        racing.solve()
    racing.close()


def test_the_search_goes_on_if_no_partner_can_start(partners, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert (search.solve(SMALL).status, partners) == ("unique", [])


def test_the_partner_ends_when_its_input_closes(partners):
    partner = race_partner.Partner(pigeonholes())
    partner._orders.put(None)
    assert partners[0].wait(30) == 0
    assert not partner.has_report
    partner.close()


class Unknown:
    """A class that the partner cannot import."""


def test_the_partner_ends_when_it_cannot_read_the_model(partners, monkeypatch):
    monkeypatch.setattr(Unknown, "__module__", "__main__")
    monkeypatch.setattr(sys.modules["__main__"], "Unknown", Unknown, raising=False)
    model = pigeonholes()
    model.cells[Unknown()] = {}
    partner = race_partner.Partner(model)
    assert partners[0].wait(30) == 0
    assert not partner.has_report
    partner.close()


def test_an_interrupt_ends_the_partner(partners):
    class Interrupting(Deadline):
        def check(self):
            if partners:
                raise KeyboardInterrupt

    with pytest.raises(search.Interrupted) as stop:
        search.solve(LOOP, deadline=Interrupting())
    assert stop.value.found.status == "unknown"
    assert partners[0].poll() is not None


def test_a_named_engine_runs_alone(partners):
    assert puzzlesat.solve(SMALL, engine="cadical195").status == "unique"
    assert partners == []


def test_the_environment_can_forbid_a_second_core(monkeypatch):
    monkeypatch.setenv("PUZZLESAT_CORES", "1")
    assert not race.spare_core()


def test_an_engine_closed_after_ctrl_c_is_not_searched(monkeypatch):
    late = []

    def interrupted_start(thread):
        late.append(thread)
        raise KeyboardInterrupt

    engine = Engine("cadical195")
    monkeypatch.setattr(threading.Thread, "start", interrupted_start)
    with pytest.raises(KeyboardInterrupt):
        engine.run([])
    engine.close()
    searches = []
    monkeypatch.setattr(engine.solver, "solve_limited", searches.append)
    late[0].run()
    assert searches == []
