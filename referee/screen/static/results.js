// After the game: the winners, the awards, and the night's rulings.

import { $, draw, el } from "./dom.js";
import { icon } from "./icons.js";
import { reasonFor, stamp } from "./stamps.js";

export function rulingsList({ rulings }) {
  const row = (ruling) => {
    const why = ruling.why || reasonFor(ruling);
    return el("li", {}, stamp(ruling.verdict),
      el("span", {}, ruling.player ?? "Somebody", ruling.text && `: “${ruling.text}”`, why && el("small", {}, why)));
  };
  return el("ol", { class: "rulings", tabindex: "0", "aria-label": "Rulings, newest first" },
    rulings.length ? rulings.map(row) : el("li", {}, "None so far."));
}

export function drawResults(view) {
  const { winners, awards, seats, rulings } = view;
  const award = ({ title, player }) =>
    el("li", {}, icon("medal"), el("span", {}, title), el("b", { class: "clip" }, player));
  const standing = ({ name, cards, out }) =>
    el("li", {}, el("span", { class: "clip" }, name), el("b", {}, cards, out && " out"));
  const names = new Intl.ListFormat("en-GB").format(winners);
  draw($("results"), [winners, awards, seats, rulings], () => [
    el("header", { id: "podium", class: "paper" }, icon("trophy"),
      el("h1", { id: "winners", class: "fit" }, `${names} ${winners.length > 1 ? "win" : "wins"}!`)),
    el("section", { class: "paper" },
      el("div", { id: "honours", class: "fit" },
        awards.length > 0 && [el("h2", {}, "Awards"), el("ul", { id: "awards" }, awards.map(award))],
        el("h2", {}, "Penalty cards"),
        el("ol", { id: "standings" }, [...seats].sort((a, b) => a.cards - b.cards).map(standing)))),
    el("section", { class: "paper" }, el("h2", {}, "The night's rulings"), rulingsList(view)),
  ]);
}
