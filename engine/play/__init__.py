"""Playing any game, whichever its kind.

Read journal.py first: a journal holds one game's taps, with its fixes and undos, and replays them
through the game's rules. games.py is the list of games, and the only file here that names one.
"""
