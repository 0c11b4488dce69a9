// Opening puzzles, sharing one, and choosing how to save.

import { ask, send, view } from "./connection.js";
import { $, element, fill, fillSelect, onOpen, onSubmit, present } from "./dom.js";
import { genres } from "./picker.js";
import { isLocal } from "./transport.js";

const LARGEST_FILE = 1024 * 1024;

const opening = $("#open-dialog form").elements;
let fileName = "";

/** What was pasted stays, even through a reload, until it has been opened. */
function keepPasted(text) {
  opening.text.value = text;
  try {
    sessionStorage.pasted = text;
  } catch {
    // The browser keeps nothing for this page.
  }
}

async function presentOpening() {
  present($("#open-dialog"));
  const choices = (await genres()).map((it) => [it.genre, it.name]);
  fillSelect(opening.genre, [["", "as the text says"], ...choices], opening.genre.value);
}

/** A spreadsheet or Notepad may save UTF-16. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)];
  return new TextDecoder(encoding).decode(bytes);
}

async function readFile(file) {
  if (file.size > LARGEST_FILE) {
    $("#open-dialog .error").textContent = "That file is too large: the limit is 1 MB.";
    return;
  }
  opening.text.value = await textOf(file);
  fileName = file.name.replace(/\.\w+$/, "");
  $("#open-dialog form").requestSubmit();
}

try {
  opening.text.value = sessionStorage.pasted ?? "";
} catch {
  // As above.
}
onOpen("open", presentOpening);
opening.text.oninput = () => keepPasted(opening.text.value);
opening.file.onchange = () => opening.file.files.length && readFile(opening.file.files[0]);
onSubmit($("#open-dialog"), async () => {
  const { text, genre, stars } = opening;
  const answer = await ask("open", { text: text.value, genre: genre.value, stars: Number(stars.value), name: fileName });
  if (!answer.error) {
    $("#open-dialog form").reset();
    keepPasted((fileName = ""));
  }
  return answer;
});
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  presentOpening();
  readFile(file);
};

onOpen("share", async () => {
  const { reply } = await send("share");
  if (!reply) return;
  $("#shared").value = `${location.origin}${location.pathname}#${reply.address}`;
  $("#only-here").hidden = !isLocal;
  $("#copy").textContent = "Copy";
  present($("#share-dialog"));
  $("#shared").select();
});
$("#copy").onclick = async () => {
  $("#shared").select();
  // A page that is not served securely has no navigator.clipboard.
  const copied = await navigator.clipboard?.writeText($("#shared").value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) $("#copy").textContent = "Copied";
};

function exportButton([kind, label]) {
  function onclick() {
    $("#save-dialog").close();
    send("export", { kind });
  }
  return element("button", { onclick }, label);
}

onOpen("save", () => {
  fill($("#exports"), Object.entries(view.exports), ([heading, kinds]) =>
    element("div", {}, element("h3", {}, heading), element("div", { className: "actions" }, ...Object.entries(kinds).map(exportButton))),
  );
  present($("#save-dialog"));
});

onOpen("help", () => present($("#help-dialog")));
for (const button of document.querySelectorAll("[data-close]")) {
  button.onclick = () => button.closest("dialog").close();
}
