"""Sending a page only what differs from the view that it has."""

from .wording import View

Run = list[int]  # the start and the length of some elements of the last board


class Changes:
    def __init__(self) -> None:
        self._view: View = {}
        self._elements: list[str] = []

    def only(self, message: View) -> View:
        """The message with `changes` for its `view`. What has gone from the view becomes None."""
        view = message["view"]
        changes = {
            key: view.get(key)
            for key in view.keys() | self._view.keys()
            if view.get(key) != self._view.get(key)
        }
        self._view = view
        if "board" in changes:
            changes["board"] = self._patch(view["board"])
        return {key: it for key, it in message.items() if key != "view"} | {"changes": changes}

    def _patch(self, svg: str) -> View:
        """The opening tag, and the elements within: new ones as text, and the rest in runs."""
        tag, *elements, _ = svg.rstrip().split("\n")
        places = {element: place for place, element in enumerate(self._elements)}
        parts: list[str | Run] = []
        for element in elements:
            place = places.pop(element, None)
            if place is None:
                parts.append(element)
            elif parts and isinstance(run := parts[-1], list) and sum(run) == place:
                run[1] += 1
            else:
                parts.append([place, 1])
        self._elements = elements
        return {"tag": tag, "parts": parts}
