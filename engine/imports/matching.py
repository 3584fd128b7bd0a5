"""Which games of the history a file's games are.

A game is known by its id. Failing that, only a game with the same day, game and players, which the
file does not otherwise account for, is a lookalike. Those repeat in most evenings, so times and
results must not conflict. The exception is a row that was mended, or that a release misread.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from operator import attrgetter
from typing import NamedTuple

from ..exports import bgstats
from ..players import names
from ..record.changes import KNOWN_AS
from ..record.columns import HistoryRow, identity
from ..record.game_fields import key_of
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..sheets.dates import NOON, day_of
from . import bgg
from .reading import DIGEST_LENGTH, LOG, FoundGame, sent_as

# One app notes when a game began and another when it ended, so its length is allowed besides.
_MINUTES_APART = 30
# Only so many neighbours are tried, so that a file of one endless day stays quick.
_REACH = 40


class Match(NamedTuple):
    # More than one only where a release made a game of each player's row.
    games: list[RecordedGame]
    is_lookalike: bool = False


def digests(game_id: str) -> list[str]:
    """A play that has an id in two apps has both in its own."""
    own = identity(game_id)
    if len(own) == 2 * DIGEST_LENGTH and own != game_id:
        return [own[:DIGEST_LENGTH], own[DIGEST_LENGTH:]]
    return [own]


def by_id(record: Record, found: list[FoundGame], is_ours: bool) -> dict[FoundGame, Match]:
    """Deleted games too. A new row may have the id that a mended one had, so later ids go first."""
    waiting = {own: game for game in found for own in digests(key_of(game.rows[0]))}
    # A game of ours may have arrived before itself, by way of BG Stats.
    waiting |= {sent_as(game.id): game for game in found if is_ours}
    may_be_ours = any(game.rows[0].get("source") == bgstats.SOURCE for game in found[:1])
    known: dict[FoundGame, Match] = {}
    for game in sorted(record.all_games.values(), key=attrgetter("place"), reverse=True):
        if game.is_added:
            ids = [game.key, *(row_id for (row_id,) in game.every(KNOWN_AS))]
            own = [part for game_id in reversed(ids) for part in digests(game_id)]
            sent = [sent_as(game.id)] if may_be_ours else []
            # A play of ours that comes back from BG Stats does not use up its game.
            for candidates in (own, sent):
                unclaimed = (g for g in map(waiting.get, candidates) if g and g not in known)
                if claimed := next(unclaimed, None):
                    known[claimed] = Match([game])
    return known


@dataclass(eq=False)
class _Game:
    seats: dict[str, tuple[bool | None, int | None]]
    at: datetime | None
    minutes: int
    # Each day and game that it may be listed under, and each source in which it has an id.
    days: set[tuple[date, str]]
    sources: set[str]
    # The headings of each log that had it. Those of a log that a release read are not known.
    logs: set[str]

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", " ".join(self.seats))) or {""}

    @classmethod
    def of(cls, rows: list[HistoryRow], game_id: str) -> "_Game":
        first, at = rows[0], rows[0]["played_at"].replace(tzinfo=None)
        return cls(
            {names.key(row["player"]): (row.get("won"), row.get("score")) for row in rows},
            None if at.time() == time(NOON) else at,
            first.get("minutes") or 0,
            # A log may give a game after midnight to the evening before.
            {(day, first["game"]) for day in (at.date(), day_of(at))},
            {first["source"], *(bgg.SOURCE for _second in digests(game_id)[1:])},
            set(),
        )


def lookalikes(
    record: Record, unknown: list[FoundGame], claimed: set[str]
) -> tuple[dict[FoundGame, Match], list[FoundGame]]:
    """The pairs, and the games left single although a spare one has their day and players."""
    new = {_Game.of(found.rows, found.id): found for found in unknown}
    days = {day for game in new for day, _kind in game.days}
    spare = dict(_spare(record, days, claimed))
    neighbours = list(_neighbours(list(new), list(spare)))
    ranked = [(rank, a, b) for a, b in neighbours if (rank := _rank(a, b, new[a].headings))]
    pairs: dict[FoundGame, Match] = {}
    # The words of its players' names that a paired game has to spare.
    left: dict[_Game, set[str]] = {}
    # The sort is stable, so that equals are paired in their order.
    for _best, game, old in sorted(ranked, key=lambda one: one[0]):
        part, whole = sorted((game, old), key=lambda one: one in left)
        if part not in left and (whole not in left or part.words <= left[whole]):
            pairs.setdefault(new[game], Match([], is_lookalike=True)).games.append(spare[old])
            left[whole] = left.get(whole, whole.words) - part.words
            left[part] = part.words - whole.words
    single = (a for a, b in neighbours if not {a, b} & left.keys() and set(a.seats) == set(b.seats))
    return pairs, list(dict.fromkeys(map(new.__getitem__, single)))


def _spare(
    record: Record, days: set[date], claimed: set[str]
) -> Iterator[tuple[_Game, RecordedGame]]:
    for game in record.games.values():
        known_as, clock = game.every(KNOWN_AS), game.clock
        # Its date may have been edited here, and a row's id begins with the date that it had.
        logged = {date.fromisoformat(i[:10]) for (i,), said in known_as.items() if said[0] == LOG}
        if game.id not in claimed and days & {clock.date(), day_of(clock), *logged}:
            old = _Game.of(rows := record.rows_of(game), game.id)
            old.days |= {(day, rows[0]["game"]) for day in logged}
            old.sources |= {said[0] for said in known_as.values()}
            old.logs = {"".join(said[1:]) for said in known_as.values() if said[0] == LOG}
            old.logs = old.logs or ({""} if LOG in old.sources else set())
            yield old, game


def _neighbours(unknown: list[_Game], spare: list[_Game]) -> Iterator[tuple[_Game, _Game]]:
    by_day, seen = defaultdict(list), defaultdict[object, int](int)
    for old in spare:
        for day in old.days:
            by_day[day].append(old)
    for new in unknown:
        for day in sorted(new.days, reverse=True):
            at = seen[day] = seen[day] + 1
            for old in by_day[day][max(at - _REACH, 0) : at + _REACH]:
                yield new, old


def _rank(new: _Game, old: _Game, headings: str) -> tuple[float, ...] | None:
    """The lower the likelier, and None for two games that cannot be one."""
    if (new.sources & old.sources) - {LOG}:
        return None
    apart = abs(new.at - old.at) / timedelta(minutes=1) if new.at and old.at else None
    # A release read a time such as 21-05 as 21:00.
    is_cut = "" in old.logs and new.at and old.at == new.at.replace(minute=0, second=0)
    if apart and not is_cut and apart > _MINUTES_APART + max(new.minutes, old.minutes):
        return None
    now, then = new.seats.keys(), old.seats.keys()
    values = [both for p in now & then for both in zip(new.seats[p], old.seats[p], strict=True)]
    agree = all(a == b or None in (a, b) for a, b in values)
    is_mended = now == then and headings in old.logs
    # A release may have taken a column for a player, cut names wrongly, or joined two tables.
    is_misread = "" in old.logs and (new.words <= old.words or old.words <= new.words or "" in then)
    if not ((now == then and agree) or (headings and (is_mended or is_misread))):
        return None
    return now != then, not agree, apart is None, apart or 0, sum(a != b for a, b in values)
