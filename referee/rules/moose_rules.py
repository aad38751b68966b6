"""The two Moose Rules in play, and the ones among them that can be heard."""

import re
from collections.abc import Callable

from referee.events import Heard, Reason
from referee.rules import spotting
from referee.rules.activities import SPOKEN
from referee.rules.game import Game, line
from referee.rules.table import FIRST_NAMES, MOOSE_RULES_IN_PLAY, Foul, MooseRule, Table
from referee.words.names.famous import find_name
from referee.words.sounds.likeness import distance
from referee.words.text import plain, tokens, word_set

SUSPECT = 0.3  # the chance of a banned word that earns a second look
ALIKE = 0.01  # or, for a word on its own, the resemblance
SURE = {"lenient": 0.95, "normal": 0.8, "strict": 0.7}
NOTICED_S = 20.0  # how long a held-back foul may still be called
SPELLINGS = {"um": ("umm", "uhm", "erm"), "okay": ("ok",), "ok": ("okay",), "uh": ("uhh",)}
NAMES_RULE = re.compile(r"(?:no )?(?:using |saying )?(?:first names?|names)")
# These count only where they are written as names: "thanks, Bill", but not "pay the bill".
ALSO_WORDS = word_set("""
    will mark bill rose may pat sue rob jack grace hope faith joy dawn max art chase drew frank
    grant nick ray rich chip chuck cliff don gene guy ivy holly lily daisy violet penny summer
    autumn april june amber ruby sandy rusty hunter carol robin jay ash sky miles lance wade an
""")
REPLIES = word_set("yes no yeah nope")


def listened_for(table: Table) -> list[str]:
    rules = [_same_as(rule.text) for rule in table.moose_rules if rule.heard]
    words = [rule for rule in rules if rule != FIRST_NAMES]
    return words + (table.names if FIRST_NAMES in rules else [])


def forbids(table: Table, text: str) -> bool:
    """Whether saying this breaks a rule in play: the text of "Bob said...!"."""
    words = listened_for(table)
    if re.fullmatch(r"(?:a|the|my|her|his) (?:banned word|first name|name)", text):
        return bool(words)
    return any(distance(word, text) == 0 for word in words)


def noticed_of(table: Table, player: str | None) -> Foul | None:
    """The latest held-back foul that may be this player's, or anybody's."""
    fouls = [
        foul
        for foul in (table.noticed, *reversed(table.noticed_before))
        if foul and table.now - foul.span.end < NOTICED_S and foul.player in (None, *table.present)
    ]
    theirs = (foul for foul in fouls if player in (None, foul.player))
    return next(theirs, None) or next((foul for foul in fouls if foul.player is None), None)


def forget(table: Table, called: Foul) -> None:
    rest = [foul for foul in (*table.noticed_before, table.noticed) if foul and foul is not called]
    table.noticed, table.noticed_before = rest[-1] if rest else None, rest[:-1]


def add(game: Game, rule: MooseRule, instead_of: str = "") -> None:
    """Two are in play, so a third takes the place of the one named, or else of the older."""
    rules = game.table.moose_rules
    if _same_as(rule.text) == FIRST_NAMES:
        rule = MooseRule(FIRST_NAMES)
    named = _same_as(rule.text), _same_as(instead_of)
    gone = [old for old in rules if _same_as(old.text) in named]
    for old in gone or rules[: max(0, len(rules) + 1 - MOOSE_RULES_IN_PLAY)]:
        rules.remove(old)
        if _same_as(old.text) != named[0]:
            game.say("rule_dropped", rule=old.text)
    rules.append(rule)
    game.say("word_banned" if rule.heard else "rule_added", rule=rule.text)


def drop(game: Game, text: str) -> None:
    rules = game.table.moose_rules
    if found := [rule for rule in rules if _is_about(rule, _same_as(text))]:
        rules.remove(found[0])
        game.say("rule_dropped", rule=found[0].text)
    else:
        game.say("no_such_rule", rule=text)


