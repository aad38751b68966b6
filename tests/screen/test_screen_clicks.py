"""Seeded random nights, played with whatever the page is offered."""

import json
import random
import re
from collections import Counter

import msgspec
import pytest

from referee.app.session import Said
from referee.events import Tick

WORDS = ("apple", "pear", "fig", "cat", "hat", "Tom Hanks", "Harry Potter", "oh come on", "yes")
REFUSALS = re.compile(
    "pardon|nothing_(?!to_replay).*|no_such_.*|not_the_partner|is_out|is_away|game_is_over|too_few"
    "|vote_first|one_activity|no_roll_call|no_match|not_a_contestant"
)
TOOLS = "undo overrule challenge counts reject skip copy roll_call pause resume resume replay"


def simply(verb, blanks=(), **details):
    return {"command": {"verb": verb, **details}, "blanks": blanks}


def offered(view, lines):
    """Groups of buttons, each as likely as another."""
    seats = view["seats"]
    present = [seat["name"] for seat in seats if not (seat["out"] or seat["away"])]
    who, words = {"field": "player", "among": present}, {"field": "text", "among": None}
    tools = [simply(verb) for verb in TOOLS.split() if verb in view["accepts"]]
    passes = [
        simply("give", player=seat["name"], other=one["holder"], at=one["start"])
        for one in view["rulings"]
        for seat in seats
        if "give" in seat["accepts"] and one["holder"] in {*present} - {seat["name"]}
    ]
    if view["phase"] == "over":
        return [tools, passes, [simply("play_again")]]
    corrections = []
    for one in [*lines, *(one for one in view["utterances"] if one["open"])]:
        of_a_turn = [("not_a_turn", ()), ("spoke", [who])]
        verbs = [
            *(of_a_turn if one["as"] == "turn" else [("was_a_turn", ())]),
            ("misheard", [words]),
        ]
        corrections += [simply(verb, blanks, at=one["at"]) for verb, blanks in verbs]
    draws = [simply("draw", card=card["key"]) for card in view["deck"] if "draw" in view["accepts"]]
    return [
        *[view["prompt"]["buttons"] if view["prompt"] else draws] * 4,
        corrections,
        [one for master in view["masters"] for one in master["buttons"]],
        [one for seat in seats if "penalty" in seat["accepts"] for one in seat["penalties"]],
        [
            simply(verb, player=seat["name"])
            for seat in seats
            for verb in seat["accepts"]
            if verb != "leave" or len(seats) > 3
        ],
        [simply("answer", [words])],
        *[tools] * 2,
        passes,
    ]


def filled_in(button, chance):
    command, picked = dict(button["command"]), []
    for blank in button["blanks"]:
        among = [name for name in blank["among"] or WORDS if name not in picked]
        picked.append(chance.choice(among))
        command[blank["field"]] = picked[-1]
    return command


@pytest.mark.parametrize("seed", range(4))
def test_every_button_is_obeyed_and_the_rulings_match_the_score(screen, game, seed):
    chance, said = random.Random(seed), []
    table = game(players=["Ann", "Bob", "Cleo", "Dev"], banned=["yes"])
    table.session.subscribers.append(lambda one: isinstance(one, Said) and said.append(one.key))
    for _ in range(150):
        table.play(Tick(table.session.table.now + 1))
        if (table.view["round"] or {}).get("spoken") and chance.random() < 0.5:
            table.play(chance.choice(WORDS))
        view = json.loads(msgspec.json.encode(table.view))
        lines = json.loads(json.dumps(screen.handlers["round"](b"")))
        group = chance.choice([*filter(None, offered(view, lines))])
        command = filled_in(chance.choice(group), chance)
        said.clear()
        screen.handlers["command"](json.dumps(command).encode())
        table.obey()
        assert not [*filter(REFUSALS.fullmatch, said[:1])], command
        listed = [one["holder"] for one in table.view["rulings"] if one["verdict"] == "penalty"]
        assert Counter(listed) == Counter(one.holder for one in table.session.table.penalties)
