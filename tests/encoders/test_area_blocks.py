"""The blocks for areas and shapes, and their lazy cuts, against exhaustive search."""

import random
from itertools import product

import pytest

from puzzlesat.encoders.kit import (
    TRUE,
    Grid,
    Model,
    areas,
    connected,
    island,
    islands,
    no_2x2,
    one_clue_each,
    one_pattern,
    one_shape,
    within_reach,
)
from puzzlesat.model.constraints import Connected, Sides, Sized
from puzzlesat.solvers.lazy import cutter_for
from puzzlesat.solvers.session import Config, open_session
from puzzlesat.solvers.valuation import Valuation

GRID = Grid(3, 3)
forms = pytest.mark.parametrize(
    "config",
    [Config("sat"), Config(connectivity="tree"), Config("cpsat")],
    ids=["cuts", "tree", "cpsat"],
)


def subsets(keys):
    return [
        frozenset(key for key, held in zip(keys, values, strict=True) if held)
        for values in product((False, True), repeat=len(keys))
    ]


def allowed(model, literals, config):
    """Every set of keys whose literals, and no others, can hold together."""
    found = set()
    with open_session(model, config) as session:
        while (true := session.solve()) is not None:
            found.add(frozenset(key for key, literal in literals.items() if literal in true))
            session.add_clause([-lit if lit in true else lit for lit in literals.values()])
    return found


def marked_model():
    model = Model()
    return model, model.new_for(GRID.cells)


@forms
def test_a_connected_area_with_no_2x2_block(config):
    model, marked = marked_model()
    connected(model, "connected", GRID, marked)
    no_2x2(model, "square", GRID, marked)
    assert allowed(model, marked, config) == {
        cells
        for cells in subsets(GRID.cells)
        if len(areas(cells)) < 2 and not any(map(cells.issuperset, GRID.squares))
    }


@forms
def test_cells_connected_by_links(config):
    model, grid = Model(), Grid(2, 3)
    links = model.new_for(grid.edges)
    connected(model, "connected", grid, dict.fromkeys(grid.cells, TRUE), links)
    assert allowed(model, links, config) == {
        used for used in subsets(grid.edges) if len(areas(grid.cells, used.__contains__)) == 1
    }


@forms
@pytest.mark.parametrize(("size", "counted_steps"), [(1, 999), (6, 999), (7, 999), (5, 0)])
def test_an_island_of_a_given_size(config, size, counted_steps, monkeypatch):
    monkeypatch.setattr(islands, "MOST_STEPS_TO_COUNT", counted_steps)
    model, marked = marked_model()
    island(model, model.rule("size"), GRID, marked, size, within_reach(GRID, (0, 1), size))
    assert allowed(model, marked, config) == {
        cells
        for cells in subsets(GRID.cells)
        if any((0, 1) in area and len(area) == size for area in areas(cells))
    }


@forms
def test_one_clue_in_each_area(config):
    model, marked = marked_model()
    clues = {(0, 0), (0, 2), (2, 1)}
    one_clue_each(model, "island", GRID, marked | dict.fromkeys(clues, TRUE), sorted(clues))
    free = {cell: marked[cell] for cell in GRID.cells if cell not in clues}
    assert allowed(model, free, config) == {
        cells
        for cells in subsets(list(free))
        if all(len(clues.intersection(area)) == 1 for area in areas(cells | clues))
    }


@forms
def test_one_shape_in_all_its_orientations(config):
    model, marked = marked_model()
    one_shape(model, model.rule("shape"), marked, {"L": "###/#..", "S": "##./.##", "T": "###/.#."})
    assert allowed(model, marked, config) == {
        cells
        for cells in subsets(GRID.cells)
        if len(cells) == 4 and len(areas(cells)) == 1 and cells not in map(set, GRID.squares)
    }


@forms
@pytest.mark.parametrize("number", [0, 1, 11, 32])
def test_one_of_some_patterns(config, number):
    model = Model()
    literals = model.new_for(range(5))
    chosen = random.Random(number).sample(subsets(range(5)), number)
    patterns = frozenset(tuple(place in held for place in range(5)) for held in chosen)
    one_pattern(model.rule("pattern"), list(literals.values()), patterns)
    assert allowed(model, literals, config) == set(chosen)


@forms
def test_pieces_of_stated_sizes(config):
    model, grid = Model(), Grid(2, 3)
    links = model.new_for(grid.edges)
    sizes = {cell: {} for cell in grid.cells} | {(0, 1): model.new_for([0, 1, 3, 6, 11])}
    model.rule("size").records.append(Sized(sizes, links))
    expected = set()
    for used in subsets(grid.edges):
        size = {cell: len(area) for area in areas(grid.cells, used.__contains__) for cell in area}
        if all(size[one] != size[other] for one, other in links.keys() - used):
            expected.add(used | ({size[0, 1]} & sizes[0, 1].keys()))
    assert allowed(model, links | sizes[0, 1], config) == expected


@pytest.mark.parametrize("roots", [None, [(0, 0), (2, 2)]])
@pytest.mark.parametrize("by_sides", [False, True])
def test_no_cut_excludes_a_connected_area(roots, by_sides):
    """On a grid large enough for holes and dead ends, which cuts leave out."""
    rng, grid, model = random.Random(1), Grid(5, 5), Model()
    marked = model.new_for(grid.cells)
    links = Sides(grid, marked) if by_sides else dict.fromkeys(grid.edges, TRUE)
    cutter = cutter_for(Connected(marked, links, roots and dict.fromkeys(roots, TRUE)), plain=True)
    cuts, solutions = [], []
    for _ in range(600):
        density = rng.choice([0.4, 0.6, 0.8])
        cells = {cell for cell in grid.cells if rng.random() < density}
        pieces = areas(cells)
        true = {TRUE, *(marked[cell] if cell in cells else -marked[cell] for cell in marked)}
        found = cutter.cuts(Valuation(list(true)))
        joined = all(set(piece) & set(roots) for piece in pieces) if roots else len(pieces) < 2
        assert bool(found) != joined and all(map(true.isdisjoint, found))
        cuts += found
        for piece in pieces:
            if not roots or set(piece) & set(roots):
                solutions.append({marked[c] if c in piece else -marked[c] for c in marked})
    assert not any(true.isdisjoint(cut) for true in solutions for cut in cuts)


@pytest.mark.parametrize("size", [(2, 2), (2, 7), (6, 3), (7, 7)])
def test_no_ring_of_gaps_lies_in_a_connected_area(size):
    rng, grid, model = random.Random(2), Grid(*size), Model()
    marked = model.new_for(grid.cells)
    cutter = cutter_for(Connected(marked, Sides(grid, marked, dense=True)), plain=True)
    cuts = set()
    for _ in range(200):
        gaps = set()
        for cell in rng.choices(grid.cells, k=rng.randrange(len(grid.cells))):
            if gaps.isdisjoint(grid.neighbours(cell)):
                gaps.add(cell)
        true = {-marked[cell] if cell in gaps else marked[cell] for cell in marked}
        found = cutter.cuts(Valuation(list(true)))
        assert bool(found) == any(map(true.isdisjoint, found))
        assert bool(found) == (len(areas(marked.keys() - gaps)) > 1)
        cuts.update(map(frozenset, found))
    assert cuts
    for cut in cuts:
        assert len(areas(cell for cell in marked if marked[cell] not in cut)) > 1
