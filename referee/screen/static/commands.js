// Every command that has a button or a key. The keys are those of the terminal.

import { accepting, present } from "./asking.js";
import { choice, choices, closeDialog, confirmation, openDialog, textBox } from "./dialogs.js";
import { $, button, draw, el, named, toast } from "./dom.js";
import { openRound } from "./heard.js";
import { icon } from "./icons.js";
import { order, post } from "./link.js";
import { askRule } from "./moose-rules.js";
import { openPlayers } from "./players.js";
import { rulingsList } from "./rulings.js";
import { state } from "./state.js";

const route = (path) => async () => toast(await post(path));
const typed = (words) => (text) => post("typed", `${words} ${text}`.trim());
const seatLabel = (name, n) => [el("kbd", {}, n + 1), named(name)];

/** As in the terminal, the key has typed the first words, and Enter sends the line. */
const aboutPlayer = (verb, title, words = verb) => ({
  when: (view) => accepting(view, verb).length > 0,
  act: ({ seats }) => openDialog(title, textBox("A seat number or a name", typed(words)), choices(seats.map(({ name, accepts }, n) =>
    accepts.includes(verb) && choice(seatLabel(name, n), () => order(verb, { player: name }))))),
});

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

const askCommand = () => openDialog("Type a command", textBox("As you would say it: Dan joins after Bob", typed("")));

/** A line that is no command, or that a player is named for, is taken as speech would be. */
function askAnything(view, value) {
  const speaker = el("select", { "aria-label": "Who said it" },
    el("option", {}, "Said by anybody"), present(view).map((name) => el("option", { value: name }, name)));
  const send = (text) => (speaker.selectedIndex ? post("command", { verb: "answer", text, player: speaker.value }) : post("words", text));
  openDialog("Type a command, or what a player said",
    textBox("Dan joins after Bob", send, { value, beside: speaker }), keyHint(value));
}

/** The words that the card is waiting for, or else any. */
export function askWords(view, value = "") {
  const wanted = view.prompt?.buttons.find(({ blanks }) => blanks.length === 1 && !blanks[0].among);
  if (!wanted) return askAnything(view, value);
  const { command, blanks: [{ field, question }] } = wanted;
  const send = (text) => (/^referee\b/i.test(text) ? typed("")(text) : post("command", { ...command, [field]: text }));
  openDialog(question, textBox(question, send, { value, hint: "" }), keyHint(value));
}

function askAll(view) {
  const listed = Object.entries(COMMANDS).filter(([name]) => name !== "more" && isOffered(name, view));
  const cap = (key) => key && el("kbd", { "aria-hidden": "true" }, key === " " ? "space" : key);
  openDialog("What can be done now. With a letter, hold Alt",
    choices(listed.map(([name, { label, key }]) => choice([cap(key), label], () => run(name))), "dense"));
}

const showRulings = (view) => openDialog(view.round?.spoken ? "Rulings (no words until the round ends)" : "This game's rulings", rulingsList(view));

const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

const confirmed = (verb, title, label) => ({ verb, act: () => confirmation(title, label, () => order(verb)) });
const afterTheGame = ({ phase, can_change_table }) => phase === "over" && can_change_table;

