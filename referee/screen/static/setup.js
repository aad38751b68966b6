// The form before a game. The referee checks it, and a reload keeps what was typed.

import { $, button, draw, el, fitText } from "./dom.js";
import { post } from "./link.js";
import { readRule, ruleNote } from "./moose-rules.js";
import { namesIn } from "./players.js";
import { askWhichGame, isRecent } from "./saved.js";

const CHOICES = ["mode", "strictness", "turn_seconds"];
const SWITCHES = ["doubles", "deal", "wait_for_call", "plain", "no_hints", "roll_call"];
const BLANK_SEATS = 4;
const LONGEST_TURN_S = 3600;
const RULE_HINTS = ["A word, such as: like", "Or any rule, such as: no pointing"];
const form = $("setup");
let offered = null; // the view that the form was filled in from

const rows = () => [...$("names").children];
const nameIn = (row) => row.querySelector("input");
const ruleBoxes = () => [...$("moose-rules").querySelectorAll("input")];

/** `was`: the name that the row came with. Changing it renames that player. */
function seatRow(name = "", child = false, was = "") {
  const tool = (sign, label, act) => button(sign, (event) => {
    act();
    (row.isConnected ? event.target : $("add")).focus();
    changed();
  }, { "aria-label": label, title: label });
  const title = was && `A new name here keeps ${was}'s score and voice. For another player, add a row.`;
  const row = el("li", { "data-was": was },
    el("input", { class: "fit", value: name, title, placeholder: "Name", "aria-label": "Name", autocomplete: "off", onchange: () => split(row) }),
    el("label", { class: "tick" }, el("input", { type: "checkbox", checked: child }), "child"),
    tool("↑", "Move up", () => row.previousElementSibling?.before(row)),
    tool("↓", "Move down", () => row.nextElementSibling?.after(row)),
    tool("✕", "Remove", () => row.remove()));
  return row;
}

function addSeat() {
  if (rows().length >= offered.most_players) return null;
  const row = $("names").appendChild(seatRow());
  $("add").hidden = rows().length >= offered.most_players;
  return row;
}

/** "Ann, Bob" becomes two seats, in the empty rows that follow if there are any. Returns the last. */
function split(row) {
  const [first, ...others] = namesIn(nameIn(row).value);
  if (first) nameIn(row).value = first;
  for (const name of others) {
    if (!row.nextElementSibling || nameIn(row.nextElementSibling).value) row.after(seatRow());
    row = row.nextElementSibling;
    nameIn(row).value = name;
  }
  if (others.length) changed();
  return row;
}

/** Enter goes on to the next box. Only on an empty name does it start the game. */
function onEnter(event) {
  const box = event.target;
  if (event.key !== "Enter" || event.isComposing || !box.matches("input, select")) return;
  const isName = box.matches("#names li > input");
  if (isName && !box.value.trim()) return;
  event.preventDefault();
  if (isName) {
    const next = split(box.parentElement).nextElementSibling ?? addSeat();
    (next ? nameIn(next) : $("start")).focus();
  } else {
    const boxes = [...form.querySelectorAll("input, select")];
    boxes[boxes.indexOf(box) + 1]?.focus();
  }
}

/** A rule that came filled in keeps its kind, which a flag or a file may have set. */
async function ruleFor(text) {
  const reply = offered.rules.find((rule) => rule.text === text);
  return reply ? { reply } : readRule(text);
}

function ruleBox(text, n) {
  const input = el("input", { value: text, placeholder: RULE_HINTS[n], "aria-label": `Moose Rule ${n + 1}`, autocomplete: "off" });
  return el("div", {}, input, ruleNote(input, ruleFor));
}

