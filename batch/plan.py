"""What a run consists of: its puzzles, its configurations and its limits."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from ..formats.draft import Reading
from ..formats.sources import Entry, entries
from ..model.errors import PuzzleError
from ..solvers.session import Config
from .job import Job, Limits, Setup, fingerprint, states_verdict


@dataclass(frozen=True)
class Plan:
    sources: Sequence[str]
    configs: Sequence[Config] = (Config(),)
    repeats: int = 1
    limits: Limits = field(default_factory=Limits)
    reading: Reading = field(default_factory=Reading)
    genre_files: Sequence[str] = ()
    expect: str | None = None  # the status of puzzles that state none

    @property
    def runs_each(self) -> int:
        return len(self.configs) * self.repeats

    def jobs(self, skip: Collection[str] = ()) -> Iterator[Job]:
        """Configurations take turns on each puzzle, so that a busy spell slows them alike."""
        for entry in self._entries(skip):
            if self.expect and not states_verdict(entry):
                entry = entry._replace(expected={**(entry.expected or {}), "status": self.expect})
            mark = fingerprint(entry, self.reading)
            for repeat in range(1, self.repeats + 1):
                for config in self.configs:
                    yield Job(entry, self.reading, mark, config, repeat, self.limits)

    def size(self, skip: Collection[str] = ()) -> int | None:
        """The number of jobs, unless counting them would use up a pipe."""
        if any(source == "-" or _is_stream(source) for source in self.sources):
            return None
        return self.runs_each * sum(1 for _ in self._entries(skip))

    def _entries(self, skip: Collection[str]) -> Iterator[Entry]:
        """`skip` names the run's own output, which may lie in one of its folders."""
        return entries(self.sources, skip=set(map(os.path.realpath, skip)))

    def setup(self, one_core: bool) -> Setup:
        backends = {config.resolved().backend for config in self.configs}
        files = ((os.path.abspath(path), Path(path).read_bytes()) for path in self.genre_files)
        return Setup(tuple(sorted(backends)), tuple(files), one_core)


def _is_stream(path: str) -> bool:
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def configurations(
    backends: Sequence[str] = (), engines: Sequence[str] = (), forms: Sequence[str] = ()
) -> list[Config]:
    """Every combination that exists. A back end with none of the engines or forms uses its own."""
    owner = {name: Config(engine=name).resolved().backend for name in engines}
    owner |= {name: Config(connectivity=name).resolved().backend for name in forms}
    owner.pop("auto", None)
    if set(backends) <= {"auto"}:
        backends = list(owner.values()) or ["auto"]
    for choice, backend in owner.items():
        if backend not in backends:
            raise PuzzleError(f"{choice} needs the {backend} back end: add it to --backend")

    def offered(choices: Sequence[str], backend: str) -> list[str]:
        return [choice for choice in choices if owner.get(choice, backend) == backend] or ["auto"]

    found = [
        Config(backend, engine, form)
        for backend in backends
        for engine, form in product(offered(engines, backend), offered(forms, backend))
    ]
    return list(dict.fromkeys(found))
