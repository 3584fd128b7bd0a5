"""Setting a game up: who plays, with which options, and starting it.

Read lineup.py and draft.py first, for what the device stores while a game is set up. seating.py
applies taps to that, for every screen that seats players. home.py is the first screen, Play.
"""
