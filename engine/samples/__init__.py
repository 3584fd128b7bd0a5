"""Made-up games, played through the real rules: History's samples, and load for benchmarks.

Read `simulation.py` first. It plays whole evenings, and leaves each game's moves and clues to the
`Simulator` in the file named for that game. A game that has none is simply not among the samples.
"""
