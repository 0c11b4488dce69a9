// The page shows whatever view the engine has sent. All rules and drawing are in the engine.

import { showBoard } from "./board.js";
import { showCards } from "./cards.js";
import { ask, begin, send, view } from "./connection.js";
import "./dialogs.js";
import { $ } from "./dom.js";
import { watchKeyboard } from "./keyboard.js";
import { showPalette } from "./palette.js";
import "./picker.js";
import { showPlaying } from "./playing.js";
import { watchPointer } from "./pointer.js";
import "./recent.js";
import { showSetting } from "./setting.js";
import { showText } from "./text.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (prefersDark.matches ? "dark" : "light");
let theme = root.dataset.theme;

function showTheme() {
  root.dataset.theme = theme === "auto" ? systemTheme() : theme;
}

/** Choosing what the system has anyway goes back to following the system. */
function switchTheme() {
  const other = root.dataset.theme === "dark" ? "light" : "dark";
  send("theme", { theme: other === systemTheme() ? "auto" : other });
}

function showHeading() {
  const title = view.title || view.labels?.[view.number - 1] || view.genreName;
  const parts = [
    !title.includes(view.genreName) && view.genreName,
    view.author && `by ${view.author}`,
    view.size.join(" × "),
    view.rating,
  ];
  document.title = `${title} · puzzlesat`;
  $("#title").textContent = title;
  $("#byline").textContent = parts.filter(Boolean).join(" · ");
  $("#remark").textContent = view.remark || view.facts.join(" · ");
  $("#undo").disabled = !view.canUndo;
  $("#redo").disabled = !view.canRedo;
}

/** Another puzzle is another place in the history, unless the address itself led to it. */
function showAddress(changes, action) {
  const address = `#${view.address}`;
  if (address === location.hash) return;
  if (action === "go") history.replaceState(null, "", address);
  else if (changes.address) history.pushState(null, "", address);
}

function show(changes, action) {
  showAddress(changes, action);
  theme = view.theme;
  showTheme();
  document.body.dataset.mode = view.mode;
  for (const mode of ["play", "set"]) $(`#mode-${mode}`).ariaPressed = mode === view.mode;
  $("#genre span").textContent = view.genreName;
  $("#trouble").hidden = !view.trouble;
  $("#trouble span").textContent = view.trouble;
  const showMode = view.mode === "play" ? showPlaying : showSetting;
  for (const part of [showHeading, showBoard, showPalette, showMode, showText, showCards]) part(changes);
}

const reportVisibility = () => ask("visible", { visible: !document.hidden });

function setOnline(online) {
  $("#offline").hidden = online;
  $("main").inert = $("header").inert = !online;
  if (online && document.hidden) reportVisibility();
}

for (const button of document.querySelectorAll("[data-do]")) button.onclick = () => send(button.dataset.do);
for (const button of document.querySelectorAll(".theme")) button.onclick = switchTheme;
for (const mode of ["play", "set"]) $(`#mode-${mode}`).onclick = () => send("mode", { mode });
prefersDark.onchange = showTheme;
document.onvisibilitychange = reportVisibility;
addEventListener("hashchange", () => view.mode && send("go", { address: location.hash.slice(1) }));

showTheme();
watchPointer();
watchKeyboard();
begin(show, setOnline);
