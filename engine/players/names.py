"""Players' names: what makes one valid, and when two are the same."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import count

from ..errors import IllegalMove
from ..text import catalogue
from ..text.catalogue import _

LONGEST = 60
# Each of these sets the direction of all the text that follows it.
_TURNS_TEXT = re.compile("[\u202a\u202b\u202d\u202e\u2066-\u2068]")
_BETWEEN_NAMES = re.compile(r"[,;\t\r\n，；、،]")


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What two spellings of one name share: case and spacing do not count."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def clean(name: str) -> str:
    if not isinstance(name, str):
        raise IllegalMove(_("A name must be text, and {name} is not.", name=repr(name)))
    name = name.strip()
    kinds = {unicodedata.category(letter) for letter in name}
    if kinds <= {"Cf", "Zs"}:
        raise IllegalMove(_("A name cannot be empty."))
    if kinds & {"Cc", "Cs", "Zl", "Zp"}:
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


def playable(name: str) -> str:
    """A name that `clean` takes, for one that a spreadsheet has given a line break or more room."""
    try:
        return clean(name)
    except IllegalMove:
        printable = "".join(letter if letter.isprintable() else " " for letter in name)
        return printable.strip()[:LONGEST].strip() or "?"


def typed(name: str) -> str:
    """A new name. `clean` lets more through, since every stored name must open."""
    name = clean(name)
    if _TURNS_TEXT.search(name):
        raise IllegalMove(
            _("That name holds a hidden mark that turns text around. Type it rather than paste it.")
        )
    return name


def in_list(text: str, known: Iterable[str]) -> list[str]:
    """The names in "Sam, Tom and Uma". A `known` name stays whole, whatever it holds."""
    whole = set(map(key, known))
    parts = [text] if key(text) in whole else _BETWEEN_NAMES.split(text)
    # On its own, "Mum & Dad" is one seat.
    joins = re.compile(r"(?:^| )(?:and|и|&) " if len(parts) > 1 else r" (?:and|и) ")
    parts = [" ".join(part.split()) for part in parts]
    return [n for part in parts for n in ([part] if key(part) in whole else joins.split(part)) if n]


def clean_all(names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, str):
        raise IllegalMove(_("Give the players as a list of names."))
    seen: dict[str, str] = {}
    for name in map(clean, names):
        if key(name) in seen:
            raise IllegalMove(
                _(
                    "{name} is at the table already. Add an initial to tell two apart.",
                    name=seen[key(name)],
                )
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
    raise IllegalMove(_("{name} is not in this game.", name=name))


def numbered(name: str, taken: Container[str]) -> str:
    """The first of "Sam (2)", "Sam (3)" and so on whose key is not `taken`."""
    for number in count(2):
        suffix = f" ({number})"
        candidate = name[: LONGEST - len(suffix)].rstrip() + suffix
        if key(candidate) not in taken:
            break
    return candidate


def shortened(players: Iterable[str], most: int) -> dict[str, str]:
    """Names of about `most` characters. Each keeps what tells it from the others."""
    players = list(players)
    cut = {name: _shortened(name, players, most) for name in players}
    labels = list(cut.values())
    return {name: label if labels.count(label) == 1 else name for name, label in cut.items()}


def _shortened(name: str, players: list[str], most: int) -> str:
    if len(name) <= most:
        return name
    others = [other for other in players if other != name]
    alike = sum(any(o.startswith(name[: n + 1]) for o in others) for n in range(len(name)))
    if alike < most - 1:
        return f"{name[: most - 1]}…"
    half = most // 2
    head = name[: half + 1].rpartition(" ")[0] or name[:half]
    word_start = name.rfind(" ", 0, alike) + 1
    resumed = word_start if alike - word_start < half else alike - 1
    rest = name[resumed:] if resumed + half >= len(name) else f"{name[resumed : resumed + half]}…"
    return f"{head}… {rest}"


def listed(names: Iterable[str]) -> str:
    """Ann, Bo & Cy."""
    isolated = (f"\u2068{name}\u2069" if _TURNS_TEXT.search(name) else name for name in names)
    return catalogue.listed(isolated, "&")
