"""`make bench`: the project's speed and memory, beside a peer's. Not part of the wheel."""

import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
WORKSPACE = CHECKOUT / ".bench"
PLAN = tomllib.loads(Path(__file__).with_name("plan.toml").read_text(encoding="utf-8"))