def hear(game: Game, heard: Heard, is_move: bool) -> None:
    table = game.table
    if heard.overlapped or heard.faint:
        return
    for word in listened_for(table):
        is_name = word in table.names and _names_are_banned(table)
        if is_name and (is_move or word == heard.speaker):  # "Bob Marley" is an answer
            continue
        allowed = _times_required(table, heard, word, is_move)

        def said(text: str, word: str = word, name: bool = is_name, free: int = allowed) -> bool:
            return (_times_named(word, text) if name else _times_said(word, text)) > free

        if _chance(game, heard, word, said) > SURE[table.options.strictness]:
            why = line("first_name" if is_name else "banned_word", word=word)
            _broken(game, Foul(heard.speaker, Reason.BANNED_WORD, why, heard.span, heard.text))
            return


def _chance(game: Game, heard: Heard, word: str, said: Callable[[str], bool]) -> float:
    first = spotting.average([heard.look], said)
    blurred = not heard.typed and _is_blur_of(game.table, heard, word)
    if heard.typed or not (first > SUSPECT or blurred):
        return first
    second = game.second_look(heard.span, "")  # a prompt would turn "town" into a banned "down"
    if not second.guesses:
        return first**4
    return spotting.average([second] if blurred else [heard.look, second], said)


def _is_blur_of(table: Table, heard: Heard, word: str) -> bool:
    """A lone sound like the word. With no sentence to go by, the first look mishears most."""
    return (
        spotting.is_blurred(heard.look)
        and not (table.round and table.round.card in SPOKEN)  # there it may be an answer
        and spotting.average([heard.look], lambda text: spotting.resemblance(word, text)) > ALIKE
    )


def _same_as(text: str) -> str:
    """One spelling for each rule."""
    return FIRST_NAMES if NAMES_RULE.fullmatch(plain(text)) else plain(text)


def _names_are_banned(table: Table) -> bool:
    return any(rule.heard and _same_as(rule.text) == FIRST_NAMES for rule in table.moose_rules)


def _is_about(rule: MooseRule, text: str) -> bool:
    """ "Allow pointing" drops "no pointing"."""
    return distance(_same_as(rule.text), text) == 0 or plain(rule.text) == f"no {text}"


def _times_required(table: Table, heard: Heard, word: str, is_move: bool) -> int:
    """How often the game itself makes this speaker say the word. That is never a foul."""
    round_, echo, ask = table.round, table.master("echo"), table.ask
    required = [""]
    if echo and echo.clock and heard.speaker in (None, echo.partner):
        required.append(echo.word)
    if round_ and round_.card == "story" and round_.answers and is_move:
        required.append(round_.answers[-1].text)
    if ask and ask.kind == "retry" and heard.speaker in (None, ask.foul.player):
        required.append(ask.foul.heard)
    if ask and ask.kind == "confirm" and plain(word) in REPLIES:  # "Did I miss your answer?"
        required.append(word)
    return max(_times_said(word, text) for text in required)


def _times_said(word: str, text: str) -> int:
    """The word itself, however drawn out; not its plural, nor a word that sounds the same."""
    text = re.sub(r"([a-z])\1{2,}\b", r"\1", text.lower())
    return sum(spotting.times_spelt(form, text) for form in (word, *SPELLINGS.get(word, ())))


def _times_named(name: str, text: str) -> int:
    first = (tokens(name) or [name])[0]
    written = list(re.finditer(r"[^\W\d_]+(?:['’][^\W\d_]+)?", text))
    times = 0
    for index, match in enumerate(written):
        word = plain(match[0]).removesuffix("'s")
        if not word or distance(word, first) > 0:
            continue
        if find_name(" ".join(one[0] for one in written[index : index + 2])):
            continue  # Bob Dylan is not this Bob
        before, after = text[: match.start()].rstrip(), text[match.end() :]
        capital = match[0][0].isupper()
        inside = bool(before) and before[-1] not in ".!?"
        as_a_name = capital and (inside or after[:1] in ("", ",", "!", "?", "."))
        times += as_a_name or (word in (first, f"{first}e") and word not in ALSO_WORDS)
    return times


def _broken(game: Game, foul: Foul) -> None:
    table = game.table
    if table.options.wait_for_call:
        earlier = (*table.noticed_before, table.noticed)
        table.noticed_before = [f for f in earlier if f and table.now - f.span.end < NOTICED_S]
        table.noticed = foul
    elif is_moose_master(table, foul.player):
        game.doubt("antlers", foul)
    else:
        game.charge(foul)


def is_moose_master(table: Table, player: str | None) -> bool:
    master = table.master("moose")
    return master is not None and master.player == player
