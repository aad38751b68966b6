"""The vocabulary with which people name a category."""

import re

from referee.words.text import word_set

LEAD_IN = re.compile(
    r"^(?:(?:okay|ok|um+|uh+|er|erm|hmm+|oh|so|well|right|alright|all right|now|yeah|maybe|and"
    r"|let's(?: (?:do|go with|go for|play|try|have|say|see|name))?|lets do|let us do|how about"
    r"|what about|i(?:'ll|'d| will| would)?(?: like| want)?(?: to)? (?:pick|choose|do|say|take"
    r"|go with|go for|want)|(?:i'm|we're) (?:gonna|going to) (?:do|say|pick|go with)"
    r"|(?:i'm|we're) (?:going with|doing)|we'll do|can we do|(?:the|my|our) (?:category|topic)"
    r" (?:is|will be)|(?:category|topic)(?: is)?|categories|it's|name(?! of| brand)|give me) )+"
)
SIGN_OFF = re.compile(r"(?: (?:please|i guess|i think|then|okay|go|this time|maybe))+$")

THINGS_SOMEWHERE = re.compile(r"(?:an? )?(?:something|thing|stuff|item|object)s? .*\b(?:in|at) ")
# Almost anything can be caught, sat on or paid with. Only food, drink and clothes are kinds.
BY_WHAT_ONE_DOES = re.compile(
    r"(?:an? )?(?:something|anything|thing|stuff|item|object|place|way)s? (?:that |which )?"
    r"(?:you|to|we|people|one)\b(?!.*\b(?:eat|drink|wear|travel|get around)\b)"
)
KIND_OF = re.compile(
    r" (?:an? )?(?:kind|type|sort|variet(?:y|ie)|specie|example|list|name|piece|article|item)s? of "
)
# Rewritten before anything else, in a text that starts and ends with a space.
PHRASES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (KIND_OF.pattern, " "),
        (r" (?:u s a|u s|united states(?: of america)?) ", " us "),
        (r" (?:u k|united kingdom|great britain) ", " uk "),
        (r" (?:t v|television|telly) ", " tv "),
        (r" (?:well known|famous) ", " famous "),
        (r" (?:in|of|around) the world $", " "),
        (r" (?:brand names?|name brands?) ", " brands "),
        (r" (?:compan(?:y|ies)|brands?) (?:that|which|who) (?:makes?|sells?) ", " brands of "),
        (r" makes? of ", " brands of "),
        (r" non(?=alcohol|fiction|stick)", " non "),
        (r" (?:made )?out of | made from ", " made of "),
        (r" four (?:footed|legged) ", " four legged "),
    )
)  # fmt: skip

# The head noun is the last word before the first of these.
OPENS_CLAUSE = word_set("""
    of in on at for from to with without that which who you you'd you'll we people's found used
    seen kept worn played eaten made sold living inside around under by where
""")
NEUTRAL = word_set("""
    a an the any some all different various common popular favorite typical random general
    your my our their type types kind kinds sort sorts just
""")
LIGHT = (
    (OPENS_CLAUSE - {"without"})
    | NEUTRAL
    | word_set("""
    is are be can could would might may will do find see use keep get have has live lives go goes
    people one someone they i it that's there often usually
""")
)

_SYNONYMS = """
    brand: maker manufacturer company make label firm
    car: auto automobile motorcar
    thing: item object stuff something anything article
    movie: film
    tv: telly
    show: program programme
    job: occupation profession career
    drink: beverage
    animal: creature beast critter
    sea: ocean
    clothing: clothes garment apparel attire
    shoe: footwear
    us: usa america
    uk: britain
    country: nation
    store: shop
    child: children kid childhood
    illness: disease sickness ailment
    feeling: emotion
    fabric: cloth textile
    vegetable: veggie veg
    bug: insect
    home: house
    girl: woman
    boy: man
    math: maths mathematics
    university: college
    phone: cellphone smartphone
    candy: sweets
    term: terminology vocabulary jargon
    part: component
    equipment: gear
"""
SYNONYMS = {
    word: line.split(":")[0].strip()
    for line in _SYNONYMS.strip().splitlines()
    for word in line.replace(":", "").split()
}

_ADJECTIVES = """
    marine:sea american:us british:uk female:girl feminine:girl male:boy masculine:boy musical:music
    mathematical:math alcoholic:alcohol european:europe african:africa asian:asia household:home
    army:military scientific:science biblical:bible sporting:sport bodily:body
"""
ADJECTIVES = {pair.split(":")[0]: pair.split(":")[1] for pair in _ADJECTIVES.split()}

# Heads that may stand for each other once the modifiers agree.
AKIN_HEADS = tuple(
    word_set(group)
    for group in (
        "thing product supply equipment tool utensil implement accessory essential good",
        "thing substance material ingredient",
        "job role position post rank title grade office",
        "food dish meal cuisine recipe",
        "style genre form category",
        "brand chain store business",
        "show series",
        "team club franchise",
        "place location destination spot site",
        "term word phrase",
        "player star athlete",
        "unit measure measurement",
    )
)

# Heads that add nothing to the word before them, and the realms in which that is so.
EMPTY_HEADS: dict[str, tuple[str, ...]] = {
    "variety": ("animals", "plants", "food", "drink"),
    "species": ("animals", "plants"),
    "style": ("arts", "clothes", "food", "drink", "buildings", "sport"),
    "form": ("arts", "sport", "vehicles", "science", "ideas", "nature"),
    "means": ("vehicles",),
    "mode": ("vehicles",),
    "branch": ("science", "ideas"),
    "breed": ("animals",),
    "title": ("titles", "people", "games"),
    "name": ("places", "plants", "food", "drink", "titles", "brands", "science", "measures"),
    "brand": ("brands",),
    "thing": ("food", "clothes", "things"),
}
MADE_WITH = word_set("dish game")  # heads of lists that their modifier alone also finds
MAKERS = word_set("brand brewery line name")  # as stems; a wording with one asks for brands alone
LANDS = word_set("us uk europe africa asia jewish hebrew islamic muslim hindu arab roman")
# Heads that say too little to choose a list by themselves.
VAGUE_HEADS = word_set("thing word part term person one name place unit piece member group")
# With these, the answers are no members of the list that the head names.
CHANGES_THE_KIND = word_set("""
    not non no without except than fake fictional imaginary mythical mythological magical cartoon
    toy stuffed virtual digital artificial legendary baby ex former pretend isnt arent cant dont
    never
""")
# With these, as with any adjective, the answers are surely members of that list.
NARROWS = word_set("""
    us uk europe africa asia summer winter spring autumn fall north south east west leg wing tail
    fur stripe spot horn seed letter syllable fly swim eat like love hate light round first human
""")
# A topic that opens with one of these wants what no list would hold: "terrible pets".
INVITES_OUTSIDERS = word_set("""
    weird unusual strange odd bizarre silly funny ridiculous crazy gross disgusting terrible awful
    bad worst unlikely possible makeshift homemade improvised alternative alien animated lost other
    new foreign future medieval ancient old love
""")
