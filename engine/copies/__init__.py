"""Making a backup, and merging in another copy of the history.

A *copy* is any other history: a backup, a pocket's file, or a file that a sync tool left in the
home folder. Read `merge.py` first. `differences.py` words a merge's preview, and `questions.py` has
what the user is asked afterwards. `backup.py` makes the file that another copy reads.
"""
