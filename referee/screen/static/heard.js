// The last few utterances and what each was taken for. In a round, a click corrects one.

import { present } from "./asking.js";
import { $, button, classes, clipped, draw, el } from "./dom.js";
import { order } from "./link.js";
import { forPlayer, press } from "./offers.js";

const PURPOSES = {
  partial: "half a turn",
  reply: "reply to me",
  cue: "cue to echo",
  answered_question: "an answer",
};

function correctable({ at, text, as, player }, players) {
  const isTurn = as === "turn";
  const side = (label, on, verb) =>
    button(label, () => on || order(verb, { at }), { "aria-pressed": `${on}`, title: !on && `That was ${isTurn ? "talk" : "a turn"}` });
  const misheard = { command: { verb: "misheard", at }, blanks: [{ field: "text", question: `What did ${player} say?` }] };
  const speaker = forPlayer("Who said it?", "spoke", players, { at });
  return [
    isTurn ? button(text, () => press(misheard), { class: "words clip", title: "Misheard? Type what was said" })
      : el("p", { class: "words clip", title: text }, text),
    el("p", { class: "taken" },
      el("span", { class: "switch" }, side("Turn", isTurn, "was_a_turn"), side("Talk", !isTurn, "not_a_turn")),
      isTurn ? button(player, () => press(speaker), { class: "who clip", title: "Somebody else said it" }) : player && clipped(player)),
  ];
}

const settled = ({ text, as, player }) => [
  el("p", { class: "words clip", title: text }, text),
  el("p", { class: "taken" }, el("span", { class: "as" }, PURPOSES[as] ?? as.replaceAll("_", " ")), player && clipped(player)),
];

export function drawHeard(view) {
  const { utterances } = view;
  draw($("utterances"), [utterances, present(view)], () => utterances.length
    ? utterances.map((one) => el("li", { class: classes(one.as === "turn" && "turn") }, one.open ? correctable(one, present(view)) : settled(one)))
    : el("li", { class: "none" }, "Nothing yet"));
}
