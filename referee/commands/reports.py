"""Questions on the game as a whole. None of them changes it."""

from referee.cards import deck, moose_rules
from referee.events import line
from referee.game.command import Order, Rule, command
from referee.game.state import OUT_AT, Table
from referee.game.step import Step
from referee.terms import DECK, Verb
from referee.words.text import counted, listed

ANY_TIME = Rule.AFTER_THE_GAME | Rule.ASKS


def who_is_next(step: Step) -> None:
    table, round_ = step.table, step.table.round
    if table.winners:
        return
    if table.short_of_players:
        step.say("waiting_for_players")
    elif round_ and deck.card(round_.card).has_turns:
        step.say("your_turn", player=round_.player)
    elif table.options.game == "full":
        step.say("draws_next", player=table.due_to_draw)


@command(
    Verb.WHOSE_TURN,
    ("(whose|who's) (turn|go) [is it]|who('s| is) (next|up)",),
    ("whose turn is it",),
    Rule.ASKS,
)
def whose_turn(step: Step, order: Order) -> None:
    if step.table.round or step.table.options.game == "full":
        who_is_next(step)
    else:
        step.say("no_round")


@command(
    Verb.WHO_DRAWS,
    ("(whose|who's) draw [is it]|who draws [next]",),
    ("who draws next",),
    Rule.ASKS,
)
def who_draws(step: Step, order: Order) -> None:
    if step.table.short_of_players:
        step.say("waiting_for_players")
    elif step.table.options.game == "full":
        step.say("draws_next", player=step.table.due_to_draw)
    else:
        step.say("one_activity")


@command(
    Verb.SCORE,
    (
        "[what('s| is| are)|(tell|give|show) (me|us)|read [out]] [the] score[s]",
        "who('s| is) losing",
        "how many [penalty] cards (does|has) PLAYER (have|got)",
    ),
    ("score", "how many cards does Bob have"),
    ANY_TIME,
    {"holds": "{player} has {cards}."},
)
def score(step: Step, order: Order) -> None:
    table, player = step.table, order.command.player
    if player:
        step.say("holds", player=player, cards=counted(table.cards[player], "card"))
    else:
        step.say("score" if _scores(table) else "no_score", scores=_scores(table))


@command(
    Verb.WINNING,
    ("who('s| is) winning",),
    ("who's winning",),
    ANY_TIME,
    {
        "leads": "{player} leads, with {cards}. Penalty cards: {scores}.",
        "lead": "{names} lead, with {cards}. Penalty cards: {scores}.",
    },
)
def winning(step: Step, order: Order) -> None:
    table = step.table
    best = table.winners or table.leaders
    fewest = table.cards[best[-1]]
    facts = {"player": best[-1], "cards": counted(fewest, "card"), "scores": _scores(table)}
    if table.winners:
        step.say("winners" if best[1:] else "winner", names=", ".join(best[:-1]), **facts)
    elif facts["scores"]:
        step.say("lead" if best[1:] else "leads", names=listed(best), **facts)
    else:
        step.say("no_score")


@command(
    Verb.WHY,
    ("why|what was that (card|penalty) for", "why did PLAYER get (a|that) (card|penalty)"),
    ("what was that card for",),
    ANY_TIME,
    {"card_was_for": "{player}, here is why. {why}", "table_called": "The table called it."},
)
def why(step: Step, order: Order) -> None:
    table, player = step.table, order.command.player
    theirs = [foul for foul in table.penalties if player in (None, foul.holder, foul.player)]
    if not theirs:
        score.run(step, order)
        return
    foul = theirs[-1]
    reason = line("table_called") if foul.why.key == "called" else foul.why
    step.say("card_was_for", player=foul.player, why=reason)
    if foul.holder != foul.player:
        step.say("given", player=foul.holder)


@command(
    Verb.MASTERS,
    ("who are the masters", "who('s| is) MASTER"),
    ("who are the masters", "who is the echo master"),
    ANY_TIME,
    {"masters": "{masters}.", "no_masters": "Nobody holds a Master card."},
)
def masters(step: Step, order: Order) -> None:
    table, asked = step.table, order.command.card
    cards = [card for card in deck.masters() if card.key is asked] or deck.masters()
    held = [card.in_words(table.masters[card.key]) for card in cards if card.key in table.masters]
    if held:
        step.say("masters", masters=". ".join(held))
    else:
        step.say("no_masters" if cards[1:] else "no_such_master", card=cards[0].title)


@command(
    Verb.RULES,
    ("[what are|tell us|read] [the] [moose] rules|what('s| is) banned",),
    ("what are the rules",),
    Rule.ASKS,
)
def rules(step: Step, order: Order) -> None:
    in_play = [moose_rules.in_words(rule) for rule in step.table.moose_rules]
    step.say("rules" if in_play else "no_rules", rules=", and ".join(in_play))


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
    ANY_TIME,
)
def help_(step: Step, order: Order) -> None:
    step.say(f"how_{order.command.card}" if order.command.card.copies else "help")


@command(Verb.EXPLAIN, ("what does this card do",), ("what does this card do",), rules=ANY_TIME)
def explain(step: Step, order: Order) -> None:
    """The card that was named, or else the one that is face up."""
    key = order.command.card or step.table.card
    step.say(f"how_{key}" if key.copies else "help")


@command(
    Verb.AIM,
    ("how do (i|we|you) win",),
    ("how do you win",),
    ANY_TIME,
    {
        "aim_elimination": "Slip up, and you take a card. At {most} you're out. The last two win.",
        "aim_fewest": "Slip up, and you take a card. The fewest wins. The deck has {cards} left.",
    },
)
def aim(step: Step, order: Order) -> None:
    table = step.table
    if table.options.mode == "fewest":
        step.say("aim_fewest", cards=counted(max(0, len(DECK) - table.drawn), "card"))
    else:
        step.say("aim_elimination", most=OUT_AT)


def _scores(table: Table) -> str:
    held = sorted(table.cards.items(), key=lambda pair: -pair[1])
    return ", ".join(f"{name} {count}" for name, count in held if count)
