"""The ways to word a command, as regular expressions over plain words.

PLAYER and OTHER stand for a name or a seat number, CARD for a card's name, and TEXT for any words.
The first wording that fits all of an utterance wins, so talk about the game does nothing.
"""

from referee.words.text import word_set

# What may come before "referee".
GREETINGS = word_set("""
    hey hi hello okay ok so right alright all and yo oi wait now well yes yeah no sorry excuse me
    please mister mr
""")
OPENING = (
    r"(?:please|okay|ok|so|now|sorry|actually|(?:can|could|would|will) (?:you|we)|let's|let us"
    r"|(?:no|wait)(?= over| undo)|(?:i|we)(?: want| need| would like|'d like) to) "
)
CLOSING = r" (?:please|thanks|thank you|now|then|again)"

_THAT = "(?: it| that| this| that one)?"
_A_CARD = "(?:a|another|one) (?:penalty card|penalty|card)"
_THE_CARD = "(?:the|that|this|my) (?:last )?(?:penalty card|penalty|card|one|call|ruling)"
_DREW = "(?:has |just |has just )?(?:drew|draws|drawn|got|gets|has|picked|pulled|turned over)"
_A_WHILE = "(?: for a (?:bit|while|moment|minute|second|sec))?"
_LEFT_OF = "(?:after|to the left of|left of)"
_WORD = "(?:the word |saying |using )?TEXT"

