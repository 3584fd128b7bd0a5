"""The shape of a game's rules as a player reads them. The words are in its rules_text.py."""

from dataclasses import dataclass
from importlib import import_module


@dataclass(frozen=True)
class Points:
    items: list[str]
    numbered: bool = False


@dataclass(frozen=True)
class Pairs:
    """Two columns under their headings."""

    headings: tuple[str, str]
    items: list[tuple[str, str]]


# A paragraph is a string. Text may use Markdown's **bold**.
Block = str | Points | Pairs
# By heading, in reading order.
Sections = dict[str, list[Block]]


def sections_of(game: str) -> Sections:
    """In the present language. `game` is a name in `games.GAMES`."""
    sections: Sections = import_module(f".{game}.rules_text", __package__).sections()
    return sections
