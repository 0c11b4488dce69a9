// Play mode: the clock, the helping buttons, the choice of puzzle and the finish.

import { showSwitches } from "./cards.js";
import { send, view } from "./connection.js";
import { $, duration, element, fill, fillSelect } from "./dom.js";

let shownAt;

function tick() {
  if (view.mode !== "play" || $("main").inert) return;
  const since = view.solved ? 0 : (performance.now() - shownAt) / 1000;
  $("#clock").textContent = duration(view.seconds + since);
}

function showSeries(changes) {
  for (const id of ["#series", "#next", "#random"]) $(id).hidden = !view.count;
  $("#onward").hidden = !view.count && !view.composable;
  $("#series-name").textContent = view.labels.length ? view.series : "Puzzle";
  if (changes.address) $("#number").value = view.number ?? "";
  $("#number").max = view.count;
  $("#count").textContent = `of ${view.count}`;
  $("#size").parentElement.hidden = !view.sizes.length;
  fillSelect($("#size"), [[0, "Any"], ...view.sizes.map((side) => [side, `${side} × ${side}`])], view.chosenSize);
  $("#entry").parentElement.hidden = !view.labels.length;
  fillSelect($("#entry"), view.labels.map((label, at) => [at + 1, `${at + 1}. ${label}`]), view.number);
}

export function showPlaying(changes) {
  shownAt = performance.now();
  tick();

  $("#hint").textContent = view.offered ? "Apply hint" : "Hint";
  $("#check").textContent = view.mistaken ? "Clear errors" : "Check";
  $("#solution").textContent = view.revealed ? "Hide solution" : "Solution";
  for (const id of ["#hint", "#check", "#solution"]) $(id).disabled = view.solved;
  $("#finish").hidden = !view.solved;
  $("#finish p").textContent = `In ${duration(view.seconds)}${view.help}.`;

  showSeries(changes);
  $("#edit").hidden = !view.editable;
  showSwitches($("#aids"), view.switches);

  $("#algorithms").hidden = !view.algorithms.length;
  const list = $("#algorithms ol");
  fill(list, view.algorithms, ({ algorithm, summary }) => element("li", { value: algorithm }, summary));
  for (const item of list.children) item.ariaCurrent = item.value === view.algorithm;
}

const next = () => send("pick", { which: "next" });

/** After a puzzle that is in no series comes a new one like it. */
function onward() {
  if (view.number && view.count || !view.composable) return next();
  const [rows, columns] = view.size;
  send("make", { genre: view.genre, rows, columns, difficulty: view.rating?.split(" ")[0] ?? "" });
}

setInterval(tick, 250);
$("#next").onclick = next;
$("#onward").onclick = onward;
$("#random").onclick = () => send("pick", { which: "random" });
$("#edit").onclick = () => send("mode", { mode: "set", carry: true });
$("#size").onchange = ({ target }) => send("size", { size: Number(target.value) });
$("#entry").onchange = ({ target }) => send("pick", { which: "number", number: Number(target.value) });
$("#numbered").onsubmit = (event) => {
  event.preventDefault();
  const typed = $("#number").valueAsNumber;
  send("pick", { which: "number", number: Number.isSafeInteger(typed) ? typed : 0 });
  $("#board").focus();
};
