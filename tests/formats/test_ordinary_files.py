"""Files as people really have them, each with the verdicts that `solve` must give."""

import json
from pathlib import Path

import pytest

FILES = Path(__file__).with_name("ordinary-files.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", [*map(json.loads, FILES)], ids=lambda case: case["id"])
def test_verdicts(case, cli, tmp_path):
    path = tmp_path / case["file_name"]
    path.write_text(case["file_text"], encoding="utf-8")
    genre = ["--genre", case["genre"]] if "genre" in case else []
    result = cli("solve", path, "--json", *genre)
    records = list(map(json.loads, result.stdout.splitlines()))
    if "refusal" in case:
        assert result.exit_code == 2 and case["refusal"] in result.stdout + result.stderr
    else:
        assert [record["status"] for record in records] == case["results"], records
