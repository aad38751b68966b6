// Keeps the latest of each channel, and has every part of the page draw itself from that.

import { setClock } from "./clock.js";
import { drawTools, listenForKeys } from "./controls.js";
import { closeDialog } from "./dialogs.js";
import { $, fitText } from "./dom.js";
import { drawInPlay } from "./in-play.js";
import { connect } from "./link.js";
import { drawReferee } from "./moose.js";
import { drawResults } from "./results.js";
import { drawSeats } from "./seats.js";
import { drawSetup, showMicrophone } from "./setup.js";
import { drawStage } from "./stage.js";
import { drawVerdict } from "./verdict.js";

const state = { view: null, hearing: { status: "waiting", level: 0 }, ended: false };

function drawView(view) {
  if (document.body.dataset.phase !== view.phase) closeDialog();
  document.body.dataset.phase = view.phase;
  if (view.phase === "setup") drawSetup(view);
  if (view.phase === "over") drawResults(view);
  if (view.phase === "game") {
    for (const part of [drawStage, drawVerdict, drawInPlay, drawSeats]) part(view);
  }
  if (view.captions) {
    const caption = view.captions.join(" ");
    if ($("caption").textContent !== caption) $("caption").textContent = caption;
    drawTools(view);
  }
}

function onNews({ view, hearing, clock, ended }) {
  if (hearing) state.hearing = hearing.data;
  if (view) drawView((state.view = view.data));
  const moved = clock && setClock(clock.data, clock.age);
  if (ended) {
    state.ended = true;
    state.hearing = { status: "ended", level: 0 };
    setClock(null);
    closeDialog();
    for (const control of $("app").querySelectorAll("button, input, select")) {
      control.disabled = control.dataset.key !== "l"; // the rulings can still be read
    }
  }
  if (state.view?.phase === "setup" && hearing) showMicrophone(state.hearing);
  if (view || moved) fitText();
  drawReferee(state);
}

function onLost() {
  state.hearing = { status: "lost", level: 0 };
  setClock(null);
  drawReferee(state);
}

addEventListener("resize", fitText);
listenForKeys(state);
connect(onNews, onLost);
