"""The cards and the verbs. A line here registers one; docs/architecture.md has the recipes.

The values are stored in saved games and recordings, so they never change.
"""

from enum import StrEnum
from typing import Self


class CardKey(StrEnum):
    """The name of a card's file in `cards/`, and its copies in the deck.

    The rulebook gives 15 Master, 21 Activity and 8 Action cards; they are shared out evenly.
    The order fixes how a seed shuffles, so a new card goes last.
    """

    copies: int

    def __new__(cls, key: str, copies: int = 0) -> Self:
        member = str.__new__(cls, key)
        member._value_, member.copies = key, copies
        return member

    NONE = "", 0
    ROLL_CALL = "roll_call", 0  # played like a card, but never drawn
    MOOSE = "moose", 3
    COPY_CAT = "copy_cat", 3
    ECHO = "echo", 3
    QUESTION = "question", 3
    THUMB = "thumb", 3
    BOMB = "bomb", 3
    CATEGORIES = "categories", 3
    ACTION_STORY = "action_story", 3
    NAMES = "names", 3
    RHYME = "rhyme", 3
    ROCK_PAPER_SCISSORS = "rock_paper_scissors", 3
    STORY = "story", 3
    POINT_LEFT = "point_left", 2
    POINT_RIGHT = "point_right", 2
    SKY_HIGH = "sky_high", 2
    SLAP_JACK = "slap_jack", 2


class Verb(StrEnum):
    """What a command does. Where the wordings of two verbs both fit, the earlier one wins."""

    WHAT_TOPIC = "what_topic"
    HELP = "help"
    UNDO = "undo"
    PAUSE = "pause"
    RESUME = "resume"
    SCORE = "score"
    GAME_OVER = "game_over"
    PLAY_AGAIN = "play_again"
    OVERRULE = "overrule"
    CHALLENGE = "challenge"
    REPLAY = "replay"
    REJECT = "reject"
    COUNTS = "counts"
    FINE = "fine"
    NOBODY = "nobody"
    WHOSE_TURN = "whose_turn"
    WHO_DRAWS = "who_draws"
    WINNING = "winning"
    WHY = "why"
    MASTERS = "masters"
    EXPLAIN = "explain"
    AIM = "aim"
    LETTER = "letter"
    SO_FAR = "so_far"
    LAST_ANSWER = "last_answer"
    CHECK = "check"
    TIME_LEFT = "time_left"
    SUGGEST = "suggest"
    CLOCK = "clock"
    STRICTNESS = "strictness"
    MANNER = "manner"
    HINTS = "hints"
    RULES = "rules"
    STORY = "story"
    ROLL_CALL = "roll_call"
    CALL_OFF = "call_off"
    KEEP_VOICES = "keep_voices"
    FORGET = "forget"
    KEEP_WORDS = "keep_words"
    FORGET_WORDS = "forget_words"
    SKIP = "skip"
    COPY = "copy"
    COPIED = "copied"
    NO_COPY = "no_copy"
    NO_ECHO = "no_echo"
    GIVE = "give"
    MORE_TIME = "more_time"
    USUAL_TIME = "usual_time"
    ANOTHER_PENALTY = "another_penalty"
    NOT_A_TURN = "not_a_turn"
    WAS_A_TURN = "was_a_turn"
    SPOKE = "spoke"
    MISHEARD = "misheard"
    PENALTY = "penalty"
    SAID = "said"
    ANTLERS = "antlers"
    THUMB = "thumb"
    LAST = "last"
    WON = "won"
    DRAWER = "drawer"
    NEXT = "next"
    AWAY = "away"
    BACK = "back"
    LEAVE = "leave"
    RESEAT = "reseat"
    SWAP = "swap"
    RENAME = "rename"
    JOIN = "join"
    BAN = "ban"
    ALLOW = "allow"
    RULE = "rule"
    TOPIC = "topic"
    DRAW = "draw"
    NAMED = "named"
    YES = "yes"
    NO = "no"
    SAY_AGAIN = "say_again"
    CHAT = "chat"
    CHOOSE = "choose"
    ANSWER = "answer"


DECK = [key for key in CardKey for _ in range(key.copies)]
