"""The TV: a game as it is read from a sofa. It has no controls."""
