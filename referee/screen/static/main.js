// Keeps the latest of each channel, and has every part of the page draw itself from that.

import { setClock } from "./clock.js";
import { drawTools } from "./commands.js";
import { closeDialog, drawDialog } from "./dialogs.js";
import { $, fitText, spills, toast } from "./dom.js";
import { drawHeard } from "./heard.js";
import { drawInPlay } from "./in-play.js";
import { listenForInput } from "./input.js";
import { connect } from "./link.js";
import { drawReferee } from "./moose.js";
import { drawResults } from "./results.js";
import { drawSeats } from "./seats.js";
import { drawSetup, leaveSetup, showMicrophone } from "./setup.js";
import { drawStage } from "./stage.js";
import { state } from "./state.js";
import { drawVerdict } from "./verdict.js";

const PARTS = {
  waiting: [],
  setup: [drawSetup],
  game: [drawStage, drawVerdict, drawHeard, drawInPlay, drawSeats, drawTools, drawCaption, drawDialog],
  over: [drawResults, drawTools, drawCaption, drawDialog],
};

/** Of a long run of lines, the latest that fit. */
function drawCaption({ captions }) {
  const caption = $("caption");
  if (caption.title === captions.join(" ")) return;
  caption.title = captions.join(" ");
  for (let first = 0; first === 0 || (first < captions.length && spills(caption)); first++) {
    caption.textContent = captions.slice(first).join(" ");
    fitText([caption]);
  }
}

function drawView(view) {
  const last = state.view;
  state.view = view;
  if (last?.phase !== view.phase) {
    closeDialog();
    scrollTo(0, 0);
  }
  if (view.phase !== "setup") leaveSetup();
  document.body.dataset.phase = view.phase;
  for (const part of PARTS[view.phase]) part(view);
  if (last && view.notice && view.notice.number !== last.notice?.number) toast(view.notice.text);
}

function onNews({ view, hearing, clock }) {
  if (hearing) state.hearing = hearing.data;
  if (view) drawView(view.data);
  const moved = clock && setClock(clock.data, clock.age);
  if (state.view?.phase === "setup" && hearing) showMicrophone(state.hearing);
  if (view || moved) fitText();
  if (view) $("answers")?.scrollTo(0, $("answers").scrollHeight); // the foul is the last
  drawReferee(state);
}

/** The last view stays, to be read. */
function onGone() {
  state.gone = true;
  state.hearing = { status: "gone", level: 0 };
  setClock(null);
  closeDialog();
  $("gone").hidden = false;
  for (const control of $("app").querySelectorAll("button, input, select")) control.disabled = true;
  drawReferee(state);
}

addEventListener("resize", () => fitText());
listenForInput();
connect(onNews, onGone);
