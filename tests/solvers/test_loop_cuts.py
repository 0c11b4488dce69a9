"""A cut that excluded a real loop or path would give a wrong `unique`."""

from random import Random

import pytest

from puzzlesat.encoders import kit
from puzzlesat.encoders.kit import TRUE, Grid, Model, areas
from puzzlesat.solvers.loop_cuts import LoopCutter
from puzzlesat.solvers.sat import SatSession
from puzzlesat.solvers.valuation import Flags, Valuation


@pytest.mark.parametrize("in_order", [False, True])
def test_flags_read_literals_of_either_sign(in_order):
    valuation = Valuation([1, -2, 3, *range(-4, -70_000, -1)], in_order)
    assert Flags([2, -2, 3, -1, 1, -69_999, 69_999]).holding(valuation) == 0b0110110


@pytest.mark.parametrize(
    ("size", "ends", "holes"),
    [
        ((2, 9), None, []),
        ((7, 6), None, []),
        ((7, 7), None, [(3, 3), (0, 6)]),
        ((6, 6), ((2, 2), (3, 3)), []),
        ((5, 8), ((0, 0), (4, 7)), [(2, 4)]),
    ],
)
def test_cuts_refuse_every_stray_loop_and_no_whole_line(size, ends, holes):
    rng, grid, model = Random(3), Grid(*size), Model(plain=True)
    visited = model.new_for(cell for cell in grid.cells if cell not in holes)
    links = kit.loop(model, grid, visited, ends)
    cutter = LoopCutter(model.rules[-1].records.pop(), grid)
    # Rings round the middle make loops lie within loops, and a path within a loop.
    depth = {(r, c): min(r, c, size[0] - 1 - r, size[1] - 1 - c) for r, c in visited}
    ringed = [it if depth[a] == depth[b] else -it for (a, b), it in links.items()]
    cuts, lines = [], []
    with SatSession(model) as session:
        for _ in range(150):
            session.prefer([rng.choice((it, -it)) for it in range(2, model.top + 1)])
            wishes = rng.sample(ringed, rng.choice((0, 5, len(ringed))))
            while (true := session.solve(wishes)) is None:
                wishes.remove(rng.choice(session.core()))
            drawn = {pair for pair, link in links.items() if link in true}
            pieces = areas([it for it in visited if visited[it] in true], drawn.__contains__)
            found = cutter.cuts(Valuation(sorted(true, key=abs), in_order=True))
            assert bool(found) == (len(pieces) > 1) and all(map(true.isdisjoint, found))
            cuts += found
            for piece in (set(piece) for piece in pieces if not ends or ends[0] in piece):
                held = {it if cell in piece else -it for cell, it in visited.items()}
                kept = {pair for pair in drawn if pair[0] in piece}
                lines.append(
                    {TRUE, *held, *(it if at in kept else -it for at, it in links.items())}
                )
    assert cuts
    assert not any(line.isdisjoint(cut) for line in lines for cut in cuts)
