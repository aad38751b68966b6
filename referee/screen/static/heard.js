// What was said, and what each line was taken for. In a round, a click corrects one.

import { present } from "./asking.js";
import { follow, openDialog } from "./dialogs.js";
import { $, button, classes, draw, el, named } from "./dom.js";
import { icon } from "./icons.js";
import { order, request } from "./link.js";
import { forPlayer, press } from "./offers.js";
import { state } from "./state.js";

const PURPOSES = {
  partial: "half a turn",
  reply: "reply to me",
  cue: "cue to echo",
  answered_question: "an answer",
};

/** `after`: what follows a correction that needed a dialog of its own. */
function row({ at, text, as, player, open, hidden }, players, after) {
  const isTurn = as === "turn";
  const side = (label, on, verb) =>
    button(label, () => on || order(verb, { at }), { "aria-pressed": `${on}`, title: !on && `That was ${isTurn ? "talk" : "a turn"}` });
  const question = player ? `What did ${player} say?` : "What was the answer?";
  const misheard = { command: { verb: "misheard", at }, blanks: [{ field: "text", question }], after };
  const speaker = { ...forPlayer("Who said it?", "spoke", players, { at }), after };
  const words = !open ? el("p", { class: "words", title: text }, text)
    : hidden ? button([icon("eye"), "Click to read"], () => openRound(state.view), { class: "words veiled", title: "Hidden, since remembering is the game" })
    : button(text, () => press(misheard), { class: "words", title: "Misheard? Type what was said" });
  return el("li", { class: classes(isTurn && "turn") }, words, el("p", { class: "taken" },
    open ? el("span", { class: "switch" }, side("Turn", isTurn, "was_a_turn"), side("Talk", !isTurn, "not_a_turn"))
      : el("span", { class: "as" }, PURPOSES[as] ?? as.replaceAll("_", " ")),
    open && isTurn ? button(player, () => press(speaker), { class: "who", title: "Somebody else said it" }) : player && named(player)));
}

/** The view holds no earlier answer, so they are asked for. */
export function openRound(view) {
  const list = el("ol", { id: "round", class: "lines" });
  openDialog("This round. Click whatever I got wrong", list);
  follow(async (view) => {
    const { reply, problem } = await request("round");
    if (view !== state.view) return;
    draw(list, [reply, present(view)], () => reply?.length
      ? reply.map((one) => row(one, present(view), () => openRound(state.view)))
      : el("li", {}, problem || "The round can no longer be corrected."));
  }, view);
}

export function drawHeard(view) {
  const { utterances } = view;
  $("whole-round").hidden = !view.correctable;
  draw($("utterances"), [utterances, present(view)], () =>
    utterances.length ? utterances.map((one) => row(one, present(view))) : el("li", { class: "none" }, "Nothing yet"));
}

$("whole-round").addEventListener("click", () => openRound(state.view));