GRAMMAR: dict[str, tuple[str, ...]] = {
    "help": (
        "(?:i need |we need )?help(?: me| us)?",
        "what can (?:i|we) say|what are the commands|how does this work",
        "(?:how (?:do (?:i|we|you)|to) (?:play|do)|explain|help with|tell (?:me|us) about) CARD",
        "(?:what(?:'s| is| are)|(?:what are )?(?:the )?rules (?:of|for)) CARD",
        "how (?:does|do) CARD (?:work|go)|what does CARD (?:do|mean)",
    ),
    "undo": (f"undo{_THAT}|undo (?:the )?last(?: \\w+)?|go back|scratch that|cancel that",),
    "pause": (
        f"pause(?: it| the game| the clock)?{_A_WHILE}|time ?out|stop the clocks?",
        "(?:hold on|hang on|wait)(?: a (?:moment|minute|second|sec))?|take a break",
    ),
    "resume": (
        "(?:resume|continue|unpause)(?: the game| play| playing)?",
        "carry on|play on|go on|keep going|we're (?:back|ready)",
    ),
    "score": (
        "(?:what(?:'s| is| are) |(?:tell|give|show) (?:me|us) |read (?:out )?)?(?:the )?scores?",
        "who(?:'s| is) (?:winning|losing)|how many (?:penalty )?cards .+",
    ),
    "game_over": (
        "(?:the |it's |that's )?game(?:'s| is)? over",
        "(?:end|stop|finish)(?: of)? (?:the )?game|we(?:'re| are) (?:done|finished)",
    ),
    "overrule": (
        f"(?:i |we )?over ?ruled?{_THAT}|take (?:it|that) back|no penalty|overall",
        f"(?:(?:i |we )?over ?rule|cancel|take back|remove) {_THE_CARD}|take {_THE_CARD} back",
        "(?:over ?rule|cancel|take back|remove) PLAYER (?:last )?(?:penalty|card)",
    ),
    "challenge": (
        f"(?:i |we )?challenge{_THAT}|objection|(?:i|we) object",
        "(?:i |we )?challenge (?:the|that) (?:last )?(?:answer|one|word|name)",
    ),
    "replay": (f"(?:instant )?replay{_THAT}|play (?:it|that) (?:back|again)",),
    "reject": (
        "(?:no )?(?:it |that )?(?:doesn't|does not|don't) count",
        f"(?:it's |that's )?(?:no good|not allowed)|(?:we )?reject{_THAT}",
    ),
    "counts": (
        "(?:yes )?(?:it |that )?counts|(?:it|that) does count|let it stand|(?:it|that) stands",
        "(?:we(?:'ll)? |i'll )?(?:allow|accept) (?:it|that|that one)|(?:it's|that's) allowed",
    ),
    "fine": ("(?:it's|that's|it is|that is) (?:fine|good|okay|ok)|no foul",),
    "nobody": ("(?:nobody|no one)(?: did| was| said it)?|no antlers",),
    "whose_turn": (
        "(?:whose|who's) (?:turn|go|draw)(?: is it)?|who(?:'s| is) (?:next|up)",
        "who draws(?: next)?",
    ),
    "rules": ("(?:what are |tell us |read )?(?:the )?(?:moose )?rules|what(?:'s| is) banned",),
    "story": ("(?:read|tell|what's|what is|what was)(?: us| me| back)? the story(?: back)?",),
    "roll_call": ("(?:start |do )?(?:a |the )?roll ?call(?: for PLAYER)?", "learn our voices"),
    "forget": ("forget (?:our|the|all|all our|all the) voices",),
    "skip": (
        f"skip{_THAT}|skip (?:this|that|the) (?:card|round)",
        "(?:end|stop) (?:the |this )?round|(?:the )?round(?:'s| is)? over",
    ),
    "copy": ("(?:start (?:the |a )?)?count ?down|copy(?: that| this| me)?|count to three",),
    "copied": ("PLAYER (?:copied|did copy)(?: it| me| in time)?", "copied"),
    "no_copy": ("PLAYER (?:didn't|did not|failed to|forgot to) (?:copy|mimic)(?: .+)?",),
    "no_echo": ("PLAYER (?:(?:didn't|did not|failed to|forgot to) echo(?: .+)?|missed the echo)",),
    "give": (
        f"(?:i |i'll |i'm )?(?:give|giving|pass|passing|hand) (?:it |that |this |{_THE_CARD} )?"
        "(?:on |over )?to PLAYER",
        f"give PLAYER {_THE_CARD}",
        f"(?:it|that|{_THE_CARD}) goes to PLAYER",
        f"\\w+ (?:gives|passes) (?:it|that|{_THE_CARD}) to PLAYER",
        f"(?:i |i'll )?give (?:it|that|{_THE_CARD}) away",
    ),
    "more_time": ("give PLAYER (?:more|extra) time", "PLAYER (?:gets|needs) (?:more|extra) time"),
    "usual_time": ("(?:give )?PLAYER (?:gets )?(?:the )?(?:usual|normal) time",),
    "penalty": (
        "(?:a |that's a |that is a |give a )?(?:penalty|foul)(?: card)?"
        "(?: (?:(?:for|to|on|against|by) )?PLAYER)?",
        "(?:a )?(?:penalty|foul)(?: card)? (?:(?:for|to|on) )?PLAYER (?:for|because|he|she) .+",
        "(?:a )?(?:penalty|penalties) (?:(?:for|to|on) )?PLAYER and OTHER",
        "penali[sz]e PLAYER",
        f"give PLAYER {_A_CARD}",
        f"PLAYER (?:(?:gets|takes) {_A_CARD}|(?:draws|drew|got) a penalty(?: card)?|penalty)",
        "PLAYER (?:lost|loses|messed up|slipped|made a mistake|broke (?:a|the) (?:moose )?rule)",
    ),
    "said": (f"PLAYER (?:just )?said {_WORD}",),
    "antlers": (
        "PLAYER (?:(?:made|did|got|had|has) (?:the )?)?antlers(?: first)?",
        "antlers(?: (?:by |for |from )?PLAYER)?(?: first)?",
        "PLAYER was (?:first|quicker|faster)",
    ),
    "thumb": (
        "thumbs?(?: down)?(?: PLAYER(?: was last)?)?",
        "last thumb(?: down)?(?: was| is)? PLAYER",
        "PLAYER (?:was|had) (?:the )?last thumb",
    ),
    "last": ("PLAYER (?:was |is |came )(?:the )?(?:last|slowest)(?: one)?",),
    "won": ("PLAYER (?:wins|won)(?: that one| it| that)?",),
    "drawer": (
        "PLAYER (?:draws(?: next| first)?|is drawing)",
        "(?:it's |it is )?PLAYER (?:draw|turn to draw)",
    ),
    "next": (
        "PLAYER (?:(?:is|goes|is up) next|is up|starts|goes first)",
        "(?:it's |it is )?PLAYER (?:turn|go|next)",
        "next (?:is|up is) PLAYER",
    ),
    "away": (
        "PLAYER (?:is |has |has gone )?(?:away|sitting (?:this one )?out|sits out|taking a break"
        f"|on a break|stepp(?:ed|ing) (?:out|away)|in the (?:bathroom|kitchen)){_A_WHILE}",
        "skip PLAYER",
    ),
    "back": ("PLAYER (?:(?:is |has come |came )?back(?: in| in the game)?|has returned)",),
    "leave": (
        "PLAYER (?:is leaving|leaves|left|has left|quits?)(?: the game)?",
        "PLAYER (?:went|is going|has gone) home",
        "remove PLAYER",
    ),
    "reseat": (
        f"(?:move |put |seat |reseat )?PLAYER (?:now )?(?:sits |is sitting |moves |is )?(?:now )?"
        f"{_LEFT_OF} OTHER",
    ),
    "swap": (
        "(?:swap|switch) PLAYER (?:and|with) OTHER",
        "PLAYER and OTHER (?:swap|swapped|switch|switched)(?: seats| places)?",
    ),
    "join": (
        "TEXT (?:joins|joined|has joined|is joining|wants to (?:join|play))(?: us| in| the game)?"
        f"(?: {_LEFT_OF} OTHER)?",
        f"(?:add (?:player )?|new player )TEXT(?: to the game)?(?: {_LEFT_OF} OTHER)?",
    ),
    "ban": (
        f"(?:ban|forbid) {_WORD}",
        "(?:(?:the )?new (?:moose )?rule (?:is )?)?"
        "(?:no (?:more )?saying|(?:you |we )?(?:can't|don't) say|nobody (?:can say|says))"
        " (?:the word )?TEXT",
        "(?:(?:the )?new (?:moose )?rule (?:is )?)?no (?:more )?(?P<text>first names)",
        "(?:the word )?TEXT (?:is|are) (?:now )?banned",
    ),
    "allow": (
        f"(?:allow|un ?ban|(?:drop|remove) the rule(?: on| about)?|lift the ban on) {_WORD}",
        "(?:the word )?TEXT (?:is|are) (?:now )?allowed",
    ),
    "rule": ("(?:the )?new (?:moose )?rule(?: is)? TEXT",),
    "topic": (
        "(?:the |my )?(?P<card>category) is TEXT",
        "(?:the |my )?(?:topic|word) is TEXT",
    ),
    "draw": (
        f"PLAYER {_DREW} CARD(?: TEXT)?",
        "PLAYER (?:is )?(?:now )?(?:the new )?(?=.* master)CARD(?: TEXT)?",
        f"(?:(?:i|we|i've|we've) (?:{_DREW}|have) |i'm |i am |it's |it is |play |do |start "
        "|time for |(?:the )?(?:next |new )?card is |(?:next|new) card )?CARD(?: TEXT)?",
        "(?:deal|draw)(?: me| us)?(?: a| the| the next| another)?(?: card)?",
        "(?:next|new|another) card",
    ),
    "named": ("(?:it was |that was |it's )?PLAYER(?: did| was| said it)?",),
}

