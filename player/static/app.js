// The page shows whatever view the server sent last. All rules and drawing are on the server.

import { showBoard } from "./board.js";
import { showCards } from "./cards.js";
import { ask, connect, send } from "./connection.js";
import { showDialogs } from "./dialogs.js";
import { $, fillSelect } from "./dom.js";
import { watchKeyboard } from "./keyboard.js";
import { showPalette } from "./palette.js";
import { showPlaying } from "./playing.js";
import { watchPointer } from "./pointer.js";
import { showSetting } from "./setting.js";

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

function showHeading(view) {
  const title = view.title || view.genreName;
  const parts = [
    !title.includes(view.genreName) && view.genreName,
    view.author && `by ${view.author}`,
    view.size.join(" × "),
    view.rating && `difficulty: ${view.rating}`,
    ...view.facts,
  ];
  document.title = `${title} · puzzlesat`;
  $("#title").textContent = title;
  $("#byline").textContent = parts.filter(Boolean).join(" · ");
  $("#remark").textContent = view.remark;
  $("#undo").disabled = !view.canUndo;
  $("#redo").disabled = !view.canRedo;
}

function show(view) {
  theme = view.theme;
  showTheme();
  document.body.dataset.mode = view.mode;
  for (const mode of ["play", "set"]) $(`#mode-${mode}`).ariaPressed = mode === view.mode;
  fillSelect($("#genre"), view.genres.map(({ genre, name }) => [genre, name]), view.genre);
  $("#trouble").hidden = !view.trouble;
  $("#trouble span").textContent = view.trouble;
  const showMode = view.mode === "play" ? showPlaying : showSetting;
  for (const part of [showHeading, showBoard, showPalette, showCards, showDialogs, showMode]) part(view);
}

const reportVisibility = () => ask("visible", { visible: !document.hidden });

function setOnline(online) {
  $("#offline").hidden = online;
  $("main").inert = !online;
  if (online && document.hidden) reportVisibility();
}

for (const button of document.querySelectorAll("[data-do]")) button.onclick = () => send(button.dataset.do);
for (const mode of ["play", "set"]) $(`#mode-${mode}`).onclick = () => send("mode", { mode });
$("#genre").onchange = ({ target }) => send("genre", { genre: target.value });
$("#theme").onclick = switchTheme;
prefersDark.onchange = showTheme;
document.onvisibilitychange = reportVisibility;

showTheme();
watchPointer();
watchKeyboard();
connect(show, setOnline);
