// The way to the engine: here, a socket to `puzzlesat play`. A static site has another such file.

const RETRY_MS = 700;

let socket;

export const isLocal = true;

/** The first thing that the engine hears is the page's address. */
export function connect(receive, setOnline) {
  socket = new WebSocket(`ws://${location.host}/socket?changes`);
  socket.onopen = () => {
    socket.send(location.hash.slice(1));
    setOnline(true);
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    setOnline(false);
    setTimeout(connect, RETRY_MS, receive, setOnline);
  };
}

export const transmit = (text) => socket.send(text);
