"""Ariadne's Lament and Yajilin: one line through every cell that is not a pit."""

from collections.abc import Collection, Iterator, Mapping
from typing import ClassVar

from .. import links
from ..extensible import Extensible
from ..kit import (
    ARROWS,
    ON_LINE,
    Arrow,
    Cell,
    Companion,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    PuzzleError,
    Symbol,
    Text,
    Violation,
    cell_name,
    counted,
    loop,
    loop_faults,
    no_adjacent,
    quoted,
    shading,
)
from ..kit.enclosure import OUTSIDE_LABEL, OUTSIDE_RULE, keep_outside, outside_faults
from .signs import read_sign

PIT = "#"
MISSING = "x"


class Yajilin(Extensible):
    genre = "yajilin"
    display_name = "Yajilin"
    inventor = "Nikoli"
    noun = "shaded cell"
    rules = {
        "apart": "No two shaded cells share a side.",
        "passing": "The loop passes once through every cell that is neither shaded nor a clue.",
        "single": "There is exactly one loop.",
        "sign": "A clue counts the shaded cells in its arrow's direction, as far as the edge.",
        "outside": OUTSIDE_RULE,
    }
    instructions = (
        "Shade some empty cells, no two of which share a side. Then draw one closed loop through "
        "the centres of all the other empty cells, stepping along rows and columns and visiting "
        "each once. A clue or a hatched cell is never shaded, and the loop keeps out of it."
    )
    occasional_rules: ClassVar[tuple[str, ...]] = ("sign", "outside")
    keys: ClassVar[tuple[str, ...]] = ("grid", "outside")
    outside = False
    words = {PIT: "shaded", ON_LINE: "on the loop"}
    link: ClassVar[Link | None] = Link(
        ("yajilin", "yajirin"),
        (links.Cells(links.ARROW_NUMBER),),
        MISSING,
        "b",
        answer=(links.Shaded(PIT), links.Lines()),
        flags={"o": "outside"},
    )
    draws_lines = True
    end_tokens: ClassVar[tuple[str, ...]] = ()
    spellings = {"@": "x"}

    composer = Companion(".composer", "AriadneComposer")
    tutor = Companion(".tutor", "AriadneTutor")
    controls = Companion(".controls", "AriadneControls")
    exchange = Companion(".exchange", "AriadneExchange")

    @classmethod
    def token(cls, text: str) -> str:
        if text.lower() in (".", MISSING):
            return text.lower()
        if text.upper() in cls.end_tokens:
            return text.upper()
        if sign := read_sign(text):
            return str(sign)
        if text.isdecimal():
            raise PuzzleError(f"the number {quoted(text)} has no arrow: add ^, >, v or <")
        choices = ", ".join((".", MISSING, *cls.end_tokens))
        raise PuzzleError(
            f"{quoted(text)} is no cell of {cls.genre}: write {choices} or a sign such as 2>"
        )

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.outside = "outside" in self.keys and fields.switch("outside")
        special = {cell: token for cell, token in self.tokens.items() if token != "."}
        self.signs = {cell: sign for cell, token in special.items() if (sign := read_sign(token))}
        self.blocked = {cell for cell, token in special.items() if token not in self.end_tokens}
        self.ends = [self._only(token) for token in self.end_tokens]

    def _only(self, token: str) -> Cell:
        cells = [cell for cell, held in self.tokens.items() if held == token]
        if not cells:
            raise PuzzleError(f"grid: there is no {token}; the thread runs from one S to one F")
        if len(cells) > 1:
            first, second = map(cell_name, cells[:2])
            raise PuzzleError(f"grid: {second}: a second {token}; the first is at {first}")
        return cells[0]

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return (".",) if cell in self.blocked else (PIT, ON_LINE)

    def encode(self, model: Model) -> None:
        dots = [cell for cell in self.grid.cells if cell not in self.blocked]
        pit = shading(model, self.grid, dots, yes=PIT, no=ON_LINE)
        no_adjacent(model, "apart", self.grid, pit)
        ends = (self.ends[0], self.ends[1]) if self.ends else None
        loop(model, self.grid, {cell: -pit[cell] for cell in dots}, ends, dense=True)
        if self.outside:
            keep_outside(model, "outside", self.grid, pit)
        for cell, sign in self.signs.items():
            if sign.number is None:
                continue
            ray = self.grid.ray(cell, ARROWS[sign.arrow])
            rule = model.rule("sign", ray, clue=cell)
            if model.plain:
                rule.exactly(*self._shortened(model, pit, sign.number, sign.arrow, ray))
            else:
                rule.exactly(sign.number, [pit[seen] for seen in ray if seen in pit])

    def _shortened(
        self, model: Model, pit: Mapping[Cell, int], number: int, arrow: str, ray: list[Cell]
    ) -> tuple[int, list[int]]:
        """The same count made small: stop at the next sign that looks the same way, and count
        dominoes, since each holds one pit at most."""
        dominoes: list[list[int]] = [[]]
        for cell in ray:
            if cell not in pit or len(dominoes[-1]) == 2:
                dominoes.append([])
            if cell in pit:
                dominoes[-1].append(pit[cell])
            elif (
                (ahead := self.signs.get(cell))
                and ahead.arrow == arrow
                and ahead.number is not None
            ):
                number -= ahead.number
                break
        if number < 2:
            return number, [literal for domino in dominoes for literal in domino]
        return number, [model.any_of(domino) for domino in dominoes if domino]

    def check(self, marks: Marks) -> Iterator[Violation]:
        pits = marks.holding(PIT)
        for one in sorted(pits):
            for other in pits.intersection(self.grid.neighbours(one)):
                if one < other:
                    text = (
                        f"the {self.noun}s at {cell_name(one)} and {cell_name(other)} are adjacent"
                    )
                    yield Violation("apart", [one, other], text)
        yield from loop_faults(marks, self.ends)
        if self.outside:
            yield from outside_faults("outside", marks, pits)
        for cell, sign in self.signs.items():
            seen = sorted(pits.intersection(self.grid.ray(cell, ARROWS[sign.arrow])))
            if sign.number not in (None, len(seen)):
                text = f"the {sign} at {cell_name(cell)} sees {counted(len(seen), self.noun)}"
                yield Violation("sign", [cell, *seen], text)

    def blanked(self, token: str) -> str:
        return MISSING if token[0].isdigit() else token

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.lattice = "dots" if self.ends else "dashed"
        picture.fill(self.blocked, "void")  # hatched, so as not to be taken for a pit
        picture.fill(self.signs, "grey")
        picture.fill(marks.holding(PIT), "shade")
        for cell, sign in self.signs.items():
            picture.add(Text(cell, str(sign)[:-1]), Arrow(cell, sign.arrow))
        for cell in self.ends:
            picture.add(Symbol(cell, "ring", "", given=True), Text(cell, self.tokens[cell]))
        for cell in sorted(marks.holding(ON_LINE).difference(self.ends)):
            if not marks.exits(cell):
                picture.add(Symbol(cell, "dot", "o"))
        if any(sign.number is None for sign in self.signs.values()):
            picture.glossary.append("A ? stands for any number.")
        if self.outside:
            picture.legend.append(OUTSIDE_LABEL)

    def rules_in_force(self) -> Mapping[str, str]:
        applies = {"sign": bool(self.signs), "outside": self.outside}
        return {name: text for name, text in self.rules.items() if applies.get(name, True)}


class AriadnesLament(Yajilin, shares_tools=True):
    genre = "ariadnes-lament"
    display_name = "Ariadne's Lament"
    aliases = ("ariadne",)
    inventor = "Zotmeister"
    noun = "pit"
    rules = {
        "apart": "No two pits are orthogonally adjacent.",
        "passing": "The thread runs from S to F, passing once through every dot that is no pit.",
        "single": "The thread is one piece: there is no separate loop.",
        "sign": "A sign counts the pits in its arrow's direction, past other squares to the edge.",
    }
    instructions = (
        "Mark some of the dots as pits by shading them, and draw one thread from S to F through "
        "all the other dots. The thread steps between dots that are next to each other in a row "
        "or column, and visits each once. No two pits may be next to each other in a row or "
        "column. A sign or a hatched square has no dot: it is never a pit, and the thread keeps "
        "out of it."
    )
    words = {PIT: "a pit", ON_LINE: "on the thread"}
    occasional_rules = ("sign",)
    keys = ("grid",)
    link = None
    end_tokens = ("S", "F")