// Each is offered while the referee accepts its `verb`, and `when` holds. With no `act`, it sends that verb.
export const COMMANDS = {
  pause: { key: " ", label: "Pause", verb: "pause", act: (view) => order(view.paused ? "resume" : "pause") },
  card: { key: "w", label: "Card drawn", verb: "draw", act: askCard },
  deal: { key: "d", label: "Deal", verb: "draw", when: ({ deal }) => deal },
  skip: { key: "k", label: "Skip", verb: "skip" },
  undo: { key: "u", label: "Undo", verb: "undo" },
  overrule: { key: "o", label: "Overrule", verb: "overrule" },
  challenge: { key: "c", label: "Challenge", verb: "challenge" },
  replay: { key: "r", label: "Replay", verb: "replay" },
  counts: { key: "y", label: "It counts", verb: "counts" },
  reject: { key: "n", label: "It doesn't count", verb: "reject" },
  penalty: { key: "p", label: "Penalty", ...aboutPlayer("penalty", "Penalty to whom?") },
  give: { key: "g", label: "Pass the last card on", ...aboutPlayer("give", "Who gets the last card?", "give it to") },
  next: { key: "t", label: "Whose turn", ...aboutPlayer("next", "Whose turn is it?") },
  answer: { key: "/", label: "Type words", verb: "answer", act: askWords },
  round: { label: "Correct the round", when: ({ correctable }) => correctable, act: openRound },
  copy: { key: "m", label: "Copy Cat count", verb: "copy" },
  antlers: { key: "A", label: "First antlers", ...aboutPlayer("antlers", "Who made antlers first?") },
  players: { label: "Players", verb: "join", act: openPlayers },
  away: { key: "a", label: "Away", ...aboutPlayer("away", "Who is away?") },
  back: { key: "b", label: "Back", ...aboutPlayer("back", "Who is back?") },
  roll_call: { key: "v", label: "Roll call", verb: "roll_call" },
  keep_voices: { label: "Keep our voices", verb: "keep_voices" },
  forget: { label: "Forget our voices", ...confirmed("forget", "Forget every voice?", "Forget them") },
  ban: { key: "x", label: "New Moose Rule", verb: "ban", act: () => askRule() },
  allow: { key: "z", label: "Drop a rule", verb: "allow", act: () => openDialog("Drop a Moose Rule", textBox("The word or the rule", typed("allow"))) },
  score: { key: "s", label: "Say the score", verb: "score" },
  help: { key: "h", label: "Spoken help", verb: "help" },
  rulings: { key: "l", label: "Rulings", act: showRulings },
  command: { key: ":", label: "Any command", act: askCommand },
  full_screen: { label: "Full screen", act: fullScreen },
  game_over: { key: "E", label: "Game over", ...confirmed("game_over", "Is the game over?", "Name the winners") },
  close: { key: "q", label: "Close", act: () => confirmation("Close the referee?", "Close it", route("close")) },
  again: { label: "Play again", verb: "play_again", when: afterTheGame },
  table: { label: "Change the table", when: afterTheGame, act: route("table") },
  more: { key: "?", label: "More", act: askAll },
};

export function isOffered(name, view = state.view) {
  const { verb, when } = COMMANDS[name];
  return (!verb || view.accepts.includes(verb)) && Boolean(when?.(view) ?? true);
}

export function run(name) {
  const { verb, act = () => order(verb) } = COMMANDS[name];
  closeDialog();
  act(state.view);
}

export function commandButton(name, label = COMMANDS[name].label, style = "") {
  const { key } = COMMANDS[name];
  const keys = key && shortcut(key);
  return button(label, () => run(name), { class: style, title: keys, "aria-keyshortcuts": keys, disabled: !isOffered(name) });
}

/** In play, a button that is not offered keeps its place, so that none moves under the mouse. */
export function drawTools({ phase, paused, deal, full }) {
  const offered = Object.keys(COMMANDS).filter((name) => isOffered(name));
  draw($("tools"), [phase, paused, deal, full, offered], () => {
    const all = (...names) => names.filter(Boolean).map((name) => commandButton(name));
    if (phase === "over") {
      const night = [commandButton("again", undefined, "go"), commandButton("table"), commandButton("undo", "Not over yet: undo")];
      return [...night, ...all("overrule", "more", "close")].filter(({ disabled }) => !disabled);
    }
    return [
      paused ? commandButton("pause", "Resume", "go") : commandButton("pause"),
      all(full ? (deal ? "deal" : "card") : "replay", "undo", "overrule", "challenge", "players", "rulings"),
      all(full && "game_over", "more", "close"),
    ];
  });
}
