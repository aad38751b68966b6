// The keyboard and the mouse, so that a slip of either does nothing to the game.

import { askWords, COMMANDS, isOffered, run } from "./commands.js";
import { dialogIsOpen } from "./dialogs.js";
import { state } from "./state.js";

const commandOf = (key) => Object.keys(COMMANDS).find((name) => COMMANDS[name].key === key);

/** On a Mac, Alt turns a letter into another sign, and then only the key's place tells which. */
function letterOf({ key, code, shiftKey }) {
  const letter = /^[a-z]$/i.test(key) ? key : code.match(/^Key([A-Z])$/)?.[1] ?? "";
  return shiftKey ? letter.toUpperCase() : letter.toLowerCase();
}

/** A letter alone is never a command: it starts a line in a box, which only Enter sends. */
function onKey(event) {
  const { key, target } = event;
  const { view, gone } = state;
  const altGraph = event.getModifierState("AltGraph");
  if (gone || !view?.captions || event.repeat || event.metaKey || (event.ctrlKey && !altGraph)) return;
  if (dialogIsOpen() && (!event.altKey || target.matches("input"))) return;
  if (key === " " && target.matches("button")) return;
  const isLetter = /^[\p{L}\p{N}]$/u.test(key);
  const name = event.altKey && !altGraph ? commandOf(letterOf(event)) : !isLetter && commandOf(key);
  if (name && (view.phase === "game" || isOffered(name))) run(name);
  else if (isLetter && !event.altKey) askWords(view, key);
  else return;
  event.preventDefault();
}

/** The second click of a double click would act again, or on whatever has appeared beneath it. */
function onClick(event) {
  if (event.detail > 1 && event.target.closest("button:not([data-repeats])")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** After a click, the space bar must pause, and not press that button again. */
function onPress(event) {
  if (state.view?.phase === "setup") return;
  if (event.target.closest("button") || (event.detail > 1 && !event.target.matches("input"))) event.preventDefault();
}

export function listenForInput() {
  addEventListener("keydown", onKey);
  addEventListener("click", onClick, { capture: true });
  addEventListener("mousedown", onPress);
}