function read() {
  const names = (list) => list.flatMap((row) => namesIn(nameIn(row).value));
  return {
    players: names(rows()),
    children: names(rows().filter((row) => row.querySelector(":checked"))),
    renamed: Object.fromEntries(rows().map((row) => [row.dataset.was, names([row])[0]]).filter(([was, now]) => was && now)),
    rules: ruleBoxes().map((box) => box.value.trim()).filter(Boolean),
    ...Object.fromEntries(CHOICES.map((name) => [name, form[name].value])),
    ...Object.fromEntries(SWITCHES.map((name) => [name, form[name].checked])),
  };
}

function fill(values) {
  const was = (name) => Object.keys(values.renamed).find((old) => values.renamed[old] === name);
  $("names").replaceChildren(...values.players.map((name) => seatRow(name, values.children.includes(name), was(name))));
  while (addSeat() && rows().length < BLANK_SEATS);
  const rules = Array.from({ length: Math.max(RULE_HINTS.length, values.rules.length) }, (_, n) => values.rules[n] ?? "");
  $("moose-rules").replaceChildren($("moose-rules").firstElementChild, ...rules.map(ruleBox));
  for (const name of CHOICES) form[name].value = values[name];
  for (const name of SWITCHES) form[name].checked = values[name];
  nameIn(rows().find((row) => !nameIn(row).value) ?? rows()[0]).focus();
  complain("");
  $("add").hidden = rows().length >= offered.most_players;
}

function changed() {
  $("add").hidden = rows().length >= offered.most_players;
  complain("");
  fitText();
  sessionStorage.setItem("draft", JSON.stringify(read()));
}

const complain = (problem) => ($("problem").textContent = problem);
const resume = async (id) => complain(await post("resume", id));

async function start() {
  const values = read();
  const turn_seconds = Number(values.turn_seconds.replace(",", "."));
  if (!(turn_seconds >= 0 && turn_seconds <= LONGEST_TURN_S)) {
    return complain(`Seconds a turn must be a number from 0 to ${LONGEST_TURN_S}.`);
  }
  const taken = await Promise.all(values.rules.map(ruleFor));
  const refused = taken.find(({ problem }) => problem);
  if (refused) return complain(`Moose Rules: ${refused.problem}`);
  const texts = (heard) => taken.filter(({ reply }) => reply.heard === heard).map(({ reply }) => reply.text);
  complain(await post("start", { ...values, turn_seconds, banned: texts(true), rules: texts(false) }));
}

export function drawSetup(view) {
  const fresh = !offered;
  offered = view;
  if (fresh) {
    const renamed = Object.fromEntries(view.form.players.map((name) => [name, name]));
    const suggested = { ...view.form, renamed, rules: view.rules.map(({ text }) => text), roll_call: view.roll_call };
    fill({ ...suggested, ...JSON.parse(sessionStorage.getItem("draft")) });
  }
  draw($("microphone"), view.microphones, () => [
    el("option", {}, "The system's usual one"),
    view.microphones.map(({ id, name }) => el("option", { value: id }, name)),
  ]);
  $("microphone").options[0].value = "";
  $("resume").hidden = !view.games.length;
  $("back").hidden = !view.can_go_back;
}

/** The next time, the form starts from the table as it then stands. */
export function leaveSetup() {
  offered = null;
  sessionStorage.removeItem("draft");
}

let shown = "";

export function showMicrophone({ device, trouble, tries }) {
  const news = JSON.stringify([device, trouble, tries]);
  if (news === shown || device === undefined) return;
  shown = news;
  $("microphone").value = device ?? "";
  if (trouble) complain(trouble);
}

form.addEventListener("input", changed);
form.addEventListener("keydown", onEnter);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (offered.games.some(isRecent)) askWhichGame(offered.games, resume, start);
  else start();
});
$("add").addEventListener("click", () => nameIn(addSeat()).focus());
$("back").addEventListener("click", async () => complain(await post("back")));
$("resume").addEventListener("click", () => askWhichGame(offered.games, resume));
$("microphone").addEventListener("change", async (event) => complain(await post("device", event.target.value)));
