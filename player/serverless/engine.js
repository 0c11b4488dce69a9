// The web worker that stands in for `puzzlesat play`, for one page.

import { startJob, warmUp } from "./pool.js";
import { queue } from "./queue.js";
import { loadPython } from "./runtime.js";
import { openStore } from "./store.js";

const FOLDER = "/saves";

const requests = queue();
onmessage = ({ data }) => requests.put(data);

async function run() {
  const python = await loadPython();
  const { attend } = python.pyimport("puzzlesat.player.web_engine");
  const store = await openStore(python.FS, FOLDER, (error) => postMessage({ unsaved: error.name }));
  let isFirst = true;

  /** A move is shown only once it is safe. */
  async function send(message) {
    await store.written();
    postMessage({ message });
    if (isFirst) warmUp();
    isFirst = false;
  }

  postMessage({ ready: true });
  await attend(FOLDER, { receive: requests.next, send, keep: store.keep, start: startJob });
}

run().catch((error) => {
  console.error(error);
  postMessage({ failure: String(error).trim().split("\n").at(-1) });
});
