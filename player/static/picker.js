// Choosing a genre, and asking for a new puzzle or a blank grid of it.

import { ask, send, toast, view } from "./connection.js";
import { $, element, fillSelect, onOpen, onSubmit, present } from "./dom.js";

const picker = $("#genre-dialog");
const search = picker.querySelector("input");
const list = $("#genres");
const fields = $("#new-dialog form").elements;
let known = [];

/** Fetched when first wanted, since the engine has to import them all. */
export async function genres() {
  try {
    if (!known.length) known = await (await fetch("genres.json")).json();
  } catch {
    toast("The list of genres could not be fetched.");
  }
  return known;
}

const plain = (text) => text.normalize("NFD").toLowerCase().replace(/[^a-z0-9 ]/g, "");
const isSetting = () => view.mode === "set";

function tile({ genre, name, rules }) {
  function onclick() {
    picker.close();
    if (isSetting()) presentNew(genre);
    else send("genre", { genre });
  }
  const image = element("img", { loading: "lazy", alt: "", src: `genre-${genre}.svg` });
  return element("button", { type: "button", value: genre, title: rules, ariaCurrent: genre === view.genre, onclick }, image, name);
}

/** Those with the words in a name come first, and then those with them in their rules. */
function filter() {
  const words = plain(search.value).split(" ");
  const has = (text) => words.every((word) => plain(text).includes(word));
  const offered = known.filter((it) => it.settable || !isSetting());
  const found = new Set([
    ...offered.filter((it) => plain(it.name).startsWith(words.join(" "))),
    ...offered.filter((it) => has(`${it.name} ${it.genre} ${it.words}`)),
    ...offered.filter((it) => has(`${it.name} ${it.rules}`)),
  ]);
  list.replaceChildren(...[...found].map(tile));
  $("#no-genre").hidden = found.size > 0;
}

onOpen("genres", async () => {
  search.value = "";
  present(picker);
  if (matchMedia("(hover: none)").matches) search.blur(); // a phone's keyboard would hide the list
  await genres();
  filter();
});
search.oninput = filter;
picker.querySelector("form").onsubmit = (event) => {
  event.preventDefault();
  list.firstChild?.click();
};

function offerUsualSize() {
  const { usual, least, most, mostMade, square } = known.find(({ genre }) => genre === fields.genre.value).sizes;
  [fields.rows, fields.columns].forEach((input, axis) =>
    Object.assign(input, { min: least, max: isSetting() ? most : mostMade, value: usual[axis] }),
  );
  fields.columns.disabled = square;
}

async function presentNew(wanted = view.genre) {
  const offered = (await genres()).filter((it) => (isSetting() ? it.settable : it.sizes));
  if (!offered.length) return;
  const { genre } = offered.find((it) => it.genre === wanted) ?? offered[0];
  const isAsBefore = fields.genre.value === genre && fields.genre.form.dataset.mode === view.mode;
  fillSelect(fields.genre, offered.map((it) => [it.genre, it.name]), genre);
  fields.genre.form.dataset.mode = view.mode;
  if (!isAsBefore) offerUsualSize();
  $("#new-title").textContent = isSetting() ? "New grid" : "New puzzle";
  present($("#new-dialog"));
}

onOpen("new", presentNew);
fields.genre.onchange = offerUsualSize;
fields.rows.oninput = () => fields.columns.disabled && (fields.columns.value = fields.rows.value);
onSubmit($("#new-dialog"), () =>
  ask(isSetting() ? "blank" : "make", {
    genre: fields.genre.value,
    rows: fields.rows.valueAsNumber,
    columns: fields.columns.valueAsNumber,
    difficulty: fields.difficulty.value,
  }),
);
