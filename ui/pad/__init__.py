"""The tap pad: the screen of a game in play, and the way from a finger to the journal."""
