// The unfinished games, which a new game never replaces.

import { choice, choices, openDialog } from "./dialogs.js";
import { el } from "./dom.js";

const RECENT_MS = 24 * 3600 * 1000; // an older game is offered, but nobody is asked about it
const WHEN = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

export const isRecent = ({ saved_at }) => Date.now() - saved_at * 1000 < RECENT_MS;

/** With `start`, a new game is the other choice. */
export function askWhichGame(games, resume, start) {
  const game = ({ id, saved_at, seats }) => choice(el("span", {},
    `Resume the game of ${WHEN.format(saved_at * 1000)}`,
    el("small", {}, seats.map(({ name, cards }) => `${name} ${cards}`).join(", "))), () => resume(id));
  const fresh = start && choice(el("span", {}, "Start a new game", el("small", {}, "The unfinished one stays saved")), start, { class: "go" });
  openDialog(start ? "There is an unfinished game" : "Unfinished games", choices([fresh, games.map(game)], "list"));
}
