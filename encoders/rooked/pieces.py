"""The pieces, how they move, and how a puzzle file lists them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..kit import (
    DIAGONAL,
    ORTHOGONAL,
    PuzzleError,
    Step,
    counted,
    lower_keys,
    quoted,
    unknown,
    whole_number,
)

ANY = "?"
MOST_CUSTOM_MOVES = 16
LONGEST_MOVE = 100


class Piece(NamedTuple):
    name: str
    letter: str
    leaps: tuple[Step, ...] = ()  # one step, over anything
    rides: tuple[Step, ...] = ()  # a step repeated up to an obstacle; each comes with its opposite
    hops: tuple[Step, ...] = ()  # to the one cell behind the first obstacle
    shots: tuple[Step, ...] = ()  # from behind the first obstacle up to the second


def every_way(down: int, right: int) -> tuple[Step, ...]:
    """A step with all its turns and reflections."""
    steps = {(a * down, b * right) for a in (1, -1) for b in (1, -1)}
    return tuple(sorted(steps | {(right, down) for down, right in steps}))


_ALL = ORTHOGONAL + DIAGONAL
_KNIGHT = every_way(1, 2)
_PAWN = ((-1, -1), (-1, 1))

PIECES = {
    piece.name: piece
    for piece in (
        Piece("king", "K", leaps=_ALL),
        Piece("queen", "Q", rides=_ALL),
        Piece("rook", "R", rides=ORTHOGONAL),
        Piece("bishop", "B", rides=DIAGONAL),
        Piece("knight", "N", leaps=_KNIGHT),
        Piece("pawn", "P", leaps=_PAWN),
        Piece("amazon", "A", leaps=_KNIGHT, rides=_ALL),
        Piece("marshall", "M", leaps=_KNIGHT, rides=ORTHOGONAL),
        Piece("cardinal", "C", leaps=_KNIGHT, rides=DIAGONAL),
        Piece("dragon", "D", leaps=_KNIGHT + _PAWN),
        Piece("dragon-king", "Y", leaps=DIAGONAL, rides=ORTHOGONAL),
        Piece("nightrider", "H", rides=_KNIGHT),
        Piece("grasshopper", "G", hops=_ALL),
        Piece("cannon", "O", shots=ORTHOGONAL),
    )
}

# How the pieces that are not in chess attack, and the pawn, which needs a direction.
_ATTACKS = {
    "pawn": "the two cells diagonally above it",
    "amazon": "as a queen and a knight",
    "marshall": "as a rook and a knight",
    "cardinal": "as a bishop and a knight",
    "dragon": "as a knight and a pawn",
    "dragon-king": "as a rook and a king",
    "nightrider": "by one knight's leap repeated in a line, until it lands on a wall or a piece",
    "grasshopper": "along each queen line, the cell just behind the first wall or piece",
    "cannon": "along each rook line, from behind the first wall or piece as far as the second",
}


def describe(piece: Piece) -> str | None:
    """How a piece attacks, unless every chess player knows."""
    if piece.name in PIECES:
        how = _ATTACKS.get(piece.name)
    else:
        leaps, rides = (
            " or ".join(_move(down, right) for down, right in steps if 0 <= down <= right)
            for steps in (piece.leaps, piece.rides)
        )
        ways = [f"by a leap of {leaps}, over anything"] if leaps else []
        if rides:
            ways.append(f"by a step of {rides}, repeated until it lands on a wall or a piece")
        return f"The {piece.name} ({piece.letter}) attacks {', and '.join(ways)}."
    return how and f"The {piece.name} attacks {how}."


def _move(short: int, long: int) -> str:
    if short == long:
        return f"{counted(long, 'cell')} diagonally"
    return f"{counted(long, 'cell')} along a row or column" + f" and {short} aside" * bool(short)


_OTHER_NAMES = {
    "marshall": ("marshal", "chancellor", "empress"),
    "cardinal": ("archbishop", "princess"),
    "dragon-king": ("dragonking",),
    "nightrider": ("night-rider", "knightrider"),
    "king": "♔♚",
    "queen": "♕♛",
    "rook": "♖♜",
    "bishop": "♗♝",
    "knight": "♘♞",
    "pawn": "♙♟",
}


def _plain(name: object) -> str:
    return re.sub(r"[\s_]+", "-", str(name).strip().lower()).rstrip("\ufe0e\ufe0f")


def find_piece(written: object, custom: Mapping[str, Piece] | None = None) -> Piece:
    """The piece with this name, singular or plural, or with this glyph or letter."""
    known = {piece.letter.lower(): piece for piece in PIECES.values()} | PIECES
    known |= {other: PIECES[name] for name, others in _OTHER_NAMES.items() for other in others}
    known |= custom or {}
    name = _plain(written)
    for form in name, name.removesuffix("s"), name.removesuffix("es"):
        if form in known and (len(form) > 1 or form == name):
            return known[form]
    raise unknown("piece", written, [*PIECES, *(custom or ())])


def read_stock(table: object, custom: Mapping[str, Piece]) -> dict[Piece, int | None]:
    """Each listed piece with its quantity, None for any."""
    if not isinstance(table, Mapping) or not table:
        raise PuzzleError('pieces: list them like { queen = 1, rook = "?" }')
    stock: dict[Piece, int | None] = {}
    for written, quantity in table.items():
        try:
            piece = find_piece(written, custom)
        except PuzzleError as error:
            raise PuzzleError(f"pieces: {error}") from None
        if piece in stock:
            raise PuzzleError(f"pieces: the {piece.name} is listed twice")
        twin = next((other for other in stock if other.letter == piece.letter), None)
        if twin:
            raise PuzzleError(f"pieces: the {twin.name} and the {piece.name} share a letter")
        place = f'pieces: {piece.name} (or "?" for any quantity)'
        stock[piece] = None if quantity == ANY else whole_number(quantity, place)
    return stock


def read_custom(table: object) -> tuple[dict[str, Piece], dict[str, Any]]:
    """The pieces that a file defines for itself, and their table as the product writes it."""
    if not isinstance(table, Mapping):
        raise PuzzleError('custom: define pieces like camel = { letter = "L", leaps = [[1, 3]] }')
    pieces, clean = {}, {}
    for written, definition in table.items():
        name = _plain(written)
        if not re.fullmatch(r"[a-z][a-z0-9-]{1,23}", name) or name in PIECES or name in pieces:
            raise PuzzleError(f"custom: {quoted(written)} is taken, or is not a short plain name")
        place = f"custom: {name}"
        keys = lower_keys(definition, ("letter", "leaps", "rides"), place)
        letter = str(keys.get("letter", "")).upper()
        if not re.fullmatch("[A-Z]", letter):
            raise PuzzleError(f'{place}: give it one letter for answers, like letter = "L"')
        moves = {
            kind: _read_moves(keys.get(kind, []), f"{place}: {kind}") for kind in ("leaps", "rides")
        }
        if not any(moves.values()):
            raise PuzzleError(f"{place}: give it leaps, rides or both")
        leaps, rides = (
            tuple(dict.fromkeys(step for pair in pairs for step in every_way(*pair)))
            for pairs in moves.values()
        )
        pieces[name] = Piece(name, letter, leaps, rides)
        clean[name] = {"letter": letter} | {kind: pairs for kind, pairs in moves.items() if pairs}
    return pieces, clean


def _read_moves(value: object, place: str) -> list[list[int]]:
    if not isinstance(value, list) or not all(isinstance(m, list) and len(m) == 2 for m in value):
        raise PuzzleError(f"{place}: write pairs of distances, like [[1, 3], [0, 2]]")
    if len(value) > MOST_CUSTOM_MOVES:
        raise PuzzleError(f"{place}: the limit is {MOST_CUSTOM_MOVES} moves")
    pairs = [[whole_number(part, place, high=LONGEST_MOVE) for part in move] for move in value]
    if [0, 0] in pairs:
        raise PuzzleError(f"{place}: [0, 0] goes nowhere")
    return pairs
