"""Records that outlive the server: one JSON file each, with a version."""

import json
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from ..formats.files import write_atomically
from ..model.errors import PuzzleError

VERSION = 1

Kept = TypeVar("Kept")
Record = Mapping[str, Any]

# What decoding raises when a record is not as it was written.
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class Saves:
    """Never writes over a file that it could not read. `trouble` is for the player to see."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[str, Path | None] = {}
        self.trouble = ""

    def read(self, name: str, decode: Callable[[Record], Kept]) -> Kept | None:
        path = self._paths[name] = self._folder / f"{name}.json"
        try:
            try:
                record = json.loads(path.read_bytes())
                if record["version"] > VERSION:
                    self.trouble = f"{path} is from a newer puzzlesat, and is left as it is."
                    kept = self.read(f"{name}.v{VERSION}", decode)
                    self._paths[name] = self._paths[f"{name}.v{VERSION}"]
                    return kept
                return decode(record)
            except _DAMAGE:
                names = (path.with_suffix(f".damaged-{number}") for number in count(1))
                aside = path.rename(next(other for other in names if not other.exists()))
                self.trouble = f"A saved file was damaged. It is kept as {aside}."
        except FileNotFoundError:
            pass
        except OSError as error:
            self._paths[name] = None
            self.trouble = f"Progress is not being saved: {path}: {error.strerror}."
        return None

    def write(self, name: str, record: Record) -> None:
        """Replace a record that has been asked for with `read`."""
        if path := self._paths[name]:
            try:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(path, json.dumps({"version": VERSION, **record}))
            except (OSError, PuzzleError) as error:
                self.trouble = f"Progress is not being saved: {error}."
