"""Many puzzles as a PDF booklet: each genre under its rules, and then the answers."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    HRFlowable,
    KeepTogether,
    PageBreak,
    PageTemplate,
    Paragraph,
)

from ..model.answer import Marks
from ..model.puzzle import Puzzle, name_of
from .images import Exhibit, Rendering, byline
from .pdf import ONE_AT_A_TIME, Typesetter, font, ink
from .scene import PADDING, compose, shortened
from .vector import CELL, Scene

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 18 * mm
GAP = 6 * mm


class Sizing(NamedTuple):
    """A grid takes more columns of the page until its cells are large enough."""

    columns: int
    smallest_cell: float
    largest_cell: float


PUZZLES = Sizing(2, 6 * mm, 9 * mm)
ANSWERS = Sizing(3, 3.8 * mm, 6.5 * mm)


class Card(NamedTuple):
    words: list[Paragraph]
    scene: Scene | None
    scale: float
    columns: int

    @property
    def words_height(self) -> float:
        return float(sum(paragraph.height for paragraph in self.words))


def booklet(
    exhibits: Iterable[Exhibit], title: str = "Puzzles", paper: str = "a4", answers: bool = True
) -> Rendering:
    with ONE_AT_A_TIME:
        return _Booklet(title, paper).build(exhibits, answers)


class _Row(Flowable):  # type: ignore[misc]
    """Cards side by side, with their grids level."""

    def __init__(self, cards: Sequence[Card], pitch: float, typesetter: Typesetter) -> None:
        super().__init__()
        self.cards, self.pitch, self.typesetter = cards, pitch, typesetter
        self.grids = max(card.scene.height * card.scale if card.scene else 0 for card in cards)
        self.height = self.grids + max(card.words_height for card in cards)
        self.spaceBefore = GAP

    def draw(self) -> None:
        x = 0.0
        for card in self.cards:
            y = self.grids + card.words_height
            for paragraph in card.words:
                y -= paragraph.height
                paragraph.drawOn(self.canv, x, y)
            if card.scene:
                inset = (PADDING - 2) * card.scale
                self.typesetter.draw(self.canv, card.scene, x - inset, y, card.scale)
            x += card.columns * self.pitch


class _Booklet:
    def __init__(self, title: str, paper: str) -> None:
        self.title = shortened(title)
        self.page: tuple[float, float] = PAPERS[paper]
        self.width: float = self.page[0] - 2 * MARGIN
        self.height: float = self.page[1] - 2 * MARGIN
        self.typesetter = Typesetter()

    def build(self, exhibits: Iterable[Exhibit], answers: bool) -> Rendering:
        chapters: dict[str, list[Exhibit]] = {}
        for exhibit in exhibits:
            chapters.setdefault(exhibit.puzzle.genre, []).append(exhibit)

        story = [self._words(self.title, 28, bold=True)]
        solutions: list[Card] = []
        count = 0
        for chapter in chapters.values():
            cards, genre = [], chapter[0].puzzle
            rules = list(genre.rules.values())
            for puzzle, answer, remark in chapter:
                count += 1
                heading = f"{count}. {shortened(puzzle.title)}" if puzzle.title else str(count)
                picture = puzzle.picture()
                rules += picture.glossary
                cards.append(self._card(heading, byline(puzzle), compose(picture), PUZZLES))
                if answers:
                    solutions.append(self._card(heading, remark, _solved(puzzle, answer), ANSWERS))
            first, *others = self._rows(cards, PUZZLES)
            opening = [*self._rules(genre, dict.fromkeys(rules)), first]
            # The first chapter stays under the title even if its first grid has to turn the page.
            story += opening if len(story) == 1 else [KeepTogether(opening)]
            story += others
        if answers:
            story += PageBreak(), *self._heading("Answers"), *self._rows(solutions, ANSWERS)
        return Rendering(self._bound(story), self.typesetter.warnings)

    def _bound(self, story: list[Flowable]) -> bytes:
        file = BytesIO()
        frame = Frame(MARGIN, MARGIN, self.width, self.height, 0, 0, 0, 0)
        BaseDocTemplate(
            file,
            pagesize=self.page,
            pageTemplates=[PageTemplate(frames=[frame], onPage=self._footer)],
            title=self.title,
            author="",
            creator="puzzlesat",
            invariant=True,
            initialFontName=font(),
        ).build(story)
        return file.getvalue()

    def _footer(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.saveState()
        canvas.setFont(font(), 8.5)
        canvas.setFillColor(ink("faint"))
        canvas.drawRightString(MARGIN + self.width, MARGIN / 1.6, str(document.page))
        canvas.translate(MARGIN, MARGIN / 1.6)
        self.typesetter.write(canvas, self.title[:60], 8.5)
        canvas.restoreState()

    def _words(
        self, text: str, size: float, bold: bool = False, colour: str = "ink", **style: float
    ) -> Paragraph:
        looks = ParagraphStyle(
            "", fontName=font(bold), fontSize=size, leading=size * 1.35, textColor=ink(colour)
        ).clone("", bulletFontName=font(), **style)
        runs = self.typesetter.runs(text, bold)
        marked = "".join(f'<font face="{run.font}">{escape(run.text)}</font>' for run in runs)
        return Paragraph(marked, looks)

    def _heading(self, text: str) -> Iterator[Flowable]:
        yield self._words(text, 17, bold=True, spaceBefore=1.4 * GAP)
        yield HRFlowable("100%", 1.2, color=ink("accent"), spaceAfter=5)

    def _rules(self, puzzle: Puzzle, rules: Iterable[str]) -> Iterator[Flowable]:
        yield from self._heading(name_of(type(puzzle)))
        if puzzle.inventor:
            yield self._words(f"Invented by {puzzle.inventor}", 9, colour="faint", spaceAfter=3)
        for rule in rules:
            paragraph = self._words(rule, 10, leftIndent=10)
            paragraph.bulletText = "•"
            yield paragraph

    def _pitch(self, sizing: Sizing) -> float:
        return float(self.width + GAP) / sizing.columns

    def _card(self, heading: str, caption: str, scene: Scene | None, sizing: Sizing) -> Card:
        columns, scale = 1, sizing.largest_cell / CELL
        if scene:
            # The rest of the page's height is for the longest heading and byline.
            scale = min(scale, 0.7 * self.height / scene.height)
            wanted = scene.width * min(scale, sizing.smallest_cell / CELL) + GAP
            columns = min(int(wanted // self._pitch(sizing)) + 1, sizing.columns)
        width = columns * self._pitch(sizing) - GAP
        words = [self._words(heading, 11 if sizing is PUZZLES else 9, bold=True)]
        if caption:
            words.append(self._words(shortened(caption), 8.5, colour="faint"))
        for paragraph in words:
            paragraph.wrap(width, self.height)
        return Card(words, scene, min(scale, width / scene.width) if scene else 0, columns)

    def _rows(self, cards: Sequence[Card], sizing: Sizing) -> list[_Row]:
        rows: list[list[Card]] = [[]]
        for card in cards:
            if sum(placed.columns for placed in rows[-1]) + card.columns > sizing.columns:
                rows.append([])
            rows[-1].append(card)
        return [_Row(row, self._pitch(sizing), self.typesetter) for row in rows if row]


def _solved(puzzle: Puzzle, answer: Marks | None) -> Scene | None:
    if answer is None:
        return None
    picture = puzzle.picture(answer)
    picture.legend.clear()  # it is beside the puzzle already
    return compose(picture)
