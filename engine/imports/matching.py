"""Which games of the history a file's games are, for logs and backups alike.

A game is known by its id. Failing that, only a game with the same day, game and players, which the
file does not otherwise account for, is a lookalike. Those repeat in most evenings, so times and
results must not conflict. The exception is a row that was mended, or that a release misread.

Deleted games are matched too, so that none comes back because its row is read otherwise.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from ..exports import bgstats
from ..players import names
from ..record.changes import KNOWN_AS
from ..record.columns import identity
from ..record.game_fields import key_of
from ..record.linked_games import TYPED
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
    """The games that an id ties to one of ours.

    A new row may have the id that a mended one had, so later ids go first.
    """
    by_digest = {one: game for game in found for one in digests(key_of(game.rows[0]))}
    if is_ours:  # A game of ours may have arrived before itself, by way of BG Stats.
        by_digest |= {sent_as(game.id): game for game in found}
    is_from_bgstats = any(game.rows[0].get("source") == bgstats.SOURCE for game in found[:1])
    known: dict[FoundGame, Match] = {}
    added = filter(attrgetter("is_added"), record.all_games.values())
    for game in sorted(added, key=attrgetter("place"), reverse=True):
        # A play of ours that comes back from BG Stats does not use up its game.
        for its_digests in (_digests_of(game), [sent_as(game.id)] if is_from_bgstats else []):
            candidates = filter(None, map(by_digest.get, its_digests))
            if claimed := next((one for one in candidates if one not in known), None):
                known[claimed] = Match([game])
    return known


def _digests_of(game: RecordedGame) -> list[str]:
    """Those of each id that a file may have for a game, the latest first."""
    ids = [game.key, *(row_id for (row_id,) in game.every(KNOWN_AS))]
    if game.key.startswith(TYPED):  # An export has its present id and date.
        ids.append(key_of({"game_id": game.id, "played_at": game.clock}))
    return [one for game_id in reversed(ids) for one in digests(game_id)]


@dataclass(eq=False)
class _Game:
    """What is compared of a game."""

    # Each player's result and score, by the key of their name.
    seats: dict[str, tuple[bool | None, int | None]]
    # None if only its day is known.
    at: datetime | None
    minutes: int
    kind: str
    # Each day that it may be listed under, and each source in which it has an id.
    days: set[date]
    sources: set[str]
    # The headings of each log that had it. Those of a log that a release read are not known.
    logs: set[str]
    is_deleted: bool = False

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", " ".join(self.seats))) or {""}

    @property
    def was_read_by_a_release(self) -> bool:
        return "" in self.logs

    @classmethod
    def in_file(cls, found: FoundGame) -> "_Game":
        first = found.rows[0]
        at = first["played_at"].replace(tzinfo=None)
        return cls(
            {names.key(row["player"]): (row.get("won"), row.get("score")) for row in found.rows},
            None if at.time() == time(NOON) else at,
            first.get("minutes") or 0,
            first["game"],
            # A log may give a game after midnight to the evening before.
            {at.date(), day_of(at)},
            {first["source"], *(bgg.SOURCE for _second in digests(found.id)[1:])},
            {found.headings} - {""},
        )

    @classmethod
    def recorded(cls, record: Record, game: RecordedGame) -> "_Game":
        compared = cls.in_file(FoundGame("", record.rows_of(game)))
        compared.days = _days_of(game)
        compared.sources |= {where_from[0] for where_from in game.every(KNOWN_AS).values()}
        compared.logs = _logs_of(game) or ({""} if LOG in compared.sources else set())
        compared.is_deleted = game.is_deleted
        return compared


def _days_of(game: RecordedGame) -> set[date]:
    """Its date may have been edited here, and a log row's id begins with the date that it had."""
    row_ids = (row_id for (row_id,), source in game.every(KNOWN_AS).items() if source[0] == LOG)
    return {game.clock.date(), day_of(game.clock), *(date.fromisoformat(i[:10]) for i in row_ids)}


def _logs_of(game: RecordedGame) -> set[str]:
    return {"".join(source[1:]) for source in game.every(KNOWN_AS).values() if source[0] == LOG}


class Lookalikes(NamedTuple):
    pairs: dict[FoundGame, Match]
    # Those left single although a spare game has their day and players.
    unpaired: list[FoundGame]


