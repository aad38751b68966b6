"""What kinds of thing a list holds, learnt from its members and WordNet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from referee.words.categories.meanings import PROPER, kinds
from referee.words.inflection import bare_words
from referee.words.text import word_set

SAMPLE = 300  # members; lists put the most often said first
NATIVE_SHARE = 0.30  # of the members have a sense of this kind: the list is about it
BORROWED_SHARE = 0.05  # of the members are usually of this kind: colours borrow from fruit
OWN_SHARE = 0.6  # with fewer of the main kind, the list borrows its words
BORROWED_LEAST = 2
CATCH_ALL_FACTOR = 3  # times as many members must show such a kind

VAGUE = word_set("verb adjective adverb")  # these say nothing about what a word names
# Half the language has a side sense of these kinds: a sweater is also one who sweats.
CATCH_ALLS = word_set("artifact person act device substance")


@dataclass(frozen=True)
class Profile:
    """The kinds of a list's members."""

    main: str  # the commonest
    native: frozenset[str]  # a word with any sense of these kinds may be a member
    usual: frozenset[str]  # so may a word whose usual sense is of these kinds
    named: bool  # whether most members are proper names
    borrows: bool  # whether most are words for other things, as card games are: war, spoons


def profile_of(members: Sequence[str], nouns: frozenset[str] = frozenset()) -> Profile:
    """The profile of these members, which are all called by one of `nouns`."""
    members = members[:SAMPLE]
    senses = [found for name in members if (found := kinds(name))]
    # "Apple pie" shows that a pie may be named by a fruit.
    pairs = (words for words in map(bare_words, members) if len(words) == 2)
    modifiers = [kinds(first) for first, second in pairs if second in nouns]
    held = Counter(kind for found in senses for kind in found if kind not in VAGUE)
    usual = Counter(found[0] for found in (*senses, *modifiers) if found)
    main = max(held, key=lambda kind: held[kind] + usual[kind], default="")
    native = {kind for kind in held if held[kind] >= NATIVE_SHARE * len(senses)}
    least = max(BORROWED_LEAST, BORROWED_SHARE * len(members))
    needed = {kind: least * CATCH_ALL_FACTOR if kind in CATCH_ALLS else least for kind in usual}
    capitals = sum(name[0].isupper() for name in members)
    return Profile(
        main,
        frozenset({main} | (native - CATCH_ALLS)),
        frozenset(kind for kind in usual if usual[kind] >= needed[kind]),
        named=main.startswith(PROPER) or capitals > len(members) / 2,
        borrows=sum(main in found for found in senses) < OWN_SHARE * len(senses),
    )
