"""Pieces that several commands' wordings share."""

THAT = "[it|that|this|that one]"
A_CARD = "(a|another|one) (penalty card|penalty|card)"
THE_CARD = "(the|that|this|my) [last] (penalty card|penalty|card|one|call|ruling)"
DREW = "[has|just|has just] (drew|draws|drawn|got|gets|has|picked|pulled|turned over)"
A_WHILE = "[for a (bit|while|moment|minute|second|sec)]"
LEFT_OF = "(after|to the left of|left of)"
WORD = "[the word|saying|using] TEXT"
