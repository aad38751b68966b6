// What the table is being asked: by the referee, if play waits for the reply, or else by the card.

import { forPlayer } from "./offers.js";

const NAMING = {
  who: { who: "Who was it?", task: "Click the name", question: "Who was it?" },
  antlers: { who: "Antlers!", task: "Click who was first", question: "Who was first?" },
};
const MOOSE_RULE = { key: "moose", title: "Moose Rule", kind: "master" };

const simply = (label, verb, details) => ({ label, command: { verb, ...details }, blanks: [] });

export const present = ({ seats }) => seats.filter((seat) => !seat.away && !seat.out).map((seat) => seat.name);
/** The players of whom the referee would accept this command. */
export const accepting = ({ seats }, verb) => seats.filter(({ accepts }) => accepts.includes(verb)).map(({ name }) => name);
export const needsName = ({ ask }) => Boolean(NAMING[ask?.kind]);
export const takesTheStage = (view) => needsName(view) || view.ask?.kind === "challenge";

/** A broken rule has nothing to do with the card that lies face up. */
export const cardOf = ({ ask, card }) =>
  (ask?.kind === "antlers" || (ask?.kind === "who" && ask.reason === "banned_word") ? MOOSE_RULE : card);

export function promptOf(view) {
  if (!takesTheStage(view)) return view.prompt;
  if (!needsName(view)) {
    const buttons = [simply("It counts", "counts"), simply("It doesn't", "reject")];
    return { who: "Challenge!", task: "Does it count?", buttons };
  }
  const { kind, suspect } = view.ask;
  const { question, ...words } = NAMING[kind];
  const likeliest = present(view).includes(suspect) ? [simply(`It was ${suspect}`, "named", { player: suspect })] : [];
  return { ...words, buttons: [forPlayer(question, "named", present(view)), ...likeliest, simply("Nobody", "nobody")] };
}
