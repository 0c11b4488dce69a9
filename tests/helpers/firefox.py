"""An ordinary Firefox, driven by WebDriver BiDi. Playwright needs a build of its own."""

import asyncio
import json
import shutil
import subprocess
from contextlib import contextmanager

import aiohttp
from playing import PATIENCE_MS, give_up
from visiting import eventually

# It is not to look for updates, studies or a way out of the network.
QUIET = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    # Nor to spend on processes, animations or compiling what a short test hardly runs.
    "fission.autostart": False,
    "javascript.options.wasm_optimizingjit": False,
    "ui.prefersReducedMotion": 1,
    "dom.ipc.processPrelaunch.enabled": False,
}
UNTIL = """new Promise((resolve) => {{
    const look = () => ({condition}) ? resolve(true) : setTimeout(look, 100);
    look();
}})"""


class Firefox:
    def __init__(self, run, connection):
        self._run, self._connection = run, connection
        self._command("session.new", capabilities={})
        self._tab = self._command("browsingContext.getTree")["contexts"][0]["context"]

    def _command(self, method, **params):
        self._run(self._connection.send_json({"id": 1, "method": method, "params": params}))
        reply = self._run(self._connection.receive_json(timeout=PATIENCE_MS / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, url):
        self._command("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        wrapped = f"Promise.resolve({expression}).then(JSON.stringify)"
        target = {"context": self._tab}
        done = self._command(
            "script.evaluate", expression=wrapped, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def until(self, selector, text=""):
        found = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(UNTIL.format(condition=f"{found}?.textContent.includes({json.dumps(text)})"))

    def click(self, selector, across=0.5):
        box = self.evaluate(
            f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()"
        )
        x, y = int(box["x"] + across * box["width"]), int(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._command("input.performActions", context=self._tab, actions=[mouse])


@contextmanager
def firefox(profile):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        give_up("this test needs Firefox on PATH")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(it)});\n" for name, it in QUIET.items())
    (profile / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    announced = profile / "WebDriverBiDiServer.json"

    async def connect():
        sessions.append(aiohttp.ClientSession())
        port = json.loads(announced.read_text())["ws_port"]
        return await sessions[0].ws_connect(f"ws://127.0.0.1:{port}/session")

    sessions, silent = [], {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        subprocess.Popen([*command, "about:blank"], **silent) as process,
        asyncio.Runner() as runner,
    ):
        try:
            assert eventually(lambda: announced.exists() and announced.stat().st_size)
            yield Firefox(runner.run, runner.run(connect()))
        finally:
            process.terminate()
            for session in sessions:
                runner.run(session.close())
