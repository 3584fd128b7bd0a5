"""Playing made-up evenings through the real rules. One seed always gives the same games."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from random import Random
from typing import Any

from ..play import starred_clue
from ..play.journal import Entry, Journal, Star
from ..record.changes import NOTE, NOTED, STARRED, Change, fields_from_texts
from ..record.record import Record
from ..record.roster import new_player_id
from ..storage import tracked_games
from . import duet, two_words
from .phrases import NOTES
from .simulator import Simulator

_SIMULATORS: tuple[Simulator[Any], ...] = (two_words.SIMULATOR, duet.SIMULATOR)
_SAMPLE_COUNT = 120
_LAST_EVENING = date(2026, 6, 27)
_FIRST_GAME_AT = time(19, 30, tzinfo=UTC)
_TIME_BETWEEN_STARTS = timedelta(minutes=35)
# From this many games on, the players meet almost daily, which keeps the history's span believable.
_LARGE_HISTORY = 500
_SHARE_WITH_CLUES = 0.4
# Of the games with clues.
_SHARE_WITH_A_STAR = 0.25
_SHARE_WITH_A_NOTE = 0.06


def simulate_games(
    games: int, seed: int = 1, prefix: str = "", last_evening: date = _LAST_EVENING
) -> Iterator[Journal]:
    """Yield `games` made-up finished games, the earliest first, a few to an evening.

    Some record their clues. Each game's id begins with `prefix`.
    """
    rng = Random(seed)
    # Clues have a generator of their own, so that the results do not depend on them.
    clue_rng = Random(f"clues {seed}")
    for number, started_at in enumerate(_choose_start_times(games, last_evening, rng)):
        game_id = f"{prefix}{started_at:%Y-%m-%d}-g{number:09}"
        journal = _play_game(game_id, started_at, rng)
        if clue_rng.random() < _SHARE_WITH_CLUES:
            journal = with_clues(journal, clue_rng)
        yield journal


def _choose_start_times(game_count: int, last_evening: date, rng: Random) -> list[datetime]:
    """Return when each made-up game starts, earliest first, filling evenings back from the last."""
    days_between_evenings = [1, 6, 7, 7, 14] if game_count < _LARGE_HISTORY else [1, 1, 2]
    starts: list[datetime] = []
    evening = datetime.combine(last_evening, _FIRST_GAME_AT)
    while len(starts) < game_count:
        games_that_evening = rng.randint(2, 9)
        starts += [evening + _TIME_BETWEEN_STARTS * index for index in range(games_that_evening)]
        evening -= timedelta(days=rng.choice(days_between_evenings))
    return sorted(starts[:game_count])


def _play_game(game_id: str, started_at: datetime, rng: Random) -> Journal:
    """Pick a kind of game, and have the made-up players play one to its end."""
    popularities = [simulator.popularity for simulator in _SIMULATORS]
    [simulator] = rng.choices(_SIMULATORS, weights=popularities)
    game, mission = simulator.set_up(rng)
    players = tuple((name, new_player_id(name, seed="sample")) for name in game.players)
    journal = Journal(game_id, game, started_at, mission, first_players=players)
    moved_at = started_at
    while journal.running:
        moved_at += timedelta(seconds=rng.randint(20, 110))
        move = simulator.choose_move(journal.game, rng)
        journal = journal.add(Entry(move, moved_at))
    return journal


def with_clues(played: Journal, rng: Random) -> Journal:
    """Return a made-up game as a table that records its clues would have entered it.

    The clues change no result and take no time.
    """
    [simulator] = [each for each in _SIMULATORS if isinstance(played.game, each.state_class)]
    journal = Journal(
        played.id,
        played.set_up,
        played.started_at,
        played.mission,
        first_players=played.first_players,
    )
    for entry in simulator.add_clues(played, rng):
        journal = journal.add(entry)
    return journal


# Measured: playing these takes 60 ms, and each screen of the samples needs them.
@cache
def sample_journals() -> dict[str, Journal]:
    """Return the sample games that History offers to a new user, by id."""
    return {journal.id: journal for journal in simulate_games(_SAMPLE_COUNT, prefix="sample-")}


def build_record(finished: Iterable[Journal]) -> Record:
    """Build, in memory, the record that storing these finished games would give.

    The library shows the sample games from it, without writing them to a home folder.
    """
    empty = Record()
    changes: list[Change] = []
    for journal in finished:
        changes += tracked_games.changes_to_record(empty, journal)
    return empty.plus(changes)


def build_record_with_remarks(finished: Iterable[Journal]) -> Record:
    """Build the record of these games, with an occasional starred clue and an occasional note.

    Those are what players add afterwards, so a made-up history has some to show.
    """
    finished = list(finished)
    record = build_record(finished)
    changes: list[Change] = []
    for journal in finished:
        changes += _make_up_note_and_star(record, journal)
    return record.plus(changes)


def _make_up_note_and_star(record: Record, journal: Journal) -> Iterator[Change]:
    """Yield, for a few made-up games, a change that adds a note or stars the game's best clue.

    The game's id seeds the choice, so it is the same every time.
    """
    rng = Random(f"remarks {journal.id}")
    if rng.random() < _SHARE_WITH_A_NOTE:
        note = fields_from_texts({NOTE: rng.choice(NOTES)})
        yield Change(NOTED, sets={journal.id: note})
    if rng.random() < _SHARE_WITH_A_STAR:
        answered_clues = [clue for clue in starred_clue.given_clues(journal) if clue.answer]
        if answered_clues:
            best = rng.choice(answered_clues)
            star = Star(best.number, best.text)
            fields = tracked_games.fields_for_star(record.game(journal.id), journal, star)
            yield Change(STARRED, sets={journal.id: fields})
