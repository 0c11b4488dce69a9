// Play mode: the clock, the helping buttons, the choice of puzzle and the finish.

import { showSwitches } from "./cards.js";
import { send } from "./connection.js";
import { $, element, fill, fillSelect } from "./dom.js";

let clock = { seconds: 0, since: 0, running: false };
let shownNumber;

function duration(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const twoDigits = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(rest)}`;
}

function tick() {
  const running = clock.running && !$("main").inert;
  if (running) $("#clock").textContent = duration(clock.seconds + (performance.now() - clock.since) / 1000);
}

export function showPlaying(view) {
  clock = { seconds: view.seconds, since: performance.now(), running: !view.solved };
  $("#clock").textContent = duration(view.seconds);

  $("#hint").textContent = view.offered ? "Apply hint" : "Hint";
  $("#check").textContent = view.mistaken ? "Clear errors" : "Check";
  $("#solution").textContent = view.revealed ? "Hide solution" : "Solution";
  for (const id of ["#hint", "#check", "#solution"]) $(id).disabled = view.solved;
  $("#finish").hidden = !view.solved;
  $("#finish p").textContent = `In ${duration(view.seconds)}, ${view.help}.`;

  for (const id of ["#picker", "#next", "#random", "#onward"]) $(id).hidden = !view.count;
  $("#edit").hidden = !view.editable;
  if (view.number !== shownNumber) $("#number").value = view.number ?? "";
  shownNumber = view.number;
  $("#number").max = view.count;
  $("#count").textContent = `of ${view.count}`;
  fillSelect($("#size"), [[0, "Any"], ...view.sizes.map((side) => [side, `${side} × ${side}`])], view.chosenSize);
  showSwitches($("#aids"), view.switches);

  $("#algorithms").hidden = !view.algorithms.length;
  const list = $("#algorithms ol");
  fill(list, view.algorithms, ({ algorithm, summary }) => element("li", { value: algorithm }, summary));
  for (const item of list.children) item.ariaCurrent = item.value === view.algorithm;
}

setInterval(tick, 250);
$("#next").onclick = $("#onward").onclick = () => send("pick", { which: "next" });
$("#random").onclick = () => send("pick", { which: "random" });
$("#edit").onclick = () => send("mode", { mode: "set", carry: true });
$("#size").onchange = ({ target }) => send("size", { size: Number(target.value) });
$("#numbered").onsubmit = (event) => {
  event.preventDefault();
  const typed = $("#number").valueAsNumber;
  send("pick", { which: "number", number: Number.isSafeInteger(typed) ? typed : 0 });
  $("#board").focus();
};
