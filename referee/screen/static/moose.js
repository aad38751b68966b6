// The referee's face, and whether it is listening.

import { $, draw } from "./dom.js";
import { icon } from "./icons.js";

const STATUS = {
  waiting: ["pause", "Waking up"],
  loading: ["pause", "Getting ready"],
  setup: ["microphone", "Testing, testing"],
  listening: ["microphone", "Listening"],
  speaking: ["speaker", "Speaking"],
  paused: ["pause", "Paused"],
  deaf: ["muted", "Can't hear!"],
  playing: ["play", "Playing a file"],
  finished: ["stop", "End of the file"],
  gone: ["stop", "Gone"],
};
const SMILE_MS = 2500;
let smiledAt, smiledFor;

function mood(state) {
  const { view, hearing } = state;
  const ruled = view?.ruled;
  if (state.gone) return "asleep";
  if (view?.phase === "over") return "party";
  if (hearing.status === "deaf") return "deaf";
  if (view?.paused || ["waiting", "loading"].includes(hearing.status)) return "asleep";
  if (view?.ask) return "doubt";
  if (ruled?.verdict === "penalty") return "penalty";
  if (ruled?.verdict === "ok") {
    if (smiledFor !== view.rulings.length) {
      [smiledFor, smiledAt] = [view.rulings.length, performance.now()];
      setTimeout(() => drawReferee(state), SMILE_MS + 50);
    }
    if (performance.now() - smiledAt < SMILE_MS) return "ok";
  }
  return hearing.status === "speaking" ? "talking" : "calm";
}

export function drawReferee(state) {
  const { status, level } = state.hearing;
  const [sign, words] = STATUS[status] ?? ["microphone", status];
  const advising = status === "listening" && state.view?.advising;
  $("moose").dataset.mood = mood(state);
  $("status").dataset.status = status;
  draw($("status-words"), [status, advising], () => [
    icon(sign),
    advising ? "Too loud: advising" : words,
  ]);
  for (const meter of document.querySelectorAll(".meter")) meter.style.setProperty("--level", level);
}
