// The buttons that the cards offer. Each is a command, with blanks that the table fills in.

import { choice, choices, openDialog, textBox } from "./dialogs.js";
import { button, named } from "./dom.js";
import { order, post } from "./link.js";

/** Asks for each blank in turn, and then sends the command. Only the last may be words. */
export function press(one, picked = []) {
  const { command, blanks: [blank] = [], after } = one;
  if (!blank) return order(command.verb, command).then(after);
  if (!blank.among) {
    const send = (text) => post("command", { ...command, [blank.field]: text });
    return openDialog(blank.question, textBox(blank.question, send, { hint: "", after }));
  }
  const names = blank.among.filter((name) => !picked.includes(name));
  openDialog(blank.question, choices(names.map((name) => choice(named(name), () => pick(one, name, picked)))));
}

/** Fills in the first blank with a player. */
export function pick({ blanks: [blank, ...blanks], ...one }, name, picked = []) {
  const command = { ...one.command, [blank.field]: name };
  if (blank.sent_at_once && blanks.length) order(command.verb, command);
  press({ ...one, command, blanks }, [...picked, name]);
}

export const offer = (one, style) => button(one.label, () => press(one), { class: style });

/** With only one thing to choose, nothing is asked. */
export function chooseAmong(title, offers) {
  if (offers.length === 1) return press(offers[0]);
  openDialog(title, choices(offers.map((one) => choice(one.label, () => press(one))), "wide"));
}

export const forPlayer = (question, verb, among, details = {}) =>
  ({ label: question, command: { verb, ...details }, blanks: [{ field: "player", question, among }] });
