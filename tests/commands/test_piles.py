"""What `check` and `bench` say of a folder of submissions."""

import json

import pytest
from batching import NONE, ONE, TWO, collection


@pytest.fixture
def pile(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pile").mkdir()
    credits = 'title = "光の道"\nauthor = "A setter"\n'
    for name, text in {"a": ONE + credits, "b": TWO, "c": NONE + 'title = "Dark"'}.items():
        (tmp_path / "pile" / f"{name}.toml").write_text(text, encoding="utf-8")
    return "pile"


def test_check_ends_with_a_table(cli, pile):
    result = cli("check", pile, "gone.toml")
    assert result.exit_code == 2
    assert "pile/c.toml:\nDark (Akari" in result.stdout
    assert result.stdout.splitlines()[-6:] == [
        "file         title   author    verdict",
        "pile/a.toml  光の道  A setter  unique",
        "pile/b.toml                    multiple",
        "pile/c.toml  Dark              none",
        "gone.toml                      error",
        "4 puzzles: 1 unique, 1 multiple, 1 none, 1 error",
    ]
    assert "verdict" not in cli("check", "pile/a.toml").stdout


def test_check_rates_what_is_unique(cli, pile):
    rated = json.loads(cli("rate", "pile/a.toml", "--json").stdout)
    lines = map(json.loads, cli("check", pile, "--rate", "--json").stdout.splitlines())
    assert [(line["id"], line["rating"], line["label"]) for line in lines] == [
        ("pile/a.toml", rated["rating"], rated["label"]),
        ("pile/b.toml", None, None),
        ("pile/c.toml", None, None),
    ]
    table = cli("check", pile, "--rate").stdout
    assert f"unique    {rated['rating']:.2f} {rated['label']}\n" in table


@pytest.mark.parametrize("command", ["solve", "check", "count", "rate"])
def test_json_names_each_of_several_files(cli, pile, command):
    lines = cli(command, "pile/b.toml", "gone.toml", "--json").stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["pile/b.toml", "gone.toml"]


def test_bench_names_puzzles_that_are_not_unique(cli, pile, tmp_path):
    result = cli("bench", pile, "--html", "report.html", "--repeat", 2)
    assert result.exit_code == 0
    assert result.stderr == "multiple: pile/b.toml\nnone: pile/c.toml\n"
    last = result.stdout.splitlines()[-1]
    assert last.startswith("6 results: 6 ok, but 4 not unique (2 multiple, 2 none)")
    report = (tmp_path / "report.html").read_text()
    assert "<td>pile/b.toml</td><td>multiple</td>" in report and "pile/a.toml" not in report


def test_bench_expects_only_where_a_puzzle_does_not(cli, pile, tmp_path):
    rows = {"puzzle": TWO, "status": "multiple"}, {"puzzle": TWO, "count": 2}
    result = cli("bench", pile, collection(tmp_path / "set.jsonl", *rows), "--expect", "unique")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-1] == "5 results: 3 ok, 2 failed"
    assert "failed: pile/c.toml (auto): expected unique, got none" in result.stderr
