"""Totally Rooked and Akari: cover every cell with pieces that do not attack one another."""

from collections.abc import Collection, Container, Iterator, Mapping
from functools import cached_property
from itertools import filterfalse, permutations, repeat
from typing import ClassVar

from .. import links
from ..extensible import Extensible
from ..kit import (
    TRUE,
    Answer,
    Cell,
    Companion,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    Symbol,
    Text,
    Violation,
    cell_name,
    counted,
    moved,
    sides,
)
from .attacks import Attacks, chains
from .inspection import is_well_lit
from .lighting import NUMERALS, light_every_cell
from .pieces import ANY, PIECES, Piece, describe, read_custom, read_stock

WALL = "#"


class TotallyRooked(Extensible):
    genre = "totally-rooked"
    display_name = "Totally Rooked"
    inventor = "Zotmeister"
    noun = "piece"
    rules = {
        "quantity": "Place only the listed pieces, each in its exact quantity; ? is any quantity.",
        "cover": "Every open cell is occupied or attacked. Walls stop slides but not leaps.",
        "peace": "No piece attacks another.",
        "numeral": "A numeral is the number of pieces orthogonally next to its wall.",
        "kind": "All pieces orthogonally next to one wall are of one kind.",
    }
    instructions = (
        "Place the pieces listed under the grid on white cells, as many of each as the list says: "
        "×? is any number, even none. Every white cell must hold a piece or be attacked by one, "
        "and no piece may attack another. Chess pieces attack as in chess. A black wall stops a "
        "sliding move, but not a leap."
    )
    occasional_rules: ClassVar[tuple[str, ...]] = ("numeral", "kind")
    words = {".": "empty"} | {piece.letter: f"a {piece.name}" for piece in PIECES.values()}
    words["A"] = "an amazon"
    keys: ClassVar[tuple[str, ...]] = ("pieces", "grid", "custom")
    token_pattern = "[.#0-4]"
    token_help = ". for an open cell, # for a wall or 0 to 4 for a numeral"

    composer = Companion(".composer", "RookedComposer")
    tutor = Companion(".tutor", "RookedTutor")
    controls = Companion(".controls", "RookedControls")
    exchange = Companion(".exchange", "RookedExchange")

    def read(self, fields: Fields) -> None:
        self.stock = self._read_stock(fields)
        super().read(fields)
        self.walls = {cell: token for cell, token in self.tokens.items() if token != "."}
        self.open = list(filterfalse(self.walls.__contains__, self.grid.cells))
        self.pieces = {piece.letter: piece for piece in self.stock}
        self._open_tokens = (".", *self.pieces)

    @cached_property
    def _telling_walls(self) -> dict[Cell, str]:
        """With one kind of piece, a bare wall says nothing about its neighbours."""
        is_mixed = len(self.stock) > 1
        return {cell: token for cell, token in self.walls.items() if token != WALL or is_mixed}

    def _read_stock(self, fields: Fields) -> dict[Piece, int | None]:
        custom, definitions = read_custom(fields.take("custom", {}))
        stock = read_stock(fields["pieces"], custom)
        fields.clean["pieces"] = {
            piece.name: ANY if quantity is None else quantity for piece, quantity in stock.items()
        }
        if definitions:
            fields.clean["custom"] = definitions
        return stock

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return (WALL,) if cell in self.walls else self._open_tokens

    def encode(self, model: Model) -> None:
        usual_walls = set(self.walls.values()) <= {WALL, *NUMERALS}  # a variant may have others
        if model.plain and usual_walls and list(self.stock) == [PIECES["rook"]]:
            self._encode_rooks(model)
            return
        placed, occupied = self._place(model)
        for piece, quantity in self.stock.items():
            if quantity is not None:
                rule = model.rule("quantity", about=f"the {counted(quantity, piece.name)}")
                rule.exactly(quantity, placed[piece].values())
        for cell, ways in Attacks(model, placed, occupied, self.grid).covers.items():
            model.rule("cover", (cell,)).clauses.append(ways)
        for wall, token in self._telling_walls.items():
            beside = [*filter(occupied.__contains__, sides(wall))]
            if token != WALL:
                rule = model.rule("numeral", beside, clue=wall)
                rule.exactly(int(token), map(occupied.__getitem__, beside))
            if len(placed) > 1 and len(beside) > 1:
                rule = model.rule("kind", [wall, *beside], about=f"the wall at {cell_name(wall)}")
                for one, other in permutations(beside, 2):
                    for here in placed.values():
                        rule.clause(-here[one], -occupied[other], here[other])

    def _encode_rooks(self, model: Model) -> None:
        ((rook, quantity),) = self.stock.items()
        printed = "".join(map(self.walls.get, self.grid.cells, repeat(".")))
        placed = light_every_cell(model, self.grid, printed)
        certain = {token: {WALL: TRUE} for token in (WALL, *NUMERALS)}
        certain["."] = {".": TRUE, rook.letter: -TRUE}
        model.cells.update(zip(self.grid.cells, map(certain.__getitem__, printed), strict=True))
        for cell, literal in placed.items():
            model.cells[cell] = {rook.letter: literal, ".": -literal}
        if quantity is not None:
            model.rule("quantity").exactly(quantity, placed.values())

    def _place(self, model: Model) -> tuple[dict[Piece, dict[Cell, int]], dict[Cell, int]]:
        """Declare the answer: a literal for each piece in each cell, and one for any piece."""
        placed = {piece: model.new_for(self.open) for piece in self.stock}
        wall = {WALL: TRUE}
        model.cells.update(dict.fromkeys(self.grid.cells, wall))
        if len(placed) == 1:
            ((piece, occupied),) = placed.items()
            letter = piece.letter
            model.cells.update({cell: {letter: lit, ".": -lit} for cell, lit in occupied.items()})
            return placed, occupied
        occupied = model.new_for(self.open)
        for cell in self.open:
            tokens = {piece.letter: here[cell] for piece, here in placed.items()}
            model.cells[cell] = tokens = tokens | {".": -occupied[cell]}
            model.definitions.exactly(1, tokens.values())
        return placed, occupied

    def impossibility(self) -> str | None:
        listed = sum(quantity or 0 for quantity in self.stock.values())
        if listed > len(self.open):
            room = counted(len(self.open), "open cell")
            return f"The list has {counted(listed, 'piece')}, but the grid has only {room}."
        for step, lines in ((0, 1), "rows"), ((1, 0), "columns"):
            riders = sum(n or 0 for piece, n in self.stock.items() if step in piece.rides)
            if riders > min(self.grid.height, self.grid.width):
                rows = [[None if c in self.walls else c for c in row] for row in self.grid.rows]
                if riders > (stretches := len(list(chains(rows, step)))):
                    return (
                        f"{riders} pieces slide along {lines}, and each needs a stretch between "
                        f"walls to itself, but the {lines} have only {stretches}."
                    )
        return None

    def attacked(self, cell: Cell, piece: Piece, others: Container[Cell]) -> list[Cell]:
        """The open cells that a piece attacks, with other pieces standing on `others`."""
        tokens, walls = self.tokens, self.walls
        ridden = []
        for down, right in piece.rides:
            row, col = cell
            while tokens.get(ahead := (row := row + down, col := col + right)) == ".":
                ridden.append(ahead)
                if ahead in others:
                    break
        reached = [moved(cell, step) for step in piece.leaps]
        for step in piece.hops + piece.shots:
            ray = self.grid.ray(cell, step)
            obstacles = [at for at, ahead in enumerate(ray) if ahead in walls or ahead in others]
            if obstacles:
                first, second = [*obstacles, len(ray)][:2]
                reached += ray[first + 1 : (first + 1 if step in piece.hops else second) + 1]
        return ridden + [target for target in reached if tokens.get(target) == "."]

    def standing(self, marks: Marks) -> dict[Cell, Piece]:
        pieces = self.pieces
        return {cell: pieces[token] for cell, token in marks.cells.items() if token in pieces}

    def _is_plainly_right(self, answer: Answer) -> bool:
        is_usual = type(self) in (TotallyRooked, Akari) and self.stock == {PIECES["rook"]: None}
        return is_usual and is_well_lit(self.data["grid"], answer.grid)

    def check(self, marks: Marks) -> Iterator[Violation]:
        standing = self.standing(marks)
        for piece, quantity in self.stock.items():
            cells = [cell for cell, there in standing.items() if there is piece]
            if quantity not in (None, len(cells)):
                text = f"{counted(len(cells), piece.name)} placed, not {quantity}"
                yield Violation("quantity", cells, text)
        covered = set(standing)
        for cell, piece in standing.items():
            targets = self.attacked(cell, piece, standing)
            covered.update(targets)
            for victim in standing.keys() & targets:
                text = (
                    f"the {self.noun} at {cell_name(cell)} attacks the one at {cell_name(victim)}"
                )
                yield Violation("peace", [cell, victim], text)
        if bare := [cell for cell in self.open if cell not in covered]:
            text = f"nothing covers {counted(len(bare), 'cell')}, first {cell_name(bare[0])}"
            yield Violation("cover", bare, text)
        yield from self._wall_faults(standing)

    def _wall_faults(self, standing: Mapping[Cell, Piece]) -> Iterator[Violation]:
        for wall, token in self._telling_walls.items():
            beside = [*filter(standing.__contains__, sides(wall))]
            if token not in (WALL, str(len(beside))):
                text = (
                    f"the {token} at {cell_name(wall)} is next to {counted(len(beside), self.noun)}"
                )
                yield Violation("numeral", [wall, *beside], text)
            if len(self.stock) > 1 and len({standing[cell].letter for cell in beside}) > 1:
                text = f"the wall at {cell_name(wall)} is next to different kinds of piece"
                yield Violation("kind", [wall, *beside], text)

    def blanked(self, token: str) -> str:
        return WALL if token.isdigit() else token

    def draw(self, picture: Picture, marks: Marks) -> None:
        standing = self.standing(marks)
        for cell, piece in standing.items():
            picture.fill([cell, *self.attacked(cell, piece, standing)], "lit")
            picture.add(self._symbol(cell, piece))
        picture.fill(self.walls, "wall")
        picture.add(*(Text(cell, token) for cell, token in self.walls.items() if token != WALL))
        if len(marks.cells) < len(self.grid.cells):
            picture.add(*(Symbol(cell, "dot", "·") for cell in sorted(marks.holding("."))))
        picture.icons = self._legend()
        picture.legend += picture.icons
        picture.glossary += filter(None, map(describe, self.stock))

    def rules_in_force(self) -> Mapping[str, str]:
        idle = {
            "numeral": set(self.walls.values()) <= {WALL},
            "kind": len(self.stock) == 1 or not self.walls,
        }
        return {name: text for name, text in self.rules.items() if not idle.get(name)}

    def diagrams(self) -> list[tuple[str, Picture]]:
        from .diagrams import diagrams

        return list(diagrams(self))

    def _symbol(self, cell: Cell, piece: Piece) -> Symbol:
        return Symbol(cell, piece.name, piece.letter)

    def _legend(self) -> dict[str, str]:
        return {
            f"{piece.letter} {piece.name} ×{ANY if quantity is None else quantity}": piece.name
            for piece, quantity in self.stock.items()
        }


