"""The shading, loop and division genres against exhaustive search, and on their edge cases."""

import random
from itertools import product

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.encoders.kit import Answer, Grid, Marks, PuzzleError, areas, islands
from puzzlesat.encoders.registry import find_genre
from puzzlesat.encoders.shading import nurikabe_survey
from puzzlesat.model.grid import region_label
from puzzlesat.solvers.search import solve
from puzzlesat.solvers.session import Config, open_session
from puzzlesat.testing import check_encoding, checker_answers, solver_answers

GENRES = ["slitherlink", "masyu", "nurikabe", "heyawake", "lits", "tapa", "hitori", "fillomino"]


def build(genre, grid, **keys):
    if "regions" in keys:
        keys["regions"] = keys["regions"].replace("/", "\n")
    return find_genre(genre)({"grid": [row.split() for row in grid.split("/")], **keys})


def scattered(rng, grid, tokens, most):
    clues = {cell: rng.choice(tokens) for cell in rng.sample(grid.cells, rng.randint(1, most))}
    return [[clues.get(cell, ".") for cell in row] for row in grid.rows]


def random_regions(rng, grid, regions):
    label = dict(
        zip(rng.sample(grid.cells, regions), map(region_label, range(regions)), strict=True)
    )
    while len(label) < len(grid.cells):
        cell = rng.choice(sorted(label))
        label.setdefault(rng.choice(grid.neighbours(cell)), label[cell])
    return label


def in_rows(grid, tokens):
    return [[tokens.get(cell, ".") for cell in row] for row in grid.rows]


def draft(genre, seed):
    rng = random.Random(f"{genre} {seed}")
    shapes = {
        "fillomino": [(2, 3), (3, 2), (1, 6)],
        "lits": [(2, 5), (3, 3), (5, 2)],
        "masyu": [(3, 3), (2, 4)],
    }
    grid = Grid(*rng.choice(shapes.get(genre, [(3, 3), (2, 4), (4, 2)])))
    data = {}
    if genre == "lits":
        data["grid"] = in_rows(grid, random_regions(rng, grid, rng.choice([1, 2, 2, 2])))
    elif genre == "heyawake":
        label = random_regions(rng, grid, rng.randint(2, 4))
        cells = {room: cell for cell, room in label.items()}.values()
        data["regions"] = in_rows(grid, label)
        data["grid"] = in_rows(grid, {cell: rng.choice("..?0112") for cell in cells})
    else:
        tokens, most = {
            "slitherlink": ("0122334?", 4),
            "masyu": ("wwb", 2),
            "nurikabe": ("112234?", 3),
            "tapa": (["0", "1", "2", "3", "5", "11", "12", "1?", "?", "??"], 2),
            "hitori": ("1112223?", 7),
            "fillomino": ("122334?", 3),
        }[genre]
        data["grid"] = scattered(rng, grid, tokens, most)
    if genre == "fillomino" and seed % 2:
        (a, b), (c, d) = rng.choice(grid.edges)
        data["walls"] = [f"r{a + 1}c{b + 1}-r{c + 1}c{d + 1}"]
    return find_genre(genre)(data)


def fillings(puzzle):
    """Every drawing of the two genres whose borders follow from their tokens."""
    grid = puzzle.grid
    if puzzle.genre == "slitherlink":
        for tokens in product("#.", repeat=len(grid.cells)):
            yield puzzle.answer(Marks(dict(zip(grid.cells, tokens, strict=True))))
        return
    for joined in product((False, True), repeat=len(grid.edges)):
        regions = areas(grid.cells, dict(zip(grid.edges, joined, strict=True)).get)
        yield puzzle.answer(Marks({cell: str(len(each)) for each in regions for cell in each}))


def exhausted(puzzle):
    candidates = fillings(puzzle) if puzzle.genre in ("slitherlink", "fillomino") else None
    return check_encoding(puzzle, candidates)


@pytest.mark.parametrize("genre", GENRES)
def test_constraints_agree_with_exhaustive_search(genre):
    counts = [len(exhausted(draft(genre, seed))) for seed in range(8)]
    assert len(set(counts)) > 1 and max(counts) > 1


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize(
    "config", [Config("sat"), Config(connectivity="tree"), Config("cpsat")], ids=str
)
def test_the_example_is_unique(genre, config):
    assert solve(example(genre), config).status == "unique"


@pytest.mark.parametrize("genre", GENRES)
def test_a_link_gives_the_example_back(genre, cli):
    link = cli("convert", str(EXAMPLES / genre / "small.toml"), "--to", "puzzlink").stdout.strip()
    assert solve(puzzlesat.load(link)).solutions == solve(example(genre)).solutions


