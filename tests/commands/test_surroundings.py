"""The command where the terminal, the install or the moment of a Ctrl-C is awkward."""

import os
import subprocess
import sys

from checkout import EXAMPLES

SMALL = EXAMPLES / "targets/small.toml"


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, timeout=120, **options)


def test_a_title_outside_the_output_encoding_is_spelled_out():
    puzzle = 'genre = "akari"\ntitle = "Café 光"\ngrid = "."'.encode()
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = python(
        "from puzzlesat.cli import main; main()", "check", "-", input=puzzle, env=environment
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"Caf\xe9 \\u5149 (Akari")


def test_ctrl_c_inside_a_cardinality_encoding_is_an_ordinary_interrupt():
    code = """
import os, signal, subprocess, time, pycard
from puzzlesat.model.constraints import Count
from puzzlesat.model.model import Model
from puzzlesat.solvers.cnf import Lowering

def interrupted(*arguments, encode=pycard.encode_atmost):
    subprocess.Popen(["sh", "-c", f"sleep 0.02; kill -INT {os.getpid()}"])
    encode(list(range(1, 3000)), 1500, 3000, 1, 1)  # long enough to be hit

pycard.encode_atmost = interrupted
try:
    Lowering(Model(), len).count(Count(list(range(2, 60)), 0, 5, ()))
except KeyboardInterrupt:
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        print("twice")
"""
    assert python(code).stdout == b"twice\n"


def test_without_ortools_only_cpsat_is_refused(tmp_path):
    (tmp_path / "ortools.py").write_text("raise ModuleNotFoundError('ortools')")
    code = f"""
from click.testing import CliRunner
from puzzlesat import load, testing
from puzzlesat.cli import main

for flags in "solve", "bench --html report.html", "solve --backend cpsat", "bench --engine tuned":
    result = CliRunner().invoke(main, [*flags.split(), {str(SMALL)!r}], catch_exceptions=False)
    print(result.exit_code, "needs ortools" in result.stderr)
print(len(testing.check_encoding(load('genre = "akari"\\ngrid = ". ."'))))
"""
    done = python(code, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}, text=True)
    assert done.stdout.splitlines() == ["0 False", "0 False", "2 True", "2 True", "2"], done.stderr
