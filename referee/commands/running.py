"""Running the game: pausing, skipping, whose turn it is, undo, and the game's end."""

from referee.cards import deck
from referee.commands import drawing, reports
from referee.commands.fragments import A_WHILE, THAT
from referee.events import NewGame
from referee.game.command import Order, Rule, command
from referee.game.step import Step
from referee.terms import Verb

RESUMED_S = 5.0  # the least time left in a turn after a pause


@command(
    Verb.UNDO,
    (f"undo {THAT}|undo [the] last [WORD]|go back|scratch that|cancel that",),
    ("undo", "scratch that"),
    Rule.AFTER_THE_GAME,
)
def undo(step: Step, order: Order) -> None:
    step.undo = True


@command(
    Verb.PAUSE,
    (
        f"pause [it|the game|the clock] {A_WHILE}|timeout|time out|stop the clock[s]",
        "(hold on|hang on|wait) [a (moment|minute|second|sec)]|take a break",
    ),
    ("pause", "hold on a second"),
    Rule.NOT_UNDONE,
)
def pause(step: Step, order: Order) -> None:
    step.table.paused = True
    step.say("paused")


@command(
    Verb.RESUME,
    (
        "(resume|continue|unpause) [the game|play|playing]",
        "carry on|play on|go on|keep going|we're (back|ready)",
    ),
    ("resume", "carry on"),
    Rule.NOT_UNDONE,
    in_place=lambda table, command: (
        not table.phase.runs_clocks or bool(table.round and table.round.on_break)
    ),
)
def resume(step: Step, order: Order) -> None:
    """The turn goes on with the time that it had left. A vote ends only if it was not paused."""
    table, round_ = step.table, step.table.round
    if table.phase.is_a_vote:
        step.close_doubt()
    interrupted, table.paused = table.paused and table.doubt, False
    if not round_ or not deck.card(round_.card).activity:
        step.say("play_on")
    elif round_.clock:
        least = table.now + min(RESUMED_S, round_.clock.limit)
        round_.called_at, round_.clock.deadline = None, max(round_.clock.deadline, least)
    else:
        round_.called_at = None
        deck.restart_turn(step, round_)
    if interrupted:
        step.put_to_the_table(interrupted.kind, interrupted.foul)
    else:
        reports.who_is_next(step)


@command(
    Verb.SKIP,
    (
        f"skip {THAT}|skip (this|that|the) (card|round)",
        "(end|stop) [the|this] round|[the] round['s| is] over",
    ),
    ("skip this card",),
    Rule.COSTLY,
    in_place=lambda table, command: table.round is not None,
)
def skip(step: Step, order: Order) -> None:
    if round_ := step.table.round:
        deck.card(round_.card).skip(step, round_)
    else:
        reports.who_is_next(step)


@command(
    Verb.NEXT,
    (
        "PLAYER ((is|goes|is up) next|is up|starts|goes first)",
        "[it's|it is] PLAYER (turn|go|next)",
        "next (is|up is) PLAYER",
    ),
    ("Bob is next", "it's Cleo's turn"),
    Rule.NEEDS_PLAYER | Rule.NOT_FOR_THE_ABSENT,
    in_place=lambda table, command: not table.challenged,
)
def is_next(step: Step, order: Order) -> None:
    round_ = step.table.round
    if round_ and deck.card(round_.card).activity:
        step.move_on()
        deck.card(round_.card).give_turn(step, round_, order.player, step.table.now)
        step.say("your_turn", player=round_.player)
    else:
        drawing.draws_next.run(step, order)


@command(Verb.ANSWER, rules=Rule.NEEDS_TEXT)
def answer(step: Step, order: Order) -> None:
    """Typed words go to the listeners as speech, so only a misheard command comes here."""
    step.say("pardon")


@command(
    Verb.GAME_OVER,
    (
        "[the|it's|that's] game['s| is] over",
        "(end|stop|finish) [of] [the] game|we('re| are) (done|finished)",
    ),
    ("game over",),
    Rule.COSTLY,
)
def game_over(step: Step, order: Order) -> None:
    step.table.over = True


@command(
    Verb.PLAY_AGAIN,
    ("play again|[start|play] [a|another] (new game|rematch)|[play] another game",),
    ("play again", "new game"),
    Rule.AFTER_THE_GAME | Rule.NOT_UNDONE | Rule.COSTLY,
    {"still_playing": "This game isn't over. Shall I start a new one anyway?"},
    in_place=lambda table, command: table.finished,
)
def play_again(step: Step, order: Order) -> None:
    if step.table.finished or order.offered == order.command:
        step.out.append(NewGame())
    else:
        step.offer("still_playing", order.command)
