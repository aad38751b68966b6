"""What the question model sees of a sentence: its words, their classes and their order."""

from collections.abc import Iterator

from referee.words.frequency import zipf
from referee.words.questions.word_order import FILLER, OPENERS, STUTTER, by_word_order
from referee.words.text import plain

# Word classes, so that what is learnt of "did you" holds for "would they".
_CLASSES = """
    WH what who whom whose which when where why how
    WHS what's who's where's when's why's how's what're what'd how'd where'd who'd whatcha
    BE is are was were am isn't aren't wasn't weren't ain't
    DO do don't have had
    AUX does did has can could will would shall should may might must doesn't didn't hasn't
    AUX haven't hadn't can't couldn't won't wouldn't shouldn't
    YOU you y'all ya
    YOURE you're you've you'll you'd
    I i i'm i've i'll i'd let's
    THEY we they he she there
    IT it that this these those
    ITS it's that's there's he's she's we're they're we've they've we'll they'll here's
    ANY any anyone anybody anything anywhere ever
    SOME someone somebody everyone everybody something everything people
    THE the a an my our his her their some your
    IN in on at to for from with about of by into
    AND and but so because cuz cause then
    IF if whether
    OR or
    OH oh well okay ok yeah yes no hmm mhm mm ah hey wait like actually sorry alright
    TAG right eh huh correct
    KNOW know knew wonder sure see remember tell told ask asked depends idea
    THINK think guess mean say said thought feel
    WANT want wanna need
    JUST just really still already also even not never maybe probably
"""
CLASSES = {word: line.split()[0] for line in _CLASSES.splitlines() for word in line.split()[1:]}
VERBS = ("BE", "DO", "AUX")
SUBJECTS = ("YOU", "I", "THEY", "IT", "SOME", "ANY")
EDGE = 4  # words at each end, where a question shows most
NAMED_ZIPF = 5.0  # a rarer word would only teach the model the subject of its training talk


def features(sentence: str) -> set[str]:
    """The features of a sentence, whose punctuation is ignored."""
    said = STUTTER.sub(r"\1", FILLER.sub("", plain(sentence) + " "))
    words = OPENERS.sub("", said).split() or said.split()
    lead_in = said.split()[: len(said.split()) - len(words)]
    classes = [CLASSES.get(word, "w") for word in words]
    found = {"bias", f"length {len(words).bit_length()}", f"rule {by_word_order(sentence).why}"}
    found.update(f"lead {word}" for word in lead_in)
    found.update(f"lead {word} {first}" for word in lead_in[-1:] for first in classes[:1])
    found.update(f"length {len(words).bit_length()} {first}" for first in classes[:1])
    mixed = [word if word in CLASSES else "w" for word in words]
    common = [word if word in CLASSES or zipf(word) >= NAMED_ZIPF else "w" for word in words]
    for row, longest in ((common, 2), (mixed, 3), (classes, EDGE)):
        found.update(_runs(["^", *row, "$"], longest))
    found.update(_inversions(classes))
    if len(words) > 2:
        found.add(f"ends {classes[0]} {words[-1] if words[-1] in CLASSES else 'w'}")
    return found


def _runs(row: list[str], longest: int) -> Iterator[str]:
    """Runs of neighbours. The longest count only at an end: elsewhere they are too rare."""
    for size in range(1, longest + 2):
        starts = range(len(row) - size + 1)
        for start in starts if size <= min(longest, 3) else (*starts[:1], *starts[-1:]):
            yield " ".join(row[start : start + size])


def _inversions(classes: list[str]) -> Iterator[str]:
    """A verb before a subject, with what precedes it: "is it", but not "the thing is it"."""
    row = ["^", "^", *classes, "$"]
    for at in range(2, len(row) - 1):
        if row[at] in VERBS and row[at + 1] in SUBJECTS:
            has_subject = row[at - 1] in (*SUBJECTS, "ITS", "YOURE", "IN", "JUST", *VERBS)
            yield f"inverted {has_subject}"
            yield f"inverted {has_subject} {row[at]} {row[at + 1]}"
        if row[at] == "WHS" or (row[at] == "WH" and set(row[at + 1 : at + 3]) & set(VERBS)):
            yield f"asks after {row[at - 1]}"
            yield f"asks {row[at + 1] in SUBJECTS} {row[at - 1] in ('KNOW', 'ITS', 'IN', 'BE')}"
