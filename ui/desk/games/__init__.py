"""What single games add to the desk, each in the folder of its name. A game need not have one.

Read `two_words/review.py` first: it is the shortest example of a `GameReview`.
ui/desk/review/games.py lists them.
"""
