"""The hardware and the versions behind a measurement."""

import platform
import re
from contextlib import suppress
from pathlib import Path

import psutil

from .. import __version__

Machine = dict[str, str]


def this_machine() -> Machine:
    return {
        "processor": _processor(),
        "cores": str(psutil.cpu_count()),
        "memory": f"{psutil.virtual_memory().total / (1 << 30):.0f} GB",
        "system": f"{platform.system()} {platform.machine()}",
        "Python": platform.python_version(),
        "puzzlesat": __version__,
        "python-sat": _version("python-sat"),
        "ortools": _version("ortools"),
    }


def _version(package: str) -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(package)
    except PackageNotFoundError:
        return "not installed"


def _processor() -> str:
    with suppress(OSError):
        if named := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return named[1]
    return platform.processor() or platform.machine()
