"""Simon Tatham's Portable Puzzle Collection: game IDs, web links and saved games."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..encoders.registry import all_genres, find_genre, shipped_genres
from ..encoders.tatham import LOOKALIKES, Game, Keys
from ..model.errors import PuzzleError, quoted
from ..model.limits import check_size
from ..model.puzzle import Puzzle
from ..model.rows import plain
from ..model.words import listed
from .draft import Parsed, Reading

Games = list[tuple[Game, type[Puzzle]]]


class GameId(NamedTuple):
    width: int
    height: int
    settings: str
    body: str

    def decode(self, game: Game) -> Keys:
        for pattern, meaning in game.other_rules.items():
            if re.search(pattern, self.settings):
                raise PuzzleError(f"this {game.name} has {meaning}, which is not read")
        if not re.fullmatch(game.settings, self.settings):
            raise PuzzleError(
                f"the settings {quoted(self.settings)} belong to another game than {game.name}"
            )
        try:
            return game.varied(game.decode(self.body, self.width, self.height), self.settings)
        except PuzzleError as error:
            raise PuzzleError(f"as {game.name}: {error}") from None

    def is_dealt(self, game: Game, keys: Keys) -> bool:
        return re.fullmatch(game.dealt, self.body) is not None and game.deals(keys.get("grid", []))

    def may_be(self, game: Game) -> bool:
        """Whether the settings are this game's."""
        rest = self.settings
        for pattern in game.other_rules:
            rest = re.sub(pattern, "", rest)
        return game.mark in self.settings and re.fullmatch(game.settings, rest) is not None


def read_web_link(page: str, fragment: str) -> Parsed:
    return _read_named(page.rpartition("/")[2].removesuffix(".html"), fragment)


def read_tatham(text: str, reading: Reading) -> Parsed:
    if text.lstrip().upper().startswith("SAVEFILE"):
        return _read_saved(text.replace("\xa0", " "))
    game_id = _split(text)
    for genre in find_genre(reading.genre).__mro__ if reading.genre else ():
        if issubclass(genre, Puzzle) and vars(genre).get("tatham"):
            return Parsed(genre, game_id.decode(genre.tatham))
    return _read_unnamed(game_id)


def _games(genres: Callable[[], Iterable[type[Puzzle]]] = all_genres) -> Games:
    return [(genre.tatham, genre) for genre in genres() if vars(genre).get("tatham")]


def _with_settings(game_id: GameId, games: Games) -> Games:
    """The games that the ID's settings allow. One whose own mark is among them wins."""
    allowed = [(game, genre) for game, genre in games if game_id.may_be(game)]
    return [(game, genre) for game, genre in allowed if game.mark] or allowed


def _read_saved(text: str) -> Parsed:
    fields = re.findall(r"^[^\S\n]*+([A-Z]+) *:[0-9]+:(.*)", text, re.MULTILINE)
    if sum(key == "GAME" for key, _ in fields) > 1:
        raise PuzzleError("it holds two saved games: give each a file of its own")
    saved = {key: value.strip() for key, value in fields}
    # PARAMS are those of the next game to be dealt.
    settings = saved.get("CPARAMS", saved.get("PARAMS", ""))
    return _read_named(saved.get("GAME", ""), f"{settings}:{saved.get('DESC', '')}")


def _read_named(name: str, text: str) -> Parsed:
    wanted, games = name.lower().replace(" ", ""), _games()
    named = [it for it in games if wanted in it[0].names]
    if not named:
        known = listed(sorted({game.name for game, _ in games}))
        raise PuzzleError(f"of Simon Tatham's games {known} are read, not {quoted(name)}")
    game_id = _split(text)
    game, genre = (_with_settings(game_id, named) or named)[0]
    return Parsed(genre, game_id.decode(game))


def _read_unnamed(game_id: GameId) -> Parsed:
    """An ID does not name its game, so it is read only if just one game can have dealt it."""
    games = _with_settings(game_id, _games())
    shipped = [game for game, _ in _with_settings(game_id, _games(shipped_genres))]
    # A shipped game is among them if a user's genre has taken its place.
    others = [it for it in (*LOOKALIKES, *shipped) if all(it.name != g.name for g, _ in games)]
    fitting: list[tuple[Game, type[Puzzle] | None, Keys]] = []
    faults = []
    for game, genre in [*games, *((it, None) for it in others if game_id.may_be(it))]:
        try:
            fitting.append((game, genre, game_id.decode(game)))
        except PuzzleError as error:
            faults += [str(error)] * bool(genre)
    if not fitting:
        if not faults:
            raise PuzzleError(
                f"the settings {quoted(game_id.settings)} are of no game that is read"
            )
        if len(faults) > 1:
            raise PuzzleError(
                f"the game ID is damaged, or of a game that is not read ({faults[0]}): "
                "with --genre, its fault in that genre is named"
            )
        raise PuzzleError(faults[0])
    likely = [it for it in fitting if len(fitting) == 1 or game_id.is_dealt(it[0], it[2])]
    if len(likely) == 1 and (genre := likely[0][1]):
        is_odd = not game_id.is_dealt(likely[0][0], likely[0][2])
        doubt = f"a game ID does not name its game: this is read as {likely[0][0].name}"
        return Parsed(genre, likely[0][2], [doubt] * (len(fitting) > 1 or is_odd))
    if len(likely) == 1:
        raise PuzzleError(f"this is a game ID of {likely[0][0].name}, which is not read")
    names = [
        f"{game.name} ({f'--genre {genre.genre}' if genre else 'not read'})"
        for game, genre, _ in likely or fitting
    ]
    raise PuzzleError(f"a game ID does not name its game, and this could be {' or '.join(names)}")


def _split(text: str) -> GameId:
    from urllib.parse import unquote

    game_id = unquote("".join(plain(text).split()))
    found = re.match(r"([0-9]{1,9})(?:[xX]([0-9]{1,9}))?([^:#]{0,40})([:#])", game_id)
    if not found:
        raise PuzzleError(f"{quoted(game_id)} is no game ID: one looks like 7x7:b11p2Bb0b01pBBb")
    if found[4] == "#":
        raise PuzzleError(
            "this is a random seed, which only that version of the game can turn into a puzzle: "
            "paste the game ID instead (Game > Specific), which has a colon"
        )
    width, height = int(found[1]), int(found[2] or found[1])
    check_size(height, width)
    return GameId(width, height, found[3], game_id[found.end() :])
