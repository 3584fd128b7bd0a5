"""The screens of Codenames Duet.

Read screens.py first: it lists the other files, by the shared screen that each plugs into. Duet
also has screens of its own: the campaign's map, the board's editor, and a side's half of the key.
"""
