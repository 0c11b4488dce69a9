"""Python for a browser: fetched with npm and pip when a site is built, and kept for the next."""

import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..model.errors import PuzzleError

# These go together: a wheel is built for one Python and one Emscripten.
PYODIDE = "314.0.8"
PYSAT = "1.9.dev27"
WHEEL_TAGS = "--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"

# Many hosts do not know that .mjs is JavaScript.
RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ("pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")},
}


def _fetched(cache: Path, pattern: str, command: Sequence[str]) -> Path:
    """The file that a command leaves in its working folder, unless the cache has it."""
    if not any(cache.glob(pattern)):
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as folder:
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if not (file := next(Path(folder).glob(pattern), None)) or done.returncode:
                raise PuzzleError(f"{pattern} could not be fetched: {done.stderr.strip()[-300:]}")
            file.replace(cache / file.name)
    return next(cache.glob(pattern))


def runtime(cache: Path) -> dict[str, bytes]:
    name, npm = f"pyodide-{PYODIDE}.tgz", shutil.which("npm")
    if not npm and not (cache / name).exists():
        raise PuzzleError("building a site needs npm, which comes with Node.js, to fetch Pyodide")
    with tarfile.open(_fetched(cache, name, [npm or "", "pack", f"pyodide@{PYODIDE}"])) as archive:
        return {
            RUNTIME[inner]: file.read()
            for member in archive
            if (inner := member.name.removeprefix("package/")) in RUNTIME
            if (file := archive.extractfile(member))
        }


def pysat(cache: Path) -> dict[str, bytes]:
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
    command += *WHEEL_TAGS, f"python-sat=={PYSAT}"
    with zipfile.ZipFile(_fetched(cache, f"python_sat-{PYSAT}-*wasm32.whl", command)) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist() if ".data/" not in name}
