// The latest ruling, or the question that the table must settle.

import { accepting, takesTheStage } from "./asking.js";
import { commandButton } from "./commands.js";
import { $, draw, el } from "./dom.js";
import { passOn } from "./rulings.js";
import { reasonFor, stamp } from "./stamps.js";

function answers({ kind }) {
  const [yes, no] = kind === "confirm" ? ["No foul", "Penalty"] : ["Counts", "Doesn't"];
  return [commandButton("counts", yes, "go"), commandButton("reject", no, "stop")];
}

export function drawVerdict(view) {
  const { ruled, ask, reveal } = view;
  const verdict = ask ? "doubt" : ruled?.verdict;
  $("verdict").dataset.verdict = verdict ?? "";
  draw($("verdict"), [ruled, ask, reveal?.replay, accepting(view, "give")], () => {
    if (!verdict) return null;
    // A question can be opened with no ruling, and then the latest one is about something else.
    const shown = ask && ruled?.verdict !== "doubt" ? { player: ask.player } : ruled;
    const reason = reasonFor(shown);
    const said = shown.text && (shown.quoted ? `“${shown.text}”` : shown.text);
    const about = ask && (ask.kind === "antlers" ? "broke a Moose Rule" : `${reasonFor(ask)}?`);
    const main = [shown.player, said || about].filter(Boolean).join(": ");
    const passedOn = shown.holder && shown.holder !== shown.player && `(passed to ${shown.holder})`;
    const aside = [reason, passedOn].filter(Boolean).join(" ");
    return [
      stamp(verdict),
      el("p", { id: "heard", class: "fit" }, el("span", {}, main), aside && el("small", {}, aside)),
      ask ? !takesTheStage(view) && answers(ask) : [reveal?.replay && commandButton("replay"), passOn(shown, view)],
    ];
  });
}
