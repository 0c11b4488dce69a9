"""One page's copy of what is saved. It reads again whatever another page has since written."""

import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from ..formats.reading import parse
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from .catalogue import admit
from .collection import Collection
from .game import Game
from .history import History
from .manuscript import Manuscript, Unopenable
from .saves import Record, Saves

THEMES = ("auto", "light", "dark")
MOST_CLOCKS = 200


@dataclass(frozen=True)
class Preferences:
    theme: str = "auto"
    mode: str = "play"
    genre: str = ""
    latest: dict[str, str] = field(default_factory=dict)  # the puzzle last played in each genre
    sizes: dict[str, int] = field(default_factory=dict)  # by genre; 0 is any size
    switches: dict[str, bool] = field(default_factory=dict)
    draft: str = "draft"  # the one last opened; at first there was only this one
    collection: str = ""  # that of the puzzle last played

    @classmethod
    def from_json(cls, record: Record) -> "Preferences":
        usual = asdict(cls())
        kept = cls(**{key: record[key] for key in usual.keys() & record.keys() | {"theme"}})
        for table, kind in (kept.latest, str), (kept.sizes, int), (kept.switches, bool):
            if any(type(value) is not kind for value in table.values()):
                raise ValueError(table)
        names = kept.genre, kept.draft, kept.collection
        if kept.theme not in THEMES or not all(isinstance(name, str) for name in names):
            raise ValueError(kept)
        return kept


def _read_clocks(record: Record) -> dict[str, int]:
    return {name: int(seconds) for name, seconds in record["seconds"].items()}


class Shelf:
    def __init__(self, saves: Saves, given: Collection | None = None) -> None:
        self.saves = saves
        self.given = given  # what the player was started with, or the site built with
        self.preferences = saves.read("preferences", Preferences.from_json) or Preferences()

    def refresh_preferences(self) -> bool:
        if changed := self.saves.has_changed("preferences"):
            kept = self.saves.read("preferences", Preferences.from_json)
            self.preferences = kept or self.preferences
        return changed

    def prefer(self, **changes: Any) -> None:
        """A table is added to, not replaced."""
        self.refresh_preferences()
        old = self.preferences
        tables = {key: getattr(old, key) | it for key, it in changes.items() if type(it) is dict}
        self.preferences = replace(old, **changes | tables)
        if self.preferences != old:
            self.saves.write("preferences", asdict(self.preferences))

    def refresh(self, work: Game | Manuscript) -> bool:
        if changed := self.saves.has_changed(work.name):
            with suppress(Unopenable):
                self.saves.read(work.name, work.take)
        return changed

    def save(self, work: Game | Manuscript) -> None:
        self.saves.write(work.name, work.to_json())

    def game(self, puzzle: Puzzle) -> Game:
        """Resume or begin a puzzle."""
        game = Game(admit(puzzle))
        self.saves.read(game.name, game.take)
        self.read_clock(game)
        return game

    def read_clock(self, game: Game) -> dict[str, int]:
        """Time is saved apart from marks, so that a page that only looks writes over no move."""
        clocks = self.saves.read("clocks", _read_clocks) or {}
        if not game.solved:
            game.clock.reach(clocks.get(game.name, 0))
        return clocks

    def save_clock(self, game: Game) -> None:
        clocks = self.read_clock(game)
        if clocks.pop(game.name, 0) < (seconds := int(game.clock.seconds)):
            kept = [*clocks.items(), (game.name, seconds)][-MOST_CLOCKS:]
            self.saves.write("clocks", {"seconds": dict(kept)})

    def latest(self, genre: str = "") -> Puzzle | None:
        """The puzzle last played in a genre, or in any."""
        try:
            return admit(parse(self.preferences.latest[genre or self.preferences.genre]))
        except (KeyError, PuzzleError):
            return None

    def draft(self, name: str = "") -> Manuscript | None:
        """A draft by its name, or the one last opened."""
        name = name or self.preferences.draft
        try:
            return self.saves.read(name, partial(Manuscript.from_json, name))
        except Unopenable as error:
            raise PuzzleError(str(error)) from None

    def new_draft(self, puzzle: Puzzle) -> Manuscript:
        """It takes no other's place."""
        draft = Manuscript(f"draft-{os.urandom(6).hex()}", History([admit(puzzle)]))
        self.saves.read(draft.name, draft.take)
        self.save(draft)
        return draft

    def collection(self, key: str) -> Collection | None:
        if self.given and self.given.key == key:
            return self.given
        return self.saves.read(f"collection-{key}", Collection.from_json)

    def keep(self, collection: Collection) -> None:
        self.saves.read(name := f"collection-{collection.key}", Collection.from_json)
        self.saves.write(name, collection.to_json())
