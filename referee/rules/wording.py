"""The words of every line. Lines are short: the table waits while the referee speaks.

Those that only one card or command says are in its own file.
"""

from collections import Counter, defaultdict
from functools import cache

from referee.cards import deck
from referee.commands.registry import specs
from referee.events import Line
from referee.words.speech import as_spoken
from referee.words.text import printable

# Why a turn is a foul. These follow "Penalty, Bob." and the questions about a suspected foul.
WHY = {
    "repeat": "{first} already said {answer}.",
    "own_repeat": "You already said {answer}.",
    "rejected": "{answer} doesn't count.",
    "timeout": "Time's up.",
    "gave_up": "You gave up.",
    "banned_word": "The word {word} is banned.",
    "first_name": "No first names: I heard {word}.",
    "confirmed": "I heard {word} too.",
    "stuck": "You were stuck.",
    "slipped": "You slipped in {card}.",
    "was_last": "You were last.",
    "called": "",
}
# The same, put as a question where the referee is not sure enough.
UNSURE = {
    "timeout": "Time, {player}. Did I miss your answer?",
    "not_full_name": "Time, {player}. Did I miss a last name?",
    "bomb": "Did {player} draw the Bomb? Your call.",
    "called": "A card for {player}? Your call.",
    "no_echo": "Did {player} miss an echo? Your call.",
    "story_one_word": "Was that one new word, {player}? Your call.",
}
WHOSE_CARD = "Who takes the card?"

LINES = {
    "penalty": "Penalty, {player}. {why}",
    "retry": "Once more, {player}?",
    "vote": "{heard}? It counts unless you challenge.",
    "challenge": "{heard} is challenged. Tell me if it counts.",
    "challenge_lapsed": "The answer stands.",
    "confirm": "Was that {player}? {why} Your call.",
    "who": "{why} Who was it?",
    "who_drew": "Who drew that?",
    "topic_begins": "{topic}. {player} starts.",
    "time_warning": "{seconds} seconds, {player}.",
    "unsure_turn": "I make it your turn, {player}.",
    "clock_stopped": "The clock is stopped.",
    "card_stands": "The card stands, {player}. {why}",
    "card_moved": "That card is {player}'s, not {other}'s.",
    "your_turn": "Your turn, {player}.",
    "draws_next": "{player} draws.",
    "play_on": "Play on.",
    "pardon": "Say that again?",
    "welcome": "Welcome to Moose Master. {player} draws first. Tell me each card.",
    "welcome_dealing": "Welcome to Moose Master. {player} is first. Ask me for the next card.",
    "resumed": "Welcome back. The game is paused until you tell me to resume.",
    "save_mended": "Part of the saved game was damaged, but the score is safe.",
    "save_incomplete": "The saved game was damaged, and I may have lost a card. Check the score.",
    "not_the_partner": "That is {player}'s job.",
    "master_restored": "{player} is Master again.",
    "opened": "{card}: {answer}. {player} is next.",
    "last_card": "Last card!",
    "rule_added": "New Moose Rule: {rule}.",
    "rule_dropped": "The rule on {rule} is gone.",
    "no_such_rule": "There is no rule on {rule}.",
    "rules": "The Moose Rules: {rules}.",
    "no_rules": "I know of no Moose Rules.",
    "cannot_hear_word": "I can't listen for {word}, so call that one yourselves.",
    "overruled": "Overruled. {player} puts the card back.",
    "overruled_earlier": "Overruled. {player} puts back an earlier card. {why}",
    "given": "The card goes to {player}.",
    "undone": "Undone.",
    "paused": "Paused until you tell me to resume.",
    "score": "Penalty cards: {scores}.",
    "no_score": "Nobody has a Penalty card.",
    "away": "Skipping {player}.",
    "back": "Welcome back, {player}.",
    "is_away": "{player} is away. Tell me when they are back.",
    "is_out": "{player} is out of the game.",
    "back_in": "{player} is back in.",
    "swapped": "{player} and {other} change seats.",
    "already_ruled": "{player} already has that card.",
    "to_whom": "To whom?",
    "left": "Goodbye, {player}.",
    "seated": "{player} sits after {other}.",
    "more_time": "{player} gets twice the time.",
    "usual_time": "{player} gets the usual time.",
    "too_few": "I need two players at the table.",
    "waiting_for_players": "I need two players, so I'll wait. Tell me when somebody is back.",
    "master_ends": "Without {player}, the {card} card ends.",
    "master_sleeps": "The {card} card sleeps until {player} is back.",
    "sat_out": "{player} missed too much of this game to win it.",
    "cannot_join": "I can't seat {player}: the name is taken, or the table is full.",
    "no_such_player": "{player} isn't at this table.",
    "no_such_master": "There is no {card}.",
    "nothing_asked": "There is nothing to decide.",
    "nothing_noticed": "I didn't catch it. Whose penalty?",
    "nothing_to_challenge": "There is no answer to challenge.",
    "nothing_to_overrule": "There is no penalty to take back.",
    "nothing_to_give": "There is no card to give.",
    "nothing_to_replay": "I have nothing to replay.",
    "nothing_to_undo": "There is nothing to undo.",
    "undo_limit": "I can't go back more than {steps} steps.",
    "which_card": "Which card was it?",
    "one_activity": "We are playing just this one activity.",
    "game_is_over": "The game is over.",
    "out": "That's seven. {player} is out.",
    "last_chance": "That's six, {player}. One more and you're out.",
    "long_round": "What a round: {answers}!",
    "winner": "{player} wins!",
    "winners": "{names} and {player} win!",
    "award_quick_wit": "Quickest wit: {player}.",
    "award_parrot": "Parrot of the night: {player}.",
    "award_daydreamer": "Daydreamer: {player}.",
    "award_loose_lips": "Loosest lips: {player}.",
    "award_bomb_magnet": "Bomb magnet: {player}.",
    "too_loud": "It's too loud for me to be fair. I'll only advise.",
    "quiet_again": "That's better. I'm ruling again.",
    "help": (
        "Call me by name, and use your own words. Tell me each card that you draw. Tell me who "
        "gets a penalty. If I'm wrong, say overrule. Say pause for a break. And ask me anything "
        "about the game, such as the score."
    ),
    "microphone_silent": (
        "The microphone is silent, so the clocks have stopped. Check that it isn't muted, and "
        "that this program may use it in your privacy settings."
    ),
    "microphone_lost": "I have lost the microphone, so the clocks have stopped. I'll keep trying.",
    "microphone_back": "I can hear again.",
    "slept": "The laptop was asleep, so the game is paused.",
    "stalled": "I was held up, and missed what was just said.",
    "voice_failed": "My voice isn't working ({cause}), so read my lines here.",
    "cannot_save": "I can't save {what} ({cause}). Play goes on, and I'll keep trying.",
}
# The lines of a long night, in turn after the usual one. Each keeps the words that players listen
# for, and a penalty's first sentence can be rendered before its reason is known.
OTHER_WORDINGS = {
    "penalty": (
        "Penalty, {player}. {why} Take a card.",
        "Penalty, {player}. {why} Bad luck.",
        "Penalty, {player}. {why} One for your pile.",
    ),
    "your_turn": ("Over to you, {player}.", "You're up, {player}.", "Go ahead, {player}."),
    "draws_next": ("{player} draws next.", "Now {player} draws.", "{player} draws a card."),
    "retry": ("Again, please, {player}?", "What was that, {player}?"),
    "play_on": ("Carry on.", "On we go."),
    "pardon": ("Sorry, say that again?", "Sorry, I didn't catch that."),
    "overruled": (
        "Overruled. The table has spoken, {player}: put it back.",
        "Overruled. My mistake, {player}.",
    ),
    "given": ("That one is yours, {player}.", "A present for {player}."),
    "undone": ("Undone. It never happened.", "Undone. Forget I spoke."),
    "back": ("Good to have you back, {player}.",),
    "last_chance": ("Six cards, {player}. Tread carefully.", "Thin ice, {player}: that's six."),
    "long_round": ("{answers}. Well played, all.", "That one ran to {answers}."),
    "paused": ("Paused. Tell me when to resume.", "Paused. I'll wait until you resume."),
    "not_understood": ("Sorry, that's not something I can do. I only know this game.",),
    "listening": ("Go on.", "Yes?"),
    "thanked": ("Any time.", "All part of the job."),
    "grumbled_at": ("I call what I hear. Overrule me if I'm wrong.",),
    "already_ruled": ("I got that one. {player} already has that card.",),
    "category_begins": ("Categories: {title}. {player} is first.",),
    "rhyme_begins": ("Rhyme with {topic}. {player} is first.",),
    "drew_categories": ("Categories. Name one, {player}.", "Categories. Your choice, {player}."),
    "drew_rhyme": ("Rhyme Time. Give us a word, {player}.",),
    "drew_names": ("Name Game. Someone famous, {player}.",),
    "drew_story": ("Story Time. Start us off, {player}.",),
}


