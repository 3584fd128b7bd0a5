"""Who plays at this table, as the set-up screens need to know it.

Read `players.py` first: it lists everyone and the regulars. `last_game.py` finds the players to
seat again, and `duet_campaign.py` each team's progress on Duet's map.
"""
