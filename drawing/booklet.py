"""Many puzzles as a PDF booklet: each genre under its instructions, and then the answers."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape
from io import BytesIO
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from ..model.answer import Marks
from ..model.errors import printable
from ..model.picture import Picture
from ..model.puzzle import Puzzle, name_of
from .directions import directions
from .images import Exhibit, Rendering, byline
from .pages import GAP, Beside, Block, Card, Heading, Row, Words, draw_page, paginate, rows
from .pdf import ONE_AT_A_TIME, Typesetter, font, ink
from .scene import compose, shortened
from .vector import CELL

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 18 * mm
SPANNING = 0.8
LONGEST_NOTES = 600


class Sizing(NamedTuple):
    """A grid takes more columns of the page until its cells are large enough."""

    columns: int
    smallest_cell: float
    usual_cell: float
    grows: bool = True  # to fill its page
    legend: float = 9.5  # its type size


PUZZLES = Sizing(2, 6 * mm, 11 * mm)
LONE_PUZZLE = PUZZLES._replace(columns=1)
ANSWERS = Sizing(3, 3.5 * mm, 5.5 * mm)
EXAMPLE = Sizing(4, 0, 8 * mm, grows=False, legend=8)
DIAGRAMS = Sizing(5, 0, 5 * mm, grows=False)


def booklet(
    exhibits: Iterable[Exhibit],
    title: str = "Puzzles",
    paper: str = "a4",
    answers: bool = True,
    examples: Mapping[str, Exhibit] | None = None,
    difficulties: Mapping[Puzzle, str] | None = None,
) -> Rendering:
    """`examples` holds a small solved puzzle for each genre that has one."""
    with ONE_AT_A_TIME:
        return _Booklet(title, paper, difficulties or {}).build(exhibits, answers, examples or {})


class _Booklet:
    def __init__(self, title: str, paper: str, difficulties: Mapping[Puzzle, str]) -> None:
        self.difficulties = difficulties
        self.title = shortened(title)
        self.page: tuple[float, float] = PAPERS[paper]
        self.width: float = self.page[0] - 2 * MARGIN
        self.height: float = self.page[1] - 2 * MARGIN
        self.typesetter = Typesetter()
        self.warnings: list[str] = []

    def build(
        self, exhibits: Iterable[Exhibit], answers: bool, examples: Mapping[str, Exhibit]
    ) -> Rendering:
        chapters: dict[str, list[Exhibit]] = {}
        for exhibit in exhibits:
            chapters.setdefault(exhibit.puzzle.genre, []).append(exhibit)

        front: list[Block] = [Words([self._words(self.title, 28, bold=True)], self.width)]
        front[0].holds_next = True
        numbered: dict[int, Exhibit] = {}
        for genre, members in chapters.items():
            chapter = dict(enumerate(members, len(numbered) + 1))
            numbered |= chapter
            for block in self._opening(chapter, examples.get(genre)):
                block.holds_next = True
                front.append(block)
            sizing = PUZZLES if len(chapter) > 1 else LONE_PUZZLE
            front += self._rows(self._puzzle(*item, sizing) for item in chapter.items())
        pages = list(paginate(front, self.height))
        if answers:
            solved = self._rows(self._answer(*item) for item in numbered.items())
            pages += paginate([self._heading("Answers"), *solved], self.height)
        return Rendering(self._bound(pages), (*self.warnings, *self.typesetter.warnings))

    def _bound(self, pages: Iterable[Sequence[Block]]) -> bytes:
        canvas = Canvas(BytesIO(), pagesize=self.page, invariant=True, initialFontName=font())
        canvas.setTitle(self.title)
        canvas.setAuthor("")
        canvas.setCreator("puzzlesat")
        for number, page in enumerate(pages, 1):
            draw_page(canvas, page, MARGIN, MARGIN + self.height, self.height)
            canvas.setFillColor(ink("faint"))
            canvas.translate(MARGIN, MARGIN / 1.6)
            self.typesetter.write(canvas, self.title[:60], 8.5)
            canvas.setFont(font(), 8.5)
            canvas.drawRightString(self.width, 0, str(number))
            canvas.showPage()
        return bytes(canvas.getpdfdata())

    def _words(
        self, text: str, size: float, bold: bool = False, colour: str = "ink", **style: float
    ) -> Paragraph:
        looks = ParagraphStyle(
            "", fontName=font(bold), fontSize=size, leading=size * 1.35, textColor=ink(colour)
        ).clone("", bulletFontName=font(), **style)
        runs = self.typesetter.runs(text, bold)
        marked = "".join(f'<font face="{run.font}">{escape(run.text)}</font>' for run in runs)
        return Paragraph(marked, looks)

    def _bullet(self, text: str) -> Paragraph:
        paragraph = self._words(text, 10, leftIndent=10, spaceAfter=2)
        paragraph.bulletText = "•"
        return paragraph

    def _heading(self, text: str) -> Heading:
        return Heading([self._words(text, 17, bold=True, spaceAfter=1)], self.width, GAP)

    def _opening(self, chapter: Mapping[int, Exhibit], example: Exhibit | None) -> Iterator[Block]:
        """What a solver reads before a genre's puzzles."""
        puzzles = {number: exhibit.puzzle for number, exhibit in chapter.items()}
        genre = type(next(iter(puzzles.values())))
        yield self._heading(name_of(genre))

        told = directions(puzzles)
        text = [self._words(told.instructions, 10, spaceAfter=4)] if told.instructions else []
        if genre.inventor:
            credit = f"Invented by {genre.inventor}"
            text.insert(0, self._words(credit, 9, colour="faint", spaceAfter=3))
        bullets, width = list(map(self._bullet, told.sentences)), self.width
        if example:
            width = (self.width - GAP) / 2
            cards = [
                self._card([self._caption("Example")], example.puzzle.picture(), EXAMPLE),
                self._card([self._caption("Its solution")], _solved(*example[:2]), EXAMPLE),
            ]
            # The solution has no legend, and might else be drawn at another size.
            scale = min(card.largest_scale for card in cards)
            row = Row([card._replace(largest_scale=scale) for card in cards], self.typesetter)
            while bullets and Words(text, width).height(1) < row.height(1):
                text.append(bullets.pop(0))
            yield Beside(Words(text, width, 6), row)
        else:
            yield Words(text, width, 6)
        yield from (Words([bullet], self.width) for bullet in bullets)
        for row in self._rows(
            self._card([self._caption(caption)], picture, DIAGRAMS)
            for caption, picture in told.diagrams
        ):
            row.gap, row.elastic = GAP / 3, False
            yield row

    def _caption(self, text: str) -> Paragraph:
        return self._words(text, 8.5, colour="faint")

    def _puzzle(self, number: int, exhibit: Exhibit, sizing: Sizing) -> Card:
        puzzle = exhibit.puzzle
        words = [self._words(_numbered(number, puzzle), 11, bold=True)]
        facts = self.difficulties.get(puzzle), shortened(byline(puzzle))
        if caption := " · ".join(filter(None, facts)):
            words.append(self._caption(caption))
        if notes := printable(" ".join(puzzle.notes.split())):
            if len(notes) > LONGEST_NOTES:
                self.warnings.append(f"puzzle {number}: notes cut to {LONGEST_NOTES} characters")
                notes = notes[: LONGEST_NOTES - 1] + "…"
            words.append(self._words(notes, 9))
        return self._card(words, puzzle.picture(), sizing)

    def _answer(self, number: int, exhibit: Exhibit) -> Card:
        words = [self._words(_numbered(number, exhibit.puzzle), 9, bold=True)]
        words += [self._caption(exhibit.remark)] if exhibit.remark else []
        return self._card(words, _solved(exhibit.puzzle, exhibit.answer), ANSWERS)

    def _card(self, words: Iterable[Paragraph], picture: Picture | None, sizing: Sizing) -> Card:
        pitch = (self.width + GAP) / sizing.columns
        if not picture:
            return Card(Words(words, pitch - GAP), None, Words([], 0))
        facts = []
        if not picture.icons:  # so that it does not grow and shrink with the grid
            facts = [self._words(printable(fact), sizing.legend) for fact in picture.legend]
            picture = replace(picture, legend=[])
        scene = compose(picture)
        wanted = scene.width * min(0.75 * self.height / scene.height, sizing.smallest_cell / CELL)
        width = min(int((wanted + GAP) // pitch) + 1, sizing.columns) * pitch - GAP
        card = Card(Words(words, width), scene, Words(facts, width))
        tallest = (self.height - card.words.height(1) - card.legend.height(1) - 1) / scene.height
        largest, alone = (min(room / scene.width, tallest) for room in (width, self.width))
        # A grid that spans columns starts smaller, so that two may share a page.
        usual = min(sizing.usual_cell / CELL * (SPANNING if width > pitch else 1), largest)
        if not sizing.grows:
            return card._replace(usual_scale=math.inf, largest_scale=usual)
        alone *= sizing is not ANSWERS
        return card._replace(usual_scale=usual, largest_scale=largest, largest_alone=alone)

    def _rows(self, cards: Iterable[Card]) -> list[Row]:
        return rows(cards, self.width, self.typesetter)


def _numbered(number: int, puzzle: Puzzle) -> str:
    return f"{number}. {shortened(puzzle.title)}" if puzzle.title else str(number)


def _solved(puzzle: Puzzle, answer: Marks | None) -> Picture | None:
    if answer is None:
        return None
    picture = puzzle.picture(answer)
    picture.legend.clear()  # it is beside the puzzle already
    return picture
