// The rulings of a game. Any card that is still held can be passed on.

import { accepting } from "./asking.js";
import { button, el } from "./dom.js";
import { forPlayer, press } from "./offers.js";
import { reasonFor, stamp } from "./stamps.js";

export function passOn({ holder, start }, view) {
  const others = accepting(view, "give").filter((name) => name !== holder);
  const give = forPlayer(`Who gets ${holder}'s card?`, "give", others, { other: holder, at: start });
  const held = view.seats.some(({ name }) => name === holder);
  return held && others.length > 0 && button("Pass on", () => press(give), { class: "pass" });
}

export function rulingsList(view) {
  const row = (ruling) => {
    const { player, holder, text, verdict } = ruling;
    const why = ruling.why || reasonFor(ruling);
    const who = holder && holder !== player ? `${holder}, passed on by ${player}` : player ?? "Somebody";
    return el("li", {}, passOn(ruling, view), stamp(verdict), el("p", {}, who, text && `: “${text}”`, why && el("small", {}, why)));
  };
  return el("ol", { class: "rulings", tabindex: "0", "aria-label": "Rulings, newest first" },
    view.rulings.length ? view.rulings.map(row) : el("li", {}, "None so far."));
}
