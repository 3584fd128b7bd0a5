"""How long a tracked game is recorded as having taken."""

from datetime import UTC, datetime, timedelta

import pytest

from engine import duet
from engine.play.journal import Entry, Journal
from engine.record.result_rows import rows_from_journal


def minutes_recorded(*pauses):
    """Each pause, in minutes, comes before one move of a Duet. The last move ends the game."""
    at = datetime(2025, 1, 2, 20, tzinfo=UTC)
    journal = Journal("2025-01-02-bcdfghjkmn", duet.Game.new(["Ann", "Bo"]), at)
    moves = [*[duet.Agent("Bo")] * (len(pauses) - 1), duet.Assassin("Bo")]
    for move, pause in zip(moves, pauses, strict=True):
        at += timedelta(minutes=pause)
        journal = journal.add(Entry(move, at))
    return rows_from_journal(journal)[0]["minutes"]


@pytest.mark.parametrize(("pause", "counted"), [(19, 19), (20, 20), (21, 20), (600, 20)])
def test_a_pause_counts_for_twenty_minutes_at_most(pause, counted):
    assert minutes_recorded(2, pause, 3) == 2 + counted + 3


def test_a_clock_that_is_set_back_takes_no_time_away():
    assert minutes_recorded(5, -60, 3) == 8
