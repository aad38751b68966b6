// The questions that a command may need: which player, which card, which words.

import { $, el } from "./dom.js";
import { icon } from "./icons.js";
import { order, post } from "./link.js";

export const closeDialog = () => $("dialog").close();

export function openDialog(title, ...content) {
  const dialog = $("dialog");
  const back = el("button", { onclick: closeDialog }, el("kbd", {}, "Esc"), "Back");
  dialog.replaceChildren(el("header", {}, el("h2", { id: "dialog-title" }, title), back), ...content);
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector("input, .rulings") ?? back).focus();
}

export const choices = (buttons) => el("div", { class: "choices" }, buttons);

function choice(action, ...label) {
  const onclick = () => {
    closeDialog();
    action();
  };
  return el("button", { onclick }, label);
}

/** As in the terminal, the key has typed the first words, and Enter sends the line. */
function typing(words, placeholder) {
  const input = el("input", { placeholder, "aria-label": placeholder, autocomplete: "off", maxlength: "480" });
  const problem = el("p", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!input.value.trim() || input.readOnly) return;
    input.readOnly = true; // a second Enter must not give a second penalty
    problem.textContent = await post("typed", `${words} ${input.value}`.trim());
    input.readOnly = false;
    if (!problem.textContent) closeDialog();
  };
  return [el("form", { onsubmit }, input, el("button", { class: "go" }, el("kbd", {}, "Enter"), "Send")), problem];
}

export const askWords = (title, words, placeholder) => () =>
  openDialog(title, ...typing(words, placeholder));

export const askPlayer = (title, words, verb) => ({ seats }) =>
  openDialog(title, ...typing(words, "A seat number or a name"), choices(
    seats.map(({ name }, n) => choice(() => order(verb, { player: name }), el("kbd", {}, n + 1), name))));

export const askCard = ({ deck }) =>
  openDialog("Which card was drawn?", ...typing("", "A card, as in: categories animals"), choices(
    deck.map((card) => choice(() => order("draw", { card: card.key }), icon(card.key, card.icon), card.title))));

function confirmation(title, label, action) {
  const yes = choice(action, el("kbd", { "aria-hidden": "true" }, "Enter"), label);
  openDialog(title, choices(yes));
  yes.focus();
}

export const askToEnd = () => confirmation("Is the game over?", "Name the winners", () => order("game_over"));
export const askToClose = () => confirmation("Close the referee?", "Close it", () => post("close"));
