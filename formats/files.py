"""Writing a file whole or not at all."""

import errno
import os
import re
import sys
from contextlib import suppress

from ..model.errors import PuzzleError


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace a file in one step. A device, a pipe or - is written to, never replaced."""
    name = os.fspath(path)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if name in ("-", "/dev/stdout"):
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        elif _is_stream(name):
            with open(name, "ab") as stream:
                stream.write(data)
        else:
            _replace(os.path.realpath(name), data)
    except OSError as error:
        if name in ("-", "/dev/stdout"):
            raise  # the command line handles a failure of standard output in one place
        raise PuzzleError(f"{name}: cannot write it: {error.strerror}") from None


def _is_stream(name: str) -> bool:
    # An open descriptor may lead to an ordinary file, which its owner is still writing.
    is_descriptor = re.fullmatch(r"/dev/stderr|/(dev|proc/self)/fd/[0-9]+", name) is not None
    is_folder = not os.path.basename(name)  # opening it gives the right error
    return is_descriptor or is_folder or (os.path.exists(name) and not os.path.isfile(name))


def _replace(target: str, data: bytes) -> None:
    exists = os.path.exists(target)
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = os.path.join(os.path.dirname(target), f".puzzlesat-{os.urandom(8).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if exists:
                os.chmod(draft, os.stat(target).st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)
