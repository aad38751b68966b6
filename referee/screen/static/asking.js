// What the table is being asked: by the referee, if it needs a name, or else by the card.

import { forPlayer } from "./offers.js";

const NAMING = {
  who: { who: "Who was it?", task: "Click the name", question: "Who was it?" },
  antlers: { who: "Antlers!", task: "Click who made them first", question: "Who was first?" },
};

export const present = ({ seats }) => seats.filter((seat) => !seat.away && !seat.out).map((seat) => seat.name);
export const needsName = ({ ask }) => Boolean(NAMING[ask?.kind]);

export function promptOf(view) {
  if (!needsName(view)) return view.prompt;
  const { question, ...words } = NAMING[view.ask.kind];
  const nobody = { label: "Nobody", command: { verb: "nobody" }, blanks: [] };
  return { ...words, buttons: [forPlayer(question, "named", present(view)), nobody] };
}
