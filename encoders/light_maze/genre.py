"""The Light Maze: a Latin square of digits and colour filters, in regions left to the solver."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, combinations, pairwise
from typing import Self

from ..extensible import Extensible
from ..kit import (
    ARROWS,
    FALSE,
    Arrow,
    Cell,
    Clue,
    ClueKey,
    Companion,
    Division,
    Fields,
    Marks,
    Model,
    Picture,
    PuzzleError,
    Symbol,
    Text,
    Violation,
    by_cell,
    cell_name,
)
from ..variants.frame import Frame
from ..variants.listing import Listing
from .checker import faults
from .light import COLOURS, FILTERS, SumClue, beam, margin, shine
from .reading import Given, read_digits, read_given, read_label, read_sums, write_sums
from .sums import colour_sums

WAYS = {"^": "up", ">": "right", "v": "down", "<": "left"}
LIGHT = (
    "The light shines from the clue along its row or column, through any region borders. It starts "
    "white (W). Past the red filter alone it is cyan (C), past green magenta (M), and past blue "
    "yellow (Y). Past two filters it has the third one's colour, and past all three it is "
    "black (K).",
    "A sum of 0 means that no digit is lit in that colour, or only a 0.",
)


def arrow_key(cell: Cell, way: str) -> str:
    return f"{cell_name(cell)}:{way}"


def label_key(cell: Cell) -> str:
    return f"{cell_name(cell)}:region"


class LightMaze(Extensible):
    genre = "light-maze"
    display_name = "The Light Maze"
    inventor = "Chilly"
    rules = {
        "line": "Every row and column holds each digit once, and each of the filters R, G, B once.",
        "region": "The digits divide into connected regions that hold each digit once.",
        "sum": "Light enters white and each filter takes out its own colour. "
        "A clue is the sum of the digits lit in the clue's colour.",
        "arrow": "An arrow stands on a digit and points at a cell of its own region, "
        "beyond a filter or another region.",
        "given": "Given digits and filters stay.",
        "label": "Cells with equal labels share a region, and cells with different labels do not.",
    }
    instructions = (
        "Fill every cell with a digit or a colour filter (R, G or B), so that each row and column "
        "holds every digit of the range under the grid once, and every filter once. Then divide "
        "the digits into regions, joined side to side, that each hold every digit once. Filters "
        "belong to no region."
    )
    occasional_rules = ("sum", "arrow", "label")
    words = {name: f"the {COLOURS[name]} filter" for name in FILTERS}
    keys = ("digits", "grid", "regions", "clues", "variants")
    max_side = 13
    finds_regions = True

    composer = Companion(".composer", "LightMazeComposer")
    tutor = Companion(".tutor", "LightMazeTutor")
    controls = Companion(".controls", "LightMazeControls")
    exchange = Companion(".exchange", "LightMazeExchange")

    @classmethod
    def token(cls, text: str) -> str:
        return str(read_given(text))

    def read(self, fields: Fields) -> None:
        self.digits = read_digits(fields["digits"])
        fields.clean["digits"] = span = f"{self.digits[0]}-{self.digits[-1]}"
        self.digit_tokens = tuple(map(str, self.digits))
        self.symbols = self.digit_tokens + FILTERS
        super().read(fields)
        size = len(self.symbols)
        if (self.grid.height, self.grid.width) != (size, size):
            raise PuzzleError(
                f"grid: it is {self.grid.height}x{self.grid.width}, "
                f"but the digits {span} and three filters need {size}x{size}"
            )
        written = {cell: read_given(token) for cell, token in self.tokens.items() if token != "."}
        self.givens = {cell: given.symbol for cell, given in written.items() if given.symbol}
        self.arrows = [(cell, way) for cell, given in written.items() for way in given.arrows]
        for cell, symbol in self.givens.items():
            if symbol not in self.symbols:
                raise PuzzleError(f"grid: {cell_name(cell)}: {symbol} is outside the digits {span}")
        self._read_labels(fields)
        self._read_variants(fields)
        self.sums = read_sums(fields.take("clues", {}), size)
        if self.sums:
            fields.clean["clues"] = write_sums(self.sums, size)

    def _read_variants(self, fields: Fields) -> None:
        """Variant Sudoku's list of clues, since `clues` holds the margins."""
        is_own = self.keys.count("variants") == 1 and set(LightMaze.keys) <= set(self.keys)
        entries = fields.take("variants", ()) if is_own else ()
        if isinstance(fields.take("clues", {}), list | tuple):
            raise PuzzleError("clues: it is a table of the margins: write a list under `variants`")
        self.listed = Listing(Frame(self.grid, self.digits, {}, True), entries, "variants")
        if self.listed:
            fields.clean["variants"] = self.listed.written()
            self.listed.extend_rules(self)

    def _read_labels(self, fields: Fields) -> None:
        rows = fields.rows("regions", read_label, self.grid) if "regions" in fields else ()
        self.labels = {cell: label for cell, label in by_cell(rows).items() if label != "."}
        if not self.labels:
            fields.clean.pop("regions", None)
        if len({label.lower() for label in self.labels.values()}) < len({*self.labels.values()}):
            fields.warnings.append("labels that differ only in letter case are different regions")

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return self.symbols

    def in_region(self, token: str) -> bool:
        return token not in FILTERS

    def encode(self, model: Model) -> None:
        model.cells.update({cell: model.one_of(self.symbols) for cell in self.grid.cells})
        for name, cells in self.grid.lines.items():
            rule = model.rule("line", cells, about=name)
            for symbol in self.symbols:
                rule.exactly(1, [model.cells[cell][symbol] for cell in cells])
        for cell, symbol in self.givens.items():
            model.rule("given", (cell,), cell).clause(model.cells[cell][symbol])
        colour_sums(model, self.grid, self.digits, self.sums)
        division = Division(model, self.grid, self.digit_tokens)
        for cell, way in self.arrows:
            self._point(model, division, cell, way)
        self._match_labels(model, division)
        self.listed.encode(model, division)

    def _point(self, model: Model, division: Division, cell: Cell, way: str) -> None:
        """Somewhere along the ray, the arrow's region resumes."""
        # The way round a gap is two steps longer than the straight one.
        ray = self.grid.ray(cell, ARROWS[way])[: max(0, division.size - 3)]
        ahead = [division.same(cell, far) for far in ray]
        resumes = [model.all_of((-near, far)) for near, far in pairwise(ahead)]
        rule = model.rule("arrow", (cell, *ray), arrow_key(cell, way))
        rule.clause(division.inside[cell])
        rule.clause(FALSE, *resumes)
        division.trace_from(cell)
        if division.open and resumes:
            division.open.expect_detour([cell, *ray])

    def _match_labels(self, model: Model, division: Division) -> None:
        """A pair of labels is two clues, so each clue only says that its label is in force."""
        in_force = model.new_for(self.labels)
        for cell, literal in in_force.items():
            rule = model.rule("label", (cell,), label_key(cell))
            rule.clause(literal)
            rule.clause(division.inside[cell])
        for one, other in combinations(self.labels, 2):
            same = division.same(one, other)
            wanted = same if self.labels[one] == self.labels[other] else -same
            model.definitions.clause(-in_force[one], -in_force[other], wanted)

    def check(self, marks: Marks) -> Iterator[Violation]:
        return chain(faults(self, marks), self.listed.faults(marks))

    def impossibility(self) -> str | None:
        regions = self.grid.height
        if (labels := len(set(self.labels.values()))) > regions:
            return f"The grid holds {regions} regions, but there are {labels} different labels."
        return None

    def clues(self) -> list[Clue]:
        clues = [Clue(clue.key, (place,), clue.text) for clue, place in self.margins().items()]
        for cell, symbol in self.givens.items():
            what = self.words.get(symbol, f"the {symbol}")
            clues.append(Clue(cell, (cell,), f"{what} at {cell_name(cell)}"))
        for cell, way in self.arrows:
            text = f"the {WAYS[way]} arrow at {cell_name(cell)}"
            clues.append(Clue(arrow_key(cell, way), (cell,), text))
        for cell, label in self.labels.items():
            text = f"the region label {label} at {cell_name(cell)}"
            clues.append(Clue(label_key(cell), (cell,), text))
        return clues + self.listed.clues()

    def without(self, clues: Iterable[ClueKey]) -> Self:
        gone = set(clues)
        puzzle = self.edited(variants=self.listed.written(gone)) if self.listed else self
        return puzzle.with_clues(
            sums=[clue for clue in self.sums if clue.key not in gone],
            givens={cell: symbol for cell, symbol in self.givens.items() if cell not in gone},
            arrows=[arrow for arrow in self.arrows if arrow_key(*arrow) not in gone],
            labels={cell: it for cell, it in self.labels.items() if label_key(cell) not in gone},
        )

    def with_clues(
        self,
        sums: Iterable[SumClue],
        givens: dict[Cell, str],
        arrows: Collection[tuple[Cell, str]],
        labels: dict[Cell, str],
    ) -> Self:
        """A puzzle with the same digits and credits, and just these clues."""

        def token(cell: Cell) -> str:
            ways = "".join(way for way in ARROWS if (cell, way) in arrows)
            return str(Given(givens.get(cell, ""), ways))

        return self.edited(
            grid=[list(map(token, row)) for row in self.grid.rows],
            regions=[[labels.get(cell, ".") for cell in row] for row in self.grid.rows],
            clues=write_sums(sums, self.grid.height),
        )

    def margins(self) -> dict[SumClue, Cell]:
        """Where each sum is drawn."""
        places: dict[SumClue, Cell] = {}
        for clue in self.sums:
            depth = sum((other.side, other.line) == (clue.side, clue.line) for other in places)
            places[clue] = margin(self.grid, clue.side, clue.line, depth)
        return places

    def draw(self, picture: Picture, marks: Marks) -> None:
        for clue, place in self.margins().items():
            picture.add(Text(place, str(clue), paint=COLOURS[clue.colour]))
        self.listed.draw(picture)
        tokens = marks.cells | self.givens
        lit = self._lit_colours(tokens)
        for cell, token in sorted(tokens.items()):
            given = cell in self.givens
            if token in FILTERS:
                picture.add(Symbol(cell, "filter", token, given, COLOURS[token]))
            else:
                picture.add(Text(cell, token, given, COLOURS.get(lit.get(cell, ""))))
        picture.add(*(Arrow(cell, way) for cell, way in self.arrows))
        picture.add(*(Text(cell, label, spot="corner") for cell, label in self.labels.items()))
        if len(marks.borders) < len(self.grid.edges):
            picture.crosses.update(pair for pair, drawn in marks.borders.items() if not drawn)
        picture.legend.append(f"digits {self.data['digits']}, filters R G B")
        picture.glossary += LIGHT if self.sums else ()
        if self.arrows:
            picture.glossary.append("The cell right next to an arrow may be in its region too.")

    def rules_in_force(self) -> Mapping[str, str]:
        used = {"sum": self.sums, "arrow": self.arrows, "given": self.givens, "label": self.labels}
        return {name: text for name, text in self.rules.items() if used.get(name, True)}

    def _lit_colours(self, tokens: dict[Cell, str]) -> dict[Cell, str]:
        """The colour of the first clue that counts each digit, on lines whose filters are known."""
        lit: dict[Cell, str] = {}
        for clue in self.sums:
            cells = beam(self.grid, clue.side, clue.line)
            held = [tokens.get(cell, "") for cell in cells]
            if set(FILTERS).issubset(held):
                for cell, colour in zip(cells, shine(held), strict=True):
                    if colour == clue.colour:
                        lit.setdefault(cell, clue.colour)
        return lit