# A master's word or action (TEXT) and partner (PLAYER), in either order or alone.
_PARTNER = "(?:echo|mimic|copy ?cat|partner)"
_CHOSEN = "(?:(?:with )?(?:the |my )?(?:word|action)(?: is)? |with |i (?:pick|choose) )?TEXT"
CHOICES = (
    f"(?:(?:for|with|and|i (?:pick|choose)) )?PLAYER(?: is (?:my|the) {_PARTNER}| copies(?: me)?)?",
    f"(?:my|the) {_PARTNER} is PLAYER",
    f"{_CHOSEN} (?:and )?(?:(?:my|the) )?{_PARTNER}(?: is)? PLAYER",
    f"{_CHOSEN} (?:and |with )?PLAYER (?:(?:is|as) (?:my|the) {_PARTNER}|echoes|copies(?: me)?)",
    f"{_CHOSEN} (?:for|four|to|with|and) PLAYER",
    "(?:for )?PLAYER (?:echoes|copies|(?:has to|must|will) (?:echo|say|repeat|copy)) TEXT",
    f"(?:for )?PLAYER (?:is (?:my|the) {_PARTNER} )?(?:and )?(?:the |my )?word is TEXT",
    "(?:for )?PLAYER (?P<text>\\S+)",
    "(?P<text>\\S+) PLAYER",
)
ONLY_CHOSEN = f"{_CHOSEN}(?: for(?: \\w+)?)?"  # the partner is yet to come, or is nobody here

# The first words of a command: the rest may follow a pause.
UNFINISHED = (
    "(?:give|pass)(?: it| that)?(?: to)?|(?:ban|allow)(?: the word)?|new rule|add"
    "|(?:penalty|foul) (?:for|to|on)|how do (?:i|we|you) play|explain|it's|i (?:drew|got)",
    f"PLAYER(?: is| {_DREW})?",
)

# What a misheard command is mended to, besides the names of cards.
PLAIN_FORMS = (
    *("overrule", "challenge", "undo", "pause", "resume", "score", "replay", "game over"),
    *("it counts", "roll call", "next card", "penalty", "give it to"),
)
