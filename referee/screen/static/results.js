// After a game: the winners, the awards, the tally of the night, and the game's rulings.

import { $, draw, el } from "./dom.js";
import { icon } from "./icons.js";
import { reasonFor, stamp } from "./stamps.js";

export function rulingsList({ rulings }) {
  const row = (ruling) => {
    const { player, holder, text, verdict } = ruling;
    const why = ruling.why || reasonFor(ruling);
    const who = holder && holder !== player ? `${holder}, passed on by ${player}` : player ?? "Somebody";
    return el("li", {}, stamp(verdict), el("span", {}, who, text && `: “${text}”`, why && el("small", {}, why)));
  };
  return el("ol", { class: "rulings", tabindex: "0", "aria-label": "Rulings, newest first" },
    rulings.length ? rulings.map(row) : el("li", {}, "None so far."));
}

function scores({ seats, tally }) {
  const game = ({ cards, out, away } = {}) => [(out || away) && el("small", {}, out ? "out " : "away "), cards ?? "–"];
  const row = ({ name, wins, cards }) => el("tr", {},
    el("th", { scope: "row", class: "clip" }, name),
    [game(seats.find((seat) => seat.name === name)), wins, cards].map((figure) => el("td", {}, figure)));
  return el("table", { id: "tally" },
    el("thead", {}, el("tr", {}, [`Game ${tally.games}`, "Cards", "Wins tonight", "Cards tonight"].map((title) => el("th", { scope: "col" }, title)))),
    el("tbody", {}, tally.players.map(row)));
}

export function drawResults(view) {
  const { winners, awards, seats, rulings, tally } = view;
  const award = ({ title, player }) => el("li", {}, icon("medal"), el("span", {}, title), el("b", { class: "clip" }, player));
  const names = new Intl.ListFormat("en-GB").format(winners);
  draw($("results"), [winners, awards, seats, rulings, tally], () => [
    el("header", { id: "podium", class: "paper" }, icon("trophy"),
      el("h1", { id: "winners", class: "fit" }, `${names} ${winners.length > 1 ? "win" : "wins"}!`)),
    el("section", { class: "paper" }, el("div", { id: "standings", class: "fit" }, scores(view))),
    el("section", { class: "paper" },
      awards.length > 0 && [el("h2", {}, "Awards"), el("ul", { id: "awards" }, awards.map(award))],
      el("h2", {}, "Rulings"), rulingsList(view)),
  ]);
}
