"""The lists of saved games, drafts and collections."""

from collections.abc import Callable
from dataclasses import replace

from ..drawing.svg import to_svg
from ..formats.reading import parse
from ..formats.share import write_fragment
from ..model.picture import Picture
from ..model.puzzle import Puzzle, name_of
from .catalogue import admit
from .collection import Collection
from .game import Game
from .saves import Record
from .shelf import Shelf
from .wording import View

PAGE = 24
LARGEST_PICTURED = 400  # cells


def thumbnail(picture: Picture) -> str:
    return to_svg(replace(picture, legend=[]))


def _row(puzzle: Puzzle, picture: Callable[[], Picture], **fields: object) -> View:
    name, grid = name_of(type(puzzle)), puzzle.grid
    return {
        "title": puzzle.title or name,
        "about": f"{name}, " * (name not in (puzzle.title or name))
        + f"{grid.height} × {grid.width}",
        "picture": thumbnail(picture()) if len(grid.cells) <= LARGEST_PICTURED else "",
        **fields,
    }


def _game(record: Record) -> View:
    history, game = record["history"], Game(admit(parse(record["puzzle"])))
    game.take({**record, "history": {"at": 0, "states": [history["states"][history["at"]]]}})
    puzzle, sheet = game.puzzle, game.history.now
    controls = puzzle.controls(puzzle)
    solution = controls.solution(sheet)
    state = "Begun" if len(history["states"]) > 1 else "Not begun"
    return _row(
        puzzle,
        lambda: puzzle.picture(solution) if solution else controls.board(sheet)[0],
        address=write_fragment(puzzle),
        state="Solved" if solution or game.solved else state,
        seconds=game.seconds,
    )


def _draft(record: Record) -> View:
    puzzle = admit(parse(record["states"][record["at"]]))
    return _row(puzzle, puzzle.picture)


def _collection(collection: Collection) -> View:
    first = collection.entries[0].puzzle()
    return _row(first, first.picture) | {
        "title": collection.name,
        "about": f"{len(collection.entries)} puzzles",
        "address": f"{write_fragment(first)}&in={collection.key}",
    }


KINDS: dict[str, Callable[[Record], View]] = {
    "game": _game,
    "draft": _draft,
    "collection": lambda record: _collection(Collection.from_json(record)),
}


def listing(shelf: Shelf, kind: str, start: int) -> View:
    """One page of a list, the newest first, and where the next page starts if there is one."""
    written, rows = shelf.saves.written(kind), []
    if kind == "collection" and shelf.given and len(shelf.given.entries) > 1:
        written = [(time, name) for time, name in written if shelf.given.key not in name]
        rows += [] if start else [_collection(shelf.given)]
    for time, name in written[start : start + PAGE]:
        if row := shelf.saves.glance(name, KINDS[kind]):
            rows.append({"address": f"draft={name.partition('-')[2]}", "time": time} | row)
    return {"rows": rows, "next": start + PAGE if len(written) > start + PAGE else None}
