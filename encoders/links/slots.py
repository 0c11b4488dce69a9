"""Clues that are one token a place: in cells, on corners and edges, and outside the grid."""

from collections.abc import Collection, Mapping
from functools import cache
from itertools import chain

from ...model.errors import PuzzleError, quoted
from ...model.grid import Cell, cell_name, edge_name
from ...model.rows import in_rows
from .board import Board, Body, Codec, FileLines, spaced
from .codes import CIRCLES, DOTS, EMPTY, NUMBER16, UNKNOWN, Code, Spelling

Tokens = Mapping[str, str] | Spelling | None


class Slots(Codec):
    """A run of places in one code. A subclass says which places, and how a key holds them."""

    default_code: Code = NUMBER16
    default_key = "grid"
    blank = EMPTY  # an empty place in a file

    def __init__(
        self,
        code: Code | None = None,
        tokens: Tokens = None,  # the genre's token for each of the code's values, where they differ
        *,
        key: str = "",
        optional: bool = False,  # an address leaves it out if it is empty
        skip: Collection[str] = (),  # tokens of the same key that another codec holds
        in_file: Mapping[str, str] | None = None,  # the genre's token for a file's special texts
        prefix: str = "",  # what a file puts before each clue
        blank: str = "",  # what a file has in an empty place, if that is unusual
    ) -> None:
        self.code, self.key = code or self.default_code, key or self.default_key
        self._tokens = tokens if isinstance(tokens, Spelling) else Spelling(tokens)
        self._optional, self._skip, self._prefix = optional, frozenset(skip), prefix
        self._in_file, self.blank = in_file or {}, blank or self.blank

    def widths(self, board: Board) -> list[int]:
        """How many places each line of a file has."""
        raise NotImplementedError

    def get(self, board: Board) -> list[str]:
        raise NotImplementedError

    def put(self, board: Board, tokens: list[str]) -> None:
        raise NotImplementedError

    def place_name(self, board: Board, index: int) -> str:
        return f"{self.key}, place {index + 1}"

    def _token(self, board: Board, value: str) -> str:
        token = value if value == EMPTY else self._tokens.read(value)
        return board.link.unknown if token == UNKNOWN else token

    def _value(self, board: Board, token: str) -> str:
        if token == EMPTY or token in self._skip:
            return EMPTY
        value = self._tokens.write(UNKNOWN if token == board.link.unknown else token)
        means_another = self._token(board, value) != token
        return EMPTY if means_another or self.code.passes_over(value) else value

    def read(self, board: Board, body: Body) -> None:
        count = sum(self.widths(board))
        absent = self._optional and not body.rest
        values = [EMPTY] * count if absent else body.take(self.code, count)
        tokens = {value: self._token(board, value) for value in dict.fromkeys(values)}
        is_respelled = any(value != token for value, token in tokens.items())
        self.put(board, list(map(tokens.__getitem__, values)) if is_respelled else values)

    def write(self, board: Board) -> str:
        values = list(map(cache(lambda token: self._value(board, token)), self.get(board)))
        return "" if self._optional and set(values) <= {EMPTY} else self.code.spell(values)

    def holds(self, text: str) -> bool:
        """Whether a text of a file is one of these clues."""
        return text in self._in_file or (
            text.startswith(self._prefix) and self.code.file.holds(text[len(self._prefix) :])
        )

    def put_texts(self, board: Board, texts: list[str]) -> None:
        tokens = {EMPTY: EMPTY, self.blank: EMPTY, **self._in_file}
        for index, text in enumerate(texts):
            if text not in tokens:
                if not self.holds(text):
                    place = self.place_name(board, index)
                    raise PuzzleError(f"{place}: {quoted(text)} is no pzprv3 clue of this genre")
                tokens[text] = self._token(board, self.code.file.read(text[len(self._prefix) :]))
        self.put(board, [tokens[text] for text in texts])

    def texts(self, board: Board) -> list[str]:
        special = {token: text for text, token in self._in_file.items()}

        @cache
        def text(token: str) -> str:
            if token in special:
                return special[token]
            value = self._value(board, token)
            return self.blank if value == EMPTY else self._prefix + self.code.file.write(value)

        return list(map(text, self.get(board)))

    def load(self, board: Board, lines: FileLines) -> None:
        self.put_texts(board, lines.tokens(self.widths(board)))

    def save(self, board: Board) -> list[str]:
        return spaced(self.texts(board), self.widths(board))


