"""Edit, the screens that change the history by hand. Both editions have them.

There is a file for each tab: choosing.py picks a game, entering.py corrects it or enters a new
one, renaming.py renames or merges players, and changes.py lists recent changes, with Undo. Read
result_form.py before entering.py. history/screens.py routes requests here.
"""
