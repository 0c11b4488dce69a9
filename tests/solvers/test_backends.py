"""Every back end against the plain meaning of the constraint records."""

from itertools import product
from random import Random

import pytest

from puzzlesat.model.constraints import FALSE, TRUE, Connected, Count
from puzzlesat.model.deadline import Deadline, OutOfTime
from puzzlesat.model.errors import PuzzleError
from puzzlesat.model.grid import Grid, areas
from puzzlesat.model.model import Model
from puzzlesat.solvers import sat, trees
from puzzlesat.solvers.session import ENGINES, Config, OverBudget, open_session

CONFIGS = [Config(engine=engine) for engine in (*ENGINES["sat"], "tuned")]


def assignments(variables):
    for signs in product((1, -1), repeat=len(variables)):
        yield frozenset(sign * variable for sign, variable in zip(signs, variables, strict=True))


def solutions(model, config, variables):
    found = set()
    with open_session(model, config) as session:
        while (true := session.solve()) is not None:
            held = frozenset(v if v in true else -v for v in variables)
            found.add(held)
            session.add_clause([-literal for literal in held])
    return found


def holds(record, true):
    true = true | {TRUE}
    terms = [(lit, 1) for lit in record.literals] if isinstance(record, Count) else record.terms
    total = sum(weight for literal, weight in terms if literal in true)
    return not true.issuperset(record.when) or record.low <= total <= record.high


@pytest.mark.parametrize("config", CONFIGS, ids=lambda config: config.engine)
def test_counts_and_sums_with_constants_repeats_and_guards(config):
    rng = Random(1)
    for _ in range(40):
        model = Model()
        variables = list(model.new_for(range(8)).values())
        rule = model.rule("any")
        for _ in range(3):
            literals = [v * rng.choice((1, -1)) for v in rng.sample(variables, rng.randint(0, 8))]
            literals += rng.choices([TRUE, FALSE, *literals[:2]], k=rng.choice((0, 0, 2)))
            when = rng.choices(variables, k=rng.choice((0, 0, 1)))
            low = rng.randint(-1, len(literals) // 2 + 1)
            if rng.random() < 0.7:
                rule.count(literals, low, low + rng.randint(0, 2), when)
            else:
                rule.sum([(lit, rng.randint(-3, 5)) for lit in literals], low, low + 2, when)
        expected = {
            true
            for true in assignments(variables)
            if all(holds(record, true) for record in rule.records)
        }
        assert solutions(model, config, variables) == expected


@pytest.mark.parametrize("rooted", [False, True])
@pytest.mark.parametrize("form", ["cuts", "tree", "ranks", "flow"])
def test_connected_sets(form, rooted, monkeypatch):
    if form == "ranks":
        monkeypatch.setattr(trees, "MOST_NODES_TO_ELIMINATE", 0)
    grid, model = Grid(2, 4), Model()
    nodes = model.new_for(grid.cells)
    roots = {(0, 0): TRUE, (1, 3): TRUE} if rooted else None
    model.rule("any").records.append(Connected(nodes, dict.fromkeys(grid.edges, TRUE), roots))

    def connected(true):
        pieces = areas(cell for cell, held in nodes.items() if held in true)
        return all(roots.keys() & piece for piece in pieces) if rooted else len(pieces) < 2

    variables = list(nodes.values())
    config = Config(connectivity="tree" if form == "ranks" else form)
    assert solutions(model, config, variables) == set(filter(connected, assignments(variables)))


@pytest.mark.parametrize("config", CONFIGS, ids=lambda config: config.engine)
def test_a_core_is_itself_contradictory(config):
    model = Model()
    a, b, c, d = model.new_for("abcd").values()
    model.rule("any").at_most(1, [a, b, c])
    with open_session(model, config) as session:
        assert session.solve([d, a, c]) is None
        assert {a, c} <= set(session.core()) <= {a, c, d}
        assert {a, -b, d} <= session.solve([a, d])


def pigeons(holes):
    model = Model()
    at = [model.new_for(range(holes)) for _ in range(holes + 1)]
    rule = model.rule("any")
    for pigeon in at:
        rule.clause(*pigeon.values())
    for hole, (index, one) in product(range(holes), enumerate(at)):
        for other in at[:index]:
            rule.clause(-one[hole], -other[hole])
    return model


@pytest.mark.parametrize("engine", [*ENGINES["sat"], "tuned"])
def test_an_undecided_question_is_never_answered(engine):
    with open_session(pigeons(14), Config(engine=engine)) as session:
        with pytest.raises(OverBudget):
            session.solve(conflicts=100)
        with pytest.raises(OutOfTime):
            session.solve(deadline=Deadline(0.05))


def test_changing_engines_keeps_added_clauses_and_variables(monkeypatch):
    monkeypatch.setattr(sat, "QUICK_CONFLICTS", 1)
    with open_session(pigeons(8).switched(lambda rule: "on")[0]) as session:
        hard, mine = 8 * 9 + 2, session.new()
        session.add_clause([mine])
        assert session.solve([hard]) is None
        assert session.engine.name == sat.STRONG_ENGINE
        assert session.solve([-mine]) is None
        assert {mine, -hard} <= session.solve()


def test_a_form_needs_its_back_end():
    assert Config(connectivity="flow").resolved().backend == "cpsat"
    with pytest.raises(PuzzleError, match="needs the cpsat back end"):
        Config("sat", connectivity="circuit").resolved()


def test_a_count_too_large_for_clauses_is_refused():
    model = Model()
    model.rule("any").at_most(20_000, model.new_for(range(50_000)).values())
    with pytest.raises(PuzzleError, match="past the limit"):
        open_session(model, Config(engine="cadical195"))
