// The cards that stay on the table: the Moose Rules and the Masters. A click on one plays it.

import { $, button, draw, el, named } from "./dom.js";
import { choice, choices, openDialog } from "./dialogs.js";
import { icon } from "./icons.js";
import { askRule, ruleInWords, whoJudges } from "./moose-rules.js";
import { press } from "./offers.js";

function rule(one) {
  const words = ruleInWords(one);
  return button([el("b", {}, words), el("small", {}, whoJudges(one))], () => askRule(one),
    { class: "rule", title: `Change this rule: ${words}` });
}

function master({ key, title, player, partner, word, does, buttons, icon: drawing }) {
  const duty = does && (partner ? [named(partner), ` ${does} `, word && named(`“${word}”`)] : "Still to choose");
  const open = () => openDialog(`${title}: ${player}`, choices(buttons.map((one) => choice(one.label, () => press(one))), "wide"));
  const holder = el("span", {}, icon(key, drawing), title.replace(/ Master$/, " "), named(player));
  return button([holder, duty && el("small", {}, duty)], open, { class: "master", title: `${title}: ${player}` });
}

export function drawInPlay({ rules, most_rules, masters }) {
  draw($("in-play"), [rules, masters], () => [
    el("h2", {}, "Moose Rules"),
    el("div", { id: "rules" }, rules.map(rule),
      rules.length < most_rules && button("+ Add a rule", () => askRule(), { class: "none" })),
    el("h2", {}, "Masters"),
    masters.length ? masters.map(master) : el("p", { class: "none" }, "None yet"),
  ]);
}
