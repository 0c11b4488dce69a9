"""`make bench`: the project's speed and memory, beside a peer's. Not part of the wheel."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
WORKSPACE = CHECKOUT / ".bench"
