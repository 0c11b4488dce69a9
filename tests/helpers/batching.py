"""Collections, a misbehaving genre and real processes, for the tests of `bench`."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

ONE = 'genre = "akari"\ngrid = "."\n'
TWO = 'genre = "akari"\ngrid = ". ."\n'
NONE = 'genre = "akari"\ngrid = ". 4"\n'
LOOP = 'genre = "yajilin"\ngrid = """\n. .\n. .\n"""\n'

# Akari, except that the title says what goes wrong and the notes name a file for it.
UNRULY = """
import os, pathlib, signal, time
from puzzlesat.encoders.rooked.genre import Akari

class Unruly(Akari):
    genre = "unruly"
    display_name = ""
    aliases = ()
    link = None
    hoard = []

    def encode(self, model):
        print("chatter on standard output", flush=True)
        note = pathlib.Path(self.notes or "")
        if self.title == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        elif self.title == "raise":
            raise KeyError("oops")
        elif self.title == "hoard":
            self.hoard.append(b"x" * (int(self.notes) << 20))
        elif self.title == "hang":
            time.sleep(60)
        elif self.title == "hang once" and not note.exists():
            note.write_text(f"{os.getpid()} {os.getppid()}")
            time.sleep(60)
        elif self.title == "cores":
            note.write_text(os.environ.get("PUZZLESAT_CORES", "all"))
        super().encode(model)
        if self.title == "fickle" and not note.exists():
            note.touch()
            model.rule("light").exactly(1, [])
"""


def unruly(title, notes=""):
    return f'genre = "unruly"\ntitle = "{title}"\nnotes = \'{notes}\'\ngrid = "."\n'


def collection(path, *puzzles):
    """Each puzzle is its text, or its keys. Ids count from p0."""
    rows = [{"puzzle": puzzle} if isinstance(puzzle, str) else puzzle for puzzle in puzzles]
    lines = [json.dumps({"id": f"p{index}", **row}) + "\n" for index, row in enumerate(rows)]
    path.write_text("".join(lines))
    return path


def genre_file(folder):
    (folder / "unruly.py").write_text(UNRULY)
    return "--genre-file", folder / "unruly.py"


def results(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def eventually(condition):
    """The condition's value, once it is true."""
    give_up = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return value


def text_of(path):
    return path.read_text() if path.exists() else ""


def gone(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def running(module, *arguments, **options):
    with subprocess.Popen([sys.executable, "-m", module, *map(str, arguments)], **options) as child:
        try:
            yield child
        finally:
            child.kill()
