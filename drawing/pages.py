"""Blocks of words and grids, dealt onto pages and enlarged until each page is full."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from .pdf import Typesetter, ink
from .scene import PADDING
from .vector import Scene

GAP = 6 * mm
# Pages are filled with grids at the first of these zooms, and drawn at the last that still fits.
ZOOMS = [step / 50 for step in range(40, 76)]
WORTH_PARTING = 1.0  # if they fit at this zoom, grids stand one above another instead of abreast
MOST_SLACK = 2.5 * GAP  # what a page's spare height may add to one gap


class Block(ABC):
    gap = 0.0  # above it, except at the top of a page
    elastic = False  # whether that gap may grow
    holds_next = False  # it is not left at the foot of a page

    @abstractmethod
    def height(self, zoom: float) -> float: ...

    @abstractmethod
    def draw(self, canvas: Canvas, x: float, y: float, zoom: float) -> None:
        """(x, y) is its upper left corner."""

    def apart(self) -> Sequence["Block"]:
        """The same with more room taken, for a page that would be half empty."""
        return [self]


class Words(Block):
    def __init__(self, paragraphs: Iterable[Paragraph], width: float, gap: float = 0) -> None:
        self.paragraphs, self.width, self.gap = list(paragraphs), width, gap
        for paragraph in self.paragraphs:
            paragraph.wrap(width, 0)

    def height(self, zoom: float) -> float:
        return float(sum(part.height + part.getSpaceAfter() for part in self.paragraphs))

    def draw(self, canvas: Canvas, x: float, y: float, zoom: float) -> None:
        for paragraph in self.paragraphs:
            paragraph.drawOn(canvas, x, y - paragraph.height)
            y -= paragraph.height + paragraph.getSpaceAfter()


class Heading(Words):
    """Words with a rule beneath."""

    elastic = holds_next = True

    def draw(self, canvas: Canvas, x: float, y: float, zoom: float) -> None:
        super().draw(canvas, x, y, zoom)
        y -= self.height(zoom)
        canvas.setStrokeColor(ink("accent"))
        canvas.setLineWidth(1.2)
        canvas.line(x, y, x + self.width, y)


class Card(NamedTuple):
    """A grid between its words and its legend. It is as wide as they are."""

    words: Words
    scene: Scene | None
    legend: Words
    usual_scale: float = 0
    largest_scale: float = 0
    largest_alone: float = 0  # in a row of its own; 0 if it is never given one

    def scale(self, zoom: float) -> float:
        return min(self.usual_scale * zoom, self.largest_scale)

    def grid_height(self, zoom: float) -> float:
        return self.scene.height * self.scale(zoom) if self.scene else 0


class Row(Block):
    """Cards side by side, with their grids level."""

    elastic = True

    def __init__(self, cards: Sequence[Card], typesetter: Typesetter, gap: float = GAP) -> None:
        self.cards, self.typesetter, self.gap = cards, typesetter, gap
        self._words = max(card.words.height(1) for card in cards)

    def height(self, zoom: float) -> float:
        return self._words + max(it.grid_height(zoom) + it.legend.height(1) for it in self.cards)

    def apart(self) -> Sequence[Block]:
        if not all(card.largest_alone for card in self.cards):
            return [self]
        alone = (card._replace(largest_scale=card.largest_alone) for card in self.cards)
        return [Row([card], self.typesetter) for card in alone]

    def draw(self, canvas: Canvas, x: float, y: float, zoom: float) -> None:
        for card in self.cards:
            card.words.draw(canvas, x, y - self._words + card.words.height(1), zoom)
            if card.scene:
                scale = card.scale(zoom)
                left = x - (PADDING - 2) * scale
                self.typesetter.draw(canvas, card.scene, left, y - self._words, scale)
            card.legend.draw(canvas, x, y - self._words - card.grid_height(zoom), zoom)
            x += card.words.width + GAP


class Beside(Block):
    """Words, with a row to their right."""

    def __init__(self, words: Words, row: Row) -> None:
        self.words, self.row, self.gap = words, row, words.gap

    def height(self, zoom: float) -> float:
        return max(self.words.height(zoom), self.row.height(zoom))

    def draw(self, canvas: Canvas, x: float, y: float, zoom: float) -> None:
        self.words.draw(canvas, x, y, zoom)
        self.row.draw(canvas, x + self.words.width + GAP, y, zoom)


def rows(cards: Iterable[Card], width: float, typesetter: Typesetter) -> list[Row]:
    """As many cards abreast as fit."""
    abreast: list[list[Card]] = [[]]
    for card in cards:
        if sum(other.words.width + GAP for other in abreast[-1]) + card.words.width > width + 1:
            abreast.append([])
        abreast[-1].append(card)
    return [Row(row, typesetter) for row in abreast if row]


def paginate(blocks: Iterable[Block], height: float) -> Iterator[list[Block]]:
    page: list[Block] = []
    for block in blocks:
        if page and _height([*page, block], ZOOMS[0]) > height:
            kept = len(page)
            while kept and page[kept - 1].holds_next:
                kept -= 1
            if not kept or _height([*page[kept:], block], ZOOMS[0]) > height:
                kept = len(page)  # no page could hold them together
            yield page[:kept]
            page = page[kept:]
        page.append(block)
    if page:
        yield page


def draw_page(canvas: Canvas, page: Sequence[Block], x: float, y: float, height: float) -> None:
    apart = [part for block in page for part in block.apart()]
    if _height(apart, WORTH_PARTING) <= height:
        page = apart
    zoom = max((zoom for zoom in ZOOMS if _height(page, zoom) <= height), default=ZOOMS[0])
    gaps = sum(block.elastic for block in page[1:])
    slack = min(max(0, height - _height(page, zoom)) / (gaps + 1), MOST_SLACK)
    for index, block in enumerate(page):
        if index:
            y -= block.gap + slack * block.elastic
        block.draw(canvas, x, y, zoom)
        y -= block.height(zoom)


def _height(page: Sequence[Block], zoom: float) -> float:
    return sum(block.gap + block.height(zoom) for block in page) - page[0].gap
