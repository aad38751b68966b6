"""What is said in each recording of audio_fixtures/, and how the rulebook would have it ruled.

A step is "Voice: words", "laugh", "slaps", or the seconds of quiet before the next step.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fixture:
    about: str
    game: str
    steps: list[str | float]
    answers: list[str]
    expect: list[tuple[str, str]] = field(default_factory=list)
    options: dict[str, object] = field(default_factory=dict)
    room_db: float | None = None


def turns(*said: str) -> list[str | float]:
    """Clockwise from Ann."""
    return [f"{('Ann', 'Bob', 'Cleo')[n % 3]}: {words}" for n, words in enumerate(said)]


# fmt: off
# Each gap leaves room for the referee's reply, so that the game can be played aloud.
FULL_GAME: list[str | float] = [
    "Ann: Referee, Moose Master", 4.5,
    "Bob: Referee, categories, animals", 5.5,
    "Cleo: Tiger", 1.0, "Ann: Elephant", 1.0, "Bob: Monkey", 1.0, "Cleo: Elephant", 8.0,
    "Cleo: Referee, Thumb Master", 4.5,
    "Ann: Referee, Bomb", 5.0,
    "Bob: Referee, Sky High", 5.0,
    "Ann: Referee, penalty Cleo", 4.5,
    "Ann: Referee, Name Game", 4.5,
    "Cleo: Michael Jackson", 1.0, "Ann: Julia Roberts", 1.0, "Bob: Taylor Swift", 8.0,
    "Ann: Referee, Point Left", 5.0,
    "Ann: Referee, penalty Bob", 4.5,
    "Bob: Referee, overrule", 5.0,
    "Ann: Referee, Moose Master", 4.5,
    "Bob: Referee, rhyme time, station", 5.0,
    "Ann: Nation", 1.0, "Bob: Vacation", 1.0, "Cleo: I give up", 6.0,
    "Ann: Referee, Thumb Master", 4.5,
    "Bob: Referee Bomb", 5.0,
    "Cleo: Referee, Moose Master", 4.5,
    "Ann: Referee, game over",
]

NIGHT: list[str | float] = [
    "Ann: I got Categories. Let's do animals", 4.5,
    "Bob: Tiger", 1.0, "Cleo: Elephant", 1.0, "Ann: Monkey", 1.0, "Bob: Elephant", 7.0,
    "Bob: Oh no, I drew the bomb", 6.0,
    "Cleo: Slap Jack! Everybody slap the table", 4.5, "Ann: Bob was last", 7.0,
    "Ann: Mine is Rhyme Time, and the word is station", 4.5,
    "Bob: Nation", 1.0, "Cleo: Vacation", 1.0, "Ann: Creation", 1.0, "Bob: I give up", 6.0,
    "Bob: This one says point left", 4.5, "Ann: Cleo was the slowest, she gets a card", 7.0,
    "Cleo: I drew the Name Game. I'll start with Michael Jackson", 5.0,
    "Ann: Julia Roberts", 1.0, "Bob: Taylor Swift", 7.0,
    "Ann: Sky High! Hands in the air", 4.5, "Cleo: Bob was last again", 8.0,
    "Bob: I don't believe it, another bomb", 1.0,
]

ROUNDS = {
    "night": Fixture(
        "A night with no word to the referee, until Bob has seven cards.", "full", NIGHT,
        ["tiger", "elephant", "monkey", "nation", "vacation", "Julia Roberts"],
        [("Bob", "repeat"), ("Bob", "bomb"), ("Bob", "called"), ("Bob", "gave_up"),
         ("Cleo", "called"), ("Bob", "wrong_letter"), ("Bob", "called"), ("Bob", "bomb")]),
    "categories-repeat": Fixture(
        "Bob says elephant, which Cleo has said.", "categories",
        [1.0, "Ann: Tiger", 1.0, "Bob: Monkey", 1.0, "Cleo: Elephant", 1.0, "Ann: Rabbit", 1.2,
         "Bob: Elephant", 1.0],
        ["tiger", "monkey", "elephant", "rabbit", "elephant"], [("Bob", "repeat")],
        {"topic": "animals"}),
    "categories-clean": Fixture(
        "Four fruits, one of them inside a sentence.", "categories",
        turns("Banana", "Pineapple", "I'll say a strawberry", "Mango"),
        ["banana", "pineapple", "strawberry", "mango"], [], {"topic": "fruits"}),
    "categories-plural": Fixture(
        "A plural is a repeat.", "categories", turns("Strawberry", "Banana", "Strawberries"),
        ["strawberry", "banana"], [("Cleo", "repeat")], {"topic": "fruits"}),
    "categories-outsider": Fixture(
        "A banana is no make of car.", "categories", turns("Toyota", "Honda", "Banana"),
        ["Toyota", "Honda", "banana"], [("Cleo", "not_in_category")], {"topic": "car brands"}),
    "categories-gave-up": Fixture(
        "Bob gives up.", "categories", turns("Canada", "I give up"),
        ["Canada"], [("Bob", "gave_up")], {"topic": "countries"}),
    "categories-timeout": Fixture(
        "Bob says nothing, with a house limit of 3 s.", "categories", ["Ann: Purple", 5.0],
        ["purple"], [("Bob", "timeout")], {"topic": "colors", "turn_seconds": 3}),
    "categories-spoken-topic": Fixture(
        "Ann states the topic, so Bob answers first.", "categories",
        turns("The category is vegetables", "Broccoli", "Carrot", "Broccoli"),
        ["broccoli", "carrot"], [("Ann", "repeat")]),
    "categories-laughter": Fixture(
        "A laugh, slaps on the table and a remark are no turns.", "categories",
        ["Ann: Giraffe", "laugh", "Bob: Give me a second", "slaps", "Bob: Rabbit", "Cleo: Dolphin"],
        ["giraffe", "rabbit", "dolphin"], [], {"topic": "animals"}),
    "categories-noisy": Fixture(
        "A clean round beside a loud fan.", "categories", turns("Germany", "Brazil", "Australia"),
        ["Germany", "Brazil", "Australia"], [], {"topic": "countries"}, room_db=-40),
    "human-months-clean": Fixture(
        "A human voice.", "categories",
        ["human: March", "human: October", "human: June", "human: February"],
        ["March", "October", "June", "February"], [], {"topic": "months"}),
    "human-weekdays-repeat": Fixture(
        "A human voice repeats a day.", "categories",
        ["human: Monday", "human: Friday", "human: Monday"],
        ["Monday", "Friday"], [("Cleo", "repeat")], {"topic": "days of the week"}),
    "human-months-outsider": Fixture(
        "A human voice gives a day for a month.", "categories",
        ["human: April", "human: Wednesday"],
        ["April", "Wednesday"], [("Bob", "not_in_category")], {"topic": "months"}),
    "rhyme-clean": Fixture(
        "Three rhymes.", "rhyme", turns("Light", "Night", "Delight"),
        ["light", "night", "delight"], [], {"topic": "bright"}),
    "rhyme-no-rhyme": Fixture(
        "Window does not rhyme with station.", "rhyme", turns("Nation", "Vacation", "Window"),
        ["nation", "vacation", "window"], [("Cleo", "no_rhyme")], {"topic": "station"}),
    "rhyme-repeat": Fixture(
        "Cleo repeats Ann's rhyme.", "rhyme", turns("Flower", "Shower", "Flower"),
        ["flower", "shower"], [("Cleo", "repeat")], {"topic": "power"}),
    "rhyme-spoken-word": Fixture(
        "Ann states the word, so Bob answers first.", "rhyme",
        turns("The word is table", "Label", "Stable"), ["label", "stable"]),
    "story-clean": Fixture(
        "Each tells the story and adds a word.", "story",
        turns("Yesterday", "Yesterday my", "Yesterday my brother"),
        ["yesterday", "yesterday my", "yesterday my brother"]),
    "story-pause": Fixture(
        "Cleo stops to think in the middle of the story.", "story",
        [*turns("Seven", "Seven purple", "Seven purple,"), 1.2, "Cleo: monkeys"],
        ["seven", "seven purple", "seven purple monkeys"]),
    "story-changed": Fixture(
        "Cleo says yellow for purple.", "story",
        turns("Seven", "Seven purple", "Seven yellow monkeys"),
        ["seven", "seven purple"], [("Cleo", "story_mismatch")]),
    "story-left-out": Fixture(
        "Ann leaves out a word.", "story",
        turns("Seven", "Seven purple", "Seven purple monkeys", "Seven monkeys danced"),
        ["seven", "seven purple", "seven purple monkeys"], [("Ann", "story_mismatch")]),
    "names-clean": Fixture(
        "The letters chain: G, then C.", "names",
        turns("Selena Gomez", "George Clooney", "Charlie Chaplin"),
        ["Selena Gomez", "George Clooney", "Charlie Chaplin"]),
    "names-wrong-letter": Fixture(
        "Bob needs a G.", "names", turns("Selena Gomez", "Michael Jackson"),
        ["Selena Gomez", "Michael Jackson"], [("Bob", "wrong_letter")]),
    "names-repeat": Fixture(
        "The letter fits, but Ann has said the name.", "names",
        turns("Michael Jackson", "John Mayer", "Michael Jackson"),
        ["Michael Jackson", "John Mayer"], [("Cleo", "repeat")]),
    "names-doubles": Fixture(
        "A double initial turns play round, so the wrong letter is Ann's.", "names",
        turns("Paul McCartney", "Marilyn Monroe") + ["Ann: Taylor Swift"],
        ["Paul McCartney", "Marilyn Monroe"], [("Ann", "wrong_letter")], {"doubles": True}),
    "names-one-name": Fixture(
        "Bob never finds a last name.", "names", [*turns("Selena Gomez", "George"), 16.0],
        ["Selena Gomez"], [("Bob", "not_full_name")]),
    "names-in-time": Fixture(
        "Bob begins 14.5 s into his 15.", "names",
        ["Ann: Selena Gomez", 14.5, "Bob: George Clooney"], ["Selena Gomez", "George Clooney"]),
    "names-too-late": Fixture(
        "Bob begins after 16 s.", "names", ["Ann: Selena Gomez", 16.0, "Bob: George Clooney"],
        ["Selena Gomez"], [("Bob", "timeout")]),
    "echo-in-time": Fixture(
        "Bob echoes 2.6 s after a sentence with the word in it.", "echo",
        ["Ann: I would like a banana with my lunch", 2.6, "Bob: Banana"],
        ["banana"], [], {"topic": "banana"}),
    "echo-too-late": Fixture(
        "Bob echoes after 3.8 s.", "echo", ["Ann: Pass me the banana", 3.8, "Bob: Banana"],
        [], [("Bob", "timeout")], {"topic": "banana"}),
    "full-game": Fixture(
        "Twelve cards, every command spoken, and one penalty overruled.", "full", FULL_GAME,
        ["tiger", "elephant", "monkey", "Michael Jackson", "Julia Roberts", "nation"],
        [("Cleo", "repeat"), ("Ann", "bomb"), ("Cleo", "called"), ("Bob", "wrong_letter"),
         ("Cleo", "gave_up"), ("Bob", "bomb")], {"mode": "fewest"}),
}
# fmt: on
