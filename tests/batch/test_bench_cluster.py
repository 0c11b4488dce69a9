"""`bench --scheduler` on a real scheduler and real workers, all on loopback."""

import json
import os
import signal
import subprocess
from contextlib import ExitStack

import pytest
from batching import (
    LOOP,
    NONE,
    ONE,
    TWO,
    collection,
    eventually,
    genre_file,
    gone,
    results,
    running,
    text_of,
    unruly,
)

distributed = pytest.importorskip("distributed")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def cluster(tmp_path):
    """The scheduler, its address and its two workers' process ids."""
    card = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            flags = (*LOOPBACK, "--scheduler-file", card)
            return stack.enter_context(running("dask", *arguments, *flags, cwd=tmp_path))

        scheduler = start("scheduler", "--port", 0)
        eventually(lambda: text_of(card).endswith("}"))
        address = json.loads(card.read_text())["address"]
        flags = ("--nthreads", 1, "--no-nanny", "--local-directory", tmp_path)
        workers = [start("worker", *flags).pid for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield scheduler, address, workers


@pytest.mark.parametrize("address", ["bad://127.0.0.1:1", "127.0.0.1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused(cli, tmp_path, address):
    ran = cli("bench", collection(tmp_path / "set.jsonl", ONE), "--scheduler", address)
    assert (ran.exit_code, "cannot reach a Dask scheduler" in ran.stderr) == (2, True)


def verdicts(path):
    keys = ("id", "genre", "status", "solutions", "cause", "outcome", "bench")
    return sorted([json.dumps([line.get(key) for key in keys]) for line in results(path)])


def test_a_cluster_that_loses_a_worker_and_then_its_scheduler(cli, cluster, tmp_path):
    scheduler, address, workers = cluster
    note, remote, local = (tmp_path / name for name in ("note", "remote.jsonl", "local.jsonl"))
    puzzles = [ONE, TWO, unruly("hang once", note), unruly("die"), "nonsense", *[NONE, LOOP] * 10]
    command = ("bench", collection(tmp_path / "set.jsonl", *puzzles), *genre_file(tmp_path))

    with running("puzzlesat", *command, "--scheduler", address, "--out", remote) as child:
        process, dask_worker = map(int, eventually(lambda: text_of(note)).split())
        assert dask_worker in workers
        (tmp_path / "unruly.py").unlink()  # as on a machine that does not share the folder
        os.kill(dask_worker, signal.SIGKILL)
        status = child.wait(60)
    eventually(lambda: gone(process))
    genre_file(tmp_path)
    assert status == cli(*command, "--out", local).exit_code == 2
    assert verdicts(remote) == verdicts(local)
    assert len(results(remote)) == len(puzzles)

    note.unlink()
    with running("puzzlesat", *command, "--scheduler", address, stderr=subprocess.PIPE) as child:
        eventually(lambda: text_of(note))
        scheduler.kill()
        _, complaints = child.communicate(timeout=60)
    assert child.returncode == 2
    assert b"lost the Dask scheduler" in complaints
    assert b"Traceback" not in complaints
