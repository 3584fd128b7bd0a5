"""The screens of Two Words.

Read screens.py first: it lists the other files, by the shared screen that each plugs into.
"""