def lookalikes(record: Record, unknown: list[FoundGame], claimed: Collection[str]) -> Lookalikes:
    """Pair a file's `unknown` games with games of the record that we may have for them.

    `claimed` are the keys of the games that the file is known to have.
    """
    if len(claimed) == len(record.all_games):
        return Lookalikes({}, [])
    new = {_Game.in_file(found): found for found in unknown}
    known_logs = _KnownLogs(record.game_by_key(key) for key in claimed)
    spare = _spare_games(record, new, claimed, known_logs)
    neighbours = list(_neighbours(list(new), list(spare), _by_day))
    partners = _paired(_likeliest_first(neighbours, known_logs))
    partners |= _with_mended_dates(new, spare, _games_in(partners), known_logs)
    pairs = {
        new[game]: Match([spare[old] for old in olds], is_lookalike=True)
        for game, olds in partners.items()
    }
    paired = _games_in(partners)
    unpaired = (
        a for a, b in neighbours if paired.isdisjoint((a, b)) and a.seats.keys() == b.seats.keys()
    )
    return Lookalikes(pairs, list(dict.fromkeys(map(new.__getitem__, unpaired))))


class _KnownLogs:
    """The logs of which a file still has rows as they were, with the days of those rows.

    A game of such a log that the file no longer has was probably mended into one of its new rows.
    """

    def __init__(self, claimed: Iterable[RecordedGame]) -> None:
        days_by_log = defaultdict[str, list[date]](list)
        for game in claimed:
            for headings in _logs_of(game) - {""}:
                days_by_log[headings].append(game.clock.date())
        self._spans = {log: (min(days), max(days)) for log, days in days_by_log.items()}

    def have(self, logs: Iterable[str]) -> bool:
        return not self._spans.keys().isdisjoint(logs)

    def may_have_moved(self, old: _Game, new: _Game) -> bool:
        """Whether a row's date may have been mended. A log that drops its oldest rows has not."""
        for headings in old.logs & new.logs & self._spans.keys():
            first, last = self._spans[headings]
            if not (max(old.days) <= first and max(new.days) >= last):
                return True
        return False


def _spare_games(
    record: Record, new: Iterable[_Game], claimed: Collection[str], known_logs: _KnownLogs
) -> dict[_Game, RecordedGame]:
    """The games that the file does not account for, and that a new one could be."""
    days = {day for game in new for day in game.days}
    spare = {}
    for game in sorted(record.all_games.values(), key=attrgetter("place")) if days else ():
        is_there = game.counts or (game.is_deleted and game.is_added and game.seats)
        if not is_there or game.key in claimed:
            continue
        if not days.isdisjoint(_days_of(game)) or known_logs.have(_logs_of(game)):
            spare[_Game.recorded(record, game)] = game
    return spare


def _by_day(game: _Game) -> list[Hashable]:
    return [(day, game.kind) for day in sorted(game.days, reverse=True)]


def _by_result(game: _Game) -> list[Hashable]:
    return [(game.kind, frozenset(game.seats.items()))]


def _neighbours(
    unknown: list[_Game], spare: list[_Game], keys: Callable[[_Game], list[Hashable]]
) -> Iterator[tuple[_Game, _Game]]:
    """Each new game with the spare games that share one of its keys, and are near it in order."""
    by_key = defaultdict[Hashable, list[_Game]](list)
    for old in spare:
        for key in keys(old):
            by_key[key].append(old)
    seen = Counter[Hashable]()
    for new in unknown if spare else ():
        for key in keys(new):
            seen[key] += 1
            for old in by_key[key][max(seen[key] - _REACH, 0) : seen[key] + _REACH]:
                yield new, old


def _likeliest_first(
    neighbours: list[tuple[_Game, _Game]], known_logs: _KnownLogs
) -> list[tuple[_Game, _Game]]:
    """Those that could be one game. The sort is stable, so equals are paired in their order."""
    possible = [(new, old) for new, old in neighbours if _could_be_one(new, old, known_logs)]
    return sorted(possible, key=lambda pair: _distance(*pair))


