"""Masyu: one loop that goes straight through white pearls and turns on black ones."""

from collections.abc import Collection, Iterator, Mapping

from ..kit import (
    COMPASS,
    FALSE,
    ON_LINE,
    TRUE,
    Cell,
    Clue,
    Edge,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    Puzzle,
    Step,
    Symbol,
    Violation,
    cell_name,
    edge,
    loop,
    loop_faults,
    moved,
    shading,
)

COLOURS = {"w": "white", "b": "black"}


class Masyu(Puzzle):
    genre = "masyu"
    display_name = "Masyu"
    inventor = "Nikoli"
    rules = {
        "passing": "The loop joins the centres of cells, and never branches, ends or crosses.",
        "single": "There is exactly one loop.",
        "white": "The loop goes straight through a white pearl, and turns in a cell next to it.",
        "black": "The loop turns on a black pearl, and goes straight through the next cells.",
    }
    words = {ON_LINE: "on the loop", ".": "off the loop"}
    token_pattern = r"[.wb]"
    token_help = "w for a white pearl, b for a black one, or ."
    link = Link(("mashu", "masyu", "pearl"), ("circles",))
    draws_lines = True

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.pearls = {cell: COLOURS[token] for cell, token in self.tokens.items() if token != "."}

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return (ON_LINE, ".")

    def encode(self, model: Model) -> None:
        certain = dict.fromkeys(self.pearls if model.plain else (), TRUE)
        optional = [cell for cell in self.grid.cells if cell not in certain]
        visited = certain | shading(model, self.grid, optional, yes=ON_LINE, rest=ON_LINE)
        links = loop(model, self.grid, visited)
        for cell, colour in self.pearls.items():
            rule = model.rule(colour, (cell,), clue=cell)
            rule.clause(visited[cell])
            for way, opposite in "NS", "SN", "EW", "WE":
                ahead, further = _two_links(links, cell, COMPASS[way])
                behind, further_behind = _two_links(links, cell, COMPASS[opposite])
                if colour == "white":
                    rule.clause(-ahead, behind)
                    rule.clause(-ahead, -further, -further_behind)
                else:
                    rule.clause(-ahead, -behind)
                    rule.clause(ahead, behind)
                    rule.clause(-ahead, further)

    def check(self, marks: Marks) -> Iterator[Violation]:
        yield from loop_faults(marks)
        for cell, colour in self.pearls.items():
            beside = marks.linked(cell)
            straight, *next_straight = (marks.exits(c) in ("NS", "EW") for c in (cell, *beside))
            if not beside:
                fault = "misses"
            elif straight != (colour == "white"):
                fault = "goes straight through" if straight else "turns on"
            elif straight == all(next_straight):
                fault = "turns on neither side of" if straight else "turns right next to"
            else:
                continue
            text = f"the loop {fault} the {colour} pearl at {cell_name(cell)}"
            yield Violation(colour, [cell, *beside], text)

    def clues(self) -> list[Clue]:
        return [
            Clue(cell, (cell,), f"the {colour} pearl at {cell_name(cell)}")
            for cell, colour in self.pearls.items()
        ]

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.lattice = "dashed"
        for cell, colour in self.pearls.items():
            name, text = ("ring", "○") if colour == "white" else ("disc", "●")
            picture.add(Symbol(cell, name, text, given=True))
        if len(marks.cells) < len(self.grid.cells) or len(marks.lines) < len(self.grid.edges):
            picture.fill(marks.holding("."), "grey")
            picture.crosses.update(pair for pair, strands in marks.lines.items() if not strands)
            for cell in sorted(marks.holding(ON_LINE).difference(self.pearls)):
                if not marks.exits(cell):
                    picture.add(Symbol(cell, "dot", "o"))


def _two_links(links: Mapping[Edge, int], cell: Cell, step: Step) -> tuple[int, int]:
    """The literals of the first two links that lead straight away from a cell."""
    near = moved(cell, step)
    return links.get(edge(cell, near), FALSE), links.get(edge(near, moved(near, step)), FALSE)
