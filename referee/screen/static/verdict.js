// What was just heard and how it was ruled, or the question that the table must settle.

import { button } from "./controls.js";
import { $, draw, el } from "./dom.js";
import { icon } from "./icons.js";

const STAMPS = { ok: "Good", doubt: "Hmm", penalty: "Penalty", stands: "Stands", overruled: "Overruled" };
const REASONS = {
  repeat: "a repeat",
  not_in_category: "not in the category",
  no_rhyme: "no rhyme",
  wrong_letter: "the wrong letter",
  not_full_name: "not a full name",
  story_mismatch: "not the story",
  timeout: "out of time",
  gave_up: "gave up",
  answered_question: "answered the Question Master",
  banned_word: "a banned word",
  bomb: "drew the Bomb",
  called: "called by the table",
};

export const stamp = (verdict) => el("span", { class: `stamp ${verdict}` }, icon(verdict), STAMPS[verdict]);
export const reasonFor = ({ reason }) => REASONS[reason] ?? reason?.replaceAll("_", " ");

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