def _with_mended_dates(
    new: Iterable[_Game], spare: Iterable[_Game], paired: set[_Game], known_logs: _KnownLogs
) -> dict[_Game, list[_Game]]:
    """Pair each new row with a game of the same result that its log has lost, on any day."""
    single = [game for game in new if game not in paired]
    vanished = [old for old in spare if old not in paired and known_logs.have(old.logs)]
    partners = {}
    taken = set()
    for game, old in _neighbours(single, vanished, _by_result):
        if game not in partners and old not in taken and known_logs.may_have_moved(old, game):
            partners[game] = [old]
            taken.add(old)
    return partners


def _games_in(partners: dict[_Game, list[_Game]]) -> set[_Game]:
    return {*partners, *chain.from_iterable(partners.values())}


def _paired(likeliest_first: list[tuple[_Game, _Game]]) -> dict[_Game, list[_Game]]:
    """Each new game's partners. One has several where a release made a game of each row."""
    partners: dict[_Game, list[_Game]] = {}
    # The words of its players' names that a paired game has to spare.
    spare_words: dict[_Game, set[str]] = {}
    for game, old in likeliest_first:
        part, whole = sorted((game, old), key=lambda one: one in spare_words)
        if part in spare_words or (whole in spare_words and not part.words <= spare_words[whole]):
            continue
        if whole in spare_words and not old.was_read_by_a_release:
            continue
        partners.setdefault(game, []).append(old)
        spare_words[whole] = spare_words.get(whole, whole.words) - part.words
        spare_words[part] = part.words - whole.words
    return partners


def _could_be_one(new: _Game, old: _Game, known_logs: _KnownLogs) -> bool:
    are_two_plays_of_one_app = bool((new.sources & old.sources) - {LOG})
    if are_two_plays_of_one_app or _are_too_far_apart(new, old, known_logs):
        return False
    agree = _results_agree(new, old)
    if old.is_deleted and not agree:
        return False
    if agree and new.seats.keys() == old.seats.keys():
        return True
    return _is_mended(new, old, known_logs) or _is_misread(new, old)


def _distance(new: _Game, old: _Game) -> tuple[float, ...]:
    """The lower, the likelier that they are one game."""
    has_other_players = new.seats.keys() != old.seats.keys()
    minutes = _minutes_apart(new, old)
    differences = sum(a != b for a, b in _shared_values(new, old))
    conflict = not _results_agree(new, old)
    return has_other_players, conflict, minutes is None, minutes or 0, differences


def _shared_values(new: _Game, old: _Game) -> list[tuple[int | None, int | None]]:
    """Each side's result, and each side's score, of every player who is in both."""
    in_both = new.seats.keys() & old.seats.keys()
    return [both for p in in_both for both in zip(new.seats[p], old.seats[p], strict=True)]


def _results_agree(new: _Game, old: _Game) -> bool:
    """What is unknown agrees with anything."""
    return all(a == b or None in (a, b) for a, b in _shared_values(new, old))


def _minutes_apart(new: _Game, old: _Game) -> float | None:
    return abs(new.at - old.at) / timedelta(minutes=1) if new.at and old.at else None


def _are_too_far_apart(new: _Game, old: _Game, known_logs: _KnownLogs) -> bool:
    if (_minutes_apart(new, old) or 0) <= _MINUTES_APART + max(new.minutes, old.minutes):
        return False
    # A release read a time such as 21-05 as 21:00.
    is_cut = old.was_read_by_a_release and new.at and old.at == new.at.replace(minute=0, second=0)
    may_be_mended = new.seats == old.seats and known_logs.have(new.logs & old.logs)
    return not (is_cut or may_be_mended)


def _is_mended(new: _Game, old: _Game, known_logs: _KnownLogs) -> bool:
    """Whether one log's row may have been given another result, player or spelling."""
    if new.logs.isdisjoint(old.logs):
        return False
    new_players = new.seats.keys()
    old_players = old.seats.keys()
    if new_players <= old_players or old_players <= new_players:
        return True
    has_scores = any(score is not None for _won, score in new.seats.values())
    has_same_results = Counter(new.seats.values()) == Counter(old.seats.values())
    has_a_player_in_common = not new_players.isdisjoint(old_players)
    return (has_scores and has_same_results) or (
        has_a_player_in_common and known_logs.have(old.logs)
    )


def _is_misread(new: _Game, old: _Game) -> bool:
    """A release may have taken a column for a player, cut names wrongly, or joined two tables."""
    if not (new.logs and old.was_read_by_a_release):
        return False
    return new.words <= old.words or old.words <= new.words or "" in old.seats
