"""The clue rules of Two Words.

The setter holds a *hand* of four quests (two in Cheat Code), each a game's title, and picks one.
The clue is two words that begin with the first letters of the *other quests*.

Read `rules.py` first. `first_letters.py` is the letter rule, `other_quests.py` parses the typed
list of other quests, and `hand_editing.py` lets a player correct how that list was parsed.
"""
