"""Which puzzle a page is at: by its address, from a series, newly made, or opened."""

import re
from functools import partial
from itertools import chain, islice
from typing import Any

from ..formats.draft import Reading
from ..formats.share import read_fragment
from ..formats.sources import entries_in_text
from ..hints.rating import LABELS
from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from ..model.fields import whole_number
from ..model.puzzle import Puzzle, name_of
from ..model.words import counted
from ..setting.composing import Size, blank
from ..setting.generate import Generated
from . import catalogue, jobs
from .collection import gather
from .desk import Desk, Equipment
from .drafting import Drafting, editor_of
from .manuscript import Manuscript
from .playing import Playing
from .request import Request
from .wording import Message, in_page_words

READING_SECONDS = 20  # for a collection
MOST_REFUSALS = 3  # of a collection's, that are spelled out


class Seating:
    actions = ("go", "mode", "genre", "pick", "size", "make", "open", "blank")

    def __init__(self, equipment: Equipment, address: str) -> None:
        self._equipment = equipment
        self._shelf = equipment.shelf
        self.maker = equipment.slot()
        try:
            self.desk = self._at(address)
        except PuzzleError as error:
            self.desk = self._last_game()
            self.desk.message = Message("bad", "That address did not open", in_page_words(error))

    def _sit(self, desk: Desk[Any]) -> None:
        """The new desk is made first, in case its puzzle is refused."""
        self.close()
        desk.in_sight, self.desk = self.desk.in_sight, desk
        if isinstance(desk, Playing):  # it may be the game that has just been put away
            self._shelf.read_clock(desk.game)

    def close(self) -> None:
        self.maker.cancel()
        self.desk.close()

    def _play(self, puzzle: Puzzle, series: catalogue.Series | None = None) -> Playing:
        return Playing(puzzle, series or self._shelf.given, self._equipment)

    def _set(self, puzzle: Puzzle) -> Drafting:
        editor_of(type(puzzle))
        return Drafting(self._shelf.new_draft(puzzle), self._equipment)

    def _at(self, address: str) -> Desk[Any]:
        shelf = self._shelf
        if address.startswith("puzzle="):
            key = re.search("&in=([0-9a-f]{1,20})", address)
            puzzle = read_fragment(address, Reading()).build(Reading())
            return self._play(puzzle, shelf.collection(key[1]) if key else None)
        if named := re.fullmatch("draft=([0-9a-f]{0,20})", address):
            if draft := shelf.draft(f"draft-{named[1]}".rstrip("-")):
                return Drafting(draft, self._equipment)
            raise PuzzleError("it names a draft that is not saved here. Share passes a draft on")
        if address:
            raise PuzzleError("it holds no puzzle")
        if given := shelf.given:
            last = shelf.latest()
            return self._play(last if last and given.entry_of(last) else given.numbered(1).puzzle())
        if shelf.preferences.mode == Drafting.mode and (draft := shelf.draft()):
            return Drafting(draft, self._equipment)
        return self._last_game()

    def _last_game(self) -> Playing:
        shelf, key = self._shelf, self._shelf.preferences.collection
        puzzle = shelf.latest() or catalogue.first_puzzle()
        return self._play(puzzle, shelf.collection(key) if key else None)

    def _last_draft(self) -> Manuscript | None:
        try:
            return self._shelf.draft()
        except PuzzleError as error:
            self._shelf.saves.trouble = in_page_words(error)
            return None

    def go(self, request: Request) -> None:
        self._sit(self._at(request.get("address", "")))

    def mode(self, request: Request) -> None:
        """Go back to the other mode's puzzle, or `carry` this one over."""
        mode, puzzle = request.choice("mode", (Playing.mode, Drafting.mode)), self.desk.puzzle
        carry = request.get("carry", False)
        if mode == self.desk.mode:
            return
        if mode == Playing.mode:
            self._sit(self._play(puzzle) if carry else self._last_game())
            return
        played, draft = self._playing(), self._last_draft()
        if draft and (not carry or draft.history.now == puzzle):
            self._sit(Drafting(draft, self._equipment))
        elif carry:
            self._sit(self._set(puzzle))
        else:  # not the puzzle being played, whose solution set mode would give away
            settable = puzzle.composer and puzzle.controls.editor
            self._sit(self._set(blank(type(puzzle if settable else catalogue.first_puzzle()))))
        if self.desk.puzzle == puzzle and not played.game.solved:
            played.count_look()

    def genre(self, request: Request) -> None:
        genre = catalogue.admit_genre(request.genre())
        if last := self._shelf.latest(genre.genre):
            self._sit(self._play(last))
        elif entries := catalogue.built_in(genre).entries:
            self._sit(self._play(entries[0].puzzle()))
        else:
            self._make(genre, None, None)

    def _playing(self) -> Playing:
        if not isinstance(self.desk, Playing):
            raise PuzzleError("a draft is in no series")
        return self.desk

    def pick(self, request: Request) -> None:
        desk = self._playing()
        series, now = desk.series, desk.entry.number if desk.entry else 0
        match request.choice("which", ("number", "next", "random")):
            case "number":
                entry = series.numbered(request.get("number", 0))
            case "next":
                entry = series.following(desk.chosen_size, now)
            case _:
                entry = series.at_random(desk.chosen_size, now)
        self._sit(self._play(entry.puzzle(), series))

    def size(self, request: Request) -> None:
        desk, size = self._playing(), whole_number(request.get("size", 0), "size")
        self._shelf.prefer(sizes={desk.puzzle.genre: size})
        if size not in (0, desk.entry and desk.entry.size):
            self._sit(self._play(desk.series.of_size(size)[0].puzzle()))

    def make(self, request: Request) -> None:
        genre = catalogue.admit_genre(request.genre())
        difficulty = request.choice("difficulty", ("", *LABELS))
        self._make(genre, _size(request, range(1, catalogue.LARGEST_SIDE + 1)), difficulty or None)

    def _make(self, genre: type[Puzzle], size: Size | None, difficulty: str | None) -> None:
        if not genre.composer:
            raise PuzzleError(f"{name_of(genre)} puzzles cannot be made here: Open one instead")
        job = partial(jobs.generated, genre, size, difficulty)
        self.maker.start(f"Making a puzzle: {name_of(genre)}", job, partial(self._made, difficulty))

    def _made(self, difficulty: str | None, made: Generated) -> None:
        desk = self._play(made.puzzle)
        desk.game.rating = made.rating.rating if made.rating else None
        desk.save()
        self._sit(desk)
        if difficulty and not (made.rating and made.rating.label == difficulty):
            text = f"None was found in time that is rated {difficulty}. Another size may have one."
            desk.message = Message("plain", "This is the nearest", text)

    def open(self, request: Request) -> None:
        """The text holds a puzzle or a collection, and is never the name of a file."""
        reading = Reading(request.get("genre", "") or None, request.get("stars", 0) or None)
        found = entries_in_text(request.get("text", ""))
        first, *others = islice(found, 2)
        if not others:
            try:
                puzzle = first.load(reading)
            except PuzzleError as error:
                raise PuzzleError(str(error).removeprefix(f"{first.place}: ")) from None
            self._sit(self._play(puzzle) if self.desk.mode == Playing.mode else self._set(puzzle))
            self.desk.save()
            self._warn("Read with warnings", list(puzzle.warnings))
            return
        name = request.get("name", "")[:100] or "Pasted puzzles"
        collection, refusals, warnings = gather(
            name, chain([first], others, found), reading, Deadline(READING_SECONDS)
        )
        self._shelf.keep(collection)
        self._sit(self._play(collection.numbered(1).puzzle(), collection))
        self._warn("Read with warnings", warnings)
        self._warn(f"{counted(len(refusals), 'puzzle')} left out", refusals)

    def _warn(self, title: str, faults: list[str]) -> None:
        if faults:
            more = ["There are more."] * (len(faults) > MOST_REFUSALS)
            text = " ".join([*map(in_page_words, faults[:MOST_REFUSALS]), *more])
            self.desk.message = Message("bad", title, text)

    def blank(self, request: Request) -> None:
        editor = editor_of(genre := request.genre())
        self._sit(self._set(blank(genre, _size(request, editor.sides, editor.square))))


def _size(request: Request, sides: range, square: bool = False) -> Size:
    rows, columns = (
        whole_number(request.get(key, 0), key, sides[0], sides[-1])
        for key in ("rows", "rows" if square else "columns")
    )
    return rows, columns
