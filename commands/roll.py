"""The table with which `check` ends when it was given several puzzles."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ..formats.sources import Entry
from .output import Task, name_of_entry, say

LONGEST_CREDIT = 40


def rating_text(record: Mapping[str, Any]) -> str:
    return f"{record['rating']:.2f} {record['label']}" if record.get("label") else ""


class Roll:
    def __init__(self) -> None:
        self._rows: list[dict[str, str]] = []

    def add(self, task: Task, record: Mapping[str, Any]) -> None:
        self._rows.append(
            {
                "file": str(name_of_entry(task.entry)),
                "title": _short(task.puzzle.title),
                "author": _short(task.puzzle.author),
                "verdict": record["status"],
                "rating": rating_text(record),
            }
        )

    def add_refused(self, entry: Entry) -> None:
        self._rows.append({"file": str(name_of_entry(entry)), "verdict": "error"})

    def show(self, rated: bool) -> None:
        if len(self._rows) < 2:
            return
        from ..drawing.table import table

        for line in table(["file", "title", "author", "verdict", *["rating"] * rated], self._rows):
            say(line)
        verdicts = Counter(row["verdict"] for row in self._rows)
        counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        say(f"{len(self._rows)} puzzles: {counts}")


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_CREDIT else text[: LONGEST_CREDIT - 3] + "..."
