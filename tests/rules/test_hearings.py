"""Rounds from scripted guesses: what the referee makes of each kind of mishearing."""

import pytest

from referee.events import Guess, Heard, Hint, Pass, Ruling, SecondPass, Span, Tick
from referee.game.state import Options, Table
from referee.recognition.engines import whisper_prompts
from referee.rules.referee import Referee

# Strictly, so that a fit which mends one takes its mark away.
KNOWN_FAULT = pytest.mark.xfail(strict=True, reason="the fitted weights get this wrong")


def guessed(span, guesses, second=False):
    guesses = {guesses: 0.8} if isinstance(guesses, str) else guesses
    return Pass(span, tuple(Guess(*guess) for guess in guesses.items()), second)


def said(first, second=None, seconds=None, gap=1.0, **signs):
    """The first pass's guesses, and the second's if they differ. A text alone was heard well.

    The second's may be a function of the request.
    """
    return first, second or first, seconds, gap, signs


def rule(game, topic, *utterances, wait=3.1, **options):
    table = Table.set_for(
        Options(game=game, topic=topic, players=["Ann", "Bob", "Cleo"], **options)
    )
    referee, now, out = Referee(table), 0.0, []
    referee.open()
    for one in utterances:
        first, second, seconds, gap, signs = one if isinstance(one, tuple) else said(one)
        text = first if isinstance(first, str) else next(iter(first))
        span = Span(now + gap, now := now + gap + (seconds or 0.3 + 0.4 * len(text.split())))
        heard = Heard(guessed(span, first), **({"snr_db": 30.0} | signs))
        while (step := referee.step(heard)) and isinstance(request := step[-1], SecondPass):
            answer = second(request) if callable(second) else second
            again = guessed(request.span, answer if request.span == span else {}, second=True)
            heard, out = heard.with_pass(request, again), out + step[:-1]
        out += step
    out += referee.step(Tick(now + wait))
    return [f"{one.player} {one.verdict.value}" for one in out if isinstance(one, Ruling)]


def test_a_clear_repeat_and_a_clear_outsider_are_penalties():
    assert rule("categories", "fruit", "apple", "pear", "apple")[-1] == "Cleo penalty"
    assert rule("categories", "fruit", "apple", "hammer")[-1] == "Bob penalty"


def test_a_near_miss_is_the_legal_answer():
    peach = said({"Pete": 0.3, "peach": 0.1}, {"peach": 0.5, "Pete": 0.2})
    assert rule("categories", "fruit", peach) == ["Ann ok"]


def test_passes_that_disagree_about_a_repeat_cost_no_card():
    unsure = said({"map": 0.4, "nap": 0.1}, {"nap": 0.4, "map": 0.3})
    assert rule("rhyme", "lap", "map", unsure) in (["Ann ok", "Bob ok"], ["Ann ok", "Bob doubt"])


def test_a_stricter_table_penalises_on_less():
    order = ["Bob ok", "Bob doubt", "Bob penalty"]
    harshness = [
        [
            order.index(rule("categories", "fruit", "pear", one, strictness=level)[-1])
            for level in ("lenient", "normal", "strict")
        ]
        for one in (said({"pear": 0.5, "peach": 0.8 * 0.7**n}) for n in range(20))
    ]
    assert all(row == sorted(row) for row in harshness)
    assert any(row[0] < row[1] for row in harshness) and any(row[1] < row[2] for row in harshness)


@pytest.mark.parametrize(
    "noise",
    [
        said({"Carl Lewis,": 0.02, "": 0.002}, {"": 0.05}, seconds=0.4, voiced=0.4),
        said({"Frida Kahlo,": 0.006}, {"the": 0.004, "": 0.003}, seconds=0.5, snr_db=11.0),
    ],
    ids=["cough", "murmur"],
)
def test_a_prompts_example_heard_in_noise_is_no_turn(noise):
    assert rule("names", "", noise, "Emma Watson") == ["Ann ok"]


def test_a_remark_is_not_the_wrong_answer_that_it_sounds_like():
    assert rule("rhyme", "lap", said({"Wait.": 0.5, "Weight.": 0.2}), "trap") == ["Ann ok"]


@KNOWN_FAULT
def test_a_letter_is_not_held_against_anybody_if_the_last_name_was_garbled():
    garbled = said({"Julie Walters": 0.004}, {"Julie Walters": 0.01})
    assert rule("names", "", "Julie Walters", "Ringo Starr") == ["Ann ok", "Bob penalty"]
    assert "Bob penalty" not in rule("names", "", garbled, "Ringo Starr")


def test_a_name_begun_in_time_may_end_after_the_deadline():
    late = said("George", gap=14.4), said("Clooney", gap=0.6)
    assert rule("names", "", "Selena Gomez", *late) == ["Ann ok", "Bob ok"]


