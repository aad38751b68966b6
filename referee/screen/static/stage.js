// The middle of the screen: the card, whose turn it is and what they must do; then the answers.

import { cardOf, promptOf, takesTheStage } from "./asking.js";
import { commandButton } from "./commands.js";
import { $, button, classes, draw, el, named } from "./dom.js";
import { icon } from "./icons.js";
import { order } from "./link.js";
import { offer } from "./offers.js";

const EARLIER = { repeat: "said it first", wrong_letter: "set the letter" };
const SURE = 0.9; // below this, the table is asked to check whose turn it is

export function drawStage(told) {
  const view = { ...told, card: cardOf(told), prompt: promptOf(told) };
  const { card, round, prompt, reveal, drawer, paused, deal, full, cards_left } = view;
  const facts = [card, round, prompt, reveal, drawer, paused, deal, full, cards_left];
  draw($("heading"), facts, () => heading(view));
  draw($("scene"), facts, () => (reveal && !prompt ? revealed(reveal) : playing(view)));
  draw($("offers"), [prompt?.buttons, paused, deal, full, reveal && drawer], () => offers(view));
}

function heading(view) {
  const { card, round, reveal, cards_left } = view;
  const way = round?.direction < 0 ? "anticlockwise" : "clockwise";
  const running = round?.spoken && !round.choosing && !takesTheStage(view);
  return [
    el("p", { class: classes("card", card?.kind) }, card ? [icon(card.key, card.icon), card.title] : [icon("moose"), "First card"]),
    reveal && !takesTheStage(view) && el("p", { id: "topic", class: "fit" }, reveal.topic),
    running && el("p", { class: "way" }, icon(way), way),
    running && sureness(round),
    !round && cards_left !== null && el("p", { class: "way" }, `${Math.max(0, cards_left)} cards left`),
  ];
}

const sureness = ({ sure }) =>
  el("p", { id: "sure", class: sure < SURE && "unsure", title: "How sure I am whose turn it is. Click a name to set it." },
    sure === 1 ? "Sure" : `${Math.round(sure * 100)}% sure`);

function whoseTurn({ player, or_else }) {
  const say = (word, name) => name && button(`${word}, ${name}`, () => order("next", { player: name }));
  return el("p", { id: "whose", class: "fit" }, say("Yes", player), say("No", or_else));
}

function betweenCards({ card, drawer, deal, full }) {
  if (!full) return { who: "That's the round" };
  const [task, stress] = deal ? ["Say", "“referee, next card”"] : ["Say the card aloud", ""];
  return { who: drawer, does: card ? "draws next" : "draws", task, stress };
}

function playing(view) {
  const { who, does, task, stress, progress } = view.prompt ?? betweenCards(view);
  const unsure = view.round?.spoken && view.round.sure < SURE && !takesTheStage(view) && !view.paused;
  const duty = [task, " ", stress && el("b", { class: stress.length === 1 && "letter" }, stress)];
  return [
    el("h1", { id: "turn", class: "fit" }, el("span", {}, el("bdi", {}, who), " ", does && el("small", {}, does, unsure && "?"))),
    unsure && whoseTurn(view.round),
    el("p", { id: "task", class: "fit" }, el("span", {}, view.paused ? "Paused" : duty)),
    typeof progress === "number" && el("progress", { value: `${progress}`, "aria-label": "Learnt of this voice" }),
  ];
}

function offers({ prompt, reveal, drawer, paused, deal, full }) {
  if (paused) return commandButton("pause", "Resume", "go");
  if (prompt) return prompt.buttons.map((one, n) => offer(one, n ? "" : "go"));
  const next = deal ? commandButton("deal", "Deal the next card", "go") : commandButton("card", "Pick the card", "go");
  return full && [reveal && el("h1", { id: "next-up" }, named(drawer), " draws next"), next, commandButton("answer")];
}

function revealed(reveal) {
  const notes = { earlier: ` ${EARLIER[reveal.foul?.reason] ?? "came first"}`, foul: " ✕ foul" };
  const answer = ({ player, text, mark }) =>
    el("li", { class: mark }, el("small", {}, named(player), notes[mark]), text);
  const word = ({ text, mark }) => [mark ? el("mark", { class: mark }, text) : text, " "];
  const telling = ({ player, words }) =>
    el("li", { class: "telling" }, el("small", {}, player ? `${player} said` : "The story"), words.map(word));
  return el("ol", { id: "answers", class: "fit" }, reveal.story?.map(telling) ?? reveal.answers.map(answer));
}
