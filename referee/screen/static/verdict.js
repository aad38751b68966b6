// What was just heard and how it was ruled, or the question that the table must settle.

import { button } from "./controls.js";
import { $, draw, el } from "./dom.js";
import { reasonFor, stamp } from "./stamps.js";

function choices({ kind }) {
  if (kind === "who") return [button("y", "Nobody", "go"), button("p", "Who?", "stop")];
  if (kind === "antlers") return button("A", "Who was first?", "go");
  if (kind === "confirm") return [button("y", "No foul", "go"), button("n", "Penalty", "stop")];
  return [button("y", "Counts", "go"), button("n", "Doesn't", "stop")];
}

export function drawVerdict({ ruled, talk, ask, reveal }) {
  const verdict = ask ? "doubt" : ruled?.verdict;
  $("verdict").dataset.verdict = verdict ?? "";
  draw($("verdict"), [ruled, talk, ask, reveal?.replay], () => {
    const later = talk && `Heard “${talk}”`;
    const reason = ruled && reasonFor(ruled);
    const said = ruled?.text && (ruled.quoted ? `“${ruled.text}”` : ruled.text);
    const main = ruled && [ruled.player, said || reason || (ask && `${reasonFor(ask)}?`)].filter(Boolean).join(": ");
    const aside = ruled ? [said && reason, later].filter(Boolean).join(" · ") : later || "Nothing heard yet";
    return [
      verdict && stamp(verdict),
      el("p", { id: "heard", class: "fit" }, main && el("span", {}, main), aside && el("small", { class: "clip" }, aside)),
      ask ? choices(ask) : reveal?.replay && button("r", "Replay", "go"),
    ];
  });
}
