"""play: the browser player and workbench."""

import threading
from pathlib import Path

import click

from ..formats.draft import Reading
from . import options
from .output import INTERRUPTED, complain, leave, say

USUAL_PORT = 8642
USUAL_SECONDS = 60


@click.command()
@click.argument("source", metavar="[PUZZLE]", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    metavar="N",
    help=f"The port on this machine: {USUAL_PORT} unless given, any free one for 0.",
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option(
    "--saves",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="PUZZLESAT_SAVES",
    metavar="DIR",
    help="Keep progress and settings here, not in your configuration folder.",
)
@options.timeout_option
@options.reading_options
def play(
    source: str | None,
    port: int,
    no_browser: bool,
    saves: Path | None,
    timeout: float | None,
    reading: Reading,
) -> None:
    """Play and set puzzles in the browser, until Ctrl-C.

    PUZZLE may be a collection or a folder. Without one, the page opens where you left it. A hint,
    a verdict or a repair may take 60 seconds, unless --timeout says otherwise.

    \b
    Examples:
      puzzlesat play
      puzzlesat play examples/light-maze/small.toml --port 9000
    """
    import webbrowser

    from ..formats.sources import entries
    from ..player.collection import gather
    from ..player.server import serve

    def ready(address: str) -> None:
        say(address)
        click.echo("The player is running. Press Ctrl-C to stop it.", err=True)
        if not no_browser:  # opening some browsers waits until they close
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    given = None
    if source is not None:
        given, refusals, warnings = gather(Path(source).stem[:60], entries([source]), reading)
        for fault in *refusals, *warnings:
            complain(fault, "warning")
    folder = saves or Path(click.get_app_dir("puzzlesat"), "player")
    genre_files = click.get_current_context().meta.get("genre_files", ())
    serve(given, port, folder, USUAL_SECONDS if timeout is None else timeout, ready, genre_files)
    leave(INTERRUPTED)
