"""What the phrasing, the timing, the voice and the table's reaction say of an utterance."""

import math
from itertools import product, starmap
from statistics import fmean

from referee.decide import acoustic
from referee.decide.candidates import GUESSES, Candidate
from referee.events import Heard, Reason, Verdict
from referee.game.activity import Features
from referee.game.state import Hypothesis, Round
from referee.words import talk
from referee.words.line_model import Act, LineScores
from referee.words.sounds.likeness import start_difference
from referee.words.text import plain

WORD_S = 0.3  # that a word takes to say
LATELY = 6  # utterances, by which the table is seen to be terse or chatty
SUREST_VOICE = 4.0  # log odds; a player who laughs or leans away sounds like anybody


def under(name: str, features: Features) -> dict[str, float]:
    """The same evidence gets a weight of its own for each thing that it may be evidence of."""
    return {name: 1.0, **{f"{name}.{key}": value for key, value in features.items() if value}}


def chatter(round_: Round) -> Features:
    """Alike for every hypothesis."""
    lately = round_.log[-LATELY:]
    remarks = next((n for n, one in enumerate(reversed(lately)) if one.player), len(lately))
    return {
        "terse": sum(bool(one.player) and one.bare for one in lately) / (len(lately) + 1),
        "chatty": sum(not one.player for one in lately) / (len(lately) + 1),
        "conversation": max(remarks - 1, 0) / LATELY,
    }


def setting(round_: Round, heard: Heard) -> tuple[str, ...]:
    """Among bare answers most evidence counts differently, so it has tables of its own."""
    terse = ("terse", *["terse_spoken"] * (not heard.typed))
    return terse * (chatter(round_)["terse"] >= 0.5)


