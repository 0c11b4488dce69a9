"""The `puzzlesat` command. Each subcommand's module is imported only when it runs."""

import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from . import __version__
from .commands.output import BAD_INPUT, INTERRUPTED, PIPE_CLOSED, complain
from .model.errors import PuzzleError, unknown
from .model.limits import YOUNG_OBJECTS
from .solvers.interrupts import ordinary_interrupts
from .solvers.search import EncodingError

# Each command's module in `commands`, in the order of the help text.
COMMANDS = {
    "solve": "solving",
    "check": "checking",
    "count": "solving",
    "verify": "solving",
    "forced": "setting",
    "clues": "clues",
    "repair": "repairing",
    "minimize": "setting",
    "generate": "generating",
    "hint": "hinting",
    "explain": "hinting",
    "rate": "hinting",
    "library": "library",
    "play": "playing",
    "render": "rendering",
    "convert": "converting",
    "export": "solving",
    "bench": "benching",
    "genres": "genres",
}


class Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a title may lie outside its encoding
            sys.stdout.reconfigure(errors="backslashreplace")
        gc.set_threshold(YOUNG_OBJECTS)
        atexit.register(gc.freeze)
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(str(unknown("command", cmd_name, COMMANDS)))
        module = import_module(f".commands.{COMMANDS[cmd_name]}", __package__)
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> None:
        """Turn the failures that users can cause into a message and an exit status."""
        if sys.stdout is None:
            complain("cannot write the output: standard output is closed")
            ctx.exit(BAD_INPUT)
        try:
            with ordinary_interrupts():
                super().invoke(ctx)
            sys.stdout.flush()
        except (PuzzleError, EncodingError) as error:
            complain(str(error))
            ctx.exit(BAD_INPUT)
        except MemoryError:
            complain("out of memory: the puzzle is too large for this machine")
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            complain("interrupted")
            ctx.exit(INTERRUPTED)
        except OSError as error:
            # Python flushes once more on its way out, which would fail the same way.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if _reader_left(error):
                ctx.exit(PIPE_CLOSED)
            complain(f"{error.filename or 'cannot write the output'}: {error.strerror}")
            ctx.exit(BAD_INPUT)
        except Exception as error:
            if not (paths := ctx.meta.get("genre_files")):
                raise
            from .encoders.plugins import blamed

            if not (message := blamed(error, paths)):
                raise
            complain(message)
            ctx.exit(BAD_INPUT)


def _reader_left(error: OSError) -> bool:
    """As `head` does. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="puzzlesat")
def main() -> None:
    """Solve pencil puzzles and prove their solutions unique.

    A PUZZLE is a file, a link, a game ID, or - for standard input.

    \b
    Example:
      puzzlesat solve examples/targets/small.toml
    """
