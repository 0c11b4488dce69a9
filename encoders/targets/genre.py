"""Targets and Star Battle: so many in every row, column and region, and no two touching."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import pairwise, product
from typing import ClassVar

from .. import links
from ..extensible import Extensible
from ..kit import (
    Cell,
    Companion,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    Symbol,
    Violation,
    cell_name,
    counted,
    grouped,
    label_token,
    no_touch,
    shading,
)

HOLE = "#"
STARS_WORTH_BLOCKS = 3  # with fewer, counting over 2x2 blocks costs more than it saves


def _blocks(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """Split an area greedily into parts that each fit in a 2x2 square."""
    left = set(cells)
    for row, col in sorted(left):
        if (row, col) in left:
            squares = (product((row, row + 1), (first, first + 1)) for first in (col, col - 1))
            block = max(map(left.intersection, squares), key=len)
            left -= block
            yield sorted(block)


class StarBattle(Extensible):
    genre = "star-battle"
    display_name = "Star Battle"
    aliases: ClassVar[tuple[str, ...]] = ("queens", "trees", "two not touch")
    inventor = "Hans Eendebak"
    noun = "star"
    rules = {
        "line": "Every row and column holds the same given number of stars.",
        "region": "Every region holds that number of stars.",
        "touch": "No two stars touch, even diagonally.",
    }
    instructions = (
        "Put stars in some cells, so that every row, every column and every outlined region "
        "holds as many as is stated under the grid. No two stars may touch, not even at a corner."
    )
    words = {"*": "a star", ".": "empty"}
    keys = ("stars", "grid")
    link = Link(
        ("starbattle",),
        (
            links.Count("stars", 1, "the star count"),
            links.Rooms("grid", since=None, ignore_inner_walls=True),
        ),
        answer=(links.Shaded("*"),),
    )
    spellings = {"@": "#"}

    composer = Companion(".composer", "TargetsComposer")
    tutor = Companion(".tutor", "TargetsTutor")
    controls = Companion(".controls", "TargetsControls")
    exchange = Companion(".exchange", "TargetsExchange")

    @classmethod
    def token(cls, text: str) -> str:
        return label_token(text)

    def read(self, fields: Fields) -> None:
        self.stars = fields.integer("stars", default=1, low=1, high=1000)
        super().read(fields)
        self.regions = grouped(self.tokens)
        self.holes = set(self.regions.pop(HOLE, ()))
        if len({label.lower() for label in self.regions}) == self.grid.height < len(self.regions):
            fields.warnings.append("labels that differ only in letter case are different regions")

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return (".",) if cell in self.holes else ("*", ".")

    def encode(self, model: Model) -> None:
        usable = [cell for cell in self.grid.cells if cell not in self.holes]
        star = shading(model, self.grid, usable, yes="*")
        for name, cells in self.grid.lines.items():
            held = [star[cell] for cell in cells if cell in star]
            model.rule("line", cells, about=name).exactly(self.stars, held)
        for label, cells in self.regions.items():
            held = [star[cell] for cell in cells]
            model.rule("region", cells, about=f"region {label}").exactly(self.stars, held)
        no_touch(model, "touch", self.grid, star, one_a_line=self.stars == 1)
        if self.stars >= STARS_WORTH_BLOCKS:
            self._count_blocks(model, star)

    def _count_blocks(self, model: Model, star: Mapping[Cell, int]) -> None:
        """A 2x2 block holds one star at most, so an area has as many starred blocks as stars."""
        starred = cache(lambda *block: model.any_of(star[cell] for cell in block if cell in star))
        for lines in self.grid.rows, self.grid.columns:
            for one, other in pairwise(lines):
                for first in 0, -1:
                    spans = [slice(max(at, 0), at + 2) for at in range(first, len(one), 2)]
                    held = [starred(*sorted(one[span] + other[span])) for span in spans]
                    model.rule("line", one + other, implied=True).exactly(2 * self.stars, held)
        for cells in self.regions.values():
            held = [starred(*block) for block in _blocks(cells)]
            model.rule("region", cells, implied=True).exactly(self.stars, held)

    def impossibility(self) -> str | None:
        rows, columns = self.grid.height, self.grid.width
        need = f"{counted(rows, 'row')} need {counted(rows * self.stars, self.noun)} in all"
        for number, kind in (columns, "column"), (len(self.regions), "region"):
            if number != rows:
                return f"{need}, but {counted(number, kind)} hold {number * self.stars}."
        if rows > 1 and rows < 4 * self.stars:
            return (
                f"With {counted(self.stars, self.noun)} in each line and none touching, "
                f"the grid must be at least {4 * self.stars} cells a side, not {rows}."
            )
        return None

    def check(self, marks: Marks) -> Iterator[Violation]:
        stars = marks.holding("*")
        houses = [("line", name, cells) for name, cells in self.grid.lines.items()]
        houses += [("region", f"region {label}", cells) for label, cells in self.regions.items()]
        for rule, name, cells in houses:
            if (held := len(stars.intersection(cells))) != self.stars:
                text = f"{name} holds {counted(held, self.noun)}, not {self.stars}"
                yield Violation(rule, cells, text)
        for one in sorted(stars):
            for other in stars.intersection(self.grid.touching(one)):
                if one < other:
                    text = f"the {self.noun}s at {cell_name(one)} and {cell_name(other)} touch"
                    yield Violation("touch", [one, other], text)

    def blanked(self, token: str) -> str:
        return token

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.outline(self.tokens)
        picture.fill(self.holes, "void")
        if self.holes:
            picture.glossary.append(f"A hatched cell is in no region, and holds no {self.noun}.")
        picture.legend.append(f"{counted(self.stars, self.noun)} in each row, column and region")
        picture.label_split(self.regions)
        picture.add(*(Symbol(cell, self.noun, "*") for cell in sorted(marks.holding("*"))))
        if len(marks.cells) < len(self.grid.cells):
            dashed = marks.holding(".") - self.holes
            picture.add(*(Symbol(cell, "dot", "-") for cell in sorted(dashed)))


class Targets(StarBattle, shares_tools=True):
    genre = "targets"
    display_name = "Targets"
    aliases = ()
    inventor = "pzl.org.uk, after Hans Eendebak's Star Battle"
    noun = "target"
    rules = {name: text.replace("star", "target") for name, text in StarBattle.rules.items()}
    instructions = StarBattle.instructions.replace("star", "target")
    words = {"*": "a target", ".": "empty"}
