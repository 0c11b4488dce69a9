"""Genres whose answer is a loop."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "slitherlink": "slitherlink:Slitherlink slither fences looptheloop",
    "masyu": "masyu:Masyu mashu pearl",
}
