"""A job in a browser's web worker. Parcels cross to JavaScript as text."""

from base64 import b64decode, b64encode
from collections.abc import Callable

from . import preload  # noqa: F401
from .parcels import perform
from .web_site import load_own_genres

SECONDS = 180  # longer than a server's limit, since a browser is slower and has no option for it

load_own_genres()


def work(parcel: str, send: Callable[[str], object]) -> None:
    perform(b64decode(parcel), SECONDS, lambda finding: send(b64encode(finding).decode()))
