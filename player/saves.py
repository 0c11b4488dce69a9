"""Records that outlive a page: one JSON file each, with a version. Pages share nothing else."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from ..formats.files import write_atomically
from ..model.errors import PuzzleError

VERSION = 1

Kept = TypeVar("Kept")
Record = Mapping[str, Any]

# What decoding raises when a record is not as it was written.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class Lasting(dict[str, Any]):
    """A part of a record that is written again and again unchanged, and so is encoded once."""

    @cached_property
    def text(self) -> str:
        return json.dumps(self)


def _encoded(value: object) -> str:
    if isinstance(value, Lasting):
        return value.text
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)}: {_encoded(part)}" for key, part in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list) and any(isinstance(part, Lasting) for part in value):
        return f"[{', '.join(map(_encoded, value))}]"
    return json.dumps(value)


class Saves:
    """One page's way to the folder. It never writes over a file that it could not read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[str, Path | None] = {}
        self._seen: dict[Path, int] = {}  # the hash of what was last read or written there
        self.trouble = ""  # for the player to see

    def read(self, name: str, decode: Callable[[Record], Kept]) -> Kept | None:
        path = self._paths[name] = self._folder / f"{name}.json"
        try:
            try:
                content = path.read_bytes()
                self._seen[path] = hash(content)
                record = json.loads(content)
                if record["version"] > VERSION:
                    self.trouble = f"{path} is from a newer puzzlesat, and is left as it is."
                    kept = self.read(f"{name}.v{VERSION}", decode)
                    self._paths[name] = self._paths[f"{name}.v{VERSION}"]
                    return kept
                return decode(record)
            except DAMAGE:
                names = (path.with_suffix(f".damaged-{number}") for number in count(1))
                aside = next(other for other in names if not other.exists())
                self._set_aside(path, aside)
                self.trouble = f"A saved file was damaged. It is kept as {aside}."
        except FileNotFoundError:
            pass
        except OSError as error:
            self._paths[name] = None
            self.trouble = f"Progress is not being saved: {path}: {error.strerror}."
        return None

    def has_changed(self, name: str) -> bool:
        """Whether another page has written a record since this one read or wrote it."""
        with suppress(OSError):
            if path := self._paths.get(name):
                return hash(path.read_bytes()) != self._seen.get(path)
        return False

    def write(self, name: str, record: Record) -> None:
        """Replace a record that has been asked for with `read`."""
        if path := self._paths[name]:
            content = _encoded({"version": VERSION, **record}).encode()
            try:
                self._put(path, content)
                self._seen[path] = hash(content)
            except (OSError, PuzzleError) as error:
                self.trouble = f"Progress is not being saved: {error}."

    def written(self, kind: str) -> list[tuple[float, str]]:
        """When each record of a kind was written, and its name; the newest first."""
        times = {}
        with suppress(OSError):
            for path in self._folder.glob(f"{kind}*.json"):
                times[path.name.partition(".")[0]] = path.stat().st_mtime
        return sorted(((time, name) for name, time in times.items()), reverse=True)

    def glance(self, name: str, decode: Callable[[Record], Kept]) -> Kept | None:
        """A record for a list. One that cannot be understood is left alone."""
        for file in f"{name}.json", f"{name}.v{VERSION}.json":
            with suppress(OSError, *DAMAGE):
                record = json.loads((self._folder / file).read_bytes())
                if record["version"] <= VERSION:
                    return decode(record)
        return None

    def _put(self, path: Path, content: bytes) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, content)

    def _set_aside(self, path: Path, aside: Path) -> None:
        path.rename(aside)
