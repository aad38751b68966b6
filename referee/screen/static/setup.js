// The form before the game. The referee checks it, and a reload keeps what was typed.

import { $, draw, el } from "./dom.js";
import { post } from "./link.js";

const SWITCHES = ["doubles", "deal", "wait_for_call", "roll_call"];
const BLANK_SEATS = 4;
const RULE_HINTS = ["a word, such as: like", "or: first names"];
const DRAFT = `draft${location.hash}`;
const form = $("setup");
let most;

const rows = () => [...$("names").children];
const nameIn = (row) => row.querySelector("input");

function addSeat(name = "", child = false) {
  if (rows().length >= most) return null;
  const tool = (sign, label, act) =>
    el("button", { type: "button", "aria-label": label, title: label, onclick: (event) => {
      act();
      (row.isConnected ? event.target : $("add")).focus();
      changed();
    } }, sign);
  const row = el("li", {},
    el("input", { value: name, placeholder: "Name", "aria-label": "Name", autocomplete: "off", onkeydown: onEnter }),
    el("label", { class: "tick" }, el("input", { type: "checkbox", checked: child }), "child"),
    tool("↑", "Move up", () => row.previousElementSibling?.before(row)),
    tool("↓", "Move down", () => row.nextElementSibling?.after(row)),
    tool("✕", "Remove", () => row.remove()));
  $("names").append(row);
  $("add").hidden = rows().length >= most;
  return row;
}

/** Enter goes on to the next name, and on an empty one starts the game. */
function onEnter(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.value.trim()) return;
  event.preventDefault();
  const next = event.target.parentElement.nextElementSibling ?? addSeat();
  (next ? nameIn(next) : $("start")).focus();
}

function addRule(text, kind, n) {
  const option = (value, words) => el("option", { value, selected: value === kind }, words);
  $("moose-rules").append(el("div", { class: "row" },
    el("select", { "aria-label": `Kind of Moose Rule ${n + 1}` }, option("banned", "No saying"), option("rules", "We judge")),
    el("input", { value: text, placeholder: RULE_HINTS[n], "aria-label": `Moose Rule ${n + 1}`, autocomplete: "off" })));
}

function read() {
  const seats = rows().filter((row) => nameIn(row).value.trim());
  const names = (list) => list.map((row) => nameIn(row).value.trim());
  const rules = (kind) => [...$("moose-rules").querySelectorAll(".row")]
    .filter((row) => row.querySelector("select").value === kind)
    .map((row) => row.querySelector("input").value.trim()).filter(Boolean);
  return {
    players: names(seats),
    children: names(seats.filter((row) => row.querySelector(":checked"))),
    mode: form.mode.value,
    strictness: form.strictness.value,
    turn_seconds: Number(form.turn_seconds.value.replace(",", ".")),
    banned: rules("banned"),
    rules: rules("rules"),
    ...Object.fromEntries(SWITCHES.map((name) => [name, form[name].checked])),
  };
}

function fill(values) {
  $("names").replaceChildren();
  for (const name of values.players) addSeat(name, values.children.includes(name));
  do addSeat(); while (rows().length < BLANK_SEATS);
  for (const row of $("moose-rules").querySelectorAll(".row")) row.remove();
  const rules = ["banned", "rules"].flatMap((kind) => values[kind].map((text) => [text, kind]));
  while (rules.length < RULE_HINTS.length) rules.push(["", "banned"]);
  rules.forEach(([text, kind], n) => addRule(text, kind, n));
  for (const name of ["mode", "strictness", "turn_seconds"]) form[name].value = values[name];
  for (const name of SWITCHES) form[name].checked = values[name];
  nameIn(rows().find((row) => !nameIn(row).value) ?? rows()[0]).focus();
}

function changed() {
  $("add").hidden = rows().length >= most;
  $("problem").textContent = "";
  sessionStorage.setItem(DRAFT, JSON.stringify(read()));
}

async function send(path, body) {
  $("problem").textContent = await post(path, body);
}

export function drawSetup(view) {
  if (!most) {
    most = view.most_players;
    fill(JSON.parse(sessionStorage.getItem(DRAFT)) ?? { ...view.form, roll_call: view.roll_call });
  }
  draw($("microphone"), view.microphones, () => [
    el("option", { value: "" }, "The system's usual one"),
    view.microphones.map(({ id, name }) => el("option", { value: id }, name)),
  ]);
  $("microphone").options[0].value = "";
  $("resume").hidden = !view.saved;
  const score = view.saved?.map(({ name, cards }) => `${name} ${cards}`).join(", ");
  draw($("resume"), score ?? "", () => ["Resume the last game", el("small", { class: "clip" }, score)]);
}

let shown = "";

export function showMicrophone({ device, trouble, tries }) {
  const news = JSON.stringify([device, trouble, tries]);
  if (news === shown || device === undefined) return;
  shown = news;
  $("microphone").value = device ?? "";
  if (trouble) $("problem").textContent = trouble;
}

form.addEventListener("input", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const values = read();
  if (values.turn_seconds >= 0 && values.turn_seconds <= 3600) send("start", values);
  else $("problem").textContent = "Seconds a turn must be a number from 0 to 3600.";
});
$("add").addEventListener("click", () => nameIn(addSeat()).focus());
$("resume").addEventListener("click", () => send("resume"));
$("microphone").addEventListener("change", (event) => send("device", event.target.value));
