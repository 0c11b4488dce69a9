"""Our links, files and answers, judged by puzz.link's own library from npm."""

import json
import os
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from checkout import EXAMPLES
from format_samples import LINKS, read
from format_samples import puzzle as small

from puzzlesat import load, solve
from puzzlesat.formats.writing import convert

MODULES = EXAMPLES.parent / ".venv" / "node" / "node_modules"
INSTALL = "npm install --no-save --no-package-lock --prefix .venv/node pzpr@0.10.1"
SAMPLES = [puzzle for puzzle in LINKS.values() if puzzle.genre != "nonogram"]  # newer than npm's


def pzpr(requests):
    if not shutil.which("node") or not (MODULES / "pzpr").is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"needs node and pzpr: {INSTALL}")
    result = subprocess.run(
        ["node", Path(__file__).with_name("pzpr_oracle.js")],
        input=json.dumps(requests),
        env=os.environ | {"NODE_PATH": str(MODULES)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr[-1000:]
    return json.loads(result.stdout)


def entered(puzzle, answer):
    """An answer as the marks that a player of pzpr would make."""
    marks = puzzle.marks(answer)
    tokens = {(r, c): token for r, row in enumerate(answer.grid) for c, token in enumerate(row)}
    found = {"shaded": [], "numbers": [], "borders": []}
    found["lines"] = [[many, *one, *other] for (one, other), many in marks.lines.items() if many]
    if puzzle.genre in ("sudoku", "kakuro", "fillomino"):
        found["numbers"] = [[*cell, int(it)] for cell, it in tokens.items() if it.isdigit()]
    elif puzzle.genre == "shikaku":
        found["borders"] = [[*a, *b] for a, b in puzzle.grid.edges if tokens[a] != tokens[b]]
    elif puzzle.genre == "slitherlink":
        lines = [[(r, -1), *row, (r, len(row))] for r, row in enumerate(puzzle.grid.rows)]
        lines += [[(-1, c), *col, (len(col), c)] for c, col in enumerate(puzzle.grid.columns)]
        edges = (pair for line in lines for pair in pairwise(line))
        found["lines"] = [[1, *a, *b] for a, b in edges if tokens.get(a, ".") != tokens.get(b, ".")]
    else:
        placed = "R" if puzzle.genre == "akari" else "*#"
        found["shaded"] = [cell for cell, token in tokens.items() if token in placed]
    return found


@pytest.mark.parametrize("to", ["puzzlink", "pzprv3"])
def test_pzpr_decodes_what_we_write(to):
    credited = [puzzle.edited(source="https://example.com/a") for puzzle in SAMPLES]
    reports = pzpr([{"text": convert(puzzle, to)} for puzzle in credited])
    assert [read(report["file"]) for report in reports] == (credited if to == "pzprv3" else SAMPLES)


def test_pzpr_calls_our_solved_files_complete():
    puzzles = [load(path) for it in SAMPLES for path in (EXAMPLES / it.genre).glob("small.toml")]
    files = [convert(puzzle, "pzprv3", solve(puzzle).solutions[0]) for puzzle in puzzles]
    reports = pzpr([{"text": text} for text in files])
    assert [text for text, it in zip(files, reports, strict=True) if not it["accepted"]] == []


def test_pzpr_accepts_our_answers():
    puzzles = [small("lits", grid="a a a a; b b b b; b b b b")]
    for sample in SAMPLES:
        puzzles += map(load, sorted((EXAMPLES / sample.genre).glob("small.toml")))
    assert {puzzle.genre for puzzle in puzzles} == {sample.genre for sample in SAMPLES}
    requests = [
        {"text": convert(puzzle, "puzzlink"), "marks": entered(puzzle, solve(puzzle).solutions[0])}
        for puzzle in puzzles
    ]
    for request, report in zip(requests, pzpr(requests), strict=True):
        assert report["accepted"] and not report["blank"], (request["text"], report["fault"])
        assert (
            convert(read(report["played"]), "puzzlink") == request["text"]
        )  # its marks are no clues
