// After a game: the winners, the awards, the tally of the night, and the game's rulings.

import { $, draw, el } from "./dom.js";
import { icon } from "./icons.js";
import { rulingsList } from "./rulings.js";

function scores({ seats, tally }) {
  const game = ({ cards, out, away } = {}) => [(out || away) && el("small", {}, out ? "out " : "away "), cards ?? "–"];
  const row = ({ name, wins, cards }) => el("tr", {},
    el("th", { scope: "row" }, name),
    [game(seats.find((seat) => seat.name === name)), wins, cards].map((figure) => el("td", {}, figure)));
  return el("table", { id: "tally" },
    el("thead", {}, el("tr", {}, [`Game ${tally.games}`, "Cards", "Wins tonight", "Cards tonight"].map((title) => el("th", { scope: "col" }, title)))),
    el("tbody", {}, tally.players.map(row)));
}

export function drawResults(view) {
  const { winners, awards, seats, rulings, tally } = view;
  const award = ({ title, player }) => el("li", {}, icon("medal"), el("span", {}, title), " ", el("b", {}, player));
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