class Akari(TotallyRooked, shares_tools=True):
    genre = "akari"
    display_name = "Akari"
    aliases = ("light up",)
    inventor = "Nikoli"
    noun = "bulb"
    rules = {
        "cover": "Every open cell is lit. A bulb lights its row and column as far as a wall.",
        "peace": "No bulb lights another.",
        "numeral": "A numeral is the number of bulbs orthogonally next to its wall.",
    }
    instructions = (
        "Put light bulbs in some white cells so that every white cell is lit. A bulb lights its "
        "own cell, and its row and column as far as a black wall. No bulb may shine on another."
    )
    occasional_rules = ("numeral",)
    words = {"R": "a bulb", ".": "empty"}
    keys = ("grid",)
    link = Link(
        ("akari", "lightup", "bijutsukan"),
        (links.Cells(links.FOUR_CELL),),
        WALL,
        file=(links.Together(links.Cells(), links.Shaded("R")),),
        site_id="lightup",
    )
    tatham = Companion("..tatham", "LIGHT_UP")

    def _read_stock(self, fields: Fields) -> dict[Piece, int | None]:
        return {PIECES["rook"]: None}

    def _symbol(self, cell: Cell, piece: Piece) -> Symbol:
        return Symbol(cell, "bulb", "O")

    def _legend(self) -> dict[str, str]:
        return {}
