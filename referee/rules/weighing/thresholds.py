"""The chances at which the referee acts. They were set on recorded rounds; see docs/fairness.md."""

CLEAR = 0.97  # a first look this sure of a legal answer, or of no turn, needs no second
PENALTY = {"lenient": 0.9, "normal": 0.72, "strict": 0.55}  # the chance of a foul that costs a card
DOUBT = {"lenient": 0.4, "normal": 0.18, "strict": 0.1}  # the chance of trouble worth a question
MUDDLED = 0.7  # and the chance of that, or of not having made the answer out
SHAKY = 0.3  # the chance of having lost track, above which the player is confirmed first
