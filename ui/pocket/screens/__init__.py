"""The screens that stand in for the desk where there is no computer."""

from ...table.asking import Screen

SCREENS: dict[str, Screen] = {}
