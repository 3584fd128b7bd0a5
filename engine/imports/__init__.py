"""Bringing games in from files."""
