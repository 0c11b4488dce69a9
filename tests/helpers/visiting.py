"""A page without a browser: it speaks to a player's server through its socket."""

import asyncio
import json
import time
from contextlib import contextmanager

import aiohttp

# A variant that also puts 20 pigeons in 19 holes, which no search refutes in a lifetime.
ENDLESS_GENRE = """
from itertools import combinations
from puzzlesat.encoders.rooked.genre import Akari

class Endless(Akari, shares_tools=True):
    display_name, aliases, link = "Endless", (), None

    def encode(self, model):
        super().encode(model)
        pigeons = [model.new_for(range(19)) for _ in range(20)]
        for holes in pigeons:
            model.definitions.clause(*holes.values())
        for one, other in combinations(pigeons, 2):
            for hole in one:
                model.definitions.clause(-one[hole], -other[hole])

class Bare(Akari):
    controls = None
"""
ENDLESS_DRAFT = 'genre = "endless"\ngrid = [". . . . . ."]'


def is_idle(view):
    return not (view["busy"] or view["making"] or view.get("verdict", {}).get("working"))


class Page:
    def __init__(self, runner, connection):
        self._run, self._connection = runner.run, connection
        self.view = self._receive()["view"]

    def _receive(self):
        reply = self._run(self._connection.receive_json(timeout=120))
        self.view = reply["view"]
        return reply

    def say(self, text):
        """The reason for a refusal, or nothing."""
        self._run(self._connection.send_str(text))
        while "error" not in (reply := self._receive()):
            pass
        self.reply = reply.get("reply")
        return reply["error"]

    def ask(self, action, **fields):
        return self.say(json.dumps({"do": action, **fields}))

    def finish(self, action, **fields):
        """The view once the work that a request started is done."""
        assert self.ask(action, **fields) == ""
        return self.until(is_idle)

    def until(self, condition):
        while not condition(self.view):
            self._receive()
        return self.view

    def click(self, tool, *cells):
        for row, col in cells:
            assert self.ask("gesture", tool=tool, path=[[row + 0.5, col + 0.5]]) == ""
        return self.view

    def recent(self, kind):
        assert self.ask("recent", kind=kind) == ""
        return self.reply["rows"]


@contextmanager
def visiting(server, origin=None):
    async def connect():
        sessions.append(aiohttp.ClientSession())
        own = server.address.rstrip("/")
        return await sessions[0].ws_connect(f"{own}/socket", origin=origin or own)

    sessions = []
    with asyncio.Runner() as runner:
        try:
            yield Page(runner, runner.run(connect()))
        finally:
            runner.run(sessions[0].close())


def eventually(condition):
    for _ in range(2400):
        if condition():
            return True
        time.sleep(0.05)
    return False