@pytest.mark.parametrize("genre", GENRES)
def test_every_partial_mark_shows(genre):
    puzzle = example(genre)
    solved = puzzle.marks(solve(puzzle).solutions[0])
    blank = puzzle.picture()
    for cell, token in solved.cells.items():
        if puzzle.tokens[cell] == "." or genre in ("lits", "hitori", "heyawake"):
            assert puzzle.picture(Marks({cell: token})) != blank, (cell, token)


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "answers"),
    [
        ("slitherlink", "0 0/0 0", {}, 0),  # no loop at all is no solution
        ("slitherlink", "4", {}, 1),
        ("slitherlink", ". . ./. 4 ./. . .", {}, 1),  # and not the ring round it too
        ("slitherlink", ". ./. .", {}, 13),
        ("masyu", ". . .", {}, 0),
        ("masyu", ". . ./. . ./. . .", {}, 13),
        ("masyu", "b . ./. . ./. . .", {}, 2),
        ("nurikabe", "4 ./. .", {}, 1),  # no sea
        ("nurikabe", ". . .", {}, 1),  # no island
        ("nurikabe", "0 .", {}, 0),
        ("nurikabe", "1 1", {}, 0),
        ("nurikabe", "999999 .", {}, 0),
        ("nurikabe", "? . . ?", {}, 3),
        ("heyawake", ". . .", {"regions": "a b c"}, 3),
        ("heyawake", "0 0 ./. . .", {"regions": "a b a/a a a"}, 0),  # out of a room and back in
        ("lits", "a a/a a", {}, 0),
        ("lits", "a a a a b b b b", {}, 0),
        ("lits", "a a a a b b b/a a a a a a b", {}, 4),  # two I, a T, an S; no L
        ("tapa", ". . ./. 8 ./. . .", {}, 1),
        ("tapa", "? .", {}, 1),
        ("tapa", "0 .", {}, 1),
        ("tapa", ". . ./. 44 ./. . .", {}, 0),
        ("hitori", "? ? 1", {}, 4),
        ("fillomino", "0 .", {}, 0),
        ("fillomino", "999999 .", {}, 0),
        ("fillomino", ". .", {"walls": ["r1c2-r1c1"]}, 0),
    ],
)
def test_edge_cases(genre, grid, keys, answers):
    puzzle = build(genre, grid, **keys)
    assert len(exhausted(puzzle)) == answers


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_a_fillomino_region_without_a_given_may_have_any_size(backend):
    answers = solver_answers(build("fillomino", "1" + " ." * 11), backend)
    assert Answer((("1", *["11"] * 11),)) in answers

    def splits(length, before):
        parts = [part for part in range(1, length + 1) if part != before]
        return sum(splits(length - part, part) for part in parts) if length else 1

    assert len(answers) == splits(11, before=1)


@pytest.mark.parametrize("plain", [False, True])
def test_a_fillomino_answer_with_an_unlisted_size_can_be_put_to_the_solver(plain):
    puzzle = build("fillomino", "1" + " ." * 11)
    answer, model = Answer((("1", *["11"] * 11),)), puzzle.model(plain=plain)
    with open_session(model) as session:
        true = session.solve(model.literals(puzzle.marks(answer)))
    assert puzzle.answer(model.marks(true)) == answer


def test_fillomino_walls_are_clues():
    puzzle = build("fillomino", "2 . .", walls=["R1C3-r1c2", "r1c2-r1c3"])
    assert [clue.name for clue in puzzle.clues()] == ["r1c1", "r1c2-r1c3"]
    assert "walls" not in puzzle.without(["r1c2-r1c3"]).data


def test_a_lone_question_mark_in_tapa_is_pointed_out():
    assert "lone ?" in build("tapa", "? .").warnings[0]
    assert not build("tapa", "1? .").warnings


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "message"),
    [
        ("slitherlink", ". 5", {}, "r1c2"),
        ("masyu", ". x", {}, "r1c2.*white pearl"),
        ("tapa", ". 10", {}, "r1c2"),
        ("tapa", "11111 .", {}, "r1c1"),
        ("lits", "a b a", {}, "r1c3.*not joined.*r1c1"),
        ("heyawake", "1 1", {"regions": "a a"}, "r1c2.*already has a number"),
        ("heyawake", "1 1", {"regions": "a a b"}, "regions: it is 1x3"),
        ("heyawake", "1 1", {}, '"regions" is missing'),
        ("fillomino", ". . .", {"walls": ["r1c1-r1c3"]}, "walls.*two neighbours"),
        ("fillomino", ". . .", {"walls": ["r1c3-r1c4"]}, "walls: r1c4 is outside"),
        ("fillomino", ". . .", {"walls": "r1c1-r1c2"}, "walls.*list"),
    ],
)
def test_bad_input_names_its_place(genre, grid, keys, message):
    with pytest.raises(PuzzleError, match=message):
        build(genre, grid, **keys)


def planted_nurikabe(seed):
    """A solvable 5x5 draft: the islands of a random sea, each numbered in a random cell."""
    rng, grid = random.Random(seed), Grid(5, 5)
    sea = {rng.choice(grid.cells)}
    for _ in range(rng.randint(15, 60)):
        grown = sea | {rng.choice(grid.neighbours(rng.choice(sorted(sea))))}
        if not any(map(grown.issuperset, grid.squares)):
            sea = grown
    clues = {rng.choice(area): str(len(area)) for area in areas(set(grid.cells) - sea)}
    puzzle = find_genre("nurikabe")({"grid": in_rows(grid, clues)})
    return puzzle, Answer(tuple(map(tuple, in_rows(grid, dict.fromkeys(sea, "#")))))


@pytest.mark.parametrize("seed", range(25))
def test_the_nurikabe_survey_loses_no_solution(seed, monkeypatch):
    puzzle, planted = planted_nurikabe(seed)
    monkeypatch.setattr(nurikabe_survey, "LARGE", 1)  # probe everywhere
    surveyed = solver_answers(puzzle)
    monkeypatch.setattr(nurikabe_survey, "MOST_CELLS", 0)
    monkeypatch.setattr(islands, "MOST_STEPS_TO_COUNT", 0)
    assert planted in surveyed == solver_answers(puzzle)


@pytest.mark.parametrize("seed", range(6))
def test_the_plain_fillomino_model_loses_no_solution(seed):
    """On grids where several givens share a region, and regions without one abound."""
    rng, grid = random.Random(seed), Grid(3, 4)
    givens = {cell: rng.choice("355") for cell in rng.sample(grid.cells, 4)}
    puzzle = find_genre("fillomino")({"grid": in_rows(grid, givens)})
    fewer = puzzle.without(list(givens)[-1:])
    assert solver_answers(puzzle) == checker_answers(puzzle, solver_answers(fewer))


def example(genre):
    return puzzlesat.load(EXAMPLES / genre / "small.toml")
