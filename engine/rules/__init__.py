"""The types through which a game plugs into the engine. Nothing here knows any one game.

Read kind.py first. Its `GameKind` lists all that a game provides, and the other files define
the parts: the state, the moves, their journal events, the results, the clues and the scorecard.
"""