def _called(round_: Round) -> float:
    """A table that has begun to call a foul goes on doing so, whoever is at fault."""
    return max((one.call for one in round_.log[-LATELY // 2 :]), default=0.0)


def phrasing(candidate: Candidate, round_: Round, heard: Heard) -> Features:
    words, bare = candidate.line.words, not candidate.beside
    remarks = " ".join(plain(one.text) for one in round_.log[-2:] if not one.player)
    said, clear = f" {candidate.line.text(0, None)} ", candidate.sound.get("clear", 1.0)
    features = {
        "wording": candidate.wording,
        # Misheard words are put like anything.
        "clear_wording": clear * min(candidate.wording, 2) * (not heard.typed),
        "recites": max(
            sum(f" {plain(one.text)} " in said for one in round_.answers[-LATELY:]) - 1, 0
        ),
        "wording_against": min(candidate.wording, 0),
        "run": candidate.run,
        "sentence": not bare,
        "clear": clear * bare,
        "words_beside": math.log(1 + candidate.beside),
        "other_answers": min(candidate.others, 2),
        "holds_answer": candidate.holds,
        "pauses": sum(
            bool(word.pause) for word in words[:-1] if word.text in candidate.answer.split()[:-1]
        ),
        "calls": candidate.line.chance(Act.FOUL),
        "asked": any(word.pause == "?" for word in words),
        "after_call": _called(round_),
        "rising": heard.rising,
        "too_brief": too_brief(candidate.answer, heard),
        "remark": bool(candidate.answer) and talk.is_remark(candidate.answer),
        "names_player": any(word.player for word in words),
        "mentioned": f" {candidate.answer} " in f" {remarks} {plain(round_.topic)} ",
    }
    lately = chatter(round_)
    features |= {f"bare_{name}": value * bare for name, value in lately.items()}
    return features | {"bare_wording": candidate.wording * bare * lately["terse"], **lately}


def too_brief(text: str, heard: Heard) -> float:
    """By how much the speech was too short to hold these words."""
    needed = WORD_S * len(text.split()) + 0.1
    return 0.0 if heard.typed else max(math.log(needed / (heard.span.seconds + 0.1)), 0)


def timing(hypothesis: Hypothesis, round_: Round, heard: Heard) -> Features:
    """A turn takes thought. A quip comes at once, and so does a player's own afterthought."""
    if not round_.log:
        return {"first": 1.0}
    last = round_.log[-1]
    pause = heard.span.start - last.span.end - heard.typed * WORD_S * len(last.text.split())
    quick, after = math.exp(-max(pause, 0)), "after_talk"
    if hypothesis.answers and hypothesis.answers[-1].number == last.number:
        after = "after_turn"
    if heard.typed and not (heard.span.start % 1 or last.span.start % 1):
        # A script in whole seconds, or with no times, gives the order of its lines but no pace.
        return {f"{after}.untimed": 1.0, f"{after}.question": "?" in last.text}
    like = dict(heard.like_earlier).get(last.span.start, 0.0)
    same = math.tanh(like / SUREST_VOICE)
    variety, restart = _variety(heard), quick * _restarts(heard, last.heard)
    unsure = _unsure(last.heard) if last.heard else 0
    longer = math.tanh(math.log((heard.span.seconds + 0.1) / (last.span.seconds + 0.1)))
    return {
        after: 1.0,
        f"{after}.quick": quick,
        f"{after}.at_once": quick**3,
        f"{after}.same_voice": same * quick,
        f"{after}.same_of_several": same * quick * variety,
        f"{after}.other_voice_after_word": max(-same, 0) * quick * last.bare * (1 - unsure),
        f"{after}.restart": restart,
        f"{after}.restart_same_voice": restart * max(same, 0) ** 2,
        f"{after}.restart_longer": restart * max(same, 0) * max(longer, 0),
        f"{after}.question": "?" in last.text,
        f"{after}.unsure": quick * unsure,
        f"{after}.longer": longer,
    }


def _restarts(heard: Heard, before: Heard | None) -> float:
    """How much it begins as the utterance before it did, by any guess at either."""
    guesses = (heard.first.guesses, before.first.guesses if before else ())
    pairs = product(*([plain(one.text) for one in some[:GUESSES]] for some in guesses))
    return (1 - min(starmap(start_difference, pairs), default=1)) ** 2


def background(hypothesis: Hypothesis, round_: Round, heard: Heard) -> Features:
    """A radio or the next table is softer than the players, in another voice, and hard to hear."""
    if not heard.snr_db:
        return {}
    turns = {answer.number for answer in hypothesis.answers}
    earlier = [(one.number in turns, one.heard) for one in round_.log[-LATELY:] if one.heard]
    levels = [one.snr_db for is_turn, one in earlier if is_turn and one.snr_db] or [heard.snr_db]
    like = dict(heard.like_earlier)
    voices = [like[one.span.start] for one in hypothesis.answers if one.span.start in like]
    murmurs = sum(_unsure(one) ** 4 for is_turn, one in earlier if not is_turn) / LATELY
    return {
        "softer": math.tanh(max(fmean(levels) - heard.snr_db, 0) / 10),
        "louder": math.tanh(max(heard.snr_db - min(levels), 0) / 10),
        "murmurs": murmurs,
        "murmurs_unsure": murmurs * _unsure(heard),
        "familiar": math.tanh(max(voices, default=0) / SUREST_VOICE),
        "familiar_in_all": math.tanh(fmean(voices or [0]) / SUREST_VOICE),
    }


def _unsure(heard: Heard) -> float:
    return 1 - max((guess.chance for guess in heard.first.guesses), default=0)


def passed_over(hypothesis: Hypothesis, round_: Round, heard: Heard) -> Features:
    """Each further turn with no talk makes it less likely that an earlier lone word was talk."""
    turns = {answer.number for answer in (*hypothesis.answers, hypothesis.begun) if answer}
    words = sum(one.bare and one.number not in turns for one in round_.log[-LATELY:] if one.answer)
    alone = (1 - _variety(heard)) * math.tanh(len(heard.like_earlier) / 2)
    share = math.tanh(words) * chatter(round_)["terse"]
    return {"alone": alone, "passed_over": share, "passed_over_alone": share * alone}


def hidden_turn(hypothesis: Hypothesis, round_: Round, heard: Heard) -> Features:
    """Where a turn that went unheard may be: in a pause, or run together with another."""
    last = hypothesis.answers[-1] if hypothesis.answers else None
    before = next((one.heard for one in round_.log if last and one.number == last.number), None)
    facts = {f"now_{name}": value for name, value in _run_together(heard).items()}
    if last and before:
        facts |= {f"last_{name}": value for name, value in _run_together(before).items()}
        facts["pause"] = math.tanh((heard.span.start - last.span.end) / 4)
        facts["talk_between"] = round_.utterances > last.number
    return facts


def _run_together(heard: Heard) -> Features:
    return {
        "length": math.tanh(heard.span.seconds / 2),
        "dip": bool(heard.dip),
        "two_words": acoustic.average([heard.first], lambda text: plain(text).count(" ") == 1),
        "two_voices": max(-math.tanh((heard.one_voice or 0) / SUREST_VOICE), 0),
        "unsure": _unsure(heard),
    }


def voice(hypothesis: Hypothesis, heard: Heard, player: str, players: list[str]) -> Features:
    if heard.speaker or not (like := dict(heard.like_earlier)):
        return {}
    odds = {}
    for one in players:
        theirs = (answer.span.start for answer in hypothesis.answers if answer.player == one)
        samples = [like[start] for start in theirs if start in like]
        samples += [heard.like_players[one]] if one in heard.like_players else []
        odds[one] = math.tanh(fmean(samples or [0]) / SUREST_VOICE)
    variety = _variety(heard)
    own, other = odds.pop(player, 0.0), max(odds.values(), default=0.0)
    return {"voice.own": own * variety, "voice.other": max(other - max(own, 0), 0) * variety}


def _variety(heard: Heard) -> float:
    """Where every voice has sounded like this one, they say nothing of who spoke."""
    return min(1.0, 2 * fmean([odds < 0 for _, odds in heard.like_earlier] or [0]))


def standing(hypothesis: Hypothesis, round_: Round) -> str:
    """What the table has to react to: a foul, an answer just given, or nothing."""
    last = hypothesis.answers[-1] if hypothesis.answers else None
    if not last or last.number <= round_.settled:
        return "open"
    if last.verdict is not Verdict.OK:
        return "gave_up" if last.reason is Reason.GAVE_UP else "foul"
    return "answered" if round_.log and last.number == round_.log[-1].number else "open"


def reaction(hypothesis: Hypothesis, round_: Round, heard: Heard, line: LineScores) -> Features:
    """What a remark says of the turns before it."""
    last, due = hypothesis.answers[-1] if hypothesis.answers else None, hypothesis.player
    named = {word.player for word in line.words} - {""}
    features: dict[str, float] = {"names_due": due in named, "noise": not line.words}
    features["is_next"] = line.chance(Act.NEXT) * bool(named) * (1 if due in named else -1)
    if last:
        call, blamed = line.chance(Act.FOUL), last.player in named
        since = sum(one.number > last.number for one in round_.log)
        features |= {
            "since": min(since, LATELY) / LATELY,
            "call": call,
            "call_at_once": call * (not since),
            "call_again": call * _called(round_),
            "after_call": _called(round_),
            "argues": line.chance(Act.ARGUE),
            "quotes": f" {plain(last.text)} " in f" {line.text(0, None)} ",
            "names_last": blamed,
            "blames": call * bool(named) * (1 if blamed else -1),
            "own_remark": heard.speaker == last.player,
        }
        if not heard.typed:  # a player stops after an answer, but a television runs on
            like = math.tanh(dict(heard.like_earlier).get(last.span.start, 0) / SUREST_VOICE)
            quick = math.exp(-max(heard.span.start - last.span.end, 0))
            features |= {"same_voice": like * _variety(heard), "quick": quick}
            features |= {"runs_on": like * quick, "runs_on_faintly": like * quick * heard.faint}
    return under(standing(hypothesis, round_), features)
