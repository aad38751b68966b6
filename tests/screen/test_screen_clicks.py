"""Seeded random nights, played with whatever the page is offered."""

import json
import random
from collections import Counter

import msgspec
import pytest

from referee.events import Tick
from referee.play.session import Said

WORDS = ("apple", "pear", "fig", "cat", "hat", "Tom Hanks", "Harry Potter", "oh come on", "yes")
REFUSALS = {"pardon", "nothing_to_correct", "no_such_master", "not_the_partner"}


def simply(verb, blanks=(), **details):
    return {"command": {"verb": verb, **details}, "blanks": blanks}


def offered(view):
    """Groups of buttons, each as likely as another."""
    present = [seat["name"] for seat in view["seats"] if not (seat["out"] or seat["away"])]
    who, words = {"field": "player", "among": present}, {"field": "text", "among": None}
    if view["phase"] == "over":
        return [[simply("undo"), simply("play_again")]]
    corrections = []
    for one in (one for one in view["utterances"] if one["open"]):
        of_a_turn = [("not_a_turn", ()), ("spoke", [who]), ("misheard", [words])]
        verbs = of_a_turn if one["as"] == "turn" else [("was_a_turn", ())]
        corrections += [simply(verb, blanks, at=one["at"]) for verb, blanks in verbs]
    draws = [simply("draw", card=card["key"]) for card in view["deck"]]
    return [
        *[view["prompt"]["buttons"] if view["prompt"] else draws] * 3,
        corrections,
        [one for master in view["masters"] for one in master["buttons"]],
        [one for seat in view["seats"] if not seat["out"] for one in seat["penalties"]],
        [simply("undo"), simply("overrule"), simply("give", [who])],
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
        command = filled_in(chance.choice(chance.choice([*filter(None, offered(view))])), chance)
        said.clear()
        screen.handlers["command"](json.dumps(command).encode())
        table.obey()
        assert not REFUSALS & set(said), (command, view["utterances"])
        listed = [one["holder"] for one in table.view["rulings"] if one["verdict"] == "penalty"]
        assert Counter(listed) == Counter(table.session.table.cards), command
