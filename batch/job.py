"""One puzzle under one configuration, and the line of JSON that records how it went."""

import hashlib
import json
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..formats.draft import Reading
from ..formats.sources import Entry
from ..solvers.session import Config

FORMAT_VERSION = 1

Record = dict[str, Any]
RunKey = tuple[str, str, int]  # a puzzle's fingerprint, a configuration's name, a repeat


class Limits(NamedTuple):
    seconds: float = 120.0
    megabytes: int = 4096

    def to_json(self) -> dict[str, float | None]:
        seconds = None if math.isinf(self.seconds) else self.seconds
        return {"seconds": seconds, "megabytes": self.megabytes}


class Setup(NamedTuple):
    """What a worker is told once, before its first job."""

    backends: tuple[str, ...]
    genre_files: tuple[tuple[str, bytes], ...]  # path and content: another machine has no such file
    one_core: bool


class Job(NamedTuple):
    entry: Entry
    reading: Reading
    fingerprint: str
    config: Config
    repeat: int  # from 1
    limits: Limits

    @property
    def key(self) -> RunKey:
        return self.fingerprint, config_name(self.config), self.repeat

    def record(self, found: Mapping[str, Any]) -> Record:
        """A result line: what was found, and which run found it."""
        run = {
            "version": FORMAT_VERSION,
            "fingerprint": self.fingerprint,
            "limits": self.limits.to_json(),
            "expects": states_verdict(self.entry),
        }
        return {
            "id": _name(self.entry),
            "genre": None,
            **found,
            "place": self.entry.place,
            "config": config_name(self.config),
            "repeat": self.repeat,
            "bench": run,
        }


def states_verdict(entry: Entry) -> bool:
    """Whether its expectations say how many solutions it has."""
    return any((entry.expected or {}).get(key) is not None for key in ("status", "count"))


def key_of(record: Record) -> RunKey:
    return record["bench"]["fingerprint"], record["config"], record["repeat"]


def config_name(config: Config) -> str:
    """Like "auto", "cpsat" or "sat/cadical195/tree"."""
    backend, *choices = config
    return "/".join([backend, *(choice for choice in choices if choice != "auto")])


def _name(entry: Entry) -> Any:
    return entry.place if entry.id is None else entry.id


def fingerprint(entry: Entry, reading: Reading) -> str:
    """What tells puzzles apart on resuming. Ids alone may repeat, or outlive an edit.

    Stored results depend on it, so it may change only with FORMAT_VERSION.
    """
    parts = [_name(entry), entry.text, dict(entry.expected or {}), reading.genre, reading.stars]
    parts += ["without drawings"] * reading.ignore_drawings
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


def failure(cause: str, message: str) -> Record:
    """The part of a result line that says why there is no verdict."""
    return {"status": "error", "error": message, "cause": cause}
