"""What each release offered and wrote still works. A release's folder is never edited."""

import importlib
import json
import shutil
import subprocess
import sys
from functools import reduce
from pathlib import Path

import click
import pytest
from surface import flags, key_paths, parameters, still_takes

import puzzlesat
from puzzlesat.cli import main
from puzzlesat.formats.marks import marks_to_json
from puzzlesat.player.saves import Saves
from puzzlesat.player.shelf import Shelf

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def each(name, label):
    records = [(release, record) for release in RELEASES for record in lines(release / name)]
    ids = [f"{release.name} {label(record)}" for release, record in records]
    return pytest.mark.parametrize(("release", "record"), records, ids=ids)


@each_release
def test_public_names_take_the_same_arguments(release):
    broken = []
    for name, old in lines(release / "names.jsonl"):
        module, _, path = name.partition(":")
        try:
            value = reduce(getattr, path.split("."), importlib.import_module(module))
        except (ImportError, AttributeError):
            broken.append(f"{name} is gone")
            continue
        if not still_takes(old, parameters(value)):
            broken.append(f"{name} took {old}")
    assert broken == []


@each("flags.jsonl", lambda record: record[0])
def test_flags_and_their_choices_remain(release, record):
    command, old = record
    new = flags(main.get_command(click.Context(main), command))
    assert old.keys() <= new.keys()
    assert [name for name in old if new[name] and not set(old[name]) <= set(new[name])] == []


@each("examples.jsonl", lambda record: record["file"])
def test_an_example_and_its_links_give_the_same_puzzle(release, record, cli):
    puzzle = puzzlesat.load(release / record["file"])
    assert puzzle.genre == record["genre"]
    assert [name for name in record["attributes"] if not hasattr(puzzle, name)] == []
    assert set(record["rules"]) <= puzzle.rules.keys()
    assert sorted(clue.name for clue in puzzle.clues()) == sorted(record["clues"])
    result = puzzlesat.solve(puzzle).to_json()
    assert result["status"] == record["status"]
    assert result["solutions"] == record["solutions"] or record["status"] != "unique"

    def written(source, to, text=None):
        return cli("convert", source, "--to", to, input=text).stdout

    # A saved game is found by its puzzle's TOML, so that must not change by a character.
    assert written(release / record["file"], "toml") == record["written"]["toml"]
    for to, old in record["written"].items():
        new = written(release / record["file"], to)
        assert written("-", "toml", old) == written("-", "toml", new) != ""


@each("commands.jsonl", lambda record: " ".join(record["arguments"][:2]))
def test_a_command_gives_the_same_keys(release, record):
    command = [sys.executable, "-m", "puzzlesat", *record["arguments"]]
    done = subprocess.run(command, cwd=release, capture_output=True, text=True, timeout=300)
    assert done.returncode == record["exit"], done.stderr
    printed = json.loads(done.stdout.splitlines()[0])
    assert set(record["keys"]) <= key_paths(printed)
    assert {key: printed[key] for key in record["values"]} == record["values"]


@each_release
def test_a_batch_is_resumed_from_its_results(release, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(release)
    results = Path(shutil.copy("results.jsonl", tmp_path))
    old = lines(results)
    done = cli("bench", *(record["id"] for record in old), "--out", results, "--resume")
    assert done.exit_code == 0, done.output
    assert lines(results) == old
    cli("bench", *(record["id"] for record in old), "--out", tmp_path / "new.jsonl")
    assert key_paths(old) <= key_paths(lines(tmp_path / "new.jsonl"))


@each_release
def test_saved_games_and_the_draft_open_whole(release, tmp_path):
    saves = Saves(shutil.copytree(release / "saves", tmp_path / "saves"))
    shelf = Shelf(saves)
    assert shelf.preferences.theme == "dark"
    for path in (release / "saves").glob("game-*.json"):
        old = json.loads(path.read_text())
        game = shelf.game(puzzlesat.load(old["puzzle"]))
        assert (game.hints, game.peeked) == (old["hints"], old["peeked"])
        assert int(game.clock.seconds) == old["seconds"]
        game.history.move(-old["history"]["at"])
        for state in old["history"]["states"]:
            assert marks_to_json(game.history.now.marks) == state["marks"]
            assert list(map(sorted, game.history.now.pencil.values())) == [
                *state["pencil"].values()
            ]
            game.history.move(1)
    old, draft = json.loads((release / "saves/draft.json").read_text()), shelf.draft().history
    for text in reversed(old["states"]):
        assert draft.now == puzzlesat.load(text)
        draft.move(-1)
    assert saves.trouble == ""
