// The socket to the server, which answers each request in turn and also sends views unasked.

const RETRY_MS = 700;
const LARGEST_REQUEST = 1024 * 1024;

let socket;
const waiting = [];

export function connect(show, setOnline) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => setOnline(true);
  socket.onmessage = ({ data }) => {
    const { view, error } = JSON.parse(data);
    show(view);
    if (error !== undefined) settle(error);
  };
  socket.onclose = () => {
    setOnline(false);
    while (waiting.length) settle("The player has stopped.");
    setTimeout(connect, RETRY_MS, show, setOnline);
  };
}

function settle(error) {
  waiting.shift()(error);
  document.body.ariaBusy = waiting.length > 0;
}

/** Resolves to the reason why the request was refused, or to "". */
export async function ask(action, fields = {}) {
  const text = JSON.stringify({ do: action, ...fields });
  if (new Blob([text]).size >= LARGEST_REQUEST) return "That is too large: the limit is 1 MB.";
  if (socket.readyState !== WebSocket.OPEN) return "The player has stopped.";
  socket.send(text);
  document.body.ariaBusy = true;
  return new Promise((resolve) => waiting.push(resolve));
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
  const error = await ask(action, fields);
  if (error) toast(error);
}
