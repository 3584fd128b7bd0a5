"""The TV: a game as it is read from a sofa, with no controls.

Read screens.py first. Each game's tv.html extends game.html. After a game, standings.py adds how
the evening stands.
"""
