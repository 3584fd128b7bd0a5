"""Players' names: what makes one valid, and when two are the same."""

import unicodedata
from collections.abc import Iterable

from . import phrases
from .errors import IllegalMove

LONGEST = 60


def key(name: str) -> str:
    """What two spellings of one name share: case and spacing do not count."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def clean(name: str) -> str:
    if not isinstance(name, str):
        raise IllegalMove(f"A name must be text, and {name!r} is not.")
    name = name.strip()
    kinds = {unicodedata.category(letter) for letter in name}
    if kinds <= {"Cf", "Zs"}:
        raise IllegalMove("A name cannot be empty.")
    if kinds & {"Cc", "Cs", "Zl", "Zp"}:
        raise IllegalMove("A name cannot hold a line break, a tab or another control character.")
    if len(name) > LONGEST:
        raise IllegalMove(f"“{name[:20]}…” is too long: a name has at most {LONGEST} characters.")
    return name


def clean_all(names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, str):
        raise IllegalMove("Give the players as a list of names.")
    seen: dict[str, str] = {}
    for name in map(clean, names):
        if key(name) in seen:
            raise IllegalMove(
                f"{seen[key(name)]} is at the table already. Add an initial to tell two apart."
            )
        seen[key(name)] = name
    return tuple(seen.values())


def find(name: str, players: tuple[str, ...]) -> str:
    """The table's spelling of `name`."""
    if name in players:
        return name
    for player in players:
        if isinstance(name, str) and key(player) == key(name):
            return player
    raise IllegalMove(f"{name} is not in this game.")


def listed(names: Iterable[str]) -> str:
    """Ann, Bo & Cy."""
    return phrases.listed(names, "&")
