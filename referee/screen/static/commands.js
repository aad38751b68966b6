// Every command that has a button or a key. The keys are those of the terminal.

import { choice, choices, closeDialog, confirmation, openDialog, textBox } from "./dialogs.js";
import { $, button, clipped, draw, el, toast } from "./dom.js";
import { icon } from "./icons.js";
import { order, post } from "./link.js";
import { askRule } from "./moose-rules.js";
import { forPlayer, pick } from "./offers.js";
import { openPlayers } from "./players.js";
import { rulingsList } from "./results.js";
import { state } from "./state.js";

const plain = (verb) => () => order(verb);
const route = (path) => async () => toast(await post(path));
const typed = (words) => (text) => post("typed", `${words} ${text}`.trim());
const seatLabel = (name, n) => [el("kbd", {}, n + 1), clipped(name)];

/** As in the terminal, the key has typed the first words, and Enter sends the line. */
const askPlayer = (title, words, verb) => ({ seats }) =>
  openDialog(title, textBox("A seat number or a name", typed(words)), choices(seats.map(({ name }, n) =>
    choice(seatLabel(name, n), () => pick(forPlayer(title, verb), name)))));

const askCard = ({ deck, drawer }) =>
  openDialog(`Which card did ${drawer} draw?`, choices(deck.map((card) =>
    choice([icon(card.key, card.icon), card.title], () => order("draw", { card: card.key }), { class: card.kind }))),
  textBox("Or type it, as in: categories animals", typed("")));

/** Somebody who pressed a letter may have meant it as the terminal does. */
function keyHint(letter) {
  const meant = Object.values(COMMANDS).find(({ key }) => key === letter);
  return meant ? el("p", { class: "note" }, `${meant.label} is ${shortcut(letter)}.`) : [];
}

const shortcut = (key) => (key === " " ? "Space" : /[a-z]/.test(key) ? `Alt+${key.toUpperCase()}` : /[A-Z]/.test(key) ? `Alt+Shift+${key}` : key);

const askCommand = (view, value = "") =>
  openDialog("Type a command", textBox("As you would say it: Dan joins after Bob", typed(""), { value }), keyHint(value));

/** The words that the card is waiting for, or else a command. */
export function askWords(view, value = "") {
  const wanted = view.prompt?.buttons.find(({ blanks }) => blanks.length === 1 && !blanks[0].among);
  if (!wanted) return askCommand(view, value);
  const { command, blanks: [{ field, question }] } = wanted;
  const send = (text) => (/^referee\b/i.test(text) ? typed("")(text) : post("command", { ...command, [field]: text }));
  openDialog(question, textBox(question, send, { value, hint: "" }), keyHint(value));
}

function askAll() {
  const listed = Object.entries(COMMANDS).filter(([name, { afterwards }]) => name !== "more" && afterwards !== "only");
  const cap = (key) => key && el("kbd", { "aria-hidden": "true" }, key === " " ? "space" : key);
  openDialog("Every command. With a letter, hold Alt",
    choices(listed.map(([name, { label, key }]) => choice([cap(key), label], () => run(name))), "dense"));
}

const showRulings = (view) =>
  openDialog(view.round?.spoken ? "Rulings (no words until the round ends)" : "This game's rulings", rulingsList(view));

const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

// `afterwards`: it can also, or only, be given once the game is over.
export const COMMANDS = {
  pause: { key: " ", label: "Pause", act: (view) => order(view.paused ? "resume" : "pause") },
  card: { key: "w", label: "Card drawn", act: askCard },
  deal: { key: "d", label: "Deal", act: plain("draw") },
  skip: { key: "k", label: "Skip", act: plain("skip") },
  undo: { key: "u", label: "Undo", act: plain("undo"), afterwards: "also" },
  overrule: { key: "o", label: "Overrule", act: plain("overrule"), afterwards: "also" },
  challenge: { key: "c", label: "Challenge", act: plain("challenge") },
  replay: { key: "r", label: "Replay", act: plain("replay"), afterwards: "also" },
  counts: { key: "y", label: "It counts", act: plain("counts") },
  reject: { key: "n", label: "It doesn't count", act: plain("reject") },
  penalty: { key: "p", label: "Penalty", act: askPlayer("Penalty to whom?", "penalty", "penalty") },
  give: { key: "g", label: "Pass the card on", act: askPlayer("Who gets the last card?", "give it to", "give"), afterwards: "also" },
  next: { key: "t", label: "Whose turn", act: askPlayer("Whose turn is it?", "next", "next") },
  answer: { key: "/", label: "Type answer", act: askWords },
  copy: { key: "m", label: "Copy Cat count", act: plain("copy") },
  antlers: { key: "A", label: "First antlers", act: askPlayer("Who made antlers first?", "antlers", "antlers") },
  players: { label: "Players", act: openPlayers },
  away: { key: "a", label: "Away", act: askPlayer("Who is away?", "away", "away") },
  back: { key: "b", label: "Back", act: askPlayer("Who is back?", "back", "back") },
  roll_call: { key: "v", label: "Roll call", act: plain("roll_call") },
  keep_voices: { label: "Keep our voices", act: plain("keep_voices") },
  forget: { label: "Forget our voices", act: () => confirmation("Forget every voice?", "Forget them", plain("forget")) },
  ban: { key: "x", label: "New Moose Rule", act: () => askRule() },
  allow: { key: "z", label: "Drop a rule", act: () => openDialog("Drop a Moose Rule", textBox("The word or the rule", typed("allow"))) },
  score: { key: "s", label: "Say the score", act: plain("score") },
  help: { key: "h", label: "Spoken help", act: plain("help") },
  rulings: { key: "l", label: "Rulings", act: showRulings, afterwards: "also" },
  command: { key: ":", label: "Any command", act: askCommand, afterwards: "also" },
  full_screen: { label: "Full screen", act: fullScreen },
  game_over: { key: "E", label: "Game over", act: () => confirmation("Is the game over?", "Name the winners", plain("game_over")) },
  close: { key: "q", label: "Close", act: () => confirmation("Close the referee?", "Close it", route("close")), afterwards: "also" },
  again: { label: "Play again", act: plain("play_again"), afterwards: "only" },
  table: { label: "Change the table", act: route("table"), afterwards: "only" },
  more: { key: "?", label: "More", act: askAll },
};

export function run(name) {
  closeDialog();
  COMMANDS[name].act(state.view);
}

export function commandButton(name, label = COMMANDS[name].label, style = "") {
  const { key } = COMMANDS[name];
  const keys = key && shortcut(key);
  return button(label, () => run(name), { class: style, title: keys, "aria-keyshortcuts": keys });
}

export function drawTools({ phase, paused, deal, full, can_change_table }) {
  draw($("tools"), [phase, paused, deal, full, can_change_table], () => {
    const all = (...names) => names.filter(Boolean).map((name) => commandButton(name));
    if (phase === "over") {
      const night = [commandButton("again", undefined, "go"), commandButton("table")];
      return [can_change_table && night, commandButton("undo", "Not over yet: undo"), all("overrule", "close")];
    }
    return [
      paused ? commandButton("pause", "Resume", "go") : commandButton("pause"),
      all(full ? (deal ? "deal" : "card") : "replay", "undo", "overrule", "challenge", "players", "rulings"),
      all(full && "game_over", "more", "close"),
    ];
  });
}
