"""What the fuzz tests share."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", "0"))
fuzzing = settings(
    max_examples=LONG_RUN or 60,
    derandomize=not LONG_RUN,
    deadline=5000 if LONG_RUN else None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

pieces = st.one_of(
    st.sampled_from([*"0129az.,;|/#?-+%=[]{}\"' \t\n²٣\ud800", "", "99", "true", "1.5", "[]"]),
    st.characters(),
)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3), pieces), max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | pieces,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(pieces, inner, max_size=2),
    max_leaves=6,
)


def edited(text, changes):
    for place, length, new in changes:
        at = int(place * len(text))
        text = text[:at] + new + text[at + length :]
    return text.encode(errors="replace").decode()
