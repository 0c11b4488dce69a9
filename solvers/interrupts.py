"""Ctrl-C inside PySAT's own C code."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ordinary_interrupts() -> Iterator[None]:
    """PySAT takes over SIGINT and jumps out of its handler with an error of its own, leaving that
    handler in place and the signal blocked. This makes it a KeyboardInterrupt like any other."""
    try:
        yield
    except Exception as error:
        if str(error) != "Caught keyboard interrupt":
            raise
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        raise KeyboardInterrupt from None
