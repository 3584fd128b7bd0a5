"""Finding things again in the history: the clue book, and the search.

Read `clue_book.py` first. It joins the record with the clues that `clue_index.py` has cached from
the journals. `search.py` matches games against a query, in text that `letters.py` has normalized.
"""
