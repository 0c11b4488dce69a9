from puzzlesat.encoders import kit


class Kurodoko(kit.ShadingPuzzle):
    genre = "kurodoko"
    rules = {
        "number": "A number is never shaded.",
        "sight": "A number counts the unshaded cells that it sees, itself included.",
        "apart": "No two shaded cells share a side.",
        "connected": "The unshaded cells are connected.",
    }

    def encode(self, model):
        grid = self.grid
        shaded = kit.shading(model, grid, grid.cells)
        white = {cell: -literal for cell, literal in shaded.items()}
        for cell, token in self.tokens.items():
            if token != ".":
                model.rule("number", [cell], clue=cell).clause(white[cell])
        for cell, number in kit.numbers(self.tokens).items():
            seen, cross = [], [cell]
            for step in kit.ORTHOGONAL:
                ray = grid.ray(cell, step)
                seen += kit.sight_line(model, [white[other] for other in ray])
                cross += ray
            model.rule("sight", cross, clue=cell).exactly(number - 1, seen)
        kit.no_adjacent(model, "apart", grid, shaded)
        kit.connected(model, "connected", grid, white)

    def check(self, marks):
        shaded = marks.holding("#")
        for cell in sorted(shaded):
            if self.tokens[cell] != ".":
                yield kit.Violation("number", [cell], f"{kit.cell_name(cell)} is shaded")
        for cell, number in kit.numbers(self.tokens).items():
            seen = 1
            for step in kit.ORTHOGONAL:
                for other in self.grid.ray(cell, step):
                    if other in shaded:
                        break
                    seen += 1
            if seen != number:
                text = f"the {number} at {kit.cell_name(cell)} sees {seen}"
                yield kit.Violation("sight", [cell], text)
        yield from kit.adjacent_faults("apart", self.grid, shaded, "shaded cells")
        yield from kit.connected_faults("connected", marks.holding("."), "unshaded cells")
