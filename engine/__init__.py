"""Rules, clue check, storage and statistics."""
