// Opening a puzzle, starting a blank grid, and choosing how to save.

import { ask, send } from "./connection.js";
import { $, fillSelect } from "./dom.js";

const LARGEST_FILE = 1024 * 1024;

const opening = $("#open-dialog form").elements;
const blank = $("#new-dialog form").elements;
let view;

export function showDialogs(next) {
  view = next;
}

function present(dialog) {
  dialog.querySelector(".error")?.replaceChildren();
  if (!dialog.open) dialog.showModal();
}

/** A dialog stays open, with the reason, if the server refuses what it sends. */
function onSubmit(dialog, request) {
  dialog.querySelector("form").onsubmit = async (event) => {
    event.preventDefault();
    const error = await request();
    dialog.querySelector(".error").textContent = error;
    if (!error) dialog.close();
  };
}

function presentText(title, text) {
  $("#open-dialog form").reset();
  $("#open-title").textContent = title;
  opening.text.value = text;
  fillSelect(opening.genre, [["", "as the text says"], ...view.genres.map((it) => [it.genre, it.name])], "");
  present($("#open-dialog"));
}

async function readFile(file) {
  if (file.size > LARGEST_FILE) {
    $("#open-dialog .error").textContent = "That file is too large: the limit is 1 MB.";
    return;
  }
  opening.text.value = await file.text();
  $("#open-dialog form").requestSubmit();
}

function fitSides() {
  const [min, max, square] = view.genres.find(({ genre }) => genre === blank.genre.value).blank;
  for (const input of [blank.rows, blank.columns]) {
    Object.assign(input, { min, max, value: Math.min(Math.max(input.valueAsNumber, min), max) });
  }
  blank.columns.disabled = square;
  if (square) blank.columns.value = blank.rows.value;
}

$("#open").onclick = () => presentText("Open a puzzle", "");
$("#as-text").onclick = () => presentText("Edit as text", view.text);
opening.file.onchange = () => opening.file.files.length && readFile(opening.file.files[0]);
onSubmit($("#open-dialog"), () =>
  ask("open", { text: opening.text.value, genre: opening.genre.value, stars: Number(opening.stars.value) }),
);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  presentText("Open a puzzle", "");
  readFile(file);
};

$("#new").onclick = () => {
  const genres = view.genres.filter((it) => it.blank);
  const first = genres.find(({ genre }) => genre === view.genre) ?? genres[0];
  fillSelect(blank.genre, genres.map((it) => [it.genre, it.name]), first.genre);
  [blank.rows.value, blank.columns.value] = view.size;
  fitSides();
  present($("#new-dialog"));
};
blank.genre.onchange = fitSides;
blank.rows.oninput = () => blank.columns.disabled && (blank.columns.value = blank.rows.value);
onSubmit($("#new-dialog"), () =>
  ask("blank", { genre: blank.genre.value, rows: blank.rows.valueAsNumber, columns: blank.columns.valueAsNumber }),
);

$("#save").onclick = () => present($("#save-dialog"));
for (const button of document.querySelectorAll("#save-dialog [value]")) {
  button.onclick = () => {
    $("#save-dialog").close();
    send("export", { kind: button.value });
  };
}

$("#help").onclick = () => present($("#help-dialog"));
for (const button of document.querySelectorAll("[data-close]")) {
  button.onclick = () => button.closest("dialog").close();
}
