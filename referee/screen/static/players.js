// The dialog in which players join, leave, step away, change seats and are renamed.

import { confirmation, follow, openDialog, textBox } from "./dialogs.js";
import { button, draw, el, named } from "./dom.js";
import { order, post } from "./link.js";
import { state } from "./state.js";

/** "Ann, Bob" is two players. */
export const namesIn = (text) => text.split(/[,;，、]/).map((name) => name.trim().replace(/\s+/g, " ")).filter(Boolean);

function rename(player) {
  const send = (text) => post("command", { verb: "rename", player, text });
  const after = () => openPlayers(state.view);
  openDialog(`Rename ${player}`, textBox("The new name", send, { value: player, verb: "Rename", after }));
  document.activeElement.select();
}

function leave(player) {
  confirmation(`Is ${player} leaving? Their cards stay in tonight's tally`, `${player} leaves`, () => {
    order("leave", { player });
    openPlayers(state.view);
  });
}

function row({ name, away, out, child, accepts }, n, seats) {
  const act = (label, title, action, disabled) => button(label, action, { "aria-label": title, title, disabled });
  const about = (verb, details) => () => order(verb, { player: name, ...details });
  return el("li", {},
    act(named(name), `Rename ${name}`, () => rename(name)),
    act(away ? "Back" : "Away", `${name} is ${away ? "back" : "away"}`, about(away ? "back" : "away"), out || !accepts.includes(away ? "back" : "away")),
    button("2×", about(child ? "usual_time" : "more_time"),
      { "aria-label": `Twice the time for ${name}`, title: "Twice the time", "aria-pressed": `${child}` }),
    act("↑", `Move ${name} one seat back`, about("swap", { other: seats.at(n - 1).name })),
    act("↓", `Move ${name} one seat on`, about("swap", { other: seats[(n + 1) % seats.length].name })),
    act("Leave", `${name} leaves`, () => leave(name), !accepts.includes("leave")));
}

export function openPlayers(view) {
  const list = el("ol", { id: "players" });
  const place = el("select", { "aria-label": "Where they sit" });
  async function join(text) {
    const names = namesIn(text);
    if (!names.length) return "That holds no name.";
    // Each sits down straight after the same player, so the last goes first.
    const other = place.value;
    const room = state.view.most_players - state.view.seats.length;
    if (names.length > Math.max(room, 1)) return `There is room for ${room} more.`;
    for (const name of names.reverse()) {
      const problem = await post("command", { verb: "join", text: name, other });
      if (problem) return problem;
    }
    return "";
  }
  const after = (input) => (input.value = "");
  openDialog("Players. Click a name to change it", list, textBox("A new player", join, { verb: "Join", after, beside: place }));
  follow(({ seats }) => {
    draw(list, seats, () => seats.map(row));
    const names = seats.map(({ name }) => name);
    draw(place, names, () => names.map((name) => el("option", { value: name, selected: name === names.at(-1) }, `after ${name}`)));
  }, view);
}
