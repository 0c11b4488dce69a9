"""Building the player as plain files: `make site`, or `python -m puzzlesat.player.publishing`."""

import io
import json
import shutil
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from ..encoders.plugins import load_genre_file
from ..formats.draft import Reading
from ..formats.share import write_fragment
from ..formats.sources import entries
from ..model.errors import PuzzleError, printable
from ..model.puzzle import name_of
from . import catalogue, web_runtime, web_site
from .assets import assets, genre_pictures, page_files
from .collection import Collection, gather
from .desk import board_svg

PACKAGE = Path(__file__).parents[1]
ENGINE_PARTS = "companions drawing encoders formats hints model player setting solvers"
MOST_PREVIEWS = 200
LARGEST_PREVIEW = 20_000  # characters; a larger puzzle is sketched from its address

CREDITS = f"""Built with puzzlesat, under the MIT licence.

python/ holds Pyodide {web_runtime.PYODIDE}, under the Mozilla Public License 2.0,
whose source is at https://github.com/pyodide/pyodide,
with CPython, under the Python Software Foundation License.
python/packages.zip holds PySAT {web_runtime.PYSAT} and its licence.
The font is Roboto, under the SIL Open Font License 1.1.
"""
POLICY = (
    '<meta http-equiv="Content-Security-Policy" '
    """content="default-src 'self'; img-src 'self' blob:; base-uri 'none'">"""
)

Files = Mapping[str, bytes]


def _engine() -> Iterator[tuple[str, bytes]]:
    inner = [path for part in ENGINE_PARTS.split() for path in (PACKAGE / part).rglob("*")]
    for path in sorted([*PACKAGE.glob("*.py"), *inner]):
        name = path.relative_to(PACKAGE)
        if path.is_file() and {"__pycache__", "static", "serverless"}.isdisjoint(name.parts):
            yield f"puzzlesat/{name.as_posix()}", path.read_bytes()


def _zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _previews(collection: Collection | None) -> Iterator[tuple[str, bytes]]:
    """Each under the hash of its address, as `serverless/preview.js` works it out."""
    shown = collection.entries[:MOST_PREVIEWS] if collection else ()
    puzzles = [entry.puzzle() for entry in shown] or [catalogue.first_puzzle()]
    for address, puzzle in [("", puzzles[0]), *((write_fragment(it), it) for it in puzzles)]:
        if len(svg := board_svg(puzzle.picture())) <= LARGEST_PREVIEW or not address:
            name = reduce(lambda total, byte: (total * 31 + byte) % 2**32, address.encode(), 0)
            preview = {"title": puzzle.title or name_of(type(puzzle)), "svg": svg}
            yield f"previews/{name}.json", json.dumps(preview).encode()


def site_files(collection: Collection | None, genre_files: Sequence[Path], cache: Path) -> Files:
    page = assets() | genre_pictures() | page_files("serverless")
    files = {name: read() for name, read in page.items()} | dict(_previews(collection))
    files["index.html"] = files["index.html"].replace(b"<title>", f"{POLICY}\n  <title>".encode())
    own = {f"{number:03}.py": path.read_bytes() for number, path in enumerate(genre_files)}
    if collection:
        own[web_site.COLLECTION] = json.dumps(collection.to_json()).encode()
    packages = web_runtime.pysat(cache) | dict(_engine())
    packages |= {f"{web_site.FOLDER}/{name}": content for name, content in own.items()}
    python = web_runtime.runtime(cache) | {"packages.zip": _zipped(packages)}
    files["NOTICE.txt"] = CREDITS.encode()
    return files | {f"python/{name}": content for name, content in python.items()}


def write_site(folder: Path, files: Files) -> None:
    """Replace an earlier site in one step. Hidden files, such as .git, and CNAME are kept."""
    folder = folder.resolve()
    old = list(folder.iterdir()) if folder.exists() else []
    kept = [path for path in old if path.name.startswith(".") or path.name == "CNAME"]
    if len(kept) < len(old) and not (folder / "python" / "packages.zip").exists():
        raise PuzzleError(f"{folder} holds files that are no site: choose another folder")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        new = Path(scratch, "new")
        for name, content in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        for path in kept:
            shutil.move(path, new)
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        new.rename(folder)


@click.command()
@click.argument("sources", metavar="[PUZZLES]...", nargs=-1)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="site")
@click.option("--name", help="What the page calls the collection.")
@click.option("--genre-file", "genre_files", multiple=True, type=click.Path(path_type=Path))
@click.option("--cache", type=click.Path(path_type=Path), help="Where downloads are kept.")
def main(
    sources: Sequence[str], out: Path, name: str, genre_files: Sequence[Path], cache: Path | None
) -> None:
    """Build the player as a static site, with PUZZLES on its shelf."""
    try:
        for path in genre_files:
            load_genre_file(path)
        collection = None
        if sources:
            name = name or Path(sources[0]).stem[:60]
            collection, refusals, warnings = gather(name, entries(sources), Reading())
            for fault in *refusals, *warnings:
                click.echo(f"warning: {printable(fault)}", err=True)
        cache = cache or Path(click.get_app_dir("puzzlesat"), "downloads")
        files = site_files(collection, genre_files, cache.resolve())
        write_site(out, files)
    except (PuzzleError, OSError) as error:
        raise click.ClickException(printable(str(error))) from None
    megabytes = sum(map(len, files.values())) / 1e6
    click.echo(f"{out}: {megabytes:.1f} MB. To try it: python -m http.server -b 127.0.0.1 -d {out}")


if __name__ == "__main__":
    main()
