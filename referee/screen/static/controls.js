// Every command's key and button. The keys are those of the terminal.

import { askCard, askPlayer, askToClose, askToEnd, askWords, choices, closeDialog, openDialog } from "./dialogs.js";
import { $, draw, el } from "./dom.js";
import { order } from "./link.js";
import { rulingsList } from "./results.js";

const plain = (verb) => () => order(verb);
const KEYS = {
  " ": ["Pause", (view) => order(view.paused ? "resume" : "pause")],
  o: ["Overrule", plain("overrule")],
  c: ["Challenge", plain("challenge")],
  y: ["It counts", plain("counts")],
  n: ["It doesn't count", plain("reject")],
  u: ["Undo", plain("undo")],
  r: ["Replay", plain("replay")],
  p: ["Penalty", askPlayer("Penalty to whom?", "penalty", "penalty")],
  g: ["Give the card", askPlayer("Who gets the last card?", "give it to", "give")],
  t: ["Whose turn", askPlayer("Whose turn is it?", "next", "next")],
  "/": ["Type answer", askWords("Type the answer", "answer", "For the player whose turn it is")],
  w: ["Card drawn", askCard],
  d: ["Deal", plain("draw")],
  k: ["Skip", plain("skip")],
  m: ["Copy Cat countdown", plain("copy")],
  A: ["First antlers", askPlayer("Who made antlers first?", "antlers", "antlers")],
  a: ["Away", askPlayer("Who is away?", "away", "away")],
  b: ["Back", askPlayer("Who is back?", "back", "back")],
  x: ["Ban a word", askWords("Ban a word", "ban", "A word, or: first names")],
  z: ["Allow a word", askWords("Allow a word again", "allow", "The word or the rule")],
  v: ["Roll call", plain("roll_call")],
  s: ["Say the score", plain("score")],
  h: ["Spoken help", plain("help")],
  l: ["Rulings", (view) => openDialog(rulingsTitle(view), rulingsList(view))],
  ":": ["Any command", askWords("Any command", "", "As you would say it: Dan joins after Bob")],
  E: ["Game over", askToEnd],
  q: ["Close", askToClose],
  "?": ["More", () => openDialog("Every command", choices(Object.keys(KEYS).filter((key) => key !== "?").map((key) => button(key))))],
};
let state;

const rulingsTitle = ({ round }) =>
  round?.spoken ? "Rulings (no words until the round ends)" : "The night's rulings";

export function button(key, label = KEYS[key][0], style = "") {
  const onclick = () => {
    closeDialog();
    KEYS[key][1](state.view);
  };
  const cap = el("kbd", { "aria-hidden": "true" }, key === " " ? "space" : key);
  const shortcut = key === " " ? "Space" : key;
  return el("button", { class: style, "data-key": key, "aria-keyshortcuts": shortcut, onclick }, cap, label);
}

export function drawTools({ phase, paused, deal, full }) {
  const card = full ? [deal ? "d" : "w"] : ["r"];
  const keys = phase === "over" ? ["o", "u", "r", "q"] : [" ", ...card, "o", "c", "u", "/", "l", "?", "q"];
  draw($("tools"), [keys, paused], () =>
    keys.map((key) => (key === " " && paused ? button(key, "Resume", "go") : button(key))));
}

export function listenForKeys(shared) {
  state = shared;
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const altGraph = event.getModifierState("AltGraph");
    if (!Object.hasOwn(KEYS, key) || !state.view?.captions || event.repeat) return;
    if (event.metaKey || ((event.ctrlKey || event.altKey) && !altGraph)) return;
    if (target.matches("dialog[open] input") || (key === " " && target.matches("#app button, dialog[open] *"))) return;
    if (state.ended && key !== "l") return;
    event.preventDefault();
    closeDialog();
    KEYS[key][1](state.view);
  });
  // After a click, the space bar must pause, and not press that button again.
  addEventListener("mousedown", (event) => {
    if (event.target.closest("button") && state.view?.phase !== "setup") event.preventDefault();
  });
}
