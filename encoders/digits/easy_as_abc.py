"""Easy as ABC: each letter once in every line, with clues that name the first one."""

from string import ascii_lowercase as ALPHABET

from ...model.places import line_from
from .. import links
from ..kit import Cell, Rule
from ..parts import Board, Cells, ClueLaw, Digits, Encoding, Genre, Givens, Letter, Margins, Option
from .laws import NoRepeats

LETTERS = {str(number): letter for number, letter in enumerate(ALPHABET, 1)}
COUNT, OUTSIDE = links.Count("letters", 3), links.Outside(tokens=LETTERS)


class FirstLetter(ClueLaw):
    says = {"first": "A letter outside is the first one in its line from that side."}
    on = "margins"

    def shows(self, board: Board, place: Cell) -> str:
        return "".join(board.cells[cell] for cell in line_from(board.grid, place)).strip(".")[:1]

    def demand(self, encoding: Encoding, rule: Rule, place: Cell, token: str) -> None:
        earlier: list[int] = []
        for cell in line_from(encoding.grid, place):
            earlier.append(encoding.holds(cell, token))
            rule.clause(*earlier, encoding.holds(cell, "."))
        rule.clause(*earlier)


class Letters(Digits):
    def __init__(self) -> None:
        super().__init__(lambda puzzle, cell: ALPHABET[: puzzle.options["letters"]], ".")
        self.task = "Write letters in some cells, using as many from A as is stated."


class EasyAsAbc(Genre):
    genre, display_name = "easy-as-abc", "Easy as ABC"
    gives = Cells(Letter()), Margins(Letter()), Option("letters", "letters", 3, range(1, 27))
    finds = Letters()
    sheet = (
        NoRepeats(complete=True, line="Every row and column holds each letter once."),
        FirstLetter(),
        Givens(given="A given letter stays where it is.").sparingly(),
    )
    square, max_side, usual_side = True, 50, 5
    link = links.Link(
        ("easyasabc",),
        (COUNT, OUTSIDE, links.Cells(tokens=LETTERS, optional=True)),
        file=(
            COUNT,
            links.Framed(
                OUTSIDE,
                links.Together(
                    links.Cells(tokens=LETTERS, prefix="q"),
                    links.Entries(LETTERS, given=lambda token: token * token.isalpha()),
                ),
            ),
        ),
    )
