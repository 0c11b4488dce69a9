// Set mode: the verdict, the draft's settings, and saving.

import { headline, showSwitches } from "./cards.js";
import { send } from "./connection.js";
import { $, element, fill, fillSelect, picture, suggest } from "./dom.js";

const VERDICTS = {
  checking: ["waiting", "Checking…"],
  unique: ["good", "Unique"],
  multiple: ["several", "Multiple solutions"],
  none: ["bad", "No solution"],
  unknown: ["plain", "Undecided"],
};
const WIDEST_SIDE_BY_SIDE = 8; // columns
const CREDITS = ["title", "author"];

function showVerdict({ status, lines, pictures, working }) {
  const card = $("#verdict");
  // While it checks, the card keeps its height, so that what is below it holds still.
  card.style.minHeight = working ? `${card.offsetHeight}px` : "";
  card.dataset.status = status;
  headline(card, ...VERDICTS[status]);
  $("#status").dataset.tone = VERDICTS[status][0];
  $("#status").textContent = status;
  card.querySelector(".spinner").hidden = !working;
  fill(card.querySelector(".lines"), lines, (line) =>
    element("p", { className: line.startsWith(" ") ? "detail" : "" }, line),
  );
  fill(card.querySelector(".pair"), pictures, picture);
}

function settingRow({ name, label, value, choices }) {
  const select = element("select", { onchange: () => send("configure", { name, value: select.value }) });
  fillSelect(select, choices, value);
  return element("label", { className: "row" }, label, select);
}

function download({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function showSetting(view) {
  showVerdict(view.verdict);
  $(".pair").classList.toggle("large", view.size[1] > WIDEST_SIDE_BY_SIDE);
  for (const name of CREDITS) suggest($(`#credit-${name}`), view[name]);
  fill($("#settings"), view.settings, settingRow);
  showSwitches($("#options"), view.switches);
  if (view.download) download(view.download);
}

for (const name of CREDITS) {
  $(`#credit-${name}`).onchange = ({ target }) => send("credit", { name, value: target.value });
}
$("#try").onclick = () => send("mode", { mode: "play", carry: true });
