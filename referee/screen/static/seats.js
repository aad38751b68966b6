// The players in their order, with their Penalty cards. A name gives the turn; +1 gives a card.

import { $, draw, el } from "./dom.js";
import { icon } from "./icons.js";
import { order } from "./link.js";

const IN_A_ROW = 6;
const PIPS = 7;

function held({ cards, out, away, child }, outAt) {
  const length = outAt ?? Math.min(cards, PIPS);
  const pips = Array.from({ length }, (_, n) => el("i", { class: n < cards && "taken" }));
  const label = `${cards} Penalty cards${out ? ", out" : away ? ", away" : ""}`;
  return el("p", { class: "held", role: "img", "aria-label": label }, el("b", {}, cards),
    out || away ? el("small", {}, out ? "out" : "away") : pips,
    child && el("small", { title: "Twice the time" }, "2×"));
}

export function drawSeats({ seats, round, drawer, out_at, ask, full }) {
  const up = round?.player ?? (full && drawer);
  const way = round?.direction < 0 ? "left" : "right";
  const naming = ["who", "antlers"].includes(ask?.kind);
  const rows = Math.ceil(seats.length / IN_A_ROW);
  $("seats").style.setProperty("--columns", Math.ceil(seats.length / rows));
  $("seats").classList.toggle("crowded", rows > 1);
  draw($("seats"), [seats, up, way, naming, out_at], () =>
    seats.map((seat, n) => {
      const player = seat.name;
      const [verb, title] = naming ? ["named", `It was ${player}`]
        : seat.away ? ["back", `${player} is back`] : ["next", `${player} is next`];
      const classes = ["seat", player === up && "up", (seat.out || seat.away) && "gone"];
      return el("li", { "aria-current": player === up && "true" },
        el("div", { class: classes.filter(Boolean).join(" ") },
          el("button", { class: "name fit clip", "data-smallest": 0.72, title, "aria-label": title,
            disabled: seat.out, onclick: () => order(verb, { player }) },
            el("small", {}, n + 1), el("span", {}, player)),
          held(seat, out_at),
          el("button", { class: "give", title: `Penalty to ${player}`, "aria-label": `Penalty to ${player}`,
            disabled: seat.out, onclick: () => order("penalty", { player }) }, "+1")),
        icon(way));
    }));
}
