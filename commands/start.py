"""The answer from which a check starts: the setter's own, or the last one found."""

from ..model.answer import Answer
from ..model.words import MOST_LISTED
from ..solvers.search import Result
from .output import Task, complain


class Start:
    def __init__(self, path: str | None, remembers: bool) -> None:
        self._path = path
        self._remembers = remembers
        self._last: Answer | None = None

    def answer(self, task: Task) -> Answer | None:
        """It says which rules the setter's answer breaks."""
        if self._path is None:
            return self._last
        from ..formats.answers import read_answer

        kept = read_answer(self._path, task.puzzle)
        violations = task.puzzle.violations(kept)
        for violation in violations[:MOST_LISTED]:
            complain(f"the kept answer breaks a rule: {violation.text}", "warning")
        if len(violations) > MOST_LISTED:
            complain(f"and {len(violations) - MOST_LISTED} more, which `verify` lists", "warning")
        return self._last if violations and self._last else kept

    def note(self, result: Result) -> None:
        if self._remembers and result.solutions:
            self._last = result.solutions[0]
