"""The clue check: a panel over the tracker, and also a screen of its own, outside any game.

Read ruling.py first, for what a game provides and how a ruling is shown. screens.py answers each
keystroke, and shown_ruling.py passes a ruling on to the TV.
"""
