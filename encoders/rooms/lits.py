"""LITS: one tetromino in each region, all of them joined, and no two alike touching."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ..kit import (
    ORTHOGONAL,
    TRUE,
    Cell,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    ShadingPuzzle,
    Violation,
    areas,
    cell_name,
    connected,
    connected_faults,
    label_token,
    moved,
    no_2x2,
    one_shape,
    rooms,
    shading,
    square_faults,
)

TETROMINOES = {"L": "###/#..", "I": "####", "T": "###/.#.", "S": "##./.##"}


class Lits(ShadingPuzzle):
    genre = "lits"
    display_name = "LITS"
    aliases = ("nuruomino",)
    inventor = "Naoki Inaba"
    rules = {
        "tetromino": "In every region, four connected cells are shaded, and no others.",
        "twins": "No two tetrominoes of one shape, turned or flipped, share a side.",
        "square": "No 2x2 block is wholly shaded.",
        "connected": "The shaded cells form one connected area.",
    }
    link = Link(("lits",), ("grid-borders",))

    @classmethod
    def token(cls, text: str) -> str:
        return label_token(text)

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.regions = rooms("grid", self.tokens)

    def blanked(self, token: str) -> str:
        return token

    def encode(self, model: Model) -> None:
        shaded = shading(model, self.grid, self.grid.cells)
        no_2x2(model, "square", self.grid, shaded)
        if model.plain:
            self._connect_regions(model, shaded)
        else:
            connected(model, "connected", self.grid, shaded)
        part_of: dict[Cell, dict[str, int]] = {}
        for label, cells in self.regions.items():
            rule = model.rule("tetromino", cells, about=f"region {label}")
            part_of |= one_shape(model, rule, {cell: shaded[cell] for cell in cells}, TETROMINOES)
        for one, other in self.grid.edges:
            if self.tokens[one] != self.tokens[other]:
                rule = model.rule("twins", (one, other))
                for shape in sorted(part_of[one].keys() & part_of[other].keys()):
                    rule.clause(-part_of[one][shape], -part_of[other][shape])

    def _connect_regions(self, model: Model, shaded: Mapping[Cell, int]) -> None:
        """The same rule, far quicker: each region stands for its tetromino, wherever that lies."""
        meetings: dict[tuple[Cell, Cell], list[int]] = {}
        for pair in self.grid.edges:
            one, other = sorted(self.regions[self.tokens[cell]][0] for cell in pair)
            if one != other:
                both = model.all_of(shaded[cell] for cell in pair)
                meetings.setdefault((one, other), []).append(both)
        links = {pair: model.any_of(places) for pair, places in meetings.items()}
        firsts = {cells[0]: TRUE for cells in self.regions.values()}
        connected(model, "connected", self.grid, firsts, links)

    def check(self, marks: Marks) -> Iterator[Violation]:
        shaded = marks.holding("#")
        shapes: dict[Cell, str] = {}
        for label, cells in self.regions.items():
            piece = shaded.intersection(cells)
            if len(piece) == 4 and len(areas(piece)) == 1:
                shapes.update(dict.fromkeys(piece, _letter(piece)))
            else:
                text = f"the shaded cells of region {label} are not one tetromino"
                yield Violation("tetromino", cells, text)
        for one, other in self.grid.edges:
            if (
                one in shapes
                and shapes[one] == shapes.get(other)
                and self.tokens[one] != self.tokens[other]
            ):
                text = f"two {shapes[one]} shapes meet at {cell_name(one)} and {cell_name(other)}"
                yield Violation("twins", [one, other], text)
        yield from square_faults("square", self.grid, shaded, "shaded cells")
        yield from connected_faults("connected", shaded, "shaded cells")

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.outline(self.tokens)
        picture.fill(marks.holding("#"), "shade")
        self.draw_unshaded(picture, marks)


def _letter(piece: set[Cell]) -> str:
    """The name of a tetromino, told by how many of its cells lie in each row and column."""
    rows, columns = (Counter(axis).values() for axis in zip(*piece, strict=True))
    profile = "".join(map(str, sorted([*rows, *columns])))
    if profile == "11123":
        ends = [
            cell for cell in piece if sum(moved(cell, step) in piece for step in ORTHOGONAL) == 1
        ]
        return "L" if len(ends) == 2 else "T"
    return {"11114": "I", "11222": "S", "2222": "O"}[profile]