@KNOWN_FAULT
def test_a_timeout_is_only_asked_about_after_speech_that_may_have_been_the_answer():
    story = "story", "", "seven"
    assert rule(*story, "hang on a second", wait=20)[-1] == "Bob penalty"
    assert rule(*story, "big green dragons ate toast", wait=20)[-1] == "Bob doubt"


STORY = "seven", "seven purple", "seven purple monkeys"


def test_the_story_prompt_read_back_is_no_guess():
    hint = Hint(story=("seven", "purple", "monkeys"))
    assert whisper_prompts.parrots_story(hint, "Seven purple monkeys and add a word.")
    assert not whisper_prompts.parrots_story(hint, "Seven purple monkeys danced.")


def test_a_turn_gets_its_own_second_pass_although_a_moose_rule_had_one():
    def second(request):
        knows = request.hint.topic == "fruit" and "lime" in request.rivals
        return {"lime": 0.8} if knows else {"time": 0.8}

    blurred = said({"nine": 0.2, "time": 0.2, "lime": 0.02}, second)
    assert rule("categories", "fruit", blurred, banned=["nine"]) == ["Ann ok"]


def test_swapped_story_words_are_flagged_although_the_prompt_corrected_them():
    first = {"seven purple monkeys danced": 0.07, "seven monkeys purple danced": 0.04}
    swapped = said(first, "seven monkeys purple danced")
    assert rule("story", "", *STORY, swapped)[-1] in ("Ann penalty", "Ann doubt")


def test_the_hiss_after_a_telling_is_no_turn():
    hiss = said({"seven purple monkeys": 0.01, "": 0.005}, {"safe": 0.02}, seconds=0.13, gap=0.2)
    rulings = rule("story", "", *STORY, hiss, "seven purple monkeys danced")
    assert rulings == ["Ann ok", "Bob ok", "Cleo ok", "Ann ok"]


@KNOWN_FAULT
def test_a_retry_is_heard_together_with_the_doubted_answer():
    unsure = said({"pear": 0.3, "peach": 0.1}, {"pear": 0.3, "peach": 0.15})
    doubted = ["Ann ok", "Bob doubt"]
    assert rule("categories", "fruit", "pear", unsure) == doubted
    assert rule("categories", "fruit", "pear", unsure, "peach") == [*doubted, "Bob ok"]
    assert rule("categories", "fruit", "pear", unsure, "pear") == [*doubted, "Bob penalty"]


@KNOWN_FAULT
def test_a_story_slip_that_is_said_again_is_a_penalty():
    slip = "seven yellow monkeys danced"
    unsure = said({slip: 0.2, "seven purple monkeys danced": 0.000001})
    assert rule("story", "", *STORY, unsure, slip)[-1] == "Ann penalty"


@KNOWN_FAULT
def test_a_garbled_cue_does_not_make_the_echo_a_cue():
    cue = said({"Goodbye.": 0.05, "Where?": 0.03}, "Bye.", seconds=0.4)
    assert rule("echo", "left", "Left.", wait=4) == ["Bob penalty"]
    assert rule("echo", "left", cue, "Left.", wait=4) == ["Bob ok"]
    assert rule("echo", "left", cue, wait=4) == []
    assert rule("echo", "left", cue, said("Left.", gap=5), wait=4) == ["Bob penalty"]


def test_a_blurred_word_just_before_may_have_been_the_cue():
    assert rule("echo", "happy", said({"End.": 0.3}), "Happy.", wait=4) == ["Bob doubt"]
    assert rule("echo", "happy", said({"End.": 0.9}, gap=1), said("Happy.", gap=4), wait=4) == [
        "Bob penalty"
    ]


def test_a_prompt_telling_does_not_make_the_last_one_a_false_start():
    words = ["nobody", "expected", "angry", "chickens"]
    tellings = [said({" ".join(words[:end]): 0.6}, gap=0.8) for end in (1, 2, 3, 4)]
    slip = said("nobody expected chickens angry inside", gap=0.8)
    rulings = ["Ann ok", "Bob ok", "Cleo ok", "Ann ok", "Bob penalty"]
    assert rule("story", "", *tellings, slip) == rulings


def test_a_sound_has_one_meaning_however_it_is_spelt():
    fork = said({"Fork.": 0.6, "Forque.": 0.2, "Forke.": 0.1})
    assert rule("categories", "colors", "red", "blue", fork)[-1] == "Cleo penalty"
    cookie = said({"Cookie.": 0.8, "Cooky.": 0.09})  # the list has cookie and cookies
    rulings = rule("categories", "food", cookie, "bread", cookie)
    assert rulings[-1] == "Cleo penalty"


@KNOWN_FAULT
def test_nobody_is_timed_out_after_an_answer_that_was_misheard_as_a_remark():
    def after(guesses):
        return rule("names", "", "Robert Downey", said(guesses, seconds=1.1), wait=21)[-1]

    fair = "Bob doubt", "Cleo doubt", "Cleo penalty"  # Cleo has really run out of time
    assert after({"Thanks for Washington.": 0.3, "Denzel Washington.": 0.03}) in fair
    assert after({"Thanks for Washington.": 0.3}) in fair


