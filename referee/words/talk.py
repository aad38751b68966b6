"""Tell an answer from the talk around it: fillers, lead-ins, remarks and giving up."""

import re

from referee.words.text import plain, tokens, word_set

FILLER = re.compile(
    r"u+[hm]+|h+m+|m+h?m+|e+r+m*|a+h+|o+h+|e+h+|aww+|huh|(?:ha+|he+h?|ho){2,}|ha+h?|heh"
)
INTERJECTIONS = word_set("""
    okay ok alright well so wait yes yeah yep yup no nope nah oops ooh wow whoa hey hi hello bye
    gosh god geez jeez damn dammit shit fuck crap darn ugh argh phew ouch oof yay yikes please sorry
    thanks thank seriously really right sure nice good great cool awesome lol what huh dude guys
    hurry again maybe exactly pardon anyway actually amazing brilliant um uh
""")
# Alone, each of these is an ordinary answer; in company ("oh man", "come on") it is talk.
EXCLAIMED = word_set(
    "come on hang hold quick next easy hard tough cheers true go done fine clever man"
)
# An answer is a thing, so a pronoun or a helping verb marks a sentence about something else.
SENTENCE_WORDS = word_set("""
    i i'm i'll i've i'd me my mine you you're you've you'll your yours we we're we've we'll us our
    he he's she she's him her his they they're them their it it's its that that's this these those
    there there's here here's is isn't are aren't was wasn't were be been am do does did don't
    doesn't didn't can't cannot could couldn't would wouldn't should won't have has had haven't
    let let's what what's who who's whose why how when where which not gonna gotta wanna got
    someone somebody anyone anybody everyone everybody nobody something anything nothing
    already just very too hang hold think
""")
STOCK_REMARKS = re.compile(
    r"(?:good|nice|great|tough|hard) (?:one|job|try|answer|call|luck|game)|no way|well done"
    r"|(?:one|a|two) (?:sec|second|seconds|moment|minute)|time's up|so close|of course|all right"
    r"|fair enough|never mind|hurry up|shut up|tick tock|once more|one more time|(?:be )?right back"
    r"|pass the .+|(?:come|go|hang|hold) on|(?:give|gimme) .+|.+'s (?:turn|go)|.+ please"
)
LEAD_IN = re.compile(
    r"(?:(?:okay|ok|alright|all right|well|so|wait|ooh|yeah|right|then|and|maybe|like|easy"
    r"|let's see|let me (?:think|see)|i know|i(?:'ve)? got (?:one|it)|i (?:said|mean|meant)"
    r"|(?:i'll|i will|i'd|i would|i'm (?:going to|gonna)|let's|let me|can i)"
    r" (?:say|go (?:with|for)|do|take|pick|try|choose|have|(?:start|begin|open) with)"
    r"|i(?:'m going (?:with|for)| say| pick| choose| guess)|(?:how|what) about"
    r"|my (?:answer|word) is|mine is) )+"
)
TAIL = re.compile(r"(?: (?:i (?:guess|think|suppose)|maybe|then|of course|obviously))+$")
GIVING_UP = re.compile(
    r"(?:(?:okay|ok|well|no|nope|sorry|yeah|fine|i don't know) )*"
    r"(?:(?:i |i'll |i have to |i'm gonna |i'm going to )?(?:pass|give up)|i(?:'ve)? got nothing"
    r"|(?:i(?: have|'ve got|'ve)? )?no (?:idea|clue)|i (?:don't|do not) know|(?:i )?dunno"
    r"|i have nothing|i(?:'m| am) out(?: of ideas)?|i (?:quit|surrender|forfeit)"
    r"|i (?:can't|cannot|can not) think of (?:one|any|anything|anyone|another(?: one)?))"
)
ARTICLE = re.compile(r"^(?:a|an|the|some) (?=.)")


def without_fillers(text: str) -> list[str]:
    return [word for word in tokens(text) if not FILLER.fullmatch(word)]


def folded(words: list[str]) -> list[str]:
    """Say once what was said over and over: people stammer, and Whisper loops."""
    for size in range(1, len(words) // 2 + 1):
        if all(word == words[index % size] for index, word in enumerate(words)):
            return words[:size]
    return words


def answer_in(text: str) -> str:
    """The answer alone: "um, I'll say a kiwi" is "kiwi"."""
    said = " ".join(folded(without_fillers(text)))
    if lead := LEAD_IN.match(said):
        said = said[lead.end() :]
    return ARTICLE.sub("", TAIL.sub("", said))


def is_interjection(text: str) -> bool:
    in_company = len(set(tokens(text))) > 1
    words = without_fillers(text)
    return all(word in INTERJECTIONS or (in_company and word in EXCLAIMED) for word in words)


def is_remark(text: str) -> bool:
    """Whether this reads as table talk. Ask the game first: "Let It Be" is also a song."""
    words = without_fillers(text)
    return (
        is_interjection(text)
        or any(word in SENTENCE_WORDS for word in words)
        or bool(STOCK_REMARKS.fullmatch(" ".join(folded(words))))
    )


def gives_up(text: str) -> bool:
    return bool(GIVING_UP.fullmatch(plain(" ".join(folded(without_fillers(text))))))
