"""Progress on standard error, when that is a terminal."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1.0
TICK_SECONDS = 0.2


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the steps done and the steps in all."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def status_line(text: str) -> Iterator[Callable[[str], None]]:
    """Shows a text and the time so far, once that is long. Gives a way to change the text."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    texts, done, started = [text], threading.Event(), time.monotonic()

    def tick() -> None:
        width = 0
        while not done.wait(TICK_SECONDS if width else QUIET_SECONDS):
            line = f"{texts[-1]} ({time.monotonic() - started:.0f} s)"
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)
            width = max(width, len(line))
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield texts.append
    finally:
        done.set()
        ticker.join()
