// The middle of the screen: the card, whose turn it is and what they must do; then the answers.

import { button } from "./controls.js";
import { $, draw, el } from "./dom.js";
import { icon } from "./icons.js";
import { order } from "./link.js";

const EARLIER = { repeat: "said it first", wrong_letter: "set the letter" };

export function drawStage(view) {
  const { card, round, reveal, drawer, paused, masters, deal, full, cards_left } = view;
  const facts = [card, round, reveal, drawer, paused, masters, deal, full, cards_left];
  draw($("scene"), facts, () => (reveal ? revealed(view) : playing(view)));
}

const face = (card) => card && el("p", { class: `card ${card.kind}` }, icon(card.key, card.icon), card.title);
const clipped = (text) => el("bdi", { class: "clip" }, text);
const bold = (text) => el("b", {}, text);

function playing(view) {
  const { card, round } = view;
  const way = round?.direction < 0 ? "anticlockwise" : "clockwise";
  const [turn, task] = round ? inRound(view) : betweenCards(view);
  const left = !round && view.cards_left !== null && `${Math.max(0, view.cards_left)} cards left`;
  const hint = ["Paused: ", el("kbd", {}, "space"), "plays on"];
  return [
    el("div", { class: "heading" },
      face(card) ?? el("p", { class: "card" }, icon("moose"), "First card"),
      (!round || round.spoken) && el("p", { class: "way" }, icon(way), way),
      left && el("p", { class: "way" }, left)),
    el("h1", { id: "turn", class: "fit" }, el("span", {}, turn)),
    el("p", { id: "task", class: "fit" }, el("span", {}, view.paused ? hint : task)),
  ];
}

const who = (name, does) => [el("bdi", {}, name), " ", el("small", {}, does)];

function betweenCards({ card, drawer, deal, full, masters }) {
  const echo = masters.find((master) => master.key === "echo");
  if (!full) {
    if (!echo) return ["That's the round", ""];
    return [who(echo.partner ?? "?", "echoes"), [bold(echo.word), ` after ${echo.player}`]];
  }
  const fresh = masters.find((master) => master.key === card?.key);
  if (fresh && ["echo", "copy_cat"].includes(fresh.key) && !fresh.partner) {
    const what = fresh.key === "echo" ? "A word, and who echoes it" : "An action, and who copies it";
    return [who(fresh.player, "chooses"), what];
  }
  return [who(drawer, card ? "draws next" : "draws"), ["Say ", deal ? bold("“referee, next card”") : [bold("“referee”"), " and the card"]]];
}

function inRound({ card, round }) {
  const { player, topic, letter, answers } = round;
  if (round.choosing) {
    return [who(player, "chooses"), card.key === "rhyme" ? "A word to rhyme with" : "A category"];
  }
  const up = who(player, "is up");
  switch (card.key) {
    case "categories":
      return [up, bold(topic)];
    case "rhyme":
      return [up, ["Rhyme with ", bold(topic)]];
    case "names":
      return [up, letter ? ["Starts with ", el("b", { class: "letter" }, letter)] : "Anyone famous"];
    case "story":
      return [up, answers ? ["The story, and ", bold("one word more")] : "The story's first word"];
    case "roll_call":
      return [who(player, "talks"), ["Keep talking ", el("progress", { value: `${round.learnt}` }), button("k")]];
    case "action_story":
      return [who(player, "starts"), ["The first to slip gets ", bold("+1")]];
    case "rock_paper_scissors":
      return throws(round);
    default:
      return [`${card.title}!`, ["The slowest gets ", bold("+1")]];
  }
}

function throws(round) {
  const pair = Object.entries(round.throws);
  if (pair.length < 2) {
    return [who(round.player, "picks two"), ["Best of three. The loser gets ", bold("+1")]];
  }
  const won = ([player, wins]) =>
    el("button", { onclick: () => order("won", { player }) }, `${player}: ${wins}`);
  return [[who(pair[0][0], "against"), " ", pair[1][0]], ["Who won? ", pair.map(won)]];
}

function revealed({ card, reveal, drawer, full }) {
  const notes = { earlier: ` ${EARLIER[reveal.foul?.reason] ?? "came first"}`, foul: " ✕ foul" };
  const answer = ({ player, text, mark }) =>
    el("li", { class: mark }, el("small", {}, clipped(player), notes[mark]), text);
  const word = ({ text, mark }) => [mark ? el("mark", { class: mark }, text) : text, " "];
  const telling = ({ player, words }) =>
    el("li", { class: "telling" }, el("small", {}, player ? `${player} said` : "The story"), words.map(word));
  return [
    el("div", { class: "heading" }, face(card), el("p", { class: "clip" }, reveal.topic),
      full && el("h1", { id: "next-up" }, clipped(drawer), " draws next")),
    el("ol", { id: "answers", class: "fit" }, reveal.story?.map(telling) ?? reveal.answers.map(answer)),
  ];
}
