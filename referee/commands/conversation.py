"""Being talked to: an offer of what may have been meant, its yes or no, and small talk."""

from msgspec.structs import replace

from referee.cards import deck
from referee.commands.registry import obey, specs
from referee.events import Command, Heard
from referee.game.command import Order, Rule, command
from referee.game.step import Step
from referee.terms import Verb
from referee.words.talk import without_fillers

CONTINUES_S = 3.0  # "Referee..." waits this long for the rest
PROMPTED_S = 2.0  # and so much longer, after saying that it is listening
# How "Did you mean...?" ends. A verb that is not here has its first example.
MEANT = {
    Verb.DRAW: "that the card is {card}",
    Verb.PENALTY: "a penalty for {player}",
    Verb.ANOTHER_PENALTY: "another penalty for {player}",
    Verb.SAID: "that {player} said {text}",
    Verb.LAST: "that {player} was last",
    Verb.THUMB: "that {player} had the last thumb",
    Verb.WON: "that {player} won the throw",
    Verb.NAMED: "that it was {player}",
    Verb.ANTLERS: "that {player} made antlers first",
    Verb.COPIED: "that {player} copied",
    Verb.NO_COPY: "that {player} didn't copy",
    Verb.NO_ECHO: "that {player} didn't echo",
    Verb.GIVE: "that the card goes to {player}",
    Verb.OVERRULE: "that I should take the card back",
    Verb.COUNTS: "that the answer counts",
    Verb.REJECT: "that the answer doesn't count",
    Verb.CHALLENGE: "to challenge that answer",
    Verb.NOT_A_TURN: "that it wasn't an answer",
    Verb.WAS_A_TURN: "that it was an answer",
    Verb.SPOKE: "that {player} said it",
    Verb.MISHEARD: "that the answer was {text}",
    Verb.NEXT: "that {player} is next",
    Verb.DRAWER: "that {player} draws next",
    Verb.AWAY: "that {player} is away",
    Verb.BACK: "that {player} is back",
    Verb.LEAVE: "that {player} is leaving the game",
    Verb.JOIN: "that {text} joins",
    Verb.RESEAT: "that {player} sits after {other}",
    Verb.SWAP: "that {player} and {other} change seats",
    Verb.RENAME: "that {player} is now called {text}",
    Verb.MORE_TIME: "more time for {player}",
    Verb.USUAL_TIME: "the usual time for {player}",
    Verb.BAN: "to ban {text}",
    Verb.ALLOW: "to allow {text}",
    Verb.RULE: "the new rule, {text}",
    Verb.TOPIC: "to play with {text}",
    Verb.CHOOSE: "to choose {text} {other}",
    Verb.CLOCK: "to change the clock, {text}",
    Verb.STRICTNESS: "that I should be {text}",
    Verb.MANNER: "that I should be {text}",
    Verb.HINTS: "hints {text}",
    Verb.CHECK: "to ask about {text}",
    Verb.SKIP: "to skip this round",
    Verb.GAME_OVER: "to end the game",
    Verb.PLAY_AGAIN: "to start a new game",
    **{verb: f"to {verb}" for verb in (Verb.UNDO, Verb.PAUSE, Verb.RESUME)},
}


def did_you_mean(step: Step, meant: Command) -> None:
    """The referee is unsure of a command, so it asks before it acts."""
    title = deck.card(meant.card).title if meant.card else "a new one"
    facts = {"player": meant.player or "somebody", "other": meant.other or "", "card": title}
    words = MEANT.get(meant.verb) or f"to say, {specs()[meant.verb].examples[0]}"
    step.offer("did_you_mean", meant, meant=words.format(text=meant.text, **facts).strip())


def note_talk(step: Step, heard: Heard) -> None:
    """The table has gone on to other things, so a later "yes" is not for the referee."""
    awaited = step.table.awaited_reply
    step.table.last_talk = replace(heard, second_passes=(), requests=())
    if awaited and awaited.offered and without_fillers(heard.text) and not heard.overlapped:
        step.table.awaited_reply = None


def keep_unfinished(
    step: Step, heard: Heard | None, awaited: bool = False, before: Command | None = None
) -> None:
    """The first words of a command, kept for its rest. They are `awaited` if they got no reply.

    If nothing follows, they end the command `before` them: "Bob lost... referee".
    """
    table, heard = step.table, heard and replace(heard, second_passes=(), requests=())
    table.unfinished_command, table.command_before, table.last_talk = heard, before, None
    table.prompt_at = heard.span.end + CONTINUES_S if heard and awaited else None


def forget_unfinished(step: Step) -> None:
    keep_unfinished(step, None)


def prompt(step: Step, now: float) -> None:
    """Whoever called the referee and said no more is told, once, that it heard."""
    table, begun = step.table, step.table.unfinished_command
    if table.prompt_at is None or now <= table.prompt_at:
        return
    if before := table.command_before:
        forget_unfinished(step)
        obey(step, Order(before))
    elif begun and table.prompt_at > begun.span.end:
        step.say("listening")
        later = replace(begun.span, end=table.prompt_at + PROMPTED_S)
        table.unfinished_command = replace(begun, first=replace(begun.first, span=later))
    elif not begun or now > begun.span.end + CONTINUES_S:
        table.prompt_at = None


@command(
    Verb.YES,
    ("(yes|yeah|yep|yup|sure|okay|ok|correct|right|exactly) [please|do it]|[please] do [it]",),
    ("yes", "do it"),
    Rule.AFTER_THE_GAME,
    {
        "did_you_mean": "Did you mean {meant}?",
        "listening": "I'm listening.",
        "which_player": "Which player?",
    },
)
def yes(step: Step, order: Order) -> None:
    if order.offered:
        obey(step, Order(order.offered, offered=order.offered))
    else:
        step.say("listening")


@command(
    Verb.NO,
    ("(no|nope|nah) [thanks]|never mind|forget it|leave it",),
    ("never mind",),
    Rule.AFTER_THE_GAME | Rule.ASKS,
    {"as_you_were": "As you were."},
)
def no(step: Step, order: Order) -> None:
    step.say("as_you_were")


@command(
    Verb.SAY_AGAIN,
    ("say (that|it) [again]|repeat that|pardon|what",),
    ("say that again",),
    Rule.AFTER_THE_GAME | Rule.ASKS,
    {"say_again": "I haven't said anything yet."},
)
def say_again(step: Step, order: Order) -> None:
    step.say("say_again")


@command(
    Verb.CHAT,
    rules=Rule.AFTER_THE_GAME | Rule.ASKS,
    lines={
        "thanked": "You're welcome.",
        "grumbled_at": "Noted. You can always overrule me.",
        "not_understood": "Sorry, I can't help with that. Ask me for help to hear what I can do.",
    },
)
def chat(step: Step, order: Order) -> None:
    replies = {"thanks": "thanked", "grumble": "grumbled_at", "hello": "listening"}
    step.say(replies.get(order.command.text, "not_understood"))
