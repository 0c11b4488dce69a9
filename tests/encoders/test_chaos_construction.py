from functools import cache
from random import Random

import pytest
from checkout import ROOT
from maze_search import candidates

import puzzlesat
from puzzlesat.encoders.digits.chaos_construction import ChaosConstruction
from puzzlesat.encoders.kit import Arrow, Cage, PuzzleError, Text, cell_name
from puzzlesat.testing import check_encoding, checker_answers, solver_answers

EXAMPLES = ROOT / "examples" / "chaos-construction"
CLUE_KEYS = {
    "sight": ("cell", "arrows"),
    "same-region-count": ("cell", "cells"),
    "same-region": ("cells",),
    "cage": ("sum", "cells"),
    "arrow-sum": ("cell", "cells"),
    "x-sum": ("sum", "cells"),
}


def make(*clues, grid="....\n" * 4):
    return ChaosConstruction({"grid": grid, "clues": list(clues)})


@cache
def every_answer(grid):
    puzzle = make(grid=grid)
    return list(candidates(puzzle, {cell: str(value) for cell, value in puzzle.givens.items()}))


def random_clue(kind, rng, side):
    cells = [cell_name(divmod(at, side)) for at in rng.sample(range(side**2), rng.choice([2, 3]))]
    values = {
        "cell": cells[0],
        "cells": " ".join(cells[kind == "arrow-sum" :]),
        "arrows": "".join(rng.sample("^>v<", rng.choice([1, 2, 4]))),
        "sum": rng.randrange(3, 8),
    }
    return {"type": kind} | {key: values[key] for key in CLUE_KEYS[kind]}


@pytest.mark.parametrize("kind", CLUE_KEYS)
def test_each_clue_agrees_with_exhaustive_search(kind):
    rng = Random(kind)
    sizes = set()
    for grid in ["1..\n...\n..."] * 3 + ["2413\n1...\n3...\n4...", "1234\n4...\n2...\n3..."]:
        puzzle = make(random_clue(kind, rng, grid.count("\n") + 1), grid=grid)
        expected = checker_answers(puzzle, every_answer(grid))
        assert solver_answers(puzzle) == expected
        sizes.add(len(expected) / len(every_answer(grid)))
    assert any(0 < size < 1 for size in sizes)


@pytest.mark.parametrize("kind", CLUE_KEYS)
def test_both_back_ends_and_switched_clues(kind):
    puzzle = make(random_clue(kind, Random(2), 3), grid="12.\n3..\n...")
    every = every_answer("12.\n3..\n...")
    assert check_encoding(puzzle, every) == checker_answers(puzzle, every)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_the_examples_are_unique(path):
    assert puzzlesat.solve(puzzlesat.load(path)).status == "unique"


def test_messy_clues_read_as_clean_ones():
    messy = [
        {"Type": "Sight", "cell": "R1C1", "arrows": "↓ →"},
        {"type": "same region", "cells": ["r1c1", "r1c2"]},
    ]
    assert make(*messy).data["clues"] == [
        {"type": "sight", "cell": "r1c1", "arrows": ">v"},
        {"type": "same-region", "cells": "r1c1 r1c2"},
    ]


@pytest.mark.parametrize(
    ("clue", "message"),
    [
        ({"type": "sigth"}, 'did you mean "sight"'),
        ({"type": "x-sum", "cells": "r1c1"}, "x-sum takes sum and cells"),
        ({"type": "same-region", "cells": "r1c1 r5c1"}, "r5c1 is outside"),
        ({"type": "same-region", "cells": "r1c1 r1c1"}, "each cell once"),
        ({"type": "sight", "cell": "r1c1", "arrows": "x"}, "arrows: write"),
        ({"type": "same-region-count", "cell": "r1c1", "cells": "r1c2"}, "r1c1 itself"),
        ("sight", "write it like"),
    ],
)
def test_a_bad_clue_is_named(clue, message):
    with pytest.raises(PuzzleError, match=f"clue 1: .*{message}"):
        make(clue)


def test_every_clue_is_drawn_or_listed():
    picture = make(
        {"type": "sight", "cell": "r1c1", "arrows": "v"},
        {"type": "cage", "sum": 3, "cells": "r2c1 r2c2"},
        {"type": "x-sum", "sum": 6, "cells": "r4c2 r3c2 r2c2 r1c2"},
        {"type": "same-region", "cells": "r1c1 r3c2"},
    ).picture()
    assert picture.shapes == [Arrow((0, 0), "v"), Cage(((1, 0), (1, 1)), "3"), Text((4, 1), "6")]
    assert picture.legend == ["same-region r1c1 r3c2"]
