"""From guesses to a verdict, in three parts. Nothing here changes the table.

Scores (`acoustic`, `candidates`, `features`): each source of evidence gives features, and knows
nothing of the others. Search (`search`, `tracker`, `echo`): one linear model weighs them over a
beam of hypotheses. Decision (`policy`): one table of costs chooses what to do.

A new kind of evidence is one feature and a refit (`training/decision`), never a branch.
"""
