"""The peer, puzzlekit, in an environment and a process of its own."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from . import WORKSPACE
from .dialects import DIALECTS
from .trial import Timing

REQUIREMENT = "puzzlekit==0.3.4"
WORKER_COUNTS = (1, 8)
FAULTS = ("refused", "wrong")


def peer_command() -> list[str]:
    """The command that starts the peer, which is installed first if need be."""
    home = WORKSPACE / "peer"
    python, stamp = str(home / "bin" / "python"), home / REQUIREMENT
    if not stamp.exists():
        print(f"installing {REQUIREMENT} in {home}", file=sys.stderr)
        install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        for step in [sys.executable, "-m", "venv", str(home)], [*install, REQUIREMENT]:
            if subprocess.run(step, stdout=sys.stderr).returncode:
                raise PuzzleError(f"could not install {REQUIREMENT}")
        stamp.touch()
    return [python, "-P", str(Path(__file__).with_name("peer_server.py"))]


def peer_versions() -> str:
    code = "from importlib.metadata import version as v; print(v('puzzlekit'), v('ortools'))"
    own, ortools = subprocess.check_output([peer_command()[0], "-c", code], text=True).split()
    return f"puzzlekit {own} on ortools {ortools}"


def request(puzzle: Puzzle, workers: int, timeout: float) -> str:
    dialect = DIALECTS[puzzle.genre]
    asked = {"kind": dialect.kind, "data": dialect.ask(puzzle)}
    return json.dumps(asked | {"workers": workers, "timeout": timeout}) + "\n"


def judged(puzzle: Puzzle, reply: dict[str, Any], solvable: bool, timeout: float) -> Timing:
    """The peer's answer counts only if our rule checker accepts it."""
    if reply["status"] in ("Timeout", "Unknown") or reply.get("seconds", 0) > timeout:
        return Timing("unknown", timeout)
    if reply["status"] == "Infeasible":
        return Timing("wrong" if solvable else "none", reply["seconds"])
    if reply["status"] not in ("Optimal", "Feasible"):
        return Timing("refused", 0.0)
    try:
        valid = not puzzle.violations(DIALECTS[puzzle.genre].hear(puzzle, reply["grid"]))
    except PuzzleError:
        valid = False
    return Timing("solved" if valid else "wrong", reply["seconds"])


class Peer:
    def __init__(self, timeout: float) -> None:
        self._command = peer_command()
        self._timeout = timeout
        self._process: subprocess.Popen[str] | None = None

    def solve(self, puzzle: Puzzle, workers: int, solvable: bool) -> Timing:
        process = self._process = self._process or subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        assert process.stdin and process.stdout
        process.stdin.write(request(puzzle, workers, self._timeout))
        process.stdin.flush()
        if line := process.stdout.readline():
            reply = json.loads(line)
        else:
            reply = {"status": "Timeout" if process.wait() == -signal.SIGALRM else "Died"}
            self.close()
        return judged(puzzle, reply, solvable, self._timeout)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None
