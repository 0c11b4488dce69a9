"""Each building block against plain enumeration, on both back ends."""

from itertools import combinations, groupby, pairwise, permutations, product, takewhile
from random import Random

import pytest

from puzzlesat.encoders import kit
from puzzlesat.encoders.kit import FALSE, TRUE, Grid, Marks, Model, sums
from puzzlesat.solvers.search import blocking_clause
from puzzlesat.solvers.session import Config, open_session

pytestmark = pytest.mark.parametrize("backend", ["sat", "cpsat"])


def solutions(model, backend, **config):
    found = []
    with open_session(model, Config(backend, **config)) as session:
        while (true := session.solve()) is not None:
            found.append(model.marks(true))
            session.add_clause(blocking_clause(model, true))
    return found


def fillings(model, backend):
    """Each solution's tokens run together, in reading order."""
    return sorted(
        "".join(token for _, token in sorted(marks.cells.items()))
        for marks in solutions(model, backend)
    )


def strings(alphabet, length, wanted):
    return sorted(filter(wanted, map("".join, product(alphabet, repeat=length))))


def shaded_line(length):
    model, grid = Model(), Grid(1, length)
    return model, list(kit.shading(model, grid, grid.cells).values())


def run_lengths(text):
    return [len(list(run)) for token, run in groupby(text) if token == "#"]


def test_counts_and_sums_take_constants_repeats_and_conditions(backend):
    random = Random(1)
    for _ in range(60):
        model, line = shaded_line(4)
        pool = [TRUE, FALSE, *line, *(-literal for literal in line)]
        weighted = random.random() < 0.5
        terms = [
            (random.choice(pool), random.randint(-3, 5) if weighted else 1)
            for _ in range(random.randint(0, 6))
        ]
        low = random.randint(-1, 4)
        high = low + random.randint(-1, 2)
        when = random.sample(pool, random.randint(0, 1))
        if weighted:
            model.rule("sum").sum(terms, low, high, when)
        else:
            model.rule("count").count([literal for literal, _ in terms], low, high, when)

        expected = []
        for text in strings("#.", 4, bool):
            true = {TRUE, *(x if token == "#" else -x for x, token in zip(line, text, strict=True))}
            total = sum(weight for literal, weight in terms if literal in true)
            if low <= total <= high or not true.issuperset(when):
                expected.append(text)
        assert fillings(model, backend) == expected


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (4, 1), (3, 3)])
@pytest.mark.parametrize(("block", "reach"), [(kit.no_adjacent, 1), (kit.no_touch, 2)])
def test_marked_cells_keep_apart(backend, shape, block, reach):
    model, grid = Model(), Grid(*shape)
    block(model, "apart", grid, kit.shading(model, grid, grid.cells))

    def apart(text):
        cells = [cell for cell, token in zip(grid.cells, text, strict=True) if token == "#"]
        return all((a - c) ** 2 + (b - d) ** 2 > reach for (a, b), (c, d) in combinations(cells, 2))

    assert fillings(model, backend) == strings("#.", len(grid.cells), apart)
    assert {rule.name for rule in model.rules} <= {"apart"}


def walks(grid, trail):
    yield trail
    for near in grid.neighbours(trail[-1]):
        if near not in trail:
            yield from walks(grid, [*trail, near])


@pytest.mark.parametrize("ends", [None, ((0, 0), (2, 3)), ((1, 1), (1, 2))])
@pytest.mark.parametrize("lazy", [True, False])
def test_a_loop_or_path_is_one_piece(backend, ends, lazy):
    model, grid = Model(), Grid(3, 4)
    kit.loop(model, grid, kit.shading(model, grid, grid.cells, yes=kit.ON_LINE), ends)
    if ends:
        trails = [trail for trail in walks(grid, [ends[0]]) if trail[-1] == ends[1]]
    else:
        trails = [
            [*trail, first]
            for first in grid.cells
            for trail in walks(grid, [first])
            if len(trail) > 2 and first in grid.neighbours(trail[-1])
        ]
    expected = {frozenset(kit.edge(*pair) for pair in pairwise(trail)) for trail in trails}
    form = {"sat": ("tree", "cuts"), "cpsat": ("flow", "circuit")}[backend][lazy]
    found = solutions(model, backend, connectivity=form)
    drawn = [frozenset(pair for pair, count in marks.lines.items() if count) for marks in found]
    assert len(drawn) == len(expected) and set(drawn) == expected
    assert not any(any(kit.loop_faults(marks, ends or ())) for marks in found)


def test_a_sight_line_stops_at_the_first_obstacle(backend):
    for distance, wall in product(range(6), range(5)):
        model, line = shaded_line(4)
        clear = [FALSE if place == wall else -literal for place, literal in enumerate(line)]
        model.rule("sight").exactly(distance, kit.sight_line(model, clear))
        assert fillings(model, backend) == [
            text
            for text in strings("#.", 4, bool)
            if len(list(takewhile(".".__eq__, text[:wall]))) == distance
        ]


