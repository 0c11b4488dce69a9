"""Play mode: moves, hints, checks and the solution."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..companions.controls import Controls, Palette, Sheet
from ..companions.gesture import Gesture
from ..companions.steps import Fact, Step
from ..hints.path import Path
from ..hints.rating import label_for
from ..model.answer import Marks
from ..model.picture import Picture
from ..model.puzzle import Puzzle
from ..model.words import counted
from . import catalogue, jobs
from .desk import Changed, Desk, Message, View, board_svg
from .request import Request
from .shelf import Shelf
from .workers import Workers


class Playing(Desk[Sheet]):
    mode = "play"
    actions = (*Desk.actions, "hint", "check", "solution", "restart")

    def __init__(self, puzzle: Puzzle, shelf: Shelf, workers: Workers, changed: Changed) -> None:
        self.game = shelf.game(puzzle)
        super().__init__(self.game.history, shelf, workers, changed)
        self.catch_up()

    @property
    def puzzle(self) -> Puzzle:
        return self.game.puzzle

    @property
    def controls(self) -> Controls[Any]:
        switches = self.shelf.preferences.switches
        controls: Controls[Any] = self.puzzle.controls(
            self.puzzle, {name for name, on in switches.items() if on}
        )
        return controls

    def forget(self) -> None:
        super().forget()
        self._offered: Step | None = None  # by the first press of Hint
        self._taken: Step | None = None  # by the second
        self._mistakes: Sequence[Fact] = ()
        self._revealed: Marks | None = None
        self._solved = self.controls.solution(self.history.now)
        self._set_clock()

    def _set_clock(self) -> None:
        self.game.clock.watch(self, self.visible and not self._solved)

    def save(self) -> None:
        self._set_clock()
        self.shelf.save_game(self.game)

    def close(self) -> None:
        super().close()
        self.visible = False
        self.save()

    def palette(self) -> Palette:
        return self.controls.palette(self._solved or (self.dragged or self.history.now).marks)

    def after(self, gesture: Gesture) -> Sheet:
        sheet = self.history.now.copy()
        if not (self._solved or self._revealed):
            self.controls.act(sheet, gesture)
        return sheet

    def restart(self, request: Request) -> None:
        self.game.restart()
        self.forget()
        self.commit(self.history.now)

    def hint(self, request: Request) -> None:
        sheet = self.history.now.copy()
        if step := self._offered:
            step.apply(sheet.marks)
            self.commit(sheet)
            self._offered, self._taken = None, step
            self.message = Message("hint", step.technique.title.capitalize(), step.text)
        elif not self._solved:
            self.forget()
            job = partial(jobs.hint, sheet.marks, self.controls.understood(sheet.marks))
            self.begin("Looking for a hint", job, self._offer)

    def _offer(self, path: Path) -> None:
        if path.outcome == "wrong":
            self._blame(path.wrong)
        elif path.outcome == "step":
            step = self._offered = path.steps[0]
            text = f"Look at {step.where}. {step.technique.summary}"
            self.message = Message("hint", step.technique.title.capitalize(), text)
            self.game.hints += 1
        else:
            self.message = Message("plain", "No hint", path.message)

    def check(self, request: Request) -> None:
        sheet = self.history.now.copy()
        if mistakes := self._mistakes:
            for fact in mistakes:
                _rub_out(sheet.marks, fact)
            self.commit(sheet)
            self.message = Message("good", f"Cleared {counted(_places(mistakes), 'error')}")
        elif not self._solved:
            self.forget()
            self.begin("Checking", partial(jobs.mistakes, sheet.marks), self._blame)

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
        if not was_shown:
            self.begin("Solving", jobs.solution, self._reveal)

    def _reveal(self, verdict: jobs.Verdict) -> None:
        self._revealed, self.game.peeked = verdict.solutions[0], True
        title = "The solution" if verdict.status == "unique" else "One of several solutions"
        self.message = Message("plain", title, "Your own marks come back when you hide it.")
        self.save()

    def details(self) -> View:
        self._set_clock()
        game, controls = self.game, self.controls
        picture, remark = self._board(controls)
        known = catalogue.entries(type(self.puzzle))
        return {
            "board": board_svg(picture),
            "remark": remark,
            "margin": [],
            "pointable": list(controls.pointable()),
            "seconds": game.clock.seconds,
            "solved": bool(self._solved),
            "help": self._help_taken(),
            "offered": bool(self._offered),
            "mistaken": bool(self._mistakes),
            "revealed": bool(self._revealed),
            "switches": [
                {"name": name, "label": label, "on": name in controls.switched_on}
                for name, label in controls.switches.items()
            ],
            "algorithms": [technique._asdict() for technique in controls.algorithms()],
            "algorithm": (step := self._offered or self._taken) and step.technique.algorithm,
            "number": game.entry and game.entry.number,
            "rating": game.entry and f"{label_for(game.entry.rating)} {game.entry.rating:.2f}",
            "count": len(known),
            "sizes": sorted({entry.size for entry in known}),
            "chosenSize": self.shelf.preferences.sizes.get(self.puzzle.genre, 0),
            "editable": bool(controls.editor),
        }

    def _board(self, controls: Controls[Any]) -> tuple[Picture, str]:
        remark = ""
        if marks := self._revealed or self._solved:
            picture = self.puzzle.picture(marks)
        else:
            picture, marks = controls.board(self.dragged or self.history.now)
            remark = controls.remark(picture, marks)
            self._show_findings(controls, picture)
        if self.pointed and self.pointed in controls.pointable():
            remark = controls.point(picture, marks, self.pointed)
        return picture, remark

    def _show_findings(self, controls: Controls[Any], picture: Picture) -> None:
        picture.badges.update({fact.cells: "wrong" for fact in self._mistakes})
        if step := self._offered:
            picture.highlights.update(step.focus)
            picture.badges[min(step.facts, key=lambda fact: fact.is_blank).cells] = "query"
        elif step := self._taken:
            picture.highlights.update(step.cells)
        if step:
            controls.name_places(picture)

    def _help_taken(self) -> str:
        if self.game.peeked:
            return "after a look at the solution"
        return f"with {counted(self.game.hints, 'hint')}" if self.game.hints else "without a hint"


def _places(facts: Sequence[Fact]) -> int:
    return len({fact.cells for fact in facts})


def _rub_out(marks: Marks, fact: Fact) -> None:
    first, last = fact.cells[0], fact.cells[-1]
    if fact.kind == "cell":
        (marks.cells if fact.holds else marks.ruled_out).pop(first, None)
    else:
        (marks.lines if fact.kind == "line" else marks.borders).pop((first, last), None)
