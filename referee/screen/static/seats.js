// The players in their order, with their Penalty cards. A name answers what the stage asks.

import { promptOf, takesTheStage } from "./asking.js";
import { $, button, classes, draw, el } from "./dom.js";
import { icon } from "./icons.js";
import { order } from "./link.js";
import { chooseAmong, pick } from "./offers.js";
import { openPlayers } from "./players.js";
import { state } from "./state.js";

const IN_A_ROW = 6;
const PIPS = 7;

function held({ cards, out, away, child, roll_call }, outAt) {
  const length = outAt ?? Math.min(cards, PIPS);
  const pips = Array.from({ length }, (_, n) => el("i", { class: n < cards && "taken" }));
  const note = out ? "out" : away ? "away" : roll_call;
  const label = `${cards} Penalty cards${note ? `, ${note}` : ""}`;
  return el("p", { class: "held fit", role: "img", "aria-label": label }, el("b", {}, cards),
    note ? el("small", { class: note }, note) : pips,
    child && !note && el("small", { title: "Twice the time" }, "2×"));
}

/** What a click on a name does: its title, and its action if it has one. */
function onName({ name: player, away, out, accepts }, asked, round) {
  if (away && !out) return [`${player} is back`, () => order("back", { player })];
  if (asked) return [`${asked.blanks[0].question} ${player}`, asked.blanks[0].among.includes(player) && (() => pick(asked, player))];
  if (!accepts.includes("next")) return [out ? `${player} is out` : player];
  if (round && !round.spoken) return [player, () => openPlayers(state.view)];
  return [`${player} ${round ? "is" : "draws"} next`, () => order("next", { player })];
}

export function drawSeats(view) {
  const { seats, round, drawer, out_at, full } = view;
  const prompt = promptOf(view);
  const asked = prompt?.buttons[0]?.blanks[0]?.among && prompt.buttons[0];
  const up = takesTheStage(view) ? [] : prompt ? [prompt.who, ...Object.keys(round?.throws ?? {})] : [full && drawer];
  const way = round?.direction < 0 ? "left" : "right";
  const rows = Math.ceil(seats.length / IN_A_ROW);
  $("seats").style.setProperty("--columns", Math.ceil(seats.length / rows));
  $("seats").classList.toggle("crowded", rows > 1);
  draw($("seats"), [seats, up, way, asked, round?.spoken, out_at], () =>
    seats.map((seat, n) => {
      const { name, out, away, penalties, accepts } = seat;
      const [title, action] = onName(seat, asked, round);
      const give = `Penalty to ${name}`;
      return el("li", { "aria-current": up.includes(name) && "true" },
        el("div", { class: classes("seat", up.includes(name) && "up", (out || away) && "gone", asked && action && !away && "asked") },
          button([el("small", {}, n + 1), el("span", {}, name)], action || null,
            { class: "name fit", title, "aria-label": title, disabled: !action }),
          held(seat, out_at),
          button("+1", () => chooseAmong(`What is ${name}'s card for?`, penalties),
            { class: "give", title: give, "aria-label": give, disabled: !accepts.includes("penalty") })),
        icon(way));
    }));
}
