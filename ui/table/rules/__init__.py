"""Rules: each game's lesson, and its full rules as questions."""
