"""This checkout and an earlier commit, each run as a user would run it."""

import compileall
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..model.errors import PuzzleError
from . import CHECKOUT, WORKSPACE

GRACE = 10  # seconds past its limit at which a run is killed
MAXRSS_A_MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)


class Run(NamedTuple):
    records: list[dict[str, Any]]
    status: int
    wall: float
    cpu: float  # its child processes' too
    megabytes: float


class Version(NamedTuple):
    name: str
    home: Path  # the folder that holds the package

    @classmethod
    def current(cls) -> "Version":
        home = WORKSPACE / "current"
        home.mkdir(parents=True, exist_ok=True)
        (home / "puzzlesat").unlink(missing_ok=True)
        (home / "puzzlesat").symlink_to(CHECKOUT)
        return cls("now", home)

    @classmethod
    def at(cls, commit: str) -> "Version":
        """It runs on this environment's libraries, so only the code differs."""
        name = _git("rev-parse", "--short", "--verify", "--end-of-options", f"{commit}^{{commit}}")
        version = cls(name.decode().strip(), WORKSPACE / f"commit-{name.decode().strip()}")
        if not version.home.exists():
            WORKSPACE.mkdir(exist_ok=True)
            unpacked = Path(tempfile.mkdtemp(dir=WORKSPACE))
            with tarfile.open(fileobj=io.BytesIO(_git("archive", version.name))) as archive:
                archive.extractall(unpacked / "puzzlesat", filter="data")
            unpacked.rename(version.home)
            compileall.compile_dir(version.home, quiet=2)
        return version

    def _command(self, arguments: Sequence[object]) -> list[str]:
        """Run in `home`, `-m` finds that copy before the installed one."""
        return [sys.executable, "-m", "puzzlesat", *map(str, arguments)]

    def offers(self, command: str, option: str) -> bool:
        shown = subprocess.run(
            self._command([command, "--help"]), cwd=self.home, capture_output=True
        )
        return option.encode() in shown.stdout

    def run(self, arguments: Sequence[object], limit: float) -> Run:
        started = time.perf_counter()
        with subprocess.Popen(
            self._command([*arguments, "--json"]),
            cwd=self.home,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            killer = threading.Timer(limit + GRACE, process.kill)
            killer.start()
            try:
                lines = process.stdout.readlines() if process.stdout else []
            finally:
                killer.cancel()
            _, ending, used = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(ending)
        return Run(
            [json.loads(line) for line in lines if line.endswith(b"\n")],
            process.returncode,
            time.perf_counter() - started,
            used.ru_utime + used.ru_stime,
            used.ru_maxrss / MAXRSS_A_MEGABYTE,
        )


def _git(*arguments: str) -> bytes:
    ran = subprocess.run(["git", "-C", str(CHECKOUT), *arguments], capture_output=True)
    if ran.returncode:
        raise PuzzleError(f"--against: git {arguments[0]}: {ran.stderr.decode().strip()}")
    return ran.stdout
