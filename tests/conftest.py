import signal

import pytest
from click.testing import CliRunner

from puzzlesat.cli import main

# A background job ignores SIGINT, and would pass that on to the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def cli():
    """Runs the command in this process. A traceback fails the test."""

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run
