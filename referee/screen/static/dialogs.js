// The one dialog, and the kinds of question that it asks. The clocks stand still while it is open.

import { $, button, el } from "./dom.js";
import { post } from "./link.js";

const HOLD_EVERY_MS = 1000;
const LONGEST_TEXT = 480;
const dialog = $("dialog");
let follower = null;

export const closeDialog = () => dialog.close();
export const dialogIsOpen = () => dialog.open;

export function openDialog(title, ...content) {
  const back = button([el("kbd", { "aria-hidden": "true" }, "Esc"), "Back"], closeDialog);
  follower = null;
  dialog.replaceChildren(el("div", {}, el("header", {}, el("h2", { id: "dialog-title" }, title), back), content));
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector("input, .rulings, .usual") ?? back).focus();
  hold();
}

/** For an open dialog that changes with the game. */
export function follow(redraw, view) {
  follower = redraw;
  redraw(view);
}

export const drawDialog = (view) => dialog.open && follower?.(view);

export const choices = (buttons, style = "") => el("div", { class: `choices ${style}` }, buttons);

export function choice(label, action, attributes) {
  const onclick = () => {
    closeDialog();
    action();
  };
  return button(label, onclick, attributes);
}

export function confirmation(title, label, action) {
  openDialog(title, choices(choice(label, action, { class: "go usual" }), "wide"));
}

/** A box whose words stay in it until `send` resolves to no problem. */
export function textBox(label, send, { value = "", hint = label, verb = "Send", after = closeDialog, beside } = {}) {
  const input = el("input", { placeholder: hint, "aria-label": label, autocomplete: "off", maxlength: LONGEST_TEXT });
  const problem = el("p", { role: "alert", class: "problem" });
  input.value = value; // unlike the attribute, this leaves the cursor at the end
  const onsubmit = async (event) => {
    event.preventDefault();
    if (input.readOnly) return;
    input.readOnly = true; // a second Enter must not give a second penalty
    problem.textContent = input.value.trim() ? await send(input.value.trim()) : "Nothing is typed yet.";
    input.readOnly = false;
    if (!problem.textContent) after(input);
  };
  return el("form", { onsubmit }, input, beside, el("button", { class: "go" }, verb), problem);
}

function hold() {
  if (document.body.dataset.phase === "game") post("hold", dialog.open);
}

setInterval(() => dialog.open && hold(), HOLD_EVERY_MS);
dialog.addEventListener("close", hold);
// A press on the backdrop. The second press of a double click may land there by chance.
dialog.addEventListener("mousedown", (event) => event.target === dialog && event.detail < 2 && closeDialog());
