"""Players' names: what makes one valid, when two are the same, and how to fit them on a screen."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache

from ..errors import IllegalMove
from ..text import catalogue
from ..text.catalogue import _

LONGEST = 60
# Unicode's categories: format marks and spaces, then control characters and line breaks.
_INVISIBLE = {"Cf", "Zs"}
_FORBIDDEN = {"Cc", "Cs", "Zl", "Zp"}
# Each of these invisible marks sets the direction of all the text that follows it.
_DIRECTION_MARK = re.compile("[\u202a\u202b\u202d\u202e\u2066-\u2068]")
_LIST_SEPARATOR = re.compile(r"[,;\t\r\n，；、،]")
_AND_IN_A_LIST = re.compile(r"(?:^| )(?:and|и|&) ")
# Where nothing else shows that it is a list, "Mum & Dad" is one seat.
_AND_ALONE = re.compile(r" (?:and|и) ")


# Measured: a rename in 2,000 games takes 38 ms with this cache, and 43 ms without.
@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Return the form in which names are compared. "Ann  K" and "ann k" have the same key."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def clean(name: str) -> str:
    """Return a name without the spaces around it, or raise IllegalMove if it cannot be a name."""
    if not isinstance(name, str):
        raise IllegalMove(_("A name must be text, and {name} is not.", name=repr(name)))
    name = name.strip()
    categories = {unicodedata.category(letter) for letter in name}
    if categories <= _INVISIBLE:
        raise IllegalMove(_("A name cannot be empty."))
    if categories & _FORBIDDEN:
        raise IllegalMove(_("A name cannot hold a line break, a tab or another control character."))
    if len(name) > LONGEST:
        raise IllegalMove(
            _(
                "“{start}…” is too long: a name has at most {most} characters.",
                start=name[:20],
                most=LONGEST,
            )
        )
    return name


def clean_new(name: str) -> str:
    """Clean a name that was just typed, and also refuse one with a hidden text-direction mark.

    Such a mark would reverse the text that follows it on screen. `clean` lets it through, since
    every name that was ever stored must still open.
    """
    name = clean(name)
    if _DIRECTION_MARK.search(name):
        raise IllegalMove(
            _("That name holds a hidden mark that turns text around. Type it rather than paste it.")
        )
    return name


def make_valid(name: str) -> str:
    """Turn any text into a valid name, instead of refusing it as `clean` does.

    A spreadsheet may have given a stored name a line break, or made it too long.
    """
    try:
        return clean(name)
    except IllegalMove:
        printable = "".join(letter if letter.isprintable() else " " for letter in name)
        return printable.strip()[:LONGEST].strip() or "?"


def clean_all(names: Iterable[str]) -> tuple[str, ...]:
    """Clean the names of one game's players, and raise IllegalMove if two are the same."""
    if isinstance(names, str):
        raise IllegalMove(_("Give the players as a list of names."))
    names_by_key: dict[str, str] = {}
    for name in map(clean, names):
        if key(name) in names_by_key:
            raise IllegalMove(
                _(
                    "{name} is at the table already. Add an initial to tell two apart.",
                    name=names_by_key[key(name)],
                )
            )
        names_by_key[key(name)] = name
    return tuple(names_by_key.values())


def split_list(text: str, known_names: Iterable[str]) -> list[str]:
    """Split a list such as "Sam, Tom and Uma" into names.

    A known name stays whole, even if it is "Rock and Roll".
    """
    known_keys = set(map(key, known_names))
    parts = [text] if key(text) in known_keys else _LIST_SEPARATOR.split(text)
    conjunction = _AND_IN_A_LIST if len(parts) > 1 else _AND_ALONE
    names = []
    for part in parts:
        tidy_part = " ".join(part.split())
        if key(tidy_part) in known_keys:
            names.append(tidy_part)
        else:
            names += conjunction.split(tidy_part)
    return [name for name in names if name]


def find(name: str, players: tuple[str, ...]) -> str:
    """Return the player whom a name means, as `players` spells them, or raise IllegalMove."""
    if name in players:
        return name
    for player in players:
        if isinstance(name, str) and key(player) == key(name):
            return player
    raise IllegalMove(_("{name} is not in this game.", name=name))


def with_free_number(name: str, taken_keys: Container[str]) -> str:
    """Return the first of "Sam (2)", "Sam (3)" and so on that is not taken, for a second Sam."""
    number = 2
    while True:
        suffix = f" ({number})"
        candidate = name[: LONGEST - len(suffix)].rstrip() + suffix
        if key(candidate) not in taken_keys:
            return candidate
        number += 1


def short_labels(players: Iterable[str], most: int) -> dict[str, str]:
    """Map each name to a label of about `most` characters, which still tells it from the others.

    Names whose labels would be the same are left whole.
    """
    players = list(players)
    labels = {name: _shorten(name, players, most) for name in players}
    all_labels = list(labels.values())
    return {name: label if all_labels.count(label) == 1 else name for name, label in labels.items()}


def _shorten(name: str, players: list[str], most: int) -> str:
    """Shorten one name to about `most` characters, keeping the part that no other player shares.

    Usually the end is cut off. But beside "Alexandra Smith", "Alexandra Jones" loses its middle.
    """
    if len(name) <= most:
        return name
    shared_length = _shared_start_length(name, players)
    if shared_length < most - 1:
        return f"{name[: most - 1]}…"

    # Cutting off the end would lose the difference. Keep the start and the part that differs.
    half = most // 2
    whole_words = name[: half + 1].rpartition(" ")[0]
    head = whole_words or name[:half]
    # The tail begins with the word in which the names differ, if the difference comes early in it.
    word_start = name.rfind(" ", 0, shared_length) + 1
    tail_start = word_start if shared_length - word_start < half else shared_length - 1
    tail = name[tail_start:]
    if len(tail) > half:
        tail = f"{tail[:half]}…"
    return f"{head}… {tail}"


def _shared_start_length(name: str, players: list[str]) -> int:
    """Return the length of the longest start of a name that another player's name also has.

    A shortened label must go on past that point to tell the two apart.
    """
    others = [other for other in players if other != name]
    for length in range(len(name), 0, -1):
        if any(other.startswith(name[:length]) for other in others):
            return length
    return 0


def join_names(names: Iterable[str]) -> str:
    """Join names as "Ann, Bo & Cy".

    A name with a hidden text-direction mark is isolated, so that it cannot reverse the names after
    it.
    """
    isolated = (f"\u2068{name}\u2069" if _DIRECTION_MARK.search(name) else name for name in names)
    return catalogue.format_list(isolated, "&")
