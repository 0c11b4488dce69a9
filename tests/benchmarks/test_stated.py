import json

from click.testing import CliRunner

from puzzlesat.benchmarks.__main__ import main


def test_puzzles_are_banded_by_the_time_that_their_lines_state(tmp_path):
    puzzle = 'genre = "futoshiki"\ngrid = ["1.", ".."]'
    lines = [
        {"id": n, "puzzle": puzzle, "peer_seconds": it} for n, it in enumerate((2, 0.01, 3, None))
    ]
    path = tmp_path / "mine.jsonl"
    path.write_text("\n".join(map(json.dumps, [*lines, {"id": "unstated", "puzzle": puzzle}])))
    output = CliRunner().invoke(main, [str(path), "--section", "stated"]).output
    rows = [line.split(" | ") for line in output.splitlines() if line.startswith("| mine")]
    assert [(row[0].partition(", ")[2], row[1]) for row in rows] == [
        ("everyday", "1"),
        ("hard", "2"),
        ("beyond the peer", "1"),
    ]
    assert rows[1][4].startswith("5") and rows[2][4] == "-"
