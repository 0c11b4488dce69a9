"""An explanation as pictures: one for each step, and a page that holds them all."""

from collections.abc import Iterator
from html import escape

from ..model.answer import Marks
from ..model.errors import printable
from ..model.picture import Picture
from ..model.puzzle import Puzzle
from ..model.steps import Step, facts_of, marks_of
from .path import Path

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


def picture_of(puzzle: Puzzle, marks: Marks, step: Step) -> Picture:
    """The marks, with the cells that a step has just made stand out."""
    picture = puzzle.picture(marks)
    picture.highlights.update(step.cells)
    picture.crosses.update(pair for pair, strands in step.marks.lines.items() if not strands)
    picture.crosses.update(pair for pair, drawn in step.marks.borders.items() if not drawn)
    return picture


def to_html(puzzle: Puzzle, path: Path) -> str:
    """A page that needs no other file. Bookkeeping shows in the pictures and has no section."""
    from ..drawing.svg import dark_css

    genre = puzzle.display_name or puzzle.genre
    title = _text(f"How to solve {puzzle.title or f'this {genre} puzzle'}")
    credit = f"<p>{_text(f'{genre} by {puzzle.author}')}</p>" if puzzle.author else ""
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n"
        f"<style>{_STYLE}@media screen and (prefers-color-scheme: dark) {{{dark_css()}}}</style>\n"
        f"<h1>{title}</h1>{credit}\n{''.join(_sections(puzzle, path))}</html>\n"
    )


def _sections(puzzle: Puzzle, path: Path) -> Iterator[str]:
    rules = "".join(f"<li>{_text(rule)}</li>" for rule in puzzle.rules.values())
    yield _section(puzzle.picture(path.start), "The puzzle", f"<ul>{rules}</ul>")
    marks, number = marks_of(facts_of(path.start)), 0
    for step in path.steps:
        step.apply(marks)
        if not step.is_routine:
            number += 1
            note = f"Look at {step.where}. {step.technique.summary}"
            body = f'<p class="note">{_text(note)}</p><p>{_text(step.text)}</p>'
            heading = f"Step {number}: {step.technique.title}"
            yield _section(picture_of(puzzle, marks, step), heading, body)
    yield _section(path.last_picture(puzzle), "Where it ends", f"<p>{_text(path.message)}</p>")


def _section(picture: Picture, heading: str, body: str) -> str:
    from ..drawing.svg import to_svg

    return f"<section>{to_svg(picture)}<div><h2>{_text(heading)}</h2>{body}</div></section>\n"


def _text(text: str) -> str:
    return escape(printable(text))
