"""The tracker: the screen of a game in play, as far as all games share it.

Read screens.py first. It takes a tap to the journal, with taps.py to turn the tap into a move, and
answers with the screen from drawing.py. Each game's tracker.html extends screen.html.
"""
