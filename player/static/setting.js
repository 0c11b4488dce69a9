// Set mode: the verdict, the draft's settings, and saving.

import { headline, showSwitches } from "./cards.js";
import { isWaiting, send, view } from "./connection.js";
import { $, duration, element, fill, fillSelect, picture, setValue } from "./dom.js";

const VERDICTS = {
  checking: ["waiting", "Checking…"],
  unique: ["good", "Unique"],
  multiple: ["several", "Several solutions"],
  none: ["bad", "No solution"],
  unknown: ["plain", "Undecided"],
};
const WIDEST_SIDE_BY_SIDE = 8; // columns
const CREDITS = ["title", "author"];

const LONG_CHECK = 1; // seconds, from which its time is shown

let began;

function tick() {
  const seconds = (performance.now() - began) / 1000;
  $("#elapsed").textContent = view.verdict?.working && seconds >= LONG_CHECK ? duration(seconds) : "";
}

function showVerdict({ status, lines, pictures, remedies, working, seconds, again }) {
  const card = $("#verdict");
  began = performance.now() - seconds * 1000;
  tick();
  card.dataset.status = status;
  headline(card, ...VERDICTS[status]);
  $("#status").dataset.tone = VERDICTS[status][0];
  $("#status").textContent = VERDICTS[status][1].replace(" solutions", "");
  card.querySelector(".spinner").hidden = $("#halt").hidden = !working;
  $("#recheck").hidden = !again;
  fill($("#remedies"), remedies, (label, index) => element("button", { onclick: () => send("remedy", { index }) }, label));
  fill(card.querySelector(".lines"), lines, (line) =>
    element("p", { className: line.startsWith(" ") ? "detail" : "" }, line),
  );
  fill(card.querySelector(".pair"), pictures, (svg, solution) =>
    element("button", { title: "List the clues that are true of this solution", onclick: () => send("clues", { solution }) }, picture(svg)),
  );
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

export function showSetting(changes) {
  if (changes.verdict) showVerdict(view.verdict);
  $(".pair").classList.toggle("large", view.size[1] > WIDEST_SIDE_BY_SIDE);
  // While a request is on its way, the view may be older than what has been typed.
  if (!isWaiting()) for (const name of CREDITS) setValue($(`#credit-${name}`), view[name]);
  for (const button of document.querySelectorAll(".search")) button.disabled = Boolean(view.busy);
  fill($("#settings"), view.settings, settingRow);
  showSwitches($("#options"), view.switches);
  if (changes.download) download(changes.download);
}

for (const name of CREDITS) {
  $(`#credit-${name}`).oninput = ({ target }) => send("credit", { name, value: target.value });
}
setInterval(tick, 250);
$("#try").onclick = () => send("mode", { mode: "play", carry: true });
