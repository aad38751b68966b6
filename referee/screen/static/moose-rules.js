// A Moose Rule: how it is shown, and the dialog that changes one. The referee says how it is taken.

import { choice, choices, openDialog, textBox } from "./dialogs.js";
import { el, toast } from "./dom.js";
import { icon } from "./icons.js";
import { order, post, request } from "./link.js";

const USUAL = ["No first names", "No saying yes or no", "No saying like", "No pointing"];
const FIRST_NAMES = "first names";

const quoted = (words) => words.map((word) => (word === FIRST_NAMES ? word : `“${word}”`)).join(" or ");

export function ruleInWords({ text, words }) {
  if (!words.length) return text;
  return `No ${words[0] === FIRST_NAMES ? "" : "saying "}${quoted(words)}`;
}

export const whoJudges = ({ heard }) => (heard ? [icon("microphone"), "I listen for it"] : [icon("eye"), "You call this one"]);

/** Resolves to the rule as the referee takes it, or to a problem. */
export const readRule = (text) => request("rule", text);

/** A note on how the words in a box would be taken. It follows the typing. */
export function ruleNote(input, read = readRule) {
  const note = el("p", { class: "note", "aria-live": "polite" });
  async function update() {
    const text = input.value.trim();
    const { reply } = text ? await read(text) : {};
    if (text !== input.value.trim()) return;
    const told = reply?.heard ? [icon("microphone"), `I listen for ${quoted(reply.words)}`] : reply ? whoJudges(reply) : [];
    note.replaceChildren(...told);
  }
  input.addEventListener("input", update);
  update();
  return note;
}

export function askRule(old) {
  async function send(typed) {
    const { reply, problem } = await readRule(typed);
    if (problem) return problem;
    const text = old ? `${reply.text} instead of ${old.text}` : reply.text;
    return post("command", { verb: reply.heard ? "ban" : "rule", text });
  }
  const box = textBox("A word to ban, or any other rule", send, { verb: old ? "Change it" : "Add it" });
  const usual = USUAL.map((text) => choice(text, async () => toast(await send(text))));
  const drop = old && choice("Drop this rule", () => order("allow", { text: old.text }), { class: "stop" });
  openDialog(old ? `Instead of: ${ruleInWords(old)}` : "A new Moose Rule",
    box, ruleNote(box.querySelector("input")), choices([usual, drop], "wide"));
}
