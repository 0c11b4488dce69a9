"""Giving cells different symbols. A cell's options are the bits of a small number."""

from functools import lru_cache

from ...companions.pencil import bits


@lru_cache(maxsize=1 << 16)
def seated(options: tuple[int, ...]) -> tuple[int, ...] | None:
    """The options that some way to use every symbol once has, or None if there is no way."""
    holder: dict[int, int] = {}  # the cell of each symbol
    taken = tried = 0

    def seat(cell: int) -> bool:
        nonlocal taken, tried
        if free := options[cell] & ~taken:
            holder[free & -free] = cell
            taken |= free & -free
            return True
        while left := options[cell] & ~tried:
            tried |= (symbol := left & -left)
            if seat(holder[symbol]):
                holder[symbol] = cell
                return True
        return False

    for cell in range(len(options)):
        tried = 0
        if not seat(cell):
            return None
    # A cell can take another's symbol if the swaps that this starts come back round to its own.
    reach = {symbol: options[cell] for symbol, cell in holder.items() if options[cell] != symbol}
    for middle, beyond in reach.items():
        for symbol, reached in reach.items():
            if reached & middle:
                reach[symbol] = reached | beyond
    kept = list(options)
    for symbol in reach:
        cell = holder[symbol]
        kept[cell] = sum(other for other in bits(options[cell]) if reach.get(other, 0) & symbol)
    return tuple(kept)
