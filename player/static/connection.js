// Talking to the engine, which answers each request in turn and also sends news unasked.

import { connect, transmit } from "./transport.js";

const LARGEST_REQUEST = 1024 * 1024;
const STOPPED = "The player has stopped.";

/** All that the page shows. The engine sends only the parts that change. */
export let view = {};
let online = false;
const waiting = [];

export const isWaiting = () => waiting.length > 0;

/** `show` is given the changes, and the action that they answer. */
export function begin(show, setOnline) {
  let isFirst;
  connect(
    ({ changes, error, reply }) => {
      view = isFirst ? changes : { ...view, ...changes };
      const answered = error === undefined ? null : waiting.shift();
      show(changes, isFirst ? "go" : answered?.action);
      isFirst = false;
      answered?.resolve({ error, reply });
      document.body.ariaBusy = isWaiting();
    },
    (state) => {
      online = isFirst = state;
      while (isWaiting()) waiting.shift().resolve({ error: STOPPED });
      setOnline(state);
    },
  );
}

/** Resolves to a `reply`, or to the `error` for which the request was refused. */
export async function ask(action, fields = {}) {
  const text = JSON.stringify({ do: action, ...fields });
  if (new Blob([text]).size >= LARGEST_REQUEST) return { error: "That is too large: the limit is 1 MB." };
  if (!online) return { error: STOPPED };
  transmit(text);
  document.body.ariaBusy = true;
  return new Promise((resolve) => waiting.push({ action, resolve }));
}

let toastTimer;

export function toast(text) {
  const note = document.querySelector("#toast");
  Object.assign(note, { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (note.hidden = true), 5000);
}

/** Ask, and tell the user of a refusal. */
export async function send(action, fields) {
  const answer = await ask(action, fields);
  if (answer.error) toast(answer.error);
  return answer;
}
