"""Writing a file whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from ..model.errors import PuzzleError


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
    try:
        with open(draft, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise PuzzleError(f"{os.fspath(path)}: cannot write it: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