class Cells(Slots):
    """A grid of tokens. Several codecs may fill one key, each with tokens of its own."""

    def widths(self, board: Board) -> list[int]:
        return [board.width] * board.height

    def place_name(self, board: Board, index: int) -> str:
        return cell_name(divmod(index, self.widths(board)[0]))

    def get(self, board: Board) -> list[str]:
        return list(chain(*board.data.get(self.key, ()))) or [EMPTY] * sum(self.widths(board))

    def put(self, board: Board, tokens: list[str]) -> None:
        for index, earlier in enumerate(chain(*board.data.get(self.key, ()))):
            if earlier != EMPTY:
                if tokens[index] != EMPTY:
                    both = f"{quoted(earlier)} and {quoted(tokens[index])}"
                    raise PuzzleError(f"{self.place_name(board, index)} holds both {both}")
                tokens[index] = earlier
        if self.key == "grid" or not self._optional or set(tokens) != {EMPTY}:
            board.data[self.key] = in_rows(tokens, self.widths(board)[0])


class Corners(Cells):
    """A grid of tokens for the corners of the cells, the frame's among them."""

    default_key = "corners"

    def widths(self, board: Board) -> list[int]:
        return [board.width + 1] * (board.height + 1)


class Outside(Slots):
    """A clue or "" for each line, in a list for each side. A file has them in `Framed`."""

    def __init__(self, *sides: str, tokens: Tokens = None) -> None:
        """The site has either "top" and "left", or with no `sides` all four."""
        super().__init__(NUMBER16, tokens, key="the margin")
        self._names = sides or ("top", "bottom", "left", "right")

    def _side(self, board: Board, side: str) -> list[Cell]:
        if side in ("top", "bottom"):
            return [(-1 if side == "top" else board.height, col) for col in range(board.width)]
        return [(row, -1 if side == "left" else board.width) for row in range(board.height)]

    def places(self, board: Board) -> list[Cell]:
        return [cell for side in self._names for cell in self._side(board, side)]

    def widths(self, board: Board) -> list[int]:
        return [len(self.places(board))]

    def get(self, board: Board) -> list[str]:
        return [
            str(clue) or EMPTY
            for side in self._names
            for clue in board.data.get(side) or [""] * len(self._side(board, side))
        ]

    def put(self, board: Board, tokens: list[str]) -> None:
        clues = ("" if token == EMPTY else token for token in tokens)
        for side in self._names:
            board.data[side] = [next(clues) for _ in self._side(board, side)]


class Dots(Slots):
    """A table of marks on cells, edges and inner corners. A file has the # of `grid` among them."""

    default_code: Code = DOTS
    default_key = "dots"

    def names(self, board: Board) -> list[str]:
        return [
            edge_name(dict.fromkeys([(y // 2, x // 2), ((y + 1) // 2, (x + 1) // 2)]))
            for y in range(2 * board.height - 1)
            for x in range(2 * board.width - 1)
        ]

    def widths(self, board: Board) -> list[int]:
        return [2 * board.width - 1] * (2 * board.height - 1)

    def place_name(self, board: Board, index: int) -> str:
        return self.names(board)[index]

    def get(self, board: Board) -> list[str]:
        table = board.data.get(self.key, {})
        return [str(table.get(name, EMPTY)) for name in self.names(board)]

    def put(self, board: Board, tokens: list[str]) -> None:
        named = zip(self.names(board), tokens, strict=True)
        board.data[self.key] = {name: token for name, token in named if token != EMPTY}

    def _centres(self, board: Board) -> list[int]:
        return [2 * (row * (2 * board.width - 1) + col) for row, col in board.grid.cells]

    def load(self, board: Board, lines: FileLines) -> None:
        texts = lines.tokens(self.widths(board), split=list)
        cells = ["#" if texts[at] == "X" else EMPTY for at in self._centres(board)]
        board.data["grid"] = in_rows(cells, board.width)
        self.put_texts(board, [EMPTY if text == "X" else text for text in texts])

    def save(self, board: Board) -> list[str]:
        texts = self.texts(board)
        for at, token in zip(self._centres(board), chain(*board.data["grid"]), strict=True):
            if token == "#":
                texts[at] = "X"
        return ["".join(row) for row in in_rows(texts, 2 * board.width - 1)]


class EdgeDots(Dots):
    """The same table, where only edges take marks."""

    default_code = CIRCLES
    blank = "0"
    load = Slots.load
    save = Slots.save

    def names(self, board: Board) -> list[str]:
        return list(map(edge_name, board.edges()))

    def widths(self, board: Board) -> list[int]:
        return board.edge_widths()
