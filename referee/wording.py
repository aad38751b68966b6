"""Every word that the referee says. Lines are short: the table waits while it speaks."""

from collections import defaultdict

from referee.events import Line

# Why a turn is a foul. These follow "Penalty, Bob." and the questions about a suspected foul.
WHY = {
    "repeat": "{first} already said {answer}.",
    "chosen_word": "{answer} is the word itself.",
    "not_in_category": "{answer} doesn't fit {topic}.",
    "no_rhyme": "{answer} doesn't rhyme with {topic}.",
    "wrong_letter": "{answer} doesn't start with {letter}.",
    "not_full_name": "{answer} is only one name.",
    "story_one_word": "Add just one word.",
    "story_added": "The story has no {said}.",
    "story_left_out": "You left out {told}.",
    "story_changed": "It was {told}, not {said}.",
    "rejected": "{answer} doesn't count.",
    "timeout": "Time's up.",
    "gave_up": "You gave up.",
    "no_echo": "You didn't echo {word}.",
    "no_copy": "You didn't copy in time.",
    "answered_question": "That was an answer to {master}'s question.",
    "banned_word": "The word {word} is banned.",
    "first_name": "No first names: I heard {word}.",
    "confirmed": "I heard {word} too.",
    "broke_a_rule": "Too slow with the antlers.",
    "last_thumb": "Last thumb down.",
    "bomb": "Boom! That's the Bomb.",
    "called": "",
}
# The same, put as a question where the referee is not sure enough.
UNSURE = {
    "timeout": "Time, {player}. Did I miss your answer?",
    "not_full_name": "Time, {player}. Did I miss a last name?",
    "no_echo": "Did {player} miss an echo? Your call.",
    "story_one_word": "Was that one new word, {player}? Your call.",
}