def test_runs_allow_just_the_lines_that_read_so(backend):
    for size in 1, 2, 6:
        lines = strings("#.", size, bool)
        for lengths in {tuple(run_lengths(text)) for text in lines} | {(size + 1,), (3, 3)}:
            model, line = shaded_line(size)
            kit.runs(model, model.rule("runs"), line, lengths)
            expected = [text for text in lines if run_lengths(text) == list(lengths)]
            assert fillings(model, backend) == expected


def test_a_plain_model_fixes_just_the_cells_that_a_line_settles(backend):
    random = Random(2)
    grid = Grid(1, 9)
    lines = strings("#.", 9, bool)
    for planted in random.sample(lines, 80):
        lengths = run_lengths(planted)
        shown = random.sample(range(9), random.randint(0, 3))
        clues = [([(0, at)], run_lengths(planted[at])) for at in shown] + [(grid.cells, lengths)]
        fitting = [
            text
            for text in lines
            if all(text[at] == planted[at] for at in shown) and run_lengths(text) == lengths
        ]
        model = Model(plain=True)
        shaded = kit.shading_for_runs(model, grid, clues)
        for at in range(9):
            assert (abs(shaded[0, at]) == TRUE) == (len({text[at] for text in fitting}) == 1)
        for cells, each in clues:
            kit.runs(model, model.rule("runs"), [shaded[cell] for cell in cells], each)
        assert fillings(model, backend) == fitting


@pytest.mark.parametrize("complete", [(), (2,), (1, 2, 3, 4)])
def test_all_different(backend, complete):
    model, grid = Model(), Grid(1, 3)
    digit = kit.digits(model, grid, dict.fromkeys(grid.cells, range(1, 5)))
    houses = {"the row": grid.cells}
    kit.all_different(model, "repeat", digit, houses, complete)
    distinct = sorted(map("".join, permutations("1234", 3)))
    assert fillings(model, backend) == [t for t in distinct if set(map(int, t)) >= set(complete)]
    assert kit.digits_of(model) == digit
    assert kit.holding(model, "2") == {cell: digit[cell][2] for cell in grid.cells}

    def passes(text):
        return not any(
            kit.repeats("repeat", Marks(dict(zip(grid.cells, text, strict=True))), houses)
        )

    assert strings("1234", 3, passes) == distinct


@pytest.mark.parametrize("total", range(11))
def test_digits_add_up(backend, total):
    model, grid = Model(), Grid(1, 3)
    digit = kit.digits(model, grid, dict.fromkeys(grid.cells, range(4)))
    kit.digit_sum(model.rule("sum"), digit, grid.cells, total)
    assert fillings(model, backend) == strings("0123", 3, lambda t: sum(map(int, t)) == total)


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("most_subsets", [0, sums.MOST_SUBSETS])
def test_cages_hold_different_digits_with_their_total(backend, plain, most_subsets, monkeypatch):
    monkeypatch.setattr(sums, "MOST_SUBSETS", most_subsets)
    monkeypatch.setattr(sums, "_subsets", sums._subsets.__wrapped__)
    random = Random(3)
    grid = Grid(1, 4)
    every = list(product(range(5), repeat=4))
    for _ in range(25):
        planted = random.sample(range(5), 4)
        groups = [random.sample(range(4), random.randint(1, 4)) for _ in range(4)]
        cages = [
            ([(0, at) for at in group], sum(planted[at] for at in group) + (random.random() < 0.1))
            for group in groups
        ]
        model = Model(plain=plain)
        digit = kit.digits(model, grid, kit.cage_options(model, grid.cells, range(5), cages))
        for cells, total in cages:
            kit.cage(model, model.rule("cage"), digit, cells, total)
        assert fillings(model, backend) == [
            "".join(map(str, values))
            for values in every
            if all(
                len(held := {values[at] for _, at in cells}) == len(cells) and sum(held) == total
                for cells, total in cages
            )
        ]


@pytest.mark.parametrize("plain", [False, True])
def test_latin_squares_with_any_givens(backend, plain):
    random = Random(4)
    grid = Grid(3, 3)
    rows = list(map("".join, permutations("012")))
    squares = [
        "".join(square)
        for square in product(rows, repeat=3)
        if all(len(set(column)) == 3 for column in zip(*square, strict=True))
    ]
    for _ in range(40):
        clues = {
            at: random.choice("0011223") for at in random.sample(range(9), random.randint(0, 4))
        }
        model = Model(plain=plain)
        given = {grid.cells[at]: int(value) for at, value in clues.items()}
        kit.latin(model, grid, range(3), {"line": grid.lines}, given)
        expected = [text for text in squares if all(text[at] == clues[at] for at in clues)]
        assert fillings(model, backend) == expected
