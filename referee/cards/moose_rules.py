"""The two Moose Rules in play, and what happens when one is broken."""

import re

from referee.game.state import (
    FIRST_NAMES,
    MOOSE_RULES_IN_PLAY,
    DoubtKind,
    Foul,
    MooseRule,
    Table,
)
from referee.game.step import Step
from referee.terms import CardKey
from referee.words.sounds.likeness import distance
from referee.words.talk import FILLER
from referee.words.text import plain

UNCALLED_S = 20.0  # how long a held-back foul may still be called
NAMES_RULE = re.compile(
    r"(?:no )?(?:using |saying )?(?:(?:any\w*|people|someone)(?:'s)? (?:first )?names?"
    r"|first names?|names)"
)
NEVER = (
    r"(?:(?:you|we|players) )?(?:no(?: more)?|never|do ?n[o']?t|can ?n[o']?t|can't|m\w+ not"
    r"|mustn't|nobody(?: can| may)?|no one(?: can| may)?)"
)
# A rule as it is written on a card, around the words that it bans.
NO_SAYING = re.compile(
    rf"(?:{NEVER} (?:say(?:s|ing)?|us(?:e|es|ing)(?= the word| .*names?$))|ban)"
    r" (?:the words? )?(.+)"
    r"|(?:saying |the words? )?(.+) (?:is|are) (?:banned|forbidden|not allowed)"
    r"|(?:no )?(yes (?:(?:or|and|nor) )?no|no (?:or|and) yes)|the words? (.+)"
)
CONDUCT = re.compile(r"no \w+ing\b|(?:\S+ ){4}")  # "no pointing", or a whole sentence
# A kind of word, which is not the word itself: "no saying numbers".
KIND = re.compile(r"an?y? .+|(?:.+ )?words?(?: .+)?|numbers|colou?rs|swearing|cursing|profanity")
ORDER = re.compile(rf"(?:{NEVER}|always|only|must) ")  # "no phones" bans no word
QUOTED = re.compile(r"(?i)no +([\"“‘'].+[\"”’'])\.?")
LONGEST_BARE = 2  # words of a phrase that is banned just by being typed: "you know"
INSTEAD = " instead of "


def rule_broken(step: Step, foul: Foul) -> None:
    table = step.table
    if table.options.wait_for_call:
        earlier = (*table.earlier_uncalled, table.uncalled_foul)
        table.earlier_uncalled = [one for one in earlier if one and _is_recent(table, one)]
        table.uncalled_foul = foul
    elif is_moose_master(table, foul.player):
        step.doubt(DoubtKind.ANTLERS, foul)
    else:
        step.charge(foul)


def as_typed(text: str) -> MooseRule:
    """From a box that takes either kind. In doubt it is the table's, which costs nobody a card."""
    bare = plain(text).removeprefix("no ")
    if (quoted := QUOTED.fullmatch(text)) or (bare != plain(text) and FILLER.fullmatch(bare)):
        return MooseRule(f"No saying {quoted[1] if quoted else bare}")
    if words_of(MooseRule(text, heard=False)):
        return MooseRule(text)
    words = words_of(MooseRule(text))
    short = all(len(word.split()) <= LONGEST_BARE and not ORDER.match(word) for word in words)
    return MooseRule(text, heard=bool(words) and short and not any(map(KIND.fullmatch, words)))


def new_and_old(table: Table, text: str) -> tuple[str, str]:
    """Of "like instead of um". A rule may hold those words itself: "say moose instead of yes"."""
    for place in re.finditer(INSTEAD, text):
        new, old = text[: place.start()], text[place.end() :]
        if _named(table.moose_rules, old):
            return new, old
    new = text.partition(INSTEAD)[0]
    return new if len(new.split()) == 1 else text, ""


def words_of(rule: MooseRule) -> list[str]:
    """What the referee listens for: "No saying yes or no" is two words. None is for the table."""
    text = plain(re.sub("[,/]", " or ", rule.text))
    if written := NO_SAYING.fullmatch(text):
        text = re.sub("^yes no$", "yes or no", next(filter(None, written.groups())))
    elif not rule.heard and not NAMES_RULE.fullmatch(text):
        return []
    words = [_same_as(word) for word in re.split(r"(?: (?:or|nor|and))+ ", text)]
    literal = not written or re.search(r"[\"“]|the words? ", rule.text)
    unheard = (CONDUCT.match(word) or (not literal and KIND.fullmatch(word)) for word in words)
    return [] if any(unheard) else words


