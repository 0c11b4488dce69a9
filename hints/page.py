"""An explanation as an HTML page, with a picture for each step."""

from collections.abc import Iterator
from html import escape

from ..companions.steps import facts_of, marks_of
from ..drawing.svg import dark_css, to_svg
from ..model.answer import Marks
from ..model.errors import PuzzleError, printable
from ..model.picture import Picture, Text
from ..model.puzzle import Puzzle, name_of
from .path import Path
from .pictures import Illustrator

MOST_CANDIDATES = 4
MOST_CELLS_DRAWN = 1_000_000

_STYLE = """
:root { color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
section { display: flex; flex-wrap: wrap; gap: 0 2rem; padding: 1.5rem 0; break-inside: avoid;
  border-top: 1px solid #8886 }
section > svg { flex: none; width: min(24rem, 100%); height: auto; align-self: start }
section > div { flex: 1 1 16rem }
h2 { margin: 0; font-size: 1.1rem }
.note { opacity: .7; font-size: .9rem }
"""


def to_html(puzzle: Puzzle, path: Path) -> str:
    """A page that needs no other file. Bookkeeping shows in the pictures and has no section."""
    pictures = sum(not step.is_routine for step in path.steps)
    if pictures * len(puzzle.grid.cells) > MOST_CELLS_DRAWN:
        raise PuzzleError(
            f"{pictures} pictures of this grid pass the page's limit of "
            f"{MOST_CELLS_DRAWN:,} cells: ask for text or JSON"
        )
    genre = name_of(type(puzzle))
    title = _text(f"{puzzle.title or genre}, step by step")
    credit = f"<p>{_text(f'{genre} by {puzzle.author}')}</p>" if puzzle.author else ""
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n"
        f"<style>{_STYLE}@media screen and (prefers-color-scheme: dark) {{{dark_css()}}}</style>\n"
        f"<h1>{title}</h1>{credit}\n{''.join(_sections(puzzle, path))}</html>\n"
    )


def _sections(puzzle: Puzzle, path: Path) -> Iterator[str]:
    illustrator = Illustrator(puzzle)
    rules = "".join(f"<li>{_text(rule)}</li>" for rule in puzzle.rules.values())
    yield _section(illustrator.marks(path.start), "The puzzle", f"<ul>{rules}</ul>")
    marks, number = marks_of(facts_of(path.start)), 0
    for step in path.steps:
        step.apply(marks)
        if not step.is_routine:
            number += 1
            note = f"Look at {step.where}. {step.technique.summary}"
            body = f'<p class="note">{_text(note)}</p><p>{_text(step.text)}</p>'
            heading = f"Step {number}: {step.technique.title}"
            picture = illustrator.step(marks, step)
            _pencil_in(picture, puzzle, marks)
            yield _section(picture, heading, body)
    yield _section(illustrator.ending(path), "Where it ends", f"<p>{_text(path.message)}</p>")


def _section(picture: Picture, heading: str, body: str) -> str:
    _number_margins(picture)
    return f"<section>{to_svg(picture)}<div><h2>{_text(heading)}</h2>{body}</div></section>\n"


def _number_margins(picture: Picture) -> None:
    """Row and column numbers, outside any clues, so that r3c5 can be found."""
    cells = [(0, 0), *(shape.cell for shape in picture.shapes if isinstance(shape, Text))]
    top, left = (min(places) - 1 for places in zip(*cells, strict=True))
    for row in range(picture.grid.height):
        picture.add(Text((row, left), f"r{row + 1}", given=False, spot="upper-right"))
    for col in range(picture.grid.width):
        picture.add(Text((top, col), f"c{col + 1}", given=False, spot="lower-left"))


def _pencil_in(picture: Picture, puzzle: Puzzle, marks: Marks) -> None:
    """What a cell can still be, where little is left."""
    for cell, tokens in sorted(marks.ruled_out.items()):
        allowed = puzzle.answer_tokens(cell)
        if len(allowed) - len(tokens) <= MOST_CANDIDATES:
            left = "".join(sorted(token for token in allowed if token not in tokens))
            picture.add(Text(cell, left.replace(".", "-"), given=False, spot="lower-left"))


def _text(text: str) -> str:
    return escape(printable(text))
