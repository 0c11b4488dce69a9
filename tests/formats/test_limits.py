"""Input past a limit, and output that cannot be written."""

import json
import os
import stat
import subprocess
import sys

import pytest
from format_samples import AKARI_TEXTS, SITE, deflated, drawn, read

from puzzlesat import PuzzleError
from puzzlesat.formats.files import write_atomically
from puzzlesat.model.limits import MAX_INFLATED_BYTES, MAX_PUZZLE_BYTES

resource = pytest.importorskip("resource")
LINK = AKARI_TEXTS["link"]
HEAD = 'genre = "akari"\n'


def run(*arguments, limit=None, **streams):
    def restrict():
        if limit:
            resource.setrlimit(limit[0], (limit[1], limit[1]))

    command = [sys.executable, "-m", "puzzlesat", *map(str, arguments)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, preexec_fn=restrict, text=True, timeout=120, **streams)


def test_each_limit_refuses_within_a_memory_cap(tmp_path):
    oversized = {
        "link": SITE + "akari/999999999/999999999/",
        "cells": SITE + "akari/500/500/",
        "pzprv3": "pzprv3\nlightup\n99999999\n99999999\n",
        "tatham": "99999999x99999999:z",
        "penpa": drawn({}, "square,99999999,99999999"),
        "far apart": drawn({}, "square,500,200", cells=[0, 504 * 203 + 503]),
        "inflated": deflated("0" * (MAX_INFLATED_BYTES + 1)),
        "layer": deflated("square,1,1\n\n\n[" + "[]," * 2_000_000 + "]\n\n[]"),
        "file": "#" * (MAX_PUZZLE_BYTES + 1),
        "rows": HEAD + 'grid = """' + ".\n" * 100_000 + '"""',
        "bare rows": ("." * 99 + "\n") * 20_000,
        "columns": "," * 1_400_000,
        "arrays": HEAD + "grid = " + "[" * 100_000,
        "dotted key": HEAD + "a." * 1_000_000,
        "table name": HEAD + "[" + '"a" . ' * 50_000 + "a]",
        "json": "[" * 100_000,
        "line.jsonl": json.dumps({"puzzle": "." * MAX_PUZZLE_BYTES}),
    }
    for name, text in oversized.items():
        (tmp_path / name).write_text(text)
    with open(tmp_path / "sparse", "wb") as file:
        file.write(b"genre")
        file.truncate(2**32)
    paths = [tmp_path / name for name in [*oversized, "sparse"]]
    cap = resource.RLIMIT_AS, 300 * 2**20
    result = run("convert", *paths, "--genre", "akari", "--json", limit=cap)
    errors = [json.loads(line)["error"] for line in result.stdout.splitlines()]
    assert (result.returncode, len(errors)) == (2, len(paths)), result.stderr[-500:]
    assert [error for error in errors if "limit" not in error.partition(": ")[2]] == []


def test_a_grid_at_the_limit_is_read():
    assert len(read(SITE + "akari/500/220/" + "z" * 5500).grid.cells) == 110_000


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000], ids=["decimal", "hexadecimal"])
def test_a_huge_number(number):
    with pytest.raises(PuzzleError, match="too long"):
        read(f"{HEAD}grid = [[{number}]]")


def test_a_full_disk_leaves_the_old_file(tmp_path):
    (tmp_path / "out").write_text("old")
    result = run("convert", LINK, "-o", tmp_path / "out", limit=(resource.RLIMIT_FSIZE, 10))
    assert result.returncode == 2 and "out: cannot write it" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_closed_pipe():
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    result = run("convert", LINK, stdout=writing_end)
    os.close(writing_end)
    assert result.returncode == 141 and not result.stderr


def test_standard_output_is_added_to(tmp_path):
    with open(tmp_path / "log", "w") as log:
        print("before", file=log, flush=True)
        run("convert", LINK, "--to", "puzzlink", "-o", "/dev/stdout", stdout=log)
    assert (tmp_path / "log").read_text() == f"before\n{LINK}\n"


def test_a_named_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(tmp_path / "pipe", "text")
    assert os.read(reader, 9) == b"text" and (tmp_path / "pipe").is_fifo()
    os.close(reader)


def test_a_link_and_its_files_mode_are_kept(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "file").read_text() == "new"
    assert stat.S_IMODE((tmp_path / "file").stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["missing/out", "missing/", "."])
def test_an_unwritable_path(tmp_path, name):
    with pytest.raises(PuzzleError, match="cannot write it"):
        write_atomically(f"{tmp_path}/{name}", "text")
    assert not list(tmp_path.iterdir())
