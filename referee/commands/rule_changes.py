"""Changing a Moose Rule."""

from referee.cards import moose_rules
from referee.cards.master import LONGEST_CHOICE
from referee.cards.moose_rules import INSTEAD
from referee.commands import appeals
from referee.commands.fragments import WORD
from referee.events import Command
from referee.game.command import Order, Rule, command
from referee.game.state import MooseRule
from referee.game.step import Step
from referee.terms import Verb
from referee.words.text import plain


def _short(command: Command) -> Command | None:
    return command if len(command.text.partition(INSTEAD)[0].split()) <= LONGEST_CHOICE else None


@command(
    Verb.BAN,
    (
        f"(ban|forbid) {WORD}",
        "[[the] new [moose] rule [is]] "
        "(no [more] saying|[you|we] (can't|don't) say|nobody (can say|says))"
        " [the word] TEXT",
        "[[the] new [moose] rule [is]] no [more] <text:first names>",
        "[the word] TEXT (is|are) [now] banned",
    ),
    ("ban like", "no first names"),
    Rule.NEEDS_TEXT | Rule.COSTLY,
    check=_short,
)
def ban(step: Step, order: Order) -> None:
    new, old = moose_rules.new_and_old(step.table, order.command.text)
    if plain(new):
        moose_rules.add(step, MooseRule(new.strip(), heard=order.command.verb is Verb.BAN), old)
    else:
        step.say("pardon")


rule = command(
    Verb.RULE,
    ("[the] new [moose] rule [is] TEXT",),
    ("new rule no pointing",),
    Rule.NEEDS_TEXT | Rule.COSTLY,
)(ban.run)


@command(
    Verb.ALLOW,
    (
        f"(allow|unban|un ban|(drop|remove) the rule [on|about]|lift the ban on) {WORD}",
        "[the word] TEXT (is|are) [now] allowed",
    ),
    ("allow like",),
    Rule.NEEDS_TEXT,
    in_place=lambda table, command: any(command.text in plain(r.text) for r in table.moose_rules),
)
def allow(step: Step, order: Order) -> None:
    word, doubt = plain(order.command.text.partition(INSTEAD)[0]), step.table.doubt
    if not word:
        step.say("pardon")
    elif doubt and doubt.foul.ends_round and plain(doubt.foul.heard) == word:  # "allow tomato"
        appeals.counts.run(step, order)
    else:
        moose_rules.drop(step, order.command.text)
