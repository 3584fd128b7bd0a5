"""What a person does to the history: entering, correcting, deleting, renaming and undoing.

Each action checks its input, and then writes one change to the home folder. Read `edits.py` first.
`change_list.py` puts those changes into words, for the list from which they are undone.
"""