def test_a_name_that_was_misheard_as_a_remark_may_have_set_the_letter():
    misheard = said({"Thanks for Washington.": 0.3}, seconds=1.1)
    assert rule("names", "", "Robert Downey", "Walt Disney")[-1] == "Bob penalty"
    assert "penalty" not in rule("names", "", "Robert Downey", misheard, "Walt Disney")[-1]


@pytest.mark.parametrize(
    ("chance", "fair"),
    [(0.9, ["Cleo penalty"]), pytest.param(0.02, ["Cleo ok", "Cleo doubt"], marks=KNOWN_FAULT)],
)
def test_only_a_pass_that_is_sure_of_a_changed_word_outweighs_the_story(chance, fair):
    words = ["nobody", "expected", "angry", "chickens", "inside"]
    tellings = [" ".join(words[:end]) for end in range(1, 6)]
    slip = said({"nobody expected angry monkeys inside the": chance})
    assert rule("story", "", *tellings, slip)[-1] in fair


@KNOWN_FAULT
def test_a_noise_taken_for_the_echo_does_not_make_the_real_echo_a_cue():
    noise = said({"": 0.02, "Left.": 0.005}, seconds=0.3)
    assert rule("echo", "left", "Left.", noise, "Left.", wait=4) == ["Bob ok", "Bob doubt"]


@KNOWN_FAULT
def test_a_late_echo_after_a_doubt_is_no_sure_cue():
    cue = said({"Left.": 0.3, "Lift off.": 0.2})
    assert {*rule("echo", "left", cue, said("Left.", gap=3.5), wait=4)} == {"Bob doubt"}


def test_a_lone_letter_may_be_a_clipped_answer():
    assert rule("categories", "parts of the body", "T", "piano")[-1] == "None doubt"


def test_a_loud_room_is_only_advised():
    loud = [said(fruit, snr_db=11.0) for fruit in ("apple", "pear", "mango", "apple")]
    assert rule("categories", "fruit", *loud)[-1] == "Ann doubt"


def test_a_command_may_follow_its_wake_word_in_a_second_utterance():
    blurred = said({"Hannity Cleo.": 0.07}, "penalty Cleo", gap=0.5)
    assert rule("full", "", "referee", blurred) == ["Cleo penalty"]


@pytest.mark.parametrize(
    ("first", "second", "rulings"),
    [
        ({"Mind": 0.06, "nine": 0.02}, "nine", ["Ann penalty"]),
        ({"Time": 0.13}, "nine", ["Ann penalty"]),
        ({"Time": 0.13}, {"time": 0.3, "nine": 0.3}, []),
        ({"Time": 0.13}, {"": 0.0}, []),
        ({"Nice": 0.6}, "nine", []),
        ({"Potato": 0.1}, "nine", []),
    ],
)
def test_a_blurred_lone_word_is_banned_on_a_sure_second_pass(first, second, rulings):
    assert rule("full", "", said(first, second, speaker="Ann"), banned=["nine"]) == rulings


def test_a_blurred_answer_is_no_banned_word_on_one_pass_alone():
    lime = said({"lime": 0.3}, "nine", speaker="Ann")
    assert rule("categories", "fruit", lime, banned=["nine"]) in (["Ann ok"], ["Ann doubt"])


@pytest.mark.parametrize(
    "between",
    [
        pytest.param({"Hey": 0.3, "okay": 0.1}, marks=KNOWN_FAULT),
        pytest.param({"Garden": 0.8}, marks=KNOWN_FAULT),
        {"": 0.4},
    ],
)
def test_a_word_inside_the_clock_may_have_been_the_echo(between):
    assert rule("echo", "pickle", "pickle", wait=5) == ["Bob penalty"]
    assert rule("echo", "pickle", "pickle", said(between), wait=5) in (["Bob doubt"], ["Bob ok"])


@KNOWN_FAULT
def test_a_late_echo_of_a_misheard_cue_is_no_sure_cue():
    cue, late = said({"picnic": 0.6}), said("pickle", gap=3.5)
    assert rule("echo", "pickle", cue, late, wait=5) == ["Bob doubt"]
    assert rule("echo", "pickle", cue, said("pickle", gap=5), wait=5) == ["Bob penalty"]


@pytest.mark.parametrize(
    ("topic", "remark", "rhyme"), [("eight", "wait", "plate"), ("toe", "no", "snow")]
)
def test_a_rhyme_that_may_be_a_remark_is_a_turn(topic, remark, rhyme):
    assert rule("rhyme", topic, rhyme, "hammer") == ["Ann ok", "Bob penalty"]
    assert rule("rhyme", topic, remark, "hammer") == ["Ann ok", "Bob penalty"]
