"""Every shipped genre keeps the contract. `PICTURES=write pytest -k picture` stores its picture."""

import os
from pathlib import Path
from random import Random

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.encoders.registry import shipped_genres
from puzzlesat.testing.contract import PARTS, stored_picture

each_genre = pytest.mark.parametrize("genre", [genre.genre for genre in shipped_genres()])


def example(genre):
    return puzzlesat.load(EXAMPLES / genre / "small.toml")


@pytest.mark.parametrize("part", PARTS)
@each_genre
def test_the_contract(genre, part):
    PARTS[part](example(genre), Random(int(os.environ.get("SEED", 0))))


@each_genre
def test_the_stored_picture(genre, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    stored = Path(__file__).with_name("pictures") / f"{genre}.txt"
    if os.environ.get("PICTURES") == "write":
        stored.write_text(stored_picture(example(genre)))
    assert stored_picture(example(genre)) == stored.read_text()
