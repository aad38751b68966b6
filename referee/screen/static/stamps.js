// A verdict's stamp, and a reason in words.

import { el } from "./dom.js";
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
/** Of a card that the table called, only the referee's own words say what it was for. */
export const reasonFor = ({ reason, why }) => (reason === "called" && why) || (REASONS[reason] ?? reason?.replaceAll("_", " "));