LINES = {
    "penalty": "Penalty, {player}. {why}",
    "retry": "Once more, {player}?",
    "vote": "{heard}? It counts unless you challenge.",
    "challenge": "{heard} is challenged. Tell me if it counts.",
    "challenge_lapsed": "The answer stands.",
    "confirm": "Was that {player}? {why} Your call.",
    "who": "{why} Who was it?",
    "antlers": "Antlers! {why} Who was first?",
    "antlers_saved": "Saved by the antlers, {player}.",
    "antlers_stolen": "{player} is the new Moose Master.",
    "hint": "First and last name, {player}.",
    "your_turn": "Your turn, {player}.",
    "draws_next": "{player} draws.",
    "play_on": "Play on.",
    "pardon": "Say that again?",
    "welcome": "Welcome to Moose Master. {player} draws first. Tell me each card.",
    "welcome_dealing": "Welcome to Moose Master. {player} is first. Ask me for the next card.",
    "resumed": "Welcome back. The game is paused until you tell me to resume.",
    "category_begins": "Categories: {title}. {player} starts.",
    "category_wider": (
        "Categories: {topic}. I'll check for {title}; the rest is your call. {player} starts."
    ),
    "category_unknown": (
        "Categories: {topic}. I have no list for that, so challenge what doesn't fit. {player} "
        "starts."
    ),
    "category_open": "Categories: {topic}. Challenge what doesn't fit. {player} starts.",
    "rhyme_begins": "Rhyme with {topic}. {player} starts.",
    "rhyme_hard": "Careful, almost nothing rhymes with {topic}. {player} starts.",
    "drew_categories": "Categories. Choose one, {player}.",
    "drew_rhyme": "Rhyme Time. Choose a word, {player}.",
    "drew_names": "Name Game. {player} starts.",
    "drew_story": "Story Time. First word, {player}.",
    "drew_action_story": "Action Story. {player} starts. Tell me who slips.",
    "drew_rock_paper_scissors": (
        "Rock Paper Scissors. {player} picks two players. Tell me who loses two out of three."
    ),
    "drew_point_left": "Point left! Tell me who was last.",
    "drew_point_right": "Point right! Tell me who was last.",
    "drew_sky_high": "Sky high! Tell me who was last.",
    "drew_slap_jack": "Slap the table! Tell me who was last.",
    "drew_moose": "{player} is Moose Master.",
    "drew_thumb": "{player} is Thumb Master.",
    "drew_question": "{player} is Question Master.",
    "drew_question_unheard": (
        "{player} is Question Master. I don't know that voice, so call the fouls yourselves."
    ),
    "drew_echo": "{player} is Echo Master. {partner} echoes {word}.",
    "drew_copy_cat": "{player} is Copy Cat Master, and {partner} copies.",
    "choose_echo": "{player} is Echo Master. Which word, and for whom?",
    "choose_echo_word": "{player} is Echo Master. Which word does {partner} echo?",
    "choose_echo_partner": "{player} is Echo Master. Who echoes {word}?",
    "not_the_partner": "That is {player}'s job.",
    "thumb_was_first": "{player} is the Thumb Master. Tell me who was last.",
    "master_restored": "{player} is Master again.",
    "opened": "{card}: {answer}. {player} is next.",
    "last_card": "Last card!",
    "match": "Rock Paper Scissors: {player} against {other}. Tell me who loses two out of three.",
    "no_match": "Nobody is playing Rock Paper Scissors.",
    "story_is_secret": "I'll read it when the round is over.",
    "no_story": "There is no story yet.",
    "choose_copy_cat": "{player} is Copy Cat Master. Who copies?",
    "copy_time": "Time! Tell me if {player} didn't copy.",
    "throw_won": "One to {player}.",
    "who_lost": "That's two. Tell me who lost.",
    "not_a_contestant": "{player} isn't in this match.",
    "story_was": "The story was: {story}.",
    "word_banned": "New Moose Rule: no saying {rule}.",
    "rule_added": "New Moose Rule: {rule}.",
    "rule_dropped": "The rule on {rule} is gone.",
    "no_such_rule": "There is no rule on {rule}.",
    "rules": "The Moose Rules: {rules}.",
    "no_rules": "I know of no Moose Rules.",
    "cannot_hear_word": "I can't listen for {word}, so call that one yourselves.",
    "overruled": "Overruled. {player} puts the card back.",
    "given": "The card goes to {player}.",
    "undone": "Undone.",
    "paused": "Paused until you tell me to resume.",
    "score": "Penalty cards: {scores}.",
    "no_score": "Nobody has a Penalty card.",
    "away": "Skipping {player}.",
    "back": "Welcome back, {player}.",
    "is_away": "{player} is away. Tell me when they are back.",
    "is_out": "{player} is out of the game.",
    "back_in": "{player} is back in.",
    "swapped": "{player} and {other} change seats.",
    "already_ruled": "{player} already has that card.",
    "to_whom": "To whom?",
    "left": "Goodbye, {player}.",
    "seated": "{player} sits after {other}.",
    "more_time": "{player} gets twice the time.",
    "usual_time": "{player} gets the usual time.",
    "too_few": "I need two players at the table.",
    "cannot_join": "I can't seat {player}: the name is taken, or the table is full.",
    "no_such_player": "{player} isn't at this table.",
    "no_such_master": "There is no {card}.",
    "nothing_asked": "There is nothing to decide.",
    "nothing_noticed": "I didn't catch it. Whose penalty?",
    "nothing_to_challenge": "There is no answer to challenge.",
    "nothing_to_overrule": "There is no penalty to take back.",
    "nothing_to_give": "There is no card to give.",
    "nothing_to_replay": "I have nothing to replay.",
    "nothing_to_undo": "There is nothing to undo.",
    "which_card": "Which card was it?",
    "one_activity": "We are playing just this one activity.",
    "game_is_over": "The game is over.",
    "out": "That's seven. {player} is out.",
    "winner": "{player} wins!",
    "winners": "{names} and {player} win!",
    "award_quick_wit": "Quickest wit: {player}.",
    "award_parrot": "Parrot of the night: {player}.",
    "award_daydreamer": "Daydreamer: {player}.",
    "award_loose_lips": "Loosest lips: {player}.",
    "award_bomb_magnet": "Bomb magnet: {player}.",
    "roll_call": (
        "Roll call. One at a time, from your seat, tell me about your day and then count to ten. "
        "{player} first."
    ),
    "roll_call_next": "Now {player}.",
    "roll_call_over": "That's everyone.",
    "voice_learnt": "Thank you, {player}.",
    "voice_weak": "Thank you, {player}. You are faint; come closer if you can.",
    "voices_forgotten": "I have forgotten your voices.",
    "too_loud": "It's too loud for me to be fair. I'll only advise.",
    "quiet_again": "That's better. I'm ruling again.",
    "help": (
        "Start with the word referee. Then name a card, or say penalty and a player, overrule, "
        "challenge, undo, pause or score."
    ),
    "how_moose": (
        "If the Moose Master breaks a Moose Rule, quick antlers save them. Whoever makes antlers "
        "first steals the title."
    ),
    "how_copy_cat": (
        "Pick an action and a mimic, who has three seconds to copy you each time. Ask me for a "
        "countdown."
    ),
    "how_echo": (
        "Pick a word and an echo. Each time you say the word, they have three seconds to say it "
        "too."
    ),
    "how_question": (
        "When the Question Master asks something, stay silent or ask something back. Answering "
        "costs a card."
    ),
    "how_thumb": (
        "Once, at any time, the Thumb Master puts a thumb on the table. The last to follow takes "
        "a card."
    ),
    "how_bomb": "Bad luck. Whoever draws the Bomb takes a Penalty card.",
    "how_categories": (
        "The drawer picks a category. Go round naming things in it, until someone repeats one or "
        "runs dry."
    ),
    "how_action_story": (
        "Go round the table. Do every action so far, in order, then add one. The first slip takes"
        " a card."
    ),
    "how_names": (
        "Name someone famous, first and last name. The next name starts with the first letter of "
        "that last name. Fifteen seconds, no repeats."
    ),
    "how_rhyme": "The drawer picks a word. Go round saying new words that rhyme with it.",
    "how_rock_paper_scissors": (
        "The drawer picks two players. Whoever loses two throws takes a card."
    ),
    "how_story": (
        "Tell the whole story so far and add one word. The first to get it wrong takes a card."
    ),
    "how_point_left": "Everyone points left. The slowest takes a card.",
    "how_point_right": "Everyone points right. The slowest takes a card.",
    "how_sky_high": "Everyone reaches for the sky. The slowest takes a card.",
    "how_slap_jack": "Everyone slaps the table. The slowest takes a card.",
    "microphone_silent": (
        "The microphone is silent, so the clocks have stopped. Check that it isn't muted, and "
        "that this program may use it in your privacy settings."
    ),
    "microphone_lost": "I have lost the microphone, so the clocks have stopped. I'll keep trying.",
    "microphone_back": "I can hear again.",
    "slept": "The laptop was asleep, so the game is paused.",
    "voice_failed": "My voice isn't working ({cause}), so read my lines here.",
    "cannot_save": "I can't save {what} ({cause}). Play goes on, and I'll keep trying.",
}


def words_for(line: Line) -> str:
    facts = defaultdict(str, line.facts)
    why = facts["why"]
    if line.key == "confirm" and why in UNSURE:
        return UNSURE[why].format_map(facts)
    facts["why"] = _capital(WHY[why].format_map(facts), WHY[why]) if why else ""
    text = _capital(LINES[line.key].format_map(facts), LINES[line.key])
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())


def _capital(text: str, template: str) -> str:
    """An answer that opens a sentence gets a capital. A player's name stays as typed."""
    return text[:1].upper() + text[1:] if template.startswith(("{answer}", "{heard}")) else text
