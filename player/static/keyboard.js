// Every gesture from the keyboard.

import { startAfresh, step, strike } from "./board.js";
import { send, view } from "./connection.js";
import { $ } from "./dom.js";
import { currentTool, type } from "./palette.js";

const STEPS = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };
const BUTTONS = { " ": "left", Enter: "right", Delete: "middle", Backspace: "middle" };
const SHORTCUTS = { "?": "#hint", "!": "#check" };

/** Whether the key was used. */
function handle({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
  if (target.closest("input:not([role]), select, textarea") || $("dialog[open], main[inert]")) return false;
  if ((ctrlKey || metaKey) && !altKey) {
    const action = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (action) startAfresh();
    if (action) send(action);
    return Boolean(action);
  }
  if (key in STEPS && !altKey) {
    $("#board").focus({ preventScroll: true });
    step(STEPS[key], shiftKey && currentTool());
    return true;
  }
  if (key in BUTTONS) {
    if (BUTTONS[key] !== "middle" && target.closest("a, button, summary, input")) return false;
    strike({ tool: currentTool(), button: BUTTONS[key] });
    return true;
  }
  if (key.length === 1 && type(key)) return true;
  const button = key in SHORTCUTS && $(`[data-mode="play"] ${SHORTCUTS[key]}`);
  if (button) button.click();
  return Boolean(button);
}

export function watchKeyboard() {
  document.addEventListener("keydown", (event) => {
    if (view.mode && handle(event)) event.preventDefault();
  });
  // After a button is clicked, Space belongs to the board again.
  $("main").addEventListener("click", ({ detail, target }) => {
    if (target.closest("#undo, #redo")) startAfresh();
    if (detail && target.closest("button") && !$("dialog[open]")) $("#board").focus({ preventScroll: true });
  });
}
