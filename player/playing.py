"""Play mode: moves, hints, checks and the solution."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..companions.controls import Controls, Palette, Sheet
from ..companions.gesture import Gesture
from ..companions.steps import Fact, Step
from ..formats.share import write_fragment
from ..hints.path import Path
from ..model.answer import Marks
from ..model.grid import Cell, Grid, edge, sides
from ..model.picture import Picture
from ..model.puzzle import Puzzle
from ..model.words import counted
from . import catalogue, jobs
from .desk import Desk, Equipment, board_svg
from .game import Turn
from .history import History
from .request import Request
from .wording import Message, View, difficulty

CLOCK_SAVING = 10  # seconds that a page which is killed may lose
MOST_JUDGED_AT_ONCE = 400  # cells; on a larger board a move is shown first, and judged after


class Playing(Desk[Turn]):
    mode = "play"
    actions = (*Desk.actions, "hint", "check", "solution", "restart")

    def __init__(
        self, puzzle: Puzzle, series: catalogue.Series | None, equipment: Equipment
    ) -> None:
        """The puzzle stands in the series, if that has it, and otherwise among its genre's."""
        self.game = equipment.shelf.game(puzzle)
        super().__init__(self.game, equipment)
        self.series = (
            series if series and series.entry_of(puzzle) else catalogue.built_in(type(puzzle))
        )
        self.entry = self.series.entry_of(puzzle)
        self._address = write_fragment(puzzle) + (self.series.key and f"&in={self.series.key}")
        self._clock_saved = self.game.clock.seconds
        self._remarks: tuple[str, dict[tuple[Cell, ...], str]] = "", {}  # words and badges
        self.catch_up()
        self.reflect()
        latest = {puzzle.genre: self.game.text}
        self.shelf.prefer(
            mode=self.mode, genre=puzzle.genre, latest=latest, collection=self.series.key
        )

    @property
    def history(self) -> History[Turn]:
        return self.game.history

    @property
    def puzzle(self) -> Puzzle:
        return self.game.puzzle

    @property
    def address(self) -> str:
        return self._address

    @property
    def controls(self) -> Controls[Any]:
        switches = self.shelf.preferences.switches
        controls: Controls[Any] = self.puzzle.controls(
            self.puzzle, {name for name, on in switches.items() if on}
        )
        return controls

    @property
    def chosen_size(self) -> int:
        """Once a size is chosen, it is that of whichever built-in puzzle is on show."""
        chosen = self.shelf.preferences.sizes.get(self.puzzle.genre, 0)
        return self.entry.size if chosen and self.entry else chosen

    def forget(self) -> None:
        super().forget()
        self._offered: Step | None = None  # by the first press of Hint
        self._taken: Step | None = None  # by the second
        self._mistakes: Sequence[Fact] = ()
        self._revealed: Marks | None = None
        self._solved: Marks | None = None
        self._is_judged = False
        if self.game.solved or not self._is_large:
            self._judge()

    @property
    def _is_large(self) -> bool:
        return len(self.puzzle.grid.cells) > MOST_JUDGED_AT_ONCE

    def _judge(self) -> None:
        self._solved = self.controls.solution(self.history.now)
        self._is_judged, self._remarks_are_due = True, True
        self.game.solved = bool(self._solved)
        self._set_clock()

    def reflect(self) -> bool:
        if self._is_judged:
            return False
        self._judge()
        if self._solved:
            self.save()
        return True

    def _set_clock(self) -> None:
        self.game.clock.run(self.in_sight and not self._solved)

    def catch_up(self) -> bool:
        changed = super().catch_up()
        self._set_clock()
        if self.game.clock.seconds > self._clock_saved + CLOCK_SAVING:
            self._save_clock()
        return changed

    def _save_clock(self) -> None:
        self.shelf.save_clock(self.game)
        self._clock_saved = self.game.clock.seconds

    def visible(self, request: Request) -> None:
        super().visible(request)
        self._set_clock()
        self._save_clock()

    def close(self) -> None:
        super().close()
        self.catch_up()
        self.reflect()
        self._save_clock()

    def palette(self) -> Palette:
        return self.controls.palette(self._solved or (self.dragged or self.history.now).marks)

    def _turn(self, sheet: Sheet) -> Turn:
        return Turn(sheet.marks, sheet.pencil, self.history.now.restarted)

    def after(self, state: Turn, gesture: Gesture) -> Turn:
        if self._revealed or (self._solved and state is self._seen):
            return state
        sheet = state.copy()
        self.controls.act(sheet, gesture)
        return self._turn(sheet)

    def restart(self, request: Request) -> None:
        self.forget()
        self.commit(Turn(restarted=int(self.game.clock.seconds)))

    def hint(self, request: Request) -> None:
        sheet = self.history.now.copy()
        if step := self._offered:
            step.apply(sheet.marks)
            self.commit(self._turn(sheet))
            self._offered, self._taken = None, step
            self.message = Message("hint", step.technique.title.capitalize(), step.text)
        elif not self._solved:
            self.forget()
            job = partial(
                jobs.hint, self.puzzle, sheet.marks, self.controls.understood(sheet.marks)
            )
            self.begin("Looking for a hint", job, self._offer)

    def _offer(self, path: Path) -> None:
        if path.outcome == "wrong":
            self._blame(path.wrong)
        elif path.outcome == "step":
            step = self._offered = path.steps[0]
            text = f"Look at {step.where}. {step.technique.summary}"
            self.message = Message("hint", step.technique.title.capitalize(), text)
            self.game.count_hint(step)
            self.save()
        else:
            self.message = Message("plain", "No hint", path.message)

    def check(self, request: Request) -> None:
        sheet = self.history.now.copy()
        if mistakes := self._mistakes:
            for fact in mistakes:
                _rub_out(sheet.marks, fact, self.puzzle.grid)
            self.commit(self._turn(sheet))
            self.message = Message("good", f"Cleared {counted(_places(mistakes), 'error')}")
        elif not self._solved:
            self.forget()
            self.begin("Checking", partial(jobs.mistakes, self.puzzle, sheet.marks), self._blame)

    def _blame(self, mistakes: Sequence[Fact]) -> None:
        self._mistakes = mistakes
        if mistakes:
            text = "Each has a cross on the board. Clear errors takes them away."
            self.message = Message("bad", counted(_places(mistakes), "error"), text)
        else:
            self.message = Message("good", "No errors so far")

    def solution(self, request: Request) -> None:
        was_shown = self._revealed
        self.forget()
        if not (was_shown or self._solved):
            self.begin("Solving", partial(jobs.solution, self.puzzle), self._reveal)

    def _reveal(self, solutions: Sequence[Marks]) -> None:
        self._revealed = solutions[0]
        title = "The solution" if len(solutions) == 1 else "One of several solutions"
        self.message = Message("plain", title, "Your own marks come back when you hide it.")
        self.count_look()

    def count_look(self) -> None:
        self.game.peeked = True
        self.save()

    def details(self) -> View:
        game, controls, entry = self.game, self.controls, self.entry
        picture, remark = self._board(controls)
        rating = (entry and entry.rating) or game.rating
        restarted = " since a restart" * bool(self.history.now.restarted)
        return {
            "board": board_svg(picture),
            "remark": remark,
            "margin": [],
            "pointable": list(controls.pointable()),
            "focus": self._focus(),
            "seconds": game.seconds,
            "solved": bool(self._solved),
            "help": f"{restarted}, {game.help_taken}",
            "offered": bool(self._offered),
            "mistaken": bool(self._mistakes),
            "revealed": bool(self._revealed),
            "switches": [
                {"name": name, "label": label, "on": name in controls.switched_on}
                for name, label in controls.switches.items()
            ],
            "algorithms": [technique._asdict() for technique in controls.algorithms()],
            "algorithm": (step := self._offered or self._taken) and step.technique.algorithm,
            "rating": rating and difficulty(rating),
            "editable": bool(controls.editor),
            "composable": bool(self.puzzle.composer),
        } | self._place_in_series()

    def _place_in_series(self) -> View:
        entries = () if self.series.key and len(self.series.entries) == 1 else self.series.entries
        return {
            "series": self.series.name,
            "number": self.entry and self.entry.number,
            "count": len(entries),
            "labels": [entry.label for entry in entries if entry.label],
            "sizes": sorted({entry.size for entry in entries if entry.size}),
            "chosenSize": self.chosen_size,
        }

    def _focus(self) -> Cell | None:
        """The cell to bring into view."""
        if step := self._offered or self._taken:
            return _queried(step).cells[0]
        return self._mistakes[0].cells[0] if self._mistakes else None

    def _board(self, controls: Controls[Any]) -> tuple[Picture, str]:
        remark = ""
        if marks := self._revealed or self._solved:
            picture = self.puzzle.picture(marks)
        else:
            picture, marks = controls.board(self.dragged or self.history.now)
            remark = self._remark(controls, picture, marks)
            self._show_findings(controls, picture)
        if self.pointed and self.pointed in controls.pointable():
            remark = controls.point(picture, marks, self.pointed)
        return picture, remark

    def _remark(self, controls: Controls[Any], picture: Picture, marks: Marks) -> str:
        """Until a large board has been judged, it keeps the badges that it had."""
        if not self._is_large or (self._remarks_are_due and not self.dragged):
            own = dict(picture.badges)
            words = controls.remark(picture, marks)
            self._remarks = words, dict(picture.badges.items() - own.items())
            self._remarks_are_due = False
        picture.badges.update(self._remarks[1])
        return self._remarks[0]

    def _show_findings(self, controls: Controls[Any], picture: Picture) -> None:
        picture.badges.update({fact.cells: "wrong" for fact in self._mistakes})
        if step := self._offered:
            picture.highlights.update(step.focus)
            picture.badges[_queried(step).cells] = "query"
        elif step := self._taken:
            picture.highlights.update(step.cells)
        if step:
            controls.name_places(picture)


def _queried(step: Step) -> Fact:
    return min(step.facts, key=lambda fact: fact.is_blank)


def _places(facts: Sequence[Fact]) -> int:
    return len({fact.cells for fact in facts})


def _rub_out(marks: Marks, fact: Fact, grid: Grid) -> None:
    first, last = fact.cells[0], fact.cells[-1]
    if fact.kind == "cell":
        (marks.cells if fact.holds else marks.ruled_out).pop(first, None)
        for near in sides(first):  # a line on the frame is judged by the cell within it
            if near not in grid:
                marks.borders.pop(edge(first, near), None)
    else:
        (marks.lines if fact.kind == "line" else marks.borders).pop((first, last), None)
