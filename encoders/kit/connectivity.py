"""One connected area, and areas with no 2x2 block."""

from collections.abc import Mapping

from ...model.constraints import FALSE, TRUE, Connected, Sides
from ...model.grid import Cell, Grid
from ...model.model import Model


def connected(
    model: Model,
    rule: str,
    grid: Grid,
    marked: Mapping[Cell, int],
    links: Mapping[tuple[Cell, Cell], int] | None = None,
) -> None:
    """The marked cells, if there are any, are all joined.

    Cells join across their sides, or if `links` is given, by those pairs whose literal holds.
    """
    use = model.rule(rule)
    if links is None:
        links = Sides(grid, marked, _is_dense(model, grid, marked))
        if links.dense:
            use.clauses += _none_alone(grid, marked)
    use.records.append(Connected(marked, links))


def _is_dense(model: Model, grid: Grid, marked: Mapping[Cell, int]) -> bool:
    """Whether `no_adjacent` has already kept the unmarked cells from sharing a side."""
    if not model.apart or len(marked) < len(grid.cells) or min(grid.height, grid.width) < 2:
        return False
    gaps = {cell: -literal for cell, literal in marked.items() if literal != TRUE}
    return any(gaps.items() <= apart.items() for apart in model.apart)


def _none_alone(grid: Grid, marked: Mapping[Cell, int]) -> list[tuple[int, ...]]:
    """In a dense area every cell has a marked neighbour. These would be its commonest cuts."""
    flat, stride = _framed(grid, marked), grid.width + 1
    shifted = (flat[shift:] for shift in (stride, 0, stride - 1, stride + 1, 2 * stride))
    return [cross[1:] for cross in zip(*shifted, strict=False) if cross[0] != FALSE]


def _framed(grid: Grid, marked: Mapping[Cell, int]) -> list[int]:
    """The literals in reading order, with FALSE after each row and for a row above and below."""
    beyond = [FALSE] * (grid.width + 1)
    flat = beyond.copy()
    for row in grid.rows:
        flat += [marked.get(cell, FALSE) for cell in row]
        flat.append(FALSE)
    return flat + beyond


def no_2x2(model: Model, rule: str, grid: Grid, marked: Mapping[Cell, int]) -> None:
    """No 2x2 block is wholly marked."""
    if model.plain:
        flat, stride = [-literal for literal in _framed(grid, marked)], grid.width + 1
        blocks = zip(flat, flat[1:], flat[stride:], flat[stride + 1 :], strict=False)
        model.rule(rule).clauses += [block for block in blocks if TRUE not in block]
        return
    for square in grid.squares:
        if all(cell in marked for cell in square):
            model.rule(rule, square).clause(*[-marked[cell] for cell in square])
