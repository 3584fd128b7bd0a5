"""Why a pair loses at Duet: findings in plain words, and the figures behind them.

Read `evidence.py` first: it counts a pair's guesses, and resamples its games to allow for luck.
From that, `costs.py` states facts, `habits.py` finds clues that miss more than others, and
`stopping.py` advises when to stop guessing. `report.py` draws them. docs/findings.md gives the
method.
"""