def in_words(rule: MooseRule) -> str:
    """As the referee reads it out."""
    words = words_of(rule)
    return f"no saying {' or '.join(words)}" if words else rule.text


def listened_for(table: Table) -> list[str]:
    rules = [word for rule in table.moose_rules for word in words_of(rule)]
    words = [rule for rule in rules if rule != FIRST_NAMES]
    return words + (table.names if FIRST_NAMES in rules else [])


def forbids(table: Table, text: str) -> bool:
    """Whether saying this breaks a rule in play: the text of "Bob said...!"."""
    words = listened_for(table)
    if re.fullmatch(r"(?:a|the|my|her|his) (?:banned word|first name|name)", text):
        return bool(words)
    return any(distance(word, text) == 0 for word in words)


def names_are_banned(table: Table) -> bool:
    return any(FIRST_NAMES in words_of(rule) for rule in table.moose_rules)


def is_moose_master(table: Table, player: str | None) -> bool:
    master = table.master(CardKey.MOOSE)
    return master is not None and master.player == player


def uncalled(table: Table, player: str | None) -> Foul | None:
    """The latest held-back foul that may be this player's, or anybody's."""
    fouls = [
        foul
        for foul in (table.uncalled_foul, *reversed(table.earlier_uncalled))
        if foul and _is_recent(table, foul) and foul.player in (None, *table.present)
    ]
    theirs = (foul for foul in fouls if player in (None, foul.player))
    return next(theirs, None) or next((foul for foul in fouls if foul.player is None), None)


def forget(table: Table, called: Foul) -> None:
    fouls = (*table.earlier_uncalled, table.uncalled_foul)
    rest = [foul for foul in fouls if foul and foul is not called]
    table.uncalled_foul, table.earlier_uncalled = rest[-1] if rest else None, rest[:-1]


def add(step: Step, rule: MooseRule, instead_of: str = "") -> None:
    """Two are in play, so a third takes the place of the one named, or else of the older."""
    rules = step.table.moose_rules
    if _same_as(rule.text) == FIRST_NAMES:
        rule = MooseRule(FIRST_NAMES)
    words = {*words_of(rule)}
    covering = (old for old in rules if words and words <= {*words_of(old)})
    if gone := _named(rules, instead_of):
        step.say("rule_dropped", rule=gone.text)
    elif gone := next(covering, None):  # "ban yes" leaves all of "yes or no" in play
        rule = gone
    elif not (gone := _named(rules, rule.text)) and len(rules) >= MOOSE_RULES_IN_PLAY:
        gone = rules[0]
        step.say("rule_dropped", rule=gone.text)
    if gone:
        rules.remove(gone)
    rules.append(rule)
    step.say("rule_added", rule=in_words(rule))


def drop(step: Step, text: str) -> None:
    if found := _named(step.table.moose_rules, text):
        step.table.moose_rules.remove(found)
        step.say("rule_dropped", rule=found.text)
    else:
        step.say("no_such_rule", rule=text)


def _named(rules: list[MooseRule], text: str) -> MooseRule | None:
    """The rule with just these words, or else one that they are about."""
    about = [rule for rule in rules if text and _is_about(rule, _same_as(text))]
    return min(about, key=lambda rule: plain(rule.text) != plain(text), default=None)


def _is_recent(table: Table, foul: Foul) -> bool:
    return table.now - foul.span.end < UNCALLED_S


def _same_as(text: str) -> str:
    """One spelling for each rule."""
    return FIRST_NAMES if NAMES_RULE.fullmatch(plain(text)) else plain(text)


def _is_about(rule: MooseRule, text: str) -> bool:
    """ "Allow pointing" drops "no pointing"."""
    forms = _same_as(rule.text), *words_of(rule)
    return any(distance(form, text) == 0 for form in forms) or plain(rule.text) == f"no {text}"
