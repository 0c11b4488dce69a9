"""Undo and redo."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from .saves import Record

State = TypeVar("State")

MOST_KEPT = 1000
MOST_SAVED = 20  # each way, since the whole record is written after every move


class History(Generic[State]):
    def __init__(self, states: Iterable[State], at: int = 0) -> None:
        self._states = list(states)
        self._at = range(len(self._states))[at]
        self._encoded: dict[int, tuple[State, Any]] = {}  # by id, which the state itself holds on

    @property
    def now(self) -> State:
        return self._states[self._at]

    def push(self, state: State) -> None:
        if state != self.now:
            self._states = [*self._states[: self._at + 1][-MOST_KEPT:], state]
            self._at = len(self._states) - 1

    def take_back(self) -> None:
        """Undo a step that is about to be made again in a longer form, leaving no redo."""
        self.move(-1)
        del self._states[self._at + 1 :]

    def can_move(self, steps: int) -> bool:
        return 0 <= self._at + steps < len(self._states)

    def move(self, steps: int) -> None:
        self._at += steps * self.can_move(steps)

    def to_json(self, encode: Callable[[State], Any]) -> Record:
        first = max(0, self._at - MOST_SAVED)
        states = self._states[first : self._at + MOST_SAVED + 1]
        self._encoded = {id(it): self._encoded.get(id(it)) or (it, encode(it)) for it in states}
        return {"at": self._at - first, "states": [self._encoded[id(it)][1] for it in states]}

    @classmethod
    def from_json(cls, record: Record, decode: Callable[[Any], State]) -> "History[State]":
        return cls(map(decode, record["states"]), record["at"])
