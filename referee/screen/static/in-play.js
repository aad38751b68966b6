// The cards that stay on the table: the two Moose Rules and the Masters.

import { $, draw, el } from "./dom.js";
import { icon } from "./icons.js";

function rule({ text, heard }) {
  if (!heard) return el("p", {}, text, el("small", {}, "You call this one"));
  return el("p", {}, text.toLowerCase() === "first names" ? "No first names" : `No saying “${text}”`);
}

function master({ key, title, player, partner, word, does, icon: drawing }) {
  const duty = partner && el("small", {}, `${partner} ${does}`, word && ` “${word}”`);
  const lines = [el("small", {}, title), el("b", { class: "clip" }, player), duty];
  return el("p", { class: "master" }, icon(key, drawing), el("span", {}, lines));
}

export function drawInPlay({ rules, masters }) {
  const none = () => el("p", { class: "none" }, "None yet");
  draw($("in-play"), [rules, masters], () => [
    el("h2", {}, "Moose Rules"),
    rules.length ? rules.map(rule) : none(),
    el("h2", {}, "Masters"),
    masters.length ? masters.map(master) : none(),
  ]);
}