@cache
def templates() -> dict[str, str]:
    found = WHY | LINES
    for spec in specs().values():
        found |= spec.lines
    for card in deck.every():
        standard = {f"how_{card.key}": card.how, f"drew_{card.key}": card.announcement}
        found |= card.lines | {key: text for key, text in standard.items() if text}
    return found


def every_wording() -> dict[str, tuple[str, ...]]:
    return {key: (usual, *OTHER_WORDINGS.get(key, ())) for key, usual in templates().items()}


class Wording:
    """A night's lines in words. No common line is worded the same way twice running."""

    def __init__(self) -> None:
        self._times: Counter[str] = Counter()
        self._last: tuple[str, str] | None = None

    def words(self, line: Line, plain: bool = False) -> tuple[str, str]:
        """As it is written, and as it is spoken."""
        if line.key == "say_again" and self._last:
            return self._last
        times = 0 if plain else self._times[line.key]
        self._last = words_for(line, times), speech_for(line, times)
        self._times[line.key] += 1
        return self._last


def words_for(line: Line, times: int = 0) -> str:
    """`times`: how often the line has been said before."""
    facts = defaultdict(str, line.facts)
    why = facts["why"]
    if line.key == "confirm" and why in UNSURE:
        return UNSURE[why].format_map(facts)
    if (line.key, why) == ("who", "called"):
        return WHOSE_CARD
    facts["why"] = _filled(templates()[why], facts) if why else ""
    wordings = templates()[line.key], *OTHER_WORDINGS.get(line.key, ())
    text = _filled(wordings[times % len(wordings)], facts)
    return " ".join(printable(text).split())


def speech_for(line: Line, times: int = 0) -> str:
    """For the voice, to which only the line's own stops end a sentence."""
    return words_for(Line(line.key, {k: as_spoken(v) for k, v in line.facts.items()}), times)


def _filled(template: str, facts: dict[str, str]) -> str:
    """An answer that opens a sentence gets a capital. A player's name stays as typed."""
    text = template.format_map(facts)
    return text[:1].upper() + text[1:] if template.startswith(("{answer}", "{heard}")) else text
