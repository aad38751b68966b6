"""From guesses to a verdict, in three parts. Nothing here changes the table.

Scores (`acoustic`, `candidates`, `features`): each source of evidence gives features, and knows
nothing of the others. Search (`search`, `tracker`, `echo`, `night`, `verdicts`): one linear model
weighs them over a beam of hypotheses. Decision (`policy`): one table of costs chooses the action.

A new kind of evidence is one feature and a refit (`training/decision`), never a branch.
"""
