// The parts beside the board that both modes have.

import { send, view } from "./connection.js";
import { $, element, fill, picture, setValue } from "./dom.js";

const news = $("#news");

export function headline(card, tone, title) {
  card.dataset.tone = tone;
  card.querySelector("h2 use").setAttribute("href", `icons.svg#${tone}`);
  card.querySelector("h2 span").textContent = title;
}

export function showSwitches(parent, switches) {
  fill(parent, switches, ({ name, label, on }) => {
    const input = element("input", { type: "checkbox", role: "switch", checked: on });
    input.onchange = () => send("switch", { name, on: input.checked });
    return element("label", { className: "row switch" }, label, input);
  });
}

/** News has a place of its own size, so that nothing moves. What does not fit is a press away. */
function offerMore() {
  const isOpen = $("#more").ariaExpanded === "true";
  $("#more").hidden = !isOpen && news.scrollHeight <= news.clientHeight + 1;
}

export function showCards(changes) {
  const { message, busy, making, notes, instructions, rules, diagrams, palette, inventor } = view;
  $("#busy").hidden = !(busy || making);
  $("#busy span").textContent = `${making || busy}…`;
  $("#message").hidden = !message;
  if (message) {
    headline($("#message"), message.tone, message.title);
    $("#message p").textContent = message.text;
    $("#link").hidden = !message.link;
    setValue($("#link"), message.link);
    fill($("#choices"), message.choices, (label, index) => element("button", { onclick: () => send("choose", { index }) }, label));
  }
  if (changes.message || changes.busy || changes.making) news.scrollTo(0, 0);
  $("#notes").textContent = notes;
  $("#instructions").textContent = instructions;
  fill($("#diagrams"), diagrams, ([caption, svg]) => element("figure", {}, picture(svg), element("figcaption", {}, caption)));
  fill($("#rules"), rules, (rule) => element("li", {}, rule));
  for (const guide of document.querySelectorAll(".guide")) guide.textContent = palette.guide;
  $("#inventor").textContent = inventor && `A genre by ${inventor}.`;
  if (["message", "busy", "making", "verdict", "palette", "mode"].some((part) => part in changes)) offerMore();
}

$("#link").onfocus = ({ target }) => target.select();
$("#busy button").onclick = () => send(view.making ? "abandon" : "stop");
$("#more").onclick = () => {
  $("#more").ariaExpanded = $("#more").ariaExpanded !== "true";
  offerMore();
};
new ResizeObserver(offerMore).observe(news);
