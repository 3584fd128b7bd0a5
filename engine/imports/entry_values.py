"""Parsing the values that an entry has in every format: its game, players, scores and quantity.

An entry is one row of a log, or one play in another app's file.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ..play.games import GAMES
from ..players import names
from ..record.columns import game_name_for_title
from ..record.result_rows import Seat
from ..sheets import cells
from ..text.catalogue import _
from . import limits
from .options import TITLE_PREFIX, ImportOptions


class UnusableEntry(ValueError):
    """A log's row or an app's play cannot be imported. It alone is skipped, with this message."""


class OtherGame(UnusableEntry):
    """A log's row or an app's play is of a game that Tableside does not keep, such as Hanabi."""

    def __init__(self, title: str) -> None:
        """Keep the game's title, so the preview can ask if it is ours under another name."""
        super().__init__(_("“{title}” is another game.", title=title[:60]))
        self.title = title


@lru_cache(maxsize=4096)  # Measured: saves up to 40 ms on a log of 5,000 games.
def recognise_game(title: str, bgg_id: str = "") -> str | None:
    """Return the stored name of our game that has this BoardGameGeek id or title, or None."""
    if bgg_id:
        for game_name, kind in GAMES.items():
            if bgg_id == kind.results.bgg_id:
                return game_name
    # An edition or a language may follow the title in brackets.
    bare_title = re.sub(r"\s[(\[].*", "", title)
    return game_name_for_title(bare_title) or game_name_for_title(title)


def require_our_game(title: str, bgg_id: str, options: ImportOptions) -> str:
    """Return the stored name, such as "duet", of the game with this title or BoardGameGeek id.

    If the user has said which game a title stands for, that answer comes first. Raises
    UnusableEntry if the game is none of ours, so that its row or play is skipped.
    """
    title = title.strip()[:100]
    answer = options.answers.get(TITLE_PREFIX + title, "")
    game_name = recognise_game(answer) or recognise_game(title, bgg_id.strip()[:20])
    if game_name:
        return game_name
    if title:
        raise OtherGame(title)
    raise UnusableEntry(_("It does not say which game was played."))


@lru_cache(maxsize=1024)  # Measured: saves up to 90 ms on a log of 5,000 games.
def parse_mission(text: str) -> str:
    """Return a mission's name as the history spells it, or the tidied text if no game knows it."""
    for kind in GAMES.values():
        mission = kind.results.recognise_mission(text)
        if mission:
            return mission
    return "" if cells.is_blank(text) else cells.parse_text(text)


def parse_integer(text: str) -> int | None:
    """Parse a whole number such as "7" or "7.0", or a sum such as "4+3". Other text gives None."""
    if len(text) < 7 and text.isdecimal():
        return int(text)
    if not 0 < len(text) < 500:
        return None
    without_spaces = re.sub(r"\s*([+-])\s*", r"\1", text.strip())
    without_decimals = re.sub(r"[.,]0{1,2}(?!\d)", "", without_spaces)
    if not re.fullmatch(r"[+-]?\d{1,6}([+-]\d{1,6}){0,50}", without_decimals):
        return None
    terms = re.findall(r"[+-]?\d+", without_decimals)
    return sum(map(int, terms))


def parse_quantity(text: str) -> int:
    """Return how many times a log's row or an app's play was played: 3 for "3", 1 for no text.

    Raises UnusableEntry if the text is no number from 1 up to the limit.
    """
    if not text.strip():
        return 1
    quantity = parse_integer(text)
    has_too_many_digits = quantity is None and text.strip().isdecimal()
    if has_too_many_digits or (quantity or 0) > limits.MAX_QUANTITY:
        refusal = _("It says it was played {quantity} times, and the limit is {limit}.")
        raise UnusableEntry(refusal.format(quantity=text[:20], limit=limits.MAX_QUANTITY))
    if quantity is None or quantity < 1:
        raise UnusableEntry(_("It says it was played “{quantity}” times.", quantity=text[:20]))
    return quantity


def require_few_players(player_count: int) -> None:
    """Raise UnusableEntry if a game has more players than an import accepts."""
    if player_count > limits.MAX_PLAYERS:
        raise UnusableEntry(_("It has more than {limit} players.", limit=limits.MAX_PLAYERS))


def make_names_unique(seats: Iterable[Seat]) -> list[Seat]:
    """Return the seats with a second Ann renamed "Ann (2)". Other apps allow equal names."""
    times_seen: Counter[str] = Counter()
    unique_seats = []
    for seat in seats:
        name = " ".join(seat.name.split())
        name_key = names.key(name)
        times_seen[name_key] += 1
        if name and times_seen[name_key] > 1:
            name = f"{name} ({times_seen[name_key]})"
        unique_seats.append(Seat(name, seat.score, seat.won))
    return unique_seats


def drop_results(seats: Iterable[Seat]) -> list[Seat]:
    """Return the seats with their names and scores, but with who won left unknown.

    Other apps write a result that nobody entered as a loss for everyone, which must not be stored.
    """
    return [Seat(seat.name, seat.score) for seat in seats]
