"""What the referee says when asked. None of it changes the game."""

from referee.rules.cards import deck, moose_rules
from referee.rules.command import Order, Rule, command
from referee.rules.table.step import Step
from referee.terms import Verb


def who_is_next(step: Step) -> None:
    table, round_ = step.table, step.table.round
    if table.winners:
        return
    if round_ and deck.card(round_.card).has_turns:
        step.say("your_turn", player=round_.player)
    elif table.options.game == "full":
        step.say("draws_next", player=table.due_to_draw)


@command(
    Verb.WHOSE_TURN,
    (
        "(whose|who's) (turn|go|draw) [is it]|who('s| is) (next|up)",
        "who draws [next]",
    ),
    ("whose turn is it",),
)
def whose_turn(step: Step, order: Order) -> None:
    who_is_next(step)


@command(
    Verb.SCORE,
    (
        "[what('s| is| are)|(tell|give|show) (me|us)|read [out]] [the] score[s]",
        "who('s| is) (winning|losing)|how many [penalty] cards ANYTHING",
    ),
    ("score", "who's winning"),
    Rule.AFTER_THE_GAME,
)
def score(step: Step, order: Order) -> None:
    held = sorted(step.table.cards.items(), key=lambda pair: -pair[1])
    scores = ", ".join(f"{name} {count}" for name, count in held if count)
    step.say("score" if scores else "no_score", scores=scores)


@command(
    Verb.RULES,
    ("[what are|tell us|read] [the] [moose] rules|what('s| is) banned",),
    ("what are the rules",),
)
def rules(step: Step, order: Order) -> None:
    listed = [moose_rules.in_words(rule) for rule in step.table.moose_rules]
    step.say("rules" if listed else "no_rules", rules=", and ".join(listed))


@command(
    Verb.HELP,
    (
        "[i need|we need] help [me|us]",
        "what can (i|we) say|what are the commands|how does this work",
        "(how (do (i|we|you)|to) (play|do)|explain|help with|tell (me|us) about) CARD",
        "(what('s| is| are)|[what are] [the] rules (of|for)) CARD",
        "how (does|do) CARD (work|go)|what does CARD (do|mean)",
    ),
    ("help", "how do we play rhyme time"),
    Rule.AFTER_THE_GAME,
)
def explain(step: Step, order: Order) -> None:
    step.say(f"how_{order.command.card}" if order.command.card.copies else "help")
