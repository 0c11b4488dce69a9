"""Remake the genre reference from the declarations: python docs/reference/make.py"""

from importlib import import_module
from inspect import cleandoc
from pathlib import Path

import puzzlesat
from puzzlesat.drawing.svg import to_svg
from puzzlesat.encoders.parts import Option
from puzzlesat.encoders.parts.layers import Placed
from puzzlesat.encoders.registry import FAMILIES, find_genre
from puzzlesat.formats.native import write_toml
from puzzlesat.model.answer import ON_LINE

HERE = Path(__file__).parent
EXAMPLES = HERE.parent.parent / "examples"
MADE = "<!-- Made by docs/reference/make.py. -->"

INTRODUCTION = """\
# Genres

The headline genres and their parents have [pages](../genres.md) of [their own](../light-maze.md).
All the others are below. `puzzlesat genres NAME` prints the same rules.

In a grid, `.` is an empty cell and `?` a clue of unknown value. Cells are connected across their
sides, never their corners. An answer may mark nothing where the rules allow that, but a loop genre
needs a loop. A cell on a line is answered with its exits in the order `NESW`.

| key | holds |
|---|---|
| `grid` | a token for each cell, and so the puzzle's size |
| `regions` | a label for each cell; a room has a label of its own, and at most one room number |
| `walls` | borders that the labels do not show, like `["r1c1-r1c2"]` |
| `top`, `bottom`, `left`, `right` | a clue for each line, with `""` for none |
| `corners` | a grid with a token for each corner |
| `dots` | tokens by place: a cell `r1c1`, an edge `"r1c1-r1c2"` or a corner `"r1c1-r2c2"` |
"""


def example(name):
    return puzzlesat.load(EXAMPLES / name / "small.toml").edited(title=None)


def facts(genre, puzzle):
    for layer in genre.gives:
        keys = ", ".join(f"`{key}`" for key in layer.keys)
        if isinstance(layer, Option):
            values = f"{layer.choices[0]} to {layer.choices[-1]}" if layer.choices else "true"
            yield f"{keys} = {values}: {layer.label}"
        elif isinstance(layer, Placed) and layer.signs and not hasattr(layer, "divided"):
            yield f"{keys}: {layer.help}".replace("<", "&lt;")
    marks = [f"`{it}` {word}" for it, word in genre.words.items() if len(it) < 3 and it != ON_LINE]
    held = {token for cell in puzzle.grid.cells for token in puzzle.answer_tokens(cell)}
    if marks := [mark for mark in marks if mark.split("`")[1] in held]:
        yield f"answer: {', '.join(marks)}"
    if genre.link:
        yield f"puzz.link: `{genre.link.names[0]}`"
    yield f"at most {genre.max_side} cells a side"
    if genre.hard_to_generate:
        yield f"not generated. {genre.hard_to_generate}"


def section(name):
    genre, puzzle = find_genre(name), example(name)
    called = f" Also called {', '.join(genre.aliases)}." if genre.aliases else ""
    credit = f" By {genre.inventor}." if genre.inventor else ""
    parts = [
        f'## {genre.display_name}\n\n<img src="pictures/{name}.svg" align="right" width="220" '
        f'alt="A solved {genre.display_name}">',
        f"`{name}`.{credit}{called} {genre.instructions}",
        "\n".join(f"- **{rule}**: {text}" for rule, text in genre.rules.items()),
        cleandoc(vars(genre).get("__doc__") or ""),
        "\n".join(f"- {fact}" for fact in facts(genre, puzzle)),
        f"```toml\n{write_toml(puzzle)}```",
    ]
    return "\n\n".join(filter(None, parts))


def families():
    for family in FAMILIES:
        package = import_module(f"puzzlesat.encoders.{family}")
        yield family, package.__doc__, sorted(package.GENRES)


def pages():
    made, index = {}, [MADE, INTRODUCTION]
    for family, about, names in families():
        heading = (
            f"{MADE}\n\n# {family.title()}\n\n{about} The [index](README.md) explains the keys."
        )
        made[f"{family}.md"] = "\n\n".join([heading, *map(section, names)]) + "\n"
        titles = [find_genre(name).display_name for name in names]
        anchors = ["".join(c for c in it.lower() if c.isalnum() or c in " -") for it in titles]
        links = [
            f"[{title}]({family}.md#{anchor.replace(' ', '-')})"
            for title, anchor in zip(titles, anchors, strict=True)
        ]
        index.append(f"## {family.title()}\n\n{', '.join(links)}\n")
    return made | {"README.md": "\n".join(index)}


if __name__ == "__main__":
    for name, text in pages().items():
        (HERE / name).write_text(text)
    (HERE / "pictures").mkdir(exist_ok=True)
    for name in (name for _, _, names in families() for name in names):
        puzzle = example(name)
        solved = puzzle.picture(puzzle.marks(puzzlesat.solve(puzzle).solutions[0]))
        (HERE / "pictures" / f"{name}.svg").write_text(to_svg(solved))
