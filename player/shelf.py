"""What all pages share, and what is saved: the preferences, the games and the draft."""

from dataclasses import asdict, dataclass, field
from functools import partial
from hashlib import sha256
from weakref import WeakValueDictionary

from ..encoders.registry import find_genre
from ..formats.native import write_toml
from ..formats.reading import parse
from ..hints import library
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from . import catalogue
from .game import Game
from .history import History
from .saves import Record, Saves

THEMES = ("auto", "light", "dark")


@dataclass
class Preferences:
    theme: str = "auto"
    mode: str = "play"
    genre: str = library.GENRE
    latest: dict[str, str] = field(default_factory=dict)  # the puzzle last played in each genre
    sizes: dict[str, int] = field(default_factory=dict)  # by genre; 0 is any size
    switches: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def from_json(cls, record: Record) -> "Preferences":
        kept = cls(**{key: record[key] for key in asdict(cls())})
        for table, kind in (kept.latest, str), (kept.sizes, int), (kept.switches, bool):
            if any(type(value) is not kind for value in table.values()):
                raise ValueError(table)
        if kept.theme not in THEMES or not isinstance(kept.genre, str):
            raise ValueError(kept)
        return kept


def _name_of(puzzle: Puzzle) -> str:
    return f"game-{sha256(write_toml(puzzle).encode()).hexdigest()[:20]}"


def _read_puzzle(text: str) -> Puzzle:
    return catalogue.admit(parse(text))


def _first_of(genre: str) -> Puzzle:
    return catalogue.numbered(find_genre(genre), 1).puzzle()


class Shelf:
    def __init__(self, saves: Saves) -> None:
        self.saves = saves
        self.preferences = saves.read("preferences", Preferences.from_json) or Preferences()
        self._draft = saves.read("draft", partial(History.from_json, decode=_read_puzzle))
        self._games: WeakValueDictionary[str, Game] = WeakValueDictionary()

    def save_preferences(self) -> None:
        self.saves.write("preferences", asdict(self.preferences))

    def save_game(self, game: Game) -> None:
        self.saves.write(_name_of(game.puzzle), game.to_json())

    def save_draft(self) -> None:
        self.saves.write("draft", self.draft().to_json(write_toml))

    def game(self, puzzle: Puzzle) -> Game:
        """Resume or begin a puzzle, and make it the one that a new page opens."""
        name = _name_of(catalogue.admit(puzzle))
        game = self._games.get(name) or self.saves.read(name, partial(Game, puzzle)) or Game(puzzle)
        self._games[name] = game
        self.preferences.mode, self.preferences.genre = "play", puzzle.genre
        self.preferences.latest[puzzle.genre] = game.text
        self.save_preferences()
        return game

    def latest(self, genre: type[Puzzle] | None = None) -> Puzzle:
        """The puzzle last played in a genre, or in any; failing that, a first one."""
        name = genre.genre if genre else self.preferences.genre
        try:
            return _read_puzzle(self.preferences.latest[name])
        except (KeyError, PuzzleError):
            return _first_of(name if genre else library.GENRE)

    def draft(self, puzzle: Puzzle | None = None) -> History[Puzzle]:
        """The one draft. Another takes its place as an edit, so that undo brings it back."""
        if puzzle:
            catalogue.admit(puzzle)
        if self._draft is None:
            first = puzzle or self.latest()
            self._draft = History([first if first.controls.editor else _first_of(library.GENRE)])
        self._draft.push(puzzle or self._draft.now)
        return self._draft
