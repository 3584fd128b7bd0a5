"""Codenames Duet on screen."""
