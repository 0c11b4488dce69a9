"""Picking out the tokens of a puzzle, or of its answer."""

from collections.abc import Mapping

from ...model.errors import PuzzleError, quoted
from ...model.grid import Cell
from ...model.model import Model

LONGEST_LABEL = 24


def label_token(text: str) -> str:
    """One cell of a grid of region labels, for `Fields.rows`."""
    if not 0 < len(text) <= LONGEST_LABEL or not text.isprintable() or " " in text:
        raise PuzzleError(
            f"{quoted(text)} is no region label: use 1 to {LONGEST_LABEL} visible characters"
        )
    return text


def numbers(tokens: Mapping[Cell, str]) -> dict[Cell, int]:
    """The tokens that are numbers."""
    values = {token: int(token) for token in set(tokens.values()) if token.isdecimal()}
    return {cell: values[token] for cell, token in tokens.items() if token in values}


def holding(model: Model, token: str) -> dict[Cell, int]:
    """A literal for each cell that may hold this answer token, as a variant needs them."""
    return {cell: tokens[token] for cell, tokens in model.cells.items() if token in tokens}
