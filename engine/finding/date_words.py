"""The words by which a person looks for a day: "13 Jan", "13.01.2024", "2024-01" and the like."""

from datetime import date
from functools import cache

from ..text.catalogue import ENGLISH, language, speaking, spell_date
from .letters import folded


def is_short_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= 2


def names_day(word: str, day: date) -> bool:
    """Whether a folded word begins one of the day's usual spellings, or the name of its month."""
    if not word[0].isdecimal():
        return f" {word}" in _month_names(day.month, language())
    if is_short_number(word):  # "1" is the first of a month, and not the start of 13 or of 1/2/24.
        return int(word) == day.day
    return f" {word}" in _in_digits(day)


@cache
def _month_names(month: int, code: str) -> str:
    """In that language and in English, each after a space."""
    names = ""
    for spoken in (code, ENGLISH):
        with speaking(spoken):
            names += " " + spell_date(date(2000, month, 1), "MMM MMMM LLLL")
    return folded(names)


@cache
def _in_digits(day: date) -> str:
    """Each spelling after a space."""
    spellings = [day.isoformat()]
    plain = (str(day.day), str(day.month))
    padded = (f"{day.day:02}", f"{day.month:02}")
    for d, m in (plain, padded):
        spellings.append(f"{m}.{day.year}")
        for y in (str(day.year), f"{day.year % 100:02}"):
            spellings += [f"{d}.{m}.{y}", f"{d}/{m}/{y}", f"{m}/{d}/{y}", f"{d}-{m}-{y}"]
    return " " + " ".join(spellings)
