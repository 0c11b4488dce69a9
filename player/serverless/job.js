// A web worker that does one job at a time. An empty message says that it is free.

import { loadPython } from "./runtime.js";

function fail(error) {
  console.error(error);
  postMessage({ failure: String(error) });
}

loadPython()
  .then((python) => {
    const { work } = python.pyimport("puzzlesat.player.web_job");
    onmessage = ({ data }) => {
      try {
        work(data, (finding) => postMessage({ finding }));
        postMessage({});
      } catch (error) {
        fail(error);
      }
    };
    postMessage({});
  })
  .catch(fail);
