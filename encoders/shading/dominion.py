"""Dominion: dominoes divide the grid into areas, one for each letter."""

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase as ALPHABET

from .. import links
from ..kit import TRUE, Cell, ClueKey, Violation, cell_name, grouped
from ..parts import Board, Cells, Encoding, Genre, Law, Letter, Shading
from ..parts.areas import Dominoes, reaching


def _letters(puzzle: Genre) -> dict[Cell, str]:
    return {cell: token for cell, token in puzzle.given["grid"].items() if token != "?"}


class Realms(Law):
    says = {
        "letter": "Letters are unshaded, and every area of unshaded cells holds one kind of them.",
        "together": "Equal letters lie in one area.",
    }
    fitted = True

    def encode(self, encoding: Encoding) -> None:
        model, grid, white = encoding.model, encoding.grid, encoding.holding(".")
        letters = _letters(encoding.puzzle)
        realm = {letter: model.new_for(white) for letter in sorted(set(letters.values()))}
        for cell, held in white.items():
            rule = encoding.rule("letter", (cell, *grid.neighbours(cell)))
            rule.exactly(1, [-held, *(cells[cell] for cells in realm.values())])
            rule.clauses += [(realm[letters[cell]][cell],)] if cell in letters else []
            for it in () if cell in letters else realm.values():
                rule.clause(-it[cell], *(it[near] for near in grid.neighbours(cell)))
            for near in grid.neighbours(cell):
                rule.clauses += [(-it[cell], -white[near], it[near]) for it in realm.values()]
        reaching(encoding.rule("letter"), grid, white, dict.fromkeys(letters, TRUE))
        for letter, places in grouped(letters).items():
            # With a root, cuts would wall in only the other pieces, however small the root's is.
            reaching(encoding.rule("together", places), grid, realm[letter], None)

    def faults(self, board: Board) -> Iterator[Violation]:
        letters = _letters(board.puzzle)
        for area in board.areas("."):
            if len(held := {letters[cell] for cell in area if cell in letters}) != 1:
                has = "several letters" if held else "no letter"
                yield Violation("letter", area, f"the area at {cell_name(area[0])} has {has}")
        for letter, places in grouped(letters).items():
            if not set(places) <= set(board.area(places[0])):
                yield Violation("together", places, f"the {letter.upper()}s are divided")

    def fit(self, board: Board, rng: Random) -> Genre | None:
        old, areas, writing = (
            board.puzzle.settled,
            board.areas("."),
            dict.fromkeys(board.cells, "."),
        )
        for letter, area in zip(ALPHABET, areas, strict=False):
            places = [cell for cell in area if cell in old] or rng.sample(area, 1 + (len(area) > 4))
            writing |= dict.fromkeys(places, letter)
        is_divided = len(areas) > len(board.cells) ** 0.5 / 2
        return (
            board.puzzle.rewritten(writing) if is_divided and len(areas) <= len(ALPHABET) else None
        )

    def edits(self, board: Board, cell: Cell) -> Iterator[dict[ClueKey, str]]:
        letters = _letters(board.puzzle)
        if board.cells[cell] == "." and cell not in board.puzzle.settled:
            for letter in {letters[it] for it in board.area(cell) if it in letters}:
                yield {cell: letter}


class Dominion(Genre):
    genre, display_name, inventor = "dominion", "Dominion", "Naoki Inaba"
    gives = (Cells(Letter(fixes=".", leaves=None)),)
    finds = Shading(density=1)
    sheet = Dominoes("#"), Realms()
    usual_side = 8
    link = links.Link(
        ("dominion",),
        (links.Cells(tokens={str(number): it for number, it in enumerate(ALPHABET, 1)}),),
        answer=(links.Shaded(),),
    )
