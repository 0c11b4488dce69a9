// The parts of the side column that both modes have.

import { send } from "./connection.js";
import { $, element, fill, suggest } from "./dom.js";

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

export function showCards({ message, busy, notes, rules, palette, inventor }) {
  $("#busy").hidden = !busy;
  $("#busy span").textContent = `${busy}…`;
  $("#message").hidden = !message;
  if (message) {
    headline($("#message"), message.tone, message.title);
    $("#message p").textContent = message.text;
    $("#link").hidden = !message.link;
    suggest($("#link"), message.link);
  }
  $("#notes").textContent = notes;
  fill($("#rules"), rules, (rule) => element("li", {}, rule));
  $("#guide").textContent = palette.guide;
  $("#inventor").textContent = inventor && `A genre by ${inventor}.`;
}

$("#link").onfocus = ({ target }) => target.select();
