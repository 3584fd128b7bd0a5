"""The clue rules of Codenames Duet.

Read `rules.py` first. `parsing.py` reads what was typed: a clue with its number, and the cards.
"""
