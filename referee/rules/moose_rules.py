"""The two Moose Rules in play, and the ones among them that can be heard."""

import re

from referee.events import Heard, Reason
from referee.rules import spotting
from referee.rules.game import Game, line
from referee.rules.table import FIRST_NAMES, MOOSE_RULES_IN_PLAY, Foul, MooseRule, Table
from referee.words.frequency import zipf
from referee.words.sounds import distance
from referee.words.text import plain, tokens

SUSPECT = 0.3  # the chance of a banned word that earns a second look
SURE = {"lenient": 0.95, "normal": 0.8, "strict": 0.7}
EVERYDAY_ZIPF = 5.4  # "an", "and" and "will" are words, even at a table with Ann and Will
SPELLINGS = {"um": ("umm", "uhm", "erm"), "okay": ("ok",), "ok": ("okay",), "uh": ("uhh",)}


def listened_for(table: Table) -> list[str]:
    rules = [plain(rule.text) for rule in table.moose_rules if rule.heard]
    words = [rule for rule in rules if rule != FIRST_NAMES]
    return words + (table.names if FIRST_NAMES in rules else [])


def add(game: Game, rule: MooseRule, instead_of: str = "") -> None:
    """Two are in play, so a third takes the place of the one named, or else of the older."""
    rules = game.table.moose_rules
    gone = [old for old in rules if plain(old.text) in (plain(rule.text), plain(instead_of))]
    for old in gone or rules[: max(0, len(rules) + 1 - MOOSE_RULES_IN_PLAY)]:
        rules.remove(old)
        if plain(old.text) != plain(rule.text):
            game.say("rule_dropped", rule=old.text)
    rules.append(rule)
    game.say("word_banned" if rule.heard else "rule_added", rule=rule.text)


def drop(game: Game, text: str) -> None:
    rules = game.table.moose_rules
    if found := [rule for rule in rules if distance(rule.text, text) == 0]:
        rules.remove(found[0])
        game.say("rule_dropped", rule=found[0].text)
    else:
        game.say("no_such_rule", rule=text)


def hear(game: Game, heard: Heard, is_move: bool) -> None:
    table = game.table
    if heard.overlapped or heard.faint:
        return
    for word in listened_for(table):
        is_name = word in table.names
        if is_name and (is_move or word == heard.speaker):  # "Bob Marley" is an answer
            continue

        def said(text: str, word: str = word, is_name: bool = is_name) -> bool:
            return _names(word, text) if is_name else _says(word, text)

        chance = spotting.average([heard.look], said)
        if not heard.typed and chance > SUSPECT:  # no prompt, which would suggest the word
            second = game.second_look(heard.span, "")
            chance = spotting.average([heard.look, second], said) if second.guesses else chance**4
        if chance > SURE[table.options.strictness]:
            why = line("banned_word", word=word)
            _broken(game, Foul(heard.speaker, Reason.BANNED_WORD, why, heard.span, heard.text))
            return


def _says(word: str, text: str) -> bool:
    return any(spotting.times_spelt(form, text) for form in (word, *SPELLINGS.get(word, ())))


def _names(name: str, text: str) -> bool:
    first = (tokens(name) or [name])[0]
    for word in tokens(text.replace("'s", "")):
        if distance(word, first) == 0 and zipf(word) < EVERYDAY_ZIPF:
            return True
    # An everyday word is a name where it is written as one, inside a sentence.
    return bool(re.search(rf"\w,? {re.escape(first.title())}\b", text))


def _broken(game: Game, foul: Foul) -> None:
    if game.table.options.wait_for_call:
        game.table.noticed = foul
    elif is_moose_master(game.table, foul.player):
        game.doubt("antlers", foul)
    else:
        game.charge(foul)


def is_moose_master(table: Table, player: str | None) -> bool:
    master = table.master("moose")
    return master is not None and master.player == player
