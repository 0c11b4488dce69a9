// The way to the engine on a static site: it runs in a web worker. This replaces the socket's file.

import { $ } from "./dom.js";
import { keepPreview, showPreview } from "./preview.js";

let engine;

export const isLocal = false;

function complain(text) {
  Object.assign($("#offline"), { textContent: text, hidden: false });
}

/** The first thing that the engine hears is the page's address. */
export function connect(receive, setOnline) {
  const fail = (reason) => {
    setOnline(false);
    complain(`The player could not run (${reason}). Reload the page to try again.`);
  };
  $("main").inert = true;
  showPreview();
  engine = new Worker("engine.js", { type: "module" });
  engine.onerror = ({ message }) => fail(message ?? "its files were not found");
  engine.onmessage = ({ data: { ready, message, failure, unsaved } }) => {
    if (ready) {
      engine.postMessage(location.hash.slice(1));
      setOnline(true);
    }
    if (message) {
      receive(JSON.parse(message));
      keepPreview();
    }
    if (failure) fail(failure);
    if (unsaved) complain(`Progress is not being saved: this browser refuses (${unsaved}).`);
  };
}

export const transmit = (text) => engine.postMessage(text);
