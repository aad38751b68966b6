// The countdown ring. It runs here, and the referee only corrects it.

import { $ } from "./dom.js";

const SHORT_S = 3;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let timer;
let longest = 0; // of a question to the table, which states no limit

/** Returns whether the ring came or went, which changes the room left for the words. */
export function setClock(clock, age = 0) {
  const ring = $("clock");
  const moved = ring.hidden !== !clock;
  clearInterval(timer);
  ring.hidden = !clock;
  longest = clock && !clock.limit ? Math.max(longest, clock.left) : 0;
  if (!clock) return moved;
  const since = performance.now() / 1000 - age;
  const tick = () => {
    const left = Math.max(0, clock.left - (clock.running ? performance.now() / 1000 - since : 0));
    const seconds = Math.ceil(left - 0.01);
    const share = (calm.matches ? seconds : left) / (clock.limit || longest || 1);
    $("seconds").textContent = Math.abs(seconds);
    $("arc").style.strokeDashoffset = 1 - Math.min(1, share);
    ring.classList.toggle("short", seconds <= SHORT_S);
  };
  $("clock-label").textContent = clock.running || !clock.left ? clock.label : "on hold";
  ring.classList.toggle("still", !clock.running);
  tick();
  if (clock.running) timer = setInterval(tick, 100);
  return moved;
}
