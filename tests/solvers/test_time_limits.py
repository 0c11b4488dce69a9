"""The clock is seen during each long stretch of encoding and loading, not only between them."""

from threading import Event

import pytest

from puzzlesat.model.deadline import Deadline, OutOfTime
from puzzlesat.model.model import Model
from puzzlesat.solvers.glucose import GlucoseSession
from puzzlesat.solvers.session import Config, open_session


class Counting(Deadline):
    looks = 0

    def check(self):
        self.looks += 1


def test_while_variables_are_made():
    model = Model(Deadline(0))
    with pytest.raises(OutOfTime):
        for _ in range(10_000):
            model.new()


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_while_one_large_rule_is_loaded(backend):
    model = Model(clock := Counting())
    model.definitions.clauses += [(model.new(), model.new())] * 50_000
    open_session(model, Config(backend)).close()
    assert clock.looks >= 10


def test_while_glucose_overruns_its_slice(monkeypatch):
    model = Model()
    session = GlucoseSession(model)
    restarted, closed = Event(), Event()

    def overrun(*question):
        model.deadline = Deadline(0)
        restarted.wait(10)

    monkeypatch.setattr(session.engine, "run", overrun)
    monkeypatch.setattr(session.engine, "close", closed.set)
    with pytest.raises(OutOfTime), session:
        session.solve()
    assert not closed.is_set()  # the solver is still in use
    restarted.set()
