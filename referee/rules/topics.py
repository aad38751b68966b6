"""The drawer's choice of a category or of a word to rhyme with."""

import re
from collections import defaultdict
from collections.abc import Sequence

from referee.events import Guess, Heard
from referee.rules import turns
from referee.rules.game import Game
from referee.rules.table import Round
from referee.words import talk
from referee.words.categories.lookup import find_category
from referee.words.sounds.likeness import distance
from referee.words.sounds.rhyme import hard_to_rhyme
from referee.words.text import plain

NAMING = re.compile(
    r"^(?:(?:the |my )?(?:category|topic|word) is|(?:words? that )?rhymes? with|rhyming with|name"
    r"|time(?= \w+$)) "  # the end of "Rhyme... Time"
)
LIKE_A_TOPIC = re.compile(
    r"(?:things?|types?|kinds?|words?|names?|places?|people|stuff|ways) "
    r"|(?:\w+ )?\w+[^'s]s (?:that|which|who|you|we|with|in|from) \w"  # "animals that fly"
)
KNOWN_TOPIC_ODDS = 10.0  # how much likelier a listed category is than its sound-alikes
PLAUSIBLE = 0.1  # the chance at which another hearing of the topic is kept
PROMPTS = {"categories": "The category is", "rhyme": "The word is"}


def is_awaited(round_: Round) -> bool:
    return round_.card in PROMPTS and not round_.topic


def hear(game: Game, round_: Round, heard: Heard) -> None:
    if heard.speaker not in (None, round_.player) or heard.overlapped or heard.faint:
        return
    guesses = heard.look.guesses
    if not heard.typed and topic_in(round_.card, heard.text):  # a whole round rests on it
        guesses += game.second_look(heard.span, PROMPTS[round_.card]).guesses
    said = [Guess(topic_in(round_.card, guess.text), guess.chance) for guess in guesses]
    if sum(g.chance for g in said if g.text) > sum(g.chance for g in said) / 2:
        choose(game, round_, said, game.table.after(round_.player), heard.span.end)


def topic_in(card: str, text: str) -> str:
    """The topic in what the drawer said; nothing if it was a remark."""
    said = talk.answer_in(text)
    topic = talk.answer_in(NAMING.sub("", said))
    if topic != said:
        return topic
    if card == "rhyme":
        sentence = " " in topic and talk.is_remark(topic)
        return "" if sentence or talk.is_interjection(topic) or topic.count(" ") > 1 else topic
    if not talk.is_remark(topic):
        return topic
    first = topic.partition(" ")[0]
    listed = (category := find_category(topic)) is not None and category.exact
    return topic if listed or (LIKE_A_TOPIC.match(topic) and not talk.is_remark(first)) else ""


def topic_after_card(card: str, text: str) -> str:
    """The topic in the words that follow the card's name. There, even "cool" is a word to rhyme."""
    said = re.sub(r"^(?:with|of|on|for|and|about) ", "", text)
    return topic_in(card, said) or (said if card == "rhyme" and " " not in said else "")


def choose(game: Game, round_: Round, said: Sequence[Guess], first: str, start: float) -> None:
    """Take the likeliest topic, say which was understood, and start the first turn."""
    chances: dict[str, float] = defaultdict(float)
    for guess in said:
        known = round_.card == "categories" and find_category(guess.text)
        chances[guess.text] += guess.chance * (KNOWN_TOPIC_ODDS if known else 1)
    chances.pop("", None)
    topic, *others = sorted(chances, key=lambda text: -chances[text])
    others = [text for text in others if chances[text] > PLAUSIBLE * sum(chances.values())]
    round_.topic = topic
    turns.give_turn(game, round_, first, start)
    if round_.card == "rhyme":
        round_.other_topics = [text for text in others if distance(text, topic) > 0]
        key = "rhyme_hard" if hard_to_rhyme(topic) else "rhyme_begins"
        game.say(key, topic=topic, player=round_.player)
    elif category := find_category(topic):
        round_.other_topics = [t for t in others if find_category(t) not in (None, category)]
        same = category.exact or plain(category.title) == plain(topic)
        key = "category_begins" if same else "category_wider"
        key = key if category.covered else "category_open"
        game.say(key, topic=topic, title=category.title, player=round_.player)
    else:
        game.say("category_unknown", topic=topic, player=round_.player)
