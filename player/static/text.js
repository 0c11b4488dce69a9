// Editing a draft as text. What is typed is saved with the draft until it is applied or reverted.

import { ask, isWaiting, view } from "./connection.js";
import { $, onSubmit, present, setValue } from "./dom.js";

const dialog = $("#text-dialog");
const area = dialog.querySelector("textarea");
let jotting = null;
let isUnsent = false; // the engine was away, or refused it
let address;

export function showText(changes) {
  if (view.address !== address) {
    [address, isUnsent] = [view.address, false];
    dialog.close();
  }
  if (view.mode !== "set") return;
  const isUnapplied = typeof view.typed === "string";
  $("#as-text").textContent = isUnapplied ? "Resume text edit" : "Edit as text";
  $("#revert").disabled = !isUnapplied;
  if (isUnsent && changes.address) jotting ??= jot(); // it is back
  if (isUnsent || jotting || (dialog.open && isWaiting())) return; // the view is older than what is typed
  setValue(area, view.typed ?? view.text);
}

/** One text is on its way at a time. */
async function jot() {
  let sent;
  let error;
  while (sent !== area.value) ({ error } = await ask("jot", { text: (sent = area.value) }));
  dialog.querySelector(".error").textContent = error;
  [jotting, isUnsent] = [null, Boolean(error)];
}

area.oninput = () => (jotting ??= jot());
$("#as-text").onclick = async () => {
  await ask("drop"); // whatever was typed before this is in the text by then
  present(dialog);
};
$("#revert").onclick = async () => {
  await jotting;
  isUnsent = false;
  await ask("jot", { text: view.text });
  present(dialog);
};
onSubmit(dialog, async () => {
  await jotting;
  return ask("retype", { text: area.value });
});
