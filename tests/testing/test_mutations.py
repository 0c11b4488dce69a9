"""The contract catches the faults that exhaustive search on tiny grids lets through."""

from pathlib import Path
from random import Random

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.encoders import registry
from puzzlesat.encoders.digits.kakuro_blocks import Blocks
from puzzlesat.encoders.loops.masyu import Masyu, Pearls
from puzzlesat.encoders.parts import Apart, InEach, Rooms
from puzzlesat.encoders.rooms.laws import ShortSpans
from puzzlesat.encoders.targets.genre import Targets
from puzzlesat.model.picture import Text
from puzzlesat.setting.generate import generate
from puzzlesat.testing import GenreFault, check_contract, contract

PICTURES = Path(__file__).parents[1] / "encoders" / "pictures"


def example(genre):
    return puzzlesat.load(EXAMPLES / genre / "small.toml")


def test_a_checker_that_ignores_the_turn_beside_a_white_pearl(monkeypatch):
    right = Pearls.shows
    monkeypatch.setattr(
        Pearls,
        "shows",
        lambda law, board, at: "w" if board.is_straight(at) else right(law, board, at),
    )
    with pytest.raises(GenreFault, match="too strict"):
        contract.planted(example("masyu"), Random(0))


def test_constraints_whose_span_is_a_cell_short(monkeypatch):
    def encode(law, encoding):
        for row in encoding.grid.rows:
            cuts = [
                at
                for at in range(len(row) - 1)
                if (row[at], row[at + 1]) in encoding.puzzle.borders
            ]
            for first, second in zip(cuts, cuts[1:], strict=False):  # noqa: RUF007
                encoding.rule("span").clause(
                    *(encoding.holds(c, "#") for c in row[first : second + 1])
                )
        right(law, encoding)

    right = ShortSpans.encode
    monkeypatch.setattr(ShortSpans, "encode", encode)
    with pytest.raises(GenreFault, match=r"too strict|must be unique|is none"):
        check_contract(example("heyawake"))


def test_a_rule_that_neither_side_enforces(monkeypatch):
    monkeypatch.setattr(Masyu, "rules", {**Masyu.rules, "idle": "Nothing checks this."})
    with pytest.raises(GenreFault, match=r"no answer broke \['idle'\]"):
        contract.failing(example("masyu"), Random(0))


def swap_pearls(monkeypatch):
    for sign, glyph in zip(Masyu.layers["grid"].signs, ("disc", "ring"), strict=True):
        monkeypatch.setattr(sign, "glyph", glyph)


def swap_sums(monkeypatch):
    def draw(layer, puzzle, picture):
        right(layer, puzzle, picture)
        other = {"lower-left": "upper-right", "upper-right": "lower-left"}
        picture.shapes = [
            it._replace(spot=other[it.spot]) if isinstance(it, Text) else it
            for it in picture.shapes
        ]

    right = Blocks.draw
    monkeypatch.setattr(Blocks, "draw", draw)


def omit_rooms(monkeypatch):
    monkeypatch.setattr(Rooms, "draw", lambda *_: None)


@pytest.mark.parametrize(
    ("genre", "mutate"), [("masyu", swap_pearls), ("kakuro", swap_sums), ("heyawake", omit_rooms)]
)
def test_a_wrong_picture(genre, mutate, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr(contract, "PARTS", {})
    stored = (PICTURES / f"{genre}.txt").read_text()
    check_contract(example(genre), stored)
    mutate(monkeypatch)
    with pytest.raises(GenreFault, match="picture has changed"):
        check_contract(example(genre), stored)


class TightMasyu(Masyu):
    sheet = (*Masyu.sheet, Apart("."))


class TopTargets(Targets):
    sheet = (InEach("*", 0, lambda puzzle: {"a corner": [(0, 0), (0, 1)]}, corner="It is bare."),)


@pytest.mark.parametrize("variant", [TightMasyu, TopTargets])
def test_a_variant_of_one_more_law_keeps_the_contract(variant, monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    puzzlesat.register(variant)
    (made,) = generate(variant, (5, 5), seed=1)
    check_contract(made.puzzle)
