"""Finding things again: the clue book, and the search."""
